//! Operations.

use super::format::OpFormat;
use super::*;

#[derive(Clone, Debug)]
pub struct Op {
    pub def: Def,
    pub dialect: DialectId,
    /// The name in IR text, such as `omp.parallel`.
    pub name: String,
    /// The name without its dialect.
    pub mnemonic: Text,
    /// The class is the record's name after its first underscore.
    pub cpp_name: CppName,
    pub docs: Docs,
    /// Operands, attributes and properties in the order of the `arguments` dag.
    pub arguments: Vec<Argument>,
    pub operands: Vec<ValueGroup>,
    pub operand_sizing: Sizing,
    pub results: Vec<ValueGroup>,
    pub result_sizing: Sizing,
    pub attributes: Vec<Attribute>,
    /// `DerivedAttr` fields, which C++ computes and nothing stores.
    pub derived_attributes: Vec<DerivedAttribute>,
    pub properties: Vec<Property>,
    pub regions: Vec<BlockGroup>,
    pub successors: Vec<BlockGroup>,
    /// Flattened and without repeats. An interface's bases precede it.
    pub traits: Vec<Trait>,
    pub syntax: Syntax<OpFormat>,
    pub inference: Inference,
    pub has_verifier: bool,
    pub has_region_verifier: bool,
    /// The dialect whose prefix ops in its regions may omit, if `getDefaultDialect` returns a literal.
    pub default_dialect: Option<String>,
    pub extra_class_declaration: Option<Text>,
    /// Present on an `OpenMP_Op`.
    pub openmp: Option<OpClauses>,
    /// Where fields got their values, for findings about what one lacks.
    pub field_spans: FieldSpans,
}

impl Op {
    /// Whether the op has a native trait of MLIR's own, named as in C++: `IsTerminator`.
    pub fn has_trait(&self, name: &str) -> bool {
        self.traits
            .iter()
            .any(|t| matches!(&t.kind, TraitKind::Native(native) if native.is_builtin(name)))
    }

    /// What follows the parameters of the method `name`, with no blanks, if the op's class declares it:
    /// `{returntrue;}`, or nothing if it is defined elsewhere.
    pub fn overrides(&self, name: &str) -> Option<String> {
        let class: String = self.extra_class_declaration.as_ref()?.split_whitespace().collect();
        let (_, rest) = class.split_once(&format!("{name}("))?;
        let rest = &rest[rest.find(['{', ';'])?..];
        Some(
            rest.strip_prefix(';')
                .map_or_else(|| rest.split_inclusive('}').take(1).collect(), |_| String::new()),
        )
    }

    /// The operand, result, attribute, property, region or successor called `name`.
    pub fn member(&self, name: &str) -> Option<Member> {
        self.members().find(|(_, own)| *own == name).map(|(member, _)| member)
    }

    /// Every member that has a name: arguments, then results, regions and successors.
    pub fn members(&self) -> impl Iterator<Item = (Member, &Text)> {
        let arguments = self.arguments.iter().map(|argument| argument.member);
        let all = arguments
            .chain((0..self.results.len()).map(Member::Result))
            .chain((0..self.regions.len()).map(Member::Region))
            .chain((0..self.successors.len()).map(Member::Successor));
        all.map(|member| (member, self.name_of(member))).filter(|(_, name)| !name.is_empty())
    }

    /// Names a member in a message: "the operand `lhs`".
    pub fn describe_member(&self, member: Member) -> String {
        match self.name_of(member).as_str() {
            "" => format!("an unnamed {}", member.noun()),
            name => format!("the {} `{name}`", member.noun()),
        }
    }

    pub fn name_of(&self, member: Member) -> &Text {
        match member {
            Member::Operand(i) => &self.operands[i].name,
            Member::Result(i) => &self.results[i].name,
            Member::Attribute(i) => &self.attributes[i].name,
            Member::Property(i) => &self.properties[i].name,
            Member::Region(i) => &self.regions[i].name,
            Member::Successor(i) => &self.successors[i].name,
        }
    }
}

/// Each is the field's name in the `let` or declaration that last set it, or else the def.
#[derive(Clone, Copy, Debug)]
pub struct FieldSpans {
    pub arguments: Span,
    pub description: Span,
    pub assembly_format: Span,
    pub extra_class_declaration: Span,
}

