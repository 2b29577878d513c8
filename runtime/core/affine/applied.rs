//! A map together with the values that it is applied to.

use super::AffineExpr;
use crate::attributes::AffineMapAttr;
use crate::{Context, Value};

/// A map applied to `index` values, such as a loop's bound or the subscripts of a load.
///
/// It is written in one of two ways. [`Self::parse`] and [`Self::print`] spell `#map(%i)[%n]`, and
/// [`Parser::affine_subscripts`](crate::text::Parser::affine_subscripts) and [`Self::print_subscripts`] spell
/// `[%i + symbol(%n)]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AppliedMap {
    /// The map.
    pub map: AffineMapAttr,
    /// A value for each of its dimensions, and then for each of its symbols.
    pub operands: Vec<Value>,
}

impl AppliedMap {
    /// `map` applied to `operands`.
    pub fn new(map: AffineMapAttr, operands: &[Value]) -> Self {
        Self { map, operands: operands.to_vec() }
    }

    /// The map to `results` from these dimensions and symbols.
    ///
    /// # Panics
    /// If a result uses a dimension or a symbol that has no value.
    #[track_caller]
    pub fn of(cx: &Context, results: &[AffineExpr], dims: &[Value], symbols: &[Value]) -> Self {
        let map = AffineMapAttr::new(cx, dims.len() as u32, symbols.len() as u32, results);
        Self { map, operands: [dims, symbols].concat() }
    }

    /// The map to one number.
    pub fn constant(cx: &Context, value: i64) -> Self {
        Self::of(cx, &[AffineExpr::constant(cx, value)], &[], &[])
    }

    /// The map to one value, as a symbol.
    pub fn symbol(cx: &Context, value: Value) -> Self {
        Self::of(cx, &[AffineExpr::symbol(cx, 0)], &[], &[value])
    }

    /// The map to `values`, as dimensions.
    pub fn identity(cx: &Context, values: &[Value]) -> Self {
        Self::new(AffineMapAttr::identity(cx, values.len() as u32), values)
    }

    /// The values of the dimensions, and those of the symbols.
    pub fn inputs(&self, cx: &Context) -> (&[Value], &[Value]) {
        self.operands.split_at(self.operands.len().min(self.map.dim_count(cx) as usize))
    }

    /// Whether there is exactly one value for each dimension and symbol.
    pub fn is_complete(&self, cx: &Context) -> bool {
        self.operands.len() as u64
            == u64::from(self.map.dim_count(cx)) + u64::from(self.map.symbol_count(cx))
    }

    /// The number, if the map has one result and that is a constant.
    pub fn as_constant(&self, cx: &Context) -> Option<i64> {
        match self.map.results(cx) {
            [result] => result.as_constant(cx),
            _ => None,
        }
    }
}
