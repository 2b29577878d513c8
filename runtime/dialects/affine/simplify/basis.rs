//! `linearize_index` and `delinearize_index`.

use super::combine;
use crate::affine::AffineOp;
use crate::attributes::IntegerAttr;
use crate::dialects::affine::{AffineDelinearizeIndexOp as Split, AffineLinearizeIndexOp as Join};
use crate::dialects::shaped::DYNAMIC;
use crate::dialects::shaped::rewriting::{index_attribute, materialize, with_constants};
use crate::dialects::simplify::canonicalizations;
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::{Context, Value};

canonicalizations! {
    Join: join_by_constants, join_of_split, leading_zero, join_of_unit_sizes;
    Split: split_by_constants, split_into_unit_sizes, split_of_join;
}

/// The size of each index. Only the first can have none.
type Sizes = Vec<Option<Mixed>>;

fn padded(basis: Vec<Mixed>, count: usize) -> Sizes {
    std::iter::repeat_n(None, count.saturating_sub(basis.len()))
        .chain(basis.into_iter().map(Some))
        .collect()
}

fn join_parts(cx: &Context, op: Join) -> (Vec<Value>, Sizes) {
    (op.multi_index(cx).to_vec(), padded(op.basis(cx), op.multi_index(cx).len()))
}

fn split_parts(cx: &Context, op: Split) -> (Vec<Value>, Sizes) {
    (op.multi_index(cx).to_vec(), padded(op.basis(cx), op.multi_index(cx).len()))
}

fn basis(sizes: &[Option<Mixed>]) -> Vec<Mixed> {
    sizes.iter().flatten().copied().collect()
}

fn join(
    rw: &mut Rewriter<'_>,
    indices: &[Value],
    sizes: &[Option<Mixed>],
    disjoint: bool,
) -> Match<Value> {
    let op = Join::build_basis(rw, indices, &basis(sizes))?;
    op.set_disjoint(rw, disjoint);
    Ok(op.linear_index(rw))
}

fn split(rw: &mut Rewriter<'_>, position: Value, sizes: &[Option<Mixed>]) -> Match<Vec<Value>> {
    if sizes.is_empty() {
        return Ok(Vec::new());
    }
    let op = Split::build_basis(rw, position, &basis(sizes), sizes.len())?;
    crate::hooks::Verify::verify_op(op, rw)?;
    Ok(op.multi_index(rw).to_vec())
}

/// The last `count` of the sizes, if they are numbers.
fn inner_sizes(basis: &[i64], count: usize) -> Option<&[i64]> {
    basis.get(basis.len().checked_sub(count)?..).filter(|sizes| !sizes.contains(&DYNAMIC))
}

impl Fold for Join {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let indices = match *self.multi_index(cx) {
            [] => return Some(index_attribute(cx, 0).into()),
            [only] => return Some(only.into()),
            _ => constants.get(cx, Self::multi_index),
        };
        let sizes = [1].iter().chain(inner_sizes(self.static_basis(cx), indices.len() - 1)?);
        let position = indices.iter().zip(sizes).try_fold(0i64, |position, (index, &size)| {
            position.checked_mul(size)?.checked_add((*index)?.cast::<IntegerAttr>(cx)?.value(cx)?)
        });
        Some(index_attribute(cx, position?).into())
    }
}

impl Fold for Split {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let sizes = inner_sizes(self.static_basis(cx), self.multi_index(cx).len().checked_sub(1)?)?;
        if sizes.is_empty() {
            return Some(self.linear_index(cx).into());
        }
        let mut rest = constants.cast::<IntegerAttr, _>(cx, Self::linear_index)?.value(cx)?;
        let mut indices = Vec::new();
        for &size in sizes.iter().rev() {
            indices.push(AffineOp::Mod.evaluate(rest, size)?);
            rest = AffineOp::FloorDiv.evaluate(rest, size)?;
        }
        Some(
            indices
                .into_iter()
                .chain([rest])
                .rev()
                .map(|index| index_attribute(cx, index))
                .collect(),
        )
    }
}

fn more_static(cx: &Context, basis: &[Mixed]) -> Match<(Vec<i64>, Vec<Value>)> {
    let known = with_constants(cx, basis, |size| size > 0);
    require(known != basis, "no size is a positive constant")?;
    Ok(Mixed::split(&known))
}

fn join_by_constants(op: Join, rw: &mut Rewriter<'_>) -> Match {
    let (numbers, values) = more_static(rw, &op.basis(rw))?;
    op.set_static_basis(rw, &numbers);
    op.set_dynamic_basis(rw, &values);
    Ok(())
}

fn split_by_constants(op: Split, rw: &mut Rewriter<'_>) -> Match {
    let (numbers, values) = more_static(rw, &op.basis(rw))?;
    op.set_static_basis(rw, &numbers);
    op.set_dynamic_basis(rw, &values);
    Ok(())
}

const UNIT: Option<Mixed> = Some(Mixed::Static(1));

fn leading_zero(op: Join, rw: &mut Rewriter<'_>) -> Match {
    let (indices, sizes) = join_parts(rw, op);
    require(
        indices.first().and_then(|index| index.constant_int(rw)) == Some(0),
        "the first index is not 0",
    )?;
    let rest = join(rw, &indices[1..], &sizes[1..], op.disjoint(rw))?;
    rw.replace(op, [rest])
}

