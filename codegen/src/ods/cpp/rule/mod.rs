//! The code in a rewrite rule: its constraints, its matchers and its calls.
//!
//! Each is an expression under one binder for each argument, the last innermost. `$_self` precedes `$0`.

mod calls;
mod code;
mod ir;
mod numbers;
mod results;

use heck::ToSnakeCase;
use rustc_hash::FxHashMap;

pub use self::code::*;
use super::hooks::expression_name;
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType, one_line};
use super::syntax::Node;
use super::{Class, CppType, Expr, HookType, Misfit, On, Scope};
use crate::ods::*;

/// An argument of some code.
struct Bound {
    placeholder: String,
    sort: Sort,
    ty: CppType,
}

struct RuleTranslator<'a> {
    scope: Scope<'a>,
    rule: &'a Rule,
    /// What the calls give whose use has not decided that.
    types: FxHashMap<VariableId, CppType>,
    code: RuleCode,
}

impl Scope<'_> {
    pub fn rule_code(self, rule: &Rule) -> RuleCode {
        let (types, code) = Default::default();
        let mut translator = RuleTranslator { scope: self, rule, types, code };
        translator.matchers(&rule.source);
        for condition in &rule.conditions {
            let computation = translator.condition(condition);
            translator.code.conditions.push(computation);
        }
        for step in &rule.steps {
            if let Action::Call { native, subject, arguments } = &step.action {
                let bound = translator.bind(subject.as_ref(), arguments);
                let computation = translator.call(step, native, &bound);
                translator.code.calls.insert(step.variable, computation);
            }
        }
        translator.code
    }

    /// The predicate of a constraint on what has this sort, as it is stored.
    pub fn leaf_predicate(self, constraint: LeafConstraint, sort: Sort) -> Expr {
        let model = self.model;
        match (constraint, sort) {
            (LeafConstraint::Type(id), _) => self.predicate(&model[id].predicate, On::Type),
            (LeafConstraint::Attribute(id), _) => {
                self.predicate(&model[id].predicate, On::Attribute)
            }
            (LeafConstraint::Property(id), Sort::Property(own))
            | (LeafConstraint::Property(id @ own), _) => {
                self.predicate(&model[id].predicate, On::Property(own))
            }
        }
    }

    /// The same, as a test of the thing itself: a type constraint tests each type that it has.
    pub fn leaf_test(self, constraint: LeafConstraint, sort: Sort) -> Expr {
        let predicate = self.leaf_predicate(constraint, sort);
        match (constraint, sort) {
            (LeafConstraint::Attribute(_) | LeafConstraint::Property(_), _) => predicate,
            (_, Sort::Values(Arity::Variadic | Arity::VariadicOfVariadic { .. })) => {
                Expr::new(super::ExprKind::Every, [Expr::THIS.pipe("type_of"), predicate])
            }
            _ => Expr::THIS.pipe("type_of").with(predicate),
        }
    }

    /// The type that a variable of this sort has in C++.
    fn type_of_sort(self, sort: Sort) -> CppType {
        let many = |arity, ty: CppType| match arity {
            Arity::Single | Arity::Optional => ty,
            _ => ty.list(),
        };
        match sort {
            Sort::Op(_) => CppType::Operation,
            Sort::Values(arity) => many(arity, CppType::Value),
            Sort::Types(arity) => many(arity, CppType::Type(Class::Any)),
            Sort::Attribute { class: Some(class), .. }
                if let ty @ CppType::Attribute(_) =
                    self.cpp_type(&self.model[class].storage_type) =>
            {
                ty
            }
            Sort::Attribute { .. } | Sort::Property(_) | Sort::Unknown => {
                CppType::Attribute(Class::Any)
            }
        }
    }
}

