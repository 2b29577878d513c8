//! What can be made of the records.

use std::io::{self, Write};

use opgen_codegen::__cli::{gen_openmp_clause_ops, verify_openmp_ops};
use opgen_tablegen::{Diagnostic, Record, Records, Sources};

use crate::json;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Backend {
    /// Print every class and def (the default)
    #[arg(long)]
    print_records: bool,
    /// Print the defs as JSON
    #[arg(long)]
    dump_json: bool,
    /// Only evaluate the input
    #[arg(long)]
    null_backend: bool,
    /// Check that each OpenMP op has what its clauses define
    #[arg(long)]
    verify_openmp_ops: bool,
    /// Print the OpenMP clause operand structs in C++
    #[arg(long)]
    gen_openmp_clause_ops: bool,
}

/// Writes a back end's output.
pub type Product<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + 'a>;

impl Backend {
    pub fn run<'a>(
        &self,
        records: &'a Records,
        sources: &'a Sources,
    ) -> (Product<'a>, Vec<Diagnostic>) {
        let text =
            |text: String| -> Product<'a> { Box::new(move |out| out.write_all(text.as_bytes())) };
        if self.dump_json {
            (Box::new(|out| json::write(records, sources, out)), Vec::new())
        } else if self.null_backend {
            (text(String::new()), Vec::new())
        } else if self.verify_openmp_ops {
            (text(String::new()), verify_openmp_ops(records))
        } else if self.gen_openmp_clause_ops {
            let (structs, diagnostics) = gen_openmp_clause_ops(records);
            (text(structs), diagnostics)
        } else {
            (Box::new(|out| print_records(records, out)), Vec::new())
        }
    }
}

fn print_records(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "------------- Classes -----------------")?;
    by_name(records.classes()).try_for_each(|class| write!(out, "class {class}"))?;
    writeln!(out, "------------- Defs -----------------")?;
    by_name(records.defs()).try_for_each(|def| write!(out, "def {def}"))
}

pub fn by_name<'a>(
    records: impl Iterator<Item = Record<'a>>,
) -> impl Iterator<Item = Record<'a>> + Clone {
    let mut records: Vec<_> = records.collect();
    records.sort_by_key(|record| record.name());
    records.into_iter()
}
