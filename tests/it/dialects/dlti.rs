use opgen_runtime::Type;
use opgen_runtime::dialects::dlti::{DataLayout, query};
use opgen_runtime::dialects::llvm::LLVMStructType;

use super::parse;

/// The size, the ABI alignment and the preferred one, in bytes.
fn measure(entries: &str, ty: &str) -> Option<(u64, u64, u64)> {
    let source = format!(
        r#"module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{ module {{ "a.b"() : () -> () }} }}"#
    );
    let (cx, op) = parse(&source, "a.b");
    let (layout, ty) = (DataLayout::at(&cx, op), Type::parse(&cx, ty).unwrap());
    let alignment = layout.alignment(&cx, ty)?;
    Some((layout.size(&cx, ty)?, alignment.abi, alignment.preferred))
}

#[test]
fn types_have_llvms_default_layout() {
    for (ty, wanted) in [
        ("i1", (1, 1, 1)),
        ("i24", (3, 4, 4)),
        ("i64", (8, 4, 8)),
        ("index", (8, 4, 8)),
        ("f80", (10, 16, 16)),
        ("complex<f32>", (8, 4, 4)),
        ("vector<3xf32>", (16, 16, 16)),
        ("!llvm.ptr<3>", (8, 8, 8)),
        ("!llvm.array<3 x i24>", (12, 4, 4)),
        ("!llvm.struct<(i8, f64, i16)>", (24, 8, 8)),
        ("!llvm.struct<packed (i8, f64, i16)>", (11, 1, 8)),
    ] {
        assert_eq!(measure("", ty), Some(wanted), "{ty}");
    }
}

#[test]
fn entries_of_an_outer_module_apply() {
    let integers =
        "index = 32, i32 = dense<[32, 64]> : vector<2xi64>, i64 = dense<64> : vector<1xi64>";
    assert_eq!(measure(integers, "index"), Some((4, 4, 8)));
    assert_eq!(measure(integers, "i40"), Some((5, 8, 8)));
    assert_eq!(measure(integers, "i128"), Some((16, 8, 8)));
    let pointers =
        "!llvm.ptr = dense<32> : vector<3xi64>, !llvm.ptr<1> = dense<16> : vector<3xi64>";
    assert_eq!(measure(pointers, "!llvm.ptr<1>"), Some((2, 2, 2)));
    assert_eq!(measure(pointers, "!llvm.struct<(i8, ptr<2>)>"), Some((8, 4, 4)));
}

#[test]
fn what_has_no_fixed_size_has_no_answer() {
    for ty in [
        "vector<[4]xi8>",
        "tensor<4xi8>",
        r#"!llvm.struct<"a", opaque>"#,
        r#"!llvm.struct<"a", (struct<"a">)>"#,
        "!llvm.array<18446744073709551615 x i64>",
    ] {
        assert_eq!(measure("", ty), None, "{ty}");
    }
}

#[test]
fn fields_have_offsets_and_devices_have_facts() {
    let source = r#"module attributes {dlti.target_system_spec =
        #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8>>} { "a.b"() : () -> () }"#;
    let (cx, op) = parse(source, "a.b");
    assert_eq!(query(&cx, op, &["CPU", "cores"]).unwrap().display(&cx).to_string(), "8 : i64");
    assert_eq!(query(&cx, op, &["GPU", "cores"]), None);
    let record: LLVMStructType =
        Type::parse(&cx, "!llvm.struct<(i8, i32, i16)>").unwrap().cast(&cx).unwrap();
    assert_eq!(record.offsets(&cx, &DataLayout::default()).unwrap(), [0, 4, 8, 10]);
}
