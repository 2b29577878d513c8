// Rules and a pass alone, over a bundled dialect.

include "mlir/Pass/PassBase.td"
include "opgen/Rules.td"
include "opgen/dialects/Arith.td"

def IsSmall : Constraint<CPred<"tidy::isSmall($0.getType())">>;
def NoFlags : ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;

def OrOfParts : Pat<(Arith_OrIOp (Arith_XOrIOp $a, $b), (Arith_AndIOp $a, $b)), (Arith_OrIOp $a, $b)>,
              Canonicalization;
def SmallXor : Pat<(Arith_XOrIOp $a, $b), (Arith_AddIOp $a, $b, NoFlags), [(IsSmall $a)]>;

def Tidy : InterfacePass<"tidy", "::mlir::FunctionOpInterface"> {
  let summary = "Apply this file's rules";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}
