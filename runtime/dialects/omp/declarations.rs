//! The recipes that clauses refer to: `omp.declare_reduction` and `omp.private`.

use super::interfaces::may_point_to;
use super::{
    DataSharingClauseType, DeclareReductionOp, PrivateClauseOp, YieldOp, refuse, refuse_op,
};
use crate::hooks::VerifyRegions;
use crate::{Context, Operation, Region, Result, Type};

impl DeclareReductionOp {
    /// The type that a variable of this reduction must have. Only an `atomic` region fixes one.
    pub fn accumulator_type(self, cx: &Context) -> Option<Type> {
        Some(self.atomic_reduction_region(cx).arguments(cx).first()?.ty(cx))
    }

    /// What is first wrong with the regions.
    fn flaw(self, cx: &Context) -> Option<&'static str> {
        let ty = self.r#type(cx);
        let yields_another_type = |region: Region| {
            region.operations(cx).any(|op| op.is::<YieldOp>(cx) && !op.operand_types(cx).eq([ty]))
        };
        let (alloc, init) = (self.alloc_region(cx), self.initializer_region(cx));
        let (combiner, cleanup) = (self.reduction_region(cx), self.cleanup_region(cx));
        let atomic = self.atomic_reduction_region(cx);
        let [init_types, atomic_types] =
            [init, atomic].map(|region| Vec::from_iter(region.argument_types(cx)));

        Some(if yields_another_type(alloc) {
            "alloc region to yield a value of the reduction type"
        } else if init.is_empty(cx) {
            "non-empty initializer region"
        } else if init_types.len() == 1 && !alloc.is_empty(cx) {
            "two arguments to the initializer region when an allocation region is used"
        } else if init_types.len() == 2 && alloc.is_empty(cx) {
            "one argument to the initializer region when no allocation region is used"
        } else if !matches!(init_types.len(), 1 | 2) {
            "one or two arguments to the initializer region"
        } else if init_types.iter().any(|&argument| argument != ty) {
            "initializer region argument to match the reduction type"
        } else if yields_another_type(init) {
            "initializer region to yield a value of the reduction type"
        } else if combiner.is_empty(cx) {
            "non-empty reduction region"
        } else if !combiner.argument_types(cx).eq([ty, ty]) {
            "reduction region with two arguments of the reduction type"
        } else if yields_another_type(combiner) {
            "reduction region to yield a value of the reduction type"
        } else if !atomic.is_empty(cx) && !matches!(atomic_types[..], [a, b] if a == b) {
            "atomic reduction region with two arguments of the same type"
        } else if self.accumulator_type(cx).is_some_and(|pointer| !may_point_to(cx, pointer, ty)) {
            "atomic reduction region arguments to be accumulators containing the reduction type"
        } else if !cleanup.is_empty(cx) && !cleanup.argument_types(cx).eq([ty]) {
            "cleanup region with one argument of the reduction type"
        } else {
            return None;
        })
    }
}

impl VerifyRegions for DeclareReductionOp {
    fn verify_regions(self, cx: &Context) -> Result {
        self.flaw(cx).map_or(Ok(()), |wanted| refuse_op(cx, self, format_args!("expects {wanted}")))
    }
}

impl PrivateClauseOp {
    /// The type that a variable of this privatizer must have. Only a region's arguments fix one.
    pub fn argument_type(self, cx: &Context) -> Option<Type> {
        self.regions(cx).iter().find_map(|region| Some(region.arguments(cx).first()?.ty(cx)))
    }

    /// Whether making a copy reads the original, which must then be where the copy is made.
    pub fn reads_original(self, cx: &Context) -> bool {
        let original = self.init_region(cx).arguments(cx).first();
        original.is_some_and(|original| !original.uses(cx).is_empty())
            || !self.copy_region(cx).is_empty(cx)
    }

    /// Checks a region, unless it is empty. `result` is what it must yield.
    fn verify_region(
        self,
        cx: &Context,
        (name, region): (&str, Region),
        arguments: usize,
        result: Option<Type>,
    ) -> Result {
        let found = region.arguments(cx).len();
        if !region.is_empty(cx) && found != arguments {
            let message = format!("`{name}`: expected {arguments} region arguments, got: {found}");
            return refuse(cx, self, message);
        }
        let terminators = region.blocks(cx).iter().filter_map(|block| block.terminator(cx));
        let mut exits = terminators.filter(|terminator| terminator.successors(cx).is_empty());
        exits.try_for_each(|exit| verify_exit(cx, exit, result))
    }
}

fn verify_exit(cx: &Context, exit: Operation, result: Option<Type>) -> Result {
    if !exit.is::<YieldOp>(cx) {
        return refuse(cx, exit, "expected exit block terminator to be an `omp.yield` op.");
    }
    if exit.operand_types(cx).eq(result) {
        return Ok(());
    }
    let Some(wanted) = result.map(|ty| ty.display(cx)) else {
        return refuse(cx, exit, "Did not expect any values to be yielded.");
    };
    let found: Vec<_> = exit.operand_types(cx).map(|ty| format!("'{}'", ty.display(cx))).collect();
    let found = if found.is_empty() { "None".into() } else { found.join(", ") };
    refuse(cx, exit, format_args!("Invalid yielded value. Expected type: '{wanted}', got: {found}"))
}

impl VerifyRegions for PrivateClauseOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let ty = self.argument_type(cx);
        let mut types = self.regions(cx).iter().flat_map(|region| region.argument_types(cx));
        if let Some((found, wanted)) = types.find(|&found| Some(found) != ty).zip(ty) {
            let (found, wanted) = (found.display(cx), wanted.display(cx));
            let message =
                format!("Region argument type mismatch: got '{found}' expected '{wanted}'.");
            return refuse(cx, self, message);
        }
        self.verify_region(cx, ("init", self.init_region(cx)), 2, ty)?;
        let copy = self.copy_region(cx);
        match (self.data_sharing_type(cx), copy.is_empty(cx)) {
            (DataSharingClauseType::Private, false) => {
                refuse(cx, self, "`private` clauses do not require a `copy` region.")
            }
            (DataSharingClauseType::FirstPrivate, true) => {
                refuse(cx, self, "`firstprivate` clauses require at least a `copy` region.")
            }
            _ => self.verify_region(cx, ("copy", copy), 2, ty),
        }?;
        self.verify_region(cx, ("dealloc", self.dealloc_region(cx)), 1, None)
    }
}
