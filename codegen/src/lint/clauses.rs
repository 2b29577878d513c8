//! OpenMP ops that do not get from their clauses what the clauses define.

use super::{Findings, Lint, repeats};
use crate::ods::{
    Arity, Clause, ClauseArgument, ClauseArgumentKind, ClauseUse, Member, Model, Op, OpClauses,
    Span, Text, Trait, TraitKind,
};
use crate::openmp::{self, Loss};

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    for op in &model.ops {
        let Some(clauses) = &op.openmp else { continue };
        let distinct = duplicates(model, op, clauses, findings);
        for used in distinct {
            let clause = &model[used.clause];
            losses(op, clause, findings);
            lost_traits(model, op, clause, used.span, findings);
            unreachable_arguments(model, op, clause, used.span, findings);
        }
        let names = || clauses.clauses.iter().map(|used| model[used.clause].name.as_str());
        for name in clauses.unchecked.iter().filter(|name| names().all(|own| **name != own)) {
            let message = format!("`{}` has no clause called `{name}`", op.def.name);
            findings.add(Lint::UnknownName, &op.def, name.span, message).suggest(name, names());
        }
    }

    let named = model.clauses.iter().filter(|clause| !clause.def.is_anonymous);
    for clause in named.clone() {
        for (argument, message) in openmp::untyped_fields(clause) {
            findings.add(Lint::UntypedClauseField, &clause.def, argument.name.span, message);
        }
    }
    for (first, again) in repeats(named, |clause| clause.name.as_str()) {
        let message = format!(
            "`{}` and `{}` both define `{}ClauseOps`",
            first.def.name, again.def.name, again.name
        );
        findings
            .add(Lint::DuplicateDefinition, &again.def, again.def.span, message)
            .note(first.def.span, "the first is here");
    }
}

/// Reports clauses and clause arguments that an op has twice, and returns each clause once.
fn duplicates<'m>(
    model: &'m Model,
    op: &'m Op,
    clauses: &'m OpClauses,
    findings: &mut Findings<'m>,
) -> Vec<&'m ClauseUse> {
    let mut distinct: Vec<&ClauseUse> = Vec::new();
    let mut explained = Vec::new();
    for used in &clauses.clauses {
        let clause = &model[used.clause];
        if distinct.iter().any(|earlier| model[earlier.clause].name == clause.name) {
            let message = format!("`{}` lists the clause `{}` twice", op.def.name, clause.name);
            findings.add(Lint::DuplicateClause, &op.def, used.span, message);
            explained.extend(&clause.arguments);
        } else {
            distinct.push(used);
        }
    }

    let inherited = distinct.iter().filter(|used| !model[used.clause].skips.arguments);
    let arguments: Vec<_> = inherited
        .flat_map(|&used| model[used.clause].arguments.iter().map(move |argument| (used, argument)))
        .collect();
    for ((first_use, first), (used, again)) in
        repeats(&arguments, |(_, argument)| argument.name.as_str())
    {
        if first_use.clause != used.clause {
            let (one, other) = (&model[first_use.clause].name, &model[used.clause].name);
            let message = format!(
                "the clauses `{one}` and `{other}` both bring an argument `${}`",
                again.name
            );
            findings
                .add(Lint::ClauseArgumentClash, &op.def, used.span, message)
                .help("rename one of them")
                .note(first.name.span, format!("`{one}` has it here"))
                .note(again.name.span, format!("`{other}` has it here"));
            explained.push(again);
        }
    }

    // The op has each of these arguments twice, and its format binds them twice: one mistake, not many.
    if !explained.is_empty() {
        findings.withdraw(
            &op.def,
            &[
                Lint::DuplicateName,
                Lint::FormatDuplicateBinding,
                Lint::DuplicateKeyword,
                Lint::VariadicSizing,
                Lint::FormatMissingElement,
            ],
        );
    }
    distinct
}

fn losses<'m>(op: &'m Op, clause: &Clause, findings: &mut Findings<'m>) {
    let fields = op.field_spans;
    for loss in openmp::losses(op, clause) {
        let (lint, span, defined) = match loss {
            Loss::Argument(argument) => {
                (Lint::ClauseArgumentLost, fields.arguments, &argument.name)
            }
            Loss::RequiredFormat => {
                (Lint::ClauseFormatLost, fields.assembly_format, &clause.required_format)
            }
            Loss::OptionalFormat => {
                (Lint::ClauseFormatLost, fields.assembly_format, &clause.optional_format)
            }
            Loss::Description => {
                (Lint::ClauseDescriptionLost, fields.description, &clause.description)
            }
            Loss::Declaration => (
                Lint::ClauseDeclarationLost,
                fields.extra_class_declaration,
                &clause.extra_class_declaration,
            ),
        };
        // A field that the op does not set has its place in some base class, which is not at fault.
        let span = span.max(op.def.span);
        let (what, help) = loss.describe(clause);
        findings
            .add(lint, &op.def, span, what)
            .help(help)
            .note(defined.span, "the clause defines it here");
    }
}

