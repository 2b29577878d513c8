//! Integer enums become Rust enums, and bit enums become sets.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::layout::Item;
use super::names::{Namespace, plain};
use super::{Generator, docs};
use crate::ods::{Enum, EnumCase, EnumId};

impl Generator<'_> {
    pub fn enumeration(&self, id: EnumId) -> TokenStream {
        let (def, root) = (&self.model[id], self.root());
        let (name, table) = (self.layout.name(Item::Enum(id)), self.table_name(Item::Enum(id)));
        let cases = cases(def);
        self.define(&table, quote!(EnumDef), enum_table(def, &cases));
        let docs = docs::item(&format!("`{}`", def.cpp_name.class), &def.docs);
        let about = |case: &EnumCase| docs::line(format!("Spelled `{}`.", case.spelling));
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

                rt::bit_enum!(#name, #bits, #root tables::#table);
            };
        }

        let mut names = Namespace::default();
        let mut variants: Vec<(u64, proc_macro2::Ident, TokenStream)> = Vec::new();
        let mut aliases = Vec::new();
        for &(case, value) in &cases {
            let docs = about(case);
            // Rust allows a value only one variant.
            match variants.iter().find(|variant| variant.0 == value) {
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
            share_affix(&plain(name), &all.iter().map(|name| plain(name)).collect::<Vec<_>>())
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

            rt::integer_enum!(#name, #root tables::#table);
        }
    }
}

/// Each case with the value that is stored for it.
fn cases(def: &Enum) -> Vec<(&EnumCase, u64)> {
    let mask = u64::MAX >> (64 - def.width.clamp(1, 64));
    let mut next = 0u64;
    let cases = def.cases.iter().map(|case| {
        let value =
            if case.value < 0 && def.bits.is_none() { next } else { case.value as u64 } & mask;
        next = value.wrapping_add(1);
        (case, value)
    });
    cases.collect()
}

fn enum_table(def: &Enum, cases: &[(&EnumCase, u64)]) -> TokenStream {
    let (name, summary, bits) =
        (def.cpp_name.to_string(), &def.docs.summary, Literal::u32_unsuffixed(def.width));
    let cases = cases.iter().map(|(case, value)| {
        let (spelling, value) = (&*case.spelling, Literal::u64_unsuffixed(*value));
        quote!((#spelling, #value))
    });
    let kind = def.bits.as_ref().map_or(quote!(Integer), |bits| {
        let (separator, prefer_groups, quoted) =
            (&bits.separator, bits.prints_groups, bits.prints_quoted);
        quote!(Bits { separator: #separator, prefer_groups: #prefer_groups, quoted: #quoted })
    });
    quote!(EnumDef { name: #name, summary: #summary, bits: #bits, cases: &[#(#cases),*], kind: EnumKind::#kind })
}

/// Whether Clippy might find the variants' names repetitive. The definition chose them.
fn share_affix(name: &str, variants: &[String]) -> bool {
    let words = |variant: &str| {
        super::names::snake(variant).split('_').map(String::from).collect::<Vec<_>>()
    };
    let Some(first) = variants.first().map(|first| words(first)).filter(|_| variants.len() >= 3)
    else {
        return false;
    };
    variants.iter().any(|variant| variant.starts_with(name) || variant.ends_with(name))
        || variants.iter().all(|variant| words(variant).first() == first.first())
        || variants.iter().all(|variant| words(variant).last() == first.last())
}
