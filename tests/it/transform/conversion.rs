//! Dialect conversion.

use opgen_runtime::conversion::{
    Conversion, Converted, Target, TypeConverter, convert_signature, retype,
};
use opgen_runtime::dialects::arith::{AddIOp, IndexCastOp, MulIOp, SubIOp};
use opgen_runtime::dialects::func::CallOp;
use opgen_runtime::rewrite::{Match, Patterns, Rewriter};
use opgen_runtime::types::{IndexType, TupleType};
use opgen_runtime::{Operation, Type, Value};

use super::{assert_ir, named, read};

fn narrowing() -> TypeConverter {
    let mut types = TypeConverter::new();
    types.add(|cx, _: IndexType, _| Ok(Type::integer(cx, 32)));
    types.add_many(|cx, tuple: TupleType, types| types.convert_all(cx, tuple.types(cx).to_vec()));
    types
}

fn add_to_sub(op: AddIOp, new: &Converted, rw: &mut Rewriter) -> Match {
    let difference = SubIOp::build(rw, new[op.lhs(rw)], new[op.rhs(rw)])?;
    new.replace(rw, &[difference.result(rw)])
}

fn sub_to_mul(op: SubIOp, rw: &mut Rewriter) -> Match {
    let product = MulIOp::build(rw, op.lhs(rw), op.rhs(rw))?;
    rw.replace_with_op(op, product)
}

fn mul_to_add(op: MulIOp, rw: &mut Rewriter) -> Match {
    let sum = AddIOp::build(rw, op.lhs(rw), op.rhs(rw))?;
    rw.replace_with_op(op, sum)
}

fn function(ty: &str, body: &str) -> String {
    format!("func.func @f(%a: {ty}) -> {ty} {{\n{body}\nreturn %r : {ty} }}")
}

/// Converts every type, and leaves every op what it is.
fn retype_all(source: &str, expected: &str) {
    let (mut cx, module) = read(source);
    let types = narrowing();
    let mut patterns = Patterns::new();
    patterns.add_conversion(&types, retype);
    patterns.add_conversion(&types, convert_signature);
    let mut target = Target::new();
    target.others_legal_if(|cx, op| types.is_legal_op(cx, op));
    Conversion::new(&target, &patterns).full(&mut cx, module).unwrap();
    assert_ir(&cx, module, expected);
}

#[test]
fn a_function_as_a_value_follows_its_signature() {
    let body = |ty: &str| {
        let call = format!("%r = call_indirect %f(%a) : ({ty}) -> {ty}");
        function(ty, &format!("%f = constant @f : ({ty}) -> {ty} {call}"))
    };
    retype_all(&body("index"), &body("i32"));
}

#[test]
fn a_pattern_that_forgets_its_op_is_told_so() {
    let (mut cx, module) = read(&function("i8", "%r = arith.addi %a, %a : i8"));
    let mut patterns = Patterns::new();
    patterns.add(|op: AddIOp, rw: &mut Rewriter| {
        SubIOp::build(rw, op.lhs(rw), op.rhs(rw))?;
        Ok(())
    });
    let mut target = Target::new();
    target.illegal_op("arith.addi");
    let error = Conversion::new(&target, &patterns).partial(&mut cx, module).unwrap_err();
    assert!(
        error.message().ends_with("(it neither replaces the op nor makes it legal)"),
        "{error}"
    );
}

#[test]
fn signatures_blocks_and_regions_change_with_no_cast_left() {
    let body = |ty: &str| {
        function(
            ty,
            &format!(
                "cf.br ^loop(%a : {ty})
                 ^loop(%i: {ty}):
                 %r = scf.for %j = %a to %i step %a iter_args(%s = %i) -> {ty} : {ty} {{ scf.yield %j : {ty} }}
                 %c = arith.cmpi eq, %r, %a : {ty}
                 cf.cond_br %c, ^loop(%r : {ty}), ^end
                 ^end:"
            ),
        )
    };
    retype_all(&body("index"), &body("i32"));
}

#[test]
fn one_value_becomes_several_or_none() {
    retype_all(
        "!t = tuple<index, tuple<>, f32>
         func.func @f(%c: i1, %none: tuple<>, %a: !t {x.note}) -> !t {
           %b = call @f(%c, %none, %a) : (i1, tuple<>, !t) -> !t
           cf.cond_br %c, ^end(%a : !t), ^end(%b : !t)
         ^end(%r: !t):
           return %r : !t
         }",
        "func.func @f(%c: i1, %a: i32 {x.note}, %b: f32 {x.note}) -> (i32, f32) {
           %x, %y = call @f(%c, %a, %b) : (i1, i32, f32) -> (i32, f32)
           cf.cond_br %c, ^end(%a, %b : i32, f32), ^end(%x, %y : i32, f32)
         ^end(%r: i32, %s: f32):
           return %r, %s : i32, f32
         }",
    );
}

