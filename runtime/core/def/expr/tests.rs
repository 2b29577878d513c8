use super::prelude::*;
use crate::attributes::IntegerAttr;
use crate::def::{Codec, DataDef, DataSyntax, ParamDef};
use crate::{Attribute, Context, Type};

static BOX: DataDef = DataDef {
    dialect: "demo",
    mnemonic: "box",
    params: &[
        ParamDef::new("shape", "ArrayRef<int64_t>", Codec::List(&Codec::Signed(64))),
        ParamDef::new("element_type", "Type", Codec::Type),
    ],
    traits: &["ShapedType", "demo::Sized"],
    ..DataDef::EMPTY
};
static TEXT: DataDef =
    DataDef { dialect: "demo", mnemonic: "text", syntax: DataSyntax::Opaque, ..DataDef::EMPTY };

const RANK: Expr = Call(f::rank, &[This]);
const INVALID: Expr = Call(f::div, &[Int(1), Int(0)]);

fn context() -> Context {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    cx
}

fn ty(cx: &Context, text: &str) -> Type {
    Type::parse(cx, text).unwrap()
}

/// Which of the types the predicate holds of.
#[track_caller]
fn check(predicate: &Expr, accepted: &[&str], refused: &[&str]) {
    let cx = context();
    for (types, expected) in [(accepted, true), (refused, false)] {
        for text in types {
            assert_eq!(predicate.holds(&cx, ty(&cx, text)), expected, "{text}");
        }
    }
}

/// A constraint and its negation both hold if it is unknown, and neither does if it is invalid.
#[test]
fn logic_has_unknown_and_invalid() {
    static CASES: &[(Expr, &str)] = &[
        (Unknown, "unknown"),
        (INVALID, "invalid"),
        (All(&[Unknown, Int(0)]), "false"),
        (All(&[Unknown, Int(1)]), "unknown"),
        (All(&[Int(0), INVALID]), "false"),
        (All(&[Unknown, INVALID]), "unknown"),
        (All(&[Int(1), INVALID]), "invalid"),
        (Any(&[Unknown, Int(1)]), "true"),
        (Any(&[Unknown, Int(0)]), "unknown"),
        (Any(&[INVALID, Int(1)]), "true"),
        (Any(&[INVALID, Unknown]), "unknown"),
        (If(&Unknown, &Int(0), &Int(0)), "unknown"),
        (Call(f::eq, &[Unknown, Int(0)]), "unknown"),
        (Call(f::at, &[List(&[Int(1)]), Int(-1)]), "invalid"),
        (Call(f::signless_type, &[Int(1 << 30)]), "invalid"),
        (Call(f::type_of, &[Null]), "unknown"),
        (Every(&List(&[Int(1), Unknown]), &This), "unknown"),
        (With(&Int(2), &Every(&List(&[Int(0), Int(1)]), &Call(f::lt, &[This, Outer(1)]))), "true"),
        (Outer(1), "invalid"),
    ];
    let cx = context();
    for (position, (expr, expected)) in CASES.iter().enumerate() {
        let found =
            match (expr.holds(&cx, Type::index(&cx)), Not(expr).holds(&cx, Type::index(&cx))) {
                (true, false) => "true",
                (false, true) => "false",
                (true, true) => "unknown",
                (false, false) => "invalid",
            };
        assert_eq!(found, *expected, "case {position}");
    }
}

#[test]
fn unregistered_types_have_every_interface_and_no_class() {
    check(&Implements("Sized"), &["!other.ptr"], &["i32"]);
    check(
        &Any(&[Signless(32), IsType(is::shaped), IsType(is::float)]),
        &["i32", "f16"],
        &["si32", "!other.ptr"],
    );
    check(
        &HasTrait("ValueSemantics"),
        &["tensor<*xi1>", "vector<1xi1>"],
        &["memref<1xi1>", "!other.ptr"],
    );
    check(&MayBeOf(None), &["!other.ptr"], &["f32"]);
    check(&MayBeOf(Some("demo")), &["!demo.x"], &["!other.x", "f32"]);
}

#[test]
fn a_def_carried_as_text_is_known_by_its_mnemonic() {
    check(
        &IsDef(&TEXT),
        &["!demo.text", "!demo.text<1>", "!demo<text 1>"],
        &["!demo.texts", "!other.text", "i1"],
    );
    static FIRST: Expr = Call(f::eq, &[Param(&TEXT, 0, &This), Null]);
    check(&FIRST, &["!demo.text<1>"], &["i1"]);
    let cx = context();
    assert_eq!(MakeType(&TEXT, &[]).build_type(&cx), Some(ty(&cx, "!demo.text")));
    assert_eq!(MakeType(&TEXT, &[Null]).build_type(&cx), None);
}

#[test]
fn shapes() {
    check(
        &Call(f::eq, &[RANK, Int(2)]),
        &["tensor<?x1xi1>", "memref<1x1xi1>"],
        &["tensor<*xi1>", "vector<1xi1>", "i1"],
    );
    check(
        &Call(f::le, &[Call(f::element_count, &[This]), Int(6)]),
        &["vector<2x3xi1>"],
        &["tensor<?xi1>", "vector<7xi1>"],
    );
    check(
        &Call(f::is_strided, &[This]),
        &[
            "memref<2xi1>",
            "memref<2xi1, strided<[?]>>",
            "memref<2x2xi1, affine_map<(i, j)[s] -> (i * s + j)>>",
        ],
        &[
            "memref<2x2xi1, affine_map<(i, j) -> (j, i)>>",
            "memref<2xi1, affine_map<(i) -> (i mod 2)>>",
        ],
    );
}

