//! The dags of a rule, as trees in which everything has a place.

use opgen_tablegen::{Record, Value};

use super::{Read, RuleReader};
use crate::ods::read::fields::{Fields, owned};
use crate::ods::{Span, Text};

/// Every later walk over a rule recurses, the runtime's too.
const MAX_DEPTH: usize = 64;
/// Dags that share parts can double at each step.
const MAX_ARGUMENTS: usize = 4096;

pub(super) struct Node<'r> {
    pub operator: Record<'r>,
    pub span: Span,
    /// `$_` is no name.
    pub name: Option<Text>,
    pub arguments: Vec<Argument<'r>>,
}

pub(super) struct Argument<'r> {
    pub span: Span,
    pub name: Option<Text>,
    pub content: Content<'r>,
}

pub(super) enum Content<'r> {
    Leaf(Value<'r>),
    Node(Node<'r>),
}

impl Node<'_> {
    pub fn is(&self, directive: &str) -> bool {
        self.operator.name() == directive
    }

    pub fn is_native(&self) -> bool {
        self.operator.is_subclass_of("NativeCodeCall")
    }
}

impl<'r> Argument<'r> {
    pub fn leaf(&self) -> Option<Value<'r>> {
        if let Content::Leaf(value) = self.content { Some(value) } else { None }
    }

    pub fn node(&self) -> Option<&Node<'r>> {
        if let Content::Node(node) = &self.content { Some(node) } else { None }
    }
}

impl<'r> RuleReader<'_, 'r> {
    pub(super) fn field(&mut self, field: &str) -> Read<Node<'r>> {
        self.top(field, self.record.value(field).unwrap_or(Value::Unset))
    }

    pub(super) fn list(&mut self, field: &str) -> Read<Vec<Node<'r>>> {
        match self.record.value(field).and_then(Value::as_list) {
            Some(list) => list.iter().map(|value| self.top(field, value)).collect(),
            None => self.malformed(self.record.span(), format!("`{field}` is not a list of dags")),
        }
    }

    fn top(&mut self, field: &str, value: Value<'r>) -> Read<Node<'r>> {
        let (span, mut budget) = (self.record.span(), MAX_ARGUMENTS);
        match self.content(value, span, 0, &mut budget)? {
            Content::Node(node) => Ok(node),
            Content::Leaf(_) => {
                self.malformed(span, format!("{} leaves `{field}` unset", self.record.describe()))
            }
        }
    }

    fn content(
        &mut self,
        value: Value<'r>,
        around: Span,
        depth: usize,
        budget: &mut usize,
    ) -> Read<Content<'r>> {
        let Some(dag) = value.as_dag() else { return Ok(Content::Leaf(value)) };
        let span = dag.span().unwrap_or(around);
        let Some(operator) = dag.operator().as_def() else {
            return self
                .malformed(span, "a dag in a rule starts with an op, a call or a directive");
        };
        let Some(left) = budget.checked_sub(dag.args().len()).filter(|_| depth < MAX_DEPTH) else {
            let message = format!(
                "a dag of a rule may nest {MAX_DEPTH} deep, with {MAX_ARGUMENTS} arguments"
            );
            return self.malformed(span, message);
        };
        *budget = left;

        let is_name = |name: &Text| !matches!(name.as_str(), "" | "_");
        let mut arguments = Vec::new();
        for argument in dag.args() {
            let name = argument.name.map(|name| owned(name, span));
            let content = self.content(argument.value, span, depth + 1, budget)?;
            let span = match (&content, &name) {
                (Content::Node(node), _) => node.span,
                (_, Some(name)) => name.span,
                (Content::Leaf(Value::Text(text)), _) => text.span().unwrap_or(span),
                // Where `Class<...>` was first written, which may be here.
                (Content::Leaf(Value::Def(def)), _) => def.span().max(span),
                _ => span,
            };
            arguments.push(Argument { span, name: name.filter(is_name), content });
        }
        let name = dag.operator_name().map(|name| owned(name, span)).filter(is_name);
        Ok(Content::Node(Node { operator, span, name, arguments }))
    }
}
