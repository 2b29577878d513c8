//! An op's schema, joined to its hooks.

use std::ops::Deref;

use opgen_schema::{ExprKind, Group, Part};

use super::{
    Arity, Check, Code, Constraint, Inference, Linked, Listed, Module, OpCode, OpSyntax, Step,
    Trait, TypeSource, Values, codec, traits,
};
use crate::{Context, Operation};

/// Names an op with no need to decode it: its module, and its position there.
#[derive(Clone, Copy)]
pub struct OpKey(pub &'static Module, pub usize);

impl OpKey {
    pub(crate) fn def(self) -> &'static OpDef {
        &self.0.linked().ops[self.1]
    }
}

impl PartialEq for OpKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1 && std::ptr::eq(self.0, other.0)
    }
}

/// The interfaces that need no hook, where the schema names them.
const DECLARED: [&str; 9] = [
    "SymbolOpInterface",
    "MemoryEffectOpInterface",
    "ConditionallySpeculatable",
    "RegionBranchTerminatorOpInterface",
    "RegionKindInterface",
    "WeightedBranchOpInterface",
    "CallOpInterface",
    "CallableOpInterface",
    "FunctionOpInterface",
];

/// All that the runtime knows of an op. It dereferences to the schema.
pub struct OpDef {
    schema: opgen_schema::Op<Linked>,
    pub(crate) key: OpKey,
    pub(crate) code: OpCode,
    pub(crate) checklist: Checklist,
    has_syntax: bool,
    /// A bit for each of [`DECLARED`] that the schema answers.
    declared: u16,
    /// Whether its format can fail to say all of an op. Few can, so the printer asks this first.
    pub(crate) may_outgrow_format: bool,
}

/// An op's traits, sorted by when the verifier checks them, each list in the order of the definition. Most traits need
/// no check, and are left out.
#[derive(Default)]
pub(crate) struct Checklist {
    pub structure: Vec<Structure>,
    pub slot_predicates: Vec<(usize, Constraint)>,
    pub predicates: Vec<Constraint>,
    pub natives: Vec<Trait>,
    pub hooks: Vec<(Check, &'static str)>,
    pub terminator: Option<&'static str>,
    /// Whether the predicates give one answer for all ops with the same types and attributes.
    pub is_by_signature: bool,
    /// Whether, beside that, its invariants are about what it holds, what holds it, or where it branches.
    pub looks_around: bool,
    /// Whether anything is checked after the regions, even if there are none.
    pub has_late_checks: bool,
}

/// The traits that are checked before the operands and attributes.
pub(crate) enum Structure {
    HasParent(Vec<&'static str>),
    SingleBlock,
}

impl Deref for OpDef {
    type Target = opgen_schema::Op<Linked>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.schema
    }
}

impl OpDef {
    pub(crate) fn new(schema: opgen_schema::Op<Linked>, key: OpKey, code: OpCode) -> Self {
        let mut list = Checklist::default();
        for listed in &schema.traits {
            match *listed {
                Listed::HasParent(ref names) => {
                    list.structure.push(Structure::HasParent(names.clone()))
                }
                Listed::Native(Trait::SingleBlock) => list.structure.push(Structure::SingleBlock),
                Listed::Native(native) if traits::has_check(native) => list.natives.push(native),
                Listed::ImplicitTerminator(name) => {
                    list.terminator = list.terminator.or(Some(name))
                }
                Listed::SlotPredicate(slot, ref constraint) => {
                    list.slot_predicates.push((slot, constraint.clone()))
                }
                Listed::Predicate(ref constraint) => list.predicates.push(constraint.clone()),
                Listed::Check(hole, parameters) if let Some(Code::Check(check)) = hole.code => {
                    list.hooks.push((check, parameters))
                }
                Listed::Native(_) | Listed::Named(_) | Listed::Interface(_) | Listed::Check(..) => {
                }
            }
        }
        list.is_by_signature = (list.predicates.iter())
            .chain(list.slot_predicates.iter().map(|(_, constraint)| constraint))
            .all(|constraint| constraint.predicate.sees_only_signature());
        list.looks_around = !(list.structure.is_empty()
            && schema.regions.is_empty()
            && schema.successors.is_empty()
            && list.natives.iter().copied().all(traits::reads_only_types));
        list.has_late_checks = code.inference.is_some()
            || code.verify_regions.is_some()
            || schema.has_trait(Trait::SymbolTable);
        // Without its hook, a symbol must still be found, and only a graph is sure to admit all valid IR.
        let stands_in = |name| {
            matches!(name, "SymbolOpInterface" | "RegionKindInterface") && schema.defers(name)
        };
        let declared = (DECLARED.into_iter().rev())
            .fold(0, |bits, name| bits << 1 | u16::from(schema.names(name) || stands_in(name)));
        let (has_syntax, may_outgrow_format) = (false, false);
        let mut def =
            Self { schema, key, code, checklist: list, has_syntax, declared, may_outgrow_format };
        def.may_outgrow_format = def.can_outgrow_format();
        def.has_syntax =
            code.syntax.is_some() || (def.syntax != OpSyntax::Generic && def.obstacle().is_none());
        def
    }

