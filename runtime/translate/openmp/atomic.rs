//! `omp.atomic.*`, as LLVM's atomic instructions, or as calls of libatomic for a type that those do not take. A hint
//! changes no result, and is not used.

use super::*;
use crate::Value;
use crate::dialects::llvm::is_loadable;
use crate::types::VectorType;

/// A variable, and how it is accessed.
#[derive(Clone, Copy)]
struct Access {
    address: IrValue,
    ty: Type,
    /// Its width, if the instructions take it.
    bits: Option<u32>,
    order: ClauseMemoryOrderKind,
}

impl Access {
    /// `op` has the clause that says in which order.
    fn new(
        t: &mut Translator<'_>,
        op: &impl HasMemoryOrderClause,
        address: Value,
        ty: Type,
    ) -> Result<Self> {
        let cx = t.cx();
        if !is_loadable(cx, ty) || ty.cast::<VectorType>(cx).is_some_and(|it| it.is_scalable(cx)) {
            return Err(unsupported(cx, op.as_operation(), "an atomic access of no fixed size"));
        }
        let bits = if ty.is::<LLVMPointerType>(cx) { Some(64) } else { ty.bit_width(cx) };
        let bits = bits.filter(|bits| bits.is_power_of_two() && (8..=128).contains(bits));
        let order = op.memory_order(cx).unwrap_or(ClauseMemoryOrderKind::Relaxed);
        Ok(Self { address: t.value(address)?, ty, bits, order })
    }

    /// LLVM's word for the order of an instruction that reads, writes, or does both.
    fn ordering(self, reads: bool, writes: bool) -> &'static str {
        use ClauseMemoryOrderKind::{AcqRel, Acquire, Release, SeqCst};
        let acquires = reads && matches!(self.order, Acquire | AcqRel);
        match (acquires, writes && matches!(self.order, Release | AcqRel)) {
            _ if self.order == SeqCst => "seq_cst",
            (true, true) => "acq_rel",
            (true, false) => "acquire",
            (false, true) => "release",
            (false, false) => "monotonic",
        }
    }

    /// Calls `__atomic_NAME`, which takes each value by its address.
    fn call(
        self,
        t: &mut Translator<'_>,
        name: &str,
        result: Option<Type>,
        places: &[IrValue],
        orderings: &[&str],
    ) -> IrValue {
        const NUMBERED: [&str; 6] =
            ["monotonic", "consume", "acquire", "release", "acq_rel", "seq_cst"];
        let (cx, ty) = (t.cx(), t.ty(self.ty));
        let end = t.emit(pointer(cx), format_args!("getelementptr {ty}, ptr null, i32 1"));
        let mut arguments = vec![t.cast("ptrtoint", end, Type::integer(cx, 64)), self.address];
        arguments.extend(places);
        for ordering in orderings {
            let number = NUMBERED.iter().take_while(|it| *it != ordering).count();
            arguments.push(t.integer(32, number as u64));
        }
        libomp::call(t, result, &format!("__atomic_{name}"), &arguments)
    }

    fn load(self, t: &mut Translator<'_>, ordering: &str) -> IrValue {
        let Some(bits) = self.bits else {
            let place = t.alloca(self.ty);
            self.call(t, "load", None, &[place], &[ordering]);
            return t.load(self.ty, place);
        };
        let (ty, address, align) = (t.ty(self.ty), t.typed(self.address), bits / 8);
        t.emit(self.ty, format_args!("load atomic {ty}, {address} {ordering}, align {align}"))
    }

    fn store(self, t: &mut Translator<'_>, value: IrValue) {
        let ordering = self.ordering(false, true);
        let Some(bits) = self.bits else {
            let place = spill(t, value);
            self.call(t, "store", None, &[place], &[ordering]);
            return;
        };
        let (value, address, align) = (t.typed(value), t.typed(self.address), bits / 8);
        t.emit_void(format_args!("store atomic {value}, {address} {ordering}, align {align}"));
    }

    /// Gives the old value.
    fn exchange(self, t: &mut Translator<'_>, value: IrValue) -> IrValue {
        if self.bits.is_some() {
            return self.modify(t, "xchg", value);
        }
        let (new, old) = (spill(t, value), t.alloca(self.ty));
        self.call(t, "exchange", None, &[new, old], &[self.ordering(true, true)]);
        t.load(self.ty, old)
    }

    /// `atomicrmw`, which gives the old value.
    fn modify(self, t: &mut Translator<'_>, operation: &str, operand: IrValue) -> IrValue {
        let (address, operand, ordering) =
            (t.typed(self.address), t.typed(operand), self.ordering(true, true));
        t.emit(self.ty, format_args!("atomicrmw {operation} {address}, {operand} {ordering}"))
    }

    /// Like [`update`](Self::update). The bytes that were read stay in memory, since their padding is compared too.
    fn update_by_calls(self, t: &mut Translator<'_>, region: Region) -> Result<[IrValue; 2]> {
        let (expected, [again, done]) = (t.alloca(self.ty), [(); 2].map(|()| t.add_block(&[]).0));
        self.call(t, "load", None, &[expected], &["monotonic"]);
        t.branch(again, &[]);
        t.enter(again);
        let old = t.load(self.ty, expected);
        let new = evaluate(t, region, &[old], self.ty)?;
        let (places, bit) = ([expected, spill(t, new)], Some(Type::integer(t.cx(), 1)));
        let orderings = [self.ordering(true, true), "monotonic"];
        let is_stored = self.call(t, "compare_exchange", bit, &places, &orderings);
        t.branch_if(is_stored, (done, &[]), (again, &[]));
        t.enter(done);
        Ok([old, new])
    }

    /// Replaces the value by what `region` makes of it, and gives the old and the new one.
    fn update(self, t: &mut Translator<'_>, region: Region) -> Result<[IrValue; 2]> {
        let (cx, Some(bits)) = (t.cx(), self.bits) else { return self.update_by_calls(t, region) };
        if let Some((operation, operand)) = as_one_instruction(cx, region) {
            let operand = t.value(operand)?;
            let old = self.modify(t, operation, operand);
            return Ok([old, evaluate(t, region, &[old], self.ty)?]);
        }
        let (first, (again, old), done) =
            (self.load(t, "monotonic"), t.add_block(&[self.ty]), t.add_block(&[]).0);
        t.branch(again, &[first]);
        t.enter(again);
        let values = [old[0], evaluate(t, region, &old, self.ty)?];
        // Floats are compared by their bits, since NaN equals nothing.
        let compared =
            if self.ty.is::<LLVMPointerType>(cx) { self.ty } else { Type::integer(cx, bits) };
        let [expected, new] = values.map(|value| t.cast("bitcast", value, compared));
        let [address, expected, new] = [self.address, expected, new].map(|value| t.typed(value));
        let (bit, ordering) = (Type::integer(cx, 1), self.ordering(true, true));
        let text = format!("cmpxchg {address}, {expected}, {new} {ordering} monotonic");
        let outcome = t.emit(LLVMStructType::literal(cx, &[compared, bit]), text);
        let outcome = t.typed(outcome);
        let found = t.emit(compared, format_args!("extractvalue {outcome}, 0"));
        let is_stored = t.emit(bit, format_args!("extractvalue {outcome}, 1"));
        let found = t.cast("bitcast", found, self.ty);
        t.branch_if(is_stored, (done, &[]), (again, &[found]));
        t.enter(done);
        Ok(values)
    }
}

