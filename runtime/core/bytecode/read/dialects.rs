//! The dialects of a file, their versions and the names of their operations.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{File, Input};
use crate::bytecode::format::{Section, since};
use crate::bytecode::{Encoding, properties};
use crate::ir::OpName;
use crate::{Context, Operation, Result};

pub(super) struct FileDialect<'a> {
    pub name: &'a str,
    pub encoding: Option<Arc<dyn Encoding>>,
    pub version: Vec<u64>,
    /// Whether its binary encodings get stand-ins, since it is not registered.
    pub is_carried: bool,
    pub carried_version: Option<&'a [u8]>,
}

pub(super) struct FileOpName {
    pub name: OpName,
    pub dialect: usize,
    /// Whether the writer had a definition, which then laid out the properties.
    pub was_registered: bool,
    /// The slots of the reader's definition, in the order of the file.
    pub slots: Box<[usize]>,
}

impl<'a> FileDialect<'a> {
    pub fn is_outdated(&self) -> bool {
        self.encoding.as_ref().is_some_and(|encoding| *self.version < *encoding.version())
    }

    pub fn upgrade(&self, cx: &mut Context, module: Operation) -> Result {
        match &self.encoding {
            Some(encoding) if self.is_outdated() => encoding.upgrade(cx, module, &self.version),
            _ => Ok(()),
        }
    }

    fn read_version(&mut self, mut input: Input<'a>) -> Result {
        if self.is_carried {
            self.carried_version = Some(input.rest());
            return Ok(());
        }
        let (name, start) = (self.name, input);
        let known = self.encoding.as_ref().map_or(&[][..], |encoding| encoding.version());
        if known.is_empty() {
            return Err(start.error(format_args!(
                "the file gives a version of dialect '{name}', which has no versions here"
            )));
        }
        while !input.is_empty() {
            self.version.push(input.unsigned()?);
        }
        if *self.version > *known {
            let [found, known] = [&self.version, known]
                .map(|version| version.iter().map(u64::to_string).collect::<Vec<_>>().join("."));
            return Err(start.error(format_args!(
                "version {found} of dialect '{name}' is newer than the current version {known}"
            )));
        }
        Ok(())
    }
}

impl<'a> File<'a> {
    pub(super) fn read_dialects(
        &mut self,
        cx: &Context,
        mut input: Input<'a>,
        carries: bool,
    ) -> Result {
        let mut listed = FxHashSet::default();
        for _ in 0..input.count()? {
            let (name, has_version) = self.name(&mut input, since::DIALECT_VERSIONS)?;
            if !listed.insert(name) {
                return Err(input.error(format_args!("dialect '{name}' is listed twice")));
            }
            let (encoding, version) = (cx.encoding(name), Vec::new());
            let is_carried = carries && encoding.is_none() && cx.dialect(name).is_none();
            let mut dialect =
                FileDialect { name, encoding, version, is_carried, carried_version: None };
            if has_version {
                dialect.read_version(input.section_of(Section::DialectVersion)?)?;
            }
            self.dialects.push(dialect);
        }
        if self.version >= since::OPERATION_NAME_COUNT {
            self.op_names.reserve(input.count()?);
        }
        while !input.is_empty() {
            let dialect = input.unsigned()?;
            let prefix = input.picked(&self.dialects, dialect, "dialect")?.name;
            for _ in 0..input.count()? {
                let (rest, was_registered) = self.name(&mut input, since::PROPERTIES)?;
                self.copy(prefix.len(), &input)?;
                let name = if rest.is_empty() { prefix.into() } else { format!("{prefix}.{rest}") };
                if name.is_empty() || name.contains('\0') {
                    return Err(input.error(format_args!("{name:?} is no name for an operation")));
                }
                let name = OpName::new(cx, &name);
                let def = name.registered(cx).and_then(|kind| kind.def);
                let slots = def.map(|def| properties::order(def, self.version)).unwrap_or_default();
                let dialect = dialect as usize;
                self.op_names.push(FileOpName { name, dialect, was_registered, slots });
            }
        }
        Ok(())
    }

    /// Reads a name, which has had a flag with it since the version `flagged`.
    fn name(&self, input: &mut Input<'_>, flagged: u64) -> Result<(&'a str, bool)> {
        let (index, flag) =
            if self.version >= flagged { input.flagged()? } else { (input.unsigned()?, false) };
        let name = str::from_utf8(self.string_at(index, input)?);
        Ok((name.map_err(|_| input.error("a name is not UTF-8"))?, flag))
    }
}
