//! Making types and attributes: `Class::get(...)`, and the methods of `$_builder`.

use super::builtins::{Builtin, Sort, TYPES, builtin};
use super::convert::{check_range, dense_element_type, float_type};
use super::resolve::{Failure, Resolved, Resolver, WithType, without_context};
use super::syntax::{Kind, Node, Path};
use super::{Class, CppType, Expr, ExprKind};
use crate::ods::DataDefId;
use opgen_schema::integer_width;

/// `get` of the builtin classes that need no rule: the class, the parameters, and the runtime's function.
const CONSTRUCTORS: &[(&str, &[Sort], &str)] = &[
    ("IntegerType", &[Sort::INT], "signless_type"),
    ("IndexType", &[], "index_type"),
    ("NoneType", &[], "none_type"),
    ("ComplexType", &[Sort::Type], "complex_type"),
    ("TupleType", &[Sort::TYPES], "tuple_type"),
    ("FunctionType", &[Sort::TYPES, Sort::TYPES], "function_type"),
    ("VectorType", &[Sort::INTS, Sort::Type], "vector_type"),
    ("VectorType", &[Sort::INTS, Sort::Type, Sort::BOOLS], "scalable_vector_type"),
    ("RankedTensorType", &[Sort::INTS, Sort::Type], "ranked_tensor_type"),
    ("UnrankedTensorType", &[Sort::Type], "unranked_tensor_type"),
    ("MemRefType", &[Sort::INTS, Sort::Type], "memref_type"),
    ("OpaqueType", &[Sort::String, Sort::String], "opaque_type"),
    ("UnitAttr", &[], "unit_attr"),
    ("FloatAttr", &[Sort::Type, Sort::Float(64)], "float_attr"),
    ("SymbolRefAttr", &[Sort::String], "symbol_ref_attr"),
    ("FlatSymbolRefAttr", &[Sort::String], "symbol_ref_attr"),
    ("UnknownLoc", &[], "unknown_location_attr"),
];

