//! Attributes in general, and the builtin ones that have no file of their own.

use rustc_hash::FxHashSet;

use crate::attributes::{
    ArrayAttr, DictionaryAttr, DistinctAttr, LocationAttr, StridedLayoutAttr, StringAttr,
    SymbolRefAttr, TypeAttr,
};
use crate::lexer::{Token, TokenKind};
use crate::text::{Delimiter, Parser};
use crate::types::ShapedType;
use crate::{Attribute, Identifier, NamedAttribute, Result, Type, View};

/// Up to this many keys, a search for a repeated one is quicker than a set.
const FEW_KEYS: usize = 32;

/// Reads one kind of attribute, given its type if that is known.
type Reader<P> = fn(&mut P, Option<Type>) -> Result<Attribute>;

impl Parser<'_> {
    /// Reads an attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        self.required_attribute(None)
    }

    /// Reads an attribute that must be a `V`.
    pub fn attribute_as<V: View<Handle = Attribute>>(&mut self) -> Result<V> {
        let start = self.offset();
        let attribute = self.attribute()?.cast(self.cx());
        attribute.ok_or_else(|| self.error_at(start, "invalid kind of attribute specified"))
    }

    /// Reads an attribute, if there is one.
    pub fn optional_attribute(&mut self) -> Result<Option<Attribute>> {
        self.any_attribute(None)
    }

    /// Reads an attribute whose type is known, and so is not spelled: `42` for `42 : i32`.
    pub fn attribute_of_type(&mut self, ty: impl Into<Type>) -> Result<Attribute> {
        self.required_attribute(Some(ty.into()))
    }

    /// Like [`Self::attribute_of_type`], if there is an attribute.
    pub fn optional_attribute_of_type(&mut self, ty: impl Into<Type>) -> Result<Option<Attribute>> {
        self.any_attribute(Some(ty.into()))
    }

    fn required_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        self.any_attribute(ty)?.ok_or_else(|| self.wrong_token("expected attribute value"))
    }

    fn any_attribute(&mut self, ty: Option<Type>) -> Result<Option<Attribute>> {
        match self.attribute_reader() {
            // An alias is as deep as what it stands for, and no deeper.
            Some(read) if self.token.kind == TokenKind::HashIdentifier => read(self, ty).map(Some),
            // So is a location, which counts its own levels.
            Some(read) if self.token.text == "loc" => read(self, ty).map(Some),
            Some(read) => self.composite(|p| read(p, ty)).map(Some),
            None => Ok(self.optional_ty()?.map(|ty| TypeAttr::new(self.cx(), ty).into())),
        }
    }

    /// Whether an attribute other than a type starts here.
    pub(crate) fn at_attribute(&self) -> bool {
        self.attribute_reader().is_some()
    }

    fn attribute_reader(&self) -> Option<Reader<Self>> {
        Some(match (self.token.kind, self.token.text) {
            (TokenKind::HashIdentifier, _) => Self::dialect_attribute,
            (TokenKind::Integer | TokenKind::Float, _) | (_, "-") => Self::number_attribute,
            (TokenKind::String, _) => Self::string_attribute,
            (TokenKind::AtIdentifier, _) => |p, _| p.symbol_reference(),
            (_, "true" | "false" | "unit") => |p, _| Ok(p.keyword_attribute()),
            (_, "[") => |p, _| p.array_attribute(),
            (_, "{") => |p, _| p.dictionary_attribute(),
            (_, "array") => |p, _| p.dense_array(),
            (_, "dense") => Self::dense_elements,
            (_, "sparse") => Self::sparse_elements,
            (_, "dense_resource") => Self::resource_elements,
            (_, "affine_map" | "affine_set") => |p, _| p.affine_attribute(),
            (_, "strided") => |p, _| p.strided_layout(),
            (_, "distinct") => Self::distinct_attribute,
            (_, "loc") => |p, _| p.location_attribute(),
            _ => return None,
        })
    }

    /// The type that is already known, or else the one after a colon, if there is a colon.
    pub(super) fn known_or_spelled(&mut self, known: Option<Type>) -> Result<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    /// Interns the contents of a string, the name of a symbol, or a keyword.
    pub(super) fn contents(&self, token: Token<'_>) -> Identifier {
        Identifier::from_bytes(self.cx(), &token.bytes())
    }

    fn keyword_attribute(&mut self) -> Attribute {
        match self.bump().text {
            "true" => Attribute::TRUE,
            "false" => Attribute::FALSE,
            _ => Attribute::UNIT,
        }
    }

    fn string_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let token = self.bump();
        let string = StringAttr::from_identifier(self.cx(), self.contents(token));
        Ok(self.known_or_spelled(ty)?.map_or(string, |ty| string.with_type(self.cx(), ty)).into())
    }

    fn symbol_reference(&mut self) -> Result<Attribute> {
        let root = self.bump();
        let mut nested = Vec::new();
        while self.at(":") && self.peek().text == ":" {
            self.bump();
            self.bump();
            let name = self.take(TokenKind::AtIdentifier);
            let name = name
                .ok_or_else(|| self.syntax_error("expected nested symbol reference identifier"))?;
            nested.push(self.contents(name));
        }
        Ok(SymbolRefAttr::new(self.cx(), self.contents(root), &nested).into())
    }

    fn array_attribute(&mut self) -> Result<Attribute> {
        let mut values = Vec::new();
        self.bump();
        self.list_until("]", |p| p.attribute().map(|value| values.push(value)))?;
        Ok(ArrayAttr::new(self.cx(), &values).into())
    }

    fn dictionary_attribute(&mut self) -> Result<Attribute> {
        let entries = self.dictionary_entries()?;
        Ok(DictionaryAttr::new(self.cx(), &entries).into())
    }

    /// Reads `{name = value, ...}`, and gives the entries in the order written.
    pub(crate) fn dictionary_entries(&mut self) -> Result<Vec<NamedAttribute>> {
        let mut entries: Vec<NamedAttribute> = Vec::new();
        let mut later_keys = FxHashSet::default();
        self.each_in_list(Delimiter::Braces, " in attribute dictionary", |p| {
            let name = p.dictionary_key()?;
            let is_early_key = entries.iter().take(FEW_KEYS).any(|entry| entry.name == name);
            if is_early_key || (entries.len() >= FEW_KEYS && !later_keys.insert(name)) {
                let name = name.as_str(p.cx());
                return Err(
                    p.syntax_error(format_args!("duplicate key '{name}' in dictionary attribute"))
                );
            }
            p.bump();
            let value = if p.eat("=") { p.attribute()? } else { Attribute::UNIT };
            entries.push(NamedAttribute { name, value });
            Ok(())
        })?;
        Ok(entries)
    }

    fn dictionary_key(&self) -> Result<Identifier> {
        match self.token.kind {
            _ if self.at("\"\"") => Err(self.syntax_error("expected valid attribute name")),
            TokenKind::Identifier => Ok(Identifier::new(self.cx(), self.token.text)),
            TokenKind::String => Ok(self.contents(self.token)),
            _ => Err(self.wrong_token("expected attribute name")),
        }
    }

    fn location_attribute(&mut self) -> Result<Attribute> {
        self.bump();
        self.expect_or("(", "expected '(' in inline location")?;
        let location = self.location_instance()?;
        self.expect_or(")", "expected ')' in inline location")?;
        Ok(LocationAttr::new(self.cx(), location).into())
    }

    fn strided_layout(&mut self) -> Result<Attribute> {
        self.bump();
        self.expect_or("<", "expected '<' after 'strided'")?;
        let strides = self.comma_separated(Delimiter::Square, Self::stride_or_offset)?;
        let mut offset = 0;
        if !self.at(">") {
            self.expect_or(",", "expected ','")?;
            self.expect_or("offset", "expected 'offset' after comma")?;
            self.expect_or(":", "expected ':' after 'offset'")?;
            offset = self.stride_or_offset()?;
        }
        self.expect_or(">", "expected '>'")?;
        Ok(StridedLayoutAttr::new(self.cx(), offset, &strides).into())
    }

    fn stride_or_offset(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(ShapedType::DYNAMIC);
        }
        let start = self.offset();
        let sign = if self.eat("-") { -1 } else { 1 };
        let magnitude = self.take_unsigned::<i64>();
        Ok(sign
            * magnitude.ok_or_else(|| {
                self.syntax_error_at(start, "expected a 64-bit signed integer or '?'")
            })?)
    }

    fn distinct_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        self.in_turn()?;
        let start = self.bump().offset;
        self.expect_or("[", "expected '[' after 'distinct'")?;
        let id = self
            .take(TokenKind::Integer)
            .ok_or_else(|| self.wrong_token("expected distinct ID"))?;
        let id = id.integer().and_then(|id| u64::try_from(id).ok());
        let id = id.ok_or_else(|| self.syntax_error("expected an unsigned 64-bit integer"))?;
        self.expect_or("]", "expected ']' to close distinct ID")?;
        self.expect_or("<", "expected '<' after distinct ID")?;
        let referenced = if self.at(">") { Attribute::UNIT } else { self.required_attribute(ty)? };
        self.expect_or(">", "expected '>' to close distinct attribute")?;

        let known = self.builtin.distinct.get(&id).copied();
        let distinct = known.unwrap_or_else(|| DistinctAttr::new(self.cx(), referenced));
        let previous = distinct.referenced(self.cx());
        if previous != referenced {
            let previous = previous.display(self.cx());
            let message =
                format_args!("referenced attribute does not match previous definition: {previous}");
            return Err(self.syntax_error_at(start, message));
        }
        self.builtin.distinct.insert(id, distinct);
        Ok(distinct.into())
    }
}
