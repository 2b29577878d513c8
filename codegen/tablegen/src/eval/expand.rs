//! Loops and multiclasses. Their bodies are evaluated once, into prototypes, and each iteration
//! or `defm` copies those with its variables substituted.

use std::sync::Arc;

use super::arguments::Arguments;
use super::budget::Work;
use super::fold::Context;
use super::resolve::{Binding, Bindings, Env};
use super::scope::Owner;
use super::{Evaluator, Result, error};
use crate::store::{Check, Kind, Op, RecordId, RecordKind, Slice, Symbol, TypeId, ValueId};
use crate::syntax::{Rule, Syntax};
use crate::{Span, index};

// The steps that it takes to enter a loop, to go round it once, and to copy an entry.
const LOOP_STEPS: usize = 4;
const ITERATION_STEPS: usize = 2;
const ENTRY_STEPS: usize = 4;

#[derive(Clone)]
pub(super) enum Entry {
    Record(RecordId),
    Check(Check),
    Loop(Loop),
}

#[derive(Clone)]
pub(super) struct Loop {
    pub span: Span,
    /// Absent in the branch of an `if`.
    pub variable: Option<Symbol>,
    pub list: ValueId,
    pub body: Vec<Entry>,
}

#[derive(Clone)]
pub(super) struct Multiclass {
    pub record: RecordId,
    body: Arc<Vec<Entry>>,
}

/// The state of one expansion.
struct Expansion {
    bindings: Bindings,
    /// The variables of the loops, by the names that fields would have.
    namesakes: Vec<(Symbol, ValueId)>,
    /// Whether nothing encloses it that could bind more variables.
    outermost: bool,
    /// Collects the copies. Without it they are defined at once.
    output: Option<Vec<Entry>>,
}

