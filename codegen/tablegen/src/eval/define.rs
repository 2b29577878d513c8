//! Finishing a def: its last substitution, its checks, and its place among the records.

use super::{Evaluator, Result};
use crate::store::{Kind, RecordId};
use crate::{Diagnostic, Severity};

impl Evaluator<'_> {
    /// Finishes a def and adds it to the records.
    pub(super) fn define(&mut self, def: RecordId) -> Result {
        let name_value = self.store.record(def).name_value;
        self.spend_on_text(name_value)?;
        let mut anonymous = None;
        if let Kind::AnonymousName(name) = self.store.kind(name_value) {
            let is_taken = self.store.symbols.meanings(name).def.is_some();
            anonymous = Some((name, if is_taken { self.next_anonymous_name() } else { name }));
        } else if let Some(earlier) =
            self.store.str(name_value).and_then(|n| self.store.def_named(n))
        {
            return Err(self.redefinition(def, earlier).into());
        }
        self.resolve_own_fields(def, anonymous)?;
        self.check_is_resolved(def)?;

        let Kind::Str { text, .. } = self.store.kind(self.store.record(def).name_value) else {
            let name = self.store.show_name(def);
            let message = format!("record name '{name}' could not be fully resolved");
            return Err(self.record_error(def, message).into());
        };
        self.allow_string(text.len())?;
        let name = self.store.symbols.intern(&self.store.text[text]);
        self.store.record_mut(def).name = name;
        self.run_checks(def)?;
        self.add_to_defsets(def)?;
        // A nameless `defm` in a loop gives its defs the same names each time. `llvm-tblgen`
        // accepts that and keeps the first.
        if let Some(earlier) = self.store.symbols.meanings(name).def {
            let warning = self.redefinition(def, earlier).with_note(None, "the first one is kept");
            return self.report(Diagnostic { severity: Severity::Warning, ..warning });
        }
        self.publish(def);
        Ok(())
    }

    pub(super) fn publish(&mut self, def: RecordId) {
        let record = self.store.record_mut(def);
        record.fields.shrink_to_fit();
        let name = record.name;
        self.store.symbols.meanings_mut(name).def = Some(def);
        self.store.defs.push(def);
    }

    fn redefinition(&self, def: RecordId, earlier: RecordId) -> Diagnostic {
        self.record_error(def, format!("def already exists: {}", self.store.name_of(earlier)))
            .with_note(self.store.record(earlier).spans[0], "location of previous definition")
    }

    pub(super) fn run_checks(&mut self, def: RecordId) -> Result {
        let checks = std::mem::take(&mut self.store.record_mut(def).checks);
        let (asserts, dumps) = (true, false);
        for kind in [asserts, dumps] {
            for &check in checks.iter().filter(|check| check.condition.is_some() == kind) {
                self.run_check(check, Some(def))?;
            }
        }
        Ok(())
    }

    fn check_is_resolved(&mut self, def: RecordId) -> Result {
        let store = &self.store;
        let record = store.record(def);
        // An instruction's encoding is bits that refer to fields which have no value.
        let refers_to_field = |bit| match store.kind(bit) {
            Kind::BitOf(of, _) => {
                matches!(store.kind(of), Kind::Var(name, _) if record.field(name).is_some())
            }
            kind => matches!(kind, Kind::Var(..)),
        };
        let is_resolved = |value| match store.kind(value) {
            Kind::Bits(bits, _) => {
                store.items[bits].iter().all(|&bit| store.is_concrete(bit) || refers_to_field(bit))
            }
            _ => false,
        };
        for field in record.fields.iter() {
            if !(store.is_concrete(field.value) || field.has_keyword() || is_resolved(field.value))
            {
                let message = format!(
                    "Initializer of '{}' in '{}' could not be fully resolved: {}",
                    store.symbols.name(field.name),
                    store.show_name(def),
                    store.brief(field.value),
                );
                let error = self.record_error(def, message);
                return self
                    .report(error.with_note(store.field_span(field), "the field is set here"));
            }
        }
        Ok(())
    }

    fn add_to_defsets(&mut self, def: RecordId) -> Result {
        for index in 0..self.defsets.len() {
            let reference = self.store.reference_to(def);
            let defset = &mut self.defsets[index];
            if !self.store.is_a(self.store.ty(reference), defset.element_type) {
                let (span, ty) = (defset.span, self.type_name_of(reference));
                let message = format!("adding record of incompatible type '{ty}' to defset");
                let error = self.record_error(def, message);
                return Err(error.with_note(span, "location of defset declaration").into());
            }
            defset.defs.push(reference);
        }
        self.spend(self.defsets.len())
    }
}
