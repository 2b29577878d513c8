// What a definition can say to opgen alone. This file works over the embedded prelude and over
// LLVM's, and mlir-tblgen can still read a file that includes it.

#ifndef OPGEN_RUST
#define OPGEN_RUST

include "mlir/IR/OpBase.td"

// A predicate written in Rust: a `bool` expression over `cx` and `this`, which is the type,
// attribute, region or operation that `$_self` would be.
//
//   def EvenWidth : Type<RustPred<[{
//     this.cast::<IntegerType>(cx).is_some_and(|ty| ty.width(cx) % 2 == 0)
//   }]>, "integer of even width">;
class RustPred<code expr> : CPred<"opgenRustPredicate($_self)"> { code rustExpr = expr; }

// The name between `fn ` and the `(` or `<` that follows it.
class _RustFunctionName<code signature> {
  defvar rest = !subst("<", "(", !substr(signature, !add(!find(signature, "fn "), 3))) # "(";
  string result = !subst(" ", "", !substr(rest, 0, !find(rest, "(")));
}

// An interface method written in Rust. With a body, implementers may leave it out.
//
//   RustMethod<"The cycles that the op takes.", "fn cost(&self, cx: &Context) -> u64", "1">
class RustMethod<string desc, code signature, code rustBody = "">
    : InterfaceMethod<desc, "void", _RustFunctionName<signature>.result, (ins), "",
                      !if(!empty(rustBody), "", "return;")> {
  code rustSignature = signature;
  code rustDefault = rustBody;
}

// Mixed into an interface: a check of each implementer. The body sees the implementer as `this`, a
// reference to the interface's trait object, and `cx`. It gives a `Result`.
class RustVerifier<code body> { code rustVerify = body; }

// Mixed into an interface whose trait is written by hand, at this Rust path. The runtime's
// `interface!` macro makes a trait an interface.
class RustInterface<string path> { string rustPath = path; }

// Mixed into a dialect: Rust statements that run when it is registered, with `cx: &mut Context`.
// They can attach the dialect's interfaces to the types and ops of others.
class RustInitializer<code body> { code rustInitialize = body; }

// These `custom<...>` directives belong to the crate of dialect `d`. Another dialect whose formats
// use them takes them from there, and needs no hooks for them.
//
//   def : DirectivesOf<Toy_Dialect, ["Shape", "Strides"]>;
class DirectivesOf<Dialect d, list<string> names> {
  Dialect dialect = d;
  list<string> directives = names;
}

// Mixed into an op, after its `Op` class: in its regions, the ops of dialect `name` are written
// without their prefix. mlir-tblgen learns of it from `extraClassDeclaration`, unless the op sets
// that itself.
class DefaultDialect<string name> {
  string opgenDefaultDialect = name;
  code extraClassDeclaration =
      "static ::llvm::StringRef getDefaultDialect() { return \"" # name # "\"; }";
}

// Mixed into a definition: turns these lints off for it.
class Allow<list<string> lints> { list<string> opgenAllow = lints; }

#endif // OPGEN_RUST
