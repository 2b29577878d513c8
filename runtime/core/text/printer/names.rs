//! MLIR's names for values and blocks.

use std::borrow::Cow;
use std::fmt::Write;
use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::interfaces::{NamesByPlace, OpAsmOpInterface};
use crate::ir::ValueTable;
use crate::lexer::in_suffix;
use crate::sync::Cache;
use crate::{
    Block, Context, Definition, Identifier, InterfaceRef, Operation, Region, Trait, Value,
};

#[derive(Default)]
pub(super) struct Names {
    pub values: ValueTable<ValueName>,
    /// The blocks that are not `^bbN`.
    blocks: FxHashMap<Block, String>,
    /// The operations whose custom form would lose something.
    in_generic_form: FxHashSet<Operation>,
    spread: Option<Box<Spread>>,
    /// The names around a part of a spread region.
    outer: Option<Arc<Names>>,
}

/// A region whose operations are shared out among threads.
struct Spread {
    region: Region,
    /// Where naming goes on in the regions of its operations, unless that has been done.
    rest: Option<Start>,
}

/// All that the names in a region depend on.
struct Start {
    next: Counters,
    taken: FxHashSet<Spelled>,
    asked: Vec<Question>,
    suggestions: Arc<Suggestions>,
}

/// A kind of operation that names by place, and the operation in which it does.
type Question = (usize, Operation);

/// The answer to each question. It is asked once, whichever thread meets it first.
struct Suggestions {
    root: Operation,
    answers: Cache<Question, OnceLock<FxHashMap<Value, String>>>,
}

#[derive(Clone, Copy)]
pub(super) struct ValueName {
    pub label: Label,
    /// The value's place in its group of results, counted from 1, unless it is alone in it.
    pub member: Option<NonZeroU32>,
}

#[derive(Clone, Copy)]
pub(super) enum Label {
    Number(u32),
    Text(Spelled),
}

/// A stem, and the number that follows it after `_`. Most names get one in a clash, and are then never spelled out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spelled {
    pub stem: Identifier,
    /// One more than the number.
    suffix: Option<NonZeroU32>,
}

impl Spelled {
    /// Equal texts give equal names, however their numbers came about.
    fn of(cx: &Context, text: &str) -> Self {
        let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[stem.len()..];
        let numbered = stem.strip_suffix('_').filter(|_| digits == "0" || !digits.starts_with('0'));
        match numbered.and_then(|stem| Some((stem, digits.parse::<u32>().ok()?.checked_add(1)?))) {
            Some((stem, suffix)) => {
                Self { stem: Identifier::new(cx, stem), suffix: NonZeroU32::new(suffix) }
            }
            None => Self { stem: Identifier::new(cx, text), suffix: None },
        }
    }

    pub fn number(self) -> Option<u32> {
        self.suffix.map(|suffix| suffix.get() - 1)
    }
}

/// The next number of each kind. A region starts from where its parent region ended.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

struct Namer<'cx> {
    cx: &'cx Context,
    /// The generic form asks no operation for names, and uses no number twice.
    generic: bool,
    names: Names,
    next: Counters,
    /// The names of the current region and those around it, as a set and in the order that they were given.
    taken: FxHashSet<Spelled>,
    history: Vec<Spelled>,
    /// `arg0`, `arg1` and so on, interned once.
    arguments: Vec<Spelled>,
    /// The regions of the operations just named.
    nested: Vec<Region>,
    suggestions: &'cx Arc<Suggestions>,
    /// What the current region and those around it have asked, with the answers.
    suggested: Vec<(Question, &'cx FxHashMap<Value, String>)>,
}

impl Names {
    /// The names in `root`. Those inside the operations of `spread` may be left to [`Self::within`].
    pub fn of(cx: &Context, root: Operation, generic: bool, spread: Option<Region>) -> Self {
        let suggestions = Arc::new(Suggestions { root, answers: Cache::default() });
        let mut namer = Namer::new(cx, generic, &suggestions);
        namer.names.spread = spread.map(|region| Box::new(Spread { region, rest: None }));
        namer.name_operation(root);
        namer.name_regions(root.regions(cx).iter().copied(), Counters::default());
        namer.names
    }

