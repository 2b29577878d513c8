//! What the rewrites of shaped values share.

use super::{DYNAMIC, shape_of};
use crate::attributes::IntegerAttr;
use crate::dialects::arith::ArithDialect;
use crate::hooks::Verify;
use crate::indices::{Mixed, Slice};
use crate::rewrite::{Folded, Match, MaterializeConstant, Rewriter, require};
use crate::{Context, Operation, Type, Value};

/// The memrefs or the tensors, as far as the rules for both need to tell them apart.
pub trait Family {
    /// Whether the dialect's `cast` can go from one type to the other.
    fn can_cast(cx: &Context, from: Type, to: Type) -> bool;

    fn build_cast(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Match<Value>;

    /// What `value` is a cast of, if the cast only forgets numbers.
    fn before_cast(cx: &Context, value: Value) -> Option<Value>;

    /// The ranked `ty` with another shape of its rank.
    fn with_shape(cx: &Context, ty: Type, shape: &[i64]) -> Option<Type>;

    /// `value` as a `ty`.
    fn cast(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Match<Value> {
        if value.ty(rw) == ty {
            return Ok(value);
        }
        require(Self::can_cast(rw, value.ty(rw), ty), "the types contradict each other")?;
        Self::build_cast(rw, value, ty)
    }

    /// Replaces `op` by `value`, cast to the type of its result.
    fn replace(rw: &mut Rewriter<'_>, op: Operation, value: Value) -> Match {
        let value = Self::cast(rw, value, op.result(rw, 0).ty(rw))?;
        rw.replace(op, [value])
    }

    /// Finishes a change to `op`: its result gets the type `ty`, and is cast back for its users. This declines if the
    /// op is then invalid, as it is when a constant that was moved into it is out of bounds.
    fn retype<V: Verify + Into<Operation> + Copy>(rw: &mut Rewriter<'_>, op: V, ty: Type) -> Match {
        let result = op.into().result(rw, 0);
        let old = result.ty(rw);
        if old != ty {
            result.set_type(rw, ty);
            rw.move_after(op);
            let cast = Self::cast(rw, result, old)?;
            result.replace_uses_if(rw, cast, |cx, used| Some(used.user()) != cast.defining_op(cx));
        }
        Ok(op.verify_op(rw)?)
    }
}

pub fn index_attribute(cx: &Context, number: i64) -> IntegerAttr {
    IntegerAttr::new(cx, Type::index(cx), number)
}

/// `index` as a value, which for a number is a new constant.
pub fn materialize(rw: &mut Rewriter<'_>, index: Mixed) -> Match<Value> {
    let (ty, number) = match index {
        Mixed::Static(number) => (Type::index(rw), index_attribute(rw, number)),
        Mixed::Dynamic(value) => return Ok(value),
    };
    Ok(ArithDialect::materialize_constant(rw, number.into(), ty)
        .ok_or("there is no such constant")?)
}

/// `list` with a number in place of each constant that `fits`.
pub fn with_constants(cx: &Context, list: &[Mixed], fits: fn(i64) -> bool) -> Vec<Mixed> {
    let known =
        |index: Mixed| index.constant(cx).filter(|&number| number != DYNAMIC && fits(number));
    list.iter().map(|&index| known(index).map_or(index, Mixed::Static)).collect()
}

pub fn is_size(number: i64) -> bool {
    number >= 0
}

/// The shape and the operands that `sizes` come to once constants are moved into the shape. It declines if none is.
pub fn more_static_sizes(
    cx: &Context,
    shape: &[i64],
    sizes: &[Value],
) -> Match<(Vec<i64>, Vec<Value>)> {
    let (shape, rest) = Mixed::split(&with_constants(cx, &Mixed::join(shape, sizes), is_size));
    require(rest.len() < sizes.len(), "no size is a constant that a type can hold")?;
    Ok((shape, rest))
}

/// `slice` with numbers in place of constants. It declines if there are none.
pub fn more_static_slice(cx: &Context, slice: &Slice) -> Match<Slice> {
    let known = Slice {
        offsets: with_constants(cx, &slice.offsets, is_size),
        sizes: with_constants(cx, &slice.sizes, is_size),
        strides: with_constants(cx, &slice.strides, |stride| stride != 0),
    };
    require(known != *slice, "no operand is a constant that the op can hold")?;
    Ok(known)
}

/// Whether `slice` takes neighbouring elements from the first on, and has these `sizes`.
pub fn is_leading_slice(cx: &Context, slice: &Slice, sizes: &[Mixed]) -> bool {
    slice.is_same(cx, &Slice::contiguous(&vec![Mixed::Static(0); sizes.len()], sizes))
}

/// Whether `slice` is known to take all of a `ty`.
pub fn is_whole_slice(cx: &Context, slice: &Slice, ty: Type) -> bool {
    let shape = shape_of(cx, ty).filter(|shape| !shape.contains(&DYNAMIC));
    shape.is_some_and(|shape| is_leading_slice(cx, slice, &Mixed::join(shape, &[])))
}

/// Whether each number of `a` is known wherever that of `b` is.
pub fn knows_as_much(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a != DYNAMIC || b == DYNAMIC)
}

/// Folds a `dim` by the type of its `source`, or else by the sizes that the op which made that was `given`.
pub fn fold_dim(
    cx: &Context,
    source: Value,
    index: Option<IntegerAttr>,
    given: fn(&Context, Value) -> Option<Vec<Mixed>>,
) -> Option<Folded> {
    let dim = usize::try_from(index?.value(cx)?).ok()?;
    let size = match *shape_of(cx, source.ty(cx))?.get(dim)? {
        DYNAMIC => *given(cx, source)?.get(dim)?,
        size => Mixed::Static(size),
    };
    Some(match size {
        Mixed::Static(number) => index_attribute(cx, number).into(),
        Mixed::Dynamic(value) => value.into(),
    })
}
