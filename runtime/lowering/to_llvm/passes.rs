//! `--convert-to-llvm`, and the passes that each lower one dialect.

#[cfg(feature = "memref")]
use super::memref;
use super::{Attached, LlvmLowering, LlvmOptions};
use crate::dialects::builtin::ModuleOp;
use crate::dialects::llvm::{LlvmDialect, require_bundled};
use crate::pass::{Analyses, Anchor, Pass, PassDefinition, PassInfo, PassOption, Registry};
use crate::{Context, Operation, Result};

/// The anchor of a pass that may add symbols.
const MODULE: Anchor = Anchor::Op(ModuleOp::NAME);

/// Declares passes. Each has the option `index-bitwidth`, those in braces, and a body that adds its patterns.
macro_rules! passes {
    ($(
        $(#[$condition:meta])?
        $name:ident $flag:literal on $anchor:expr, $summary:literal {
            $($field:ident: $ty:ty = $option:literal $help:literal,)*
        } $(bare if $bare:ident)? => $add:expr;
    )*) => {
        $(
            $(#[$condition])?
            #[doc = concat!("`--", $flag, "`: ", $summary, ".")]
            #[derive(Clone, Debug, Default)]
            #[non_exhaustive]
            pub struct $name {
                /// The bits of `index`, or 0 for those that the data layout gives.
                pub index_bitwidth: u32,
                $(#[doc = concat!($help, ".")] pub $field: $ty,)*
            }

            $(#[$condition])?
            impl PassDefinition for $name {
                fn info(&self) -> PassInfo {
                    PassInfo::new($flag, $summary).named(stringify!($name)).on($anchor)
                }

                fn options(&mut self) -> Vec<PassOption<'_>> {
                    vec![
                        PassOption::new("index-bitwidth", "0 for the data layout's", &mut self.index_bitwidth),
                        $(PassOption::new($option, $help, &mut self.$field),)*
                    ]
                }

                fn register_dialects(&self, cx: &mut Context) {
                    cx.register::<LlvmDialect>();
                }
            }

            $(#[$condition])?
            impl Pass for $name {
                fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
                    require_bundled(cx, op)?;
                    let bare_pointers = [$(self.$bare)?].contains(&true);
                    let options = LlvmOptions { index_bitwidth: self.index_bitwidth, bare_pointers };
                    let add: fn(&Self, &mut LlvmLowering, &Context, Operation) -> Result = $add;
                    let mut lowering = LlvmLowering::new(cx, op, options)?;
                    add(self, &mut lowering, cx, op)?;
                    if lowering.calls_libm && lowering.can_declare() {
                        super::libm::free_names(cx, op)?;
                    }
                    #[cfg(any(feature = "affine", feature = "omp"))]
                    super::kept::mark(&mut lowering, cx, op);
                    let conversion = lowering.conversion().undoable(false);
                    match lowering.is_confined {
                        true => conversion.partial_side_by_side(cx, op),
                        false => conversion.partial(cx, op),
                    }
                }
            }
        )*

        pub(in crate::lowering) fn register(registry: &mut Registry) {
            $($(#[$condition])? registry.add::<$name>();)*
        }
    };
}

passes! {
    ConvertToLlvm "convert-to-llvm" on MODULE, "Lower every dialect that can be to llvm" {
        filter_dialects: Vec<String> = "filter-dialects" "Lower only these",
        bare_pointers: bool = "use-bare-ptr-memref-call-conv" "Pass a memref as one pointer",
        dynamic: bool = "dynamic" "Changes nothing, since no attribute configures a lowering",
        rollback: Option<bool> = "allow-pattern-rollback" "Changes nothing, since a pattern that fails is always undone",
    } bare if bare_pointers => |pass, lowering, cx, op| {
        if pass.filter_dialects.is_empty() {
            lowering.add_dialects(cx, |_| true);
            return Ok(());
        }
        let known: Vec<_> = cx.extension::<Attached>().0.iter().map(|dialect| dialect.name).collect();
        match pass.filter_dialects.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(op.location(cx).error(cx, format_args!(
                "the dialect '{name}' has no lowering to llvm: these have one: {}", known.join(", ")
            ))),
            None => only(lowering, cx, &pass.filter_dialects),
        }
    };

    #[cfg(feature = "arith")]
    ConvertArithToLlvm "convert-arith-to-llvm" on Anchor::Any, "Lower arith to llvm" {}
        => |_, lowering, cx, _| only(lowering, cx, &["arith"]);

    #[cfg(feature = "cf")]
    ConvertCfToLlvm "convert-cf-to-llvm" on MODULE, "Lower cf to llvm" {}
        => |_, lowering, cx, _| only(lowering, cx, &["cf"]);

    #[cfg(feature = "complex")]
    ConvertComplexToLlvm "convert-complex-to-llvm" on Anchor::Any, "Lower complex to llvm" {
        range: super::ComplexRange = "complex-range" "How to divide: improved, or basic, which may overflow",
    } => |pass, lowering, cx, _| {
        lowering.target.illegal_dialect("complex");
        only(lowering, cx, &["complex"])?;
        if pass.range == super::ComplexRange::Basic {
            super::complex::prefer_plain_division(lowering);
        }
        Ok(())
    };

    #[cfg(feature = "func")]
    ConvertFuncToLlvm "convert-func-to-llvm" on MODULE, "Lower func to llvm" {
        bare_pointers: bool = "use-bare-ptr-memref-call-conv" "Pass a memref as one pointer",
    } bare if bare_pointers => |_, lowering, cx, _| only(lowering, cx, &["func"]);

    #[cfg(feature = "index")]
    ConvertIndexToLlvm "convert-index-to-llvm" on Anchor::Any, "Lower index to llvm" {}
        => |_, lowering, cx, _| only(lowering, cx, &["index"]);

    #[cfg(feature = "math")]
    ConvertMathToLlvm "convert-math-to-llvm" on Anchor::Any, "Lower math to llvm" {
        log1p: Option<bool> = "approximate-log1p" "If false, leave math.log1p as it is",
    } => |pass, lowering, cx, _| {
        if pass.log1p == Some(false) {
            lowering.target.legal_op(crate::dialects::math::Log1pOp::NAME);
        }
        only(lowering, cx, &["math"])
    };

    #[cfg(feature = "memref")]
    FinalizeMemRefToLlvm "finalize-memref-to-llvm" on MODULE, "Lower memref to llvm" {
        aligned: bool = "use-aligned-alloc" "Call aligned_alloc, and not malloc with room to spare",
        generic: bool = "use-generic-functions" "Allocate and free through functions that the program defines",
    } => |pass, lowering, cx, _| {
        lowering.add_dialects(cx, |_| false);
        memref::add_patterns_with(lowering, memref::Allocator { aligned: pass.aligned, generic: pass.generic });
        Ok(())
    };

    #[cfg(feature = "omp")]
    ConvertOpenMpToLlvm "convert-openmp-to-llvm" on MODULE, "Give omp LLVM's types, and lower the code around it" {}
        => |_, lowering, cx, _| only(lowering, cx, &["arith", "cf", "func", "memref", "omp"]);

    #[cfg(feature = "ub")]
    ConvertUbToLlvm "convert-ub-to-llvm" on Anchor::Any, "Lower ub to llvm" {}
        => |_, lowering, cx, _| only(lowering, cx, &["ub"]);
}

fn only(lowering: &mut LlvmLowering, cx: &Context, dialects: &[impl AsRef<str>]) -> Result {
    lowering.add_dialects(cx, |name| dialects.iter().any(|wanted| wanted.as_ref() == name));
    Ok(())
}
