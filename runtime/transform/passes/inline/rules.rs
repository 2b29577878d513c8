//! What each dialect says about inlining.

use opgen_core::builtin::{BuiltinDialect, UnrealizedConversionCastOp};
use opgen_core::{Block, Context, Dialect, Operation, Region, Trait, Type, Value};
use rustc_hash::FxHashMap;

use crate::rewrite::{Match, Rewriter};

/// A dialect whose ops can be inlined, and whose regions can take inlined code. The generator finds the `impl`.
///
/// An empty `impl` allows all of that for functions of one block that end in a [`ReturnLike`](Trait::ReturnLike) op.
pub trait Inlining: Dialect {
    /// Whether `call`, which is of this dialect, may be replaced by the body of `callee`.
    fn can_inline_call(_cx: &Context, _call: Operation, _callee: Operation) -> bool {
        true
    }

    /// Whether `op`, which is of this dialect, means the same in another function.
    fn can_inline_op(_cx: &Context, _op: Operation) -> bool {
        true
    }

    /// Whether `body` may be inlined into `region`, which belongs to an op of this dialect.
    fn can_inline_into(_cx: &Context, _region: Region, _body: Region) -> bool {
        true
    }

    /// Makes `op`, which is of this dialect, valid where it has just been put. If this declines, the call comes back.
    fn fit_in_place(_rw: &mut Rewriter<'_>, _op: Operation) -> Match {
        Ok(())
    }

    /// The values that `terminator`, which is of this dialect, gives to the caller, if it returns.
    fn returned_values(cx: &Context, terminator: Operation) -> Option<&[Value]> {
        terminator.has_trait(cx, Trait::ReturnLike).then(|| terminator.operands(cx))
    }

    /// Builds the branch that takes the place of a return of this dialect, for a body of several blocks.
    fn build_branch(_rw: &mut Rewriter<'_>, _destination: Block, _values: &[Value]) -> Match {
        Err("the dialect has no branch".into())
    }

    /// Converts an argument or a result of a call of this dialect, where the call and the callee have different types.
    fn convert(_rw: &mut Rewriter<'_>, _value: Value, _ty: Type) -> Match<Value> {
        Err("the types of the call are not those of the callee".into())
    }

    /// Registers the dialects whose ops the functions above may build.
    fn register_dialects(_cx: &mut Context) {}
}

/// One dialect's [`Inlining`].
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub can_inline_call: fn(&Context, Operation, Operation) -> bool,
    pub can_inline_op: fn(&Context, Operation) -> bool,
    pub can_inline_into: fn(&Context, Region, Region) -> bool,
    pub fit_in_place: fn(&mut Rewriter<'_>, Operation) -> Match,
    pub returned_values: fn(&Context, Operation) -> Option<&[Value]>,
    pub build_branch: fn(&mut Rewriter<'_>, Block, &[Value]) -> Match,
    pub convert: fn(&mut Rewriter<'_>, Value, Type) -> Match<Value>,
    register_dialects: fn(&mut Context),
}

struct Attached(Vec<(&'static str, Rules)>);

impl Default for Attached {
    fn default() -> Self {
        Self(vec![rules_of::<BuiltinDialect>()])
    }
}

impl Inlining for BuiltinDialect {
    fn can_inline_op(cx: &Context, op: Operation) -> bool {
        op.is::<UnrealizedConversionCastOp>(cx)
    }

    fn can_inline_into(_: &Context, _: Region, _: Region) -> bool {
        false
    }
}

/// Lets the inliner work with the dialect `D`. Generated code calls this.
pub fn attach_inlining<D: Inlining>(cx: &mut Context) {
    cx.extension_mut::<Attached>().0.push(rules_of::<D>());
}

fn rules_of<D: Inlining>() -> (&'static str, Rules) {
    let rules = Rules {
        can_inline_call: D::can_inline_call,
        can_inline_op: D::can_inline_op,
        can_inline_into: D::can_inline_into,
        fit_in_place: D::fit_in_place,
        returned_values: D::returned_values,
        build_branch: D::build_branch,
        convert: D::convert,
        register_dialects: D::register_dialects,
    };
    (D::NAME, rules)
}

pub(super) fn register_dialects(cx: &mut Context) {
    for (_, rules) in cx.extension::<Attached>().0.clone() {
        (rules.register_dialects)(cx);
    }
}

/// The rules for each op name seen so far.
#[derive(Default)]
pub(super) struct RuleBook(FxHashMap<usize, Option<Rules>>);

impl RuleBook {
    pub fn of(&mut self, cx: &Context, op: Operation) -> Match<&Rules> {
        let rules = self.0.entry(op.kind_index(cx)).or_insert_with(|| {
            let mut all = cx.extension::<Attached>().0.iter();
            let found = all.rfind(|(name, _)| *name == op.dialect(cx) && op.is_registered(cx));
            found.map(|&(_, rules)| rules)
        });
        rules.as_ref().ok_or_else(|| format!("'{}' has no rules for inlining", op.name(cx)).into())
    }
}
