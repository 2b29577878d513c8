//! Tests of the programs, as their users call them.

mod generate;
mod new;
mod openmp;
mod project;
mod tblgen;
mod verify;
