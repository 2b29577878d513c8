//! The hooks that take a dialect to LLVM IR.

use opgen_runtime::Result;
use opgen_runtime::conversion::Converted;
use opgen_runtime::dialects::arith::AddIOp;
use opgen_runtime::lowering::{LlvmLowering, LowerToLlvm};
use opgen_runtime::rewrite::{Match, Rewriter};
use opgen_runtime::translate::{TranslateOp, Translator};

opgen_runtime::include_dialect!("tally");

impl LowerToLlvm for TallyDialect {
    fn add_types(lowering: &mut LlvmLowering) {
        let index = lowering.index();
        lowering.types.add(move |_, _: CountType, _| Ok(index));
    }

    fn add_patterns(lowering: &mut LlvmLowering) {
        lowering.add(twice);
    }
}

fn twice(op: TwiceOp, new: &Converted, rw: &mut Rewriter) -> Match {
    let count = new[op.input(rw)];
    let sum = AddIOp::build(rw, count, count)?;
    rw.replace_with_op(op, sum)
}

impl TranslateOp for SquareOp {
    fn translate(&self, t: &mut Translator) -> Result {
        let x = t.value(self.input(t.cx()))?;
        let square = t.binary("mul", x, x);
        t.bind(self.result(t.cx()), square);
        Ok(())
    }
}
