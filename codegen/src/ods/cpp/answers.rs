//! What an op answers to an interface's method, where the `.td` file has all the C++ for it.

use super::class::{declarations, without_comments};
use super::convert::narrowed;
use super::members::{MAX_INLINED, is_getter};
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType, is_context};
use super::syntax::{Kind, Node, Path};
use super::{CppType, Expr, Scope};
use crate::ods::{InterfaceId, Method, Op, OpId, Text, TraitKind};

/// The C++ of one method.
struct Definition {
    /// The parameters in parentheses, and then the body in braces.
    lambda: String,
    result: CppType,
}

impl Scope<'_> {
    /// The result of `method` on `op`. It stands under a binder for the op and one for each argument, and does not
    /// read those that are not `passed`.
    pub fn answer(
        self,
        op: OpId,
        (interface, method): (InterfaceId, &Method),
        passed: &[bool],
    ) -> Option<Expr> {
        let scope = self.translator.scope_in(&self.model[interface].cpp_name.namespace);
        let arguments = method.arguments.iter().zip(passed);
        let arguments: Vec<_> = arguments
            .map(|(argument, is_passed)| is_passed.then(|| scope.cpp_type(&argument.cpp_type)))
            .collect();
        let wanted = scope.cpp_type(&method.return_type);
        let resolver = self.in_method_of(op, &method.name, 0);
        let value = match &method.body {
            Some(body) => resolver.run(&scope.definition(method, body), &arguments),
            None => resolver.own_method(&method.name, &arguments).ok()?.ok_or(Failure::Outside),
        };
        let answer = narrowed(resolver.convert(value.ok()?, &wanted).ok()?, &wanted);
        let is_whole = answer.hooks().next().is_none();
        is_whole.then_some(answer)
    }

    fn in_method_of<'a>(self, op: OpId, text: &'a Text, inlined: usize) -> Resolver<'a>
    where
        Self: 'a,
    {
        let mut resolver = Resolver::new(self, text, Some(CppType::Operation));
        (resolver.op, resolver.inlined, resolver.is_in_method) = (Some(op), inlined, true);
        resolver
    }

    fn definition(self, method: &Method, body: &str) -> Definition {
        let names = method.arguments.iter().map(|argument| match &*argument.name {
            "" => "auto _".into(),
            name => format!("auto {name}"),
        });
        Definition {
            lambda: format!("({}) {{{body}\n}}", names.collect::<Vec<String>>().join(", ")),
            result: self.cpp_type(&method.return_type),
        }
    }
}

