//! Traits and constraints that name, or need, something that their definition lacks.

use super::{Findings, Lint};
use crate::ods::spelling::closest;
use crate::ods::words::placeholders;
use crate::ods::{
    CppName, Def, Member, Model, Op, OpRef, Pred, PredShape, PredTrait, Sizing, Span, Syntax, Text,
    Trait, TraitKind,
};

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    for op in &model.ops {
        // `$name` stands for a value or an attribute; regions and successors have no such placeholder.
        let usable = op
            .members()
            .filter(|(member, _)| !matches!(member, Member::Region(_) | Member::Successor(_)));
        let derived = op.derived_attributes.iter().map(|derived| &derived.name);
        let names: Vec<&str> =
            usable.map(|(_, name)| name).chain(derived).map(Text::as_str).collect();
        let scope = Names { def: &op.def, names: &names, kinds: "operand, result or attribute" };
        for own in &op.traits {
            match &own.kind {
                TraitKind::Predicate(predicate) => {
                    scope.check_trait(own, predicate, findings);
                    positions(op, own, &predicate.predicate, findings);
                }
                TraitKind::HasParent(parents) => {
                    parents.iter().for_each(|parent| op_ref(model, op, parent, findings))
                }
                TraitKind::ImplicitTerminator(terminator) => {
                    op_ref(model, op, terminator, findings);
                    implicit_terminator(model, op, terminator, findings);
                }
                _ => {}
            }
            if let Some((name, lack)) = lack(model, op, own) {
                let message = format!("`{name}` needs {lack}");
                findings.add(Lint::UnsatisfiableTrait, &op.def, own.span, message);
            }
        }
        declared_methods(model, &op.def, &op.traits, findings);
        for attribute in &op.attributes {
            scope.check_predicate(
                attribute.name.span,
                &model[attribute.constraint].predicate,
                findings,
            );
        }
    }
    for data in &model.data_defs {
        declared_methods(model, &data.def, &data.traits, findings);
        let names: Vec<&str> =
            data.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        let scope = Names { def: &data.def, names: &names, kinds: "parameter" };
        for own in &data.traits {
            if let TraitKind::Predicate(predicate) = &own.kind {
                scope.check_trait(own, predicate, findings);
            }
        }
    }
}

/// What the predicates of a definition may name.
struct Names<'m, 'n> {
    def: &'m Def,
    names: &'n [&'n str],
    kinds: &'static str,
}

impl<'m> Names<'m, '_> {
    fn check_trait(&self, own: &Trait, predicate: &PredTrait, findings: &mut Findings<'m>) {
        let listed = match &predicate.shape {
            PredShape::AllTypesMatch(names) | PredShape::OverNames(names) => names.iter().collect(),
            PredShape::TypesMatchWith { lhs, rhs, .. } => vec![lhs, rhs],
            PredShape::ElementsMatchShape { shaped, elements } => vec![shaped, elements],
            PredShape::Other => Vec::new(),
        };
        let mut unknown =
            listed.into_iter().filter(|name| !self.names.contains(&name.as_str())).peekable();
        if unknown.peek().is_none() {
            self.check_predicate(own.span, &predicate.predicate, findings);
        }
        unknown.for_each(|name| self.report(name.span, name, findings));
    }

    fn check_predicate(&self, span: Span, predicate: &Pred, findings: &mut Findings<'m>) {
        let mut unknown = Vec::new();
        for name in names_in(predicate) {
            if !name.starts_with('_') && !self.names.contains(&name) && !unknown.contains(&name) {
                unknown.push(name);
            }
        }
        unknown.into_iter().for_each(|name| self.report(span, name, findings));
    }

    fn report(&self, span: Span, name: &str, findings: &mut Findings<'m>) {
        let message = format!("there is no {} called `{name}`", self.kinds);
        findings
            .add(Lint::UnknownName, self.def, span, message)
            .suggest(name, self.names.iter().copied());
    }
}

/// The name of each `$name` in a predicate.
pub(crate) fn names_in(predicate: &Pred) -> Vec<&str> {
    let mut names = Vec::new();
    let is_name = |word: &&str| !word.starts_with(|c: char| c.is_ascii_digit());
    each_fragment(predicate, &mut |code| names.extend(placeholders(code).filter(is_name)));
    names
}

/// Calls `visit` on each piece of C++ in a predicate.
fn each_fragment<'p>(predicate: &'p Pred, visit: &mut impl FnMut(&'p str)) {
    match predicate {
        Pred::All(parts) | Pred::Any(parts) => {
            parts.iter().for_each(|part| each_fragment(part, visit))
        }
        Pred::Not(part) => each_fragment(part, visit),
        Pred::Cpp(leaf) => visit(&leaf.code),
        Pred::Rust(leaf) => visit(&leaf.subject),
    }
}

