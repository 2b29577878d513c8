//! The builders of `memref` and `affine`, and what passes ask of their ops.

use opgen_runtime::affine::AppliedMap;
use opgen_runtime::dialects::affine::{
    AffineDialect, AffineDmaStartOp, AffineDmaWaitOp, AffineForOp, AffineLoadOp, AffineParallelOp,
    AffineYieldOp, Scope,
};
use opgen_runtime::dialects::arith::AtomicRMWKind;
use opgen_runtime::dialects::memref::{
    Dma, DmaStartOp, MemrefDialect, ReinterpretCastOp, SubViewOp, TransposeOp,
};
use opgen_runtime::indices::Slice;
use opgen_runtime::interfaces::{Effect, EffectKind};
use opgen_runtime::rewrite::{Greedy, Patterns};
use opgen_runtime::{Builder, Context, InsertionPoint, Result, Type, Value, text};

use super::parse;

/// The text of the ops that `build` makes from an 8 by 8 matrix and an index.
fn built(build: impl FnOnce(&mut Builder<'_>, Value, Value) -> Result) -> String {
    let mut cx = Context::new();
    cx.register::<AffineDialect>();
    cx.register::<MemrefDialect>();
    let inputs = "%0:2 = unrealized_conversion_cast to memref<8x8xf32>, index";
    let module = text::parse_module(&mut cx, inputs).unwrap();
    let inputs = module.region(&cx, 0).last_op(&cx).unwrap();
    let (matrix, index) = (inputs.result(&cx, 0), inputs.result(&cx, 1));
    build(&mut Builder::after(&mut cx, inputs), matrix, index).unwrap();
    module.verify(&cx).unwrap();
    let text = module.display(&cx).to_string();
    text.lines()
        .skip_while(|line| !line.contains("unrealized"))
        .skip(1)
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_loop_over_a_tile_is_built() {
    let text = built(|b, matrix, row| {
        let corner = Slice::contiguous(&[4.into(), row.into()], &[2.into(), 2.into()]);
        let tile = SubViewOp::build_slice(b, matrix, &corner)?.result(b);

        let [from, to] = [0, 2].map(|bound| AppliedMap::constant(b, bound));
        let (_, body) = AffineForOp::build_with_body(b, &from, &to, 1, &[])?;
        let i = body.argument(b, 0);
        b.set_insertion_point(InsertionPoint::End(body));
        AffineLoadOp::build_at(b, tile, &AppliedMap::identity(b, &[i, i]))?;
        AffineYieldOp::build(b, &[])?;
        Ok(())
    });
    let tile = "memref<2x2xf32, strided<[8, 1], offset: ?>>";
    assert!(text.starts_with(&format!(
        "%subview = memref.subview %0#0[4, %0#1] [2, 2] [1, 1] : memref<8x8xf32> to {tile}"
    )));
    assert!(
        text.contains("affine.for %arg0 = 0 to 2 {\n%1 = affine.load %subview[%arg0, %arg0]"),
        "{text}"
    );
}

#[test]
fn views_get_the_layout_that_they_have() {
    let text = built(|b, matrix, n| {
        TransposeOp::build_order(b, matrix, &[1, 0])?;
        let diagonal =
            Slice { offsets: vec![0.into()], sizes: vec![n.into()], strides: vec![9.into()] };
        ReinterpretCastOp::build_slice(b, matrix, &diagonal)?;
        assert!(TransposeOp::build_order(b, matrix, &[2, 0]).is_err());
        assert!(SubViewOp::build_slice(b, matrix, &diagonal).is_err());
        Ok(())
    });
    assert!(
        text.contains("to memref<8x8xf32, strided<[1, 8]>>")
            && text.contains("to memref<?xf32, strided<[9]>>")
    );
}

#[test]
fn a_parallel_loop_gives_back_its_bounds() {
    let text = built(|b, _, n| {
        let lower = [AppliedMap::constant(b, 0), AppliedMap::constant(b, 1)];
        let upper = [AppliedMap::symbol(b, n), AppliedMap::symbol(b, n)];
        let sum = (AtomicRMWKind::Addi, Type::integer(b, 8));
        let (op, body) = AffineParallelOp::build_with_body(b, &lower, &upper, &[1, 2], &[sum])?;
        assert_eq!((op.lower_bounds(b), op.upper_bounds(b)), (lower.into(), upper.into()));
        b.set_insertion_point(InsertionPoint::End(body));
        let one = opgen_runtime::dialects::arith::ConstantOp::build_integer(b, sum.1, 1)?.result(b);
        AffineYieldOp::build(b, &[one]).map(drop)
    });
    assert!(text.contains(
        r#"= (0, 1) to (symbol(%0#1), symbol(%0#1)) step (1, 2) reduce ("addi") -> (i8)"#
    ));
}

#[test]
fn a_dma_gives_back_its_operands() {
    fn dma<T: Clone>(matrix: Value, n: Value, at: T) -> Dma<T> {
        let [source, destination, tag] = [(); 3].map(|()| (matrix, at.clone()));
        Dma { source, destination, tag, elements: n, stride: Some([n, n]) }
    }
    built(|b, matrix, n| {
        let (plain, at) = (dma(matrix, n, vec![n, n]), AppliedMap::identity(b, &[n, n]));
        assert_eq!(DmaStartOp::build_dma(b, &plain)?.dma(b)?, plain);
        let affine = dma(matrix, n, at.clone());
        assert_eq!(AffineDmaStartOp::build_dma(b, &affine)?.dma(b)?, affine);
        assert_eq!(AffineDmaWaitOp::build_tag(b, matrix, &at, n)?.tag(b)?, (matrix, at, n));
        Ok(())
    });
}

const INPUTS: &str = r#"%m, %n = "demo.inputs"() : () -> (memref<4xi8>, index)"#;

#[test]
fn effects_name_their_memory() {
    let (cx, copy) = parse(
        &format!(
            "{INPUTS}\n%t = memref.alloc() : memref<4xi8>\nmemref.copy %m, %t : memref<4xi8> to memref<4xi8>"
        ),
        "memref.copy",
    );
    let [source, target] = [0, 1].map(|at| copy.operand(&cx, at));
    assert_eq!(
        copy.memory_effects(&cx),
        Some(vec![Effect::on(EffectKind::Read, source), Effect::on(EffectKind::Write, target)])
    );
    let (cx, wait) =
        parse(&format!("{INPUTS}\nmemref.dma_wait %m[%n], %n : memref<4xi8>"), "memref.dma_wait");
    assert_eq!(wait.memory_effects(&cx), None);
}

#[test]
fn a_counter_is_a_dimension_and_no_symbol() {
    let (cx, sum) = parse(
        &format!("{INPUTS}\naffine.for %i = 0 to 4 {{ %s = arith.addi %i, %n : index }}"),
        "arith.addi",
    );
    let scope = Scope::of(&cx, sum);
    let kinds = [sum.operand(&cx, 1), sum.operand(&cx, 0), sum.result(&cx, 0)]
        .map(|it| (scope.is_symbol(&cx, it), scope.is_dim(&cx, it)));
    assert_eq!(kinds, [(true, true), (false, true), (false, false)]);
}

/// Composed without a limit, the last map would have 2 to the 200 nodes.
#[test]
fn a_chain_of_maps_stays_small() {
    let step = |at: usize| {
        format!("%{} = affine.apply affine_map<(i) -> (i floordiv 2 + i mod 3)>(%{at})\n", at + 1)
    };
    let chain: String = (0..200).map(step).collect();
    let source =
        format!("%0 = \"demo.make\"() : () -> index\n{chain}\"demo.use\"(%200) : (index) -> ()");
    let (mut cx, module) = parse(&source, "builtin.module");
    Greedy::new().top_down(true).apply(&mut cx, module, &Patterns::canonicalizations()).unwrap();
    let text = module.display(&cx).to_string();
    assert!(text.len() < 100_000 && text.matches("affine.apply").count() < 100, "{text}");
    text::parse_module(&mut cx, &text).unwrap();
}

/// Followed a link at a time, the chain would use up the rewrites that the driver allows.
#[test]
#[cfg(feature = "tensor")]
fn sizes_along_a_chain_of_insertions_settle() {
    let step = |at: usize| {
        let (ty, next) = ("tensor<?xindex>", at + 1);
        format!(
            "%{next} = tensor.insert %i into %{at}[%i] : {ty}\n%d{at} = tensor.dim %{next}, %i : {ty}\n\"demo.use\"(%d{at}) : (index) -> ()\n"
        )
    };
    let chain: String = (0..1200).map(step).collect();
    let (mut cx, module) = parse(
        &format!("%0, %i = \"demo.make\"() : () -> (tensor<?xindex>, index)\n{chain}"),
        "builtin.module",
    );
    Greedy::new().top_down(true).apply(&mut cx, module, &Patterns::canonicalizations()).unwrap();
    assert!(module.display(&cx).to_string().contains("%dim = tensor.dim %0#0,"));
}
