//! Syntax trees to typed expressions: variables, constants and lambdas.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::convert::coerced;
use super::syntax::{Kind, Node, Path, Variable};
use super::types::Declared;
use super::{Class, CppType, Expr, ExprKind, HookType, On, Scope};
use crate::ods::{Enum, OpId, Text};

#[derive(Clone, Debug)]
pub(super) struct Typed {
    pub expr: Expr,
    /// `Unknown` marks the call of a hook whose result type its use has yet to decide.
    pub ty: CppType,
}

pub(super) trait WithType {
    fn typed(self, ty: impl Into<CppType>) -> Typed;
}

impl WithType for Expr {
    fn typed(self, ty: impl Into<CppType>) -> Typed {
        Typed { expr: self, ty: ty.into() }
    }
}

#[derive(Debug)]
pub(super) enum Failure {
    /// C++ that opgen does not know, and that may well be right.
    Outside,
    /// C++ that is wrong, and why.
    Misfit(String),
}

pub(super) type Resolved<T = Typed> = Result<T, Failure>;

/// Translates one fragment.
pub(super) struct Resolver<'a> {
    pub scope: Scope<'a>,
    pub text: &'a Text,
    /// The Rust expressions that the fragment calls by number.
    pub rust: &'a [Text],
    pub op: Option<OpId>,
    /// The subject and then each variable in scope, since each is a binder's subject.
    pub variables: Vec<(String, CppType)>,
    pub has_subject: bool,
    /// How many of the op's own methods this fragment lies inside.
    pub inlined: usize,
    /// The subset is wider in a rewrite rule. Elsewhere, widening it would take hooks away that users have written.
    pub is_in_rule: bool,
    /// So it is in the body of an interface's method.
    pub is_in_method: bool,
    /// Why C++ would not compile a part that has become a hook.
    pub misfit: Option<String>,
}

const SELF: &str = "$_self";

impl<'a> Resolver<'a> {
    pub fn new(scope: Scope<'a>, text: &'a Text, subject: Option<CppType>) -> Self {
        let variables = subject.map(|ty| (SELF.to_owned(), ty)).into_iter().collect();
        Self { is_in_rule: false, ..Self::for_rule(scope, text, &[], variables) }
    }

    /// The placeholders of the fragment are `variables`, the last innermost.
    pub fn for_rule(
        scope: Scope<'a>,
        text: &'a Text,
        rust: &'a [Text],
        variables: Vec<(String, CppType)>,
    ) -> Self {
        let has_subject = !variables.is_empty();
        Self {
            scope,
            text,
            rust,
            op: None,
            variables,
            has_subject,
            inlined: 0,
            is_in_rule: true,
            is_in_method: false,
            misfit: None,
        }
    }

    /// Adds a variable, whose binder the caller puts around the result.
    pub fn declare(&mut self, name: &str, ty: CppType) {
        self.variables.push((name.into(), ty));
    }

    pub fn predicate(scope: Scope<'a>, text: &'a Text, rust: &'a [Text], on: On) -> Expr {
        let subject = match on {
            On::Type => CppType::Type(Class::Any),
            On::Attribute | On::Property(_) => CppType::Attribute(Class::Any),
            On::Region => CppType::Region,
            On::Successor => CppType::Block,
            On::Op(_) => CppType::Operation,
            On::Data(def) => Class::Def(def).of(scope.model[def].kind),
        };
        let mut resolver = Self { rust, ..Self::new(scope, text, Some(subject)) };
        if let On::Op(op) = on {
            resolver.op = Some(op);
        }
        let translated = resolver.parse().and_then(|node| match on {
            On::Property(property) => {
                let value = scope.load_property(Expr::THIS, &scope.model[property].kind);
                resolver
                    .bind(SELF, value, |resolver| resolver.boolean(&node))
                    .map(|holds| holds.expr)
            }
            _ => resolver.condition(&node),
        });
        translated.unwrap_or_else(|_| resolver.hook_for_whole(HookType::Bool, "holds"))
    }

    pub fn parse(&self) -> Resolved<Arc<Node>> {
        let node = self.scope.translator.parse(self.text);
        node.filter(|node| self.is_in_method || !takes_address(node)).ok_or(Failure::Outside)
    }

    /// The rest of the fragment, from the token that follows `node`.
    pub fn text_after(&self, node: &Node) -> &str {
        self.text[node.range.end..].trim_start()
    }

    /// The fragment as a `ty`.
    pub fn translate(&mut self, ty: &CppType) -> Resolved<Expr> {
        let node = self.parse()?;
        self.expect(&node, ty)
    }

