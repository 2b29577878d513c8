//! Folding of operators whose operands are known: numbers, choices and records.
//!
//! Every fold gives `None` for operands that it cannot use. They may yet become known, and if
//! they never do, the def that holds the expression is refused.

use super::{Evaluator, Result};
use crate::spelling::natural_order;
use crate::store::{Kind, Op, Origin, RecordId, Site, Symbol, TypeId, ValueId};
use crate::{Diagnostic, Span};

/// Where a fold happens.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The record that holds the expression.
    pub record: Option<RecordId>,
    /// Whether that record is being finished, so that a lookup by name must be answered now.
    pub last_pass: bool,
}

/// One use of an operator, without its operands.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub op: Op,
    pub site: u32,
    /// The type of the result.
    pub ty: TypeId,
    pub context: Context,
}

pub(super) type Folded = Result<Option<ValueId>>;

impl Evaluator<'_> {
    pub(super) fn site(&mut self, span: Span) -> u32 {
        self.store.sites.push(Site { span, tested: TypeId::UNTYPED });
        self.store.sites.len() as u32 - 1
    }

    /// The context of the text that is being read.
    pub(super) fn context(&self) -> Context {
        Context { record: self.record, last_pass: false }
    }

    /// Applies an operator that is being read at `span`.
    pub(super) fn apply_at(
        &mut self,
        span: Span,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
    ) -> Result<ValueId> {
        let site = self.site(span);
        let value = self.apply(op, site, ty, operands, self.context())?;
        self.spend(1)?;
        self.allow(value)
    }

    /// The operator's result, or else the expression that waits to give it.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        op: Op,
        site: u32,
        ty: TypeId,
        operands: &[ValueId],
        context: Context,
    ) -> Result<ValueId> {
        match self.fold(op, site, ty, operands, context)? {
            Some(value) => Ok(value),
            None => Ok(self.store.pending_op(op, site, ty, operands)),
        }
    }

    pub(super) fn fold(
        &mut self,
        op: Op,
        site: u32,
        ty: TypeId,
        operands: &[ValueId],
        context: Context,
    ) -> Folded {
        use Op::*;
        let at = Use { op, site, ty, context };
        let first = operands[0];
        match op {
            If => Ok(self.store.as_int(first).map(|int| operands[if int != 0 { 1 } else { 2 }])),
            Cond => self.fold_cond(at, operands),
            Not => Ok(self.store.as_int(first).map(|int| self.store.int((int == 0).into()))),
            LogTwo => match self.store.as_int(first) {
                Some(int @ 1..) => Ok(Some(self.store.int(int.ilog2().into()))),
                Some(_) => self.fail(
                    at,
                    "Illegal operation: logtwo is undefined on arguments less than or equal to 0",
                ),
                None => Ok(None),
            },
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                self.fold_arithmetic(at, first, operands[1])
            }
            Eq | Ne | Le | Lt | Ge | Gt => {
                self.spend_on_text(first)?;
                Ok(self.compare(op, first, operands[1]).map(ValueId::bit))
            }
            Cast => self.fold_cast(at, first),
            IsA => Ok(self.is_instance(at, first).map(|is| self.store.int(is.into()))),
            Exists => {
                self.spend_on_text(first)?;
                Ok(self.exists(at, first).map(|exists| self.store.int(exists.into())))
            }
            Instances => self.fold_instances(at, first),
            Initialized => {
                let known = self.store.is_concrete(first);
                Ok(known.then(|| self.store.int((first != ValueId::UNSET).into())))
            }
            Size | Empty => {
                let size = match self.store.kind(first) {
                    Kind::List(items) | Kind::Str { text: items, .. } => items.len(),
                    Kind::Dag(entries, _) => entries.len() / 2 - 1,
                    _ => return Ok(None),
                };
                Ok(Some(self.store.int(if op == Size { size as i64 } else { (size == 0).into() })))
            }
            Subst => self.fold_subst(first, operands[1], operands[2]),
            StrConcat | Interleave | Substr | Find | Match | ToLower | ToUpper | Repr => {
                self.fold_text(at, operands)
            }
            ListConcat | ListSplat | ListRemove | ListFlatten | Head | Tail | Range | Between
            | Element | Slice | Foreach | Filter | Foldl => self.fold_list(at, operands),
            Con | Dag | GetDagOperator | GetDagOpName | GetDagArg | GetDagName | SetDagOperator
            | SetDagOpName | SetDagArg | SetDagName => self.fold_dag(at, operands),
        }
    }

    /// An error in a fold belongs to the record, and its first note shows the operator.
    #[cold]
    pub(super) fn fail<T>(&self, at: Use, message: impl Into<String>) -> Result<T> {
        let site = self.store.sites.get(at.site as usize).map(|site| site.span);
        let Some(record) = at.context.record else {
            return Err(Diagnostic::error(site.unwrap_or(self.statement), message).into());
        };
        let mut error = self.record_error(record, message.into());
        if site.is_some() {
            let message = "while evaluating this".to_owned();
            error.notes.insert(0, crate::Note { message, span: site });
        }
        Err(error.into())
    }

    /// The expression, for a message.
    pub(super) fn describe(&mut self, at: Use, operands: &[ValueId]) -> String {
        let expression = self.store.pending_op(at.op, at.site, at.ty, operands);
        self.store.brief(expression)
    }

    #[inline(never)]
    fn fold_cond(&mut self, at: Use, operands: &[ValueId]) -> Folded {
        for case in operands.chunks_exact(2) {
            match self.store.as_int(case[0]) {
                Some(0) => {}
                Some(_) => return Ok(Some(self.store.cast(case[1], at.ty).unwrap_or(case[1]))),
                None => return Ok(None),
            }
        }
        let name = at.context.record.map(|record| self.store.show_name(record).to_string());
        let (name, cond) = (name.unwrap_or("!cond".into()), self.describe(at, operands));
        self.fail(at, format!("{name} does not have any true condition in:{cond}"))
    }

    fn fold_arithmetic(&mut self, at: Use, left: ValueId, right: ValueId) -> Folded {
        let int = match (at.op, self.store.as_int(left), self.store.as_int(right)) {
            (Op::And, Some(int @ 0), _) | (Op::Or, Some(int @ -1), _) => int,
            (op, Some(a), Some(b)) => match op {
                Op::Add => a.wrapping_add(b),
                Op::Sub => a.wrapping_sub(b),
                Op::Mul => a.wrapping_mul(b),
                Op::And => a & b,
                Op::Or => a | b,
                Op::Xor => a ^ b,
                Op::Div => match a.checked_div(b) {
                    Some(quotient) => quotient,
                    None if b == 0 => return self.fail(at, "Illegal operation: division by zero"),
                    None => return self.fail(at, "Illegal operation: INT64_MIN / -1"),
                },
                _ if !(0..64).contains(&b) => {
                    return self.fail(at, "Illegal operation: out of bounds shift");
                }
                Op::Shl => a << b,
                Op::Sra => a >> b,
                _ => (a as u64 >> b) as i64,
            },
            _ => return Ok(None),
        };
        Ok(Some(self.store.int(int)))
    }

    pub(super) fn compare(&self, op: Op, left: ValueId, right: ValueId) -> Option<bool> {
        let order = match (self.store.kind(left), self.store.kind(right)) {
            (Kind::Str { text: a, .. }, Kind::Str { text: b, .. }) => {
                self.store.text[a].cmp(&self.store.text[b])
            }
            (Kind::Def(a), Kind::Def(b)) if matches!(op, Op::Eq | Op::Ne) => a.cmp(&b),
            _ => self.store.as_int(left)?.cmp(&self.store.as_int(right)?),
        };
        Some(match op {
            Op::Eq => order.is_eq(),
            Op::Ne => order.is_ne(),
            Op::Le => order.is_le(),
            Op::Lt => order.is_lt(),
            Op::Ge => order.is_ge(),
            _ => order.is_gt(),
        })
    }

    /// A def's name or a number's digits.
    pub(super) fn as_string(&mut self, value: ValueId) -> Option<ValueId> {
        match self.store.kind(value) {
            Kind::Str { .. } => Some(value),
            Kind::Def(def) => Some(self.store.record(def).name_value),
            _ => {
                let digits = self.store.as_int(value)?.to_string();
                self.store.steps += 4;
                Some(self.store.string(&digits, Origin::Computed))
            }
        }
    }

    #[inline(never)]
    fn fold_cast(&mut self, at: Use, value: ValueId) -> Folded {
        if at.ty == TypeId::STRING
            && let Some(string) = self.as_string(value)
        {
            return Ok(Some(string));
        }
        self.spend_on_text(value)?;
        let Some(name) = self.store.str(value).filter(|_| self.store.types.is_record(at.ty)) else {
            return Ok(self.store.convert(value, at.ty));
        };
        let Some(def) = self.find_def(name, at.context) else {
            if !at.context.last_pass {
                return Ok(None);
            }
            return self.fail(at, format!("Undefined reference to record: '{name}'"));
        };
        let def = self.store.reference_to(def);
        if self.store.is_a(self.store.ty(def), at.ty) {
            return Ok(Some(def));
        }
        self.wrong_record_type(at, def, value)
    }

    pub(super) fn wrong_record_type(
        &mut self,
        at: Use,
        found: ValueId,
        operand: ValueId,
    ) -> Folded {
        let (expected, found) = (self.type_name(at.ty), self.type_name_of(found));
        let expression = self.describe(at, &[operand]);
        self.fail(at, format!("Expected type '{expected}', got '{found}' in: {expression}"))
    }

    /// A def can name itself, but is only found once it has all its superclasses.
    fn find_def(&self, name: &str, context: Context) -> Option<RecordId> {
        self.store.def_named(name).or(context.record.filter(|&record| {
            context.last_pass && self.store.str(self.store.record(record).name_value) == Some(name)
        }))
    }

    fn exists(&mut self, at: Use, name: ValueId) -> Option<bool> {
        let Some(def) = self.find_def(self.store.str(name)?, at.context) else {
            return at.context.last_pass.then_some(false);
        };
        let ty = self.store.type_of_def(def);
        Some(self.store.is_a(ty, self.store.sites[at.site as usize].tested))
    }

    fn is_instance(&mut self, at: Use, value: ValueId) -> Option<bool> {
        let (ty, tested) = (self.store.ty(value), self.store.sites[at.site as usize].tested);
        if ty == TypeId::UNTYPED {
            return None;
        }
        if self.store.converts(ty, tested) {
            return Some(true);
        }
        // Only a record that is not yet known can turn out to be more than its type says.
        (!self.store.types.is_record(tested) || self.store.is_concrete(value)).then_some(false)
    }

    #[inline(never)]
    fn fold_instances(&mut self, at: Use, pattern: ValueId) -> Folded {
        if at.context.record.is_some() && !at.context.last_pass {
            return Ok(None);
        }
        let Some(pattern) = self.regex(at, pattern)? else { return Ok(None) };
        let tested = self.store.sites[at.site as usize].tested;
        let mut defs = Vec::new();
        for index in 0..self.store.defs.len() {
            let def = self.store.defs[index];
            self.spend(1 + self.store.record(def).ancestors.len() / 4)?;
            let classes = &self.store.record(def).ancestors;
            if classes.iter().any(|&class| self.store.record(class).ty == tested) {
                self.spend(pattern.steps(self.store.name_of(def).len()))?;
                defs.extend(pattern.is_match(self.store.name_of(def)).then_some(def));
            }
        }
        let name_bytes = defs.iter().map(|&def| self.store.name_of(def).len()).sum::<usize>();
        self.spend_each(defs.len().max(1).ilog2() as usize, name_bytes / 2)?;
        defs.sort_by(|&a, &b| natural_order(self.store.name_of(a), self.store.name_of(b)));
        let defs: Vec<_> = defs.into_iter().map(|def| self.store.reference_to(def)).collect();
        Ok(Some(self.store.list(at.ty, &defs)))
    }

    /// `record.name`, where the field has type `ty` as far as is known.
    pub(super) fn field_of(
        &mut self,
        record: ValueId,
        name: Symbol,
        ty: TypeId,
        context: Context,
    ) -> Result<ValueId> {
        if let Kind::Def(def) = self.store.kind(record) {
            if context.record == Some(def) {
                let (field, own) = (self.store.symbols.name(name), self.store.show_name(def));
                let message = format!(
                    "Attempting to access field '{field}' of '{own}' is a forbidden self-reference"
                );
                return Err(self.record_error(def, message).into());
            }
            match self.store.find_field(def, name) {
                Some(field) if self.store.is_concrete(field.value) => return Ok(field.value),
                _ => {}
            }
        }
        Ok(self.store.pending_field(record, name, ty))
    }
}
