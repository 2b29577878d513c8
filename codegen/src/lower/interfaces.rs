//! Interfaces: which have a Rust trait, what its methods are, and who needs a hook to implement one.

use opgen_schema::Listed;

use super::hooks::Need;
use super::layout::Item;
use super::names::{Namespace, snake};
use super::views::{Implementation, InterfaceView, Method, MethodType, Repr, TraitHome};
use super::{Lowerer, known};
use crate::ods::cpp::{Class, CppType};
use crate::ods::{
    self, Arity, CppName, Interface, InterfaceId, Member, Op, Source, Subject, Trait, TraitKind,
};

/// When an op needs a hook for one of MLIR's interfaces that the runtime has. A hook that is written always wins.
#[derive(Clone, Copy, PartialEq)]
enum Policy {
    Always,
    /// The runtime answers from the schema, unless the op declares the interface's methods.
    IfDeclared,
    /// The runtime answers from the schema if the op has this native trait and overrides no method.
    Unless(&'static str),
    /// The runtime answers for a function that has the usual attributes.
    UnlessFunction,
    /// The runtime answers for a call that has the usual arguments.
    UnlessCall,
    /// The schema says it all, and there is no trait.
    Never,
}

/// Each with whether it checks an op through its hook.
const BUILT_IN: &[(&str, Policy, bool)] = &[
    ("ArgAndResultAttrsOpInterface", Policy::Never, false),
    ("BranchOpInterface", Policy::Always, true),
    ("CallOpInterface", Policy::UnlessCall, false),
    ("CallableOpInterface", Policy::UnlessFunction, false),
    ("CastOpInterface", Policy::Always, true),
    ("ConditionallySpeculatable", Policy::IfDeclared, false),
    ("FunctionOpInterface", Policy::UnlessFunction, true),
    ("InferTypeOpInterface", Policy::Never, false),
    ("LoopLikeOpInterface", Policy::Always, true),
    ("MemoryEffectOpInterface", Policy::IfDeclared, false),
    ("OpAsmAttrInterface", Policy::IfDeclared, false),
    ("OpAsmOpInterface", Policy::IfDeclared, false),
    ("OpAsmTypeInterface", Policy::IfDeclared, false),
    ("RegionBranchOpInterface", Policy::Always, true),
    ("RegionBranchTerminatorOpInterface", Policy::Unless("ReturnLike"), false),
    ("RegionKindInterface", Policy::Unless("HasOnlyGraphRegion"), false),
    ("SymbolOpInterface", Policy::IfDeclared, false),
    ("SymbolUserAttrInterface", Policy::Always, false),
    ("SymbolUserOpInterface", Policy::Always, true),
    ("WeightedBranchOpInterface", Policy::IfDeclared, false),
];

/// The interfaces of one definition so far. An interface's bases are listed before it.
#[derive(Default)]
pub struct Implemented {
    pub all: Vec<Implementation>,
    /// Those that are sure to be there.
    certain: Vec<InterfaceId>,
}

/// The C++ name as the schema holds it.
pub fn short_name(name: &CppName) -> String {
    name.to_string().trim_start_matches("::").trim_start_matches("mlir::").to_owned()
}

/// Whether the runtime has MLIR's interface of this name.
pub fn is_built_in(class: &str) -> bool {
    BUILT_IN.iter().any(|(name, ..)| *name == class)
}

fn built_in(interface: &Interface) -> Option<(Policy, bool)> {
    let CppName { namespace, class } = &interface.cpp_name;
    let found = BUILT_IN.iter().find(|(name, ..)| namespace == "mlir" && class == name);
    found.map(|&(_, policy, verifies)| (policy, verifies))
}

/// The lists in each `Declare...InterfaceMethods` of the interface.
pub fn declarations(traits: &[Trait], id: InterfaceId) -> impl Iterator<Item = &Vec<ods::Text>> {
    traits.iter().filter_map(move |listed| match &listed.kind {
        TraitKind::Interface { interface, declared_methods } if *interface == id => {
            declared_methods.as_ref()
        }
        _ => None,
    })
}

impl Lowerer<'_> {
    /// Whether the dialect's module holds the interface's trait.
    pub fn is_generated(&self, id: InterfaceId) -> bool {
        let interface = &self.model[id];
        self.layout.owner(Item::Interface(id)) == Some(self.target)
            && self.model[self.target].name != "builtin"
            && interface.subject != Subject::Dialect
            && interface.rust_path.is_none()
            && built_in(interface).is_none()
    }

