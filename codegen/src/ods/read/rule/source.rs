//! Reads what a rule looks for.

use opgen_tablegen::{Diagnostic, Record, Value};

use super::dag::{Argument, Content, Node};
use super::names::split_index;
use super::native::{Supplied, matches_constant};
use super::{Read, RuleReader};
use crate::ods::read::Fields;
use crate::ods::*;

impl<'r> RuleReader<'_, 'r> {
    pub(super) fn root(&mut self, node: &Node<'r>) -> Read<SourceOp> {
        match self.op_of(node) {
            Some(op) => self.source_op(node, op),
            None => {
                let found = node.operator.describe();
                self.malformed(
                    node.span,
                    format!("a source starts with an op, and {found} is none"),
                )
            }
        }
    }

    fn source_op(&mut self, node: &Node<'r>, op: OpId) -> Read<SourceOp> {
        let either = |argument: &Argument<'r>| argument.node().is_some_and(|it| it.is("either"));
        for pair in node.arguments.iter().filter(|it| either(it)).filter_map(Argument::node) {
            if pair.arguments.len() != 2 || pair.name.is_some() {
                return self.malformed(pair.span, "`either` takes two operands, and has no name");
            }
        }
        let given = node.arguments.len() + node.arguments.iter().filter(|it| either(it)).count();
        self.check_argument_count(node, op, given)?;

        if let Some(name) = &node.name
            && let (base, Some(_)) = split_index(name)
        {
            let message =
                format!("`${name}` picks a result, and an op in a source matches with any");
            let help = format!(
                "help: name the op `${base}`, and compare `${name}` with the operand in a constraint"
            );
            let error = Diagnostic::error(name.span, message).with_note(None, help);
            return self.refuse(FindingKind::RuleName, error);
        }
        let variable = self.bind(node.name.as_ref(), node.span, Sort::Op(Some(op)))?;
        let (mut operands, mut slots) = (Vec::new(), Vec::new());
        let mut members = self.model()[op].arguments.clone().into_iter().map(|it| it.member);
        for argument in &node.arguments {
            let Some(member) = members.next() else { break };
            match (member, argument.node()) {
                (_, Some(pair)) if either(argument) => {
                    operands.push(self.either(pair, op, member, members.next())?);
                }
                (Member::Operand(group), Some(list)) if list.is("variadic") => {
                    operands.push(self.variadic(list, op, group)?);
                }
                (Member::Operand(group), _) => {
                    let arity = self.model()[op].operands[group].arity;
                    let value = self.source_value(argument, op, group, arity)?;
                    operands.push(SourceOperand::Whole(group, value));
                }
                _ => slots.push((member, self.slot(argument, op, member)?)),
            }
        }
        Ok(SourceOp { op, span: node.span, variable, operands, slots })
    }

    fn either(
        &mut self,
        pair: &Node<'r>,
        op: OpId,
        first: Member,
        second: Option<Member>,
    ) -> Read<SourceOperand> {
        let (Member::Operand(group), Some(Member::Operand(_))) = (first, second) else {
            return self.mismatch(pair.span, "`either` takes two operands that are neighbours");
        };
        let [first, second] = [group, group + 1].map(|it| self.model()[op].operands[it].arity);
        let arity = match (first, second) {
            _ if first == second => first,
            (Arity::Single | Arity::Optional, Arity::Single | Arity::Optional) => Arity::Optional,
            _ => return self.mismatch(pair.span, "`either` cannot swap a value with a list"),
        };
        let values = [
            self.source_value(&pair.arguments[0], op, group, arity)?,
            self.source_value(&pair.arguments[1], op, group + 1, arity)?,
        ];
        Ok(SourceOperand::Either(group, Box::new(values)))
    }

    fn variadic(&mut self, list: &Node<'r>, op: OpId, group: usize) -> Read<SourceOperand> {
        let arity = self.model()[op].operands[group].arity;
        if matches!(arity, Arity::Single | Arity::Optional) {
            let place = self.describe_place(op, Member::Operand(group));
            return self.mismatch(list.span, format!("{place} is not variadic"));
        }
        let variable = self.bind_argument(list.name.as_ref(), list.span, Sort::Values(arity))?;
        let values =
            list.arguments.iter().map(|it| self.source_value(it, op, group, Arity::Single));
        let values = values.collect::<Read<_>>()?;
        let whole = Leaf { span: list.span, variable, constraint: None };
        Ok(SourceOperand::Variadic(group, whole, values))
    }

    /// `arity` is that of what the argument stands for, which may be one value of the operand.
    fn source_value(
        &mut self,
        argument: &Argument<'r>,
        op: OpId,
        group: usize,
        arity: Arity,
    ) -> Read<SourceValue> {
        let place = self.describe_place(op, Member::Operand(group));
        let node = match &argument.content {
            Content::Node(node) => node,
            Content::Leaf(value) => {
                let constraint = self.leaf_constraint(*value, argument.span)?;
                let declared = self.model()[op].operands[group].clone();
                match constraint {
                    Some(LeafConstraint::Type(own)) if own == declared.constraint => {}
                    Some(LeafConstraint::Type(_)) if declared.arity.is_variable() => {
                        self.unportable(
                            argument.span,
                            "a constraint on an optional or variadic operand",
                        );
                    }
                    None | Some(LeafConstraint::Type(_)) => {}
                    Some(_) => return self.wrong_constraint(argument, &place, "a type"),
                }
                return Ok(SourceValue::Leaf(self.leaf(
                    argument,
                    Sort::Values(arity),
                    constraint,
                )?));
            }
        };
        match arity {
            Arity::Single => {}
            Arity::Optional => self.unportable(node.span, "a dag for an optional operand"),
            _ => {
                let message =
                    format!("{place} is variadic; match its values with `(variadic ...)`");
                return self.mismatch(node.span, message);
            }
        }
        match self.op_of(node) {
            Some(inner) => Ok(SourceValue::Op(self.source_op(node, inner)?)),
            None if node.is_native() => Ok(SourceValue::Matcher(self.matcher(node)?)),
            None => {
                let found = node.operator.describe();
                self.malformed(node.span, format!("{found} cannot stand for {place} in a source"))
            }
        }
    }

    fn matcher(&mut self, node: &Node<'r>) -> Read<Matcher> {
        let span = node.span;
        let supplied = Supplied { arguments: node.arguments.len(), has_subject: true, span };
        let mut native = self.native(node.operator, supplied)?;
        if let Code::Cpp(code) = &native.code {
            if !code.contains("$_self") {
                return self.malformed(span, "a call in a source must look at `$_self`, the op");
            }
            if matches_constant(code) {
                native.code = Code::Constant;
            }
        }
        let is_constant = matches!(native.code, Code::Constant);
        if is_constant && node.arguments.len() > 1 {
            return self
                .malformed(span, "a constant has one value, so its matcher has one argument");
        }
        if node.name.is_some() && !matches!(native.code, Code::Rust(_)) {
            self.unportable(span, "a name on a call in a source");
        }
        let value = self.bind_argument(node.name.as_ref(), span, Sort::Values(Arity::Single))?;

        let mut outputs = Vec::new();
        for argument in &node.arguments {
            let Some(leaf) = argument.leaf() else {
                return self
                    .malformed(argument.span, "a call in a source cannot have a dag inside");
            };
            let constraint = self.leaf_constraint(leaf, argument.span)?;
            let attribute = |class| Sort::Attribute { class, may_be_absent: false };
            let sort = match constraint {
                Some(LeafConstraint::Attribute(class)) => attribute(Some(class)),
                None if is_constant => {
                    self.unportable(
                        argument.span,
                        "a constant's value without a constraint such as `AnyAttr`",
                    );
                    attribute(None)
                }
                _ if is_constant => {
                    return self.wrong_constraint(argument, "a constant's value", "an attribute");
                }
                Some(LeafConstraint::Property(property)) => Sort::Property(property),
                None | Some(LeafConstraint::Type(_)) => Sort::Values(Arity::Single),
            };
            outputs.push(self.leaf(argument, sort, constraint)?);
        }
        let variable = self.anonymous(span, Sort::Op(None));
        Ok(Matcher {
            value: Leaf { span, variable: value, constraint: None },
            variable,
            native,
            outputs,
        })
    }

    fn slot(&mut self, argument: &Argument<'r>, op: OpId, member: Member) -> Read<Leaf> {
        let place = self.describe_place(op, member);
        let Some(value) = argument.leaf() else {
            return self
                .mismatch(argument.span, format!("{place} is no operand, so no dag matches it"));
        };
        let constraint = self.leaf_constraint(value, argument.span)?;
        let model = self.model();
        let sort = match (member, constraint) {
            (Member::Property(i), None | Some(LeafConstraint::Property(_))) => {
                Sort::Property(model[op].properties[i].constraint)
            }
            (Member::Attribute(i), None | Some(LeafConstraint::Attribute(_))) => {
                let declared = model[op].attributes[i].constraint;
                let asked = match constraint {
                    Some(LeafConstraint::Attribute(asked)) => Some(asked),
                    _ => None,
                };
                let class = asked.filter(|&it| model[it].storage_type != "::mlir::Attribute");
                let is_filled = model[declared].default_value.is_some()
                    && model[declared].kind != AttrKind::Unit;
                let may_be_absent = model[declared].is_optional
                    && !is_filled
                    && asked.is_none_or(|asked| asks_if_absent(&model[asked].predicate));
                Sort::Attribute { class: class.or(Some(declared)), may_be_absent }
            }
            (Member::Property(_), _) => {
                return self.wrong_constraint(argument, &place, "a property");
            }
            _ => return self.wrong_constraint(argument, &place, "an attribute"),
        };
        self.leaf(argument, sort, constraint)
    }

    fn leaf(
        &mut self,
        argument: &Argument<'r>,
        sort: Sort,
        constraint: Option<LeafConstraint>,
    ) -> Read<Leaf> {
        let variable = self.bind_argument(argument.name.as_ref(), argument.span, sort)?;
        Ok(Leaf { span: argument.span, variable, constraint })
    }

    fn leaf_constraint(&mut self, value: Value<'r>, span: Span) -> Read<Option<LeafConstraint>> {
        let found = match value {
            Value::Unset => return Ok(None),
            Value::Def(def) => match self.constraint(def) {
                Some(constraint) => return Ok(Some(constraint)),
                None if self.ops.contains_key(&def.id()) => {
                    format!("{}; an op needs parentheses", def.describe())
                }
                None => def.describe(),
            },
            other => format!("`{other}`"),
        };
        self.mismatch(
            span,
            format!("expected a type, attribute or property constraint, found {found}"),
        )
    }

    pub(super) fn constraint(&mut self, record: Record<'r>) -> Option<LeafConstraint> {
        Some(if record.is_subclass_of("TypeConstraint") {
            LeafConstraint::Type(self.reader.type_constraint(record))
        } else if record.is_subclass_of("AttrConstraint") {
            LeafConstraint::Attribute(self.reader.attr_constraint(record))
        } else if record.is_subclass_of("PropConstraint") {
            LeafConstraint::Property(self.reader.prop_constraint(record))
        } else {
            return None;
        })
    }

    fn wrong_constraint<T>(&mut self, argument: &Argument<'r>, place: &str, kind: &str) -> Read<T> {
        let found =
            argument.leaf().and_then(Value::as_def).map(Fields::describe).unwrap_or_default();
        self.mismatch(
            argument.span,
            format!("{place} takes {kind} constraint, and {found} is none"),
        )
    }

    /// "the operand `lhs` of `arith.addi`".
    pub(super) fn describe_place(&self, op: OpId, member: Member) -> String {
        let op = &self.model()[op];
        format!("{} of `{}`", op.describe_member(member), op.name)
    }
}

/// As in MLIR, an absent attribute fails every constraint that does not itself ask whether it is absent.
fn asks_if_absent(predicate: &Pred) -> bool {
    match predicate {
        Pred::All(parts) | Pred::Any(parts) => parts.iter().any(asks_if_absent),
        Pred::Not(part) => asks_if_absent(part),
        Pred::Cpp(leaf) => leaf.code.contains("!$_self"),
        Pred::Rust(_) => false,
    }
}
