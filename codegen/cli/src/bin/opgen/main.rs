//! The `opgen` command.

fn main() {}
