//! A struct for each `custom<...>` directive, on which the dialect's author implements its syntax.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::hooks::Need;
use super::layout::{Home, Item};
use super::names::{Namespace, ident};
use super::repr::Repr;
use super::{Generator, docs};
use crate::ods::format::Custom;
use crate::ods::{Arity, DataDefId, OpId, Span};

/// The definition whose format uses a directive.
#[derive(Clone, Copy)]
pub enum Owner {
    Op(OpId),
    Data(DataDefId),
}

/// One argument of a directive.
pub struct Field {
    pub name: String,
    pub holds: Holds,
    /// The `Part` that it stands for in the format that uses it.
    pub part: TokenStream,
    /// A `ref(...)` or a string, which the directive only reads.
    pub is_input: bool,
}

impl Field {
    pub fn text(text: &str) -> Self {
        Self {
            name: "text".into(),
            holds: Holds::Text,
            part: quote!(Part::Text(#text)),
            is_input: true,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Holds {
    /// Values of the runtime type with this name.
    Values(&'static str, Count),
    Stored {
        repr: Repr,
        is_required: bool,
    },
    Text,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    One,
    Optional,
    Many,
    Nested,
}

impl Holds {
    pub fn values(element: &'static str, arity: Arity) -> Self {
        let count = match arity {
            Arity::Single => Count::One,
            Arity::Optional => Count::Optional,
            Arity::Variadic => Count::Many,
            Arity::VariadicOfVariadic { .. } => Count::Nested,
        };
        Self::Values(element, count)
    }
}

/// One signature of a directive. C++ may overload a name; each overload gets a struct of its own.
pub struct Directive {
    written: String,
    pub name: Ident,
    /// The struct of its inputs, if it has any.
    pub inputs: Option<Ident>,
    pub span: Span,
    fields: Vec<Field>,
}

#[derive(Default)]
pub struct Directives {
    pub all: Vec<Directive>,
    names: Namespace,
    items: TokenStream,
}

impl Generator<'_> {
    /// The `Custom` for one use of a directive, or `None` if its hook is skipped.
    pub fn directive(
        &self,
        owner: Owner,
        custom: &Custom,
        fields: Vec<Field>,
    ) -> Option<TokenStream> {
        let [outputs, inputs] = [false, true].map(|is_input| {
            let parts =
                fields.iter().filter(|field| field.is_input == is_input).map(|field| &field.part);
            quote!(&[#(#parts),*])
        });
        let (module, name, inputs_name) = match self.extern_directives(&custom.name) {
            Some(path) => {
                let mut names = Namespace::default();
                let (name, inputs) = struct_names(&mut names, &custom.name, &fields);
                (quote!(#path::directives), name, inputs)
            }
            None => {
                let index = self.own_directive(owner, custom, fields);
                self.need(Need::Directive(index)).then_some(())?;
                let directive = &self.directives.borrow().all[index];
                (quote!(super::directives), directive.name.clone(), directive.inputs.clone())
            }
        };
        Some(match inputs_name {
            Some(inputs_name) => {
                quote!(Custom::with::<#module::#name, #module::#inputs_name>(#outputs, #inputs))
            }
            None => quote!(Custom::new::<#module::#name>(#outputs)),
        })
    }

    /// The path of the other crate's dialect that has this directive.
    fn extern_directives(&self, name: &str) -> Option<&TokenStream> {
        let mut owners = self
            .model
            .directive_owners
            .iter()
            .filter(|owner| owner.directives.iter().any(|own| *own == name));
        owners.find_map(|owner| match self.layout.home(Item::Dialect(owner.dialect)) {
            Home::Extern(path) => Some(path),
            _ => None,
        })
    }

    fn own_directive(&self, owner: Owner, custom: &Custom, fields: Vec<Field>) -> usize {
        let mut directives = self.directives.borrow_mut();
        let same = |a: &Field, b: &Field| a.holds == b.holds && a.is_input == b.is_input;
        let matches = |known: &Directive| {
            custom.name == *known.written
                && known.fields.len() == fields.len()
                && known.fields.iter().zip(&fields).all(|(a, b)| same(a, b))
        };
        if let Some(index) = directives.all.iter().position(matches) {
            return index;
        }
        let mut name = custom.name.to_string();
        if directives.all.iter().any(|known| known.written == name) {
            let owner = self.layout.name(match owner {
                Owner::Op(id) => Item::Op(id),
                Owner::Data(id) => Item::Data(id),
            });
            name = format!("{name}In{owner}");
        }
        let (name, inputs) = struct_names(&mut directives.names, &name, &fields);
        directives.all.push(Directive {
            written: custom.name.to_string(),
            name,
            inputs,
            span: custom.name.span,
            fields,
        });
        directives.all.len() - 1
    }

    /// Writes the structs of a directive whose hook is supplied.
    pub fn write_directive(&self, index: usize) {
        let fields_of = |is_input| {
            let directives = self.directives.borrow();
            let fields =
                directives.all[index].fields.iter().filter(move |field| field.is_input == is_input);
            fields.map(|field| (field.name.clone(), field.holds.clone())).collect::<Vec<_>>()
        };
        let (written, name, inputs) = {
            let directive = &self.directives.borrow().all[index];
            (directive.written.clone(), directive.name.clone(), directive.inputs.clone())
        };
        let items = self.placed(true, || {
            let outputs = self.fields_struct(
                &name,
                &format!("What `custom<{written}>` reads and writes."),
                &fields_of(false),
            );
            let about = format!("The `ref` and string arguments of `custom<{written}>`.");
            let inputs = inputs.map(|name| self.fields_struct(&name, &about, &fields_of(true)));
            quote!(#outputs #inputs)
        });
        self.directives.borrow_mut().items.extend(items);
    }

    /// Each field as `name: Type`, for a listing.
    pub fn directive_fields(&self, index: usize) -> Vec<TokenStream> {
        let directives = self.directives.borrow();
        let outputs: Vec<_> =
            directives.all[index].fields.iter().filter(|field| !field.is_input).collect();
        let names = Namespace::default()
            .snakes(&outputs.iter().map(|field| &*field.name).collect::<Vec<_>>());
        let shapes: Vec<_> = outputs.iter().map(|field| field.holds.clone()).collect();
        drop(directives);
        let types = shapes.iter().map(|holds| self.field_type(holds));
        names.iter().zip(types).map(|(name, ty)| quote!(#name: #ty)).collect()
    }

    fn fields_struct(&self, name: &Ident, about: &str, fields: &[(String, Holds)]) -> TokenStream {
        let names = Namespace::default()
            .snakes(&fields.iter().map(|(name, _)| &**name).collect::<Vec<_>>());
        let declarations = fields.iter().zip(&names).map(|((written, holds), name)| {
            let (docs, ty) =
                (docs::line(format!("The argument `{written}`.")), self.field_type(holds));
            quote!(#docs pub #name: #ty)
        });
        let takes = fields.iter().map(|(_, holds)| self.take_field(holds));
        let puts = fields.iter().zip(&names).map(|((_, holds), name)| self.put_field(holds, name));
        let can_default = fields.iter().all(|(_, holds)| {
            !matches!(holds, Holds::Values(_, Count::One) | Holds::Stored { is_required: true, .. })
        });
        let default = can_default.then(|| quote!(, Default));
        let uses_cx = fields.iter().any(|(_, holds)| matches!(holds, Holds::Stored { .. }));
        let (cx, list) = (
            ident(if uses_cx { "cx" } else { "_" }),
            ident(if fields.is_empty() { "_" } else { "list" }),
        );
        let (docs, option) = (docs::line(about), &self.std.option);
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

    fn field_type(&self, holds: &Holds) -> TokenStream {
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

    fn take_field(&self, holds: &Holds) -> TokenStream {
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

    fn put_field(&self, holds: &Holds, name: &Ident) -> TokenStream {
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

    pub fn directives_module(&self) -> Option<TokenStream> {
        let items = std::mem::take(&mut self.directives.borrow_mut().items);
        let docs = docs::line(
            "The arguments of each `custom<...>` directive. Its hook is implemented on its struct.",
        );
        (!items.is_empty()).then(|| quote!(#docs pub mod directives { use super::rt; #items }))
    }
}

fn struct_names(names: &mut Namespace, written: &str, fields: &[Field]) -> (Ident, Option<Ident>) {
    let name = names.class(written);
    let inputs =
        fields.iter().any(|field| field.is_input).then(|| names.class(&format!("{name}Inputs")));
    (name, inputs)
}
