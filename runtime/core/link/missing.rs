//! Tells the user of a loaded dialect what goes without its hook.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::def::expr::Datum;
use crate::def::{Hole, modules, rules};
use crate::interfaces::FunctionOpInterface;
use crate::interfaces::function::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES, dictionaries, entries};
use crate::{Context, Diagnostic, Element, NamedAttribute, Operation, Severity};

impl Operation {
    /// One note for each hook that a [loaded](Context::load) dialect lacks and that this op or one inside it needs, at
    /// the first op that does.
    pub fn missing_hooks(self, cx: &Context) -> Vec<Diagnostic> {
        if modules(cx).all(|module| module.loaded.get().is_none()) {
            return Vec::new();
        }
        let mut left_out = FxHashMap::<_, Vec<_>>::default();
        let loaded = rules::modules(cx).filter(|(module, _)| module.loaded.get().is_some());
        for rule in
            loaded.flat_map(|(module, _)| module.rules()).filter(|rule| rule.is_canonicalization)
        {
            left_out.entry(rule.source.name).or_default().extend(rules::why_unused(cx, rule));
        }
        let mut survey =
            Survey { cx, op: self, said: FxHashSet::default(), left_out, notes: Vec::new() };
        let mut seen = FxHashSet::default();
        for op in self.walk(cx) {
            survey.op = op;
            if let Some(def) = op.def(cx).filter(|def| def.key.0.loaded.get().is_some()) {
                survey.holes(def.hooks.iter().copied());
            }
            survey.dialect_attributes();
            survey.canonicalizations();
            for element in op
                .elements(cx)
                .filter(|&element| seen.insert(element))
                .flat_map(|element| element.walk(cx))
            {
                match element {
                    Element::Type(ty) => survey.data(ty.into(), '!'),
                    Element::Attribute(attribute) => survey.data(attribute.into(), '#'),
                }
            }
        }
        survey.notes
    }
}

struct Survey<'c> {
    cx: &'c Context,
    op: Operation,
    said: FxHashSet<String>,
    /// Why canonicalizations are left out, by the name of their root.
    left_out: FxHashMap<&'static str, Vec<String>>,
    notes: Vec<Diagnostic>,
}

impl Survey<'_> {
    fn data(&mut self, data: Datum<'_>, sigil: char) {
        let cx = self.cx;
        match (data.def(cx), data.carried(cx)) {
            (Some(def), _) if def.module.loaded.get().is_some() => {
                self.holes(def.hooks.iter().copied())
            }
            (None, Some((name, mnemonic))) => {
                let mut modules = cx.dialect(name).into_iter().flat_map(|dialect| &dialect.modules);
                if modules.any(|module| module.loaded.get().is_some()) {
                    self.say(format!("no loaded file defines `{sigil}{name}.{mnemonic}`, so it is carried as text"));
                }
            }
            _ => {}
        }
    }

    fn dialect_attributes(&mut self) {
        let (cx, op) = (self.cx, self.op);
        self.checked_by("VerifyOpAttribute", op.discardable_attributes(cx));
        if op.interface::<dyn FunctionOpInterface>(cx).is_none() {
            return;
        }
        for (name, hook) in [
            (ARGUMENT_ATTRIBUTES, "VerifyArgumentAttribute"),
            (RESULT_ATTRIBUTES, "VerifyResultAttribute"),
        ] {
            let all = dictionaries(cx, op, name);
            for index in 0..all.map_or(0, <[_]>::len) {
                self.checked_by(hook, entries(cx, all, index));
            }
        }
    }

    /// Notes the hook of this trait for each loaded dialect that lacks it and owns one of `attributes`.
    fn checked_by(&mut self, hook: &str, attributes: &[NamedAttribute]) {
        let cx = self.cx;
        let owners = attributes.iter().filter_map(|it| it.name.as_str(cx).split_once('.'));
        let modules = owners.flat_map(|(dialect, _)| cx.modules_of(dialect));
        for module in modules.filter(|module| module.loaded.get().is_some()) {
            let holes = module.linked().tables.holes.iter();
            self.holes(holes.filter(|hole| hole.name.split(' ').next() == Some(hook)));
        }
    }

    fn canonicalizations(&mut self) {
        let name = self.op.name(self.cx);
        for note in self.left_out.remove(name).into_iter().flatten() {
            self.say(note);
        }
    }

    fn holes(&mut self, holes: impl Iterator<Item = &'static Hole>) {
        for Hole { name, meanwhile, .. } in holes.filter(|hole| hole.code.is_none()) {
            self.say(format!("the hook `{name}` is missing, so {meanwhile}"));
        }
    }

    fn say(&mut self, message: String) {
        if self.said.insert(message.clone()) {
            self.notes.push(Diagnostic::new(
                self.cx,
                Severity::Note,
                self.op.location(self.cx),
                message,
            ));
        }
    }
}
