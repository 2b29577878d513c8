//! Operations, their operands and their attribute dictionaries.

use super::names::{Label, Names, ValueName};
use super::{Printer, RegionOptions};
use crate::Attribute;
use crate::Element;
use crate::attributes::AttrData;
use crate::def::{Codec, Storage};
use crate::interfaces::OpAsmOpInterface;
use crate::text::Operand;
use crate::{NamedAttribute, Operation, Value};

impl Printer<'_> {
    /// Chooses the names of all values and blocks in `scope`, of which `shown` is to be printed.
    pub(crate) fn name_values_in(&mut self, scope: Operation, shown: Operation) {
        let spread = super::spread::choose(self.cx, shown);
        self.names = Names::of(self.cx, scope, self.options.generic, spread);
    }

    /// Writes `op` with its result names and, if locations are printed, its location.
    pub fn operation(&mut self, op: Operation) {
        let cx = self.cx;
        if self.options.debug_info && self.is_surveying() {
            self.survey_op_location(op.location(cx));
        }
        if self.needs_survey() || self.is_no_news(op) {
            return;
        }
        self.result_names(op);
        let is_custom = !self.options.generic && !self.is_in_generic_form(op);
        match op.def(cx).filter(|def| def.has_syntax() && is_custom) {
            Some(def) => {
                self.text(short_name(def.name, self.default_dialect).unwrap_or(def.name));
                def.print(op, self);
            }
            None if self.is_surveying() => self.visit_generic(op),
            None => self.generic(op),
        }
        if self.options.debug_info && !self.is_surveying() {
            self.text(" ");
            self.location(op.location(cx));
        }
    }

    /// Whether the custom form of `op` would lose something. Naming finds that out, but a survey skips most ops.
    pub(super) fn is_in_generic_form(&self, op: Operation) -> bool {
        if !self.is_surveying() {
            return self.names.is_in_generic_form(op);
        }
        let hints = op.interface::<dyn OpAsmOpInterface>(self.cx);
        op.outgrows_format(self.cx) || hints.is_some_and(|it| it.needs_generic_form(self.cx))
    }

    fn result_names(&mut self, op: Operation) {
        let mut rest = op.results(self.cx);
        while let Some(first) = rest.first() {
            let name = |value: &Value| self.names.value(*value);
            let size = 1 + rest[1..]
                .iter()
                .take_while(|value| {
                    name(value).is_some_and(|name| name.member.is_some_and(|place| place.get() > 1))
                })
                .count();
            self.label(name(first));
            if size > 1 {
                self.text(":");
                self.number(size as u64);
            }
            rest = &rest[size..];
            self.text(if rest.is_empty() { " = " } else { ", " });
        }
    }

    fn generic(&mut self, op: Operation) {
        let cx = self.cx;
        self.generic_head(op);
        if !op.regions(cx).is_empty() {
            self.text(" (");
            self.comma_separated(op.regions(cx), |p, &region| {
                p.region(region, RegionOptions::new().empty_block(true))
            });
            self.text(")");
        }
        if op.def(cx).is_some_and(|def| !def.has_properties) {
            self.attr_dict(op, &[]);
        } else {
            self.attr_dict_entries(op.discardable_attributes(cx).iter().copied());
        }
        self.text(" : ");
        self.functional_type(op.operand_types(cx), op.result_types(cx));
    }

    fn generic_head(&mut self, op: Operation) {
        let cx = self.cx;
        self.string(op.name(cx));
        self.text("(");
        self.operands(op.operands(cx));
        self.text(")");
        if !op.successors(cx).is_empty() {
            self.text("[");
            self.comma_separated(op.successors(cx), |p, &block| p.successor(block));
            self.text("]");
        }
        if let Some(properties) = op.unregistered_properties(cx) {
            self.text(" <");
            self.attribute(properties);
            self.text(">");
        }
        let Some(def) = op.def(cx).filter(|def| def.has_properties) else { return };
        // A unit property that is not set is stored as nothing, and written as `false`.
        let is_unit = |index: usize| def.slots[index].storage == Storage::Property(Codec::Unit);
        let entries = op.kind(cx).slots.iter().filter_map(|&(name, index)| {
            let value =
                op.slots(cx)[index].or_else(|| is_unit(index).then_some(Attribute::FALSE))?;
            Some(NamedAttribute { name, value })
        });
        self.entries(" <{", entries, "}>");
    }

    /// Shows the parts of `op` in the order in which MLIR looks for aliases, which decides their numbers.
    fn visit_generic(&mut self, op: Operation) {
        let cx = self.cx;
        for &region in op.regions(cx) {
            self.region(region, RegionOptions::new());
        }
        self.types(op.operand_types(cx).chain(op.result_types(cx)));
        self.attr_dict(op, &[]);
        if let Some(properties) = op.unregistered_properties(cx)
            && self.needs_own_aliases(properties)
        {
            self.attribute(properties);
        }
    }

    /// MLIR makes no alias for what only the properties of an unknown op hold. That would not read back for a location
    /// whose alias is defined after the ops, nor for a long chain of debug information.
    fn needs_own_aliases(&self, properties: Attribute) -> bool {
        const MOST_LINKS: usize = 48;
        let (cx, mut pending, mut links) = (self.cx, vec![Element::Attribute(properties)], 0);
        while let Some(element) = pending.pop() {
            let (is_link, is_location) = match element {
                Element::Attribute(it) => (
                    it.keeps_its_alias(cx) || matches!(it.storage(cx), AttrData::Opaque { .. }),
                    matches!(it.storage(cx), AttrData::Location(_)),
                ),
                Element::Type(_) => (false, false),
            };
            let before = pending.len();
            element.for_each_part(cx, |part| pending.push(part));
            links += usize::from(is_link && pending.len() > before);
            if links > MOST_LINKS || is_location && self.options.debug_info {
                return true;
            }
        }
        false
    }

    /// Writes the name of a value.
    pub fn operand(&mut self, operand: impl Into<Operand>) {
        self.value(operand.into().value());
    }

    /// Writes the names of values, separated by commas.
    pub fn operands(&mut self, operands: impl IntoIterator<Item = impl Into<Operand>>) {
        self.comma_separated(operands, Self::operand);
    }

    fn value(&mut self, value: Option<Value>) {
        let name = value.and_then(|value| self.names.value(value));
        self.label(name);
        if let Some(member) = name.and_then(|name| name.member) {
            self.text("#");
            self.number(u64::from(member.get() - 1));
        }
    }

    fn label(&mut self, name: Option<ValueName>) {
        let Some(name) = name else { return self.text("<<UNKNOWN SSA VALUE>>") };
        self.text("%");
        match name.label {
            Label::Number(number) => self.number(number.into()),
            Label::Text(name) => {
                self.text(name.stem.as_str(self.cx));
                if let Some(number) = name.number() {
                    self.text("_");
                    self.number(number.into());
                }
            }
        }
    }

    /// Writes ` {name = value, ...}` with the inherent and discardable attributes of `op` that are not in `elided`. If
    /// none is left it writes nothing, not even the space.
    pub fn attr_dict(&mut self, op: Operation, elided: &[&str]) {
        self.entries_of(" {", op, elided);
    }

    /// Like [`attr_dict`](Self::attr_dict), but writes ` attributes {name = value, ...}`.
    pub fn attr_dict_with_keyword(&mut self, op: Operation, elided: &[&str]) {
        self.entries_of(" attributes {", op, elided);
    }

    /// Writes ` {name = value, ...}`, or nothing for an empty list.
    pub fn attr_dict_entries(&mut self, entries: impl IntoIterator<Item = NamedAttribute>) {
        self.entries(" {", entries, "}");
    }

    fn entries_of(&mut self, open: &str, op: Operation, elided: &[&str]) {
        let cx = self.cx;
        self.entries(
            open,
            op.attributes(cx).filter(|entry| !elided.contains(&entry.name.as_str(cx))),
            "}",
        );
    }

    /// Writes `entries` between `open` and `close`, unless there are none.
    pub(crate) fn entries(
        &mut self,
        open: &str,
        entries: impl IntoIterator<Item = NamedAttribute>,
        close: &str,
    ) {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            self.text(open);
            self.comma_separated(entries, Self::named_attribute);
            self.text(close);
        }
    }
}

/// `name` less its dialect, if that is the default one and leaves no dot.
fn short_name<'n>(name: &'n str, default_dialect: &str) -> Option<&'n str> {
    let (dialect, rest) = name.split_at_checked(default_dialect.len())?;
    let short = rest.strip_prefix('.')?;
    (dialect == default_dialect && short.bytes().all(|byte| byte != b'.')).then_some(short)
}
