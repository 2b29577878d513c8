//! The interfaces whose methods are translated. Each is implemented once, on a hidden view of all the ops that have
//! answers in the schema. That leaves an op's own view free for an `impl` by hand, which is attached later and wins.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, number};
use crate::lower::short_name;
use crate::lower::views::{Method, MethodType, Repr};
use crate::ods::InterfaceId;

impl Emitter<'_> {
    /// For each interface, bases first: what attaches it, and its view.
    pub fn translated_interfaces(self) -> (Vec<TokenStream>, Vec<TokenStream>) {
        let all = self.lowered.views.translated.keys().enumerate().map(|(position, &id)| {
            let (view, path) = (format_ident!("Translated{position}"), self.interface_path(id));
            let name = short_name(&self.model[id].cpp_name);
            let traits = self.lowered.views.supertraits(id).into_iter().chain([id]);
            let impls =
                traits.map(|it| self.translated_impl(it, &view, (it == id).then_some(&name)));
            let items = quote! {
                #[derive(Clone, Copy)]
                struct #view { op: rt::Operation }
                rt::view!(#view { op: Operation }, has_answers, (&MODULE, #name));
                #(#impls)*
            };
            (quote!(Some(rt::Context::attach::<dyn #path, #view>)), items)
        });
        all.unzip()
    }

    /// With no `name` to find the answers by, it is a base, and each call goes to what the op has attached for it.
    fn translated_impl(self, id: InterfaceId, view: &Ident, name: Option<&String>) -> TokenStream {
        let path = self.interface_path(id);
        let methods = self.lowered.views.interfaces[&id].methods.iter();
        let methods =
            methods.zip(self.interface_methods(id)).filter_map(|(method, (_, signature, _))| {
                let Method::Cpp { name, parameters, .. } = &method.1 else { return None };
                Some((name, parameters, signature))
            });
        let methods = methods.enumerate().map(|(index, (method, parameters, signature))| {
            let Some(name) = name else {
                let names = parameters.iter().map(|(name, _)| name);
                return quote!(#signature { #path::#method(&*rt::base::<dyn #path>(cx, self.op), cx #(, #names)*) });
            };
            let arguments = parameters.iter().map(|(name, ty)| match ty {
                _ if !ty.is_passed() => quote!({ _ = #name; rt::Held::Null }),
                MethodType::Stored(Repr::String) => quote!(#name.into()),
                _ => quote!(rt::Given::give(#name, cx)),
            });
            let index = number(index);
            quote!(#signature { rt::answer(cx, self.op, #name, #index, &[#(#arguments),*]) })
        });
        quote!(impl #path for #view { #(#methods)* })
    }
}
