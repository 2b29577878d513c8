//! What the branches of `cf` and `llvm` with a list of successors share.

use crate::attributes::{DenseElementsAttr, IntegerAttr};
use crate::{Block, Context, Value};

/// One case of a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SwitchCase<'cx> {
    /// The value that selects it.
    pub value: IntegerAttr,
    /// Where it goes.
    pub destination: Block,
    /// The arguments for that block.
    pub operands: &'cx [Value],
}

pub(super) fn cases<'cx>(
    cx: &'cx Context,
    values: Option<DenseElementsAttr>,
    destinations: &'cx [Block],
    operands: Vec<&'cx [Value]>,
) -> impl Iterator<Item = SwitchCase<'cx>> {
    let values = values.into_iter().flat_map(|values| values.values(cx));
    values.zip(destinations.iter().zip(operands)).filter_map(|(value, (&destination, operands))| {
        Some(SwitchCase { value: value.cast(cx)?, destination, operands })
    })
}

/// The group at `index` of `values`, which are cut into groups of `sizes`.
pub(super) fn group<'cx>(values: &'cx [Value], sizes: &[i32], index: usize) -> &'cx [Value] {
    let Some(&size @ 1..) = sizes.get(index) else { return &[] };
    let start = sizes[..index].iter().sum::<i32>() as usize;
    values.get(start..start + size as usize).unwrap_or_default()
}
