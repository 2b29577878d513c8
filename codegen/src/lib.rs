//! Checks ODS files and generates Rust dialects from them.

mod ods;
