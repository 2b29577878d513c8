//! The `cf` dialect: branches between the blocks of a region.

crate::include_dialect!("cf");

mod simplify;
mod transforms;

use self::directives::{SwitchOpCases, SwitchOpCasesInputs};
use crate::attributes::{DenseElementsAttr, DenseI32ArrayAttr, IntegerAttr};
use crate::dialects::switch;
pub use crate::dialects::switch::SwitchCase;
use crate::hooks::{SyntaxWith, Verify};
use crate::interfaces::{BranchOpInterface, OpAsmOpInterface};
use crate::text::{Delimiter, Operand, Parser, Printer};
use crate::types::{IntegerType, VectorType};
use crate::{Block, Context, Result, Type, Value};

/// Runs when the dialect is registered.
fn initialize(cx: &mut Context) {
    cx.register::<super::arith::ArithDialect>();
    transforms::attach(cx);
}

impl BranchOpInterface for BranchOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, _index: usize) -> &'cx [Value] {
        self.dest_operands(cx)
    }
}

impl BranchOpInterface for CondBranchOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [Value] {
        if index == 0 { self.true_dest_operands(cx) } else { self.false_dest_operands(cx) }
    }
}

impl SwitchOp {
    /// The cases in their order, less the default.
    pub fn cases(self, cx: &Context) -> impl Iterator<Item = SwitchCase<'_>> {
        switch::cases(cx, self.case_values(cx), self.case_destinations(cx), self.case_operands(cx))
    }
}

impl BranchOpInterface for SwitchOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [Value] {
        let Some(case) = index.checked_sub(1) else { return self.default_operands(cx) };
        let sizes = self.attribute(cx, "case_operand_segments").and_then(|sizes| sizes.cast(cx));
        let sizes = sizes.map_or(&[][..], |sizes: DenseI32ArrayAttr| sizes.values(cx));
        let passed = self.operands(cx).get(1 + self.default_operands(cx).len()..);
        switch::group(passed.unwrap_or_default(), sizes, case)
    }

    fn all_successor_operands<'cx>(&self, cx: &'cx Context) -> Vec<&'cx [Value]> {
        [vec![self.default_operands(cx)], self.case_operands(cx)].concat()
    }
}

impl OpAsmOpInterface for SwitchOp {
    /// In the custom form MLIR reads 64 bits of a case, and extends their sign.
    fn needs_generic_form(&self, cx: &Context) -> bool {
        is_wide(cx, self.flag(cx).ty(cx))
            && self.cases(cx).any(|case| case.value.value(cx).is_none())
    }
}

fn is_wide(cx: &Context, flag: Type) -> bool {
    flag.bit_width(cx) > Some(64)
}

impl Verify for SwitchOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (values, destinations) = (self.case_values(cx), self.case_destinations(cx).len());
        let flag = self.flag(cx).ty(cx);
        if let Some(element) =
            values.map(|values| values.ty(cx).element_type(cx)).filter(|&element| element != flag)
        {
            let (flag, element) = (flag.display(cx), element.display(cx));
            return Err(self.error(
                cx,
                format_args!("'flag' type ('{flag}') should match case value type ('{element}')"),
            ));
        }
        let count = values.map_or(0, |values| values.len(cx));
        if count != destinations as u64 {
            let message = format!(
                "number of case values ({count}) should match number of case destinations ({destinations})"
            );
            return Err(self.error(cx, message));
        }
        if self.case_operands(cx).len() != destinations {
            return Err(self.error(cx, "requires one list of operands for each case"));
        }
        Ok(())
    }
}

/// `: ^block(%a, %b : i32, f32)`, with the parentheses optional.
fn parse_target(p: &mut Parser<'_>) -> Result<(Block, Vec<Operand>, Vec<Type>)> {
    p.expect(":")?;
    let block = p.successor()?;
    if !p.eat("(") {
        return Ok((block, Vec::new(), Vec::new()));
    }
    let (operands, types) = (p.operands(Delimiter::None)?, p.colon_types()?);
    p.expect(")").map(|()| (block, operands, types))
}

/// The bits of a case, as a signed or an unsigned number.
fn parse_case_value(p: &mut Parser<'_>, flag: Type) -> Result<IntegerAttr> {
    let Some(width) = flag.cast::<IntegerType>(p.cx()).map(|flag| flag.width(p.cx())) else {
        return Err(p.error("invalid kind of type specified"));
    };
    let start = p.offset();
    let value = p.optional_attribute_of_type(Type::integer(p.cx(), width))?;
    let value = value.and_then(|value| value.cast::<IntegerAttr>(p.cx()));
    let value = value.ok_or_else(|| p.error_at(start, "expected integer value"))?;
    Ok(IntegerAttr::from_le_bytes(p.cx(), flag, &value.to_le_bytes(p.cx())))
}

fn print_target(p: &mut Printer<'_>, block: Block, operands: &[Operand], types: &[Type]) {
    p.text(": ");
    p.successor(block);
    if !operands.is_empty() {
        p.text("(");
        p.operands(operands.iter().copied());
        p.text(" : ");
        p.types(types.iter().copied());
        p.text(")");
    }
}

impl SyntaxWith<SwitchOpCasesInputs> for SwitchOpCases {
    fn parse(p: &mut Parser<'_>, inputs: &SwitchOpCasesInputs) -> Result<Self> {
        p.expect("default")?;
        let (default_destination, default_operands, default_operands_types) = parse_target(p)?;
        let mut cases = Self {
            default_destination,
            default_operands,
            default_operands_types,
            case_values: None,
            case_destinations: Vec::new(),
            case_operands: Vec::new(),
            case_operands_types: Vec::new(),
        };
        let mut values = Vec::new();
        while p.eat(",") {
            values.push(parse_case_value(p, inputs.flag_type)?.into());
            let (block, operands, types) = parse_target(p)?;
            cases.case_destinations.push(block);
            cases.case_operands.push(operands);
            cases.case_operands_types.push(types);
        }
        if !values.is_empty() {
            let ty = VectorType::new(p.cx(), &[values.len() as i64], inputs.flag_type);
            cases.case_values = Some(
                DenseElementsAttr::try_new(p.cx(), ty, &values)
                    .map_err(|invalid| p.error(invalid))?,
            );
        }
        Ok(cases)
    }

    fn print(&self, p: &mut Printer<'_>, _: &SwitchOpCasesInputs) {
        let cx = p.cx();
        p.text("  default");
        print_target(
            p,
            self.default_destination,
            &self.default_operands,
            &self.default_operands_types,
        );
        let Some(values) = self.case_values else { return };
        let targets =
            self.case_destinations.iter().zip(&self.case_operands).zip(&self.case_operands_types);
        for (value, ((&block, operands), types)) in
            values.values(cx).filter_map(|value| value.cast::<IntegerAttr>(cx)).zip(targets)
        {
            p.text(",");
            p.newline();
            match is_wide(cx, value.ty(cx)) {
                true => p.display(format_args!("  {}", value.decimal(cx))),
                false => p.display(format_args!("  {}", value.wrapping_u64(cx))),
            }
            print_target(p, block, operands, types);
        }
        p.newline();
    }
}
