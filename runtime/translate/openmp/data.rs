//! The copies of variables that a thread has for the length of a construct.

use super::reduction::{self, Team};
use super::*;

/// Surrounds `body` with the `private` and `reduction` clauses of `op`. It is given the copies, in the order of the
/// arguments of the op's region, which are bound to them.
pub fn with_copies(
    t: &mut Translator<'_>,
    op: &(impl HasPrivateClause + HasReductionClause),
    team: Team,
    body: impl FnOnce(&mut Translator<'_>, &[IrValue]) -> Result,
) -> Result {
    let (cx, region) = (t.cx(), op.as_operation().region(t.cx(), 0));
    with_private(t, op, |t, private| {
        reduction::with_reductions(t, op, team, |t, partial| {
            let copies = [private, partial].concat();
            region.arguments(cx).iter().zip(&copies).for_each(|(&name, &copy)| t.bind(name, copy));
            body(t, &copies)
        })
    })
}

/// Surrounds `body`, which is given the copies, with the `private` clause of `op`.
pub fn with_private(
    t: &mut Translator<'_>,
    op: &impl HasPrivateClause,
    body: impl FnOnce(&mut Translator<'_>, &[IrValue]) -> Result,
) -> Result {
    let (cx, operation) = (t.cx(), op.as_operation());
    let PrivateClauseOps { private_vars, private_syms, private_needs_barrier } =
        op.private_clause(cx);
    let recipe = |index: usize| {
        operation.resolve_symbol_as::<PrivateClauseOp>(cx, *private_syms.get(index)?)
    };
    let recipes: Option<Vec<_>> = (0..private_vars.len()).map(recipe).collect();
    let recipes =
        recipes.ok_or_else(|| operation.error(cx, "has a private variable with no privatizer"))?;

    with_recipes(t, operation, !recipes.is_empty(), |t| {
        let mut copies = Vec::new();
        for (&recipe, original) in recipes.iter().zip(t.values(&private_vars)?) {
            copies.push(make_copy(t, recipe, original)?);
        }
        // One thread may meet a `simd` of its own, and would wait for ever.
        let is_alone = operation.is::<SimdOp>(cx) && operation.parent_as::<WsloopOp>(cx).is_none();
        if private_needs_barrier && !is_alone {
            libomp::barrier(t);
        }
        body(t, &copies)?;
        let mut pairs = recipes.iter().zip(copies);
        pairs.try_for_each(|(recipe, copy)| inline(t, recipe.dealloc_region(cx), &[copy]).map(drop))
    })
}

fn make_copy(
    t: &mut Translator<'_>,
    recipe: PrivateClauseOp,
    original: IrValue,
) -> Result<IrValue> {
    let (cx, ty) = (t.cx(), original.ty());
    // A variable that is no address is its own storage, and has no value until a region gives it one.
    let is_address = ty.is::<LLVMPointerType>(cx);
    let mut copy = if is_address { t.alloca(recipe.r#type(cx)) } else { t.zero(ty) };
    for region in [recipe.init_region(cx), recipe.copy_region(cx)] {
        if !region.is_empty(cx) {
            copy = evaluate(t, region, &[original, copy], ty)?;
        }
    }
    Ok(copy)
}

/// Runs `work`, which inlines the regions of declarations if `uses_any`, and then frees what they put on the stack.
pub fn with_recipes(
    t: &mut Translator<'_>,
    op: Operation,
    uses_any: bool,
    work: impl FnOnce(&mut Translator<'_>) -> Result,
) -> Result {
    let cx = t.cx();
    if !uses_any {
        return work(t);
    }
    // A declaration that used itself would be inlined without end.
    if op.ancestors(cx).any(|it| it.is::<DeclareReductionOp>(cx) || it.is::<PrivateClauseOp>(cx)) {
        return Err(unsupported(cx, op, "a private variable or a reduction within a declaration"));
    }
    let stack = libomp::call(t, Some(pointer(cx)), "llvm.stacksave.p0", &[]);
    work(t)?;
    libomp::call(t, None, "llvm.stackrestore.p0", &[stack]);
    Ok(())
}