    /// Where the interface's trait is, unless only C++ has one.
    fn trait_home(&mut self, id: InterfaceId) -> Option<TraitHome> {
        let (interface, item) = (&self.model[id], Item::Interface(id));
        if built_in(interface).is_some() {
            Some(TraitHome::Runtime)
        } else if interface.rust_path.is_some() {
            Some(TraitHome::Written)
        } else if self.is_generated(id) || self.layout.is_extern(item) {
            self.reach(item);
            Some(TraitHome::Dialect)
        } else {
            None
        }
    }

    /// Whether a constraint that asks for the interface can be answered.
    pub fn knows_implementers(&mut self, id: InterfaceId) -> bool {
        let interface = &self.model[id];
        let name = short_name(&interface.cpp_name);
        let is_known = match (interface.subject, self.trait_home(id)) {
            (Subject::Op, _) => true,
            (_, None) => {
                let what =
                    format!("constraints that ask for `{name}`, whose implementers only C++ knows");
                self.omit(interface.def.span, what);
                false
            }
            _ => !self.is_generated(id) || self.can_count_on(Need::Implementers(id)),
        };
        self.numbers.interfaces.insert(id, name);
        is_known
    }

    pub fn implement_all(&mut self, implementer: Item, traits: &[Trait]) -> Vec<Implementation> {
        let mut implemented = Implemented::default();
        for listed in traits {
            if let TraitKind::Interface { interface, .. } = listed.kind {
                self.implement(interface, implementer, traits, &mut implemented);
            }
        }
        implemented.all
    }

    /// Decides how `implementer`, which has these `traits`, gets the interface, and gives what its schema lists.
    pub fn implement(
        &mut self,
        id: InterfaceId,
        implementer: Item,
        traits: &[Trait],
        implemented: &mut Implemented,
    ) -> Option<Listed<Source>> {
        let interface = &self.model[id];
        let (name, built_in) = (short_name(&interface.cpp_name), built_in(interface));
        if matches!(built_in, Some((Policy::Never, _))) {
            return Some(Listed::Named(name));
        } else if implemented.all.iter().any(|known| known.interface == id) {
            return None;
        }
        let has_cpp_check = interface.cpp_verifier.is_some()
            && !known::repeats_constraints(&interface.cpp_name)
            && self.known_verifier(id, implementer).is_none();
        let Some(view) = self.interface(id) else {
            if has_cpp_check {
                self.skip_check();
                self.omit(interface.def.span, format!("the C++ verifier of `{name}`"));
            }
            return Some(Listed::Named(name));
        };
        let has_bases = view.supertraits.iter().all(|base| implemented.certain.contains(base));
        let is_declared = declarations(traits, id).next().is_some();
        let op = if let Item::Op(op) = implementer { Some(&self.model[op]) } else { None };
        let is_translated = matches!(implementer, Item::Op(op)
            if self.views.translated.get(&id).is_some_and(|ops| ops.contains(&op)));
        let takes_impl = self.takes_impl(id, traits);
        let needs_hook = match built_in.map(|(policy, _)| policy) {
            None => takes_impl && !is_translated,
            Some(Policy::IfDeclared) => is_declared,
            Some(Policy::Unless(class)) => {
                !op.is_some_and(|op| op.has_trait(class))
                    || declarations(traits, id).any(|it| !it.is_empty())
            }
            Some(Policy::UnlessFunction) => !op.is_some_and(|op| self.has_function_attributes(op)),
            Some(Policy::UnlessCall) => !op.is_some_and(|op| self.is_usual_call(op)),
            Some(Policy::Always | Policy::Never) => true,
        };
        let needs_hook = needs_hook || self.is_wanted(&Need::Implement(id, implementer));
        let is_promised = !needs_hook || self.can_count_on(Need::Implement(id, implementer));
        if is_promised && has_bases {
            implemented.certain.push(id);
            if has_cpp_check && self.is_generated(id) {
                self.check(Need::VerifyInterface(id));
            }
        } else if needs_hook && (has_cpp_check || built_in.is_some_and(|(_, verifies)| verifies)) {
            self.skip_check();
        }
        if interface.rust_verifier.is_some() {
            self.need(Need::RustVerifier(id));
        }
        let is_empty = !needs_hook && !takes_impl && built_in.is_none();
        implemented.all.push(Implementation { interface: id, is_empty });
        // Only a table of effects answers for that interface.
        let is_derived = !needs_hook && name != "MemoryEffectOpInterface";
        Some(if is_derived { Listed::Named(name) } else { Listed::Interface(name) })
    }

