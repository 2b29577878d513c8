//! What valid definitions mean in the model.

mod refusals;

use opgen_tablegen::Sources;

use super::format::{ElementKind, TypeSource};
use super::*;
use crate::load::Input;

fn load(text: &str) -> (Model, Vec<Finding>, Sources) {
    let loaded = Input::default().loader().load_text("test.td", text);
    let records = loaded.records.unwrap_or_else(|| panic!("{:#?}", loaded.diagnostics));
    let (model, findings) = read(&records);
    (model, findings, loaded.sources)
}

/// The model of `defs`, which may use the dialect `D`.
fn model(defs: &str) -> Model {
    let header = r#"
        include "mlir/IR/EnumAttr.td"
        include "mlir/Interfaces/InferTypeOpInterface.td"
        include "mlir/Interfaces/SideEffectInterfaces.td"
        include "opgen/Rust.td"
        def D : Dialect { let name = "d"; let cppNamespace = "::outer::d"; }
    "#;
    let (model, findings, _) = load(&format!("{header}{defs}"));
    assert!(findings.is_empty(), "{findings:#?}");
    model
}

fn debug(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

#[test]
fn an_op_has_its_names_and_members_in_order() {
    let model = model(
        r#"def D_SwitchOp : Op<D, "switch", [AttrSizedOperandSegments]> {
             let arguments = (ins Arg<Optional<I32>, "the flag", [MemRead]>:$flag, I64Prop:$weight,
                                  VariadicOfVariadic<AnyType, "sizes">:$cases, DenseI32ArrayAttr:$sizes);
             let results = (outs I1, Variadic<I32>:$rest);
             let extraClassDeclaration = [{ static StringRef getDefaultDialect() {
               return "func";
             } }];
             DerivedAttr count = DerivedAttr<"int", "return 1;">;
           }"#,
    );
    let op = &model.ops[0];
    assert_eq!((&*op.name, &*op.cpp_name.to_string()), ("d.switch", "::outer::d::SwitchOp"));
    assert_eq!(
        debug(op.members().collect::<Vec<_>>()),
        r#"[(Operand(0), "flag"), (Property(0), "weight"), (Operand(1), "cases"), (Attribute(0), "sizes"), (Result(1), "rest")]"#
    );
    assert_eq!((op.operand_sizing, op.result_sizing), (Sizing::Segments, Sizing::OneVariable(1)));
    assert_eq!(op.operands[1].arity, Arity::VariadicOfVariadic { sizes: 0 });
    let flag = &op.operands[0];
    assert_eq!(
        (flag.arity, &*flag.summary, &flag.effects[0].kind),
        (Arity::Optional, "the flag", &EffectKind::Read)
    );
    assert!(model[flag.constraint].builder_call.is_some());
    assert_eq!(op.default_dialect.as_deref(), Some("func"));
    assert_eq!(op.derived_attributes[0].name, "count");
}

#[test]
fn traits_are_flat_and_name_ops_as_cpp_would() {
    let model = model(
        r#"def Base : OpInterface<"Base">;
           def Derived : OpInterface<"Derived", [Base]>;
           def Other_YieldOp : Op<D, "other"> { let cppNamespace = "::elsewhere"; }
           def LoopOp : Op<D, "loop", [SingleBlockImplicitTerminator<"YieldOp">, Derived, NoMemoryEffect,
                                       DeclareOpInterfaceMethods<Base, ["f"]>, ParentOneOf<["d::LoopOp", "Absent"]>,
                                       ParamNativeOpTrait<"Sized", "Pair<1, 2>, 3">]>;
           def YieldOp : Op<D, "yield">;"#,
    );
    let traits = model.ops[1].traits.iter().map(|item| match &item.kind {
        TraitKind::Native(native) => format!("{} {:?}", native.name, native.parameters),
        TraitKind::Interface { interface, declared_methods } => {
            format!("{} {declared_methods:?}", model[*interface].def.name)
        }
        kind => debug(kind),
    });
    assert_eq!(
        traits.collect::<Vec<_>>(),
        [
            "::mlir::OpTrait::SingleBlock []",
            r#"ImplicitTerminator(OpRef { cpp_class: "YieldOp", op: Some(OpId(2)) })"#,
            r#"Base Some(["f"])"#,
            "Derived None",
            "Effects([])",
            r#"HasParent([OpRef { cpp_class: "d::LoopOp", op: Some(OpId(1)) }, OpRef { cpp_class: "Absent", op: None }])"#,
            r#"::mlir::OpTrait::Sized ["Pair<1, 2>", "3"]"#,
        ]
    );
}

