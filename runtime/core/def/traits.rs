//! The checks of the native traits that MLIR's core defines.

use smallvec::SmallVec;

use super::Trait;
use super::expr::classes;
use super::expr::functions::broadcast_shape;
use crate::types::{
    FloatType, IndexType, IntegerType, RankedTensorType, ShapedType, TensorType, VectorType,
};
use crate::{Context, Operation, Result, Type};

/// Whether [`verify`] has anything to check. Most traits only tell passes something.
pub(super) fn has_check(native: Trait) -> bool {
    !matches!(
        native,
        Trait::AffineScope
            | Trait::AlwaysSpeculatable
            | Trait::AutomaticAllocationScope
            | Trait::Commutative
            | Trait::ConstantLike
            | Trait::GraphRegions
            | Trait::Idempotent
            | Trait::Involution
            | Trait::IsolatedFromAbove
            | Trait::NoTerminator
            | Trait::ParallelRegions
            | Trait::RecursiveMemoryEffects
            | Trait::RecursivelySpeculatable
            | Trait::ReturnLike
            | Trait::SymbolTable
    )
}

/// Whether [`verify`] looks at nothing but the types of the operands and results.
#[inline]
pub(super) fn reads_only_types(native: Trait) -> bool {
    looks_at_shapes(native)
        || matches!(
            native,
            Trait::Elementwise
                | Trait::OperandsAreFloatLike
                | Trait::OperandsAreSignlessIntegerLike
                | Trait::ResultsAreBoolLike
                | Trait::ResultsAreFloatLike
                | Trait::ResultsAreSignlessIntegerLike
                | Trait::ResultsBroadcastableShape
                | Trait::SameOperandsAndResultRank
                | Trait::SameOperandsAndResultType
                | Trait::SameTypeOperands
        )
}

fn looks_at_shapes(native: Trait) -> bool {
    matches!(
        native,
        Trait::SameOperandsShape
            | Trait::SameOperandsAndResultShape
            | Trait::SameOperandsElementType
            | Trait::SameOperandsAndResultElementType
    )
}

