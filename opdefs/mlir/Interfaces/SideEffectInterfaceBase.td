// The classes from which a family of side effects is made, such as the effects on memory.

#ifndef OPGEN_SIDE_EFFECT_INTERFACE_BASE
#define OPGEN_SIDE_EFFECT_INTERFACE_BASE

include "mlir/IR/OpBase.td"

// What an effect acts on. Effects on different resources do not interfere.
class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<"::mlir::SideEffects::" # resourceName>;
def DefaultResource : IntrinsicResource<"DefaultResource">;
def AutomaticAllocationScopeResource : IntrinsicResource<"AutomaticAllocationScopeResource">;

// Whether an effect is sure to reach all of the value that it acts on.
class EffectRange<bits<1> val> { bits<1> Value = val; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;

// The interface that lists an op's effects of one family.
class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name> {
  string baseEffectName = baseEffect;
  let methods = [InterfaceMethod<
      "Lists the op's effects.", "void", "getEffects",
      (ins "::llvm::SmallVectorImpl<::mlir::SideEffects::EffectInstance<" # baseEffect
           # ">> &":$effects)>];
}

class _InFamily<EffectOpInterfaceBase interface> {
  string cppNamespace = interface.cppNamespace;
  string baseEffectName = interface.baseEffectName;
}

// One effect. In an `Arg` or a `Res` it acts on that value. Lower stages happen first.
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference,
                 int effectStage, EffectRange range> : OpVariableDecorator, _InFamily<interface> {
  string interfaceTrait = interface.trait;
  string effect = effectName;
  string resource = resourceReference.name;
  int stage = effectStage;
  bit effectOnFullRegion = range.Value;
}

// A trait that gives the effects that act on no value in particular.
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : OpInterfaceTrait<"">, _InFamily<parentInterface> {
  let trait = parentInterface.trait;
  list<SideEffect> effects = staticEffects;
}

#endif // OPGEN_SIDE_EFFECT_INTERFACE_BASE
