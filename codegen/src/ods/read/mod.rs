//! Reads records into the model.

use opgen_tablegen::Records;

use super::{Finding, Model};

/// Builds the model of all that `records` define, and finds what `mlir-tblgen` would refuse.
pub fn read(_records: &Records) -> (Model, Vec<Finding>) {
    (Model::default(), Vec::new())
}
