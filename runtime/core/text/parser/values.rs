//! The names of values: operands, and the arguments of regions.

use super::operations::TrailingLocation;
use super::{Delimiter, Parser};
use crate::attributes::DictionaryAttr;
use crate::lexer::TokenKind;
use crate::{Result, Type, Value};

/// A value in an operation's text: a name that has yet to be [resolved](Parser::resolve), or a [`Value`].
///
/// So one struct can hold what a directive has parsed, and what it is to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand(pub(super) OperandKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OperandKind {
    Name(ValueName),
    Value(Value),
}

/// `%name#number`, as a range of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ValueName {
    pub start: usize,
    pub end: usize,
    pub number: u32,
}

impl Operand {
    /// The value, unless this is a name.
    pub fn value(self) -> Option<Value> {
        match self.0 {
            OperandKind::Value(value) => Some(value),
            OperandKind::Name(_) => None,
        }
    }

    /// Where the name is in the text, unless this is a value.
    pub fn offset(self) -> Option<usize> {
        match self.0 {
            OperandKind::Name(name) => Some(name.start),
            OperandKind::Value(_) => None,
        }
    }
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self(OperandKind::Value(value))
    }
}

impl From<&Value> for Operand {
    fn from(value: &Value) -> Self {
        (*value).into()
    }
}

impl From<&Operand> for Operand {
    fn from(operand: &Operand) -> Self {
        *operand
    }
}

/// The name of a region's argument and its optional location, where the text gives the type elsewhere.
#[derive(Clone, Copy, Debug)]
pub struct ArgumentName {
    pub(super) name: Operand,
    pub(super) location: Option<TrailingLocation>,
}

impl From<Operand> for ArgumentName {
    fn from(name: Operand) -> Self {
        Self { name, location: None }
    }
}

/// An argument of a region's entry block that is spelled before the region.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Argument {
    /// Its name.
    pub name: ArgumentName,
    /// Its type.
    pub ty: Type,
    /// The dictionary that [`Parser::argument_with_attributes`] found.
    pub attributes: Option<DictionaryAttr>,
}

impl Argument {
    /// An argument of this name, which is an [`ArgumentName`] or a parsed [`Operand`].
    pub fn new(name: impl Into<ArgumentName>, ty: Type) -> Self {
        Self { name: name.into(), ty, attributes: None }
    }
}

