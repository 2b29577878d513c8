//! The `reduction` clause, for every construct that has it.
//!
//! Each thread has a copy of each variable, and the construct's region is given its address. The regions of an
//! `omp.declare_reduction` are inlined wherever they are needed. They work on the values at those addresses or, in a
//! reduction by reference, on the addresses themselves.

use super::libomp::{self, Ending};
use super::*;
use crate::dialects::llvm::AllocaOp;

// What `__kmpc_reduce` can ask of a thread. Otherwise another thread has taken over its copies.
const COMBINE: u32 = 1;
const COMBINE_ATOMICALLY: u32 = 2;

/// The threads whose copies are combined.
#[derive(Clone, Copy)]
pub enum Team {
    Alone,
    All(Ending),
}

/// Surrounds `body`, which is given this thread's copies, with the reductions of `op`.
pub fn with_reductions(
    t: &mut Translator<'_>,
    op: &impl HasReductionClause,
    team: Team,
    body: impl FnOnce(&mut Translator<'_>, &[IrValue]) -> Result,
) -> Result {
    let (cx, operation) = (t.cx(), op.as_operation());
    if let Some(modifier) = op.reduction_mod(cx).filter(|&it| it != ReductionModifier::Defaultmod) {
        return Err(unsupported(cx, operation, format_args!("the reduction modifier {modifier}")));
    }
    let reductions = reductions(cx, op)?;
    if reductions.is_empty() {
        return body(t, &[]);
    }
    let has_slot = |it: &Reduction| it.declaration.walk(cx).any(|op| op.is::<AllocaOp>(cx));
    let allocates = reductions.iter().any(|it| it.is_by_reference || has_slot(it));
    let is_in_declaration = operation.ancestor_as::<DeclareReductionOp>(cx).is_some();
    data::with_recipes(t, operation, allocates || is_in_declaration, |t| {
        let (originals, mut copies) = (t.values(op.reduction_vars(cx))?, Vec::new());
        for (reduction, &original) in reductions.iter().zip(&originals) {
            copies.push(make_copy(t, reduction, original)?);
        }
        body(t, &copies)?;
        match team {
            Team::Alone => combine(t, &reductions, &originals, &copies)?,
            Team::All(ending) => combine_across_team(t, &reductions, &originals, &copies, ending)?,
        }
        for (reduction, copy) in reductions.iter().zip(copies) {
            let cleanup = reduction.declaration.cleanup_region(cx);
            if !cleanup.is_empty(cx) {
                let copy = operand(t, reduction, copy);
                inline(t, cleanup, &[copy])?;
            }
        }
        Ok(())
    })
}

/// What the declaration's regions take for the variable at `address`.
fn operand(t: &mut Translator<'_>, reduction: &Reduction, address: IrValue) -> IrValue {
    let ty = reduction.declaration.r#type(t.cx());
    if reduction.is_by_reference { address } else { t.load(ty, address) }
}

/// Runs `alloc` and `init`, and gives the address of the copy.
fn make_copy(t: &mut Translator<'_>, reduction: &Reduction, original: IrValue) -> Result<IrValue> {
    let (cx, declaration) = (t.cx(), reduction.declaration);
    let (alloc, init) = (declaration.alloc_region(cx), declaration.initializer_region(cx));
    let (ty, refuse) = (declaration.r#type(cx), |part| Err(unsupported(cx, *declaration, part)));
    match (reduction.is_by_reference, alloc.is_empty(cx)) {
        _ if original.ty() != pointer(cx) => return refuse("a variable that is no '!llvm.ptr'"),
        (true, _) if ty != pointer(cx) => {
            return refuse("a byref use of a type that is no pointer");
        }
        (false, false) => return refuse("a by-value use of an alloc region"),
        _ => {}
    }

    let mold = operand(t, reduction, original);
    if alloc.is_empty(cx) {
        let neutral = evaluate(t, init, &[mold], ty)?;
        return Ok(if reduction.is_by_reference { neutral } else { spill(t, neutral) });
    }
    let storage = evaluate(t, alloc, &[mold], ty)?;
    evaluate(t, init, &[mold, storage], ty).map(|_| storage)
}

/// libomp chooses how: under a lock, atomically, or pairwise up a tree and then by one thread.
fn combine_across_team(
    t: &mut Translator<'_>,
    reductions: &[Reduction],
    originals: &[IrValue],
    copies: &[IrValue],
    ending: Ending,
) -> Result {
    let cx = t.cx();
    let atomics = reductions.iter().map(|it| it.declaration.atomic_reduction_region(cx));
    let has_atomic = atomics.clone().all(|region| !region.is_empty(cx));
    // All reductions share a lock, since two that do not wait may combine into one variable.
    let (merge, lock) = (merge_function(t, reductions)?, libomp::lock(t, ".reduction"));
    let (begin, end) = match ending {
        Ending::Wait => ("reduce", "end_reduce"),
        Ending::Nowait => ("reduce_nowait", "end_reduce_nowait"),
    };
    if ending == Ending::Wait {
        // A slower thread may have yet to read the originals, as the molds of its copies.
        libomp::barrier(t);
    }
    let (count, flags) =
        (copies.len() as u64, u32::from(has_atomic) * libomp::HAS_ATOMIC_REDUCTION);
    let arguments = [t.integer(32, count), t.integer(64, 8 * count), pack(t, copies), merge, lock];
    let answer = libomp::call_with(t, Some(Type::integer(cx, 32)), begin, flags, &arguments);

    let [exclusive, atomic, done] = [(); 3].map(|()| t.add_block(&[]).0);
    let ways = [(t.integer(32, COMBINE), exclusive), (t.integer(32, COMBINE_ATOMICALLY), atomic)];
    t.switch(answer, done, &ways[..=usize::from(has_atomic)]);
    t.enter(exclusive);
    combine(t, reductions, originals, copies)?;
    libomp::tell(t, end, &[lock]);
    t.branch(done, &[]);

    if has_atomic {
        t.enter(atomic);
        for (region, (&original, &copy)) in atomics.zip(originals.iter().zip(copies)) {
            inline(t, region, &[original, copy])?;
        }
        // There is no lock to release.
        if ending == Ending::Wait {
            libomp::tell(t, end, &[lock]);
        }
        t.branch(done, &[]);
    }
    t.enter(done);
    Ok(())
}

/// Makes the function that combines one thread's copies into another's, given a list of each.
fn merge_function(t: &mut Translator<'_>, reductions: &[Reduction]) -> Result<IrValue> {
    let addresses = vec![pointer(t.cx()); reductions.len()];
    t.define_function("omp.merge", libomp::callback(t.cx(), 2), |t, lists| {
        let (targets, sources) = (unpack(t, lists[0], &addresses), unpack(t, lists[1], &addresses));
        combine(t, reductions, &targets, &sources).map(|()| t.ret(None))
    })
}

/// Runs each `combiner` on the variables at two addresses, and leaves the result at the first.
fn combine(
    t: &mut Translator<'_>,
    reductions: &[Reduction],
    targets: &[IrValue],
    sources: &[IrValue],
) -> Result {
    for (reduction, (&target, &source)) in reductions.iter().zip(targets.iter().zip(sources)) {
        let operands = [operand(t, reduction, target), operand(t, reduction, source)];
        let (cx, declaration) = (t.cx(), reduction.declaration);
        let result =
            evaluate(t, declaration.reduction_region(cx), &operands, declaration.r#type(cx))?;
        if !reduction.is_by_reference {
            t.store(result, target);
        }
    }
    Ok(())
}
