//! What the code in a rule is translated to.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ods::cpp::{Expr, HookType, Misfit};
use crate::ods::{Span, VariableId};

/// What one piece of code in a rule comes to.
#[derive(Clone, Debug)]
pub struct Computation {
    /// The result, or for any other effect the list of its arguments.
    pub expr: Expr,
    pub effect: RuleEffect,
}

#[derive(Clone, Debug)]
pub enum RuleEffect {
    Give,
    /// Takes an op, a name and an attribute.
    SetAttribute,
    /// Takes the op that gets them, and the op that has them.
    CopyAttributes {
        with_inherent: bool,
    },
    Hook(Arc<RuleHook>),
    Rust(RuleFunction),
}

/// The closure or path in a `RustCall` or a `RustConstraint`, as one use calls it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleFunction {
    pub code: String,
    pub span: Span,
    /// That of its record, unless that is anonymous.
    pub name: Option<String>,
    pub access: Access,
    /// How many it takes after the context.
    pub arguments: usize,
}

impl RuleFunction {
    pub fn is_closure(&self) -> bool {
        self.code.contains('|')
    }
}

/// What a function in a rule takes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Context,
    Rewriter,
}

/// A Rust function that stands in for a whole `NativeCodeCall`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleHook {
    /// In snake case. No other hook of the translator has it.
    pub name: String,
    pub cpp: String,
    pub span: Span,
    pub access: Access,
    /// Each with whether it may be absent.
    pub parameters: Vec<(HookType, bool)>,
    pub results: Vec<HookType>,
    /// Its result is for an optional operand or attribute.
    pub may_give_nothing: bool,
}

/// All the code of one rule.
#[derive(Default)]
pub struct RuleCode {
    pub conditions: Vec<Computation>,
    /// By the variable of the call or matcher.
    pub calls: FxHashMap<VariableId, Computation>,
    /// What C++ would not compile.
    pub misfits: Vec<Misfit>,
}
