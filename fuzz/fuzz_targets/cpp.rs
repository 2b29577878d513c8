//! The C++ subset: one fragment in every place that takes one.

#![no_main]

use opgen_fuzz::{DIALECT, generate, literal};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let code = literal(text);
    generate(&format!(
        r#"{DIALECT}
        def Built : Type<CPred<{code}>>, BuildableType<{code}>;
        def O : Op<D, "o", [PredOpTrait<"p", CPred<{code}>>, TypesMatchWith<"m", "a", "r", {code}>]> {{
          let arguments = (ins AnyType:$a, Built:$b, Attr<CPred<{code}>>:$c, DefaultValuedAttr<I64Attr, {code}>:$d);
          let results = (outs AnyType:$r);
          let regions = (region Region<CPred<{code}>>:$x);
          let assemblyFormat = "$a `,` $b `:` type($a) $x attr-dict";
        }}
        def U : TypeDef<D, "U"> {{
          let mnemonic = "u";
          let parameters = (ins {code}:$a, DefaultValuedParameter<"int", {code}>:$b);
          let assemblyFormat = "`<` struct(params) `>`";
        }}"#
    ));
});
