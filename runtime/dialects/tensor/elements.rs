//! The ops that ask for a size, or take and replace elements by their coordinates.

use super::{ExtractOp, GatherOp, InsertOp, ScatterOp, with_shape};
use crate::dialects::shaped::speculatable_if;
use crate::dialects::verifying::ensure;
use crate::hooks::Verify;
use crate::interfaces::{ConditionallySpeculatable, Speculatability};
use crate::types::RankedTensorType;
use crate::{Context, Operation, Result};

impl ConditionallySpeculatable for ExtractOp {
    /// It becomes a load, so it must be in bounds.
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let mut indices = self.indices(cx).iter().zip(self.tensor_type(cx).shape(cx));
        speculatable_if(indices.all(|(&index, &size)| {
            index.constant_int(cx).is_some_and(|index| (0..size).contains(&index))
        }))
    }
}

impl Verify for ExtractOp {
    fn verify_op(self, cx: &Context) -> Result {
        let is_whole = self.indices(cx).len() == self.tensor_type(cx).shape(cx).len();
        ensure(cx, *self, is_whole, "incorrect number of indices for extract_element")
    }
}

impl Verify for InsertOp {
    fn verify_op(self, cx: &Context) -> Result {
        let is_whole = self.indices(cx).len() == self.dest_type(cx).shape(cx).len();
        ensure(cx, *self, is_whole, "incorrect number of indices")
    }
}

/// What `gather` and `scatter` share: slices of a tensor of type `whole`, at coordinates along `dims`.
struct Picking<'cx> {
    op: Operation,
    whole: RankedTensorType,
    coordinates: &'cx [i64],
    dims: &'cx [i64],
}

impl Picking<'_> {
    /// Errors call the op `verb`, and the whole tensor its `role`.
    fn verify_dims(&self, cx: &Context, verb: &str, role: &str) -> Result {
        let (dims, rank) = (self.dims, self.whole.shape(cx).len());
        let check = |holds, rule: std::fmt::Arguments<'_>| {
            ensure(cx, self.op, holds, format_args!("{verb}_dims {rule}"))
        };
        check(!dims.is_empty(), format_args!("must be non-empty"))?;
        check(dims.len() <= rank, format_args!("overflow {role} rank"))?;
        check(
            self.coordinates.last() == Some(&(dims.len() as i64)),
            format_args!("length must match the size of last dimension of indices"),
        )?;
        for &dim in dims {
            check(dim >= 0, format_args!("value must be non-negative"))?;
            check(dim < rank as i64, format_args!("value must be smaller than {role} rank"))?;
        }
        check(dims.is_sorted_by(|a, b| a < b), format_args!("values must be strictly increasing"))
    }

    /// Checks the type of the slices, which errors call `role`.
    fn verify_slices(&self, cx: &Context, role: &str, found: RankedTensorType) -> Result {
        let [full, reduced] = [Some(1), None].map(|picked| {
            let sizes = (0..).zip(self.whole.shape(cx));
            let slice =
                sizes.filter_map(
                    |(dim, &size)| if self.dims.contains(&dim) { picked } else { Some(size) },
                );
            let batch = &self.coordinates[..self.coordinates.len() - 1];
            with_shape(cx, self.whole, &batch.iter().copied().chain(slice).collect::<Vec<_>>())
                .unwrap_or(found)
        });
        ensure(
            cx,
            self.op,
            found == full || found == reduced,
            format_args!(
                "{role} type mismatch: expected '{}' or its rank-reduced variant '{}' (got: '{}')",
                full.display(cx),
                reduced.display(cx),
                found.display(cx)
            ),
        )
    }
}

impl Verify for GatherOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (coordinates, dims) = (self.indices_type(cx).shape(cx), self.gather_dims(cx));
        let picking = Picking { op: *self, whole: self.source_type(cx), coordinates, dims };
        picking.verify_dims(cx, "gather", "source")?;
        picking.verify_slices(cx, "result", self.result_type(cx))
    }
}

impl Verify for ScatterOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (coordinates, dims) = (self.indices_type(cx).shape(cx), self.scatter_dims(cx));
        let picking = Picking { op: *self, whole: self.dest_type(cx), coordinates, dims };
        picking.verify_dims(cx, "scatter", "dest")?;
        ensure(cx, *self, self.unique(cx), "requires 'unique' attribute to be set")?;
        picking.verify_slices(cx, "source", self.source_type(cx))
    }
}
