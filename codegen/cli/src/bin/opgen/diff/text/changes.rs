//! How two schemas of one definition differ, and which differences samples cannot settle.

use opgen_codegen::__cli::Written;
use opgen_runtime::__private::{DataDef, Hole, Linked, OpDef, inspect};
use opgen_schema::{
    Constraint, Declared, Expr, ExprKind, Listed, OpSyntax, Presence, Slot, Storage, Test, Trait,
};
use opgen_tablegen::Span;

use super::Versions;
use super::meaning::enum_of;
use super::order::{self, Unordered};

/// The interfaces that only transformations and the printer ask for.
const UNASKED: &[&str] = &[
    "ConditionallySpeculatable",
    "InferIntRangeInterface",
    "InferTypeOpInterface",
    "MemoryEffectOpInterface",
    "OpAsmOpInterface",
];

pub struct Change {
    pub what: String,
    at: At,
    /// Whether it is not plainly harmless.
    pub may_break: bool,
    /// Whether a break may lie beyond all samples.
    pub is_open: bool,
    /// Whether the old constraint takes a hook, so that a sample may pass it undeservedly.
    pub was_opaque: bool,
}

#[derive(Clone, Copy)]
enum At {
    Def,
    Format,
    Member(&'static str),
}

impl Change {
    fn new(at: At, what: impl Into<String>) -> Self {
        Self { what: what.into(), at, may_break: true, is_open: false, was_opaque: false }
    }

    fn open(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }

    fn harmless(self) -> Self {
        Self { may_break: false, ..self }
    }

    pub fn member(&self) -> Option<&str> {
        if let At::Member(name) = self.at { Some(name) } else { None }
    }

    pub fn is_format(&self) -> bool {
        matches!(self.at, At::Format)
    }

    pub fn place(&self, written: &Written) -> Span {
        let member = written.members.iter().find(|(name, _)| Some(&**name) == self.member());
        member
            .map_or(if self.is_format() { written.format } else { written.span }, |(_, span)| *span)
    }
}

/// The new position of an old member: that of its name, or else its own if a new name has come there.
pub fn counterpart(old: &[&str], new: &[&str], index: usize) -> Option<usize> {
    let by_name = new.iter().position(|name| !name.is_empty() && *name == old[index]);
    by_name.or(new.get(index).filter(|name| name.is_empty() || !old.contains(name)).map(|_| index))
}

pub fn names(groups: &[Declared<Linked>]) -> Vec<&'static str> {
    groups.iter().map(|group| group.name).collect()
}

impl Versions {
    pub fn op_changes(&self, old: &OpDef, new: &OpDef) -> Vec<Change> {
        let mut changes = Vec::new();
        for (noun, before, after) in [
            ("operand", &old.operands.groups, &new.operands.groups),
            ("result", &old.results.groups, &new.results.groups),
            ("region", &old.regions, &new.regions),
            ("successor", &old.successors, &new.successors),
        ] {
            self.group_changes(noun, before, after, &mut changes);
        }
        self.slot_changes(old, new, &mut changes);
        changes.extend(new.traits.iter().filter_map(|listed| self.trait_change(old, listed)));
        for listed in old.traits.iter().filter(|listed| !new.traits.contains(listed)) {
            let change = Change::new(At::Def, format!("it no longer has {}", describe(listed)));
            let is_exemption =
                matches!(listed, Listed::Native(native) if !inspect::can_refuse(*native));
            changes.push(match is_relied_on(listed) {
                true => change.open(true),
                false if is_exemption => change,
                false => change.harmless(),
            });
        }
        if old.syntax != new.syntax {
            let is_generic = old.syntax == OpSyntax::Generic;
            let can_try = inspect::has_syntax(old)
                && (inspect::has_syntax(new) || new.syntax == OpSyntax::Generic);
            let is_same_hook =
                matches!((&old.syntax, &new.syntax), (OpSyntax::Hook(_), OpSyntax::Hook(_)));
            changes.extend(match (is_generic || is_same_hook, can_try) {
                (true, _) => None,
                (_, true) => Some(format_change(&order::of_op(old), &order::of_op(new))),
                (_, false) => Some(
                    Change::new(At::Format, "its syntax has changed, and takes a hook").open(true),
                ),
            });
        }
        if old.inference != new.inference {
            changes.push(Change::new(At::Def, "its result types are inferred in another way"));
        }
        if old.default_dialect.is_some() && old.default_dialect != new.default_dialect {
            changes.push(Change::new(At::Def, "ops in its regions need another prefix").open(true));
        }
        self.hook_changes(old.name, &old.hooks, &new.hooks, &mut changes);
        changes
    }

