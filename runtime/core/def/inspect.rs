//! What `opgen diff` reads of a context: its definitions, and what an op or a value holds by them.

use std::ops::Range;

use opgen_schema::DataKind;

use super::{
    DataDef, OpDef, ParamDef, Params, SlotDef, Trait, access, codec, groups, slots, traits,
};
use crate::attributes::TypeAttr;
use crate::{Attribute, Context, Operation, Type};

/// The ops of a dialect.
pub fn ops(cx: &Context, dialect: &str) -> impl Iterator<Item = &'static OpDef> {
    cx.modules_of(dialect).iter().flat_map(|module| &module.linked().ops)
}

/// The types and attributes of a dialect, and those of others that come with it.
pub fn data(cx: &Context, dialect: &str) -> impl Iterator<Item = &'static DataDef> {
    cx.modules_of(dialect).iter().flat_map(|module| module.own_data())
}

/// Such as `!toy.struct`.
pub fn data_name(def: &DataDef) -> String {
    format!("{}{def:?}", if def.kind == DataKind::Type { '!' } else { '#' })
}

pub fn is_carried(def: &DataDef) -> bool {
    def.is_opaque()
}

/// Whether the op's custom form can be read and written with the hooks at hand.
pub fn has_syntax(def: &OpDef) -> bool {
    def.has_syntax()
}

/// Whether having the trait can make the verifier refuse an op.
pub fn can_refuse(native: Trait) -> bool {
    traits::has_check(native) || matches!(native, Trait::IsolatedFromAbove | Trait::SymbolTable)
}

pub fn slot_admits(cx: &Context, slot: &SlotDef, value: Attribute) -> bool {
    slots::convert(slot, cx, value) == Ok(value) && slots::check(slot, cx, value).is_ok()
}

/// `value` must be a stored form of the parameter's codec.
pub fn param_admits(cx: &Context, param: &ParamDef, value: Attribute) -> bool {
    let mut tests = param.class.into_iter().chain(param.constraint.iter().map(|it| it.predicate));
    tests.all(|test| codec::satisfies(&param.codec, cx, value, test))
}

/// What a slot holds, or else its default.
pub fn slot_value(cx: &Context, op: Operation, def: &OpDef, slot: usize) -> Option<Attribute> {
    op.slots(cx)[slot].or_else(|| slots::default(&def.slots[slot], cx))
}

/// The positions of each group of operands, and of each group of results.
pub fn value_groups(cx: &Context, op: Operation, def: &OpDef) -> [Vec<Range<usize>>; 2] {
    [(&def.operands, op.operands(cx)), (&def.results, op.results(cx))].map(|(declared, values)| {
        groups::ranges(declared, cx, op.slots(cx), values.len()).collect()
    })
}

/// The attribute with these parameters, or the type in a type attribute, if they are valid.
pub fn make(cx: &Context, def: &'static DataDef, params: &mut Params) -> Option<Attribute> {
    match def.kind {
        DataKind::Attribute => access::checked_data(cx, def, params).ok(),
        DataKind::Type => {
            Some(TypeAttr::new(cx, access::checked_data::<Type>(cx, def, params).ok()?).into())
        }
    }
}

/// The elements of an array or a dense array.
pub fn list_items(cx: &Context, list: Attribute) -> Option<Vec<Attribute>> {
    codec::list_items(cx, list)
}

/// The reverse of [`make`].
pub fn parts(cx: &Context, value: Attribute) -> Option<(&'static DataDef, &Params)> {
    value.cast::<TypeAttr>(cx).map_or_else(|| value.data(cx), |ty| ty.value(cx).data(cx))
}
