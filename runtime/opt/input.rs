//! Reading a module, from text, from bytecode or through a front end.

use std::path::Path;

use super::Tool;
use super::flags::{Flags, SPLIT_MARKER};
use crate::dialects::builtin::ModuleOp;
use crate::text::{self, Source};
use crate::{Context, Result, bytecode};

type Parse = dyn Fn(&mut Context, Source<'_>) -> Result<ModuleOp> + Send + Sync;

/// What reads a language other than MLIR.
pub(super) struct FrontEnd {
    extension: &'static str,
    parse: Box<Parse>,
}

/// A file to read. Bytecode has a source with no text, for its name.
#[derive(Clone, Copy)]
pub(super) struct Input<'s> {
    pub source: Source<'s>,
    pub bytecode: Option<&'s [u8]>,
}

/// The files of bytecode in `bytes`, between which the usual marker has a line of its own, whatever split the text.
pub(super) fn split_bytecode(bytes: &[u8]) -> Vec<&[u8]> {
    let (line, mut parts, mut start) = (format!("{SPLIT_MARKER}\n"), Vec::new(), 0);
    for at in memchr::memmem::find_iter(bytes, &line) {
        if bytecode::is_bytecode(&bytes[at + line.len()..]) {
            parts.push(&bytes[start..at]);
            start = at + line.len();
        }
    }
    parts.push(&bytes[start..]);
    parts
}

impl Tool<'_> {
    /// Makes this a compiler: `parse` reads each file whose name ends in `.extension`, and what it builds is verified.
    /// Any other input is still MLIR, and the flag of a [`translation`](Self::translation) becomes optional.
    #[must_use]
    pub fn front_end(
        self,
        extension: &'static str,
        parse: impl Fn(&mut Context, Source<'_>) -> Result<ModuleOp> + Send + Sync + 'static,
    ) -> Self {
        Self { front_end: Some(FrontEnd { extension, parse: Box::new(parse) }), ..self }
    }

    pub(super) fn read(
        &self,
        cx: &mut Context,
        flags: &Flags<'_>,
        Input { source, bytecode }: Input<'_>,
    ) -> Result<ModuleOp> {
        if flags.allow_unregistered {
            cx.allow_unregistered_dialects(true);
        }
        flags.plan.configure(cx);
        let extension = Path::new(source.name).extension().unwrap_or_default();
        match (
            bytecode,
            self.front_end.as_ref().filter(|it| extension.eq_ignore_ascii_case(it.extension)),
        ) {
            (Some(bytes), _) if flags.bytecode.is_some() && flags.translation.is_none() => {
                bytecode::read_module_carrying(cx, source.name, bytes)
            }
            (Some(bytes), _) => bytecode::read_module(cx, source.name, bytes),
            (None, None) => text::parse_module(cx, source),
            (None, Some(front_end)) => {
                let module = (front_end.parse)(cx, source)?;
                module.verify(cx).map(|()| module)
            }
        }
    }
}
