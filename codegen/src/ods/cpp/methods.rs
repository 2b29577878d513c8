//! Calls of methods.

use super::builders::float_class;
use super::builtins::Sort;
use super::hooks::last_segment;
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType};
use super::syntax::{Node, Path};
use super::types::Declared;
use super::{Class, CppType, Expr, Signedness, Test};
use crate::ods::TraitKind;

/// Which values have a method.
#[derive(Clone, Copy, PartialEq)]
enum Receiver {
    /// Every type.
    Type,
    /// MLIR's own types, and those of a dialect that are shaped.
    Shaped,
    /// The builtin class of this name.
    Class(&'static str),
    /// Values, lists of them, and attributes.
    HasType,
    BigInteger,
    BigFloat,
    Value,
    Operation,
    Region,
    Block,
}

/// The receiver, the C++ name, the parameters and the result; then the runtime's functions, which are
/// applied to the receiver in turn, the last with the arguments.
type Method = (Receiver, &'static str, &'static [Sort], Sort, &'static [&'static str]);

const VECTOR: Sort = Sort::Builtin("VectorType");

#[rustfmt::skip]
const METHODS: &[Method] = {
    use Receiver as R;
    use Sort::{Attribute, Block, Bool, Operation, Region, Type, Value};
    const INT: Sort = Sort::INT;
    &[
        (R::Type, "getIntOrFloatBitWidth", &[], INT, &["bit_width"]),
        (R::Type, "getTypeID", &[], Sort::String, &["class_name"]),
        (R::Shaped, "getWidth", &[], INT, &["bit_width"]),
        (R::Shaped, "getElementType", &[], Type, &["element_type"]),
        (R::Shaped, "getElementTypeBitWidth", &[], INT, &["element_type", "bit_width"]),
        (R::Shaped, "hasRank", &[], Bool, &["has_rank"]),
        (R::Shaped, "getRank", &[], INT, &["rank"]),
        (R::Shaped, "getShape", &[], Sort::INTS, &["shape"]),
        (R::Shaped, "getDimSize", &[INT], INT, &["shape", "at"]),
        (R::Shaped, "isDynamicDim", &[INT], Bool, &["is_dynamic_dim"]),
        (R::Shaped, "getNumDynamicDims", &[], INT, &["dynamic_dim_count"]),
        (R::Shaped, "getNumElements", &[], INT, &["element_count"]),
        (R::Shaped, "hasStaticShape", &[], Bool, &["has_static_shape"]),
        (R::Shaped, "getScalableDims", &[], Sort::BOOLS, &["scalable_dims"]),
        (R::Shaped, "isScalable", &[], Bool, &["is_scalable"]),
        (R::Shaped, "allDimsScalable", &[], Bool, &["all_dims_scalable"]),
        (R::Shaped, "isStrided", &[], Bool, &["is_strided"]),
        (R::Shaped, "getMemorySpace", &[], Attribute, &["memory_space"]),
        (R::Shaped, "getEncoding", &[], Attribute, &["encoding"]),
        (R::Shaped, "clone", &[Type], Type, &["with_element_type"]),
        (R::Shaped, "clone", &[Sort::INTS, Type], Type, &["clone_with"]),
        (R::Shaped, "scaleElementBitwidth", &[INT], Type, &["scale_element_width"]),
        (R::Class("VectorType"), "setElementType", &[Type], VECTOR, &["with_element_type"]),
        (R::Class("VectorType"), "setShape", &[Sort::INTS], VECTOR, &["with_vector_shape"]),
        (R::Class("VectorType"), "setDim", &[INT, INT], VECTOR, &["with_vector_dim"]),
        (R::Class("VectorType"), "dropDim", &[INT], VECTOR, &["without_vector_dim"]),
        (R::Class("FunctionType"), "getInputs", &[], Sort::TYPES, &["function_inputs"]),
        (R::Class("FunctionType"), "getInput", &[INT], Type, &["function_inputs", "at"]),
        (R::Class("FunctionType"), "getNumInputs", &[], INT, &["function_inputs", "len"]),
        (R::Class("FunctionType"), "getResults", &[], Sort::TYPES, &["function_results"]),
        (R::Class("FunctionType"), "getResult", &[INT], Type, &["function_results", "at"]),
        (R::Class("FunctionType"), "getNumResults", &[], INT, &["function_results", "len"]),
        (R::Class("TupleType"), "getTypes", &[], Sort::TYPES, &["tuple_types"]),
        (R::Class("TupleType"), "getType", &[INT], Type, &["tuple_types", "at"]),
        (R::Class("IntegerAttr"), "getInt", &[], INT, &["int_value"]),
        (R::Class("IntegerAttr"), "getSInt", &[], INT, &["present", "signed"]),
        (R::Class("IntegerAttr"), "getUInt", &[], INT, &["present", "unsigned"]),
        (R::Class("FloatAttr"), "getValueAsDouble", &[], Sort::Float(64), &["present", "float"]),
        (R::Class("StringAttr"), "strref", &[], Sort::String, &["string"]),
        (R::Class("StringAttr"), "str", &[], Sort::String, &["string"]),
        (R::Class("DenseElementsAttr"), "getNumElements", &[], INT, &["type_of", "element_count"]),
        (R::Class("DenseElementsAttr"), "getElementType", &[], Type, &["type_of", "element_type"]),
        (R::Class("ElementsAttr"), "getNumElements", &[], INT, &["type_of", "element_count"]),
        (R::Class("ElementsAttr"), "getElementType", &[], Type, &["type_of", "element_type"]),
        (R::Class("ElementsAttr"), "getShapedType", &[], Type, &["type_of"]),
        (R::BigInteger, "getSExtValue", &[], INT, &["present", "signed"]),
        (R::BigInteger, "getZExtValue", &[], INT, &["present", "unsigned"]),
        (R::BigInteger, "getBitWidth", &[], INT, &["type_of", "bit_width"]),
        (R::BigInteger, "isPowerOf2", &[], Bool, &["unsigned", "is_power_of_two"]),
        (R::BigFloat, "convertToDouble", &[], Sort::Float(64), &["present", "float"]),
        (R::BigFloat, "convertToFloat", &[], Sort::Float(32), &["present", "float"]),
        (R::HasType, "getType", &[], Type, &["type_of"]),
        (R::Value, "getDefiningOp", &[], Operation, &["defining_op"]),
        (R::Operation, "getOperation", &[], Operation, &[]),
        (R::Operation, "getParentOp", &[], Operation, &["parent_op"]),
        (R::Operation, "getOperands", &[], Sort::VALUES, &["operands"]),
        (R::Operation, "getOperand", &[INT], Value, &["operands", "at"]),
        (R::Operation, "getNumOperands", &[], INT, &["operands", "len"]),
        (R::Operation, "getOperandTypes", &[], Sort::TYPES, &["operands", "type_of"]),
        (R::Operation, "getResults", &[], Sort::VALUES, &["results"]),
        (R::Operation, "getResult", &[INT], Value, &["results", "at"]),
        (R::Operation, "getNumResults", &[], INT, &["results", "len"]),
        (R::Operation, "getResultTypes", &[], Sort::TYPES, &["results", "type_of"]),
        (R::Operation, "getOperand", &[], Value, &["operands", "front"]),
        (R::Operation, "getResult", &[], Value, &["results", "front"]),
        (R::Operation, "getType", &[], Type, &["results", "front", "type_of"]),
        (R::Operation, "getRegions", &[], Sort::List(&Region), &["regions"]),
        (R::Operation, "getRegion", &[INT], Region, &["regions", "at"]),
        (R::Operation, "getNumRegions", &[], INT, &["regions", "len"]),
        (R::Operation, "getSuccessor", &[INT], Block, &["successors", "at"]),
        (R::Operation, "getNumSuccessors", &[], INT, &["successors", "len"]),
        (R::Operation, "getAttr", &[Sort::String], Attribute, &["attribute"]),
        (R::Region, "getBlocks", &[], Sort::List(&Block), &["blocks"]),
        (R::Region, "hasOneBlock", &[], Bool, &["has_one_block"]),
        (R::Region, "getArguments", &[], Sort::VALUES, &["entry_arguments"]),
        (R::Region, "getArgument", &[INT], Value, &["entry_arguments", "at"]),
        (R::Region, "getNumArguments", &[], INT, &["entry_arguments", "len"]),
        (R::Region, "getArgumentTypes", &[], Sort::TYPES, &["entry_arguments", "type_of"]),
        (R::Block, "getOperations", &[], Sort::List(&Operation), &["operations"]),
        (R::Block, "getTerminator", &[], Operation, &["operations", "back"]),
        (R::Block, "getArguments", &[], Sort::VALUES, &["arguments"]),
        (R::Block, "getArgument", &[INT], Value, &["arguments", "at"]),
        (R::Block, "getNumArguments", &[], INT, &["arguments", "len"]),
        (R::Block, "getArgumentTypes", &[], Sort::TYPES, &["arguments", "type_of"]),
    ]
};

