//! The text of the clauses that a declarative format cannot spell.

use std::fmt::Display;

use super::clause_checks::{CONTENDED, NONSPECULATIVE, SPECULATIVE, UNCONTENDED};
use super::{
    ClauseBindKind, ClauseCancellationConstructType, ClauseGrainsizeType, ClauseMemoryOrderKind,
    ClauseNumTasksType, ClauseOrderKind, ClauseProcBindKind, ClauseScheduleKind, ClauseTaskDepend,
    OrderModifier, ScheduleModifier, directives,
};
use crate::attributes::IntegerAttr;
use crate::hooks::Syntax;
use crate::text::{Delimiter, Operand, Parser, Printer};
use crate::{Result, Type};

/// Reads a case of an enum.
pub(super) fn parse_case<T>(p: &mut Parser<'_>, from_spelling: fn(&str) -> Option<T>) -> Result<T> {
    let start = p.offset();
    let word = p.keyword()?;
    from_spelling(word)
        .ok_or_else(|| p.error_at(start, format_args!("invalid clause value: '{word}'")))
}

/// Reads `%name : type`.
fn parse_typed(p: &mut Parser<'_>) -> Result<(Operand, Type)> {
    Ok((p.operand()?, p.colon_type()?))
}

fn print_typed(p: &mut Printer<'_>, (operand, &ty): (&Operand, &Type)) {
    p.operand(operand);
    p.text(" : ");
    p.ty(ty);
}

fn print_if_any(p: &mut Printer<'_>, before: &str, value: Option<impl Display>, after: &str) {
    if let Some(value) = value {
        p.display(format_args!("{before}{value}{after}"));
    }
}

impl Syntax for directives::BindClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { bind_kind: Some(parse_case(p, ClauseBindKind::from_spelling)?) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_if_any(p, "", self.bind_kind, "");
    }
}

impl Syntax for directives::CancelDirectiveName {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self {
            cancel_directive: parse_case(p, ClauseCancellationConstructType::from_spelling)?,
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(self.cancel_directive);
    }
}

impl Syntax for directives::MemoryOrderClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { memory_order: Some(parse_case(p, ClauseMemoryOrderKind::from_spelling)?) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_if_any(p, "", self.memory_order, "");
    }
}

impl Syntax for directives::ProcBindClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { proc_bind_kind: Some(parse_case(p, ClauseProcBindKind::from_spelling)?) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_if_any(p, "", self.proc_bind_kind, "");
    }
}

/// `reproducible:concurrent`, or `concurrent`
impl Syntax for directives::OrderClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let order_mod = p.peek_keyword().and_then(OrderModifier::from_spelling);
        if order_mod.is_some() {
            p.keyword()?;
            p.expect(":")?;
        }
        Ok(Self { order_mod, order: Some(parse_case(p, ClauseOrderKind::from_spelling)?) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_if_any(p, "", self.order_mod, ":");
        print_if_any(p, "", self.order, "");
    }
}

/// `%address : type -> 16, ...`
impl Syntax for directives::AlignedClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let entries = p.comma_separated(Delimiter::None, |p| {
            let variable = parse_typed(p)?;
            p.expect("->")?;
            let alignment = p.attribute()?;
            let cx = p.cx();
            let alignment = alignment.cast::<IntegerAttr>(cx);
            let Some(alignment) = alignment.filter(|it| it.ty(cx) == Type::integer(cx, 64)) else {
                let rule = "failed to satisfy constraint: 64-bit integer array attribute";
                return Err(
                    p.error_at(p.name_offset(), format_args!("attribute 'alignments' {rule}"))
                );
            };
            Ok((variable, alignment.wrapping_i64(cx)))
        })?;
        let ((aligned_vars, aligned_vars_types), alignments) = entries.into_iter().unzip();
        Ok(Self { aligned_vars, aligned_vars_types, alignments: Some(alignments) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let variables = self.aligned_vars.iter().zip(&self.aligned_vars_types);
        p.comma_separated(
            variables.zip(self.alignments.iter().flatten()),
            |p, (var, alignment)| {
                print_typed(p, var);
                p.display(format_args!(" -> {alignment} : i64"));
            },
        );
    }
}

