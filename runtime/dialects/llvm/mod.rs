//! The `llvm` dialect: LLVM IR as MLIR.
//!
//! ```
//! use opgen_runtime::dialects::builtin::ModuleOp;
//! use opgen_runtime::dialects::llvm::{AddOp, ConstantOp, LLVMFuncOp, LLVMFunctionType, LlvmDialect, ReturnOp};
//! use opgen_runtime::{Builder, Context, InsertionPoint, Location, Type};
//!
//! let mut cx = Context::new();
//! cx.register::<LlvmDialect>();
//! let (module, i32) = (ModuleOp::new(&mut cx, Location::UNKNOWN), Type::integer(&cx, 32));
//! let (signature, body) = (LLVMFunctionType::new(&cx, i32, &[i32], false), module.body(&cx));
//!
//! let mut builder = Builder::at(&mut cx, InsertionPoint::End(body));
//! let (_, entry) = LLVMFuncOp::build_with_body(&mut builder, "next", signature)?;
//! builder.set_insertion_point(InsertionPoint::End(entry));
//! let (n, one) = (entry.argument(builder.cx(), 0), ConstantOp::integer(&mut builder, i32, 1)?);
//! let sum = AddOp::build(&mut builder, n, one)?.res(builder.cx());
//! ReturnOp::build(&mut builder, Some(sum))?;
//! module.verify(&cx)?;
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

crate::include_dialect!("llvm");

mod addresses;
mod aggregates;
mod arithmetic;
mod attributes;
mod branches;
mod call_syntax;
mod calls;
mod constants;
mod encoding;
mod folds;
#[cfg(feature = "arith")]
mod from_arith;
mod function;
mod gep;
mod globals;
mod inlining;
mod layout;
mod machine;
mod memory;
mod parameters;
mod slots;
mod transforms;
mod type_syntax;
mod types;

pub(crate) use self::constants::resized;
pub use self::gep::GEPIndex;
pub(crate) use self::machine::LayoutString;
#[cfg(any(feature = "memref", all(feature = "scf", feature = "omp")))]
pub(crate) use self::machine::stack_pointer;
pub use self::types::{is_compatible, is_loadable, part_type};
pub use super::switch::SwitchCase;

use std::fmt::{self, Display};

use crate::dialects::dlti::DataLayoutTypeInterface;
use crate::dialects::verifying::ensure;
use crate::{Context, Operation, Trait, Type};

/// Runs when the dialect is registered.
fn initialize(cx: &mut Context) {
    cx.attach::<dyn DataLayoutTypeInterface, LLVMPointerType>();
    cx.attach::<dyn DataLayoutTypeInterface, LLVMArrayType>();
    cx.attach::<dyn DataLayoutTypeInterface, LLVMStructType>();
    cx.attach::<dyn DataLayoutTypeInterface, LLVMPPCFP128Type>();
    cx.read_other_types::<LlvmDialect>(type_syntax::refuse_unknown);
    cx.set_encoding::<LlvmDialect>(encoding::LlvmEncoding);

    transforms::attach(cx);
}

/// Fails if a program's own `llvm` has taken the place of this one, whose ops a pass on `root` needs.
pub(crate) fn require_bundled(cx: &Context, root: Operation) -> crate::Result {
    let is_bundled = Type::parse(cx, "!llvm.ptr").is_ok_and(|ty| ty.is::<LLVMPointerType>(cx));
    ensure(
        cx,
        root,
        is_bundled,
        "cannot be lowered to the bundled 'llvm': another dialect has taken its name",
    )
}

/// `'i32'`, as a message gives a type.
fn quoted(cx: &Context, ty: impl Into<Type>) -> impl Display {
    let ty = ty.into();
    fmt::from_fn(move |f| write!(f, "'{}'", ty.display(cx)))
}

/// Whether globals and functions may stand directly in `op`.
fn is_module(cx: &Context, op: Operation) -> bool {
    op.has_trait(cx, Trait::SymbolTable) && op.has_trait(cx, Trait::IsolatedFromAbove)
}