    /// The fragment, with whatever type it has.
    pub fn translate_value(&mut self) -> Resolved {
        let node = self.parse()?;
        self.value(&node)
    }

    /// The fragment as a `ty`, or else one hook for all of it, whose name ends in `noun`.
    pub fn whole(&mut self, ty: &CppType, noun: &str) -> Expr {
        let result = HookType::of(ty).unwrap_or(HookType::Attribute);
        self.translate(ty).unwrap_or_else(|_| self.hook_for_whole(result, noun))
    }

    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.variables.iter().rposition(|(own, _)| own == name)
    }

    pub fn variable(&self, position: usize) -> Typed {
        let hidden = self.variables.len() - 1 - position;
        Expr::from(ExprKind::Subject(hidden)).typed(self.variables[position].1.clone())
    }

    /// The subject of the whole fragment.
    pub fn subject(&self) -> Resolved {
        self.has_subject.then(|| self.variable(0)).ok_or(Failure::Outside)
    }

    /// Runs `body` under a binder whose subject is the variable `name`.
    pub fn under<T>(&mut self, name: &str, ty: CppType, body: impl FnOnce(&mut Self) -> T) -> T {
        self.variables.push((name.into(), ty));
        let result = body(self);
        self.variables.pop();
        result
    }

    pub fn bind(
        &mut self,
        name: &str,
        value: Typed,
        body: impl FnOnce(&mut Self) -> Resolved,
    ) -> Resolved {
        let body = self.under(name, value.ty, body)?;
        Ok(value.expr.with(body.expr).typed(body.ty))
    }

    pub fn initializer(&mut self, variable: &Variable, value: &Node) -> Resolved {
        match self.scope.type_of_path(&variable.ty) {
            CppType::Unknown => self.value(value),
            declared => {
                let value = coerced(self.resolve(value)?, &declared);
                Ok(self.convert(value, &declared)?.typed(declared))
            }
        }
    }

    /// Calls a lambda on the spot.
    pub fn apply(
        &mut self,
        lambda: &Node,
        arguments: &[Node],
        resolve_body: fn(&mut Self, &Node) -> Resolved,
    ) -> Resolved {
        let Kind::Lambda(parameters, result, body) = &lambda.kind else {
            return Err(Failure::Outside);
        };
        if parameters.len() != arguments.len() || parameters.len() > 8 {
            return Err(Failure::Outside);
        }
        // Each argument stands under the binders of those before it, but cannot name them.
        let outer = self.variables.len();
        let mut values = Vec::new();
        let bound = parameters.iter().zip(arguments).try_for_each(|(parameter, argument)| {
            let value = self.initializer(parameter, argument)?;
            self.variables.push((String::new(), value.ty));
            values.push(value.expr);
            Ok(())
        });
        for (variable, parameter) in self.variables[outer..].iter_mut().zip(parameters) {
            variable.0.clone_from(&parameter.name);
        }
        let body = bound.and_then(|()| resolve_body(self, body));
        self.variables.truncate(outer);
        let Typed { expr, ty } = coerced(body?, &self.scope.type_of_path(result));
        Ok(values.into_iter().rfold(expr, |body, value| value.with(body)).typed(ty))
    }

    pub fn expect(&mut self, node: &Node, ty: &CppType) -> Resolved<Expr> {
        let value = self.resolve(node)?;
        self.convert(value, ty)
    }

    /// `node` where nothing says what type it should have.
    pub fn value(&mut self, node: &Node) -> Resolved {
        let value = self.resolve(node)?;
        self.settle(value)
    }

    /// The arguments of a call, less the context or builder that C++ passes around.
    pub fn values(&mut self, nodes: &[Node]) -> Resolved<Vec<Typed>> {
        without_context(nodes).iter().map(|node| self.value(node)).collect()
    }

    pub fn resolve(&mut self, node: &Node) -> Resolved {
        Ok(match &node.kind {
            Kind::Integer { value, .. } => Expr::integer(*value).typed(CppType::INT),
            &Kind::Float(value, width) => Expr::float(value).typed(CppType::Float { width }),
            Kind::String(value) => Expr::string(value).typed(CppType::String),
            Kind::Placeholder(name) => match self.position_of(&format!("${name}")) {
                Some(position) => self.variable(position),
                None => self.placeholder(name)?,
            },
            Kind::Name(path) => match self.position_of(&path.name) {
                Some(position) => self.variable(position),
                None if path.name == "this" => self.subject()?,
                None => self.constant(path)?,
            },
            Kind::Braces(elements) => self.braces(elements)?,
            Kind::Call(callee, arguments) => self.call(callee, arguments)?,
            Kind::Member(receiver, field) => self.field(receiver, &field.name)?,
            Kind::Index(parts) => {
                let (list, element) = self.list(&parts[0])?;
                Expr::call("at", [list, self.expect(&parts[1], &CppType::INT)?]).typed(element)
            }
            Kind::Prefix(operator, operand) => self.prefix(*operator, operand)?,
            Kind::Binary(operator, parts) => self.binary(*operator, &parts[0], &parts[1])?,
            Kind::And(parts) => Expr::all(self.conditions(parts)?).typed(CppType::Bool),
            Kind::Or(parts) => Expr::any(self.conditions(parts)?).typed(CppType::Bool),
            Kind::Choice(parts) => {
                let condition = self.condition(&parts[0])?;
                let (then, otherwise) = (self.resolve(&parts[1])?, self.resolve(&parts[2])?);
                let (then, otherwise, ty) = self.unify(then, otherwise)?;
                Expr::choice(condition, then, otherwise).typed(ty)
            }
            Kind::Let(variable, parts) => {
                let value = self.initializer(variable, &parts[0])?;
                self.bind(&variable.name, value, |resolver| resolver.value(&parts[1]))?
            }
            Kind::Lambda(..) => return Err(Failure::Outside),
        })
    }

    fn conditions(&mut self, nodes: &[Node]) -> Resolved<Vec<Expr>> {
        nodes.iter().map(|node| self.condition(node)).collect()
    }

    /// Something that C++ can iterate, and the type of its elements.
    pub fn list(&mut self, node: &Node) -> Resolved<(Expr, CppType)> {
        let value = self.value(node)?;
        self.elements(value)
    }

    fn braces(&mut self, nodes: &[Node]) -> Resolved {
        let elements = nodes.iter().map(|node| self.value(node)).collect::<Resolved<Vec<_>>>()?;
        let float = elements.iter().find(|element| matches!(element.ty, CppType::Float { .. }));
        let ty = float.or(elements.first()).map_or(CppType::Void, |element| element.ty.clone());
        let ty = if matches!(ty, CppType::Integer { .. }) { CppType::INT } else { ty };
        let elements = elements.into_iter().map(|element| self.convert(element, &ty));
        // Elements of different types are arguments for some constructor.
        let elements = elements.collect::<Resolved<Vec<_>>>().map_err(|_| Failure::Outside)?;
        Ok(Expr::list(elements).typed(ty.list()))
    }

    fn constant(&self, path: &Path) -> Resolved {
        match path.plain() {
            "true" | "false" => return Ok(Expr::integer(path.name == "true").typed(CppType::Bool)),
            "nullptr" | "nullopt" => return Ok(Expr::NULL.typed(CppType::Void.optional())),
            "ShapedType::kDynamic" => return Ok(Expr::integer(i64::MIN).typed(CppType::INT)),
            _ => {}
        }
        let (Some(class), symbol) = path.split() else { return Err(Failure::Outside) };
        let Some(Declared::Enum(id)) = self.scope.declared(&class) else {
            return Err(Failure::Outside);
        };
        let enumeration = &self.scope.model[id];
        let missing =
            || Failure::Misfit(format!("`{}` has no case `{symbol}`", enumeration.cpp_name.class));
        Ok(Expr::integer(self.scope.case_value(id, symbol).ok_or_else(missing)?)
            .typed(CppType::Enum(id)))
    }
}

