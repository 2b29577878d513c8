//! Keywords and names that the parser cannot tell apart, or cannot read as one token.

use super::token::{is_identifier_tail, is_keyword};
use crate::lint::{Findings, Lint, repeats};
use crate::ods::format::{ElementKind, OpFormat, walk};
use crate::ods::{DataDef, Dialect, Enum, Model, Op, ParameterSyntax};

const KEYWORD_HELP: &str = "use only letters, digits, `_`, `$` and `.`";

/// A dialect's name ends at the first dot of an op's, attribute's or type's.
pub(super) fn check_dialect<'m>(dialect: &'m Dialect, findings: &mut Findings<'m>) {
    let name = &dialect.name;
    if name.contains('.') || !is_identifier_tail(name) {
        let message = format!("`{name}` cannot be read back as the name of a dialect");
        findings
            .add(Lint::UnreadableName, &dialect.def, name.span, message)
            .help("use only letters, digits, `_` and `$`");
    }
}

/// The cases of a bit enum are printed with a separator between them, and read by splitting at it and trimming.
pub(super) fn check_enum<'m>(enumeration: &'m Enum, findings: &mut Findings<'m>) {
    let Some(bits) = &enumeration.bits else { return };
    let separator = bits.separator.trim();
    for case in &enumeration.cases {
        let spelling = &case.spelling;
        let cause = if spelling.contains(separator) {
            format!("it holds the separator `{separator}`")
        } else if spelling.trim() != spelling.as_str() {
            "it starts or ends with a space".to_owned()
        } else {
            continue;
        };
        let message =
            format!("the case `{spelling}` cannot be read back from a set of cases: {cause}");
        findings.add(Lint::UnreadableName, &enumeration.def, case.span, message).help(KEYWORD_HELP);
    }
}

pub(super) fn check_op<'m>(op: &'m Op, format: &OpFormat, findings: &mut Findings<'m>) {
    if !is_keyword(&op.name) {
        let message =
            format!("`{}` is not one keyword, so only the generic form can name the op", op.name);
        findings.add(Lint::UnreadableName, &op.def, op.mnemonic.span, message).help(KEYWORD_HELP);
    }
    walk(&format.elements, &mut |element| {
        let ElementKind::OiList(clauses) = &element.kind else { return };
        for (first, again) in repeats(clauses, |clause| clause.keyword.as_str()) {
            let keyword = &again.keyword;
            let message = format!(
                "two clauses of this `oilist` start with `{keyword}`, so the second is read as the first"
            );
            findings
                .add(Lint::DuplicateKeyword, &op.def, keyword.span, message)
                .help("give each clause a keyword of its own")
                .note(first.keyword.span, "the first is here");
        }
    });
}

pub(super) fn check_data<'m>(model: &Model, def: &'m DataDef, findings: &mut Findings<'m>) {
    if let Some(mnemonic) = def.mnemonic.as_ref().filter(|mnemonic| !is_identifier_tail(mnemonic)) {
        let message =
            format!("the mnemonic `{mnemonic}` is not one keyword, so it cannot be read back");
        findings.add(Lint::UnreadableName, &def.def, mnemonic.span, message).help(KEYWORD_HELP);
    }
    let Some(format) = def.syntax.format() else { return };
    walk(&format.elements, &mut |element| {
        let ElementKind::Parameter { index, .. } = element.kind else { return };
        let ParameterSyntax::EnumKeywords(id) = def.parameters[index].syntax else { return };
        // A case may bring its own quotes.
        let is_quoted = |text: &str| text.starts_with('"') || text.starts_with("\\\"");
        let mut spellings = model[id].cases.iter().map(|case| &case.spelling);
        if let Some(case) = spellings.find(|case| !is_keyword(case) && !is_quoted(case)) {
            let message =
                format!("the case `{case}` is printed without quotes, but is not one keyword");
            findings
                .add(Lint::UnreadableName, &def.def, def.def.span, message)
                .help(format_args!("start it with a letter, and {KEYWORD_HELP}"))
                .note(case.span, "the case is spelt here");
        }
    });
}
