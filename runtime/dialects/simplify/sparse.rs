//! Reading a sparse constant.

use crate::arithmetic::element_width;
use crate::attributes::{FloatAttr, IntegerAttr, SparseElementsAttr};
use crate::types::FloatType;
use crate::{Attribute, Context};

/// The element at `indices`, which are within the shape.
pub fn sparse_element(
    cx: &Context,
    sparse: SparseElementsAttr,
    indices: &[i64],
) -> Option<Attribute> {
    let (mut listed, values) = (sparse.indices(cx).integers(cx)?, sparse.values(cx));
    // A splat can list one position any number of times, and reading it once is enough.
    let count =
        if sparse.indices(cx).is_splat(cx) { values.len(cx).min(1) } else { values.len(cx) };
    let found =
        (0..count).find(|_| listed.by_ref().take(indices.len()).collect::<Vec<_>>() == indices);
    let element = sparse.ty(cx).element_type(cx);
    match found {
        Some(position) => values.get(cx, position),
        None if element.is::<FloatType>(cx) => Some(FloatAttr::from_bits(cx, element, 0).into()),
        None => element_width(cx, element).map(|_| IntegerAttr::new(cx, element, 0).into()),
    }
}
