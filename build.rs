//! Generates the bundled dialects from the `.td` files that `opgen-opdefs` embeds, and the passes that lower them.

use opgen_codegen::{Config, Level};

fn main() {
    let mut strict = Config::new();
    strict.lint("warnings", Level::Deny);
    let (mut lowering, mut has_passes) = (strict.clone(), false);
    for &(dialect, file) in opgen_opdefs::DIALECTS {
        let feature = dialect.to_uppercase();
        if std::env::var_os(format!("CARGO_FEATURE_{feature}")).is_some() {
            strict.clone().dialect(dialect).build(file);
            lowering.define(format!("HAS_{feature}"));
            has_passes |= matches!(dialect, "affine" | "llvm" | "scf");
        }
    }
    if has_passes {
        lowering.build("runtime/lowering/Lowering.td");
    }
}
