// LLVM's intrinsics on scalars and memory. `llvm.call_intrinsic` reaches those that have no op.

#ifndef OPGEN_LLVM_INTRINSICS
#define OPGEN_LLVM_INTRINSICS

include "opgen/dialects/llvm/Base.td"

//--- Arithmetic -----------------------------------------------------------------------------------

// A function of `count` operands that have the type of its result.
class LLVM_UniformIntr<string name, string text, Type type, int count, list<Trait> traits,
    dag flags>
    : LLVM_Intrinsic<name, text, !listconcat(traits, [Pure, SameOperandsAndResultType]),
          !con(!dag(ins, !listsplat(type, count),
                    !if(!eq(count, 1), ["in"], !foreach(i, !range(count), ["a", "b", "c"][i]))),
                    flags),
          LLVM_Result, LLVM_AsCall>;

class LLVM_IntegerIntr<string name, int count, string text>
    : LLVM_UniformIntr<name, text, LLVM_Integers, count, [], (ins)>;
class LLVM_FloatIntr<string name, int count = 1, string text = "As C's `" # name # "`">
    : LLVM_UniformIntr<name, text, LLVM_Floats, count, [FastmathFlagsInterface], LLVM_Fastmath>;

// A function of floats with other operands or results.
class LLVM_MixedIntr<string name, string text, dag more = (ins)>
    : LLVM_Intrinsic<name, text, [Pure, FastmathFlagsInterface],
                     !con((ins LLVM_Floats:$val), more, LLVM_Fastmath), LLVM_Result, LLVM_AsCall>;

foreach name = ["Exp", "Exp2", "Exp10", "Log", "Log2", "Log10", "Sqrt", "Sin", "Cos", "Tan", "ASin",
                "ACos", "ATan", "Sinh", "Cosh", "Tanh", "FAbs", "Round", "RoundEven", "Rint",
                "Nearbyint"] in
  def LLVM_ # name # Op : LLVM_FloatIntr<!tolower(name)>;
foreach name = ["Ceil", "Floor", "Trunc"] in
  def LLVM_F # name # Op : LLVM_FloatIntr<!tolower(name)>;
foreach name = ["CopySign", "Pow", "ATan2"] in
  def LLVM_ # name # Op : LLVM_FloatIntr<!tolower(name), 2>;

def LLVM_MaxNumOp : LLVM_FloatIntr<"maxnum", 2, "The greater float, or the one that is not NaN">;
def LLVM_MinNumOp : LLVM_FloatIntr<"minnum", 2, "The lesser float, or the one that is not NaN">;
def LLVM_MaximumOp : LLVM_FloatIntr<"maximum", 2, "The greater float, or NaN if either is">;
def LLVM_MinimumOp : LLVM_FloatIntr<"minimum", 2, "The lesser float, or NaN if either is">;
def LLVM_FMAOp : LLVM_FloatIntr<"fma", 3, "`a * b + c`, rounded once">;
def LLVM_FMulAddOp : LLVM_FloatIntr<"fmuladd", 3, "`a * b + c`, rounded once or twice">;

def LLVM_PowIOp : LLVM_MixedIntr<"powi", "A float to an integer power",
    (ins AnySignlessInteger:$power)>;
def LLVM_LoadExpOp : LLVM_MixedIntr<"ldexp", "As C's `ldexp`", (ins AnySignlessInteger:$power)>;
def LLVM_FractionExpOp : LLVM_MixedIntr<"frexp", "The fraction and the exponent, as a struct">;
let hasVerifier = true in
def LLVM_SincosOp : LLVM_MixedIntr<"sincos", "The sine and the cosine, as a struct">;

foreach name = ["Lround", "Llround", "Lrint", "Llrint"] in {
  defvar type = !if(!eq(name, "Llround"), LLVM_AnyFloat, LLVM_Floats);
  def LLVM_ # name # Op : LLVM_Intrinsic<!tolower(name), "As C's `" # !tolower(name) # "`", [Pure],
                                         (ins type:$val), LLVM_Result, LLVM_AsCall>;
}