impl Parser<'_> {
    /// Whether the current token is the name of a value.
    pub fn at_operand(&self) -> bool {
        self.token.kind == TokenKind::PercentIdentifier
    }

    /// Reads `%name` or `%name#number`.
    #[inline(always)]
    pub fn operand(&mut self) -> Result<Operand> {
        let mut name = self.value_name()?;
        if self.token.kind == TokenKind::HashIdentifier && !self.at_attribute_after_blank() {
            name.number = self.result_number()?;
        }
        Ok(Operand(OperandKind::Name(name)))
    }

    /// As in `%value #map`.
    fn at_attribute_after_blank(&self) -> bool {
        self.token.offset > self.previous_end
            && !self.token.text[1..].starts_with(|c: char| c.is_ascii_digit())
    }

    #[inline(never)]
    fn result_number(&mut self) -> Result<u32> {
        let number = self.token.text[1..].parse();
        let number = number.map_err(|_| self.syntax_error("invalid SSA value result number"))?;
        self.bump();
        Ok(number)
    }

    /// Reads an operand, if there is one.
    pub fn optional_operand(&mut self) -> Result<Option<Operand>> {
        self.at_operand().then(|| self.operand()).transpose()
    }

    /// Reads a list of operands, which may be empty even without brackets.
    pub fn operands(&mut self, delimiter: Delimiter) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        self.each_operand(delimiter, |operand| operands.push(operand))?;
        Ok(operands)
    }

    pub(crate) fn each_operand(
        &mut self,
        delimiter: Delimiter,
        mut take: impl FnMut(Operand),
    ) -> Result {
        if delimiter == Delimiter::None && !self.at_operand() {
            return Ok(());
        }
        self.each_in_list(delimiter, " in operand list", |p| p.operand().map(&mut take))
    }

    /// Reads a list of exactly `count` operands.
    pub fn counted_operands(&mut self, delimiter: Delimiter, count: usize) -> Result<Vec<Operand>> {
        let start = self.offset();
        if delimiter == Delimiter::None && count > 0 && !self.at_operand() {
            return Err(match self.at("(") || self.at("[") {
                true => self.syntax_error("unexpected delimiter"),
                false => self.wrong_token("expected operand"),
            });
        }
        let operands = self.operands(delimiter)?;
        if operands.len() != count {
            return Err(self.error_at(start, format_args!("expected {count} operands")));
        }
        Ok(operands)
    }

    /// Resolves each operand with the type at its index. If their numbers differ, the error points at `offset`.
    pub fn resolve_all(
        &mut self,
        operands: &[Operand],
        types: &[Type],
        offset: usize,
    ) -> Result<Vec<Value>> {
        if operands.len() != types.len() {
            let counts = format_args!("got {} operands and {} types", operands.len(), types.len());
            return Err(self.error_at(
                offset,
                format_args!("number of operands and types do not match: {counts}"),
            ));
        }
        operands.iter().zip(types).map(|(&operand, &ty)| self.resolve(operand, ty)).collect()
    }

    #[inline(always)]
    fn value_name(&mut self) -> Result<ValueName> {
        let token = self
            .take(TokenKind::PercentIdentifier)
            .ok_or_else(|| self.wrong_token("expected SSA operand"))?;
        Ok(ValueName { start: token.offset, end: token.end(), number: 0 })
    }

    /// Reads the `%name` that an argument defines.
    fn defined_name(&mut self) -> Result<Operand> {
        let name = self.value_name()?;
        if self.token.kind == TokenKind::HashIdentifier {
            return Err(self.syntax_error("result number not allowed in argument list"));
        }
        Ok(Operand(OperandKind::Name(name)))
    }

    /// Reads `%name` and an optional `loc(...)`.
    pub fn argument_name(&mut self) -> Result<ArgumentName> {
        Ok(ArgumentName { name: self.defined_name()?, location: self.trailing_location()? })
    }

    /// Reads `%name: type` and an optional `loc(...)`.
    pub fn argument(&mut self) -> Result<Argument> {
        let (name, ty) = (self.defined_name()?, self.colon_type()?);
        Ok(Argument::new(ArgumentName { name, location: self.trailing_location()? }, ty))
    }

    /// Reads an argument, if there is one.
    pub fn optional_argument(&mut self) -> Result<Option<Argument>> {
        self.at_operand().then(|| self.argument()).transpose()
    }

    /// Reads `%name: type`, an optional attribute dictionary and an optional `loc(...)`.
    pub fn argument_with_attributes(&mut self) -> Result<Argument> {
        let (name, ty, entries) = (self.defined_name()?, self.colon_type()?, self.attr_dict()?);
        let attributes = (!entries.is_empty()).then(|| DictionaryAttr::new(self.cx(), &entries));
        Ok(Argument {
            name: ArgumentName { name, location: self.trailing_location()? },
            ty,
            attributes,
        })
    }

    /// Reads a list of `%name: type`, which may be empty even without brackets.
    pub fn arguments(&mut self, delimiter: Delimiter) -> Result<Vec<Argument>> {
        self.argument_list(delimiter, Self::argument)
    }

    /// Reads a list of `%name`, which may be empty even without brackets.
    pub fn argument_names(&mut self, delimiter: Delimiter) -> Result<Vec<ArgumentName>> {
        self.argument_list(delimiter, Self::argument_name)
    }

    fn argument_list<T>(
        &mut self,
        delimiter: Delimiter,
        element: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut list = Vec::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.each_in_list(delimiter, " in argument list", |p| {
                element(p).map(|element| list.push(element))
            })?;
        }
        Ok(list)
    }

    /// Reads `(%argument = %operand, ...)`.
    pub fn assignments(&mut self) -> Result<Vec<(ArgumentName, Operand)>> {
        self.optional_assignments()?.ok_or_else(|| self.error("expected '('"))
    }

    /// Reads `(%argument = %operand, ...)`, if there is a parenthesis.
    pub fn optional_assignments(&mut self) -> Result<Option<Vec<(ArgumentName, Operand)>>> {
        let assignment = |p: &mut Self| {
            let name = p.argument_name()?;
            p.expect("=")?;
            Ok((name, p.operand()?))
        };
        self.at("(").then(|| self.comma_separated(Delimiter::Paren, assignment)).transpose()
    }
}

impl Parser<'_> {
    /// Reads a `loc(...)`, if there is one, where nothing can keep it: after a type in a declaration's signature.
    pub fn skip_location(&mut self) -> Result {
        self.trailing_location().map(drop)
    }
}
