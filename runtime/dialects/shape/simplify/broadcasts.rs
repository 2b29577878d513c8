//! Broadcasting.

use super::*;

/// The shape that two known ones broadcast to, if there is one.
pub(super) fn broadcast(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let (mut long, short) = if a.len() < b.len() { (b.to_vec(), a) } else { (a.to_vec(), b) };
    for (extent, &other) in long.iter_mut().rev().zip(short.iter().rev()) {
        match (*extent, other) {
            (1, _) => *extent = other,
            (own, _) if other == 1 || other == own => {}
            _ => return None,
        }
    }
    Some(long)
}

/// Whether `shapes` broadcast whatever is not `known` of them. An unknown extent goes only with ones.
pub(super) fn surely_broadcast(shapes: &[Value], known: &[Option<Vec<i64>>]) -> bool {
    let mut others =
        shapes.iter().zip(known).filter(|(_, known)| !known.as_ref().is_some_and(Vec::is_empty));
    let first = others.next();
    if others.all(|(shape, _)| Some(shape) == first.map(|(first, _)| first)) {
        return true;
    }
    let Some(known) = known.iter().map(Option::as_ref).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let rank = known.iter().map(|extents| extents.len()).max().unwrap_or(0);
    (0..rank).all(|back| {
        let column = known.iter().filter_map(|extents| extents.iter().nth_back(back));
        let mut column = column.filter(|&&extent| extent != 1);
        let first = column.next();
        column.all(|extent| Some(extent) == first && *extent != ShapedType::DYNAMIC)
    })
}

pub(super) fn drop_empty_shapes(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let is_empty = |shape: Value| {
        extent_tensor_length(rw, shape.ty(rw)) == Some(0)
            || extents(rw, shape.constant(rw)).is_some_and(|extents| extents.is_empty())
    };
    let is_kept: Vec<_> = op.operands(rw).iter().map(|&shape| !is_empty(shape)).collect();
    keep_operands(op, rw, &is_kept)
}

pub(super) fn combine_constant_shapes(op: BroadcastOp, rw: &mut Rewriter<'_>) -> Match {
    let (mut combined, mut others) = (Vec::new(), Vec::new());
    for &shape in op.shapes(rw) {
        match known_extents(rw, shape.constant(rw)).and_then(|it| broadcast(&combined, &it)) {
            Some(wider) => combined = wider,
            None => others.push(shape),
        }
    }
    require(others.len() + 2 <= op.shapes(rw).len(), "no two constants combine")?;
    others.push(ConstShapeOp::build_extents(rw, &combined)?.result(rw));
    op.set_shapes(rw, &others);
    Ok(())
}

pub(super) fn forward_only_shape(op: BroadcastOp, rw: &mut Rewriter<'_>) -> Match {
    let &[only] = op.shapes(rw) else { return Err("there are several shapes".into()) };
    let converted = convert(rw, only, op.result(rw).ty(rw))?;
    rw.replace(op, [converted])
}

/// The result has as many extents as the longest operand.
pub(super) fn give_exact_length(op: BroadcastOp, rw: &mut Rewriter<'_>) -> Match {
    let ty = op.result(rw).ty(rw);
    require(extent_tensor_length(rw, ty) == Some(ShapedType::DYNAMIC), "the length is known")?;
    let length = |ty| extent_tensor_length(rw, ty).filter(|&length| length != ShapedType::DYNAMIC);
    let longest = op.operand_types(rw).try_fold(0, |longest, ty| Some(length(ty)?.max(longest)));
    let exact = extent_tensor(rw, longest.ok_or("a length is not known")?);
    let result = crate::rewrite::with_result_types(rw, op, &[exact.into()]).result(rw, 0);
    let converted = convert(rw, result, ty)?;
    rw.replace(op, [converted])
}
