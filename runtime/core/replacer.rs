//! Replacing what is inside types and attributes.

use rustc_hash::FxHashMap;

use crate::attributes::{ArrayAttr, AttrData, DictionaryAttr, DistinctAttr, OpaqueAttr, TypeAttr};
use crate::carried::{Carried, Held};
use crate::def::access::checked_data;
use crate::stack::with_stack;
use crate::types::{
    ComplexType, FunctionType, MemRefType, OpaqueType, RankedTensorType, TupleType, TypeData,
    UnrankedMemRefType, UnrankedTensorType, VectorType,
};
use crate::{Attribute, Context, Element, Invalid, NamedAttribute, Operation, Result, Type};

/// Replaces types and attributes wherever they are, and rebuilds what holds them.
///
/// ```
/// use opgen_runtime::types::{FunctionType, RankedTensorType};
/// use opgen_runtime::{Context, Replacer, Type};
///
/// let cx = &Context::new();
/// let takes = |element| FunctionType::new(cx, &[*RankedTensorType::new(cx, &[4], element)], &[]);
/// let mut narrow = Replacer::of_types(|cx, ty| (ty == Type::f64(cx)).then(|| Type::f32(cx)));
/// assert_eq!(narrow.ty(cx, *takes(Type::f64(cx))), Ok(*takes(Type::f32(cx))));
/// ```
pub struct Replacer<'f> {
    types: Rule<'f, Type>,
    attributes: Rule<'f, Attribute>,
    new_types: FxHashMap<Type, Type>,
    new_attributes: FxHashMap<Attribute, Attribute>,
}

type Rule<'f, T> = Box<dyn FnMut(&Context, T) -> Option<T> + 'f>;

impl<'f> Replacer<'f> {
    /// Each function is asked once about each type or attribute, from the outside in. What it gives is taken as it is.
    /// If it gives `None`, the [parts](Element::walk) are looked at.
    pub fn new(
        types: impl FnMut(&Context, Type) -> Option<Type> + 'f,
        attributes: impl FnMut(&Context, Attribute) -> Option<Attribute> + 'f,
    ) -> Self {
        let (new_types, new_attributes) = Default::default();
        Self { types: Box::new(types), attributes: Box::new(attributes), new_types, new_attributes }
    }

    /// Like [`new`](Self::new), for types alone.
    pub fn of_types(types: impl FnMut(&Context, Type) -> Option<Type> + 'f) -> Self {
        Self::new(types, |_, _| None)
    }

    /// Like [`new`](Self::new), for attributes alone.
    pub fn of_attributes(
        attributes: impl FnMut(&Context, Attribute) -> Option<Attribute> + 'f,
    ) -> Self {
        Self::new(|_, _| None, attributes)
    }

    /// `ty` with the replacements made. It is an error if something cannot hold its new part.
    pub fn ty(&mut self, cx: &Context, ty: Type) -> Result<Type, Invalid> {
        if let Some(&known) = self.new_types.get(&ty) {
            return Ok(known);
        }
        let new = match (self.types)(cx, ty) {
            Some(new) => new,
            None if self.changes_a_part(cx, Element::Type(ty))? => self.rebuild_type(cx, ty)?,
            None => ty,
        };
        self.new_types.insert(ty, new);
        Ok(new)
    }

    /// `attribute` with the replacements made. It is an error if something cannot hold its new part.
    pub fn attribute(&mut self, cx: &Context, attribute: Attribute) -> Result<Attribute, Invalid> {
        if let Some(&known) = self.new_attributes.get(&attribute) {
            return Ok(known);
        }
        let new = with_stack(|| match (self.attributes)(cx, attribute) {
            Some(new) => Ok(new),
            None if self.changes_a_part(cx, Element::Attribute(attribute))? => {
                self.rebuild_attribute(cx, attribute)
            }
            None => Ok(attribute),
        })?;
        self.new_attributes.insert(attribute, new);
        Ok(new)
    }

    /// Makes the replacements in the attributes of `op`, and in the types of its results and its blocks' arguments. The
    /// operations in it are left alone. On an error, nothing has changed.
    pub fn apply(&mut self, cx: &mut Context, op: Operation) -> Result {
        let outcome = cx.transaction(|cx| {
            for (index, old) in op.slots(cx).to_vec().into_iter().enumerate() {
                let new = self.optional(cx, old)?;
                op.set_slot(cx, index, new);
            }
            let entries = self.entries(cx, op.discardable_attributes(cx))?;
            if entries != op.discardable_attributes(cx) {
                op.change_discardable(cx, |all| *all = entries);
            }
            let properties = self.optional(cx, op.unregistered_properties(cx))?;
            op.set_unregistered_properties(cx, properties);
            for value in op.defined_values(cx).collect::<Vec<_>>() {
                let ty = self.ty(cx, value.ty(cx))?;
                value.set_type(cx, ty);
            }
            Ok(())
        });
        outcome
            .map_err(|error: Invalid| op.error(cx, format_args!("cannot be changed so: {error}")))
    }

