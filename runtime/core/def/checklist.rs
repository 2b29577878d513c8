//! An op's traits, sorted by when the verifier checks them. Most traits need no check, and are left out.

use super::{Constraint, OpDef, Trait, TraitDef, Verifier};

/// Each list keeps the order of the definition.
#[derive(Default)]
pub(crate) struct Checklist {
    pub(super) structure: Vec<Structure>,
    pub(super) predicates: Vec<&'static Constraint>,
    pub(super) natives: Vec<Trait>,
    pub(super) hooks: Vec<Verifier>,
    pub(super) terminator: Option<&'static str>,
}

/// The traits that are checked before the operands and attributes.
pub(super) enum Structure {
    HasParent(&'static [&'static str]),
    SingleBlock,
}

impl Checklist {
    pub fn of(def: &OpDef) -> Self {
        let mut list = Self { terminator: def.implicit_terminator(), ..Self::default() };
        for listed in def.traits {
            match listed {
                TraitDef::HasParent(names) => list.structure.push(Structure::HasParent(names)),
                TraitDef::Native(Trait::SingleBlock) => list.structure.push(Structure::SingleBlock),
                TraitDef::Predicate(constraint) => list.predicates.push(constraint),
                TraitDef::Native(native) if native.has_check() => list.natives.push(*native),
                TraitDef::Hook(verify) => list.hooks.push(*verify),
                TraitDef::Native(_) | TraitDef::ImplicitTerminator(_) | TraitDef::Named(_) => {}
            }
        }
        list
    }
}
