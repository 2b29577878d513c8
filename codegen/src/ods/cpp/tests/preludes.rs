//! Nothing that MLIR's own `.td` files offer needs a hook.

use std::process::Command;

use super::*;

/// One use of each class that holds C++ of its own. Named constraints are found from the records.
const CLASSES: &str = r#"
def Demo_Sized : TypeInterface<"Sized">;
def Demo_Unit : AttrInterface<"Unit">;
def Demo_Bits : I32BitEnumAttr<"Bits", "bits", [I32BitEnumAttrCaseNone<"None">, I32BitEnumAttrCaseBit<"A", 0>]>;
def Demo_Plain : I32EnumAttr<"Plain", "plain", [I32EnumAttrCase<"A", 0>]> { let genSpecializedAttr = 0; }
def Demo_Side : I32Enum<"Side", "side", [I32EnumCase<"Left", 0>]>;
def Demo_TypesOp : Demo_Op<"types"> {
  let arguments = (ins
    Complex<F32>, OpaqueType<"x", "y", "z">, VectorOfRankAndType<[2], [SI8]>, VectorOfLengthAndType<[2], [UI8]>,
    VectorOfMinMaxLengthAndType<1, 4, [AnyI8]>, FixedVectorOfShapeAndType<[2, 2], I8>, ScalableVectorOfLength<[4]>,
    VectorWithTrailingDimScalableOfSizeAndType<[4], [F32]>, ShapedTypeWithNthDimOfSize<0, [1, 2]>,
    Non0RankedTensorOf<[I1]>, StaticShapeMemRefOf<[I1]>, StridedMemRefRankOf<[F32], [2]>, TupleOf<[I1]>,
    NestedTupleOf<[I1]>, Type<HasPromiseOrImplementsTypeInterface<Demo_Sized>>);
  let regions = (region SizedRegion<1>, MinSizedRegion<1>, MaxSizedRegion<1>);
}
def Demo_AttributesOp : Demo_Op<"attributes"> {
  let arguments = (ins
    TypedStrAttr<I32>:$a, TypeAttrOf<FunctionType>:$b, IntElementsAttrOf<8>:$c,
    DefaultValuedAttr<RankedI32ElementsAttr<[2]>, "{1, 2}">:$d, DefaultValuedAttr<RankedF32ElementsAttr<[1]>, "0.5f">:$e,
    ConfinedAttr<I32Attr, [IntNEQValue<3>, IntMinValue<1>, IntMaxValue<8>, IntNonNegative, IntPositive, IntPowerOf2,
                           IntIsOneOf<[1, 2]>, ConstantAttr<I32Attr, "2">]>:$f,
    ConfinedAttr<I64ArrayAttr, [ArrayMinCount<1>, ArrayMaxCount<2>, ArrayCount<2>, IntArrayNthElemEq<0, 1>,
                                IntArrayNthElemInRange<1, 0, 4>]>:$g,
    ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<2>, DenseArrayStrictlyPositive<DenseI64ArrayAttr>,
                                     DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$h,
    ConfinedAttr<AnyAttr, [ConstF32Attr<"1.0">, ConstantStrAttr<StrAttr, "x">, ConstUnitAttr, ConstBoolAttrTrue,
                           IsNullAttr, PromisedAttrInterface<Demo_Unit>]>:$i,
    DefaultValuedAttr<Demo_Bits, "Bits::None">:$j, DefaultValuedAttr<Demo_Plain, "Plain::A">:$k,
    DefaultValuedAttr<StrArrayAttr, "{\"a\"}">:$l, DefaultValuedAttr<FlatSymbolRefAttr, "\"f\"">:$m,
    DefaultValuedAttr<DictionaryAttr, "{}">:$n, DefaultValuedAttr<TypeAttr, "$_builder.getI1Type()">:$o);
}
def Positive : ConfinedProp<I64Prop, CPred<"$_self > 0">>;
def Demo_PropertiesOp : Demo_Op<"properties"> {
  let arguments = (ins
    ArrayProp<Positive>:$a, IntArrayProp<Positive>:$b, OptionalProp<Positive>:$c, ArrayProp<ArrayProp<Positive>>:$d,
    ArrayProp<ConfinedProp<StringProp, CPred<"!$_self.empty()">>>:$e, ConstantProp<BoolProp, "true">:$f, UnitProp:$g,
    DefaultValuedProp<EnumProp<Demo_Side>, "Side::Left">:$h, DefaultValuedProp<StringProp, "\"x\"">:$i);
}
def Demo_TraitsOp : Demo_Op<"traits", [
    AllElementCountsMatch<["a", "r"]>, AllElementTypesMatch<["a", "r"]>, AllRanksMatch<["a", "r"]>,
    AllShapesMatch<["a", "r"]>, AllTypesMatch<["a", "r"]>, AllTypeIDsMatch<["a", "r"]>,
    ShapedTypeMatchesElementCountAndTypes<"r", "rest">, InputMatchesTypes<["a"], [I1]>, TypeIs<"a", I1>,
    ElementTypeIs<"a", I1>, OptionalTypesMatchWith<"", "a", "r", "$_self">,
    PredOpTrait<"", And<[TCopVTEtIs<0, I1>, TCopVTEtIsSameAs<0, 1>, TCresIsSameAsOpBase<0, 0>,
                         TCresVTEtIsSameAsOp<0, 0>, TCOpIsBroadcastableToRes<0, 0>, TCopVTEtAreSameAt<[0, 1]>]>>]> {
  let arguments = (ins AnyType:$a, Variadic<AnyType>:$rest);
  let results = (outs AnyType:$r);
}
"#;

const INCLUDES: &str = r#"
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/IR/SymbolInterfaces.td"
"#;

fn assert_no_hooks(input: &Input) {
    let prelude =
        input.loader().load_text("prelude.td", format!("{DIALECT}{INCLUDES}")).records.unwrap();
    let named = prelude
        .derived_from("Type")
        .chain(prelude.derived_from("Attr"))
        .filter(|def| !def.is_anonymous());
    let mut text = format!("{INCLUDES}{CLASSES}");
    for def in named {
        writeln!(
            text,
            r#"def Uses{0}Op : Demo_Op<"{0}"> {{ let arguments = (ins {0}:$x); }}"#,
            def.name()
        )
        .unwrap();
    }
    let model = model(input, &text);
    assert!(model.ops.len() > 150);
    let translator = Translator::new(&model);
    let mut untranslated = Vec::new();
    for id in (0..model.ops.len()).map(OpId) {
        for (label, expr) in fragments_of(&translator, id) {
            let problems = match expr {
                Ok(expr) => expr.hooks().map(|hook| hook.cpp.clone()).collect(),
                Err(misfit) => vec![misfit.message],
            };
            untranslated.extend(
                problems.iter().map(|problem| format!("{} {label}: {problem}", model[id].name)),
            );
        }
    }
    assert!(untranslated.is_empty(), "{}", untranslated.join("\n"));
}

#[test]
fn the_embedded_prelude_needs_no_hook() {
    assert_no_hooks(&Input::default());
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvms_prelude_needs_no_hook() {
    let output = Command::new("llvm-config-22")
        .arg("--includedir")
        .output()
        .expect("llvm-config-22 is on the PATH");
    let include_dir = String::from_utf8(output.stdout).unwrap().trim().into();
    assert_no_hooks(&Input { include_dirs: vec![include_dir], ..Input::default() });
}
