//! The `reduction` clause, for every construct that has it.
//!
//! Each thread has a copy of each variable, and the construct's region is given its address. The
//! regions of an `omp.declare_reduction` are inlined wherever they are needed. They work on the
//! values at those addresses or, in a reduction by reference, on the addresses themselves.

use opgen_runtime::dialects::omp::{
    self, DeclareReductionOp, HasReductionClause, Reduction, ReductionModifier,
};
use opgen_runtime::{Context, Region, Result};

use super::libomp::Ending;
use super::{Lowering, types, unsupported_part};
use crate::ll::{self, Value};

impl Lowering<'_> {
    /// Surrounds `body`, which is given this thread's copies, with the reductions of `op`.
    pub(super) fn reducing(
        &mut self,
        op: &impl HasReductionClause,
        ending: Ending,
        body: impl FnOnce(&mut Self, &[Value]) -> Result,
    ) -> Result {
        let cx = self.cx;
        if let Some(modifier) =
            op.reduction_mod(cx).filter(|&it| it != ReductionModifier::Defaultmod)
        {
            let part = format_args!("the reduction modifier {modifier}");
            return Err(unsupported_part(cx, op.as_operation(), part));
        }
        let reductions = omp::reductions(cx, op)?;
        if reductions.is_empty() {
            return body(self, &[]);
        }
        // A declaration that used itself would be inlined without end.
        if op.as_operation().ancestor_as::<DeclareReductionOp>(cx).is_some() {
            let part = "a reduction within a reduction declaration";
            return Err(unsupported_part(cx, op.as_operation(), part));
        }

        let (originals, mut copies) = (self.values(op.reduction_vars(cx))?, Vec::new());
        for (reduction, original) in reductions.iter().zip(&originals) {
            let copy = self.make_copy(reduction, original)?;
            self.values.insert(reduction.argument, copy.clone());
            copies.push(copy);
        }
        body(self, &copies)?;
        self.combine_across_team(&reductions, &originals, &copies, ending)?;
        for (reduction, copy) in reductions.iter().zip(&copies) {
            let cleanup = reduction.declaration.cleanup_region(cx);
            if !cleanup.is_empty(cx) {
                let copy = self.operand(reduction, copy)?;
                self.inline(cleanup, &[copy], &[])?;
            }
        }
        Ok(())
    }

    fn reduction_type(&self, reduction: &Reduction) -> Result<ll::Type> {
        let declaration = reduction.declaration;
        types::lower(self.cx, declaration.r#type(self.cx), declaration.location(self.cx))
    }

    /// What the declaration's regions take for the variable at `address`.
    fn operand(&mut self, reduction: &Reduction, address: &Value) -> Result<Value> {
        if reduction.is_by_reference {
            return Ok(address.clone());
        }
        Ok(self.f.load(self.reduction_type(reduction)?, address))
    }

    /// Runs `alloc` and `init`, and gives the address of the copy.
    fn make_copy(&mut self, reduction: &Reduction, original: &Value) -> Result<Value> {
        let (cx, declaration) = (self.cx, reduction.declaration);
        let (alloc, init) = (declaration.alloc_region(cx), declaration.initializer_region(cx));
        let ty = self.reduction_type(reduction)?;
        let refuse = |part| Err(unsupported_part(cx, *declaration, part));
        match (reduction.is_by_reference, alloc.is_empty(cx)) {
            (true, _) if ty != ll::Type::Ptr => {
                return refuse("a byref use of a type that is no pointer");
            }
            (false, false) => return refuse("a by-value use of an alloc region"),
            _ => {}
        }

        let mold = self.operand(reduction, original)?;
        if alloc.is_empty(cx) {
            let neutral = self.evaluate(init, &[mold], ty)?;
            return Ok(if reduction.is_by_reference { neutral } else { self.f.spill(&neutral) });
        }
        let storage = self.evaluate(alloc, std::slice::from_ref(&mold), ty.clone())?;
        self.evaluate(init, &[mold, storage.clone()], ty)?;
        Ok(storage)
    }

    /// libomp chooses how: under a lock, atomically, or pairwise up a tree and then by one thread.
    fn combine_across_team(
        &mut self,
        reductions: &[Reduction],
        originals: &[Value],
        copies: &[Value],
        ending: Ending,
    ) -> Result {
        let cx = self.cx;
        let atomics = reductions.iter().map(|it| it.declaration.atomic_reduction_region(cx));
        let has_atomic = atomics.clone().all(|region| !region.is_empty(cx));
        let merge = self.merge_function(reductions)?;
        if ending == Ending::Wait {
            // A slower thread may have yet to read the originals, as the molds of its copies.
            self.barrier();
        }
        let ways = self.begin_reduce(copies, merge, has_atomic, ending);

        self.f.enter(ways.exclusive);
        self.combine(reductions, originals, copies)?;
        self.end_reduce(ending);
        self.f.jump(ways.done, Vec::new());

        if let Some(label) = ways.atomic {
            self.f.enter(label);
            for (region, (original, copy)) in atomics.zip(originals.iter().zip(copies)) {
                self.inline(region, &[original.clone(), copy.clone()], &[])?;
            }
            // There is no lock to release.
            if ending == Ending::Wait {
                self.end_reduce(ending);
            }
            self.f.jump(ways.done, Vec::new());
        }
        self.f.enter(ways.done);
        Ok(())
    }

    /// Makes the function that combines one thread's copies into another's.
    fn merge_function(&mut self, reductions: &[Reduction]) -> Result<Value> {
        let (f, lists) = ll::Function::callback(self.module.fresh_name("merge"));
        let mut merge = Lowering::new(self.cx, self.module, f);
        let addresses = ll::Type::Struct(vec![ll::Type::Ptr; reductions.len()].into());
        let [targets, sources] = lists.map(|list| {
            let list = merge.f.load(addresses.clone(), &list);
            merge.f.unpack(list)
        });
        merge.combine(reductions, &targets, &sources)?;
        Ok(merge.finish(&[]))
    }

    /// Runs each `combiner` on the variables at two addresses, and leaves the result at the first.
    fn combine(
        &mut self,
        reductions: &[Reduction],
        targets: &[Value],
        sources: &[Value],
    ) -> Result {
        for (reduction, (target, source)) in reductions.iter().zip(targets.iter().zip(sources)) {
            let operands = [self.operand(reduction, target)?, self.operand(reduction, source)?];
            let combiner = reduction.declaration.reduction_region(self.cx);
            let result = self.evaluate(combiner, &operands, self.reduction_type(reduction)?)?;
            if !reduction.is_by_reference {
                self.f.store(&result, target);
            }
        }
        Ok(())
    }

    /// Inlines a region that yields one `ty`.
    fn evaluate(&mut self, region: Region, arguments: &[Value], ty: ll::Type) -> Result<Value> {
        Ok(self.inline(region, arguments, &[ty])?.remove(0))
    }
}

/// Lowers each region of a declaration and drops the code, so that what is not implemented is
/// refused even where no construct runs it.
pub fn check(cx: &Context, declaration: DeclareReductionOp) -> Result {
    types::lower(cx, declaration.r#type(cx), declaration.location(cx))?;
    if !declaration.data_ptr_ptr_region(cx).is_empty(cx) {
        return Err(unsupported_part(cx, *declaration, "the data_ptr_ptr region"));
    }
    let (mut module, (f, [])) = (ll::Module::default(), ll::Function::callback(String::new()));
    let mut scratch = Lowering::new(cx, &mut module, f);
    for &region in declaration.regions(cx) {
        let arguments = scratch.values(region.arguments(cx))?;
        scratch.inline(region, &arguments, &[])?;
    }
    Ok(())
}
