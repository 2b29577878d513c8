//! The `llvm` dialect of `llvm.td`, and its hooks.

opgen_runtime::include_dialect!("llvm");

use opgen_runtime::hooks::{Syntax, Verify};
use opgen_runtime::text::{Delimiter, Parser, Printer};
use opgen_runtime::types::{FloatType, IntegerType};
use opgen_runtime::{Context, Operation, Result, Type, Value};

/// Among the constant indices of a [`GEPOp`], this stands for the next dynamic one.
const DYNAMIC: i32 = i32::MIN;

/// An index of a [`GEPOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index<V = Value> {
    /// One that is written in the op.
    Constant(i32),
    /// One that is an operand.
    Dynamic(V),
}

fn merge<V: Copy>(constants: &[i32], dynamic: &[V]) -> impl Iterator<Item = Index<V>> {
    let mut dynamic = dynamic.iter().copied();
    constants.iter().map_while(move |&constant| match constant {
        DYNAMIC => dynamic.next().map(Index::Dynamic),
        _ => Some(Index::Constant(constant)),
    })
}

impl GEPOp {
    /// All the indices, in order.
    pub fn indices(self, cx: &Context) -> impl Iterator<Item = Index> {
        merge(self.raw_constant_indices(cx), self.dynamic_indices(cx))
    }
}

impl Syntax for directives::Indices {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut dynamic_indices = Vec::new();
        let raw_constant_indices = p.comma_separated(Delimiter::None, |p| {
            let Some(constant) = p.optional_integer()? else {
                dynamic_indices.push(p.operand()?);
                return Ok(DYNAMIC);
            };
            Ok(constant)
        })?;
        Ok(Self { dynamic_indices, raw_constant_indices })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let indices = merge(&self.raw_constant_indices, &self.dynamic_indices);
        p.comma_separated(indices, |p, index| match index {
            Index::Constant(constant) => p.display(constant),
            Index::Dynamic(operand) => p.operand(operand),
        });
    }
}

impl Verify for GEPOp {
    fn verify_op(self, cx: &Context) -> Result {
        let indices = self.raw_constant_indices(cx);
        let dynamic = indices.iter().filter(|&&index| index == DYNAMIC).count();
        if dynamic != self.dynamic_indices(cx).len() {
            return Err(self.error(cx, "needs one operand for each dynamic index"));
        }
        // There are no aggregate types for a second index to look into.
        if indices.len() > 1 {
            let element = self.elem_type(cx).display(cx);
            return Err(self.error(cx, format_args!("cannot index into '{element}'")));
        }
        Ok(())
    }
}

impl Verify for LoadOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (ordering, ty) = (self.ordering(cx), self.res(cx).ty(cx));
        verify_ordering(cx, *self, ordering, [AtomicOrdering::Release, AtomicOrdering::AcqRel])?;
        verify_access(cx, *self, ty, ordering, self.syncscope(cx), self.alignment(cx))
    }
}

impl Verify for StoreOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (ordering, ty) = (self.ordering(cx), self.value(cx).ty(cx));
        verify_ordering(cx, *self, ordering, [AtomicOrdering::Acquire, AtomicOrdering::AcqRel])?;
        verify_access(cx, *self, ty, ordering, self.syncscope(cx), self.alignment(cx))
    }
}

impl Verify for AtomicRMWOp {
    fn verify_op(self, cx: &Context) -> Result {
        use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};

        let too_weak = [AtomicOrdering::NotAtomic, AtomicOrdering::Unordered];
        verify_ordering(cx, *self, self.ordering(cx), too_weak)?;
        let (operation, ty) = (self.bin_op(cx), self.val(cx).ty(cx));
        let fits = match operation {
            Xchg => true,
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => ty.is::<FloatType>(cx),
            _ => ty.is::<IntegerType>(cx),
        };
        if !fits {
            let ty = ty.display(cx);
            return Err(self.error(cx, format_args!("cannot apply '{operation}' to '{ty}'")));
        }
        verify_atomic_type(cx, *self, ty)
    }
}

fn verify_ordering(
    cx: &Context,
    op: Operation,
    ordering: AtomicOrdering,
    meaningless: [AtomicOrdering; 2],
) -> Result {
    if meaningless.contains(&ordering) {
        return Err(op.error(cx, format_args!("cannot have the ordering '{ordering}'")));
    }
    Ok(())
}

fn verify_access(
    cx: &Context,
    op: Operation,
    ty: Type,
    ordering: AtomicOrdering,
    scope: Option<&str>,
    alignment: Option<i64>,
) -> Result {
    match (ordering, scope, alignment) {
        (AtomicOrdering::NotAtomic, None, _) => Ok(()),
        (AtomicOrdering::NotAtomic, ..) => Err(op.error(cx, "has a scope but is not atomic")),
        (.., None) => Err(op.error(cx, "needs an alignment to be atomic")),
        _ => verify_atomic_type(cx, op, ty),
    }
}

fn verify_atomic_type(cx: &Context, op: Operation, ty: Type) -> Result {
    if ty.bit_width(cx).is_some_and(|width| width < 8 || !width.is_power_of_two()) {
        return Err(op.error(cx, format_args!("cannot access '{}' atomically", ty.display(cx))));
    }
    Ok(())
}
