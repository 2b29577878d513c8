//! Turns hooks, which are written against typed views, into the plain functions that tables hold.

use super::access::Data;
use super::{DataSyntax, DataVerifier, Inference, OpSyntaxDef, Verifier};
use crate::hooks::{
    InferTypes, OpSyntax, Syntax, Verify, VerifyClause, VerifyParameters, VerifyRegions,
    VerifyTrait,
};
use crate::{Attribute, Context, Operation, Result, View};

fn op_view<V: View<Handle = Operation>>(op: Operation, cx: &Context) -> V {
    op.cast(cx).expect("a table's hook is run on the table's own op")
}

fn data_view<V: View<Handle: Data>>(wrapped: Attribute, cx: &Context) -> V {
    let view = V::Handle::unwrap(cx, wrapped).and_then(|handle| V::cast_from(cx, handle));
    view.expect("a table's hook is run on the table's own type or attribute")
}

pub const fn verify<V: View<Handle = Operation> + Verify>() -> Option<Verifier> {
    Some(|op, cx| op_view::<V>(op, cx).verify_op(cx))
}

pub const fn verify_regions<V: View<Handle = Operation> + VerifyRegions>() -> Option<Verifier> {
    Some(|op, cx| op_view::<V>(op, cx).verify_regions(cx))
}

pub const fn verify_parameters<V: View<Handle: Data> + VerifyParameters>() -> Option<DataVerifier> {
    Some(|data, cx| data_view::<V>(data, cx).verify_parameters(cx).map_err(|invalid| invalid.0))
}

pub const fn op_syntax<V: View<Handle = Operation> + OpSyntax>() -> OpSyntaxDef {
    OpSyntaxDef::Hook { parse: V::parse, print: |op, p| op_view::<V>(op, p.cx()).print(p) }
}

pub const fn data_syntax<V: View<Handle: Data> + Syntax>() -> DataSyntax {
    DataSyntax::Hook {
        parse: |p| Ok(V::parse(p)?.into().wrap(p.cx())),
        print: |data, p| data_view::<V>(data, p.cx()).print(p),
    }
}

pub const fn inference<V: View<Handle = Operation> + InferTypes>() -> Inference {
    Inference::Hook {
        infer: |op, cx| op_view::<V>(op, cx).infer_result_types(cx),
        accepts: V::accepts_types,
    }
}

pub fn verify_clause<V, C>(op: Operation, cx: &Context, clause: fn(&V, &Context) -> C) -> Result
where
    V: View<Handle = Operation>,
    C: VerifyClause,
{
    clause(&op_view(op, cx), cx).verify_clause(cx, op)
}

pub fn verify_trait<T: VerifyTrait>(op: Operation, cx: &Context, parameters: &str) -> Result {
    T::verify_trait(cx, op, parameters)
}

/// Registers the parts of another dialect that were generated along with one.
pub fn register(cx: &mut Context, def: &'static super::DialectDef) {
    cx.register_def(def);
}