def LLVM_IsFPClass
    : LLVM_Intrinsic<"is.fpclass", "Whether a float is of one of the classes in `bit`",
                                    [Pure], (ins LLVM_Floats:$in, I32Attr:$bit), LLVM_Result>;

def LLVM_BitReverseOp : LLVM_IntegerIntr<"bitreverse", 1, "Reverses the bits">;
def LLVM_ByteSwapOp : LLVM_IntegerIntr<"bswap", 1, "Reverses the bytes">;
def LLVM_CtPopOp : LLVM_IntegerIntr<"ctpop", 1, "Counts the bits that are set">;
def LLVM_FshlOp : LLVM_IntegerIntr<"fshl", 3, "The high half of `a:b` shifted left by `c`">;
def LLVM_FshrOp : LLVM_IntegerIntr<"fshr", 3, "The low half of `a:b` shifted right by `c`">;

def LLVM_AbsOp : LLVM_Intrinsic<"abs", "The magnitude of an integer", [Pure],
                                (ins LLVM_Integers:$in, I1Attr:$is_int_min_poison), LLVM_Result>;

foreach end = ["Leading", "Trailing"] in
  def LLVM_Count # end # ZerosOp : LLVM_Intrinsic<
      "ct" # !tolower(!substr(end, 0, 1)) # "z", "Counts the " # !tolower(end) # " zero bits",
      [Pure, SameOperandsAndResultType], (ins LLVM_Integers:$in, I1Attr:$is_zero_poison),
      LLVM_Result>;

foreach sign = ["S", "U"] in {
  defvar s = !tolower(sign);
  defvar kind = !if(!eq(sign, "S"), "signed", "unsigned");

  def LLVM_ # sign # MaxOp : LLVM_IntegerIntr<s # "max", 2, "The greater " # kind # " integer">;
  def LLVM_ # sign # MinOp : LLVM_IntegerIntr<s # "min", 2, "The lesser " # kind # " integer">;
  def LLVM_ # sign # CmpOp : LLVM_Intrinsic<
      s # "cmp", "Orders " # kind # " integers: -1, 0 or 1", [Pure, SameTypeOperands],
      (ins LLVM_Integers:$a, LLVM_Integers:$b), (outs LLVM_Integers:$res), LLVM_AsCall>;

  foreach name = ["Add", "Sub", "SHL"] in
    def LLVM_ # sign # name # Sat : LLVM_IntegerIntr<
        s # !tolower(name) # ".sat", 2, "`" # !tolower(name) # "`, clamped to the " # kind
            # " range">;

  foreach name = ["Add", "Sub", "Mul"] in
    def LLVM_ # sign # name # WithOverflowOp : LLVM_Intrinsic<
        s # !tolower(name) # ".with.overflow",
        "`" # !tolower(name) # "` and whether it left the " # kind # " range, as a struct",
        [Pure, SameOperandsElementType], (ins LLVM_Integers:$a, LLVM_Integers:$b), LLVM_Result>;
}

// A conversion that may depend on the rounding mode and raise exceptions, which are its effects.
class LLVM_ConstrainedIntr<string name, bit rounds = true> : LLVM_Intrinsic<
    "experimental.constrained." # name, "`llvm." # name
        # "` in a stated floating-point environment",
    [LLVM_OwnEffects],
    !con((ins LLVM_Type:$arg_0), !if(rounds, (ins RoundingModeAttr:$roundingmode), (ins)),
         (ins FPExceptionBehaviorAttr:$fpExceptionBehavior)), LLVM_Result,
    "$arg_0 " # !if(rounds, "$roundingmode", "")
        # " $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)">;

def LLVM_ConstrainedUIToFP : LLVM_ConstrainedIntr<"uitofp">;
def LLVM_ConstrainedSIToFP : LLVM_ConstrainedIntr<"sitofp">;
def LLVM_ConstrainedFPTruncIntr : LLVM_ConstrainedIntr<"fptrunc">;
def LLVM_ConstrainedFPExtIntr : LLVM_ConstrainedIntr<"fpext", rounds = false>;

//--- Memory ---------------------------------------------------------------------------------------

