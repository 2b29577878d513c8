//! `forall`, and its terminator.

use super::{
    DeviceMaskingAttrInterface, ForallOp, InParallelOp, ParallelCombiningOpInterface,
    print_assignments, print_results, split_assignments,
};
use crate::attributes::{DenseI64ArrayAttr, OpaqueAttr};
use crate::hooks::{OpSyntax, Verify};
use crate::indices::Mixed;
use crate::interfaces::{
    BranchPoint, LoopLikeOpInterface, RegionBranchOpInterface, RegionSuccessor,
};
use crate::text::{Argument, Delimiter, DynamicIndexList, Parser, Printer, RegionOptions};
use crate::types::IndexType;
use crate::{Attribute, Context, OperationState, Result, Type, Value};

/// The attributes that hold the numbers of the lower bounds, the upper bounds and the steps.
const NUMBERS: [&str; 3] = [
    ForallOp::STATIC_LOWER_BOUND_ATTR,
    ForallOp::STATIC_UPPER_BOUND_ATTR,
    ForallOp::STATIC_STEP_ATTR,
];

fn parse_list(p: &mut Parser<'_>, before: &str) -> Result<Vec<Mixed>> {
    p.expect(before)?;
    DynamicIndexList::parse(p, Delimiter::Paren)?.resolve(p)
}

fn print_list(p: &mut Printer<'_>, before: &str, list: &[Mixed]) {
    p.display(format_args!(" {before} "));
    DynamicIndexList::from(list).print(p, Delimiter::Paren);
}

impl ForallOp {
    /// The number of dimensions of the grid.
    pub fn rank(self, cx: &Context) -> usize {
        self.static_lower_bound(cx).len()
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(self, cx: &Context) -> [Vec<Mixed>; 3] {
        self.lists(cx).map(|(numbers, values)| Mixed::join(numbers, values))
    }

    pub(super) fn lists(self, cx: &Context) -> [(&[i64], &[Value]); 3] {
        [
            (self.static_lower_bound(cx), self.dynamic_lower_bound(cx)),
            (self.static_upper_bound(cx), self.dynamic_upper_bound(cx)),
            (self.static_step(cx), self.dynamic_step(cx)),
        ]
    }

    fn verify_arguments(self, cx: &Context) -> Result {
        let (rank, outputs) = (self.rank(cx), self.outputs(cx));
        if self.region(cx).arguments(cx).len() != rank + outputs.len() {
            return Err(self.error(cx, format_args!("region expects {rank} arguments")));
        }
        if let Some(index) = self
            .induction_variables(cx)
            .iter()
            .position(|counter| !counter.ty(cx).is::<IndexType>(cx))
        {
            return Err(
                self.error(cx, format_args!("expects {index}-th block argument to be an index"))
            );
        }
        match self
            .carried_arguments(cx)
            .iter()
            .zip(outputs)
            .position(|(argument, output)| argument.ty(cx) != output.ty(cx))
        {
            Some(index) => Err(self.error(
                cx,
                format_args!(
                    "type mismatch between {index}-th output and corresponding block argument"
                ),
            )),
            None => Ok(()),
        }
    }

    fn verify_mapping(self, cx: &Context) -> Result {
        let Some(mapping) = self.mapping(cx).filter(|mapping| !mapping.is_empty()) else {
            return Ok(());
        };
        let masks = mapping.iter().filter(|&&entry| is_mask(cx, entry)).count();
        if mapping.len() - masks != self.rank(cx) {
            return Err(self.error(cx, "mapping attribute size must match op rank"));
        }
        if masks > 1 {
            return Err(self.error(cx, "\"mapping\" supports at most one device masking attribute"));
        }
        Ok(())
    }
}

/// MLIR has one mask, `#gpu.mask`, which counts as such even while its dialect is not registered.
fn is_mask(cx: &Context, entry: Attribute) -> bool {
    match entry.cast::<OpaqueAttr>(cx) {
        Some(opaque) => entry.dialect(cx) == "gpu" && opaque.body(cx).starts_with("mask<"),
        None => entry.interface::<dyn DeviceMaskingAttrInterface>(cx).is_some(),
    }
}

impl Verify for ForallOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (results, outputs) = (self.results(cx), self.outputs(cx));
        if results.len() != outputs.len() {
            return Err(self.error(
                cx,
                format_args!(
                    "produces {} results, but has only {} outputs",
                    results.len(),
                    outputs.len()
                ),
            ));
        }
        self.verify_arguments(cx)?;
        self.verify_mapping(cx)?;
        let names = ["lower bound", "upper bound", "step"];
        for ((numbers, values), name) in self.lists(cx).into_iter().zip(names) {
            Mixed::verify_list(cx, *self, name, self.rank(cx), numbers, values)?;
        }
        let mut types =
            outputs.iter().map(|output| output.ty(cx)).zip(self.result_types(cx)).enumerate();
        let Some((index, (output, result))) = types.find(|(_, (output, result))| output != result)
        else {
            return Ok(());
        };
        let (operand, output, result) = (
            self.operands(cx).len() - outputs.len() + index,
            output.display(cx),
            result.display(cx),
        );
        Err(self.error(cx, format_args!("expected type of operand #{operand} ('{output}') to match type of corresponding result ('{result}')")))
    }
}