fn join_of_unit_sizes(op: Join, rw: &mut Rewriter<'_>) -> Match {
    let ((indices, sizes), disjoint) = (join_parts(rw, op), op.disjoint(rw));
    let counts = |&(index, size): &(Value, _)| {
        size != UNIT || !(disjoint || index.constant_int(rw) == Some(0))
    };
    let (kept, sizes): (Vec<_>, Sizes) = indices.iter().copied().zip(sizes).filter(counts).unzip();
    require(kept.len() < indices.len(), "each index counts")?;
    let rest = join(rw, &kept, &sizes, disjoint)?;
    rw.replace(op, [rest])
}

fn split_into_unit_sizes(op: Split, rw: &mut Rewriter<'_>) -> Match {
    let (_, sizes) = split_parts(rw, op);
    require(sizes.contains(&UNIT), "no size is 1")?;
    let (zero, others): (_, Sizes) =
        (materialize(rw, 0.into())?, sizes.iter().copied().filter(|&size| size != UNIT).collect());
    let mut others = split(rw, op.linear_index(rw), &others)?.into_iter();
    let indices: Vec<_> = sizes
        .iter()
        .filter_map(|&size| if size == UNIT { Some(zero) } else { others.next() })
        .collect();
    rw.replace(op, indices)
}

/// How many of the last `sizes` have the product `wanted`.
fn spanned(sizes: &[Option<Mixed>], wanted: Option<Mixed>) -> Option<usize> {
    if wanted.is_some() && sizes.last() == Some(&wanted) {
        return Some(1);
    }
    let (wanted, mut product) = (wanted?.number(), 1i64);
    let mut numbers = sizes
        .iter()
        .rev()
        .map_while(|size| Some((*size)?.number()).filter(|&size| size != DYNAMIC));
    numbers
        .position(|size| {
            product = product.saturating_mul(size);
            product == wanted && wanted < i64::MAX
        })
        .map(|last| last + 1)
}

/// The last index that was joined is within its size, so the last sizes that span it split it alone.
fn split_of_join(op: Split, rw: &mut Rewriter<'_>) -> Match {
    let joined = op.linear_index(rw).defined_by::<Join>(rw).filter(|joined| joined.disjoint(rw));
    let (indices, joined_sizes) = join_parts(rw, joined.ok_or("the position is no disjoint join")?);
    let ((_, sizes), (&last, outer)) =
        (split_parts(rw, op), indices.split_last().ok_or("nothing is joined")?);
    let count = spanned(&sizes, joined_sizes[outer.len()]).ok_or("the last sizes differ")?;
    let (outer_sizes, inner_sizes) = sizes.split_at(sizes.len() - count);
    let position = join(rw, outer, &joined_sizes[..outer.len()], true)?;
    let indices = [split(rw, position, outer_sizes)?, split(rw, last, inner_sizes)?].concat();
    rw.replace(op, indices)
}

fn product(rw: &mut Rewriter<'_>, sizes: &[Option<Mixed>]) -> Match<Option<Mixed>> {
    sizes[0].map(|_| combine(rw, AffineOp::Mul, &basis(sizes))).transpose()
}

/// Neighbouring indices of a split that are joined again by the same sizes need not be split.
fn join_of_split(op: Join, rw: &mut Rewriter<'_>) -> Match {
    let (mut indices, mut sizes) = join_parts(rw, op);
    let run_at = |at: usize| {
        let inner: Split = indices[at].defined_by(rw)?;
        let (parts, part_sizes) = split_parts(rw, inner);
        let from = parts.iter().position(|&part| part == indices[at])?;
        // The size of an index that is outermost in both changes nothing, and `disjoint` can promise one.
        let fits = sizes[at] == part_sizes[from]
            || (from == 0 && (at == 0 || (op.disjoint(rw) && part_sizes[0].is_none())));
        let ours = indices[at + 1..].iter().zip(&sizes[at + 1..]);
        let more = ours
            .zip(parts[from + 1..].iter().zip(&part_sizes[from + 1..]))
            .take_while(|(a, b)| a == b)
            .count();
        (fits && more > 0).then_some((inner, at..at + 1 + more, from..from + 1 + more))
    };
    let (inner, ours, theirs) =
        (0..indices.len()).find_map(run_at).ok_or("no indices were split by the same sizes")?;
    let (mut parts, mut part_sizes) = split_parts(rw, inner);
    let (mut index, mut size) = (inner.linear_index(rw), None);
    if theirs.len() < parts.len() {
        // The outermost size of a split is a promise, and that of a join is one only if it is disjoint.
        let mut run = sizes[ours.clone()].to_vec();
        // That binds only where the join runs, and no other user of these parts, since the join may have been hoisted.
        let mut users = parts[theirs.clone()].iter().flat_map(|part| part.uses(rw));
        let is_promised = op.disjoint(rw)
            && op.parent_block(rw) == inner.parent_block(rw)
            && users.all(|used| used.user() == *op);
        run[0] = run[0].filter(|&size| {
            Some(size) == part_sizes[theirs.start] || (is_promised && size.number() > 1)
        });
        rw.move_before(inner);
        let merged = product(rw, &run)?;
        size = merged;
        part_sizes.splice(theirs.clone(), [merged]);
        parts = split(rw, index, &part_sizes)?;
        index = parts[theirs.start];
        let pieces = split(rw, index, &run)?;
        parts.splice(theirs.start..=theirs.start, pieces);
        rw.replace(inner, parts)?;
        rw.move_before(op);
        indices = op.multi_index(rw).to_vec();
        sizes = join_parts(rw, op).1;
    }
    if size.is_none() {
        size = product(rw, &sizes[ours.clone()])?;
    }
    indices.splice(ours.clone(), [index]);
    sizes.splice(ours, [size]);
    let rest = join(rw, &indices, &sizes, op.disjoint(rw))?;
    rw.replace(op, [rest])
}
