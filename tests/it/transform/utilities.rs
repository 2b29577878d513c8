//! Symbols, the parts of types and attributes, equivalence, and operand groups.

use opgen_runtime::attributes::DenseElementsAttr;
use opgen_runtime::dialects::cf::{CondBranchOp, SwitchOp};
use opgen_runtime::interfaces::BranchOpInterface;
use opgen_runtime::types::RankedTensorType;
use opgen_runtime::{Replacer, SymbolUses, Type, Walk};

use super::{assert_ir, named, read};

#[test]
fn renaming_reaches_nested_references_and_no_namesake() {
    let source = |name: &str| {
        format!(
            r#"module @m {{
                 func.func private @{name}()
                 "x.u"() <{{p = @{name}}}> {{deep = [{{k = @{name}}}]}} : () -> tensor<1xi8, @{name}>
               }}
               func.func private @f()
               "x.u"() {{inner = @m::@{name}, outer = @f}} : () -> ()"#
        )
    };
    let (mut cx, module) = read(&source("f"));
    let inner = named(&cx, module, "func.func")[0];
    assert_eq!(SymbolUses::of(&cx, module).to(inner).len(), 4);
    inner.rename_symbol(&mut cx, "g").unwrap();
    assert_ir(&cx, module, &source("g"));
}

#[test]
fn renaming_is_refused_where_it_could_go_wrong() {
    let source =
        r#"func.func private @f() func.func private @g() "x.u"() {a = #x.ref<@"\66">} : () -> ()"#;
    let (mut cx, module) = read(source);
    let [f, g] = named(&cx, module, "func.func")[..] else { panic!("there are two") };
    assert!(f.rename_symbol(&mut cx, "h").unwrap_err().message().contains("something unknown"));
    assert!(g.rename_symbol(&mut cx, "f").unwrap_err().message().contains("which is taken"));
    assert_ir(&cx, module, source);
}

#[test]
fn renaming_keeps_a_distinct_attribute_shared_and_does_not_guess() {
    let source = |name: &str| {
        let user = format!(r#""x.u"() {{a = distinct[0]<@{name}>}} : () -> ()"#);
        format!("func.func private @{name}() {user} {user}")
    };
    let (mut cx, module) = read(&source("f"));
    named(&cx, module, "func.func")[0].rename_symbol(&mut cx, "g").unwrap();
    assert_ir(&cx, module, &source("g"));

    let (mut cx, module) =
        read("func.func private @f() module attributes {x.entry = @f} { func.func private @f() }");
    assert!(named(&cx, module, "func.func")[0].rename_symbol(&mut cx, "g").is_err());
}

#[test]
fn an_inserted_symbol_gets_a_name_of_its_own() {
    let (mut cx, module) = read("func.func private @f()");
    let original = named(&cx, module, "func.func")[0];
    for number in 0..6 {
        let copy = original.deep_clone(&mut cx);
        assert_eq!(module.insert_symbol(&mut cx, copy).as_str(&cx), format!("f_{number}"));
    }
    module.verify(&cx).unwrap();
}

#[test]
fn a_type_is_replaced_everywhere_or_nowhere() {
    let source = |ty: &str| {
        format!(
            "!t = {ty}
             func.func @f(%a: tuple<complex<{ty}>, memref<2x{ty}, 1>>, %b: !x.box<!t>) {{ return }}"
        )
    };
    let (mut cx, module) = read(&source("f64"));
    let function = named(&cx, module, "func.func")[0];
    let to = |new| Replacer::of_types(move |cx, ty| (ty == Type::f64(cx)).then_some(new));
    let error = to(Type::index(&cx)).apply(&mut cx, function).unwrap_err();
    assert!(error.message().ends_with("invalid element type for complex"));
    assert_ir(&cx, module, &source("f64"));
    to(Type::f32(&cx)).apply(&mut cx, function).unwrap();
    assert_ir(&cx, module, &source("f32"));
}

#[test]
fn equivalence_looks_through_regions_and_the_order_of_commutative_operands() {
    let bodies = [
        "%v = arith.addi %a, %i : i8",
        "%v = arith.addi %i, %a : i8",
        "%v = arith.addi %b, %i : i8",
        "%v = arith.addi %a, %i {x.note} : i8",
        "%v = arith.subi %a, %i : i8",
        "%v = arith.subi %i, %a : i8",
    ];
    let ops = bodies.map(|body| format!("\"x.r\"() ({{ ^bb0(%i: i8): {body} }}) : () -> ()"));
    let (cx, module) = read(&format!("%a, %b = \"x.d\"() : () -> (i8, i8) {}", ops.join("\n")));
    let ops = named(&cx, module, "x.r");
    for (i, a) in ops.iter().enumerate() {
        for (j, &b) in ops.iter().enumerate() {
            assert_eq!(a.is_equivalent_to(&cx, b), i == j || i + j == 1, "{i} and {j}");
        }
    }
    assert_eq!(ops[0].equivalence_hash(&cx), ops[1].equivalence_hash(&cx));
}

const BRANCHES: &str = "func.func @f(%c: i1, %a: i8, %b: i8) {
      cf.cond_br %c, ^one(%a : i8), ^none
    ^one(%x: i8):
      cf.switch %x : i8, [default: ^none, 1: ^none, 2: ^none]
    ^none:
      return
    }";

