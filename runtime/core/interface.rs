//! Interfaces: traits that can be asked of an operation, type or attribute without knowing its dialect.

use std::any::{Any, TypeId};
use std::fmt;
use std::ops::Deref;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::OpKind;
use crate::{Attribute, Context, Handle, Operation, Result, Type, View};

/// Marks `dyn Trait` as an interface, and gives the checks that all its implementers must pass. The macro
/// [`interface!`](crate::interface!) implements it.
///
/// ```
/// use opgen_runtime::types::IntegerType;
/// use opgen_runtime::{AsType, Context, Type, interface};
///
/// trait Bytes: AsType {
///     fn bytes(&self, cx: &Context) -> u32;
/// }
/// interface!(Bytes for Type {});
///
/// impl Bytes for IntegerType {
///     fn bytes(&self, cx: &Context) -> u32 {
///         self.width(cx).div_ceil(8)
///     }
/// }
///
/// let mut cx = Context::new();
/// cx.attach::<dyn Bytes, IntegerType>();
/// let size = |ty: Type| ty.interface::<dyn Bytes>(&cx).map(|sized| sized.bytes(&cx));
/// assert_eq!(size(Type::integer(&cx, 17)), Some(3));
/// assert_eq!(size(Type::index(&cx)), None);
/// ```
pub trait Interface: 'static {
    /// What implements it: [`Operation`], [`Type`] or [`Attribute`].
    type Subject: Handle;

    /// The name by which constraints in `.td` files ask for it.
    const NAME: &'static str;

    /// Whether either check is overridden. Most interfaces have none, and the verifier then skips the cast.
    #[doc(hidden)]
    const HAS_CHECKS: bool = true;

    /// Checks an operation after its ODS constraints, and before its own verifier and its regions. A dialect's type or
    /// attribute is checked when it is parsed or made.
    fn verify(&self, _cx: &Context) -> Result {
        Ok(())
    }

    /// Checks an operation after everything in its regions has been verified.
    fn verify_regions(&self, _cx: &Context) -> Result {
        Ok(())
    }
}

/// Says that the view `V` implements this interface. Only [`interface!`](crate::interface!) implements it.
#[diagnostic::on_unimplemented(
    message = "missing hook: `{V}` must implement `{Self}`",
    note = "`opgen hooks` prints the signatures"
)]
pub trait ImplementedBy<V>: Interface {
    #[doc(hidden)]
    fn boxed(view: V) -> Box<Self>;

    /// Runs `check` on `view`. The verifier calls this, so that an implementation can spare it the box.
    #[doc(hidden)]
    fn lend(view: V, check: impl FnOnce(&Self) -> Result) -> Result {
        check(&Self::boxed(view))
    }
}

/// An operation, a type or an attribute as the interface `I`, to which it dereferences.
pub struct InterfaceRef<I: ?Sized>(Box<I>);

impl<I: ?Sized> Deref for InterfaceRef<I> {
    type Target = I;

    fn deref(&self) -> &I {
        &self.0
    }
}

impl<I: Interface + ?Sized> fmt::Debug for InterfaceRef<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("InterfaceRef").field(&I::NAME).finish()
    }
}

type Cast<I> = fn(<I as Interface>::Subject, &Context) -> Option<Box<I>>;

/// One view's implementation of one interface.
pub(crate) struct Attachment<S> {
    interface: TypeId,
    name: &'static str,
    accepts: fn(S, &Context) -> bool,
    /// A `Cast<I>`.
    cast: Box<dyn Any + Send + Sync>,
    checks: Option<Checks<S>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Checks<S> {
    pub verify: fn(S, &Context) -> Result,
    pub verify_regions: fn(S, &Context) -> Result,
}

/// The interfaces of the operations of one name.
pub(crate) struct Implemented {
    /// The [`bit`] of each interface. Most that are asked for are absent, and this shows it without a search.
    mask: u64,
    /// The same for those that are not derived from the schema.
    written: u64,
    /// Each interface, with its place among the context's attachments.
    attachments: Box<[(TypeId, usize)]>,
    pub checks: Box<[Checks<Operation>]>,
}

/// One of 64 bits, picked by an interface's name.
const fn bit(name: &str) -> u64 {
    let (mut hash, mut rest) = (0u32, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        (hash, rest) = (hash.wrapping_mul(31).wrapping_add(*byte as u32), tail);
    }
    1 << (hash % 64)
}

impl<S: 'static> Attachment<S> {
    fn apply<I: Interface<Subject = S> + ?Sized>(
        &self,
        subject: S,
        cx: &Context,
    ) -> Option<InterfaceRef<I>> {
        self.cast.downcast_ref::<Cast<I>>()?(subject, cx).map(InterfaceRef)
    }
}

