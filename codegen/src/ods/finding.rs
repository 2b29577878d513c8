//! Mistakes that keep a definition from meaning anything. `mlir-tblgen` refuses these too.

use opgen_tablegen::Diagnostic;

use super::Def;

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: FindingKind,
    /// The definition that is refused. The diagnostic points outside it when the mistake is inherited.
    pub def: Def,
    /// An error. A note that starts with `help: ` says how to mend it.
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FindingKind {
    /// A field is unset or has the wrong type, a dag has the wrong operator, or a name is missing.
    MalformedRecord,
    /// A record of the wrong class stands where a constraint, parameter or C++ type is expected.
    WrongRecordKind,
    /// Two members of an op, or two parameters, have one name.
    DuplicateName,
    /// A trait lacks a trait that must precede it.
    MissingDependentTrait,
    /// Variable groups have no rule to size them, or conflicting rules, or are not last.
    VariadicSizing,
    /// A `VariadicOfVariadic` does not name a `DenseI32ArrayAttr` of its op.
    SegmentAttribute,
    /// A default value that cannot be made into an attribute.
    UnbuildableDefault,
    /// `mnemonic`, `assemblyFormat`, `hasCustomAssemblyFormat` and the parameters do not fit together.
    SyntaxConflict,
    /// A format does not follow the grammar, or has an invalid literal.
    FormatSyntax,
    /// A format names a variable that the definition lacks.
    FormatUnknownVariable,
    /// A format element stands where it is not allowed.
    FormatMisplacedElement,
    /// A format binds something twice.
    FormatDuplicateBinding,
    /// A `ref` precedes what it refers to.
    FormatUnboundReference,
    /// A format leaves out `attr-dict`, an operand, a region, a successor or a parameter.
    FormatMissingElement,
    /// A format neither spells a type nor lets the parser work it out.
    FormatUninferableType,
    /// An optional group or `oilist` has a wrong anchor, first element or member.
    FormatOptionalGroup,
    /// One of the few ambiguities that `mlir-tblgen` looks for. The format is still in the model.
    FormatAmbiguity,
    /// A rule has a directive or a record where it cannot stand.
    MalformedRule,
    /// An op or some code in a rule has too many or too few arguments.
    RuleArgumentCount,
    /// A name in a rule is unbound, is bound twice, or picks no result.
    RuleName,
    /// A rule takes a value for an attribute, or the like.
    RuleKindMismatch,
    /// A rule gives an op too many or too few values or types.
    RuleResultCount,
    /// Nothing gives the type of an op that a rule builds.
    RuleUninferableType,
    /// A rule that works only with opgen. It is still in the model.
    UnportableRule,
}
