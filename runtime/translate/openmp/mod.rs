//! OpenMP on the host, as calls of libomp. It uses only what any other dialect's translation can.

mod atomic;
mod data;
mod exclusive;
mod libomp;
mod linear;
mod loops;
mod parallel;
mod reduction;
mod worksharing;

use super::types::is_scalable;
use std::fmt::Display;

use super::{IrValue, TranslateOp, Translator};
use crate::attributes::{BoolAttr, StringAttr};
use crate::dialects::llvm::{LLVMArrayType, LLVMPointerType, LLVMStructType};
use crate::dialects::omp::*;
use crate::{Context, Diagnostic, Operation, Region, Result, Type};

macro_rules! translations {
    ($($($op:ident),+ => $translate:expr;)*) => {
        $($(impl TranslateOp for $op {
            fn translate(&self, translator: &mut Translator<'_>) -> Result {
                let translate: fn(&mut Translator<'_>, Self) -> Result = $translate;
                require_host(translator, **self)?;
                translate(translator, *self)
            }
        })+)*
    };
}

translations! {
    // These are written out wherever they are used.
    CriticalDeclareOp, DeclareReductionOp, PrivateClauseOp => |_, _| Ok(());
    ParallelOp => parallel::parallel;
    WsloopOp => worksharing::wsloop;
    SectionsOp => worksharing::sections;
    SimdOp => |t, op| worksharing::simd(t, op, None);
    SingleOp => exclusive::single;
    MasterOp => exclusive::master;
    MaskedOp => exclusive::masked;
    CriticalOp => exclusive::critical;
    AtomicReadOp => atomic::read;
    AtomicWriteOp => atomic::write;
    AtomicUpdateOp => atomic::update;
    AtomicCaptureOp => atomic::capture;
    BarrierOp => |t, _| {
        libomp::barrier(t);
        Ok(())
    };
    // Flushing everything flushes any list of variables.
    FlushOp => |t, _| {
        libomp::flush(t);
        Ok(())
    };
}

/// The starts of a triple that do not say that they have 64 bits, or that say nothing.
const WIDE_MACHINES: [&str; 6] = ["", "unknown", "s390x", "sparcv9", "systemz", "ve"];

/// A device has another runtime than libomp, and the calls of libomp are written for pointers of 64 bits.
fn require_host(t: &Translator<'_>, op: Operation) -> Result {
    let (cx, flag) = (t.cx(), t.module().attribute(t.cx(), "omp.is_target_device"));
    if flag.and_then(|flag| flag.cast::<BoolAttr>(cx)).is_some_and(|flag| flag.value(cx)) {
        return Err(unsupported(cx, op, "OpenMP on a device"));
    }
    let triple =
        t.module().attribute(cx, "llvm.target_triple").and_then(|it| it.cast::<StringAttr>(cx));
    let machine = triple.and_then(|it| it.value(cx).split('-').next()).unwrap_or_default();
    let is_wide = match t.layout_string().pointer_width(0) {
        Some(bits) => bits == 64,
        None => machine.contains("64") || WIDE_MACHINES.contains(&machine),
    };
    if is_wide { Ok(()) } else { Err(unsupported(cx, op, "OpenMP for a target of under 64 bits")) }
}

fn unsupported(cx: &Context, op: Operation, part: impl Display) -> Diagnostic {
    op.error(cx, format_args!("cannot be translated to LLVM IR: {part} is not implemented"))
}

/// Refuses a clause of `op` that is not in its default state, which is to be absent.
fn refuse_clause<C: Default + PartialEq>(
    cx: &Context,
    op: Operation,
    name: &str,
    clause: C,
) -> Result {
    match clause == C::default() {
        true => Ok(()),
        false => Err(unsupported(cx, op, format_args!("the {name} clause"))),
    }
}

/// Translates `region` with as many of `arguments` as it takes. The verifier lets some take more, or other types.
fn inline(t: &mut Translator<'_>, region: Region, arguments: &[IrValue]) -> Result<Vec<IrValue>> {
    let cx = t.cx();
    for (index, parameter) in region.arguments(cx).iter().enumerate() {
        let ty = parameter.ty(cx);
        if arguments.get(index).is_none_or(|argument| argument.ty() != ty) {
            let message =
                format!("the region is given no '{}' as argument {index}", ty.display(cx));
            return Err(parameter.location(cx).error(cx, message));
        }
    }
    t.region(region, &arguments[..region.arguments(cx).len()])
}

/// Like [`inline`], for a region that yields one `ty`, unless it never ends.
fn evaluate(
    t: &mut Translator<'_>,
    region: Region,
    arguments: &[IrValue],
    ty: Type,
) -> Result<IrValue> {
    let result = inline(t, region, arguments)?.first().copied();
    Ok(result.unwrap_or_else(|| t.poison(ty)))
}

fn pointer(cx: &Context) -> Type {
    *LLVMPointerType::generic(cx)
}

/// The address of a new variable that holds `value`.
fn spill(t: &mut Translator<'_>, value: IrValue) -> IrValue {
    let slot = t.alloca(value.ty());
    t.store(value, slot);
    slot
}

fn can_pack(cx: &Context, ty: Type) -> bool {
    is_scalable(cx, ty) || LLVMArrayType::try_new(cx, ty, 1).is_ok()
}

/// The address of a new struct that holds `values`.
fn pack(t: &mut Translator<'_>, values: &[IrValue]) -> IrValue {
    // A struct cannot hold a scalable vector beside anything else, so it has the address of one.
    let by_address = |&it: &IrValue| if is_scalable(t.cx(), it.ty()) { spill(t, it) } else { it };
    let values: Vec<_> = values.iter().map(by_address).collect();
    let (ty, places) = record(t.cx(), values.iter().map(|it| it.ty()));
    let base = t.alloca(ty);
    for (value, place) in values.into_iter().zip(places) {
        let address = address_in(t, ty, base, place);
        t.store(value, address);
    }
    base
}

/// The inverse of [`pack`].
fn unpack(t: &mut Translator<'_>, base: IrValue, types: &[Type]) -> Vec<IrValue> {
    let cx = t.cx();
    let held = |&ty: &Type| if is_scalable(cx, ty) { pointer(cx) } else { ty };
    let (ty, places) = record(cx, types.iter().map(held));
    let load = |(&field_type, place)| {
        let mut address = address_in(t, ty, base, place);
        if is_scalable(cx, field_type) {
            address = t.load(pointer(cx), address);
        }
        t.load(field_type, address)
    };
    types.iter().zip(places).map(load).collect()
}

/// A struct with room for values of these types, and the field and the element that each has. Every access spells the
/// struct out, so it has one array for each type.
fn record(cx: &Context, types: impl Iterator<Item = Type>) -> (LLVMStructType, Vec<[u32; 2]>) {
    let mut arrays = Vec::<(Type, u32)>::new();
    let place = |ty| {
        let field = arrays.iter().position(|array| array.0 == ty).unwrap_or_else(|| {
            arrays.push((ty, 0));
            arrays.len() - 1
        });
        arrays[field].1 += 1;
        [field as u32, arrays[field].1 - 1]
    };
    let places = types.map(place).collect();
    let fields = arrays.iter().map(|&(ty, count)| *LLVMArrayType::new(cx, ty, count.into()));
    (LLVMStructType::literal(cx, &Vec::from_iter(fields)), places)
}

fn address_in(
    t: &mut Translator<'_>,
    ty: LLVMStructType,
    base: IrValue,
    place: [u32; 2],
) -> IrValue {
    let [field, element] = place;
    let array = t.field_address(ty, base, field);
    t.field_address(ty.fields(t.cx())[field as usize], array, element)
}

/// The integer `value` in `width` bits. `widen` is `sext` or `zext`.
fn resize(t: &mut Translator<'_>, widen: &str, value: IrValue, width: u32) -> IrValue {
    let opcode = if value.ty().bit_width(t.cx()) > Some(width) { "trunc" } else { widen };
    t.cast(opcode, value, Type::integer(t.cx(), width))
}

/// Runs `body` only where the integer `answer` is not zero.
fn unless_zero(
    t: &mut Translator<'_>,
    answer: IrValue,
    body: impl FnOnce(&mut Translator<'_>) -> Result,
) -> Result {
    let (zero, inside, after) = (t.zero(answer.ty()), t.add_block(&[]).0, t.add_block(&[]).0);
    let is_wanted = t.compare("icmp ne", answer, zero);
    t.branch_if(is_wanted, (inside, &[]), (after, &[]));
    t.enter(inside);
    body(t)?;
    t.branch(after, &[]);
    t.enter(after);
    Ok(())
}
