//! The short-lived codes by which a device signs in, or takes in another.

use sqlx::{query, query_as, query_scalar};

use super::players::player_of;
use super::{Change, Device, Id, Identity, Lock, Store, now};
use crate::failure::{Failure, Outcome};
use crate::secrets::{hash_code, new_code};

/// What a code is good for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// It is typed on a second device.
    Link,
    /// It is typed in a browser.
    SignIn,
}

impl Purpose {
    /// How long its codes last.
    pub fn seconds(self) -> i64 {
        match self {
            Self::Link => 300,
            Self::SignIn => 600,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Link => "link",
            Self::SignIn => "sign-in",
        }
    }
}

/// The secrets of one browser's visit to the provider.
pub struct Visit {
    /// The provider's answer must repeat it.
    pub nonce: String,
    /// Proves to the provider that this server sent the browser.
    pub verifier: String,
}

impl Store {
    /// It takes the place of the device's earlier code for that purpose.
    pub async fn add_code(&self, device: &Device, purpose: Purpose) -> Outcome<String> {
        let code = new_code()?;
        let mut change = self.write().await?;
        change.lock(Lock::Accounts).await?;
        change.lock_player_of(device).await?;
        query("DELETE FROM codes WHERE expires <= $1 OR (device = $2 AND purpose = $3)")
            .bind(now())
            .bind(&device.token_hash)
            .bind(purpose.name())
            .execute(&mut *change.sql)
            .await?;
        query("INSERT INTO codes (code_hash, device, purpose, expires) VALUES ($1, $2, $3, $4)")
            .bind(hash_code(&code))
            .bind(&device.token_hash)
            .bind(purpose.name())
            .bind(now() + purpose.seconds())
            .execute(&mut *change.sql)
            .await?;
        change.commit().await?;
        Ok(code)
    }

    /// Joins the device's player to the one whose code it is.
    pub async fn link(&self, device: &Device, code: &str) -> Outcome<()> {
        let mut change = self.write().await?;
        let (owner, account) = change.use_code(&hash_code(code), Purpose::Link).await?;
        if owner == device.token_hash {
            let cause = "the code is this device's own: type it on the other one";
            return Err(Failure::conflict(cause));
        }
        let player = player_of(&mut *change.sql, &device.token_hash).await?;
        change.join(player, account).await?;
        change.commit().await
    }

    /// Whether the device's code was used. To any other device it is unknown.
    pub async fn has_signed_in(&self, device: &Device, code: &str) -> Outcome<bool> {
        let used: Option<Option<i64>> = query_scalar(
            "SELECT used FROM codes
             WHERE code_hash = $1 AND device = $2 AND purpose = 'sign-in' AND expires > $3",
        )
        .bind(hash_code(code))
        .bind(&device.token_hash)
        .bind(now())
        .fetch_optional(&self.readers)
        .await?;
        Ok(used.ok_or_else(unknown_code)?.is_some())
    }

    /// Notes that a browser took the code to the provider. It may do so again if it turns back.
    pub async fn begin_visit(&self, code: &str, visit_hash: &[u8], visit: Visit) -> Outcome<()> {
        let noted = query(
            "UPDATE codes SET visit_hash = $2, nonce = $3, verifier = $4
             WHERE code_hash = $1 AND purpose = 'sign-in' AND used IS NULL AND expires > $5",
        )
        .bind(hash_code(code))
        .bind(visit_hash)
        .bind(visit.nonce)
        .bind(visit.verifier)
        .bind(now())
        .execute(&self.writers)
        .await?;
        match noted.rows_affected() {
            0 => Err(unknown_code()),
            _ => Ok(()),
        }
    }

    /// The visit that a browser comes back from, after the hash of its code.
    pub async fn visit(&self, visit_hash: &[u8]) -> Outcome<(Vec<u8>, Visit)> {
        let (code_hash, nonce, verifier) = query_as(
            "SELECT code_hash, nonce, verifier FROM codes
             WHERE visit_hash = $1 AND used IS NULL AND expires > $2",
        )
        .bind(visit_hash)
        .bind(now())
        .fetch_optional(&self.readers)
        .await?
        .ok_or_else(|| Failure::not_found("this sign-in is over, or began in another browser"))?;
        Ok((code_hash, Visit { nonce, verifier }))
    }

    /// Makes the device whose code it is one of the identity's account.
    pub async fn sign_in(&self, code_hash: &[u8], identity: Identity) -> Outcome<()> {
        let mut change = self.write().await?;
        let (_, player) = change.use_code(code_hash, Purpose::SignIn).await?;
        change.identify(player, identity).await?;
        change.commit().await
    }
}

impl Change<'_> {
    /// Locks the accounts, and gives the device and the player whose code it was.
    async fn use_code(&mut self, code_hash: &[u8], purpose: Purpose) -> Outcome<(Vec<u8>, Id)> {
        self.lock(Lock::Accounts).await?;
        // A minute more lets a game hear of a sign-in that ended at the last moment.
        let device: Vec<u8> = query_scalar(
            "UPDATE codes SET used = $3, expires = expires + 60
             WHERE code_hash = $1 AND purpose = $2 AND used IS NULL AND expires > $3
             RETURNING device",
        )
        .bind(code_hash)
        .bind(purpose.name())
        .bind(now())
        .fetch_optional(&mut *self.sql)
        .await?
        .ok_or_else(unknown_code)?;
        let player = player_of(&mut *self.sql, &device).await?;
        Ok((device, player))
    }
}

fn unknown_code() -> Failure {
    Failure::not_found("the code is mistyped, used or expired")
}