impl<'a> RuleTranslator<'a> {
    fn bind(&self, subject: Option<&Term>, arguments: &[Term]) -> Vec<Bound> {
        let numbered = arguments.iter().enumerate().map(|(i, term)| (format!("${i}"), term));
        let all = subject.map(|term| ("$_self".to_owned(), term)).into_iter().chain(numbered);
        let bound = all.map(|(placeholder, term)| {
            let sort = self.rule.variables.sort_of(self.scope.model, term);
            let own = match term.kind {
                TermKind::Variable(id) => self.types.get(&id).cloned(),
                _ => None,
            };
            Bound { placeholder, sort, ty: own.unwrap_or_else(|| self.scope.type_of_sort(sort)) }
        });
        bound.collect()
    }

    /// Runs `body` where each placeholder is bound, and that of a property to its value.
    fn resolve(
        &mut self,
        text: &Text,
        rust: &[Text],
        bound: &[Bound],
        span: Span,
        body: impl FnOnce(&mut Resolver<'_>, &Node) -> Resolved,
    ) -> Resolved {
        let node = self.scope.translator.parse(text).ok_or(Failure::Outside)?;
        let variables = bound.iter().map(|it| (it.placeholder.clone(), it.ty.clone())).collect();
        let mut resolver = Resolver::for_rule(self.scope, text, rust, variables);
        let mut loads = Vec::new();
        for (position, argument) in bound.iter().enumerate() {
            if let Sort::Property(id) = argument.sort {
                let stored = resolver.variable(position).expr;
                let value = self.scope.load_property(stored, &self.scope.model[id].kind);
                resolver.declare(&argument.placeholder, value.ty);
                loads.push(value.expr);
            }
        }
        let result = body(&mut resolver, &node);
        if let Some(message) = resolver.misfit.take() {
            self.code.misfits.push(Misfit { span, message });
        }
        let Typed { expr, ty } = result?;
        Ok(loads.into_iter().rfold(expr, |body, value| value.with(body)).typed(ty))
    }

    /// Each argument as a Rust function takes it.
    fn loaded(&self, bound: &[Bound]) -> Vec<Typed> {
        let arguments = bound.iter().enumerate().map(|(position, argument)| {
            let stored = Expr::from(super::ExprKind::Subject(bound.len() - 1 - position));
            let value = match argument.sort {
                Sort::Property(id) => {
                    Some(self.scope.load_property(stored.clone(), &self.scope.model[id].kind))
                }
                _ => None,
            };
            let value = value.filter(|value| HookType::of(&value.ty).is_some());
            value.unwrap_or_else(|| stored.typed(argument.ty.clone()))
        });
        arguments.collect()
    }

    fn calling(&self, effect: RuleEffect, bound: &[Bound]) -> Computation {
        let arguments: Vec<_> = self.loaded(bound).into_iter().map(|it| it.expr).collect();
        Computation { expr: Expr::list(arguments), effect }
    }

    fn rust(
        &self,
        name: Option<&String>,
        code: &Text,
        access: Access,
        bound: &[Bound],
    ) -> Computation {
        let (span, name, arguments) = (code.span, name.cloned(), bound.len());
        let function = RuleFunction { code: code.to_string(), span, name, access, arguments };
        self.calling(RuleEffect::Rust(function), bound)
    }

    /// A hook that tests, and is named after its record if that has a name.
    fn hook(&self, name: Option<&str>, text: &Text, bound: &[Bound]) -> RuleHook {
        let parameters = self.loaded(bound).into_iter().zip(bound).map(|(value, argument)| {
            (HookType::of(&value.ty).unwrap_or(HookType::Attribute), argument.sort.may_be_absent())
        });
        RuleHook {
            name: name.map_or_else(|| expression_name(text, "call"), str::to_snake_case),
            cpp: one_line(text),
            span: text.span,
            access: Access::Context,
            parameters: parameters.collect(),
            results: vec![HookType::Bool],
            may_give_nothing: false,
        }
    }

    fn calling_hook(&self, hook: RuleHook, bound: &[Bound]) -> Computation {
        let hook = self.scope.translator.hooks.borrow_mut().register_for_rule(hook);
        self.calling(RuleEffect::Hook(hook), bound)
    }

    fn giving(&self, expr: Expr) -> Computation {
        Computation { expr: self.scope.finish(expr), effect: RuleEffect::Give }
    }

    fn condition(&mut self, condition: &Condition) -> Computation {
        let bound = self.bind(condition.subject.as_ref(), &condition.arguments);
        match &condition.test {
            ConditionTest::Rust(function) => {
                self.rust(condition.name.as_ref(), function, Access::Context, &bound)
            }
            ConditionTest::Leaf(constraint) => {
                let sort = bound.last().map_or(Sort::Unknown, |argument| argument.sort);
                Computation {
                    expr: self.scope.leaf_test(*constraint, sort),
                    effect: RuleEffect::Give,
                }
            }
            ConditionTest::Predicate(predicate) => {
                let translated = self.predicate(predicate, &bound, condition.span);
                // A hook for a part of it could not be given what is absent.
                let may_be_absent = bound.iter().any(|argument| argument.sort.may_be_absent());
                match translated.ok().filter(|it| !may_be_absent || it.hooks().next().is_none()) {
                    Some(expr) => self.giving(expr),
                    None => {
                        let text = Text::new(&spell(predicate), condition.span);
                        let name = condition.name.as_deref();
                        self.calling_hook(self.hook(name, &text, &bound), &bound)
                    }
                }
            }
        }
    }

    fn predicate(&mut self, predicate: &Pred, bound: &[Bound], span: Span) -> Resolved<Expr> {
        let mut each = |parts: &[Pred]| -> Resolved<Vec<_>> {
            parts.iter().map(|part| self.predicate(part, bound, span)).collect()
        };
        let (text, rust) = match predicate {
            Pred::All(parts) => return each(parts).map(Expr::all),
            Pred::Any(parts) => return each(parts).map(Expr::any),
            Pred::Not(part) => return self.predicate(part, bound, span).map(Expr::negate),
            Pred::Cpp(leaf) => (leaf.code.clone(), &leaf.embedded_rust[..]),
            Pred::Rust(leaf) => {
                let call = format!("{}0({})", super::calls::RUST_PREDICATE, leaf.subject);
                (Text::new(&call, leaf.subject.span), std::slice::from_ref(&leaf.expr))
            }
        };
        Ok(self.resolve(&text, rust, bound, span, |resolver, node| resolver.boolean(node))?.expr)
    }

    fn matchers(&mut self, op: &SourceOp) {
        for value in op.operands.iter().flat_map(SourceOperand::values) {
            match value {
                SourceValue::Leaf(_) => {}
                SourceValue::Op(op) => self.matchers(op),
                SourceValue::Matcher(matcher) => {
                    let computation = self.matcher(matcher);
                    self.code.calls.insert(matcher.variable, computation);
                }
            }
        }
    }

    /// It gives its one output, or a list of the others. Without any it gives whether it matches.
    fn matcher(&mut self, matcher: &Matcher) -> Computation {
        let bound =
            [Bound { placeholder: "$_self".into(), sort: Sort::Op(None), ty: CppType::Operation }];
        let text = match &matcher.native.code {
            Code::Constant => return self.giving(Expr::THIS.pipe("constant")),
            Code::Rust(function) => {
                return self.rust(matcher.native.name.as_ref(), function, Access::Context, &bound);
            }
            Code::Cpp(text) => text,
        };
        let outputs =
            matcher.outputs.iter().map(|leaf| match self.rule.variables[leaf.variable].sort {
                Sort::Values(_) => HookType::Value,
                _ => HookType::Attribute,
            });
        let mut outputs: Vec<_> = outputs.collect();
        if outputs.is_empty() {
            let span = matcher.value.span;
            match self.resolve(text, &[], &bound, span, |resolver, node| resolver.boolean(node)) {
                Ok(holds) => return self.giving(holds.expr),
                Err(_) => outputs.push(HookType::Bool),
            }
        }
        let hook = self.hook(matcher.native.name.as_deref(), text, &bound);
        self.calling_hook(RuleHook { results: outputs, ..hook }, &bound)
    }

    fn call(&mut self, step: &Step, native: &Native, bound: &[Bound]) -> Computation {
        let text = match &native.code {
            Code::Cpp(text) => text,
            Code::Rust(function) => {
                return self.rust(native.name.as_ref(), function, Access::Rewriter, bound);
            }
            Code::Constant => return self.giving(Expr::NULL),
        };
        let sort = self.rule.variables[step.variable].sort;
        let mut outside_strings = text.split('"').step_by(2);
        let builds = outside_strings
            .any(|code| ["$_loc", "create<", "::create("].iter().any(|sign| code.contains(sign)));
        let mut effect = RuleEffect::Give;
        let translated = self.resolve(text, &[], bound, step.span, |resolver, node| match sort {
            _ if builds => Err(Failure::Outside),
            _ if native.returns == 0 => {
                let arguments;
                (effect, arguments) = resolver.change(node)?;
                Ok(Expr::list(arguments).typed(CppType::Void))
            }
            // What Rust gives is taken to be the property's value.
            Sort::Property(id)
                if text == "$0" && bound.iter().all(|it| it.sort == Sort::Unknown) =>
            {
                let kind = &resolver.scope.model[id].kind;
                Ok(resolver.scope.store_property(Expr::THIS, kind).typed(CppType::Void))
            }
            Sort::Property(id)
                if text == "$0"
                    && let kind = &resolver.scope.model[id].kind
                    && let (ty, Ok(value)) =
                        (resolver.scope.property_type(kind), resolver.value(node))
                    && let Some(kept) = numbers::kept_whole(value.expr, &value.ty, &ty) =>
            {
                let value = resolver.convert(kept.typed(value.ty), &ty)?;
                Ok(resolver.scope.store_property(value, kind).typed(CppType::Void))
            }
            _ => resolver.given(node, sort, bound.is_empty()),
        });
        let may_be_absent = bound.iter().any(|argument| argument.sort.may_be_absent());
        match translated {
            Ok(value) if !may_be_absent || value.expr.hooks().next().is_none() => {
                if !matches!(sort, Sort::Property(_)) {
                    self.types.insert(step.variable, value.ty);
                }
                return Computation { effect, ..self.giving(value.expr) };
            }
            Err(Failure::Misfit(message)) => {
                self.code.misfits.push(Misfit { span: step.span, message })
            }
            Ok(_) | Err(Failure::Outside) => {}
        }

        let ty = match sort {
            // Only other calls use it, so its words are all there is to go by.
            Sort::Unknown if builds => CppType::Value,
            Sort::Unknown if text.split('(').next().is_some_and(|it| it.ends_with("Type")) => {
                CppType::Type(Class::Any)
            }
            _ => self.scope.type_of_sort(sort),
        };
        let results = Vec::from_iter(HookType::of(&ty).filter(|_| native.returns > 0));
        self.types.insert(step.variable, ty);
        let hook = self.hook(native.name.as_deref(), text, bound);
        let (access, may_give_nothing) = (Access::Rewriter, sort.may_be_absent());
        self.calling_hook(RuleHook { access, results, may_give_nothing, ..hook }, bound)
    }
}

/// A predicate as one piece of C++, for the documentation of its hook.
fn spell(predicate: &Pred) -> String {
    let join =
        |parts: &[Pred], operator| parts.iter().map(spell).collect::<Vec<_>>().join(operator);
    match predicate {
        Pred::All(parts) => format!("({})", join(parts, " && ")),
        Pred::Any(parts) => format!("({})", join(parts, " || ")),
        Pred::Not(part) => format!("!{}", spell(part)),
        Pred::Cpp(leaf) => leaf.code.to_string(),
        Pred::Rust(leaf) => format!("{{ {} }}", leaf.expr),
    }
}
