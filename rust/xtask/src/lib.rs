//! The steps behind `cargo xtask`, which the engine tests share.

pub mod bench;
pub mod dist;

mod command;
mod godot;
mod lock;
mod project;
mod scratch;
mod wine;
mod workspace;

pub use godot::{Godot, keep_within};
pub use wine::Wine;
pub use workspace::Workspace;
