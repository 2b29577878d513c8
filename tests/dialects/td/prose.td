// Text that must stay text: in Rust source, in doc comments, and in MLIR.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

defvar Breakout = "\" */ /* \\ {0} {x} \"# \n compile_error!(\"summary\"); //! [broken] <b> `";

// Each piece of code here would fail as a doctest.
defvar Prose = [{
  A [link] that leads nowhere, a <tag>, a bare https://example.com/url, a tab:	and */ too.

  ```
  panic!("a plain fence");
  ```

  ```rust
  panic!("a Rust fence");
  ```

      panic!("indented code");

  - An item
  that goes on lazily
  - ```
    panic!("a fence in a list");
    ```

  > ```
  > panic!("a fence in a quotation");
  > ```

  1.      panic!("indented code in a list");

  ~~~
  panic!("a fence that is never closed");
}];

def Prose_Dialect : Dialect {
  let name = "prose";
  let cppNamespace = "::prose";
  let summary = Breakout;
  let description = Prose;
}

def Prose_Mood : I32EnumAttr<"Mood", Breakout, [
  I32EnumAttrCase<"Quoted", 0, "say \"hi\"">, I32EnumAttrCase<"Slashed", 1, "a\\b */">,
  I32EnumAttrCase<"Braced", 2, "{0}`">, I32EnumAttrCase<"Broken", 3, "two\n```\nlines">,
  I32EnumAttrCase<"Foreign", 4, "größe">
]> { let cppNamespace = "::prose"; }

def Prose_OddType : TypeDef<Prose_Dialect, "Odd"> {
  let mnemonic = "odd.one";
  let summary = Breakout;
  let description = Prose;
  let parameters = (ins TypeParameter<"int", Breakout>:$size);
  let assemblyFormat = "`<` $size `>`";
}

def Prose_Chatty : OpInterface<"Chatty"> {
  let cppNamespace = "::prose";
  let description = Prose;
  let methods = [InterfaceMethod<Prose, "int", "getWords">];
}

def Prose_SayOp : Op<Prose_Dialect, "say"> {
  let summary = Breakout;
  let description = Prose;
  let arguments = (ins Arg<Prose_Mood, Breakout>:$mood, Optional<Type<I32.predicate, Breakout>>:$input);
  let assemblyFormat = "$mood (`(` $input^ `:` type($input) `)`)? attr-dict";
}

def Prose_QuotedOp : Op<Prose_Dialect, "\"); panic!(\" `{}` \\">;
