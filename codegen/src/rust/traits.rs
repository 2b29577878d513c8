//! The traits and the memory effects in an op's table.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::hooks::Need;
use super::layout::Item;
use super::names::{Namespace, ident};
use super::op_format::values;
use super::repr::number;
use super::{Generator, docs};
use crate::ods::cpp::On;
use crate::ods::format::Values;
use crate::ods::{
    CppName, DataDefId, Effect, EffectKind, NativeTrait, Op, OpId, OpRef, Span, TraitKind,
};

/// MLIR's native traits that the runtime has: the C++ name, and the variant of its `Trait` where that differs.
const NATIVE: &[(&str, Option<&str>)] = &[
    ("AffineScope", None),
    ("AlwaysSpeculatableImplTrait", Some("AlwaysSpeculatable")),
    ("AutomaticAllocationScope", None),
    ("ConstantLike", None),
    ("Elementwise", None),
    ("HasOnlyGraphRegion", Some("GraphRegions")),
    ("HasParallelRegion", Some("ParallelRegions")),
    ("HasRecursiveMemoryEffects", Some("RecursiveMemoryEffects")),
    ("IsCommutative", Some("Commutative")),
    ("IsIdempotent", Some("Idempotent")),
    ("IsInvolution", Some("Involution")),
    ("IsIsolatedFromAbove", Some("IsolatedFromAbove")),
    ("IsTerminator", Some("Terminator")),
    ("NoRegionArguments", None),
    ("NoTerminator", None),
    ("OperandsAreFloatLike", None),
    ("OperandsAreSignlessIntegerLike", None),
    ("RecursivelySpeculatableImplTrait", Some("RecursivelySpeculatable")),
    ("ResultsAreBoolLike", None),
    ("ResultsAreFloatLike", None),
    ("ResultsAreSignlessIntegerLike", None),
    ("ResultsBroadcastableShape", None),
    ("ReturnLike", None),
    ("SameOperandsAndResultElementType", None),
    ("SameOperandsAndResultRank", None),
    ("SameOperandsAndResultShape", None),
    ("SameOperandsAndResultType", None),
    ("SameOperandsElementType", None),
    ("SameOperandsShape", None),
    ("SameTypeOperands", None),
    ("SingleBlock", None),
    ("SymbolTable", None),
];

/// MLIR's native traits that check nothing, or that the model has already taken into account.
const WITHOUT_CHECK: &[&str] = &[
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "DistinctObjectsTrait",
    "FirstAttrDerivedResultType",
    "InferShapedTypeOpAdaptor",
    "InferTensorType",
    "InferTypeOpAdaptor",
    "MemRefsNormalizable",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
    "Scalarizable",
    "Tensorizable",
    "Vectorizable",
];

/// The native traits that only C++ defines. Each has a marker on which its check is implemented.
#[derive(Default)]
pub struct Markers {
    all: Vec<(CppName, Ident)>,
    names: Namespace,
    items: TokenStream,
}

#[derive(Default)]
pub struct OpTraits {
    pub entries: Vec<TokenStream>,
    /// `impl`s for the generated module itself.
    pub implementations: TokenStream,
}

/// The C++ name as the tables hold it.
pub fn short_name(name: &CppName) -> String {
    name.to_string().trim_start_matches("::").trim_start_matches("mlir::").to_owned()
}

