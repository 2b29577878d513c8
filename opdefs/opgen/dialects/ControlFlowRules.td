// The canonicalizations of `cf` that change no edge. The others are in Rust.

#ifndef OPGEN_CONTROL_FLOW_RULES
#define OPGEN_CONTROL_FLOW_RULES

include "opgen/Rules.td"
include "opgen/dialects/ControlFlow.td"

def AssertionHolds : Pattern<(CF_AssertOp (ConstantLikeMatcher ConstBoolAttrTrue:$holds), $_), []>,
                     Canonicalization;

#endif // OPGEN_CONTROL_FLOW_RULES
