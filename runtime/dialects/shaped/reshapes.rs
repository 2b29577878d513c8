//! Merging `collapse_shape` and `expand_shape` with each other, and with casts.

use std::cmp::Ordering;

use super::rewriting::{Family, is_size, materialize, with_constants};
use super::{DYNAMIC, collapsed_size, dynamic_count, shape_of};
use crate::dialects::arith;
use crate::indices::Mixed;
use crate::rewrite::{Match, Rewriter, require};
use crate::{Context, Operation, Type, Value};

type Groups = Vec<Vec<i64>>;

/// A `collapse_shape` or an `expand_shape`.
pub struct Regrouping {
    pub source: Value,
    pub ty: Type,
    /// For each dimension of the type of lower rank, those of the other.
    pub groups: Groups,
    /// The sizes of the result, if it is expanded.
    pub sizes: Option<Vec<Mixed>>,
}

pub trait Regroup: Family {
    fn regrouping(cx: &Context, op: Operation) -> Option<Regrouping>;

    /// Builds the op, and declines if it is not valid.
    fn build(rw: &mut Rewriter<'_>, regrouping: &Regrouping) -> Match<Value>;

    /// The type that the result has if its shape is `shape`. The `ty` of `regrouping` is one that it once had.
    fn result_type(cx: &Context, regrouping: &Regrouping, shape: &[i64]) -> Option<Type>;

    /// Whether the elements of a `ty` are in row-major order with no gaps.
    fn is_plain(cx: &Context, ty: Type) -> bool;
}

/// [`Regroup::regrouping`] and [`Regroup::build`], for the two ops that are in scope.
macro_rules! regrouping_ops {
    () => {
        fn regrouping(cx: &Context, op: Operation) -> Option<Regrouping> {
            let (groups, sizes) = match op.cast::<ExpandShapeOp>(cx) {
                Some(op) => (op.reassociation(cx), Some(op.sizes(cx))),
                None => (op.cast::<CollapseShapeOp>(cx)?.reassociation(cx), None),
            };
            Some(Regrouping {
                source: op.operand(cx, 0),
                ty: op.result(cx, 0).ty(cx),
                groups,
                sizes,
            })
        }

        fn build(rw: &mut Rewriter<'_>, regrouping: &Regrouping) -> Match<Value> {
            let Regrouping { source, ty, groups, sizes } = regrouping;
            let Some((numbers, values)) = sizes.as_deref().map(Mixed::split) else {
                let op = CollapseShapeOp::build(rw, *ty, *source, groups)?;
                return Ok(op.verify_op(rw).map(|()| op.result(rw))?);
            };
            let op = ExpandShapeOp::build(rw, *ty, *source, groups, &values, &numbers)?;
            Ok(op.verify_op(rw).map(|()| op.result(rw))?)
        }
    };
}
pub(in crate::dialects) use regrouping_ops;

fn shape(cx: &Context, ty: Type) -> &[i64] {
    shape_of(cx, ty).unwrap_or_default()
}

fn sizes_of(shape: &[i64], group: &[i64]) -> Vec<i64> {
    group.iter().map(|&dim| shape[dim as usize]).collect()
}

/// What `op` gives back unchanged: its source, or that of an op which it undoes.
pub fn unchanged<F: Regroup>(cx: &Context, op: Operation) -> Option<Value> {
    let outer = F::regrouping(cx, op)?;
    if outer.source.ty(cx) == outer.ty {
        return Some(outer.source);
    }
    let inner = F::regrouping(cx, outer.source.defining_op(cx)?)?;
    // Two dynamic sizes of one product may have been split differently.
    let shape = shape(cx, outer.ty);
    let is_determined = |sizes: &[i64]| dynamic_count(sizes) <= usize::from(!sizes.contains(&0));
    let keeps_sizes = is_determined(shape)
        || (inner.groups == outer.groups
            && (outer.sizes.is_none()
                || outer.groups.iter().all(|group| is_determined(&sizes_of(shape, group)))));
    (inner.source.ty(cx) == outer.ty && keeps_sizes).then_some(inner.source)
}

/// Makes `op` and the op that gives its source one.
pub fn merge_regroupings<F: Regroup>(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let outer = F::regrouping(rw, op).ok_or("it regroups nothing")?;
    let inner = outer.source.defining_op(rw).and_then(|inner| F::regrouping(rw, inner));
    let inner = inner.ok_or("the source is not regrouped")?;
    let (source, ty) = (inner.source, outer.ty);
    require(
        [source.ty(rw), inner.ty, ty].iter().all(|&ty| F::is_plain(rw, ty)),
        "a type has a layout",
    )?;
    let (from, to) = (shape(rw, source.ty(rw)).to_vec(), shape(rw, ty).to_vec());
    let order = from.len().cmp(&to.len());
    let (groups, sizes) = match (inner.sizes, outer.sizes) {
        (None, None) => (nest(&outer.groups, &inner.groups), None),
        (Some(_), sizes @ Some(_)) => (nest(&inner.groups, &outer.groups), sizes),
        (Some(_), None) if order == Ordering::Equal => {
            require(inner.groups == outer.groups, "the groups differ")?;
            return F::replace(rw, op, source);
        }
        (Some(_), None) if order == Ordering::Greater => {
            (coarsen(&inner.groups, &outer.groups)?, None)
        }
        (Some(sizes), None) => {
            let groups = coarsen(&outer.groups, &inner.groups)?;
            let sizes = outer.groups.iter().map(|group| product(rw, &sizes, group));
            (groups, Some(sizes.collect::<Match<_>>()?))
        }
        (None, Some(sizes)) => match order {
            Ordering::Equal => return Err("the ranks are equal".into()),
            Ordering::Greater => (refine((&from, &inner.groups), (&to, &outer.groups))?, None),
            Ordering::Less => (refine((&to, &outer.groups), (&from, &inner.groups))?, Some(sizes)),
        },
    };
    let merged = F::build(rw, &Regrouping { source, ty, groups, sizes })?;
    rw.replace(op, [merged])
}

/// Regroups what a cast took sizes from, and casts afterwards.
pub fn regroup_before_cast<F: Regroup>(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let mut new = F::regrouping(rw, op).ok_or("it regroups nothing")?;
    new.source = F::before_cast(rw, new.source).ok_or("the source is no cast that forgets")?;
    let collapsed =
        |shape: &[i64]| Vec::from_iter(new.groups.iter().map(|it| collapsed_size(shape, it)));
    let known = shape(rw, new.source.ty(rw));
    let result = match &mut new.sizes {
        None => collapsed(known),
        // The constant sizes of a group move into the type where the size that they split is known.
        Some(sizes) => {
            let (old, mut result) = (sizes.clone(), shape(rw, new.ty).to_vec());
            let constants = with_constants(rw, &old, is_size);
            let groups = new.groups.iter().zip(known).filter(|(_, size)| **size != DYNAMIC);
            for dim in groups.flat_map(|(group, _)| group).map(|&dim| dim as usize) {
                // A known size is greater than a dynamic one.
                (sizes[dim], result[dim]) =
                    (constants[dim], result[dim].max(constants[dim].number()));
            }
            require(*sizes != old, "no size is a constant")?;
            let ty = F::with_shape(rw, new.source.ty(rw), &collapsed(&result));
            new.source = F::cast(rw, new.source, ty.ok_or("a size overflows")?)?;
            result
        }
    };
    new.ty = F::result_type(rw, &new, &result).ok_or("a group is not contiguous")?;
    let value = F::build(rw, &new)?;
    value.defining_op(rw).ok_or("nothing was built")?.inherit_discardable_attributes(rw, op);
    F::replace(rw, op, value)
}

/// Each of the groups `outer`, with its members replaced by the groups of `inner` that they stand for.
fn nest(outer: &Groups, inner: &Groups) -> Groups {
    let members =
        |group: &Vec<i64>| group.iter().flat_map(|&at| &inner[at as usize]).copied().collect();
    outer.iter().map(members).collect()
}

/// For each of the groups `coarse`, the positions of the groups of `fine` that make it up.
fn coarsen(fine: &Groups, coarse: &Groups) -> Match<Groups> {
    let mut ends = (0..).zip(fine.iter().map(|group| group.last()));
    let members = |group: &Vec<i64>| {
        let mut members = Vec::new();
        loop {
            let (position, end) =
                ends.next().filter(|(_, end)| *end <= group.last()).ok_or("the groups cross")?;
            members.push(position);
            if end == group.last() {
                return Ok(members);
            }
        }
    };
    coarse.iter().map(members).collect()
}

/// The size of the dimension that `group` of `sizes` collapses to.
fn product(rw: &mut Rewriter<'_>, sizes: &[Mixed], group: &[i64]) -> Match<Mixed> {
    let (numbers, values) =
        Mixed::split(&group.iter().map(|&dim| sizes[dim as usize]).collect::<Vec<_>>());
    let known = numbers
        .iter()
        .filter(|&&size| size != DYNAMIC)
        .try_fold(1i64, |all, &size| all.checked_mul(size));
    let known = Mixed::Static(known.ok_or("the size overflows")?);
    let Some((&first, rest)) = values.split_first() else { return Ok(known) };
    let factors = [rest, &[materialize(rw, known)?]].concat();
    let multiply = |all, factor| arith::MulIOp::build(rw, all, factor).map(|op| op.result(rw));
    Ok(factors.into_iter().try_fold(first, multiply)?.into())
}

/// The groups that take the shape `large` to `small`, given groups of each that come to the same sizes.
fn refine(large: (&[i64], &Groups), small: (&[i64], &Groups)) -> Match<Groups> {
    let parts = |(shape, groups): (&[i64], &Groups)| match groups.is_empty() {
        true => vec![shape.to_vec()],
        false => groups.iter().map(|group| sizes_of(shape, group)).collect(),
    };
    let mut lengths = Vec::new();
    for (large, small) in parts(large).iter().zip(&parts(small)) {
        lengths
            .extend(group_lengths(large, small).ok_or("the sizes do not show how to group them")?);
    }
    let mut dims = 0..;
    Ok(lengths.into_iter().map(|length| dims.by_ref().take(length).collect()).collect())
}

/// How many of the sizes `large` each of `small` is the product of, if both have one product and that settles it.
fn group_lengths(large: &[i64], small: &[i64]) -> Option<Vec<usize>> {
    if dynamic_count(small) > 1 || small.contains(&0) {
        return None;
    }
    let Some(open) = small.iter().position(|&size| size == DYNAMIC) else {
        let mut lengths = leading_lengths(large.iter(), small.iter())?;
        // What is left over has size 1.
        let rest = large.len() - lengths.iter().sum::<usize>();
        *lengths.last_mut()? += rest;
        return Some(lengths);
    };
    let before = leading_lengths(large.iter(), small[..open].iter())?;
    let after = leading_lengths(large.iter().rev(), small[open + 1..].iter().rev())?;
    let between =
        large.len().checked_sub(before.iter().chain(&after).sum()).filter(|&count| count > 0)?;
    Some(before.into_iter().chain([between]).chain(after.into_iter().rev()).collect())
}

/// How many of the static sizes `large`, from the first on, each of `small` takes.
fn leading_lengths<'a>(
    mut large: impl Iterator<Item = &'a i64>,
    small: impl Iterator<Item = &'a i64>,
) -> Option<Vec<usize>> {
    let length = |&wanted: &i64| {
        let (mut product, mut length) = (1i64, 0);
        while length == 0 || product < wanted {
            product = product.checked_mul(*large.next().filter(|&&size| size > 0)?)?;
            length += 1;
        }
        (product == wanted).then_some(length)
    };
    small.map(length).collect()
}
