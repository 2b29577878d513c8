//! The traits of a dialect's own interfaces, and the `impl`s that need no hook.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, absolute, allow_many_parameters, allow_method_name, docs, ident, rust};
use crate::lower::layout::Item;
use crate::lower::names::Name;
use crate::lower::short_name;
use crate::lower::views::{Implementation, Method, MethodType, Repr, TraitHome};
use crate::ods::{Docs, InterfaceId, Subject};

impl Emitter<'_> {
    pub fn interface_path(self, id: InterfaceId) -> TokenStream {
        let interface = &self.model[id];
        match (self.lowered.views.interfaces[&id].home, &interface.rust_path) {
            (TraitHome::Written, Some(path)) => absolute(path),
            (TraitHome::Runtime, _) => {
                let name = ident(&interface.cpp_name.class);
                quote!(rt::interfaces::#name)
            }
            _ => self.path(Item::Interface(id)),
        }
    }

    pub fn empty_impls(self, implementer: Item, all: &[Implementation]) -> TokenStream {
        let view = self.path(implementer);
        let impls =
            all.iter().filter(|it| it.is_empty).map(|&Implementation { interface, .. }| {
                let path = self.interface_path(interface);
                let bases = &self.lowered.views.interfaces[&interface].supertraits;
                let paths = bases.iter().map(|&base| self.interface_path(base));
                // With the binder, a base that is not implemented leaves this out, and is no error.
                let bounds =
                    (!bases.is_empty()).then(|| quote!(where for<'any> #view: #(#paths)+*));
                quote!(impl #path for #view #bounds {})
            });
        impls.collect()
    }

    /// The methods of the interface's trait: the attributes, the signature and the default body of each.
    pub fn interface_methods(
        self,
        id: InterfaceId,
    ) -> impl Iterator<Item = (TokenStream, TokenStream, Option<TokenStream>)> {
        self.lowered.views.interfaces[&id].methods.iter().filter_map(move |(index, lowered)| {
            let method = &self.model[id].methods[*index];
            let is_bare = method.description.trim().is_empty();
            let docs = docs::line(if is_bare {
                format!("`{}`.", method.name)
            } else {
                method.description.clone()
            });
            let Method::Cpp { name, parameters, result } = lowered else {
                let written = method.rust.as_ref()?;
                return Some((
                    docs,
                    rust(&written.signature),
                    written.default_body.as_deref().map(rust),
                ));
            };
            let allow = [allow_method_name(name), allow_many_parameters(parameters.len() + 2)];
            let parameters = parameters.iter().map(|(name, ty)| {
                let ty = self.method_type(ty, true);
                quote!(#name: #ty)
            });
            let signature = match result.as_ref().map(|ty| self.method_type(ty, false)) {
                None => quote!(fn #name(&self, cx: &mut rt::Context, #(#parameters),*)),
                Some(result) => {
                    quote!(fn #name(&self, cx: &rt::Context, #(#parameters),*) -> #result)
                }
            };
            Some((quote!(#docs #(#allow)*), signature, None))
        })
    }

    fn method_type(self, ty: &MethodType, is_parameter: bool) -> TokenStream {
        match ty {
            MethodType::Runtime(name) => {
                let name = ident(name);
                quote!(rt::#name)
            }
            MethodType::Stored(Repr::String) if is_parameter => quote!(&str),
            MethodType::Stored(repr) => self.owned_type(repr),
            MethodType::Optional(value) => self.option(self.method_type(value, is_parameter)),
            MethodType::List(element) => {
                let element = self.method_type(element, false);
                if is_parameter { quote!(&[#element]) } else { self.vec(element) }
            }
        }
    }

    fn interface(self, id: InterfaceId) -> TokenStream {
        let (interface, name) = (&self.model[id], self.lowered.layout.name(Item::Interface(id)));
        let (subject, handle) = match interface.subject {
            Subject::Type => (quote!(Type), quote!(AsType)),
            Subject::Attribute => (quote!(Attribute), quote!(AsAttribute)),
            Subject::Op | Subject::Dialect => (quote!(Operation), quote!(AsOperation)),
        };
        let bases = self.lowered.views.interfaces[&id]
            .supertraits
            .iter()
            .map(|&base| self.interface_path(base));
        let methods = self.interface_methods(id).map(|(docs, signature, body)| match body {
            Some(body) => quote!(#docs #[allow(unused_variables)] #signature { #body }),
            None => quote!(#docs #signature;),
        });
        let verify =
            if interface.verifies_with_regions { quote!(verify_regions) } else { quote!(verify) };
        let written = interface.rust_verifier.as_deref().map(rust);
        let (is_declared, otherwise) = match written {
            Some(body) => (true, quote!(let this = self; #body)),
            None => (false, quote!(Ok(()))),
        };
        let verifier = quote! {
            const HAS_CHECKS: bool = #is_declared || <rt::Found<dyn #name>>::VERIFY_INTERFACE.is_some();

            fn #verify(&self, cx: &rt::Context) -> rt::Result {
                if let Some(hook) = <rt::Found<dyn #name>>::VERIFY_INTERFACE {
                    return hook(self, cx);
                }
                #otherwise
            }
        };
        let impls =
            interface_impls(name, &short_name(&interface.cpp_name), subject, Some(verifier));
        let about = Docs { summary: String::new(), description: interface.description.clone() };
        let docs = docs::item(&format!("The interface `{}`", name.plain()), &about);
        quote!(#docs pub trait #name: rt::#handle #(+ #bases)* { #(#methods)* } #impls)
    }

    /// The traits sit in a module of their own, where Rust from a `.td` file finds the runtime's names.
    pub fn interfaces_module(self) -> Option<TokenStream> {
        let own = self.lowered.items.iter().filter_map(|&item| match item {
            Item::Interface(id) if !self.lowered.layout.is_extern(item) => {
                Some(self.child().interface(id))
            }
            _ => None,
        });
        let items: Vec<_> = own.collect();
        (!items.is_empty()).then(|| {
            let scope = self.rust_scope();
            quote! {
                #[allow(unused_imports)]
                pub use self::own_interfaces::*;

                mod own_interfaces {
                    #scope
                    #[allow(unused_imports)]
                    use rt::NotFound as _;
                    #(#items)*
                }
            }
        })
    }
}

/// What makes the trait `name` an interface, by which constraints ask for it as `key`.
pub fn interface_impls(
    name: &Name,
    key: &str,
    subject: TokenStream,
    verifier: Option<TokenStream>,
) -> TokenStream {
    let verifier = verifier.unwrap_or_else(|| quote! { const HAS_CHECKS: bool = false; });
    quote! {
        impl rt::Interface for dyn #name {
            type Subject = rt::#subject;
            const NAME: &'static str = #key;
            #verifier
        }

        #[diagnostic::do_not_recommend]
        impl<_View: #name + 'static> rt::ImplementedBy<_View> for dyn #name {
            fn boxed(view: _View) -> ::std::boxed::Box<Self> {
                ::std::boxed::Box::new(view)
            }
        }
    }
}
