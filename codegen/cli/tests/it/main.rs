//! Tests of the programs, as their users call them.

mod openmp;
mod tblgen;
mod verify;
