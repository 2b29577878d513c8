//! An op's traits, sorted by when the verifier checks them. Most traits need no check, and are left out.

use super::{Constraint, OpDef, Trait, TraitDef, Verifier};

/// Each list keeps the order of the definition.
#[derive(Default)]
pub(crate) struct Checklist {
    /// `HasParent` and `SingleBlock`, which come before the operands and attributes.
    pub(super) placement: Vec<&'static TraitDef>,
    pub(super) predicates: Vec<&'static Constraint>,
    pub(super) natives: Vec<Trait>,
    pub(super) hooks: Vec<Verifier>,
    pub(super) terminator: Option<&'static str>,
}

impl Checklist {
    pub fn of(def: &OpDef) -> Self {
        let mut list = Self { terminator: def.implicit_terminator(), ..Self::default() };
        for listed in def.traits {
            match listed {
                TraitDef::HasParent(_) | TraitDef::Native(Trait::SingleBlock) => {
                    list.placement.push(listed)
                }
                TraitDef::Predicate(constraint) => list.predicates.push(constraint),
                TraitDef::Native(native) if native.has_check() => list.natives.push(*native),
                TraitDef::Hook(verify) => list.hooks.push(*verify),
                TraitDef::Native(_) | TraitDef::ImplicitTerminator(_) | TraitDef::Named(_) => {}
            }
        }
        list
    }
}
