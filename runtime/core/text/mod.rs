//! MLIR's text, in generic and custom form.
//!
//! [`parse_module`] reads a file, and [`Operation::display`] prints one. [`Parser`] and [`Printer`] are for the hooks
//! that spell an operation, a type or an attribute.

mod applied_map;
pub(crate) mod builtin;
pub(crate) mod format;
pub(crate) mod function;
mod index_list;
mod lines;
mod options;
mod parser;
mod printer;
mod recursive;

use std::fmt::{self, Display};

pub(crate) use self::builtin::{MAX_UNALIASED_BYTES, expansion_limit};
pub use self::index_list::DynamicIndexList;
pub use self::options::{PrintOptions, Source};
pub(crate) use self::parser::module_of;
pub use self::parser::{Argument, ArgumentName, Delimiter, Operand, Parser};
pub use self::printer::{Printer, RegionOptions};
use crate::builtin::ModuleOp;
use crate::{Attribute, Context, Operation, Result, Type};

/// How deep regions, types, attributes and locations may nest in text, all counted together, below the file's module.
///
/// Text this deep is read, verified and printed on a 2 MiB stack. The API lets regions nest deeper, and verifying and
/// printing them then takes stack in proportion.
pub const MAX_NESTING: usize = 256;

/// Reads and verifies a file, and gives its `builtin.module`. Unless the file is exactly one module, a new one holds
/// its operations. The part of a file that is read before a syntax error stays in the context's memory.
pub fn parse_module<'a>(cx: &mut Context, source: impl Into<Source<'a>>) -> Result<ModuleOp> {
    let module = parse_module_unverified(cx, source)?;
    module.verify(cx).inspect_err(|_| module.erase(cx))?;
    Ok(module.cast(cx).expect("a file is read as a module"))
}

/// Like [`parse_module`], but checks the syntax alone. So the module may be too malformed for its view.
pub fn parse_module_unverified<'a>(
    cx: &mut Context,
    source: impl Into<Source<'a>>,
) -> Result<Operation> {
    Parser::new(cx, source.into()).file()
}

impl Type {
    /// Reads a type, such as `tensor<4xf32>`.
    pub fn parse(cx: &Context, text: &str) -> Result<Self> {
        Parser::shared(cx, text.into()).whole(Parser::ty)
    }
}

impl Attribute {
    /// Reads an attribute, such as `[1 : i32, "two"]`.
    pub fn parse(cx: &Context, text: &str) -> Result<Self> {
        Parser::shared(cx, text.into()).whole(Parser::attribute)
    }
}

impl Operation {
    /// Shows the operation as `mlir-opt` does, with no last newline. If it is not valid, it shows in generic form.
    ///
    /// This verifies and numbers all that is around the operation. To show many, give [`to_text`](Self::to_text) the
    /// options `local_scope` and `assume_verified`.
    pub fn display(self, cx: &Context) -> impl Display + fmt::Debug {
        fmt::from_fn(move |f| {
            f.write_str(self.to_text(cx, PrintOptions::new()).trim_end_matches('\n'))
        })
    }

    /// The operation's text, with these options.
    ///
    /// Unless the scope is local, an operation that is in no block is a whole file, with its aliases and a last newline.
    /// So is any operation in which one attribute would take more than 64 MiB without aliases.
    pub fn to_text(self, cx: &Context, mut options: PrintOptions) -> String {
        // Values are numbered as they are in the text of `scope`.
        let outwards = || std::iter::once(self).chain(self.ancestors(cx));
        let isolated = outwards()
            .find(|op| options.local_scope && op.has_trait(cx, crate::Trait::IsolatedFromAbove));
        let scope = isolated.or_else(|| outwards().last()).unwrap_or(self);
        if !options.generic && !options.assume_verified {
            // A verifier that shows an operation in its message must not be run again.
            options.generic = cx.is_verifying() || cx.quietly(|| scope.verify(cx)).is_err();
        }
        let mut printer = Printer::new(cx, options);
        printer.name_values_in(scope, self);
        if self.parent_block(cx).is_none() && !options.local_scope {
            // Allocators map a block of 32 MiB by itself, and then grow it with no copy to stay in memory.
            _ = printer.out.try_reserve(if cx.ir.operation_count() < 1 << 16 {
                0
            } else {
                32 << 20
            });
            printer.file(self);
        } else {
            printer.operation(self);
        }
        if printer.builtin.unaliased.is_cut {
            printer = Printer::new(cx, options);
            printer.name_values_in(scope, self);
            printer.file(self);
        }
        printer.out.shrink_to_fit();
        printer.out
    }
}
