//! Tests of the programs, as their users call them.

mod diff;
mod generate;
mod imported;
mod lsp;
mod new;
mod openmp;
#[cfg(target_os = "linux")]
mod opt;
mod output;
mod project;
mod projects;
mod tblgen;
mod traits;
mod values;
mod verify;
