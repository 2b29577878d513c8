//! The C++ embedded in ODS, translated to [`Expr`] trees that the runtime evaluates.
//!
//! Translation goes by rule and table and knows no dialect by name. What falls outside the subset
//! becomes a [`Hook`], and the smallest one that can be typed: a call if possible, else the
//! condition around it, else the whole fragment. If two hooks would have one name, the later gets its
//! namespace in front, or else a number. `docs/cpp-subset.md` outlines the subset, and `calls.rs`,
//! `methods.rs`, `builders.rs` and `types.rs` have each name in it.
//!
//! Context arguments (`$_ctxt`, `x.getContext()`) are ignored, and a name that is not MLIR's, LLVM's or the
//! standard library's is looked up from the dialect's `cppNamespace` outwards.

mod answers;
mod builders;
pub mod builtins;
mod calls;
mod class;
mod convert;
mod defaults;
mod expr;
mod fallback;
mod hooks;
mod members;
mod methods;
mod operators;
mod options;
mod resolve;
mod rule;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use defaults::Misfit;
pub use expr::{Expr, ExprKind, RustPredicate, Signedness, Test};
pub use hooks::{Hook, HookType};
pub use options::{OptionCase, OptionType, OptionValue};
pub use rule::{Access, Computation, RuleCode, RuleEffect, RuleFunction, RuleHook};
pub use types::{Class, CppType};

use super::{DataDefId, DialectId, Model, OpId, Pred, PropConstraintId, Text};
use resolve::Resolver;

/// Translates the fragments of one model, and keeps their hooks' names apart.
pub struct Translator<'m> {
    model: &'m Model,
    names: types::Names<'m>,
    /// The C++ classes of type constraints, each with any number of its namespaces.
    type_classes: FxHashSet<&'m str>,
    parsed: RefCell<FxHashMap<String, Option<Arc<syntax::Node>>>>,
    paths: RefCell<FxHashMap<String, Option<Arc<syntax::Path>>>>,
    cases: RefCell<FxHashMap<super::EnumId, FxHashMap<String, i128>>>,
    hooks: RefCell<hooks::Hooks>,
}

/// A translator that looks names up from within one dialect's C++ namespace.
#[derive(Clone, Copy)]
pub struct Scope<'t> {
    translator: &'t Translator<'t>,
    model: &'t Model,
    namespace: &'t str,
}

/// The subject of a predicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum On {
    Type,
    Attribute,
    /// The attribute that stores a property.
    Property(PropConstraintId),
    Region,
    Successor,
    /// The op that has the predicate as a trait.
    Op(OpId),
    /// The type or attribute that has the predicate as a trait.
    Data(DataDefId),
}

/// Whether an operand or result has a type or a list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    One,
    Many,
}

impl Count {
    fn of_types(self) -> CppType {
        let ty = CppType::Type(Class::Any);
        if self == Count::One { ty } else { ty.list() }
    }
}

impl<'m> Translator<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            model,
            names: types::Names::new(model),
            type_classes: model
                .type_constraints
                .iter()
                .flat_map(|constraint| {
                    let class = &*constraint.cpp_type;
                    class.match_indices("::").map(move |(at, _)| &class[at + 2..]).chain([class])
                })
                .collect(),
            parsed: RefCell::default(),
            paths: RefCell::default(),
            cases: RefCell::default(),
            hooks: RefCell::default(),
        }
    }

    pub fn scope(&self, dialect: DialectId) -> Scope<'_> {
        Scope {
            translator: self,
            model: self.model,
            namespace: &self.model[dialect].cpp_name.namespace,
        }
    }

    /// For what belongs to no dialect, such as an interface.
    pub fn scope_in<'t>(&'t self, namespace: &'t str) -> Scope<'t> {
        Scope { translator: self, model: self.model, namespace }
    }

    fn parse(&self, text: &str) -> Option<Arc<syntax::Node>> {
        if let Some(known) = self.parsed.borrow().get(text) {
            return known.clone();
        }
        let node = syntax::parse_expression(text).map(Arc::new);
        self.parsed.borrow_mut().insert(text.into(), node.clone());
        node
    }
}

impl Scope<'_> {
    pub fn cpp_type(self, text: &str) -> CppType {
        let known = self.translator.paths.borrow().get(text).cloned();
        let path = known.unwrap_or_else(|| {
            let path = syntax::parse_type(text).map(Arc::new);
            self.translator.paths.borrow_mut().insert(text.into(), path.clone());
            path
        });
        path.map_or(CppType::Unknown, |path| self.type_of_path(&path))
    }

    pub fn predicate(self, predicate: &Pred, on: On) -> Expr {
        self.finish(self.combine(predicate, on))
    }

    /// Tests that an attribute is of the class `storage_type`, as far as that needs no hook.
    pub fn class_test(self, storage_type: &Text) -> Expr {
        let test = match self.cpp_type(storage_type) {
            CppType::Attribute(class) => calls::class_test(&class, super::DataKind::Attribute),
            _ => None,
        };
        test.map_or(Expr::integer(true), |test| Expr::THIS.is(test))
    }

    /// Builds a type from nothing.
    pub fn builder_call(self, call: &Text) -> Expr {
        self.finish(Resolver::new(self, call, None).whole(&CppType::Type(Class::Any), "type"))
    }

    /// Builds the types of `target` from the subject, which is the list of the types of `source`.
    pub fn transformer(self, transformer: &Text, source: Count, target: Count) -> Expr {
        let mut resolver = Resolver::new(self, transformer, Some(source.of_types()));
        // One type serves for all the values of a variadic group.
        let one = resolver.translate_value().ok().filter(|one| matches!(one.ty, CppType::Type(_)));
        let built = one.map_or_else(|| resolver.whole(&target.of_types(), "type"), |one| one.expr);
        self.finish(if source == Count::One { Expr::THIS.pipe("front").with(built) } else { built })
    }

    fn case_value(self, id: super::EnumId, symbol: &str) -> Option<i128> {
        let mut cases = self.translator.cases.borrow_mut();
        cases
            .entry(id)
            .or_insert_with(|| resolve::case_values(&self.model[id]))
            .get(symbol)
            .copied()
    }

    fn combine(self, predicate: &Pred, on: On) -> Expr {
        match predicate {
            Pred::All(parts) => Expr::all(parts.iter().map(|part| self.combine(part, on))),
            Pred::Any(parts) => Expr::any(parts.iter().map(|part| self.combine(part, on))),
            Pred::Not(part) => self.combine(part, on).negate(),
            Pred::Cpp(leaf) => Resolver::predicate(self, &leaf.code, &leaf.embedded_rust, on),
            Pred::Rust(leaf) => {
                let call = format!("{}0({})", calls::RUST_PREDICATE, leaf.subject);
                let call = Text::new(&call, leaf.subject.span);
                Resolver::predicate(self, &call, std::slice::from_ref(&leaf.expr), on)
            }
        }
    }

    fn finish(self, mut expr: Expr) -> Expr {
        self.translator.hooks.borrow_mut().register(&mut expr);
        expr
    }
}
