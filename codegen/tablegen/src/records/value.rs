//! Views of values.

use std::fmt;
use std::ops::Range;

use super::Record;
use crate::Span;
use crate::store::{Kind, Store, ValueId};

/// A value. It displays as `llvm-tblgen` prints it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// A `bits<n>`.
    Bits(Bits<'a>),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    Text(Text<'a>),
    /// A `list<T>`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A def.
    Def(Record<'a>),
    /// An expression that still refers to something unknown. It can occur in a class, in an
    /// instance made by `Class<...>`, as a bit of a `bits`, and in a field declared with `field`.
    Unresolved(Expression<'a>),
}

impl<'a> Value<'a> {
    pub(super) fn new(store: &'a Store, id: ValueId) -> Self {
        match store.kind(id) {
            Kind::Unset => Self::Unset,
            Kind::Bit(bit) => Self::Bit(bit),
            Kind::Int(int) => Self::Int(int),
            Kind::Str { .. } => Self::Text(Text { store, id }),
            Kind::Bits(..) => Self::Bits(Bits { store, id }),
            Kind::List(_) => Self::List(List { store, id }),
            Kind::Dag(..) => Self::Dag(Dag { store, id }),
            Kind::Def(id) => Self::Def(Record { store, id }),
            _ => Self::Unresolved(Expression { store, id }),
        }
    }

    /// Whether this is `?`.
    pub fn is_unset(self) -> bool {
        matches!(self, Self::Unset)
    }

    /// The value of a `bit`, or of an `int` or `bits` that is 0 or 1.
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().filter(|int| matches!(int, 0 | 1)).map(|int| int == 1)
    }

    /// The value of an `int`, of a `bit`, or of a `bits` whose every bit is known.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::Bit(bit) => Some(bit.into()),
            Self::Bits(bits) => bits.store.as_int(bits.id),
            _ => None,
        }
    }

    /// The characters of a `string` or `code`.
    pub fn as_str(self) -> Option<&'a str> {
        self.as_text().map(Text::as_str)
    }

    /// A `string` or `code`, with the means to point into it.
    pub fn as_text(self) -> Option<Text<'a>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A `list`.
    pub fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// A `dag`.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let Self::Dag(dag) = self { Some(dag) } else { None }
    }

    /// A def.
    pub fn as_def(self) -> Option<Record<'a>> {
        if let Self::Def(def) = self { Some(def) } else { None }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("?"),
            Self::Bit(bit) => u8::from(*bit).fmt(f),
            Self::Bits(bits) => bits.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(list) => list.fmt(f),
            Self::Dag(dag) => dag.fmt(f),
            Self::Def(def) => f.write_str(def.name()),
            Self::Unresolved(expression) => expression.fmt(f),
        }
    }
}

macro_rules! views {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            store: &'a Store,
            id: ValueId,
        }

        impl fmt::Display for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.store.show(self.id).fmt(f)
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

views! {
    /// A `bits<n>` value.
    Bits,
    /// A `string` or `code` value. It displays with its quotes or brackets.
    Text,
    /// A `list<T>` value.
    List,
    /// A `dag` value: `(operator argument:$name, ...)`.
    Dag,
    /// An expression that could not be evaluated.
    Expression,
}

impl<'a> Expression<'a> {
    /// The variable's name, if the expression is only a variable.
    pub fn as_variable(self) -> Option<&'a str> {
        let name = self.store.variable_name(self.id)?;
        Some(self.store.symbols.name(name))
    }

    /// The operand and the index, if the expression is `operand{index}`.
    pub fn as_bit_of(self) -> Option<(Value<'a>, usize)> {
        let Kind::BitOf(operand, index) = self.store.kind(self.id) else { return None };
        Some((Value::new(self.store, operand), index as usize))
    }
}

impl<'a> Bits<'a> {
    /// The bits, from the least significant.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator + Clone {
        self.store.children(self.id).iter().map(move |&bit| Value::new(self.store, bit))
    }
}

impl<'a> Text<'a> {
    /// The characters, with escapes replaced.
    pub fn as_str(self) -> &'a str {
        self.store.str(self.id).expect("a view is only made for a value of its kind")
    }

    /// Whether the text, or a part of it, was written as `[{ ... }]`.
    pub fn is_code(self) -> bool {
        matches!(self.store.kind(self.id), Kind::Str { code: true, .. })
    }

    /// Where these bytes of [`as_str`](Self::as_str) were written.
    ///
    /// Bytes are followed through template arguments, fields, `#`, `!strconcat`, `!interleave`,
    /// `!substr` and `!subst`. A range that crosses several literals gives its part in the first.
    /// Text that no literal holds, such as a number cast to a string, gives `None`.
    pub fn span_of(self, bytes: Range<usize>) -> Option<Span> {
        self.store.span_in_string(self.id, bytes)
    }

    /// Where the text, or its first part, was written.
    pub fn span(self) -> Option<Span> {
        self.span_of(0..self.as_str().len())
    }
}

impl<'a> List<'a> {
    /// The elements.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator + Clone {
        self.store.children(self.id).iter().map(move |&item| Value::new(self.store, item))
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        self.store.children(self.id).len()
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}

/// An argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DagArg<'a> {
    /// The value, which is unset for a bare `$name`.
    pub value: Value<'a>,
    /// The name without its `$`. [`Text::span`] tells where it was written.
    pub name: Option<Text<'a>>,
}

impl<'a> Dag<'a> {
    fn entries(self) -> impl DoubleEndedIterator<Item = DagArg<'a>> + ExactSizeIterator + Clone {
        self.store.children(self.id).chunks_exact(2).map(move |entry| DagArg {
            value: Value::new(self.store, entry[0]),
            name: Value::new(self.store, entry[1]).as_text(),
        })
    }

    /// The operator, which is usually a def.
    pub fn operator(self) -> Value<'a> {
        Value::new(self.store, self.store.children(self.id)[0])
    }

    /// Where the operator was written, unless a bang operator has computed the dag.
    pub fn span(self) -> Option<Span> {
        let Kind::Dag(_, site) = self.store.kind(self.id) else { return None };
        Some(self.store.sites.get(site as usize)?.span)
    }

    /// The name in `(operator:$name ...)`.
    pub fn operator_name(self) -> Option<Text<'a>> {
        Value::new(self.store, self.store.children(self.id)[1]).as_text()
    }

    /// The arguments.
    pub fn args(self) -> impl DoubleEndedIterator<Item = DagArg<'a>> + ExactSizeIterator + Clone {
        self.entries().skip(1)
    }
}
