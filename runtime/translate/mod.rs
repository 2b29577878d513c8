//! Translation of the `llvm` dialect to LLVM IR text, which `clang` and `llc` of LLVM 22 take.
//!
//! ```
//! use opgen_runtime::dialects::llvm::LlvmDialect;
//! use opgen_runtime::{Context, text, translate};
//!
//! let mut cx = Context::new();
//! cx.register::<LlvmDialect>();
//! let module = text::parse_module(&mut cx, "
//!     llvm.func @twice(%x: i32) -> i32 {
//!       %0 = llvm.add %x, %x overflow<nsw> : i32
//!       llvm.return %0 : i32
//!     }
//! ")?;
//! assert!(translate::to_llvm_ir(&cx, module)?.contains("%v1 = add nsw i32 %v0, %v0"));
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```
//!
//! An op of another dialect takes part through [`TranslateOp`].

mod attributes;
mod calls;
mod constants;
mod debug;
mod emit;
mod fold;
mod function;
mod globals;
mod instructions;
mod intrinsics;
mod layout;
mod locations;
mod loops;
mod memory;
mod metadata;
mod module;
#[cfg(feature = "omp")]
mod openmp;
mod parts;
mod symbols;
mod types;
mod value;

pub use self::function::Label;
pub use self::value::IrValue;

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use crate::attributes::StringAttr;
use crate::dialects::builtin::{BuiltinDialect, ModuleOp, UnrealizedConversionCastOp};
use crate::dialects::llvm::{AddressOfOp, LlvmDialect};
use crate::{
    AsOperation, Attribute, Context, Diagnostic, Dialect, Operation, Result, Type, View, interface,
};

/// Verifies `module` and gives it as LLVM IR text. The error names the first op that cannot be translated.
pub fn to_llvm_ir(cx: &Context, module: ModuleOp) -> Result<String> {
    module.verify(cx)?;
    verified_to_llvm_ir(cx, module)
}

/// For `opgen-translate`, whose module has been verified. It may panic on one that is not valid.
#[doc(hidden)]
pub fn verified_to_llvm_ir(cx: &Context, module: ModuleOp) -> Result<String> {
    let ops: Vec<_> = module.body(cx).operations(cx).collect();
    if let Some(translator) = parts::translate(cx, module, &ops) {
        return translator.finish();
    }
    let mut translator = Translator::new(cx, module);
    ops.into_iter().try_for_each(|op| translator.operation(op))?;
    translator.finish()
}

/// An op that knows its LLVM IR. It is a hook, so implementing it for an op of your dialect is enough.
pub trait TranslateOp: AsOperation {
    /// Writes the op's instructions where the translator stands, and [binds](Translator::bind) its results. An op
    /// that stands directly in the module may only declare and define globals and functions.
    fn translate(&self, translator: &mut Translator<'_>) -> Result;
}

interface!(TranslateOp for Operation {});

/// Writes one module of LLVM IR. It stands at the end of one block of one function.
///
/// Its types are the `llvm` dialect's. One that LLVM IR lacks is an error about the op that is being translated.
pub struct Translator<'cx> {
    cx: &'cx Context,
    module: ModuleOp,
    types: RefCell<types::Types>,
    layout: OnceCell<String>,
    constants: Vec<value::Constant>,
    function: function::Function,
    /// The functions that wait while one is outlined from them.
    enclosing: Vec<function::Function>,
    metadata: metadata::Metadata,
    debug: debug::Debug,
    sections: module::Sections,
    /// The symbols that the module itself does not have, with their types.
    symbols: FxHashMap<String, Type>,
}

impl<'cx> Translator<'cx> {
    fn new(cx: &'cx Context, module: ModuleOp) -> Self {
        Self {
            cx,
            module,
            types: RefCell::default(),
            layout: OnceCell::new(),
            constants: Vec::new(),
            function: function::Function::default(),
            enclosing: Vec::new(),
            metadata: metadata::Metadata::default(),
            debug: debug::Debug::default(),
            sections: module::Sections::default(),
            symbols: FxHashMap::default(),
        }
    }

    /// The context of what is translated.
    pub fn cx(&self) -> &'cx Context {
        self.cx
    }

    /// The module that is translated.
    pub fn module(&self) -> ModuleOp {
        self.module
    }

    /// Translates `op` where the translator stands.
    pub fn operation(&mut self, op: Operation) -> Result {
        let cx = self.cx;
        let outer = self.locate(op.location(cx));
        let name = op.name(cx).strip_prefix(LlvmDialect::NAME).and_then(|it| it.strip_prefix('.'));
        match (op.interface::<dyn TranslateOp>(cx), name.filter(|_| op.is_registered(cx))) {
            (Some(own), _) => own.translate(self)?,
            (None, Some(name)) if op.parent_op(cx) == Some(*self.module) => {
                self.global(op, name)?
            }
            (None, Some(name @ "intr.threadlocal.address")) => self.with_own_global(op, name)?,
            (None, Some(name)) => self.instruction(op, name)?,
            (None, None) => return Err(untranslatable(cx, op)),
        }
        self.function.location = outer;
        self.types.get_mut().refusal.take().map_or(Ok(()), |why| Err(op.error(cx, why)))
    }

    /// LLVM wants the global itself as this operand, and not its address as a team's first thread has passed it on.
    fn with_own_global(&mut self, op: Operation, name: &str) -> Result {
        let global = op.operand(self.cx, 0);
        let passed = self.value(global)?;
        if let Some(address) = global.defined_by::<AddressOfOp>(self.cx) {
            self.operation(*address)?;
        }
        self.instruction(op, name)?;
        self.bind(global, passed);
        Ok(())
    }
}

fn untranslatable(cx: &Context, op: Operation) -> Diagnostic {
    let advice = match op.name(cx) {
        UnrealizedConversionCastOp::NAME => {
            // A cast is mostly left for the sake of an op that was not lowered, which is then the one to name.
            let mut users = op.results(cx).iter().flat_map(|result| result.users(cx));
            let is_left = |user: &Operation| {
                ![LlvmDialect::NAME, BuiltinDialect::NAME].contains(&user.dialect(cx))
                    && user.interface::<dyn TranslateOp>(cx).is_none()
            };
            match users.find(is_left) {
                Some(user) => return untranslatable(cx, user),
                None => "its conversion was left half done",
            }
        }
        ModuleOp::NAME => "a module cannot hold another",
        _ if op.dialect(cx) == LlvmDialect::NAME => "it has no meaning in this place",
        _ if op.dialect(cx) == "omp" => "this OpenMP construct is not implemented",
        _ => "lower it to the llvm dialect first (--trace-patterns tells why a lowering leaves it)",
    };
    op.error(cx, format_args!("cannot be translated to LLVM IR: {advice}"))
}

/// `op` as what its name says, which it is not if a program has its own dialect called `llvm`.
fn view<V: View<Handle = Operation>>(cx: &Context, op: Operation) -> Result<V> {
    op.cast(cx).ok_or_else(|| untranslatable(cx, op))
}

/// The bytes of a string attribute. They need not be UTF-8, which an accessor's `&str` would not keep.
fn bytes_of(cx: &Context, string: impl Into<Attribute>) -> Option<&[u8]> {
    Some(string.into().cast::<StringAttr>(cx)?.identifier(cx).as_bytes(cx))
}

/// Those of the attribute `name`.
fn own_bytes<'cx>(cx: &'cx Context, op: Operation, name: &str) -> Option<&'cx [u8]> {
    bytes_of(cx, op.attribute(cx, name)?)
}

/// A piece of an instruction starts with this capacity, since growing takes longer than writing.
const ROOM: usize = 96;

/// `text` if `condition` holds, and otherwise nothing.
fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// The items with `, ` between them.
fn list(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    use std::fmt::Write;
    let mut text = String::with_capacity(ROOM);
    for (index, item) in items.into_iter().enumerate() {
        text.push_str(when(index > 0, ", "));
        _ = write!(text, "{item}");
    }
    text
}