    /// The names inside `ops`, which are in the spread region of `outer`.
    pub fn within(cx: &Context, outer: &Arc<Self>, ops: impl Iterator<Item = Operation>) -> Self {
        let mut names = Self::default();
        if let Some(start) = outer.spread.as_ref().and_then(|spread| spread.rest.as_ref()) {
            let mut namer = Namer::new(cx, false, &start.suggestions);
            namer.taken.clone_from(&start.taken);
            let answered = |&it: &Question| Some((it, start.suggestions.answers.get(it)?.get()?));
            namer.suggested.extend(start.asked.iter().filter_map(answered));
            namer.name_regions(ops.flat_map(|op| op.regions(cx)).copied(), start.next);
            names = namer.names;
        }
        Self { outer: Some(Arc::clone(outer)), ..names }
    }

    pub fn is_spread(&self, region: Region) -> bool {
        self.spread.as_ref().is_some_and(|spread| spread.region == region)
    }

    #[inline]
    pub fn value(&self, value: Value) -> Option<ValueName> {
        self.values.get(value).or_else(|| self.outer.as_ref()?.values.get(value))
    }

    pub fn block(&self, block: Block) -> Option<&String> {
        self.blocks.get(&block).or_else(|| self.outer.as_ref()?.blocks.get(&block))
    }

    #[inline]
    pub fn is_in_generic_form(&self, op: Operation) -> bool {
        let has = |it: &Self| !it.in_generic_form.is_empty() && it.in_generic_form.contains(&op);
        has(self) || self.outer.as_deref().is_some_and(has)
    }
}

impl<'cx> Namer<'cx> {
    fn new(cx: &'cx Context, generic: bool, suggestions: &'cx Arc<Suggestions>) -> Self {
        let (names, next, taken, history, arguments, nested, suggested) = Default::default();
        Self { cx, generic, names, next, taken, history, arguments, nested, suggestions, suggested }
    }

    /// Names all in `regions`, each of which starts from `counters`.
    fn name_regions(&mut self, regions: impl Iterator<Item = Region>, counters: Counters) {
        let asked = self.suggested.len();
        let mut pending: Vec<_> = regions.map(|region| (region, counters, 0, asked)).collect();
        // Taking the last region first shows in the numbers of the generic form.
        while let Some((region, counters, inherited, asked)) = pending.pop() {
            self.suggested.truncate(asked);
            if !self.generic {
                self.next = counters;
            }
            for name in self.history.drain(inherited..) {
                self.taken.remove(&name);
            }
            self.name_region(region);
            if let Some(spread) =
                self.names.spread.as_mut().filter(|it| it.region == region && !self.generic)
            {
                let (next, taken) = (self.next, self.taken.clone());
                let asked = self.suggested.iter().map(|&(question, _)| question).collect();
                spread.rest =
                    Some(Start { next, taken, asked, suggestions: Arc::clone(self.suggestions) });
                self.nested.clear();
            }
            let (inherited, asked) = (self.history.len(), self.suggested.len());
            pending.extend(self.nested.drain(..).map(|it| (it, self.next, inherited, asked)));
        }
    }

    /// Takes what the kind of `op` suggests throughout the isolated operation around it.
    fn ask(&mut self, op: Operation, name_all: NamesByPlace) {
        let (cx, Suggestions { root, answers }) = (self.cx, &**self.suggestions);
        let is_scope = |it: &Operation| it == root || it.has_trait(cx, Trait::IsolatedFromAbove);
        let scope = op.ancestors(cx).find(is_scope).filter(|_| op != *root).unwrap_or(*root);
        let question = (op.kind_index(cx), scope);
        if self.suggested.iter().all(|&(asked, _)| asked != question) {
            let names = answers.get_or_insert_with(question, OnceLock::new).get_or_init(|| {
                let mut names = FxHashMap::default();
                name_all(cx, scope, &mut |value, hint| _ = names.insert(value, hint.into()));
                names
            });
            self.suggested.push((question, names));
        }
    }

    fn hints(&self, op: Operation) -> Option<InterfaceRef<dyn OpAsmOpInterface>> {
        if self.generic { None } else { op.interface::<dyn OpAsmOpInterface>(self.cx) }
    }

    fn name_region(&mut self, region: Region) {
        let cx = self.cx;
        if let Some(hints) = region.parent_op(cx).and_then(|op| self.hints(op)) {
            hints.block_argument_names(cx, region, &mut |value, hint| self.name_value(value, hint));
        }
        for (index, block) in region.blocks(cx).iter().enumerate() {
            for &argument in block.arguments(cx) {
                if self.names.values.get(argument).is_none() {
                    let label = match self.suggested_label(argument) {
                        Some(label) => label,
                        None if index == 0 => self.argument_label(),
                        None => self.label(""),
                    };
                    self.names.values.insert(argument, ValueName { label, member: None });
                }
            }
            for op in block.operations(cx) {
                self.name_operation(op);
                self.nested.extend(op.regions(cx));
            }
        }
    }

