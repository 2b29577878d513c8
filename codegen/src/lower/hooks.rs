//! Keeps account of the hooks that a dialect needs, and of what goes without when one is missing.
//!
//! Rust finds most hooks by itself, so the schema has a hole for each and the linker sees which are filled. Only a
//! hook that changes the generated API must be known here: it is *promised*, by `Config::hook` or by not skipping.

use std::sync::Arc;

use opgen_schema::Lender;
use opgen_tablegen::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Item;
use super::names::{Name, Namespace};
use super::{Lowerer, known};
use crate::ods::spelling::closest;
use crate::ods::{
    ClauseId, DataDefId, DialectId, HookId, InterfaceId, Model, OpId, Source, Span, cpp,
};

/// A piece of code that a dialect needs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Need {
    OpSyntax(OpId),
    Verify(OpId),
    VerifyRegions(OpId),
    InferTypes(OpId),
    DataSyntax(DataDefId),
    VerifyParameters(DataDefId),
    VerifyClause(ClauseId),
    /// By the name of the trait's marker.
    VerifyTrait(Name),
    VerifyAttribute(AttributeSite),
    /// By its position among the dialect's directives.
    Directive(usize),
    Implement(InterfaceId, Item),
    VerifyInterface(InterfaceId),
    /// No code, but the author's word that every implementer of a type or attribute interface is attached.
    Implementers(InterfaceId),
    Helper(Arc<cpp::Hook>),
    RuleHelper(Arc<cpp::RuleHook>),
    /// By its position in the model, and its struct.
    Pass(usize, Name),

    // The rest are written already, in the `.td` file or in another dialect. A loaded dialect still lacks them.
    Predicate(Arc<cpp::RustPredicate>),
    RuleFunction(Arc<cpp::RuleFunction>),
    Initializer,
    RustVerifier(InterfaceId),
    /// Runs a clause's verifier on one op.
    ClauseCheck(OpId, ClauseId),
    /// A directive of another dialect: its struct there, and that of its inputs.
    ExternDirective(DialectId, Name, Option<Name>),
}

/// Where a dialect may put an attribute of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AttributeSite {
    Op,
    Argument,
    Result,
}

impl AttributeSite {
    /// The trait that checks such an attribute, and its function.
    pub fn hook(self) -> (&'static str, &'static str) {
        match self {
            Self::Op => ("VerifyOpAttribute", "verify_op_attribute"),
            Self::Argument => ("VerifyArgumentAttribute", "verify_argument_attribute"),
            Self::Result => ("VerifyResultAttribute", "verify_result_attribute"),
        }
    }
}

impl Need {
    /// Whether it is the dialect's author who writes it in Rust.
    fn is_to_write(&self) -> bool {
        !matches!(
            self,
            Self::Predicate(_)
                | Self::RuleFunction(_)
                | Self::Initializer
                | Self::RustVerifier(_)
                | Self::ClauseCheck(..)
                | Self::ExternDirective(..)
        )
    }

    /// Whether it is a method of the trait `Helpers`.
    pub fn is_helper(&self) -> bool {
        matches!(self, Self::Helper(_) | Self::RuleHelper(_))
    }

    /// What happens while it is missing.
    pub fn meanwhile(&self) -> &'static str {
        match self {
            Self::OpSyntax(_) => "the op has only the generic form",
            Self::InferTypes(_) => {
                "result types are given and not checked, and a format that omits them is not used"
            }
            Self::DataSyntax(_) => "it is carried as text",
            Self::VerifyTrait(_) => "whatever the trait checks in C++ is not checked",
            Self::Directive(_) | Self::ExternDirective(..) => {
                "ops that use it have only the generic form; types and attributes are carried as text"
            }
            Self::Implement(_, Item::Op(_)) => {
                "the op does not answer to the interface, whose checks are not run"
            }
            Self::Implement(..) => "it does not answer to the interface",
            Self::Implementers(_) => "everything passes a constraint that asks for the interface",
            Self::Helper(_) => {
                "a constraint that calls it passes, and a format, default or rule that calls it is not used"
            }
            Self::RuleHelper(_) | Self::RuleFunction(_) => "the rules that call it are left out",
            Self::Pass(..) => "the pass has no flag",
            Self::Predicate(_) => "the constraint passes",
            Self::Initializer => "it is not run",
            Self::Verify(_)
            | Self::VerifyRegions(_)
            | Self::VerifyParameters(_)
            | Self::VerifyClause(_)
            | Self::VerifyAttribute(_)
            | Self::VerifyInterface(_)
            | Self::RustVerifier(_)
            | Self::ClauseCheck(..) => "this check is not run",
        }
    }
}

