//! Copies that run in the background.

use super::access::{Place, print_place};
use super::{AffineDmaStartOp, AffineDmaWaitOp, Scope};
use crate::affine::AppliedMap;
use crate::attributes::AffineMapAttr;
use crate::dialects::memref::{Dma, parse_stride};
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::text::{Parser, Printer};
use crate::types::{IndexType, MemRefType};
use crate::{Builder, Context, Operation, OperationState, Result, Type, Value};

/// The attributes that hold the maps of the source, the destination and the tag.
const MAPS: [&str; 3] = ["src_map", "dst_map", TAG_MAP];
const TAG_MAP: &str = "tag_map";
const COUNT: &str = "incorrect number of operands";

fn add_place(
    cx: &Context,
    state: &mut OperationState,
    name: &str,
    (memref, at): &(Value, AppliedMap),
) {
    state.add_operands([*memref]).add_operands(at.operands.iter().copied());
    state.set_attribute(cx, name, at.map);
}

/// Takes from `rest` the place whose map is the attribute `name`. Errors call it `role`.
fn take_place(
    cx: &Context,
    op: Operation,
    rest: &mut &[Value],
    name: &str,
    role: &str,
) -> Result<(Value, AppliedMap)> {
    let map = op.attribute(cx, name).and_then(|map| map.cast::<AffineMapAttr>(cx));
    let map =
        map.ok_or_else(|| op.error(cx, format_args!("requires an affine map attribute '{name}'")))?;
    let &memref = rest.split_off_first().ok_or_else(|| op.error(cx, COUNT))?;
    ensure(
        cx,
        op,
        memref.ty(cx).is::<MemRefType>(cx),
        format_args!("expected DMA {role} to be of memref type"),
    )?;
    let inputs = map.dim_count(cx) as usize + map.symbol_count(cx) as usize;
    let operands = rest.split_off(..inputs).ok_or_else(|| op.error(cx, COUNT))?;
    Ok((memref, AppliedMap::new(map, operands)))
}

/// Checks the subscripts of a place, which errors call `role` and say to be of the op `mnemonic`.
fn verify_indices(
    cx: &Context,
    op: Operation,
    role: &str,
    mnemonic: &str,
    at: &AppliedMap,
) -> Result {
    let scope = Scope::of(cx, op);
    at.operands.iter().try_for_each(|&index| {
        ensure(
            cx,
            op,
            index.ty(cx).is::<IndexType>(cx),
            format_args!("{role} to {mnemonic} must have 'index' type"),
        )?;
        ensure(
            cx,
            op,
            scope.is_dim(cx, index),
            format_args!("{role} must be a valid dimension or symbol identifier"),
        )
    })
}

fn add_dma(cx: &Context, state: &mut OperationState, dma: &Dma<AppliedMap>) {
    for (name, place) in MAPS.into_iter().zip([&dma.source, &dma.destination, &dma.tag]) {
        add_place(cx, state, name, place);
    }
    state.add_operands([dma.elements]).add_operands(dma.stride.into_iter().flatten());
}

impl AffineDmaStartOp {
    /// Creates the op that starts `dma`.
    pub fn build_dma(builder: &mut Builder<'_>, dma: &Dma<AppliedMap>) -> Result<Self> {
        let mut state = builder.state(Self::NAME);
        add_dma(builder.cx(), &mut state, dma);
        let op = Self::build(builder, state.operands())?;
        for (name, place) in MAPS.into_iter().zip([&dma.source, &dma.destination, &dma.tag]) {
            op.set_attribute(builder.cx_mut(), name, place.1.map);
        }
        Ok(op)
    }

    /// The operands by their roles, or what is wrong with them.
    pub fn dma(self, cx: &Context) -> Result<Dma<AppliedMap>> {
        let mut rest = self.operands(cx);
        let mut take = |at: usize, role| take_place(cx, *self, &mut rest, MAPS[at], role);
        let (source, destination, tag) =
            (take(0, "source")?, take(1, "destination")?, take(2, "tag")?);
        let (elements, stride) = match *rest {
            [elements] => (elements, None),
            [elements, stride, count] => (elements, Some([stride, count])),
            _ => return Err(self.error(cx, COUNT)),
        };
        let are_indices = rest.iter().all(|value| value.ty(cx).is::<IndexType>(cx));
        ensure(cx, *self, are_indices, "expected num elements and strides to be of index type")?;
        Ok(Dma { source, destination, tag, elements, stride })
    }
}

