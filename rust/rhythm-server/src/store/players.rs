//! Players, their devices, names and profiles.

use axum::http::StatusCode;
use rhythm_core::profile::Profile;
use serde::Serialize;
use sqlx::{Any, Executor, query, query_as, query_scalar};

use super::{Change, Id, Lock, Store};
use crate::failure::{Failure, Outcome};
use crate::{names, secrets};

/// Whoever holds a token.
#[derive(Clone)]
pub struct Device {
    pub(super) token_hash: Vec<u8>,
    /// Whose it was when the request came. Signing in may change that at any moment.
    pub player: Id,
}

/// A player as they see themselves.
#[derive(Serialize)]
pub struct Me {
    id: Id,
    name: String,
    /// Whether the records can be reached without this device.
    signed_in: bool,
}

impl Store {
    /// A new player, and the token of their device.
    pub async fn add_player(&self) -> Outcome<(Id, String)> {
        let (player, token) = (getrandom::u64()?.cast_signed(), secrets::new_token()?);
        let mut change = self.write().await?;
        let add = query("INSERT INTO players (id) VALUES ($1)").bind(player);
        add.execute(&mut *change.sql).await?;
        query("INSERT INTO devices (token_hash, player) VALUES ($1, $2)")
            .bind(secrets::hash(&token))
            .bind(player)
            .execute(&mut *change.sql)
            .await?;
        change.commit().await?;
        Ok((Id(player), token))
    }

    /// Fails unless the token is a player's.
    pub async fn device(&self, token: &str) -> Outcome<Device> {
        let token_hash = secrets::hash(token);
        let player = player_of(&self.readers, &token_hash).await?;
        Ok(Device { token_hash, player })
    }

    /// The player whose device it is now.
    pub async fn me(&self, device: &Device) -> Outcome<Me> {
        let (id, chosen, issuer, devices): (i64, _, Option<String>, i64) = query_as(
            "SELECT id, name, issuer, (SELECT COUNT(*) FROM devices WHERE player = id)
             FROM players WHERE id = (SELECT player FROM devices WHERE token_hash = $1)",
        )
        .bind(&device.token_hash)
        .fetch_optional(&self.readers)
        .await?
        .ok_or_else(unknown_token)?;
        Ok(Me {
            id: Id(id),
            name: names::shown(Id(id), chosen),
            signed_in: issuer.is_some() || devices > 1,
        })
    }

    /// With no name, the player has their made-up one again.
    pub async fn rename(&self, player: Id, name: Option<&str>) -> Outcome<()> {
        let rename = query("UPDATE players SET name = $2 WHERE id = $1");
        let renamed = rename.bind(player.0).bind(name).execute(&self.writers);
        match renamed.await?.rows_affected() {
            0 => Err(Failure::not_found(format!("there is no player {player}"))),
            _ => Ok(()),
        }
    }

    /// The token is good no more. The player stays.
    pub async fn sign_out(&self, device: &Device) -> Outcome<()> {
        let mut change = self.write().await?;
        change.lock(Lock::Accounts).await?;
        let remove = query("DELETE FROM devices WHERE token_hash = $1").bind(&device.token_hash);
        remove.execute(&mut *change.sql).await?;
        change.commit().await
    }

    /// Gives the file of the result, or changes nothing if that would have over `most_bytes`.
    pub async fn merge_profile(
        &self,
        device: &Device,
        profile: Profile,
        most_bytes: usize,
    ) -> Outcome<Vec<u8>> {
        let mut change = self.write().await?;
        let player = change.lock_player_of(device).await?;
        let file = change.merge_profile(player, profile).await?;
        if file.len() > most_bytes {
            let cause = format!("the merged profile would have more than {most_bytes} bytes");
            return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
        }
        change.commit().await?;
        Ok(file)
    }
}

impl Change<'_> {
    /// Whose the device is, which then stays so.
    pub(super) async fn lock_player_of(&mut self, device: &Device) -> Outcome<Id> {
        let mut player = device.player;
        loop {
            self.lock(Lock::Player(player)).await?;
            match player_of(&mut *self.sql, &device.token_hash).await? {
                same if same == player => return Ok(player),
                account => player = account,
            }
        }
    }

    pub(super) async fn merge_profile(&mut self, player: Id, other: Profile) -> Outcome<Vec<u8>> {
        let stored = profile_file(&mut *self.sql, player).await?;
        let merge = move || -> Outcome<(Vec<u8>, bool)> {
            let mut profile = read_profile(stored.as_deref())?;
            profile.merge(other);
            let file = profile.to_bytes()?;
            let has_changed = stored.as_ref() != Some(&file);
            Ok((file, has_changed))
        };
        let (file, has_changed) = tokio::task::spawn_blocking(merge).await??;
        if has_changed {
            query(
                "INSERT INTO profiles (player, file) VALUES ($1, $2)
                 ON CONFLICT (player) DO UPDATE SET file = excluded.file",
            )
            .bind(player.0)
            .bind(&file)
            .execute(&mut *self.sql)
            .await?;
        }
        Ok(file)
    }
}

pub(super) async fn profile_file(
    sql: impl Executor<'_, Database = Any>,
    player: Id,
) -> Outcome<Option<Vec<u8>>> {
    let file = query_scalar("SELECT file FROM profiles WHERE player = $1").bind(player.0);
    Ok(file.fetch_optional(sql).await?)
}

pub(super) fn read_profile(stored: Option<&[u8]>) -> Outcome<Profile> {
    let read = stored.map(Profile::from_bytes).transpose();
    Ok(read.map_err(Failure::internal)?.unwrap_or_default())
}

pub(super) async fn player_of(
    sql: impl Executor<'_, Database = Any>,
    token_hash: &[u8],
) -> Outcome<Id> {
    let player = query_scalar("SELECT player FROM devices WHERE token_hash = $1").bind(token_hash);
    let player = player.fetch_optional(sql).await?;
    player.map(Id).ok_or_else(unknown_token)
}

fn unknown_token() -> Failure {
    let cause = "the token is no player's: it is mistaken, signed out or deleted";
    Failure::new(StatusCode::UNAUTHORIZED, cause)
}
