//! What is handed to others, in `dist/`: libraries, the addon's zip and exported games.

mod export;
mod imports;
mod library;
mod licences;
mod package;
mod platform;
mod trial;
mod zig;

pub use export::{Export, export_demo};
pub use library::{build_libraries, gathered};
pub use package::{package, write_zip};
pub use platform::Platform;
pub use trial::Trial;
