//! Reading and writing one element.

use super::{
    AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp, parse_indices,
    print_place,
};
use crate::attributes::{BoolAttr, IntegerAttr};
use crate::dialects::arith::AtomicRMWKind;
use crate::dialects::shaped::parse_type_as;
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{OpSyntax, Verify, VerifyRegions};
use crate::text::{Parser, Printer, RegionOptions};
use crate::types::{FloatType, IntegerType, MemRefType};
use crate::{Block, Builder, Context, OperationState, Result, Trait, Type, Value};

const SUBSCRIPTS: &str = "expects the number of subscripts to be equal to memref rank";

impl Verify for LoadOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (rank, given) = (self.memref_type(cx).shape(cx).len(), self.indices(cx).len());
        ensure(
            cx,
            *self,
            given == rank,
            format_args!("incorrect number of indices for load, expected {rank} but got {given}"),
        )
    }
}

impl Verify for StoreOp {
    fn verify_op(self, cx: &Context) -> Result {
        let is_whole = self.indices(cx).len() == self.memref_type(cx).shape(cx).len();
        ensure(cx, *self, is_whole, "store index operand count not equal to memref rank")
    }
}

/// What a prefetch says of the use to come: `read, locality<3>, data`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PrefetchHints {
    /// Whether the element will be written.
    pub is_write: bool,
    /// From 0, for an element that is used once, to 3, for one that should stay cached.
    pub locality: i32,
    /// Whether it is data, and not code.
    pub is_data: bool,
}

impl PrefetchHints {
    /// The names of the attributes that hold the hints.
    pub const ATTRIBUTES: [&str; 3] =
        [PrefetchOp::IS_WRITE_ATTR, PrefetchOp::LOCALITY_HINT_ATTR, PrefetchOp::IS_DATA_CACHE_ATTR];

    /// Reads `, read, locality<3>, data` into the [attributes](Self::ATTRIBUTES) of `state`.
    pub fn parse_into(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let choice = |p: &mut Parser<'_>, what: &str, [first, second]: [&str; 2]| {
            p.expect(",")?;
            let word = p.keyword()?;
            if word != first && word != second {
                let message = format_args!("{what} has to be '{first}' or '{second}'");
                return Err(p.error_at(p.name_offset(), message));
            }
            Ok(word == first)
        };
        let is_read = choice(p, "rw specifier", ["read", "write"])?;
        [",", "locality", "<"].into_iter().try_for_each(|token| p.expect(token))?;
        let locality: i32 = p.integer()?;
        p.expect(">")?;
        let is_data = choice(p, "cache type", ["data", "instr"])?;
        let (cx, [write, hint, data]) = (p.cx(), Self::ATTRIBUTES);
        state
            .set_attribute(cx, write, BoolAttr::new(cx, !is_read))
            .set_attribute(cx, hint, IntegerAttr::new(cx, Type::integer(cx, 32), locality))
            .set_attribute(cx, data, BoolAttr::new(cx, is_data));
        Ok(())
    }

    /// Writes `, read, locality<3>, data`.
    pub fn print(self, p: &mut Printer<'_>) {
        let access = if self.is_write { "write" } else { "read" };
        let cache = if self.is_data { "data" } else { "instr" };
        p.display(format_args!(", {access}, locality<{}>, {cache}", self.locality));
    }
}

impl PrefetchOp {
    /// What the op says of the use to come.
    pub fn hints(self, cx: &Context) -> PrefetchHints {
        let (is_write, is_data) = (self.is_write(cx), self.is_data_cache(cx));
        PrefetchHints { is_write, locality: self.locality_hint(cx), is_data }
    }
}

impl OpSyntax for PrefetchOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (memref, indices) = (p.operand()?, parse_indices(p)?);
        PrefetchHints::parse_into(p, state)?;
        state.add_attributes(p.attr_dict()?);
        p.expect(":")?;
        let ty: MemRefType = parse_type_as(p, "memref")?;
        state.add_operands([p.resolve(memref, *ty)?]).add_operands(indices);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        print_place(p, self.memref(cx), self.indices(cx));
        self.hints(cx).print(p);
        p.attr_dict(*self, &PrefetchHints::ATTRIBUTES);
        p.text(" : ");
        p.ty(self.memref_type(cx));
    }
}

