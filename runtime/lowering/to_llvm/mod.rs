//! From the bundled dialects, and from any other that takes part, to `llvm`.

#[cfg(feature = "arith")]
pub(super) mod arith;
#[cfg(feature = "func")]
mod c_interface;
#[cfg(feature = "cf")]
mod cf;
#[cfg(any(feature = "arith", feature = "index"))]
mod code;
#[cfg(feature = "complex")]
mod complex;
#[cfg(feature = "func")]
mod convention;
pub mod descriptor;
#[cfg(feature = "func")]
mod func;
#[cfg(feature = "index")]
mod index;
#[cfg(any(feature = "affine", feature = "omp"))]
mod kept;
mod libm;
mod library;
#[cfg(feature = "math")]
mod math;
#[cfg(feature = "memref")]
mod memref;
#[cfg(feature = "omp")]
mod omp;
mod passes;
#[cfg(any(feature = "arith", feature = "index"))]
mod recipes;
#[cfg(any(feature = "func", feature = "memref"))]
mod room;
mod types;
#[cfg(feature = "ub")]
mod ub;

pub use self::library::{call_function, declare_function};
use crate::conversion::{Conversion, Converted, Target, TypeConverter};
use crate::dialects::dlti::DataLayout;
use crate::dialects::llvm::LlvmDialect;
use crate::rewrite::{Match, PatternEntry, Patterns, Rewriter, Root};
use crate::types::IntegerType;
use crate::{Context, Dialect, Operation, Result, Trait, Type};

/// What all the steps that lower one program must agree on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LlvmOptions {
    /// The bits of `index`, or 0 for those that the data layout gives.
    pub index_bitwidth: u32,
    /// Whether functions take and return a memref as one pointer. Its sizes and strides must then be static.
    pub bare_pointers: bool,
}

/// A conversion to `llvm` that is being put together. It starts with the builtin types and no patterns.
#[derive(Debug)]
pub struct LlvmLowering {
    /// What each type becomes. A pattern keeps the rules that there were when it was added.
    pub types: TypeConverter,
    /// What each op becomes.
    pub patterns: Patterns,
    /// At first `llvm` is legal, and nothing else is marked.
    pub target: Target<'static>,
    index: Type,
    options: LlvmOptions,
    can_declare: bool,
    /// Whether the patterns so far give what LLVM turns into calls of `log` and its like.
    calls_libm: bool,
    /// Whether the patterns of each dialect so far [are confined](LowerToLlvm::IS_CONFINED).
    is_confined: bool,
}

impl LlvmLowering {
    /// A lowering of what is in `root`. It fails if no integer has the width that `options` asks for.
    pub fn new(cx: &Context, root: impl Into<Operation>, options: LlvmOptions) -> Result<Self> {
        let root = root.into();
        let width = match options.index_bitwidth {
            0 => DataLayout::at(cx, root).index_width(cx),
            width => width,
        };
        if !(1..=IntegerType::MAX_WIDTH).contains(&width) {
            return Err(
                root.error(cx, format_args!("cannot be lowered with an index of {width} bits"))
            );
        }
        let (index, mut target) = (Type::integer(cx, width), Target::new());
        target.legal_dialect(LlvmDialect::NAME);
        let can_declare = root.has_trait(cx, Trait::SymbolTable);
        Ok(Self {
            types: types::converter(index),
            patterns: Patterns::new(),
            target,
            index,
            options,
            can_declare,
            calls_libm: false,
            is_confined: true,
        })
    }

    /// The integer type that `index` becomes.
    pub fn index(&self) -> Type {
        self.index
    }

    /// The options that it was made with.
    pub fn options(&self) -> LlvmOptions {
        self.options
    }

    /// Whether patterns may add symbols. They may not if the root is a function, since others are lowered beside it.
    pub fn can_declare(&self) -> bool {
        self.can_declare
    }

    /// Adds a [conversion pattern](Patterns::add_conversion) with these types.
    pub fn add<R: Root<Kind> + 'static, Kind: 'static, F>(
        &mut self,
        pattern: F,
    ) -> &mut PatternEntry
    where
        F: Fn(R, &Converted<'_>, &mut Rewriter<'_>) -> Match + Send + Sync + 'static,
    {
        self.patterns.add_conversion(&self.types, pattern)
    }

    /// Adds the types of each registered dialect that [takes part](LowerToLlvm), and then the patterns of those whose
    /// name `wanted` accepts.
    pub fn add_dialects(&mut self, cx: &Context, wanted: impl Fn(&str) -> bool) {
        let dialects = &cx.extension::<Attached>().0;
        dialects.iter().for_each(|dialect| (dialect.add_types)(self));
        for dialect in dialects.iter().filter(|dialect| wanted(dialect.name)) {
            (dialect.add_patterns)(self);
            self.is_confined &= dialect.is_confined;
        }
    }

    /// Converts each op in `root` that can be. If one that is marked illegal is left, it fails and changes nothing.
    pub fn apply(&self, cx: &mut Context, root: impl Into<Operation>) -> Result {
        self.conversion().partial(cx, root)
    }

    fn conversion(&self) -> Conversion<'_> {
        Conversion::new(&self.target, &self.patterns)
    }
}

/// How a dialect takes part in [`ConvertToLlvm`](super::ConvertToLlvm). It is a hook, so implementing it is enough.
pub trait LowerToLlvm: Dialect {
    /// Whether its patterns change nothing outside the function that their op is in, except through [`call_function`]
    /// and [`declare_function`]. They must also keep no handle of an op, a block or a value between calls.
    /// If that holds for every dialect, functions are lowered side by side.
    const IS_CONFINED: bool = false;

    /// Adds the rules for its types, which the patterns of every dialect then follow.
    fn add_types(_lowering: &mut LlvmLowering) {}

    /// Adds the patterns for its ops. They may build ops of any dialect that is lowered too.
    fn add_patterns(lowering: &mut LlvmLowering);
}

/// One dialect's [`LowerToLlvm`].
struct Steps {
    name: &'static str,
    is_confined: bool,
    add_types: fn(&mut LlvmLowering),
    add_patterns: fn(&mut LlvmLowering),
}

#[derive(Default)]
struct Attached(Vec<Steps>);

pub(crate) fn attach<D: LowerToLlvm>(cx: &mut Context) {
    let dialects = &mut cx.extension_mut::<Attached>().0;
    dialects.retain(|dialect| dialect.name != D::NAME);
    dialects.push(Steps {
        name: D::NAME,
        is_confined: D::IS_CONFINED,
        add_types: D::add_types,
        add_patterns: D::add_patterns,
    });
}

/// Gives `new` the discardable attributes of `old`. One with the name of an attribute of `new`'s own becomes that.
#[cfg(any(feature = "cf", feature = "func"))]
fn pass_on_attributes(cx: &mut Context, old: Operation, new: Operation) {
    for entry in old.discardable_attributes(cx).to_vec() {
        let name = entry.name.as_str(cx).to_owned();
        new.set_attribute(cx, &name, entry.value);
    }
}
