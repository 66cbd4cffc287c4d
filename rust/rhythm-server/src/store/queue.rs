//! Plays that come at the same time share one commit, since a commit waits for the disk.

use std::sync::{Mutex, PoisonError};

use tokio::sync::{Mutex as Turn, oneshot};

use super::{Device, Judged, Lock, Receipt, Store, Table};
use crate::failure::{Failure, Outcome};

/// The plays that wait for one lock. Whoever has the turn stores them all.
#[derive(Default)]
pub struct Queue {
    waiting: Mutex<Vec<(Sent, oneshot::Sender<Outcome<Receipt>>)>>,
    turn: Turn<()>,
}

struct Sent {
    device: Device,
    table: Table,
    play: Judged,
}

impl Store {
    /// Keeps a play, unless it is a repeat or a copy. It is on the disk when this returns.
    pub async fn add_play(&self, device: &Device, table: &Table, play: Judged) -> Outcome<Receipt> {
        // SQLite has one lock for every table.
        let queue = &self.queues[usize::from(self.is_postgres) * table.id.lock_number()];
        let waiting = || (queue.waiting.lock()).unwrap_or_else(PoisonError::into_inner);
        let (reply, mut answer) = oneshot::channel();
        let sent = Sent {
            device: device.clone(),
            table: table.clone(),
            play,
        };
        waiting().push((sent, reply));
        let _turn = queue.turn.lock().await;
        if answer.is_empty() {
            let (plays, replies): (_, Vec<_>) = waiting().drain(..).unzip();
            let answers = self.add_together(Lock::Table(table.id), plays).await;
            let answers = answers.unwrap_or_else(|it| vec![Err(it); replies.len()]);
            for (reply, answer) in replies.into_iter().zip(answers) {
                reply.send(answer).ok();
            }
        }
        answer.try_recv().map_err(Failure::internal)?
    }

    async fn add_together(&self, lock: Lock, plays: Vec<Sent>) -> Outcome<Vec<Outcome<Receipt>>> {
        let mut change = self.write().await?;
        change.lock(Lock::SteadyAccounts).await?;
        change.lock(lock).await?;
        let mut answers = Vec::new();
        for sent in plays {
            // A play that is refused has changed nothing, so the others go on.
            match change.add_play(&sent.device, &sent.table, sent.play).await {
                Err(failure) if failure.status.is_server_error() => return Err(failure),
                answer => answers.push(answer),
            }
        }
        change.commit().await?;
        Ok(answers)
    }
}
