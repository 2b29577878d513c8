//! Loads, stores and prefetches.

use super::{
    AffineLoadOp, AffinePrefetchOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp, Scope,
};
use crate::affine::AppliedMap;
use crate::dialects::memref::PrefetchHints;
use crate::dialects::shaped::parse_type_as;
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::text::{Delimiter, Operand, Parser, Printer};
use crate::types::{MemRefType, VectorType};
use crate::{Builder, Context, Operation, OperationState, Result, Type, Value};

const MAP: &str = AffineLoadOp::MAP_ATTR;
const SAME_ELEMENT: &str = "requires memref and vector types of the same elemental type";

/// `%memref[%i + 1]`, before the type of the memref has been read.
pub(super) struct Place(pub Operand, pub AppliedMap);

impl Place {
    pub fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self(p.operand()?, p.affine_subscripts(Delimiter::Square)?))
    }

    /// Reads `{...} : memref<...>`, and gives the type and the operands of the place.
    fn finish(
        self,
        p: &mut Parser<'_>,
        state: &mut OperationState,
    ) -> Result<(MemRefType, Vec<Value>)> {
        state.add_attributes(p.attr_dict()?).set_attribute(p.cx(), MAP, self.1.map);
        p.expect(":")?;
        let ty: MemRefType = parse_type_as(p, "memref")?;
        Ok((ty, [vec![p.resolve(self.0, *ty)?], self.1.operands].concat()))
    }
}

/// Writes ` %memref[%i + 1]`.
pub(super) fn print_place(p: &mut Printer<'_>, memref: Value, subscripts: &AppliedMap) {
    p.text(" ");
    p.operand(memref);
    subscripts.print_subscripts(p);
}

/// Reads what follows the place of a load or a store, and gives the type of the value and the operands of the place.
fn parse_access(
    p: &mut Parser<'_>,
    state: &mut OperationState,
    is_vector: bool,
) -> Result<(Type, Vec<Value>)> {
    let (memref, operands) = Place::parse(p)?.finish(p, state)?;
    if !is_vector {
        return Ok((memref.element_type(p.cx()), operands));
    }
    p.expect(",")?;
    Ok((*parse_type_as::<VectorType>(p, "vector")?, operands))
}

fn print_access(
    p: &mut Printer<'_>,
    op: Operation,
    memref: Value,
    subscripts: &AppliedMap,
    vector: Option<Value>,
) {
    let cx = p.cx();
    print_place(p, memref, subscripts);
    p.attr_dict(op, &[MAP]);
    p.text(" : ");
    p.types([memref].into_iter().chain(vector).map(|value| value.ty(cx)));
}

fn verify_subscripts(
    cx: &Context,
    op: Operation,
    ty: MemRefType,
    subscripts: &AppliedMap,
) -> Result {
    let is_whole = subscripts.map.results(cx).len() == ty.shape(cx).len();
    ensure(cx, op, is_whole, "affine map num results must equal memref rank")?;
    ensure(cx, op, subscripts.is_complete(cx), "expects as many subscripts as affine map inputs")?;
    Scope::verify_inputs(cx, op, subscripts.map.dim_count(cx), &subscripts.operands)
}

macro_rules! subscripted {
    ($($op:ty),*) => {$(
        impl $op {
            /// The map that gives the indices of the element, and its operands.
            pub fn subscripts(self, cx: &Context) -> AppliedMap {
                AppliedMap::new(self.map(cx), self.indices(cx))
            }
        }
    )*};
}

subscripted!(
    AffineLoadOp,
    AffineStoreOp,
    AffineVectorLoadOp,
    AffineVectorStoreOp,
    AffinePrefetchOp
);

macro_rules! access_syntax {
    ($load:ty, $store:ty, is_vector: $is_vector:literal) => {
        impl OpSyntax for $load {
            fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
                let (ty, operands) = parse_access(p, state, $is_vector)?;
                state.add_operands(operands).add_results([ty]);
                Ok(())
            }

            fn print(self, p: &mut Printer<'_>) {
                let cx = p.cx();
                let vector = $is_vector.then(|| self.result(cx));
                print_access(p, *self, self.memref(cx), &self.subscripts(cx), vector);
            }
        }

        impl OpSyntax for $store {
            fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
                let value = p.operand()?;
                p.expect(",")?;
                let (ty, operands) = parse_access(p, state, $is_vector)?;
                state.add_operands([p.resolve(value, ty)?]).add_operands(operands);
                Ok(())
            }

            fn print(self, p: &mut Printer<'_>) {
                let cx = p.cx();
                p.text(" ");
                p.operand(self.value(cx));
                p.text(",");
                let vector = $is_vector.then(|| self.value(cx));
                print_access(p, *self, self.memref(cx), &self.subscripts(cx), vector);
            }
        }
    };
}

