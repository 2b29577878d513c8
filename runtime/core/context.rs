//! The owner of all IR, and its registered dialects.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::Diagnostic;
use crate::def::{DataDef, Dialect, DialectDef};
use crate::interface::Interfaces;
use crate::intern::Interned;
use crate::ir::{Ir, OpKinds};
use crate::verify::Verification;

/// Owns operations, types and attributes, and knows the registered dialects.
///
/// A handle means something only with the context that made it. A context can move to another thread, but cannot be
/// shared between threads.
pub struct Context {
    pub(crate) interned: Interned,
    pub(crate) ir: Ir,
    pub(crate) op_kinds: OpKinds,
    pub(crate) interfaces: Interfaces,
    pub(crate) verification: Verification,
    dialects: BTreeMap<&'static str, RegisteredDialect>,
    allow_unregistered: bool,
    with_unknown_operations: BTreeSet<&'static str>,
    reported: RefCell<Vec<Diagnostic>>,
}

/// The generated modules that share one dialect name.
#[derive(Default)]
pub(crate) struct RegisteredDialect(Vec<&'static DialectDef>);

impl RegisteredDialect {
    /// Whether a name that the dialect lacks counts as unregistered, and not as a mistake.
    pub fn is_partial(&self) -> bool {
        self.0.iter().all(|def| def.partial)
    }

    /// Whether a type or attribute that the dialect lacks is carried as text.
    pub fn has_open_data(&self) -> bool {
        self.0.iter().any(|def| def.open_data)
    }

    pub fn has_types(&self) -> bool {
        self.0.iter().any(|def| !def.types.is_empty())
    }

    pub fn has_attributes(&self) -> bool {
        self.0.iter().any(|def| !def.attributes.is_empty())
    }

    pub fn type_def(&self, mnemonic: &str) -> Option<&'static DataDef> {
        self.0.iter().flat_map(|def| def.types).find(|def| def.mnemonic == mnemonic).copied()
    }

    pub fn attribute_def(&self, mnemonic: &str) -> Option<&'static DataDef> {
        self.0.iter().flat_map(|def| def.attributes).find(|def| def.mnemonic == mnemonic).copied()
    }
}

impl Context {
    /// A context that knows the `builtin` dialect alone.
    pub fn new() -> Self {
        let mut cx = Self {
            interned: Interned::default(),
            ir: Ir::default(),
            op_kinds: OpKinds::default(),
            interfaces: Interfaces::default(),
            verification: Verification::default(),
            dialects: BTreeMap::new(),
            allow_unregistered: false,
            with_unknown_operations: BTreeSet::new(),
            reported: RefCell::default(),
        };
        crate::interfaces::attach_declared(&mut cx);
        cx.register::<crate::builtin::BuiltinDialect>();
        cx
    }

    /// Registers the dialect `D` and those that it needs. Registering it again does nothing.
    ///
    /// Operations that were created before their dialect was registered stay unregistered.
    pub fn register<D: Dialect>(&mut self) {
        self.register_def(D::def());
    }

    pub(crate) fn register_def(&mut self, def: &'static DialectDef) {
        let RegisteredDialect(defs) = self.dialects.entry(def.name).or_default();
        if defs.iter().any(|known| std::ptr::eq(*known, def)) {
            return;
        }
        defs.push(def);
        for op in def.ops {
            self.register_op(op);
        }
        (def.setup)(self);
    }

    /// The names of the registered dialects, in alphabetical order.
    pub fn dialects(&self) -> impl Iterator<Item = &str> {
        self.dialects.keys().copied()
    }

    pub(crate) fn dialect(&self, name: &str) -> Option<&RegisteredDialect> {
        self.dialects.get(name)
    }

    /// The tables of the dialect whose name, with a dot, starts that of `attribute`.
    pub(crate) fn owners_of(
        &self,
        attribute: crate::NamedAttribute,
    ) -> impl Iterator<Item = &'static DialectDef> {
        let owner = attribute
            .name
            .as_str(self)
            .split_once('.')
            .and_then(|(prefix, _)| self.dialect(prefix));
        owner.into_iter().flat_map(|dialect| dialect.0.iter().copied())
    }

    /// Sets whether operations, types and attributes of unknown dialects are carried unchanged, or refused.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) {
        self.allow_unregistered = allow;
    }

    /// Whether operations, types and attributes of unknown dialects are accepted. At first they are not.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allow_unregistered
    }

    /// Carries operations with the prefix of `D` that `D` does not define, even if unregistered dialects are refused.
    ///
    /// A dialect can ask for this itself, in its `RustInitializer`.
    pub fn allow_unknown_operations<D: Dialect>(&mut self) {
        self.with_unknown_operations.insert(D::NAME);
    }

    pub(crate) fn allows_unknown_operations(&self, dialect: &str) -> bool {
        self.with_unknown_operations.contains(dialect)
    }

    /// Records a diagnostic that does not stop the work, such as a verifier's warning.
    pub fn report(&self, diagnostic: Diagnostic) {
        self.reported.borrow_mut().push(diagnostic);
    }

    /// Takes what has been [reported](Self::report) so far.
    pub fn take_reports(&self) -> Vec<Diagnostic> {
        self.reported.take()
    }

    /// Runs `work`, and forgets what it reports.
    pub(crate) fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.reported.take();
        let result = work();
        self.reported.replace(before);
        result
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("dialects", &self.dialects.keys()).finish_non_exhaustive()
    }
}
