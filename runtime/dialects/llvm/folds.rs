//! Folds and canonicalizations. They undo what lowering leaves behind, and leave the rest to LLVM.

use super::{
    AddrSpaceCastOp, AddressOfOp, AllocaOp, BitcastOp, ConstantOp, DSOLocalEquivalentAttr,
    DSOLocalEquivalentOp, ExtractValueOp, GEPIndex, GEPOp, ICmpOp, ICmpPredicate, InsertValueOp,
    LLVMArrayType, LLVMPointerType, LlvmDialect, OrOp, PoisonAttr, PoisonOp, ShlOp,
    ShuffleVectorOp, UndefAttr, UndefOp, ZExtOp, ZeroAttr, ZeroOp, constants, types,
};
use crate::arithmetic::{self, Bits, Element, Real};
use crate::attributes::{
    ArrayAttr, DenseElementsAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, SparseElementsAttr,
    TypedAttr,
};
use crate::dialects::simplify::canonicalizations;
use crate::dialects::simplify::sparse::sparse_element;
use crate::hooks::Verify;
use crate::rewrite::{Constants, Fold, Folded, Match, MaterializeConstant, Rewriter, require};
use crate::types::{FloatType, IndexType, IntegerType, VectorType};
use crate::{Attribute, Builder, Context, Operation, Type, Value, View, match_view};

canonicalizations! {
    AddrSpaceCastOp: skip_cast::<Self>;
    BitcastOp: skip_cast::<Self>;
    ExtractValueOp: skip_insertions, join_extractions;
    GEPOp: hold_constant_indices;
}

impl MaterializeConstant for LlvmDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        if !types::is_compatible_kind(builder, ty) {
            return None;
        }
        let is_pointer = ty.is::<LLVMPointerType>(builder);
        let op: Operation = match_view!(
            builder,
            match value {
                UndefAttr(_) => *UndefOp::build(builder, ty).ok()?,
                PoisonAttr(_) => *PoisonOp::build(builder, ty).ok()?,
                ZeroAttr(_) => *ZeroOp::build(builder, ty).ok()?,
                FlatSymbolRefAttr(name) =>
                    *is_pointer.then(|| AddressOfOp::build(builder, ty, name))?.ok()?,
                _ => {
                    let constant = ConstantOp::build(builder, ty, value).ok()?;
                    if constant.verify_op(builder).is_err() {
                        constant.erase(builder.cx_mut());
                        return None;
                    }
                    *constant
                }
            }
        );
        Some(op.result(builder, 0))
    }
}

/// `value` as a number of the type `ty`, where an attribute of another type stands for one.
fn of_type(cx: &Context, value: Attribute, ty: Type) -> Option<Attribute> {
    let own = value.cast::<TypedAttr>(cx).map(|typed| typed.ty(cx));
    let Some(width) = ty.cast::<IntegerType>(cx).map(|ty| ty.width(cx)) else { return Some(value) };
    if own == Some(ty) || (width == 64 && own.is_some_and(|own| own.is::<IndexType>(cx))) {
        return Some(value);
    }
    let bits = match_view!(
        cx,
        match value {
            IntegerAttr(integer) => constants::resized(cx, integer, width)?,
            FloatAttr(float) => Bits::from_big(width, float.bits(cx).into()),
            _ => return Some(value),
        }
    );
    bits.to_attribute(cx, ty)
}

impl Fold for ConstantOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let (value, ty) = (self.value(cx), self.res(cx).ty(cx));
        // The lanes of an attribute of another type would mislead whoever computes with them.
        let dense = value.cast::<DenseElementsAttr>(cx).filter(|_| ty.is::<VectorType>(cx));
        let misleads =
            dense.is_some_and(|it| it.ty(cx).element_type(cx) != ty.element_type_or_self(cx));
        of_type(cx, value, ty).filter(|_| !misleads).map(Folded::from)
    }
}

macro_rules! stands_for {
    ($($op:ty: $attribute:ty),*) => {$(
        impl Fold for $op {
            fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
                Some(<$attribute>::new(cx).into())
            }
        }
    )*};
}

stands_for!(UndefOp: UndefAttr, PoisonOp: PoisonAttr);

impl Fold for ZeroOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let ty = self.res(cx).ty(cx);
        let element = ty.element_type_or_self(cx);
        let number = match_view!(
            cx,
            match element {
                IntegerType(integer) => arithmetic::splat(cx, ty, Bits::zero(integer.width(cx))),
                FloatType(float) => arithmetic::splat(cx, ty, Real::from_bits(float.kind(cx), 0)),
                _ => None,
            }
        );
        Some(number.unwrap_or_else(|| *ZeroAttr::new(cx)).into())
    }
}

