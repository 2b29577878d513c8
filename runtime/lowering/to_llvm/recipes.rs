//! One pattern for all the ops that compute element by element, and a table for each dialect.

use std::marker::PhantomData;

use smallvec::{SmallVec, smallvec};

use super::code::Code;
use crate::conversion::Converted;
use crate::dialects::llvm::{
    ExtractValueOp, InsertValueOp, LLVMArrayType, PoisonOp, is_compatible,
};
use crate::rewrite::{Match, Rewriter, Root};
use crate::types::{ComplexType, FloatType, VectorType};
use crate::{Attribute, Context, Operation, Type, Value};

type Values = SmallVec<[Value; 3]>;

/// The most times that code is repeated, for the rows or the elements of a vector.
const MAX_REPEATS: i64 = 1 << 16;

/// What an op becomes, given its converted operands.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    /// The op of this name, with the same operands.
    Op(&'static str),
    One(fn(&mut Code<'_, '_>, &[Value]) -> Match<Value>),
    #[cfg(feature = "arith")]
    Two(fn(&mut Code<'_, '_>, &[Value]) -> Match<[Value; 2]>),
}

/// The recipes of a dialect.
pub(super) trait Table {
    fn recipe(name: &str) -> Option<Recipe>;

    /// Whether the op only moves bits, so that it can take a float that has become an integer.
    fn only_moves(_name: &str) -> bool {
        false
    }

    /// Gives `new` the flags of `old`, for which it stands alone.
    fn copy_flags(_cx: &mut Context, _old: Operation, _new: Operation) {}
}

/// An op that is in the table `T`.
pub(super) struct Listed<T>(Operation, Recipe, PhantomData<T>);

impl<T: Table> Root<Self> for Listed<T> {
    fn of(cx: &Context, op: Operation) -> Option<Self> {
        Some(Self(op, T::recipe(op.name(cx))?, PhantomData))
    }
}

pub(super) fn by_recipe<T: Table>(
    listed: Listed<T>,
    new: &Converted<'_>,
    rw: &mut Rewriter<'_>,
) -> Match {
    let Listed(op, recipe, _) = listed;
    if !T::only_moves(op.name(rw)) {
        op.operand_types(rw)
            .chain(op.result_types(rw))
            .try_for_each(|ty| has_arithmetic(rw, ty))?;
    }
    let types = new.result_types(rw)?;
    if new.all().len() != op.operands(rw).len() || types.len() != op.results(rw).len() {
        return Err("one of its values becomes several".into());
    }
    let vector = op.result(rw, 0).ty(rw).cast::<VectorType>(rw);
    let outer = vector.and_then(|it| it.shape(rw).split_last()).map_or(&[][..], |(_, outer)| outer);
    may_repeat_for(outer, "rows")?;
    let depth = outer.len();
    let mut code = Code { fastmath: fastmath(rw, op), rw, source: op, ty: types[0] };
    let results = by_rows(&mut code, depth, new.all(), &types, &|code, operands| match recipe {
        Recipe::Op(name) => {
            let result = code.typed(name, code.ty, operands);
            let built = result.defining_op(code.rw).ok_or("nothing was built")?;
            built.inherit_discardable_attributes(code.rw, op);
            T::copy_flags(code.rw, op, built);
            Ok(smallvec![result])
        }
        Recipe::One(build) => Ok(smallvec![build(code, operands)?]),
        #[cfg(feature = "arith")]
        Recipe::Two(build) => Ok(Values::from_slice(&build(code, operands)?)),
    })?;
    rw.replace(op, results)
}

pub(super) fn may_repeat_for(shape: &[i64], parts: &str) -> Match {
    match shape.iter().fold(1, |count, &size| size.saturating_mul(count)) {
        ..=MAX_REPEATS => Ok(()),
        _ => Err(format!("its vectors have more than {MAX_REPEATS} {parts}").into()),
    }
}

fn has_arithmetic(cx: &Context, ty: Type) -> Match {
    let element = ty.element_type_or_self(cx);
    let number =
        element.cast::<ComplexType>(cx).map_or(element, |complex| complex.element_type(cx));
    if number.is::<FloatType>(cx) && !is_compatible(cx, number) {
        return Err(format!("LLVM has no arithmetic on '{}'", number.display(cx)).into());
    }
    Ok(())
}

#[cfg(feature = "arith")]
fn fastmath(cx: &Context, op: Operation) -> Option<Attribute> {
    use crate::dialects::{arith, llvm};
    let flags = op.attribute(cx, "fastmath")?.cast::<arith::FastMathFlagsAttr>(cx)?.value(cx);
    (flags != arith::FastMathFlags::NONE)
        .then(|| llvm::FastmathFlagsAttr::new(cx, flags.into()).into())
}

#[cfg(not(feature = "arith"))]
fn fastmath(_: &Context, _: Operation) -> Option<Attribute> {
    None
}

type Row<'a> = dyn Fn(&mut Code<'_, '_>, &[Value]) -> Match<Values> + 'a;

/// Applies `row` to each vector in arrays that nest `depth` deep. An operand that is no array goes to each.
fn by_rows(
    code: &mut Code<'_, '_>,
    depth: usize,
    operands: &[Value],
    types: &[Type],
    row: &Row<'_>,
) -> Match<Values> {
    if depth == 0 {
        code.ty = types[0];
        return row(code, operands);
    }
    let arrays: Option<Vec<LLVMArrayType>> = types.iter().map(|ty| ty.cast(code.rw)).collect();
    let arrays = arrays.ok_or("its vectors do not become arrays")?;
    let inner: Vec<_> = arrays.iter().map(|array| array.element_type(code.rw)).collect();
    let mut results = Values::new();
    for &ty in types {
        results.push(PoisonOp::build(code.rw, ty)?.res(code.rw));
    }
    for position in 0..arrays[0].num_elements(code.rw) as i64 {
        let mut parts = Values::from_slice(operands);
        for part in &mut parts {
            if part.ty(code.rw).is::<LLVMArrayType>(code.rw) {
                *part = ExtractValueOp::build_at(code.rw, *part, &[position])?.res(code.rw);
            }
        }
        for (result, part) in results.iter_mut().zip(by_rows(code, depth - 1, &parts, &inner, row)?)
        {
            *result = InsertValueOp::build(code.rw, *result, part, &[position])?.res(code.rw);
        }
    }
    Ok(results)
}