/// Traits such as `TCresVTEtIsSameAsOp<0, 2>` name operands and results by position.
fn positions<'m>(op: &'m Op, own: &Trait, predicate: &Pred, findings: &mut Findings<'m>) {
    // One side of an "or" may be meant for other ops.
    fn required<'p>(predicate: &'p Pred, fragments: &mut Vec<&'p str>) {
        match predicate {
            Pred::All(parts) => parts.iter().for_each(|part| required(part, fragments)),
            Pred::Cpp(leaf) if !leaf.code.contains(['?', '|']) => fragments.push(&leaf.code),
            _ => {}
        }
    }
    let mut fragments = Vec::new();
    required(predicate, &mut fragments);
    for (call, kind, count, sizing) in [
        ("$_op.getOperand(", "operand", op.operands.len(), op.operand_sizing),
        ("$_op.getResult(", "result", op.results.len(), op.result_sizing),
    ] {
        let arguments = fragments.iter().flat_map(|code| code.split(call).skip(1));
        let last = arguments.filter_map(|rest| rest.split_once(')')?.0.parse::<usize>().ok()).max();
        if let Some(position) =
            last.filter(|&position| sizing == Sizing::Fixed && position >= count)
        {
            let message = format!("the op has no {kind} #{position}");
            findings
                .add(Lint::UnknownName, &op.def, own.span, message)
                .note(None, "positions count from 0");
        }
    }
}

fn declared_methods<'m>(
    model: &Model,
    def: &'m Def,
    traits: &[Trait],
    findings: &mut Findings<'m>,
) {
    // An interface's bases are among the traits too, and their methods may be listed with its own.
    let methods = traits.iter().flat_map(|own| match own.kind {
        TraitKind::Interface { interface, .. } => &model[interface].methods[..],
        _ => &[],
    });
    let methods = methods.map(|method| method.name.as_str());
    for own in traits {
        let TraitKind::Interface { interface, declared_methods: Some(listed) } = &own.kind else {
            continue;
        };
        for name in listed.iter().filter(|name| methods.clone().all(|method| **name != method)) {
            let message = format!("`{}` has no method called `{name}`", model[*interface].def.name);
            findings
                .add(Lint::UnknownMethod, def, name.span, message)
                .suggest(name, methods.clone());
        }
    }
}

/// Another file or C++ may define the op, so only a name that is nearly that of a known op is suspect.
fn op_ref<'m>(model: &Model, op: &'m Op, named: &OpRef, findings: &mut Findings<'m>) {
    if named.cpp_class.contains('.') {
        let message =
            format!("`{}` is no class, which is what a trait names an op by", named.cpp_class);
        let finding = findings.add(Lint::UnknownOp, &op.def, named.cpp_class.span, message);
        if let Some(meant) = model.ops.iter().find(|other| *other.name == *named.cpp_class) {
            finding.help(format!("did you mean `{}`?", meant.cpp_name.class));
        }
        return;
    }
    let class = named.cpp_class.rsplit("::").next().unwrap_or_default();
    let sibling = CppName { namespace: op.cpp_name.namespace.clone(), class: class.to_owned() };
    if named.op.is_some() || !sibling.matches(&named.cpp_class) || class == "ModuleOp" {
        return;
    }
    let siblings = model.ops_of(op.dialect).map(|(_, other)| other.cpp_name.class.as_str());
    if let Some(meant) = closest(class, siblings) {
        let message =
            format!("the dialect `{}` has no op whose class is `{class}`", model[op.dialect].name);
        findings
            .add(Lint::UnknownOp, &op.def, named.cpp_class.span, message)
            .suggest(class, [meant]);
    }
}

fn implicit_terminator<'m>(model: &Model, op: &'m Op, named: &OpRef, findings: &mut Findings<'m>) {
    let Some(terminator) = named.op.map(|id| &model[id]) else { return };
    if !terminator.has_trait("IsTerminator") && !op.has_trait("NoTerminator") {
        let message =
            format!("the implicit terminator `{}` lacks the trait `Terminator`", terminator.name);
        findings
            .add(Lint::UnsatisfiableTrait, &op.def, named.cpp_class.span, message)
            .note(terminator.def.span, "it is defined here");
    }
}

/// The name of one of MLIR's own traits, and what it needs that `op` cannot have.
fn lack<'t>(model: &Model, op: &Op, own: &'t Trait) -> Option<(&'t str, &'static str)> {
    let class = match &own.kind {
        TraitKind::Native(native) if native.is_builtin(&native.name.class) => &*native.name.class,
        TraitKind::Interface { interface, .. }
            if model[*interface].cpp_name.class == "SymbolOpInterface" =>
        {
            "Symbol"
        }
        _ => return None,
    };
    let (no_operand, no_result) = (op.operands.is_empty(), op.results.is_empty());
    let lack = match class {
        "SameTypeOperands" | "SameOperandsShape" | "SameOperandsElementType" if no_operand => {
            "at least one operand, and the op has none"
        }
        "SameOperandsAndResultType"
        | "SameOperandsAndResultShape"
        | "SameOperandsAndResultElementType"
        | "IsIdempotent"
        | "IsInvolution" => match (no_operand, no_result) {
            (true, _) => "at least one operand, and the op has none",
            (_, true) => "at least one result, and the op has none",
            _ => return None,
        },
        "ConstantLike" if !no_operand || op.results.len() != 1 => {
            "an op with one result and no operands"
        }
        "SymbolTable" if op.regions.len() != 1 => "an op with exactly one region",
        "FirstAttrDerivedResultType" if op.attributes.is_empty() => {
            "an attribute, and the op has none"
        }
        // A hand-written parser can supply the name as a discardable attribute.
        "Symbol" if op.member("sym_name").is_none() && !matches!(op.syntax, Syntax::Custom) => {
            "an attribute `$sym_name`, which the op does not declare"
        }
        _ => return None,
    };
    Some((own.def_name.as_deref().unwrap_or(class), lack))
}
