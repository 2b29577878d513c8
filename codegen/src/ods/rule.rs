//! Rewrite rules, with their names resolved and their results put in the order that they are built.

use rustc_hash::FxHashSet;

use super::*;

/// A `Pattern`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub def: Def,
    pub variables: Variables,
    pub source: SourceOp,
    /// Operands that share a name, the first use before the later.
    pub equalities: Vec<[VariableId; 2]>,
    pub conditions: Vec<Condition>,
    /// The results and then the supplemental results, each after its arguments.
    pub steps: Vec<Step>,
    /// The values that take the place of the root's results, each with the first group that it stands for.
    pub replacements: Vec<(usize, Term)>,
    pub benefit: i64,
    pub is_canonicalization: bool,
}

impl Rule {
    /// The ops that it matches, and then those that it builds.
    pub fn ops(&self) -> impl Iterator<Item = OpId> {
        let built = self.steps.iter().filter_map(|step| match step.action {
            Action::Build { op, .. } => Some(op),
            Action::Call { .. } => None,
        });
        self.source.ops().map(|source| source.op).chain(built)
    }

    /// The variables that anything reads.
    pub fn used_variables(&self) -> FxHashSet<VariableId> {
        let conditions =
            self.conditions.iter().flat_map(|it| it.subject.iter().chain(&it.arguments));
        let replacements = self.replacements.iter().map(|(_, term)| term);
        let terms = conditions.chain(replacements).chain(self.steps.iter().flat_map(Step::terms));
        let variables = terms.flat_map(Term::parts).filter_map(Term::variable);
        variables.chain(self.equalities.iter().flatten().copied()).collect()
    }

    /// Names the rule in a message.
    pub fn describe(&self) -> String {
        if self.def.is_anonymous { "this rule".to_owned() } else { format!("`{}`", self.def.name) }
    }
}

/// A `RuleSet`.
#[derive(Clone, Debug)]
pub struct RuleSet {
    pub def: Def,
    pub rules: Vec<RuleId>,
}

/// Something that a rule finds or makes, named or not.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty if it has none.
    pub name: Text,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Variables(pub Vec<Variable>);

impl std::ops::Index<VariableId> for Variables {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.0[id.0]
    }
}

impl Variables {
    pub fn sort_of(&self, model: &Model, term: &Term) -> Sort {
        match term.kind {
            TermKind::Variable(id) => self[id].sort,
            TermKind::Result(id, group) => match self[id].sort {
                Sort::Op(Some(op)) => Sort::Values(model[op].results[group].arity),
                _ => Sort::Unknown,
            },
            TermKind::Element(..) => Sort::Values(Arity::Single),
            TermKind::Results(_) | TermKind::List(_) => Sort::Values(Arity::Variadic),
        }
    }
}

/// What a variable holds, or what a place in a result takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// Of this kind, unless a matcher looks at it.
    Op(Option<OpId>),
    Values(Arity),
    /// The constraint gives its class.
    Attribute {
        class: Option<AttrConstraintId>,
        may_be_absent: bool,
    },
    /// Held as the attribute that stores it.
    Property(PropConstraintId),
    /// One type, or several.
    Types(Arity),
    /// What a call gives, if only other calls use it.
    Unknown,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Sort::Op(_) => "an op without results",
            Sort::Values(Arity::Single) => "a value",
            Sort::Values(Arity::Optional) => "an optional value",
            Sort::Values(_) => "a list of values",
            Sort::Attribute { .. } => "an attribute",
            Sort::Property(_) => "a property",
            Sort::Types(_) => "a type",
            Sort::Unknown => "anything",
        }
    }

    pub fn may_be_absent(self) -> bool {
        matches!(self, Sort::Values(Arity::Optional) | Sort::Attribute { may_be_absent: true, .. })
    }
}

/// A use of what a rule has found or made.
#[derive(Clone, Debug)]
pub struct Term {
    pub span: Span,
    pub kind: TermKind,
}

#[derive(Clone, Debug)]
pub enum TermKind {
    Variable(VariableId),
    /// One declared result of an op.
    Result(VariableId, usize),
    /// All the results of an op that declares several.
    Results(VariableId),
    /// One of the values that a call gives.
    Element(VariableId, usize),
    /// `(variadic ...)`.
    List(Vec<Term>),
}

impl Term {
    /// The elements of a list, or else the term itself.
    pub fn parts(&self) -> &[Term] {
        if let TermKind::List(terms) = &self.kind { terms } else { std::slice::from_ref(self) }
    }

    pub fn variable(&self) -> Option<VariableId> {
        match self.kind {
            TermKind::Variable(id)
            | TermKind::Result(id, _)
            | TermKind::Results(id)
            | TermKind::Element(id, _) => Some(id),
            TermKind::List(_) => None,
        }
    }
}

