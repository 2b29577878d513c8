//! What generated code needs, under the one name `rt`. It may change in any release.

use std::marker::PhantomData;

pub use opgen_core::__private::*;

pub use opgen_transform::__rule_patterns as rule_patterns;

pub use crate as runtime;
use crate::View;
pub use crate::dialects::register_bundled;
pub use crate::pass;
use crate::pass::{OptionValue, Pass, Registry};
use crate::passes::{Inlining, attach_inlining};
use crate::rewrite::{Canonicalize, MaterializeConstant};
pub use crate::rewrite::{Match, Patterns, Rewriter};
#[cfg(feature = "llvm")]
use crate::translate::TranslateOp;
pub use crate::{__dialect_hooks_with_passes as dialect_hooks, __op_hooks_with_passes as op_hooks};

/// The names that Rust written in a `.td` file can use.
pub mod scope {
    pub use crate::attributes::*;
    pub use crate::interfaces::*;
    pub use crate::types::*;
    pub use crate::*;
}

/// Gives generated code the runtime by its own name, whatever the crate calls it.
pub mod by_name {
    pub use crate as opgen_runtime;
}

/// Like [`Found`], for the hooks of a dialect or an op that only passes use.
pub struct FoundForPasses<D>(PhantomData<D>);

pub trait NotFoundForPasses {
    const MATERIALIZE: Option<Setup> = None;
    const INLINING: Option<Setup> = None;
    const LOWERING: Option<Setup> = None;
    const CANONICALIZE: Option<Setup> = None;
    const TRANSLATE: Option<Setup> = None;
}

impl<D> NotFoundForPasses for FoundForPasses<D> {}

impl<D: Dialect + MaterializeConstant> FoundForPasses<D> {
    pub const MATERIALIZE: Option<Setup> = Some(Context::attach_materializer::<D>);
}

impl<D: Dialect + Inlining> FoundForPasses<D> {
    pub const INLINING: Option<Setup> = Some(attach_inlining::<D>);
}

#[cfg(feature = "llvm")]
impl<D: crate::lowering::LowerToLlvm> FoundForPasses<D> {
    pub const LOWERING: Option<Setup> = Some(crate::lowering::attach::<D>);
}

impl<V: Canonicalize + View<Handle = Operation> + 'static> FoundForPasses<V> {
    pub const CANONICALIZE: Option<Setup> = Some(Context::attach::<dyn Canonicalize, V>);
}

#[cfg(feature = "llvm")]
impl<V: TranslateOp + View<Handle = Operation> + 'static> FoundForPasses<V> {
    pub const TRANSLATE: Option<Setup> = Some(Context::attach::<dyn TranslateOp, V>);
}

/// Like [`Found`], for the `run` of a declared pass.
pub struct FoundPass<P>(PhantomData<P>);

pub trait NoPass {
    fn add_to(_: &mut Registry) {}
}

impl<P> NoPass for FoundPass<P> {}

impl<P: Pass + Default + 'static> FoundPass<P> {
    pub fn add_to(registry: &mut Registry) {
        registry.add::<P>();
    }
}

/// The one of `cases` that is spelled `text`.
pub fn choose<T: OptionValue + Copy>(text: &str, cases: &[T]) -> Result<T, String> {
    let text = <String as OptionValue>::parse(text)?;
    cases.iter().copied().find(|case| case.spell() == text).ok_or_else(|| {
        format!("expected {}", cases.iter().map(T::spell).collect::<Vec<_>>().join(" or "))
    })
}

#[doc(hidden)]
#[macro_export]
macro_rules! __op_hooks_with_passes {
    ($($op:ty),*) => {{
        #[allow(unused_imports)]
        use $crate::__private::{FoundForPasses, NotFoundForPasses as _};
        $crate::__op_hooks!($($op => <FoundForPasses<$op>>::CANONICALIZE, <FoundForPasses<$op>>::TRANSLATE;)*)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __dialect_hooks_with_passes {
    ($dialect:ty) => {{
        #[allow(unused_imports)]
        use $crate::__private::{FoundForPasses, NotFoundForPasses as _};
        $crate::__dialect_hooks!(
            $dialect,
            <FoundForPasses<$dialect>>::MATERIALIZE,
            <FoundForPasses<$dialect>>::INLINING,
            <FoundForPasses<$dialect>>::LOWERING
        )
    }};
}
