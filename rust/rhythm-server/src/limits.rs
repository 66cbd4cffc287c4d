//! How often one address may do things. Each copy of the server counts for itself.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;

use crate::Settings;
use crate::failure::{Failure, Outcome};

/// Whom a request is counted against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sender(IpAddr);

pub struct Limits {
    pub requests: Limit,
    pub players: Limit,
    pub codes: Limit,
    behind_proxy: bool,
}

impl Limits {
    pub fn new(settings: &Settings) -> Self {
        let limit = |what, count: NonZeroU32, seconds| {
            let period = Duration::from_secs(seconds);
            Limit {
                what,
                period,
                cost: (!settings.no_rate_limit).then(|| period / count.get()),
                paid_off: Mutex::default(),
            }
        };
        Self {
            requests: limit("requests", settings.requests_per_minute, 60),
            players: limit("new players", settings.players_per_hour, 3600),
            codes: limit("tries at a code", settings.codes_per_hour, 3600),
            behind_proxy: settings.behind_proxy,
        }
    }

    pub fn sender(&self, peer: SocketAddr, headers: &HeaderMap) -> Sender {
        // The proxy wrote the last address. Those before it are the sender's own word.
        let forwarded = || {
            let line = headers.get_all("x-forwarded-for").iter().next_back()?;
            let last = line.as_bytes().rsplit(|it| *it == b',').next()?;
            str::from_utf8(last).ok()?.trim().parse().ok()
        };
        let address = self.behind_proxy.then(forwarded).flatten();
        Sender(match address.unwrap_or(peer.ip()).to_canonical() {
            // One household has all the addresses that share their first half.
            IpAddr::V6(it) => Ipv6Addr::from_bits(it.to_bits() >> 64 << 64).into(),
            whole => whole,
        })
    }
}

/// Each use puts its sender in debt for a share of the period, and nobody may owe more than one
/// period. So a whole period's uses can come at once, and then they come back one by one.
pub struct Limit {
    what: &'static str,
    period: Duration,
    cost: Option<Duration>,
    paid_off: Mutex<HashMap<Sender, Instant>>,
}

impl Limit {
    pub fn count(&self, sender: Sender) -> Outcome<()> {
        let Some(cost) = self.cost else {
            return Ok(());
        };
        let mut paid_off = self.paid_off.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        if paid_off.len() == paid_off.capacity() {
            paid_off.retain(|_, time| *time > now);
            let kept = paid_off.len();
            paid_off.reserve(kept);
        }
        let time = paid_off.entry(sender).or_insert(now);
        let debt = time.saturating_duration_since(now) + cost;
        if debt > self.period {
            return Err(Failure::too_many(self.what, debt - self.period));
        }
        *time = now + debt;
        Ok(())
    }
}
