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
