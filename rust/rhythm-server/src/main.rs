//! The `rhythm-server` command.

fn main() {}
