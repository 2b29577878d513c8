//! Getting memory from the heap and the stack.

use super::{
    AllocOp, AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, ReallocOp, has_identity_layout,
};
use crate::attributes::{AffineMapAttr, StridedLayoutAttr};
use crate::dialects::shaped::checks::verify_dynamic_sizes;
use crate::dialects::shaped::{DYNAMIC, dynamic_count};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{BranchPoint, RegionBranchOpInterface, RegionSuccessor};
use crate::text::{Parser, Printer, RegionOptions};
use crate::types::MemRefType;
use crate::{Context, Operation, OperationState, Result, Trait, Value};

/// The number of values that the layout of `ty` needs, if the layout is of a known kind.
fn symbol_count(cx: &Context, ty: MemRefType) -> Option<usize> {
    let Some(layout) = ty.layout(cx) else { return Some(0) };
    if let Some(strided) = layout.cast::<StridedLayoutAttr>(cx) {
        return Some(dynamic_count(strided.strides(cx)) + dynamic_count(&[strided.offset(cx)]));
    }
    Some(layout.cast::<AffineMapAttr>(cx)?.symbol_count(cx) as usize)
}

fn verify_allocation(
    cx: &Context,
    op: Operation,
    ty: MemRefType,
    sizes: &[Value],
    symbols: &[Value],
) -> Result {
    verify_dynamic_sizes(cx, op, ty.shape(cx), sizes)?;
    let (given, wanted) = (symbols.len(), symbol_count(cx, ty).unwrap_or(symbols.len()));
    ensure(
        cx,
        op,
        given == wanted,
        format_args!(
            "symbol operand count does not equal memref symbol count: expected {wanted}, got {given}"
        ),
    )
}

impl Verify for AllocOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ty = self.memref_type(cx);
        verify_allocation(cx, *self, ty, self.dynamic_sizes(cx), self.symbol_operands(cx))
    }
}

impl Verify for AllocaOp {
    fn verify_op(self, cx: &Context) -> Result {
        let mut around = self.ancestors(cx);
        let is_scoped = around.any(|op| op.has_trait(cx, Trait::AutomaticAllocationScope));
        ensure(
            cx,
            *self,
            is_scoped,
            "requires an ancestor op with AutomaticAllocationScope trait",
        )?;
        let ty = self.memref_type(cx);
        verify_allocation(cx, *self, ty, self.dynamic_sizes(cx), self.symbol_operands(cx))
    }
}

impl Verify for ReallocOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, result) = (self.source_type(cx), self.result_type(cx));
        let (from, to) = (source.display(cx), result.display(cx));
        let check = |holds, message: std::fmt::Arguments<'_>| ensure_at(cx, *self, holds, message);
        let both = format_args!("for source memref type '{from}' and result memref type '{to}'");
        check(
            has_identity_layout(cx, source),
            format_args!("unsupported layout for source memref type '{from}'"),
        )?;
        check(
            has_identity_layout(cx, result),
            format_args!("unsupported layout for result memref type '{to}'"),
        )?;
        check(
            source.memory_space(cx) == result.memory_space(cx),
            format_args!("different memory spaces specified {both}"),
        )?;
        check(
            source.element_type(cx) == result.element_type(cx),
            format_args!("different element types specified {both}"),
        )?;
        let needs_size = result.shape(cx) == [DYNAMIC];
        let fault = if needs_size { "missing" } else { "unnecessary" };
        check(
            needs_size == self.dynamic_result_size(cx).is_some(),
            format_args!("{fault} dimension operand for result type '{to}'"),
        )
    }
}

impl RegionBranchOpInterface for AllocaScopeOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        match point {
            BranchPoint::Parent => vec![RegionSuccessor::Region(self.body_region(cx))],
            BranchPoint::Terminator(_) => vec![RegionSuccessor::Parent],
        }
    }
}

impl OpSyntax for AllocaScopeOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        state.add_results(p.optional_arrow_types()?);
        state.add_region(p.region_ending_in(AllocaScopeReturnOp::NAME, &[])?);
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let (cx, has_results) = (p.cx(), !self.results(p.cx()).is_empty());
        p.text(" ");
        if has_results {
            p.text(" -> (");
            p.types(self.result_types(cx));
            p.text(")");
        }
        p.text(" ");
        let options = RegionOptions::new().entry_arguments(false).terminator(has_results);
        p.region(self.body_region(cx), options);
        p.attr_dict(*self, &[]);
    }
}
