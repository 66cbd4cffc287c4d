//! What is handed to others, in `dist/`: libraries, the addon's zip and exported games.

mod export;
mod library;
mod licences;
mod package;
mod platform;
mod zig;

pub use export::export;
pub use library::build_libraries;
pub use package::{package, write_zip};
pub use platform::Platform;
