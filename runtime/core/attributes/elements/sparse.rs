//! Constants that are zero but for a few elements.

use super::{DenseElementsAttr, SparseElementsAttr, static_count};
use crate::attributes::AttrData;
use crate::intern::stored;
use crate::invalid::{Invalid, valid};
use crate::types::ShapedType;
use crate::{Attribute, Context, Type};

impl SparseElementsAttr {
    /// The constant that is zero but for `values`, whose positions are the rows of `indices`.
    ///
    /// # Panics
    /// If the shapes or the types of the elements disagree, or a position lies outside `ty`.
    #[track_caller]
    pub fn new(
        cx: &Context,
        ty: impl Into<ShapedType>,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    ) -> Self {
        valid(Self::try_new(cx, ty, indices, values))
    }

    /// Like [`Self::new`], with an error in place of the panic.
    pub fn try_new(
        cx: &Context,
        ty: impl Into<ShapedType>,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    ) -> Result<Self, Invalid> {
        let ty = ty.into();
        static_count(ty, cx)?;
        if values.ty(cx).element_type(cx) != ty.element_type(cx) {
            return Err(Invalid::new("sparse values must be of the element type"));
        }
        let [shape, index_shape, value_shape] =
            [ty, indices.ty(cx), values.ty(cx)].map(|ty| ty.shape(cx).unwrap_or_default());
        let &[count] = value_shape else {
            return Err(Invalid::new("expected 1-d tensor for sparse element values"));
        };
        if index_shape != [count, shape.len() as i64]
            && (index_shape != [count] || shape.len() != 1)
        {
            return Err(Invalid(format!(
                "expected shape ({shape:?}); inferred shape of indices literal ({index_shape:?}); \
                 inferred shape of values literal ({value_shape:?})"
            )));
        }
        let coordinates =
            indices.integers(cx).filter(|_| indices.ty(cx).element_type(cx) == Type::I64);
        let mut coordinates =
            coordinates.ok_or_else(|| Invalid::new("sparse indices must be of type 'i64'"))?;
        let rows = if indices.is_splat(cx) || shape.is_empty() { count.min(1) } else { count };
        for row in 0..rows {
            let position: Vec<_> =
                coordinates.by_ref().take(shape.len()).map(|at| at as u64).collect();
            if position.iter().zip(shape).any(|(&at, &size)| at >= size as u64) {
                return Err(Invalid(format!(
                    "sparse index #{row} is not contained within the value shape, \
                     with index={position:?}, and type='{}'",
                    ty.display(cx)
                )));
            }
        }
        Ok(Self(Attribute::intern(cx, AttrData::Sparse { ty, indices, values })))
    }

    /// The position of each value, one to a row.
    pub fn indices(self, cx: &Context) -> DenseElementsAttr {
        stored!(self, cx, AttrData::Sparse { indices, .. } => *indices)
    }

    /// The elements that are not zero.
    pub fn values(self, cx: &Context) -> DenseElementsAttr {
        stored!(self, cx, AttrData::Sparse { values, .. } => *values)
    }
}
