//! What lies outside the subset, to the smallest hook that can be typed.

use std::sync::Arc;

use super::hooks::{expression_name, function_name};
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType, is_context, one_line};
use super::syntax::{Kind, Node};
use super::{CppType, Expr, ExprKind, Hook, HookType};

impl Resolver<'_> {
    pub fn hook_for_whole(&self, result: HookType, noun: &str) -> Expr {
        let parameters: Vec<_> =
            self.variables.iter().filter_map(|(_, ty)| HookType::of(ty)).collect();
        let operands = vec![Expr::THIS; parameters.len()];
        let (name, cpp) = (expression_name(self.text, noun), one_line(self.text));
        Expr::new(
            ExprKind::Hook(Arc::new(Hook {
                name,
                parameters,
                result,
                cpp,
                tests_dialect_class: false,
                span: self.text.span,
            })),
            operands,
        )
    }

    /// A call of the hook `name`, whose result type is left open.
    pub fn hook(&self, name: String, cpp: String, arguments: Vec<Typed>) -> Resolved {
        let parameters = arguments.iter().map(|argument| HookType::of(&argument.ty));
        let parameters = parameters.collect::<Option<_>>().ok_or(Failure::Outside)?;
        let hook = Hook {
            name,
            parameters,
            result: HookType::Bool,
            cpp,
            tests_dialect_class: false,
            span: self.text.span,
        };
        let operands: Vec<_> = arguments.into_iter().map(|argument| argument.expr).collect();
        Ok(Expr::new(ExprKind::Hook(Arc::new(hook)), operands).typed(CppType::Unknown))
    }

    /// A call of a C++ function, or of a method of `class`, that the subset lacks.
    pub fn call_hook(
        &self,
        class: Option<&str>,
        function: &str,
        arguments: Vec<Typed>,
    ) -> Resolved {
        let name = function_name(class, super::hooks::last_segment(function));
        self.hook(
            name,
            class.map_or(function.into(), |class| format!("{class}::{function}")),
            arguments,
        )
    }

    /// `node` as a condition. One outside the subset is a hook over the variables that it names.
    pub fn condition(&mut self, node: &Node) -> Resolved<Expr> {
        let translated = match &node.kind {
            Kind::Call(callee, arguments) if matches!(callee.kind, Kind::Lambda(..)) => {
                self.apply(callee, arguments, Self::boolean).map(|holds| holds.expr)
            }
            _ => self.resolve(node).and_then(|value| self.truth(value)),
        };
        if translated.is_ok() || !self.has_subject {
            return translated;
        }
        let mut used = Vec::new();
        self.collect_variables(node, &mut used);
        if used.is_empty() {
            used.push(0);
        }
        let text = &self.text[node.range.clone()];
        let arguments = used.into_iter().map(|position| self.variable(position)).collect();
        Ok(self.hook(expression_name(text, "holds"), one_line(text), arguments)?.expr)
    }

    pub fn boolean(&mut self, node: &Node) -> Resolved {
        Ok(self.condition(node)?.typed(CppType::Bool))
    }

    fn collect_variables(&self, node: &Node, used: &mut Vec<usize>) {
        let position = match &node.kind {
            Kind::Placeholder(_) if is_context(node) => None,
            // Any other placeholder is a member of the subject.
            Kind::Placeholder(name) => Some(self.position_of(&format!("${name}")).unwrap_or(0)),
            Kind::Name(path) => self.position_of(&path.name),
            Kind::Call(callee, arguments) if self.op.is_some() && arguments.is_empty() => {
                matches!(callee.kind, Kind::Name(_)).then_some(0)
            }
            _ => None,
        };
        used.extend(position.filter(|position| !used.contains(position)));
        for child in node.kind.children() {
            self.collect_variables(child, used);
        }
    }
}