    fn name_operation(&mut self, op: Operation) {
        let (cx, results) = (self.cx, op.results(self.cx));
        // A result that has a name starts a group, and so does the first.
        let mut groups: SmallVec<[(usize, Option<Label>); 2]> = smallvec![(0, None)];
        if !self.generic && op.outgrows_format(cx) {
            self.names.in_generic_form.insert(op);
        }
        if let Some(hints) = self.hints(op) {
            if let Some(name_all) = hints.names_by_place() {
                self.ask(op, name_all);
            }
            if hints.needs_generic_form(cx) {
                self.names.in_generic_form.insert(op);
            }
            hints.block_names(cx, &mut |block, hint| {
                _ = self.names.blocks.insert(block, sanitize(hint).into_owned())
            });
            hints.result_names(cx, &mut |value, hint| match value.definition(cx) {
                Definition::Result(owner, 0) if owner == op => groups[0].1 = Some(self.label(hint)),
                Definition::Result(owner, index) if owner == op => {
                    groups.push((index, Some(self.label(hint))))
                }
                _ => panic!("'{}' named a value that is not its result", op.name(cx)),
            });
        } else if let Some(def) = op.def(cx).filter(|_| !self.generic && !results.is_empty()) {
            for (index, hint) in def.result_names(cx, op) {
                match index {
                    0 => groups[0].1 = Some(self.label(hint)),
                    _ => groups.push((index, Some(self.label(hint)))),
                }
            }
        }
        if results.is_empty() {
            return;
        }
        if let (&[result], &[(_, label)]) = (results, &*groups) {
            let label = label.or_else(|| self.suggested_label(result));
            let label = label.unwrap_or_else(|| self.label(""));
            return self.names.values.insert(result, ValueName { label, member: None });
        }
        groups.sort_by_key(|group| group.0);
        for (index, &(start, label)) in groups.iter().enumerate() {
            let label = label
                .or_else(|| self.suggested_label(results[start]))
                .unwrap_or_else(|| self.label(""));
            let members =
                &results[start..groups.get(index + 1).map_or(results.len(), |next| next.0)];
            for (&value, place) in members.iter().zip(1..) {
                self.names.values.insert(
                    value,
                    ValueName {
                        label,
                        member: NonZeroU32::new(place).filter(|_| members.len() > 1),
                    },
                );
            }
        }
    }

    fn suggested_label(&mut self, value: Value) -> Option<Label> {
        let hint = self.suggested.iter().find_map(|(_, names)| names.get(&value))?;
        Some(self.label(hint))
    }

    fn name_value(&mut self, value: Value, hint: &str) {
        let label = self.label(hint);
        self.names.values.insert(value, ValueName { label, member: None });
    }

    /// A label like `hint` that is free here, or the next number if `hint` is empty.
    fn label(&mut self, hint: &str) -> Label {
        if hint.is_empty() {
            return Label::Number(advance(&mut self.next.value));
        }
        self.claim(Spelled::of(self.cx, &sanitize(hint)))
    }

    fn argument_label(&mut self) -> Label {
        let number = advance(&mut self.next.argument) as usize;
        for number in self.arguments.len()..=number {
            self.arguments.push(Spelled::of(self.cx, &format!("arg{number}")));
        }
        self.claim(self.arguments[number])
    }

    fn claim(&mut self, wanted: Spelled) -> Label {
        let (cx, mut name) = (self.cx, wanted);
        while !self.taken.insert(name) {
            let spelled =
                |number| Identifier::new(cx, &format!("{}_{number}", wanted.stem.as_str(cx)));
            let suffix = NonZeroU32::new(advance(&mut self.next.conflict) + 1);
            name = Spelled { stem: wanted.number().map_or(wanted.stem, spelled), suffix };
        }
        self.history.push(name);
        Label::Text(name)
    }
}

fn advance(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

/// Makes `hint` a name that reads back, and that no number can clash with.
fn sanitize(hint: &str) -> Cow<'_, str> {
    let needs_prefix = hint.bytes().next().is_none_or(|first| first.is_ascii_digit());
    if !needs_prefix && hint.bytes().all(in_suffix) {
        return hint.into();
    }
    let mut name = String::from(if needs_prefix { "_" } else { "" });
    for byte in hint.bytes() {
        match byte {
            b' ' => name.push('_'),
            _ if in_suffix(byte) => name.push(char::from(byte)),
            _ => _ = write!(name, "{byte:X}"),
        }
    }
    name.into()
}
