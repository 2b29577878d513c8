//! Offsets, sizes and strides.

use super::Mixed;
use crate::types::ShapedType;
use crate::{Context, Operation, Result, Value};

/// A box of evenly spaced elements within a tensor or a memref: `[offsets] [sizes] [strides]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slice {
    /// Where it starts along each dimension.
    pub offsets: Vec<Mixed>,
    /// How many elements it takes along each.
    pub sizes: Vec<Mixed>,
    /// How far apart they are.
    pub strides: Vec<Mixed>,
}

impl Slice {
    /// The slice of neighbouring elements, whose strides are all 1.
    pub fn contiguous(offsets: &[Mixed], sizes: &[Mixed]) -> Self {
        let strides = vec![Mixed::Static(1); sizes.len()];
        Self { offsets: offsets.to_vec(), sizes: sizes.to_vec(), strides }
    }

    /// The slice that an op stores as the numbers and values of its offsets, its sizes and its strides.
    pub fn join(lists: [(&[i64], &[Value]); 3]) -> Self {
        let [offsets, sizes, strides] = lists.map(|(numbers, values)| Mixed::join(numbers, values));
        Self { offsets, sizes, strides }
    }

    /// The numbers and values that an op stores for the offsets, the sizes and the strides.
    pub fn split(&self) -> [(Vec<i64>, Vec<Value>); 3] {
        self.lists().map(Mixed::split)
    }

    /// The shape of the slice: its sizes, with [`ShapedType::DYNAMIC`] for each that is a value.
    pub fn shape(&self) -> Vec<i64> {
        self.sizes.iter().map(|size| size.number()).collect()
    }

    /// Whether both are known to take the same elements.
    pub fn is_same(&self, cx: &Context, other: &Self) -> bool {
        self.lists().into_iter().zip(other.lists()).all(|(ours, theirs)| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, &b)| a.is_same(cx, b))
        })
    }

    /// Why the slice does not fit in `shape`, as far as its numbers tell.
    pub fn overrun(&self, shape: &[i64]) -> Option<String> {
        let entries = self.offsets.iter().zip(&self.sizes).zip(&self.strides).zip(shape);
        entries.enumerate().find_map(|(dim, (((&offset, &size), &stride), &extent))| {
            let (Mixed::Static(offset), 0..) = (offset, extent) else { return None };
            if offset >= extent {
                return Some(format!("offset {dim} is out-of-bounds: {offset} >= {extent}"));
            }
            let (Mixed::Static(size), Mixed::Static(stride)) = (size, stride) else { return None };
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
            (last >= extent.into()).then(|| {
                format!("slice along dimension {dim} runs out-of-bounds: {last} >= {extent}")
            })
        })
    }

    /// The checks of MLIR's `OffsetSizeAndStrideOpInterface`, for an `op` that stores `lists` of these `lengths`.
    pub fn verify(
        cx: &Context,
        op: Operation,
        lists: [(&[i64], &[Value]); 3],
        lengths: [usize; 3],
    ) -> Result {
        let error = |message: String| Err(op.location(cx).error(cx, message));
        let named = |at: usize| (["offsets", "sizes", "strides"][at], lists[at].0, lists[at].1);
        for (name, numbers, values) in [1, 2, 0].map(named) {
            let dynamic = numbers.iter().filter(|&&number| number == ShapedType::DYNAMIC).count();
            if dynamic != values.len() {
                return error(format!(
                    "expected the number of '{name}' to match the number of dynamic entries in 'static_{name}' ({} vs {dynamic})",
                    values.len()
                ));
            }
        }
        // One offset stands for the whole where an op reinterprets memory.
        let has_one_offset = lists[0].0.len() == 1 && lengths[0] == 1;
        for at in usize::from(has_one_offset)..2 {
            let ((name, ours, _), (next, theirs, _)) = (named(at), named(at + 1));
            if ours.len() != theirs.len() {
                return error(format!(
                    "expected mixed {name} rank to match mixed {next} rank ({} vs {}) so the rank of the result type is well-formed.",
                    ours.len(),
                    theirs.len()
                ));
            }
        }
        for (at, name) in ["offset", "size", "stride"].into_iter().enumerate() {
            Mixed::verify_list(cx, op, name, lengths[at], lists[at].0, lists[at].1)?;
        }
        for (name, numbers, _) in [0, 1].map(named) {
            let is_negative = |&&number: &&i64| number < 0 && number != ShapedType::DYNAMIC;
            if let Some(number) = numbers.iter().find(is_negative) {
                return error(format!("expected {name} to be non-negative, but got {number}"));
            }
        }
        Ok(())
    }

    fn lists(&self) -> [&[Mixed]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }
}