/// Checks what the trait promises of `op` itself. Isolation and symbol tables need a walk of
/// the regions, and are the verifier's.
pub(super) fn verify(native: Trait, op: Operation, cx: &Context) -> Result {
    let operands = || op.operands(cx).iter().map(|value| value.ty(cx));
    let results = || op.results(cx).iter().map(|value| value.ty(cx));
    let all = || results().chain(operands());
    let element = |ty: Type| ty.cast::<ShapedType>(cx).map_or(ty, |shaped| shaped.element_type(cx));
    let require =
        |holds: bool, message: &str| if holds { Ok(()) } else { Err(op.error(cx, message)) };
    let some_operand = || require(operands().len() > 0, "expected 1 or more operands, but found 0");
    let some_result = || require(results().len() > 0, "expected 1 or more results");
    let is_signless = |ty: Type| {
        ty.is::<IndexType>(cx) || ty.cast::<IntegerType>(cx).is_some_and(|i| i.is_signless(cx))
    };
    // Unlike `element`, this does not look into a memref.
    let scalar = |mut ty: Type| {
        while is_mappable(ty, cx) && element(ty) != ty {
            ty = element(ty);
        }
        ty
    };

    match native {
        _ if looks_at_shapes(native) && all().any(|ty| has_own_shape(ty, cx)) => Ok(()),
        Trait::Terminator => {
            let is_last = op.parent_block(cx).and_then(|block| block.last_op(cx)) == Some(op);
            require(is_last, "must be the last operation in the parent block")
        }
        Trait::SingleBlock => verify_single_block(op, cx),
        Trait::NoRegionArguments => verify_no_region_arguments(op, cx),
        Trait::SameTypeOperands => {
            require(all_equal(operands()), "requires all operands to have the same type")
        }
        Trait::SameOperandsShape => {
            some_operand()?;
            require(shapes_agree(operands(), cx), "requires the same shape for all operands")
        }
        Trait::SameOperandsAndResultShape => {
            some_operand().and_then(|()| some_result())?;
            require(shapes_agree(all(), cx), "requires the same shape for all operands and results")
        }
        Trait::SameOperandsElementType => {
            some_operand()?;
            require(
                all_equal(operands().map(element)),
                "requires the same element type for all operands",
            )
        }
        Trait::SameOperandsAndResultElementType => {
            some_operand().and_then(|()| some_result())?;
            require(
                all_equal(all().map(element)),
                "requires the same element type for all operands and results",
            )
        }
        Trait::SameOperandsAndResultType => {
            some_operand().and_then(|()| some_result())?;
            if all_equal(all()) {
                return Ok(());
            }
            cx.interned.has_mixed_types.set(true);
            let first = op.results(cx)[0].ty(cx);
            let alike =
                |ty| element(ty) == element(first) && sizes_agree([ty, first].into_iter(), cx);
            require(all().all(alike), "requires the same type for all operands and results")?;
            let encoding =
                |ty: Type| ty.cast::<RankedTensorType>(cx).and_then(|tensor| tensor.encoding(cx));
            let same_encoding = encoding(first).is_none() || all_equal(all().map(encoding));
            require(same_encoding, "requires the same encoding for all operands and results")
        }
        Trait::SameOperandsAndResultRank => {
            some_operand()?;
            let rank = |ty: Type| Some(shape(ty, cx)?.len());
            require(all_equal(operands().filter_map(rank)), "operands don't have matching ranks")?;
            require(
                all_equal(all().filter_map(rank)),
                "result type has different rank than operands",
            )
        }
        Trait::OperandsAreFloatLike => {
            require(operands().all(|ty| scalar(ty).is::<FloatType>(cx)), "requires a float type")
        }
        Trait::ResultsAreFloatLike => require(
            results().all(|ty| scalar(ty).is::<FloatType>(cx)),
            "requires a floating point type",
        ),
        Trait::OperandsAreSignlessIntegerLike => {
            require(operands().map(scalar).all(is_signless), "requires an integer or index type")
        }
        Trait::ResultsAreSignlessIntegerLike => {
            require(results().map(scalar).all(is_signless), "requires an integer or index type")
        }
        Trait::ResultsAreBoolLike => {
            let is_bool =
                |ty: Type| scalar(ty).cast::<IntegerType>(cx).is_some_and(|i| i.width(cx) == 1);
            require(results().all(is_bool), "requires a bool result type")
        }
        Trait::Elementwise => verify_elementwise(op, cx),
        Trait::ResultsBroadcastableShape => verify_broadcast(op, cx),
        _ => Ok(()),
    }
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// Whether a dialect's type says that it is shaped. Only that dialect's C++ knows the shape.
fn has_own_shape(ty: Type, cx: &Context) -> bool {
    !ty.is::<ShapedType>(cx) && classes::shaped(ty, cx)
}

fn is_mappable(ty: Type, cx: &Context) -> bool {
    ty.is::<VectorType>(cx) || ty.is::<TensorType>(cx)
}

/// The dimensions of a ranked shaped type.
fn shape(ty: Type, cx: &Context) -> Option<&[i64]> {
    ty.cast::<ShapedType>(cx)?.shape(cx)
}

/// Whether none of the types has a shape, or all do and one shape could fit them all.
fn shapes_agree(types: impl Iterator<Item = Type> + Clone, cx: &Context) -> bool {
    let scalable = |ty: Type| {
        ty.cast::<VectorType>(cx).filter(|it| it.is_scalable(cx)).map(|it| it.scalable_dims(cx))
    };
    all_equal(types.clone().map(scalable)) && sizes_agree(types, cx)
}

/// Like [`shapes_agree`], whether or not vectors are scalable.
fn sizes_agree(types: impl Iterator<Item = Type> + Clone, cx: &Context) -> bool {
    let shapes = types.clone().filter_map(|ty| shape(ty, cx));
    let rank = shapes.clone().next().map_or(0, <[i64]>::len);
    all_equal(types.map(|ty| ty.is::<ShapedType>(cx)))
        && shapes.clone().all(|shape| shape.len() == rank)
        && (0..rank).all(|i| {
            all_equal(
                shapes.clone().map(|shape| shape[i]).filter(|&size| size != ShapedType::DYNAMIC),
            )
        })
}

fn verify_single_block(op: Operation, cx: &Context) -> Result {
    for (index, region) in op.regions(cx).iter().enumerate() {
        let mut blocks = region.blocks(cx).iter();
        let Some(block) = blocks.next() else { continue };
        if blocks.next().is_some() {
            return Err(op.error(cx, format_args!("expects region #{index} to have 0 or 1 blocks")));
        }
        if block.last_op(cx).is_none() && !op.has_trait(cx, Trait::NoTerminator) {
            return Err(op.error(cx, "expects a non-empty block"));
        }
    }
    Ok(())
}

fn verify_no_region_arguments(op: Operation, cx: &Context) -> Result {
    let regions = op.regions(cx);
    match regions.iter().position(|region| !region.arguments(cx).is_empty()) {
        None => Ok(()),
        Some(_) if regions.len() == 1 => Err(op.error(cx, "region should have no arguments")),
        Some(index) => Err(op.error(cx, format_args!("region #{index} should have no arguments"))),
    }
}

fn verify_elementwise(op: Operation, cx: &Context) -> Result {
    let mappable = |values: &'_ [crate::Value]| -> SmallVec<[Type; 4]> {
        values.iter().map(|value| value.ty(cx)).filter(|&ty| is_mappable(ty, cx)).collect()
    };
    let (operands, results) = (mappable(op.operands(cx)), mappable(op.results(cx)));
    let message = match (operands.is_empty(), results.is_empty()) {
        (true, true) => return Ok(()),
        (true, false) => "if a result is non-scalar, then at least one operand must be non-scalar",
        (false, true) => {
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        }
        _ if results.len() != op.results(cx).len() => {
            "if an operand is non-scalar, then all results must be non-scalar"
        }
        _ => {
            let all = operands.iter().chain(&results).copied();
            let kinds =
                all.clone().map(|ty| (ty.is::<VectorType>(cx), ty.is::<RankedTensorType>(cx)));
            if all_equal(kinds) && shapes_agree(all, cx) {
                return Ok(());
            }
            "all non-scalar operands/results must have the same shape and base type"
        }
    };
    Err(op.error(cx, message))
}

