//! The bodies of generated accessors and setters.

use super::expr::Datum;
use super::stored::Stored;
use super::{Arity, DataDef, OpDef, OpKey, Params, Values, groups};
use crate::attributes::TypeAttr;
use crate::def::slots;
use crate::{Attribute, Block, Context, Invalid, Operation, Region, Result, Type, Value, View};

const REGISTERED: &str = "a view is of a registered op";

/// The view of a generated type or attribute.
pub trait DataView: Copy {
    fn def() -> &'static DataDef;
}

#[inline]
pub fn is_op(cx: &Context, op: Operation, key: OpKey) -> bool {
    op.has_key(cx, key) && !cx.is_malformed(op)
}

#[inline]
fn def(cx: &Context, op: Operation) -> &'static OpDef {
    op.def(cx).expect(REGISTERED)
}

#[cold]
#[track_caller]
pub(crate) fn invalid(cx: &Context, op: Operation, member: &str) -> ! {
    panic!(
        "'{}' has no valid '{member}'; verify an op that was not made by its builder",
        op.name(cx)
    )
}

impl Operation {
    #[inline]
    pub(crate) fn operand_group(self, cx: &Context, group: usize) -> &[Value] {
        let op = self.open(cx);
        op.kind().def.expect(REGISTERED).values_of(cx, op, Values::Operand(group))
    }

    #[inline]
    pub(crate) fn result_group(self, cx: &Context, group: usize) -> &[Value] {
        let op = self.open(cx);
        op.kind().def.expect(REGISTERED).values_of(cx, op, Values::Result(group))
    }
}

pub fn operands(cx: &Context, op: Operation, group: usize) -> &[Value] {
    op.operand_group(cx, group)
}

pub fn optional_operand(cx: &Context, op: Operation, group: usize) -> Option<Value> {
    op.operand_group(cx, group).first().copied()
}

#[track_caller]
pub fn operand(cx: &Context, op: Operation, group: usize) -> Value {
    optional_operand(cx, op, group)
        .unwrap_or_else(|| invalid(cx, op, def(cx, op).operands.groups[group].name))
}

pub fn nested_operands(cx: &Context, op: Operation, group: usize) -> Vec<&[Value]> {
    let Arity::Nested(slot) = def(cx, op).operands.groups[group].arity else { return Vec::new() };
    groups::split(op.operand_group(cx, group), groups::sizes(cx, op.slots(cx)[slot])).collect()
}

pub fn set_operand(cx: &mut Context, op: Operation, group: usize, value: Value) {
    let open = op.open(cx);
    match groups::range(&def(cx, op).operands, cx, open, open.operands().len(), group) {
        range if range.len() == 1 => op.set_operand(cx, range.start, value),
        _ => set_operands(cx, op, group, &[value]),
    }
}

#[track_caller]
pub fn set_operands(cx: &mut Context, op: Operation, group: usize, values: &[Value]) {
    let declared = &def(cx, op).operands;
    let mut all = op.operands(cx).to_vec();
    let ranges: Vec<_> = groups::ranges(declared, cx, op.slots(cx), all.len()).collect();
    let sizes = ranges.iter().enumerate();
    let sizes = sizes.map(|(i, range)| if i == group { values.len() } else { range.len() });
    assert!(
        !groups::are_uneven(declared, sizes.clone()),
        "the variadic operands of '{}' have one length: change it with `set_operands`",
        op.name(cx)
    );
    all.splice(ranges[group].clone(), values.iter().copied());
    op.replace_operands(cx, &all);
    if let Some(slot) = declared.sizes {
        let sizes = groups::sizes_attribute(cx, sizes);
        op.set_slot(cx, slot, Some(sizes));
    }
}

pub fn set_nested_operands(cx: &mut Context, op: Operation, group: usize, lists: &[&[Value]]) {
    set_operands(cx, op, group, &lists.concat());
    if let Arity::Nested(slot) = def(cx, op).operands.groups[group].arity {
        let sizes = groups::sizes_attribute(cx, lists.iter().map(|list| list.len()));
        op.set_slot(cx, slot, Some(sizes));
    }
}

pub fn results(cx: &Context, op: Operation, group: usize) -> &[Value] {
    op.result_group(cx, group)
}

pub fn optional_result(cx: &Context, op: Operation, group: usize) -> Option<Value> {
    op.result_group(cx, group).first().copied()
}

#[track_caller]
pub fn result(cx: &Context, op: Operation, group: usize) -> Value {
    optional_result(cx, op, group)
        .unwrap_or_else(|| invalid(cx, op, def(cx, op).results.groups[group].name))
}

#[track_caller]
pub fn operand_type<V: View<Handle = Type>>(cx: &Context, op: Operation, group: usize) -> V {
    let ty = operand(cx, op, group).ty(cx).cast(cx);
    ty.unwrap_or_else(|| invalid(cx, op, def(cx, op).operands.groups[group].name))
}

#[track_caller]
pub fn result_type<V: View<Handle = Type>>(cx: &Context, op: Operation, group: usize) -> V {
    let ty = result(cx, op, group).ty(cx).cast(cx);
    ty.unwrap_or_else(|| invalid(cx, op, def(cx, op).results.groups[group].name))
}