#[test]
fn a_dialects_shaped_type_answers_with_its_parameters() {
    const FOUR: Expr = Call(f::integer_attr, &[Call(f::signless_type, &[Int(64)]), Int(4)]);
    static MAKE: Expr = MakeType(
        &BOX,
        &[
            Call(f::array_attr, &[List(&[FOUR, FOUR])]),
            Call(f::type_attr, &[Call(f::float_type, &[Str("f8e5m2")])]),
        ],
    );
    static CHECK: Expr = All(&[
        IsType(is::shaped),
        Implements("Sized"),
        Call(f::eq, &[Call(f::element_count, &[This]), Int(16)]),
        With(&Call(f::element_type_or_self, &[This]), &IsType(is::f8e5m2)),
    ]);
    let cx = context();
    let made = MAKE.build_type(&cx).unwrap();
    assert!(CHECK.holds(&cx, made) && !Not(&CHECK).holds(&cx, made));
}

#[test]
fn transformers() {
    const SOURCE: Expr = Call(f::front, &[This]);
    const I1: Expr = Call(f::signless_type, &[Int(1)]);
    static CASES: &[(Expr, &str, &str)] = &[
        (Call(f::clone_with, &[SOURCE, Null, I1]), "vector<2x[4]xf32>", "vector<2x[4]xi1>"),
        (Call(f::clone_with, &[SOURCE, Null, I1]), "f32", "nothing"),
        (Call(f::without_vector_dim, &[SOURCE, Int(0)]), "vector<2x[4]xf32>", "vector<[4]xf32>"),
        (Call(f::without_vector_dim, &[SOURCE, Int(0)]), "vector<f32>", "nothing"),
        (Call(f::with_vector_dim, &[SOURCE, Int(0), Int(0)]), "vector<1xf32>", "nothing"),
        (Call(f::scale_element_width, &[SOURCE, Int(2)]), "vector<2xsi8>", "vector<2xsi16>"),
        (Call(f::function_inputs, &[SOURCE]), "(i1, f32) -> ()", "i1, f32"),
        (Call(f::flattened_types, &[SOURCE]), "tuple<i1, tuple<i2, i3>, i4>", "i1, i2, i3, i4"),
        (
            Call(f::broadcast, &[SOURCE, Call(f::ranked_tensor_type, &[List(&[Int(3)]), I1])]),
            "tensor<?x1xi1>",
            "tensor<?x3xi1>",
        ),
    ];
    let cx = context();
    for (transformer, source, expected) in CASES {
        let built = transformer.build_types(&cx, &[ty(&cx, source)]);
        let shown = built
            .map(|types| types.iter().map(|ty| ty.display(&cx).to_string()).collect::<Vec<_>>());
        assert_eq!(shown.map_or("nothing".into(), |shown| shown.join(", ")), *expected);
    }
}

#[test]
fn defaults() {
    const I8: Expr = Call(f::signless_type, &[Int(8)]);
    const PAIR: Expr = List(&[Int(1), Int(255)]);
    static CASES: &[(Expr, Option<&str>)] = &[
        (Call(f::integer_attr, &[I8, Int(255)]), Some("-1 : i8")),
        (Call(f::dense_array_attr, &[I8, PAIR]), Some("array<i8: 1, -1>")),
        (
            Call(
                f::dense_elements_attr,
                &[Call(f::ranked_tensor_type, &[List(&[Int(2)]), I8]), PAIR],
            ),
            Some("dense<[1, -1]> : tensor<2xi8>"),
        ),
        (Call(f::float_attr, &[I8, Float(0.5)]), None),
        (Call(f::integer_attr, &[Call(f::none_type, &[]), Int(0)]), None),
    ];
    let cx = context();
    for (default, expected) in CASES {
        assert_eq!(
            default.build_attribute(&cx),
            expected.map(|text| Attribute::parse(&cx, text).unwrap())
        );
    }
}

#[test]
fn integers_read_as_signed_or_unsigned() {
    let cx = context();
    for (text, signed, unsigned) in
        [("true", -1, 1), ("255 : ui8", -1, 255), ("-2 : index", -2, (1 << 64) - 2)]
    {
        let arguments = [Attribute::parse(&cx, text).unwrap().into()];
        assert!(f::signed(&cx, &arguments) == Ok(super::Datum::Int(signed)), "{text}");
        assert!(f::unsigned(&cx, &arguments) == Ok(super::Datum::Int(unsigned)), "{text}");
    }
}

#[test]
fn hooks_take_and_give_rust_values() {
    fn widest(cx: &Context, types: &[Type], at_least: i64) -> Option<Attribute> {
        let width = types.iter().filter_map(|ty| ty.bit_width(cx)).max()?;
        Some(IntegerAttr::new(cx, Type::index(cx), at_least.max(width.into())).into())
    }
    static WIDEST: Expr = Call(
        |cx, args| give(widest(cx, &take::<Vec<_>>(cx, args, 0)?, take(cx, args, 1)?)),
        &[Call(f::tuple_types, &[This]), Int(8)],
    );
    static IS_16: Expr = Call(f::eq, &[Call(f::signed, &[Ref(&WIDEST)]), Int(16)]);
    check(&IS_16, &["tuple<i1, f16>"], &["tuple<i1>", "tuple<>", "f16"]);
}
