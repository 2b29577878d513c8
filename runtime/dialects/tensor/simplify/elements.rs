//! Single elements, and constants.

use super::{Tensors, better_known, dense, splat_value};
use crate::attributes::{DenseElementsAttr, IntegerAttr, SparseElementsAttr};
use crate::dialects::shaped::rewriting::Family;
use crate::dialects::simplify::canonicalizations;
use crate::dialects::simplify::sparse::sparse_element;
use crate::dialects::tensor::making::yielded;
use crate::dialects::tensor::{ExtractOp, FromElementsOp, GatherOp, GenerateOp, InsertOp, SplatOp};
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::{Attribute, Context, Mapping, Value};

canonicalizations! {
    ExtractOp: extract_of_generate;
    InsertOp: insert_into_cast;
}

impl Fold for FromElementsOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let elements: Vec<_> = constants.all().iter().copied().collect::<Option<_>>()?;
        dense(cx, *self.result_type(cx), &elements)
    }
}

impl Fold for SplatOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        dense(cx, *self.aggregate_type(cx), &[constants.get(cx, Self::input)?])
    }
}

impl Fold for GatherOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        dense(cx, *self.result_type(cx), &[splat_value(cx, constants.get(cx, Self::source))?])
    }
}

impl Fold for InsertOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let old = splat_value(cx, constants.get(cx, Self::dest))?;
        (constants.get(cx, Self::scalar)? == old).then(|| self.dest(cx).into())
    }
}

/// The row-major position of the element at `indices`, if it is within `shape`.
fn position_of(indices: &[i64], shape: &[i64]) -> Option<usize> {
    let step = |position: i64, (&index, &size): (&i64, &i64)| {
        position.checked_mul(size)?.checked_add(index).filter(|_| (0..size).contains(&index))
    };
    indices.iter().zip(shape).try_fold(0, step)?.try_into().ok()
}

impl Fold for ExtractOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let (tensor, constant) = (self.tensor(cx), constants.get(cx, Self::tensor));
        if let Some(element) = splat_value(cx, constant) {
            return Some(element.into());
        }
        if let Some(splat) = tensor.defined_by::<SplatOp>(cx) {
            return Some(splat.input(cx).into());
        }
        if let Some(insert) = tensor.defined_by::<InsertOp>(cx) {
            let is_same = |(&a, &b): (&Value, &Value)| Mixed::from(a).is_same(cx, b.into());
            return insert
                .indices(cx)
                .iter()
                .zip(self.indices(cx))
                .all(is_same)
                .then(|| insert.scalar(cx).into());
        }
        let number = |index: &Option<Attribute>| (*index)?.cast::<IntegerAttr>(cx)?.value(cx);
        let indices: Vec<_> =
            constants.get(cx, Self::indices).iter().map(number).collect::<Option<_>>()?;
        let position = position_of(&indices, self.tensor_type(cx).shape(cx))?;
        if let Some(listed) = tensor.defined_by::<FromElementsOp>(cx) {
            return Some(Folded::from(*listed.elements(cx).get(position)?));
        }
        let element = match constant?.cast::<SparseElementsAttr>(cx) {
            Some(sparse) => sparse_element(cx, sparse, &indices),
            None => constant?.cast::<DenseElementsAttr>(cx)?.get(cx, position as u64),
        };
        element.map(Folded::from)
    }
}

/// A body that takes two elements of another is twice as large as that, so a chain of them needs a limit.
const MAX_COPIED_OPS: usize = 64;

/// For the only user, where the original goes. In a chain, each body would still be copied once for each later link.
const MAX_MOVED_OPS: usize = 1024;

/// The body is run where the element is taken, so it must not even read memory.
fn extract_of_generate(op: ExtractOp, rw: &mut Rewriter<'_>) -> Match {
    let generate: GenerateOp = op.tensor(rw).defined_by(rw).ok_or("the tensor is not generated")?;
    require(
        generate.memory_effects(rw).is_some_and(|effects| effects.is_empty()),
        "the body may touch memory",
    )?;
    require(!generate.contains(rw, *op), "it is in the body")?;
    let (body, mut mapping) = (generate.body(rw), Mapping::new());
    let limit = if op.tensor(rw).has_one_use(rw) { MAX_MOVED_OPS } else { MAX_COPIED_OPS };
    require(generate.walk(rw).nth(limit).is_none(), "the body is too large to copy")?;
    let element = yielded(rw, body).ok_or("the body yields nothing")?;
    mapping.map_values(body.arguments(rw), op.indices(rw));
    let steps: Vec<_> = body.operations(rw).collect();
    for &step in &steps[..steps.len() - 1] {
        rw.clone_op(step, &mut mapping);
    }
    rw.replace(op, [mapping.value(element)])
}

fn insert_into_cast(op: InsertOp, rw: &mut Rewriter<'_>) -> Match {
    let (dest, ty) = better_known(rw, op.dest(rw))?;
    op.set_dest(rw, dest);
    Tensors::retype(rw, op, *ty)
}
