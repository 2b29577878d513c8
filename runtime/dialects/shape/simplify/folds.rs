//! Folds.

use super::*;
use crate::arithmetic::{self, Bits};
use crate::dialects::simplify::folds;
use crate::rewrite::{Constants, Folded};

folds! {
    AddOp => |op, cx, constants| {
        let adds_nothing = number(cx, constants.all()[1]) == Some(0);
        arithmetic(cx, constants, |a, b| Some(a + b)).or(adds_nothing.then(|| op.lhs(cx).into()))
    };
    MulOp => |_, cx, constants| arithmetic(cx, constants, |a, b| Some(a * b));
    DivOp => |_, cx, constants| arithmetic(cx, constants, Bits::sdiv_floor);
    MaxOp, MinOp => |op, cx, _| (op.lhs(cx) == op.rhs(cx)).then(|| op.lhs(cx).into());

    AnyOp => |_, cx, constants| {
        Some(shape(cx, &constants.all().iter().find_map(|&it| known_extents(cx, it))?))
    };
    BroadcastOp => |_, cx, constants| {
        let mut all = constants.all().iter();
        let first = known_extents(cx, *all.next()?)?;
        Some(shape(cx, &all.try_fold(first, |so_far, &it| broadcast(&so_far, &known_extents(cx, it)?))?))
    };
    ConcatOp => |_, cx, constants| {
        Some(shape(cx, &[extents(cx, constants.all()[0])?, extents(cx, constants.all()[1])?].concat()))
    };
    FromExtentsOp => |_, cx, constants| {
        let numbers: Option<Vec<_>> = constants.all().iter().map(|&it| number(cx, it)).collect();
        Some(shape(cx, &numbers?))
    };
    SplitAtOp => |_, cx, constants| {
        let (extents, index) = (extents(cx, constants.all()[0])?, number(cx, constants.all()[1])?);
        let index = if index < 0 { index + extents.len() as i64 } else { index };
        let (head, tail) = extents.split_at_checked(index.try_into().ok()?)?;
        Some([shape(cx, head), shape(cx, tail)].into_iter().collect())
    };

    DimOp => |op, cx, constants| {
        let sizes = op.value(cx).ty(cx).cast::<ShapedType>(cx)?.shape(cx)?;
        extent_at(cx, sizes, constants.all()[1])
    };
    GetExtentOp => |_, cx, constants| extent_at(cx, &extents(cx, constants.all()[0])?, constants.all()[1]);
    NumElementsOp => |_, cx, constants| {
        Some(size(cx, known_extents(cx, constants.all()[0])?.into_iter().try_fold(1, i64::checked_mul)?))
    };
    RankOp => |op, cx, constants| {
        let rank = extents(cx, constants.all()[0]).map(|extents| extents.len());
        Some(size(cx, rank.or_else(|| Some(sizes_behind(cx, op.shape(cx))?.len()))? as i64))
    };

    IndexToSizeOp => |op, cx, constants| {
        let source = op.arg(cx).defined_by::<SizeToIndexOp>(cx).map(|it| it.arg(cx).into());
        constants.all()[0].map(Folded::from).or(source)
    };
    SizeToIndexOp => |op, cx, constants| {
        let source = op.arg(cx).defined_by::<IndexToSizeOp>(cx).map_or(op.arg(cx), |it| it.arg(cx));
        Some(constants.all()[0].map_or(source.into(), Folded::from))
    };
    ToExtentTensorOp => |op, cx, constants| match op.input(cx) {
        input if input.ty(cx) == op.result(cx).ty(cx) => Some(input.into()),
        _ => Some(shape(cx, &extents(cx, constants.all()[0])?)),
    };

    ShapeEqOp => |_, cx, constants| Some(BoolAttr::new(cx, are_equal(cx, constants)?).into());
    IsBroadcastableOp => |op, cx, _| passing_if(cx, op.shapes(cx).len() < 2);

    // A constraint that fails stays, to say why.
    CstrEqOp => |op, cx, constants| {
        passing_if(cx, are_one_value(op.shapes(cx)) || are_equal(cx, constants) == Some(true))
    };
    CstrBroadcastableOp => |op, cx, constants| {
        let shapes = op.shapes(cx).iter().zip(constants.all());
        let known = |(&it, &constant)| extents(cx, constant).or_else(|| Some(sizes_behind(cx, it)?.to_vec()));
        let shapes: Vec<_> = shapes.map(known).collect();
        passing_if(cx, are_one_value(op.shapes(cx)) || surely_broadcast(op.shapes(cx), &shapes))
    };
    CstrRequireOp => |_, cx, constants| passing_if(cx, number(cx, constants.all()[0]) == Some(1));
    AssumingAllOp => |op, cx, constants| {
        let outcomes = || constants.all().iter().map(|&it| number(cx, it));
        match op.inputs(cx) {
            _ if outcomes().any(|it| it == Some(0)) => Some(BoolAttr::new(cx, false).into()),
            &[only] => Some(only.into()),
            _ => passing_if(cx, outcomes().all(|it| it == Some(1))),
        }
    };
}

fn number(cx: &Context, constant: Option<Attribute>) -> Option<i64> {
    constant?.cast::<IntegerAttr>(cx)?.value(cx)
}

fn size(cx: &Context, value: i64) -> Folded {
    IntegerAttr::new(cx, Type::index(cx), value).into()
}

fn shape(cx: &Context, extents: &[i64]) -> Folded {
    extents_attribute(cx, extents).into()
}

fn passing_if(cx: &Context, condition: bool) -> Option<Folded> {
    condition.then(|| BoolAttr::new(cx, true).into())
}

fn arithmetic(
    cx: &Context,
    constants: Constants<'_>,
    compute: fn(&Bits, &Bits) -> Option<Bits>,
) -> Option<Folded> {
    let operands = [constants.all()[0]?, constants.all()[1]?];
    arithmetic::map(cx, Type::index(cx), operands, |[a, b]| compute(&a, &b)).map(Folded::from)
}

fn extent_at(cx: &Context, extents: &[i64], index: Option<Attribute>) -> Option<Folded> {
    let extent = *extents.get(usize::try_from(number(cx, index)?).ok()?)?;
    (extent != ShapedType::DYNAMIC).then(|| size(cx, extent))
}

fn are_one_value(shapes: &[Value]) -> bool {
    shapes.windows(2).all(|pair| pair[0] == pair[1])
}

fn are_equal(cx: &Context, constants: Constants<'_>) -> Option<bool> {
    let shapes: Option<Vec<_>> = constants.all().iter().map(|&it| known_extents(cx, it)).collect();
    Some(shapes?.windows(2).all(|pair| pair[0] == pair[1]))
}