    fn group_changes(
        &self,
        noun: &str,
        old: &[Declared<Linked>],
        new: &[Declared<Linked>],
        changes: &mut Vec<Change>,
    ) {
        let (old_names, new_names) = (names(old), names(new));
        let called = |name: &str, index| match name {
            "" => format!("{noun} #{index}"),
            name => format!("the {noun} `{name}`"),
        };
        let places: Vec<_> =
            (0..old.len()).map(|index| counterpart(&old_names, &new_names, index)).collect();
        for (index, (before, &place)) in old.iter().zip(&places).enumerate() {
            let Some(place) = place else {
                changes
                    .push(Change::new(At::Def, format!("{} is gone", called(before.name, index))));
                continue;
            };
            let (after, name) = (&new[place], called(new[place].name, place));
            let at = At::Member(after.name);
            if before.arity != after.arity {
                changes.push(Change::new(at, format!("{name} has another number of values")));
            }
            changes.extend(self.constraint_change(
                at,
                &name,
                &before.constraint,
                &after.constraint,
            ));
            if place != index {
                changes.push(Change::new(at, format!("{name} has moved")));
            }
        }
        for (index, added) in
            new.iter().enumerate().filter(|(index, _)| !places.contains(&Some(*index)))
        {
            changes.insert(
                0,
                Change::new(
                    At::Member(added.name),
                    format!("{} is new", called(added.name, index)),
                ),
            );
        }
    }

    fn slot_changes(&self, old: &OpDef, new: &OpDef, changes: &mut Vec<Change>) {
        for before in &old.slots {
            let (at, name) = (At::Member(before.name), format!("`{}`", before.name));
            let Some(after) = new.slot_index(before.name).map(|index| &new.slots[index]) else {
                changes.push(Change::new(at, format!("{name} is gone")));
                continue;
            };
            let code = self.defaults(old.name, [before.name, after.name]);
            let is_unseen = |slot: &Slot<Linked>, code: Option<_>| {
                slot.presence == Presence::Optional && code.is_some()
            };
            let is_unseen = is_unseen(before, code[0]) || is_unseen(after, code[1]);
            if before.presence != after.presence || is_unseen && code[0] != code[1] {
                let defaults = [&before.presence, &after.presence].map(|presence| match presence {
                    Presence::Filled(default) | Presence::Implied(default) => Some(*default),
                    Presence::Required | Presence::Optional => None,
                });
                changes.push(match (&before.presence, &after.presence) {
                    (Presence::Required, _) => {
                        Change::new(at, format!("{name} may be left out")).harmless()
                    }
                    (_, Presence::Required) => Change::new(at, format!("{name} is now required")),
                    _ => Change::new(at, format!("the default of {name} has changed"))
                        .open(is_unseen || defaults.iter().flatten().any(|it| is_opaque(it))),
                });
            }
            changes.extend(self.constraint_change(
                at,
                &name,
                &before.constraint,
                &after.constraint,
            ));
            let is_attribute = |storage: &Storage<Linked>| matches!(storage, Storage::Attribute(_));
            if before.storage != after.storage
                && !(is_attribute(&before.storage) && is_attribute(&after.storage))
            {
                changes.push(Change::new(at, format!("{name} is stored in another way")));
            }
            if let (Some(before), Some(after)) = (enum_of(before), enum_of(after))
                && !self.has_same_cases(before, after)
            {
                changes.insert(0, Change::new(at, format!("the cases of {name} have changed")));
            }
            if self.renumbers_inner_cases(before, after) {
                changes.push(
                    Change::new(at, format!("cases in {name} have other numbers")).open(true),
                );
            }
        }
        for added in new.slots.iter().filter(|slot| old.slot_index(slot.name).is_none()) {
            changes.push(Change::new(At::Member(added.name), format!("`{}` is new", added.name)));
        }
        let order = |op: &OpDef| op.slots.iter().map(|slot| slot.name).collect::<Vec<_>>();
        if order(old) != order(new) || old.has_properties != new.has_properties {
            changes.push(
                Change::new(At::Def, "its attributes and properties are laid out in another way")
                    .harmless(),
            );
        }
    }

    /// The C++ of a member's default in each version.
    fn defaults(&self, def: &str, [was, is]: [&str; 2]) -> [Option<&str>; 2] {
        [(&self.old, was), (&self.new, is)].map(|(version, member)| {
            let mut defaults = version.written[def].defaults.iter();
            defaults.find(|(name, _)| name == member).map(|(_, code)| code.as_str())
        })
    }