    /// Whether an empty `impl` will not do for what has these `traits`.
    pub fn takes_impl(&self, id: InterfaceId, traits: &[Trait]) -> bool {
        let is_required = |(index, _): &(usize, Method)| {
            let rust = self.model[id].methods[*index].rust.as_ref();
            rust.is_none_or(|rust| rust.default_body.is_none())
        };
        declarations(traits, id).next().is_some()
            || self.views.interfaces[&id].methods.iter().any(is_required)
    }

    /// The hook of an op's interface whose C++ verifier the runtime has. It runs even if the methods are missing.
    pub fn known_verifier(&self, id: InterfaceId, implementer: Item) -> Option<Need> {
        let is_known = known::verifier(&self.model[id]).is_some();
        (is_known && matches!(implementer, Item::Op(_)) && self.is_generated(id))
            .then_some(Need::VerifyInterface(id))
    }

    /// Whether the op says that its own code gives its effects, so that a table of them is not the whole truth.
    pub fn declares_effects(&self, op: &Op) -> bool {
        op.traits.iter().any(|listed| match listed.kind {
            TraitKind::Interface { interface, declared_methods: Some(_) } => {
                short_name(&self.model[interface].cpp_name) == "MemoryEffectOpInterface"
            }
            _ => false,
        })
    }

    /// Whether the op has one region, and its signature in `function_type` as a builtin function type.
    fn has_function_attributes(&mut self, op: &Op) -> bool {
        let Some(member @ Member::Attribute(_)) = op.member("function_type") else { return false };
        let view = self.slot_view(op, member);
        let is_function =
            matches!(view.repr, Repr::Type(Class::Builtin(class)) if class.name == "FunctionType");
        is_function && view.is_required() && matches!(&*op.regions, [only] if !only.is_variadic)
    }

    /// Whether the op is a function with nothing that `func.func` lacks, so that it is written like one.
    pub fn is_usual_function(&mut self, op: &Op) -> bool {
        const USUAL: &[&str] =
            &["sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"];
        let is_function = op.traits.iter().any(|listed| {
            matches!(listed.kind, TraitKind::Interface { interface, .. }
                if short_name(&self.model[interface].cpp_name) == "FunctionOpInterface")
        });
        is_function
            && self.has_function_attributes(op)
            && op.results.is_empty()
            && op.arguments.iter().all(|it| USUAL.contains(&op.name_of(it.member).as_str()))
    }

