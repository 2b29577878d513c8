//! Tests of the programs, as their users call them.

mod generate;
mod new;
mod openmp;
<<<<<<< Updated upstream
mod project;
mod tblgen;
=======
#[cfg(target_os = "linux")]
mod output;
>>>>>>> Stashed changes
mod verify;
