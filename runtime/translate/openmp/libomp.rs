//! The entry points of libomp, and the constants that they take. The target has 64-bit pointers.

use super::*;
use crate::dialects::llvm::{LLVMArrayType, LLVMFunctionType, LLVMVoidType, Linkage};

// The flags of an `ident_t`.
const FROM_COMPILER: u32 = 0x02;
pub const HAS_ATOMIC_REDUCTION: u32 = 0x10;

/// Whether the threads wait for each other at the end of a construct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Wait,
    Nowait,
}

impl Ending {
    pub fn of(nowait: NowaitClauseOps) -> Self {
        if nowait.nowait { Self::Nowait } else { Self::Wait }
    }
}

/// The type of a function that gives nothing, and takes `count` pointers.
pub fn callback(cx: &Context, count: usize) -> LLVMFunctionType {
    LLVMFunctionType::new(cx, *LLVMVoidType::new(cx), &vec![pointer(cx); count], false)
}

/// Calls a function that the module only declares.
pub fn call(
    t: &mut Translator<'_>,
    result: Option<Type>,
    name: &str,
    arguments: &[IrValue],
) -> IrValue {
    let (cx, types) = (t.cx(), Vec::from_iter(arguments.iter().map(|it| it.ty())));
    let signature =
        LLVMFunctionType::new(cx, result.unwrap_or(*LLVMVoidType::new(cx)), &types, false);
    let callee = t.declare_function(name, signature);
    t.call(callee, signature, arguments)
}

/// Describes the place of a call.
pub fn ident(t: &mut Translator<'_>, flags: u32) -> IrValue {
    const PLACE: &str = ";unknown;unknown;0;0;;\0";
    let text = t.bytes(PLACE.as_bytes());
    let place = t.define_global(".omp.place", Linkage::Private, true, text);
    let numbers = [0, flags | FROM_COMPILER, 0, PLACE.len() as u32 - 1].map(|it| t.integer(32, it));
    let fields = [&numbers[..], &[place]].concat();
    let ty = LLVMStructType::literal(t.cx(), &Vec::from_iter(fields.iter().map(|it| it.ty())));
    let value = t.aggregate(ty, &fields);
    t.define_global(&format!(".omp.ident.{flags}"), Linkage::Private, true, value)
}

/// Calls an entry point whose first arguments are an ident with these flags and the thread's number.
pub fn call_with(
    t: &mut Translator<'_>,
    result: Option<Type>,
    name: &str,
    flags: u32,
    rest: &[IrValue],
) -> IrValue {
    let ident = ident(t, flags);
    let thread = call(t, Some(Type::integer(t.cx(), 32)), "__kmpc_global_thread_num", &[ident]);
    call(t, result, &format!("__kmpc_{name}"), &[&[ident, thread], rest].concat())
}

/// Calls `__kmpc_NAME`, which gives nothing.
pub fn tell(t: &mut Translator<'_>, name: &str, rest: &[IrValue]) {
    call_with(t, None, name, 0, rest);
}

/// Calls `__kmpc_NAME`, which gives an `i32`.
pub fn ask(t: &mut Translator<'_>, name: &str, rest: &[IrValue]) -> IrValue {
    call_with(t, Some(Type::integer(t.cx(), 32)), name, 0, rest)
}

pub fn barrier(t: &mut Translator<'_>) {
    tell(t, "barrier", &[]);
}

pub fn flush(t: &mut Translator<'_>) {
    let ident = ident(t, 0);
    call(t, None, "__kmpc_flush", &[ident]);
}

/// The lock of this name. The linker merges it with that of every other module, be it from here, Clang or Flang.
pub fn lock(t: &mut Translator<'_>, name: &str) -> IrValue {
    // It is 32 bytes, in which libomp keeps a pointer.
    let unlocked = t.zero(LLVMArrayType::new(t.cx(), Type::integer(t.cx(), 64), 4));
    t.define_global(&format!(".gomp_critical_user_{name}.var"), Linkage::Common, false, unlocked)
}
