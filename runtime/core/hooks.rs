//! The traits that a dialect's author implements where a `.td` file asks for hand-written code.
//!
//! `opgen hooks` lists the ones that a dialect needs. Generated checks run before any hook, so a
//! hook can trust the op's accessors.

use crate::text::{Parser, Printer};
use crate::{Context, Invalid, NamedAttribute, Operation, OperationState, Result, Type};

/// Checks an op that sets `hasVerifier`. It runs before the ops in the op's regions are checked.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl Verify for {Self}`",
    note = "the op sets `hasVerifier`; `opgen hooks` prints the signature"
)]
pub trait Verify {
    /// Says what is wrong with the op, if anything. [`Operation::verify`] runs this among all the other checks.
    fn verify_op(self, cx: &Context) -> Result;
}

/// Checks an op that sets `hasRegionVerifier`. It runs after the ops in the op's regions are checked.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyRegions for {Self}`",
    note = "the op sets `hasRegionVerifier`; `opgen hooks` prints the signature"
)]
pub trait VerifyRegions {
    /// Says what is wrong with the op's regions, if anything.
    fn verify_regions(self, cx: &Context) -> Result;
}

/// Checks a type or an attribute that sets `genVerifyDecl`.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyParameters for {Self}`",
    note = "the def sets `genVerifyDecl`; `opgen hooks` prints the signature"
)]
pub trait VerifyParameters {
    /// Says what is wrong with the parameters, if anything. The caller adds the location.
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid>;
}

/// Checks a clause that sets `hasVerifier`, on every op that has it. It is implemented for the
/// clause's `ClauseOps` struct.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyClause for {Self}`",
    note = "the clause sets `hasVerifier`; `opgen hooks` prints the signature"
)]
pub trait VerifyClause {
    /// Says what is wrong with this clause of `op`, if anything.
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result;
}

/// Checks an op for a native trait that the dialect itself declares. It is implemented for the
/// trait's marker in the generated `traits` module.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyTrait for {Self}`",
    note = "an op has this native trait; `opgen hooks` prints the signature"
)]
pub trait VerifyTrait {
    /// Says how `op` breaks the trait, if it does. `parameters` are those of a `ParamNativeOpTrait`.
    fn verify_trait(cx: &Context, op: Operation, parameters: &str) -> Result;
}

/// Checks each implementer of an interface whose definition has a `verify` body in C++. It is
/// implemented for the interface's trait object, `dyn MyInterface`.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyInterface for {Self}`",
    note = "the interface has a `verify` body in C++; `opgen hooks` prints the signature"
)]
pub trait VerifyInterface {
    /// Says what is wrong with the implementer, if anything.
    fn verify_interface(&self, cx: &Context) -> Result;
}

/// Checks each attribute of any op whose name starts with that of a dialect that sets
/// `hasOperationAttrVerify`. It is implemented for the dialect.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyOpAttribute for {Self}`",
    note = "the dialect sets `hasOperationAttrVerify`; `opgen hooks` prints the signature"
)]
pub trait VerifyOpAttribute {
    /// Says what is wrong with the attribute, if anything. `op` has yet to be checked itself.
    fn verify_op_attribute(cx: &Context, op: Operation, attribute: NamedAttribute) -> Result;
}

/// Checks each attribute of a function's argument whose name starts with that of a dialect that sets
/// `hasRegionArgAttrVerify`. It is implemented for the dialect.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyArgumentAttribute for {Self}`",
    note = "the dialect sets `hasRegionArgAttrVerify`; `opgen hooks` prints the signature"
)]
pub trait VerifyArgumentAttribute {
    /// Says what is wrong with the attribute of the argument at `index`, if anything.
    fn verify_argument_attribute(
        cx: &Context,
        function: Operation,
        index: usize,
        attribute: NamedAttribute,
    ) -> Result;
}

/// Checks each attribute of a function's result whose name starts with that of a dialect that sets
/// `hasRegionResultAttrVerify`. It is implemented for the dialect.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl VerifyResultAttribute for {Self}`",
    note = "the dialect sets `hasRegionResultAttrVerify`; `opgen hooks` prints the signature"
)]
pub trait VerifyResultAttribute {
    /// Says what is wrong with the attribute of the result at `index`, if anything.
    fn verify_result_attribute(
        cx: &Context,
        function: Operation,
        index: usize,
        attribute: NamedAttribute,
    ) -> Result;
}

/// Gives the result types of an op that declares `InferTypeOpInterface`.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl InferTypes for {Self}`",
    note = "the op declares `InferTypeOpInterface`; `opgen hooks` prints the signature"
)]
pub trait InferTypes: Sized {
    /// The result types that follow from the op's operands, attributes and regions.
    ///
    /// While an op is being built or parsed it has no results yet, so this must not read them.
    fn infer_result_types(self, cx: &Context) -> Result<Vec<Type>>;

    /// Whether an op whose inferred types are `inferred` may have the types `actual`.
    fn accepts_types(cx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
        let _ = cx;
        inferred == actual
    }
}

/// The custom form of an op that sets `hasCustomAssemblyFormat`.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl OpSyntax for {Self}`",
    note = "the op sets `hasCustomAssemblyFormat`; `opgen hooks` prints the signature"
)]
pub trait OpSyntax {
    /// Reads what follows the op's name into `state`.
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result;

    /// Writes what follows the op's name, starting with the space if there is one.
    fn print(self, p: &mut Printer<'_>);
}

/// The text of a `custom<...>` directive, or what follows the mnemonic of a type or an attribute
/// that sets `hasCustomAssemblyFormat`.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl Syntax for {Self}`",
    note = "a format needs this text written by hand; `opgen hooks` prints the signatures"
)]
pub trait Syntax: Sized {
    /// Reads the text. A directive that opens an optional group reads nothing when it is absent,
    /// and leaves its fields empty.
    fn parse(p: &mut Parser<'_>) -> Result<Self>;

    /// Writes the text.
    fn print(&self, p: &mut Printer<'_>);
}

/// The text of a `custom<...>` directive that is also given `ref(...)` or string arguments.
#[diagnostic::on_unimplemented(
    message = "missing hook: `impl SyntaxWith<{Inputs}> for {Self}`",
    note = "a format needs this text written by hand; `opgen hooks` prints the signatures"
)]
pub trait SyntaxWith<Inputs>: Sized {
    /// Reads the text.
    fn parse(p: &mut Parser<'_>, inputs: &Inputs) -> Result<Self>;

    /// Writes the text.
    fn print(&self, p: &mut Printer<'_>, inputs: &Inputs);
}
