//! Keeps account of the hooks that a dialect needs, and of what goes without when one is skipped.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use opgen_tablegen::Diagnostic;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashSet;

use super::layout::Item;
use super::names::{Namespace, plain};
use super::skeleton::Skeleton;
use super::{Generator, docs, expr};
use crate::ods::cpp;
use crate::ods::spelling::closest;
use crate::ods::{ClauseId, DataDefId, InterfaceId, OpId, Span};

/// A piece of code that the dialect's author writes.
#[derive(Clone)]
pub enum Need {
    OpSyntax(OpId),
    Verify(OpId),
    VerifyRegions(OpId),
    InferTypes(OpId),
    DataSyntax(DataDefId),
    VerifyParameters(DataDefId),
    VerifyClause(ClauseId),
    VerifyTrait(Ident, Span),
    VerifyAttribute(AttributeSite),
    /// By its position among the dialect's directives.
    Directive(usize),
    Implement(InterfaceId, Item),
    VerifyInterface(InterfaceId),
    /// No code, but the author's word that every implementer of a type or attribute interface is attached.
    Implementers(InterfaceId),
    Helper(Rc<cpp::Hook>),
}

/// Where a dialect may put an attribute of its own.
#[derive(Clone, Copy)]
pub enum AttributeSite {
    Op,
    Argument,
    Result,
}

impl AttributeSite {
    /// The trait that checks such an attribute, and its function.
    pub fn hook(self) -> (TokenStream, TokenStream) {
        match self {
            Self::Op => (quote!(VerifyOpAttribute), quote!(verify_op_attribute)),
            Self::Argument => (quote!(VerifyArgumentAttribute), quote!(verify_argument_attribute)),
            Self::Result => (quote!(VerifyResultAttribute), quote!(verify_result_attribute)),
        }
    }
}

#[derive(Default)]
pub struct Hooks {
    needs: RefCell<Vec<(String, Need)>>,
    names: RefCell<FxHashSet<String>>,
    omissions: RefCell<Vec<Omission>>,
    skipped_checks: Cell<usize>,
    coverage: Cell<Coverage>,
}

/// What a dialect needs written by hand, and what opgen leaves out.
pub struct Listing {
    /// In the order of the definitions that need them.
    pub hooks: Vec<Hook>,
    /// What no hook can stand in for.
    pub omissions: Vec<Omission>,
    /// How far the dialect gets with the hooks that are supplied.
    pub coverage: Coverage,
}

pub struct Hook {
    /// What `Config::hook` takes, such as `Verify for AddOp`.
    pub name: String,
    pub span: Span,
    /// Whether it is a method of the `Helpers` trait.
    pub is_helper: bool,
    /// What happens while it is skipped.
    pub meanwhile: &'static str,
    pub skeleton: Skeleton,
}

/// Something in a definition that no hook can stand in for.
pub struct Omission {
    pub span: Span,
    pub what: String,
}

/// How many ops work with the hooks that are supplied.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub ops: usize,
    pub with_syntax: usize,
    pub with_checks: usize,
}

