//! MLIR's names for values and blocks.

use std::borrow::Cow;
use std::fmt::Write;
use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::interfaces::OpAsmOpInterface;
use crate::ir::ValueTable;
use crate::text::lexer::in_suffix;
use crate::{Block, Context, Definition, Identifier, InterfaceRef, Operation, Region, Value};

#[derive(Default)]
pub(super) struct Names {
    pub values: ValueTable<ValueName>,
    /// The blocks that are not `^bbN`.
    pub blocks: FxHashMap<Block, String>,
    /// The operations whose custom form would lose something.
    pub in_generic_form: FxHashSet<Operation>,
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
    Text(Identifier),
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
    taken: FxHashSet<Identifier>,
    history: Vec<Identifier>,
    /// `arg0`, `arg1` and so on, interned once.
    arguments: Vec<Identifier>,
    /// The regions of the operations just named.
    nested: Vec<Region>,
    root: Operation,
    /// The kinds of operation that have been asked for names throughout the root, and what they have suggested.
    asked: FxHashSet<&'cx str>,
    suggested: FxHashMap<Value, String>,
}

impl Names {
    pub fn of(cx: &Context, root: Operation, generic: bool) -> Self {
        let (names, next, taken, history, arguments, nested, asked, suggested) = Default::default();
        let mut namer = Namer {
            cx,
            generic,
            names,
            next,
            taken,
            history,
            arguments,
            nested,
            root,
            asked,
            suggested,
        };
        let mut pending: Vec<_> =
            root.regions(cx).iter().map(|&region| (region, Counters::default(), 0)).collect();
        namer.name_operation(root);
        // Taking the last region first shows in the numbers of the generic form.
        while let Some((region, counters, inherited)) = pending.pop() {
            if !generic {
                namer.next = counters;
            }
            for name in namer.history.drain(inherited..) {
                namer.taken.remove(&name);
            }
            namer.name_region(region);
            pending.extend(
                namer.nested.drain(..).map(|region| (region, namer.next, namer.history.len())),
            );
        }
        namer.names
    }
}

impl Namer<'_> {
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
        if let Some(hints) = self.hints(op) {
            if self.asked.insert(op.name(cx)) {
                hints.names_throughout(cx, self.root, &mut |value, hint| {
                    self.suggested.insert(value, hint.into());
                });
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
        let hint = self.suggested.get(&value)?.clone();
        Some(self.label(&hint))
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
        self.claim(Identifier::new(self.cx, &sanitize(hint)))
    }

    fn argument_label(&mut self) -> Label {
        let number = advance(&mut self.next.argument) as usize;
        if number == self.arguments.len() {
            self.arguments.push(Identifier::new(self.cx, &format!("arg{number}")));
        }
        self.claim(self.arguments[number])
    }

    fn claim(&mut self, wanted: Identifier) -> Label {
        let mut name = wanted;
        while !self.taken.insert(name) {
            name = Identifier::new(
                self.cx,
                &format!("{}_{}", wanted.as_str(self.cx), advance(&mut self.next.conflict)),
            );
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
