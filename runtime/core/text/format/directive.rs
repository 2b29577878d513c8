//! Passes the arguments of a `custom<...>` directive between a format and the directive's struct.

use smallvec::SmallVec;

use super::Custom;
use crate::def::Code;
use crate::def::stored::Stored;
use crate::hooks::{Syntax, SyntaxWith};
use crate::text::{Operand, Parser, Printer};
use crate::{Attribute, Block, Context, NamedAttribute, Region, Result, Type};

/// The code of a directive, without the Rust types of its fields.
#[derive(Clone, Copy)]
pub struct Directive {
    pub(super) parse: fn(&Custom, &mut Parser<'_>, FieldList) -> Result<FieldList>,
    pub(super) print: fn(&Custom, &mut Printer<'_>, FieldList, FieldList),
    /// Whether the text can say all that is in these outputs, if that is in doubt.
    pub(super) holds: Option<fn(&Custom, &Context, FieldList) -> bool>,
}

impl Directive {
    pub(crate) const fn new<D: Fields + Syntax>() -> Self {
        Self {
            parse: |_, p, _| D::parse(p).map(|fields| FieldList::of(p.cx(), fields)),
            print: |_, p, mut outputs, _| {
                if let Some(fields) = D::take(p.cx(), &mut outputs) {
                    fields.print(p);
                }
            },
            holds: None,
        }
    }

    pub(crate) const fn with<D: Fields + SyntaxWith<I>, I: Fields>() -> Self {
        Self {
            parse: |_, p, mut inputs| {
                let inputs = I::take(p.cx(), &mut inputs)
                    .ok_or_else(|| p.error("expected the text that this refers back to"))?;
                D::parse(p, &inputs).map(|fields| FieldList::of(p.cx(), fields))
            },
            print: |_, p, mut outputs, mut inputs| {
                if let Some((fields, inputs)) =
                    D::take(p.cx(), &mut outputs).zip(I::take(p.cx(), &mut inputs))
                {
                    fields.print(p, &inputs);
                }
            },
            holds: None,
        }
    }

    pub(crate) fn can_lose(self) -> bool {
        self.holds.is_some()
    }
}

pub(super) fn parse(custom: &Custom, p: &mut Parser<'_>, inputs: FieldList) -> Result<FieldList> {
    match custom.hook.code {
        Some(Code::Directive(directive)) => (directive.parse)(custom, p, inputs),
        _ => Err(p.error(format_args!("this needs the hook `{}`", custom.hook.name))),
    }
}

/// Whether the text of `custom` would leave out some of its outputs.
pub(super) fn loses(custom: &Custom, cx: &Context, outputs: impl FnOnce() -> FieldList) -> bool {
    matches!(custom.hook.code, Some(Code::Directive(Directive { holds: Some(holds), .. }))
        if !holds(custom, cx, outputs()))
}

pub(super) fn print(custom: &Custom, p: &mut Printer<'_>, outputs: FieldList, inputs: FieldList) {
    if let Some(Code::Directive(directive)) = custom.hook.code {
        (directive.print)(custom, p, outputs, inputs);
    }
}

/// A generated struct of directive arguments.
#[doc(hidden)]
pub trait Fields: Sized {
    fn take(cx: &Context, list: &mut FieldList) -> Option<Self>;

    fn put(self, cx: &Context, list: &mut FieldList);
}

#[derive(Clone, Copy)]
pub enum Item {
    Operand(Operand),
    Type(Type),
    Attribute(Attribute),
    Named(NamedAttribute),
    Region(Region),
    Block(Block),
    Text(&'static str),
    /// Closes an inner list of a list of lists.
    RunEnd,
    FieldEnd,
}

/// The values of a directive's fields, without their Rust types.
#[derive(Default)]
#[doc(hidden)]
pub struct FieldList {
    items: Vec<Item>,
    taken: usize,
}

#[doc(hidden)]
impl FieldList {
    fn of(cx: &Context, fields: impl Fields) -> Self {
        let mut list = Self::default();
        fields.put(cx, &mut list);
        list
    }

    pub(super) fn push(&mut self, items: impl IntoIterator<Item = Item>) {
        self.items.extend(items);
        self.items.push(Item::FieldEnd);
    }

    /// The items of the next field.
    pub(super) fn next(&mut self) -> &[Item] {
        let rest = self.items.get(self.taken..).unwrap_or_default();
        let field = rest.split(|item| matches!(item, Item::FieldEnd)).next().unwrap_or_default();
        self.taken += field.len() + 1;
        field
    }

    pub fn one<T: Element>(&mut self) -> Option<T> {
        self.next().first().and_then(T::of)
    }

    pub fn many<T: Element>(&mut self) -> Vec<T> {
        self.next().iter().filter_map(T::of).collect()
    }

    pub fn nested<T: Element>(&mut self) -> Vec<Vec<T>> {
        let runs = self.next().split_inclusive(|item| matches!(item, Item::RunEnd));
        runs.map(|run| run.iter().filter_map(T::of).collect()).collect()
    }

    pub fn stored<S: Stored>(&mut self, cx: &Context) -> Option<S::Owned> {
        S::read(cx, self.one()?).map(S::own)
    }

    pub fn put<T: Element>(&mut self, values: impl IntoIterator<Item = T>) {
        self.push(values.into_iter().map(T::item));
    }

    pub fn put_nested<T: Element>(&mut self, runs: Vec<Vec<T>>) {
        self.push(
            runs.into_iter().flat_map(|run| run.into_iter().map(T::item).chain([Item::RunEnd])),
        );
    }

    pub fn put_stored<S: Stored>(&mut self, cx: &Context, value: Option<S::Owned>) {
        self.put(value.and_then(|value| S::write(cx, S::lend(&value))));
    }
}

/// The lengths of the inner lists of a list of lists.
pub(super) fn run_lengths(items: &[Item]) -> SmallVec<[usize; 4]> {
    items.split_inclusive(|item| matches!(item, Item::RunEnd)).map(|run| run.len() - 1).collect()
}

/// What a field can hold.
pub trait Element: Sized {
    fn of(item: &Item) -> Option<Self>;

    fn item(self) -> Item;
}

macro_rules! elements {
    ($($variant:ident($ty:ty)),*) => {$(
        impl Element for $ty {
            fn of(item: &Item) -> Option<Self> {
                if let Item::$variant(value) = *item { Some(value) } else { None }
            }

            fn item(self) -> Item {
                Item::$variant(self)
            }
        }
    )*};
}

elements!(
    Operand(Operand),
    Type(Type),
    Attribute(Attribute),
    Named(NamedAttribute),
    Region(Region),
    Block(Block),
    Text(&'static str)
);
