//! The order of a table, kept so that no rank or page takes a walk down it.
//!
//! `places` has each player's best [`Standing`]. `spans` cuts the places into runs and counts each
//! run, at three levels: a span is made of whole spans of the level below, and reaches to the next
//! of its own level. A rank is then the sum of a few dozen counts from each level, however many
//! players there are and however many of them tie. A span that grows too large is halved.

use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{Change, Id};
use crate::failure::Outcome;

/// The most places in a span of each level, from level 1.
pub const SPAN_SIZES: [i64; 3] = [32, 1024, 32_768];
const TOP_LEVEL: i64 = 3;
/// Where the first span of each level starts, before every standing.
const FIRST_START: &[u8] = &[0];

/// What puts a play in its place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Standing {
    /// The higher comes first.
    pub score: i64,
    /// Of equal scores, the earlier comes first.
    pub play: i64,
}

impl Standing {
    /// Bytes that sort as the table does.
    pub fn to_bytes(self) -> Vec<u8> {
        [
            (self.score ^ i64::MAX).to_be_bytes(),
            self.play.to_be_bytes(),
        ]
        .concat()
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let number = (bytes.iter()).fold(0, |sum, byte| sum << 8 | u128::from(*byte));
        Self {
            score: (number >> 64) as i64 ^ i64::MAX,
            play: number as i64,
        }
    }
}

/// A row of a table.
pub struct Place {
    pub standing: Standing,
    pub player: Id,
    pub chosen_name: Option<String>,
}

/// A column of the span of one level that holds the standing `$2` in the table `$1`.
macro_rules! holder {
    ($column:literal, $level:literal) => {
        concat!(
            "(SELECT ",
            $column,
            " FROM spans WHERE score_table = $1 AND level = ",
            $level,
            " AND start <= $2 ORDER BY start DESC LIMIT 1)"
        )
    };
}

pub async fn standing_of(
    sql: &mut AnyConnection,
    table: Id,
    player: Id,
) -> Outcome<Option<Standing>> {
    let bytes: Option<Vec<u8>> =
        query_scalar("SELECT standing FROM places WHERE player = $1 AND score_table = $2")
            .bind(player.0)
            .bind(table.0)
            .fetch_optional(sql)
            .await?;
    Ok(bytes.as_deref().map(Standing::from_bytes))
}

/// From 1.
pub async fn rank_of(sql: &mut AnyConnection, table: Id, standing: Standing) -> Outcome<i64> {
    const RANK: &str = concat!(
        "WITH own AS MATERIALIZED (SELECT ",
        concat!(holder!("start", 1), " AS start1, "),
        concat!(holder!("start", 2), " AS start2, "),
        concat!(holder!("start", 3), " AS start3) "),
        "SELECT 1
         + (SELECT COALESCE(SUM(size), 0) FROM spans
            WHERE score_table = $1 AND level = 3 AND start < start3)
         + (SELECT COALESCE(SUM(size), 0) FROM spans
            WHERE score_table = $1 AND level = 2 AND start >= start3 AND start < start2)
         + (SELECT COALESCE(SUM(size), 0) FROM spans
            WHERE score_table = $1 AND level = 1 AND start >= start2 AND start < start1)
         + (SELECT COUNT(*) FROM places
            WHERE score_table = $1 AND standing >= start1 AND standing < $2)
         FROM own"
    );
    let rank = query_scalar(RANK).bind(table.0).bind(standing.to_bytes());
    Ok(rank.fetch_one(sql).await?)
}

pub async fn total(sql: &mut AnyConnection, table: Id) -> Outcome<i64> {
    let total = "SELECT COALESCE(SUM(size), 0) FROM spans WHERE score_table = $1 AND level = 3";
    Ok(query_scalar(total).bind(table.0).fetch_one(sql).await?)
}

/// Up to `count` places from the rank `from`, which must be one that the table has.
pub async fn places(
    sql: &mut AnyConnection,
    table: Id,
    from: i64,
    count: i64,
) -> Outcome<Vec<Place>> {
    let (mut start, mut skip) = (FIRST_START.to_vec(), from - 1);
    for level in (1..=TOP_LEVEL).rev() {
        if skip > 0 {
            let passed;
            (start, passed) = seek(sql, table, level, start, skip).await?;
            skip -= passed;
        }
    }
    let rows: Vec<(Vec<u8>, i64, Option<String>)> = query_as(
        "SELECT standing, player, (SELECT name FROM players WHERE id = player) FROM (
             SELECT standing, player FROM places WHERE score_table = $1 AND standing >= $2
             ORDER BY standing LIMIT $3 OFFSET $4
         ) AS page ORDER BY standing",
    )
    .bind(table.0)
    .bind(start)
    .bind(count)
    .bind(skip)
    .fetch_all(sql)
    .await?;
    let place = |(standing, player, chosen_name): (Vec<u8>, _, _)| Place {
        standing: Standing::from_bytes(&standing),
        player: Id(player),
        chosen_name,
    };
    Ok(rows.into_iter().map(place).collect())
}

