//! C++ outside the subset, as functions for the dialect's author to write.

use std::sync::Arc;

use heck::ToSnakeCase;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{CppType, Expr, ExprKind, RuleHook};
use crate::ods::Span;
use crate::ods::words::is_word;

/// A Rust function that stands in for C++. Within one translator, its name identifies it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hook {
    /// In snake case. It follows from the C++ alone, unless another hook has taken that name.
    pub name: String,
    /// What it takes after the context.
    pub parameters: Vec<HookType>,
    pub result: HookType,
    /// What it replaces: `LLVM::isCompatibleType`, `isa<spirv::PointerType>`, or a whole expression.
    pub cpp: String,
    /// It is `isa<>` of a class that the records give as the C++ type of a dialect's values. Even while
    /// it is skipped, MLIR's own types and attributes are known not to be of that class.
    pub tests_dialect_class: bool,
    /// The first fragment that needed it.
    pub span: Span,
}

/// What a hook can take and give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HookType {
    Bool,
    /// Also an enum.
    Integer,
    Integers,
    String,
    Type,
    Types,
    Attribute,
    Value,
    Values,
    Operation,
    Region,
    Block,
}

impl HookType {
    pub(super) fn of(ty: &CppType) -> Option<Self> {
        use CppType as C;
        Some(match ty {
            C::Bool => Self::Bool,
            C::Integer { .. } | C::Enum(_) => Self::Integer,
            C::String => Self::String,
            C::Type(_) => Self::Type,
            C::Attribute(_)
            | C::BigInteger
            | C::BigFloat
            | C::AffineMap
            | C::IntegerSet
            | C::Location => Self::Attribute,
            C::Value => Self::Value,
            C::Operation => Self::Operation,
            C::Region => Self::Region,
            C::Block => Self::Block,
            C::List(element) => match Self::of(element)? {
                Self::Integer => Self::Integers,
                Self::Type => Self::Types,
                Self::Value => Self::Values,
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// The name for a function or, after its class, a method.
pub(super) fn function_name(class: Option<&str>, function: &str) -> String {
    let function = function.to_snake_case();
    let short = function.strip_prefix("get_").unwrap_or(&function);
    match class.map(|class| last_segment(class).to_snake_case()) {
        Some(class) if function == "get" => format!("new_{class}"),
        Some(class) => format!("{class}_{short}"),
        None if short.contains('_') => short.into(),
        None => function,
    }
}

pub(super) fn names_class(path: &str) -> bool {
    ["Type", "Attr", "Op"].iter().any(|suffix| path.ends_with(suffix))
}

pub(super) fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// The name for a whole expression: its first few telling words.
pub(super) fn expression_name(text: &str, otherwise: &str) -> String {
    const NOISE: &[&str] = &[
        "auto",
        "bool",
        "builder",
        "cast",
        "const",
        "ctxt",
        "dyn_cast",
        "equal_to",
        "getContext",
        "getType",
        "llvm",
        "mlir",
        "op",
        "return",
        "self",
        "static_cast",
        "std",
    ];
    let mut words: Vec<String> = Vec::new();
    let paths = text.split(|c: char| !is_word(c) && c != ':');
    let segments = paths.flat_map(|path| {
        // A namespace says little, and a class much.
        let (scope, name) = path.rsplit_once("::").unwrap_or(("", path));
        [Some(last_segment(scope)).filter(|scope| names_class(scope)), Some(name.trim_matches(':'))]
    });
    for word in segments.flatten() {
        let word = word.trim_start_matches('_');
        if word.len() > 1
            && word.starts_with(|c: char| c.is_ascii_alphabetic())
            && !NOISE.contains(&word)
        {
            let word = word.to_snake_case();
            let word = word.strip_prefix("get_").unwrap_or(&word).to_owned();
            if !words.contains(&word) {
                words.push(word);
            }
        }
        if words.len() == 3 {
            break;
        }
    }
    words.push(otherwise.into());
    words.join("_")
}

#[derive(Default)]
pub(super) struct Hooks {
    /// The hooks so far, by the name that each would have had alone.
    namesakes: FxHashMap<String, Vec<Arc<Hook>>>,
    taken: FxHashSet<String>,
    /// Likewise those of rules.
    of_rules: FxHashMap<String, Vec<Arc<RuleHook>>>,
}

impl Hooks {
    /// Makes equal hooks in `expr` one, and gives different ones different names.
    pub(super) fn register(&mut self, expr: &mut Expr) {
        if let ExprKind::Hook(hook) = &mut expr.kind {
            *hook = self.intern(hook);
        }
        for operand in &mut expr.operands {
            self.register(operand);
        }
    }

    /// Likewise for the hook of a rule, which is a method of the same trait.
    pub(super) fn register_for_rule(&mut self, hook: RuleHook) -> Arc<RuleHook> {
        let namesakes = self.of_rules.entry(hook.name.clone()).or_default();
        let is_same = |known: &&Arc<RuleHook>| {
            ***known == RuleHook { name: known.name.clone(), span: known.span, ..hook.clone() }
        };
        if let Some(known) = namesakes.iter().find(is_same) {
            return known.clone();
        }
        let numbered = (2..).map(|n| format!("{}_{n}", hook.name));
        let name = std::iter::once(hook.name.clone())
            .chain(numbered)
            .find(|name| self.taken.insert(name.clone()));
        namesakes.push_mut(Arc::new(RuleHook { name: name.unwrap_or_default(), ..hook })).clone()
    }

    fn intern(&mut self, hook: &Hook) -> Arc<Hook> {
        let mut namesakes = self.namesakes.get(&hook.name).into_iter().flatten();
        if let Some(known) = namesakes.find(|known| is_same(known, hook)) {
            return known.clone();
        }
        let is_taken = |name: &String| self.taken.contains(name);
        let qualified =
            hook.cpp.trim_start_matches("isa<").split_once("::").map(|(namespace, _)| namespace);
        let qualified = qualified
            .filter(|word| word.starts_with(char::is_alphabetic) && word.chars().all(is_word));
        let name = std::iter::once(hook.name.clone())
            .chain(
                qualified.map(|namespace| format!("{}_{}", namespace.to_snake_case(), hook.name)),
            )
            .chain((2..).map(|n| format!("{}_{n}", hook.name)))
            .find(|name| !is_taken(name))
            .unwrap_or_default();
        let named = Arc::new(Hook { name, ..hook.clone() });
        self.taken.insert(named.name.clone());
        self.namesakes.entry(hook.name.clone()).or_default().push(named.clone());
        named
    }
}

/// Whether two hooks are one piece of C++, which one of them may name with fewer namespaces.
fn is_same(a: &Hook, b: &Hook) -> bool {
    let (a_cpp, b_cpp) = (a.cpp.trim_start_matches("isa<"), b.cpp.trim_start_matches("isa<"));
    let extends = |long: &str, short| {
        long.strip_suffix(short).is_some_and(|rest| {
            rest.is_empty() || rest.ends_with("::") && rest.chars().all(|c| is_word(c) || c == ':')
        })
    };
    a.parameters == b.parameters
        && a.result == b.result
        && (extends(a_cpp, b_cpp) || extends(b_cpp, a_cpp))
}
