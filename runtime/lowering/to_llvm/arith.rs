//! From `arith`.

use super::code::{self, Code};
use super::recipes::{Recipe, Table, by_recipe};
use super::{LlvmLowering, LowerToLlvm};
use crate::conversion::Converted;
use crate::dialects::arith::{self, RoundingMode};
use crate::dialects::llvm::{self, FCmpPredicate, ICmpPredicate};
use crate::rewrite::{Match, Rewriter, require};
use crate::types::{BaseMemRefType, IntegerType};
use crate::{Context, Operation, Value};

impl LowerToLlvm for arith::ArithDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        lowering.calls_libm = true;
        lowering.add(constant);
        lowering.add(by_recipe::<Arith>);
        lowering.add(|op: arith::IndexCastOp, new, rw| same_memory(*op, new, rw));
        lowering.add(|op: arith::IndexCastUIOp, new, rw| same_memory(*op, new, rw));
    }
}

struct Arith;

impl Table for Arith {
    fn recipe(name: &str) -> Option<Recipe> {
        use Recipe::{One, Op, Two};
        Some(match name {
            arith::AddIOp::NAME => Op(llvm::AddOp::NAME),
            arith::SubIOp::NAME => Op(llvm::SubOp::NAME),
            arith::MulIOp::NAME => Op(llvm::MulOp::NAME),
            arith::DivSIOp::NAME => Op(llvm::SDivOp::NAME),
            arith::DivUIOp::NAME => Op(llvm::UDivOp::NAME),
            arith::RemSIOp::NAME => Op(llvm::SRemOp::NAME),
            arith::RemUIOp::NAME => Op(llvm::URemOp::NAME),
            arith::CeilDivSIOp::NAME => One(code::ceil_div_signed),
            arith::CeilDivUIOp::NAME => One(code::ceil_div_unsigned),
            arith::FloorDivSIOp::NAME => One(code::floor_div_signed),
            arith::MaxSIOp::NAME => Op(llvm::SMaxOp::NAME),
            arith::MaxUIOp::NAME => Op(llvm::UMaxOp::NAME),
            arith::MinSIOp::NAME => Op(llvm::SMinOp::NAME),
            arith::MinUIOp::NAME => Op(llvm::UMinOp::NAME),
            arith::AndIOp::NAME => Op(llvm::AndOp::NAME),
            arith::OrIOp::NAME => Op(llvm::OrOp::NAME),
            arith::XOrIOp::NAME => Op(llvm::XOrOp::NAME),
            arith::ShLIOp::NAME => Op(llvm::ShlOp::NAME),
            arith::ShRSIOp::NAME => Op(llvm::AShrOp::NAME),
            arith::ShRUIOp::NAME => Op(llvm::LShrOp::NAME),
            arith::AddUIExtendedOp::NAME => Two(sum_and_carry),
            arith::MulSIExtendedOp::NAME => {
                Two(|code, x| whole_product(code, x, llvm::SExtOp::NAME))
            }
            arith::MulUIExtendedOp::NAME => {
                Two(|code, x| whole_product(code, x, llvm::ZExtOp::NAME))
            }

            arith::NegFOp::NAME => Op(llvm::FNegOp::NAME),
            arith::AddFOp::NAME => Op(llvm::FAddOp::NAME),
            arith::SubFOp::NAME => Op(llvm::FSubOp::NAME),
            arith::MulFOp::NAME => Op(llvm::FMulOp::NAME),
            arith::DivFOp::NAME => Op(llvm::FDivOp::NAME),
            arith::RemFOp::NAME => Op(llvm::FRemOp::NAME),
            arith::MaximumFOp::NAME => Op(llvm::MaximumOp::NAME),
            arith::MinimumFOp::NAME => Op(llvm::MinimumOp::NAME),
            arith::MaxNumFOp::NAME => Op(llvm::MaxNumOp::NAME),
            arith::MinNumFOp::NAME => Op(llvm::MinNumOp::NAME),

            arith::CmpIOp::NAME | arith::CmpFOp::NAME => One(comparison),
            arith::SelectOp::NAME => Op(llvm::SelectOp::NAME),

            arith::ExtSIOp::NAME => Op(llvm::SExtOp::NAME),
            arith::ExtUIOp::NAME => Op(llvm::ZExtOp::NAME),
            arith::TruncIOp::NAME => Op(llvm::TruncOp::NAME),
            arith::ExtFOp::NAME => Op(llvm::FPExtOp::NAME),
            arith::TruncFOp::NAME => One(narrowed),
            arith::SIToFPOp::NAME => Op(llvm::SIToFPOp::NAME),
            arith::UIToFPOp::NAME => Op(llvm::UIToFPOp::NAME),
            arith::FPToSIOp::NAME => Op(llvm::FPToSIOp::NAME),
            arith::FPToUIOp::NAME => Op(llvm::FPToUIOp::NAME),
            arith::IndexCastOp::NAME => One(code::cast_signed),
            arith::IndexCastUIOp::NAME => One(code::cast_unsigned),
            arith::BitcastOp::NAME => One(|code, x| {
                let is_same = x[0].ty(code.rw) == code.ty;
                Ok(if is_same { x[0] } else { code.typed(llvm::BitcastOp::NAME, code.ty, x) })
            }),
            _ => return None,
        })
    }

