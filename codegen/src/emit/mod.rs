//! From a lowered dialect to Rust: only what needs Rust's types.
//!
//! Each op, type and attribute becomes a view with one-line accessors. The schema goes in as bytes, beside the list of
//! hooks that [`link`] finds. Nothing here decides what a definition means.

mod accessors;
mod answers;
mod builder;
mod clauses;
mod data;
mod dialect;
mod directives;
mod docs;
mod enums;
mod file;
mod helpers;
mod interfaces;
mod link;
mod op;
mod passes;
pub mod print;
mod repr;
mod rules;
#[cfg(feature = "tools")]
pub mod skeleton;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};

use crate::lower::Lowered;
use crate::lower::layout::{Home, Item, Place};
use crate::lower::names::Name;
use crate::ods::Model;

/// Writes Rust for one place in the generated module.
#[derive(Clone, Copy)]
pub struct Emitter<'a> {
    model: &'a Model,
    lowered: &'a Lowered,
    /// Whether the code goes in a child of the generated module.
    in_child: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(model: &'a Model, lowered: &'a Lowered) -> Self {
        Self { model, lowered, in_child: false }
    }

    fn child(self) -> Self {
        Self { in_child: true, ..self }
    }

    /// The prefix that reaches the generated module.
    fn root(self) -> Option<TokenStream> {
        self.in_child.then(|| quote!(super::))
    }

    /// The prefix that reaches the module of an item.
    fn module_of(self, item: Item) -> TokenStream {
        let root = self.root();
        match self.lowered.layout.home(item) {
            Home::Root | Home::Extern(Place::Context) => quote!(#root),
            Home::Child(module) => quote!(#root #module::),
            Home::Extern(Place::Bundled(module)) => quote!(rt::runtime::dialects::#module::),
            Home::Extern(Place::Path(path)) => {
                let path = absolute(path);
                quote!(#path::)
            }
        }
    }

    fn path(self, item: Item) -> TokenStream {
        let (module, name) = (self.module_of(item), self.lowered.layout.name(item));
        quote!(#module #name)
    }

    /// A type of the standard prelude, by its `path` if the dialect has a type of the same name.
    fn std(self, name: &str, path: TokenStream) -> TokenStream {
        if self.lowered.layout.named(name).next().is_some() {
            path
        } else {
            ident(name).into_token_stream()
        }
    }

    fn option(self, value: TokenStream) -> TokenStream {
        let option = self.std("Option", quote!(::core::option::Option));
        quote!(#option<#value>)
    }

    fn vec(self, element: TokenStream) -> TokenStream {
        let vec = self.std("Vec", quote!(::std::vec::Vec));
        quote!(#vec<#element>)
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let make = if self.is_raw() { Ident::new_raw } else { Ident::new };
        make(self.plain(), Span::call_site()).to_tokens(tokens);
    }
}

/// A name that the generator itself chose.
fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// A number without a type suffix.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// Rust that a `.td` file holds. The lint `invalid-rust` has refused what does not parse, unless it is allowed.
fn rust(code: &str) -> TokenStream {
    code.parse().unwrap_or_else(|_| {
        let message = format!("this is not Rust: {code}");
        quote!(::core::compile_error!(#message))
    })
}

/// A user's path, in a form that means the same in every module, whatever the crate calls the runtime.
fn absolute(path: &str) -> TokenStream {
    let path = path.trim().trim_start_matches("::");
    let (first, rest) = path.split_at(path.find("::").unwrap_or(path.len()));
    let (whole, rest) = (rust(path), rust(rest));
    match first.trim() {
        "crate" => whole,
        "opgen_runtime" => quote!(rt::runtime #rest),
        _ => quote!(::#whole),
    }
}

/// A targeted `allow` for a function whose parameters, which the definition decides, are more than Clippy likes.
fn allow_many_parameters(count: usize) -> Option<TokenStream> {
    (count > 7).then(|| quote!(#[allow(clippy::too_many_arguments)]))
}

/// A targeted `allow` for a method whose name, which the definition decides, means something else to Clippy.
fn allow_method_name(name: &Name) -> Option<TokenStream> {
    const OPERATORS: &[&str] =
        &["add", "bitand", "bitor", "bitxor", "cmp", "div", "mul", "rem", "shl", "shr", "sub"];
    let name = name.plain();
    if name.starts_with("from_")
        || name == "new"
        || (name.starts_with("to_") && name.ends_with("_mut"))
    {
        Some(quote!(#[allow(clippy::wrong_self_convention, clippy::new_ret_no_self)]))
    } else {
        OPERATORS.contains(&name).then(|| quote!(#[allow(clippy::should_implement_trait)]))
    }
}