impl OpSyntax for AffineDmaStartOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let mut place = || Place::parse(p).and_then(|place| p.expect(",").map(|()| place));
        let (source, destination, tag) = (place()?, place()?, place()?);
        let (elements, stride) = (p.operand()?, parse_stride(p, state)?);
        let [source_type, destination_type, tag_type] = p.colon_types()?[..] else {
            return Err(p.error_at(p.name_offset(), "expected three types"));
        };
        let dma = Dma {
            source: (p.resolve(source.0, source_type)?, source.1),
            destination: (p.resolve(destination.0, destination_type)?, destination.1),
            tag: (p.resolve(tag.0, tag_type)?, tag.1),
            elements: p.resolve(elements, Type::index(p.cx()))?,
            stride,
        };
        add_dma(p.cx(), state, &dma);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let Ok(dma) = self.dma(cx) else { return };
        let places = [dma.source, dma.destination, dma.tag];
        for (memref, at) in &places {
            print_place(p, *memref, at);
            p.text(",");
        }
        p.text(" ");
        p.operands([dma.elements].into_iter().chain(dma.stride.into_iter().flatten()));
        p.attr_dict(*self, &MAPS);
        p.text(" : ");
        p.types(places.map(|(memref, _)| memref.ty(cx)));
    }
}

impl Verify for AffineDmaStartOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Dma { source, destination, tag, .. } = self.dma(cx)?;
        [("src index", source), ("dst index", destination), ("tag index", tag)]
            .iter()
            .try_for_each(|(role, (_, at))| verify_indices(cx, *self, role, "dma_start", at))
    }
}

impl AffineDmaWaitOp {
    /// Creates the op that waits for a copy of so many `elements`, whose tag is that element of the memref `tag`.
    pub fn build_tag(
        builder: &mut Builder<'_>,
        tag: Value,
        at: &AppliedMap,
        elements: Value,
    ) -> Result<Self> {
        let op = Self::build(builder, &[&[tag], &at.operands[..], &[elements]].concat())?;
        op.set_attribute(builder.cx_mut(), TAG_MAP, at.map);
        Ok(op)
    }

    /// The tag's memref and subscripts and the number of elements, or what is wrong with them.
    pub fn tag(self, cx: &Context) -> Result<(Value, AppliedMap, Value)> {
        let mut rest = self.operands(cx);
        let (memref, at) = take_place(cx, *self, &mut rest, TAG_MAP, "tag")?;
        match *rest {
            [elements] if elements.ty(cx).is::<IndexType>(cx) => Ok((memref, at, elements)),
            _ => {
                Err(self.error(cx, "expected the tag to be followed by one operand of index type"))
            }
        }
    }
}

impl OpSyntax for AffineDmaWaitOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let Place(memref, at) = Place::parse(p)?;
        p.expect(",")?;
        let elements = p.operand()?;
        state.add_attributes(p.attr_dict()?);
        let ty = p.colon_type()?;
        let place = (p.resolve(memref, ty)?, at);
        if !ty.is::<MemRefType>(p.cx()) {
            return Err(p.error_at(p.name_offset(), "expected tag to be of memref type"));
        }
        add_place(p.cx(), state, TAG_MAP, &place);
        state.add_operands([p.resolve(elements, Type::index(p.cx()))?]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let Ok((memref, at, elements)) = self.tag(p.cx()) else { return };
        print_place(p, memref, &at);
        p.text(", ");
        p.operand(elements);
        p.attr_dict(*self, &[TAG_MAP]);
        p.text(" : ");
        p.ty(memref.ty(p.cx()));
    }
}

impl Verify for AffineDmaWaitOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_indices(cx, *self, "index", "dma_wait", &self.tag(cx)?.1)
    }
}
