use super::parse;

#[test]
fn an_op_is_pure_if_it_and_its_regions_can_neither_trap_nor_hang() {
    let values = r#"%c, %n = "demo.values"() : () -> (i1, index)
                    %zero = arith.constant 0 : index
                    %one = arith.constant 1 : index
                    %minus_one = arith.constant -1 : index
                    "demo.mark"() : () -> ()"#;
    // Whether the op is known to touch no memory, and whether it is pure.
    let cases = [
        ("arith.addi %n, %n : index", true, true),
        ("arith.divui %n, %n : index", true, false),
        ("arith.divui %n, %zero : index", true, false),
        ("arith.ceildivui %n, %minus_one : index", true, true),
        ("arith.divsi %n, %one : index", true, true),
        ("arith.divsi %n, %minus_one : index", true, false),
        ("scf.if %c { arith.addi %n, %n : index }", true, true),
        ("scf.if %c {} else { arith.divui %n, %n : index }", true, false),
        (r#"scf.if %c { "demo.unknown"() : () -> () }"#, false, false),
        ("scf.for %i = %zero to %n step %one {}", true, true),
        ("scf.for %i = %zero to %n step %n {}", true, false),
        ("scf.while : () -> () { scf.condition(%c) } do { scf.yield }", true, false),
    ];
    for (source, is_without_effects, is_pure) in cases {
        let (cx, mark) = parse(&format!("{values}\n{source}"), "demo.mark");
        let op = mark.next(&cx).unwrap();
        assert_eq!(op.memory_effects(&cx) == Some(Vec::new()), is_without_effects, "{source}");
        assert_eq!(op.is_pure(&cx), is_pure, "{source}");
    }
}