#[derive(Default)]
pub(crate) struct Interfaces {
    attached: FxHashSet<(TypeId, TypeId)>,
    /// In order of attachment, which is the order of verification.
    operations: Vec<Attachment<Operation>>,
    /// How many of those, from the first, the schema answers.
    derived: usize,
    types: FxHashMap<&'static str, Vec<Attachment<Type>>>,
    attributes: FxHashMap<&'static str, Vec<Attachment<Attribute>>>,
}

impl Context {
    /// Makes the interface `I` available on everything that is a `V`. Attaching it again does nothing.
    ///
    /// A view of operations must accept either all operations of a name or none of them.
    pub fn attach<I, V>(&mut self)
    where
        I: ImplementedBy<V> + ?Sized,
        V: View<Handle = I::Subject> + 'static,
    {
        let pair = (TypeId::of::<I>(), TypeId::of::<V>());
        if self.interfaces.attached.contains(&pair) {
            return;
        }
        self.interfaces.attached.insert(pair);
        let cast: Cast<I> = |subject, cx| V::cast_from(cx, subject).map(I::boxed);
        self.add_attachment(Box::new(Attachment::<I::Subject> {
            interface: TypeId::of::<I>(),
            name: I::NAME,
            accepts: |subject, cx| V::cast_from(cx, subject).is_some(),
            cast: Box::new(cast),
            checks: I::HAS_CHECKS.then_some(Checks {
                verify: |subject, cx| {
                    V::cast_from(cx, subject)
                        .map_or(Ok(()), |view| I::lend(view, |it| it.verify(cx)))
                },
                verify_regions: |subject, cx| {
                    V::cast_from(cx, subject)
                        .map_or(Ok(()), |view| I::lend(view, |it| it.verify_regions(cx)))
                },
            }),
        }));
    }

    /// Says that all that is attached so far is derived from the schema.
    pub(crate) fn end_derived_interfaces(&mut self) {
        self.interfaces.derived = self.interfaces.operations.len();
    }

    fn add_attachment(&mut self, attachment: Box<dyn Any>) {
        let Interfaces { operations, types, attributes, .. } = &mut *self.interfaces;
        match attachment.downcast().map_err(|other| other.downcast::<Attachment<Type>>()) {
            Ok(one) => operations.push(*one),
            Err(Ok(one)) => types.entry(one.name).or_default().push(*one),
            Err(Err(other)) => {
                let one = other.downcast::<Attachment<Attribute>>().expect("`Handle` is sealed");
                attributes.entry(one.name).or_default().push(*one);
            }
        }
        self.op_kinds.forget_interfaces();
    }
}

impl Operation {
    /// This operation as an `I`, if it implements that interface.
    #[inline]
    pub fn interface<I: Interface<Subject = Self> + ?Sized>(
        self,
        cx: &Context,
    ) -> Option<InterfaceRef<I>> {
        if self.may_implement::<I>(cx) { self.find_interface(cx) } else { None }
    }

    fn find_interface<I: Interface<Subject = Self> + ?Sized>(
        self,
        cx: &Context,
    ) -> Option<InterfaceRef<I>> {
        self.attachment::<I>(cx)?.apply(self, cx)
    }

