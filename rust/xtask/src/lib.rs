//! The steps behind `cargo xtask`, which the engine tests share.

pub mod bench;
pub mod dist;

mod command;
mod godot;
mod lock;
mod postgres;
mod project;
mod provider;
mod scratch;
mod server;
mod wine;
mod workspace;

pub use godot::{Godot, keep_within};
pub use postgres::Postgres;
pub use provider::Provider;
pub use server::Server;
pub use wine::Wine;
pub use workspace::Workspace;

/// Why a test is ignored if a program is not here. `.ci/run` installs them, and takes no excuse.
fn excuse_unless(is_here: bool, reason: &str) -> anyhow::Result<Option<String>> {
    let is_required = std::env::var_os("RHYTHM_REQUIRE_SERVICES").is_some();
    anyhow::ensure!(is_here || !is_required, "{reason}");
    Ok((!is_here).then(|| reason.into()))
}