/// A position in one of an op's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Operand(usize),
    Result(usize),
    Attribute(usize),
    Property(usize),
    Region(usize),
    Successor(usize),
}

impl Member {
    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Member::Operand(_) => "operand",
            Member::Result(_) => "result",
            Member::Attribute(_) => "attribute",
            Member::Property(_) => "property",
            Member::Region(_) => "region",
            Member::Successor(_) => "successor",
        }
    }
}

/// One entry of the `arguments` dag.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// An operand, an attribute or a property.
    pub member: Member,
    /// The record in the dag, with any `Arg<>` or `Variadic<>` still around it.
    pub record: RecordId,
}

/// A declared operand or result, which stands for any number of values.
#[derive(Clone, Debug)]
pub struct ValueGroup {
    /// Empty if it has none.
    pub name: Text,
    /// What the type of each value must satisfy. Its summary is that of the group: `variadic of index`.
    pub constraint: TypeConstraintId,
    pub arity: Arity,
    /// From `Arg<>` or `Res<>`, as are the effects.
    pub summary: String,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Single,
    Optional,
    Variadic,
    /// A list of lists, whose lengths are in the attribute at this position of [`Op::attributes`].
    VariadicOfVariadic {
        sizes: usize,
    },
}

impl Arity {
    pub fn is_variable(self) -> bool {
        self != Arity::Single
    }
}

/// How a flat list of values is divided among the declared groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    /// Every group is one value.
    Fixed,
    /// The group at this position takes what the others leave.
    OneVariable(usize),
    /// All variable groups have the same length.
    Equal,
    /// `operandSegmentSizes` or `resultSegmentSizes` has the length of each group.
    Segments,
}

/// An inherent attribute.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Text,
    /// Also says whether the attribute is optional, and gives its default.
    pub constraint: AttrConstraintId,
    /// From `Arg<>`, as are the effects.
    pub summary: String,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct DerivedAttribute {
    pub name: Text,
    pub return_type: Text,
}

/// An argument that C++ stores as plain data, not as an attribute.
#[derive(Clone, Debug)]
pub struct Property {
    pub name: Text,
    pub constraint: PropConstraintId,
    /// From `Arg<>`.
    pub summary: String,
}

/// A declared region or successor. Only the last of each may be variadic.
#[derive(Clone, Debug)]
pub struct BlockGroup {
    /// Empty if it has none.
    pub name: Text,
    pub constraint: BlockConstraintId,
    pub is_variadic: bool,
}

/// How an op, attribute or type is written.
#[derive(Clone, Debug)]
pub enum Syntax<F> {
    /// An op in generic form; an attribute or type as its mnemonic alone, if it has one.
    Default,
    Declarative(F),
    /// `hasCustomAssemblyFormat`.
    Custom,
    /// This `assemblyFormat` was refused, and a finding says why.
    Invalid(Text),
}

impl<F> Syntax<F> {
    pub fn format(&self) -> Option<&F> {
        match self {
            Syntax::Declarative(format) => Some(format),
            _ => None,
        }
    }
}

/// How an op's result types follow from its arguments.
#[derive(Clone, Debug)]
pub enum Inference {
    /// They must be given.
    None,
    /// The op declares `InferTypeOpInterface`, and its author writes the rule.
    Hook,
    Derived {
        /// One for each result, by position, ordered so that a step reads only results of earlier steps.
        steps: Vec<(usize, TypeRule)>,
        /// Whether the op implements `InferTypeOpInterface` by these steps, so that MLIR verifies them.
        /// `mlir-tblgen` adds the interface only where its definition has been included.
        implements_interface: bool,
    },
}

/// Where the type of an operand or result comes from when nobody states it.
#[derive(Clone, Debug)]
pub enum TypeRule {
    /// The builder call of its own constraint.
    Built,
    /// The type of an operand, a result or a typed attribute.
    SameAs(Member),
    /// A C++ expression in which `$_self` is the type, or the types, of `source`.
    Transformed { source: Member, transformer: Text },
    /// One element type for each element of this shaped operand or result.
    ElementsOf(Member),
}

impl TypeRule {
    pub(super) fn transformed(source: Member, transformer: &Text) -> Self {
        if transformer == "$_self" {
            TypeRule::SameAs(source)
        } else {
            TypeRule::Transformed { source, transformer: transformer.clone() }
        }
    }
}
