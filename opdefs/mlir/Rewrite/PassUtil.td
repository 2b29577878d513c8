// The options of a pass that applies rewrite patterns: `let options = RewritePassUtils.options;`.

#ifndef OPGEN_PASS_UTIL
#define OPGEN_PASS_UTIL

include "mlir/Pass/PassBase.td"

def RewritePassUtils {
  list<Option> options = [
      ListOption<"disabledPatterns", "disable-patterns", "std::string",
                 "The names of patterns to leave out">,
      ListOption<"enabledPatterns", "enable-patterns", "std::string",
                 "The names of the only patterns to apply">];
}

#endif // OPGEN_PASS_UTIL
