//! Regions, blocks and successors.

use super::operations::Located;
use super::scopes::Names;
use super::values::{Argument, ArgumentName, OperandKind, ValueName};
use super::{Delimiter, Parser};
use crate::lexer::TokenKind;
use crate::{Block, Region, Result, Value};

impl Parser<'_> {
    /// Reads `{ blocks }`. If there are `arguments`, they are those of the entry block, which then has no label.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.nested(|p| p.region_with(arguments, Names::Inherited))
    }

    /// Reads a region, if there is a brace.
    pub fn optional_region(&mut self, arguments: &[Argument]) -> Result<Option<Region>> {
        self.at("{").then(|| self.region(arguments)).transpose()
    }

    /// Like [`region`](Self::region), for an operation with an implicit terminator: it adds the operation called
    /// `terminator` if the text has none.
    pub fn region_ending_in(&mut self, terminator: &str, arguments: &[Argument]) -> Result<Region> {
        let location = self.location_at(self.name_offset());
        let region = self.region(arguments)?;
        region.ensure_terminator(self.cx_mut(), terminator, location);
        Ok(region)
    }

    /// Like [`region`](Self::region), but the names around it are hidden, so that it may define them anew. This is for
    /// an operation that is isolated from above.
    pub fn shadowing_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.nested(|p| p.region_with(arguments, Names::Fresh))
    }

    fn region_with(&mut self, arguments: &[Argument], names: Names) -> Result<Region> {
        self.expect_or("{", "expected '{' to begin a region")?;
        let region = Region::new(self.cx_mut());
        if !arguments.is_empty() || !self.at("}") {
            let outer = self.enter_scope(names);
            let mut block = self.entry_block(region, arguments)?;
            while !self.at("}") {
                if self.token.kind == TokenKind::CaretIdentifier {
                    block = self.labelled_block(region)?;
                } else {
                    self.operations(block)?;
                }
            }
            self.leave_scope(outer)?;
        }
        self.bump();
        Ok(region)
    }

    fn entry_block(&mut self, region: Region, arguments: &[Argument]) -> Result<Block> {
        if self.token.kind == TokenKind::CaretIdentifier {
            if !arguments.is_empty() {
                return Err(self.syntax_error("invalid block name in region with named arguments"));
            }
            return self.labelled_block(region);
        }
        let block = region.add_block(self.cx_mut());
        for argument in arguments {
            self.require_unused(self.name_of(argument)?)?;
            self.add_argument(block, argument)?;
        }
        Ok(block)
    }

    /// Reads `^name(arguments):`.
    fn labelled_block(&mut self, region: Region) -> Result<Block> {
        let label = self.bump();
        let block = self.define_block(label.text, label.offset)?;
        region.append_block(self.cx_mut(), block);
        self.each_in_list(Delimiter::OptionalParen, "", |p| {
            let name = p.operand()?;
            p.expect_or(":", "expected ':' and type for SSA operand")?;
            let ty = p.ty()?;
            let name = ArgumentName { name, location: p.trailing_location()? };
            p.add_argument(block, &Argument::new(name, ty))
        })?;
        self.expect_or(":", "expected ':' after block name")?;
        Ok(block)
    }

    fn name_of(&self, argument: &Argument) -> Result<ValueName> {
        match argument.name.name.0 {
            OperandKind::Name(name) => Ok(name),
            OperandKind::Value(_) => {
                Err(self.error("a region's argument needs a name from the text, not a value"))
            }
        }
    }

    fn add_argument(&mut self, block: Block, argument: &Argument) -> Result {
        let name = self.name_of(argument)?;
        let location = self.location_at(name.start);
        let value = block.add_argument(self.cx_mut(), argument.ty, location);
        self.locate(Located::Argument(value), argument.name.location);
        self.define_value(name, value)
    }

    /// Reads `^name`.
    pub fn successor(&mut self) -> Result<Block> {
        self.optional_successor()?.ok_or_else(|| self.wrong_token("expected block name"))
    }

    /// Reads `^name`, if there is one.
    pub fn optional_successor(&mut self) -> Result<Option<Block>> {
        Ok(self
            .take(TokenKind::CaretIdentifier)
            .map(|label| self.refer_to_block(label.text, label.offset)))
    }

    /// Reads `^name` and an optional `(%a, %b : type, type)`.
    pub fn successor_with_operands(&mut self) -> Result<(Block, Vec<Value>)> {
        let block = self.successor()?;
        let mut values = Vec::new();
        if self.eat("(") {
            let operands = self.operands(Delimiter::None)?;
            if !operands.is_empty() {
                self.expect_or(":", "expected ':' in operand list")?;
                let types = self.types()?;
                if types.len() != operands.len() {
                    return Err(self.syntax_error(format_args!(
                        "expected {} types to match operand list",
                        operands.len()
                    )));
                }
                values = self.resolve_all(&operands, &types, self.offset())?;
            }
            self.expect(")")?;
        }
        Ok((block, values))
    }
}