class LLVM_BlockIntr<string name, string text, dag source, dag length> : LLVM_Intrinsic<
    name, text, !listconcat(LLVM_Access, [LLVM_OwnEffects]),
    !con((ins LLVM_AnyPointer:$dst), source, length, (ins I1Attr:$isVolatile), LLVM_Aliasing,
         LLVM_SignatureAttrs), (outs)>;

defvar LLVM_Source = (ins LLVM_AnyPointer:$src);
defvar LLVM_Length = (ins AnySignlessInteger:$len);

def LLVM_MemcpyOp : LLVM_BlockIntr<"memcpy", "As C's `memcpy`", LLVM_Source, LLVM_Length>;
def LLVM_MemmoveOp : LLVM_BlockIntr<"memmove", "As C's `memmove`", LLVM_Source, LLVM_Length>;
def LLVM_MemsetOp : LLVM_BlockIntr<"memset", "As C's `memset`", (ins I8:$val), LLVM_Length>;
def LLVM_MemcpyInlineOp
    : LLVM_BlockIntr<"memcpy.inline", "`memcpy` with no call", LLVM_Source, (ins APIntAttr:$len)>;
def LLVM_MemsetInlineOp
    : LLVM_BlockIntr<"memset.inline", "`memset` with no call", (ins I8:$val), (ins APIntAttr:$len)>;

// An intrinsic that is written as its one pointer.
class LLVM_PointerIntr<string name, string text, string operand = "ptr", list<Trait> traits = [],
                       dag outputs = (outs)>
    : LLVM_Intrinsic<name, text, traits, !dag(ins, [LLVM_AnyPointer], [operand]), outputs,
                     "$" # operand # " attr-dict `:` qualified(type($" # operand # "))">;

defvar LLVM_PointerResult = (outs LLVM_AnyPointer:$res);

def LLVM_LifetimeStartOp : LLVM_PointerIntr<"lifetime.start", "A stack object comes into use">;
def LLVM_LifetimeEndOp : LLVM_PointerIntr<"lifetime.end", "A stack object goes out of use">;
def LLVM_StackRestoreOp : LLVM_PointerIntr<"stackrestore", "Frees all since a `stacksave`">;
def LLVM_StackSaveOp : LLVM_Intrinsic<"stacksave", "The top of the stack", [], (ins), LLVM_Result,
                                      "attr-dict `:` qualified(type($res))">;

def LLVM_LaunderInvariantGroupOp : LLVM_PointerIntr<"launder.invariant.group",
    "The same address in a new invariant group", "ptr", [SameOperandsAndResultType],
    LLVM_PointerResult>;
def LLVM_StripInvariantGroupOp : LLVM_PointerIntr<"strip.invariant.group",
    "The same address in no invariant group", "ptr", [SameOperandsAndResultType],
    LLVM_PointerResult>;

def LLVM_InvariantStartOp : LLVM_Intrinsic<"invariant.start", "Memory stays as it is from here", [],
    (ins I64Attr:$size, LLVM_AnyPointer:$ptr), (outs LLVM_DefaultPointer:$res),
    "$size `,` $ptr attr-dict `:` qualified(type($ptr))">;
def LLVM_InvariantEndOp : LLVM_Intrinsic<"invariant.end", "Memory may change again", [],
    (ins LLVM_DefaultPointer:$start, I64Attr:$size, LLVM_AnyPointer:$ptr), (outs),
    "$start `,` $size `,` $ptr attr-dict `:` qualified(type($ptr))">;

def LLVM_Prefetch : LLVM_Intrinsic<"prefetch", "Asks for memory to be cached", [],
    (ins LLVM_AnyPointer:$addr, I32Attr:$rw, I32Attr:$hint, I32Attr:$cache), (outs)>;

def LLVM_PtrMaskOp : LLVM_Intrinsic<"ptrmask", "Clears bits of an address",
    [Pure, AllTypesMatch<["ptr", "res"]>],
    (ins LLVM_Pointers:$ptr, LLVM_ScalarOrVectorOf<AnyInteger>:$mask), (outs LLVM_Pointers:$res),
    !strconcat("$ptr `,` $mask", LLVM_Signature)>;