#[test]
fn converted_operands_are_found_by_the_accessors_of_the_op() {
    let (mut cx, module) = read(
        "func.func @f(%a: index, %t: tuple<f32, index>, %b: i1) {
           call @f(%a, %t, %b) : (index, tuple<f32, index>, i1) -> () return }",
    );
    let (mut patterns, mut target) = (Patterns::new(), Target::new());
    patterns.add_conversion(&narrowing(), |op: CallOp, new, rw| {
        let types =
            |values: &[Value]| Type::quoted(rw, values.iter().map(|it| it.ty(rw))).to_string();
        let old = op.operands(rw);
        assert_eq!(types(&[new[old[0]], new[old[1]]]), "'i32', 'tuple<f32, index>'");
        assert_eq!(types(new.many(old[1])), "'f32', 'i32'");
        assert_eq!(types(&new[&old[1..]]), "'f32', 'i32', 'i1'");
        assert_eq!(new[&old[..0]], []);
        rw.erase(op)
    });
    Conversion::new(target.illegal_op("func.call"), &patterns).partial(&mut cx, module).unwrap();
}

const SUMS: &str = "%b = arith.addi %a, %a : index\n%r = arith.addi %b, %a : index";

#[test]
fn casts_stay_only_where_converted_code_meets_other_code() {
    let expected = |cast: &str| {
        let body = format!(
            "%n = {cast} %a : index to i32
             %b = arith.muli %n, %n : i32
             %c = arith.muli %b, %n : i32
             %r = {cast} %c : i32 to index"
        );
        function("index", &body)
    };
    let mut patterns = Patterns::new();
    patterns.add_conversion(&narrowing(), add_to_sub);
    patterns.add(sub_to_mul);
    let mut target = Target::new();
    target.illegal_dialect("arith").legal_op("arith.muli").legal_dialect("func");
    let conversion = Conversion::new(&target, &patterns);

    let (mut cx, module) = read(&function("index", SUMS));
    let error = conversion.full(&mut cx, module).unwrap_err();
    assert!(error.message().contains("materialization from ('index') to ('i32')"), "{error}");
    assert_ir(&cx, module, &function("index", SUMS));
    conversion.partial(&mut cx, module).unwrap();
    assert_ir(&cx, module, &expected("builtin.unrealized_conversion_cast"));

    let (mut cx, module) = read(&function("index", SUMS));
    drop(conversion);
    target.legal_op("arith.index_cast");
    let conversion = Conversion::new(&target, &patterns).materialize(|rw, inputs, types| {
        Ok(vec![IndexCastOp::build(rw, types[0], inputs[0])?.out(rw)])
    });
    conversion.full(&mut cx, module).unwrap();
    assert_ir(&cx, module, &expected("arith.index_cast"));
}

#[test]
fn a_plain_pattern_can_work_on_converted_types() {
    let (mut cx, module) = read(&function("index", "%r = arith.subi %a, %a : index"));
    let (mut plain, mut patterns, mut target) = (Patterns::new(), Patterns::new(), Target::new());
    plain.add(sub_to_mul);
    patterns.add_on_converted_types(&narrowing(), &plain);
    Conversion::new(target.illegal_op("arith.subi"), &patterns).partial(&mut cx, module).unwrap();
    let body = "%n = builtin.unrealized_conversion_cast %a : index to i32
        %p = arith.muli %n, %n : i32
        %r = builtin.unrealized_conversion_cast %p : i32 to index";
    assert_ir(&cx, module, &function("index", body));
}

#[test]
fn a_failure_says_what_each_pattern_led_to_and_changes_nothing() {
    let source = function("index", &format!("%k = arith.muli %a, %a : index\n{SUMS}"));
    let (mut cx, module) = read(&source);
    let mut patterns = Patterns::new();
    patterns.add(mul_to_add);
    patterns.add_conversion(&narrowing(), add_to_sub);
    patterns.add(|_: AddIOp, _: &mut Rewriter| Err("not today".into())).named("lazy");
    let mut target = Target::new();
    target.illegal_dialect("arith");
    target.op_legal_if("arith.addi", |cx, op| op.result(cx, 0).is_unused(cx));
    let error = Conversion::new(&target, &patterns).partial(&mut cx, module).unwrap_err();
    assert_eq!(
        error.to_string(),
        "<string>:3:6: error: failed to legalize operation 'arith.addi' that was explicitly marked illegal: \
         'add_to_sub' declined (it gives 'arith.subi', which is not legal: no pattern is for it); \
         'lazy' declined (not today)"
    );
    assert_ir(&cx, module, &source);
}