#[test]
fn result_types_are_inferred_in_order_of_dependence() {
    let inference = |traits: &str, results: &str| {
        let model = model(&format!(
            r#"def X : Op<D, "x", [{traits}]> {{
                 let arguments = (ins Optional<AnyType>:$maybe, AnyType:$a);
                 let results = (outs {results});
               }}"#
        ));
        match &model.ops[0].inference {
            Inference::Derived { steps, .. } => debug(steps),
            other => debug(other),
        }
    };
    let chain = r#"AllTypesMatch<["r", "s"]>, TypesMatchWith<"", "a", "s", "f($_self)">"#;
    assert_eq!(
        inference(chain, "AnyType:$r, AnyType:$s"),
        r#"[(1, Transformed { source: Operand(1), transformer: "f($_self)" }), (0, SameAs(Result(1)))]"#
    );
    assert_eq!(
        inference(r#"AllTypesMatch<["a", "r", "maybe"]>"#, "AnyType:$r"),
        "[(0, SameAs(Operand(1)))]"
    );
    assert_eq!(inference("SameOperandsAndResultType", "I32:$r"), "[(0, SameAs(Operand(1)))]");
    assert_eq!(inference("", "I32:$r"), "[(0, Built)]");
    assert_eq!(inference("", "I32:$r, AnyType:$s"), "None");
    assert_eq!(inference("", "Optional<I32>:$r"), "None");
    assert_eq!(inference("InferTypeOpInterface", "I32:$r"), "Hook");
    assert_eq!(inference("InferTypeOpAdaptor", "AnyType:$r"), "Hook");
}

#[test]
fn a_format_knows_where_each_type_comes_from() {
    let model = model(
        r#"def X : Op<D, "x", [AllTypesMatch<["a", "b"]>, TypesMatchWith<"", "value", "r", "f($_self)">]> {
             let arguments = (ins AnyType:$a, AnyType:$b, I1:$c, AnyAttr:$extra, AnyAttr:$value);
             let results = (outs AnyType:$r);
             let assemblyFormat = "$value `,` $a `,` $b `,` $c attr-dict `:` qualified(type($b))";
           }"#,
    );
    let format = model.ops[0].syntax.format().unwrap();
    assert_eq!(debug(&format.operand_types), "[Rule(SameAs(Operand(1))), Spelled, Rule(Built)]");
    assert!(matches!(
        format.result_types[..],
        [TypeSource::Rule(TypeRule::Transformed { source: Member::Attribute(1), .. })]
    ));
    assert_eq!(format.bound_attributes, [1]);
    assert_eq!(
        debug(&format.elements.last().unwrap().kind),
        "Type { of: Operand(1), qualified: true }"
    );
}

#[test]
fn elements_point_into_concatenated_strings() {
    let (model, _, sources) = load(
        "include \"mlir/IR/OpBase.td\"\n\
         def D : Dialect { let name = \"d\"; }\n\
         class Base<string more> : Op<D, \"x\"> { let assemblyFormat = \"`a` \" # more; }\n\
         def X : Base<[{ oilist(`b`)\r\n\tattr-dict }]>;",
    );
    let elements = &model.ops[0].syntax.format().unwrap().elements;
    let places = elements
        .iter()
        .map(|element| sources.locate(element.span))
        .map(|at| (at.line, at.column, at.range.len()));
    assert_eq!(places.collect::<Vec<_>>(), [(3, 62, 3), (4, 17, 11), (5, 2, 9)]);
    assert!(matches!(&elements[1].kind, ElementKind::OiList(clauses) if clauses[0].keyword == "b"));
}