impl Fold for DSOLocalEquivalentOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(DSOLocalEquivalentAttr::new(cx, self.function_name(cx)).into())
    }
}

impl Fold for ICmpOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let (operands, predicate) = (self.operands(cx), self.predicate(cx));
        // In another address space, the stack may start at zero.
        let is_slot_and_null = |slot: usize, null: usize| {
            constants.all()[null].is_some_and(|it| it.is::<ZeroAttr>(cx))
                && operands[slot].defined_by::<AllocaOp>(cx).is_some()
                && operands[slot].ty(cx) == *LLVMPointerType::generic(cx)
        };
        let are_equal = operands[0] == operands[1];
        let is_known = matches!(predicate, ICmpPredicate::Eq | ICmpPredicate::Ne)
            && (are_equal || is_slot_and_null(0, 1) || is_slot_and_null(1, 0));
        let holds = are_equal == (predicate == ICmpPredicate::Eq);
        is_known.then(|| arithmetic::splat(cx, self.res(cx).ty(cx), holds))?.map(Folded::from)
    }
}

/// What `rule` gives for the scalar integer constants that are the operands of `op`.
fn computed<const N: usize>(
    cx: &Context,
    op: Operation,
    constants: Constants<'_>,
    rule: impl FnOnce([Bits; N], u32) -> Option<Bits>,
) -> Option<Folded> {
    let operands = constants.all().iter().map(|&constant| Bits::from_attribute(cx, constant?));
    let (operands, ty) = (operands.collect::<Option<Vec<_>>>()?, op.result(cx, 0).ty(cx));
    rule(operands.try_into().ok()?, ty.bit_width(cx)?)?.to_attribute(cx, ty).map(Folded::from)
}

impl Fold for OrOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        computed(cx, **self, constants, |[a, b], _| Some(&a | &b))
    }
}

impl Fold for ShlOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        computed(cx, **self, constants, |[a, b], _| a.shl(&b))
    }
}

impl Fold for ZExtOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        computed(cx, **self, constants, |[a], width| Some(a.zext(width)))
    }
}

/// What the cast `op` converts, if that is the result of another cast of its kind.
fn first_source<Cast: View<Handle = Operation>>(cx: &Context, op: Cast) -> Option<Value> {
    let inner: Operation = op.into().operand(cx, 0).defined_by::<Cast>(cx)?.into();
    Some(inner.operand(cx, 0))
}

fn skip_cast<Cast: View<Handle = Operation>>(op: Cast, rw: &mut Rewriter<'_>) -> Match {
    let source = first_source(rw, op).ok_or("the operand is no cast of this kind")?;
    op.into().set_operand(rw, 0, source);
    Ok(())
}

macro_rules! chained_casts {
    ($($op:ty),*) => {$(
        impl Fold for $op {
            fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
                let mut sources = std::iter::once(self.arg(cx)).chain(first_source(cx, *self));
                sources.find(|source| source.ty(cx) == self.res(cx).ty(cx)).map(Folded::from)
            }
        }
    )*};
}

chained_casts!(BitcastOp, AddrSpaceCastOp);

impl Fold for GEPOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let is_zero = match (self.raw_constant_indices(cx), constants.all()) {
            ([0], _) => true,
            ([_], [_, Some(index)]) => {
                Bits::from_attribute(cx, *index).is_some_and(|it| it.is_zero())
            }
            _ => false,
        };
        // OpenMP's `linear` tells its variable from the rest of an object by the value that names it.
        let is_name = |user: Operation| matches!(user.name(cx), "omp.simd" | "omp.wsloop");
        (is_zero && !self.res(cx).users(cx).any(is_name)).then(|| self.base(cx).into())
    }
}

/// MLIR packs a constant index into 29 bits.
const INDICES: std::ops::Range<i64> = -(1 << 28)..1 << 28;

fn hold_constant_indices(op: GEPOp, rw: &mut Rewriter<'_>) -> Match {
    let held = |index| {
        let GEPIndex::Value(value) = index else { return None };
        let number = Bits::from_attribute(rw, value.constant(rw)?)?.to_i64()?;
        INDICES.contains(&number).then_some(GEPIndex::Constant(number as i32))
    };
    let indices: Vec<_> = op.indices(rw).map(|index| held(index).unwrap_or(index)).collect();
    let (values, numbers) = GEPIndex::split(&indices);
    require(values.len() < op.dynamic_indices(rw).len(), "no operand is a small constant")?;
    op.set_dynamic_indices(rw, &values);
    op.set_raw_constant_indices(rw, &numbers);
    Ok(())
}

