//! The checks that the fuzz targets share with the seeded tests.

#[cfg(feature = "mlir")]
#[path = "checks/ir.rs"]
pub mod ir;
#[cfg(feature = "td")]
#[path = "checks/td.rs"]
pub mod td;

/// Panics at a fault, which is how libFuzzer learns of it.
pub fn assert_sound(verdict: Result<bool, String>) {
    if let Err(fault) = verdict {
        panic!("{fault}");
    }
}
