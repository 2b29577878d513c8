//! `omp.parallel`, whose region becomes a function that libomp runs on each thread.

use opgen_runtime::dialects::omp::{ParallelOp, ParallelOperands};
use opgen_runtime::{Result, Value};

use super::Lowering;
use super::libomp::Ending;
use crate::ll::{self, Sign};

impl Lowering<'_> {
    pub(super) fn parallel(&mut self, op: ParallelOp) -> Result {
        let cx = self.cx;
        // The pattern names every clause, so that a new one cannot be overlooked.
        let ParallelOperands { allocate, r#if, num_threads, private, proc_bind, reduction } =
            op.clauses(cx);
        self.refuse_clause(*op, "allocate", allocate)?;
        self.refuse_clause(*op, "private", private)?;
        self.refuse_clause(*op, "proc_bind", proc_bind)?;

        let mut shared = op.region(cx).captured_values(cx);
        shared.extend(reduction.reduction_vars);
        let (body, argument) = self.outline(&shared, |thread| {
            thread.reducing(&op, Ending::Wait, |thread, copies| {
                thread.inline(op.region(cx), copies, &[]).map(drop)
            })
        })?;

        if let Some(count) = num_threads.num_threads {
            let count = self.f.resize(&self.value(count)?, Sign::Signed, ll::I32);
            self.push_num_threads(count);
        }
        let condition = match r#if.if_expr {
            Some(condition) => self.f.resize(&self.value(condition)?, Sign::Unsigned, ll::I32),
            None => ll::i32(1),
        };
        self.fork(condition, body, argument);
        Ok(())
    }

    /// Makes a function of what `body` writes, in which the `shared` values are known. Gives that
    /// function, and the argument through which it gets them.
    fn outline(
        &mut self,
        shared: &[Value],
        body: impl FnOnce(&mut Lowering<'_>) -> Result,
    ) -> Result<(ll::Value, ll::Value)> {
        let (constants, variables): (Vec<_>, Vec<_>) =
            shared.iter().copied().zip(self.values(shared)?).partition(|(_, it)| it.is_constant());
        let (variables, fields): (Vec<_>, Vec<_>) = variables.into_iter().unzip();
        let packed = self.f.pack(&fields);
        let argument = self.f.spill(&packed);

        let (f, [_global_thread, _team_thread, parameter]) =
            ll::Function::callback(self.module.fresh_name("parallel"));
        let mut thread = Lowering::new(self.cx, self.module, f);
        let packed = thread.f.load(packed.ty, &parameter);
        let fields = thread.f.unpack(packed);
        thread.define(&variables, fields);
        thread.values.extend(constants);
        body(&mut thread)?;
        Ok((thread.finish(&[]), argument))
    }
}
