//! Branches between blocks, and returns.

use super::constants::{parse_bits, print_bits};
use super::directives::{SwitchCases, SwitchCasesInputs, Targets};
use super::{BrOp, CondBrOp, IndirectBrOp, LLVMFuncOp, ReturnOp, SwitchOp};
use crate::attributes::DenseElementsAttr;
use crate::dialects::switch::{self, SwitchCase, group};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{Syntax, SyntaxWith, Verify};
use crate::interfaces::BranchOpInterface;
use crate::text::{Delimiter, Operand, Parser, Printer};
use crate::types::VectorType;
use crate::{Attribute, Block, Builder, Context, Invalid, Result, Type, Value};

impl BranchOpInterface for BrOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, _index: usize) -> &'cx [Value] {
        self.dest_operands(cx)
    }
}

impl BranchOpInterface for CondBrOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [Value] {
        if index == 0 { self.true_dest_operands(cx) } else { self.false_dest_operands(cx) }
    }
}

impl BranchOpInterface for SwitchOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [Value] {
        let default = self.default_operands(cx);
        let Some(case) = index.checked_sub(1) else { return default };
        group(&self.operands(cx)[1 + default.len()..], self.case_operand_segments(cx), case)
    }

    fn all_successor_operands<'cx>(&self, cx: &'cx Context) -> Vec<&'cx [Value]> {
        let mut all = self.case_operands(cx);
        all.insert(0, self.default_operands(cx));
        all.resize(self.successors(cx).len(), &[]);
        all
    }
}

impl BranchOpInterface for IndirectBrOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [Value] {
        group(&self.operands(cx)[1..], self.indbr_operand_segments(cx), index)
    }
}

impl Verify for IndirectBrOp {
    fn verify_op(self, cx: &Context) -> Result {
        let are_paired = self.indbr_operand_segments(cx).len() == (*self).successors(cx).len();
        ensure(cx, self, are_paired, "requires one list of operands for each successor")
    }
}

fn case_values(
    cx: &Context,
    ty: Type,
    values: &[Attribute],
) -> Result<Option<DenseElementsAttr>, Invalid> {
    if values.is_empty() {
        return Ok(None);
    }
    let ty = VectorType::try_new(cx, &[values.len() as i64], ty, &[false])?;
    DenseElementsAttr::try_new(cx, ty, values).map(Some)
}

impl SwitchOp {
    /// Creates the op from its default block with the arguments for that, and its other cases.
    pub fn build_with_cases(
        builder: &mut Builder<'_>,
        value: Value,
        (default, default_operands): (Block, &[Value]),
        cases: &[SwitchCase<'_>],
    ) -> Result<Self> {
        let values: Vec<_> = cases.iter().map(|case| case.value.into()).collect();
        let values = case_values(builder.cx(), value.ty(builder.cx()), &values)?;
        let (blocks, operands): (Vec<_>, Vec<_>) =
            cases.iter().map(|case| (case.destination, case.operands)).unzip();
        let op = Self::build(builder, value, default_operands, &operands, default, &blocks)?;
        op.set_case_values(builder.cx_mut(), values);
        Ok(op)
    }

    /// The cases in their order, less the default.
    pub fn cases(self, cx: &Context) -> impl Iterator<Item = SwitchCase<'_>> {
        switch::cases(cx, self.case_values(cx), self.case_destinations(cx), self.case_operands(cx))
    }
}

impl Verify for SwitchOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (values, count) = (self.case_values(cx), self.case_destinations(cx).len());
        let are_paired = values.map_or(0, |values| values.len(cx)) == count as u64;
        ensure(
            cx,
            self,
            are_paired,
            "expects number of case values to match number of case destinations",
        )?;
        let fit = values.is_none_or(|it| it.ty(cx).element_type(cx) == self.value(cx).ty(cx));
        ensure_at(cx, self, fit, "expects case value type to match condition value type")?;
        let lists = self.case_operand_segments(cx).len();
        ensure(cx, self, lists == count, "requires one list of operands for each case")
    }
}

impl Targets {
    fn new() -> Self {
        Self { successors: Vec::new(), succ_operands: Vec::new(), succ_operands_types: Vec::new() }
    }

    /// `^block(%a, %b : i32, f32)`, with the parentheses optional.
    fn parse_one(&mut self, p: &mut Parser<'_>) -> Result {
        self.successors.push(p.successor()?);
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        if p.eat("(") {
            (operands, types) = (p.operands(Delimiter::None)?, p.colon_types()?);
            p.expect(")")?;
        }
        self.succ_operands.push(operands);
        self.succ_operands_types.push(types);
        Ok(())
    }
}

/// Writes each block on a line of its own, after what `label` writes.
fn print_targets(
    p: &mut Printer<'_>,
    (blocks, operands, types): (&[Block], &[Vec<Operand>], &[Vec<Type>]),
    mut label: impl FnMut(&mut Printer<'_>),
) {
    for (index, ((&block, operands), types)) in blocks.iter().zip(operands).zip(types).enumerate() {
        p.text(if index == 0 { "" } else { "," });
        p.newline();
        label(p);
        p.successor(block);
        if !operands.is_empty() {
            p.text("(");
            p.operands(operands.iter().copied());
            p.text(" : ");
            p.types(types.iter().copied());
            p.text(")");
        }
    }
}

impl Syntax for Targets {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut targets = Self::new();
        p.comma_separated(Delimiter::Square, |p| targets.parse_one(p)).map(|_| targets)
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("[");
        print_targets(
            p,
            (&self.successors, &self.succ_operands, &self.succ_operands_types),
            |_| {},
        );
        if !self.successors.is_empty() {
            p.newline();
        }
        p.text("]");
    }
}

impl SyntaxWith<SwitchCasesInputs> for SwitchCases {
    fn parse(p: &mut Parser<'_>, inputs: &SwitchCasesInputs) -> Result<Self> {
        let (ty, mut targets) = (inputs.value_type, Targets::new());
        let values = p.comma_separated(Delimiter::Square, |p| {
            let value = parse_bits(p, ty)?;
            p.expect(":")?;
            targets.parse_one(p).map(|()| *value)
        })?;
        Ok(Self {
            case_values: case_values(p.cx(), ty, &values).map_err(|why| p.error(why))?,
            case_destinations: targets.successors,
            case_operands: targets.succ_operands,
            case_operands_types: targets.succ_operands_types,
        })
    }

    fn print(&self, p: &mut Printer<'_>, _: &SwitchCasesInputs) {
        let cx = p.cx();
        let mut values = self.case_values.into_iter().flat_map(|values| values.values(cx));
        p.text("[");
        let targets = (&*self.case_destinations, &*self.case_operands, &*self.case_operands_types);
        print_targets(p, targets, |p| {
            p.text("  ");
            values.next().into_iter().for_each(|value| print_bits(p, value));
            p.text(": ");
        });
        p.newline();
        p.text("]");
    }
}

impl Verify for ReturnOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(function) = self.ancestor_as::<LLVMFuncOp>(cx) else { return Ok(()) };
        let found = self.arg(cx).map(|value| value.ty(cx));
        let message = match (found, function.function_type(cx).result_type(cx)) {
            (found, wanted) if found == wanted => return Ok(()),
            (_, None) => "expected no operands",
            (None, _) => "expected 1 operand",
            _ => "mismatching result types",
        };
        let error = self.error(cx, message);
        Err(error.with_note(cx, function.location(cx), "when returning from function"))
    }
}
