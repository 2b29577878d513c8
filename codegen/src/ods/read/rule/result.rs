//! Reads what a rule builds, as steps in the order that they run.

use opgen_tablegen::{Diagnostic, Record, Value};

use super::dag::{Argument, Content, Node};
use super::names::split_index;
use super::native::Supplied;
use super::{Read, RuleReader, count};
use crate::ods::read::Fields;
use crate::ods::*;

/// The results of the root that a dag replaces.
#[derive(Clone, Copy)]
pub(super) struct Replaced {
    pub root: VariableId,
    pub first: usize,
}

/// The arguments of a dag, and the directives after them.
struct Parts<'n, 'r> {
    arguments: &'n [Argument<'r>],
    location: Option<&'n Node<'r>>,
    types: Option<&'n Node<'r>>,
}

impl<'r> RuleReader<'_, 'r> {
    /// The last dags replace the root's results. Those before them are only built.
    pub(super) fn results(&mut self, root: &SourceOp) -> Read<Vec<(usize, Term)>> {
        let nodes = self.list("resultPatterns")?;
        let groups: Vec<_> = self.model()[root.op].results.iter().map(|it| it.arity).collect();
        let mut firsts = vec![None; nodes.len()];
        let mut missing = groups.len();
        for (node, first) in nodes.iter().zip(&mut firsts).rev() {
            if missing == 0 {
                break;
            }
            let given = self.value_count(node);
            let Some(rest) = missing.checked_sub(given) else {
                let message = format!(
                    "this gives {}, and only {missing} can replace a result of `{}`",
                    count(given, "value"),
                    self.model()[root.op].name
                );
                let help = "help: pick one of them with a name such as `$name__0`";
                let error = Diagnostic::error(node.span, message).with_note(None, help);
                return self.refuse(FindingKind::RuleResultCount, error);
            };
            (missing, *first) = (rest, (given > 0).then_some(rest));
        }
        if missing > 0 {
            let message = format!(
                "`{}` has {}, and the rule gives {} to replace them",
                self.model()[root.op].name,
                count(groups.len(), "result"),
                count(groups.len() - missing, "value"),
            );
            let span = nodes.first().map_or(root.span, |node| node.span);
            return self.refuse(FindingKind::RuleResultCount, Diagnostic::error(span, message));
        }

        let mut replacements = Vec::new();
        for (node, first) in nodes.iter().zip(firsts) {
            let Some(first) = first else {
                self.statement(node)?;
                continue;
            };
            let term = self.node(node, Some(Replaced { root: root.variable, first }))?;
            let is_one = self.value_count(node) == 1;
            // How many values a variadic operand has is only known when the rule runs.
            let arity = match (&term.kind, self.sort_of(&term)) {
                (TermKind::Results(_), _) if is_one => groups[first],
                (_, Sort::Values(own)) => own,
                _ if is_one => groups[first],
                _ => Arity::Variadic,
            };
            let place = self.describe_place(root.op, Member::Result(first));
            replacements.push((first, self.fit(term, Sort::Values(arity), &place)?));
        }
        Ok(replacements)
    }

    fn value_count(&self, node: &Node<'r>) -> usize {
        let picks_one = node.name.as_ref().is_some_and(|name| split_index(name).1.is_some());
        match self.op_of(node) {
            _ if picks_one => 1,
            Some(op) => self.model()[op].results.len(),
            None => node.operator.int("numReturns").and_then(|n| n.try_into().ok()).unwrap_or(1),
        }
    }

    /// A dag that replaces nothing.
    pub(super) fn statement(&mut self, node: &Node<'r>) -> Read<()> {
        self.node(node, None).map(drop)
    }

    pub(super) fn node(&mut self, node: &Node<'r>, replaced: Option<Replaced>) -> Read<Term> {
        let index = node.name.as_ref().and_then(|name| split_index(name).1);
        let variable = if let Some(op) = self.op_of(node) {
            self.build(node, op, replaced.filter(|_| index.is_none()))?
        } else if node.is_native() {
            self.call(node)?
        } else if node.is("replaceWithValue") {
            return match &node.arguments[..] {
                [only] if node.name.is_none() && only.node().is_none() => {
                    self.look_up(only.name.as_ref(), only.span)
                }
                _ => self.malformed(node.span, "`replaceWithValue` takes one name, and binds none"),
            };
        } else {
            let message = match node.operator.name() {
                name @ ("location" | "returnType") => {
                    format!("`{name}` comes once, after the arguments of an op")
                }
                "variadic" => "`variadic` stands for an operand of an op".to_owned(),
                _ => format!("{} cannot stand in a result", node.operator.describe()),
            };
            return self.malformed(node.span, message);
        };
        self.term(variable, index, node.span)
    }

    fn build(&mut self, node: &Node<'r>, op: OpId, replaced: Option<Replaced>) -> Read<VariableId> {
        let parts = split_directives(node);
        if let Some(misplaced) =
            parts.arguments.iter().filter_map(Argument::node).find(|it| is_trailing(it))
        {
            self.statement(misplaced)?;
        }
        self.check_argument_count(node, op, parts.arguments.len())?;
        if self.model()[op].successors.iter().any(|successor| !successor.is_variadic) {
            let name = &self.model()[op].name;
            return self
                .malformed(node.span, format!("a rule cannot give `{name}` its successors"));
        }
        let mut arguments = Vec::new();
        for (position, argument) in parts.arguments.iter().enumerate() {
            let member = self.model()[op].arguments[position].member;
            let (wanted, place) =
                (self.sort_of_member(op, member), self.describe_place(op, member));
            let term = self.argument(argument)?;
            arguments.push(self.fit(term, wanted, &place)?);
        }
        let types = match parts.types {
            Some(types) => {
                if replaced.is_some() {
                    self.unportable(types.span, "`returnType` on an op that replaces the root");
                }
                self.given_types(types, op)?
            }
            None => self.implied_types(node, op, &arguments, replaced)?,
        };
        let location = parts.location.map(|it| self.location(it)).transpose()?;
        let variable = self.bind(node.name.as_ref(), node.span, Sort::Op(Some(op)))?;
        let action = Action::Build { op, arguments, types };
        self.steps.push(Step { span: node.span, variable, location, action });
        Ok(variable)
    }

    fn sort_of_member(&self, op: OpId, member: Member) -> Sort {
        let (model, op) = (self.model(), &self.model()[op]);
        match member {
            Member::Attribute(i) => {
                let class = op.attributes[i].constraint;
                Sort::Attribute { class: Some(class), may_be_absent: model[class].may_be_omitted() }
            }
            Member::Property(i) => Sort::Property(op.properties[i].constraint),
            Member::Operand(i) => Sort::Values(op.operands[i].arity),
            Member::Result(_) | Member::Region(_) | Member::Successor(_) => Sort::Unknown,
        }
    }

    fn call(&mut self, node: &Node<'r>) -> Read<VariableId> {
        let (parts, span) = (split_directives(node), node.span);
        if let Some(types) = parts.types {
            return self.malformed(types.span, "`returnType` is for an op, and this is a call");
        }
        let supplied = Supplied { arguments: parts.arguments.len(), has_subject: false, span };
        let native = self.native(node.operator, supplied)?;
        let arguments = parts.arguments.iter().map(|it| self.argument(it)).collect::<Read<_>>()?;
        let location = parts.location.map(|it| self.location(it)).transpose()?;
        let variable = self.bind(node.name.as_ref(), span, Sort::Unknown)?;
        if native.returns > 1 {
            self.variables.0[variable.0].sort = Sort::Values(Arity::Variadic);
        }
        self.returns.insert(variable, native.returns);
        let action = Action::Call { native, subject: None, arguments };
        self.steps.push(Step { span, variable, location, action });
        Ok(variable)
    }

    /// A step that computes one thing, and has no name.
    fn compute(
        &mut self,
        span: Span,
        native: Native,
        subject: Option<Term>,
        arguments: Vec<Term>,
    ) -> Term {
        let variable = self.anonymous(span, Sort::Unknown);
        self.returns.insert(variable, native.returns);
        let action = Action::Call { native, subject, arguments };
        self.steps.push(Step { span, variable, location: None, action });
        Term { span, kind: TermKind::Variable(variable) }
    }

    pub(super) fn compute_cpp(
        &mut self,
        span: Span,
        code: &str,
        arguments: Vec<Term>,
        sort: Sort,
    ) -> Term {
        let native = Native { name: None, code: Code::Cpp(Text::new(code, span)), returns: 1 };
        let term = self.compute(span, native, None, arguments);
        self.settle(&term, sort);
        term
    }

    fn settle(&mut self, term: &Term, sort: Sort) {
        if let TermKind::Variable(id) = term.kind {
            self.variables.0[id.0].sort = sort;
        }
    }

    fn argument(&mut self, argument: &Argument<'r>) -> Read<Term> {
        let span = argument.span;
        match &argument.content {
            Content::Node(list) if list.is("variadic") => {
                let mut values = Vec::new();
                for element in &list.arguments {
                    let term = self.argument(element)?;
                    let sort = match self.sort_of(&term) {
                        Sort::Values(Arity::Single | Arity::Optional) => self.sort_of(&term),
                        _ => Sort::Values(Arity::Single),
                    };
                    values.push(self.fit(term, sort, "each place in `variadic`")?);
                }
                Ok(Term { span, kind: TermKind::List(values) })
            }
            Content::Node(node) => self.node(node, None),
            Content::Leaf(Value::Unset) => self.look_up(argument.name.as_ref(), span),
            Content::Leaf(Value::Def(def)) => self.record_argument(*def, argument),
            Content::Leaf(other) => {
                let message = format!(
                    "`{other}` cannot be an argument; a constant is written `ConstantAttr<Attr, \
                     \"value\">` or `ConstantStrAttr<StrAttr, \"text\">`"
                );
                self.mismatch(span, message)
            }
        }
    }

    fn record_argument(&mut self, record: Record<'r>, argument: &Argument<'r>) -> Read<Term> {
        let span = argument.span;
        if record.is_subclass_of("NativeCodeCall") {
            let subject =
                argument.name.as_ref().map(|it| self.look_up(Some(it), span)).transpose()?;
            let supplied = Supplied { arguments: 0, has_subject: subject.is_some(), span };
            let native = self.native(record, supplied)?;
            return Ok(self.compute(span, native, subject, Vec::new()));
        }
        let (attribute, value) = if record.is_subclass_of("ConstantAttr") {
            (record.record("attr").unwrap_or(record), record.string("value").to_owned())
        } else if record.is_subclass_of("EnumCase") && record.is_subclass_of("Attr") {
            (record, record.int("value").unwrap_or(0).to_string())
        } else if record.is_subclass_of("ConstantProp") {
            let sort = Sort::Property(self.reader.prop_constraint(record));
            return Ok(self.compute_cpp(span, record.string("value"), Vec::new(), sort));
        } else if record.is_subclass_of("TypeConstraint") && argument.name.is_some() {
            return self.look_up(argument.name.as_ref(), span);
        } else {
            let advice = match &argument.name {
                _ if self.ops.contains_key(&record.id()) => "an op needs parentheses".to_owned(),
                Some(name) => format!("write `${name}` alone, since only a source has constraints"),
                None => "a result takes names, constants, ops and calls".to_owned(),
            };
            return self
                .mismatch(span, format!("{} cannot be an argument: {advice}", record.describe()));
        };
        let Some(call) = attribute.code("constBuilderCall") else {
            let name = attribute.describe();
            return self
                .malformed(span, format!("{name} has no `constBuilderCall` to make a constant"));
        };
        let class = Some(self.reader.attr_constraint(attribute));
        let sort = Sort::Attribute { class, may_be_absent: false };
        Ok(self.compute_cpp(span, &call.replace("$0", &value), Vec::new(), sort))
    }

    /// `term` as what `place` takes. The first use of a call decides what it must give.
    pub(super) fn fit(&mut self, term: Term, wanted: Sort, place: &str) -> Read<Term> {
        let (span, found) = (term.span, self.sort_of(&term));
        let is_void = term.variable().and_then(|id| self.returns.get(&id)) == Some(&0);
        let is_list = |arity| !matches!(arity, Arity::Single | Arity::Optional);
        match (found, wanted) {
            _ if is_void => {
                return self.mismatch(span, format!("this call gives nothing for {place}"));
            }
            (Sort::Property(own), Sort::Property(other))
                if self.model()[own].kind == self.model()[other].kind => {}
            // C++ converts, or else the translation reports that it does not.
            (Sort::Property(_) | Sort::Attribute { .. }, Sort::Property(_)) => {
                return Ok(self.compute_cpp(span, "$0", vec![term], wanted));
            }
            (Sort::Unknown, Sort::Property(_)) if self.is_rust(&term) => {
                return Ok(self.compute_cpp(span, "$0", vec![term], wanted));
            }
            (Sort::Unknown, _) => self.settle(&term, wanted),
            (Sort::Values(own), Sort::Values(other)) if is_list(own) == is_list(other) => {}
            (Sort::Values(_), Sort::Values(other)) if is_list(other) => {
                self.unportable(span, "one value for a variadic operand, without `(variadic ...)`");
            }
            (Sort::Attribute { .. }, Sort::Attribute { .. }) => {}
            _ => {
                let (name, wanted, found) = (self.describe(&term), wanted.noun(), found.noun());
                let mut error = Diagnostic::error(
                    span,
                    format!("{place} takes {wanted}, and {name} is {found}"),
                );
                if matches!(term.kind, TermKind::Results(_)) {
                    error = error
                        .with_note(None, "help: pick one result with a name such as `$name__0`");
                }
                return self.refuse(FindingKind::RuleKindMismatch, error);
            }
        }
        Ok(term)
    }

    fn is_rust(&self, term: &Term) -> bool {
        let step = self.steps.iter().rfind(|step| Some(step.variable) == term.variable());
        step.is_some_and(|step| {
            matches!(&step.action, Action::Call { native, .. } if matches!(native.code, Code::Rust(_)))
        })
    }
}

fn is_trailing(node: &Node<'_>) -> bool {
    node.is("location") || node.is("returnType")
}

fn split_directives<'n, 'r>(node: &'n Node<'r>) -> Parts<'n, 'r> {
    let mut parts = Parts { arguments: &node.arguments, location: None, types: None };
    while let [rest @ .., last] = parts.arguments
        && let Some(directive) = last.node().filter(|it| is_trailing(it))
    {
        let place = if directive.is("location") { &mut parts.location } else { &mut parts.types };
        if place.is_some() {
            break;
        }
        (*place, parts.arguments) = (Some(directive), rest);
    }
    parts
}