/// An op in a rule's source.
#[derive(Clone, Debug)]
pub struct SourceOp {
    pub op: OpId,
    pub span: Span,
    pub variable: VariableId,
    pub operands: Vec<SourceOperand>,
    /// Its attributes and properties.
    pub slots: Vec<(Member, Leaf)>,
}

impl SourceOp {
    /// This op, and all those inside it.
    pub fn ops(&self) -> impl Iterator<Item = &SourceOp> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(
                next.operands.iter().flat_map(SourceOperand::values).filter_map(SourceValue::op),
            );
            Some(next)
        })
    }
}

/// Each has the position of its operand among those that the op declares.
#[derive(Clone, Debug)]
pub enum SourceOperand {
    Whole(usize, SourceValue),
    /// This operand and the next.
    Either(usize, Box<[SourceValue; 2]>),
    Variadic(usize, Leaf, Vec<SourceValue>),
}

impl SourceOperand {
    pub fn values(&self) -> &[SourceValue] {
        match self {
            Self::Whole(_, value) => std::slice::from_ref(value),
            Self::Either(_, values) => &values[..],
            Self::Variadic(_, _, values) => values,
        }
    }
}

#[derive(Clone, Debug)]
pub enum SourceValue {
    Leaf(Leaf),
    /// Any result of such an op.
    Op(SourceOp),
    Matcher(Matcher),
}

impl SourceValue {
    pub fn op(&self) -> Option<&SourceOp> {
        if let Self::Op(op) = self { Some(op) } else { None }
    }
}

/// An argument in a source that is no dag.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    pub span: Span,
    pub variable: VariableId,
    pub constraint: Option<LeafConstraint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LeafConstraint {
    Type(TypeConstraintId),
    Attribute(AttrConstraintId),
    Property(PropConstraintId),
}

impl LeafConstraint {
    /// Its summary, or without one its name.
    pub fn summary(self, model: &Model) -> String {
        let (def, summary) = match self {
            Self::Type(id) => (&model[id].def, &model[id].summary),
            Self::Attribute(id) => (&model[id].def, &model[id].summary),
            Self::Property(id) => (&model[id].def, &model[id].summary),
        };
        if summary.is_empty() { format!("`{}`", def.name) } else { summary.to_string() }
    }
}

/// A `NativeCodeCall` in a source: it looks at the op that defines a value, and gives its outputs.
#[derive(Clone, Debug)]
pub struct Matcher {
    /// The value.
    pub value: Leaf,
    /// The op.
    pub variable: VariableId,
    pub native: Native,
    pub outputs: Vec<Leaf>,
}

/// Code in a rule.
#[derive(Clone, Debug)]
pub struct Native {
    /// That of its record, unless that is anonymous.
    pub name: Option<String>,
    pub code: Code,
    pub returns: usize,
}

#[derive(Clone, Debug)]
pub enum Code {
    /// `$0...` is written out.
    Cpp(Text),
    /// A closure, or the path of a function.
    Rust(Text),
    /// What `ConstantLikeMatcher` does.
    Constant,
}

impl Code {
    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Cpp(text) | Self::Rust(text) => Some(text),
            Self::Constant => None,
        }
    }
}

/// An entry in a rule's list of constraints.
#[derive(Clone, Debug)]
pub struct Condition {
    pub span: Span,
    pub record: RecordId,
    /// That of its record, unless that is anonymous.
    pub name: Option<String>,
    pub summary: String,
    pub test: ConditionTest,
    /// What `$_self` stands for.
    pub subject: Option<Term>,
    pub arguments: Vec<Term>,
}

#[derive(Clone, Debug)]
pub enum ConditionTest {
    /// Of the one argument.
    Leaf(LeafConstraint),
    Predicate(Pred),
    Rust(Text),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub span: Span,
    /// What it makes.
    pub variable: VariableId,
    /// Without one, those of the source's ops are fused.
    pub location: Option<RuleLocation>,
    pub action: Action,
}

impl Step {
    /// All that it reads.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let (arguments, others) = match &self.action {
            Action::Build { arguments, types: ResultTypes::Given(types), .. } => {
                (arguments, &types[..])
            }
            Action::Build { arguments, .. } => (arguments, &[][..]),
            Action::Call { subject, arguments, .. } => (arguments, subject.as_slice()),
        };
        arguments.iter().chain(others).chain(self.location.iter().flat_map(|location| &location.of))
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    /// There is a term for each of [`Op::arguments`].
    Build { op: OpId, arguments: Vec<Term>, types: ResultTypes },
    /// Also a constant, which is the C++ that builds it.
    Call { native: Native, subject: Option<Term>, arguments: Vec<Term> },
}

#[derive(Clone, Debug)]
pub enum ResultTypes {
    Inferred,
    /// `SameOperandsAndResultType`.
    OfFirstOperand,
    /// Types, or what has them. There is a term for each declared result, unless there is only one of those.
    Given(Vec<Term>),
}

/// `(location ...)`.
#[derive(Clone, Debug)]
pub struct RuleLocation {
    pub name: Option<Text>,
    pub of: Vec<Term>,
}