/// Goes `skip` places on from `start`. Gives the start of the span of `level` in which that lands,
/// and how many places were passed before it. At level 0, each place is a span.
async fn seek(
    sql: &mut AnyConnection,
    table: Id,
    level: i64,
    start: Vec<u8>,
    skip: i64,
) -> Outcome<(Vec<u8>, i64)> {
    const AMONG_PLACES: &str = "SELECT standing, $3 FROM places
        WHERE score_table = $1 AND standing >= $2 ORDER BY standing LIMIT 1 OFFSET $3";
    // An ORDER BY outside would have SQLite add up the whole level first.
    const AMONG_SPANS: &str = "SELECT start, reach - size FROM (
            SELECT start, size, SUM(size) OVER (ORDER BY start ROWS UNBOUNDED PRECEDING) AS reach
            FROM spans WHERE score_table = $1 AND level = $4 AND start >= $2
        ) AS counted WHERE reach > $3 LIMIT 1";
    let among = |text| query_as(text).bind(table.0).bind(start).bind(skip);
    let found = match level {
        0 => among(AMONG_PLACES),
        _ => among(AMONG_SPANS).bind(level),
    };
    Ok(found.fetch_one(sql).await?)
}

/// The table must be locked for each of these.
impl Change<'_> {
    pub(super) async fn start_spans(&mut self, table: Id) -> Outcome<()> {
        for level in 1..=TOP_LEVEL {
            self.add_span(table, level, FIRST_START, 0).await?;
        }
        Ok(())
    }

    /// Moves a player from where they stand, if anywhere, to another place or off the table.
    pub(super) async fn move_player(
        &mut self,
        table: Id,
        player: Id,
        from: Option<Standing>,
        to: Option<Standing>,
    ) -> Outcome<()> {
        if let Some(standing) = from {
            query("DELETE FROM places WHERE score_table = $1 AND standing = $2")
                .bind(table.0)
                .bind(standing.to_bytes())
                .execute(&mut *self.sql)
                .await?;
            self.recount(table, standing, -1).await?;
        }
        if let Some(standing) = to {
            query("INSERT INTO places (score_table, standing, player) VALUES ($1, $2, $3)")
                .bind(table.0)
                .bind(standing.to_bytes())
                .bind(player.0)
                .execute(&mut *self.sql)
                .await?;
            self.recount(table, standing, 1).await?;
        }
        Ok(())
    }

    async fn recount(&mut self, table: Id, standing: Standing, gain: i64) -> Outcome<()> {
        const RECOUNT: &str = concat!(
            "UPDATE spans SET size = size + $3 WHERE id IN (",
            concat!(holder!("id", 1), ", "),
            concat!(holder!("id", 2), ", "),
            holder!("id", 3),
            ") RETURNING level, id, start, size"
        );
        let mut spans: Vec<(i64, i64, Vec<u8>, i64)> = query_as(RECOUNT)
            .bind(table.0)
            .bind(standing.to_bytes())
            .bind(gain)
            .fetch_all(&mut *self.sql)
            .await?;
        spans.sort();
        for (index, (level, id, start, size)) in spans.iter().enumerate() {
            let above = spans.get(index + 1).map_or(FIRST_START, |span| &span.2);
            if *size > self.store.span_sizes[index] {
                let (middle, kept) =
                    seek(&mut self.sql, table, level - 1, start.clone(), size / 2).await?;
                query("UPDATE spans SET size = $2 WHERE id = $1")
                    .bind(id)
                    .bind(kept)
                    .execute(&mut *self.sql)
                    .await?;
                self.add_span(table, *level, &middle, size - kept).await?;
            } else if *size == 0 && start != above {
                // Its stretch falls to the span before it, which is within the same span above.
                let remove = query("DELETE FROM spans WHERE id = $1").bind(id);
                remove.execute(&mut *self.sql).await?;
            }
        }
        Ok(())
    }

    async fn add_span(&mut self, table: Id, level: i64, start: &[u8], size: i64) -> Outcome<()> {
        query("INSERT INTO spans (score_table, level, start, size) VALUES ($1, $2, $3, $4)")
            .bind(table.0)
            .bind(level)
            .bind(start)
            .bind(size)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }
}
