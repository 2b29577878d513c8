//! Dialect conversion: rewriting until only the ops and the types of a target are left.
//!
//! A [`Target`] says which ops are legal, a [`TypeConverter`] what each type becomes, and patterns how to get there. Each
//! change takes effect at once. Where converted and unconverted code meet, a `builtin.unrealized_conversion_cast` keeps
//! the IR well typed, and those cancel out at the end.
//!
//! ```
//! use opgen_runtime::conversion::{Conversion, Target, TypeConverter, retype};
//! use opgen_runtime::rewrite::Patterns;
//! use opgen_runtime::types::IndexType;
//! use opgen_runtime::{Context, Type, text};
//!
//! let mut cx = Context::new();
//! cx.allow_unregistered_dialects(true);
//! let module = text::parse_module(&mut cx, r#"
//!     %n = "demo.count"() : () -> index
//!     "demo.show"(%n) : (index) -> ()
//! "#)?;
//! let mut types = TypeConverter::new();
//! types.add(|cx, _: IndexType, _| Ok(Type::integer(cx, 32)));
//! let mut patterns = Patterns::new();
//! patterns.add_conversion(&types, retype);
//! let mut target = Target::new();
//! target.dialect_legal_if("demo", |cx, op| types.is_legal_op(cx, op));
//!
//! Conversion::new(&target, &patterns).full(&mut cx, module)?;
//! assert!(module.display(&cx).to_string().contains(r#""demo.show"(%0) : (i32)"#));
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

mod casts;
mod driver;
mod entry;
mod patterns;
mod reconcile;
mod side_by_side;
mod structural;
mod target;
mod types;

pub use self::casts::cast;
pub use self::entry::Conversion;
pub use self::patterns::Converted;
pub(crate) use self::reconcile::reconcile_casts;
pub use self::structural::{convert_signature, retype};
pub use self::target::Target;
pub use self::types::TypeConverter;
