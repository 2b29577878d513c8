//! Tests of `opgen-codegen`, and of the embedded files that it reads.

mod api;
mod limits;
mod lints;
mod opdefs;
