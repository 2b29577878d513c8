//! Dialects that use every feature of the generator. Their definitions are in `td/`.
//!
//! They are in a library so that rustc, Clippy, rustdoc and the doctests all read the generated code.

// The test of missing hooks gives this library to rustc as the runtime.
#[doc(hidden)]
pub use opgen_runtime::*;

pub mod calc;
pub mod crew;
pub mod own_yard;
pub mod shop_with_some_hooks;
pub mod tally;
pub mod tidy;

/// Types, attributes and enums.
pub mod data {
    opgen_runtime::include_dialect!("data");
    mod hooks;
}

/// Op formats.
pub mod ops {
    opgen_runtime::include_dialect!("ops");
    mod hooks;
}

/// Implementers of MLIR's interfaces that have no Rust trait.
pub mod markers {
    opgen_runtime::include_dialect!("markers");
}

/// Helpers that the runtime knows.
pub mod machine {
    opgen_runtime::include_dialect!("machine");
}

/// The same, with a helper of its own in the place of one of them.
pub mod own_machine {
    opgen_runtime::include_dialect!("own/machine");

    impl Helpers for MachineDialect {
        fn is_compatible_vector_type(_: &opgen_runtime::Context, _: opgen_runtime::Type) -> bool {
            true
        }
    }
}

/// Interfaces whose methods are translated.
pub mod yard {
    opgen_runtime::include_dialect!("yard");
}

/// A dialect that builds on one whose hooks are skipped.
pub mod stall {
    opgen_runtime::include_dialect!("stall");
}

/// A dialect called `llvm`.
pub mod namesake {
    opgen_runtime::include_dialect!("own/llvm");
}

/// Awkward names.
pub mod names {
    opgen_runtime::include_dialect!("names");
}

/// Hostile text.
pub mod prose {
    opgen_runtime::include_dialect!("prose");
}

/// A dialect written for C++, with its hooks skipped.
pub mod shop {
    opgen_runtime::include_dialect!("shop");
}

/// Dialects whose hooks are what `opgen hooks` prints for them. It is enough that they compile.
#[expect(unused_variables, reason = "each body is `todo!()`")]
pub mod pasted {
    macro_rules! pasted {
        ($($module:ident: $dialect:literal),*) => {$(
            #[doc = $dialect]
            pub mod $module {
                opgen_runtime::include_dialect!($dialect);
                include!(concat!(env!("OUT_DIR"), "/", $dialect, ".hooks.rs"));
            }
        )*};
    }
    pasted!(data: "pasted/data", names: "pasted/names", shop: "pasted/shop", tidy: "pasted/tidy");
}
