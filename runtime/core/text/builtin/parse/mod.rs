//! Reads types, attributes and locations.

mod affine;
mod aliases;
mod attributes;
mod carried;
mod dialect;
mod elements;
mod locations;
mod numbers;
mod resources;
mod types;

use rustc_hash::FxHashMap;

use self::aliases::Alias;
use crate::Invalid;
use crate::attributes::{DistinctAttr, ExternalResources, Resource};
use crate::carried::Carried;
use crate::sync::Shared;
use crate::text::Parser;
use crate::{Attribute, Identifier, Result, Type};

/// What a file has defined so far.
#[derive(Default)]
pub(crate) struct ParserState<'a> {
    /// By their text, the builtin types that were spelled with nothing nested in them.
    plain_types: FxHashMap<&'a str, Type>,
    /// By their text, the types of dialects that were spelled with no alias, and how deep each nests.
    dialect_types: FxHashMap<&'a str, (Type, usize)>,
    /// The last error was at a carried type or attribute that does not start with `<`.
    is_stuck_on_carried: bool,
    /// By their text, the carried bodies that refer to nothing else in the file.
    plain_bodies: FxHashMap<&'a str, Carried>,
    type_aliases: Shared<FxHashMap<&'a str, Alias<Type>>>,
    attribute_aliases: Shared<FxHashMap<&'a str, Alias<Attribute>>>,
    pub distinct: FxHashMap<u64, DistinctAttr>,
    pub resources: FxHashMap<Identifier, Resource>,
    external_resources: Vec<ExternalResources>,
    /// The place among those of each owner's group.
    external_owners: FxHashMap<Identifier, usize>,
    /// How many types and attributes enclose the current token.
    depth: usize,
    /// The greatest depth since the last alias definition began, counting what aliases stand for.
    deepest: usize,
    /// How many bytes the text stands for beyond its own.
    expansion: usize,
    /// How many more it stands for through the aliases of locations, which are printed as aliases again.
    shared: usize,
}

/// How many bytes a file of `length` may stand for beyond its own.
pub(crate) fn expansion_limit(length: usize) -> usize {
    length.saturating_mul(64).saturating_add(64 << 20)
}

impl<'a> ParserState<'a> {
    /// The state in which a piece of the file is read ahead. No alias can be defined while it lives.
    pub fn for_piece<'p>(&self) -> ParserState<'p>
    where
        'a: 'p,
    {
        let (type_aliases, attribute_aliases) =
            (self.type_aliases.clone(), self.attribute_aliases.clone());
        ParserState { type_aliases, attribute_aliases, ..Default::default() }
    }

    pub fn expansion(&self) -> usize {
        self.expansion
    }

    /// Counts what a piece of `source` stands for, and says so, unless that passes the limit.
    pub fn add_expansion(&mut self, bytes: usize, source: &str) -> bool {
        let total = self.expansion.saturating_add(bytes);
        (total <= expansion_limit(source.len())).then(|| self.expansion = total).is_some()
    }
}

impl Parser<'_> {
    /// Reads a type, attribute or location that has others inside it.
    fn composite<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.builtin.depth += 1;
        self.builtin.deepest = self.builtin.deepest.max(self.builtin.depth);
        let result = self.nested(parse);
        self.builtin.depth -= 1;
        result
    }

    /// Records that the text at `offset` stands for `bytes` more. The total is bounded, so that a
    /// small file cannot take unbounded memory to hold or to print.
    fn expand(&mut self, offset: usize, bytes: usize) -> Result {
        self.builtin.expansion = self.builtin.expansion.saturating_add(bytes);
        self.within_expansion_limit(offset, self.builtin.expansion)
    }

    fn within_expansion_limit(&self, offset: usize, bytes: usize) -> Result {
        let limit = expansion_limit(self.source.len());
        if bytes > limit {
            let message = format_args!(
                "aliases and constants expand to more than the limit of {limit} bytes"
            );
            return Err(self.syntax_error_at(offset, message));
        }
        Ok(())
    }

    /// Reports at `offset` what a constructor refused.
    fn checked<V: Into<T>, T>(&self, offset: usize, made: Result<V, Invalid>) -> Result<T> {
        made.map(V::into).map_err(|invalid| self.syntax_error_at(offset, invalid))
    }

    /// Reads a comma-separated list, which may be empty, and the `close` that ends it.
    fn list_until(&mut self, close: &str, mut element: impl FnMut(&mut Self) -> Result) -> Result {
        if !self.at(close) {
            element(self)?;
            while self.eat(",") {
                element(self)?;
            }
        }
        if self.eat(close) {
            Ok(())
        } else {
            Err(self.wrong_token(format_args!("expected ',' or '{close}'")))
        }
    }
}