access_syntax!(AffineLoadOp, AffineStoreOp, is_vector: false);
access_syntax!(AffineVectorLoadOp, AffineVectorStoreOp, is_vector: true);

impl AffineLoadOp {
    /// Creates a load of the element of `memref` at `subscripts`.
    pub fn build_at(
        builder: &mut Builder<'_>,
        memref: Value,
        subscripts: &AppliedMap,
    ) -> Result<Self> {
        let element = memref.ty(builder.cx()).element_type_or_self(builder.cx());
        Self::build(builder, element, memref, &subscripts.operands, subscripts.map)
    }
}

impl AffineStoreOp {
    /// Creates a store to the element of `memref` at `subscripts`.
    pub fn build_at(
        builder: &mut Builder<'_>,
        value: Value,
        memref: Value,
        subscripts: &AppliedMap,
    ) -> Result<Self> {
        Self::build(builder, value, memref, &subscripts.operands, subscripts.map)
    }
}

impl Verify for AffineLoadOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ty = self.memref_type(cx);
        ensure(
            cx,
            *self,
            self.result(cx).ty(cx) == ty.element_type(cx),
            "result type must match element type of memref",
        )?;
        verify_subscripts(cx, *self, ty, &self.subscripts(cx))
    }
}

impl Verify for AffineStoreOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ty = self.memref_type(cx);
        ensure(
            cx,
            *self,
            self.value(cx).ty(cx) == ty.element_type(cx),
            "value to store must have the same type as memref element type",
        )?;
        verify_subscripts(cx, *self, ty, &self.subscripts(cx))
    }
}

impl Verify for AffineVectorLoadOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ty = self.memref_type(cx);
        verify_subscripts(cx, *self, ty, &self.subscripts(cx))?;
        ensure(
            cx,
            *self,
            self.result_type(cx).element_type(cx) == ty.element_type(cx),
            SAME_ELEMENT,
        )
    }
}

impl Verify for AffineVectorStoreOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ty = self.memref_type(cx);
        verify_subscripts(cx, *self, ty, &self.subscripts(cx))?;
        ensure(cx, *self, self.value_type(cx).element_type(cx) == ty.element_type(cx), SAME_ELEMENT)
    }
}

impl AffinePrefetchOp {
    /// What the op says of the use to come.
    pub fn hints(self, cx: &Context) -> PrefetchHints {
        let (is_write, is_data) = (self.is_write(cx), self.is_data_cache(cx));
        PrefetchHints { is_write, locality: self.locality_hint(cx), is_data }
    }
}

impl OpSyntax for AffinePrefetchOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let place = Place::parse(p)?;
        PrefetchHints::parse_into(p, state)?;
        let (_, operands) = place.finish(p, state)?;
        state.add_operands(operands);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        print_place(p, self.memref(cx), &self.subscripts(cx));
        self.hints(cx).print(p);
        p.attr_dict(*self, &[&PrefetchHints::ATTRIBUTES[..], &[MAP]].concat());
        p.text(" : ");
        p.ty(self.memref_type(cx));
    }
}

impl Verify for AffinePrefetchOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (subscripts, scope) = (self.subscripts(cx), Scope::of(cx, *self));
        let is_whole = subscripts.map.results(cx).len() == self.memref_type(cx).shape(cx).len();
        ensure(
            cx,
            *self,
            is_whole,
            "affine.prefetch affine map num results must equal memref rank",
        )?;
        ensure(cx, *self, subscripts.is_complete(cx), "too few operands")?;
        let are_valid = subscripts.operands.iter().all(|&index| scope.is_dim(cx, index));
        ensure(cx, *self, are_valid, "index must be a valid dimension or symbol identifier")
    }
}
