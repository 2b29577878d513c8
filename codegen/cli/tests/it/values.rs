//! The dialect of `values.td`, loaded.

use crate::project::{Project, Run};

const GENERIC: &str = "--mlir-print-op-generic";

fn run(ir: &str, flags: &[&str]) -> Run {
    let project = Project::new(&[("edge.td", include_str!("values.td")), ("in.mlir", ir)]);
    let load = ["opt", "--load", "edge.td", "--allow-unregistered-dialect", "in.mlir"];
    project.run(&[&load, flags].concat())
}

#[test]
fn each_op_prints_as_what_reads_back() {
    let ops = [
        (r#""edge.pair"() <{a = [], b = [1 : i32]}> : () -> ()"#, "edge.pair none 1"),
        (r#""edge.skip"() <{a = [], all}> : () -> ()"#, "edge.skip none"),
        (r#""x.value"() : () -> !edge.grid<1, 4>"#, "!edge.grid<1, 4>"),
        (r#""x.value"() : () -> !edge.grid<4, 3>"#, "!edge.grid<4>"),
        (r#""edge.gaps"() <{a = [[], [2 : i32]]}> : () -> ()"#, "edge.gaps [none, 2]"),
        (r#""edge.fill"() <{a = [0 : i32]}> : () -> ()"#, "edge.fill none"),
        (r#""edge.fill"() <{a = []}> : () -> ()"#, r#""edge.fill"()"#),
        (r#""edge.grant"() <{a = [3 : i32]}> : () -> ()"#, "edge.grant [r, w]"),
        (r#""edge.grant"() <{a = [1 : i32, 2 : i32]}> : () -> ()"#, r#""edge.grant"()"#),
        (r#""edge.open"() <{a = 0 : i32}> : () -> ()"#, r#"edge.open """#),
        (r#""edge.open"() <{a = 3 : i32}> : () -> ()"#, r#"edge.open "x|read-only""#),
        (
            r#""edge.send"(%x) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()"#,
            r#""edge.send"(%0)"#,
        ),
        (r#""edge.echo"(%x) : (i32) -> i32"#, "edge.echo(%0 : i32)"),
        (r#""edge.echo"(%x) : (i32) -> ()"#, r#""edge.echo"(%0)"#),
        (r#""edge.echo"() : () -> i32"#, r#""edge.echo"()"#),
    ];
    let ir = format!("%x = \"x.value\"() : () -> i32\n{}", ops.map(|op| op.0).join("\n"));
    let printed = run(&ir, &[]);
    assert_eq!(printed.status, 0, "{}", printed.stderr);
    let lines: Vec<_> = printed.stdout.lines().skip(2).collect();
    for (index, (_, wanted)) in ops.iter().enumerate() {
        assert!(lines[index].contains(wanted), "no `{wanted}` in\n{}", printed.stdout);
    }
    assert_eq!(run(&printed.stdout, &[GENERIC]).stdout, run(&ir, &[GENERIC]).stdout);
}

#[test]
fn bounds_read_an_unsigned_attribute_as_unsigned() {
    for (ir, status) in [
        ("edge.level 200", 0),
        ("edge.level 201", 1),
        ("edge.level 0", 1),
        ("edge.byte 254 : i8", 0),
        ("edge.byte 255 : i8", 1),
        ("edge.zero 0 : i256", 0),
        ("edge.zero -1 : i128", 1),
    ] {
        assert_eq!(run(ir, &[]).status, status, "{ir}");
    }
}

#[test]
fn a_rule_declines_a_number_that_its_property_cannot_hold() {
    for (ir, after) in [
        ("edge.wide -128", "edge.narrow -128"),
        ("edge.wide 128", "edge.wide 128"),
        ("edge.longs [1, -2] 3", "edge.shorts [1, -2] 3"),
        ("edge.longs [1, 4294967297] 3", "edge.longs"),
        ("edge.longs [1] 4294967297", "edge.longs"),
    ] {
        let run = run(ir, &["--apply-patterns"]);
        assert!(run.stdout.contains(after), "{ir} gives {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn an_absent_attribute_is_ordered_and_is_no_number() {
    for (ir, status) in [
        ("edge.named", 0),
        ("edge.named {high = 0 : i32}", 0),
        ("edge.named {low = 0 : i32}", 1),
        ("edge.read {low = 3 : i32}", 0),
        ("edge.read", 1),
    ] {
        assert_eq!(run(ir, &[]).status, status, "{ir}");
    }
}

/// The attribute that `cpp` makes of the one in `given`, or `None` if the rule declines.
fn computed(class: &str, given: &str, cpp: &str) -> Option<String> {
    let td = format!(
        r#"{}
        def AskOp : Edge_Op<"ask", (ins OptionalAttr<{class}>:$a), "">;
        def TellOp : Edge_Op<"tell", (ins AnyAttr:$a), "$a">;
        def : Pat<(AskOp $a), (TellOp (NativeCodeCall<[{{ $_builder.{cpp} }}]> $a))>;"#,
        include_str!("values.td")
    );
    let project = Project::new(&[("edge.td", &td), ("in.mlir", &format!("edge.ask {{{given}}}"))]);
    let run = project.run(&["opt", "--load", "edge.td", "--apply-patterns", "in.mlir"]);
    assert_eq!((run.status, &*run.stderr), (0, ""), "{cpp}");
    run.stdout.lines().find_map(|line| Some(line.trim().strip_prefix("edge.tell ")?.to_owned()))
}

#[test]
fn cpp_computes_with_the_types_that_it_names() {
    let (int, float) = ("APIntAttr", "F32Attr");
    for (class, given, holds) in [
        (float, "a = -0.0 : f32", "$0.getValue() == APFloat(0.0f)"),
        (float, "a = 0x7FC00000 : f32", "$0.getValue() != $0.getValue()"),
        (float, "a = 0.1 : f32", "$0.getValue().isExactlyValue(0.1)"),
        (float, "a = 0.1 : f32", "$0.getValue().convertToFloat() != 0.1"),
        (float, "a = 16777216.0 : f32", "$0.getValue().convertToFloat() + 1 == 16777216.0"),
        ("F64Attr", "a = 0.1", "(float)$0.getValueAsDouble() == 0.1f"),
        (int, "a = 2 : index", "$0.getValue() == APInt(64, 2)"),
        (int, "a = 2 : index", "llvm::is_contained({$0.getValue()}, APInt(64, 2))"),
        (int, "a = -1 : i8", "llvm::is_contained({$0.getValue()}, 255)"),
        (int, "a = 2 : index", "llvm::all_equal({$0.getValue(), APInt(64, 2)})"),
        (float, "a = -0.0 : f32", "llvm::all_equal({$0.getValue(), APFloat(0.0f)})"),
        (int, "a = 2", "(double)$0.getInt() == 2.0"),
        (int, "a = 7", "[&]() -> double { return $0.getInt(); }() / 2 == 3.5"),
        (int, "a = 7", "[&]() -> bool { return $0.getInt(); }() + 1 == 2"),
        (int, "a = 300", "[&] { int8_t low = $0.getInt(); return low == 44; }()"),
        (int, "a = -1", "std::min<uint64_t>($0.getInt(), 3) == 3"),
        (int, "a = 3", "SmallVector<int64_t>($0.getInt()).size() == 3"),
        (int, "a = 3", "SmallVector<int64_t>{$0.getInt()}.size() == 1"),
        (int, "a = -1", "[&] { unsigned n = $0.getInt(); return n == -1 && n != $0.getInt(); }()"),
        (
            int,
            "a = -1",
            "[&] { unsigned n = $0.getInt(); return n != -1LL && n != int64_t(-1); }()",
        ),
        (int, "a = -1", "[&] { size_t n = $0.getInt(); return n == $0.getInt(); }()"),
        ("F64Attr", "a = 0.50000001", "!is_contained({0.5f}, $0.getValueAsDouble())"),
        ("F64Attr", "a = -2.7", "[&]() -> int { return $0.getValueAsDouble(); }() == -2"),
        (int, "a = 3", "~Access::R == Access::W"),
    ] {
        let answer = computed(class, given, &format!("getBoolAttr({holds})"));
        assert_eq!(answer.as_deref(), Some("true"), "{holds}");
    }
}

#[test]
fn a_rule_declines_where_cpp_would_crash() {
    for (class, given, cpp) in [
        ("I32Attr", "", "getBoolAttr($0.getInt() < 4)"),
        (
            "DenseI64ArrayAttr",
            "a = array<i64: 1, 2>",
            "getDenseI64ArrayAttr($0.asArrayRef().slice(1, 5))",
        ),
        (
            "I32ElementsAttr",
            "a = dense<[1, 2]> : tensor<2xi32>",
            "getArrayAttr({$0.getSplatValue<Attribute>()})",
        ),
    ] {
        assert_eq!(computed(class, given, cpp), None, "{cpp}");
    }
}