impl Generator<'_> {
    pub fn op_traits(&self, id: OpId) -> OpTraits {
        let op = &self.model[id];
        let mut traits = OpTraits::default();
        let mut implemented = Vec::new();
        for listed in &op.traits {
            match &listed.kind {
                TraitKind::Native(native) => {
                    traits.entries.extend(self.native_trait(native, listed.span))
                }
                TraitKind::HasParent(parents) => {
                    let names: Option<Vec<_>> =
                        parents.iter().map(|parent| self.op_name(parent)).collect();
                    traits
                        .entries
                        .extend(names.map(|names| quote!(TraitDef::HasParent(&[#(#names),*]))));
                }
                TraitKind::ImplicitTerminator(terminator) => {
                    traits.entries.extend(
                        self.op_name(terminator)
                            .map(|name| quote!(TraitDef::ImplicitTerminator(#name))),
                    );
                }
                TraitKind::Predicate(condition) => {
                    let constraint = self.constraint(
                        &condition.summary,
                        &self.cpp.predicate(&condition.predicate, On::Op(id)),
                    );
                    traits.entries.push(quote!(TraitDef::Predicate(#constraint)));
                }
                &TraitKind::Interface { interface, .. } => {
                    let outcome = self.placed(false, || {
                        self.implement(interface, Item::Op(id), &op.traits, &mut implemented)
                    });
                    traits.implementations.extend(outcome.implementation);
                    traits.entries.extend(outcome.name.map(|name| quote!(TraitDef::Named(#name))));
                    // With no hook to ask, only a graph is sure to admit all valid IR.
                    if !implemented.contains(&interface)
                        && self.model[interface].cpp_name.class == "RegionKindInterface"
                        && !op.has_trait("HasOnlyGraphRegion")
                    {
                        traits.entries.push(quote!(TraitDef::Native(Trait::GraphRegions)));
                    }
                }
                TraitKind::Effects(_) => {}
            }
        }
        traits.entries.extend(self.clause_checks(id));
        traits
    }

    /// The `impl`s of a type's or an attribute's interfaces that need no hook.
    pub fn data_interfaces(&self, id: DataDefId) -> TokenStream {
        let (traits, mut implemented) = (&self.model[id].traits, Vec::new());
        let implementations = traits.iter().filter_map(|listed| match listed.kind {
            TraitKind::Interface { interface, .. } => {
                self.implement(interface, Item::Data(id), traits, &mut implemented).implementation
            }
            _ => None,
        });
        implementations.collect()
    }

    /// The `traits` field of a type or an attribute, if it has any.
    pub fn data_traits(&self, id: DataDefId) -> Option<TokenStream> {
        let names = self.model[id].traits.iter().filter_map(|listed| match listed.kind {
            TraitKind::Native(ref native) => Some(short_name(&native.name)),
            TraitKind::Interface { interface, .. } => {
                Some(short_name(&self.model[interface].cpp_name))
            }
            _ => None,
        });
        let names: Vec<_> = names.collect();
        (!names.is_empty()).then(|| quote!(traits: &[#(#names),*],))
    }

    /// The name in text of an op that a trait names by its C++ class.
    fn op_name(&self, reference: &OpRef) -> Option<&str> {
        let class = reference.cpp_class.trim_start_matches("::").trim_start_matches("mlir::");
        let name = reference.op.map(|op| &*self.model[op].name).or(match class {
            "ModuleOp" => Some("builtin.module"),
            "func::FuncOp" => Some("func.func"),
            _ => None,
        });
        if name.is_none() {
            self.skip_check();
            self.omit(
                reference.cpp_class.span,
                format!(
                    "a trait that names `{}`, which no included file defines",
                    reference.cpp_class
                ),
            );
        }
        name
    }

    fn native_trait(&self, native: &NativeTrait, span: Span) -> Vec<TokenStream> {
        let class = &*native.name.class;
        if native.is_builtin(class) {
            if let Some((name, variant)) = NATIVE.iter().find(|(name, _)| *name == class) {
                let variant = ident(variant.unwrap_or(name));
                return vec![quote!(TraitDef::Native(Trait::#variant))];
            } else if WITHOUT_CHECK.contains(&class) {
                return Vec::new();
            }
        }
        let name = short_name(&native.name);
        let mut entries = vec![quote!(TraitDef::Named(#name))];
        let marker = self.trait_marker(&native.name);
        if self.check(Need::VerifyTrait(marker.clone(), span)) {
            let parameters = native
                .parameters
                .iter()
                .map(|parameter| &**parameter)
                .collect::<Vec<_>>()
                .join(", ");
            entries.push(quote!(TraitDef::Hook(|op, cx| verify_trait::<super::traits::#marker>(op, cx, #parameters))));
        }
        entries
    }

    fn trait_marker(&self, name: &CppName) -> Ident {
        let mut markers = self.native_traits.borrow_mut();
        if let Some((_, marker)) = markers.all.iter().find(|(known, _)| known == name) {
            return marker.clone();
        }
        let marker = markers.names.class(&name.class);
        markers.all.push((name.clone(), marker.clone()));
        marker
    }

    /// Writes the marker of a trait whose hook is supplied.
    pub fn write_trait_marker(&self, marker: &Ident) {
        let docs = docs::line(format!("The native trait `{marker}`."));
        self.native_traits
            .borrow_mut()
            .items
            .extend(quote!(#docs #[derive(Clone, Copy, Debug)] pub struct #marker;));
    }

    pub fn traits_module(&self) -> Option<TokenStream> {
        let items = std::mem::take(&mut self.native_traits.borrow_mut().items);
        let docs = docs::line(
            "A marker for each native trait that MLIR's core lacks. Its check is implemented on the marker.",
        );
        (!items.is_empty()).then(|| quote!(#docs pub mod traits { #items }))
    }

    /// The op's `effects` field, if ODS declares them all.
    pub fn effects(&self, op: &Op) -> Option<TokenStream> {
        let own = op.traits.iter().filter_map(|listed| {
            if let TraitKind::Effects(effects) = &listed.kind { Some(effects) } else { None }
        });
        let on_values = |which| {
            let which = values(which);
            quote!(Values(#which))
        };
        let mut lists: Vec<(&[Effect], TokenStream)> =
            own.map(|effects| (&**effects, quote!(Anything))).collect();
        // The effects of another interface say nothing about memory.
        let is_other = |effect: &Effect| matches!(effect.kind, EffectKind::Other(_));
        let is_declared = lists.iter().any(|(effects, _)| !effects.iter().any(is_other));
        lists.extend(
            op.operands
                .iter()
                .enumerate()
                .map(|(i, operand)| (&*operand.effects, on_values(Values::Operand(i)))),
        );
        lists.extend(
            op.attributes
                .iter()
                .zip((0..).map(number))
                .map(|(attribute, slot)| (&*attribute.effects, quote!(Slot(#slot)))),
        );
        lists.extend(
            op.results
                .iter()
                .enumerate()
                .map(|(i, result)| (&*result.effects, on_values(Values::Result(i)))),
        );
        let entries =
            lists.iter().flat_map(|(effects, on)| effects.iter().map(move |effect| (effect, on)));
        let entries: Vec<_> = entries.filter_map(|(effect, on)| {
            let kind = match effect.kind {
                EffectKind::Allocate => quote!(Allocate),
                EffectKind::Free => quote!(Free),
                EffectKind::Read => quote!(Read),
                EffectKind::Write => quote!(Write),
                EffectKind::Other(ref name) => {
                    self.omit(op.def.span, format!("the side effect `{name}`, which is not one on memory"));
                    return None;
                }
            };
            let resource = effect.resource.rsplit("::").next();
            Some(quote!(EffectDef { kind: EffectKind::#kind, on: EffectTarget::#on, resource: #resource }))
        }).collect();
        (is_declared || !entries.is_empty()).then(|| quote!(Some(&[#(#entries),*])))
    }
}
