//! Reads one stored value.

use opgen_schema::Opening;

use crate::attributes::{BoolAttr, FloatAttr, TypeAttr, UnitAttr};
use crate::def::Codec;
use crate::def::codec::{fits, has_none_case, integer, store_enum, store_list};
use crate::def::{DataDef, EnumDef, EnumKind};
use crate::lexer::TokenKind;
use crate::text::{Delimiter, Parser};
use crate::{Attribute, Result, Type};

/// Reads the value of the attribute, property or parameter called `name`.
pub(in crate::text::format) fn parse(
    codec: &Codec,
    p: &mut Parser<'_>,
    name: &str,
) -> Result<Attribute> {
    Ok(match *codec {
        Codec::Attribute(_) => p.attribute()?,
        Codec::Untyped(_, ty) => match ty.build_type(p.cx()) {
            Some(ty) => p.attribute_of_type(ty)?,
            None => p.attribute()?,
        },
        Codec::Stripped(def) => def.parse_stripped_attribute(p)?,
        Codec::DenseArray(element) => match element.build_type(p.cx()).filter(|_| p.at("[")) {
            Some(element) => p.stripped_dense_array(element)?,
            None if p.token.kind == TokenKind::HashIdentifier => p.attribute()?,
            None => return Err(p.wrong_token("expected '['")),
        },
        Codec::SymbolName => p.symbol_name()?.into(),
        Codec::Type | Codec::StrippedType(_) => {
            let ty = if let Codec::StrippedType(def) = codec {
                def.parse_stripped_type(p)?
            } else {
                p.ty()?
            };
            TypeAttr::new(p.cx(), ty).into()
        }
        Codec::Unit if p.eat("unit") => UnitAttr::new(p.cx()).into(),
        Codec::Unit if p.eat("unit_absent") => BoolAttr::new(p.cx(), false).into(),
        Codec::Unit => return Err(p.error("expected 'unit' or 'unit_absent'")),
        Codec::Bool => {
            let (start, value) = (p.offset(), p.integer::<i128>()?);
            if !matches!(value, 0 | 1) {
                return Err(p.error_at(start, "integer value too large"));
            }
            BoolAttr::new(p.cx(), value != 0).into()
        }
        Codec::Signed(bits) | Codec::Unsigned(bits) => {
            let (start, value) = (p.offset(), p.integer::<i128>()?);
            if !fits(codec, value) {
                return Err(p.error_at(start, "integer value too large"));
            }
            integer(p.cx(), bits, value)
        }
        Codec::Float(bits) => {
            let ty = if bits == 32 { Type::f32(p.cx()) } else { Type::f64(p.cx()) };
            let (start, value) = (p.offset(), p.attribute_of_type(ty)?);
            value
                .cast::<FloatAttr>(p.cx())
                .ok_or_else(|| p.error_at(start, "expected floating point literal"))?
                .into()
        }
        Codec::String if p.token.kind == TokenKind::String => p.attribute_of_type(Type::NONE)?,
        Codec::String => return Err(p.error("expected string")),
        Codec::AffineMap => p.affine_map()?.into(),
        Codec::EnumKeyword(def) => {
            let value = parse_enum_keyword(p, def, name)?;
            store_enum(codec, p.cx(), def, value)
        }
        Codec::Enum(def) | Codec::EnumParameter(def) | Codec::EnumAttr(def, _) => {
            let value = parse_enum(codec, p, def)?;
            store_enum(codec, p.cx(), def, value)
        }
        Codec::Tagged(tag, ref value) => {
            p.expect(tag)?;
            parse_angled(value, p, name)?
        }
        Codec::Maybe(ref value) => {
            let value = if p.eat("none") {
                None
            } else {
                Some(p.expect("some").and_then(|()| parse_angled(value, p, name))?)
            };
            store_list(codec, p.cx(), value.as_slice())
        }
        Codec::BareMaybe(ref value) => {
            let is_none = !has_none_case(value) && p.eat("none");
            let value = if is_none { None } else { parse_optional(value, p, name)? };
            store_list(codec, p.cx(), value.as_slice())
        }
        // C++ wants one element or more, and so cannot read the empty list that it prints.
        Codec::List(_) if [">", "]", ")", "}"].iter().any(|close| p.at(close)) => {
            store_list(codec, p.cx(), &[])
        }
        Codec::List(ref item) => {
            let first = parse(item, p, name)?;
            parse_rest_of_list(codec, item, first, p, name)?
        }
        Codec::Bracketed(ref item) | Codec::DenseList(ref item) => {
            let items = p.comma_separated(Delimiter::Square, |p| parse(item, p, name))?;
            store_list(codec, p.cx(), &items)
        }
    })
}

