// A dialect that builds on another crate's, and has interfaces for other crates' ops and types.

include "toy.td"

def Band_Dialect : Dialect, RustInitializer<[{
  cx.attach::<dyn Voices, IntegerType>();
  cx.attach::<dyn Voices, KeysType>();
  cx.attach::<dyn Loud, PlayOp>();
}]> {
  let name = "band";
  let cppNamespace = "::band";
}

def : DirectivesOf<Toy_Dialect, ["Pitch"]>;

let cppNamespace = "::band" in {
  def Band_Voices : TypeInterface<"Voices"> {
    let methods = [RustMethod<"How many notes it can sound.", "fn voices(&self, cx: &Context) -> u32">];
  }

  def Band_Loud : OpInterface<"Loud">, RustVerifier<[{
    if this.decibels(cx) > 80 { Err(this.as_operation().error(cx, "is too loud")) } else { Ok(()) }
  }]> {
    let methods = [RustMethod<"Its volume.", "fn decibels(&self, cx: &Context) -> u8", "60">];
  }

  def Band_Solo : OpInterface<"Solo", [Toy_Timed]> {
    let methods = [RustMethod<"Its length, as toy has it.", "fn written(&self, cx: &Context) -> Length">];
  }

  def Band_Paced : AttrInterface<"Paced"> {
    let methods = [RustMethod<"Beats in a minute.", "fn pace(&self, cx: &Context) -> u32", "120">];
  }
}

def Band_StyleAttr : AttrDef<Band_Dialect, "Style", [Band_Paced]> {
  let mnemonic = "style";
  let parameters = (ins "::toy::MeterAttr":$meter, "::toy::KeysType":$keys);
  let assemblyFormat = "`<` $meter `,` $keys `>`";
}

def Band_SingOp : Op<Band_Dialect, "sing", [Band_Solo, Band_Loud]> {
  let arguments = (ins Band_Voices:$singer, UI8Attr:$pitch, Toy_Length:$length);
  let assemblyFormat = "$length custom<Pitch>($pitch) `by` $singer attr-dict `:` type($singer)";
}

def Band_TuneOp : Op<Band_Dialect, "tune"> {
  let arguments = (ins Toy_KeysType:$piano, ConfinedAttr<Toy_MeterAttr, [Toy_Playable]>:$meter, Band_Paced:$style);
  let assemblyFormat = "$meter $style `on` $piano attr-dict `:` type($piano)";
}