// It reads which thread runs it, so one in a parallel region is not the same as one outside.
def LLVM_ThreadlocalAddressOp
    : LLVM_Intrinsic<"threadlocal.address", "This thread's copy of a global",
    [MemoryEffects<[MemRead]>], (ins LLVM_AnyPointer:$global), LLVM_Result>;

def LLVM_NoAliasScopeDeclOp : LLVM_Intrinsic<"experimental.noalias.scope.decl",
    "An alias scope starts here", [], (ins LLVM_AliasScopeAttr:$scope), (outs), "$scope attr-dict">;

def LLVM_VaStartOp : LLVM_PointerIntr<"vastart", "As C's `va_start`", "arg_list">;
def LLVM_VaEndOp : LLVM_PointerIntr<"vaend", "As C's `va_end`", "arg_list">;
def LLVM_VaCopyOp : LLVM_Intrinsic<"vacopy", "As C's `va_copy`", [],
    (ins LLVM_AnyPointer:$dest_list, LLVM_AnyPointer:$src_list), (outs),
    "$src_list `to` $dest_list attr-dict `:` type(operands)">;

//--- Hints ----------------------------------------------------------------------------------------

let hasVerifier = true in
def LLVM_AssumeOp : LLVM_Intrinsic<"assume", "Promises that a condition holds", [],
    !con((ins I1:$cond), LLVM_Bundles), (outs), [{
  $cond (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)?
  `:` type($cond) attr-dict
}]>;

defvar LLVM_Expectation = (ins AnySignlessInteger:$val, AnySignlessInteger:$expected);

def LLVM_ExpectOp : LLVM_Intrinsic<"expect", "`val`, which is likely to be `expected`",
    [Pure, SameOperandsAndResultType], LLVM_Expectation, LLVM_Result,
    "$val `,` $expected attr-dict `:` type($val)">;
def LLVM_ExpectWithProbabilityOp : LLVM_Intrinsic<"expect.with.probability",
    "`val`, which is `expected` with the probability `prob`",
    [Pure, AllTypesMatch<["val", "expected", "res"]>], !con(LLVM_Expectation, (ins F64Attr:$prob)),
    LLVM_Result, "$val `,` $expected `,` $prob attr-dict `:` type($val)">;

def LLVM_IsConstantOp : LLVM_Intrinsic<"is.constant", "Whether LLVM can tell the value", [Pure],
                                       (ins LLVM_Type:$val), (outs I1:$res)>;
def LLVM_SSACopyOp : LLVM_Intrinsic<"ssa.copy", "The operand under a new name",
    [Pure, SameOperandsAndResultType], (ins AnyType:$operand), LLVM_Result,
    "$operand attr-dict `:` type($operand)">;

defvar LLVM_Note = (ins LLVM_AnyPointer:$annotation, LLVM_AnyPointer:$fileName, I32:$line);
defvar LLVM_NoteTypes = AllTypesMatch<["annotation", "fileName", "attr"]>;

def LLVM_VarAnnotation : LLVM_Intrinsic<"var.annotation", "Attaches a string to a variable",
    [LLVM_NoteTypes], !con((ins LLVM_AnyPointer:$val), LLVM_Note, (ins LLVM_AnyPointer:$attr)),
    (outs)>;
def LLVM_PtrAnnotation : LLVM_Intrinsic<"ptr.annotation", "Attaches a string to a pointer",
    [AllTypesMatch<["res", "ptr"]>, LLVM_NoteTypes],
    !con((ins LLVM_AnyPointer:$ptr), LLVM_Note, (ins LLVM_AnyPointer:$attr)), LLVM_PointerResult>;
def LLVM_Annotation : LLVM_Intrinsic<"annotation", "Attaches a string to an integer",
    [AllTypesMatch<["res", "integer"]>, AllTypesMatch<["annotation", "fileName"]>],
    !con((ins AnySignlessInteger:$integer), LLVM_Note), (outs AnySignlessInteger:$res)>;

//--- Debugging and exceptions ---------------------------------------------------------------------

