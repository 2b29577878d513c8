use insta::assert_snapshot;

use super::*;

const DEFS: &str = r#"
def Demo_Box : TypeDef<Demo, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$element_type, "unsigned":$space, ArrayRefParameter<"int64_t">:$dims);
  let assemblyFormat = "`<` $element_type `,` $space `,` $dims `>`";
}
def Demo_Integer : TypeDef<Demo, "Integer"> { let mnemonic = "int"; }
def Demo_Sized : TypeInterface<"Sized"> { let cppNamespace = "::mlir::demo"; }
def Demo_Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"Slow", 0>, I32EnumAttrCase<"Fast", 7>]> {
  let cppNamespace = "::mlir::demo";
}
def Demo_Side : I32Enum<"Side", "side", [I32EnumCase<"Left", 0>, I32EnumCase<"Right", 1>]> {
  let cppNamespace = "::mlir::demo";
}
def Demo_SideAttr : EnumAttr<Demo, Demo_Side, "side">;
"#;

/// Each line of `fragments`, and under it what `translate` makes of it.
fn table(fragments: &str, translate: impl Fn(&Model, Scope<'_>, &Text) -> String) -> String {
    let model = model(&Input::default(), DEFS);
    let translator = Translator::new(&model);
    let demo = model.dialect_named("demo").unwrap();
    let lines = fragments.lines().map(str::trim).filter(|line| !line.is_empty());
    let text = |line| Text::new(line, model[demo].def.span);
    lines
        .map(|line| {
            format!("{line}\n    {}\n", translate(&model, translator.scope(demo), &text(line)))
        })
        .collect()
}

fn predicates(on: On, fragments: &str) -> String {
    table(fragments, |model, scope, code| {
        let leaf = crate::ods::CppPred { code: code.clone(), embedded_rust: Vec::new() };
        show(model, &scope.predicate(&Pred::Cpp(leaf), on))
    })
}

#[test]
fn type_predicates() {
    let shown = predicates(
        On::Type,
        r"
        $_self.isSignlessInteger(/*width=*/32) || $_self.isBF16() || $_self.isIntOrIndex()
        ::llvm::isa<::mlir::IntegerType, IntegerType, demo::BoxType, Sized>($_self)
        cast<BoxType>($_self).getSpace() == 3 && cast<BoxType>($_self).getElementType().isF32()
        !llvm::is_contained(cast<BoxType>($_self).getDims().drop_front(), ShapedType::kDynamic)
        [](Type t) { return t.isF16() || t.isF32(); }(cast<ShapedType>($_self).getElementType())
        all_of(cast<TupleType>($_self).getTypes(), [&](Type t) { return t != $_self; })
        dyn_cast<VectorType>($_self) ? cast<VectorType>($_self).getRank() > 1 : true
        cast<VectorType>($_self).getRank() == 1 + 2 * 3 - (8 >> 2) - 0x1u
        [&] { auto v = cast<VectorType>($_self); if (v.isScalable()) return false; int64_t n = v.getRank(); return n < v.getDimSize(0); }()
        ",
    );
    assert_snapshot!(shown);
}

#[test]
fn a_test_of_a_range_wraps_only_what_is_unsigned() {
    let wraps = |fragment| predicates(On::Type, fragment).contains("wrap_unsigned");
    assert!(wraps("$_self.getIntOrFloatBitWidth() - 1 < 64"));
    assert!(wraps("4 <= ::llvm::cast<::mlir::TupleType>($_self).size() - 2"));
    assert!(!wraps("::llvm::cast<::mlir::ShapedType>($_self).getRank() - 1 < 4"));
    assert!(!wraps("$_self.getIntOrFloatBitWidth() - 1 == 7"));
}

#[test]
fn attribute_predicates() {
    let shown = predicates(
        On::Attribute,
        r#"
        isa<ModeAttr>($_self) && cast<ModeAttr>($_self).getValue() == Mode::Fast
        cast<SideAttr>($_self).getValue() != ::mlir::demo::Side::Left
        cast<IntegerAttr>($_self).getValue().eq(::llvm::APInt(8, 255))
        !(cast<IntegerAttr>($_self).getValue().getZExtValue() & (~(1u|4u)))
        cast<StringAttr>($_self).getValue() == "a \"b\" (" && !cast<StringAttr>($_self).empty()
        cast<IntegerAttr>(cast<ArrayAttr>($_self)[1]).getInt() >= -2
        cast<FloatAttr>($_self).getValueAsDouble() < 1e-3
        $_self == $_builder.getI32IntegerAttr(4)
        "#,
    );
    assert_snapshot!(shown);
}

#[test]
fn hooks_are_small_typed_and_shared() {
    let shown = predicates(
        On::Type,
        r"
        $_self.isF32() || ::mlir::LLVM::isCompatibleType($_self)
        LLVM::isCompatibleType(cast<VectorType>($_self).getElementType())
        other::isCompatibleType($_self)
        isa<spirv::PointerType>($_self) && cast<spirv::PointerType>($_self).getPointeeType().isF32()
        fir::getBoxRank($_self) != 0
        cast<BoxType>($_self).isMutable()
        $_self.isIndex() && getEncoding($_self).isSlice()
        [](Type element) { return element.isF32() || width(element) > kLimit; }($_self)
        [&] { for (Type t : parts($_self)) if (!t) return false; return true; }()
        $_self.isF32(
        ",
    );
    assert_snapshot!(shown);
}

#[test]
fn builder_calls() {
    let shown = table(
        r"
        $_builder.getIntegerType(8, /*isSigned=*/false)
        $_builder.getType<::mlir::Float8E5M2Type>()
        ::mlir::VectorType::get({4, 2}, $_builder.getBF16Type());
        $_builder.getType<IntegerType>()
        BoxType::get($_builder.getContext(), $_builder.getI1Type(), 2, {})
        BoxType::get($_builder.getIndexType())
        gpu::AsyncTokenType::get($_builder.getContext())
        ",
        |model, scope, call| show(model, &scope.builder_call(call)),
    );
    assert_snapshot!(shown);
}

#[test]
fn cpp_types() {
    let shown = table(
        r"
        unsigned long long
        ::std::optional< ::llvm::ArrayRef<int8_t> >
        const ::llvm::SmallVector<std::string, 4> &
        ::llvm::SmallVectorImpl<::mlir::Value> &
        ::mlir::Operation *
        IntegerType
        ::mlir::IntegerType
        Side
        DIScopeAttr
        sparse::LevelType
        function_ref<bool(Value)>
        ",
        |model, scope, text| match scope.cpp_type(text) {
            CppType::Type(Class::Builtin(class)) => format!("builtin {}", class.name),
            CppType::Type(Class::Def(id)) => model[id].cpp_name.to_string(),
            CppType::Enum(id) => model[id].cpp_name.to_string(),
            ty => format!("{ty:?}"),
        },
    );
    assert_snapshot!(shown);
}

#[test]
fn defaults_fit_misfit_or_are_hooks() {
    let op = r#"def Demo_AOp : Demo_Op<"a"> { let arguments = (ins
        DefaultValuedAttr<I64Attr, "static_cast<uint64_t>(-1)">:$wrapped,
        DefaultValuedAttr<I64Attr, "~0u">:$unsigned,
        DefaultValuedAttr<F32Attr, "1">:$float,
        DefaultValuedStrAttr<StrAttr, "x">:$text,
        DefaultValuedAttr<I64ArrayAttr, "{1, 2}">:$array,
        DefaultValuedAttr<DenseI32ArrayAttr, "{}">:$dense,
        DefaultValuedAttr<Demo_Mode, "Mode::Fast">:$mode,
        DefaultValuedAttr<Demo_SideAttr, "::mlir::demo::Side::Right">:$side,
        UnitAttr:$unit,
        DefaultValuedProp<I32Prop, "3">:$prop,
        OptionalProp<I64Prop>:$optional,
        DefaultValuedAttr<I32Attr, "kDefaultTile">:$constant,
        DefaultValuedAttr<I32Attr, "defaultTile()">:$call,
        DefaultValuedStrAttr<I32Attr, "four">:$kind,
        DefaultValuedAttr<I32Attr, "1.5">:$fraction,
        DefaultValuedAttr<I8Attr, "256">:$range,
        DefaultValuedAttr<UI8Attr, "-1">:$sign,
        DefaultValuedAttr<StrAttr, "0">:$number,
        DefaultValuedAttr<Demo_Mode, "Mode::Quick">:$case,
        DefaultValuedAttr<Demo_SideAttr, "Mode::Fast">:$other,
        DefaultValuedAttr<ConfinedAttr<I32Attr, [IntMinValue<1>]>, "0">:$confined,
        DefaultValuedAttr<ConfinedAttr<I64ArrayAttr, [ArrayCount<2>]>, "{1}">:$short);
    }"#;
    let shown = listing(&format!("{DEFS}{op}"), |label| label.ends_with("defaults to"));
    assert_snapshot!(shown);
}