/// `%allocator : type -> %variable : type, ...`
impl Syntax for directives::AllocateAndAllocator {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let entries = p.comma_separated(Delimiter::None, |p| {
            let allocator = parse_typed(p)?;
            p.expect("->")?;
            Ok((allocator, parse_typed(p)?))
        })?;
        let ((allocator_vars, allocator_vars_types), (allocate_vars, allocate_vars_types)) =
            entries.into_iter().unzip();
        Ok(Self { allocate_vars, allocate_vars_types, allocator_vars, allocator_vars_types })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let allocators = self.allocator_vars.iter().zip(&self.allocator_vars_types);
        let variables = self.allocate_vars.iter().zip(&self.allocate_vars_types);
        p.comma_separated(allocators.zip(variables), |p, (allocator, variable)| {
            print_typed(p, allocator);
            p.text(" -> ");
            print_typed(p, variable);
        });
    }
}

/// `%variable -> @function : type, ...`
impl Syntax for directives::Copyprivate {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut clause = Self::default();
        p.comma_separated(Delimiter::None, |p| {
            clause.copyprivate_vars.push(p.operand()?);
            p.expect("->")?;
            clause.copyprivate_syms.get_or_insert_default().push(p.attribute_as()?);
            clause.copyprivate_vars_types.push(p.colon_type()?);
            Ok(())
        })?;
        Ok(clause)
    }

    fn print(&self, p: &mut Printer<'_>) {
        let variables = self.copyprivate_vars.iter().zip(&self.copyprivate_vars_types);
        let functions = self.copyprivate_syms.iter().flatten();
        p.comma_separated(variables.zip(functions), |p, ((variable, &ty), &function)| {
            p.operand(variable);
            p.text(" -> ");
            p.attribute(function);
            p.text(" : ");
            p.ty(ty);
        });
    }
}

/// `taskdependin -> %variable : type, ...`
impl Syntax for directives::DependVarList {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let entries = p.comma_separated(Delimiter::None, |p| {
            let kind = parse_case(p, ClauseTaskDepend::from_spelling)?;
            p.expect("->")?;
            Ok((kind, parse_typed(p)?))
        })?;
        let (kinds, (depend_vars, depend_vars_types)) = entries.into_iter().unzip();
        Ok(Self { depend_vars, depend_vars_types, depend_kinds: Some(kinds) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let variables = self.depend_vars.iter().zip(&self.depend_vars_types);
        p.comma_separated(self.depend_kinds.iter().flatten().zip(variables), |p, (kind, var)| {
            p.display(format_args!("{kind} -> "));
            print_typed(p, var);
        });
    }
}

/// `%variable = %step : type, ...`
impl Syntax for directives::LinearClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let entries = p.comma_separated(Delimiter::None, |p| {
            let variable = p.operand()?;
            p.expect("=")?;
            Ok((variable, parse_typed(p)?))
        })?;
        let (linear_vars, (linear_step_vars, linear_vars_types)) = entries.into_iter().unzip();
        Ok(Self { linear_vars, linear_vars_types, linear_step_vars })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let mut steps = self.linear_step_vars.iter();
        p.comma_separated(self.linear_vars.iter().zip(&self.linear_vars_types), |p, (var, &ty)| {
            p.operand(var);
            if let Some(step) = steps.next() {
                p.text(" = ");
                p.operand(step);
            }
            p.text(" : ");
            p.ty(ty);
        });
    }
}

/// Reads `strict, %count : type`, where the modifier is optional.
fn parse_granularity<T>(
    p: &mut Parser<'_>,
    clause: &str,
    from_spelling: fn(&str) -> Option<T>,
) -> Result<(Option<T>, Operand, Type)> {
    let mut modifier = None;
    if let Some(word) = p.optional_keyword()? {
        let invalid = || p.error(format_args!("invalid {clause} modifier : '{word}'"));
        modifier = Some(from_spelling(word).ok_or_else(invalid)?);
        p.expect(",")?;
    }
    let count = p.operand();
    let count =
        count.map_err(|e| e.followed_by(p.error(format_args!("expected {clause} operand"))))?;
    Ok((modifier, count, p.colon_type()?))
}

