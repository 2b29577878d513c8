//! Comma-separated lists, and the lists of types that operations spell.

use super::Parser;
use crate::types::FunctionType;
use crate::{Result, Type};

/// The brackets around a comma-separated list. A list in brackets may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Delimiter {
    /// No brackets.
    None,
    /// `( )`
    Paren,
    /// `[ ]`
    Square,
    /// `< >`
    Angle,
    /// `{ }`
    Braces,
    /// `( )`, or nothing at all for an empty list.
    OptionalParen,
    /// `[ ]`, or nothing at all for an empty list.
    OptionalSquare,
    /// `< >`, or nothing at all for an empty list.
    OptionalAngle,
    /// `{ }`, or nothing at all for an empty list.
    OptionalBraces,
}

impl Delimiter {
    pub(crate) fn brackets(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::None => None,
            Self::Paren | Self::OptionalParen => Some(("(", ")")),
            Self::Square | Self::OptionalSquare => Some(("[", "]")),
            Self::Angle | Self::OptionalAngle => Some(("<", ">")),
            Self::Braces | Self::OptionalBraces => Some(("{", "}")),
        }
    }

    fn is_optional(self) -> bool {
        matches!(
            self,
            Self::OptionalParen | Self::OptionalSquare | Self::OptionalAngle | Self::OptionalBraces
        )
    }
}

impl Parser<'_> {
    /// Reads a comma-separated list. Without brackets it has at least one element.
    pub fn comma_separated<T>(
        &mut self,
        delimiter: Delimiter,
        mut element: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut elements = Vec::new();
        self.each_in_list(delimiter, "", |p| element(p).map(|element| elements.push(element)))?;
        Ok(elements)
    }

    /// Calls `element` for each element of a list. `context`, such as `" in operand list"`, ends the message about a
    /// missing bracket.
    pub(crate) fn each_in_list(
        &mut self,
        delimiter: Delimiter,
        context: &str,
        mut element: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        if let Some((open, close)) = delimiter.brackets() {
            if delimiter.is_optional() && !self.at(open) {
                return Ok(());
            }
            self.expect_bracket(open, context)?;
            if self.eat(close) {
                return Ok(());
            }
        }
        element(self)?;
        while self.eat(",") {
            element(self)?;
        }
        delimiter.brackets().map_or(Ok(()), |(_, close)| self.expect_bracket(close, context))
    }

    fn expect_bracket(&mut self, bracket: &str, context: &str) -> Result {
        if self.eat(bracket) {
            Ok(())
        } else {
            Err(self.wrong_token(format_args!("expected '{bracket}'{context}")))
        }
    }

    /// Reads one or more types, separated by commas.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        self.comma_separated(Delimiter::None, Self::ty)
    }

    /// Reads `: type`.
    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// Reads `: type, ...`.
    pub fn colon_types(&mut self) -> Result<Vec<Type>> {
        self.expect(":")?;
        self.types()
    }

    /// Reads `: type, ...`, or nothing for an empty list.
    pub fn optional_colon_types(&mut self) -> Result<Vec<Type>> {
        if self.eat(":") { self.types() } else { Ok(Vec::new()) }
    }

    /// Reads `-> type` or `-> (type, ...)`.
    pub fn arrow_types(&mut self) -> Result<Vec<Type>> {
        self.expect("->")?;
        if self.at("(") {
            self.comma_separated(Delimiter::Paren, Self::ty)
        } else {
            Ok(vec![self.ty()?])
        }
    }

    /// Reads `-> type` or `-> (type, ...)`, or nothing for an empty list.
    pub fn optional_arrow_types(&mut self) -> Result<Vec<Type>> {
        if self.at("->") { self.arrow_types() } else { Ok(Vec::new()) }
    }

    /// Reads `(inputs) -> results`.
    pub fn functional_type(&mut self) -> Result<FunctionType> {
        let start = self.offset();
        let ty = self.ty()?;
        ty.cast(self.cx()).ok_or_else(|| {
            let found = ty.display(self.cx());
            self.error_at(
                start,
                format_args!(
                    "invalid kind of type specified: expected builtin.function, but found '{found}'"
                ),
            )
        })
    }
}
