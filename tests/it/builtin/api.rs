//! Making and reading builtin types and attributes from Rust.

use opgen_runtime::affine::{AffineExpr, AffineOp};
use opgen_runtime::attributes::*;
use opgen_runtime::types::*;
use opgen_runtime::{Attribute, Context, Identifier, Location, LocationKind, Type, View, text};

use super::context;

fn read<V: View<Handle = Attribute>>(cx: &Context, text: &str) -> V {
    Attribute::parse(cx, text).unwrap().cast(cx).unwrap()
}

#[test]
fn handles_are_small() {
    assert_eq!(size_of::<Option<Type>>(), 4);
    assert_eq!(size_of::<Option<Attribute>>(), 4);
    assert_eq!(size_of::<Option<Identifier>>(), 4);
    assert_eq!(size_of::<Option<Location>>(), 8);
}

#[test]
fn integers_wrap_to_their_type() {
    let cx = &context();
    let of = |ty, value: i128| IntegerAttr::new(cx, Type::parse(cx, ty).unwrap(), value);
    assert_eq!(of("i8", 255), of("i8", -1));
    assert_eq!((of("i8", 255).wrapping_i64(cx), of("i8", 255).wrapping_u64(cx)), (-1, 255));
    assert_eq!(of("ui8", -1).value(cx), Some(255));
    assert_eq!((of("ui64", -1).value(cx), of("ui64", -1).wrapping_i64(cx)), (None, -1));
    assert_eq!(of("ui64", -1).to_i128(cx), Some(u64::MAX.into()));
    assert_eq!(of("i1", -1), BoolAttr::new(cx, true).into());
    assert_eq!(of("ui200", -1).to_i128(cx), None);
    assert_eq!(of("ui200", -1).to_le_bytes(cx), [[0xFF; 25].as_slice(), &[0]].concat());
    assert_eq!(of("i200", -1).to_le_bytes(cx), [0xFF]);
}

#[test]
fn floats_round_to_their_type() {
    let cx = &context();
    let of = |kind, value| FloatAttr::new(cx, FloatType::new(cx, kind), value);
    assert_eq!(of(FloatKind::F16, 2049.0).value(cx), 2048.0);
    assert_eq!(of(FloatKind::F16, 65520.0).value(cx), f64::INFINITY);
    assert_eq!(of(FloatKind::BF16, 1.0).bits(cx), 0x3F80);
    assert_eq!(of(FloatKind::F4E2M1FN, 100.0).value(cx), 6.0);
    assert_eq!(of(FloatKind::F128, 0.1).value(cx), 0.1);
    assert!(of(FloatKind::F8E4M3FN, 1e9).value(cx).is_nan());
}

#[test]
fn dense_arrays_lend_slices() {
    let cx = &context();
    assert_eq!(read::<DenseI32ArrayAttr>(cx, "array<i32: 1, -2, 3>").values(cx), [1, -2, 3]);
    assert_eq!(read::<DenseBoolArrayAttr>(cx, "array<i1: true, false>").values(cx), [true, false]);
    assert_eq!(read::<DenseF64ArrayAttr>(cx, "array<f64>").values(cx), []);
    assert_eq!(DenseF32ArrayAttr::new(cx, &[0.5]), read(cx, "array<f32: 0.5>"));
    assert!(!read::<Attribute>(cx, "array<ui32: 1>").is::<DenseI32ArrayAttr>(cx));
    let odd: DenseArrayAttr = read(cx, "array<i24: 1, -2>");
    assert_eq!(odd.elements(cx).last(), Some(read(cx, "-2 : i24")));
}

