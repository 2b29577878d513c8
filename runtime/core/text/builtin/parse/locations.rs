//! What stands inside `loc(...)`.

use crate::attributes::LocationAttr;
use crate::lexer::TokenKind;
use crate::text::{Delimiter, Parser};
use crate::{Identifier, Location, Result};

impl Parser<'_> {
    /// Reads a location without the `loc()` around it.
    pub(crate) fn location_instance(&mut self) -> Result<Location> {
        match (self.token.kind, self.token.text) {
            (TokenKind::HashIdentifier, _) => self.location_from_attribute(),
            (TokenKind::String, _) => {
                let token = self.bump();
                let name = self.contents(token);
                if self.eat(":") {
                    self.file_location(name)
                } else {
                    self.composite(|p| p.name_location(name))
                }
            }
            (_, "callsite") => self.composite(Self::call_site_location),
            (_, "fused") => self.composite(Self::fused_location),
            _ => {
                self.expect_or("unknown", "expected location instance").map(|()| Location::UNKNOWN)
            }
        }
    }

    fn location_from_attribute(&mut self) -> Result<Location> {
        let attribute = self.dialect_attribute(None)?;
        let cx = self.cx();
        attribute.cast::<LocationAttr>(cx).map(|location| location.value(cx)).ok_or_else(|| {
            self.syntax_error(format_args!(
                "expected location attribute, but got{}",
                attribute.display(cx)
            ))
        })
    }

    fn file_location(&mut self, file: Identifier) -> Result<Location> {
        let line = self.coordinate("line")?;
        if !self.eat(":") {
            return Ok(Location::file_line_col(self.cx(), file, line, 0));
        }
        let start = (line, self.coordinate("column")?);
        let mut end = start;
        if self.eat("to") {
            if self.token.kind == TokenKind::Integer {
                end.0 = self.coordinate("line")?;
            }
            self.expect_or(":", "expected either integer or `:` post `to` in FileLineColRange")?;
            end.1 = self.coordinate("column")?;
        }
        Ok(Location::file_range(self.cx(), file, start, end))
    }

    fn coordinate(&mut self, noun: &str) -> Result<u32> {
        let number = self.take_unsigned();
        number.ok_or_else(|| {
            self.wrong_token(format_args!("expected integer {noun} number in FileLineColRange"))
        })
    }

    fn name_location(&mut self, name: Identifier) -> Result<Location> {
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.location_instance()?;
            self.expect_or(")", "expected ')' after child location of NameLoc")?;
        }
        Ok(Location::named(self.cx(), name, child))
    }

    fn call_site_location(&mut self) -> Result<Location> {
        self.bump();
        self.expect_or("(", "expected '(' in callsite location")?;
        let callee = self.location_instance()?;
        self.expect_or("at", "expected 'at' in callsite location")?;
        let caller = self.location_instance()?;
        self.expect_or(")", "expected ')' in callsite location")?;
        Ok(Location::call_site(self.cx(), callee, caller))
    }

    fn fused_location(&mut self) -> Result<Location> {
        self.bump();
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attribute()?);
            self.expect_or(">", "expected '>' after fused location metadata")?;
        }
        let mut locations = Vec::new();
        self.each_in_list(Delimiter::Square, " in fused location", |p| {
            p.location_instance().map(|location| locations.push(location))
        })?;
        Ok(Location::fused(self.cx(), &locations, metadata))
    }
}