/// The variadic regions, which come last.
pub fn regions(cx: &Context, op: Operation, first: usize) -> &[Region] {
    op.regions(cx).get(first..).unwrap_or_default()
}

#[track_caller]
pub fn successor(cx: &Context, op: Operation, index: usize) -> Block {
    successors(cx, op, index)
        .first()
        .copied()
        .unwrap_or_else(|| invalid(cx, op, def(cx, op).successors[index].name))
}

/// The variadic successors, which come last.
pub fn successors(cx: &Context, op: Operation, first: usize) -> &[Block] {
    op.successors(cx).get(first..).unwrap_or_default()
}

pub fn set_successors(cx: &mut Context, op: Operation, first: usize, blocks: &[Block]) {
    let all: Vec<Block> = op.successors(cx).iter().take(first).chain(blocks).copied().collect();
    op.set_successors(cx, &all);
}

/// The value in a slot, or its default.
#[track_caller]
pub fn slot<S: Stored>(cx: &Context, op: Operation, index: usize) -> S::Read<'_> {
    let def = || &def(cx, op).slots[index];
    let value = op.slots(cx)[index].or_else(|| slots::default(def(), cx));
    value.and_then(|value| S::read(cx, value)).unwrap_or_else(|| invalid(cx, op, def().name))
}

pub fn optional_slot<S: Stored>(cx: &Context, op: Operation, index: usize) -> Option<S::Read<'_>> {
    S::read(cx, op.slots(cx)[index]?)
}

pub fn owned_slot<S: Stored>(cx: &Context, op: Operation, index: usize) -> Option<S::Owned> {
    optional_slot::<S>(cx, op, index).map(S::own)
}

pub fn flag(cx: &Context, op: Operation, index: usize) -> bool {
    optional_slot::<super::stored::Flag>(cx, op, index) == Some(true)
}

pub fn set_slot<S: Stored>(
    cx: &mut Context,
    op: Operation,
    index: usize,
    value: Option<S::Given<'_>>,
) {
    let value = value
        .and_then(|value| S::write(cx, value))
        .or_else(|| slots::filling(&def(cx, op).slots[index], cx));
    op.set_slot(cx, index, value);
}

/// A type or an attribute.
pub trait Data: Copy + Into<Datum<'static>> {
    fn of(cx: &Context, def: &'static DataDef, params: &Params) -> Self;

    fn parts(self, cx: &Context) -> Option<(&'static DataDef, &Params)>;

    /// An attribute as it is, and a type in a type attribute: the form that a [`DataDef`]'s hooks take.
    fn wrap(self, cx: &Context) -> Attribute;

    fn unwrap(cx: &Context, wrapped: Attribute) -> Option<Self>;
}

impl Data for Type {
    fn of(cx: &Context, def: &'static DataDef, params: &Params) -> Self {
        Self::of_def(cx, def, params)
    }

    fn parts(self, cx: &Context) -> Option<(&'static DataDef, &Params)> {
        self.data(cx)
    }

    fn wrap(self, cx: &Context) -> Attribute {
        TypeAttr::new(cx, self).into()
    }

    fn unwrap(cx: &Context, wrapped: Attribute) -> Option<Self> {
        Some(wrapped.cast::<TypeAttr>(cx)?.value(cx))
    }
}

impl Data for Attribute {
    fn of(cx: &Context, def: &'static DataDef, params: &Params) -> Self {
        Self::of_def(cx, def, params)
    }

    fn parts(self, cx: &Context) -> Option<(&'static DataDef, &Params)> {
        self.data(cx)
    }

    fn wrap(self, _: &Context) -> Attribute {
        self
    }

    fn unwrap(_: &Context, wrapped: Attribute) -> Option<Self> {
        Some(wrapped)
    }
}

pub fn is_data(cx: &Context, data: impl Data, def: &'static DataDef) -> bool {
    match data.parts(cx) {
        Some((own, _)) => own == def,
        None => def.is_opaque() && data.into().is_of(cx, def),
    }
}

pub fn optional_parameter<S: Stored>(
    cx: &Context,
    data: impl Data,
    index: usize,
) -> Option<S::Read<'_>> {
    S::read(cx, data.parts(cx)?.1[index]?)
}

#[track_caller]
pub fn parameter<S: Stored>(cx: &Context, data: impl Data, index: usize) -> S::Read<'_> {
    optional_parameter::<S>(cx, data, index)
        .expect("a parameter is checked when its type or attribute is made")
}

pub fn store<S: Stored>(cx: &Context, value: Option<S::Given<'_>>) -> Option<Attribute> {
    S::write(cx, value?)
}

pub fn new_data<D: Data>(cx: &Context, def: &'static DataDef, params: &mut Params) -> D {
    def.fill_defaults(cx, params);
    D::of(cx, def, params)
}

pub fn checked_data<D: Data>(
    cx: &Context,
    def: &'static DataDef,
    params: &mut Params,
) -> Result<D, Invalid> {
    let data: D = new_data(cx, def, params);
    def.check(cx, data.wrap(cx), params).map(|()| data).map_err(Invalid)
}