pub struct Hook {
    pub need: Need,
    /// What `Config::hook` takes, such as `Verify for AddOp`.
    pub name: String,
    pub span: Span,
    /// Whether the crate is said to have it, so that its absence is a compile error.
    pub is_promised: bool,
    /// The runtime's own code that serves unless the crate has this hook.
    pub built_in: Option<&'static str>,
}

impl Hook {
    /// Whether the dialect's author has to write it.
    pub fn is_to_write(&self) -> bool {
        self.need.is_to_write() && self.built_in.is_none()
    }

    pub(super) fn hole(&self, model: &Model) -> opgen_schema::Hook<Source> {
        let lender = match self.need {
            Need::ExternDirective(dialect, ..) => {
                Some(Lender { dialect: model[dialect].name.to_string(), hook: self.name.clone() })
            }
            _ => self.built_in.map(|hook| Lender { dialect: "builtin".into(), hook: hook.into() }),
        };
        opgen_schema::Hook {
            name: self.name.clone(),
            meanwhile: self.need.meanwhile().into(),
            lender,
        }
    }
}

/// Something in a definition that no hook can stand in for.
pub struct Omission {
    pub span: Span,
    pub what: String,
}

/// How many ops work with the hooks that are promised.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub ops: usize,
    pub with_syntax: usize,
    pub with_checks: usize,
}

/// What one definition, or one constraint, has asked for.
#[derive(Clone, Default)]
pub struct Needs {
    pub hooks: Vec<HookId>,
    /// Something goes unchecked.
    pub skips_a_check: bool,
}

#[derive(Default)]
pub struct Account {
    pub all: Vec<Hook>,
    ids: FxHashMap<Need, HookId>,
    pub omissions: Vec<Omission>,
    omitted: FxHashSet<String>,
    current: Needs,
}