    fn only_moves(name: &str) -> bool {
        matches!(name, arith::SelectOp::NAME | arith::BitcastOp::NAME)
    }

    fn copy_flags(cx: &mut Context, old: Operation, new: Operation) {
        macro_rules! copy {
            ($get:ident, $set:ident: $($from:ident => $to:ident),*) => {$(
                if let (Some(old), Some(new)) = (old.cast::<arith::$from>(cx), new.cast::<llvm::$to>(cx)) {
                    return new.$set(cx, From::from(old.$get(cx)));
                }
            )*};
        }
        copy!(overflow_flags, set_overflow_flags:
            AddIOp => AddOp, SubIOp => SubOp, MulIOp => MulOp, ShLIOp => ShlOp, TruncIOp => TruncOp);
        copy!(is_exact, set_is_exact: DivSIOp => SDivOp, DivUIOp => UDivOp, ShRSIOp => AShrOp, ShRUIOp => LShrOp);
    }
}

fn constant(op: arith::ConstantOp, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    require(!op.result(rw).ty(rw).is::<BaseMemRefType>(rw), "a memref needs a 'memref.global'")?;
    let (ty, value) = (new.types().convert(rw, op.result(rw).ty(rw))?, op.value(rw));
    let constant = llvm::ConstantOp::build(rw, ty, value.into())?;
    rw.replace_keeping_attributes(op, constant)
}

/// A cast of a memref reads the same memory, which only works if the elements are the same.
fn same_memory(op: Operation, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    let [from, to] = [op.operand(rw, 0), op.result(rw, 0)].map(|value| value.ty(rw));
    require(from.is::<BaseMemRefType>(rw), "it casts no memref")?;
    let [from, to] = [from, to].map(|ty| new.types().convert(rw, ty.element_type_or_self(rw)));
    require(from? == to?, "its elements change their width")?;
    new.replace(rw, new.all())
}

fn comparison(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    if let Some(op) = code.source.cast::<arith::CmpIOp>(code.rw) {
        return code.compare(op.predicate(code.rw).into(), x[0], x[1]);
    }
    let op: arith::CmpFOp = code.source.cast(code.rw).ok_or("it is no comparison")?;
    code.compare_floats(op.predicate(code.rw).into(), x[0], x[1])
}

fn sum_and_carry(code: &mut Code<'_, '_>, x: &[Value]) -> Match<[Value; 2]> {
    let sum = code.op(llvm::AddOp::NAME, [x[0], x[1]]);
    Ok([sum, code.compare(ICmpPredicate::Ult, sum, x[0])?])
}

/// The low and the high half of a product, whose factors are widened by the op `extend`.
fn whole_product(code: &mut Code<'_, '_>, x: &[Value], extend: &str) -> Match<[Value; 2]> {
    let width = code.width(code.ty)?;
    require((1..=IntegerType::MAX_WIDTH / 2).contains(&width), "no integer is twice as wide")?;
    let wide = code.integers(code.ty, 2 * width)?;
    let factors = [x[0], x[1]].map(|factor| code.typed(extend, wide, &[factor]));
    let (product, half) = (code.op(llvm::MulOp::NAME, factors), code.integer(wide, width.into())?);
    let high = code.op(llvm::LShrOp::NAME, [product, half]);
    Ok([product, high].map(|value| code.typed(llvm::TruncOp::NAME, code.ty, &[value])))
}

