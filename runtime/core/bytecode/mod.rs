//! MLIR's bytecode, in every version that MLIR 22 reads.
//!
//! ```
//! use opgen_runtime::bytecode::{self, WriteOptions};
//! use opgen_runtime::{Context, text};
//!
//! let mut cx = Context::new();
//! let module = text::parse_module(&mut cx, "module @demo attributes {demo.sizes = [1, 2]} {}")?;
//! let bytes = module.to_bytecode(&cx, WriteOptions::new())?;
//! assert!(bytecode::is_bytecode(&bytes));
//!
//! let again = bytecode::read_module(&mut cx, "demo.mlirbc", &bytes)?;
//! assert_eq!(again.display(&cx).to_string(), module.display(&cx).to_string());
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```
//!
//! Every dialect can be written with no code. An [`Encoding`] gives one a version, or a binary form of its own.

mod encoding;
mod format;
mod origin;
mod properties;
mod read;
mod write;

pub use self::encoding::Encoding;
pub use self::read::Reader;
pub use self::write::Writer;
use crate::builtin::ModuleOp;
use crate::{Context, Operation, Result};

/// The newest version of the format, which is the one written by default. The oldest is 0.
pub const VERSION: u64 = 6;

/// Whether a file that starts with `bytes` is bytecode, and not text.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(format::MAGIC)
}

/// Reads, [upgrades](Encoding::upgrade) and verifies a file, and gives its `builtin.module`. Unless the file is exactly
/// one module, a new one holds its operations. `name` is the file's name in diagnostics.
///
/// The part of a file that is read before damage is found stays in the context's memory.
pub fn read_module(cx: &mut Context, name: &str, bytes: &[u8]) -> Result<ModuleOp> {
    let module = read_module_unverified(cx, name, bytes)?;
    verified(cx, module)
}

/// Like [`read_module`], for a module that will be written as bytecode again, and in no other way.
///
/// If unregistered dialects are [allowed](Context::allow_unregistered_dialects), their binary types, attributes,
/// properties and versions are not refused. Opaque stand-ins take their places, which mean nothing as text.
/// [`Operation::to_bytecode`] of this very module, in the version of this file, writes the bytes back.
pub fn read_module_carrying(cx: &mut Context, name: &str, bytes: &[u8]) -> Result<ModuleOp> {
    let module = read::module(cx, name, bytes, cx.allows_unregistered_dialects())?;
    verified(cx, module)
}

fn verified(cx: &mut Context, module: Operation) -> Result<ModuleOp> {
    module.verify(cx).inspect_err(|_| module.erase(cx))?;
    Ok(module.cast(cx).expect("a file is read as a module"))
}

/// Like [`read_module`], but does not verify. So the module may be too malformed for its view.
pub fn read_module_unverified(cx: &mut Context, name: &str, bytes: &[u8]) -> Result<Operation> {
    read::module(cx, name, bytes, false)
}

/// How bytecode is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteOptions {
    version: u64,
}

impl WriteOptions {
    /// The default options.
    pub fn new() -> Self {
        Self { version: VERSION }
    }

    /// Writes this version of the format, for an older reader, as `--emit-bytecode-version` does.
    ///
    /// Before version 5 an operation has only attributes. Any other property of a registered operation is then an
    /// error. The `<{...}>` of an unregistered one is left out as in MLIR, and that is [reported](Context::report).
    #[must_use]
    pub fn version(self, version: u64) -> Self {
        Self { version }
    }
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl Operation {
    /// The operation as a file of bytecode.
    ///
    /// It fails if the operation has results, or names a value or a block that is outside it.
    pub fn to_bytecode(self, cx: &Context, options: WriteOptions) -> Result<Vec<u8>> {
        write::file(cx, self, options.version)
    }
}
