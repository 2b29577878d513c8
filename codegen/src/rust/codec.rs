//! Chooses how a format spells an attribute, a property or a parameter.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Generator;
use super::layout::Item;
use super::repr::dense_element;
use crate::ods::cpp::{Class, CppType};
use crate::ods::{
    AttrConstraintId, AttrKind, DataDefId, Parameter, ParameterSyntax, PropKind, Syntax, Text,
};

impl Generator<'_> {
    /// The def of this class, if it has a body that a format writes without the `#dialect.mnemonic` before it.
    pub fn strippable(&self, class: &Class) -> Option<DataDefId> {
        let &Class::Def(id) = class else { return None };
        let def = &self.model[id];
        (def.mnemonic.is_some() && !matches!(def.syntax, Syntax::Default)).then_some(id)
    }

    fn codec_of(&self, variant: TokenStream, item: Item) -> TokenStream {
        let table = self.table(item);
        quote!(Codec::#variant(#table))
    }

    fn class_codec(&self, class: &Class) -> TokenStream {
        if let Some(def) = self.strippable(class) {
            return self.codec_of(quote!(Stripped), Item::Data(def));
        }
        let Some(element) = dense_element(class) else { return quote!(Codec::Attribute) };
        let call = match element.split_at(1) {
            ("f", width) => format!("$_builder.getF{width}Type()"),
            ("i", width) => format!("$_builder.getIntegerType({width})"),
            _ => "$_builder.getIntegerType(1)".into(),
        };
        let element =
            self.expr(&self.cpp.builder_call(&Text::new(&call, self.model[self.target].def.span)));
        quote!(Codec::DenseArray(#element))
    }

    pub fn attribute_codec(&self, id: AttrConstraintId, qualified: bool) -> TokenStream {
        let value_type = self.model.value_type_builder(id).map(|call| self.cpp.builder_call(call));
        match (self.model[id].kind, value_type.filter(|ty| self.can_build(ty))) {
            (AttrKind::Enum(enumeration), _) => {
                self.codec_of(quote!(EnumKeyword), Item::Enum(enumeration))
            }
            (AttrKind::SymbolName, _) => quote!(Codec::SymbolName),
            (_, Some(ty)) => {
                let ty = self.expr(&ty);
                quote!(Codec::Untyped(#ty))
            }
            _ if qualified => quote!(Codec::Attribute),
            _ => self.class_codec(&self.attribute_class(id)),
        }
    }

    /// `None` if only C++ knows the syntax.
    pub fn property_codec(&self, kind: &PropKind) -> Option<TokenStream> {
        Some(match kind {
            PropKind::Unit => quote!(Codec::Unit),
            PropKind::Bool => quote!(Codec::Bool),
            &PropKind::Integer { width, is_signed } => integer_codec(width, is_signed),
            PropKind::String => quote!(Codec::String),
            PropKind::Enum { enumeration, mnemonic, .. } => {
                let table = self.table(Item::Enum(*enumeration));
                let codec =
                    match self.enum_property_wrapper(kind).map(|def| self.table(Item::Data(def))) {
                        Some(wrapper) => quote!(Codec::EnumAttr(#table, #wrapper)),
                        None => quote!(Codec::Enum(#table)),
                    };
                mnemonic.as_ref().map_or(codec.clone(), |tag| quote!(Codec::Tagged(#tag, &#codec)))
            }
            PropKind::Array { element, is_dense } => {
                // The runtime stores exactly the lists of signed integers densely.
                let element = match **element {
                    PropKind::Integer { width, .. } => integer_codec(width, *is_dense),
                    _ => self.property_codec(element)?,
                };
                quote!(Codec::Bracketed(&#element))
            }
            PropKind::Optional { value, delegates_syntax } => {
                let value = self.property_codec(value)?;
                if *delegates_syntax {
                    quote!(Codec::BareMaybe(&#value))
                } else {
                    quote!(Codec::Maybe(&#value))
                }
            }
            PropKind::Other => return None,
        })
    }

    /// Whether a format can spell the parameter with no help from C++.
    pub fn has_codec(parameter: &Parameter, ty: &CppType) -> bool {
        fn is_known(ty: &CppType) -> bool {
            use CppType as C;
            match ty {
                C::List(inner) | C::Optional(inner) => is_known(inner),
                C::Bool
                | C::Integer { .. }
                | C::Float { .. }
                | C::String
                | C::Enum(_)
                | C::AffineMap => true,
                _ => ty.class().is_some(),
            }
        }
        !matches!(parameter.syntax, ParameterSyntax::Cpp) && is_known(ty)
    }

    pub fn parameter_codec(&self, parameter: &Parameter, ty: &CppType) -> TokenStream {
        match parameter.syntax {
            ParameterSyntax::EnumKeywords(id) => {
                self.codec_of(quote!(EnumParameter), Item::Enum(id))
            }
            _ => self.value_codec(ty),
        }
    }

    fn value_codec(&self, ty: &CppType) -> TokenStream {
        match ty {
            CppType::Bool => quote!(Codec::Bool),
            &CppType::Integer { width, is_signed } => integer_codec(width, is_signed),
            &CppType::Float { width } => {
                let width = Literal::u32_unsuffixed(width);
                quote!(Codec::Float(#width))
            }
            CppType::String => quote!(Codec::String),
            &CppType::Enum(id) => self.codec_of(quote!(Enum), Item::Enum(id)),
            CppType::AffineMap => quote!(Codec::AffineMap),
            CppType::Type(class) => match self.strippable(class) {
                Some(def) => self.codec_of(quote!(StrippedType), Item::Data(def)),
                None => quote!(Codec::Type),
            },
            CppType::Attribute(class) => self.class_codec(class),
            CppType::List(element) => {
                let element = self.value_codec(element);
                quote!(Codec::List(&#element))
            }
            CppType::Optional(value) => self.value_codec(value),
            _ => quote!(Codec::Attribute),
        }
    }
}

fn integer_codec(width: u32, is_signed: bool) -> TokenStream {
    let width = Literal::u32_unsuffixed(width);
    if is_signed { quote!(Codec::Signed(#width)) } else { quote!(Codec::Unsigned(#width)) }
}
