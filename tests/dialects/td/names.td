// Names that are fine in ODS and awkward in Rust.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "opgen/Rust.td"

def Names_Dialect : Dialect, Allow<["accessor-clash"]> {
  let name = "names";
  let cppNamespace = "::names";
}

class Named<string name> : TypeDef<Names_Dialect, name> {
  let cppClassName = name;
  let mnemonic = !tolower(name);
}

foreach name = ["Option", "Vec", "String", "Box", "Some", "None", "Ok", "Self", "Default", "Clone",
                "From", "Type", "Context", "View", "Helpers", "Verify", "IntegerType"] in
  def Names_#name#Def : Named<name>;

def Names_Result : Named<"Result"> {
  let parameters = (ins "::mlir::Type":$type, "int":$self, "int":$new, "int":$cx, "int":$data,
                        ArrayRefParameter<"int">:$fn, OptionalParameter<"::mlir::Type">:$Self);
  let assemblyFormat = "`<` $type `,` $self `,` $new `,` $cx `,` $data `[` $fn `]` (`or` $Self^)? `>`";
  let genVerifyDecl = 1;
}

def Names_Kind : I32EnumAttr<"Kind", "a kind", [
  I32EnumAttrCase<"Self", 0, "self">, I32EnumAttrCase<"2d", 1>, I32EnumAttrCase<"gen", 2>,
  I32EnumAttrCase<"GEN", 3>, I32EnumAttrCase<"ALL", 4>, I32EnumAttrCase<"None", 5>
]> { let cppNamespace = "::names"; }

def Names_Bits : I32BitEnumAttr<"Bits", "some bits", [
  I32BitEnumAttrCaseBit<"bits", 0>, I32BitEnumAttrCaseBit<"BITS", 1>, I32BitEnumAttrCaseBit<"3d", 2>
]> { let cppNamespace = "::names"; }

def Names_Sized : OpInterface<"Sized"> {
  let cppNamespace = "::names";
  let methods = [InterfaceMethod<"", "std::optional<::llvm::StringRef>", "getType", (ins "int":$self, "int":$cx)>];
}

def Names_KeywordsOp : Op<Names_Dialect, "keywords"> {
  let arguments = (ins I32:$type, Optional<I32>:$self, I32Attr:$final, StrAttr:$gen, Names_Kind:$crate,
                       OptionalAttr<Names_Bits>:$super, StrArrayAttr:$async);
  let results = (outs I32:$fn);
  let regions = (region AnyRegion:$loop);
}

def Names_TwinsOp : Op<Names_Dialect, "twins"> {
  let arguments = (ins I32Attr:$fooBar, I32Attr:$foo_bar, I32Attr:$size, I32Attr:$size_attr, I32Attr:$Size,
                       I32Attr:$set_size, I32Attr:$_2d);
}

def Names_OursOp : Op<Names_Dialect, "ours"> {
  let arguments = (ins I32Attr:$build, I32Attr:$builder, I32Attr:$cx, I32Attr:$op, I32Attr:$name, I32Attr:$value,
                       I32Attr:$clone, I32Attr:$new, I32Attr:$add, I32Attr:$from_x, I32Attr:$into_x,
                       I32Attr:$len, I32Attr:$next, I32Attr:$default, I32Attr:$foo, I32Attr:$to_string);
}

def Names_Visibility : I32EnumAttr<"Visibility", "a visibility", [I32EnumAttrCase<"Dim", 0>]> {
  let cppNamespace = "::names";
}

// The dialect's own `IntegerType` and `Visibility`, and the runtime's `IndexType`.
def Names_ScopeOp : Op<Names_Dialect, "scope"> {
  let arguments = (ins Type<RustPred<[{
    Visibility::ALL == [Visibility::Dim] && (this.is::<IntegerType>(cx) || this.is::<IndexType>(cx))
  }]>, "a number">:$input);
}

def Names_3DOp : Op<Names_Dialect, "3d.op">;
def Names_abcOp : Op<Names_Dialect, "abc">;
def Names_ABCOp : Op<Names_Dialect, "ABC">;
def Names_AbcOp : Op<Names_Dialect, "Abc">;

def Names_SelfishOp : Op<Names_Dialect, "selfish"> {
  let arguments = (ins I32:$self);
}

def Names_HookedOp : Op<Names_Dialect, "hooked", [Names_Sized, DeclareOpInterfaceMethods<Names_Sized>]> {
  let arguments = (ins Optional<Type<CPred<"isGood($_self)">, "good">>:$self, OptionalAttr<StrAttr>:$type,
                       DefaultValuedAttr<I32Attr, "kGood">:$list);
  let assemblyFormat = "custom<Option>($self, type($self), $type, $list) attr-dict";
  let hasVerifier = 1;
}