    fn can_outgrow_format(&self) -> bool {
        let (None, OpSyntax::Format(format)) = (self.code.syntax, &self.syntax) else {
            return false;
        };
        let can_lose = |step: &Step| match step {
            Step::Custom(it) => matches!(it.hook.code, Some(Code::Directive(it)) if it.can_lose()),
            Step::Slot(_, codec) | Step::OptionalSlot(_, codec) => codec::is_ambiguous(codec, None),
            Step::Region(_) | Step::Regions => self.supplies_block(),
            _ => false,
        };
        let can_hide = |group: &Group<Linked>| {
            let is_anchor = |part: Part<Linked>| match part {
                Part::Operands(values) | Part::Types(values) => [Part::Operands, Part::Types]
                    .iter()
                    .any(|either| group.anchors.contains(&either(values))),
                Part::Text(_) => true,
                _ => group.anchors.contains(&part),
            };
            group.steps.iter().chain(&group.otherwise).any(|step| {
                matches!(step, Step::Group(_) | Step::OiList(_)) || !step.parts().all(is_anchor)
            })
        };
        self.unwritten_properties(format).next().is_some()
            || self.optional_sources(format).next().is_some()
            || format.walk().any(|step| match step {
                Step::Group(group) => can_hide(group),
                Step::OiList(clauses) => clauses.iter().any(can_hide),
                _ => can_lose(step),
            })
    }

    /// Whether its format reads `{}` as a region with a block.
    pub(crate) fn supplies_block(&self) -> bool {
        self.checklist.terminator.is_some() || self.has_trait(Trait::SingleBlock)
    }

    /// Each optional value that `format` takes the types of others from, and then those.
    pub(crate) fn optional_sources(
        &self,
        format: &opgen_schema::OpFormat<Linked>,
    ) -> impl Iterator<Item = (Values, Values)> {
        format.types.iter().filter_map(|rule| match rule.source {
            TypeSource::Values(source) if self.arity(source) == Arity::Optional => {
                Some((source, rule.target))
            }
            _ => None,
        })
    }

    /// The properties for which `format` has no place.
    pub(crate) fn unwritten_properties(
        &self,
        format: &opgen_schema::OpFormat<Linked>,
    ) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(move |index| {
            matches!(self.slots[*index].storage, super::Storage::Property(_))
                && !format.has_prop_dict
                && !format.elided.contains(index)
        })
    }

    /// Whether the schema answers this one of the [core interfaces](DECLARED). A constant name costs no search.
    #[inline(always)]
    pub(crate) fn declares(&self, interface: &str) -> bool {
        let place = DECLARED.iter().position(|&name| name == interface);
        place.is_some_and(|place| self.declared >> place & 1 == 1)
    }

    #[inline]
    pub(crate) fn has_syntax(&self) -> bool {
        self.has_syntax
    }

    /// Whether the result types of a new op follow from the rest.
    pub(crate) fn infers(&self) -> bool {
        self.code.inference.is_some()
            || matches!(self.inference, Inference::Rules(_) | Inference::Defaults(_))
    }

    /// The message for text that gives the op a custom form, when it has none.
    pub(crate) fn lack_of_syntax(&self) -> String {
        let cause =
            self.obstacle().map(|what| format!(" without {what}; write it in generic form"));
        format!("has no custom assembly form{}", cause.unwrap_or_default())
    }

    /// What the custom form needs and lacks.
    fn obstacle(&self) -> Option<String> {
        let hook = |name: &str| format!("the hook `{name}`");
        let format = match &self.syntax {
            OpSyntax::Generic | OpSyntax::Function => return None,
            OpSyntax::Hook(hole) => return Some(hook(hole.name)),
            OpSyntax::Format(format) => format,
        };
        let inferring = match &self.inference {
            _ if !format.infers_results || self.code.inference.is_some() => &[][..],
            Inference::Rules(rules) | Inference::Defaults(rules) => rules,
            Inference::Hook(hole) => return Some(hook(hole.name)),
            Inference::None => return Some("the C++ that gives its result types".into()),
        };
        let directive = format.walk().find_map(|step| match step {
            Step::Custom(custom) if custom.hook.code.is_none() => Some(hook(custom.hook.name)),
            _ => None,
        });
        let transforms =
            format.types.iter().chain(inferring).filter_map(|rule| rule.transform.as_ref());
        directive.or_else(|| {
            transforms.flat_map(|transform| transform.walk()).find_map(|part| match part.kind {
                ExprKind::Hook(hole) | ExprKind::Rust(hole) if hole.code.is_none() => {
                    Some(hook(hole.name))
                }
                ExprKind::Make(def) | ExprKind::Parameter(def, _)
                    if def.is_opaque() && !part.operands.is_empty() =>
                {
                    Some(format!("the syntax of `{def:?}`"))
                }
                ExprKind::Unknown => Some("what only C++ can build".into()),
                _ => None,
            })
        })
    }
}

impl Operation {
    /// Whether this implements the interface with this [name](crate::Interface::NAME), or lists
    /// one of that name which has no Rust trait.
    pub fn has_interface(self, cx: &Context, name: &str) -> bool {
        self.implements(cx, name) || self.def(cx).is_some_and(|def| def.names(name))
    }
}
