//! Every lint's name, default level and explanation. `docs/lints.md` is generated from this list.

use super::Level;
use crate::ods::FindingKind;

/// The default level of a lint whose findings leave nothing sound to generate.
macro_rules! level {
    (Fatal) => {
        Level::Deny
    };
    ($level:ident) => {
        Level::$level
    };
}

macro_rules! lints {
    ($($(#[doc = $doc:literal])+ $lint:ident = $name:literal, $level:ident;)*) => {
        /// A kind of mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Lint {
            $($(#[doc = $doc])+ $lint,)*
        }

        impl Lint {
            /// Every lint, in the order of the manual.
            pub const ALL: &[Lint] = &[$(Lint::$lint),*];

            /// The name in reports, flags and `opgenAllow`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Lint::$lint => $name,)*
                }
            }

            /// The level that holds unless the user sets another.
            pub fn default_level(self) -> Level {
                match self {
                    $(Lint::$lint => level!($level),)*
                }
            }

            /// Whether a finding stops code generation, whatever its level.
            pub fn is_fatal(self) -> bool {
                match self {
                    $(Lint::$lint => stringify!($level) == "Fatal",)*
                }
            }

            /// What the lint finds and why that matters, in Markdown.
            pub fn explanation(self) -> String {
                let lines: &[&str] = match self {
                    $(Lint::$lint => &[$($doc),+],)*
                };
                lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join("\n")
            }
        }
    };
}

lints! {
    /// A record lacks a field or a name that ODS needs, or one of its dags has the wrong operator.
    MalformedRecord = "malformed-record", Fatal;
    /// A record of the wrong class stands where a constraint, a parameter or a C++ type is expected.
    WrongRecordKind = "wrong-record-kind", Fatal;
    /// Two arguments, results, regions, successors or parameters of one definition share a name.
    DuplicateName = "duplicate-name", Fatal;
    /// A member is named like a function that the op has anyway, or two members give one accessor.
    /// `mlir-tblgen` refuses such a clash in C++. In Rust, the accessor gets a number, or hides the
    /// method of `Operation`.
    AccessorClash = "accessor-clash", Warn;
    /// Two ops, two attributes or two types of a dialect have one name in IR text.
    DuplicateMnemonic = "duplicate-mnemonic", Fatal;
    /// Two definitions ask for the same class in the same namespace, or an interface has the same
    /// method twice.
    DuplicateDefinition = "duplicate-definition", Warn;
    /// Two cases of an enum have the same name or spelling, or two cases of an integer enum the same
    /// value.
    DuplicateEnumCase = "duplicate-enum-case", Fatal;
    /// A case's value does not fit the enum's width, or two cases of a bit enum have the same bits.
    EnumCaseValue = "enum-case-value", Warn;
    /// A trait needs another trait, which the op does not list before it.
    MissingDependentTrait = "missing-dependent-trait", Fatal;
    /// A trait or constraint names an operand, result, attribute, parameter or clause that the
    /// definition lacks.
    UnknownName = "unknown-name", Fatal;
    /// `HasParent`, `ParentOneOf` or `SingleBlockImplicitTerminator` names an op that no record
    /// defines, and the dialect has one with nearly that name. Or it gives a name in text, and not a class.
    UnknownOp = "unknown-op", Warn;
    /// `DeclareOpInterfaceMethods` or its like lists a method that the interface lacks. The name is
    /// ignored, so the method that was meant keeps its default.
    UnknownMethod = "unknown-method", Warn;
    /// A trait needs an operand, result, region or attribute that the op cannot have, so no such op
    /// would pass the verifier.
    UnsatisfiableTrait = "unsatisfiable-trait", Warn;
    /// An op is `Pure` or has `NoMemoryEffect`, and also declares an effect on memory. The effect
    /// counts, so the op is not merged, moved or erased as a pure one would be.
    PureWithEffects = "pure-with-effects", Warn;
    /// An op has several optional or variadic groups and no single rule that divides its values among
    /// them, or a variadic region or successor that is not the last.
    VariadicSizing = "variadic-sizing", Fatal;
    /// A `VariadicOfVariadic` does not name a `DenseI32ArrayAttr` of its op.
    SegmentAttribute = "segment-attribute", Fatal;
    /// An optional attribute has a default value, but no `constBuilderCall` to make an attribute of it.
    UnbuildableDefault = "unbuildable-default", Fatal;
    /// A default value is not of its attribute's type, or breaks its constraint.
    InvalidDefault = "invalid-default", Warn;
    /// Rust in a `RustPred`, `RustMethod`, `RustVerifier`, `RustCall` or their like does not parse.
    InvalidRust = "invalid-rust", Fatal;

    /// `mnemonic`, `assemblyFormat`, `hasCustomAssemblyFormat` and the parameters do not fit together.
    SyntaxConflict = "syntax-conflict", Fatal;
    /// An `assemblyFormat` breaks the grammar of formats, or has an invalid literal.
    FormatSyntax = "format-syntax", Fatal;
    /// A format names a variable that the definition lacks.
    FormatUnknownVariable = "format-unknown-variable", Fatal;
    /// A variable or directive stands where it is not allowed.
    FormatMisplacedElement = "format-misplaced-element", Fatal;
    /// A format binds a variable, a type or a dictionary twice.
    FormatDuplicateBinding = "format-duplicate-binding", Fatal;
    /// A `ref` comes before the element that it refers to.
    FormatUnboundReference = "format-unbound-reference", Fatal;
    /// A format leaves out `attr-dict`, an operand, a region, a successor or a parameter.
    FormatMissingElement = "format-missing-element", Fatal;
    /// A format neither spells the type of an operand or result nor lets the parser work it out.
    FormatUninferableType = "format-uninferable-type", Fatal;
    /// An optional group or `oilist` has a wrong anchor, first element or member.
    FormatOptionalGroup = "format-optional-group", Fatal;
    /// Two neighbours in a format clash in one of the ways that `mlir-tblgen` refuses.
    FormatClash = "format-clash", Deny;

    /// Something optional or repeated starts or goes on with a token that can also come after it, so
    /// the parser takes that token for the wrong element. What comes after the end of an op's format is
    /// the next op, or for a terminator the next block. The analysis does not look through `custom<>`,
    /// and trusts an op's verifier to forbid an empty list.
    AmbiguousFormat = "ambiguous-format", Warn;
    /// Two clauses of an `oilist` have the same keyword, so the parser never reaches the second.
    DuplicateKeyword = "duplicate-keyword", Warn;
    /// The printer writes something that the parser does not expect there: it leaves out what the
    /// parser requires, starts a group with a token that the parser does not look for, or joins two
    /// tokens into one.
    UnreadableFormat = "unreadable-format", Warn;
    /// A list of types or an array parameter prints nothing when it is empty, but its parser wants at
    /// least one element. This is allowed by default because most such lists are never empty.
    UnreadableEmptyList = "unreadable-empty-list", Allow;
    /// A dialect's name, a mnemonic or an enum case is printed without quotes, but is not one keyword. Or a
    /// case of a bit enum holds the separator, or starts or ends with a space, so a set of cases is misread.
    UnreadableName = "unreadable-name", Warn;
    /// No part of a format carries a property, or a group prints an argument only when another one is
    /// there. The argument is lost on the way through text. A definition with a verifier is trusted to
    /// keep the members of a group together.
    UnprintedArgument = "unprinted-argument", Warn;

    /// An OpenMP op lacks an argument of one of its clauses, by name or by constraint.
    ClauseArgumentLost = "clause-argument-lost", Warn;
    /// An OpenMP op's format lacks the `reqAssemblyFormat` or `optAssemblyFormat` of one of its clauses.
    ClauseFormatLost = "clause-format-lost", Warn;
    /// An OpenMP op's description lacks that of one of its clauses.
    ClauseDescriptionLost = "clause-description-lost", Deny;
    /// An OpenMP op's `extraClassDeclaration` lacks that of one of its clauses.
    ClauseDeclarationLost = "clause-declaration-lost", Warn;
    /// An OpenMP op overrides `traits`, and so loses a trait of one of its clauses.
    ClauseTraitLost = "clause-trait-lost", Warn;
    /// An OpenMP op lists a clause twice.
    DuplicateClause = "duplicate-clause", Fatal;
    /// Two clauses of an OpenMP op bring arguments of the same name.
    ClauseArgumentClash = "clause-argument-clash", Fatal;
    /// An op has an argument from a clause, but no field of a ClauseOps struct can set it. Only a clause
    /// with a named `def` gets a struct, and its fields are the arguments of that `def`.
    UnreachableArgument = "unreachable-argument", Warn;
    /// A clause has an elements attribute whose element type cannot be inferred, so its ClauseOps field
    /// holds the whole attribute.
    UntypedClauseField = "untyped-clause-field", Warn;

    /// A rule has a directive, a call or a record where it cannot stand.
    MalformedRule = "malformed-rule", Fatal;
    /// An op in a rule has more or fewer arguments than it declares, or code reads an argument that it
    /// is not given.
    RuleArgumentCount = "rule-argument-count", Fatal;
    /// A name in a rule is not bound, is bound twice, or picks a result that its op lacks. Or an op names a
    /// canonicalization that does not exist.
    RuleName = "rule-name", Fatal;
    /// A rule has an attribute where a value belongs, a list where one value belongs, a constraint of the
    /// wrong kind, or the like.
    RuleKindMismatch = "rule-kind-mismatch", Fatal;
    /// A rule does not give one value for each result that it replaces, or one type for each result that
    /// it makes.
    RuleResultCount = "rule-result-count", Fatal;
    /// A rule builds an op that replaces nothing, and whose result type neither the op nor the rule gives.
    RuleUninferableType = "rule-uninferable-type", Fatal;
    /// A rule has a plain meaning, and opgen gives it that, but `mlir-tblgen` refuses the rule or writes C++ that
    /// does not compile.
    UnportableRule = "unportable-rule", Deny;
    /// A rule's benefit is below zero. opgen tries it after the others, but in MLIR the number wraps around.
    NegativeBenefit = "negative-benefit", Warn;
    /// No valid IR matches a rule's source.
    UnmatchableRule = "unmatchable-rule", Warn;
    /// Whatever a rule matches, it builds an op that breaks its own constraints, or gives a value another type.
    /// Or it passes on what may be absent to an op that needs it, or leaves the new op's regions empty. Allow this
    /// for a rule that runs with a type converter.
    InvalidReplacement = "invalid-replacement", Warn;
    /// A rule never fires, because one that is tried earlier matches all that it does. Rules are compared
    /// within each `RuleSet`, among the canonicalizations, and among those that are neither.
    ShadowedRule = "shadowed-rule", Warn;
    /// A rule matches its own result, or rules undo each other. They are compared as for `shadowed-rule`.
    LoopingRule = "looping-rule", Warn;
    /// Two passes have the same flag.
    DuplicatePass = "duplicate-pass", Fatal;
    /// A pass runs on an op or an interface that no record defines, so its name is a guess.
    UnknownPassAnchor = "unknown-pass-anchor", Warn;

    /// `opgenAllow` names no lint.
    UnknownLint = "unknown-lint", Warn;
}

impl Lint {
    /// The lint with this name. As in rustc, `_` may stand for `-`.
    pub fn named(name: &str) -> Option<Lint> {
        let name = name.replace('_', "-");
        Lint::ALL.iter().copied().find(|lint| lint.name() == name)
    }

    pub(super) fn of_refusal(kind: FindingKind) -> Lint {
        match kind {
            FindingKind::MalformedRecord => Lint::MalformedRecord,
            FindingKind::WrongRecordKind => Lint::WrongRecordKind,
            FindingKind::DuplicateName => Lint::DuplicateName,
            FindingKind::MissingDependentTrait => Lint::MissingDependentTrait,
            FindingKind::VariadicSizing => Lint::VariadicSizing,
            FindingKind::SegmentAttribute => Lint::SegmentAttribute,
            FindingKind::UnbuildableDefault => Lint::UnbuildableDefault,
            FindingKind::SyntaxConflict => Lint::SyntaxConflict,
            FindingKind::FormatSyntax => Lint::FormatSyntax,
            FindingKind::FormatUnknownVariable => Lint::FormatUnknownVariable,
            FindingKind::FormatMisplacedElement => Lint::FormatMisplacedElement,
            FindingKind::FormatDuplicateBinding => Lint::FormatDuplicateBinding,
            FindingKind::FormatUnboundReference => Lint::FormatUnboundReference,
            FindingKind::FormatMissingElement => Lint::FormatMissingElement,
            FindingKind::FormatUninferableType => Lint::FormatUninferableType,
            FindingKind::FormatOptionalGroup => Lint::FormatOptionalGroup,
            FindingKind::MalformedRule => Lint::MalformedRule,
            FindingKind::RuleArgumentCount => Lint::RuleArgumentCount,
            FindingKind::RuleName => Lint::RuleName,
            FindingKind::RuleKindMismatch => Lint::RuleKindMismatch,
            FindingKind::RuleResultCount => Lint::RuleResultCount,
            FindingKind::RuleUninferableType => Lint::RuleUninferableType,
            FindingKind::UnportableRule => Lint::UnportableRule,
            FindingKind::FormatAmbiguity => Lint::FormatClash,
        }
    }
}
