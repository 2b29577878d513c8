//! Rust in `.td` files that does not parse.

use proc_macro2::TokenStream;
use syn::parse::Parser;

use super::{Findings, Lint};
use crate::ods::{Def, Model, Text};

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    let mut check = |def: &'m Def, what: &str, code: &Text, parse: fn(&str) -> syn::Result<()>| {
        let cause = match code.parse::<TokenStream>() {
            Ok(_) => parse(code).err().map(|error| error.to_string()),
            Err(_) => Some("its brackets, quotes or comments do not pair up".to_owned()),
        };
        if let Some(cause) = cause {
            findings.add(Lint::InvalidRust, def, code.span, format!("this is not {what}: {cause}"));
        }
    };
    for (def, code) in &model.rust_predicates {
        check(def, "a Rust expression", code, body);
    }
    for interface in &model.interfaces {
        let def = &interface.def;
        if let Some(path) = &interface.rust_path {
            check(def, "a Rust path", path, |code| syn::parse_str::<syn::Path>(code).map(drop));
        }
        if let Some(verifier) = &interface.rust_verifier {
            check(def, "the body of a Rust function", verifier, body);
        }
        for method in interface.methods.iter().filter_map(|method| method.rust.as_ref()) {
            let signature = |code: &str| syn::parse_str::<syn::Signature>(code).map(drop);
            check(def, "the signature of a Rust function", &method.signature, signature);
            if let Some(default) = &method.default_body {
                check(def, "the body of a Rust function", default, body);
            }
        }
    }
}

fn body(code: &str) -> syn::Result<()> {
    syn::Block::parse_within.parse_str(code).map(drop)
}
