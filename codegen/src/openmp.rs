//! `mlir-tblgen`'s two OpenMP back ends: the clause checks, and the ClauseOps structs in C++.

use opgen_tablegen::{Diagnostic, Records, Severity};

use crate::ods::{
    self, Clause, ClauseArgument, ClauseField, Def, FieldElement, Finding, FindingKind, Model, Op,
    Syntax,
};

/// A part of a clause that an op neither has nor skips.
#[derive(Clone, Copy)]
pub(crate) enum Loss<'m> {
    Argument(&'m ClauseArgument),
    RequiredFormat,
    OptionalFormat,
    Description,
    Declaration,
}

/// What `op` has lost of `clause`, in the order in which `mlir-tblgen` reports it.
pub(crate) fn losses<'m>(op: &Op, clause: &'m Clause) -> Vec<Loss<'m>> {
    let skips = clause.skips;
    let has = |wanted: &ClauseArgument| {
        op.arguments
            .iter()
            .any(|own| own.record == wanted.record && *op.name_of(own.member) == wanted.name)
    };
    let arguments = clause.arguments.iter().filter(|argument| !skips.arguments && !has(argument));

    let format = match &op.syntax {
        Syntax::Declarative(format) => &format.source,
        Syntax::Invalid(source) => source,
        Syntax::Default | Syntax::Custom => "",
    };
    let declaration = op.extra_class_declaration.as_deref().unwrap_or_default();
    let texts = [
        (Loss::RequiredFormat, skips.assembly_format, format, &clause.required_format),
        (Loss::OptionalFormat, skips.assembly_format, format, &clause.optional_format),
        (Loss::Description, skips.description, &op.docs.description, &clause.description),
        (
            Loss::Declaration,
            skips.extra_class_declaration,
            declaration,
            &clause.extra_class_declaration,
        ),
    ];
    let texts = texts
        .into_iter()
        .filter(|(_, is_skipped, own, wanted)| !is_skipped && !own.contains(wanted.trim()));
    arguments.map(Loss::Argument).chain(texts.map(|(loss, ..)| loss)).collect()
}

impl Loss<'_> {
    /// What is lost, and what to do about it. Together they are the message of `mlir-tblgen`.
    pub(crate) fn describe(self, clause: &Clause) -> (String, String) {
        let formats = "concatenating `clauses[{Req,Opt}]AssemblyFormat`";
        let (what, remedy) = match self {
            Loss::Argument(argument) => (
                format!("argument '{}:${}'", argument.record_name, argument.name),
                "`dag arguments = !con(clausesArgs, ...)`",
            ),
            Loss::RequiredFormat => ("`reqAssemblyFormat`".into(), formats),
            Loss::OptionalFormat => ("`optAssemblyFormat`".into(), formats),
            Loss::Description => ("`description`".into(), "concatenating `clausesDescription`"),
            Loss::Declaration => {
                ("`extraClassDeclaration`".into(), "concatenating `clausesExtraClassDeclaration`")
            }
        };
        (
            format!("'{}' clause-defined {what} not present in operation", clause.name),
            format!("Consider {remedy} or explicitly skipping this field"),
        )
    }
}

/// The arguments of a clause whose fields hold a whole elements attribute, each with its warning.
pub(crate) fn untyped_fields(clause: &Clause) -> impl Iterator<Item = (&ClauseArgument, String)> {
    let untyped = |argument: &&ClauseArgument| {
        matches!(argument.field.element, FieldElement::UnknownElements(_))
    };
    clause.arguments.iter().filter(untyped).map(|argument| {
        let message = format!(
            "could not infer array-like attribute element type for argument '{}', will use bare `storageType`",
            argument.name
        );
        (argument, message)
    })
}

/// The diagnostics of `--verify-openmp-ops`.
pub fn verify_openmp_ops(records: &Records) -> Vec<Diagnostic> {
    let (model, _) = ods::read(records);
    let mut diagnostics = Vec::new();
    for op in by_name(&model.ops, |op| &op.def) {
        for used in op.openmp.iter().flat_map(|openmp| &openmp.clauses) {
            let clause = &model[used.clause];
            for loss in losses(op, clause) {
                let severity = if matches!(loss, Loss::Description) {
                    Severity::Error
                } else {
                    Severity::Warning
                };
                let (what, remedy) = loss.describe(clause);
                diagnostics.push(diagnostic(severity, &op.def, format!("{what}. {remedy}.")));
            }
        }
    }
    diagnostics
}

