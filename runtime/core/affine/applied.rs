//! A map together with the values that it is applied to.

use super::AffineExpr;
use crate::attributes::AffineMapAttr;
use crate::text::{Delimiter, Parser, Printer};
use crate::{Context, Result, Type, Value};

/// A map applied to `index` values, such as a loop's bound or the subscripts of a load.
///
/// It is written in one of two ways. [`Self::parse`] and [`Self::print`] spell `#map(%i)[%n]`, and
/// [`Parser::affine_subscripts`] and [`Self::print_subscripts`] spell `[%i + symbol(%n)]`.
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

    /// Reads `#map(%i)[%n]`.
    pub fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let map = p.attribute_as()?;
        Self::parse_operands_of(p, map)
    }

    /// Reads the `(%i)[%n]` that follows `map`.
    pub fn parse_operands_of(p: &mut Parser<'_>, map: AffineMapAttr) -> Result<Self> {
        let (dims, symbols) = p.dims_and_symbols()?;
        let wanted = [("dim", map.dim_count(p.cx())), ("symbol", map.symbol_count(p.cx()))];
        for ((kind, wanted), given) in wanted.into_iter().zip([&dims, &symbols]) {
            if given.len() != wanted as usize {
                let message =
                    format_args!("{kind} operand count and affine map {kind} count must match");
                return Err(p.error_at(p.name_offset(), message));
            }
        }
        Ok(Self { map, operands: [dims, symbols].concat() })
    }

    /// Writes `#map(%i)[%n]`.
    pub fn print(&self, p: &mut Printer<'_>) {
        let (dims, symbols) = self.inputs(p.cx());
        p.attribute(self.map);
        p.dims_and_symbols(dims, symbols);
    }

    /// Writes `[%i + symbol(%n)]`.
    ///
    /// # Panics
    /// If a result uses a dimension or a symbol that has no value.
    pub fn print_subscripts(&self, p: &mut Printer<'_>) {
        let (dims, symbols) = self.inputs(p.cx());
        p.text("[");
        p.affine_subscripts(self.map.results(p.cx()), dims, symbols);
        p.text("]");
    }
}

impl Parser<'_> {
    /// Reads `(%i, %j)[%n]`, the `index` values of dimensions and of symbols. The second list may be left out.
    pub fn dims_and_symbols(&mut self) -> Result<(Vec<Value>, Vec<Value>)> {
        let mut read = |delimiter| {
            let operands = self.operands(delimiter)?.into_iter();
            operands.map(|operand| self.resolve(operand, Type::INDEX)).collect::<Result<_>>()
        };
        Ok((read(Delimiter::Paren)?, read(Delimiter::OptionalSquare)?))
    }
}

impl Printer<'_> {
    /// Writes `(%i, %j)[%n]`, less the second list if it is empty.
    pub fn dims_and_symbols(&mut self, dims: &[Value], symbols: &[Value]) {
        self.text("(");
        self.operands(dims);
        self.text(")");
        if !symbols.is_empty() {
            self.text("[");
            self.operands(symbols);
            self.text("]");
        }
    }
}