impl Verify for PrefetchOp {
    fn verify_op(self, cx: &Context) -> Result {
        let is_whole = self.indices(cx).len() == self.memref_type(cx).shape(cx).len();
        ensure(cx, *self, is_whole, "too few indices")
    }
}

/// What `kind` combines, unless `ty` is of that class.
pub(crate) fn class_wanted_by(cx: &Context, kind: AtomicRMWKind, ty: Type) -> Option<&'static str> {
    use AtomicRMWKind::{Addf, Assign, Maximumf, Maxnumf, Minimumf, Minnumf, Mulf};
    match kind {
        Assign => None,
        Addf | Mulf | Maximumf | Minimumf | Maxnumf | Minnumf => {
            (!ty.is::<FloatType>(cx)).then_some("a floating-point")
        }
        _ => (!ty.is::<IntegerType>(cx)).then_some("an integer"),
    }
}

impl Verify for AtomicRMWOp {
    fn verify_op(self, cx: &Context) -> Result {
        let is_whole = self.indices(cx).len() == self.memref_type(cx).shape(cx).len();
        ensure(cx, *self, is_whole, SUBSCRIPTS)?;
        let kind = self.kind(cx);
        match class_wanted_by(cx, kind, self.value(cx).ty(cx)) {
            Some(class) => {
                Err(self.error(cx, format_args!("with kind '{kind}' expects {class} type")))
            }
            None => Ok(()),
        }
    }
}

impl GenericAtomicRMWOp {
    /// Creates the op, and gives its body, which takes the element and is yet to end in an [`AtomicYieldOp`].
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        memref: Value,
        indices: &[Value],
    ) -> Result<(Self, Block)> {
        let op = Self::build(builder, memref, indices)?;
        let (body, element) =
            (op.atomic_body(builder.cx()), op.result(builder.cx()).ty(builder.cx()));
        Ok((op, builder.add_block(body, &[element])))
    }
}

impl OpSyntax for GenericAtomicRMWOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (memref, indices) = (p.operand()?, parse_indices(p)?);
        p.expect(":")?;
        let ty: MemRefType = parse_type_as(p, "memref")?;
        state.add_operands([p.resolve(memref, *ty)?]).add_operands(indices);
        state.add_results([ty.element_type(p.cx())]);
        state.add_region(p.region(&[])?).add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        print_place(p, self.memref(cx), self.indices(cx));
        p.text(" : ");
        p.ty(self.memref_type(cx));
        p.text(" ");
        p.region(self.atomic_body(cx), RegionOptions::new());
        p.attr_dict(*self, &[]);
    }
}

impl Verify for GenericAtomicRMWOp {
    fn verify_op(self, cx: &Context) -> Result {
        let [current] = self.atomic_body(cx).arguments(cx) else {
            return Err(self.error(cx, "expected single number of entry block arguments"));
        };
        let is_element = current.ty(cx) == self.result(cx).ty(cx);
        ensure(cx, *self, is_element, "expected block argument of the same type result type")?;
        let is_whole = self.indices(cx).len() == self.memref_type(cx).shape(cx).len();
        ensure(cx, *self, is_whole, SUBSCRIPTS)
    }
}

impl VerifyRegions for GenericAtomicRMWOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let is_judged = |op: &crate::Operation| {
            op.is_registered(cx) && !op.has_trait(cx, Trait::RecursiveMemoryEffects)
        };
        self.atomic_body(cx).walk(cx).filter(is_judged).try_for_each(|op| {
            let has_none = op.memory_effects(cx).is_some_and(|effects| effects.is_empty());
            ensure_at(cx, op, has_none, "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects")
        })
    }
}

impl Verify for AtomicYieldOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(parent) = self.parent_as::<GenericAtomicRMWOp>(cx) else { return Ok(()) };
        let (ours, theirs) = (self.result(cx).ty(cx), parent.result(cx).ty(cx));
        ensure(
            cx,
            *self,
            ours == theirs,
            format_args!(
                "types mismatch between yield op: '{}' and its parent: '{}'",
                ours.display(cx),
                theirs.display(cx)
            ),
        )
    }
}