    fn trait_change(&self, old: &OpDef, listed: &Listed<Linked>) -> Option<Change> {
        let is_implied = old.traits.iter().any(|had| match (had, listed) {
            (Listed::HasParent(had), Listed::HasParent(parents)) => {
                had.iter().all(|it| parents.contains(it))
            }
            (Listed::Predicate(had), Listed::Predicate(now)) => {
                self.implies(&had.predicate, &now.predicate)
            }
            (Listed::SlotPredicate(_, had), Listed::SlotPredicate(_, now)) => {
                self.implies(&had.predicate, &now.predicate)
            }
            _ => had == listed,
        });
        let is_open = match listed {
            _ if is_implied => return None,
            Listed::Native(native) if !inspect::can_refuse(*native) => return None,
            // It asks something of the op's parent, which no sample has.
            Listed::Named("SymbolOpInterface") | Listed::Interface("SymbolOpInterface") => true,
            // Their hooks are reported as such.
            Listed::Named(_) | Listed::Interface(_) | Listed::Check(..) => false,
            _ => true,
        };
        Some(Change::new(At::Def, format!("it now has {}", describe(listed))).open(is_open))
    }

    fn hook_changes(&self, name: &str, old: &[&Hole], new: &[&Hole], changes: &mut Vec<Change>) {
        // A hook is named after its Rust type, which may have been renamed.
        let [was, is] =
            [&self.old, &self.new].map(|version| format!(" for {}", version.written[name].class));
        let old: Vec<_> = old.iter().map(|hook| hook.name.replace(&was, &is)).collect();
        for hook in new
            .iter()
            .filter(|hook| hook.code.is_none() && !self.new.hook_code.contains_key(hook.name))
        {
            let is_syntax = hook.name.starts_with("Syntax") || hook.name.starts_with("OpSyntax");
            if !is_syntax && !old.iter().any(|known| known == hook.name) {
                changes.push(
                    Change::new(At::Def, format!("it now has the hook `{}`", hook.name)).open(true),
                );
            }
        }
    }

    pub fn data_changes(&self, name: &str, old: &DataDef, new: &DataDef) -> Vec<Change> {
        let mut changes = Vec::new();
        let [old_names, new_names] =
            [old, new].map(|def| def.params.iter().map(|it| it.name).collect::<Vec<_>>());
        for (index, before) in old.params.iter().enumerate() {
            let Some(after) =
                counterpart(&old_names, &new_names, index).map(|place| &new.params[place])
            else {
                changes
                    .push(Change::new(At::Def, format!("the parameter `{}` is gone", before.name)));
                continue;
            };
            let [was, is] = self.defaults(name, [before.name, after.name]);
            let (at, name) = (At::Member(after.name), format!("the parameter `{}`", after.name));
            let enums =
                super::meaning::enum_in(&before.codec).zip(super::meaning::enum_in(&after.codec));
            if enums.is_some_and(|(before, after)| !self.has_same_cases(before, after)) {
                changes.push(Change::new(at, format!("the cases of {name} have changed")));
            } else if (&before.codec, before.class) != (&after.codec, after.class) {
                changes.push(Change::new(at, format!("{name} is now a `{}`", after.cpp_type)));
            }
            let is_unseen = was != is && (before.default.is_none() || after.default.is_none());
            let is_unseen = is_unseen && before.optional && after.optional;
            if (before.optional, before.default) != (after.optional, after.default) || is_unseen {
                let is_open = is_unseen
                    || before.default.iter().chain(&after.default).any(|it| is_opaque(it));
                changes.push(
                    Change::new(at, format!("the default of {name} has changed")).open(is_open),
                );
            }
            changes.extend(match (&before.constraint, &after.constraint) {
                (Some(before), Some(after)) => self.constraint_change(at, &name, before, after),
                (None, Some(after)) => Some(narrowing(at, &name, after).open(true)),
                (_, None) => None,
            });
        }
        for added in new.params.iter().skip(old.params.len()) {
            changes.push(Change::new(At::Member(added.name), "it has more parameters"));
        }
        let is_carried = inspect::is_carried(old) || inspect::is_carried(new);
        if old.format != new.format
            || old.self_type != new.self_type
            || old_names != new_names && !is_carried
        {
            changes.push(format_change(&order::of_data(old), &order::of_data(new)));
        }
        if is_carried {
            if changes.is_empty() && self.old.written[name].syntax != self.new.written[name].syntax
            {
                changes.push(Change::new(At::Format, "its syntax has changed, and takes a hook"));
            }
            changes.iter_mut().for_each(|change| change.is_open = change.may_break);
        }
        for gone in old.traits.iter().filter(|listed| !new.traits.contains(listed)) {
            changes.push(Change::new(At::Def, format!("it no longer has `{gone}`")).open(true));
        }
        for added in &new.predicates {
            if !old.predicates.iter().any(|had| self.implies(&had.predicate, &added.predicate)) {
                changes.push(
                    Change::new(At::Def, format!("it must now hold that {}", added.summary))
                        .open(true),
                );
            }
        }
        self.hook_changes(name, &old.hooks, &new.hooks, &mut changes);
        changes
    }

