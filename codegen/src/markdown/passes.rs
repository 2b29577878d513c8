//! The reference of a file's passes.

use super::Nest;
use super::page::{Page, code, inline, link};
use super::syntax::join;
use crate::ods::cpp::{OptionType, OptionValue, Scope, Translator};
use crate::ods::{Model, Pass, PassAnchor, PassOption};

/// `None` if there are no passes.
pub(super) fn reference(model: &Model, nest: Nest) -> Option<String> {
    let mut passes: Vec<_> = model.passes.iter().collect();
    passes.first()?;
    let translator = Translator::new(model);
    let scope = translator.scope_in("mlir");
    let flag = |pass: &Pass| format!("--{}", pass.argument);
    passes.sort_by_key(|pass| pass.argument.as_str());

    let mut page = Page::new(nest);
    page.heading(1, "Passes");
    page.table(
        ["Pass", "Summary"],
        passes.iter().map(|it| [link(&flag(it)), inline(&it.docs.summary)]),
    );
    for pass in passes {
        page.heading(2, &code(&flag(pass)));
        page.summary(&pass.docs.summary);
        let anchor = match &pass.anchor {
            PassAnchor::Any => None,
            PassAnchor::Op(name) | PassAnchor::UndeclaredOp(_, name) => Some(code(name)),
            PassAnchor::Interface(class) | PassAnchor::UndeclaredInterface(class) => {
                Some(format!("any op with {}", code(class.trim_start_matches("::"))))
            }
        };
        page.list("Runs on", anchor);
        page.table(
            ["Option", "Takes", "Default", "Description"],
            pass.options.iter().map(|it| row(scope, it)),
        );
        let statistics =
            pass.statistics.iter().map(|it| [code(&it.label), inline(&it.description)]);
        page.table(["Statistic", "Description"], statistics);
        page.description(&pass.docs.description);
    }
    Some(page.finish())
}

fn row(scope: Scope<'_>, option: &PassOption) -> [String; 4] {
    let ty = scope.option_type(option);
    let takes = match &ty {
        OptionType::Bool => "`true` or `false`".to_owned(),
        OptionType::Integer { .. } => "an integer".to_owned(),
        OptionType::Float { .. } => "a number".to_owned(),
        OptionType::Text => "text".to_owned(),
        OptionType::Choice { cases, .. } => join(
            cases.iter().map(|case| match inline(&case.description) {
                description if description.is_empty() => code(&case.spelling),
                description => format!("{} ({description})", code(&case.spelling)),
            }),
            ", ",
        ),
    };
    let default = match (scope.option_default(option, &ty).ok().flatten(), &ty) {
        _ if option.is_list => String::new(),
        (Some(OptionValue::Integer(value)), OptionType::Bool) => (value != 0).to_string(),
        (Some(OptionValue::Integer(value)), _) => value.to_string(),
        (Some(OptionValue::Float(value)), _) => value.to_string(),
        (Some(OptionValue::Text(value)), _) => value,
        (Some(OptionValue::Case(case)), OptionType::Choice { cases, .. }) => {
            cases[case].spelling.clone()
        }
        _ => String::new(),
    };
    let takes = if option.is_list { format!("a list, each {takes}") } else { takes };
    [code(&option.argument), takes, code(&default), inline(&option.description)]
}
