//! Runs an op's format as a printer.

use super::directive::{self, FieldList};
use super::{Group, OpFormat, Part, Step, codec};
use crate::def::codec::is_ambiguous;
use crate::def::slots;
use crate::def::{Arity, OpDef, OpSyntax, Storage, Trait, Values, groups};
use crate::interfaces::FunctionOpInterface;
use crate::text::function::print_function;
use crate::text::{Operand, Printer, RegionOptions};
use crate::{Block, Context, NamedAttribute, Operation, Region, Type, Value};

impl Operation {
    /// Whether the op's format would leave out a value, which the generic form then has to keep.
    #[inline]
    pub(crate) fn outgrows_format(self, cx: &Context) -> bool {
        if cx.interned.has_typed_string.get() && self.may_lose_string_type(cx) {
            return true;
        }
        if cx.interned.has_mixed_types.get() && self.has_types_beyond_format(cx) {
            return true;
        }
        let Some(def) = self.def(cx).filter(|def| def.may_outgrow_format) else { return false };
        let OpSyntax::Format(format) = &def.syntax else { return false };
        let writer = Writer::new(cx, def, format, self);
        def.unwritten_properties(format).any(|index| writer.is_set(index))
            || def.optional_sources(format).any(|(from, to)| writer.misinfers(from, to))
            || writer.hides(&format.steps, true)
    }

    /// Whether its format takes types to be the same that are only compatible, as `tensor<4xi8>` and `tensor<?xi8>` are.
    #[cold]
    fn has_types_beyond_format(self, cx: &Context) -> bool {
        let infers = |def: &OpDef| match (def.code.syntax, &def.syntax) {
            (None, OpSyntax::Format(format)) => format.infers_results || !format.types.is_empty(),
            _ => false,
        };
        let mut types = self.operands(cx).iter().chain(self.results(cx)).map(|it| it.ty(cx));
        self.has_trait(cx, Trait::SameOperandsAndResultType)
            && self.def(cx).is_some_and(infers)
            && types.next().is_some_and(|first| types.any(|ty| ty != first))
    }
}

impl OpDef {
    /// Writes what follows the op's name.
    pub(crate) fn print(&'static self, op: Operation, p: &mut Printer<'_>) {
        match (self.code.syntax, &self.syntax) {
            (Some(hook), _) => (hook.print)(op, p),
            (None, OpSyntax::Format(format)) => {
                p.keeping_apart(|p| Writer::new(p.cx(), self, format, op).steps(p, &format.steps))
            }
            (None, OpSyntax::Function)
                if let Some(function) = op.interface::<dyn FunctionOpInterface>(p.cx()) =>
            {
                print_function(p, &*function)
            }
            (None, _) => {}
        }
    }
}

struct Writer<'c> {
    cx: &'c Context,
    def: &'static OpDef,
    format: &'static OpFormat,
    op: Operation,
    /// Each group of operands, if their sizes are stored: a format with many clauses asks for each several times.
    operands: Vec<&'c [Value]>,
}

impl<'c> Writer<'c> {
    #[inline]
    fn new(cx: &'c Context, def: &'static OpDef, format: &'static OpFormat, op: Operation) -> Self {
        let operands = def.operands.sizes.map_or_else(Vec::new, |_| {
            let all = op.operands(cx);
            let ranges = groups::ranges(&def.operands, cx, op.slots(cx), all.len());
            ranges.map(|range| &all[range]).collect()
        });
        Self { cx, def, format, op, operands }
    }

