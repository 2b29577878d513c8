// The classes that declare interfaces of ops, types and attributes.

#ifndef OPGEN_INTERFACES
#define OPGEN_INTERFACES

include "mlir/IR/AttrTypeBase.td"

// A method with a C++ signature. For one written in Rust, see `RustMethod` in opgen/Rust.td.
class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                      code methodBody = "", code defaultImplementation = ""> {
  string name = methodName;
  string description = desc;
  dag arguments = args;
  string returnType = retTy;
  // The first is the same for all implementers. The second is for those that give none.
  code body = methodBody;
  code defaultBody = defaultImplementation;
}

class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                            code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  // An interface is known by these two, not by the name of its def.
  string cppNamespace = "";
  string cppInterfaceName = name;

  string description = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];

  // Only C++ uses these.
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
  code extraClassOf = "";
}

// What lets an interface stand in a list of traits.
class InterfaceTrait<string name> : NativeTrait<name # "::Trait", ""> {
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}

class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []>
    : InterfaceTrait<name> {
  list<Trait> dependentTraits = traits;
  // A check of each implementer, and whether it waits until the op's regions are verified.
  code verify = verifyBody;
  bit verifyWithRegions = false;
}

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

class DialectInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

// A type or attribute interface also serves as the constraint that accepts its implementers.
class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<?, name # " instance"> {
  defvar qualified = _Qualified<cppNamespace, name>.result;
  let predicate = CPred<"::llvm::isa<" # qualified # ">($_self)">;
  let cppType = qualified;
}

class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Attr<?, name # " instance"> {
  defvar qualified = _Qualified<cppNamespace, name>.result;
  let predicate = CPred<"::llvm::isa<" # qualified # ">($_self)">;
  let storageType = qualified;
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

// In a list of traits: the definition implements the interface with code of its own, and also
// overrides the named methods, which have defaults.
class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}

// As a last base class, gives these fields the values that `interface` has.
class _Restates<Interface interface> {
  string cppNamespace = interface.cppNamespace;
  string description = interface.description;
  list<InterfaceMethod> methods = interface.methods;
}

class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      OpInterface<interface.cppInterfaceName, interface.baseInterfaces>, _Restates<interface>;
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      TypeInterface<interface.cppInterfaceName, interface.baseInterfaces>, _Restates<interface>;
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      AttrInterface<interface.cppInterfaceName, interface.baseInterfaces>, _Restates<interface>;

// As a last base class, marks one of MLIR's own interfaces. Their Rust side is written by hand, so
// the prelude gives no signatures: only the method names that `Declare...Methods` may mention.
class _Core<list<string> required = [], list<string> defaulted = []> {
  string cppNamespace = "::mlir";
  list<InterfaceMethod> methods = !listconcat(
      !foreach(method, required, InterfaceMethod<"", "auto", method>),
      !foreach(method, defaulted, InterfaceMethod<"", "auto", method, (ins), "", "return {};">));
}

// Likewise, says that such an interface checks its implementers.
class _Verified<bit withRegions = false> {
  code verify = "return verifyCoreInterface($_op);";
  bit verifyWithRegions = withRegions;
}

#endif // OPGEN_INTERFACES
