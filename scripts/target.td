// A made-up instruction set, written as LLVM's back ends write theirs, for benchmark.py. Each pair of
// `Typed` and `RealTyped` gives 44 records, nearly all of them instructions.

include "llvm/Target/Target.td"

class Reg<string name, bits<16> encoding> : Register<name> { let HWEncoding = encoding; }
foreach i = 0...63 in def R#i : Reg<"r"#i, i>;
def GPR : RegisterClass<"T", [i32, f32], 32, (sequence "R%u", 0, 63)>;
def GPR64 : RegisterClass<"T", [i64, f64], 64, (sequence "R%u", 0, 31)>;
foreach feature = ["A", "B", "C"] in def Has#feature : Predicate<feature>;

//--- Profiles: the operands and the syntax that follow from types ---------------------------------

class getClass<ValueType type> { RegisterClass ret = !if(!eq(type.Size, 64), GPR64, GPR); }
class getIns<RegisterClass class_, bit mods> {
  dag ret = !if(mods, (ins i32imm:$m0, class_:$src0, i32imm:$m1, class_:$src1),
                (ins class_:$src0, class_:$src1));
}

class Profile<ValueType type> {
  field ValueType Type = type;
  field bit HasMods = !or(!eq(Type, f32), !eq(Type, f64));
  field RegisterClass Class = getClass<Type>.ret;
  field dag Outs = (outs Class:$dst);
  field dag Ins = getIns<Class, HasMods>.ret;
  field string Asm = " $dst, $src0, $src1" # !if(HasMods, "$m0$m1", "");
}
foreach type = [i32, i64, f32, f64] in def P_#type : Profile<type>;

//--- Instructions ---------------------------------------------------------------------------------

class Inst<dag outs, dag ins, string asm> : Instruction {
  Predicate Subtarget = HasA;
  list<Predicate> Others = [];
  let Predicates = [Subtarget] # Others;
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = asm;

  field bit IsALU = 0;
  field bit HasMods = 0;
  field bits<6> Unit = 0;
  let TSFlags{0} = IsALU;
  let TSFlags{1} = HasMods;
  let TSFlags{7-2} = Unit;
}

class Pseudo<string name, Profile p> : Inst<p.Outs, p.Ins, ""> {
  string Mnemonic = name;
  Profile Pfl = p;
  let isPseudo = 1;
  let IsALU = 1;
  let HasMods = p.HasMods;
  let Others = !if(p.HasMods, [HasC], []);
  let Pattern = [(set p.Type:$dst, (add p.Type:$src0, p.Type:$src1))];
}

class Real<Pseudo ps> : Inst<ps.OutOperandList, ps.InOperandList, ps.Mnemonic # ps.Pfl.Asm> {
  let TSFlags = ps.TSFlags;
  let Others = ps.Others;
  let isCommutable = ps.isCommutable;
}

class Operands {
  bits<8> dst;
  bits<9> src0;
  bits<8> src1;
}

class Short<bits<6> op> : Operands {
  field bits<32> Inst;
  let Inst{8-0} = src0;
  let Inst{16-9} = src1;
  let Inst{24-17} = dst;
  let Inst{30-25} = op;
  let Inst{31} = 0;
}

class Long<bits<10> op, Profile p> : Operands {
  field bits<64> Inst;
  bits<4> m0;
  bits<4> m1;
  let Inst{7-0} = dst;
  let Inst{8} = !if(p.HasMods, m0{1}, 0);
  let Inst{9} = !if(p.HasMods, m1{1}, 0);
  let Inst{25-16} = op;
  let Inst{31-26} = 0x34;
  let Inst{40-32} = src0;
  let Inst{48-41} = src1;
  let Inst{63-62} = 0b01;
}

//--- Families -------------------------------------------------------------------------------------

multiclass Forms<string name, Profile p> {
  def _short : Pseudo<name, p>;
  let isCommutable = 1 in def _long : Pseudo<name, p>;
  def : Pat<(p.Type (add p.Type:$a, p.Type:$b)), (!cast<Instruction>(NAME # "_short") $a, $b)>;
}

multiclass Typed<string name> {
  foreach p = [P_i32, P_i64] in defm _#p.Type : Forms<name # "_" # p.Type, p>;
  let AddedComplexity = 10 in
  foreach p = [P_f32, P_f64] in defm _#p.Type : Forms<name # "_" # p.Type, p>;
}

multiclass RealForms<bits<10> op, int generation> {
  defvar long = !cast<Pseudo>(NAME # "_long");
  def _short_#generation : Real<!cast<Pseudo>(NAME # "_short")>, Short<op{5-0}>;
  let DecoderNamespace = "G" # generation in def _long_#generation : Real<long>, Long<op, long.Pfl>;
}
multiclass RealOld<bits<10> op> : RealForms<op, 6>, RealForms<op, 7>;
multiclass RealAll<bits<10> op> : RealOld<op>, RealForms<op, 10> {
  let Subtarget = HasB in defm "" : RealForms<op, 11>;
}
multiclass RealTyped<bits<10> op> {
  foreach type = ["_i32", "_i64", "_f32", "_f64"] in defm type : RealAll<op>;
}
