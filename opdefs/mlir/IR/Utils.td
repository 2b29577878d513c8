// Dag operators, markers and string functions that the rest of the prelude shares.

#ifndef OPGEN_UTILS
#define OPGEN_UTILS

def ins;
def outs;

// Mixed into a record to warn whoever uses it from TableGen.
class Deprecated<string reason> { string odsDeprecated = reason; }

// Mixed into a record to deprecate what is generated from it in C++.
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

// A parameter of a C++ builder, with an optional default.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

// A class used as a function: `F<x>.result`.
class StrFunc<string r> { string result = r; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

// `lower_bound` becomes `LowerBound`.
class snakeCaseToCamelCase<string str> {
  string ret = !foldl("", !range(!size(str)), done, i, done # !cond(
      !eq(!substr(str, i, 1), "_"): "",
      !eq(!substr("_" # str, i, 1), "_"): !toupper(!substr(str, i, 1)),
      true: !substr(str, i, 1)));
}

// `text`, or `fallback` if that is empty.
class _OrElse<string text, string fallback> : StrFunc<!if(!empty(text), fallback, text)>;

// A C++ name inside a namespace that may be empty.
class _Qualified<string namespace, string name>
    : StrFunc<!if(!empty(namespace), name, namespace # "::" # name)>;

#endif // OPGEN_UTILS
