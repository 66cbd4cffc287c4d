//! The inside of `rhythm-server`, which its tests and its benchmark share. Only the command, its
//! routes and its database are promised to stay as they are.
//!
//! A request passes `routes::guard`, then a handler in `routes` reads it, and the [`store`] does
//! the rest in one transaction. A copy of the server remembers nothing but its rate limits.

pub mod store;

mod boards;
mod failure;
mod limits;
mod names;
mod provider;
mod routes;
mod secrets;
mod settings;

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::{Context, Result};
use rhythm_core::Invalid;
use rhythm_core::judge::Replay;
use rhythm_core::verify::{Board, Verified};
use tokio::net::TcpListener;
use tokio::sync::{Notify, Semaphore};

use boards::Boards;
use failure::{Failure, Outcome};
use limits::Limits;
use provider::Provider;
use store::Store;

pub use routes::paths;
pub use settings::Settings;

/// How long the requests under way have to end. Docker kills a process after ten seconds.
const SHUTDOWN_WAIT: Duration = Duration::from_secs(8);

/// What scores a replay file. The benchmark's baseline is a server with one that does no work.
pub type Judge = fn(&Board, &[u8]) -> Result<Verified, Invalid>;

/// Reads a replay file and verifies it.
pub fn judge(board: &Board, file: &[u8]) -> Result<Verified, Invalid> {
    board.verify(&Replay::from_json(file)?)
}

/// What every request can use.
struct Server {
    boards: Boards,
    store: Store,
    limits: Limits,
    provider: Option<Provider>,
    judge: Judge,
    cores: Semaphore,
}

impl Server {
    fn provider(&self) -> Outcome<&Provider> {
        let cause = "this server has no sign-in provider set up: link devices by a code";
        (self.provider.as_ref()).ok_or_else(|| Failure::not_found(cause))
    }

    /// Does long work beside the threads that answer requests, one piece to a core at a time.
    async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let _core = self.cores.acquire().await?;
        tokio::task::spawn_blocking(work).await?
    }
}

/// Answers requests until the process is told to stop.
pub async fn serve(settings: Settings, database: &str, judge: Judge) -> Result<()> {
    let boards = Boards::read(&settings.boards)?;
    let listener = TcpListener::bind(&settings.listen)
        .await
        .with_context(|| format!("cannot listen on {}", settings.listen))?;
    let url = format!("http://{}", listener.local_addr()?);
    let server = Arc::new(Server {
        boards,
        provider: Provider::new(&settings, &url)?,
        store: Store::open(database).await?,
        limits: Limits::new(&settings),
        judge,
        cores: Semaphore::new(available_parallelism()?.get()),
    });
    let routes = routes::router(&server).into_make_service_with_connect_info::<SocketAddr>();
    let stop = stop_signal()?;
    println!("Listening on {url}");

    let stopping = Arc::new(Notify::new());
    let serving = axum::serve(listener, routes)
        .with_graceful_shutdown(Arc::clone(&stopping).notified_owned());
    let serving = tokio::spawn(serving.into_future());
    stop.await;
    tracing::info!("stopping");
    stopping.notify_one();
    let ending = async {
        serving.await??;
        server.store.close().await;
        Ok(())
    };
    let ended = tokio::time::timeout(SHUTDOWN_WAIT, ending).await;
    ended.unwrap_or_else(|_| {
        tracing::warn!("stopped with requests unanswered");
        Ok(())
    })
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
