//! Finds the hooks that a crate has written, with no list of them.
//!
//! `<Found<T>>::VERIFY` names an inherent constant if `T` implements the hook, since Rust prefers those, and otherwise
//! the one of [`NotFound`]. That works only where `T` is a concrete type, so generated code and macros do the asking.

use std::marker::PhantomData;

use crate::def::access::Data;
use crate::def::{
    Code, DataSyntaxCode, DataVerifier, InferenceCode, OpAttributeVerifier, OpSyntaxCode, Setup,
    SignatureAttributeVerifier, Verifier,
};
use crate::hooks::{
    InferTypes, OpSyntax, Syntax, SyntaxWith, Verify, VerifyArgumentAttribute, VerifyClause,
    VerifyInterface, VerifyOpAttribute, VerifyParameters, VerifyRegions, VerifyResultAttribute,
    VerifyTrait,
};
use crate::rewriting::Fold;
use crate::text::format::{Directive, Fields};
use crate::{Attribute, Context, ImplementedBy, Operation, Result, View};

pub struct Found<T: ?Sized, U = ()>(PhantomData<U>, PhantomData<T>);

type ClauseVerifier<C> = fn(&C, &Context, Operation) -> Result;
type InterfaceVerifier<I> = fn(&I, &Context) -> Result;

/// Declares each hook: its constant and type, what implements it, and its code then.
macro_rules! hooks {
    ($($name:ident: $ty:ty where $(U: $other:path,)? T: [$($bounds:tt)*] = $code:expr;)*) => {
        // With a parameter for rustc to infer, each use would cost the borrow checker a proof.
        pub trait NotFound {
            type Owner: ?Sized;
            $(const $name: Option<$ty> = None;)*
            const ATTACH: Option<Setup> = None;
        }

        $(impl<T: $($bounds)*, U $(: $other)?> Found<T, U> {
            pub const $name: Option<$ty> = Some($code);
        })*
    };
}

impl<T: ?Sized, U> NotFound for Found<T, U> {
    type Owner = T;
}

/// Like [`NotFound`], for a dialect that does not implement its own trait of helpers.
pub trait NoHelper {
    const CODE: Option<Code> = None;
}

hooks! {
    VERIFY: Verifier where T: [Verify + View<Handle = Operation>] = |op, cx| op_view::<T>(op, cx).verify_op(cx);
    VERIFY_REGIONS: Verifier where T: [VerifyRegions + View<Handle = Operation>] =
        |op, cx| op_view::<T>(op, cx).verify_regions(cx);
    OP_SYNTAX: OpSyntaxCode where T: [OpSyntax + View<Handle = Operation>] =
        OpSyntaxCode { parse: T::parse, print: |op, p| op_view::<T>(op, p.cx()).print(p) };
    INFER_TYPES: InferenceCode where T: [InferTypes + View<Handle = Operation>] =
        InferenceCode { infer: |op, cx| op_view::<T>(op, cx).infer_result_types(cx), accepts: T::accepts_types };
    FOLD: Setup where T: [Fold + View<Handle = Operation> + 'static] = Context::attach::<dyn Fold, T>;

    DATA_SYNTAX: DataSyntaxCode where T: [View<Handle: Data> + Syntax] = DataSyntaxCode {
        parse: |p| Ok(T::parse(p)?.into().wrap(p.cx())),
        print: |data, p| data_view::<T>(data, p.cx()).print(p),
    };
    VERIFY_PARAMETERS: DataVerifier where T: [View<Handle: Data> + VerifyParameters] =
        |data, cx| data_view::<T>(data, cx).verify_parameters(cx).map_err(|invalid| invalid.0);

    DIRECTIVE: Code where T: [Fields + Syntax] = Code::Directive(Directive::new::<T>());
    DIRECTIVE_WITH: Code where U: Fields, T: [Fields + SyntaxWith<U>] = Code::Directive(Directive::with::<T, U>());
    VERIFY_TRAIT: Code where T: [VerifyTrait] = Code::Check(T::verify_trait);
    VERIFY_CLAUSE: ClauseVerifier<<Self as NotFound>::Owner> where T: [VerifyClause] = T::verify_clause;
    VERIFY_INTERFACE: InterfaceVerifier<<Self as NotFound>::Owner> where T: [?Sized + VerifyInterface] =
        T::verify_interface;

    VERIFY_OP_ATTRIBUTE: OpAttributeVerifier where T: [VerifyOpAttribute] = T::verify_op_attribute;
    VERIFY_ARGUMENT_ATTRIBUTE: SignatureAttributeVerifier where T: [VerifyArgumentAttribute] =
        T::verify_argument_attribute;
    VERIFY_RESULT_ATTRIBUTE: SignatureAttributeVerifier where T: [VerifyResultAttribute] = T::verify_result_attribute;
}

impl<I: ImplementedBy<V> + ?Sized, V: View<Handle = I::Subject> + 'static> Found<I, V> {
    pub const ATTACH: Option<Setup> = Some(Context::attach::<I, V>);
}

fn op_view<V: View<Handle = Operation>>(op: Operation, cx: &Context) -> V {
    op.cast(cx).expect("an op's hook is run on that op")
}

fn data_view<V: View<Handle: Data>>(wrapped: Attribute, cx: &Context) -> V {
    let view = V::Handle::unwrap(cx, wrapped).and_then(|handle| V::cast_from(cx, handle));
    view.expect("the hook of a type or an attribute is run on that type or attribute")
}

/// Runs a clause's hook, if it has one, on what `clause` reads of the op.
pub fn verify_clause<V: View<Handle = Operation>, C>(
    cx: &Context,
    op: Operation,
    clause: fn(&V, &Context) -> C,
    hook: Option<ClauseVerifier<C>>,
) -> Result {
    hook.map_or(Ok(()), |verify| verify(&clause(&op_view(op, cx), cx), cx, op))
}

/// The `OpCode` of each op, with the hooks that the core does not have.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_hooks {
    ($($op:ty => $canonicalize:expr, $translate:expr;)*) => {
        &[$($crate::__private::OpCode {
            verify: <$crate::__private::Found<$op>>::VERIFY,
            verify_regions: <$crate::__private::Found<$op>>::VERIFY_REGIONS,
            syntax: <$crate::__private::Found<$op>>::OP_SYNTAX,
            inference: <$crate::__private::Found<$op>>::INFER_TYPES,
            setup: [<$crate::__private::Found<$op>>::FOLD, $canonicalize, $translate],
        }),*]
    };
    ($($op:ty),*) => {
        $crate::__op_hooks!($($op => ::core::option::Option::None, ::core::option::Option::None;)*)
    };
}

/// The `DialectCode` of a dialect, with any further setup.
#[doc(hidden)]
#[macro_export]
macro_rules! __dialect_hooks {
    ($dialect:ty $(, $setup:expr)*) => {
        $crate::__private::DialectCode {
            verify_op_attribute: <$crate::__private::Found<$dialect>>::VERIFY_OP_ATTRIBUTE,
            verify_argument_attribute: <$crate::__private::Found<$dialect>>::VERIFY_ARGUMENT_ATTRIBUTE,
            verify_result_attribute: <$crate::__private::Found<$dialect>>::VERIFY_RESULT_ATTRIBUTE,
            setup: &[$($setup),*],
        }
    };
}
