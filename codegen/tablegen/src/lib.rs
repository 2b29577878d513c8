//! The TableGen language: text in, records out.
//!
//! A [`Loader`] reads a file and its includes and evaluates them as `llvm-tblgen` 22 does. The
//! resulting [`Records`] remember where each value was written, down to the bytes of a
//! concatenated string.
//!
//! ```
//! use opgen_tablegen::Loader;
//!
//! let text = r#"
//!     class Op<string mnemonic> { string name = "toy." # mnemonic; }
//!     def AddOp : Op<"add">;
//! "#;
//! let loaded = Loader::new().load_text("toy.td", text);
//! let records = loaded.records.expect("the text is valid");
//!
//! let op = records.derived_from("Op").next().unwrap();
//! let name = op.value("name").unwrap().as_text().unwrap();
//! assert_eq!(name.as_str(), "toy.add");
//!
//! let add = loaded.sources.locate(name.span_of(4..7).unwrap());
//! assert_eq!((add.line, add.column), (3, 21));
//! ```

mod beside;
mod diagnostic;
mod escapes;
mod eval;
mod index;
mod limits;
mod loader;
mod preprocess;
mod records;
mod source;
// `opgen-codegen` shares it, and pins this package's version.
#[doc(hidden)]
pub mod spelling;
mod store;
mod syntax;
#[doc(hidden)]
pub mod tooling;

pub use diagnostic::{Diagnostic, Note, Severity};
pub use loader::{Loaded, Loader};
pub use records::{
    Bits, Dag, DagArg, Expression, Field, List, Record, RecordId, Records, Text, Value,
};
pub use source::{Position, SourceFile, Sources, Span};
