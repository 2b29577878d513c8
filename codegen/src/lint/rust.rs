//! Rust in `.td` files that does not parse.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::visit::Visit;

use super::{Findings, Lint};
use crate::ods::{Def, Model, Text};

/// `syn` recurses into each bracket and each prefix operator, and would run out of stack.
const MAX_DEPTH: usize = 32;
/// A chain such as `a + b + c` has no brackets, and yet makes a tree as deep as it is long.
const MAX_TOKENS: usize = 4000;

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    let mut check = |def: &'m Def, what: &str, code: &Text, parse: fn(&str) -> syn::Result<()>| {
        let cause = match code.parse::<TokenStream>() {
            Ok(tokens) if is_too_deep(&tokens, 0) => {
                Some(format!("it nests more than {MAX_DEPTH} deep"))
            }
            Ok(tokens) if length(&tokens) > MAX_TOKENS => {
                Some(format!("it has more than {MAX_TOKENS} tokens; move it to a function"))
            }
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
    for (def, code) in &model.rust_functions {
        check(def, "a Rust closure or path", code, |code| match syn::parse_str(code)? {
            syn::Expr::Closure(_) | syn::Expr::Path(_) => body(code),
            _ => Err(syn::Error::new(Span::call_site(), "it should start like `|cx, a: Value|`")),
        });
    }
    for dialect in &model.dialects {
        if let Some(code) = &dialect.rust_initializer {
            check(&dialect.def, "the body of a Rust function", code, body);
        }
    }
    for interface in &model.interfaces {
        let def = &interface.def;
        if let Some(path) = &interface.rust_path {
            check(def, "a Rust path", path, |code| {
                let path = syn::parse_str(code)?;
                checked(|finder| finder.visit_path(&path))
            });
        }
        if let Some(verifier) = &interface.rust_verifier {
            check(def, "the body of a Rust function", verifier, body);
        }
        for method in interface.methods.iter().filter_map(|method| method.rust.as_ref()) {
            let signature = |code: &str| {
                let signature = syn::parse_str(code)?;
                checked(|finder| finder.visit_signature(&signature))
            };
            check(def, "the signature of a Rust function", &method.signature, signature);
            if let Some(default) = &method.default_body {
                check(def, "the body of a Rust function", default, body);
            }
        }
    }
}

/// How many parameters `code` has, if it is a closure.
pub(super) fn closure_parameters(code: &str) -> Option<usize> {
    let tokens = code.parse().ok().filter(|it| !is_too_deep(it, 0) && length(it) <= MAX_TOKENS)?;
    Some(syn::parse2::<syn::ExprClosure>(tokens).ok()?.inputs.len())
}

fn body(code: &str) -> syn::Result<()> {
    let statements = syn::Block::parse_within.parse_str(code)?;
    checked(|finder| statements.iter().for_each(|statement| finder.visit_stmt(statement)))
}

/// Refuses what `visit` finds.
fn checked(visit: impl FnOnce(&mut Unchecked)) -> syn::Result<()> {
    let mut finder = Unchecked(None);
    visit(&mut finder);
    finder.0.map_or(Ok(()), |what| Err(syn::Error::new(Span::call_site(), what)))
}

/// Finds what `syn` accepts unchecked: unstable syntax, which it keeps as bare tokens, and the rules of a macro.
struct Unchecked(Option<String>);

impl Visit<'_> for Unchecked {
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        // An empty statement is bare tokens too.
        if !tokens.is_empty() {
            self.0.get_or_insert_with(|| format!("`{tokens}` is not stable Rust"));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.path.is_ident("macro_rules") {
            self.0.get_or_insert_with(|| "it defines a macro, which belongs in the crate".into());
        }
        self.visit_path(&call.path);
    }

    fn visit_meta_list(&mut self, _: &syn::MetaList) {}
}

fn length(tokens: &TokenStream) -> usize {
    let inner =
        |token| if let TokenTree::Group(group) = token { length(&group.stream()) } else { 0 };
    tokens.clone().into_iter().map(|token| 1 + inner(token)).sum()
}

fn is_too_deep(tokens: &TokenStream, depth: usize) -> bool {
    let mut operators = 0;
    tokens.clone().into_iter().any(|token| {
        operators = if matches!(token, TokenTree::Punct(_)) { operators + 1 } else { 0 };
        depth + operators > MAX_DEPTH
            || matches!(&token, TokenTree::Group(group) if is_too_deep(&group.stream(), depth + 1))
    })
}
