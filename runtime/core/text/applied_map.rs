//! The text of a map together with the values that it is applied to.

use super::{Delimiter, Parser, Printer};
use crate::affine::AppliedMap;
use crate::attributes::AffineMapAttr;
use crate::{Result, Type, Value};

impl AppliedMap {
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