fn takes_address(node: &Node) -> bool {
    matches!(node.kind, Kind::Prefix('&', _)) || node.kind.children().any(takes_address)
}

/// The value that each case has in C++, by its symbol.
pub(super) fn case_values(enumeration: &Enum) -> FxHashMap<String, i128> {
    // The first of a name wins.
    let cases: Vec<_> = enumeration.numbered_cases().collect();
    cases.into_iter().rev().map(|(case, value)| (case.symbol.to_string(), value.into())).collect()
}

pub(super) fn is_context(node: &Node) -> bool {
    match &node.kind {
        Kind::Placeholder(name) => matches!(&**name, "_ctxt" | "_ctx" | "_builder"),
        // What `$_builder` is called in the C++ of a rule.
        Kind::Name(path) => path.name == "rewriter",
        Kind::Call(callee, arguments) if arguments.is_empty() => {
            matches!(&callee.kind, Kind::Name(path) | Kind::Member(_, path) if path.name == "getContext")
        }
        _ => false,
    }
}

pub(super) fn without_context(arguments: &[Node]) -> &[Node] {
    match arguments {
        [first, rest @ ..] if is_context(first) => rest,
        [rest @ .., last] if is_context(last) => rest,
        _ => arguments,
    }
}

pub(super) fn one_line(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
