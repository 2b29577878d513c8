//! Which predicates on an op read nothing but its signature: the types of its operands and results, and its attributes.

use opgen_schema::ExprKind as Kind;

use super::{Expr, Node};

impl Expr {
    /// If in doubt, it says no.
    pub(crate) fn sees_only_signature(self) -> bool {
        is_blind(self.0, 0)
    }
}

/// The op is the subject that `depth` binders hide.
fn is_blind(node: &Node, depth: usize) -> bool {
    let is_op = |node: &Node| node.kind == Kind::Subject(depth);
    let are_blind = |nodes: &[Node]| nodes.iter().all(|node| is_blind(node, depth));
    let gives_values = |node: &Node| match (&node.kind, &*node.operands) {
        (Kind::Call(function), [owner, rest @ ..]) => {
            let name = function.name.trim_end_matches("_group").trim_end_matches('s');
            matches!(name, "operand" | "result") && is_op(owner) && are_blind(rest)
        }
        _ => false,
    };
    match (&node.kind, &*node.operands) {
        (Kind::Subject(_), _) => !is_op(node),
        (Kind::Call(function), [values]) if gives_values(values) => {
            matches!(function.name, "type_of" | "len")
        }
        (Kind::Call(function), [owner, rest @ ..])
            if function.name == "attribute" && is_op(owner) =>
        {
            are_blind(rest)
        }
        (Kind::With | Kind::Every | Kind::Map, [subject, body]) => {
            is_blind(subject, depth) && is_blind(body, depth + 1)
        }
        (_, operands) => are_blind(operands),
    }
}
