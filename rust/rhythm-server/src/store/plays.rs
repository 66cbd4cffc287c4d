//! Plays, and the tables that they make.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use rhythm_core::verify::Verified;
use serde::Serialize;
use sqlx::{query, query_as, query_scalar};

use super::players::player_of;
use super::{Change, Device, Id, Lock, Standing, Store, now, ranks};
use crate::failure::{Failure, Outcome};
use crate::names;
use crate::secrets::hash;

/// The scores of a board while its chart and its rules stay the same.
#[derive(Clone)]
pub struct Table {
    /// Follows from the board's name, chart and rules.
    pub id: Id,
    /// The board's name.
    pub board: String,
}

/// A play that is ready to be stored.
pub struct Judged {
    score: i64,
    mark_hash: Vec<u8>,
    deflated_replay: Vec<u8>,
}

impl Judged {
    /// Takes some work, which is best done before anything is locked.
    pub fn new(verified: &Verified, player: Id, replay: &[u8]) -> io::Result<Self> {
        let mut deflater = ZlibEncoder::new(Vec::new(), Compression::fast());
        deflater.write_all(replay)?;
        Ok(Self {
            score: verified.score,
            // Plays with no input at all are alike without being copies.
            mark_hash: match verified.mark.is_empty() {
                true => hash(player.to_string()),
                false => hash(&verified.mark),
            },
            deflated_replay: deflater.finish()?,
        })
    }
}

/// How a play was taken.
#[derive(Debug, Clone, Serialize)]
pub struct Receipt {
    /// Of this play.
    pub score: i64,
    /// Of the player's best play.
    pub rank: i64,
}

/// Which part of a table to read.
pub enum Window {
    /// From this rank.
    From(i64),
    /// With this player in the middle.
    Around(Id),
}

/// A part of a table.
#[derive(Serialize)]
pub struct Page {
    /// From the best.
    pub entries: Vec<Entry>,
    /// How many players have a place.
    pub total: i64,
    table: Id,
    other_tables: Vec<Id>,
}

/// A player's best play.
#[derive(Serialize)]
pub struct Entry {
    /// From 1.
    pub rank: i64,
    name: String,
    /// In points.
    pub score: i64,
    /// Who played it.
    pub player: Id,
    play: String,
}

impl Store {
    /// Up to `count` entries of a table, which need not have begun.
    pub async fn page(&self, table: &Table, window: Window, count: i64) -> Outcome<Page> {
        let mut sql = self.read().await?;
        let total = ranks::total(&mut sql, table.id).await?;
        let from = match window {
            Window::From(rank) => rank,
            Window::Around(player) => match ranks::standing_of(&mut sql, table.id, player).await? {
                Some(standing) => {
                    let rank = ranks::rank_of(&mut sql, table.id, standing).await?;
                    (rank - count / 2).min(total - count + 1).max(1)
                }
                None => 1,
            },
        };
        let places = match from <= total {
            true => ranks::places(&mut sql, table.id, from, count).await?,
            false => Vec::new(),
        };
        let others: Vec<i64> = query_scalar(
            "SELECT id FROM score_tables WHERE board = $1 AND id <> $2 ORDER BY begun DESC, id",
        )
        .bind(&table.board)
        .bind(table.id.0)
        .fetch_all(&mut *sql)
        .await?;
        sql.commit().await?;
        let entry = |(place, rank): (ranks::Place, i64)| Entry {
            rank,
            name: names::shown(place.player, place.chosen_name),
            score: place.standing.score,
            player: place.player,
            play: place.standing.play.to_string(),
        };
        Ok(Page {
            entries: places.into_iter().zip(from..).map(entry).collect(),
            total,
            table: table.id,
            other_tables: others.into_iter().map(Id).collect(),
        })
    }

    /// A table that has begun, even if its board has since changed or gone.
    pub async fn find_table(&self, id: Id) -> Outcome<Option<Table>> {
        let board = query_scalar("SELECT board FROM score_tables WHERE id = $1").bind(id.0);
        let board = board.fetch_optional(&self.readers).await?;
        Ok(board.map(|board| Table { id, board }))
    }

    /// The file as it was sent.
    pub async fn replay(&self, play: i64) -> Outcome<Vec<u8>> {
        let deflated: Option<Vec<u8>> =
            query_scalar("SELECT deflated_replay FROM plays WHERE id = $1 AND player IS NOT NULL")
                .bind(play)
                .fetch_optional(&self.readers)
                .await?;
        let deflated = deflated.ok_or_else(|| no_such_play(play))?;
        let inflate = move || {
            let mut file = Vec::new();
            ZlibDecoder::new(&deflated[..]).read_to_end(&mut file)?;
            Ok(file)
        };
        tokio::task::spawn_blocking(inflate).await?
    }

