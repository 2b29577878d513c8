//! The builtin attributes, locations and types. Each function says whether what it is given has a binary form.

use std::borrow::Cow;

use super::Writer;
use super::entries::Key;
use crate::attributes::{
    AffineMapAttr, AttrData, DenseArrayAttr, DenseElementsAttr, ElementLayout, FlatSymbolRefAttr,
    IntFormat,
};
use crate::bytecode::format::{AttributeCode, FLOATS, TypeCode};
use crate::types::{Signedness, TypeData};
use crate::{Attribute, Identifier, Location, LocationKind, Type};

impl<'c> Writer<'_, 'c> {
    fn start(&mut self, code: AttributeCode) -> &mut Self {
        self.unsigned(code as u64);
        self
    }

    /// Writes a string attribute.
    fn name(&mut self, name: Identifier) {
        let number = self.number(Key::Name(name));
        self.unsigned(number);
    }

    pub(super) fn builtin_string(&mut self, value: Identifier) -> bool {
        let bytes = value.as_bytes(self.cx());
        self.start(AttributeCode::String).string(bytes);
        true
    }

    pub(super) fn builtin_attribute(&mut self, attribute: Attribute) -> bool {
        use AttributeCode as Code;
        let cx = self.cx();
        match *attribute.storage(cx) {
            AttrData::Unit => _ = self.start(Code::Unit),
            AttrData::Integer { ty, ref value } => {
                let format = IntFormat::of(ty, cx).expect("an integer has an integer type");
                let mut bytes = Vec::new();
                format.write(value, &mut bytes);
                self.start(Code::Integer).ty(ty);
                self.bits(format.width, &bytes);
            }
            AttrData::Float { ty, ref bits } => {
                self.start(Code::Float).ty(ty);
                self.bits(ty.bit_width(cx).expect("a float has a float type"), bits);
            }
            AttrData::String { value, ty } => {
                self.start(Code::TypedString).string(value.as_bytes(cx));
                self.ty(ty);
            }
            AttrData::Type(ty) => self.start(Code::Type).ty(ty),
            AttrData::Array(ref values) => {
                self.start(Code::Array).list(values, |w, &it| w.attribute(it))
            }
            AttrData::Dictionary(ref entries) => {
                self.start(Code::Dictionary).list(entries, |w, entry| {
                    w.name(entry.name);
                    w.attribute(entry.value);
                })
            }
            AttrData::SymbolRef { root, ref nested } if nested.is_empty() => {
                self.start(Code::FlatSymbolRef).name(root)
            }
            AttrData::SymbolRef { root, ref nested } => {
                self.start(Code::SymbolRef).name(root);
                self.list(nested, |w, &name| {
                    w.attribute(FlatSymbolRefAttr::from_identifier(cx, name))
                });
            }
            AttrData::DenseArray { element, len, .. } => {
                self.start(Code::DenseArray).ty(element);
                self.unsigned(len as u64);
                self.data(DenseArrayAttr(attribute).le_bytes(cx));
            }
            AttrData::DenseElements { ty, ref bytes } => {
                self.start(Code::DenseNumbers).ty(ty);
                self.data(match ElementLayout::of(ty, cx).is_some_and(ElementLayout::is_bit) {
                    true if DenseElementsAttr(attribute).is_splat(cx) => {
                        vec![bytes[0] * 0xFF].into()
                    }
                    true => ElementLayout::pack_bits(bytes).into(),
                    false => bytes[..].into(),
                });
            }
            AttrData::DenseStrings { ty, ref strings } => {
                self.start(Code::DenseStrings).ty(ty);
                self.unsigned((strings.len() == 1).into());
                strings.iter().for_each(|string| self.string(string.as_bytes(cx)));
            }
            AttrData::Sparse { ty, indices, values } => {
                self.start(Code::Sparse).ty(ty);
                self.attribute(indices);
                self.attribute(values);
            }
            AttrData::DenseResource { ty, resource } => {
                self.start(Code::DenseResource).ty(ty);
                let number = self.tables.resources.number(&resource, || resource);
                self.unsigned(number);
            }
            AttrData::Distinct { referenced, .. } => {
                self.start(Code::Distinct).attribute(referenced)
            }
            _ => return false,
        }
        true
    }

    /// Writes a number of `width` bits, whose lowest byte is the first of `bytes`.
    fn bits(&mut self, width: u32, bytes: &[u8]) {
        let word =
            |bytes: &[u8]| bytes.iter().take(8).rfold(0, |word, &it| word << 8 | i64::from(it));
        match width {
            ..=8 => self.tables.open.byte(word(bytes) as u8),
            9..=64 => self.signed(word(bytes)),
            _ => {
                let used = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0) + 1;
                self.list(bytes[..used].chunks(8), |w, bytes| w.signed(word(bytes)));
            }
        }
    }

    fn data(&mut self, bytes: Cow<'c, [u8]>) {
        self.tables.open.count(bytes.len());
        match bytes {
            Cow::Borrowed(bytes) => self.tables.open.lend(bytes),
            Cow::Owned(bytes) => self.tables.open.copy(&bytes),
        }
    }

    pub(super) fn builtin_location(&mut self, location: Location) -> bool {
        use AttributeCode as Code;
        match location.kind(self.cx()) {
            LocationKind::Unknown => _ = self.start(Code::Unknown),
            LocationKind::File { file, start, end } => {
                self.start(Code::FileRange).name(file);
                self.list([start.0, start.1, end.0, end.1], |w, it| w.unsigned(it.into()));
            }
            LocationKind::Name { name, child } => {
                self.start(Code::Name).name(name);
                self.location(child);
            }
            LocationKind::CallSite { callee, caller } => {
                self.start(Code::CallSite).location(callee);
                self.location(caller);
            }
            LocationKind::Fused { locations, metadata } => {
                self.start(metadata.map_or(Code::Fused, |_| Code::FusedWithMetadata));
                self.list(locations, |w, &it| w.location(it));
                metadata.into_iter().for_each(|metadata| self.attribute(metadata));
            }
        }
        true
    }

    pub(super) fn builtin_type(&mut self, ty: Type) -> bool {
        use TypeCode as Code;
        let cx = self.cx();
        match *ty.storage(cx) {
            TypeData::Index => self.unsigned(Code::Index as u64),
            TypeData::None => self.unsigned(Code::None as u64),
            TypeData::Integer { width, signedness } => {
                self.unsigned(Code::Integer as u64);
                self.unsigned(
                    u64::from(width) << 2
                        | match signedness {
                            Signedness::Signless => 0,
                            Signedness::Signed => 1,
                            Signedness::Unsigned => 2,
                        },
                );
            }
            TypeData::Float(kind)
                if let Some(&(code, _)) = FLOATS.iter().find(|it| it.1 == kind) =>
            {
                self.unsigned(code as u64)
            }
            TypeData::Complex(element) => {
                self.unsigned(Code::Complex as u64);
                self.ty(element);
            }
            TypeData::Tuple(ref types) => {
                self.unsigned(Code::Tuple as u64);
                self.types(types);
            }
            TypeData::Function { ref types, inputs } => {
                self.unsigned(Code::Function as u64);
                self.types(&types[..inputs]);
                self.types(&types[inputs..]);
            }
            TypeData::Vector { ref shape, element, ref scalable } => {
                if scalable.contains(&true) {
                    self.unsigned(Code::ScalableVector as u64);
                    self.list(scalable, |w, &it| w.bool(it));
                } else {
                    self.unsigned(Code::Vector as u64);
                }
                self.shaped(shape, element);
            }
            TypeData::RankedTensor { ref shape, element, encoding } => {
                self.start_with(encoding, Code::Tensor, Code::EncodedTensor);
                self.shaped(shape, element);
            }
            TypeData::UnrankedTensor { element } => {
                self.unsigned(Code::UnrankedTensor as u64);
                self.ty(element);
            }
            TypeData::MemRef { ref shape, element, layout, space } => {
                self.start_with(space, Code::MemRef, Code::MemRefInSpace);
                self.shaped(shape, element);
                let identity = || AffineMapAttr::identity(cx, shape.len() as u32).into();
                self.attribute(layout.unwrap_or_else(identity));
            }
            TypeData::UnrankedMemRef { element, space } => {
                self.start_with(space, Code::UnrankedMemRef, Code::UnrankedMemRefInSpace);
                self.ty(element);
            }
            _ => return false,
        }
        true
    }

    /// Starts a type whose code says whether it has `attribute`.
    fn start_with(&mut self, attribute: Option<Attribute>, without: TypeCode, with: TypeCode) {
        self.unsigned(attribute.map_or(without, |_| with) as u64);
        attribute.into_iter().for_each(|attribute| self.attribute(attribute));
    }

    fn types(&mut self, types: &[Type]) {
        self.list(types, |w, &ty| w.ty(ty));
    }

    fn shaped(&mut self, shape: &[i64], element: Type) {
        self.list(shape, |w, &size| w.signed(size));
        self.ty(element);
    }
}
