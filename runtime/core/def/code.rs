//! Hooks as plain functions, without the typed views that they are written against.

use std::hash::{Hash, Hasher};

use super::expr::{Function, known};
use super::native::Held;
use crate::decline::Match;
use crate::text::format::{Directive, built_in};
use crate::text::{Parser, Printer};
use crate::{Attribute, Builder, Context, NamedAttribute, Operation, OperationState, Result, Type};

/// A check that runs on one op.
pub type Verifier = fn(Operation, &Context) -> Result;

/// A check of a trait or a clause, which is also given the trait's parameters.
pub type Check = fn(&Context, Operation, &str) -> Result;

/// Checks a type, wrapped in a type attribute, or an attribute, and says what is wrong.
pub type DataVerifier = fn(Attribute, &Context) -> Result<(), String>;

pub type OpAttributeVerifier = fn(&Context, Operation, NamedAttribute) -> Result;

/// Checks an attribute of the argument or result of a function at an index.
pub type SignatureAttributeVerifier = fn(&Context, Operation, usize, NamedAttribute) -> Result;

/// Attaches an interface, or otherwise sets up a context for a dialect.
pub type Setup = fn(&mut Context);

/// The hooks that an op has, whether or not its definition asks for them.
#[derive(Clone, Copy, Default)]
pub struct OpCode {
    pub verify: Option<Verifier>,
    pub verify_regions: Option<Verifier>,
    pub syntax: Option<OpSyntaxCode>,
    pub inference: Option<InferenceCode>,
    /// For folding, canonicalizing and translating.
    pub setup: [Option<Setup>; 3],
}

#[derive(Clone, Copy)]
pub struct OpSyntaxCode {
    pub parse: fn(&mut Parser<'_>, &mut OperationState) -> Result,
    pub print: fn(Operation, &mut Printer<'_>),
}

#[derive(Clone, Copy)]
pub struct InferenceCode {
    pub infer: fn(Operation, &Context) -> Result<Vec<Type>>,
    pub accepts: fn(&Context, &[Type], &[Type]) -> bool,
}

/// The hooks that a type or an attribute has. A type passes through them wrapped in a type attribute.
#[derive(Clone, Copy, Default)]
pub struct DataCode {
    pub syntax: Option<DataSyntaxCode>,
    pub verify: Option<DataVerifier>,
}

#[derive(Clone, Copy)]
pub struct DataSyntaxCode {
    pub parse: fn(&mut Parser<'_>) -> Result<Attribute>,
    pub print: fn(Attribute, &mut Printer<'_>),
}

/// Reads the types of a dialect that none of its mnemonics starts.
pub(crate) type TypeReader = fn(&mut Parser<'_>) -> Result<Type>;

/// The hooks that a dialect itself has.
#[derive(Clone, Copy)]
pub struct DialectCode {
    pub verify_op_attribute: Option<OpAttributeVerifier>,
    pub verify_argument_attribute: Option<SignatureAttributeVerifier>,
    pub verify_result_attribute: Option<SignatureAttributeVerifier>,
    pub setup: &'static [Option<Setup>],
}

/// What fills a [`Hole`].
#[derive(Clone, Copy)]
pub enum Code {
    Function(Function),
    Directive(Directive),
    Check(Check),
    /// A rule's constraint or matcher.
    RuleTest(fn(&Context, &[Held]) -> Match<Held>),
    /// A call in a rule's result.
    RuleCall(fn(&mut Builder<'_>, &[Held]) -> Match<Held>),
}

impl Code {
    /// The helper or directive of this name that the core lends to any dialect.
    pub(super) fn lent(name: &str) -> Option<Self> {
        known::named(name).or_else(|| built_in(name).map(Self::Directive))
    }
}

/// A hook that the schema names. Those of an op, a type or the dialect itself have their code there, and none here.
pub struct Hole {
    pub name: &'static str,
    /// What happens while it is missing.
    pub meanwhile: &'static str,
    pub code: Option<Code>,
}

impl PartialEq for Hole {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Hole {}

impl Hash for Hole {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl std::fmt::Debug for Hole {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
