//! The result types and the location of what a rule builds: `returnType`, `location`, and what holds without them.

use opgen_tablegen::{Diagnostic, Record, Value};

use super::dag::{Argument, Content, Node};
use super::native::Supplied;
use super::result::Replaced;
use super::{Read, RuleReader, count};
use crate::ods::read::Fields;
use crate::ods::*;

impl<'r> RuleReader<'_, 'r> {
    pub(super) fn given_types(&mut self, node: &Node<'r>, op: OpId) -> Read<ResultTypes> {
        let results: Vec<_> = self.model()[op].results.iter().map(|it| it.arity).collect();
        if results != [Arity::Variadic] && results.len() != node.arguments.len() {
            let message = format!(
                "`{}` has {}, and `returnType` gives {}",
                self.model()[op].name,
                count(results.len(), "result"),
                count(node.arguments.len(), "type"),
            );
            return self
                .refuse(FindingKind::RuleResultCount, Diagnostic::error(node.span, message));
        }
        let one = Sort::Types(Arity::Single);
        let mut types = Vec::new();
        for argument in &node.arguments {
            types.push(match &argument.content {
                Content::Leaf(Value::Text(code)) => {
                    let (span, code) = (argument.span, code.as_str());
                    let supplied = Supplied { arguments: 0, has_subject: false, span };
                    self.check_placeholders("this type", &Text::new(code, span), supplied)?;
                    self.compute_cpp(span, code, Vec::new(), one)
                }
                Content::Node(call) if call.is_native() => {
                    let term = self.node(call, None)?;
                    self.fit(term, one, "`returnType`")?
                }
                Content::Leaf(Value::Unset) => self.having(argument, "type")?,
                _ => {
                    let message = "`returnType` takes names, strings of C++ and calls";
                    return self.mismatch(argument.span, message);
                }
            });
        }
        Ok(ResultTypes::Given(types))
    }

    /// The types of an op that has no `returnType`.
    pub(super) fn implied_types(
        &mut self,
        node: &Node<'r>,
        id: OpId,
        arguments: &[Term],
        replaced: Option<Replaced>,
    ) -> Read<ResultTypes> {
        let (op, span) = (&self.model()[id], node.span);
        if op.has_trait("SameOperandsAndResultType") && !op.operands.is_empty() {
            return Ok(ResultTypes::OfFirstOperand);
        }
        if op.has_trait("FirstAttrDerivedResultType") {
            return Ok(ResultTypes::Inferred);
        }
        if let Some(Replaced { root, first }) = replaced {
            let groups = first..first + op.results.len();
            let terms = groups.map(|group| Term { span, kind: TermKind::Result(root, group) });
            return Ok(ResultTypes::Given(terms.collect()));
        }
        if op.results.is_empty() {
            return Ok(ResultTypes::Given(Vec::new()));
        }
        if !matches!(op.inference, Inference::None) {
            return Ok(ResultTypes::Inferred);
        }
        // One of the op's own C++ builders may work the type out, and then a hook does.
        let builders = node.operator.value("builders").and_then(Value::as_list);
        let takes_these =
            |builder: Record<'_>| builder.entries("dagParams").len() >= arguments.len();
        let has_builder =
            builders.is_some_and(|it| it.iter().filter_map(Value::as_def).any(takes_these));
        if has_builder && op.results.len() == 1 {
            let places: Vec<_> = (0..arguments.len()).map(|i| format!("${i}")).collect();
            let code = format!("{}::getResultType({})", op.cpp_name, places.join(", "));
            let sort = Sort::Types(op.results[0].arity);
            return Ok(ResultTypes::Given(vec![self.compute_cpp(
                span,
                &code,
                arguments.to_vec(),
                sort,
            )]));
        }
        let message = format!("nothing gives the result type of this `{}`", op.name);
        let help = "help: add `(returnType $x)` after its arguments, or a trait such as `AllTypesMatch` to the op";
        let error = Diagnostic::error(span, message).with_note(None, help);
        self.refuse(FindingKind::RuleUninferableType, error)
    }

    pub(super) fn location(&mut self, node: &Node<'r>) -> Read<RuleLocation> {
        if node.arguments.is_empty() || node.name.is_some() {
            return self
                .malformed(node.span, "`location` takes names or a string, and binds no name");
        }
        let mut location = RuleLocation { name: None, of: Vec::new() };
        for argument in &node.arguments {
            match argument.leaf() {
                Some(Value::Text(name)) if location.name.is_none() => {
                    location.name = Some(Text::new(name.as_str(), argument.span));
                }
                Some(Value::Unset) => location.of.push(self.having(argument, "location")?),
                _ => {
                    return self.malformed(
                        argument.span,
                        "`location` takes names, and one string at most",
                    );
                }
            }
        }
        Ok(location)
    }

    /// A name whose "type" or "location" is asked for.
    fn having(&mut self, argument: &Argument<'r>, what: &str) -> Read<Term> {
        let term = self.look_up(argument.name.as_ref(), argument.span)?;
        match (self.sort_of(&term), what) {
            (Sort::Values(_) | Sort::Unknown, _)
            | (Sort::Attribute { .. } | Sort::Types(_), "type")
            | (Sort::Op(_), "location") => Ok(term),
            (sort, _) => {
                let message =
                    format!("{} is {}, which has no {what}", self.describe(&term), sort.noun());
                self.mismatch(term.span, message)
            }
        }
    }
}
