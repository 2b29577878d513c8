//! `--convert-to-llvm`, and the passes that each lower one dialect.

use super::{Attached, LlvmLowering, LlvmOptions};
use crate::dialects::llvm::require_bundled;
use crate::pass::{Analyses, Pass};
use crate::{Context, Operation, Result, lowering};

/// Lowers `op` with the patterns that `add` chooses.
fn lower(
    cx: &mut Context,
    op: Operation,
    options: LlvmOptions,
    add: impl FnOnce(&mut LlvmLowering, &Context),
) -> Result {
    require_bundled(cx, op)?;
    let mut lowering = LlvmLowering::new(cx, op, options)?;
    add(&mut lowering, cx);
    if lowering.calls_libm && lowering.can_declare() {
        super::libm::free_names(cx, op)?;
    }
    #[cfg(any(feature = "affine", feature = "omp"))]
    super::kept::mark(&mut lowering, cx, op);
    let conversion = lowering.conversion().undoable(false);
    match lowering.is_confined {
        true => conversion.partial_side_by_side(cx, op),
        false => conversion.partial(cx, op),
    }
}

fn options(index_bitwidth: u32) -> LlvmOptions {
    LlvmOptions { index_bitwidth, bare_pointers: false }
}

fn only(lowering: &mut LlvmLowering, cx: &Context, dialects: &[impl AsRef<str>]) {
    lowering.add_dialects(cx, |name| dialects.iter().any(|wanted| wanted.as_ref() == name));
}

impl Pass for lowering::ConvertToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let known: Vec<_> = cx.extension::<Attached>().0.iter().map(|it| it.name).collect();
        if let Some(name) = self.filter_dialects.iter().find(|it| !known.contains(&it.as_str())) {
            let known = known.join(", ");
            let message =
                format!("the dialect '{name}' has no lowering to llvm: these have one: {known}");
            return Err(op.location(cx).error(cx, message));
        }
        let options =
            LlvmOptions { bare_pointers: self.bare_pointers, ..options(self.index_bitwidth) };
        lower(cx, op, options, |it, cx| match &*self.filter_dialects {
            [] => it.add_dialects(cx, |_| true),
            chosen => only(it, cx, chosen),
        })
    }
}

#[cfg(feature = "arith")]
impl Pass for lowering::ConvertArithToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower(cx, op, options(self.index_bitwidth), |it, cx| only(it, cx, &["arith"]))
    }
}

#[cfg(feature = "cf")]
impl Pass for lowering::ConvertCfToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower(cx, op, options(self.index_bitwidth), |it, cx| only(it, cx, &["cf"]))
    }
}

#[cfg(feature = "complex")]
impl Pass for lowering::ConvertComplexToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower(cx, op, options(self.index_bitwidth), |it, cx| {
            it.target.illegal_dialect("complex");
            only(it, cx, &["complex"]);
            if self.range != lowering::ComplexRange::Improved {
                super::complex::prefer_plain_division(it);
            }
        })
    }
}

#[cfg(feature = "func")]
impl Pass for lowering::ConvertFuncToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let options =
            LlvmOptions { bare_pointers: self.bare_pointers, ..options(self.index_bitwidth) };
        lower(cx, op, options, |it, cx| only(it, cx, &["func"]))
    }
}

#[cfg(feature = "index")]
impl Pass for lowering::ConvertIndexToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower(cx, op, options(self.index_bitwidth), |it, cx| only(it, cx, &["index"]))
    }
}

#[cfg(feature = "math")]
impl Pass for lowering::ConvertMathToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower(cx, op, options(self.index_bitwidth), |it, cx| {
            if !self.approximate_log1p {
                it.target.legal_op(crate::dialects::math::Log1pOp::NAME);
            }
            only(it, cx, &["math"]);
        })
    }
}

#[cfg(feature = "memref")]
impl Pass for lowering::FinalizeMemRefToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        use super::memref::{Allocator, add_patterns_with};

        lower(cx, op, options(self.index_bitwidth), |it, cx| {
            it.add_dialects(cx, |_| false);
            add_patterns_with(it, Allocator { aligned: self.aligned, generic: self.generic });
        })
    }
}

#[cfg(feature = "omp")]
impl Pass for lowering::ConvertOpenMpToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower(cx, op, options(self.index_bitwidth), |it, cx| {
            only(it, cx, &["arith", "cf", "func", "memref", "omp"])
        })
    }
}

#[cfg(feature = "ub")]
impl Pass for lowering::ConvertUbToLlvm {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower(cx, op, options(self.index_bitwidth), |it, cx| only(it, cx, &["ub"]))
    }
}
