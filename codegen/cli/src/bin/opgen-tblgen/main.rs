//! A stand-in for `llvm-tblgen`.

fn main() {}
