//! What can be known of functions and their callers.

use opgen_core::interfaces::{
    CallOpInterface, CallableOpInterface, Callee, SymbolOpInterface, Visibility,
};
use opgen_core::{
    AsOperation, Block, Context, Operation, Region, SymbolUses, Trait, Type, interface,
};
use rustc_hash::FxHashSet;

use super::ForwardAnalysis;

/// A callable op whose body may not be what a call runs, or may not get the call's operands as they are.
///
/// A call may be one too, if its results must be used even where they are known, as those of a forced tail call must.
pub trait OpaqueCallable: AsOperation {
    /// Whether that is so for this one, as when a linker may replace it. Then it is neither inlined nor looked into.
    fn is_opaque(&self, cx: &Context) -> bool;
}

interface!(OpaqueCallable for Operation {});

/// The region that a call of `callable` is sure to run.
pub(crate) fn visible_body(cx: &Context, callable: Operation) -> Option<Region> {
    let body = callable.interface::<dyn CallableOpInterface>(cx)?.callable_region(cx)?;
    (!is_opaque(cx, callable)).then_some(body)
}

pub(super) fn is_opaque(cx: &Context, op: Operation) -> bool {
    op.interface::<dyn OpaqueCallable>(cx).is_some_and(|it| it.is_opaque(cx))
}

/// The function that `block` is in, if no terminator there says what it returns.
pub(super) fn ends_silently(cx: &Context, block: Block) -> Option<Operation> {
    let is_ended = block.last_op(cx).is_some_and(|op| op.might_have_trait(cx, Trait::Terminator));
    block.parent_op(cx).filter(|&op| !is_ended && visible_body(cx, op).is_some())
}

/// The function that `terminator` could end. In an op whose flow is not described, it may be an early return.
pub(super) fn may_return_from(cx: &Context, terminator: Operation) -> Option<Operation> {
    if terminator.operands(cx).is_empty() {
        return None;
    }
    let function =
        terminator.ancestors(cx).find_map(|op| op.interface::<dyn CallableOpInterface>(cx))?;
    let results = function.signature(cx).results(cx).iter().copied();
    let function = function.as_operation();
    let may_end_it =
        terminator.allowed_parents(cx).is_none_or(|names| names.contains(&function.name(cx)));
    (may_end_it && terminator.operand_types(cx).eq(results)).then_some(function)
}

/// Whether `callable` runs only by direct calls in `root`, whose uses of symbols are `uses`.
pub(super) fn has_known_callers(
    cx: &Context,
    callable: Operation,
    root: Operation,
    uses: &SymbolUses,
) -> bool {
    let Some(symbol) = callable.interface::<dyn SymbolOpInterface>(cx) else { return false };
    let is_hidden = match symbol.visibility(cx) {
        Visibility::Public => false,
        Visibility::Private => true,
        Visibility::Nested => root.parent_op(cx).is_none(),
    };
    let mut users = uses.to(callable).map(|used| used.user).peekable();
    let mut is_called = uses.to(callable).map(|used| {
        // A second use by one op is not its call.
        let is_repeated = users.next().is_some() && users.peek() == Some(&used.user);
        let call = used.user.interface::<dyn CallOpInterface>(cx);
        !is_repeated
            && used.is_certain
            && call.is_some_and(|call| {
                call.call_target(cx) == Callee::Symbol(used.reference)
                    && call.resolve_callee(cx) == Some(callable)
            })
    });
    callable != root
        && is_hidden
        && symbol.can_discard_on_use_empty(cx)
        && callable.results(cx).is_empty()
        && visible_body(cx, callable).is_some()
        && is_called.all(|is_called| is_called)
}

/// The calls of one function so far, and the values that it returns.
pub(super) struct Function<F> {
    pub calls: Vec<Operation>,
    pub seen: FxHashSet<Operation>,
    pub returned: Returned<F>,
}

impl<F> Default for Function<F> {
    fn default() -> Self {
        Self { calls: Vec::new(), seen: FxHashSet::default(), returned: Returned::Nothing }
    }
}

/// What all the returns so far have in common, so that a call need not hear of each.
#[derive(Clone, PartialEq)]
pub(super) enum Returned<F> {
    Nothing,
    Values(Vec<(Type, F)>),
    Unknown,
}

impl<F: Clone> Returned<F> {
    pub fn with(
        &self,
        cx: &Context,
        analysis: &impl ForwardAnalysis<Fact = F>,
        terminator: Operation,
        facts: &[F],
    ) -> Self {
        let types = || terminator.operands(cx).iter().map(|value| value.ty(cx));
        match self {
            _ if !terminator.has_trait(cx, Trait::ReturnLike) => Self::Unknown,
            Self::Nothing => Self::Values(types().zip(facts.iter().cloned()).collect()),
            Self::Values(known) if known.iter().map(|it| it.0).eq(types()) => {
                let join =
                    |((ty, known), new): (&(Type, F), _)| (*ty, analysis.join(cx, known, new));
                Self::Values(known.iter().zip(facts).map(join).collect())
            }
            _ => Self::Unknown,
        }
    }
}
