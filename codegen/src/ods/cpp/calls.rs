//! Calls of free functions, casts and constructors.

use std::sync::Arc;

use super::builtins::Sort;
use super::convert::{coerced, empty_value, float_type, integer_attr, narrowed};
use super::hooks::{function_name, last_segment, names_class};
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType, is_context};
use super::syntax::{Kind, Node, Path};
use super::types::{Declared, is_list};
use super::{Class, CppType, Expr, ExprKind, HookType, RustPredicate, Test};
use crate::ods::DataKind;

/// With a number after it, the function that stands for a `RustPred` inside C++.
pub(super) const RUST_PREDICATE: &str = "opgenRustPredicate";

/// Free functions that map one to one: the C++ name, its parameters and result, and the runtime's name.
const FUNCTIONS: &[(&str, &[Sort], Sort, &str)] = &[
    ("getFlattenedTypes", &[Sort::Type], Sort::TYPES, "flattened_types"),
    (
        "isOpaqueTypeWithName",
        &[Sort::Type, Sort::String, Sort::String],
        Sort::Bool,
        "is_opaque_named",
    ),
    ("OpTrait::util::getBroadcastedType", &[Sort::Type, Sort::Type], Sort::Type, "broadcast"),
    ("ShapedType::isDynamic", &[Sort::INT], Sort::Bool, "is_dynamic"),
    ("isPowerOf2_32", &[Sort::INT], Sort::Bool, "is_power_of_two"),
    ("isPowerOf2_64", &[Sort::INT], Sort::Bool, "is_power_of_two"),
];

/// `None` if everything is of the class, or if only C++ knows.
pub(super) fn class_test(class: &Class, kind: DataKind) -> Option<Test> {
    match class {
        Class::Builtin(builtin) if kind == DataKind::Type => Some(Test::Type(builtin.test)),
        Class::Builtin(builtin) => Some(Test::Attribute(builtin.test)),
        Class::Def(id) => Some(Test::Def(*id)),
        Class::Interface(id) => Some(Test::Interface(*id)),
        Class::Enum(id) => Some(Test::Enum(*id)),
        Class::Any | Class::Undeclared(_) => None,
    }
}

