//! What a name stands for, in Markdown.

use opgen_tablegen::tooling::{Definition, Kind};
use opgen_tablegen::{Record, Span, Value};

use super::Analysis;
use super::complete::summary;
use super::members::members;
use crate::markdown::{Nest, Page, code, data_syntax, op_syntax};
use crate::ods::Model;
use crate::ods::format::{self, ElementKind};

/// How many lines of a definition's own text are shown.
const MAX_LINES: usize = 12;

impl Analysis {
    /// Describes what a word refers to.
    pub fn hover(&self, word: Span, nest: Nest) -> Option<String> {
        let name = *self.definitions(word).first()?;
        let mut page = Page::new(nest);
        match self.index.definition(name) {
            Some(definition) => self.describe(definition, word, &mut page),
            None => self.describe_member(name, &mut page),
        }
        Some(page.finish())
    }

    fn describe(&self, definition: &Definition, word: Span, page: &mut Page) {
        let at = self.loaded.sources.locate(definition.extent);
        let text = &at.file.text()[at.range.clone()];
        let head = match definition.kind {
            Kind::Class | Kind::Multiclass | Kind::Def => head(text),
            _ => text,
        };
        let mut lines: Vec<_> = head.lines().take(MAX_LINES + 1).collect();
        if let Some(excess) = lines.get_mut(MAX_LINES) {
            *excess = "...";
        }
        page.code_block("tablegen", &lines.join("\n"));
        if definition.kind != Kind::Parameter && definition.kind != Kind::Variable {
            page.description(&comment_before(&at.file.text()[..at.range.start]));
        }
        // In a loop or a multiclass, the word says which of the copies is meant.
        let copy = self.records.as_ref().and_then(|records| records.def(self.index.text(word)));
        let record =
            copy.filter(|copy| copy.span() == definition.name).or(self.record_of(definition));
        let Some(record) = record.filter(|_| definition.kind == Kind::Def) else {
            return;
        };
        page.summary(summary(record).unwrap_or_default());
        if let Some(model) = &self.loaded.model {
            self.describe_in_ods(model, record, definition.extent, page);
        }
        page.description(record.value("description").and_then(Value::as_str).unwrap_or_default());
    }

    fn describe_in_ods(&self, model: &Model, record: Record<'_>, statement: Span, page: &mut Page) {
        let op = model.ops.iter().find(|op| op.def.id == record.id());
        let data = model.data_defs.iter().find(|data| data.def.id == record.id());
        let (dialect, class, elements) = match (op, data) {
            (Some(op), _) => {
                page.block(&format!("**{}**", code(&op.name)));
                op_syntax(op, page);
                (op.dialect, &op.cpp_name.class, op.syntax.format().map(|it| &it.elements))
            }
            (_, Some(data)) => {
                data_syntax(model, data, page);
                (data.dialect, &data.cpp_name.class, data.syntax.format().map(|it| &it.elements))
            }
            _ => return,
        };
        let Some(rust) = self.signatures.of(&self.loaded, dialect) else { return };
        if let Some(constructors) = rust.constructors(class) {
            page.code_block("rust", constructors);
        }
        let clauses = op.and_then(|op| op.openmp.as_ref()).into_iter().flat_map(|it| &it.clauses);
        let mut types: Vec<_> =
            clauses.map(|it| format!("{}ClauseOps", model[it.clause].name)).collect();
        types.push(class.clone());
        format::walk(elements.map_or(&[], Vec::as_slice), &mut |element| {
            if let ElementKind::Custom(format::Custom { name, .. }) = &element.kind {
                types.extend([
                    format!("directives::{name}"),
                    format!("directives::{name}In{class}"),
                ]);
            }
        });
        match &rust.hooks(&types, statement)[..] {
            [] => page.block("It needs no hooks."),
            hooks => page.list("Hooks", hooks.iter().map(|hook| code(hook))),
        }
    }

    fn describe_member(&self, name: Span, page: &mut Page) {
        page.code_block("tablegen", self.loaded.sources.locate(name).line_text.trim());
        let records = self.records.iter().flat_map(|records| records.defs());
        let declared = records.flat_map(members).find(|(own, _)| own.span() == Some(name));
        let constraint = declared.and_then(|(_, value)| value.as_def());
        if let Some(about) = constraint.and_then(summary) {
            page.summary(&format!("`${}`: {about}", self.index.text(name)));
        }
    }
}

/// A record's statement up to its body.
fn head(statement: &str) -> &str {
    let mut depth = 0_usize;
    let body = statement.find(|c| {
        match c {
            '<' | '[' | '(' => depth += 1,
            '>' | ']' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == '{' && depth == 0
    });
    statement[..body.unwrap_or(statement.len())].trim_end()
}

/// The `//` comments directly above the end of `text`, less any that only draw a line.
fn comment_before(text: &str) -> String {
    let Some((above, indentation)) = text.rsplit_once('\n') else { return String::new() };
    let comments = above.rsplit('\n').map_while(|line| line.trim_start().strip_prefix("//"));
    let comments = comments.map(|line| line.trim_start_matches('/'));
    let mut lines: Vec<_> = comments.take_while(|line| !line.starts_with("===")).collect();
    lines.reverse();
    if indentation.trim().is_empty() { lines.join("\n") } else { String::new() }
}