impl Evaluator<'_> {
    /// Hands an entry to the loop or multiclass that encloses it, or else carries it out.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Result {
        if let Some(enclosing) = self.loops.last_mut() {
            enclosing.body.push(entry);
            return Ok(());
        }
        match entry {
            Entry::Loop(unrolled) => {
                let outermost = self.multiclass.is_none();
                let output = (!outermost).then(Vec::new);
                let mut expansion = Expansion {
                    bindings: Bindings::new(),
                    namesakes: Vec::new(),
                    outermost,
                    output,
                };
                self.unroll(&unrolled, &mut expansion)?;
                self.extend_multiclass(expansion.output.into_iter().flatten());
            }
            _ if self.multiclass.is_some() => self.extend_multiclass([entry]),
            Entry::Record(record) => self.define(record)?,
            Entry::Check(check) => self.run_check(check, None)?,
        }
        Ok(())
    }

    fn extend_multiclass(&mut self, entries: impl IntoIterator<Item = Entry>) {
        if let Some(current) = self.multiclass.and_then(|name| self.multiclasses.get_mut(&name)) {
            Arc::make_mut(&mut current.body).extend(entries);
        }
    }

    /// Copies entries. A record that is not in a loop remembers the `defm` that copied it.
    fn expand(&mut self, body: &[Entry], expansion: &mut Expansion, defm: Option<Span>) -> Result {
        for entry in body {
            let copy = match entry {
                Entry::Loop(inner) => {
                    self.unroll(inner, expansion)?;
                    continue;
                }
                Entry::Check(check) => {
                    let bindings = self.fresh_bindings(expansion, ENTRY_STEPS)?;
                    Entry::Check(self.resolve_check(*check, &Env::new(&bindings, None))?)
                }
                Entry::Record(prototype) => {
                    let mut bindings = self.fresh_bindings(expansion, ENTRY_STEPS)?;
                    // As in LLVM, a variable stands in for a field of its name. Here that must have no value.
                    for &(name, item) in &expansion.namesakes {
                        if self.is_blank_field(*prototype, name) {
                            bindings.push(Binding::variable(name, item));
                        }
                    }
                    let mut copy = self.store.record(*prototype).clone();
                    copy.spans.reserve_exact(defm.is_some().into());
                    copy.spans.extend(defm);
                    let copy = self.add_record(copy)?;
                    self.resolve_record(copy, &Env::new(&bindings, Some(copy)))?;
                    Entry::Record(copy)
                }
            };
            match (&mut expansion.output, copy) {
                (Some(output), copy) => {
                    self.store.record_bytes += 2 * size_of::<Entry>();
                    output.push(copy);
                }
                (None, Entry::Record(record)) => self.define(record)?,
                (None, Entry::Check(check)) => self.run_check(check, None)?,
                (None, Entry::Loop(_)) => unreachable!("a loop is unrolled above"),
            }
        }
        Ok(())
    }

    fn is_blank_field(&mut self, record: RecordId, name: Symbol) -> bool {
        self.store.find_field(record, name).is_some_and(|field| {
            match self.store.kind(field.value) {
                Kind::Bits(bits, _) => {
                    self.store.items[bits].iter().all(|&bit| bit == ValueId::UNSET)
                }
                _ => field.value == ValueId::UNSET,
            }
        })
    }

    fn unroll(&mut self, unrolled: &Loop, expansion: &mut Expansion) -> Result {
        let list = self.loop_list(unrolled, expansion)?;
        let Some(items) = self.store.list_items(list) else {
            if expansion.outermost {
                let list = self.store.brief(list);
                let message = format!("attempting to loop over '{list}', expected a list");
                return Err(error(unrolled.span, message));
            }
            // The list waits for an enclosing variable, so the loop itself is copied.
            let outer = expansion.output.replace(Vec::new());
            self.expand(&unrolled.body, expansion, None)?;
            let body = std::mem::replace(&mut expansion.output, outer).unwrap_or_default();
            self.store.record_bytes += 4 * size_of::<Entry>();
            expansion.output.get_or_insert_default().push(Entry::Loop(Loop {
                list,
                body,
                ..*unrolled
            }));
            return Ok(());
        };
        if items.len() > 1 {
            let work = self.least_work(items.len(), &unrolled.body);
            self.allow_work(work)?;
        }
        let (outer, outer_loops) = (expansion.bindings.len(), expansion.namesakes.len());
        let symbols = &self.store.symbols;
        let spelt = unrolled.variable.and_then(|own| symbols.find(symbols.name(own)));
        for index in 0..items.len() {
            self.spend(ITERATION_STEPS)?;
            let item = self.store.items[items][index];
            expansion.bindings.extend(unrolled.variable.map(|name| Binding::variable(name, item)));
            expansion.namesakes.extend(spelt.map(|name| (name, item)));
            self.expand(&unrolled.body, expansion, None)?;
            expansion.bindings.truncate(outer);
            expansion.namesakes.truncate(outer_loops);
        }
        Ok(())
    }

    /// The work that a loop is certain to take, by the lists whose lengths are already known.
    fn least_work(&mut self, iterations: usize, body: &[Entry]) -> Work {
        let steps = |steps| Work { steps, records: 0 };
        let mut each = steps(ITERATION_STEPS);
        self.store.steps += body.len();
        for entry in body {
            each = each.plus(match entry {
                Entry::Record(_) => Work { steps: ENTRY_STEPS, records: 1 },
                Entry::Check(_) => steps(ENTRY_STEPS),
                Entry::Loop(inner) => match self.store.list_items(inner.list).map(Slice::len) {
                    Some(len @ 1..) => steps(LOOP_STEPS).plus(self.least_work(len, &inner.body)),
                    _ => steps(LOOP_STEPS),
                },
            });
        }
        each.times(iterations)
    }

    /// Bindings remember what they were resolved to, so each substitution needs its own.
    fn fresh_bindings(&mut self, expansion: &Expansion, steps: usize) -> Result<Bindings> {
        self.spend(steps + expansion.bindings.len() / 2)?;
        Ok(expansion.bindings.clone())
    }

    fn loop_list(&mut self, unrolled: &Loop, expansion: &Expansion) -> Result<ValueId> {
        let bindings = self.fresh_bindings(expansion, LOOP_STEPS)?;
        let env = Env::new(&bindings, None);
        let list = self.resolve(unrolled.list, &env)?;
        let Kind::Op { op: Op::If, site, operands } = self.store.kind(list) else {
            return Ok(list);
        };
        if !expansion.outermost {
            return Ok(list);
        }
        // The condition can wait no longer, but the branches can until their records are finished.
        let [waiting, then, otherwise] = [0, 1, 2].map(|index| self.store.items[operands][index]);
        let condition = self.resolve(waiting, &env.last_pass())?;
        if condition == waiting {
            let condition = self.store.brief(condition);
            let message =
                format!("unable to resolve if condition '{condition}' at end of containing scope");
            return Err(error(unrolled.span, message));
        }
        let ty = self.store.ty(list);
        self.apply(Op::If, site, ty, &[condition, then, otherwise], Context::default())
    }

    pub(super) fn multiclass(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let name_node = parts.expect();
        let name = self.identifier(name_node)?;
        if self.multiclasses.contains_key(&name) {
            let message = format!("multiclass '{}' already defined", name_node.text());
            return Err(error(name_node.span(), message));
        }
        let record = self.new_template(RecordKind::Multiclass, name, name_node.span())?;
        self.multiclasses.insert(name, Multiclass { record, body: Arc::default() });
        self.note_definition(index::Kind::Multiclass, name_node.span(), node, Some(record));
        self.multiclass = Some(name);
        self.scoped(Owner::Record(record), |this| {
            this.record = Some(record);
            this.declare_params(record, parts.expect())?;
            let parents = parts.expect().children();
            let inherits = !parents.is_empty();
            for parent in parents {
                let own_name = this.store.record(record).name_value;
                let entries = this.instantiate_multiclass(parent, own_name, false, None)?;
                this.extend_multiclass(entries);
            }
            this.record = None;
            this.multiclass_body(inherits)
        })?;
        self.multiclass = None;
        self.warn_about_unused_params(record)
    }

    fn multiclass_body(&mut self, inherits: bool) -> Result {
        let open = self.reader.span();
        if inherits && self.reader.eat(";") {
            return Ok(());
        }
        if !self.reader.eat("{") {
            return Err(self.reader.expected(if inherits { "'{' or ';'" } else { "'{'" }).into());
        }
        if self.reader.is_at("}") {
            return Err(error(self.reader.span(), "multiclass must contain at least one def"));
        }
        self.rest_of_block(open)?;
        self.refuse_semicolon("A multiclass")
    }

    /// The entries of the multiclass that `parent` names, with `name` for its `NAME`.
    fn instantiate_multiclass(
        &mut self,
        parent: Syntax<'_>,
        name: ValueId,
        outermost: bool,
        defm: Option<Span>,
    ) -> Result<Vec<Entry>> {
        let mut parts = parent.children();
        let name_node = parts.expect();
        let symbol = self.identifier(name_node)?;
        let Some(Multiclass { record, body }) = self.multiclasses.get(&symbol).cloned() else {
            let message = format!("Couldn't find multiclass '{}'", name_node.text());
            return Err(error(name_node.span(), message));
        };
        self.note_record(name_node, record);
        let Arguments { slots, values } = self.arguments(record, name_node, parts.next())?;
        let bindings = self.bind(record, &slots, &values, Some(name));
        let mut expansion =
            Expansion { bindings, namesakes: Vec::new(), outermost, output: Some(Vec::new()) };
        self.expand(&body, &mut expansion, defm)?;
        Ok(expansion.output.unwrap_or_default())
    }

    pub(super) fn defm(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let name_node = parts.eat(Rule::object_name);
        let written = name_node.map_or_else(|| node.first_token(), Syntax::span);
        self.note_definition(index::Kind::Defm, written, node, None);
        let name = match self.object_name(name_node)? {
            Some(name) => name,
            None => {
                let name = self.next_anonymous_name();
                let name = self.store.anonymous_name(name);
                self.prefix_with_multiclass_name(name, node.first_token())?
            }
        };
        let outermost = self.multiclass.is_none() && self.loops.is_empty();
        let mut entries = Vec::new();
        // Multiclasses come first. From the first class on, all are classes.
        let mut in_classes = false;
        for (index, parent) in parts.expect().children().enumerate() {
            let name_node = parent.first();
            let symbol = self.identifier(name_node)?;
            in_classes |= index > 0 && self.store.symbols.meanings(symbol).class.is_some();
            if in_classes {
                let parent = self.parent(parent)?;
                self.for_each_record(&entries, &|this, record| this.inherit(record, &parent))?;
            } else {
                let defm = Some(name_node.span());
                entries.extend(self.instantiate_multiclass(parent, name, outermost, defm)?);
            }
        }
        for entry in entries {
            self.for_each_record(std::slice::from_ref(&entry), &Self::apply_lets)?;
            self.add_entry(entry)?;
        }
        Ok(())
    }

    fn for_each_record(
        &mut self,
        entries: &[Entry],
        action: &impl Fn(&mut Self, RecordId) -> Result,
    ) -> Result {
        entries.iter().try_for_each(|entry| match entry {
            Entry::Record(record) => action(self, *record),
            Entry::Loop(inner) => self.for_each_record(&inner.body, action),
            Entry::Check(_) => self.spend(1),
        })
    }

    fn current_multiclass(&self) -> Option<RecordId> {
        self.multiclass.map(|name| self.multiclasses[&name].record)
    }

    /// The name of a `def` or `defm`, unless it has none.
    pub(super) fn object_name(&mut self, node: Option<Syntax<'_>>) -> Result<Option<ValueId>> {
        let Some(node) = node else { return Ok(None) };
        self.record = self.current_multiclass();
        let name = self.name(node.check()?)?;
        self.record = None;
        if name == ValueId::UNSET {
            return Ok(None);
        }
        if self.store.ty(name) != TypeId::STRING {
            let message = format!("Record name '{}' is not a string!", self.store.brief(name));
            return Err(error(node.span(), message));
        }
        self.prefix_with_multiclass_name(name, node.span()).map(Some)
    }

    /// In a multiclass, a name that does not use `NAME` starts with it.
    fn prefix_with_multiclass_name(&mut self, name: ValueId, span: Span) -> Result<ValueId> {
        let Some(multiclass) = self.current_multiclass() else { return Ok(name) };
        self.spend(self.store.node(name).size as usize)?;
        if self.store.mentions(name, self.name_variable(multiclass)) {
            return Ok(name);
        }
        let prefix = self.store.record(multiclass).name_value;
        self.apply_at(span, Op::StrConcat, TypeId::STRING, &[prefix, name])
    }
}
