//! The names that a rule binds and uses.

use opgen_tablegen::Diagnostic;

use super::{Read, RuleReader, count};
use crate::ods::*;

/// `parts__1` is the second result of `parts`.
pub(super) fn split_index(name: &str) -> (&str, Option<usize>) {
    match name.rsplit_once("__") {
        Some((base, index)) if let Ok(index) = index.parse() => (base, Some(index)),
        _ => (name, None),
    }
}

impl RuleReader<'_, '_> {
    pub(super) fn anonymous(&mut self, span: Span, sort: Sort) -> VariableId {
        self.variables.0.push(Variable { name: Text::new("", span), sort });
        VariableId(self.variables.0.len() - 1)
    }

    /// A variable for an op or a call, whose name may pick one of its results.
    pub(super) fn bind(&mut self, name: Option<&Text>, span: Span, sort: Sort) -> Read<VariableId> {
        let id = self.anonymous(span, sort);
        let Some(name) = name else { return Ok(id) };
        let base = split_index(name).0;
        self.variables.0[id.0].name = Text::new(base, name.span);
        let Some(&first) = self.names.get(base) else {
            self.names.insert(base.to_owned(), id);
            return Ok(id);
        };
        let Variable { name: first_name, sort: first_sort } = &self.variables[first];
        if let (Sort::Values(_), Sort::Values(_)) = (first_sort, sort) {
            self.equalities.push([first, id]);
            return Ok(id);
        }
        let help = "help: only operands may share a name; give this another, and compare the two \
                    with a `Constraint<CPred<\"$0 == $1\">>`";
        let error = Diagnostic::error(name.span, format!("`${base}` is bound twice"))
            .with_note(first_name.span, "it is first bound here");
        let is_source = self.steps.is_empty();
        self.refuse(
            FindingKind::RuleName,
            if is_source { error.with_note(None, help) } else { error },
        )
    }

    /// A variable for an argument in the source.
    pub(super) fn bind_argument(
        &mut self,
        name: Option<&Text>,
        span: Span,
        sort: Sort,
    ) -> Read<VariableId> {
        if let Some(name) = name.filter(|name| split_index(name).1.is_some()) {
            let message = format!("`${name}` picks a result, and so cannot name an argument");
            return self.refuse(FindingKind::RuleName, Diagnostic::error(name.span, message));
        }
        self.bind(name, span, sort)
    }

    pub(super) fn look_up(&mut self, name: Option<&Text>, span: Span) -> Read<Term> {
        let Some(name) = name else {
            let message = "this argument needs a name that the rule has bound";
            return self.refuse(FindingKind::RuleName, Diagnostic::error(span, message));
        };
        let (base, index) = split_index(name);
        if let Some(&id) = self.names.get(base) {
            return self.term(id, index, name.span);
        }
        let mut known: Vec<_> = self.names.keys().map(String::as_str).collect();
        known.sort_unstable();
        let mut error =
            Diagnostic::error(name.span, format!("nothing before this binds `${base}`"));
        error = error.with_suggestion(name, "$", known.iter().copied());
        if error.notes.is_empty() && !known.is_empty() {
            error = error.with_note(None, format!("the names here are `${}`", known.join("`, `$")));
        }
        self.refuse(FindingKind::RuleName, error)
    }

    /// What a variable stands for: an op stands for its results, unless it has none.
    pub(super) fn term(&mut self, id: VariableId, index: Option<usize>, span: Span) -> Read<Term> {
        let Variable { name, sort } = &self.variables[id];
        let (is_op, results) = match *sort {
            Sort::Op(Some(op)) => (true, self.model()[op].results.len()),
            _ => (false, self.returns.get(&id).copied().unwrap_or(0)),
        };
        let kind = match (index, results) {
            (Some(index), _) if index >= results => {
                let message = format!(
                    "`${name}__{index}` asks for result #{index}, and `${name}` has {}",
                    count(results, "result")
                );
                return self.refuse(FindingKind::RuleName, Diagnostic::error(span, message));
            }
            (None, 1) if is_op => TermKind::Result(id, 0),
            (None, 2..) if is_op => TermKind::Results(id),
            (Some(index), _) if is_op => TermKind::Result(id, index),
            (Some(index), 2..) => TermKind::Element(id, index),
            _ => TermKind::Variable(id),
        };
        Ok(Term { span, kind })
    }

    pub(super) fn sort_of(&self, term: &Term) -> Sort {
        self.variables.sort_of(self.model(), term)
    }

    /// Names a term in a message.
    pub(super) fn describe(&self, term: &Term) -> String {
        match term.variable().map(|id| self.variables[id].name.as_str()) {
            None | Some("") => "this".to_owned(),
            Some(name) => format!("`${name}`"),
        }
    }
}