    /// Whether the op names what it calls in `callee`, and passes all its operands.
    fn is_usual_call(&mut self, op: &Op) -> bool {
        let Some(member @ Member::Attribute(_)) = op.member("callee") else { return false };
        let view = self.slot_view(op, member);
        let is_symbol = matches!(view.repr, Repr::Attribute(Class::Builtin(class)) if class.name.ends_with("SymbolRefAttr"));
        is_symbol
            && view.is_required()
            && matches!(&*op.operands, [only] if only.arity == Arity::Variadic)
    }

    /// An interface whose trait the dialect's module holds.
    pub fn own_interface(&mut self, id: InterfaceId) {
        let interface = &self.model[id];
        self.interface(id);
        if interface.rust_verifier.is_none() && interface.cpp_verifier.is_some() {
            self.need(Need::VerifyInterface(id));
        }
    }

    /// The interface's trait, unless only C++ has one.
    pub fn interface(&mut self, id: InterfaceId) -> Option<&InterfaceView> {
        if !self.views.interfaces.contains_key(&id) {
            let home = self.trait_home(id)?;
            let mut view = InterfaceView { home, supertraits: Vec::new(), methods: Vec::new() };
            if home != TraitHome::Runtime {
                let bases = self.model[id].bases.iter().copied();
                let is_supertrait = |&base: &InterfaceId| {
                    self.interface(base).is_some_and(|base| base.home != TraitHome::Runtime)
                };
                view.supertraits = bases.filter(is_supertrait).collect();
                view.methods = self.methods(id);
            }
            self.views.interfaces.insert(id, view);
        }
        self.views.interfaces.get(&id)
    }

    fn methods(&mut self, id: InterfaceId) -> Vec<(usize, Method)> {
        let interface = &self.model[id];
        let mut names = Namespace::reserving(&["as_operation", "as_type", "as_attribute"]);
        let methods = interface.methods.iter().enumerate().filter_map(|(index, method)| {
            let lowered = match method.rust {
                Some(_) => Some(Method::Rust),
                None => self.cpp_method(interface, method, &mut names),
            };
            if lowered.is_none() && self.is_generated(id) {
                let (owner, name) = (&interface.cpp_name.class, &method.name);
                self.omit(
                    name.span,
                    format!("the method `{owner}::{name}`, whose C++ types have no Rust meaning"),
                );
            }
            Some((index, lowered?))
        });
        methods.collect()
    }

    fn cpp_method(
        &mut self,
        interface: &Interface,
        method: &ods::Method,
        names: &mut Namespace,
    ) -> Option<Method> {
        let written = snake(&method.name);
        let name = names.snake(written.strip_prefix("get_").unwrap_or(&written));
        let cpp = self.translator.scope_in(&interface.cpp_name.namespace);
        let mut names = Namespace::reserving(&["cx"]);
        let parameters = method.arguments.iter().map(|argument| {
            let name =
                names.snake(if argument.name.is_empty() { "argument" } else { &argument.name });
            Some((name, self.method_type(&cpp.cpp_type(&argument.cpp_type))?))
        });
        let parameters = parameters.collect::<Option<_>>()?;
        let result = match cpp.cpp_type(&method.return_type) {
            CppType::Void => None,
            result => Some(self.method_type(&result)?),
        };
        Some(Method::Cpp { name, parameters, result })
    }

    fn method_type(&mut self, ty: &CppType) -> Option<MethodType> {
        Some(match ty {
            CppType::Void | CppType::Unknown => return None,
            CppType::Value => MethodType::Runtime("Value"),
            CppType::Operation => MethodType::Runtime("Operation"),
            CppType::Region => MethodType::Runtime("Region"),
            CppType::Block => MethodType::Runtime("Block"),
            CppType::LogicalResult => MethodType::Runtime("Result"),
            CppType::Optional(value) => MethodType::Optional(Box::new(self.method_type(value)?)),
            CppType::List(element) => MethodType::List(Box::new(self.method_type(element)?)),
            _ => MethodType::Stored(self.named_repr(self.parameter_repr(ty))),
        })
    }
}
