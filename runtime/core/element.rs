//! Looking inside types and attributes.

use rustc_hash::FxHashSet;

use crate::attributes::AttrData;
use crate::types::TypeData;
use crate::{Attribute, Context, Operation, Type, Value};

/// A type or an attribute, either of which may hold the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
}

impl Element {
    /// This and all that is in it, once each, and each before what it holds.
    ///
    /// Numbers, strings, arrays of them and locations hold nothing.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Self> {
        let (mut pending, mut seen) = (vec![self], FxHashSet::default());
        std::iter::from_fn(move || {
            let next = std::iter::from_fn(|| pending.pop()).find(|&it| seen.insert(it))?;
            let start = pending.len();
            next.for_each_part(cx, |part| pending.push(part));
            pending[start..].reverse();
            Some(next)
        })
    }

    pub(crate) fn for_each_part(self, cx: &Context, mut visit: impl FnMut(Self)) {
        let mut visit_all = |types: &[Type], attributes: &mut dyn Iterator<Item = Attribute>| {
            types.iter().copied().map(Self::Type).for_each(&mut visit);
            attributes.map(Self::Attribute).for_each(&mut visit);
        };
        let none = &mut std::iter::empty();
        match self {
            Self::Type(ty) => match ty.storage(cx) {
                TypeData::Index
                | TypeData::None
                | TypeData::Integer { .. }
                | TypeData::Float(_) => {}
                TypeData::Tuple(types) | TypeData::Function { types, .. } => visit_all(types, none),
                &(TypeData::Complex(element)
                | TypeData::Vector { element, .. }
                | TypeData::UnrankedTensor { element }) => visit_all(&[element], none),
                &(TypeData::RankedTensor { element, encoding: other, .. }
                | TypeData::UnrankedMemRef { element, space: other }) => {
                    visit_all(&[element], &mut other.into_iter());
                }
                &TypeData::MemRef { element, layout, space, .. } => {
                    visit_all(&[element], &mut layout.into_iter().chain(space));
                }
                TypeData::Opaque { body, .. } => {
                    visit_all(&[], &mut body.held().iter().map(|held| held.value));
                }
                TypeData::Dialect(_, params) => {
                    visit_all(&[], &mut params.iter().flatten().copied())
                }
            },
            Self::Attribute(attribute) => match attribute.storage(cx) {
                &AttrData::Type(ty) => visit_all(&[ty], none),
                AttrData::Array(values) => visit_all(&[], &mut values.iter().copied()),
                AttrData::Dictionary(entries) => {
                    visit_all(&[], &mut entries.iter().map(|entry| entry.value));
                }
                &AttrData::Distinct { referenced, .. } => {
                    visit_all(&[], &mut std::iter::once(referenced));
                }
                AttrData::Opaque { body, ty, .. } => {
                    let own_type = (*ty != Type::NONE).then_some(*ty);
                    visit_all(own_type.as_slice(), &mut body.held().iter().map(|held| held.value));
                }
                AttrData::Dialect(_, params) => {
                    visit_all(&[], &mut params.iter().flatten().copied())
                }
                _ => {}
            },
        }
    }
}

impl Operation {
    /// The operation's attributes and properties, and the types of its results and its blocks' arguments.
    pub fn elements(self, cx: &Context) -> impl Iterator<Item = Element> {
        let discardable = self.discardable_attributes(cx).iter().map(|entry| entry.value);
        let own = self.slots(cx).iter().flatten().copied().chain(self.unregistered_properties(cx));
        let types = self.defined_values(cx).map(|value| Element::Type(value.ty(cx)));
        own.chain(discardable).map(Element::Attribute).chain(types)
    }

    /// Like [`elements`](Self::elements), for a walk that asks every op.
    #[inline]
    pub(crate) fn for_each_element(self, cx: &Context, mut visit: impl FnMut(Element)) {
        if self.is_registered(cx)
            && self.regions(cx).is_empty()
            && self.discardable_attributes(cx).is_empty()
        {
            self.slots(cx).iter().flatten().for_each(|&it| visit(Element::Attribute(it)));
            self.results(cx).iter().for_each(|it| visit(Element::Type(it.ty(cx))));
        } else {
            self.elements(cx).for_each(visit);
        }
    }

    pub(crate) fn defined_values(self, cx: &Context) -> impl Iterator<Item = Value> {
        let blocks = self.regions(cx).iter().flat_map(|region| region.blocks(cx));
        self.results(cx).iter().chain(blocks.flat_map(|block| block.arguments(cx))).copied()
    }
}