    fn constraint_change(
        &self,
        at: At,
        name: &str,
        old: &Constraint<Linked>,
        new: &Constraint<Linked>,
    ) -> Option<Change> {
        let (before, after) = (&*old.predicate, &*new.predicate);
        match self.implies(before, after) {
            true if before == after => None,
            true => Some(narrowing(at, name, new).harmless()),
            // The samples have every class of type and attribute, with each width that is named.
            false => Some(Change {
                was_opaque: is_opaque(before),
                ..narrowing(at, name, new)
                    .open(!(tests_only_classes(before) && tests_only_classes(after)))
            }),
        }
    }

    /// Whether the form of two predicates shows that the new holds wherever the old does.
    fn implies(&self, old: &Expr<Linked>, new: &Expr<Linked>) -> bool {
        let has_same_code =
            |hook: &&Hole| self.old.hook_code.get(hook.name) == self.new.hook_code.get(hook.name);
        if old == new && hooks(new).all(|hook| has_same_code(&hook)) || new.as_integer() == Some(1)
        {
            return true;
        }
        match (&old.kind, &old.operands[..], &new.kind, &new.operands[..]) {
            (ExprKind::Any, parts, ..) => parts.iter().all(|part| self.implies(part, new)),
            (_, _, ExprKind::All, parts) => parts.iter().all(|part| self.implies(old, part)),
            (_, _, ExprKind::Any, parts) if parts.iter().any(|part| self.implies(old, part)) => {
                true
            }
            (ExprKind::All, parts, ..) => parts.iter().any(|part| self.implies(part, new)),
            (ExprKind::Not, [old], ExprKind::Not, [new]) => self.implies(new, old),
            (ExprKind::With, [a, old], ExprKind::With, [b, new])
            | (ExprKind::Every, [a, old], ExprKind::Every, [b, new]) => {
                a == b && self.implies(old, new)
            }
            (ExprKind::Is(Test::Enum(old)), _, ExprKind::Is(Test::Enum(new)), _) => {
                old.bits == new.bits
                    && old.separator().is_some() == new.separator().is_some()
                    && old.cases.iter().all(|case| new.allows(case.value))
            }
            (ExprKind::Is(Test::Def(old)), _, ExprKind::Is(Test::Def(new)), _) => {
                inspect::data_name(old) == inspect::data_name(new)
            }
            _ => false,
        }
    }
}

/// Whether the checks of other ops may ask for it, which the samples of one op do not show.
fn is_relied_on(listed: &Listed<Linked>) -> bool {
    match listed {
        Listed::Native(native) => matches!(
            native,
            Trait::AffineScope
                | Trait::AutomaticAllocationScope
                | Trait::ConstantLike
                | Trait::SymbolTable
                | Trait::Terminator
        ),
        Listed::Named(name) | Listed::Interface(name) => !UNASKED.contains(name),
        _ => false,
    }
}

/// Samples are in the printer's order, so they cannot show that another is no longer read.
fn format_change(old: &[Unordered], new: &[Unordered]) -> Change {
    match order::lost(old, new) {
        Some([a, b]) => {
            Change::new(At::Format, format!("`{a}` and `{b}` no longer come in any order"))
                .open(true)
        }
        None => Change::new(At::Format, "its format has changed"),
    }
}

fn narrowing(at: At, name: &str, new: &Constraint<Linked>) -> Change {
    Change::new(at, format!("{name} must now be: {}", new.summary))
}

fn hooks(expr: &Expr<Linked>) -> impl Iterator<Item = &'static Hole> {
    expr.walk().filter_map(|part| match part.kind {
        ExprKind::Hook(hook) | ExprKind::Rust(hook) => Some(hook),
        _ => None,
    })
}

fn is_opaque(expr: &Expr<Linked>) -> bool {
    hooks(expr).next().is_some() || expr.walk().any(|part| part.kind == ExprKind::Unknown)
}

fn tests_only_classes(expr: &Expr<Linked>) -> bool {
    expr.walk().all(|part| match &part.kind {
        ExprKind::Is(test) => {
            matches!(test, Test::Type(_) | Test::Attribute(_) | Test::Integer(..) | Test::Def(_))
        }
        kind => {
            matches!(kind, ExprKind::All | ExprKind::Any | ExprKind::Not | ExprKind::Integer(_))
        }
    })
}

fn describe(listed: &Listed<Linked>) -> String {
    match listed {
        Listed::Native(native) => format!("the trait `{native:?}`"),
        Listed::HasParent(parents) => format!("the parent `{}`", parents.join("` or `")),
        Listed::ImplicitTerminator(name) => format!("the implicit terminator `{name}`"),
        Listed::Predicate(it) | Listed::SlotPredicate(_, it) => {
            format!("the condition: {}", it.summary)
        }
        Listed::Named(name) | Listed::Interface(name) => format!("`{name}`"),
        Listed::Check(hook, _) => format!("the check `{}`", hook.name),
    }
}
