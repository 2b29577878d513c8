//! Reads one stored value.

use super::Codec;
use super::convert::integer;
use crate::attributes::{BoolAttr, FloatAttr, TypeAttr, UnitAttr};
use crate::def::{DataDef, EnumDef, EnumKind};
use crate::text::lexer::TokenKind;
use crate::text::{Delimiter, Parser};
use crate::{Attribute, Result, Type};

impl Codec {
    /// Reads the value of the attribute, property or parameter called `name`.
    pub(in crate::def) fn parse(&self, p: &mut Parser<'_>, name: &str) -> Result<Attribute> {
        Ok(match *self {
            Self::Attribute => p.attribute()?,
            Self::Untyped(ty) => match ty.build_type(p.cx()) {
                Some(ty) => p.attribute_of_type(ty)?,
                None => p.attribute()?,
            },
            Self::Stripped(def) => def.parse_stripped_attribute(p)?,
            Self::DenseArray(element) => match element.build_type(p.cx()).filter(|_| p.at("[")) {
                Some(element) => p.stripped_dense_array(element)?,
                None if p.token.kind == TokenKind::HashIdentifier => p.attribute()?,
                None => return Err(p.wrong_token("expected '['")),
            },
            Self::SymbolName => p.symbol_name()?.into(),
            Self::Type | Self::StrippedType(_) => {
                let ty = if let Self::StrippedType(def) = self {
                    def.parse_stripped_type(p)?
                } else {
                    p.ty()?
                };
                TypeAttr::new(p.cx(), ty).into()
            }
            Self::Unit if p.eat("unit") => UnitAttr::new(p.cx()).into(),
            Self::Unit if p.eat("unit_absent") => BoolAttr::new(p.cx(), false).into(),
            Self::Unit => return Err(p.error("expected 'unit' or 'unit_absent'")),
            Self::Bool => {
                let value = p.integer::<i128>()?;
                BoolAttr::new(p.cx(), value != 0).into()
            }
            Self::Signed(bits) | Self::Unsigned(bits) => {
                let (start, value) = (p.offset(), p.integer::<i128>()?);
                let limit = 1i128 << bits.min(126);
                if !(-limit / 2..limit).contains(&value) {
                    return Err(p.error_at(start, "integer value too large"));
                }
                integer(p.cx(), bits, value)
            }
            Self::Float(bits) => {
                let ty = if bits == 32 { Type::f32(p.cx()) } else { Type::f64(p.cx()) };
                let (start, value) = (p.offset(), p.attribute_of_type(ty)?);
                value
                    .cast::<FloatAttr>(p.cx())
                    .ok_or_else(|| p.error_at(start, "expected floating point literal"))?
                    .into()
            }
            Self::String if p.token.kind == TokenKind::String => p.attribute_of_type(Type::NONE)?,
            Self::String => return Err(p.error("expected string")),
            Self::AffineMap => p.affine_map()?.into(),
            Self::EnumKeyword(def) => {
                let value = parse_enum_keyword(p, def, name)?;
                self.store_enum(p.cx(), def, value)
            }
            Self::Enum(def) | Self::EnumParameter(def) | Self::EnumAttr(def, _) => {
                let value = self.parse_enum(p, def)?;
                self.store_enum(p.cx(), def, value)
            }
            Self::Tagged(tag, value) => {
                p.expect(tag)?;
                value.parse_angled(p, name)?
            }
            Self::Maybe(value) => {
                let value = if p.eat("none") {
                    None
                } else {
                    Some(p.expect("some").and_then(|()| value.parse_angled(p, name))?)
                };
                self.store_list(p.cx(), value.as_slice())
            }
            Self::BareMaybe(value) => {
                let value = value.parse_optional(p, name)?;
                self.store_list(p.cx(), value.as_slice())
            }
            // C++ wants one element or more, and so cannot read the empty list that it prints.
            Self::List(_) if [">", "]", ")", "}"].iter().any(|close| p.at(close)) => {
                self.store_list(p.cx(), &[])
            }
            Self::List(item) | Self::Bracketed(item) => {
                let delimiter =
                    if matches!(self, Self::List(_)) { Delimiter::None } else { Delimiter::Square };
                let items = p.comma_separated(delimiter, |p| item.parse(p, name))?;
                self.store_list(p.cx(), &items)
            }
        })
    }

