//! What gets an alias, and the stem of its name, such as `map` in `#map1`.

use std::borrow::Cow;

use crate::attributes::AttrData;
use crate::def::DataDef;
use crate::interfaces::{OpAsmAttrInterface, OpAsmTypeInterface};
use crate::types::{TupleType, TypeData, has_mnemonic_alias};
use crate::{Attribute, Context, Element, Location, Type};

/// Anything that may have an alias, or hold something that does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Entity {
    Type(Type),
    Attribute(Attribute),
    Location(Location),
    /// An attribute, where carried text holds it.
    Held(Attribute),
}

impl Entity {
    pub fn of_attribute(attribute: Attribute, cx: &Context) -> Self {
        match attribute.storage(cx) {
            AttrData::Location(location) => Self::Location(*location),
            _ => Self::Attribute(attribute),
        }
    }

    /// The sigil and name that its alias starts with, if it gets one. Definitions of one depth
    /// are sorted by this, which puts types first.
    pub fn stem(self, cx: &Context) -> Option<Cow<'static, str>> {
        self.builtin_stem(cx).map(Cow::Borrowed).or_else(|| self.dialect_stem(cx).map(Cow::Owned))
    }

    pub fn has_stem(self, cx: &Context) -> bool {
        self.builtin_stem(cx).is_some() || self.dialect_name(cx).is_some()
    }

    /// Says yes of some that get no alias, but asks no dialect.
    #[inline]
    pub fn may_have_stem(self, cx: &Context) -> bool {
        self.builtin_stem(cx).is_some() || self.def(cx).is_some()
    }

    /// Whether it is of a kind that has no alias and holds nothing, as most are.
    #[inline]
    pub fn is_bare(self, cx: &Context) -> bool {
        match self {
            Self::Type(ty) => matches!(
                ty.storage(cx),
                TypeData::Integer { .. } | TypeData::Float(_) | TypeData::Index
            ),
            Self::Attribute(attribute) => matches!(
                attribute.storage(cx),
                AttrData::Integer { .. }
                    | AttrData::Float { .. }
                    | AttrData::String { ty: Type::NONE, .. }
                    | AttrData::SymbolRef { .. }
                    | AttrData::DenseArray { .. }
            ),
            Self::Location(_) | Self::Held(_) => false,
        }
    }

    /// Whether it may be a link in a chain that is longer than text can nest.
    pub fn may_chain(self, cx: &Context) -> bool {
        match self {
            Self::Attribute(attribute) => attribute.keeps_its_alias(cx),
            Self::Held(_) => true,
            Self::Type(_) | Self::Location(_) => false,
        }
    }

    #[inline]
    pub fn is_aliased_by(self, cx: &Context, defs: &[&'static DataDef]) -> bool {
        self.builtin_stem(cx).is_some() || self.def(cx).is_some_and(|def| defs.contains(&def))
    }

    fn def(self, cx: &Context) -> Option<&'static DataDef> {
        match self {
            Self::Type(ty) => Some(ty.data(cx)?.0),
            Self::Attribute(attribute) => Some(attribute.data(cx)?.0),
            _ => None,
        }
    }

    fn dialect_name(self, cx: &Context) -> Option<Cow<'static, str>> {
        let def = self.def(cx)?;
        let chosen = match self {
            Self::Type(it) => it.interface::<dyn OpAsmTypeInterface>(cx).map(|it| it.alias(cx)),
            Self::Attribute(it) => {
                it.interface::<dyn OpAsmAttrInterface>(cx).map(|it| it.alias(cx))
            }
            _ => return None,
        };
        match chosen {
            Some(name) => name.map(Cow::Owned),
            None => has_mnemonic_alias(def).then_some(Cow::Borrowed(def.mnemonic)),
        }
    }

    /// What a dialect asks for, made into a name that reads back and that no number can be taken for a part of.
    fn dialect_stem(self, cx: &Context) -> Option<String> {
        let (sigil, name) =
            (if matches!(self, Self::Type(_)) { '!' } else { '#' }, self.dialect_name(cx)?);
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let edge = |c: Option<char>| if c.is_none_or(|c| c.is_ascii_digit()) { "_" } else { "" };
        Some(format!("{sigil}{}{name}{}", edge(name.chars().next()), edge(name.chars().last())))
    }

    fn builtin_stem(self, cx: &Context) -> Option<&'static str> {
        match self {
            Self::Type(ty) => {
                matches!(ty.storage(cx), TypeData::Tuple(types) if types.len() > TupleType::MAX_INLINE)
                    .then_some("!tuple")
            }
            Self::Attribute(attribute) => attribute.storage(cx).alias_stem(),
            Self::Location(_) => Some("#loc"),
            Self::Held(_) => Some("#attr"),
        }
    }
}

/// The def of `sample`, if some of its types or attributes may have aliases.
pub(super) fn aliasing_def(cx: &Context, sample: Element) -> Option<&'static DataDef> {
    let (data, has_hook) = match sample {
        Element::Type(it) => (it.data(cx), it.interface::<dyn OpAsmTypeInterface>(cx).is_some()),
        Element::Attribute(it) => {
            (it.data(cx), it.interface::<dyn OpAsmAttrInterface>(cx).is_some())
        }
    };
    data.map(|(def, _)| def).filter(|def| has_hook || has_mnemonic_alias(def))
}

/// Whether the printer might name an alias so.
pub(in crate::text::builtin) fn is_invented_alias(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(stem, "!tuple" | "#attr" | "#distinct" | "#loc" | "#map" | "#set")
}
