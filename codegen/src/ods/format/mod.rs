//! `assemblyFormat`s, as trees whose variables are resolved.
//!
//! Ops share the element type with attributes and types, so that one analysis serves all three.

mod ambiguity;
mod coverage;
mod data;
mod groups;
mod op;
mod read;
mod syntax;

pub(super) use data::read_data_format;
pub(super) use op::read_op_format;

pub use opgen_schema::Values;

use super::{Member, Span, Text, TypeRule};

/// The format of an op.
#[derive(Clone, Debug)]
pub struct OpFormat {
    pub source: Text,
    pub elements: Vec<Element>,
    /// Where the parser gets the type of each operand.
    pub operand_types: Vec<TypeSource>,
    pub result_types: Vec<TypeSource>,
    /// The attributes that the dictionaries leave out: those that the format binds, and the sizes of a
    /// `VariadicOfVariadic`, which the parser counts.
    pub bound_attributes: Vec<usize>,
    pub bound_properties: Vec<usize>,
    pub has_prop_dict: bool,
}

#[derive(Clone, Debug)]
pub enum TypeSource {
    /// A `type` or `functional-type` directive has it.
    Spelled,
    /// A rule that reads only spelled types and bound attributes.
    Rule(TypeRule),
    /// [`Op::inference`](super::Op::inference) gives all the result types, once the rest is parsed.
    Inferred,
}

/// The format of an attribute or a type: what follows its mnemonic.
#[derive(Clone, Debug)]
pub struct DataFormat {
    /// As it is written.
    pub text: String,
    pub elements: Vec<Element>,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub span: Span,
    pub kind: ElementKind,
}

#[derive(Clone, Debug)]
pub enum ElementKind {
    /// A keyword or punctuation.
    Literal(String),
    Whitespace(Whitespace),
    /// `$name` in an op's format; never a result. `qualified` keeps an attribute's dialect and mnemonic.
    Member {
        member: Member,
        qualified: bool,
    },
    /// `$name` in the format of an attribute or type, by position.
    Parameter {
        index: usize,
        qualified: bool,
    },
    AttrDict {
        with_keyword: bool,
    },
    PropDict,
    Operands,
    Regions,
    Successors,
    Type {
        of: Values,
        qualified: bool,
    },
    FunctionalType {
        inputs: Values,
        results: Values,
    },
    Custom(Custom),
    Optional(OptionalGroup),
    OiList(Vec<OiClause>),
    /// These parameters, between commas: all but the self type.
    Params(Vec<usize>),
    /// `name = value` pairs in any order. Each is a `Parameter`, or a `Custom` of one parameter.
    Struct(Vec<Element>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whitespace {
    /// The empty literal, which takes away the space before the next element.
    None,
    Space,
    Newline,
}

/// `custom<Name>(...)`.
#[derive(Clone, Debug)]
pub struct Custom {
    pub name: Text,
    pub arguments: Vec<CustomArgument>,
}

#[derive(Clone, Debug)]
pub struct CustomArgument {
    pub span: Span,
    /// `ref(...)`: parsed earlier, and given to the directive to read.
    pub is_ref: bool,
    pub kind: CustomArgumentKind,
}

#[derive(Clone, Debug)]
pub enum CustomArgumentKind {
    /// Never a result.
    Member(Member),
    Parameter(usize),
    /// Of all operands or results only in a `ref`.
    Type(Values),
    AttrDict,
    PropDict,
    /// Only in a `ref`, as are the next two.
    Operands,
    Regions,
    Successors,
    /// A C++ expression in quotes, unescaped.
    Cpp(Text),
}

/// `(then)?` or `(then) : (otherwise)?`.
#[derive(Clone, Debug)]
pub struct OptionalGroup {
    /// The parser takes this branch if the first element that is not whitespace is there.
    pub then: Vec<Element>,
    pub otherwise: Vec<Element>,
    /// The position of the element marked `^`, whose presence makes the printer take its branch.
    pub anchor: usize,
    /// Whether the anchor is in `otherwise`.
    pub is_inverted: bool,
}

impl OptionalGroup {
    pub fn anchor(&self) -> &Element {
        &(if self.is_inverted { &self.otherwise } else { &self.then })[self.anchor]
    }
}

/// One alternative of an `oilist`.
#[derive(Clone, Debug)]
pub struct OiClause {
    pub keyword: Text,
    pub elements: Vec<Element>,
}

/// Calls `visit` on each element and on those nested in it, in the order written.
pub fn walk<'a>(elements: &'a [Element], visit: &mut impl FnMut(&'a Element)) {
    for element in elements {
        visit(element);
        match &element.kind {
            ElementKind::Optional(group) => {
                walk(&group.then, visit);
                walk(&group.otherwise, visit);
            }
            ElementKind::OiList(clauses) => {
                clauses.iter().for_each(|clause| walk(&clause.elements, visit))
            }
            ElementKind::Struct(fields) => walk(fields, visit),
            _ => {}
        }
    }
}
