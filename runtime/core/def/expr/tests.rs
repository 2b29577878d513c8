use opgen_schema::{Codec, Data, DataKind, ExprKind as Kind, Param, Signedness, Test};

use super::{Datum, Expr, Named, Node, classes, functions, give, take};
use crate::attributes::IntegerAttr;
use crate::builtin::BuiltinDialect;
use crate::def::{Code, DataCode, DataDef, Hole};
use crate::{Attribute, Context, Dialect, Type};

/// Reads an expression from prefix notation: `eq(rank(this), 2)`. A name that is no kind is a function.
pub(crate) fn expr(text: &'static str) -> Expr {
    Expr(Box::leak(Box::new(node(&mut { text }))))
}

fn node(rest: &mut &'static str) -> Node {
    let (word, after) = rest.split_at(rest.find(['(', ',', ')']).unwrap_or(rest.len()));
    let mut operands = Vec::new();
    *rest = after;
    if let Some(inside) = rest.strip_prefix('(') {
        *rest = inside;
        while !rest.starts_with(')') {
            operands.push(node(rest));
            *rest = rest.trim_start_matches(',');
        }
        *rest = &rest[1..];
    }
    Node { kind: kind(word.trim()), operands }
}

fn kind(word: &'static str) -> Kind<crate::def::Linked> {
    match word.split_once(':').unwrap_or((word, "")) {
        ("this", _) => Kind::Subject(0),
        ("outer", _) => Kind::Subject(1),
        ("unknown", _) => Kind::Unknown,
        ("null", _) => Kind::Null,
        ("half", _) => Kind::Float(0.5f64.to_bits()),
        ("text", text) => Kind::String(text),
        ("list", _) => Kind::List,
        ("all", _) => Kind::All,
        ("any", _) => Kind::Any,
        ("not", _) => Kind::Not,
        ("if", _) => Kind::If,
        ("with", _) => Kind::With,
        ("every", _) => Kind::Every,
        ("is", name) => {
            Kind::Is(Test::Type(Named { name, code: classes::of_types(name).unwrap() }))
        }
        ("signless", width) => {
            Kind::Is(Test::Integer(Some(Signedness::Signless), width.parse().unwrap()))
        }
        ("implements", name) => Kind::Is(Test::Interface(name)),
        ("trait", name) => Kind::Is(Test::Trait(name)),
        ("may_be_of", dialect) => {
            Kind::Is(Test::MayBeOf(Some(dialect).filter(|it| !it.is_empty())))
        }
        ("is_def", mnemonic) => Kind::Is(Test::Def(def(mnemonic))),
        ("first_of", mnemonic) => Kind::Parameter(def(mnemonic), 0),
        ("make", mnemonic) => Kind::Make(def(mnemonic)),
        ("widest", _) => Kind::Hook(&WIDEST),
        (name, _) => match name.parse() {
            Ok(value) => Kind::Integer(value),
            Err(_) => Kind::Call(Named { name, code: functions::named(name).expect(name) }),
        },
    }
}

/// `box` is a shaped type, and any other is carried as text.
fn def(mnemonic: &'static str) -> &'static DataDef {
    let param = |name, codec| Param {
        name,
        cpp_type: "",
        codec,
        class: None,
        optional: false,
        default: None,
        constraint: None,
    };
    let (mut data, is_carried) = (Data::named(mnemonic), mnemonic != "box");
    if !is_carried {
        let shape = Codec::List(Box::new(Codec::Signed(64)));
        data.params = vec![param("shape", shape), param("element_type", Codec::Type)];
        data.traits = vec!["ShapedType", "demo::Sized"];
    }
    let name = ("demo", mnemonic, data.params.len());
    let def = DataDef::new(
        BuiltinDialect::module(),
        name,
        DataKind::Type,
        is_carried,
        DataCode::default(),
    );
    def.schema.get_or_init(|| data);
    Box::leak(Box::new(def))
}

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
fn check(predicate: &'static str, accepted: &[&str], refused: &[&str]) {
    let cx = context();
    for (types, expected) in [(accepted, true), (refused, false)] {
        for text in types {
            assert_eq!(expr(predicate).holds(&cx, ty(&cx, text)), expected, "{text}");
        }
    }
}

/// A constraint and its negation both hold if it is unknown, and neither does if it is invalid.
fn truth(cx: &Context, predicate: &str, subject: Type) -> &'static str {
    let holds = |text: String| expr(text.leak()).holds(cx, subject);
    match (holds(predicate.into()), holds(format!("not({predicate})"))) {
        (true, false) => "true",
        (false, true) => "false",
        (true, true) => "unknown",
        (false, false) => "invalid",
    }
}

#[test]
fn logic_has_unknown_and_invalid() {
    let cx = context();
    for (predicate, expected) in [
        ("unknown", "unknown"),
        ("div(1, 0)", "invalid"),
        ("all(unknown, 0)", "false"),
        ("all(unknown, 1)", "unknown"),
        ("all(0, div(1, 0))", "false"),
        ("all(unknown, div(1, 0))", "unknown"),
        ("all(1, div(1, 0))", "invalid"),
        ("any(unknown, 1)", "true"),
        ("any(unknown, 0)", "unknown"),
        ("any(div(1, 0), 1)", "true"),
        ("any(div(1, 0), unknown)", "unknown"),
        ("if(unknown, 0, 0)", "unknown"),
        ("eq(unknown, 0)", "unknown"),
        ("at(list(1), -1)", "invalid"),
        ("signless_type(1073741824)", "invalid"),
        ("type_of(null)", "unknown"),
        ("every(list(1, unknown), this)", "unknown"),
        ("with(2, every(list(0, 1), lt(this, outer)))", "true"),
        ("outer", "invalid"),
    ] {
        assert_eq!(truth(&cx, predicate, Type::INDEX), expected, "{predicate}");
    }
}

