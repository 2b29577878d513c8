//! Integer enums become Rust enums, and bit enums become sets.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use super::{Emitter, docs, number};
use crate::lower::layout::Item;
use crate::lower::names::{Name, Namespace, snake};
use crate::ods::{EnumCase, EnumId};

impl Emitter<'_> {
    pub fn enumeration(self, id: EnumId) -> TokenStream {
        let (def, root, name) =
            (&self.model[id], self.root(), self.lowered.layout.name(Item::Enum(id)));
        let index = number(self.lowered.enums.partition_point(|&other| other < id));
        let cases: Vec<_> = def.numbered_cases().collect();
        let docs = docs::item(&format!("`{}`", def.cpp_name.class), &def.docs);
        let about = |case: &EnumCase| {
            let quotes = if case.spelling.contains('`') { '"' } else { '`' };
            docs::line(format!("Spelled {quotes}{}{quotes}.", case.spelling))
        };
        let mut constants = Namespace::reserving(&["ALL"]);

        if def.bits.is_some() {
            let bits = format_ident!("u{}", def.width.clamp(8, 64).next_power_of_two());
            let mut constants = Namespace::default();
            let cases = cases.iter().map(|&(case, value)| {
                let (docs, name, value) =
                    (about(case), constants.constant(&case.symbol), Literal::u64_unsuffixed(value));
                quote!(#docs pub const #name: Self = Self { bits: #value };)
            });
            return quote! {
                #docs
                #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
                pub struct #name { bits: #bits }

                impl #name { #(#cases)* }

                rt::bit_enum!(#name, #bits, #root link::MODULE, #index);
            };
        }

        let mut names = Namespace::default();
        let mut variants: Vec<(u64, Name, TokenStream)> = Vec::new();
        let (mut aliases, mut firsts) = (Vec::new(), FxHashMap::default());
        for &(case, value) in &cases {
            let docs = about(case);
            // Rust allows a value only one variant.
            match variants.get(*firsts.entry(value).or_insert(variants.len())) {
                Some((_, first, _)) => {
                    let alias = constants.constant(&case.symbol);
                    aliases.push(quote!(#docs pub const #alias: Self = Self::#first;));
                }
                None => variants.push((value, names.variant(&case.symbol), docs)),
            }
        }
        let all: Vec<_> = variants.iter().map(|(_, name, _)| name).collect();
        let declarations = variants.iter().map(|(value, name, docs)| {
            let value = Literal::u64_unsuffixed(*value);
            quote!(#docs #name = #value)
        });
        let repr = variants
            .iter()
            .any(|variant| variant.0 > i32::MAX as u64)
            .then(|| quote!(#[repr(u64)]));
        let allow =
            share_affix(name.plain(), &all.iter().map(|name| name.plain()).collect::<Vec<_>>())
                .then(|| quote!(#[allow(clippy::enum_variant_names)]));
        quote! {
            #docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
            #[non_exhaustive]
            #repr
            #allow
            pub enum #name { #(#declarations),* }

            impl #name {
                /// Every case, in declared order.
                pub const ALL: &'static [Self] = &[#(Self::#all),*];
                #(#aliases)*
            }

            rt::integer_enum!(#name, #root link::MODULE, #index);
        }
    }
}

/// Whether Clippy might find the variants' names repetitive. The definition chose them.
fn share_affix(name: &str, variants: &[&str]) -> bool {
    let words = |variant: &str| snake(variant).split('_').map(String::from).collect::<Vec<_>>();
    let Some(first) = variants.first().map(|first| words(first)).filter(|_| variants.len() >= 3)
    else {
        return false;
    };
    variants.iter().any(|variant| variant.starts_with(name) || variant.ends_with(name))
        || variants.iter().all(|variant| words(variant).first() == first.first())
        || variants.iter().all(|variant| words(variant).last() == first.last())
}
