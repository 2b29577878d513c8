//! The samples of an op, in generic form.
//!
//! Each stands in the one region of a parent, whose block arguments are its operands. The ops of
//! the unregistered dialect `x` fill in where the sample needs company.

use std::fmt::Write;

use opgen_runtime::__private::{Linked, OpDef, inspect};
use opgen_runtime::{Attribute, Context, Type};
use opgen_schema::{Arity, Declared, Listed, Presence, Storage};

use super::meaning::{codec_of, enum_of};
use super::pool::Pool;

/// The parent of an op that asks for none.
pub const ANY_PARENT: &str = "x.parent";
/// How many values are tried for a slot that is the same in both versions.
const UNCHANGED: usize = 6;

/// The bodies of a region. `OP` is an op that tells it from the others, and `END` its terminator.
const BODIES: [&str; 8] = [
    "OP END",
    "",
    "^bb0(%a: i32): OP END",
    "OP END ^bb1: OP END",
    "\"x.use\"(%arg0) : (i32) -> () END",
    "^bb0: END",
    "\"x.use\"(%b) : (i32) -> () %b = \"x.define\"() : () -> i32 END",
    "\"x.a\"() {sym_name = \"a\"} : () -> () \"x.b\"() {sym_name = \"a\"} : () -> () END",
];

/// What may come after the op, for a format that reads too far.
const FOLLOWERS: [&str; 3] =
    ["", "\"x.next\"() : () -> ()\n", "%next = \"x.next\"() : () -> i32\n"];

/// The choices for each part of an op. A sample has one of each, in the order of [`Self::sizes`].
pub struct Samples {
    def: &'static OpDef,
    /// The types of each group of operands, and then of results.
    values: Vec<Vec<Vec<Type>>>,
    /// Empty for a slot that holds sizes, which follow from the rest.
    slots: Vec<Vec<Option<Attribute>>>,
    /// Positions in [`BODIES`].
    regions: Vec<Vec<Vec<usize>>>,
    /// How many blocks each successor stands for.
    successors: Vec<Vec<usize>>,
    parents: Vec<&'static str>,
}

/// A sample as text.
pub struct Sample {
    pub op: String,
    pub parent: &'static str,
    /// From the start of the parent's region to the op, and from there to its end.
    around: (String, String),
}

impl Sample {
    /// A file with `op` in the sample's place.
    pub fn file(&self, parent: &str, op: &str) -> String {
        let (before, after) = &self.around;
        format!("module {{ \"{parent}\"() ({{\n{before}\n{op}\n{after}}}) : () -> () }}")
    }
}

impl Samples {
    /// What has changed in `new` gets more choices.
    pub fn new(cx: &Context, pool: &Pool, def: &'static OpDef, new: Option<&OpDef>) -> Self {
        let has_same_checks =
            new.is_none_or(|new| (&def.traits, &def.inference) == (&new.traits, &new.inference));
        let has_same_syntax = new.is_none_or(|new| def.syntax == new.syntax);
        let groups = |def: &'static OpDef| def.operands.groups.iter().chain(&def.results.groups);
        let values = groups(def).map(|group| {
            let types: Vec<_> = pool
                .types
                .iter()
                .copied()
                .filter(|&ty| group.constraint.predicate.holds(cx, ty))
                .collect();
            type_choices(group, &types)
        });
        let slots = def.slots.iter().enumerate().map(|(index, slot)| {
            let counts_lists =
                def.operands.groups.iter().any(|group| group.arity == Arity::Nested(index));
            if counts_lists || matches!(slot.storage, Storage::SegmentSizes(_)) {
                return Vec::new();
            }
            let is_kept = new.is_none_or(|new| new.slots.contains(slot))
                && has_same_checks
                && has_same_syntax;
            let most = if is_kept && enum_of(slot).is_none() { UNCHANGED } else { usize::MAX };
            let values = pool
                .stored(cx, &codec_of(slot))
                .into_iter()
                .filter(|&it| inspect::slot_admits(cx, slot, it));
            (slot.presence != Presence::Required)
                .then_some(None)
                .into_iter()
                .chain(values.map(Some).take(most))
                .collect()
        });
        let regions = def.regions.iter().map(|region| {
            let several = [vec![], vec![0, 0]].into_iter().filter(|_| region.arity != Arity::One);
            (0..BODIES.len()).map(|body| vec![body]).chain(several).collect()
        });
        let successors = def
            .successors
            .iter()
            .map(|it| if it.arity == Arity::One { vec![1] } else { vec![1, 0, 2] });
        let parents = def.traits.iter().find_map(|listed| match listed {
            Listed::HasParent(parents) => Some(parents.clone()),
            _ => None,
        });
        Self {
            def,
            values: values.collect(),
            slots: slots.collect(),
            regions: regions.collect(),
            successors: successors.collect(),
            parents: parents.unwrap_or(vec![ANY_PARENT]),
        }
    }

    /// The last two are whether the op has a discardable attribute, and what follows it.
    pub fn sizes(&self) -> Vec<usize> {
        let is_computed = |slot: usize| self.computed(slot, &[]).is_some();
        let slots = self
            .slots
            .iter()
            .enumerate()
            .map(|(at, it)| if is_computed(at) { 1 } else { it.len() });
        let parts = self.regions.iter().map(Vec::len).chain(self.successors.iter().map(Vec::len));
        self.values
            .iter()
            .map(Vec::len)
            .chain(slots)
            .chain(parts)
            .chain([self.parents.len(), 2, FOLLOWERS.len()])
            .collect()
    }

