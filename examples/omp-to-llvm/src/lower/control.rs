//! The `cf` and `scf` dialects.
//!
//! Each edge of a branch gets a block of its own, so that two edges can bring different arguments
//! to one block.

use std::collections::HashSet;

use opgen_runtime::dialects::{cf, scf};
use opgen_runtime::{Block, Result, Value};

use super::Lowering;
use crate::ll::{self, Sign};

impl Lowering<'_> {
    pub(super) fn jump(&mut self, target: Block, arguments: &[Value]) -> Result {
        self.f.jump(self.labels[&target], self.values(arguments)?);
        Ok(())
    }

    pub(super) fn conditional_branch(&mut self, op: cf::CondBranchOp) -> Result {
        let cx = self.cx;
        let [yes, no] = self.f.branch(&self.value(op.condition(cx))?, op.branch_weights(cx));
        self.f.enter(yes);
        self.jump(op.true_dest(cx), op.true_dest_operands(cx))?;
        self.f.enter(no);
        self.jump(op.false_dest(cx), op.false_dest_operands(cx))
    }

    pub(super) fn switch(&mut self, op: cf::SwitchOp) -> Result {
        let cx = self.cx;
        let flag = self.value(op.flag(cx))?;
        // MLIR lets a value have a second case, which never runs. LLVM does not.
        let mut seen = HashSet::new();
        let cases: Vec<_> = op.cases(cx).filter(|case| seen.insert(case.value)).collect();
        let constant = |case: &cf::SwitchCase<'_>| {
            ll::Value::constant(flag.ty.clone(), case.value.decimal(cx))
        };
        let default = self.f.block(&[]);
        let edges = self.f.switch(&flag, &cases.iter().map(constant).collect::<Vec<_>>(), default);
        for (case, edge) in cases.iter().zip(edges) {
            self.f.enter(edge);
            self.jump(case.destination, case.operands)?;
        }
        self.f.enter(default);
        self.jump(op.default_destination(cx), op.default_operands(cx))
    }

    pub(super) fn assert(&mut self, op: cf::AssertOp) -> Result {
        let [holds, fails] = self.f.branch(&self.value(op.arg(self.cx))?, None);
        self.f.enter(fails);
        let message = self.module.string(op.msg(self.cx));
        self.call_external(ll::I32, "puts", &[message]);
        self.call_external(ll::Type::Void, "abort", &[]);
        self.f.perform("unreachable");
        self.f.enter(holds);
        Ok(())
    }

    pub(super) fn conditional(&mut self, op: scf::IfOp) -> Result<Vec<ll::Value>> {
        let cx = self.cx;
        let types = self.types_of(op.results(cx))?;
        let [yes, no] = self.f.branch(&self.value(op.condition(cx))?, None);
        let after = self.f.block(&types);
        for (label, region) in [(yes, op.then_region(cx)), (no, op.else_region(cx))] {
            self.f.enter(label);
            let results = self.inline(region, &[], &types)?;
            self.f.jump(after, results);
        }
        Ok(self.f.enter(after))
    }

    pub(super) fn counted_loop(&mut self, op: scf::ForOp) -> Result<Vec<ll::Value>> {
        let cx = self.cx;
        let range = ll::Range {
            start: self.value(op.lower_bound(cx))?,
            end: self.value(op.upper_bound(cx))?,
            step: self.value(op.step(cx))?,
            sign: if op.unsigned_cmp(cx) { Sign::Unsigned } else { Sign::Signed },
        };
        let each = self.f.begin_loop(range, &self.values(op.init_args(cx))?);
        let arguments = [std::slice::from_ref(&each.counter), &each.carried].concat();
        let next = self.inline(op.region(cx), &arguments, &ll::types_of(&each.carried))?;
        Ok(self.f.end_loop(each, &next))
    }
}