impl Resolver<'_> {
    /// A call of the op's own method `name`, with the arguments as the innermost binders. `None` if the `.td` file
    /// gives the op no such method.
    fn own_method(&self, name: &str, arguments: &[Option<CppType>]) -> Resolved<Option<Typed>> {
        let op = &self.scope.model[self.op.ok_or(Failure::Outside)?];
        let class = without_comments(op.extra_class_declaration.as_deref().unwrap_or_default());
        let overloads = declarations(&class, name);
        if !overloads.is_empty() {
            let count = |list: &str| {
                let is_empty = list.trim_matches(['(', ')']).trim().is_empty();
                if is_empty { 0 } else { list.split(',').count() }
            };
            let mut fitting = overloads.iter().filter(|it| count(it.parameters) == arguments.len());
            let (Some(only), None) = (fitting.next(), fitting.next()) else {
                return Err(Failure::Outside);
            };
            let lambda = [only.parameters, only.body.ok_or(Failure::Outside)?].concat();
            let result = self.scope.cpp_type(only.result);
            return self.run(&Definition { lambda, result }, arguments).map(Some);
        }
        if arguments.is_empty() && has_getter(op, name) {
            return self.accessor(&self.subject()?, name).map(Some).ok_or(Failure::Outside);
        }
        let inherited = self.inherited(op, name, arguments.len())?;
        inherited.map(|definition| self.run(&definition, arguments)).transpose()
    }

    /// The default that one of the op's interfaces has for a method.
    fn inherited(&self, op: &Op, name: &str, count: usize) -> Resolved<Option<Definition>> {
        let mut found = None;
        for listed in &op.traits {
            let TraitKind::Interface { interface, declared_methods } = &listed.kind else {
                continue;
            };
            let interface = &self.scope.model[*interface];
            let scope = self.scope.translator.scope_in(&interface.cpp_name.namespace);
            let is_declared = declared_methods.iter().flatten().any(|declared| *declared == name);
            let is_it = |method: &&Method| method.name == name && method.arguments.len() == count;
            for method in interface.methods.iter().filter(is_it) {
                let default = method.default_body.as_ref().filter(|_| !is_declared);
                let default = scope.definition(method, default.ok_or(Failure::Outside)?);
                if found.as_ref().is_some_and(|known: &Definition| known.lambda != default.lambda) {
                    return Err(Failure::Outside);
                }
                found = Some(default);
            }
        }
        Ok(found)
    }

    fn run(&self, definition: &Definition, arguments: &[Option<CppType>]) -> Resolved {
        let op = self.op.filter(|_| self.inlined <= MAX_INLINED).ok_or(Failure::Outside)?;
        let text = Text::new(&format!("[&]{}", definition.lambda), self.scope.model[op].def.span);
        let mut resolver = self.scope.in_method_of(op, &text, self.inlined + 1);
        let node = resolver.parse()?;
        let Kind::Lambda(parameters, _, body) = &node.kind else { return Err(Failure::Outside) };
        if parameters.len() != arguments.len() {
            return Err(Failure::Outside);
        }
        for (parameter, ty) in parameters.iter().zip(arguments) {
            match ty {
                Some(ty) => resolver.declare(&parameter.name, ty.clone()),
                None => resolver.declare("", CppType::Void),
            }
        }
        let value = resolver.returned(body, &definition.result)?;
        // With arguments, this is the interface's method itself, whose binders the runtime supplies.
        Ok(match arguments {
            [] => self.subject()?.expr.with(value.expr).typed(value.ty),
            _ => value,
        })
    }

    /// Each `return` converts its own value, so that `{}` and `nullopt` mean what they do for `ty`.
    fn returned(&mut self, node: &Node, ty: &CppType) -> Resolved {
        let expr = match (&node.kind, ty) {
            (_, CppType::Unknown) => return self.value(node),
            (Kind::Choice(parts), _) => Expr::choice(
                self.condition(&parts[0])?,
                self.returned(&parts[1], ty)?.expr,
                self.returned(&parts[2], ty)?.expr,
            ),
            (Kind::Let(variable, parts), _) => {
                let value = self.initializer(variable, &parts[0])?;
                self.bind(&variable.name, value, |resolver| resolver.returned(&parts[1], ty))?.expr
            }
            _ => narrowed(self.expect(node, ty)?, ty),
        };
        Ok(expr.typed(ty.clone()))
    }

    /// A call that means more in a method than in a constraint.
    pub(super) fn call_in_method(
        &mut self,
        callee: &Node,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        match (&callee.kind, arguments) {
            (Kind::Name(path), [value]) if is_cast_to_own_class(path) => {
                let value = self.value(value)?;
                self.is_subject(&value).then_some(Some(value)).ok_or(Failure::Outside)
            }
            (Kind::Name(path), _) => self.call_own(path, arguments),
            (Kind::Member(receiver, method), _) if !is_context(receiver) => {
                let value = self.value(receiver)?;
                if value.ty == CppType::Operation {
                    // An op's class hides methods of `Operation`, such as `getOperands`, which `->` still reaches.
                    let is_this = matches!(&receiver.kind, Kind::Name(path) if path.name == "this");
                    let is_of_class = is_this || !self.text_after(receiver).starts_with("->");
                    if is_of_class && !self.is_subject(&value) {
                        return Err(Failure::Outside);
                    } else if self.is_subject(&value)
                        && let Some(own) = self.call_own(method, arguments)?
                    {
                        return is_of_class.then_some(Some(own)).ok_or(Failure::Outside);
                    }
                }
                self.method_of(value, method, arguments).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn call_own(&self, method: &Path, arguments: &[Node]) -> Resolved<Option<Typed>> {
        match self.own_method(&method.name, &vec![None; arguments.len()])? {
            Some(_) if !arguments.is_empty() => Err(Failure::Outside),
            own => Ok(own),
        }
    }
}

fn has_getter(op: &Op, method: &str) -> bool {
    let plain = method.strip_suffix("Attr").unwrap_or(method);
    op.members().any(|(_, name)| is_getter(method, name) || is_getter(plain, name))
}

fn is_cast_to_own_class(path: &Path) -> bool {
    matches!(path.plain(), "cast" | "static_cast")
        && matches!(&*path.arguments, [class] if class.name == "ConcreteOp")
}
