//! Passes that share a flag, run on what nothing defines, or have a default that does not fit.

use super::{Findings, Lint, repeats};
use crate::lower::interfaces::is_built_in;
use crate::ods::cpp::Translator;
use crate::ods::spelling::closest;
use crate::ods::{Model, PassAnchor};

pub(super) fn check<'m>(
    model: &'m Model,
    translator: &Translator<'_>,
    findings: &mut Findings<'m>,
) {
    for (first, later) in repeats(&model.passes, |pass| pass.argument.as_str()) {
        let message = format!("two passes have the flag `--{}`", later.argument);
        findings
            .add(Lint::DuplicatePass, &later.def, later.argument.span, message)
            .note(first.argument.span, format!("`{}` has it first", first.def.name));
    }
    let scope = translator.scope_in("mlir");
    for pass in &model.passes {
        if let PassAnchor::UndeclaredOp(class, name) = &pass.anchor {
            let message =
                format!("no record defines `{class}`, so the pass is taken to run on `{name}`");
            findings
                .add(Lint::UnknownPassAnchor, &pass.def, class.span, message)
                .help("include the file that defines the op");
        }
        if let PassAnchor::Op(name) = &pass.anchor
            && !model.ops.iter().any(|op| op.name == **name)
            && let Some((dialect, _)) = name.split_once('.')
            && let Some(meant) = closest(name, model.ops.iter().map(|op| &*op.name))
            && meant.split('.').next() == Some(dialect)
        {
            let message = format!("the pass runs on `{name}`, which no record defines");
            findings
                .add(Lint::UnknownPassAnchor, &pass.def, pass.def.span, message)
                .suggest(name, [meant]);
        }
        if let PassAnchor::UndeclaredInterface(class) = &pass.anchor
            && !is_built_in(class.trim_start_matches("::").trim_start_matches("mlir::"))
        {
            let message = format!("no record defines `{class}`, so the pass may run on nothing");
            findings
                .add(Lint::UnknownPassAnchor, &pass.def, class.span, message)
                .help("include the file that defines the interface");
        }
        for option in &pass.options {
            if let Err(misfit) = scope.option_default(option, &scope.option_type(option)) {
                let message = format!(
                    "the default of `{}` does not fit: {}",
                    option.argument, misfit.message
                );
                findings.add(Lint::InvalidDefault, &pass.def, misfit.span, message);
            }
        }
    }
}
