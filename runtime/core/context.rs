//! The owner of all IR, and its registered dialects.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use crate::def::RegisteredDialect;
use crate::interface::Interfaces;
use crate::intern::Interned;
use crate::ir::{Ir, OpKinds};
use crate::sync::{Cache, Shared};
use crate::{Diagnostic, Operation};

/// Owns operations, types and attributes, and knows the registered dialects.
///
/// A handle means something only with the context that made it. Threads can share a context to read the IR and to make
/// types and attributes. [`for_each_isolated`](Self::for_each_isolated) lets them change it.
pub struct Context {
    pub(crate) interned: Shared<Interned>,
    pub(crate) ir: Ir,
    pub(crate) op_kinds: Shared<OpKinds>,
    pub(crate) interfaces: Shared<Interfaces>,
    pub(crate) dialects: Shared<BTreeMap<&'static str, RegisteredDialect>>,
    allow_unregistered: bool,
    pub(crate) with_unknown_operations: Shared<BTreeSet<&'static str>>,
    extensions: Shared<Cache<TypeId, Box<dyn Any + Send + Sync>>>,
    /// `None` stands for one to a core.
    pub(crate) threads: Option<NonZeroUsize>,
    /// What [`for_each_isolated`](Self::for_each_isolated) is working on.
    pub(crate) confined_to: Option<Operation>,
    pub(crate) reported: Mutex<Vec<Diagnostic>>,
}

impl Context {
    /// A context with no dialect. [`new`](Self::new) adds `builtin`, and so stands with that dialect.
    pub(crate) fn empty() -> Self {
        Self {
            interned: Shared::default(),
            ir: Ir::default(),
            op_kinds: Shared::default(),
            interfaces: Shared::default(),
            dialects: Shared::default(),
            allow_unregistered: false,
            with_unknown_operations: Shared::default(),
            extensions: Shared::default(),
            threads: None,
            confined_to: None,
            reported: Mutex::default(),
        }
    }

    /// A context for another thread, which shares all but the IR and the reports.
    pub(crate) fn worker(&self, ir: Ir) -> Self {
        Self {
            interned: self.interned.clone(),
            ir,
            op_kinds: self.op_kinds.clone(),
            interfaces: self.interfaces.clone(),
            dialects: self.dialects.clone(),
            allow_unregistered: self.allow_unregistered,
            with_unknown_operations: self.with_unknown_operations.clone(),
            extensions: self.extensions.clone(),
            threads: Some(NonZeroUsize::MIN),
            confined_to: None,
            reported: Mutex::default(),
        }
    }

    /// Until this is dropped, changing the dialects, interfaces or extensions panics, as it does on a worker.
    pub(crate) fn fix_setup(&self) -> impl Sized + use<> {
        let Self { op_kinds, interfaces, dialects, with_unknown_operations, extensions, .. } = self;
        (
            op_kinds.clone(),
            interfaces.clone(),
            dialects.clone(),
            with_unknown_operations.clone(),
            extensions.clone(),
        )
    }

    /// A number that grows with each change to the dialects, interfaces or extensions.
    #[doc(hidden)]
    pub fn setup_revision(&self) -> u64 {
        self.dialects.changes + self.interfaces.changes + self.extensions.changes
    }

    /// Tells this context from all others, for as long as it is borrowed.
    #[inline]
    pub(crate) fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Sets whether operations, types and attributes of unknown dialects are carried unchanged, or refused.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) {
        self.allow_unregistered = allow;
    }

    /// Whether operations, types and attributes of unknown dialects are accepted. At first they are not.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allow_unregistered
    }

    pub(crate) fn allows_unknown_operations(&self, dialect: &str) -> bool {
        self.with_unknown_operations.contains(dialect)
    }

    /// This context's one `T`, which starts as its default. A dialect or a library keeps its own data there, under a type
    /// of its own. Threads share it, so what changes during their work needs a lock.
    ///
    /// ```
    /// use std::sync::Mutex;
    ///
    /// #[derive(Default)]
    /// struct Names(Mutex<Vec<String>>);
    ///
    /// let cx = opgen_runtime::Context::new();
    /// cx.extension::<Names>().0.lock().unwrap().push("first".into());
    /// assert_eq!(*cx.extension::<Names>().0.lock().unwrap(), ["first"]);
    /// ```
    pub fn extension<T: Any + Default + Send + Sync>(&self) -> &T {
        let stored = self.extensions.get_or_insert_with(TypeId::of::<T>(), || Box::<T>::default());
        stored.downcast_ref().expect("an extension is stored under its type")
    }

    /// The [extension](Self::extension) `T`, to set it up.
    ///
    /// # Panics
    ///
    /// On a thread of [`for_each_isolated`](Self::for_each_isolated), and in a parser's hook.
    pub fn extension_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let id = self.extensions.id_of(TypeId::of::<T>(), || Box::<T>::default());
        self.extensions.at_mut(id).downcast_mut().expect("an extension is stored under its type")
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("dialects", &self.dialects.keys()).finish_non_exhaustive()
    }
}
