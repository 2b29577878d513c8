//! Attributes.

use super::aliases::Aliases;
use super::floats::Spelling;
use super::stems::Entity;
use crate::attributes::{
    AffineMapAttr, AttrData, DenseArrayAttr, DenseElementsAttr, FloatAttr, Int, IntegerSetAttr,
};
use crate::carried::MARK;
use crate::text::Printer;
use crate::{Attribute, NamedAttribute, Type};

/// When an attribute is followed by ` : type`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not when a number has the type that the parser assumes: `i64` or `f64`.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute.
    pub fn attribute(&mut self, attribute: impl Into<Attribute>) {
        self.attribute_with(attribute.into(), TypeSuffix::Always);
    }

    /// Writes an attribute without its ` : type`, for a parser that knows the type.
    pub fn attribute_without_type(&mut self, attribute: impl Into<Attribute>) {
        self.attribute_with(attribute.into(), TypeSuffix::Never);
    }

    /// Writes a dialect's attribute less its `#dialect.mnemonic`, unless it has an alias, and any other in full.
    pub fn stripped_attribute(&mut self, attribute: impl Into<Attribute>) {
        let attribute = attribute.into();
        match attribute.data(self.cx) {
            Some((def, _)) => {
                self.alias_or(Entity::Attribute(attribute), |p| def.print_attribute(attribute, p));
            }
            None => self.attribute(attribute),
        }
    }

    /// Writes `name = value`, or only the name if the value is `unit`.
    pub fn named_attribute(&mut self, entry: NamedAttribute) {
        self.keyword_or_string(entry.name.as_bytes(self.cx));
        if entry.value != Attribute::UNIT {
            self.text(" = ");
            self.attribute(entry.value);
        }
    }

    pub(super) fn attribute_with(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        self.alias_or(Entity::of_attribute(attribute, self.cx), |p| {
            p.attribute_in_full(attribute, suffix)
        });
    }

    pub(super) fn attribute_in_full(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        let cx = self.cx;
        // The type that the text alone would be given.
        let mut assumed = Type::NONE;
        match attribute.storage(cx) {
            AttrData::Unit => self.text("unit"),
            AttrData::Integer { ty: Type::I1, .. } => {
                return self.bool(attribute == Attribute::TRUE);
            }
            AttrData::Integer { value, .. } => {
                self.int(value);
                assumed = Type::I64;
            }
            AttrData::Float { .. } => {
                let float = FloatAttr(attribute);
                if self.float(float.kind(cx), float.bits(cx)) == Spelling::Decimal {
                    assumed = Type::F64;
                }
            }
            AttrData::String { value, .. } => self.string(value.as_bytes(cx)),
            AttrData::Type(ty) => self.ty(*ty),
            AttrData::Array(values) => {
                self.text("[");
                self.comma_separated(values, |p, &value| {
                    p.attribute_with(value, TypeSuffix::UnlessDefault)
                });
                self.text("]");
            }
            AttrData::Dictionary(entries) => {
                self.text("{");
                self.comma_separated(entries, |p, &entry| p.named_attribute(entry));
                self.text("}");
            }
            AttrData::SymbolRef { root, nested } => {
                self.symbol_name(root.as_bytes(cx));
                for name in nested {
                    self.text("::");
                    self.symbol_name(name.as_bytes(cx));
                }
            }
            AttrData::DenseArray { .. } => {
                self.angled("array", |p| p.dense_array(DenseArrayAttr(attribute)))
            }
            AttrData::DenseElements { .. } | AttrData::DenseStrings { .. } => {
                self.angled("dense", |p| p.elements_or_hex(DenseElementsAttr(attribute)));
            }
            AttrData::Sparse { indices, values, .. } => {
                self.angled("sparse", |p| p.sparse(*indices, *values))
            }
            AttrData::DenseResource { resource, .. } => {
                self.builtin.resources.push(*resource);
                self.angled("dense_resource", |p| {
                    p.keyword_or_string(resource.key(cx).as_bytes(cx))
                });
            }
            AttrData::AffineMap { .. } => {
                self.angled("affine_map", |p| p.affine_map(AffineMapAttr(attribute)))
            }
            AttrData::IntegerSet { .. } => {
                self.angled("affine_set", |p| p.integer_set(IntegerSetAttr(attribute)))
            }
            AttrData::StridedLayout { offset, strides } => {
                self.angled("strided", |p| p.strides(*offset, strides))
            }
            AttrData::Distinct { serial, .. }
                if matches!(self.builtin.aliases, Aliases::Comparing) =>
            {
                self.display(format_args!("distinct[{MARK}{serial}]"))
            }
            AttrData::Distinct { referenced, .. } => self.distinct(attribute, *referenced),
            AttrData::Location(location) => self.location_in_full(*location),
            AttrData::Opaque { dialect, body, .. } => {
                self.dialect_symbol("#", dialect.as_str(cx), |p| p.carried(body, 0));
            }
            AttrData::Dialect(def, _) => self.dialect_symbol("#", def.dialect, |p| {
                p.text(def.mnemonic);
                def.print_attribute(attribute, p);
            }),
        }
        let is_spelled = |&ty: &Type| match suffix {
            TypeSuffix::Always => ty != Type::NONE,
            TypeSuffix::UnlessDefault => ty != Type::NONE && ty != assumed,
            TypeSuffix::Never => false,
        };
        if let Some(ty) = attribute.trailing_type(cx).filter(is_spelled) {
            self.text(" : ");
            self.ty(ty);
        }
    }

    pub(super) fn bool(&mut self, value: bool) {
        self.text(if value { "true" } else { "false" });
    }

    pub(super) fn int(&mut self, value: &Int) {
        match value {
            Int::Small(small) => self.signed(*small),
            Int::Big(big) => self.display(big),
        }
    }

    fn strides(&mut self, offset: i64, strides: &[i64]) {
        self.text("[");
        self.comma_separated(strides, |p, &stride| p.size(stride));
        self.text("]");
        if offset != 0 {
            self.text(", offset: ");
            self.size(offset);
        }
    }

    fn distinct(&mut self, attribute: Attribute, referenced: Attribute) {
        let next = self.builtin.distinct_ids.len();
        let id = *self.builtin.distinct_ids.entry(attribute).or_insert(next);
        self.display(format_args!("distinct[{id}]<"));
        if referenced != Attribute::UNIT {
            self.attribute(referenced);
        }
        self.text(">");
    }
}