#[test]
fn unregistered_types_have_every_interface_and_no_class() {
    check("implements:Sized", &["!other.ptr"], &["i32"]);
    check("any(signless:32, is:shaped, is:float)", &["i32", "f16"], &["si32", "!other.ptr"]);
    check(
        "trait:ValueSemantics",
        &["tensor<*xi1>", "vector<1xi1>"],
        &["memref<1xi1>", "!other.ptr"],
    );
    check("may_be_of", &["!other.ptr"], &["f32"]);
    check("may_be_of:demo", &["!demo.x"], &["!other.x", "f32"]);
}

#[test]
fn a_def_carried_as_text_is_known_by_its_mnemonic() {
    check(
        "is_def:text",
        &["!demo.text", "!demo.text<1>", "!demo<text 1>"],
        &["!demo.texts", "!other.text", "i1"],
    );
    check("eq(first_of:text(this), null)", &["!demo.text<1>"], &["i1"]);
    let cx = context();
    assert_eq!(expr("make:text").build_type(&cx), Some(ty(&cx, "!demo.text")));
    assert_eq!(expr("make:text(null)").build_type(&cx), None);
}

#[test]
fn shapes() {
    check(
        "eq(rank(this), 2)",
        &["tensor<?x1xi1>", "memref<1x1xi1>"],
        &["tensor<*xi1>", "vector<1xi1>", "i1"],
    );
    check("le(element_count(this), 6)", &["vector<2x3xi1>"], &["tensor<?xi1>", "vector<7xi1>"]);
    check(
        "is_strided(this)",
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
    let make = "make:box(
        array_attr(list(integer_attr(signless_type(64), 4), integer_attr(signless_type(64), 4))),
        type_attr(float_type(text:f8e5m2)))";
    let predicate = "all(is:shaped, implements:Sized, eq(element_count(this), 16), with(element_type_or_self(this), is:f8e5m2))";
    let cx = context();
    assert_eq!(truth(&cx, predicate, expr(make).build_type(&cx).unwrap()), "true");
}

#[test]
fn transformers() {
    let cx = context();
    for (transformer, source, expected) in [
        (
            "clone_with(front(this), null, signless_type(1))",
            "vector<2x[4]xf32>",
            "vector<2x[4]xi1>",
        ),
        ("clone_with(front(this), null, signless_type(1))", "f32", "nothing"),
        ("without_vector_dim(front(this), 0)", "vector<2x[4]xf32>", "vector<[4]xf32>"),
        ("without_vector_dim(front(this), 0)", "vector<f32>", "nothing"),
        ("with_vector_dim(front(this), 0, 0)", "vector<1xf32>", "nothing"),
        ("scale_element_width(front(this), 2)", "vector<2xsi8>", "vector<2xsi16>"),
        ("function_inputs(front(this))", "(i1, f32) -> ()", "i1, f32"),
        ("flattened_types(front(this))", "tuple<i1, tuple<i2, i3>, i4>", "i1, i2, i3, i4"),
        (
            "broadcast(front(this), ranked_tensor_type(list(3), signless_type(1)))",
            "tensor<?x1xi1>",
            "tensor<?x3xi1>",
        ),
    ] {
        let built = expr(transformer).build_types(&cx, &[ty(&cx, source)]);
        let shown = built
            .map(|types| types.iter().map(|ty| ty.display(&cx).to_string()).collect::<Vec<_>>());
        assert_eq!(shown.map_or("nothing".into(), |shown| shown.join(", ")), expected);
    }
}

#[test]
fn defaults() {
    let cx = context();
    for (default, expected) in [
        ("integer_attr(signless_type(8), 255)", Some("-1 : i8")),
        ("dense_array_attr(signless_type(8), list(1, 255))", Some("array<i8: 1, -1>")),
        (
            "dense_elements_attr(ranked_tensor_type(list(2), signless_type(8)), list(1, 255))",
            Some("dense<[1, -1]> : tensor<2xi8>"),
        ),
        ("float_attr(signless_type(8), half)", None),
        ("integer_attr(none_type, 0)", None),
    ] {
        assert_eq!(
            expr(default).constant(&cx),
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
        let subject = Attribute::parse(&cx, text).unwrap().into();
        assert!(expr("signed(this)").evaluate(&cx, &subject) == Ok(Datum::Int(signed)), "{text}");
        assert!(
            expr("unsigned(this)").evaluate(&cx, &subject) == Ok(Datum::Int(unsigned)),
            "{text}"
        );
    }
}

fn widest(cx: &Context, types: &[Type], at_least: i64) -> Option<Attribute> {
    let width = types.iter().filter_map(|ty| ty.bit_width(cx)).max()?;
    Some(IntegerAttr::new(cx, Type::index(cx), at_least.max(width.into())).into())
}

static WIDEST: Hole = Hole {
    name: "Helpers::widest",
    meanwhile: "",
    code: Some(Code::Function(|cx, args| {
        give(widest(cx, &take::<Vec<_>>(cx, args, 0)?, take(cx, args, 1)?))
    })),
};

#[test]
fn hooks_take_and_give_rust_values() {
    check(
        "eq(signed(widest(tuple_types(this), 8)), 16)",
        &["tuple<i1, f16>"],
        &["tuple<i1>", "tuple<>", "f16"],
    );
}
