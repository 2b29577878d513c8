//! Bang operators as they are read: their operands' types, and their own.

use super::{Evaluator, Result, Values, error};
use crate::Span;
use crate::store::{Op, Origin, Site, TypeId, ValueId};
use crate::syntax::{Rule, Syntax, too_new};

/// An operator as it was written.
pub(super) struct Written<'t> {
    pub op: Op,
    pub node: Syntax<'t>,
    /// Of `!name`.
    pub span: Span,
    /// The type between `<` and `>`.
    pub ty: Option<TypeId>,
    /// For `!cond`, each case and then its value.
    pub operands: Vec<Syntax<'t>>,
    /// The type that the operator's place calls for.
    pub expected: Option<TypeId>,
}

/// The operands of an operator, and the type of its result.
pub(super) type Typed = Result<(Values, TypeId)>;

impl Evaluator<'_> {
    pub(super) fn operation(
        &mut self,
        node: Syntax<'_>,
        expected: Option<TypeId>,
    ) -> Result<ValueId> {
        use Op::*;
        let written = self.written(node, expected)?;
        let op = written.op;
        let (mut operands, ty) = match op {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Eq | Ne | Le | Lt | Ge
            | Gt | StrConcat | Match | Interleave | ListConcat | ListRemove | ListSplat | Con
            | GetDagArg | GetDagName | SetDagOperator | SetDagOpName => self.type_binary(&written),
            If | Cond => self.type_choice(&written),
            Foreach | Filter => self.type_foreach(&written),
            Foldl => self.type_foldl(&written),
            Substr | Find => self.type_search(&written),
            Range => self.type_range(&written),
            Subst | Dag | SetDagArg | SetDagName => self.type_ternary(&written),
            _ => self.type_unary(&written),
        }?;
        if op != Cond && op.arity().1 == usize::MAX && operands.len() > 2 {
            operands[1] = self.chain(node.span(), op, Some(ty), &operands[1..])?;
            operands.truncate(2);
        }
        self.store.sites.push(Site { span: node.span(), tested: written.ty.unwrap_or(ty) });
        self.spend(1)?;
        self.apply(op, self.store.sites.len() as u32 - 1, ty, &operands, self.context())
    }

    /// Checks the operator's shape.
    fn written<'t>(&mut self, node: Syntax<'t>, expected: Option<TypeId>) -> Result<Written<'t>> {
        let mut parts = node.children();
        let name_node = parts.expect();
        let (name, span) = (name_node.text(), name_node.span());
        let op = Op::named(&name[1..]).ok_or_else(|| match name {
            "!sort" | "!switch" => error(span, too_new(name)),
            _ => error(span, format!("unknown bang operator '{name}'")),
        })?;
        let ty = match parts.eat(Rule::type_suffix) {
            Some(suffix) if suffix.first().text() == "code" => {
                let message = "the 'code' type is not allowed in bang operators; use 'string'";
                return Err(error(suffix.first().span(), message));
            }
            Some(suffix) if op.takes_type() => Some(self.ty(suffix.first())?),
            Some(suffix) => return Err(error(suffix.span(), format!("{name} takes no type"))),
            None if op.takes_type() && op != Op::GetDagOperator => {
                let message = format!("expected type name for operator, as in {name}<type>");
                return Err(self.error_after(name_node, message));
            }
            None => None,
        };
        let mut operands = Vec::new();
        while let Some(operand) = parts.eat_value() {
            operands.push(operand);
            match parts.eat(Rule::case_value) {
                Some(value) if op == Op::Cond => operands.push(value.first()),
                Some(value) => {
                    return Err(error(value.first_token(), "expected ',' or ')', found ':'"));
                }
                None if op == Op::Cond => {
                    return Err(error(operand.next_token(), "expected ':' and a value in !cond"));
                }
                None => {}
            }
        }
        if !parts.is_empty() && op != Op::Cond {
            return Err(error(node.last_token(), "expected a value, found ')'"));
        }
        let (least, most) = op.arity();
        if !(least..=most).contains(&operands.len()) {
            let wanted = match most {
                usize::MAX => format!("at least {least}"),
                _ if least == most => least.to_string(),
                _ => format!("{least} to {most}"),
            };
            let plural = if least == 1 && most != 3 { "" } else { "s" };
            let message =
                format!("{name} takes {wanted} operand{plural}, but has {}", operands.len());
            let reported = match operands.get(most) {
                _ if least == 2 && !matches!(op, Op::Substr | Op::Find) => span,
                Some(_) if op == Op::Range => node.next_token(),
                Some(_) => operands[most - 1].next_token(),
                None => node.last_token(),
            };
            return Err(self.late_error(node, reported, message));
        }
        Ok(Written { op, node, span, ty, operands, expected })
    }

    pub(super) fn check_result(&mut self, written: &Written<'_>, ty: TypeId) -> Result {
        match written.expected {
            Some(expected) if !self.store.converts(ty, expected) => {
                Err(error(written.span, self.mismatch(expected, ty)))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn mismatch(&self, expected: TypeId, found: TypeId) -> String {
        let (expected, found) = (self.type_name(expected), self.type_name(found));
        format!("expected value of type '{expected}', got '{found}'")
    }

    fn type_unary(&mut self, written: &Written<'_>) -> Typed {
        let Some(&node) = written.operands.first() else {
            let pattern = self.store.string(".*", Origin::Computed);
            let list = self.store.types.list_of(written.ty.unwrap_or(TypeId::RECORD));
            return Ok((Values::from_slice(&[pattern]), list));
        };
        let given = written.ty.unwrap_or(TypeId::RECORD);
        if written.op == Op::GetDagOperator && !self.store.types.is_record(given) {
            return Err(error(written.span, "type for !getdagop must be a record type"));
        }
        let value = self.value(node, None)?;
        let (ty, name) = (self.store.ty(value), written.op.name());
        let element = self.store.types.element(ty);
        let result = match written.op {
            Op::Cast | Op::GetDagOperator => given,
            Op::Not | Op::LogTwo | Op::Initialized | Op::IsA => TypeId::INT,
            Op::ToLower | Op::ToUpper | Op::Repr | Op::GetDagOpName => TypeId::STRING,
            Op::Exists | Op::Instances if ty != TypeId::STRING => {
                let mut message = format!("expected string type argument in !{name} operator");
                if written.op == Op::Exists && self.store.types.is_record(ty) {
                    message += ", please use !isa instead";
                }
                return Err(error(node.span(), message));
            }
            Op::Exists => TypeId::INT,
            Op::Instances => self.store.types.list_of(given),
            Op::Size | Op::Empty => {
                if element.is_none() && ty != TypeId::STRING && ty != TypeId::DAG {
                    let message = "expected string, list, or dag type argument in unary operator";
                    return Err(self.error_after(node, message));
                }
                TypeId::INT
            }
            _ => self.type_list_part(written.op, node, value)?,
        };
        Ok((Values::from_slice(&[value]), result))
    }

    /// The type of `!head`, `!tail` or `!listflatten`.
    fn type_list_part(&mut self, op: Op, node: Syntax<'_>, list: ValueId) -> Result<TypeId> {
        let ty = self.store.ty(list);
        let Some(element) = self.store.types.element(ty) else {
            return Err(self.error_after(node, "expected list type argument in unary operator"));
        };
        match self.store.list_items(list).map(|items| self.store.items[items].first()) {
            Some(None) => Err(self.error_after(node, "empty list argument in unary operator")),
            _ if op == Op::ListFlatten && self.store.types.is_list(element) => Ok(element),
            Some(Some(&ValueId::UNSET)) if op != Op::ListFlatten => {
                Err(self.error_after(node, "untyped list element in unary operator"))
            }
            _ => Ok(if op == Op::Head { element } else { ty }),
        }
    }

    fn type_choice(&mut self, written: &Written<'_>) -> Typed {
        let is_outcome =
            |index: usize| if written.op == Op::If { index > 0 } else { index % 2 == 1 };
        let mut operands = Values::new();
        for (index, &node) in written.operands.iter().enumerate() {
            operands.push(self.value(node, written.expected.filter(|_| is_outcome(index)))?);
        }
        let (mut result, name) = (None, written.op.name());
        for (index, &value) in operands.iter().enumerate() {
            if is_outcome(index) && value != ValueId::UNSET {
                let ty = self.store.ty(value);
                let earlier = result.unwrap_or(ty);
                result = Some(self.store.common_type(earlier, ty).ok_or_else(|| {
                    let (a, b) = (self.type_name(earlier), self.type_name(ty));
                    self.error_after(
                        written.node,
                        format!("inconsistent types '{a}' and '{b}' for !{name}"),
                    )
                })?);
            }
        }
        let message = || format!("could not determine type for !{name} from its arguments");
        Ok((operands, result.ok_or_else(|| self.error_after(written.node, message()))?))
    }

    fn type_ternary(&mut self, written: &Written<'_>) -> Typed {
        let (op, nodes) = (written.op, &written.operands);
        let expected = written.expected.filter(|_| op == Op::Subst);
        let operands = [
            self.value(nodes[0], None)?,
            self.value(nodes[1], expected)?,
            self.value(nodes[2], expected)?,
        ];
        let [_, second, third] = operands.map(|value| self.store.ty(value));
        let strings = self.store.types.list_of(TypeId::STRING);
        let (is_second_unset, is_third_unset) =
            (second == TypeId::UNTYPED, third == TypeId::UNTYPED);
        let (index, wanted) = match op {
            Op::Subst if is_third_unset => {
                return Err(self.error_after(written.node, "could not get type for !subst"));
            }
            Op::Subst => return Ok((Values::from_slice(&operands), third)),
            Op::Dag if is_second_unset && is_third_unset => {
                let message = "cannot have both unset children and unset names in !dag";
                return Err(error(nodes[1].span(), message));
            }
            Op::Dag if !is_second_unset && !self.store.types.is_list(second) => {
                (1, "list of children")
            }
            Op::Dag if !is_third_unset && third != strings => (2, "list<string>"),
            Op::SetDagArg | Op::SetDagName if second != TypeId::INT && second != TypeId::STRING => {
                (1, "integer index or string name")
            }
            Op::SetDagName if !is_third_unset && third != TypeId::STRING => {
                (2, "string or unset name")
            }
            _ => return Ok((Values::from_slice(&operands), TypeId::DAG)),
        };
        let message =
            format!("expected {wanted}, got type '{}'", self.type_name_of(operands[index]));
        Err(error(nodes[index].span(), message))
    }

    /// `!substr(string, start, length)` and `!find(string, target, start)`.
    fn type_search(&mut self, written: &Written<'_>) -> Typed {
        let (second, default, result) = match written.op {
            Op::Substr => (TypeId::INT, i64::MAX, TypeId::STRING),
            _ => (TypeId::STRING, 0, TypeId::INT),
        };
        let mut operands = self.plain_operands(written)?;
        self.check_result(written, result)?;
        for ((&value, node), wanted) in
            operands.iter().zip(&written.operands).zip([TypeId::STRING, second, TypeId::INT])
        {
            if value != ValueId::UNSET && self.store.ty(value) != wanted {
                let (wanted, found) = (self.type_name(wanted), self.type_name_of(value));
                let message = format!("expected {wanted}, got type '{found}'");
                return Err(self.late_error(*node, written.node.next_token(), message));
            }
        }
        if operands.len() == 2 {
            operands.push(self.store.int(default));
        }
        Ok((operands, result))
    }

    fn plain_operands(&mut self, written: &Written<'_>) -> Result<Values> {
        written.operands.iter().map(|&node| self.value(node, None)).collect()
    }

    /// Every form of `!range` becomes `!range(start, end, step)`.
    fn type_range(&mut self, written: &Written<'_>) -> Typed {
        let mut operands = self.plain_operands(written)?;
        let over_list = self.store.types.is_list(self.store.ty(operands[0]));
        for (index, &value) in operands.iter().enumerate() {
            let wanted = match (index, over_list) {
                (0, true) => continue,
                (_, true) => "one list, got extra",
                _ if self.store.ty(value) == TypeId::INT => continue,
                (0, _) => "list or int, got",
                _ => "int, got",
            };
            let message = format!("expected {wanted} value of type '{}'", self.type_name_of(value));
            return Err(error(written.operands[index].span(), message));
        }
        if over_list {
            operands[0] = self.apply_at(written.span, Op::Size, TypeId::INT, &operands)?;
        }
        if operands.len() == 1 {
            operands.insert(0, self.store.int(0));
        }
        if operands.len() == 2 {
            operands.push(self.store.int(1));
        }
        Ok((operands, self.store.types.list_of(TypeId::INT)))
    }
}