/// The operation of an `atomicrmw` that does all that `region` does, and its operand.
fn as_one_instruction(cx: &Context, region: Region) -> Option<(&'static str, Value)> {
    let block = region.single_block(cx)?;
    let (only, end, old) = (block.first_op(cx)?, block.last_op(cx)?, *block.arguments(cx).first()?);
    let (operation, commutes) = match only.name(cx) {
        "llvm.add" => ("add", true),
        "llvm.sub" => ("sub", false),
        "llvm.and" => ("and", true),
        "llvm.or" => ("or", true),
        "llvm.xor" => ("xor", true),
        "llvm.fadd" => ("fadd", true),
        "llvm.fsub" => ("fsub", false),
        _ => return None,
    };
    let operand = match *only.operands(cx) {
        [lhs, rhs] if lhs == old && rhs != old => rhs,
        [lhs, rhs] if rhs == old && lhs != old && commutes => lhs,
        _ => return None,
    };
    (only.next(cx) == Some(end) && end.operands(cx) == only.results(cx))
        .then_some((operation, operand))
}

fn updated_type(cx: &Context, op: AtomicUpdateOp) -> Result<Type> {
    op.region(cx)
        .argument_types(cx)
        .next()
        .ok_or_else(|| op.error(cx, "has no argument in its region"))
}

pub fn read(t: &mut Translator<'_>, op: AtomicReadOp) -> Result {
    let cx = t.cx();
    let access = Access::new(t, &op, op.x(cx), op.element_type(cx))?;
    let (value, target) = (access.load(t, access.ordering(true, false)), t.value(op.v(cx))?);
    t.store(value, target);
    Ok(())
}

pub fn write(t: &mut Translator<'_>, op: AtomicWriteOp) -> Result {
    let (cx, value) = (t.cx(), t.value(op.expr(t.cx()))?);
    Access::new(t, &op, op.x(cx), value.ty())?.store(t, value);
    Ok(())
}

pub fn update(t: &mut Translator<'_>, op: AtomicUpdateOp) -> Result {
    let cx = t.cx();
    Access::new(t, &op, op.x(cx), updated_type(cx, op)?)?.update(t, op.region(cx)).map(drop)
}

pub fn capture(t: &mut Translator<'_>, op: AtomicCaptureOp) -> Result {
    let cx = t.cx();
    let ops = || op.region(cx).operations(cx);
    let read =
        ops().enumerate().find_map(|(index, it)| Some((index, it.cast::<AtomicReadOp>(cx)?)));
    let (update, write) =
        (ops().find_map(|it| it.cast(cx)), ops().find_map(|it| it.cast::<AtomicWriteOp>(cx)));
    let (position, read) = read.ok_or_else(|| op.error(cx, "has no read"))?;
    let ty = read.element_type(cx);
    let access = Access::new(t, &op, read.x(cx), ty)?;
    let captured = match (update, write) {
        (Some(update), _) if updated_type(cx, update)? == ty => {
            access.update(t, update.region(cx))?[position.min(1)]
        }
        (_, Some(write)) if write.expr(cx).ty(cx) == ty => {
            let new = t.value(write.expr(cx))?;
            access.exchange(t, new)
        }
        _ => return Err(op.error(cx, "reads another type than it writes")),
    };
    let target = t.value(read.v(cx))?;
    t.store(captured, target);
    Ok(())
}