class LLVM_VariableIntr<string name, string text, Type type, string operand> : LLVM_Intrinsic<
    "dbg." # name, text, [],
    !con(!dag(ins, [type], [operand]),
         (ins LLVM_DILocalVariableAttr:$varInfo,
              DefaultValuedAttr<LLVM_DIExpressionAttr, "{}">:$locationExpr)), (outs),
    "qualified($varInfo) (qualified($locationExpr)^)? `=` $" # operand
        # " `:` qualified(type($" # operand # ")) attr-dict">;

def LLVM_DbgDeclareOp
    : LLVM_VariableIntr<"declare", "A variable lives at an address", LLVM_AnyPointer, "addr">;
def LLVM_DbgValueOp : LLVM_VariableIntr<"value", "A variable has a value", LLVM_Type, "value">;
def LLVM_DbgLabelOp : LLVM_Intrinsic<"dbg.label", "A label is here", [],
                                     (ins LLVM_DILabelAttr:$label), (outs), "$label attr-dict">;

def LLVM_Trap : LLVM_Intrinsic<"trap", "Stops the program", [], (ins), (outs), "attr-dict">;
def LLVM_DebugTrap : LLVM_Intrinsic<"debugtrap", "A breakpoint", [], (ins), (outs), "attr-dict">;
def LLVM_UBSanTrap : LLVM_Intrinsic<"ubsantrap", "Stops the program with a code", [],
                                    (ins I8Attr:$failureKind), (outs), "prop-dict attr-dict">;

def LLVM_EhTypeidForOp : LLVM_Intrinsic<"eh.typeid.for", "The selector of a type of exception", [],
    (ins LLVM_AnyPointer:$type_info), LLVM_Result, !strconcat("$type_info", LLVM_Signature)>;

//--- Coroutines -----------------------------------------------------------------------------------

class LLVM_CoroIntr<string name, string text, dag inputs, string types = LLVM_Signature,
                    dag outputs = LLVM_Result>
    : LLVM_Intrinsic<"coro." # name, text, [], inputs, outputs,
          !interleave(!foreach(i, !range(!size(inputs)), "$" # !getdagname(inputs, i)), " `,` ")
              # types>;

defvar LLVM_Handle = (ins LLVM_AnyPointer:$handle);
defvar LLVM_ResultType = " attr-dict `:` type($res)";

def LLVM_CoroIdOp : LLVM_CoroIntr<"id", "Identifies a coroutine", (ins
    I32:$align, LLVM_AnyPointer:$promise, LLVM_AnyPointer:$coroaddr, LLVM_AnyPointer:$fnaddrs)>;
def LLVM_CoroBeginOp : LLVM_CoroIntr<"begin", "Sets up the frame, and gives its handle",
                                     (ins LLVM_TokenType:$token, LLVM_AnyPointer:$mem)>;
def LLVM_CoroSizeOp : LLVM_CoroIntr<"size", "The size of the frame", (ins), LLVM_ResultType>;
def LLVM_CoroAlignOp : LLVM_CoroIntr<"align", "The alignment of the frame", (ins), LLVM_ResultType>;
def LLVM_CoroSaveOp : LLVM_CoroIntr<"save", "Prepares to suspend", LLVM_Handle>;
def LLVM_CoroSuspendOp : LLVM_CoroIntr<"suspend", "Suspends the coroutine",
                                       (ins LLVM_TokenType:$save, I1:$final), LLVM_ResultType>;
def LLVM_CoroEndOp : LLVM_CoroIntr<"end", "Ends the use of the frame",
                                   !con(LLVM_Handle, (ins I1:$unwind, LLVM_TokenType:$retvals))>;
def LLVM_CoroFreeOp : LLVM_CoroIntr<"free", "The memory to free for the frame, or null",
                                    !con((ins LLVM_TokenType:$id), LLVM_Handle)>;
def LLVM_CoroPromiseOp : LLVM_CoroIntr<"promise", "Goes between a handle and its promise",
    !con(LLVM_Handle, (ins I32:$align, I1:$from)), outputs = LLVM_PointerResult>;
def LLVM_CoroResumeOp : LLVM_PointerIntr<"coro.resume", "Resumes a coroutine", "handle">;

#endif // OPGEN_LLVM_INTRINSICS