    fn changes_a_part(&mut self, cx: &Context, element: Element) -> Result<bool, Invalid> {
        let mut parts = Vec::new();
        element.for_each_part(cx, |part| parts.push(part));
        parts.into_iter().try_fold(false, |changes, part| match part {
            Element::Type(ty) => Ok(changes || self.ty(cx, ty)? != ty),
            Element::Attribute(it) => Ok(changes || self.attribute(cx, it)? != it),
        })
    }

    fn rebuild_type(&mut self, cx: &Context, ty: Type) -> Result<Type, Invalid> {
        Ok(match *ty.storage(cx) {
            TypeData::Index | TypeData::None | TypeData::Integer { .. } | TypeData::Float(_) => ty,
            TypeData::Complex(element) => *ComplexType::try_new(cx, self.ty(cx, element)?)?,
            TypeData::Tuple(ref types) => *TupleType::new(cx, &self.list(cx, types)?),
            TypeData::Function { ref types, inputs } => {
                let types = self.list(cx, types)?;
                *FunctionType::new(cx, &types[..inputs], &types[inputs..])
            }
            TypeData::Vector { ref shape, element, ref scalable } => {
                *VectorType::try_new(cx, shape, self.ty(cx, element)?, scalable)?
            }
            TypeData::RankedTensor { ref shape, element, encoding } => {
                let encoding = self.optional(cx, encoding)?;
                *RankedTensorType::try_new(cx, shape, self.ty(cx, element)?, encoding)?
            }
            TypeData::UnrankedTensor { element } => {
                *UnrankedTensorType::try_new(cx, self.ty(cx, element)?)?
            }
            TypeData::MemRef { ref shape, element, layout, space } => {
                let (layout, space) = (self.optional(cx, layout)?, self.optional(cx, space)?);
                *MemRefType::try_new(cx, shape, self.ty(cx, element)?, layout, space)?
            }
            TypeData::UnrankedMemRef { element, space } => {
                *UnrankedMemRefType::try_new(cx, self.ty(cx, element)?, self.optional(cx, space)?)?
            }
            TypeData::Opaque { dialect, ref body } => {
                *OpaqueType::of_body(cx, dialect.as_str(cx), self.body(cx, body)?)
            }
            TypeData::Dialect(def, ref params) => {
                checked_data(cx, def, &mut self.parameters(cx, params)?)?
            }
        })
    }

    fn rebuild_attribute(&mut self, cx: &Context, old: Attribute) -> Result<Attribute, Invalid> {
        Ok(match *old.storage(cx) {
            AttrData::Type(ty) => *TypeAttr::new(cx, self.ty(cx, ty)?),
            AttrData::Array(ref values) => {
                let values = values.iter().map(|&value| self.attribute(cx, value));
                *ArrayAttr::new(cx, &values.collect::<Result<Vec<_>, _>>()?)
            }
            AttrData::Dictionary(ref entries) => {
                *DictionaryAttr::new(cx, &self.entries(cx, entries)?)
            }
            AttrData::Distinct { referenced, .. } => {
                *DistinctAttr::new(cx, self.attribute(cx, referenced)?)
            }
            AttrData::Opaque { dialect, ref body, ty } => {
                let ty = (ty != Type::NONE).then(|| self.ty(cx, ty)).transpose()?;
                *OpaqueAttr::of_body(cx, dialect.as_str(cx), self.body(cx, body)?, ty)
            }
            AttrData::Dialect(def, ref params) => {
                checked_data(cx, def, &mut self.parameters(cx, params)?)?
            }
            _ => old,
        })
    }

    fn list(&mut self, cx: &Context, types: &[Type]) -> Result<Vec<Type>, Invalid> {
        types.iter().map(|&ty| self.ty(cx, ty)).collect()
    }

    fn optional(
        &mut self,
        cx: &Context,
        it: Option<Attribute>,
    ) -> Result<Option<Attribute>, Invalid> {
        it.map(|attribute| self.attribute(cx, attribute)).transpose()
    }

    fn parameters(
        &mut self,
        cx: &Context,
        parameters: &[Option<Attribute>],
    ) -> Result<Vec<Option<Attribute>>, Invalid> {
        parameters.iter().map(|&parameter| self.optional(cx, parameter)).collect()
    }

    fn entries(
        &mut self,
        cx: &Context,
        entries: &[NamedAttribute],
    ) -> Result<Vec<NamedAttribute>, Invalid> {
        let replace = |&it: &NamedAttribute| {
            Ok(NamedAttribute { value: self.attribute(cx, it.value)?, ..it })
        };
        entries.iter().map(replace).collect()
    }

    fn body(&mut self, cx: &Context, body: &Carried) -> Result<Carried, Invalid> {
        let replace = |&it: &Held| Ok(Held { value: self.attribute(cx, it.value)?, ..it });
        let held: Vec<_> = body.held().iter().map(replace).collect::<Result<_, Invalid>>()?;
        Ok(Carried::new(cx, body.text(cx), &held))
    }
}

impl std::fmt::Debug for Replacer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replacer").finish_non_exhaustive()
    }
}