impl Resolver<'_> {
    /// `class::get(arguments)`.
    pub(super) fn get(&mut self, class: &Path, arguments: &[Node]) -> Resolved {
        let arguments = without_context(arguments);
        let ty = self.scope.type_of_path(class);
        let made = match (ty.class(), arguments) {
            (Some(Class::Builtin(builtin)), _) => self.get_builtin(builtin, arguments)?,
            (Some(Class::Def(id)), _)
                if self.scope.model[*id].parameters.len() == arguments.len() =>
            {
                self.get_def(*id, arguments)?
            }
            (Some(Class::Enum(id)), [value]) => {
                let ty = CppType::Enum(*id);
                self.scope.store(self.expect(value, &ty)?, &ty)
            }
            _ => {
                let arguments = self.values(arguments)?;
                let hook = self.call_hook(Some(class.plain()), "get", arguments)?;
                return if ty.class().is_some() {
                    Ok(self.convert(hook, &ty)?.typed(ty))
                } else {
                    Ok(hook)
                };
            }
        };
        Ok(made.typed(ty))
    }

    fn get_def(&mut self, id: DataDefId, arguments: &[Node]) -> Resolved<Expr> {
        let def = &self.scope.model[id];
        let stored = arguments.iter().enumerate().map(|(i, argument)| {
            let ty = self.scope.parameter_type(id, i);
            Ok(self.scope.store(self.expect(argument, &ty)?, &ty))
        });
        match stored.collect::<Resolved<Vec<_>>>() {
            Ok(stored) => Ok(Expr::new(ExprKind::Make(id), stored)),
            // Other arguments may suit one of the def's own builders, which are C++.
            Err(_) if def.enumeration.is_none() => Err(Failure::Outside),
            Err(failure) => Err(failure),
        }
    }

    fn get_builtin(&mut self, class: &'static Builtin, arguments: &[Node]) -> Resolved<Expr> {
        let listed = |(name, parameters, _): &&(_, &[Sort], _)| {
            *name == class.name && parameters.len() == arguments.len()
        };
        if let Some((_, parameters, function)) = CONSTRUCTORS.iter().find(listed) {
            return Ok(Expr::call(function, self.arguments(arguments, parameters)?));
        }
        Ok(match (class.name, arguments) {
            (_, []) if is_float(class) => float_type(class.test),
            ("IntegerType", [width, signedness]) => {
                let Kind::Name(signedness) = &signedness.kind else { return Err(Failure::Outside) };
                let function = match signedness.split().1 {
                    "Signless" => "signless_type",
                    "Signed" | "true" => "signed_type",
                    "Unsigned" | "false" => "unsigned_type",
                    _ => return Err(Failure::Outside),
                };
                self.expect(width, &CppType::INT)?.pipe(function)
            }
            ("IntegerAttr", [ty, value]) => {
                let ty = self.expect(ty, &Sort::Type.into())?;
                self.integer_of_type(ty, value)?
            }
            (
                "DenseElementsAttr" | "DenseIntElementsAttr" | "DenseFPElementsAttr",
                [ty, values],
            ) => {
                let ty = self.expect(ty, &Sort::Type.into())?;
                let values = self.value(values)?;
                let values = if matches!(values.ty, CppType::List(_)) {
                    values.expr
                } else {
                    Expr::list([values.expr])
                };
                Expr::call("dense_elements_attr", [ty, values])
            }
            ("DictionaryAttr", [] | [Node { kind: Kind::Braces(_), .. }])
                if arguments.iter().all(|braces| braces.kind.children().next().is_none()) =>
            {
                Expr::call("empty_dictionary_attr", [])
            }
            (name, [value]) if let Some(sort) = class.value => {
                let ty = CppType::from(sort);
                let value = self.expect(value, &ty)?;
                match &ty {
                    CppType::List(element) if name.starts_with("Dense") => {
                        let element = dense_element_type(element).ok_or(Failure::Outside)?;
                        Expr::call("dense_array_attr", [element, value])
                    }
                    _ => self.scope.store(value, &ty),
                }
            }
            _ => return Err(Failure::Outside),
        })
    }

    fn integer_of_type(&mut self, ty: Expr, value: &Node) -> Resolved<Expr> {
        let value = self.expect(value, &CppType::INT)?;
        if let Some(width) = integer_width(&ty) {
            check_range(&value, width, ty.kind != ExprKind::Call("signed_type"))?;
            // C++ has no other way to write the largest 64-bit value so briefly.
            if ty.kind == ExprKind::Call("unsigned_type")
                && width < 64
                && let Some(negative @ ..0) = value.as_integer()
            {
                return Err(Failure::Misfit(format!(
                    "{negative} is negative, and the attribute is unsigned"
                )));
            }
        }
        Ok(Expr::call("integer_attr", [ty, value]))
    }

    /// The names of a builder's methods follow rules: `getI32Type`, `getF64ArrayAttr`, `get` and a class.
    pub(super) fn builder_method(&mut self, method: &Path, arguments: &[Node]) -> Resolved {
        let what = method.name.strip_prefix("get").ok_or(Failure::Outside)?;
        if let ("Type" | "Attr", [class]) = (what, &method.arguments[..]) {
            return self.get(class, arguments);
        }
        if builtin(what).is_some() {
            return self.get(&Path { name: format!("mlir::{what}"), ..Path::default() }, arguments);
        }
        let scalar = |suffix| what.strip_suffix(suffix).and_then(scalar_type);
        let (made, class) = match arguments {
            [] if let Some(ty) = scalar("Type") => return Ok(ty.typed(Sort::Type)),
            [value] if let Some(ty) = scalar("IntegerAttr") => {
                (self.integer_of_type(ty, value)?, "IntegerAttr")
            }
            [value] if what == "IndexAttr" => {
                (self.integer_of_type(Expr::call("index_type", []), value)?, "IntegerAttr")
            }
            [value] if let Some(ty) = scalar("FloatAttr") => (
                Expr::call("float_attr", [ty, self.expect(value, &Sort::Float(64).into())?]),
                "FloatAttr",
            ),
            [values] if what == "IndexArrayAttr" => {
                let attribute =
                    Expr::call("integer_attr", [Expr::call("index_type", []), Expr::THIS]);
                (
                    self.expect(values, &Sort::INTS.into())?.map(attribute).pipe("array_attr"),
                    "ArrayAttr",
                )
            }
            [values]
                if let Some(element) = what.strip_suffix("ArrayAttr").and_then(array_element) =>
            {
                let ty = CppType::from(element).list();
                (self.scope.store(self.expect(values, &ty)?, &ty), "ArrayAttr")
            }
            _ => return Err(Failure::Outside),
        };
        Ok(made.typed(Sort::Builtin(class)))
    }
}

fn is_float(class: &Builtin) -> bool {
    class.view == Some("FloatType") && class.name != "FloatType"
}

/// The class of the float type that a method's name abbreviates: `F32`, `BF16`, `Float8E5M2`.
pub(super) fn float_class(abbreviation: &str) -> Option<&'static Builtin> {
    TYPES.iter().filter(|class| is_float(class)).find(|class| {
        class.test.eq_ignore_ascii_case(abbreviation)
            || class.name.strip_suffix("Type") == Some(abbreviation)
    })
}

fn scalar_type(abbreviation: &str) -> Option<Expr> {
    let integers = [("I", "signless_type"), ("SI", "signed_type"), ("UI", "unsigned_type")];
    let integer = integers.into_iter().find_map(|(prefix, function)| {
        Some(Expr::integer(abbreviation.strip_prefix(prefix)?.parse::<u32>().ok()?).pipe(function))
    });
    integer.or_else(|| Some(float_type(float_class(abbreviation)?.test)))
}

fn array_element(abbreviation: &str) -> Option<Sort> {
    Some(match abbreviation {
        "Bool" => Sort::Bool,
        "I32" => Sort::Int(32),
        "I64" => Sort::Int(64),
        "F32" => Sort::Float(32),
        "F64" => Sort::Float(64),
        "Str" => Sort::String,
        "Type" => Sort::Type,
        "AffineMap" => Sort::AffineMap,
        _ => return None,
    })
}
