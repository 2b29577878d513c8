//! Types.

use super::attributes::TypeSuffix;
use super::stems::Entity;
use crate::text::Printer;
use crate::types::{ShapedType, Signedness, TypeData};
use crate::{Attribute, Type};

impl Printer<'_> {
    /// Writes a type.
    pub fn ty(&mut self, ty: impl Into<Type>) {
        let ty = ty.into();
        self.alias_or(Entity::Type(ty), |p| p.type_in_full(ty));
    }

    /// Writes a dialect's type less its `!dialect.`, as [`Parser::unprefixed_type`] reads it, and any other in full.
    ///
    /// [`Parser::unprefixed_type`]: crate::text::Parser::unprefixed_type
    pub fn unprefixed_type(&mut self, ty: Type) {
        match ty.data(self.cx) {
            Some((def, _)) => self.alias_or(Entity::Type(ty), |p| {
                p.text(def.mnemonic);
                def.print_type(ty, p);
            }),
            None => self.ty(ty),
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        let cx = self.cx;
        match ty.storage(cx) {
            TypeData::Index => self.text("index"),
            TypeData::None => self.text("none"),
            TypeData::Float(kind) => self.text(kind.spelling()),
            TypeData::Integer { width, signedness } => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.number((*width).into());
            }
            TypeData::Function { types, inputs } => {
                let (inputs, results) = types.split_at(*inputs);
                self.functional_type(inputs.iter().copied(), results.iter().copied());
            }
            TypeData::Complex(element) => self.angled("complex", |p| p.ty(*element)),
            TypeData::Tuple(types) => self.angled("tuple", |p| p.types(types.iter().copied())),
            TypeData::Vector { shape, element, scalable } => self.angled("vector", |p| {
                for (&size, &is_scalable) in shape.iter().zip(scalable) {
                    p.text(if is_scalable { "[" } else { "" });
                    p.size(size);
                    p.text(if is_scalable { "]x" } else { "x" });
                }
                p.ty(*element);
            }),
            TypeData::RankedTensor { shape, element, encoding } => self.angled("tensor", |p| {
                p.shape_and_element(Some(shape), *element);
                p.trailing_parameter(*encoding, TypeSuffix::Always);
            }),
            TypeData::UnrankedTensor { element } => {
                self.angled("tensor", |p| p.shape_and_element(None, *element))
            }
            TypeData::MemRef { shape, element, layout, space } => self.angled("memref", |p| {
                p.shape_and_element(Some(shape), *element);
                p.trailing_parameter(*layout, TypeSuffix::UnlessDefault);
                p.trailing_parameter(*space, TypeSuffix::UnlessDefault);
            }),
            TypeData::UnrankedMemRef { element, space } => self.angled("memref", |p| {
                p.shape_and_element(None, *element);
                p.trailing_parameter(*space, TypeSuffix::UnlessDefault);
            }),
            TypeData::Opaque { dialect, body } => {
                self.dialect_symbol("!", dialect.as_str(cx), |p| p.carried(body, 0));
            }
            TypeData::Dialect(def, _) => self.remembered(ty, |p| {
                p.dialect_symbol("!", def.dialect, |p| {
                    p.text(def.mnemonic);
                    def.print_type(ty, p);
                })
            }),
        }
    }

    /// Calls `write` only the first time. A file spells the same few types over and over.
    fn remembered(&mut self, ty: Type, write: impl FnOnce(&mut Self)) {
        // The text of a type that is inside itself depends on where it stands.
        let Some(spellings) = self.builtin.spellings.as_ref().filter(|_| self.enclosing.is_empty())
        else {
            return write(self);
        };
        if let Some(text) = spellings.get(&ty) {
            return self.out.push_str(text);
        }
        let start = self.out.len();
        write(self);
        if let Some(spellings) = &mut self.builtin.spellings
            && let Some(text) =
                self.out.get(start..).filter(|text| text.len() < 4096 && !text.contains('\n'))
        {
            spellings.insert(ty, text.into());
        }
    }

    /// Writes `keyword<...>`.
    pub(super) fn angled(&mut self, keyword: &str, inside: impl FnOnce(&mut Self)) {
        self.text(keyword);
        self.text("<");
        inside(self);
        self.text(">");
    }

    /// Writes a size, stride or offset.
    pub(super) fn size(&mut self, size: i64) {
        if size == ShapedType::DYNAMIC { self.text("?") } else { self.signed(size) }
    }

    fn shape_and_element(&mut self, shape: Option<&[i64]>, element: Type) {
        if shape.is_none() {
            self.text("*x");
        }
        self.dimensions(shape.unwrap_or_default());
        self.ty(element);
    }

    /// Writes the sizes before an element type, such as `4x?x`.
    pub fn dimensions(&mut self, sizes: &[i64]) {
        for &size in sizes {
            self.size(size);
            self.text("x");
        }
    }

    fn trailing_parameter(&mut self, parameter: Option<Attribute>, suffix: TypeSuffix) {
        if let Some(attribute) = parameter {
            self.text(", ");
            self.attribute_with(attribute, suffix);
        }
    }
}
