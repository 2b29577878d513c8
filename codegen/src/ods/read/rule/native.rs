//! Reads `NativeCodeCall`s, and checks the placeholders of C++ in a rule.

use opgen_tablegen::{Diagnostic, Record};

use super::{Read, RuleReader, count};
use crate::ods::read::Fields;
use crate::ods::words::placeholders;
use crate::ods::*;

/// What the placeholders of one use of some C++ can stand for.
#[derive(Clone, Copy)]
pub(super) struct Supplied {
    pub arguments: usize,
    pub has_subject: bool,
    /// The use.
    pub span: Span,
}

impl<'r> RuleReader<'_, 'r> {
    pub(super) fn native(&mut self, record: Record<'r>, supplied: Supplied) -> Read<Native> {
        let name = (!record.is_anonymous()).then(|| record.name().to_owned());
        let Some(returns) = record.int("numReturns").and_then(|n| usize::try_from(n).ok()) else {
            let message = format!("{} gives a negative number of values", record.describe());
            return self.malformed(supplied.span, message);
        };
        let code = match record.code("rustFunction") {
            Some(function) => Code::Rust(function),
            None => {
                let text = record.text_or_empty("expression");
                self.check_placeholders(&record.describe(), &text, supplied)?;
                Code::Cpp(spell_out_rest(&text, supplied.arguments))
            }
        };
        Ok(Native { name, code, returns })
    }

    /// `user` names what the C++ belongs to.
    pub(super) fn check_placeholders(
        &mut self,
        user: &str,
        code: &Text,
        given: Supplied,
    ) -> Read<()> {
        for name in placeholders(code) {
            let message = match (name, name.parse::<usize>()) {
                (_, Ok(position)) if position < given.arguments => continue,
                ("_builder" | "_ctxt" | "_loc", _) => continue,
                ("_self", _) if given.has_subject => continue,
                // `$2...` after two arguments is nothing.
                (_, Ok(n)) if n == given.arguments && code.contains(&format!("${n}...")) => {
                    continue;
                }
                (_, Ok(_)) => format!(
                    "{user} reads `${name}`, and is given {}",
                    count(given.arguments, "argument")
                ),
                ("_self", _) => format!(
                    "{user} reads `$_self`, which is what the name after it binds, as `$x` in \
                     `Name:$x`; its arguments are `$0`, `$1`, ..."
                ),
                _ => format!("{user} reads `${name}`, but its arguments are `$0`, `$1`, ..."),
            };
            let error =
                Diagnostic::error(given.span, message).with_note(code.span, "this is its C++");
            return self.refuse(FindingKind::RuleArgumentCount, error);
        }
        Ok(())
    }
}

/// `$1...` stands for the arguments from the second on.
fn spell_out_rest(code: &Text, arguments: usize) -> Text {
    if !code.contains("...") {
        return code.clone();
    }
    let text = (0..=arguments).fold(code.to_string(), |text, first| {
        let rest: Vec<_> = (first..arguments).map(|position| format!("${position}")).collect();
        text.replace(&format!("${first}..."), &rest.join(", "))
    });
    Text::new(&text, code.span)
}

/// Whether the C++ of a matcher only asks for the value of a constant, however it is spelled.
pub(super) fn matches_constant(code: &str) -> bool {
    let mut plain = code.replace(char::is_whitespace, "");
    for noise in ["mlir::", "::", "->getResult(0)", "success", "(", ")"] {
        plain = plain.replace(noise, "");
    }
    plain == "matchPattern$_self,m_Constant&$0"
}
