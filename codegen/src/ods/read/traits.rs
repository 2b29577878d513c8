//! Reads trait lists.

use opgen_tablegen::{Diagnostic, Record};
use rustc_hash::FxHashMap;

use super::{Fields, Reader, cpp_name};
use crate::ods::*;

impl<'r> Reader<'r> {
    /// The records in `owner`'s `traits`, with lists opened, bases before their interface and no repeats.
    pub(super) fn trait_records(&mut self, owner: Record<'r>) -> Vec<Record<'r>> {
        let mut flat = Vec::new();
        self.flatten(owner, "traits", &mut flat, &mut Vec::new());
        flat
    }

    /// Each list is opened once, since lists that name one another twice would double the work at each step.
    fn flatten(
        &mut self,
        holder: Record<'r>,
        field: &str,
        flat: &mut Vec<Record<'r>>,
        opened: &mut Vec<Record<'r>>,
    ) {
        for record in self.defs(holder, field) {
            if record.is_subclass_of("TraitList") {
                if !opened.contains(&record) {
                    self.nested(record, |this| this.flatten(record, "traits", flat, opened));
                    opened.push(record);
                }
            } else if record != holder && !flat.contains(&record) {
                self.nested(record, |this| this.flatten(record, "baseInterfaces", flat, opened));
                flat.push(record);
            }
        }
    }

    /// Reports the traits of an op that come before, or without, a trait that they depend on.
    pub(super) fn check_dependent_traits(&mut self, op: Record<'r>, records: &[Record<'r>]) {
        for (position, &record) in records.iter().enumerate() {
            for needed in self.defs(record, "dependentTraits") {
                if records[..=position].contains(&needed) {
                    continue;
                }
                let (name, needed_name) = (record.describe(), needed.describe());
                let verb = if records.contains(&needed) { "move" } else { "add" };
                let message =
                    format!("{name} requires {needed_name} to precede it in the trait list");
                let diagnostic = Diagnostic::error(op.own_span(record.span()), message)
                    .with_note(None, format!("help: {verb} {needed_name} before {name}"));
                self.report(FindingKind::MissingDependentTrait, op, diagnostic);
            }
        }
    }

    /// The traits of `owner`, which is a `subject`, from its flattened records.
    pub(super) fn traits(
        &mut self,
        owner: Record<'r>,
        subject: Subject,
        records: &[Record<'r>],
    ) -> Vec<Trait> {
        let mut traits: Vec<Trait> = Vec::new();
        for &record in records {
            let span = owner.own_span(record.span());
            let Some(kind) = self.trait_kind(owner, record) else { continue };
            if let Some(own) = self.subject_of(record, &kind).filter(|&own| own != subject) {
                let message = format!(
                    "{} is for {}, not for {}",
                    record.describe(),
                    plural(own),
                    plural(subject)
                );
                self.report(FindingKind::WrongRecordKind, owner, Diagnostic::error(span, message));
                continue;
            }
            if let TraitKind::Interface { interface, declared_methods } = &kind
                && let Some(earlier) =
                    traits.iter_mut().find_map(|earlier| match &mut earlier.kind {
                        TraitKind::Interface { interface: other, declared_methods }
                            if other == interface =>
                        {
                            Some(declared_methods)
                        }
                        _ => None,
                    })
            {
                if let Some(methods) = declared_methods {
                    earlier.get_or_insert_default().extend_from_slice(methods);
                }
                continue;
            }
            traits.push(Trait {
                record: record.id(),
                def_name: (!record.is_anonymous()).then(|| record.name().to_owned()),
                span,
                kind,
            });
        }
        traits
    }

    /// What a trait is for, where putting it on something else cannot work.
    fn subject_of(&self, record: Record<'r>, kind: &TraitKind) -> Option<Subject> {
        match kind {
            TraitKind::Interface { interface, .. } => Some(self.model[*interface].subject),
            TraitKind::Effects(_) | TraitKind::HasParent(_) | TraitKind::ImplicitTerminator(_) => {
                Some(Subject::Op)
            }
            _ if record.is_subclass_of("NativeTypeTrait") => Some(Subject::Type),
            _ if record.is_subclass_of("NativeAttrTrait") => Some(Subject::Attribute),
            _ => None,
        }
    }

    fn trait_kind(&mut self, owner: Record<'r>, record: Record<'r>) -> Option<TraitKind> {
        if let Some(&interface) = self.ids.interfaces.get(&record.id()) {
            let declared = record.is_subclass_of("DeclareInterfaceMethods");
            let declared_methods = declared.then(|| record.texts("alwaysOverriddenMethods"));
            return Some(TraitKind::Interface { interface, declared_methods });
        }
        if record.is_subclass_of("PredTrait") {
            let (summary, predicate) =
                (record.string("summary").to_owned(), self.predicate_of(record));
            return Some(TraitKind::Predicate(PredTrait {
                summary,
                predicate,
                shape: shape(record),
            }));
        }
        let effects = self.effects(record, "effects");
        if record.is_subclass_of("MemoryEffects") || !effects.is_empty() {
            return Some(TraitKind::Effects(effects));
        }
        let Some(spelling) = record.code("trait") else {
            let message = format!(
                "{} is not a native trait, a predicate trait or an interface",
                record.describe()
            );
            self.report(
                FindingKind::WrongRecordKind,
                owner,
                Diagnostic::error(owner.own_span(record.span()), message),
            );
            return None;
        };

        let (class, parameters) = match spelling.split_once('<') {
            Some((class, rest)) => {
                (class, template_arguments(rest.rsplit_once('>').map_or(rest, |(list, _)| list)))
            }
            None => (spelling.trim_end_matches("::Trait"), Vec::new()),
        };
        let span = owner.own_span(record.span());
        let parameters =
            parameters.into_iter().map(|parameter| Text::new(parameter, span)).collect();
        let native =
            NativeTrait { name: cpp_name(record.string("cppNamespace"), class), parameters };
        let op_ref = |cpp_class: &Text| OpRef { cpp_class: cpp_class.clone(), op: None };
        Some(match &native.parameters[..] {
            parents if native.is_builtin("HasParent") => {
                TraitKind::HasParent(parents.iter().map(op_ref).collect())
            }
            [op] if native.is_builtin("SingleBlockImplicitTerminator") => {
                TraitKind::ImplicitTerminator(op_ref(op))
            }
            _ => TraitKind::Native(native),
        })
    }

    /// The side effects among the records in a list field.
    pub(super) fn effects(&mut self, record: Record<'r>, field: &str) -> Vec<Effect> {
        let effects = self
            .defs(record, field)
            .into_iter()
            .filter(|effect| effect.is_subclass_of("SideEffect"));
        let effects = effects.map(|effect| Effect {
            kind: match effect.string("effect").trim_start_matches("::") {
                "mlir::MemoryEffects::Allocate" => EffectKind::Allocate,
                "mlir::MemoryEffects::Free" => EffectKind::Free,
                "mlir::MemoryEffects::Read" => EffectKind::Read,
                "mlir::MemoryEffects::Write" => EffectKind::Write,
                _ => EffectKind::Other(effect.string("effect").to_owned()),
            },
            resource: effect.string("resource").to_owned(),
            stage: effect.int("stage").unwrap_or(0),
            on_full_region: effect.flag("effectOnFullRegion"),
        });
        effects.collect()
    }
}

fn plural(subject: Subject) -> &'static str {
    match subject {
        Subject::Op => "ops",
        Subject::Attribute => "attributes",
        Subject::Type => "types",
        Subject::Dialect => "dialects",
    }
}