/// Reads the value if the next token can start one.
pub(in crate::text::format) fn parse_optional(
    codec: &Codec,
    p: &mut Parser<'_>,
    name: &str,
) -> Result<Option<Attribute>> {
    match *codec {
        Codec::Attribute(Opening::Any) => p.optional_attribute(),
        Codec::Type => Ok(p.optional_ty()?.map(|ty| TypeAttr::new(p.cx(), ty).into())),
        Codec::DenseArray(_) if p.at("array") => p.optional_attribute(),
        // Here no text says that there is no value, so a `none` belongs to what follows.
        Codec::BareMaybe(ref value) => {
            Ok(parse_optional(value, p, name)?.map(|value| store_list(codec, p.cx(), &[value])))
        }
        Codec::List(ref item) => {
            let Some(first) = parse_optional(item, p, name)? else { return Ok(None) };
            parse_rest_of_list(codec, item, first, p, name).map(Some)
        }
        _ => is_next(codec, p).then(|| parse(codec, p, name)).transpose(),
    }
}

/// Whether the next token can start a value. A type is not told from a keyword without reading it.
pub(in crate::text::format) fn is_next(codec: &Codec, p: &Parser<'_>) -> bool {
    match *codec {
        Codec::Attribute(opening) | Codec::Untyped(opening, _) => match opening {
            Opening::Any => p.at_attribute(),
            Opening::String => p.token.kind == TokenKind::String,
            Opening::Bracket => p.at("["),
            Opening::Symbol => p.token.kind == TokenKind::AtIdentifier,
        },
        Codec::Stripped(def) => p.token.kind == TokenKind::HashIdentifier || def.is_next(p),
        Codec::StrippedType(def) => {
            p.token.kind == TokenKind::ExclamationIdentifier || def.is_next(p)
        }
        Codec::DenseArray(_) | Codec::Bracketed(_) | Codec::DenseList(_) => p.at("["),
        Codec::SymbolName => p.token.kind == TokenKind::AtIdentifier,
        Codec::Unit => p.at("unit") || p.at("unit_absent"),
        Codec::Bool | Codec::Signed(_) | Codec::Unsigned(_) => {
            p.token.kind == TokenKind::Integer
                || ["-", "true", "false"].iter().any(|start| p.at(start))
        }
        Codec::Float(_) => {
            matches!(p.token.kind, TokenKind::Integer | TokenKind::Float) || p.at("-")
        }
        Codec::String => p.token.kind == TokenKind::String,
        Codec::AffineMap => p.at("("),
        Codec::Enum(def)
        | Codec::EnumKeyword(def)
        | Codec::EnumParameter(def)
        | Codec::EnumAttr(def, _) => {
            p.token.kind == TokenKind::String
                || p.peek_keyword().is_some_and(|word| def.read(word).is_some())
        }
        Codec::Tagged(tag, _) => p.at(tag),
        Codec::Maybe(_) => p.at("some") || p.at("none"),
        Codec::BareMaybe(ref inner) | Codec::List(ref inner) => is_next(inner, p),
        Codec::Type => false,
    }
}

/// A list ends before `, name =`, where the next field of a struct starts. MLIR cannot read that.
fn parse_rest_of_list(
    list: &Codec,
    item: &Codec,
    first: Attribute,
    p: &mut Parser<'_>,
    name: &str,
) -> Result<Attribute> {
    let mut items = vec![first];
    while p.at(",") && !p.is_before_field() {
        p.bump();
        items.push(parse(item, p, name)?);
    }
    Ok(store_list(list, p.cx(), &items))
}

fn parse_angled(codec: &Codec, p: &mut Parser<'_>, name: &str) -> Result<Attribute> {
    p.expect("<")?;
    let value = parse(codec, p, name)?;
    p.expect(">").map(|()| value)
}

fn parse_enum(codec: &Codec, p: &mut Parser<'_>, def: &EnumDef) -> Result<u64> {
    let is_parameter = matches!(codec, Codec::EnumParameter(_));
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
                true => p.error_at(start, format_args!("expected {name} to be one of: {cases}")),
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

    pub(in crate::text::format) fn parse_stripped_type(
        &'static self,
        p: &mut Parser<'_>,
    ) -> Result<Type> {
        if p.token.kind == TokenKind::ExclamationIdentifier {
            p.ty()
        } else if self.is_opaque() {
            p.carried_type(self.dialect, self.mnemonic)
        } else {
            p.nested(|p| self.parse_type(p))
        }
    }
}