    /// Takes a play off its table. Its mark stays, so that it cannot be sent again.
    pub async fn remove_play(&self, play: i64) -> Outcome<()> {
        let mut change = self.write().await?;
        change.lock(Lock::Accounts).await?;
        let (table, player) =
            query_as("SELECT score_table, player FROM plays WHERE id = $1 AND player IS NOT NULL")
                .bind(play)
                .fetch_optional(&mut *change.sql)
                .await?
                .ok_or_else(|| no_such_play(play))?;
        change.lock(Lock::Table(Id(table))).await?;
        query("UPDATE plays SET player = NULL, deflated_replay = NULL WHERE id = $1")
            .bind(play)
            .execute(&mut *change.sql)
            .await?;
        change.seat_by_best(Id(table), Id(player)).await?;
        change.commit().await
    }
}

fn no_such_play(play: i64) -> Failure {
    Failure::not_found(format!("there is no play {play}"))
}

impl Change<'_> {
    /// The table must be locked, and the accounts kept steady.
    pub(super) async fn add_play(
        &mut self,
        device: &Device,
        table: &Table,
        play: Judged,
    ) -> Outcome<Receipt> {
        let player = player_of(&mut *self.sql, &device.token_hash).await?;
        let added: Option<i64> = query_scalar(
            "INSERT INTO plays (score_table, player, mark_hash, score, received, deflated_replay)
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING id",
        )
        .bind(table.id.0)
        .bind(player.0)
        .bind(&play.mark_hash)
        .bind(play.score)
        .bind(now())
        .bind(play.deflated_replay)
        .fetch_optional(&mut *self.sql)
        .await?;
        let score = play.score;
        let standing = match added {
            Some(play) => Standing { score, play },
            None => self.repeated(table.id, player, &play.mark_hash).await?,
        };
        let best = match ranks::standing_of(&mut self.sql, table.id, player).await? {
            Some(best) if best.score >= standing.score => best,
            former => {
                if former.is_none() {
                    self.begin_table(table).await?;
                }
                (self.move_player(table.id, player, former, Some(standing))).await?;
                standing
            }
        };
        let rank = ranks::rank_of(&mut self.sql, table.id, best).await?;
        let score = standing.score;
        Ok(Receipt { score, rank })
    }

    /// The play that already has this mark, if it is the player's own.
    async fn repeated(&mut self, table: Id, player: Id, mark_hash: &[u8]) -> Outcome<Standing> {
        let (owner, score, play): (Option<i64>, _, _) = query_as(
            "SELECT player, score, id FROM plays WHERE mark_hash = $1 AND score_table = $2",
        )
        .bind(mark_hash)
        .bind(table.0)
        .fetch_one(&mut *self.sql)
        .await?;
        match owner {
            Some(owner) if owner == player.0 => Ok(Standing { score, play }),
            Some(_) => Err(Failure::refused("it is a copy of another player's replay")),
            None => Err(Failure::refused("this play was removed from the board")),
        }
    }

    async fn begin_table(&mut self, table: &Table) -> Outcome<()> {
        let begun = query(
            "INSERT INTO score_tables (id, board, begun) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        )
        .bind(table.id.0)
        .bind(&table.board)
        .bind(now())
        .execute(&mut *self.sql)
        .await?;
        if begun.rows_affected() > 0 {
            self.start_spans(table.id).await?;
        }
        Ok(())
    }

    /// Puts a player where their plays say, after some were given to them or taken away.
    pub(super) async fn seat_by_best(&mut self, table: Id, player: Id) -> Outcome<()> {
        let best = query_as(
            "SELECT score, id FROM plays WHERE player = $1 AND score_table = $2
             ORDER BY score DESC, id LIMIT 1",
        )
        .bind(player.0)
        .bind(table.0)
        .fetch_optional(&mut *self.sql)
        .await?
        .map(|(score, play)| Standing { score, play });
        let former = ranks::standing_of(&mut self.sql, table, player).await?;
        if former != best {
            self.move_player(table, player, former, best).await?;
        }
        Ok(())
    }

    /// Takes a locked player off every table, and gives those tables, which stay locked.
    pub(super) async fn unseat(&mut self, player: Id) -> Outcome<Vec<Id>> {
        let tables: Vec<i64> =
            query_scalar("SELECT score_table FROM places WHERE player = $1 ORDER BY score_table")
                .bind(player.0)
                .fetch_all(&mut *self.sql)
                .await?;
        let tables: Vec<Id> = tables.into_iter().map(Id).collect();
        for &table in &tables {
            self.lock(Lock::Table(table)).await?;
            let former = ranks::standing_of(&mut self.sql, table, player).await?;
            self.move_player(table, player, former, None).await?;
        }
        Ok(tables)
    }
}