#[test]
fn a_cycle_of_patterns_ends_and_a_sealed_op_is_not_entered() {
    let (mut cx, module) = read(&function("i8", "%r = arith.muli %a, %a : i8"));
    let mut patterns = Patterns::new();
    patterns.add_conversion(&TypeConverter::new(), add_to_sub);
    patterns.add(sub_to_mul);
    patterns.add(mul_to_add);
    let mut target = Target::new();
    target.illegal_dialect("arith");
    let error = Conversion::new(&target, &patterns).partial(&mut cx, module).unwrap_err();
    assert!(error.message().contains("it has led back to the same op"), "{error}");
    Conversion::new(target.legal_with_regions("func.func"), &patterns)
        .full(&mut cx, module)
        .unwrap();
}

#[test]
fn values_that_become_several_stay_in_their_groups_and_keep_their_attributes() {
    retype_all(
        "!t = tuple<i8, i16>
         func.func private @g(!t, f32) -> index
         func.func @f(%t: !t, %x: f32) {
           %r = call @g(%t, %x) {arg_attrs = [{}, {x.note}]} : (!t, f32) -> index
           return
         }",
        "func.func private @g(i8, i16, f32) -> i32
         func.func @f(%a: i8, %b: i16, %x: f32) {
           %r = call @g(%a, %b, %x) {arg_attrs = [{}, {}, {x.note}]} : (i8, i16, f32) -> i32
           return
         }",
    );
}

#[test]
fn retyping_declines_what_would_be_invalid() {
    for (ty, body, why) in [
        ("index", "%r = arith.constant 5 : index", "its value has the old type"),
        (
            "tuple<i8, i8>",
            "%c, %b = \"x.make\"() : () -> (i1, tuple<i8, i8>) %r = arith.select %c, %a, %b : tuple<i8, i8>",
            "its group cannot hold",
        ),
    ] {
        let (mut cx, module) = read(&function(ty, body));
        let (types, mut patterns, mut target) = (narrowing(), Patterns::new(), Target::new());
        patterns.add_conversion(&types, retype);
        target.dialect_legal_if("arith", |cx, op| types.is_legal_op(cx, op));
        target.legal_dialect("func");
        let error = Conversion::new(&target, &patterns).partial(&mut cx, module).unwrap_err();
        assert!(error.message().contains(why), "{error}");
    }
}

#[test]
fn what_is_built_for_a_cast_must_be_legal_too() {
    let (mut cx, module) = read(&function("index", SUMS));
    let (mut patterns, mut target) = (Patterns::new(), Target::new());
    patterns.add_conversion(&narrowing(), add_to_sub);
    target.illegal_dialect("arith").legal_op("arith.subi");
    let conversion = Conversion::new(&target, &patterns).materialize(|rw, inputs, types| {
        Ok(vec![IndexCastOp::build(rw, types[0], inputs[0])?.out(rw)])
    });
    let error = conversion.partial(&mut cx, module).unwrap_err();
    assert!(error.message().contains("legalize operation 'arith.index_cast'"), "{error}");
}

#[test]
fn a_recursive_pattern_meets_its_own_ops() {
    let convert = |count: usize, is_recursive: bool| {
        let operands = (vec!["%a"; count].join(", "), vec!["i8"; count].join(", "));
        let body = format!(r#"%r = "x.sum"({}) : ({}) -> i8"#, operands.0, operands.1);
        let (mut cx, module) = read(&function("i8", &body));
        let (mut patterns, mut target) = (Patterns::new(), Target::new());
        let entry = patterns.add(|op: Operation, rw: &mut Rewriter| {
            let (&first, rest) = op.operands(rw).split_first().ok_or("it adds nothing")?;
            let (rest, mut state) = (rest.to_vec(), rw.state("x.sum"));
            if rest.is_empty() {
                return rw.replace(op, [first]);
            }
            state.add_operands(rest).add_results([first.ty(rw)]);
            let others = rw.create(state).result(rw, 0);
            let sum = AddIOp::build(rw, first, others)?;
            rw.replace_with_op(op, sum)
        });
        if is_recursive {
            entry.recursive();
        }
        target.illegal_op("x.sum").others_legal_if(|_, _| true);
        let outcome = Conversion::new(&target, &patterns).full(&mut cx, module);
        outcome.map(|()| named(&cx, module, "arith.addi").len()).map_err(|it| it.to_string())
    };
    assert_eq!(convert(900, true), Ok(899));
    assert!(convert(3, false).unwrap_err().contains("is not marked `recursive`"));
    assert!(convert(1100, true).unwrap_err().contains("the limit of 1000 rewrites"));
}
