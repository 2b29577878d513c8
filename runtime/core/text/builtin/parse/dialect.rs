//! What starts with `!` or `#`: an alias, or a dialect's type or attribute.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::attributes::OpaqueAttr;
use crate::context::RegisteredDialect;
use crate::def::DataDef;
use crate::text::Parser;
use crate::text::builtin::brackets;
use crate::text::lexer::{self, Token, TokenKind};
use crate::types::OpaqueType;
use crate::{Attribute, Context, Diagnostic, Dialect, Result, Type};

/// `!dialect.body` or `!dialect<body>`, or the same with `#`.
#[derive(Clone, Copy)]
struct Symbol<'a> {
    dialect: &'a str,
    body: &'a str,
    body_offset: usize,
    /// Where an error about the whole points.
    offset: usize,
}

impl Symbol<'_> {
    fn span(self) -> Range<usize> {
        self.body_offset..self.body_offset + self.body.len()
    }
}

type TypeReader = fn(&mut Parser<'_>) -> Result<Type>;

/// By the name of a dialect, what reads the types that none of its mnemonics starts.
#[derive(Default)]
struct OtherTypes(FxHashMap<&'static str, TypeReader>);

impl Context {
    /// Has `read` take the text after `!dialect.` where that is none of the mnemonics of `D`. It may read a shorthand
    /// for one of the dialect's types, or explain the mistake in the dialect's own words.
    pub fn read_other_types<D: Dialect>(&mut self, read: fn(&mut Parser<'_>) -> Result<Type>) {
        self.extension_mut::<OtherTypes>().0.insert(D::NAME, read);
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Type,
    Attribute(Option<Type>),
}

impl Kind {
    fn qualify(self, dialect: &str, mnemonic: &str) -> String {
        let sigil = if matches!(self, Self::Type) { '!' } else { '#' };
        format!("{sigil}{dialect}.{mnemonic}")
    }
}

impl<'a> Parser<'a> {
    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        let token = self.bump();
        let is_plain = !self.at("<");
        if is_plain && let Some(&known) = self.builtin.plain_types.get(token.text) {
            return self.composite(|_| Ok(known));
        }
        let Some(symbol) = self.symbol(token)? else { return self.aliased_type(token) };
        let def = match (self.definition(symbol, Kind::Type), self.other_types(symbol.dialect)) {
            (Err(_), Some(read)) => return self.in_body(symbol, read),
            (def, _) => def?,
        };
        let Some(def) = def else {
            let body = self.carry(symbol.span())?;
            return Ok(OpaqueType::of_body(self.cx(), symbol.dialect, body).into());
        };
        let ty = self.in_symbol(symbol, |p| def.parse_type(p))?;
        if is_plain && def.params.is_empty() {
            self.builtin.plain_types.insert(token.text, ty);
        }
        Ok(ty)
    }

    /// Reads a type of the dialect `D` that is written without its `!dialect.`, as a dialect may have them written
    /// inside its other types.
    pub fn unprefixed_type<D: Dialect>(&mut self) -> Result<Type> {
        let mnemonic = self.token;
        let Some(dialect) = self.cx().dialect(D::NAME) else {
            return Err(self.error(format_args!("the dialect '{}' is not registered", D::NAME)));
        };
        match (dialect.type_def(mnemonic.text), self.other_types(D::NAME)) {
            (Some(def), _) => {
                self.bump();
                self.composite(|p| def.parse_type(p))
            }
            (None, Some(read)) => self.composite(read),
            (None, None) => Err(self.unknown_mnemonic(D::NAME, dialect, mnemonic, Kind::Type)),
        }
    }

    fn other_types(&self, dialect: &str) -> Option<TypeReader> {
        self.cx().extension::<OtherTypes>().0.get(dialect).copied()
    }

    pub(super) fn dialect_attribute(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let token = self.bump();
        let attribute = match self.symbol(token)? {
            None => self.aliased_attribute(token)?,
            Some(symbol) => {
                let ty = if self.eat(":") { Some(self.composite(Self::ty)?) } else { expected };
                match self.definition(symbol, Kind::Attribute(ty))? {
                    Some(def) => self.in_symbol(symbol, |p| def.parse_attribute(p, ty))?,
                    None => {
                        let body = self.carry(symbol.span())?;
                        OpaqueAttr::of_body(self.cx(), symbol.dialect, body, ty).into()
                    }
                }
            }
        };
        let cx = self.cx();
        match expected.zip(attribute.own_type(cx)) {
            Some((expected, actual)) if expected != actual => Err(self.syntax_error(format_args!(
                "attribute type different than expected: expected '{}', but got '{}'",
                expected.display(cx),
                actual.display(cx)
            ))),
            _ => Ok(attribute),
        }
    }

    /// Consumes the rest of what `token` starts, or gives `None` if it is an alias.
    fn symbol(&mut self, token: Token<'a>) -> Result<Option<Symbol<'a>>> {
        let has_brackets = self.at("<") && self.offset() == token.end();
        let end = if has_brackets { self.skip_brackets()? } else { token.end() };
        let name = &token.text[1..];
        let (dialect, body, offset) = match name.split_once('.') {
            Some((dialect, rest)) => {
                (dialect, token.end() - rest.len()..end, token.end() - rest.len())
            }
            None if has_brackets => (name, token.end() + 1..end - 1, token.offset),
            None => return Ok(None),
        };
        Ok(Some(Symbol { dialect, body_offset: body.start, body: &self.source[body], offset }))
    }

    /// Consumes the current `<` and all up to its match, and gives the offset after that.
    pub(super) fn skip_brackets(&mut self) -> Result<usize> {
        let end = brackets::matching_end(self.source.as_bytes(), self.offset());
        let end = end.map_err(|(offset, message)| self.diagnostic_at(offset, message))?;
        self.reset_to(end);
        Ok(end)
    }

    /// The definition that reads `symbol`, or `None` if it is to be carried as text.
    fn definition(&self, symbol: Symbol<'a>, kind: Kind) -> Result<Option<&'static DataDef>> {
        let dialect = self.cx().dialect(symbol.dialect);
        if let Some(dialect) = dialect {
            let mnemonic = lexer::token_at(self.source, symbol.body_offset);
            let def = match kind {
                Kind::Type => dialect.type_def(mnemonic.text),
                Kind::Attribute(_) => dialect.attribute_def(mnemonic.text),
            };
            match def {
                Some(def) => return Ok(Some(def).filter(|def| !def.is_opaque())),
                None if dialect.has_open_data() => return Ok(None),
                None if dialect.is_partial() => {}
                None => return Err(self.unknown_mnemonic(symbol.dialect, dialect, mnemonic, kind)),
            }
        }
        let name = symbol.dialect;
        if !lexer::is_bare_identifier(name.as_bytes()) {
            return Err(self.syntax_error_at(
                symbol.offset,
                format_args!("invalid dialect namespace '\"{name}\"'"),
            ));
        }
        if !self.cx().allows_unregistered_dialects() {
            return Err(self.unregistered(symbol, kind));
        }
        Ok(None)
    }

    fn unknown_mnemonic(
        &self,
        name: &str,
        dialect: &RegisteredDialect,
        mnemonic: Token<'_>,
        kind: Kind,
    ) -> Diagnostic {
        let Token { text, offset, .. } = mnemonic;
        // The doubled space is MLIR's, and tests match on it.
        let message = match kind {
            Kind::Type if !dialect.has_types() => {
                format!("dialect '{name}' provides no type parsing hook")
            }
            Kind::Attribute(_) if !dialect.has_attributes() => {
                format!("dialect '{name}' provides no attribute parsing hook")
            }
            _ if mnemonic.kind != TokenKind::Identifier => "expected valid keyword".to_owned(),
            Kind::Type => format!("unknown  type `{text}` in dialect `{name}`"),
            Kind::Attribute(_) => format!("unknown attribute `{text}` in dialect `{name}`"),
        };
        self.diagnostic_at(offset, message).about_unknown(kind.qualify(name, text))
    }

    fn unregistered(
        &self,
        Symbol { dialect, body, offset, .. }: Symbol<'_>,
        kind: Kind,
    ) -> Diagnostic {
        let culprit = match kind {
            Kind::Type => format!("`!\"{dialect}\"<\"{body}\">` type"),
            Kind::Attribute(ty) => {
                format!(
                    "#\"{dialect}\"<\"{body}\"> : '{}' attribute",
                    ty.unwrap_or(Type::NONE).display(self.cx())
                )
            }
        };
        let message = format!(
            "{culprit} created with unregistered dialect. If this is intended, please call \
             allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect \
             with the MLIR opt tool used"
        );
        let mnemonic = body.split_once('<').map_or(body, |(mnemonic, _)| mnemonic);
        self.diagnostic_at(offset, message).about_unknown(kind.qualify(dialect, mnemonic))
    }

    /// Runs `parse` after the mnemonic of `symbol`, and then continues where the parser was.
    fn in_symbol<T>(
        &mut self,
        symbol: Symbol<'a>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.in_body(symbol, |p| {
            p.bump();
            parse(p)
        })
    }

    /// Like [`Self::in_symbol`], from the mnemonic on.
    fn in_body<T>(
        &mut self,
        symbol: Symbol<'a>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let after = (self.token, self.previous_end, self.custom_op.take());
        self.reset_to(symbol.body_offset);
        let parsed = self.composite(parse);
        (self.token, self.previous_end, self.custom_op) = after;
        parsed
    }
}