impl Resolver<'_> {
    pub(super) fn call(&mut self, callee: &Node, arguments: &[Node]) -> Resolved {
        if self.is_in_rule
            && let Some(result) = self.rule_call(callee, arguments)?
        {
            return Ok(result);
        }
        if self.is_in_method
            && let Some(result) = self.call_in_method(callee, arguments)?
        {
            return Ok(result);
        }
        match (&callee.kind, arguments) {
            (Kind::Lambda(..), _) => self.apply(callee, arguments, Self::value),
            (Kind::Member(receiver, method), _) if is_context(receiver) => {
                self.builder_method(method, arguments)
            }
            (Kind::Member(receiver, method), _) => self.method(receiver, method, arguments),
            (Kind::Name(path), _) => self.function(path, arguments),
            (Kind::Call(..), [a, b]) => match called(callee) {
                Some(("equal_to", [])) => Ok(self.equality(a, b)?.typed(CppType::Bool)),
                Some(("not_equal_to", [])) => {
                    Ok(self.equality(a, b)?.negate().typed(CppType::Bool))
                }
                _ => Err(Failure::Outside),
            },
            _ => Err(Failure::Outside),
        }
    }

    fn function(&mut self, path: &Path, arguments: &[Node]) -> Resolved {
        let name = path.plain();
        let holds = match (name, &path.arguments[..], arguments) {
            ("isa" | "isa_and_nonnull" | "isa_and_present", classes @ [_, ..], [value]) => {
                let value = self.value(value)?;
                self.isa(value, classes)?
            }
            ("cast" | "cast_or_null" | "cast_if_present", [class], [value]) => {
                let value = self.value(value)?;
                return self.cast(value, class);
            }
            ("dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present", [class], [value]) => {
                let value = self.value(value)?;
                return self.dyn_cast(value, class);
            }
            ("static_cast", [ty], _) => return self.construct(ty, arguments),
            ("equal", _, [a, b]) => self.equality(a, b)?,
            ("all_of" | "any_of" | "none_of", _, [list, lambda]) => {
                self.quantify(name, list, lambda)?
            }
            ("is_contained", _, [list, wanted]) => {
                let (list, element) = self.comparable_list(list)?;
                let wanted = match element {
                    CppType::Float { .. } | CppType::BigFloat => {
                        self.expect(wanted, &CppType::DOUBLE)?
                    }
                    CppType::BigInteger => match self.value(wanted)? {
                        Typed { expr, ty: CppType::BigInteger } => expr.pipe("unsigned"),
                        plain => {
                            coerced(plain, &CppType::Integer { width: 64, is_signed: false }).expr
                        }
                    },
                    _ => self.expect(wanted, &element)?,
                };
                Expr::call("contains", [list, wanted])
            }
            ("map_range", _, [list, lambda]) => {
                let (list, mapped) = self.over_elements(list, lambda, Self::value)?;
                return Ok(list.map(mapped.expr).typed(mapped.ty.list()));
            }
            ("is_sorted", _, [list]) => match self.list(list)? {
                (list, CppType::Integer { .. } | CppType::Float { .. }) => list.pipe("is_sorted"),
                _ => return Err(Failure::Outside),
            },
            ("all_equal", _, [list]) => self.comparable_list(list)?.0.pipe("all_equal"),
            ("hasSingleElement", _, [list]) => {
                self.list(list)?.0.pipe("len").equals(Expr::integer(1))
            }
            ("hasNItems" | "hasNItemsOrMore" | "hasNItemsOrLess", _, [list, count]) => {
                let (len, count) =
                    (self.list(list)?.0.pipe("len"), self.expect(count, &CppType::INT)?);
                match name {
                    "hasNItems" => len.equals(count),
                    "hasNItemsOrMore" => Expr::call("le", [count, len]),
                    _ => Expr::call("le", [len, count]),
                }
            }
            ("getElementTypeOrSelf", _, [value]) => {
                let value = self.value(value)?;
                let ty = match value.ty {
                    CppType::Type(_) => value.expr,
                    CppType::List(_) => return Err(Failure::Outside),
                    _ => value.expr.pipe("type_of"),
                };
                return Ok(ty.pipe("element_type_or_self").typed(Sort::Type));
            }
            ("numeric_limits::max" | "numeric_limits::min", [ty], []) => {
                return self.limit(name, ty);
            }
            (_, _, [value, bits])
                if matches!(last_segment(name), "bitEnumContainsAny" | "bitEnumContainsAll") =>
            {
                let (value, bits) =
                    (self.expect(value, &CppType::INT)?, self.expect(bits, &CppType::INT)?);
                Expr::call(
                    if name.ends_with("Any") { "has_any_bit" } else { "has_all_bits" },
                    [value, bits],
                )
            }
            (_, _, [subject]) if let Some(number) = name.strip_prefix(RUST_PREDICATE) => {
                self.rust_predicate(number, subject)?
            }
            _ => return self.other_function(path, arguments),
        };
        Ok(holds.typed(CppType::Bool))
    }

    fn other_function(&mut self, path: &Path, arguments: &[Node]) -> Resolved {
        let name = path.plain();
        if let Some((_, parameters, result, function)) = FUNCTIONS
            .iter()
            .find(|(own, parameters, ..)| *own == name && parameters.len() == arguments.len())
        {
            return Ok(Expr::call(function, self.arguments(arguments, parameters)?).typed(*result));
        }
        if let (Some(class), "get") = path.split() {
            return self.get(&class, arguments);
        }
        let is_type = self.scope.type_of_path(path) != CppType::Unknown;
        if is_type || is_list(path) || name == "VectorType::Builder" {
            return self.construct(path, arguments);
        }
        let may_be_method = self.op.is_some() && !path.is_global && !path.name.contains("::");
        if may_be_method && (arguments.is_empty() || super::methods::is_op_method(name)) {
            return self.method_of(self.subject()?, path, arguments);
        }
        if !path.arguments.is_empty() {
            return Err(Failure::Outside);
        }
        let arguments = self.values(arguments)?;
        match name.rsplit_once("::") {
            Some((class, function)) if names_class(class) => {
                self.call_hook(Some(class), function, arguments)
            }
            _ => self.call_hook(None, name, arguments),
        }
    }

    pub(super) fn arguments(&mut self, nodes: &[Node], parameters: &[Sort]) -> Resolved<Vec<Expr>> {
        nodes
            .iter()
            .zip(parameters)
            .map(|(node, sort)| self.expect(node, &(*sort).into()))
            .collect()
    }

    pub(super) fn isa(&self, value: Typed, classes: &[Path]) -> Resolved<Expr> {
        let tests = classes.iter().map(|class| self.is_of_class(&value.ty, class));
        Ok(value.expr.with(Expr::any(tests.collect::<Resolved<Vec<_>>>()?)))
    }

    /// Whether the subject, which is a `ty`, is of `class`.
    fn is_of_class(&self, ty: &CppType, class: &Path) -> Resolved<Expr> {
        let named = self.scope.type_of_path(class);
        let tests_dialect_class =
            class.plain().contains("::") && matches!(named.class(), Some(Class::Undeclared(_)));
        let test = match (ty, named) {
            (CppType::Type(_), CppType::Type(Class::Any))
            | (CppType::Attribute(_), CppType::Attribute(Class::Any)) => {
                return Ok(Expr::integer(true));
            }
            (CppType::Type(_), CppType::Type(class)) => class_test(&class, DataKind::Type),
            (CppType::Attribute(_), CppType::Attribute(class)) => {
                class_test(&class, DataKind::Attribute)
            }
            (CppType::Operation, _) => match self.scope.declared(class) {
                Some(Declared::Op(op)) => {
                    return Ok(Expr::THIS
                        .pipe("op_name")
                        .equals(Expr::string(&self.scope.model[op].name)));
                }
                Some(Declared::Interface(id)) => Some(Test::Interface(id)),
                _ => None,
            },
            _ => None,
        };
        if let Some(test) = test {
            return Ok(Expr::THIS.is(test));
        }
        let name = format!("is_{}", function_name(None, last_segment(&class.name)));
        let subject = Expr::THIS.typed(ty.clone());
        let mut call = self.hook(name, format!("isa<{}>", class.plain()), vec![subject])?.expr;
        if let ExprKind::Hook(hook) = &mut call.kind {
            Arc::make_mut(hook).tests_dialect_class = tests_dialect_class;
        }
        Ok(call)
    }

    /// Changes only the static type: whatever then reads the value checks it, and fails gently.
    pub(super) fn cast(&self, value: Typed, class: &Path) -> Resolved {
        let undeclared = || Class::Undeclared(class.plain().into());
        let ty = match (&value.ty, self.scope.type_of_path(class)) {
            (CppType::Type(_), ty @ CppType::Type(_))
            | (CppType::Attribute(_), ty @ CppType::Attribute(_)) => ty,
            (CppType::Type(_), _) => CppType::Type(undeclared()),
            (CppType::Attribute(_), _) => CppType::Attribute(undeclared()),
            _ => return Err(Failure::Outside),
        };
        Ok(value.expr.typed(ty))
    }

    pub(super) fn dyn_cast(&self, value: Typed, class: &Path) -> Resolved {
        let kept = Expr::choice(self.is_of_class(&value.ty, class)?, Expr::THIS, Expr::NULL);
        let cast = self.cast(value, class)?;
        Ok(cast.expr.with(kept).typed(cast.ty))
    }

    /// A list, and the body of a lambda with an element of that list as its subject.
    fn over_elements(
        &mut self,
        list: &Node,
        lambda: &Node,
        resolve_body: fn(&mut Self, &Node) -> Resolved,
    ) -> Resolved<(Expr, Typed)> {
        let Kind::Lambda(parameters, result, body) = &lambda.kind else {
            return Err(Failure::Outside);
        };
        let [parameter] = &parameters[..] else { return Err(Failure::Outside) };
        let (list, element) = self.list(list)?;
        let taken = coerced(Expr::THIS.typed(element), &self.scope.type_of_path(&parameter.ty));
        let (list, element) = (list.map(taken.expr), taken.ty);
        let body = self.under(&parameter.name, element, |resolver| resolve_body(resolver, body))?;
        Ok((list, coerced(body, &self.scope.type_of_path(result))))
    }

    /// A list whose elements are equal where C++ finds them so. One `APInt` or `APFloat` has many attributes.
    fn comparable_list(&mut self, list: &Node) -> Resolved<(Expr, CppType)> {
        Ok(match self.list(list)? {
            (list, ty @ CppType::BigInteger) => (list.map(Expr::THIS.pipe("unsigned")), ty),
            (list, ty @ CppType::BigFloat) => (list.map(Expr::THIS.pipe("float")), ty),
            other => other,
        })
    }

    fn quantify(&mut self, quantifier: &str, list: &Node, lambda: &Node) -> Resolved<Expr> {
        let (list, Typed { expr: holds, .. }) = self.over_elements(list, lambda, Self::boolean)?;
        let every = |holds| Expr::new(ExprKind::Every, [list, holds]);
        Ok(match quantifier {
            "all_of" => every(holds),
            "none_of" => every(holds.negate()),
            _ => every(holds.negate()).negate(),
        })
    }

    /// The idiom `adjacent_find(begin(a), end(a)) == end(a)`, since the subset has no iterators.
    pub(super) fn adjacent_find(&mut self, left: &Node, right: &Node) -> Option<Resolved<Expr>> {
        let (("adjacent_find", [begin, _]), ("end", _)) = (called(left)?, called(right)?) else {
            return None;
        };
        let ("begin", [list]) = called(begin)? else { return None };
        Some(self.comparable_list(list).map(|(list, _)| list.pipe("neighbours_differ")))
    }

    fn rust_predicate(&mut self, number: &str, subject: &Node) -> Resolved<Expr> {
        let code =
            number.parse().ok().and_then(|n: usize| self.rust.get(n)).ok_or(Failure::Outside)?;
        let value = self.value(subject)?;
        let subject = HookType::of(&value.ty).ok_or(Failure::Outside)?;
        let predicate = RustPredicate { code: code.to_string(), span: code.span, subject };
        Ok(value.expr.with(Expr::new(ExprKind::Rust(Arc::new(predicate)), [Expr::THIS])))
    }

    fn limit(&self, name: &str, ty: &Path) -> Resolved {
        let ty = self.scope.type_of_path(ty);
        let CppType::Integer { width, is_signed } = ty else { return Err(Failure::Outside) };
        let min = if is_signed { -(1_i128 << (width - 1)) } else { 0 };
        Ok(Expr::integer(if name.ends_with("min") { min } else { min + (1 << width) - 1 })
            .typed(ty))
    }

    /// `T(...)`, `T{...}`, `(T)x` and `static_cast<T>(x)`.
    fn construct(&mut self, class: &Path, arguments: &[Node]) -> Resolved {
        let ty = match class.plain() {
            // Its setters are read as functions from one vector type to another.
            "VectorType::Builder" => Sort::Builtin("VectorType").into(),
            _ => self.scope.type_of_path(class),
        };
        let made = match (&ty, arguments) {
            (CppType::Unknown, [value]) if is_list(class) && class.arguments.is_empty() => {
                let value = self.value(value)?;
                let is_list = matches!(value.ty, CppType::List(_));
                return Ok(if is_list {
                    value
                } else {
                    Expr::list([value.expr]).typed(value.ty.list())
                });
            }
            (CppType::Unknown, _) => return Err(Failure::Outside),
            (_, []) => empty_value(&ty),
            (CppType::Bool, [value]) if !matches!(value.kind, Kind::Braces(_)) => {
                self.condition(value)?.negate().negate()
            }
            (CppType::Integer { .. }, [value]) => {
                narrowed(self.expect(value, &CppType::INT).map_err(|_| Failure::Outside)?, &ty)
            }
            (CppType::Float { .. }, [value]) => {
                coerced(self.expect(value, &ty)?.typed(CppType::DOUBLE), &ty).expr
            }
            (CppType::List(element), [value])
                if is_owning(class) && !matches!(value.kind, Kind::Braces(_)) =>
            {
                match self.resolve(value)? {
                    Typed { expr, ty: CppType::Integer { .. } } => {
                        Expr::call("repeat", [expr, empty_value(element)])
                    }
                    other => self.convert(other, &ty)?,
                }
            }
            (CppType::Enum(_), [value]) => self.expect(value, &CppType::INT)?,
            (CppType::List(element), [count, value]) if is_owning(class) => Expr::call(
                "repeat",
                [self.expect(count, &CppType::INT)?, self.expect(value, element)?],
            ),
            (CppType::BigInteger, [width, value, ..]) => {
                let width = self
                    .expect(width, &CppType::INT)?
                    .as_integer()
                    .and_then(|width| width.try_into().ok());
                integer_attr(width.ok_or(Failure::Outside)?, self.expect(value, &CppType::INT)?)
            }
            (CppType::BigFloat, [value]) => {
                let value = self.expect(value, &CppType::DOUBLE)?;
                Expr::call("float_attr", [float_type("f64"), value])
            }
            (_, [value]) => self.expect(value, &ty)?,
            _ => return Err(Failure::Outside),
        };
        Ok(made.typed(ty))
    }
}

/// Whether a list's constructor takes a number as a count.
fn is_owning(list: &Path) -> bool {
    list.plain() != "ArrayRef"
}

/// The plain name and the arguments of a call of a free function.
fn called(node: &Node) -> Option<(&str, &[Node])> {
    let Kind::Call(callee, arguments) = &node.kind else { return None };
    let Kind::Name(path) = &callee.kind else { return None };
    Some((path.plain(), arguments))
}
