//! The Rust types that stand for stored values.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Emitter, ident};
use crate::lower::layout::Item;
use crate::lower::views::{Access, IntegerStorage, Primitive, Repr, StoredView};
use crate::ods::cpp::Class;

impl Emitter<'_> {
    /// The type that the accessor of an attribute or a property gives.
    pub fn slot_type(self, slot: &StoredView, reference: &TokenStream) -> TokenStream {
        let ty = self.read_type(&slot.repr, reference);
        if slot.access == Access::Optional && slot.repr != Repr::Flag {
            self.option(ty)
        } else {
            ty
        }
    }

    /// The view of a class of types or attributes. `handle` is `Type` or `Attribute`.
    pub fn view(self, class: &Class, handle: &str) -> TokenStream {
        let name = match class {
            &Class::Def(def) if !self.lowered.views.is_carried(def) => {
                return self.path(Item::Data(def));
            }
            Class::Builtin(builtin) => builtin.view.unwrap_or(handle),
            _ => handle,
        };
        let name = ident(name);
        quote!(rt::#name)
    }

    /// The type that reads and writes the stored attribute.
    pub fn marker(self, repr: &Repr) -> TokenStream {
        let of = |marker: &str, argument: TokenStream| {
            let marker = ident(marker);
            quote!(rt::#marker<#argument>)
        };
        match repr {
            Repr::Flag => quote!(rt::Flag),
            Repr::Bool => quote!(rt::Bool),
            Repr::Integer(IntegerStorage::Index, _) => quote!(rt::Index),
            Repr::Integer(IntegerStorage::Signless, rust) => of("Signless", primitive(*rust)),
            Repr::Integer(IntegerStorage::WithSign, rust) => of("WithSign", primitive(*rust)),
            Repr::Float(_) => of("Float", self.owned_type(repr)),
            Repr::String => quote!(rt::Str),
            Repr::Attribute(_) => of("AttrOf", self.owned_type(repr)),
            Repr::Type(_) => of("TypeOf", self.owned_type(repr)),
            Repr::Enum(_) => of("EnumOf", self.owned_type(repr)),
            &Repr::EnumIn(_, def) => {
                let (enumeration, def) = (self.owned_type(repr), self.path(Item::Data(def)));
                quote!(rt::EnumIn<#enumeration, #def>)
            }
            Repr::Dense(element) => {
                let element = ident(element);
                quote!(rt::Dense<#element>)
            }
            Repr::List(element) => of("List", self.marker(element)),
            Repr::Maybe(value) => of("Maybe", self.marker(value)),
        }
    }

    /// The type of a field that holds the value.
    pub fn owned_type(self, repr: &Repr) -> TokenStream {
        match repr {
            Repr::Flag | Repr::Bool => quote!(bool),
            Repr::Integer(_, rust) => primitive(*rust),
            Repr::Float(32) => quote!(f32),
            Repr::Float(_) => quote!(f64),
            Repr::String => self.std("String", quote!(::std::string::String)),
            Repr::Attribute(class) => self.view(class, "Attribute"),
            Repr::Type(class) => self.view(class, "Type"),
            &Repr::Enum(id) | &Repr::EnumIn(id, _) => self.path(Item::Enum(id)),
            Repr::Dense(element) => {
                let element = ident(element);
                self.vec(quote!(#element))
            }
            Repr::List(element) => self.vec(self.owned_type(element)),
            Repr::Maybe(value) => self.option(self.owned_type(value)),
        }
    }

    /// The type that an accessor gives. `reference` is `&`, with a lifetime where one is needed.
    pub fn read_type(self, repr: &Repr, reference: &TokenStream) -> TokenStream {
        match repr {
            Repr::String => quote!(#reference str),
            Repr::Dense(element) => {
                let element = ident(element);
                quote!(#reference [#element])
            }
            Repr::List(element) => self.vec(self.read_type(element, reference)),
            Repr::Maybe(value) => self.option(self.read_type(value, reference)),
            _ => self.owned_type(repr),
        }
    }

    /// The type that a setter or a builder takes.
    pub fn given_type(self, repr: &Repr) -> TokenStream {
        match repr {
            Repr::List(element) => {
                let element = self.owned_type(element);
                quote!(&[#element])
            }
            Repr::Maybe(value) => self.option(self.given_type(value)),
            _ => self.read_type(repr, &quote!(&)),
        }
    }
}

fn primitive(Primitive { width, is_signed }: Primitive) -> TokenStream {
    let name = format_ident!("{}{width}", if is_signed { "i" } else { "u" });
    quote!(#name)
}