fn lost_traits<'m>(
    model: &Model,
    op: &'m Op,
    clause: &Clause,
    span: Span,
    findings: &mut Findings<'m>,
) {
    let is_lost = |wanted: &&Trait| op.traits.iter().all(|own| own.record != wanted.record);
    let name = |lost: &Trait| match (&lost.def_name, &lost.kind) {
        (Some(name), _) => format!("`{name}`"),
        (None, TraitKind::Native(native)) => format!("`{}`", native.name.class),
        (None, TraitKind::Interface { interface, .. }) => {
            format!("`{}`", model[*interface].def.name)
        }
        (None, _) => "a trait".to_owned(),
    };
    let names: Vec<_> = clause.traits.iter().filter(is_lost).map(name).collect();
    if !clause.skips.traits && !names.is_empty() {
        let message = format!(
            "`{}` lacks {} of its clause `{}`",
            op.def.name,
            names.join(" and "),
            clause.name
        );
        findings
            .add(Lint::ClauseTraitLost, &op.def, span, message)
            .help("pass the op's own traits as a template argument instead of setting `traits`, or skip the clause's traits");
    }
}

/// The op's builder fills each clause argument from the field of that name in the named clause's struct.
fn unreachable_arguments<'m>(
    model: &Model,
    op: &'m Op,
    clause: &Clause,
    span: Span,
    findings: &mut Findings<'m>,
) {
    let structure = format!("{}ClauseOps", clause.name);
    let fields = clause.named.map_or(&[][..], |named| &model[named].arguments);
    for argument in &clause.arguments {
        let name = &argument.name;
        let Some(member) = op.member(name) else {
            if let Some(renamed) = renamed(model, op, argument).filter(|_| clause.skips.arguments) {
                let message = format!(
                    "no ClauseOps field reaches `${renamed}`: `{structure}` calls it `{name}`"
                );
                findings
                    .add(Lint::UnreachableArgument, &op.def, renamed.span, message)
                    .help(format_args!("name it `${name}`"));
            }
            continue;
        };
        let (cause, help) = match fields.iter().find(|field| field.name == *name) {
            Some(field) if fits(op, member, field) => continue,
            // Without the skip, the argument already counts as lost.
            Some(_) if !clause.skips.arguments => continue,
            Some(_) => (
                format!("the field of `{structure}` is of another kind"),
                "declare it as the clause does, or give it another name".to_owned(),
            ),
            None if clause.named.is_some() => (
                format!("`{structure}` has no field for it"),
                "add it to the clause's named `def`".to_owned(),
            ),
            None => (
                format!("no named `def` gives the clause a `{structure}`"),
                format!(
                    "define `OpenMP_{}Clause` as an instance of the clause's class",
                    clause.name
                ),
            ),
        };
        let message = format!("no ClauseOps field reaches `${name}`: {cause}");
        findings.add(Lint::UnreachableArgument, &op.def, span, message).help(help);
    }
}

/// An argument of the op's own that has the constraint of `missing`, and so seems to stand for it.
fn renamed<'m>(model: &Model, op: &'m Op, missing: &ClauseArgument) -> Option<&'m Text> {
    let clauses = op.openmp.iter().flat_map(|openmp| &openmp.clauses);
    let of_clauses = clauses.flat_map(|used| &model[used.clause].arguments);
    let alike = op.arguments.iter().filter(|own| own.record == missing.record);
    alike
        .map(|own| op.name_of(own.member))
        .find(|name| of_clauses.clone().all(|other| other.name != **name))
}

fn fits(op: &Op, member: Member, field: &ClauseArgument) -> bool {
    let is_list = |arity| !matches!(arity, Arity::Single | Arity::Optional);
    match (member, field.kind) {
        (Member::Operand(index), ClauseArgumentKind::Operand { arity }) => {
            is_list(op.operands[index].arity) == is_list(arity)
        }
        (Member::Attribute(_), ClauseArgumentKind::Attribute(_))
        | (Member::Property(_), ClauseArgumentKind::Property(_)) => true,
        _ => false,
    }
}