fn verify_broadcast(op: Operation, cx: &Context) -> Result {
    let operands = op.operands(cx).iter().map(|value| value.ty(cx));
    let results = op.results(cx).iter().map(|value| value.ty(cx));
    let all = operands.clone().chain(results.clone());
    if all.clone().any(|ty| ty.is::<VectorType>(cx))
        && all.clone().any(|ty| ty.is::<TensorType>(cx))
    {
        return Err(op.location(cx).error(cx, "cannot broadcast vector with tensor"));
    }
    let ranked = |ty: Type| ty.cast::<RankedTensorType>(cx).and_then(|_| shape(ty, cx));
    let mut shapes = operands.filter_map(ranked);
    let Some(first) = shapes.next() else { return Ok(()) };
    let Some(joint) =
        shapes.try_fold(first.to_vec(), |joint, shape| broadcast_shape(&joint, shape))
    else {
        return Err(op.error(cx, "operands don't have broadcast-compatible shapes"));
    };
    for actual in results.filter_map(ranked) {
        let tail = &actual[actual.len().saturating_sub(joint.len())..];
        let fits =
            |(&a, &b): (&i64, &i64)| a == b || a == ShapedType::DYNAMIC || b == ShapedType::DYNAMIC;
        if tail.len() != joint.len() || !tail.iter().zip(&joint).all(fits) {
            let [actual, joint] = [actual, &joint].map(spell_shape);
            let message = format!(
                "result type '{actual}' not broadcast compatible with broadcasted operands's shapes '{joint}'"
            );
            return Err(op.error(cx, message));
        }
    }
    Ok(())
}

fn spell_shape(shape: &[i64]) -> String {
    let sizes = shape
        .iter()
        .map(|&size| if size == ShapedType::DYNAMIC { "?".into() } else { size.to_string() });
    sizes.collect::<Vec<_>>().join("x")
}