#[test]
fn op_predicates_name_members() {
    let op = r#"def Demo_AOp : Demo_Op<"a", [
        AllTypesMatch<["lhs", "result"]>,
        OptionalTypesMatchWith<"mask", "lhs", "lhs_mask", "cast<VectorType>($_self).cloneWith({}, $_builder.getI1Type())">,
        RangedTypesMatchWith<"rest", "lhs", "rest", "cast<FunctionType>($_self).getInputs()">,
        TypesMatchWith<"helper", "lhs", "result", "getI1SameShape($_self)">,
        PredOpTrait<"getters", CPred<"getPos() % 2 == 0 && getModeAttr() && $mode == Mode::Fast">>,
        PredOpTrait<"region", CPred<"$body.getNumArguments() == $_op.getNumOperands()">>,
        PredOpTrait<"parent", CPred<"isa<AOp>($_op.getParentOp())">>,
        PredOpTrait<"own", CPred<"getSourceType().getRank() < getLimit()">>,
        PredOpTrait<"inlined", CPred<"getLanes() > 1">>,
        PredOpTrait<"rust", SubstLeaves<"$_self", "$lhs.getType()", RustPred<"is_small(cx, this)">>>,
        AttrSizedOperandSegments]> {
      let arguments = (ins AnyType:$lhs, Optional<AnyType>:$lhs_mask, Variadic<AnyType>:$rest,
                           DefaultValuedAttr<I32Attr, "2">:$pos, OptionalAttr<Demo_Mode>:$mode);
      let results = (outs AnyType:$result);
      let regions = (region SizedRegion<1>:$body);
      let extraClassDeclaration = [{
        VectorType getLhsType() { return ::llvm::cast<VectorType>(getLhs().getType()); }
        int64_t getLanes() const { return getLhsType().getNumElements(); }
        int64_t getLimit() { return getLimit() + 1; }
      }];
    }"#;
    let shown = listing(&format!("{DEFS}{op}"), |_| true);
    assert_snapshot!(shown);
}