impl LoopLikeOpInterface for ForallOp {
    fn induction_variables<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx).get(..self.rank(cx)).unwrap_or_default()
    }

    fn initial_values<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.outputs(cx)
    }

    fn carried_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx).get(self.rank(cx)..).unwrap_or_default()
    }

    fn final_values<'cx>(&self, cx: &'cx Context) -> Option<&'cx [Value]> {
        Some(self.results(cx))
    }
}

/// No value goes along an edge: the threads update the shared outputs in place, and the results are what they leave.
impl RegionBranchOpInterface for ForallOp {
    /// The grid may be empty, and no thread runs the body twice.
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        match point {
            BranchPoint::Parent => {
                vec![RegionSuccessor::Region(self.region(cx)), RegionSuccessor::Parent]
            }
            BranchPoint::Terminator(_) => vec![RegionSuccessor::Parent],
        }
    }

    fn successor_inputs<'cx>(
        &self,
        _cx: &'cx Context,
        _successor: RegionSuccessor,
    ) -> &'cx [Value] {
        &[]
    }
}

impl OpSyntax for ForallOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let counters = p.argument_names(Delimiter::Paren)?;
        let all = |number| vec![Mixed::Static(number); counters.len()];
        let lists = if p.at("in") {
            [all(0), parse_list(p, "in")?, all(1)]
        } else {
            [parse_list(p, "=")?, parse_list(p, "to")?, parse_list(p, "step")?]
        };
        for (name, list) in NUMBERS.into_iter().zip(lists) {
            let (numbers, values) = Mixed::split(&list);
            state
                .set_attribute(p.cx(), name, DenseI64ArrayAttr::new(p.cx(), &numbers))
                .add_operand_group(values);
        }

        let start = p.offset();
        let (assignments, types) = if p.eat("shared_outs") {
            (p.assignments()?, p.optional_arrow_types()?)
        } else {
            Default::default()
        };
        let (shared, outputs) = split_assignments(&assignments, &types);
        state.add_operand_group(p.resolve_all(&outputs, &types, start)?).add_results(types);

        let index = Type::index(p.cx());
        let arguments: Vec<_> =
            counters.into_iter().map(|name| Argument::new(name, index)).chain(shared).collect();
        state.add_region(p.region_ending_in(InParallelOp::NAME, &arguments)?);
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(" (");
        p.operands(self.induction_variables(cx));
        p.text(")");
        let [lower, upper, step] = self.bounds(cx);
        if Mixed::all_are(cx, &lower, 0) && Mixed::all_are(cx, &step, 1) {
            print_list(p, "in", &upper);
        } else {
            print_list(p, "=", &lower);
            print_list(p, "to", &upper);
            print_list(p, "step", &step);
        }
        print_assignments(p, " shared_outs", self.carried_arguments(cx), self.outputs(cx));
        print_results(p, *self);
        p.text(" ");
        let options =
            RegionOptions::new().entry_arguments(false).terminator(!self.results(cx).is_empty());
        p.region(self.region(cx), options);
        p.attr_dict(*self, &[&NUMBERS[..], &[Self::OPERAND_SEGMENT_SIZES_ATTR]].concat());
    }
}

impl OpSyntax for InParallelOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let region = p.region(&[])?;
        if region.is_empty(p.cx()) {
            region.add_block(p.cx_mut());
        }
        state.add_region(region).add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text(" ");
        p.region(self.region(p.cx()), RegionOptions::new().entry_arguments(false));
        p.attr_dict(*self, &[]);
    }
}

impl Verify for InParallelOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(forall) = self.parent_as::<ForallOp>(cx) else {
            return Ok(());
        };
        // An unregistered op, as `tensor.parallel_insert_slice` often is, may well have the interface.
        for op in self.region(cx).operations(cx).filter(|op| op.is_registered(cx)) {
            let Some(combining) = op.interface::<dyn ParallelCombiningOpInterface>(cx) else {
                return Err(self.error(cx, "expected only ParallelCombiningOpInterface ops"));
            };
            if !combining
                .updated_destinations(cx)
                .iter()
                .all(|value| forall.carried_arguments(cx).contains(value))
            {
                return Err(op.error(cx, "may only insert into an output block argument"));
            }
        }
        Ok(())
    }
}
