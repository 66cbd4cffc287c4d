//! All that is kept about a player, as one file.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use rhythm_core::judge::Replay;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{Shared, json_file};
use crate::failure::{Failure, Outcome};
use crate::store::{Device, Identity, Me, OwnPlay};

/// Once the replays have this many bytes, the older plays are listed without theirs.
const REPLAY_BYTES: usize = 32 << 20;

#[derive(Serialize)]
struct Export {
    version: u32,
    #[serde(flatten)]
    me: Me,
    identity: Option<Identity>,
    profile: Option<Box<RawValue>>,
    plays: Vec<Play>,
}

#[derive(Serialize)]
struct Play {
    #[serde(flatten)]
    play: OwnPlay,
    replay: Option<Box<RawValue>>,
}

pub async fn export(State(server): Shared, device: Device) -> Outcome<impl IntoResponse> {
    let me = server.store.me(&device).await?;
    let records = server.store.records(&device).await?;
    let (mut plays, mut bytes) = (Vec::new(), 0);
    for play in records.plays {
        let mut replay = None;
        if bytes < REPLAY_BYTES {
            let file = server.store.replay(play.number).await?;
            bytes += file.len();
            replay = Some(server.compute(move || as_plain_json(&file)).await?);
        }
        plays.push(Play { play, replay });
    }
    let write = move || {
        let profile = records.profile.as_deref().map(serde_json::from_slice);
        let export = Export {
            version: 1,
            me,
            identity: records.identity,
            profile: profile.transpose().map_err(Failure::internal)?,
            plays,
        };
        serde_json::to_vec(&export).map_err(Failure::internal)
    };
    let save_as = "attachment; filename=\"rhythm-player.json\"";
    let file = json_file(server.compute(write).await?);
    Ok(([(header::CONTENT_DISPOSITION, save_as)], file))
}

/// A file may begin with a byte order mark, which cannot stand inside another.
fn as_plain_json(replay: &[u8]) -> Outcome<Box<RawValue>> {
    let replay = Replay::from_json(replay).map_err(Failure::internal)?;
    to_raw_value(&replay).map_err(Failure::internal)
}