impl Syntax for directives::GrainsizeClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (grainsize_mod, size, ty) =
            parse_granularity(p, "grainsize", ClauseGrainsizeType::from_spelling)?;
        Ok(Self { grainsize_mod, grainsize: Some(size), grainsize_type: Some(ty) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_granularity(p, self.grainsize_mod, self.grainsize.zip(self.grainsize_type));
    }
}

impl Syntax for directives::NumTasksClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (num_tasks_mod, count, ty) =
            parse_granularity(p, "num_tasks", ClauseNumTasksType::from_spelling)?;
        Ok(Self { num_tasks_mod, num_tasks: Some(count), num_tasks_type: Some(ty) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_granularity(p, self.num_tasks_mod, self.num_tasks.zip(self.num_tasks_type));
    }
}

fn print_granularity(
    p: &mut Printer<'_>,
    modifier: Option<impl Display>,
    count: Option<(Operand, Type)>,
) {
    print_if_any(p, "", modifier, ", ");
    if let Some((count, ty)) = count {
        p.operand(count);
        p.text(": ");
        p.ty(ty);
    }
}

/// `dynamic = %chunk : type, monotonic, simd`, where all but the kind is optional
impl Syntax for directives::ScheduleClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        use ClauseScheduleKind::{Dynamic, Guided, Static};
        use ScheduleModifier::Simd;
        // MLIR's messages start with a space.
        let error =
            |p: &Parser<'_>, what: &str| p.error_at(p.name_offset(), format_args!(" {what}"));

        let kind = ClauseScheduleKind::from_spelling(p.keyword()?);
        let kind = kind.ok_or_else(|| error(p, "expected schedule kind"))?;
        let has_chunk = matches!(kind, Static | Dynamic | Guided) && p.eat("=");
        let (schedule_chunk, schedule_chunk_type) =
            has_chunk.then(|| parse_typed(p)).transpose()?.unzip();

        let mut words = Vec::new();
        while p.eat(",") {
            words.push(p.keyword()?);
        }
        if words.len() > 2 {
            return Err(error(p, "unexpected modifier(s)"));
        }
        let modifiers = words.iter().map(|word| {
            ScheduleModifier::from_spelling(word)
                .ok_or_else(|| error(p, &format!("unknown modifier type: {word}")))
        });
        let (schedule_mod, schedule_simd) = match modifiers.collect::<Result<Vec<_>>>()?[..] {
            [] => (None, false),
            [Simd] => (Some(ScheduleModifier::None), true),
            [only] => (Some(only), false),
            [first, Simd] if first != Simd => (Some(first), true),
            _ => return Err(error(p, "incorrect modifier order")),
        };
        let schedule_kind = Some(kind);
        Ok(Self { schedule_kind, schedule_mod, schedule_simd, schedule_chunk, schedule_chunk_type })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_if_any(p, "", self.schedule_kind, "");
        if let Some(chunk) = self.schedule_chunk.as_ref().zip(self.schedule_chunk_type.as_ref()) {
            p.text(" = ");
            print_typed(p, chunk);
        }
        print_if_any(p, ", ", self.schedule_mod, "");
        if self.schedule_simd {
            p.text(", simd");
        }
    }
}

const HINTS: [(&str, i64); 4] = [
    ("uncontended", UNCONTENDED),
    ("contended", CONTENDED),
    ("nonspeculative", NONSPECULATIVE),
    ("speculative", SPECULATIVE),
];

/// `none`, or `contended, speculative`
impl Syntax for directives::SynchronizationHint {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        if p.eat("none") {
            return Ok(Self { hint: Some(0) });
        }
        let bits = p.comma_separated(Delimiter::None, |p| {
            let word = p.keyword()?;
            let hint = HINTS.iter().find(|(spelling, _)| *spelling == word);
            hint.map(|(_, bit)| bit)
                .ok_or_else(|| p.error(format_args!("{word} is not a valid hint")))
        })?;
        Ok(Self { hint: Some(bits.into_iter().fold(0, |hint, bit| hint | bit)) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        match self.hint.unwrap_or(0) {
            0 => p.text("none"),
            hint => {
                let present = HINTS.iter().filter(|(_, bit)| hint & bit != 0);
                p.comma_separated(present, |p, (spelling, _)| p.text(spelling));
            }
        }
    }
}