/// The methods of `Type` that hold of any of some classes.
const TYPE_TESTS: &[(&str, &[&str])] = &[
    ("isIndex", &["index"]),
    ("isFloat", &["float"]),
    ("isInteger", &["integer"]),
    ("isSignlessInteger", &["signless_integer"]),
    ("isSignedInteger", &["signed_integer"]),
    ("isUnsignedInteger", &["unsigned_integer"]),
    ("isSignless", &["signless_integer"]),
    ("isSigned", &["signed_integer"]),
    ("isUnsigned", &["unsigned_integer"]),
    ("isIntOrIndex", &["integer", "index"]),
    ("isIntOrFloat", &["integer", "float"]),
    ("isIntOrIndexOrFloat", &["integer", "index", "float"]),
    ("isSignlessIntOrIndex", &["signless_integer", "index"]),
    ("isSignlessIntOrFloat", &["signless_integer", "float"]),
    ("isSignlessIntOrIndexOrFloat", &["signless_integer", "index", "float"]),
];

pub(super) fn is_op_method(name: &str) -> bool {
    METHODS.iter().any(|method| method.0 == Receiver::Operation && method.1 == name)
}

impl Resolver<'_> {
    pub(super) fn method(
        &mut self,
        receiver: &Node,
        method: &Path,
        arguments: &[Node],
    ) -> Resolved {
        let receiver = match self.attribute_named_by(receiver) {
            // `$value.getType()` means the attribute, even if its accessor gives a number.
            Some(attribute) if method.name == "getType" => attribute,
            _ => self.value(receiver)?,
        };
        self.method_of(receiver, method, arguments)
    }

    pub(super) fn method_of(
        &mut self,
        receiver: Typed,
        method: &Path,
        arguments: &[Node],
    ) -> Resolved {
        let name = &*method.name;
        if arguments.is_empty()
            && let Some(member) = self.accessor(&receiver, name)
        {
            return Ok(member);
        }
        if !method.arguments.is_empty() && arguments.is_empty() {
            return self.template_method(receiver, name, &method.arguments);
        }
        let listed = METHODS.iter().find(|(own, own_name, parameters, ..)| {
            *own_name == name
                && parameters.len() == arguments.len()
                && self.receives(*own, &receiver.ty)
        });
        if let Some((_, _, parameters, result, functions)) = listed {
            let Some((last, before)) = functions.split_last() else { return Ok(receiver) };
            let mut operands =
                vec![before.iter().fold(receiver.expr, |value, function| value.pipe(function))];
            operands.extend(self.arguments(arguments, parameters)?);
            return Ok(Expr::call(last, operands).typed(*result));
        }
        let by_rule = match &receiver.ty {
            CppType::Type(_) => self.type_method(&receiver, name, arguments)?,
            CppType::BigInteger => self.integer_method(&receiver.expr, name, arguments)?,
            CppType::Optional(inner) => match (name, arguments) {
                ("has_value", []) => Some(self.truth(receiver.clone())?.typed(CppType::Bool)),
                ("value", []) => {
                    Some(receiver.expr.clone().pipe("present").typed((**inner).clone()))
                }
                ("value_or", [otherwise]) => {
                    let (is_present, otherwise) =
                        (self.truth(receiver.clone())?, self.expect(otherwise, inner)?);
                    Some(
                        Expr::choice(is_present, receiver.expr.clone(), otherwise)
                            .typed((**inner).clone()),
                    )
                }
                // `->`, which the syntax tree does not tell from `.`.
                _ => {
                    return self.method_of(
                        receiver.expr.typed((**inner).clone()),
                        method,
                        arguments,
                    );
                }
            },
            CppType::Attribute(class)
                if matches!(name, "getValue" | "asArrayRef") && arguments.is_empty() =>
            {
                self.scope.attribute_value(receiver.expr.clone(), class)
            }
            CppType::Operation if let ("hasAttr", [attribute]) = (name, arguments) => {
                let operands = [receiver.expr.clone(), self.expect(attribute, &CppType::String)?];
                Some(
                    Expr::call("attribute", operands)
                        .equals(Expr::NULL)
                        .negate()
                        .typed(CppType::Bool),
                )
            }
            _ => None,
        };
        if let Some(result) = by_rule {
            return Ok(result);
        }
        match self.list_method(&receiver, name, arguments)? {
            Some(result) => Ok(result),
            None => self.method_hook(receiver, name, arguments),
        }
    }

    fn receives(&self, receiver: Receiver, ty: &CppType) -> bool {
        let model = self.scope.model;
        match (receiver, ty) {
            (Receiver::Shaped, CppType::Type(Class::Any | Class::Builtin(_))) => true,
            (Receiver::Shaped, CppType::Type(Class::Def(id))) => model[*id].traits.iter().any(|own| {
                matches!(own.kind, TraitKind::Interface { interface, .. } if model[interface].cpp_name.matches("mlir::ShapedType"))
            }),
            (Receiver::Class(name), CppType::Type(Class::Builtin(class)) | CppType::Attribute(Class::Builtin(class))) => {
                class.name == name || class.view == Some(name)
            }
            (Receiver::Class("IntegerAttr"), CppType::Attribute(Class::Enum(_)))
            | (Receiver::Type, CppType::Type(_))
            | (Receiver::HasType, CppType::Attribute(_))
            | (Receiver::HasType | Receiver::Value, CppType::Value)
            | (Receiver::BigInteger, CppType::BigInteger)
            | (Receiver::BigFloat, CppType::BigFloat)
            | (Receiver::Operation, CppType::Operation)
            | (Receiver::Region, CppType::Region)
            | (Receiver::Block, CppType::Block) => true,
            _ => false,
        }
    }

    fn template_method(&self, receiver: Typed, name: &str, classes: &[Path]) -> Resolved {
        let holds = match (name, classes) {
            ("isa", _) => self.isa(receiver, classes)?,
            ("cast", [class]) => return self.cast(receiver, class),
            ("dyn_cast" | "dyn_cast_or_null", [class]) => return self.dyn_cast(receiver, class),
            ("hasTrait", [class]) => {
                receiver.expr.is(Test::Trait(last_segment(&class.name).into()))
            }
            ("hasPromiseOrImplementsInterface", [class]) => match self.scope.declared(class) {
                Some(Declared::Interface(id)) => receiver.expr.is(Test::Interface(id)),
                _ => self.isa(receiver, classes)?,
            },
            _ => return Err(Failure::Outside),
        };
        Ok(holds.typed(CppType::Bool))
    }

    fn type_method(
        &mut self,
        receiver: &Typed,
        name: &str,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        let ty = receiver.expr.clone();
        let is_own = self.receives(Receiver::Shaped, &receiver.ty);
        // `isSigned` and its like are `IntegerType`'s, and a dialect's type may have its own.
        let is_inherited = !matches!(name, "isSignless" | "isSigned" | "isUnsigned");
        let holds = match arguments {
            [] if let Some((_, classes)) =
                TYPE_TESTS.iter().find(|test| test.0 == name && (is_own || is_inherited)) =>
            {
                ty.with(Expr::any(classes.iter().map(|class| Expr::THIS.is(Test::Type(class)))))
            }
            [] if let Some(class) = name.strip_prefix("is").and_then(float_class) => {
                ty.is(Test::Type(class.test))
            }
            [width] if let Some(signedness) = integer_test(name) => {
                let width = self
                    .expect(width, &CppType::INT)?
                    .as_integer()
                    .and_then(|width| width.try_into().ok());
                ty.is(Test::Integer(signedness, width.ok_or(Failure::Outside)?))
            }
            [width] if name == "isFloat" => {
                let has_width =
                    ty.clone().pipe("bit_width").equals(self.expect(width, &CppType::INT)?);
                Expr::all([ty.is(Test::Type("float")), has_width])
            }
            [shape, element] if name == "cloneWith" && is_own => {
                let shape = self.expect(shape, &CppType::from(Sort::INTS).optional())?;
                let operands = [ty, shape, self.expect(element, &Sort::Type.into())?];
                return Ok(Some(Expr::call("clone_with", operands).typed(receiver.ty.clone())));
            }
            _ => return Ok(None),
        };
        Ok(Some(holds.typed(CppType::Bool)))
    }

    /// The comparisons of `APInt`.
    fn integer_method(
        &mut self,
        receiver: &Expr,
        name: &str,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        let (comparison, constant) = match (name, arguments) {
            ("isNegative", []) => ("slt", Some(0)),
            ("isNonNegative", []) => ("sge", Some(0)),
            ("isStrictlyPositive", []) => ("sgt", Some(0)),
            ("isNonPositive", []) => ("sle", Some(0)),
            ("isZero", []) => ("eq", Some(0)),
            ("isAllOnes", []) => ("eq", Some(-1)),
            ("isOne", []) => ("ueq", Some(1)),
            ("eq" | "ne" | "slt" | "sle" | "sgt" | "sge" | "ult" | "ule" | "ugt" | "uge", [_]) => {
                (name, None)
            }
            _ => return Ok(None),
        };
        let read = match (&comparison[..1], constant) {
            ("u", _) => "unsigned",
            // An unsigned attribute is never negative, whatever its first bit.
            ("s", Some(_)) => "int_value",
            _ => "signed",
        };
        let other = match constant {
            Some(constant) => Expr::integer(constant),
            None => match self.value(&arguments[0])? {
                Typed { expr, ty: CppType::BigInteger } => expr.pipe(read),
                other => self.convert(other, &CppType::INT)?,
            },
        };
        let value = receiver.clone().pipe(read);
        let holds = match comparison.trim_start_matches(['s', 'u']) {
            "eq" => value.equals(other),
            "ne" => value.equals(other).negate(),
            "lt" => Expr::call("lt", [value, other]),
            "le" => Expr::call("le", [value, other]),
            "gt" => Expr::call("lt", [other, value]),
            _ => Expr::call("le", [other, value]),
        };
        Ok(Some(holds.typed(CppType::Bool)))
    }

    fn list_method(
        &mut self,
        receiver: &Typed,
        name: &str,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        let is_string_attr = matches!(receiver.ty.class(), Some(Class::Builtin(class)) if class.value == Some(Sort::String));
        let (list, element) = if receiver.ty == CppType::String || is_string_attr {
            (self.convert(receiver.clone(), &CppType::String)?, CppType::Void)
        } else if let Ok(list) = self.elements(receiver.clone()) {
            list
        } else {
            return Ok(None);
        };
        Ok(Some(match (name, arguments, &element) {
            ("size" | "getSize", [], _) => list.pipe("len").typed(CppType::INT),
            ("empty", [], _) => list.pipe("len").equals(Expr::integer(0)).typed(CppType::Bool),
            ("starts_with" | "ends_with", [part], CppType::Void) => {
                let function = if name == "starts_with" { "starts_with" } else { "ends_with" };
                Expr::call(function, [list, self.expect(part, &CppType::String)?])
                    .typed(CppType::Bool)
            }
            (_, _, CppType::Void) => return Ok(None),
            ("front", [], _) => list.pipe("front").typed(element),
            ("back", [], _) => list.pipe("back").typed(element),
            ("getType" | "getTypes", [], CppType::Value) => list.pipe("type_of").typed(Sort::TYPES),
            ("drop_front" | "drop_back", [] | [_], _) => {
                let count = arguments
                    .first()
                    .map_or(Ok(Expr::integer(1)), |n| self.expect(n, &CppType::INT))?;
                let function = if name == "drop_front" { "drop_front" } else { "drop_back" };
                Expr::call(function, [list, count]).typed(element.list())
            }
            _ => return Ok(None),
        }))
    }

    fn method_hook(&mut self, receiver: Typed, name: &str, arguments: &[Node]) -> Resolved {
        let model = self.scope.model;
        let qualified = |name: &crate::ods::CppName| name.to_string().replacen("::mlir::", "", 1);
        let class = match (receiver.ty.class(), self.op) {
            (Some(Class::Builtin(class)), _) => class.name.into(),
            (Some(Class::Def(id)), _) => qualified(&model[*id].cpp_name),
            (Some(Class::Interface(id)), _) => qualified(&model[*id].cpp_name),
            (Some(Class::Undeclared(class)), _) => class.clone(),
            (None, Some(op)) if self.is_subject(&receiver) => qualified(&model[op].cpp_name),
            _ => return Err(Failure::Outside),
        };
        let mut operands = vec![receiver];
        operands.extend(self.values(arguments)?);
        self.call_hook(Some(class.trim_start_matches("::")), name, operands)
    }
}

/// The signedness that a method such as `isSignlessInteger(width)` asks for, if it asks for one.
fn integer_test(method: &str) -> Option<Option<Signedness>> {
    match method {
        "isInteger" => Some(None),
        "isSignlessInteger" => Some(Some(Signedness::Signless)),
        "isSignedInteger" => Some(Some(Signedness::Signed)),
        "isUnsignedInteger" => Some(Some(Signedness::Unsigned)),
        _ => None,
    }
}
