//! The schema's expressions, as the translator writes them.

pub use opgen_schema::Signedness;

use crate::ods::{Source, Span};

pub type Expr = opgen_schema::Expr<Source>;
pub type ExprKind = opgen_schema::ExprKind<Source>;
pub type Test = opgen_schema::Test<Source>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RustPredicate {
    pub code: String,
    pub span: Span,
    pub subject: super::HookType,
}