#[test]
fn a_shared_subject_is_computed_once() {
    let op = r#"def Demo_AOp : Demo_Op<"a"> {
      let arguments = (ins Complex<AnyTypeOf<[F32, F64]>>:$complex, VectorOfAnyRankOf<[I8, RustType]>:$vector);
    }"#;
    let rust = r#"def RustType : Type<RustPred<"is_small(cx, this)">, "small">;"#;
    let shown = listing(&format!("{rust}{op}"), |label| label.ends_with("is"));
    assert_snapshot!(shown);
}

#[test]
fn text_of_any_depth_becomes_a_hook() {
    let deep = 2_000;
    for (open, middle, close) in [
        ("(", "true", ")"),
        ("(", "", ""),
        ("!", "true", ""),
        ("a<", "b", ">"),
        ("a ? ", "b", " : c"),
        ("", "$_self", ".f()"),
        ("", "1", " + 1"),
        ("[] { return ", "1", "; }()"),
        ("f(\")\", /*)*/ ", "1", ")"),
    ] {
        let text = format!("{}{middle}{}", open.repeat(deep), close.repeat(deep));
        let shown = predicates(On::Type, &text);
        assert!(shown.lines().nth(1).unwrap().trim().starts_with("hook:"), "{open}{middle}{close}");
    }
    // As deep as the subset goes, with a failure at the bottom for a parser to backtrack over.
    let text = format!("{}1 +{}", "(f(".repeat(23), "))".repeat(23));
    assert!(predicates(On::Type, &text).ends_with("hook:holds[Type]->Bool(this)\n"));
    let text = format!("{}$_self.isF32(){}", "(!(".repeat(23), "))".repeat(23));
    assert!(predicates(On::Type, &text).contains("Not(is:f32)"));
}
