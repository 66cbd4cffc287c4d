//! Plays going onto boards, and boards being read.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use rhythm_core::Invalid;
use serde::Deserialize;

use super::{Shared, json_file};
use crate::failure::{Failure, Outcome};
use crate::store::{Device, Id, Judged, Page, Receipt, Window};

const USUAL_COUNT: i64 = 100;
const HIGHEST_COUNT: i64 = 1000;

pub async fn add_play(
    State(server): Shared,
    device: Device,
    Path(name): Path<String>,
    file: Bytes,
) -> Outcome<Json<Receipt>> {
    let listed = server.boards.find(&name)?;
    listed.check_open()?;
    let (judge, board, player) = (server.judge, listed.board, device.player);
    let judging = move || Ok(Judged::new(&judge(&board, &file)?, player, &file)?);
    let play = server.compute(judging).await?;
    let receipt = server.store.add_play(&device, &listed.table, play).await?;
    Ok(Json(receipt))
}

#[derive(Deserialize)]
pub struct Wanted {
    from: Option<u32>,
    around: Option<Id>,
    count: Option<i64>,
    table: Option<Id>,
}

impl Wanted {
    fn window(&self) -> Result<(Window, i64), Invalid> {
        let window = match (self.from, self.around) {
            (Some(_), Some(_)) => return Err(Invalid("give from or around, not both".into())),
            (Some(0), None) => return Err(Invalid("from is a rank, and they count from 1".into())),
            (None, Some(player)) => Window::Around(player),
            (from, None) => Window::From(from.unwrap_or(1).into()),
        };
        let count = self.count.unwrap_or(USUAL_COUNT);
        Invalid::unless_within("count", count, 1..=HIGHEST_COUNT).map(|count| (window, count))
    }
}

pub async fn page(
    State(server): Shared,
    Path(name): Path<String>,
    Query(wanted): Query<Wanted>,
) -> Outcome<Json<Page>> {
    let bad = |cause: Invalid| Failure::new(StatusCode::BAD_REQUEST, cause.0);
    let (window, count) = wanted.window().map_err(bad)?;
    let present = server.boards.find(&name).map(|listed| listed.table);
    let table = match wanted.table {
        Some(id) if !present.as_ref().is_ok_and(|table| table.id == id) => {
            let found = server.store.find_table(id).await?;
            (found.filter(|table| table.board == name))
                .ok_or_else(|| Failure::not_found(format!("{name:?} has no table {id}")))?
        }
        _ => present?,
    };
    server.store.page(&table, window, count).await.map(Json)
}

pub async fn replay(State(server): Shared, Path(id): Path<String>) -> Outcome<impl IntoResponse> {
    let unknown = |_| Failure::not_found(format!("there is no play {id:?}"));
    let file = server.store.replay(id.parse().map_err(unknown)?).await?;
    Ok(json_file(file))
}