#[test]
fn substitutions_reach_cpp_and_rust_leaves() {
    let model = model(
        r#"defvar inner = SubstLeaves<"$_self", "g($_self)", Or<[CPred<"p($_self)">, Neg<RustPred<"one">>]>>;
           defvar wrapped = Concat<"all(", And<[RustPred<"two">, Concat<"any(", inner, ")">]>, ", $_self)">;
           def X : Op<D, "x"> {
             let arguments = (ins Type<SubstLeaves<"$_self", "f($_self)", And<[inner, wrapped]>>>:$a);
           }"#,
    );
    let Pred::All(parts) = &model[model.ops[0].operands[0].constraint].predicate else { panic!() };
    assert_eq!(
        debug(&parts[0]),
        r#"Any([Cpp(CppPred { code: "(p(g(f($_self))))", embedded_rust: [] }), Not(Rust(RustPred { expr: "one", subject: "g(f($_self))" }))])"#
    );
    let Pred::Cpp(wrapped) = &parts[1] else { panic!() };
    assert_eq!(debug(&wrapped.embedded_rust), r#"["two", "one"]"#);
    assert_eq!(
        wrapped.code,
        "all(((opgenRustPredicate0(f($_self))) && \
         (any((((p(g(f($_self))))) || (!(opgenRustPredicate1(g(f($_self))))))))), f($_self))"
    );
}

#[test]
fn attributes_see_through_their_wrappers_to_enums() {
    let model = model(
        r#"def Read : I32BitEnumAttrCaseBit<"Read", 0, "r">;
           def Write : I32BitEnumAttrCaseBit<"Write", 1, "w">;
           def Access : I32BitEnumAttr<"Access", "", [I32BitEnumAttrCaseNone<"None">, Read, Write,
                                                     I32BitEnumAttrCaseGroup<"All", [Read, Write]>]>;
           def AccessAttr : EnumAttr<D, Access, "access">;
           def X : Op<D, "x"> {
             let arguments = (ins OptionalAttr<Access>:$old, DefaultValuedAttr<AccessAttr, "{}">:$new,
                                  ConfinedAttr<OptionalAttr<UnitAttr>, []>:$unit, OptionalAttr<Access>:$same);
           }"#,
    );
    let constraints: Vec<_> =
        model.ops[0].attributes.iter().map(|attribute| attribute.constraint).collect();
    let facts = constraints
        .iter()
        .map(|&id| (model[id].kind, model[id].is_optional, model[id].may_be_omitted()));
    assert_eq!(
        facts.take(3).collect::<Vec<_>>(),
        [
            (AttrKind::Enum(EnumId(0)), true, true),
            (AttrKind::Def(DataDefId(0)), false, true),
            (AttrKind::Unit, true, true)
        ]
    );
    assert_eq!(constraints[0], constraints[3]);
    assert_eq!(model.data_defs[0].enumeration, Some(EnumId(0)));
    assert_eq!(debug(&model.data_defs[0].parameters[0].syntax), "EnumKeywords(EnumId(0))");
    let cases = model.enums[0].cases.iter().map(|case| (case.spelling.as_str(), case.value));
    assert_eq!(cases.collect::<Vec<_>>(), [("None", 0), ("r", 1), ("w", 2), ("All", 3)]);
}

#[test]
fn properties_and_parameters_tell_their_own_cpp_from_the_preludes() {
    let model = model(
        r#"def Hex : IntProp<"uint8_t"> { let printer = "printHex($_printer, $_storage)"; }
           def Upper : StringRefParameter { let printer = "printUpper($_printer, $_self)"; }
           def X : Op<D, "x"> {
             let arguments = (ins UnitProp:$a, OptionalProp<I64Prop>:$b, OptionalProp<BoolProp, 0>:$c,
                                  IntArrayProp<I32Prop>:$d, DefaultValuedProp<Hex, "1">:$e, Property<"Foo">:$f);
           }
           def T : TypeDef<D, "T"> {
             let mnemonic = "t";
             let parameters = (ins StringRefParameter<>:$a, Upper:$b, AnyFloat:$c);
             let assemblyFormat = "params";
           }"#,
    );
    let properties = model.ops[0].properties.iter().map(|property| &model[property.constraint]);
    assert_eq!(
        properties
            .map(|property| format!("{:?} {}", property.kind, property.has_own_syntax))
            .collect::<Vec<_>>(),
        [
            "Unit false",
            "Optional { value: Integer { width: 64, is_signed: true }, delegates_syntax: true } false",
            "Optional { value: Bool, delegates_syntax: false } false",
            "Array { element: Integer { width: 32, is_signed: true }, is_dense: true } false",
            "Integer { width: 8, is_signed: false } true",
            "Other false",
        ]
    );
    let [plain, upper, float] = &model.data_defs[0].parameters[..] else { panic!() };
    assert!(matches!(plain.syntax, ParameterSyntax::String));
    assert!(matches!(upper.syntax, ParameterSyntax::Cpp));
    assert!(matches!(float.constraint, Some(ParameterConstraint::Type(_))));
}

#[test]
fn a_container_has_the_cpp_of_its_element() {
    let model = model(
        r#"def Hex : IntProp<"int32_t"> { let printer = "printHex($_printer, $_storage)"; }
           def Named : IntProp<"int32_t"> { let convertToAttribute = "return name($_storage);"; }
           def Unused : DefaultValuedProp<I32Prop, "0"> { let printer = "hex($_storage)"; }
           def X : Op<D, "x"> {
             let arguments = (ins ArrayProp<I32Prop>:$a, ArrayProp<Hex>:$b, OptionalProp<ArrayProp<Hex>>:$c,
                                  OptionalProp<DefaultValuedProp<Named, "1">>:$d, IntArrayProp<Named>:$e,
                                  OptionalProp<UnitProp>:$f, OptionalProp<BoolProp>:$g);
           }"#,
    );
    let properties = model.ops[0].properties.iter().map(|property| &model[property.constraint]);
    let own: Vec<_> = properties.map(|it| (it.has_own_syntax, it.has_own_conversion)).collect();
    let (neither, syntax) = ((false, false), (true, false));
    assert_eq!(own, [neither, syntax, syntax, (false, true), neither, syntax, neither]);
}

#[test]
fn a_default_dialect_outlives_an_ops_own_cpp() {
    let model = model(
        r#"include "opgen/Rust.td"
           def X : Op<D, "x">, DefaultDialect<"d"> { let extraClassDeclaration = "int more();"; }"#,
    );
    assert_eq!(model.ops[0].default_dialect.as_deref(), Some("d"));
}