    /// The barest sample and the fullest, and then for each type the fullest with as much of it as can be.
    pub fn starts(&self) -> Vec<Vec<usize>> {
        let sizes = self.sizes();
        let mut full = vec![0; sizes.len()];
        for (at, choices) in self.values.iter().enumerate() {
            full[at] = choices.iter().position(|types| !types.is_empty()).unwrap_or(0);
        }
        for (at, choices) in self.slots.iter().enumerate() {
            // Slots that differ show it when they change places.
            let present = choices.iter().take_while(|it| it.is_none()).count() + at % 2;
            full[self.values.len() + at] = present.min(choices.len().saturating_sub(1));
        }
        let all = self.values.iter().flatten().filter(|types| types.len() == 1);
        let themes = all.map(|theme| {
            let mut start = full.clone();
            for (choice, choices) in start.iter_mut().zip(&self.values) {
                *choice = choices.iter().position(|types| types == theme).unwrap_or(*choice);
            }
            start
        });
        [vec![0; sizes.len()], full.clone()].into_iter().chain(themes).collect()
    }

    pub fn sample(&self, cx: &Context, choices: &[usize]) -> Sample {
        let mut choices = choices.iter().copied();
        let mut next = || choices.next().unwrap_or(0);
        let values: Vec<&[Type]> = self.values.iter().map(|it| &it[next()][..]).collect();
        let (operands, results) = values.split_at(self.def.operands.groups.len());
        let [operands, results] = [operands, results].map(|groups| {
            groups.concat().iter().map(|ty| ty.display(cx).to_string()).collect::<Vec<_>>()
        });
        let slots =
            self.def.slots.iter().zip(&self.slots).enumerate().filter_map(|(at, (slot, own))| {
                let chosen =
                    own.get(next()).copied().flatten().map(|it| it.display(cx).to_string());
                Some(format!("{} = {}", slot.name, self.computed(at, &values).or(chosen)?))
            });
        let slots = join(slots);
        let bodies: Vec<usize> = self.regions.iter().flat_map(|it| it[next()].clone()).collect();
        let successors: usize = self.successors.iter().map(|it| it[next()]).sum();
        let (parent, is_annotated, follower) =
            (self.parents[next()], next() == 1, FOLLOWERS[next()]);

        // A region may use a value from outside, which is then the first argument.
        let outer =
            bodies.iter().any(|&body| BODIES[body].contains("%arg0")).then(|| "i32".to_owned());
        let first = outer.iter().count();
        let mut op =
            if results.is_empty() { String::new() } else { format!("%0:{} = ", results.len()) };
        let _ = write!(
            op,
            "{:?}({})",
            self.def.name,
            join((0..operands.len()).map(|at| format!("%arg{}", first + at)))
        );
        if successors > 0 {
            let _ = write!(op, "[{}]", join((1..=successors).map(|at| format!("^bb{at}"))));
        }
        let (properties, attributes) =
            if self.def.has_properties { (&*slots, "") } else { ("", &*slots) };
        if !properties.is_empty() {
            let _ = write!(op, " <{{{properties}}}>");
        }
        if !bodies.is_empty() {
            let _ = write!(
                op,
                " ({})",
                join(bodies.iter().enumerate().map(|(at, &body)| self.region(at, body)))
            );
        }
        let attributes = [attributes, if is_annotated { "x.note" } else { "" }];
        let attributes =
            join(attributes.into_iter().filter(|it| !it.is_empty()).map(str::to_owned));
        let _ =
            write!(op, " {{{attributes}}} : ({}) -> ({})", operands.join(", "), results.join(", "));

        let arguments =
            outer.iter().chain(&operands).enumerate().map(|(at, ty)| format!("%arg{at}: {ty}"));
        let blocks: String =
            (1..=successors).map(|at| format!("^bb{at}:\n\"x.end\"() : () -> ()\n")).collect();
        Sample {
            op,
            parent,
            around: (format!("^bb0({}):", join(arguments)), format!("{follower}{blocks}")),
        }
    }

    fn region(&self, index: usize, body: usize) -> String {
        let end = self.def.implicit_terminator().map(|name| format!("{name:?}() : () -> ()"));
        let body = BODIES[body].replace("OP", &format!("\"x.in{index}\"() : () -> ()"));
        format!("{{{}}}", body.replace("END", &end.unwrap_or_default()))
    }

    /// The value of a slot that holds sizes. A list of lists gets one list.
    fn computed(&self, slot: usize, values: &[&[Type]]) -> Option<String> {
        let (operands, results) = values.split_at(self.def.operands.groups.len().min(values.len()));
        let nested =
            self.def.operands.groups.iter().position(|group| group.arity == Arity::Nested(slot));
        let groups = match nested {
            Some(at) => operands.get(at..=at).filter(|it| !it[0].is_empty()).unwrap_or_default(),
            None if self.def.operands.sizes == Some(slot) => operands,
            None if self.def.results.sizes == Some(slot) => results,
            None => return None,
        };
        let colon = if groups.is_empty() { "" } else { ": " };
        Some(format!(
            "array<i32{colon}{}>",
            join(groups.iter().map(|group| group.len().to_string()))
        ))
    }
}

/// The lists of types that a group may have: none, one of each, and several.
fn type_choices(group: &Declared<Linked>, types: &[Type]) -> Vec<Vec<Type>> {
    let (first, rest) = types.split_at(types.len().min(1));
    let empty = (group.arity != Arity::One).then(Vec::new);
    let is_list = !matches!(group.arity, Arity::One | Arity::Optional) && !first.is_empty();
    let lists = [first.repeat(2), types.iter().copied().take(2).collect(), first.repeat(3)];
    let start = empty.into_iter().chain(first.iter().map(|&ty| vec![ty]));
    start
        .chain(lists.into_iter().filter(|_| is_list))
        .chain(rest.iter().map(|&ty| vec![ty]))
        .collect()
}

fn join(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