    #[inline]
    fn attachment<I: Interface + ?Sized>(self, cx: &Context) -> Option<&Attachment<Self>> {
        let mut attachments = self.implemented(cx).attachments.iter();
        let &(_, index) = attachments.find(|(interface, _)| *interface == TypeId::of::<I>())?;
        Some(&cx.interfaces.operations[index])
    }

    /// Whether [`interface`](Self::interface) would give one.
    pub(crate) fn answers<I: Interface + ?Sized>(self, cx: &Context) -> bool {
        self.attachment::<I>(cx).is_some_and(|one| (one.accepts)(self, cx))
    }

    /// Whether the answer to `I` may come from anything but the schema.
    #[inline]
    pub(crate) fn may_have_written<I: Interface + ?Sized>(self, cx: &Context) -> bool {
        self.implemented(cx).written & const { bit(I::NAME) } != 0
    }

    /// Says yes of some interfaces that are absent, but costs no search.
    #[inline]
    pub(crate) fn may_implement<I: Interface + ?Sized>(self, cx: &Context) -> bool {
        self.implemented(cx).may_have::<I>()
    }

    /// Whether this operation implements an interface whose [`Interface::NAME`] is `name`.
    pub(crate) fn implements(self, cx: &Context, name: &str) -> bool {
        let mut attachments = self.implemented(cx).attachments.iter();
        attachments.any(|&(_, index)| cx.interfaces.operations[index].name == name)
    }

    #[inline]
    fn implemented(self, cx: &Context) -> &Implemented {
        self.kind(cx).implemented(cx, self)
    }
}

impl Implemented {
    /// Says yes of some interfaces that are absent, but costs no search.
    #[inline]
    pub fn may_have<I: Interface + ?Sized>(&self) -> bool {
        self.mask & const { bit(I::NAME) } != 0
    }
}

impl OpKind {
    /// `op` is any operation of this kind.
    #[inline]
    pub fn implemented(&self, cx: &Context, op: Operation) -> &Implemented {
        self.interfaces(cx, || {
            let all = cx.interfaces.operations.iter().enumerate();
            let mut accepted: Vec<(usize, &Attachment<Operation>)> = Vec::new();
            cx.ignoring_malformed(|| {
                for (index, one) in all.filter(|(_, one)| (one.accepts)(op, cx)) {
                    // What is written wins over what the schema derives, and verifies in its place.
                    match accepted.iter_mut().find(|known| known.1.interface == one.interface) {
                        Some(known) => *known = (index, one),
                        None => accepted.push((index, one)),
                    }
                }
            });
            Implemented {
                mask: accepted.iter().fold(0, |mask, (_, one)| mask | bit(one.name)),
                written: (accepted.iter().filter(|&&(index, _)| index >= cx.interfaces.derived))
                    .fold(0, |mask, (_, one)| mask | bit(one.name)),
                attachments: accepted.iter().map(|&(index, one)| (one.interface, index)).collect(),
                checks: accepted.iter().filter_map(|(_, one)| one.checks).collect(),
            }
        })
    }
}

macro_rules! queries {
    ($($handle:ident in $table:ident),*) => {$(
        impl $handle {
            /// This as an `I`, if it implements that interface.
            pub fn interface<I: Interface<Subject = Self> + ?Sized>(self, cx: &Context) -> Option<InterfaceRef<I>> {
                cx.interfaces.$table.get(I::NAME)?.iter().find_map(|attachment| attachment.apply(self, cx))
            }

            /// Runs the verifier of each interface that this implements.
            pub(crate) fn verify_interfaces(self, cx: &Context) -> Result {
                let all = cx.interfaces.$table.values().flatten();
                all.filter_map(|one| one.checks).try_for_each(|checks| (checks.verify)(self, cx))
            }

            /// Whether this implements an interface whose [`Interface::NAME`] is `name`.
            pub(crate) fn implements(self, cx: &Context, name: &str) -> bool {
                cx.interfaces.$table.get(name).is_some_and(|all| all.iter().any(|one| (one.accepts)(self, cx)))
            }
        }
    )*};
}

queries!(Type in types, Attribute in attributes);
