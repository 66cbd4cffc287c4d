//! The steps behind `cargo xtask`, which the engine tests share.

pub mod bench;
pub mod dist;

mod command;
mod godot;
mod lock;
mod scratch;
mod workspace;

pub use godot::Godot;
pub use workspace::Workspace;
