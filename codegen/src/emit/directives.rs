//! A struct for each `custom<...>` directive, on which the dialect's author implements its syntax.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, docs, ident};
use crate::lower::names::{Name, Namespace};
use crate::lower::views::{Count, Directive, Field, Holds, Repr};

fn fields_of(directive: &Directive, is_input: bool) -> Vec<&Field> {
    directive.fields.iter().filter(|field| field.is_input == is_input).collect()
}

fn field_names(fields: &[&Field]) -> Vec<Name> {
    Namespace::default().snakes(&fields.iter().map(|field| &*field.name).collect::<Vec<_>>())
}

impl Emitter<'_> {
    pub fn directives_module(self) -> Option<TokenStream> {
        let (all, child) = (&self.lowered.views.directives, self.child());
        let items = all.iter().map(|directive| {
            let Directive { written, name, inputs, .. } = directive;
            let about = format!("What `custom<{written}>` reads and writes.");
            let outputs = child.fields_struct(name, &about, &fields_of(directive, false));
            let about = format!("The `ref` and string arguments of `custom<{written}>`.");
            let inputs = inputs
                .as_ref()
                .map(|name| child.fields_struct(name, &about, &fields_of(directive, true)));
            quote!(#outputs #inputs)
        });
        let docs = docs::line(
            "The arguments of each `custom<...>` directive. Its hook is implemented on its struct.",
        );
        (!all.is_empty()).then(|| quote!(#docs pub mod directives { use super::rt; #(#items)* }))
    }

    /// Each field as `name: Type`, for a listing.
    #[cfg(feature = "tools")]
    pub fn directive_fields(self, index: usize) -> Vec<TokenStream> {
        let fields = fields_of(&self.lowered.views.directives[index], false);
        let types = fields.iter().map(|field| self.field_type(&field.holds));
        field_names(&fields).iter().zip(types).map(|(name, ty)| quote!(#name: #ty)).collect()
    }

    fn fields_struct(self, name: &Name, about: &str, fields: &[&Field]) -> TokenStream {
        let names = field_names(fields);
        let declarations =
            fields.iter().zip(&names).map(|(Field { name: written, holds, .. }, name)| {
                let (docs, ty) =
                    (docs::line(format!("The argument `{written}`.")), self.field_type(holds));
                quote!(#docs pub #name: #ty)
            });
        let takes = fields.iter().map(|Field { holds, .. }| self.take_field(holds));
        let puts = fields
            .iter()
            .zip(&names)
            .map(|(Field { holds, .. }, name)| self.put_field(holds, name));
        let can_default = fields.iter().all(|Field { holds, .. }| {
            !matches!(holds, Holds::Values(_, Count::One) | Holds::Stored { is_required: true, .. })
        });
        let default = can_default.then(|| quote!(, Default));
        let uses_cx =
            fields.iter().any(|Field { holds, .. }| matches!(holds, Holds::Stored { .. }));
        let (cx, list) = (
            ident(if uses_cx { "cx" } else { "_" }),
            ident(if fields.is_empty() { "_" } else { "list" }),
        );
        let (docs, option) =
            (docs::line(about), self.std("Option", quote!(::core::option::Option)));
        quote! {
            #docs
            #[derive(Clone, Debug #default)]
            pub struct #name { #(#declarations),* }

            impl rt::Fields for #name {
                fn take(#cx: &rt::Context, #list: &mut rt::FieldList) -> #option<Self> {
                    Some(Self { #(#names: #takes),* })
                }

                fn put(self, #cx: &rt::Context, #list: &mut rt::FieldList) {
                    #(#puts;)*
                }
            }
        }
    }

    fn field_type(self, holds: &Holds) -> TokenStream {
        match holds {
            Holds::Values(element, count) => {
                let element = ident(element);
                let element = quote!(rt::#element);
                match count {
                    Count::One => element,
                    Count::Optional => self.option(element),
                    Count::Many => self.vec(element),
                    Count::Nested => self.vec(self.vec(element)),
                }
            }
            Holds::Stored { repr, is_required } if *is_required || *repr == Repr::Flag => {
                self.owned_type(repr)
            }
            Holds::Stored { repr, .. } => self.option(self.owned_type(repr)),
            Holds::Text => quote!(&'static str),
        }
    }

    fn take_field(self, holds: &Holds) -> TokenStream {
        match holds {
            Holds::Values(_, Count::One) | Holds::Text => quote!(list.one()?),
            Holds::Values(_, Count::Optional) => quote!(list.one()),
            Holds::Values(_, Count::Many) => quote!(list.many()),
            Holds::Values(_, Count::Nested) => quote!(list.nested()),
            Holds::Stored { repr: Repr::Flag, .. } => {
                quote!(list.stored::<rt::Flag>(cx) == Some(true))
            }
            Holds::Stored { repr, is_required } => {
                let (marker, required) = (self.marker(repr), is_required.then(|| quote!(?)));
                quote!(list.stored::<#marker>(cx)#required)
            }
        }
    }

    fn put_field(self, holds: &Holds, name: &Name) -> TokenStream {
        match holds {
            Holds::Values(_, Count::One) | Holds::Text => quote!(list.put([self.#name])),
            Holds::Values(_, Count::Nested) => quote!(list.put_nested(self.#name)),
            Holds::Values(..) => quote!(list.put(self.#name)),
            Holds::Stored { repr, is_required } => {
                let marker = self.marker(repr);
                let value = if *is_required || *repr == Repr::Flag {
                    quote!(Some(self.#name))
                } else {
                    quote!(self.#name)
                };
                quote!(list.put_stored::<#marker>(cx, #value))
            }
        }
    }
}