impl Generator<'_> {
    /// Notes that the dialect needs a hook, and gives whether generated code may call it.
    pub fn need(&self, need: Need) -> bool {
        let name = self.hook_name(&need);
        let is_supplied = self.is_supplied(&name);
        if self.hooks.names.borrow_mut().insert(name.clone()) {
            match &need {
                Need::Directive(index) if is_supplied => self.write_directive(*index),
                Need::VerifyTrait(marker, _) if is_supplied => self.write_trait_marker(marker),
                _ => {}
            }
            self.hooks.needs.borrow_mut().push((name, need));
        }
        is_supplied
    }

    /// Like [`Self::need`], for a hook without which something goes unchecked.
    pub fn check(&self, need: Need) -> bool {
        let is_supplied = self.need(need);
        if !is_supplied {
            self.skip_check();
        }
        is_supplied
    }

    fn is_supplied(&self, name: &str) -> bool {
        !self.options.skip_missing_hooks
            || self.options.hooks.iter().any(|supplied| supplied == name)
    }

    pub fn omit(&self, span: Span, what: String) {
        let mut omissions = self.hooks.omissions.borrow_mut();
        if omissions.iter().all(|known| known.what != what) {
            omissions.push(Omission { span, what });
        }
    }

    pub fn skip_check(&self) {
        self.hooks.skipped_checks.update(|count| count + 1);
    }

    /// Runs `write`, and gives whether it skipped no check.
    pub fn counting_skips<T>(&self, write: impl FnOnce() -> T) -> (T, bool) {
        let before = self.hooks.skipped_checks.get();
        (write(), self.hooks.skipped_checks.get() == before)
    }

    pub fn count_checked(&self, is_checked: bool) {
        let add = |so_far: Coverage| Coverage {
            ops: so_far.ops + 1,
            with_checks: so_far.with_checks + usize::from(is_checked),
            ..so_far
        };
        self.hooks.coverage.update(add);
    }

    pub fn count_syntax(&self, has_syntax: bool) {
        self.hooks.coverage.update(|so_far| Coverage {
            with_syntax: so_far.with_syntax + usize::from(has_syntax),
            ..so_far
        });
    }

    /// The path of an item as its author writes it beside `include_dialect!`.
    fn spelled(&self, item: Item) -> String {
        match self.layout.home(item) {
            super::Home::Child(module) => format!("{module}::{}", self.layout.name(item)),
            _ => self.layout.name(item).to_string(),
        }
    }

    fn hook_name(&self, need: &Need) -> String {
        let on = |hook: &str, item| format!("{hook} for {}", self.spelled(item));
        match *need {
            Need::OpSyntax(id) => on("OpSyntax", Item::Op(id)),
            Need::Verify(id) => on("Verify", Item::Op(id)),
            Need::VerifyRegions(id) => on("VerifyRegions", Item::Op(id)),
            Need::InferTypes(id) => on("InferTypes", Item::Op(id)),
            Need::DataSyntax(id) => on("Syntax", Item::Data(id)),
            Need::VerifyParameters(id) => on("VerifyParameters", Item::Data(id)),
            Need::VerifyClause(id) => on("VerifyClause", Item::ClauseOps(id)),
            Need::VerifyTrait(ref marker, _) => format!("VerifyTrait for traits::{marker}"),
            Need::VerifyAttribute(site) => {
                on(&site.hook().0.to_string(), Item::Dialect(self.target))
            }
            Need::Directive(index) => {
                let directive = &self.directives.borrow().all[index];
                let hook = if directive.inputs.is_some() { "SyntaxWith" } else { "Syntax" };
                format!("{hook} for directives::{}", directive.name)
            }
            Need::Implement(id, implementer) => on(&self.model[id].cpp_name.class, implementer),
            Need::VerifyInterface(id) => {
                format!("VerifyInterface for dyn {}", self.spelled(Item::Interface(id)))
            }
            Need::Implementers(id) => {
                format!("implementers of {}", self.spelled(Item::Interface(id)))
            }
            Need::Helper(ref hook) => helper_name(hook),
        }
    }

    /// The function that stands in for a piece of C++, from a child module.
    pub fn helper_path(&self, hook: &cpp::Hook) -> Option<TokenStream> {
        let (dialect, helpers) = (self.path(Item::Dialect(self.target)), self.path(Item::Helpers));
        let function = Namespace::default().snake(&hook.name);
        self.is_supplied(&helper_name(hook)).then(|| quote!(<#dialect as #helpers>::#function))
    }

    pub fn helpers_trait(&self) -> Option<TokenStream> {
        let needs = self.hooks.needs.borrow();
        let functions: Vec<_> = needs
            .iter()
            .filter_map(|(name, need)| match need {
                Need::Helper(hook) if self.is_supplied(name) => {
                    let (docs, signature) = (
                        docs::line(format!("Stands in for this C++:\n```\n{}\n```", hook.cpp)),
                        self.helper_signature(hook),
                    );
                    let allow = super::allow_many_parameters(hook.parameters.len() + 1);
                    Some(quote!(#docs #allow #signature;))
                }
                _ => None,
            })
            .collect();
        let (name, dialect) =
            (self.layout.name(Item::Helpers), self.layout.name(Item::Dialect(self.target)));
        let docs = docs::line(format!(
            "The C++ in constraints that opgen cannot translate. It is implemented for `{dialect}`."
        ));
        let missing = format!("missing hook: `impl {name} for {dialect}`");
        (!functions.is_empty()).then(|| quote!(#docs #[diagnostic::on_unimplemented(message = #missing)] pub trait #name { #(#functions)* }))
    }

    /// Also reports a name in `Config::hook` that the dialect does not need, and what is left out unasked.
    pub fn listing(&self) -> Listing {
        let needs = self.hooks.needs.take();
        for name in
            self.options.hooks.iter().filter(|name| needs.iter().all(|(known, _)| known != *name))
        {
            let help = match closest(name, needs.iter().map(|(known, _)| &**known)) {
                Some(known) => format!("help: did you mean `{known}`?"),
                None => "help: `opgen hooks` lists the names".into(),
            };
            self.report(
                Diagnostic::error(None, format!("the dialect needs no hook named `{name}`"))
                    .with_note(None, help),
            );
        }
        let omissions = self.hooks.omissions.take();
        if !self.options.skip_missing_hooks {
            for omission in &omissions {
                self.report(Diagnostic::warning(
                    omission.span,
                    format!("opgen leaves out {}", omission.what),
                ));
            }
        }
        let hooks = needs.into_iter().filter(|_| self.options.list_hooks).map(|(name, need)| {
            let (span, meanwhile) = self.describe_hook(&need);
            Hook {
                is_helper: matches!(need, Need::Helper(_)),
                name,
                span,
                meanwhile,
                skeleton: self.skeleton(&need),
            }
        });
        Listing { hooks: hooks.collect(), omissions, coverage: self.hooks.coverage.get() }
    }

    fn describe_hook(&self, need: &Need) -> (Span, &'static str) {
        const UNCHECKED: &str = "this check is not run";
        let model = self.model;
        match *need {
            Need::OpSyntax(id) => (model[id].def.span, "the op has only the generic form"),
            Need::Verify(id) | Need::VerifyRegions(id) => (model[id].def.span, UNCHECKED),
            Need::InferTypes(id) => (
                model[id].def.span,
                "result types are given and not checked, and a format that omits them is not used",
            ),
            Need::DataSyntax(id) => (model[id].def.span, "it is carried as text"),
            Need::VerifyParameters(id) => (model[id].def.span, UNCHECKED),
            Need::VerifyClause(id) => (model[id].def.span, UNCHECKED),
            Need::VerifyAttribute(_) => (model[self.target].def.span, UNCHECKED),
            Need::VerifyTrait(_, span) => (span, "whatever the trait checks in C++ is not checked"),
            Need::Directive(index) => (
                self.directives.borrow().all[index].span,
                "ops that use it have only the generic form; types and attributes are carried as text",
            ),
            Need::Implement(_, Item::Op(id)) => (
                model[id].def.span,
                "the op does not answer to the interface, whose checks are not run",
            ),
            Need::Implement(_, Item::Data(id)) => {
                (model[id].def.span, "it does not answer to the interface")
            }
            Need::Implement(id, _) | Need::VerifyInterface(id) => (model[id].def.span, UNCHECKED),
            Need::Implementers(id) => {
                (model[id].def.span, "everything passes a constraint that asks for the interface")
            }
            Need::Helper(ref hook) => (
                hook.span,
                "a constraint that calls it passes, and a format or default that calls it is not used",
            ),
        }
    }

    pub fn helper_signature(&self, hook: &cpp::Hook) -> TokenStream {
        let name = Namespace::default().snake(&hook.name);
        let signature = expr::signature(hook, &quote!(rt::), &self.std);
        quote!(fn #name #signature)
    }
}

fn helper_name(hook: &cpp::Hook) -> String {
    format!("Helpers::{}", plain(&Namespace::default().snake(&hook.name)))
}