/// LLVM only rounds to the nearest: the mode of its constrained `fptrunc` is a promise about the processor's state,
/// not a request. So this rounds to the nearest, and steps to the neighbour where the mode wants that one.
fn narrowed(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let (exact, narrow, wide) = (x[0], code.ty, x[0].ty(code.rw));
    let nearest = code.typed(llvm::FPTruncOp::NAME, narrow, x);
    let mode = code.source.cast::<arith::TruncFOp>(code.rw).and_then(|op| op.roundingmode(code.rw));
    let Some(mode) = mode.filter(|&mode| mode != RoundingMode::ToNearestEven) else {
        return Ok(nearest);
    };
    require(code.width(narrow)? != 80, "the neighbours of an 'f80' are not found by counting")?;
    code.fastmath = None;

    let integers = code.integers(narrow, code.width(narrow)?)?;
    let (bits, one) =
        (code.typed(llvm::BitcastOp::NAME, integers, &[nearest]), code.integer(integers, 1)?);
    let [outer, inner] = [llvm::AddOp::NAME, llvm::SubOp::NAME].map(|step| {
        let bits = code.op(step, [bits, one]);
        code.typed(llvm::BitcastOp::NAME, narrow, &[bits])
    });
    let (rounded, zero) =
        (code.typed(llvm::FPExtOp::NAME, wide, &[nearest]), code.float(wide, 0.0)?);
    let (steps, neighbour) = match mode {
        RoundingMode::TowardZero => {
            let [rounded, exact] =
                [rounded, exact].map(|value| code.op(llvm::FAbsOp::NAME, [value]));
            (code.compare_floats(FCmpPredicate::Ogt, rounded, exact)?, inner)
        }
        RoundingMode::Downward | RoundingMode::Upward => {
            let beyond =
                if mode == RoundingMode::Upward { FCmpPredicate::Ogt } else { FCmpPredicate::Olt };
            let is_outward = code.compare_floats(beyond, exact, zero)?;
            (
                code.compare_floats(beyond, exact, rounded)?,
                code.op(llvm::SelectOp::NAME, [is_outward, outer, inner]),
            )
        }
        RoundingMode::ToNearestAway | RoundingMode::ToNearestEven => {
            let next = code.typed(llvm::FPExtOp::NAME, wide, &[outer]);
            let [below, above] =
                [[exact, rounded], [next, exact]].map(|pair| code.op(llvm::FSubOp::NAME, pair));
            (code.compare_floats(FCmpPredicate::Oeq, below, above)?, outer)
        }
    };
    Ok(code.op(llvm::SelectOp::NAME, [steps, neighbour, nearest]))
}

/// What `atomicrmw` calls `kind`. It has all but the products.
#[cfg(any(feature = "memref", all(feature = "scf", feature = "omp")))]
pub fn atomic_operation(kind: arith::AtomicRMWKind) -> Option<llvm::AtomicBinOp> {
    use {arith::AtomicRMWKind as Kind, llvm::AtomicBinOp as Operation};
    Some(match kind {
        Kind::Assign => Operation::Xchg,
        Kind::Addi => Operation::Add,
        Kind::Andi => Operation::And,
        Kind::Ori => Operation::Or,
        Kind::Xori => Operation::Xor,
        Kind::Maxs => Operation::Max,
        Kind::Mins => Operation::Min,
        Kind::Maxu => Operation::Umax,
        Kind::Minu => Operation::Umin,
        Kind::Addf => Operation::Fadd,
        Kind::Maxnumf => Operation::Fmax,
        Kind::Minnumf => Operation::Fmin,
        Kind::Maximumf => Operation::Fmaximum,
        Kind::Minimumf => Operation::Fminimum,
        Kind::Muli | Kind::Mulf => return None,
    })
}