impl Lowerer<'_> {
    /// Notes that the definition being lowered needs a hook.
    pub fn need(&mut self, need: Need) -> HookId {
        let id = self.hooks.ids.get(&need).copied().unwrap_or_else(|| {
            let (id, (name, span)) = (HookId(self.hooks.all.len()), self.describe(&need));
            let built_in = match need {
                Need::Directive(index) => {
                    super::directives::built_in(&self.views.directives[index])
                }
                Need::Helper(ref hook) => match known::subclasses(hook, self.model) {
                    Some(_) => Some("is_of_subclass"),
                    None => known::helper(hook, &self.model[self.target].name),
                },
                Need::VerifyInterface(id) => known::verifier(&self.model[id]),
                Need::VerifyTrait(ref marker) => {
                    self.markers.checks_nothing(marker).then_some("no_check")
                }
                _ => None,
            };
            let is_promised = !need.is_to_write()
                || built_in.is_some()
                || !self.options.skip_missing_hooks
                || self.options.hooks.contains(&name);
            self.hooks.ids.insert(need.clone(), id);
            self.hooks.all.push(Hook { need, name, span, is_promised, built_in });
            id
        });
        self.hooks.current.hooks.push(id);
        id
    }

    /// Like [`Self::need`], and gives whether the hook is promised.
    pub fn can_count_on(&mut self, need: Need) -> bool {
        let id = self.need(need);
        self.is_promised(id)
    }

    /// Whether the crate is said to have a hook, though the schema could do without it.
    pub fn is_wanted(&self, need: &Need) -> bool {
        !self.options.hooks.is_empty() && self.options.hooks.contains(&self.describe(need).0)
    }

    pub fn is_promised(&self, id: HookId) -> bool {
        self.hooks.all[id.0].is_promised
    }

    /// Like [`Self::need`], for a hook without which something goes unchecked.
    pub fn check(&mut self, need: Need) -> HookId {
        let id = self.need(need);
        self.hooks.current.skips_a_check |= !self.is_promised(id);
        id
    }

    pub fn skip_check(&mut self) {
        self.hooks.current.skips_a_check = true;
    }

    pub fn omit(&mut self, span: Span, what: String) {
        if !self.hooks.omitted.insert(what.clone()) {
            return;
        }
        if !self.options.skip_missing_hooks {
            self.diagnostics.push(Diagnostic::warning(span, format!("opgen leaves out {what}")));
        }
        self.hooks.omissions.push(Omission { span, what });
    }

    /// Runs `lower` as a definition of its own, and gives what it needs.
    pub fn gathering<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (T, Needs) {
        let outer = std::mem::take(&mut self.hooks.current);
        let lowered = lower(self);
        let mut needs = std::mem::replace(&mut self.hooks.current, outer);
        needs.hooks.sort_unstable();
        needs.hooks.dedup();
        (lowered, needs)
    }

    /// Adds to the definition being lowered what a part that it shares needs.
    pub fn inherit(&mut self, needs: &Needs) {
        self.hooks.current.hooks.extend(&needs.hooks);
        self.hooks.current.skips_a_check |= needs.skips_a_check;
    }

    /// Reports a name in `Config::hook` that the dialect does not need.
    pub fn check_hook_names(&mut self) {
        let known = || self.hooks.all.iter().map(|hook| &*hook.name);
        for name in self.options.hooks.iter().filter(|name| known().all(|known| known != *name)) {
            let help = match closest(name, known()) {
                Some(known) => format!("help: did you mean `{known}`?"),
                None => "help: `opgen hooks` lists the names".into(),
            };
            let error =
                Diagnostic::error(None, format!("the dialect needs no hook named `{name}`"));
            self.diagnostics.push(error.with_note(None, help));
        }
    }

    /// The name of a hook, and the place that asks for it.
    fn describe(&self, need: &Need) -> (String, Span) {
        let (model, layout) = (self.model, &self.layout);
        let dialect = &model[self.target];
        let on = |hook: &str, item| {
            let def = match item {
                Item::Op(id) => &model[id].def,
                Item::Data(id) => &model[id].def,
                Item::ClauseOps(id) => &model[id].def,
                _ => &dialect.def,
            };
            (format!("{hook} for {}", layout.spelled(item)), def.span)
        };
        let about = |words: &str, id| {
            (format!("{words} {}", layout.spelled(Item::Interface(id))), model[id].def.span)
        };
        let directive = |name: &Name, inputs: &Option<Name>| {
            format!(
                "{} for directives::{name}",
                if inputs.is_some() { "SyntaxWith" } else { "Syntax" }
            )
        };
        match *need {
            Need::OpSyntax(id) => on("OpSyntax", Item::Op(id)),
            Need::Verify(id) => on("Verify", Item::Op(id)),
            Need::VerifyRegions(id) => on("VerifyRegions", Item::Op(id)),
            Need::InferTypes(id) => on("InferTypes", Item::Op(id)),
            Need::DataSyntax(id) => on("Syntax", Item::Data(id)),
            Need::VerifyParameters(id) => on("VerifyParameters", Item::Data(id)),
            Need::VerifyClause(id) | Need::ClauseCheck(_, id) => {
                on("VerifyClause", Item::ClauseOps(id))
            }
            Need::VerifyTrait(ref marker) => {
                (format!("VerifyTrait for traits::{marker}"), self.markers.span(marker))
            }
            Need::VerifyAttribute(site) => on(site.hook().0, Item::Dialect(self.target)),
            Need::Directive(index) => {
                let own = &self.views.directives[index];
                (directive(&own.name, &own.inputs), own.span)
            }
            Need::ExternDirective(_, ref name, ref inputs) => {
                (directive(name, inputs), dialect.def.span)
            }
            Need::Implement(id, implementer) => on(&model[id].cpp_name.class, implementer),
            Need::VerifyInterface(id) => about("VerifyInterface for dyn", id),
            Need::Implementers(id) => about("implementers of", id),
            Need::Helper(ref hook) => {
                (format!("Helpers::{}", Namespace::default().snake(&hook.name).plain()), hook.span)
            }
            Need::RuleHelper(ref hook) => {
                (format!("Helpers::{}", Namespace::default().snake(&hook.name).plain()), hook.span)
            }
            Need::RuleFunction(ref function) => {
                let words = || function.code.split_whitespace().collect::<Vec<_>>().join(" ");
                (function.name.clone().unwrap_or_else(words), function.span)
            }
            Need::Pass(pass, ref name) => {
                (format!("Pass for passes::{name}"), model.passes[pass].def.span)
            }
            Need::Predicate(ref predicate) => {
                let words = predicate.code.split_whitespace().collect::<Vec<_>>().join(" ");
                (format!("RustPred<{words}>"), predicate.span)
            }
            Need::Initializer => on("RustInitializer", Item::Dialect(self.target)),
            Need::RustVerifier(id) => {
                (format!("RustVerifier for {}", model[id].cpp_name.class), model[id].def.span)
            }
        }
    }
}
