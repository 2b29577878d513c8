//! Attributes that hold or name other things.

use std::sync::atomic::Ordering;

use super::{AttrData, Attribute, NamedAttribute};
use crate::carried::Carried;
use crate::intern::{stored, views};
use crate::{Context, Identifier, Location, Type};

views! { Attribute:
    /// `[1, "two"]`
    ArrayAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Array(_));
    /// `{a = 1, b}`
    DictionaryAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Dictionary(_));
    /// `@outer::@inner`, or a flat reference.
    SymbolRefAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::SymbolRef { .. });
    /// `@name`: a [`SymbolRefAttr`] with no nested names.
    FlatSymbolRefAttr = |attribute, cx| {
        matches!(attribute.storage(cx), AttrData::SymbolRef { nested, .. } if nested.is_empty())
    };
    /// `distinct[0]<42>`, which equals no attribute but itself.
    DistinctAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Distinct { .. });
    /// A location, as an attribute.
    LocationAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Location(_));
    /// An attribute of an unregistered dialect, carried as text.
    OpaqueAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Opaque { .. });
}

impl ArrayAttr {
    /// The array of `values`.
    pub fn new(cx: &Context, values: &[Attribute]) -> Self {
        Self(Attribute::intern(cx, AttrData::Array(values.into())))
    }

    /// The elements.
    pub fn values(self, cx: &Context) -> &[Attribute] {
        stored!(self, cx, AttrData::Array(values) => values)
    }
}

impl DictionaryAttr {
    /// The dictionary of `entries`, in any order. Of entries with one name, the last counts.
    pub fn new(cx: &Context, entries: &[NamedAttribute]) -> Self {
        let mut entries: Vec<_> = entries.iter().rev().copied().collect();
        NamedAttribute::sort(&mut entries, cx);
        entries.dedup_by_key(|entry| entry.name);
        Self(Attribute::intern(cx, AttrData::Dictionary(entries.into())))
    }

    /// The entries, sorted by name.
    pub fn entries(self, cx: &Context) -> &[NamedAttribute] {
        stored!(self, cx, AttrData::Dictionary(entries) => entries)
    }

    /// The value under `name`.
    pub fn get(self, cx: &Context, name: &str) -> Option<Attribute> {
        let entries = self.entries(cx);
        let index = entries.binary_search_by_key(&name.as_bytes(), |entry| entry.name.as_bytes(cx));
        index.ok().map(|index| entries[index].value)
    }
}

impl SymbolRefAttr {
    /// A reference to `root`, or through it and each of `nested` in turn.
    pub fn new(cx: &Context, root: Identifier, nested: &[Identifier]) -> Self {
        Self(Attribute::intern(cx, AttrData::SymbolRef { root, nested: nested.into() }))
    }

    /// The first name.
    pub fn root(self, cx: &Context) -> Identifier {
        stored!(self, cx, AttrData::SymbolRef { root, .. } => *root)
    }

    /// The names after the first.
    pub fn nested(self, cx: &Context) -> &[Identifier] {
        stored!(self, cx, AttrData::SymbolRef { nested, .. } => nested)
    }

    /// The last name, which is that of the symbol referred to.
    pub fn leaf(self, cx: &Context) -> Identifier {
        self.nested(cx).last().copied().unwrap_or_else(|| self.root(cx))
    }
}

impl FlatSymbolRefAttr {
    /// A reference to `name`.
    pub fn new(cx: &Context, name: &str) -> Self {
        Self::from_identifier(cx, Identifier::new(cx, name))
    }

    /// A reference to `name`, which need not be UTF-8.
    pub fn from_identifier(cx: &Context, name: Identifier) -> Self {
        Self(SymbolRefAttr::new(cx, name, &[]).0)
    }

    /// The name, with U+FFFD in place of any bytes that are not UTF-8.
    pub fn value(self, cx: &Context) -> &str {
        self.identifier(cx).as_str(cx)
    }

    /// The interned name, which has the exact bytes.
    pub fn identifier(self, cx: &Context) -> Identifier {
        SymbolRefAttr::from(self).root(cx)
    }
}

impl From<FlatSymbolRefAttr> for SymbolRefAttr {
    fn from(view: FlatSymbolRefAttr) -> Self {
        Self(view.0)
    }
}

impl DistinctAttr {
    /// A fresh attribute that carries `referenced`.
    pub fn new(cx: &Context, referenced: impl Into<Attribute>) -> Self {
        let serial = cx.interned.distinct_count.fetch_add(1, Ordering::Relaxed);
        Self(Attribute::intern(cx, AttrData::Distinct { serial, referenced: referenced.into() }))
    }

    /// The attribute that is carried.
    pub fn referenced(self, cx: &Context) -> Attribute {
        stored!(self, cx, AttrData::Distinct { referenced, .. } => *referenced)
    }
}

impl LocationAttr {
    /// The attribute that holds `location`.
    pub fn new(cx: &Context, location: Location) -> Self {
        Self(Attribute::intern(cx, AttrData::Location(location)))
    }

    /// The location.
    pub fn value(self, cx: &Context) -> Location {
        stored!(self, cx, AttrData::Location(location) => *location)
    }
}

impl OpaqueAttr {
    /// The attribute spelled `#dialect<body>`, and then `: ty` if there is a type.
    pub fn new(cx: &Context, dialect: &str, body: &str, ty: Option<Type>) -> Self {
        Self::of_body(cx, dialect, Carried::new(cx, body, &[]), ty)
    }

    pub(crate) fn of_body(cx: &Context, dialect: &str, body: Carried, ty: Option<Type>) -> Self {
        let dialect = Identifier::new(cx, dialect);
        Self(Attribute::intern(
            cx,
            AttrData::Opaque { dialect, body, ty: ty.unwrap_or(Type::NONE) },
        ))
    }

    /// The text that follows the dialect's name, with any aliases in it written out.
    pub fn body(self, cx: &Context) -> &str {
        stored!(self, cx, AttrData::Opaque { body, .. } => body.as_str(cx))
    }

    /// The type, which is `none` unless one was given.
    pub fn ty(self, cx: &Context) -> Type {
        stored!(self, cx, AttrData::Opaque { ty, .. } => *ty)
    }
}
