//! Attributes that describe index spaces.

use super::{AttrData, Attribute};
use crate::Context;
use crate::affine::{AffineConstraint, AffineExpr, AffineExprKind};
use crate::intern::{stored, views};

views! { Attribute:
    /// `affine_map<(d0)[s0] -> (d0 + s0)>`
    AffineMapAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::AffineMap { .. });
    /// `affine_set<(d0)[s0] : (s0 - d0 >= 0)>`
    IntegerSetAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::IntegerSet { .. });
    /// `strided<[4, 1], offset: ?>`
    StridedLayoutAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::StridedLayout { .. });
}

impl AffineMapAttr {
    /// The map from `dims` dimensions and `symbols` symbols to `results`.
    ///
    /// # Panics
    /// If a result uses a dimension or a symbol beyond those.
    #[track_caller]
    pub fn new(cx: &Context, dims: u32, symbols: u32, results: &[AffineExpr]) -> Self {
        let in_range = results.iter().all(|result| result.is_within(cx, dims, symbols));
        assert!(in_range, "an affine map uses a dimension or symbol that it does not have");
        Self(Attribute::intern(cx, AttrData::AffineMap { dims, symbols, results: results.into() }))
    }

    /// The map of `dims` dimensions to themselves.
    pub fn identity(cx: &Context, dims: u32) -> Self {
        let results: Vec<_> = (0..dims).map(|position| AffineExpr::dim(cx, position)).collect();
        Self::new(cx, dims, 0, &results)
    }

    /// The number of dimensions.
    pub fn dim_count(self, cx: &Context) -> u32 {
        stored!(self, cx, AttrData::AffineMap { dims, .. } => *dims)
    }

    /// The number of symbols.
    pub fn symbol_count(self, cx: &Context) -> u32 {
        stored!(self, cx, AttrData::AffineMap { symbols, .. } => *symbols)
    }

    /// The expression for each result.
    pub fn results(self, cx: &Context) -> &[AffineExpr] {
        stored!(self, cx, AttrData::AffineMap { results, .. } => results)
    }

    /// Whether the results are the dimensions, in order.
    pub fn is_identity(self, cx: &Context) -> bool {
        let dims = (0..self.dim_count(cx)).map(AffineExprKind::Dim);
        self.results(cx).iter().map(|result| result.kind(cx)).eq(dims)
    }
}

impl IntegerSetAttr {
    /// The points of `dims` dimensions that meet all `constraints`, given `symbols` symbols.
    ///
    /// # Panics
    /// If a constraint uses a dimension or a symbol beyond those.
    #[track_caller]
    pub fn new(cx: &Context, dims: u32, symbols: u32, constraints: &[AffineConstraint]) -> Self {
        let in_range =
            constraints.iter().all(|constraint| constraint.expr().is_within(cx, dims, symbols));
        assert!(in_range, "an integer set uses a dimension or symbol that it does not have");
        let constraints = match constraints {
            [] => [AffineConstraint::Zero(AffineExpr::constant(cx, 0))].into(),
            _ => constraints.into(),
        };
        Self(Attribute::intern(cx, AttrData::IntegerSet { dims, symbols, constraints }))
    }

    /// The number of dimensions.
    pub fn dim_count(self, cx: &Context) -> u32 {
        stored!(self, cx, AttrData::IntegerSet { dims, .. } => *dims)
    }

    /// The number of symbols.
    pub fn symbol_count(self, cx: &Context) -> u32 {
        stored!(self, cx, AttrData::IntegerSet { symbols, .. } => *symbols)
    }

    /// The constraints. The set of all points has one, `0 == 0`.
    pub fn constraints(self, cx: &Context) -> &[AffineConstraint] {
        stored!(self, cx, AttrData::IntegerSet { constraints, .. } => constraints)
    }
}

impl StridedLayoutAttr {
    /// The layout with this offset and these strides, any of which may be
    /// [`ShapedType::DYNAMIC`](crate::types::ShapedType::DYNAMIC).
    pub fn new(cx: &Context, offset: i64, strides: &[i64]) -> Self {
        Self(Attribute::intern(cx, AttrData::StridedLayout { offset, strides: strides.into() }))
    }

    /// The position of the first element.
    pub fn offset(self, cx: &Context) -> i64 {
        stored!(self, cx, AttrData::StridedLayout { offset, .. } => *offset)
    }

    /// The distance between neighbours along each dimension.
    pub fn strides(self, cx: &Context) -> &[i64] {
        stored!(self, cx, AttrData::StridedLayout { strides, .. } => strides)
    }
}