fn shape(record: Record<'_>) -> PredShape {
    if record.is_subclass_of("AllTypesMatch") {
        PredShape::AllTypesMatch(record.texts("values"))
    } else if record.is_subclass_of("AllMatchSameOperatorTrait")
        || record.is_subclass_of("AnyMatchOperatorTrait")
    {
        PredShape::OverNames(record.texts("values"))
    } else if record.is_subclass_of("TypesMatchWith") {
        let (lhs, rhs) = (record.text_or_empty("lhs"), record.text_or_empty("rhs"));
        PredShape::TypesMatchWith { lhs, rhs, transformer: record.code_or("transformer", "") }
    } else if record.is_subclass_of("ShapedTypeMatchesElementCountAndTypes") {
        PredShape::ElementsMatchShape {
            shaped: record.text_or_empty("shaped"),
            elements: record.text_or_empty("elements"),
        }
    } else {
        PredShape::Other
    }
}

/// Splits at the commas that no bracket encloses.
fn template_arguments(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let arguments = list.split(|c| {
        match c {
            '<' | '(' | '{' => depth += 1,
            '>' | ')' | '}' => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0
    });
    arguments.map(str::trim).filter(|argument| !argument.is_empty()).collect()
}

/// Finds the ops that traits name, as C++ would from the namespace of the op that has the trait.
pub(super) fn resolve_op_refs(model: &mut Model) {
    let by_name: FxHashMap<_, _> =
        model.ops.iter().enumerate().map(|(i, op)| (op.cpp_name.clone(), OpId(i))).collect();
    for op in &mut model.ops {
        let namespace = op.cpp_name.namespace.as_str();
        let enclosing = namespace.rmatch_indices("::").map(|(end, _)| &namespace[..end]);
        // Most dialects are compiled with `using namespace mlir`.
        let scopes: Vec<_> = [namespace].into_iter().chain(enclosing).chain(["", "mlir"]).collect();
        for item in &mut op.traits {
            let refs = match &mut item.kind {
                TraitKind::HasParent(parents) => &mut parents[..],
                TraitKind::ImplicitTerminator(terminator) => std::slice::from_mut(terminator),
                _ => continue,
            };
            for OpRef { cpp_class, op } in refs {
                let scopes = if cpp_class.starts_with("::") { &[""] } else { &scopes[..] };
                *op = scopes
                    .iter()
                    .find_map(|scope| by_name.get(&cpp_name(scope, cpp_class)).copied());
            }
        }
    }
}
