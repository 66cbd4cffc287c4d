//! What is done to a player as a whole: joining two into one, deleting and exporting.

use serde::Serialize;
use sqlx::{Any, Executor, query, query_as, query_scalar};

use super::players::{player_of, profile_file, read_profile};
use super::{Change, Device, Id, Lock, Store};
use crate::failure::{Failure, Outcome};

/// Who a player is to the provider. Only they are ever shown it.
#[derive(Serialize)]
pub struct Identity {
    /// The provider.
    pub issuer: String,
    /// The provider's id for them.
    pub subject: String,
}

/// A play, to the one who played it.
#[derive(Serialize)]
pub struct OwnPlay {
    /// Its id.
    #[serde(skip)]
    pub number: i64,
    play: String,
    board: String,
    table: Id,
    score: i64,
    received: i64,
}

/// What is kept about a player, but for their name and replays.
pub struct Records {
    /// If they signed in with the provider.
    pub identity: Option<Identity>,
    /// Its file, if they sent one.
    pub profile: Option<Vec<u8>>,
    /// From the newest.
    pub plays: Vec<OwnPlay>,
}

impl Store {
    /// Deletes the player with their profile, their plays and all their devices.
    pub async fn delete_player(&self, device: &Device) -> Outcome<()> {
        let mut change = self.write().await?;
        change.lock(Lock::Accounts).await?;
        let player = change.lock_player_of(device).await?;
        change.unseat(player).await?;
        change.delete(player).await?;
        change.commit().await
    }

    /// For an export.
    pub async fn records(&self, device: &Device) -> Outcome<Records> {
        let mut sql = self.read().await?;
        let player = player_of(&mut *sql, &device.token_hash).await?;
        let plays: Vec<(i64, String, i64, i64, i64)> = query_as(
            "SELECT plays.id, board, score_table, score, received
             FROM plays JOIN score_tables ON score_tables.id = score_table
             WHERE player = $1 ORDER BY plays.id DESC",
        )
        .bind(player.0)
        .fetch_all(&mut *sql)
        .await?;
        let own = |(number, board, table, score, received): (i64, _, _, _, _)| OwnPlay {
            number,
            play: number.to_string(),
            board,
            table: Id(table),
            score,
            received,
        };
        Ok(Records {
            identity: identity_of(&mut *sql, player).await?,
            profile: profile_file(&mut *sql, player).await?,
            plays: plays.into_iter().map(own).collect(),
        })
    }
}

/// The accounts must be locked for each of these.
impl Change<'_> {
    /// Makes `player` the one with this identity, or joins them to the one who has it.
    pub(super) async fn identify(&mut self, player: Id, identity: Identity) -> Outcome<()> {
        let account = query_scalar("SELECT id FROM players WHERE issuer = $1 AND subject = $2")
            .bind(&identity.issuer)
            .bind(&identity.subject)
            .fetch_optional(&mut *self.sql)
            .await?;
        match account {
            Some(account) => self.join(player, Id(account)).await,
            None => self.give_identity(player, identity).await,
        }
    }

    /// Gives all that `player` has to `account`, and deletes them.
    pub(super) async fn join(&mut self, player: Id, account: Id) -> Outcome<()> {
        if player == account {
            return Ok(());
        }
        self.lock(Lock::Player(player)).await?;
        self.lock(Lock::Player(account)).await?;
        if let Some(file) = profile_file(&mut *self.sql, player).await? {
            let profile = tokio::task::spawn_blocking(move || read_profile(Some(&file))).await??;
            self.merge_profile(account, profile).await?;
        }
        let tables = self.unseat(player).await?;
        for statement in [
            "UPDATE plays SET player = $2 WHERE player = $1",
            "UPDATE devices SET player = $2 WHERE player = $1",
            "UPDATE players SET name = COALESCE(name, (SELECT name FROM players WHERE id = $1))
             WHERE id = $2",
        ] {
            let hand_over = query(statement).bind(player.0).bind(account.0);
            hand_over.execute(&mut *self.sql).await?;
        }
        for table in tables {
            self.seat_by_best(table, account).await?;
        }
        let identity = identity_of(&mut *self.sql, player).await?;
        self.delete(player).await?;
        match identity {
            Some(identity) => self.give_identity(account, identity).await,
            None => Ok(()),
        }
    }

    /// Two people's accounts never become one, for nothing could part them again.
    async fn give_identity(&mut self, player: Id, identity: Identity) -> Outcome<()> {
        let given =
            query("UPDATE players SET issuer = $2, subject = $3 WHERE id = $1 AND issuer IS NULL")
                .bind(player.0)
                .bind(identity.issuer)
                .bind(identity.subject)
                .execute(&mut *self.sql)
                .await?;
        match given.rows_affected() {
            0 => Err(Failure::conflict(
                "this device is signed in to another account: sign out in the game first",
            )),
            _ => Ok(()),
        }
    }

    async fn delete(&mut self, player: Id) -> Outcome<()> {
        let delete = query("DELETE FROM players WHERE id = $1").bind(player.0);
        delete.execute(&mut *self.sql).await?;
        Ok(())
    }
}

async fn identity_of(
    sql: impl Executor<'_, Database = Any>,
    player: Id,
) -> Outcome<Option<Identity>> {
    let row = query_as("SELECT issuer, subject FROM players WHERE id = $1 AND issuer IS NOT NULL");
    let row = row.bind(player.0).fetch_optional(sql).await?;
    Ok(row.map(|(issuer, subject)| Identity { issuer, subject }))
}
