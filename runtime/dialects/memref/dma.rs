//! Copies that run in the background.

use super::{DmaStartOp, DmaWaitOp, parse_indices, print_place};
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::text::{Delimiter, Parser, Printer};
use crate::types::{IndexType, MemRefType};
use crate::{Builder, Context, OperationState, Result, Type, Value};

/// The operands of a `dma_start`. Each place is a memref and the `Indices` of one of its elements.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dma<Indices> {
    /// Where the copy reads from.
    pub source: (Value, Indices),
    /// Where it writes to.
    pub destination: (Value, Indices),
    /// The element that a `dma_wait` knows the copy by.
    pub tag: (Value, Indices),
    /// How many elements are copied.
    pub elements: Value,
    /// If they are not contiguous: the stride, and how many are copied at each.
    pub stride: Option<[Value; 2]>,
}

impl Dma<Vec<Value>> {
    fn operands(&self) -> Vec<Value> {
        let place = |(memref, indices): &(Value, Vec<Value>)| [&[*memref], &indices[..]].concat();
        let stride = self.stride.iter().flatten().copied().collect();
        [
            place(&self.source),
            place(&self.destination),
            vec![self.elements],
            place(&self.tag),
            stride,
        ]
        .concat()
    }
}

/// Reads the `, %stride, %count` that may end the operands of a `dma_start`, and then its attributes.
pub(crate) fn parse_stride(
    p: &mut Parser<'_>,
    state: &mut OperationState,
) -> Result<Option<[Value; 2]>> {
    let operands = if p.eat(",") { p.operands(Delimiter::None)? } else { Vec::new() };
    state.add_attributes(p.attr_dict()?);
    let index = Type::index(p.cx());
    match operands[..] {
        [] => Ok(None),
        [stride, count] => Ok(Some([p.resolve(stride, index)?, p.resolve(count, index)?])),
        _ => Err(p.error_at(p.name_offset(), "expected two stride related operands")),
    }
}

impl DmaStartOp {
    /// Creates the op that starts `dma`.
    pub fn build_dma(builder: &mut Builder<'_>, dma: &Dma<Vec<Value>>) -> Result<Self> {
        Self::build(builder, &dma.operands())
    }

    /// The operands by their roles, or what is wrong with them.
    pub fn dma(self, cx: &Context) -> Result<Dma<Vec<Value>>> {
        let (mut rest, mut needed) = (self.operands(cx), 4);
        let count = rest.len();
        let has = |needed| {
            ensure(cx, *self, count >= needed, format_args!("expected at least {needed} operands"))
        };
        let are_indices =
            |values: &[Value]| values.iter().all(|value| value.ty(cx).is::<IndexType>(cx));
        let mut place = |rest: &mut &[Value], role: &str| {
            let Some(ty) = rest[0].ty(cx).cast::<MemRefType>(cx) else {
                return Err(self.error(cx, format_args!("expected {role} to be of memref type")));
            };
            let rank = ty.shape(cx).len();
            needed += rank;
            has(needed)?;
            let (memref, indices) = (rest[0], rest[1..=rank].to_vec());
            ensure(
                cx,
                *self,
                are_indices(&indices),
                format_args!("expected {role} indices to be of index type"),
            )?;
            *rest = &rest[1 + rank..];
            Ok((memref, indices))
        };
        has(4)?;
        let (source, destination) = (place(&mut rest, "source")?, place(&mut rest, "destination")?);
        let elements = rest[0];
        ensure(cx, *self, are_indices(&[elements]), "expected num elements to be of index type")?;
        rest = &rest[1..];
        let tag = place(&mut rest, "tag")?;
        ensure(cx, *self, matches!(rest.len(), 0 | 2), "incorrect number of operands")?;
        ensure(
            cx,
            *self,
            are_indices(rest),
            "expected stride and num elements per stride to be of type index",
        )?;
        Ok(Dma { source, destination, tag, elements, stride: rest.try_into().ok() })
    }
}

impl OpSyntax for DmaStartOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let source = (p.operand()?, parse_indices(p)?);
        p.expect(",")?;
        let destination = (p.operand()?, parse_indices(p)?);
        p.expect(",")?;
        let elements = p.operand()?;
        p.expect(",")?;
        let tag = (p.operand()?, parse_indices(p)?);
        let stride = parse_stride(p, state)?;
        let [source_type, destination_type, tag_type] = p.colon_types()?[..] else {
            return Err(p.error_at(p.name_offset(), "fewer/more types expected"));
        };
        let dma = Dma {
            source: (p.resolve(source.0, source_type)?, source.1),
            destination: (p.resolve(destination.0, destination_type)?, destination.1),
            tag: (p.resolve(tag.0, tag_type)?, tag.1),
            elements: p.resolve(elements, Type::index(p.cx()))?,
            stride,
        };
        state.add_operands(dma.operands());
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let Ok(Dma { source, destination, tag, elements, stride }) = self.dma(cx) else { return };
        print_place(p, source.0, &source.1);
        p.text(",");
        print_place(p, destination.0, &destination.1);
        p.text(", ");
        p.operand(elements);
        p.text(",");
        print_place(p, tag.0, &tag.1);
        if let Some(stride) = stride {
            p.text(", ");
            p.operands(stride);
        }
        p.attr_dict(*self, &[]);
        p.text(" : ");
        p.types([source.0, destination.0, tag.0].map(|memref| memref.ty(cx)));
    }
}

impl Verify for DmaStartOp {
    fn verify_op(self, cx: &Context) -> Result {
        self.dma(cx).map(drop)
    }
}

impl Verify for DmaWaitOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (rank, given) = (self.tag_mem_ref_type(cx).shape(cx).len(), self.tag_indices(cx).len());
        ensure(
            cx,
            *self,
            given == rank,
            format_args!(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but got {given}"
            ),
        )
    }
}
