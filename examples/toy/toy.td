include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
include "opgen/Rules.td"
include "opgen/Rust.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let summary = "Tunes for a toy piano";
}

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

def Toy_KeysType : TypeDef<Toy_Dialect, "Keys"> {
  let summary = "a keyboard";
  let description = "Its lowest and highest keys are MIDI numbers: middle C is 60.";
  let mnemonic = "keys";
  let parameters = (ins "uint8_t":$low, "uint8_t":$high);
  let assemblyFormat = "`<` $low `to` $high `>`";
}

def Toy_PianoOp : Toy_Op<"piano", [Pure]> {
  let summary = "Gives an instrument to play on";
  let results = (outs Toy_KeysType:$keys);
  let assemblyFormat = "attr-dict `:` qualified(type($keys))";
}

def Toy_Timed : OpInterface<"Timed">, RustVerifier<[{
  let op = this.as_operation();
  match op.ancestor_as::<BarOp>(cx) {
    Some(_) => Ok(()),
    None => Err(op.error(cx, "takes time, so it must be in a bar")),
  }
}]> {
  let cppNamespace = "::toy";
  let description = "An op that takes up part of a bar.";
  let methods = [
    RustMethod<"How long it lasts, in eighth notes.", "fn eighths(&self, cx: &Context) -> u32">,
    RustMethod<"How far into its bar it starts.", "fn start(&self, cx: &Context) -> u32", [{
      std::iter::successors(self.as_operation().previous(cx), |op| op.previous(cx))
        .filter_map(|op| op.interface::<dyn Timed>(cx))
        .map(|earlier| earlier.eighths(cx))
        .sum()
    }]>
  ];
}

def Toy_Length : I32EnumAttr<"Length", "the length of a note", [
  I32EnumAttrCase<"Eighth", 1, "eighth">,
  I32EnumAttrCase<"Quarter", 2, "quarter">,
  I32EnumAttrCase<"Half", 4, "half">,
  I32EnumAttrCase<"Whole", 8, "whole">
]> {
  let cppNamespace = "::toy";
}

def Toy_RestOp : Toy_Op<"rest", [Toy_Timed]> {
  let summary = "Keeps silent";
  let arguments = (ins Toy_Length:$length);
  let assemblyFormat = "$length attr-dict";
}

def Toy_PlayOp : Toy_Op<"play", [Toy_Timed]> {
  let summary = "Strikes one key";
  let arguments = (ins Toy_KeysType:$piano, UI8Attr:$pitch, Toy_Length:$length);
  let assemblyFormat = "$length custom<Pitch>($pitch) `on` $piano attr-dict `:` type($piano)";
  let hasVerifier = 1;
}

def Toy_MeterAttr : AttrDef<Toy_Dialect, "Meter"> {
  let summary = "a time signature";
  let mnemonic = "meter";
  let parameters = (ins "uint8_t":$beats, "uint8_t":$unit);
  let assemblyFormat = "`<` $beats `,` $unit `>`";
}

def Toy_Playable : AttrConstraint<RustPred<[{
  this.cast::<MeterAttr>(cx).is_some_and(|meter| matches!(meter.unit(cx), 1 | 2 | 4 | 8))
}]>, "whose unit is 1, 2, 4 or 8">;

def Toy_BarOp : Toy_Op<"bar", [NoRegionArguments, NoTerminator, SingleBlock]> {
  let summary = "Holds the notes and rests of one bar";
  let arguments = (ins ConfinedAttr<Toy_MeterAttr, [Toy_Playable]>:$meter);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$meter attr-dict-with-keyword $body";
  let hasRegionVerifier = 1;
}

def Toy_TransposeOp : Toy_Op<"transpose", [Pure, SameOperandsAndResultType]> {
  let summary = "Gives a piano that sounds higher or lower";
  let arguments = (ins Toy_KeysType:$piano, I32Attr:$semitones);
  let results = (outs Toy_KeysType:$transposed);
  let assemblyFormat = "$piano `by` $semitones attr-dict `:` type($piano)";
}

def Sum : RustCall<[{
  |rw, a: IntegerAttr, b: IntegerAttr| {
    let sum = i32::try_from(a.value(rw)? + b.value(rw)?).ok()?;
    Some(IntegerAttr::new(rw, a.ty(rw), sum))
  }
}]>;

def TransposeOnce : Pat<(Toy_TransposeOp (Toy_TransposeOp $piano, $a), $b),
                        (Toy_TransposeOp $piano, (Sum $a, $b))>, Canonicalization;

def MergeRests : Pass<"merge-rests"> {
  let summary = "Join short rests into long ones";
}
