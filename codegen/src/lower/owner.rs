//! The dialect of an enum, an interface or a clause, which ODS does not record.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use opgen_tablegen::Sources;

use crate::ods::{CppName, DialectId, Interface, Model, Span};

pub struct Owners<'a> {
    model: &'a Model,
    sources: &'a Sources,
    target: DialectId,
    /// The folder of each file, however its path is spelt.
    folders: Vec<PathBuf>,
    /// For each dialect that has been generated before the target, whether it has read each file.
    read_before: Vec<Option<Vec<bool>>>,
}

impl<'a> Owners<'a> {
    /// `path_of` gives the Rust path of each dialect that the user generates elsewhere.
    pub fn new<'p>(
        model: &'a Model,
        sources: &'a Sources,
        target: DialectId,
        path_of: impl Fn(DialectId) -> Option<&'p str>,
    ) -> Self {
        let folders = sources.files().iter().map(|file| {
            let folder = file.path().parent().unwrap_or(file.path());
            let on_disk = (!file.is_embedded()).then(|| Path::new(".").join(folder).canonicalize());
            on_disk.and_then(Result::ok).unwrap_or_else(|| folder.to_owned())
        });
        // Two modules of one crate may each have the other's path, and must not both give way.
        let included = included_by(sources, vec![model[target].def.span]);
        let is_before = |id: DialectId| {
            let span = model[id].def.span;
            let is_included = included[sources.file_index(span)] && span < model[target].def.span;
            path_of(id).is_some_and(|path| {
                is_included || path.split("::").next().map(str::trim) != Some("crate")
            })
        };
        let dialects = (0..model.dialects.len()).map(DialectId);
        let read_before = dialects.map(|id| is_before(id).then(|| files_of(model, sources, id)));
        Self {
            model,
            sources,
            target,
            folders: folders.collect(),
            read_before: read_before.collect(),
        }
    }

    /// The dialect with the closest C++ namespace, or else one in the same folder. Of several, it is the first that has
    /// generated the definition already, or else the target.
    pub fn of(&self, name: &CppName, span: Span) -> Option<DialectId> {
        let model = self.model;
        let is_on_disk = |span| !self.sources.file(span).is_embedded();
        let is_beside = |id: DialectId| {
            is_on_disk(span) && is_on_disk(model[id].def.span) && self.is_beside(id, span)
        };
        let encloses = |id: &DialectId| {
            let namespace = &*model[*id].cpp_name.namespace;
            let rest = name
                .namespace
                .strip_prefix(namespace)
                .filter(|_| !matches!(namespace, "" | "mlir"));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
        };
        let claim = |id: DialectId| {
            (self.has_read(id, span).then_some(Reverse(model[id].def.span)), id == self.target)
        };
        let dialects = || (0..model.dialects.len()).map(DialectId);
        let closest = dialects()
            .filter(encloses)
            .max_by_key(|&id| (model[id].cpp_name.namespace.len(), is_beside(id), claim(id)));
        closest.or_else(|| {
            let beside = dialects().filter(|&id| model[id].name != "builtin" && is_beside(id));
            beside.max_by_key(|&id| claim(id))
        })
    }

    /// An interface with no dialect is only a name, unless the user has given it Rust.
    pub fn of_interface(&self, interface: &Interface) -> Option<DialectId> {
        let span = interface.def.span;
        let has_rust = interface.rust_verifier.is_some()
            || interface.methods.iter().any(|method| method.rust.is_some());
        self.of(&interface.cpp_name, span).or_else(|| {
            let readers =
                (0..self.model.dialects.len()).map(DialectId).filter(|&id| self.has_read(id, span));
            let first = readers.min_by_key(|&id| self.model[id].def.span);
            (has_rust && !self.sources.file(span).is_embedded())
                .then(|| first.unwrap_or(self.target))
        })
    }

    pub fn is_beside(&self, dialect: DialectId, span: Span) -> bool {
        let folder = |span| &self.folders[self.sources.file_index(span)];
        folder(self.model[dialect].def.span) == folder(span)
    }

    fn has_read(&self, dialect: DialectId, span: Span) -> bool {
        let (file, target) = (self.sources.file_index(span), self.model[self.target].def.span);
        // In a file with both dialects, what follows the target is its own.
        let is_targets = file == self.sources.file_index(target) && target < span;
        !is_targets && self.read_before[dialect.0].as_ref().is_some_and(|files| files[file])
    }
}

/// Whether each file defines a part of the dialect, or is included by one that does.
fn files_of(model: &Model, sources: &Sources, dialect: DialectId) -> Vec<bool> {
    let ops = model.ops_of(dialect).map(|(_, op)| op.def.span);
    let data = model.data_defs.iter().filter(|it| it.dialect == dialect).map(|it| it.def.span);
    included_by(sources, ops.chain(data).chain([model[dialect].def.span]).collect())
}

/// Whether each file has one of `parts`, or is included by one that has.
fn included_by(sources: &Sources, parts: Vec<Span>) -> Vec<bool> {
    let mut waiting: Vec<_> = parts.into_iter().map(|span| sources.file_index(span)).collect();
    let mut is_read = vec![false; sources.files().len()];
    while let Some(file) = waiting.pop() {
        if !std::mem::replace(&mut is_read[file], true) {
            waiting
                .extend(sources.includes().iter().filter(|it| it.file == file).map(|it| it.target));
        }
    }
    is_read
}