#[test]
fn dense_elements_give_their_values() {
    let cx = &context();
    let splat: DenseElementsAttr = read(cx, "dense<[7, 7, 7]> : vector<3xi8>");
    assert_eq!((splat.is_splat(cx), splat.bytes(cx)), (true, Some([7].as_slice())));
    assert_eq!(Vec::from_iter(splat.integers(cx).unwrap()), [7, 7, 7]);
    assert!(splat.floats(cx).is_none());
    let plain: DenseElementsAttr = read(cx, "dense<[1, 2, -3, 0x10, 5, -6, 7]> : tensor<7xi8>");
    assert_eq!(plain, read(cx, "dense<[1,2 , - 3, 16,\n5, // 9, \n-6, 7 ]> : tensor<7xi8>"));
    let floats: DenseElementsAttr = read(cx, "dense<[0.5, -2.0]> : tensor<2xf16>");
    assert_eq!(Vec::from_iter(floats.floats(cx).unwrap()), [0.5, -2.0]);
    for text in
        ["dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>", r#"dense<["a", "b"]> : tensor<2x!x.s>"#]
    {
        let dense: DenseElementsAttr = read(cx, text);
        assert_eq!(
            DenseElementsAttr::new(cx, dense.ty(cx), &Vec::from_iter(dense.values(cx))),
            dense
        );
    }
}

#[test]
fn constructors_say_what_is_wrong() {
    let cx = &context();
    let (f32, pair) = (Type::f32(cx), RankedTensorType::new(cx, &[2], Type::f32(cx)));
    let strides = Some(StridedLayoutAttr::new(cx, 0, &[1, 1]).into());
    let problems = [
        VectorType::try_new(cx, &[0], f32, &[false]).unwrap_err(),
        RankedTensorType::try_new(cx, &[-1], f32, None).unwrap_err(),
        UnrankedTensorType::try_new(cx, pair).unwrap_err(),
        MemRefType::try_new(cx, &[2], f32, strides, None).unwrap_err(),
        DenseElementsAttr::try_new(cx, pair, &[read(cx, "1.0 : f64")]).unwrap_err(),
        DenseElementsAttr::try_new(cx, pair, &[]).unwrap_err(),
        DenseElementsAttr::from_bytes(cx, pair, vec![0; 5]).unwrap_err(),
    ];
    assert_eq!(
        problems.map(|problem| problem.to_string()),
        [
            "vector types must have positive constant sizes but got 0",
            "invalid tensor dimension size",
            "invalid tensor element type: 'tensor<2xf32>'",
            "expected the number of strides to match the rank",
            "1.000000e+00 : f64 is not an element of 'tensor<2xf32>'",
            "expected 1 or 2 elements, got 0",
            "5 bytes are not the elements of 'tensor<2xf32>'",
        ]
    );
}

#[test]
fn sparse_values_have_the_element_type() {
    let cx = &context();
    let (indices, values) =
        (read(cx, "dense<0> : tensor<1xi64>"), read(cx, "dense<1> : tensor<1xi8>"));
    let of = |element| {
        SparseElementsAttr::try_new(cx, RankedTensorType::new(cx, &[4], element), indices, values)
    };
    assert!(of(Type::integer(cx, 8)).is_ok() && of(Type::f32(cx)).is_err());
}

#[test]
fn affine_expressions_simplify_as_they_are_built() {
    let cx = &context();
    let (d0, four) = (AffineExpr::dim(cx, 0), AffineExpr::constant(cx, 4));
    let scaled = AffineExpr::binary(cx, AffineOp::Mul, four, d0);
    assert_eq!(AffineExpr::binary(cx, AffineOp::FloorDiv, scaled, four), d0);
    assert_eq!(AffineMapAttr::new(cx, 1, 0, &[scaled]), read(cx, "affine_map<(i) -> (i * 3 + i)>"));
}

#[test]
fn a_position_too_large_to_pack_is_kept_whole() {
    let cx = &context();
    let file = Identifier::new(cx, "f");
    for start in [(0, 0), ((1 << 26) - 1, 65535), (1 << 26, 1), (1, 65536), (u32::MAX, u32::MAX)] {
        let location = Location::file_line_col(cx, file, start.0, start.1);
        assert_eq!(location.kind(cx), LocationKind::File { file, start, end: start });
        assert_eq!(location, Location::file_range(cx, file, start, start));
    }
    let call: LocationAttr = read(cx, r#"loc(callsite("g"(fused["h", "f":3:4]) at "f":9:1))"#);
    assert_eq!(call.value(cx).file_position(cx), Some((file, 3, 4)));
}

#[test]
fn files_do_not_share_resources_or_distinct_attributes() {
    let mut cx = context();
    let [first, second] = ["01", "02"].map(|byte| {
        let file = format!(
            r#""builtin.module"() ({{^a:}}) {{x.d = distinct[0]<>, x.r = dense_resource<w> : tensor<1xi8>}} : () -> ()
               {{-# dialect_resources: {{builtin: {{w: "0x01000000{byte}"}}}} #-}}"#
        );
        text::parse_module(&mut cx, &file).unwrap()
    });
    let resources = [first, second].map(|module| {
        let resource: DenseResourceElementsAttr =
            module.attribute(&cx, "x.r").unwrap().cast(&cx).unwrap();
        (resource.key(&cx), resource.bytes(&cx).unwrap()[0])
    });
    assert_eq!(resources, [("w", 1), ("w_1", 2)]);
    assert_ne!(first.attribute(&cx, "x.d"), second.attribute(&cx, "x.d"));
}

#[test]
fn carried_text_does_not_depend_on_line_endings() {
    let cx = &context();
    assert_eq!(
        Type::parse(cx, "!x.y<a,\r\n b>").unwrap(),
        Type::parse(cx, "!x.y<a,\n b>").unwrap()
    );
}
