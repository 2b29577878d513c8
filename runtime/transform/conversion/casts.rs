//! The casts between converted and unconverted code.

use opgen_core::builtin::UnrealizedConversionCastOp as Cast;
use opgen_core::interfaces::WrapperOpInterface;
use opgen_core::{Block, InsertionPoint, Operation, Trait, Type, Value};
use smallvec::SmallVec;

use crate::rewrite::Rewriter;

pub(super) type Values = SmallVec<[Value; 2]>;

/// So many casts after a definition are looked at for one to use again.
const NEARBY: usize = 16;

/// `values` as one `ty`. Unless they are that already, or a cast of it, this builds a cast at the insertion point.
pub fn cast(rw: &mut Rewriter<'_>, values: &[Value], ty: Type) -> Value {
    existing(rw, values, &[ty]).unwrap_or_else(|| build(rw, values, &[ty]))[0]
}

/// `value` as `types`, for `user`. A new cast follows the definition, where other users can share it.
pub(super) fn for_user(
    rw: &mut Rewriter<'_>,
    value: Value,
    types: &[Type],
    user: Operation,
) -> Values {
    if let Some(values) = existing(rw, &[value], types) {
        return values;
    }
    let ends_block =
        |op: Operation| op.next(rw).is_none() && op.might_have_trait(rw, Trait::Terminator);
    // A wrapper holds nothing but what it wraps.
    let has_room = |block: Block| {
        block.parent_op(rw).is_none_or(|it| it.interface::<dyn WrapperOpInterface>(rw).is_none())
    };
    let (point, first) = match (value.defining_op(rw), value.parent_block(rw)) {
        (Some(op), Some(_)) if !ends_block(op) => (InsertionPoint::After(op), op.next(rw)),
        (None, Some(block)) if has_room(block) => {
            (InsertionPoint::Start(block), block.first_op(rw))
        }
        (_, home) => {
            let is_cramped = |op: &Operation| {
                op.parent_block(rw).is_some_and(|it| Some(it) != home && !has_room(it))
            };
            let outside =
                std::iter::once(user).chain(user.ancestors(rw)).find(|op| !is_cramped(op));
            (InsertionPoint::Before(outside.unwrap_or(user)), None)
        }
    };
    let following = std::iter::successors(first, |&op| op.next(rw).filter(|_| op != user));
    let mut nearby = following.take(NEARBY).map_while(|op| op.cast::<Cast>(rw));
    let fits = |it: &Cast| {
        **it != user && it.inputs(rw) == [value] && it.result_types(rw).eq(types.iter().copied())
    };
    if let Some(known) = nearby.find(fits) {
        return known.outputs(rw).into();
    }
    let location = value.location(rw);
    let mut there = rw.nested(point);
    there.set_location(location);
    build(&mut there, &[value], types)
}

fn existing(rw: &Rewriter<'_>, values: &[Value], types: &[Type]) -> Option<Values> {
    let fit = |values: &[Value]| values.iter().map(|it| it.ty(rw)).eq(types.iter().copied());
    if types.is_empty() || fit(values) {
        return Some(Values::from_slice(&values[..types.len()]));
    }
    let source = values.first()?.defined_by::<Cast>(rw).filter(|it| it.outputs(rw) == values)?;
    fit(source.inputs(rw)).then(|| Values::from_slice(source.inputs(rw)))
}

fn build(rw: &mut Rewriter<'_>, values: &[Value], types: &[Type]) -> Values {
    let mut state = rw.state(Cast::NAME);
    state.add_operands(values.iter().copied()).add_results(types.iter().copied());
    rw.create(state).results(rw).into()
}