#[test]
fn segment_sizes_follow_the_operands() {
    let (mut cx, module) = read(BRANCHES);
    let [c, a, b] = *named(&cx, module, "func.func")[0].region(&cx, 0).arguments(&cx) else {
        panic!()
    };
    let branch: CondBranchOp = named(&cx, module, "cf.cond_br")[0].cast(&cx).unwrap();
    for (all, taken, other) in [
        (&[c, a, b][..], &[a][..], &[b][..]),
        (&[c, b, a, b], &[b, a], &[b]),
        (&[c, b], &[b], &[]),
        (&[c], &[], &[]),
    ] {
        branch.set_operands(&mut cx, all);
        assert_eq!(
            (branch.true_dest_operands(&cx), branch.false_dest_operands(&cx)),
            (taken, other)
        );
    }
}

#[test]
fn a_branch_passes_more_to_each_successor() {
    let (mut cx, module) = read(BRANCHES);
    let switch: SwitchOp = named(&cx, module, "cf.switch")[0].cast(&cx).unwrap();
    let flag = switch.flag(&cx);
    assert!(switch.pass_more(&mut cx, &[vec![], vec![flag, flag], vec![flag]]));
    assert_eq!(switch.all_successor_operands(&cx), [&[][..], &[flag, flag], &[flag]]);
    switch.retain_operands(&mut cx, |index| index != 1);
    assert_eq!(switch.all_successor_operands(&cx), [&[][..], &[flag], &[flag]]);
}

#[test]
fn a_visit_can_skip_stop_and_erase() {
    let (mut cx, module) =
        read("module @a { module @b {} } module @c { module @d {} module @e {} }");
    let mut seen = String::new();
    let stopped = module.visit_mut(&mut cx, |cx, op| {
        seen += op.symbol_name(cx).unwrap_or_default();
        match op.symbol_name(cx) {
            Some("a") => return Walk::Skip,
            Some("d") => op.next(cx).unwrap().erase(cx),
            _ => {}
        }
        Walk::Advance
    });
    assert_eq!((&*seen, stopped), ("acd", None));
    let at = module
        .visit(&cx, |op| if op.symbol_name(&cx) == Some("b") { Walk::Stop } else { Walk::Advance });
    assert_eq!(at.and_then(|op| op.symbol_name(&cx)), Some("b"));
}

#[test]
fn dense_constants_come_from_slices_and_change_their_shape() {
    let (cx, _) = &read("");
    let (bytes, floats) = (Type::integer(cx, 8), Type::f32(cx));
    let tensor = |shape: &[i64], element| RankedTensorType::new(cx, shape, element);
    let row =
        DenseElementsAttr::from_integers(cx, tensor(&[4], bytes), &[-128, 255, 0, 1]).unwrap();
    let square = row.reshaped(cx, tensor(&[2, 2], bytes)).unwrap();
    assert_eq!(square.display(cx).to_string(), "dense<[[-128, -1], [0, 1]]> : tensor<2x2xi8>");
    let half = DenseElementsAttr::from_floats(cx, tensor(&[2], floats), &[0.5]).unwrap();
    let longer = half.reshaped(cx, tensor(&[9], floats)).unwrap();
    assert_eq!(longer.display(cx).to_string(), "dense<5.000000e-01> : tensor<9xf32>");

    for misfit in [&[256][..], &[-129], &[1, 2, 3]] {
        assert!(DenseElementsAttr::from_integers(cx, tensor(&[4], bytes), misfit).is_err());
    }
    assert!(row.reshaped(cx, tensor(&[5], bytes)).is_err());
    assert!(row.reshaped(cx, tensor(&[4], floats)).is_err());
}

#[cfg(feature = "shape")]
#[test]
fn a_constant_is_known_whatever_its_attribute_is_called() {
    let (cx, module) = read("%0 = shape.const_shape [2, 3] : tensor<2xindex>");
    let constant = named(&cx, module, "shape.const_shape")[0].result(&cx, 0).constant(&cx).unwrap();
    assert_eq!(constant.display(&cx).to_string(), "dense<[2, 3]> : tensor<2xindex>");
}
