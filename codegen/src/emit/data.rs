//! The view of a `TypeDef` or an `AttrDef`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, allow_many_parameters, allow_method_name, docs, number};
use crate::lower::layout::Item;
use crate::lower::names::{Name, Namespace};
use crate::lower::views::{Access, DataView};
use crate::ods::{DataDef, DataDefId, DataKind};

fn parameter_names(def: &DataDef, mut names: Namespace) -> Vec<Name> {
    names.snakes(&def.parameters.iter().map(|parameter| &*parameter.name).collect::<Vec<_>>())
}

impl Emitter<'_> {
    pub fn data(self, id: DataDefId) -> TokenStream {
        let (def, name, root) =
            (&self.model[id], self.lowered.layout.name(Item::Data(id)), self.root());
        let key = &self.lowered.schema.outline.data
            [self.lowered.data.partition_point(|&other| other < id)];
        let (dialect, mnemonic, view) =
            (&key.dialect, &key.mnemonic, self.lowered.views.data.get(&id));
        let (sigil, handle) = match def.kind {
            DataKind::Type => ('!', quote!(Type)),
            DataKind::Attribute => ('#', quote!(Attribute)),
        };
        let (params, is_carried) = (number(key.params), view.is_none());
        let declaration = quote! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct #name { data: rt::#handle }

            rt::data_view!(#name, #handle, #root link::MODULE, #dialect, #mnemonic, #params, #is_carried);
        };
        // Another crate cannot know that this def is carried as text, and names it all the same.
        let Some(view) = view else { return quote!(#[doc(hidden)] #declaration) };
        let docs = docs::item(&format!("`{sigil}{dialect}.{mnemonic}`"), &def.docs);
        let (constructor, accessors) =
            (self.constructor(def, view), self.parameter_accessors(def, view));
        let implementations = self.empty_impls(Item::Data(id), &view.interfaces);
        quote! {
            #docs
            #declaration

            impl #name {
                #constructor
                #accessors
            }

            #implementations
        }
    }

    fn constructor(self, def: &DataDef, view: &DataView) -> TokenStream {
        let names = parameter_names(def, Namespace::parameters(&["cx", "data"]));
        let (mut parameters, mut stored) = (Vec::new(), Vec::new());
        for (param, name) in view.params.iter().zip(&names) {
            let (ty, marker) = (self.given_type(&param.repr), self.marker(&param.repr));
            let (ty, value) = match param.access {
                Access::Required => (ty, quote!(Some(#name))),
                _ => (self.option(ty), quote!(#name)),
            };
            parameters.push(quote!(#name: #ty));
            stored.push(quote!(rt::store::<#marker>(cx, #value)));
        }
        let allow = allow_many_parameters(names.len() + 1);
        let arguments = quote!(cx, <Self as rt::DataView>::def(), &mut [#(#stored),*]);
        let docs = docs::line(if names.is_empty() {
            "The one value of this kind."
        } else {
            "The value with these parameters."
        });
        let signature = quote!((cx: &rt::Context #(, #parameters)*));
        if !view.is_checked {
            return quote!(#docs #[inline] #allow pub fn new #signature -> Self { Self { data: rt::new_data(#arguments) } });
        }
        quote! {
            #docs
            ///
            /// # Panics
            /// If `try_new` would refuse them.
            #[inline]
            #[track_caller]
            #allow
            pub fn new #signature -> Self { rt::valid(Self::try_new(cx, #(#names),*)) }

            /// Like `new`, with an error in place of the panic.
            #[inline]
            #allow
            pub fn try_new #signature -> rt::Result<Self, rt::Invalid> {
                rt::checked_data(#arguments).map(|data| Self { data })
            }
        }
    }

    fn parameter_accessors(self, def: &DataDef, view: &DataView) -> TokenStream {
        let names = parameter_names(def, Namespace::reserving(&["new", "try_new"]));
        let accessors = names.iter().enumerate().map(|(index, name)| {
            let (parameter, param, index) = (&def.parameters[index], &view.params[index], number(index));
            let (ty, marker) = (self.read_type(&param.repr, &quote!(&)), self.marker(&param.repr));
            let (ty, function) = match param.access {
                Access::Optional => (self.option(ty), quote!(optional_parameter)),
                _ => (ty, quote!(parameter)),
            };
            let summary = parameter.summary.split_whitespace().collect::<Vec<_>>().join(" ");
            let (separator, summary) = (if summary.is_empty() { "" } else { ": " }, summary.trim_end_matches('.'));
            let docs = docs::line(format!("The parameter `{}`{separator}{summary}.", parameter.name));
            let allow = allow_method_name(name);
            quote! {
                #docs #[inline] #allow
                pub fn #name(self, cx: &rt::Context) -> #ty { rt::#function::<#marker>(cx, self.data, #index) }
            }
        });
        accessors.collect()
    }
}
