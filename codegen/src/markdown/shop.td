// A dialect with one of everything, whose prose tries to break the page.
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/Rust.td"

def Shop : Dialect {
  let name = "shop";
  let summary = "# Sells <things>";
  let description = [{
    Under a heading of level LEVEL:

        shop.buy
  }];
}

def Size : I32Enum<"Size", "small | large", [I32EnumCase<"Small", 0, "s">, I32EnumCase<"Large", 1, "l">]>;
def SizeAttr : EnumAttr<Shop, Size, "size">;

def Box : TypeDef<Shop, "Box"> {
  let summary = "a box";
  let mnemonic = "box";
  let parameters = (ins "int":$width, OptionalParameter<"int", "one ` quote">:$depth);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Priced : OpInterface<"Priced"> {
  let cppNamespace = "shop";
  let methods = [RustMethod<"In cents.", "fn price(&self, cx: &Context) -> u64">];
}

// The shape of an OpenMP clause, which is all that the reference needs.
class OpenMP_Clause { dag arguments = (ins UnitAttr:$gift); }
def OpenMP_GiftClause : OpenMP_Clause;
class OpenMP_Op { list<OpenMP_Clause> clauseList = [OpenMP_GiftClause]; }

def BuyOp : Op<Shop, "buy", [Priced, MemoryEffects<[MemWrite]>, AllTypesMatch<["box", "bought"]>]>,
            OpenMP_Op {
  let summary = "Buys `a | b`, or a \\| b,\n or memref<?xf32>";
  let arguments = (ins Arg<Box, "what | to `a \\| b`\nbuy", [MemRead]>:$box, Optional<I32>:$tip,
                       DefaultValuedAttr<I64Attr, "1">:$count, SizeAttr:$size, UnitAttr:$gift);
  let results = (outs Box:$bought);
  let assemblyFormat = [{
    $count `of` $box `` $size oilist(`gift` $gift | `tip` `(` $tip `)`) attr-dict `:` type($box)
  }];
}

def OpenOp : Op<Shop, "open", [NoTerminator, HasParent<"OpenOp">]> {
  let regions = (region SizedRegion<1>);
}