/// The C++ text and the diagnostics of `--gen-openmp-clause-ops`.
pub fn gen_openmp_clause_ops(records: &Records) -> (String, Vec<Diagnostic>) {
    let (model, findings) = ods::read(records);
    let mut diagnostics = Vec::new();
    let mut text = "namespace mlir::omp {\n\n".to_owned();
    for clause in by_name(&model.clauses, |clause| &clause.def) {
        if clause.def.is_anonymous {
            continue;
        }
        let is_lost = |it: &&Finding| {
            it.def.id == clause.def.id
                && matches!(it.kind, FindingKind::MalformedRecord | FindingKind::WrongRecordKind)
        };
        diagnostics.extend(findings.iter().filter(is_lost).map(|it| it.diagnostic.clone()));
        if clause.arguments.iter().any(|argument| argument.name.is_empty()) {
            let message = "an argument of this clause has no name, and so can have no field";
            diagnostics.push(diagnostic(Severity::Error, &clause.def, message.to_owned()));
        }
        let warnings = untyped_fields(clause).map(|(_, message)| message);
        diagnostics
            .extend(warnings.map(|message| diagnostic(Severity::Warning, &clause.def, message)));
        text += &format!("struct {}ClauseOps {{\n", clause.name);
        for argument in &clause.arguments {
            text += &format!(
                "  {} {};\n",
                field_type(&model, &argument.field),
                field_name(&argument.name)
            );
        }
        text += "};\n";
    }

    text += "\nnamespace detail {\ntemplate <typename... Mixins>\nstruct Clauses : public Mixins... {};\n";
    text += "} // namespace detail\n";
    for op in by_name(&model.ops, |op| &op.def) {
        let Some(openmp) = op.openmp.as_ref().filter(|_| !op.def.is_anonymous) else { continue };
        let mixins: Vec<_> = openmp
            .clauses
            .iter()
            .map(|used| format!("{}ClauseOps", model[used.clause].name))
            .collect();
        text +=
            &format!("\nusing {}Operands = detail::Clauses<{}>;\n", openmp.name, mixins.join(", "));
    }
    text += "\n} // namespace mlir::omp\n";
    (text, diagnostics)
}

fn field_type(model: &Model, field: &ClauseField) -> String {
    let element = match &field.element {
        FieldElement::Value => "::mlir::Value",
        FieldElement::Attribute(_) | FieldElement::UnknownElements(_) if field.depth > 0 => {
            "::mlir::Attribute"
        }
        FieldElement::Attribute(id) | FieldElement::UnknownElements(id) => &model[*id].storage_type,
        FieldElement::Integer => "::llvm::APInt",
        FieldElement::Float => "::llvm::APFloat",
        FieldElement::Scalar(scalar) => scalar,
        FieldElement::Property(id) => &model[*id].storage_type,
    };
    format!("{}{element}{}", "::llvm::SmallVector<".repeat(field.depth), ">".repeat(field.depth))
}

/// Camel case as LLVM makes it: an underscore goes only if a small letter follows, and not at the start.
fn field_name(name: &str) -> String {
    let mut camel = String::new();
    for c in name.chars() {
        if c.is_ascii_lowercase() && camel.len() > 1 && camel.ends_with('_') {
            camel.pop();
            camel.push(c.to_ascii_uppercase());
        } else {
            camel.push(c);
        }
    }
    camel
}

fn diagnostic(severity: Severity, def: &Def, message: String) -> Diagnostic {
    let diagnostic = Diagnostic::new(severity, def.span, message);
    def.instantiations
        .iter()
        .fold(diagnostic, |all, &span| all.with_note(span, "instantiated from multiclass"))
}

/// In the order in which LLVM's back ends visit records: by name, with runs of digits as numbers.
fn by_name<T>(items: &[T], def: impl Fn(&T) -> &Def) -> Vec<&T> {
    let mut sorted: Vec<&T> = items.iter().collect();
    sorted.sort_by(|a, b| crate::ods::spelling::natural_order(&def(a).name, &def(b).name));
    sorted
}