/// The constant at `index` in the constant `whole`, whose type is `ty`.
fn constant_part(cx: &Context, whole: Attribute, ty: Type, index: i64) -> Option<Attribute> {
    let part = super::part_type(cx, ty, &[index]).ok()?;
    let found = match_view!(
        cx,
        match whole {
            ArrayAttr(parts) => *parts.values(cx).get(index as usize)?,
            DenseElementsAttr(dense) => {
                part.bit_width(cx).filter(|_| ty.is::<LLVMArrayType>(cx))?;
                dense.get(cx, index as u64)?
            }
            SparseElementsAttr(sparse) => {
                let is_list = sparse.ty(cx).rank(cx) == Some(1) && ty.is::<LLVMArrayType>(cx);
                part.bit_width(cx).filter(|_| is_list)?;
                sparse_element(cx, sparse, &[index])?
            }
            ZeroAttr(_) => whole,
            UndefAttr(_) => whole,
            PoisonAttr(_) => whole,
            _ => return None,
        }
    );
    of_type(cx, found, part)
}

/// What an insertion means for an extraction from its result.
enum Insertion<'a> {
    /// The position is in the inserted value, here.
    Holds(&'a [i64]),
    /// It changes a part of what is extracted.
    Overlaps,
    Elsewhere,
}

fn insertion<'a>(cx: &Context, op: InsertValueOp, position: &'a [i64]) -> Insertion<'a> {
    match position.strip_prefix(op.position(cx)) {
        Some(rest) => Insertion::Holds(rest),
        None if op.position(cx).starts_with(position) => Insertion::Overlaps,
        None => Insertion::Elsewhere,
    }
}

/// How many insertions are looked through. To follow a longer chain for each of its parts would take quadratic time.
const SEARCH_LIMIT: usize = 256;

impl Fold for ExtractValueOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let (mut whole, mut position) = (self.container(cx), self.position(cx));
        if let Some(constant) = constants.all()[0] {
            let part = position.iter().try_fold((constant, whole.ty(cx)), |(whole, ty), &index| {
                Some((
                    constant_part(cx, whole, ty, index)?,
                    super::part_type(cx, ty, &[index]).ok()?,
                ))
            });
            return part.map(|(part, _)| part.into());
        }
        for _ in 0..SEARCH_LIMIT {
            let insert: InsertValueOp = whole.defined_by(cx)?;
            match insertion(cx, insert, position) {
                Insertion::Holds([]) => return Some(insert.value(cx).into()),
                Insertion::Holds(rest) => (whole, position) = (insert.value(cx), rest),
                Insertion::Overlaps => return None,
                Insertion::Elsewhere => whole = insert.container(cx),
            }
        }
        None
    }
}

fn skip_insertions(op: ExtractValueOp, rw: &mut Rewriter<'_>) -> Match {
    let before = |whole: &Value| {
        let insert: InsertValueOp = whole.defined_by(rw)?;
        matches!(insertion(rw, insert, op.position(rw)), Insertion::Elsewhere)
            .then(|| insert.container(rw))
    };
    let earlier = std::iter::successors(before(&op.container(rw)), before).take(SEARCH_LIMIT + 1);
    let (count, earliest) =
        earlier.enumerate().last().ok_or("the container is no insertion at another position")?;
    require(count < SEARCH_LIMIT, "the chain of insertions is too long")?;
    op.set_container(rw, earliest);
    Ok(())
}

fn join_extractions(op: ExtractValueOp, rw: &mut Rewriter<'_>) -> Match {
    let outer: ExtractValueOp =
        op.container(rw).defined_by(rw).ok_or("the container is no extraction")?;
    let (container, position) =
        (outer.container(rw), [outer.position(rw), op.position(rw)].concat());
    op.set_container(rw, container);
    op.set_position(rw, &position);
    Ok(())
}

impl Fold for ShuffleVectorOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let is_single = super::arithmetic::lanes(cx, self.v1(cx).ty(cx)) == Some((&[1], false));
        match self.mask(cx) {
            &[lane @ (0 | 1)] if is_single => Some(self.operand(cx, lane as usize).into()),
            _ => None,
        }
    }
}