    /// Reads the value if the next token can start one.
    pub(in crate::def) fn parse_optional(
        &self,
        p: &mut Parser<'_>,
        name: &str,
    ) -> Result<Option<Attribute>> {
        let starts = match *self {
            Self::Attribute => return p.optional_attribute(),
            Self::Type => return Ok(p.optional_ty()?.map(|ty| TypeAttr::new(p.cx(), ty).into())),
            Self::Untyped(_) => p.at_attribute(),
            Self::Stripped(def) => p.token.kind == TokenKind::HashIdentifier || def.is_next(p),
            Self::StrippedType(def) => {
                p.token.kind == TokenKind::ExclamationIdentifier || def.is_next(p)
            }
            Self::DenseArray(_) if p.at("array") => return p.optional_attribute(),
            Self::DenseArray(_) | Self::Bracketed(_) => p.at("["),
            Self::SymbolName => p.token.kind == TokenKind::AtIdentifier,
            Self::Unit => p.at("unit") || p.at("unit_absent"),
            Self::Bool | Self::Signed(_) | Self::Unsigned(_) => {
                p.token.kind == TokenKind::Integer
                    || ["-", "true", "false"].iter().any(|start| p.at(start))
            }
            Self::Float(_) => {
                matches!(p.token.kind, TokenKind::Integer | TokenKind::Float) || p.at("-")
            }
            Self::String => p.token.kind == TokenKind::String,
            Self::AffineMap => p.at("("),
            Self::Enum(def)
            | Self::EnumKeyword(def)
            | Self::EnumParameter(def)
            | Self::EnumAttr(def, _) => {
                p.token.kind == TokenKind::String
                    || p.peek_keyword().is_some_and(|word| def.read(word).is_some())
            }
            Self::Tagged(tag, _) => p.at(tag),
            Self::Maybe(_) => p.at("some") || p.at("none"),
            Self::BareMaybe(value) => {
                return Ok(value
                    .parse_optional(p, name)?
                    .map(|value| self.store_list(p.cx(), &[value])));
            }
            Self::List(item) => {
                let Some(first) = item.parse_optional(p, name)? else { return Ok(None) };
                let mut items = vec![first];
                while p.eat(",") {
                    items.push(item.parse(p, name)?);
                }
                return Ok(Some(self.store_list(p.cx(), &items)));
            }
        };
        starts.then(|| self.parse(p, name)).transpose()
    }

    fn parse_angled(&self, p: &mut Parser<'_>, name: &str) -> Result<Attribute> {
        p.expect("<")?;
        let value = self.parse(p, name)?;
        p.expect(">").map(|()| value)
    }

    fn parse_enum(&self, p: &mut Parser<'_>, def: &EnumDef) -> Result<u64> {
        let is_parameter = matches!(self, Self::EnumParameter(_));
        let separator = def
            .separator()
            .filter(|_| is_parameter || !matches!(def.kind, EnumKind::Bits { quoted: true, .. }));
        let (start, mut set) = (p.offset(), 0);
        loop {
            let word = match p.optional_keyword_or_string()? {
                Some(word) => word,
                None if is_parameter => return Err(p.error("expected valid keyword or string")),
                None => return Err(p.error(format_args!("expected keyword for {}", def.summary))),
            };
            set |= def.read(&word).ok_or_else(|| {
                let (name, summary, cases) = (def.name, def.summary, def.spellings());
                match is_parameter {
                    true => {
                        p.error_at(start, format_args!("expected {name} to be one of: {cases}"))
                    }
                    false => p.error_at(
                        start,
                        format_args!("expected one of [{cases}] for {summary}, got: {word}"),
                    ),
                }
            })?;
            if !separator.is_some_and(|separator| p.eat(separator)) {
                return Ok(set);
            }
        }
    }
}

fn parse_enum_keyword(p: &mut Parser<'_>, def: &EnumDef, name: &str) -> Result<u64> {
    let start = p.offset();
    if let Some(value) = p.peek_keyword().and_then(|word| def.read(word)) {
        p.bump();
        return Ok(value);
    }
    let Some(text) = p.optional_string()? else {
        let cases = def.spellings();
        return Err(p.error(format_args!(
            "expected string or keyword containing one of the following enum values for attribute '{name}' [{cases}]"
        )));
    };
    def.read(&text).ok_or_else(|| {
        p.error_at(start, format_args!("invalid {name} attribute specification: \"{text}\""))
    })
}

impl DataDef {
    fn parse_stripped_attribute(&'static self, p: &mut Parser<'_>) -> Result<Attribute> {
        if p.token.kind == TokenKind::HashIdentifier {
            p.attribute()
        } else if self.is_opaque() {
            p.carried_attribute(self.dialect, self.mnemonic)
        } else {
            p.nested(|p| self.parse_attribute(p, None))
        }
    }

    pub(in crate::def) fn parse_stripped_type(&'static self, p: &mut Parser<'_>) -> Result<Type> {
        if p.token.kind == TokenKind::ExclamationIdentifier {
            p.ty()
        } else if self.is_opaque() {
            p.carried_type(self.dialect, self.mnemonic)
        } else {
            p.nested(|p| self.parse_type(p))
        }
    }
}