    #[inline]
    fn values(&self, which: Values) -> &'c [Value] {
        match which {
            Values::Operand(index) if let Some(values) = self.operands.get(index) => values,
            _ => self.def.values(self.cx, self.op, which),
        }
    }

    fn types(&self, values: &'c [Value]) -> impl Iterator<Item = Type> + use<'c> {
        let cx = self.cx;
        values.iter().map(move |value| value.ty(cx))
    }

    /// The inner lists of a list of lists.
    #[inline]
    fn lists(&self, which: Values) -> Option<impl Iterator<Item = &'c [Value]>> {
        let Arity::Nested(slot) = self.def.arity(which) else { return None };
        Some(groups::split(
            self.values(which),
            groups::sizes(self.cx, self.op.slots(self.cx)[slot]),
        ))
    }

    fn regions(&self, first: usize) -> &'c [Region] {
        declared(self.op.regions(self.cx), first, self.def.regions[first].arity)
    }

    fn successors(&self, first: usize) -> &'c [Block] {
        declared(self.op.successors(self.cx), first, self.def.successors[first].arity)
    }

    fn steps(&self, p: &mut Printer<'_>, steps: &[Step]) {
        let (cx, op) = (self.cx, self.op);
        let is_hook = |step: &Step| matches!(step, Step::Custom(_));
        p.steps(steps, is_hook, |p, step| match *step {
            Step::Literal("<") if p.ends_in_bare_name() => p.text(" <"),
            Step::Literal(text) => p.text(text),
            Step::Space => p.text(" "),
            Step::Newline => p.newline(),
            Step::Operands(which) => self.list(p, which, |p, value| p.operand(value)),
            Step::Types(which) | Step::TypeOfClass(which, ..) => {
                self.list(p, which, |p, value| p.ty(value.ty(cx)))
            }
            Step::StrippedType(which, def) => {
                self.list(p, which, |p, value| def.print_stripped_type(p, value.ty(cx)))
            }
            Step::FunctionalType(inputs, results) => {
                p.functional_type(
                    self.types(self.values(inputs)),
                    self.types(self.values(results)),
                );
            }
            Step::Slot(index, ref codec) | Step::OptionalSlot(index, ref codec) => {
                let def = &self.def.slots[index];
                if let Some(value) = op.slots(cx)[index].or_else(|| {
                    slots::absent_value(def, cx).filter(|_| matches!(step, Step::Slot(..)))
                }) {
                    codec::print(codec, p, value);
                }
            }
            Step::Flag(_) => {}
            Step::Region(first) => self.write_regions(p, self.regions(first)),
            Step::Regions => self.write_regions(p, op.regions(cx)),
            Step::Successor(first) => {
                p.comma_separated(self.successors(first), |p, &block| p.successor(block))
            }
            Step::Successors => {
                p.comma_separated(op.successors(cx), |p, &block| p.successor(block))
            }
            Step::AttrDict | Step::AttrDictWithKeyword if self.has_nothing_left() => {}
            Step::AttrDict => dictionary(p, " {", &self.attributes(), "}"),
            Step::AttrDictWithKeyword => dictionary(p, " attributes {", &self.attributes(), "}"),
            Step::PropDict => {
                p.text(" ");
                dictionary(p, "<{", &self.properties(), "}>");
            }
            Step::Custom(ref custom) => directive::print(
                custom,
                p,
                self.fields(&custom.outputs),
                self.fields(&custom.inputs),
            ),
            Step::Group(ref group) => {
                let is_taken = self.holds_any(&group.anchors) != group.inverted;
                self.steps(p, if is_taken { &group.steps } else { &group.otherwise })
            }
            Step::OiList(ref clauses) => {
                for clause in clauses.iter().filter(|clause| self.holds_any(&clause.anchors)) {
                    p.keeping_apart(|p| self.steps(p, &clause.steps));
                }
            }
        });
    }

    fn list(&self, p: &mut Printer<'_>, which: Values, print: impl Fn(&mut Printer<'_>, Value)) {
        let flat = |p: &mut Printer<'_>, values: &[Value]| {
            p.comma_separated(values, |p, &value| print(p, value))
        };
        match self.lists(which) {
            None => flat(p, self.values(which)),
            Some(lists) => p.comma_separated(lists, |p, values| {
                p.text("(");
                flat(p, values);
                p.text(")");
            }),
        }
    }

    fn write_regions(&self, p: &mut Printer<'_>, regions: &[Region]) {
        // The parser supplies the one block of such a region, and perhaps its terminator.
        let is_single = self.def.has_trait(Trait::SingleBlock);
        let options = RegionOptions::new()
            .terminator(self.def.checklist.terminator.is_none())
            .empty_block(!is_single);
        p.comma_separated(regions, |p, &region| p.region(region, options));
    }

    fn is_set(&self, index: usize) -> bool {
        slots::is_set(&self.def.slots[index], self.cx, self.op.slots(self.cx)[index])
    }

    /// Whether the parser, which has only the optional `source` to go by, would find no type for `target`, or make up
    /// a result.
    fn misinfers(&self, source: Values, target: Values) -> bool {
        match [source, target].map(|it| self.values(it).is_empty()) {
            [true, false] => true,
            [false, true] => matches!(target, Values::Result(_)),
            _ => false,
        }
    }

    /// Whether the op has something whose step, among these, is not written, or does not say all of it.
    fn hides(&self, steps: &[Step], are_written: bool) -> bool {
        let in_group = |group: &Group| {
            let is_taken = self.holds_any(&group.anchors) != group.inverted;
            self.hides(&group.steps, are_written && is_taken)
                || self.hides(&group.otherwise, are_written && !is_taken)
        };
        let gains_block = |regions: &[Region]| {
            self.def.supplies_block() && regions.iter().any(|region| region.is_empty(self.cx))
        };
        steps.iter().any(|step| match *step {
            Step::Group(ref group) => in_group(group),
            Step::OiList(ref clauses) => clauses.iter().any(in_group),
            _ if !are_written => step.parts().any(|part| self.holds_any(&[part])),
            Step::Slot(index, ref codec) | Step::OptionalSlot(index, ref codec) => {
                let absent = || slots::absent_value(&self.def.slots[index], self.cx);
                is_ambiguous(codec, None)
                    && (self.op.slots(self.cx)[index].or_else(absent))
                        .is_some_and(|value| is_ambiguous(codec, Some((self.cx, value))))
            }
            Step::Custom(ref custom) => {
                directive::loses(custom, self.cx, || self.fields(&custom.outputs))
            }
            Step::Region(first) => gains_block(self.regions(first)),
            Step::Regions => gains_block(self.op.regions(self.cx)),
            _ => false,
        })
    }

    fn holds_any(&self, anchors: &[Part]) -> bool {
        let cx = self.cx;
        anchors.iter().any(|part| match *part {
            Part::Operands(which) | Part::Types(which) => match self.lists(which) {
                Some(mut lists) => lists.next().is_some(),
                None => !self.values(which).is_empty(),
            },
            Part::Slot(index) => self.is_set(index),
            Part::Region(first) if self.def.regions[first].arity == Arity::One => {
                self.regions(first).iter().any(|region| !region.is_empty(cx))
            }
            Part::Region(first) => !self.regions(first).is_empty(),
            Part::Regions => !self.op.regions(cx).is_empty(),
            Part::Successor(first) => !self.successors(first).is_empty(),
            Part::Successors => !self.op.successors(cx).is_empty(),
            Part::AttrDict => !self.attributes().is_empty(),
            Part::PropDict => !self.properties().is_empty(),
            Part::Text(_) => false,
        })
    }

    /// The slots that say something and that no step writes.
    fn unwritten(&self, wanted: impl Fn(&Storage) -> bool) -> impl Iterator<Item = NamedAttribute> {
        self.op.filled_slots(self.cx).filter_map(move |(index, entry)| {
            let def = &self.def.slots[index];
            let is_left = !self.format.elided.contains(&index) && wanted(&def.storage);
            (is_left && slots::is_set(def, self.cx, Some(entry.value))).then_some(entry)
        })
    }

    /// Whether `attr-dict` is plainly empty, as it is for most ops.
    #[inline]
    fn has_nothing_left(&self) -> bool {
        self.format.elided.len() == self.def.slots.len()
            && self.op.discardable_attributes(self.cx).is_empty()
    }

    /// The entries of `attr-dict`.
    fn attributes(&self) -> Vec<NamedAttribute> {
        let mut entries = self.op.discardable_attributes(self.cx).to_vec();
        if !self.format.has_prop_dict && self.format.elided.len() < self.def.slots.len() {
            entries.extend(self.unwritten(|storage| !matches!(storage, Storage::Property(_))));
        }
        self.sorted(entries)
    }

    /// The entries of `prop-dict`.
    fn properties(&self) -> Vec<NamedAttribute> {
        self.unwritten(|_| true).collect()
    }

    fn sorted(&self, mut entries: Vec<NamedAttribute>) -> Vec<NamedAttribute> {
        NamedAttribute::sort(&mut entries, self.cx);
        entries
    }

    fn fields(&self, parts: &[Part]) -> FieldList {
        let (cx, op) = (self.cx, self.op);
        let operands = |values: &'c [Value]| values.iter().copied().map(Operand::from);
        let mut list = FieldList::default();
        for part in parts {
            match *part {
                Part::Operands(which) => match self.lists(which) {
                    Some(lists) => {
                        list.put_nested(lists.map(|values| operands(values).collect()).collect())
                    }
                    None => list.put(operands(self.values(which))),
                },
                Part::Types(which) => match self.lists(which) {
                    Some(lists) => {
                        list.put_nested(lists.map(|values| self.types(values).collect()).collect())
                    }
                    None => list.put(self.types(self.values(which))),
                },
                Part::Slot(index) => list.put(op.slots(cx)[index]),
                Part::Region(first) => list.put(self.regions(first).iter().copied()),
                Part::Regions => list.put(op.regions(cx).iter().copied()),
                Part::Successor(first) => list.put(self.successors(first).iter().copied()),
                Part::Successors => list.put(op.successors(cx).iter().copied()),
                Part::AttrDict => list.put(self.attributes()),
                Part::PropDict => list.put(self.properties()),
                Part::Text(text) => list.put([text]),
            }
        }
        list
    }
}

/// The regions or successors that the declaration at `first` stands for.
fn declared<T>(all: &[T], first: usize, arity: Arity) -> &[T] {
    let rest = all.get(first..).unwrap_or_default();
    if arity == Arity::One { &rest[..rest.len().min(1)] } else { rest }
}

fn dictionary(p: &mut Printer<'_>, open: &str, entries: &[NamedAttribute], close: &str) {
    if !entries.is_empty() {
        p.text(open);
        p.comma_separated(entries, |p, &entry| p.named_attribute(entry));
        p.text(close);
    }
}
