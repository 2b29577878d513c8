use opgen_runtime::interfaces::{BranchOpInterface, EffectKind, WeightedBranchOpInterface};

use super::parse;

const SOURCE: &str = r#"
"demo.region"() ({
^entry(%c: i1, %w: i32):
  cf.assert %c, "never"
  cf.cond_br %c weights([9, 1]), ^none, ^two(%w, %c : i32, i1)
^none:
  cf.switch %w : i32, [default: ^one(%c : i1), 1: ^none, 2: ^two(%w, %c : i32, i1)]
^one(%a: i1):
  cf.br ^two(%w, %a : i32, i1)
^two(%b: i32, %d: i1):
  "demo.end"() : () -> ()
}) : () -> ()"#;

#[test]
fn a_branch_gives_the_operands_of_each_successor() {
    let cases: [(&str, &[&[usize]]); 3] = [
        ("cf.br", &[&[0, 1]]),
        ("cf.cond_br", &[&[], &[1, 2]]),
        ("cf.switch", &[&[1], &[], &[2, 3]]),
    ];
    for (name, successors) in cases {
        let (cx, op) = parse(SOURCE, name);
        let branch = op.interface::<dyn BranchOpInterface>(&cx).unwrap();
        for (successor, indices) in successors.iter().enumerate() {
            let expected: Vec<_> = indices.iter().map(|&index| op.operand(&cx, index)).collect();
            assert_eq!(branch.successor_operands(&cx, successor), expected, "{name} #{successor}");
        }
    }
}

#[test]
fn a_conditional_branch_gives_its_weights() {
    let (cx, op) = parse(SOURCE, "cf.cond_br");
    assert_eq!(op.interface::<dyn WeightedBranchOpInterface>(&cx).unwrap().weights(&cx), [9, 1]);
}

#[test]
fn an_assertion_may_not_be_erased() {
    let (cx, op) = parse(SOURCE, "cf.assert");
    let effects = op.memory_effects(&cx).unwrap();
    assert_eq!(effects.iter().map(|effect| effect.kind).collect::<Vec<_>>(), [EffectKind::Write]);
}
