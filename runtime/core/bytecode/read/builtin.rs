//! The builtin attributes, locations and types.

use super::Reader;
use crate::attributes::{
    ArrayAttr, AttrData, DenseArrayAttr, DenseElementsAttr, DictionaryAttr, DistinctAttr,
    ElementLayout, FlatSymbolRefAttr, FloatAttr, IntFormat, IntegerAttr, Scalar,
    SparseElementsAttr, StringAttr, SymbolRefAttr, TypeAttr,
};
use crate::bytecode::format::{AttributeCode, FLOATS, TypeCode};
use crate::bytecode::origin::Decoded;
use crate::types::{
    ComplexType, FloatType, FunctionType, IntegerType, MemRefType, RankedTensorType, ShapedType,
    Signedness, TupleType, UnrankedMemRefType, UnrankedTensorType, VectorType,
};
use crate::{Attribute, Identifier, Location, NamedAttribute, Result, Type};

impl Reader<'_> {
    fn code<T>(&mut self, decode: fn(u64) -> Option<T>) -> Result<T> {
        let code = self.unsigned()?;
        decode(code)
            .ok_or_else(|| self.error(format_args!("{code} is no code of dialect 'builtin'")))
    }

    /// Entries recurse through here, so each kind is read by a function of its own, which keeps this frame small.
    pub(super) fn builtin_attribute(&mut self) -> Result<Decoded> {
        use AttributeCode as Code;
        let read: fn(&mut Self) -> Result<Attribute> = match self.code(Code::from_code)? {
            Code::Array => |r| Ok(ArrayAttr::new(r.cx, &r.list(Self::attribute)?).into()),
            Code::Dictionary => Self::dictionary,
            Code::String => |r| Ok(r.plain_string()?.into()),
            Code::TypedString => |r| Ok(r.plain_string()?.with_type(r.cx, r.ty()?).into()),
            Code::FlatSymbolRef => |r| Ok(SymbolRefAttr::new(r.cx, r.name()?, &[]).into()),
            Code::SymbolRef => |r| {
                let nested =
                    |r: &mut Self| Ok(r.attribute_as::<FlatSymbolRefAttr>()?.identifier(r.cx));
                Ok(SymbolRefAttr::new(r.cx, r.name()?, &r.list(nested)?).into())
            },
            Code::Type => |r| Ok(TypeAttr::new(r.cx, r.ty()?).into()),
            Code::Unit => |_| Ok(Attribute::UNIT),
            Code::Integer => Self::integer,
            Code::Float => |r| {
                let ty = r.type_as::<FloatType>()?;
                let mut bytes = r.bits(ty.width(r.cx))?;
                bytes.truncate(ty.width(r.cx).div_ceil(8) as usize);
                Ok(FloatAttr::from_bits(r.cx, ty, Scalar::float_bits(&bytes)).into())
            },
            Code::DenseResource => |r| {
                let (ty, index) = (r.type_as()?, r.unsigned()?);
                let resource = *r.input.picked(&r.file.resources.declared, index, "resource")?;
                Ok(Attribute::intern(r.cx, AttrData::DenseResource { ty, resource }))
            },
            Code::DenseArray => Self::dense_array,
            Code::DenseNumbers => Self::dense_numbers,
            Code::DenseStrings => Self::dense_strings,
            Code::Sparse => |r| {
                let (ty, indices, values) =
                    (r.type_as::<ShapedType>()?, r.attribute_as()?, r.attribute_as()?);
                r.checked(SparseElementsAttr::try_new(r.cx, ty, indices, values))
            },
            Code::Distinct => |r| Ok(DistinctAttr::new(r.cx, r.attribute()?).into()),
            location => return self.builtin_location(location).map(Decoded::Location),
        };
        read(self).map(Decoded::Attribute)
    }

    fn builtin_location(&mut self, code: AttributeCode) -> Result<Location> {
        use AttributeCode as Code;
        let read: fn(&mut Self) -> Result<Location> = match code {
            Code::CallSite => |r| Ok(Location::call_site(r.cx, r.location()?, r.location()?)),
            Code::FilePosition => Self::file_position,
            Code::FileRange => Self::file_range,
            Code::Fused => |r| Ok(Location::fused(r.cx, &r.list(Self::location)?, None)),
            Code::FusedWithMetadata => {
                |r| Ok(Location::fused(r.cx, &r.list(Self::location)?, Some(r.attribute()?)))
            }
            Code::Name => |r| Ok(Location::named(r.cx, r.name()?, r.location()?)),
            _ => |_| Ok(Location::UNKNOWN),
        };
        read(self)
    }

    fn file_position(&mut self) -> Result<Location> {
        Ok(Location::file_line_col(self.cx, self.name()?, self.coordinate()?, self.coordinate()?))
    }

    fn file_range(&mut self) -> Result<Location> {
        let file = self.name()?;
        let (start, end) = match self.list(Self::coordinate)?[..] {
            [] => ((0, 0), (0, 0)),
            [line] => ((line, 0), (line, 0)),
            [line, column] => ((line, column), (line, column)),
            [line, column, last] => ((line, column), (line, last)),
            [line, column, last_line, last] => ((line, column), (last_line, last)),
            _ => return Err(self.error("a range in a file has at most four numbers")),
        };
        Ok(Location::file_range(self.cx, file, start, end))
    }

    fn coordinate(&mut self) -> Result<u32> {
        self.unsigned()?.try_into().map_err(|_| self.error("a line or a column is too large"))
    }

    fn identifier(&mut self) -> Result<Identifier> {
        Ok(Identifier::from_bytes(self.cx, self.string()?))
    }

    fn plain_string(&mut self) -> Result<StringAttr> {
        Ok(StringAttr::from_identifier(self.cx, self.identifier()?))
    }

    /// Reads a string attribute.
    fn name(&mut self) -> Result<Identifier> {
        let index = self.unsigned()?;
        self.name_at(index)
    }

    pub(super) fn name_at(&mut self, index: u64) -> Result<Identifier> {
        let string = self.attribute_at(index)?.cast::<StringAttr>(self.cx);
        Ok(string.ok_or_else(|| self.error("expected a string"))?.identifier(self.cx))
    }

    fn dictionary(&mut self) -> Result<Attribute> {
        let entries =
            self.list(|r| Ok(NamedAttribute { name: r.name()?, value: r.attribute()? }))?;
        let dictionary = DictionaryAttr::new(self.cx, &entries);
        let has_blank = entries.iter().any(|entry| entry.name.as_bytes(self.cx).is_empty());
        if has_blank || dictionary.entries(self.cx).len() < entries.len() {
            return Err(self.error("a key of a dictionary is empty, or comes twice"));
        }
        Ok(dictionary.into())
    }

    fn integer(&mut self) -> Result<Attribute> {
        let ty = self.ty()?;
        let format =
            IntFormat::of(ty, self.cx).ok_or_else(|| self.error("expected an integer type"))?;
        let mut bytes = self.bits(format.width)?;
        bytes.push(0);
        Ok(IntegerAttr::from_le_bytes(self.cx, ty, &bytes).into())
    }

    /// Reads a number of `width` bits, and gives its bytes from the lowest up to any zeros.
    fn bits(&mut self, width: u32) -> Result<Vec<u8>> {
        Ok(match width {
            ..=8 => vec![self.input.byte()?],
            9..=64 => self.signed()?.to_le_bytes().into(),
            _ => self.list(|r| r.signed().map(i64::to_le_bytes))?.into_flattened(),
        })
    }

    fn dense_array(&mut self) -> Result<Attribute> {
        let (element, len, bytes) = (self.ty()?, self.unsigned()?, self.blob()?);
        // Elements of no bits take no room here, but some in text.
        let len = usize::try_from(len).unwrap_or(usize::MAX);
        self.file.check_size(len, &self.input)?;
        self.extent.add_bytes(len);
        let fits = |scalar: Scalar| match scalar.width() {
            1 => bytes.len() == len && bytes.iter().all(|&byte| byte <= 1),
            width => width % 8 == 0 && len.checked_mul(scalar.byte_width()) == Some(bytes.len()),
        };
        if !Scalar::of(element, self.cx).is_some_and(fits) {
            let element = element.display(self.cx);
            return Err(self.error(format_args!("expected an array of {len} of '{element}'")));
        }
        Ok(DenseArrayAttr::from_le_bytes(self.cx, element, len, bytes.into()).into())
    }

    fn dense_numbers(&mut self) -> Result<Attribute> {
        let (cx, ty, stored) = (self.cx, self.type_as::<ShapedType>()?, self.blob()?);
        let bytes = match ElementLayout::of(ty, cx).is_some_and(ElementLayout::is_bit) {
            true => ElementLayout::unpack_bits(stored, ty.element_count(cx).unwrap_or(0)),
            false => Some(stored.into()),
        };
        let bytes = bytes.ok_or_else(|| self.error("expected one bit for each element"))?;
        self.checked(DenseElementsAttr::from_bytes(cx, ty, bytes))
    }

    fn dense_strings(&mut self) -> Result<Attribute> {
        let (ty, is_splat) = (self.type_as::<ShapedType>()?, self.unsigned()? != 0);
        let count = ty.element_count(self.cx).filter(|_| ElementLayout::of(ty, self.cx).is_none());
        let count = count.ok_or_else(|| self.error("expected a static shape of strings"))?;
        let count = self.input.as_count(if is_splat { 1 } else { count })?;
        let strings = (0..count).map(|_| self.identifier()).collect::<Result<_>>()?;
        Ok(DenseElementsAttr::of_strings(self.cx, ty, strings).into())
    }

    pub(super) fn builtin_type(&mut self) -> Result<Type> {
        use TypeCode as Code;
        let code = self.code(Code::from_code)?;
        if let Some(&(_, kind)) = FLOATS.iter().find(|float| float.0 == code) {
            return Ok(Type::of_float_kind(kind));
        }
        let read: fn(&mut Self) -> Result<Type> = match code {
            Code::Integer => Self::integer_type,
            Code::Index => |_| Ok(Type::INDEX),
            Code::Function => {
                |r| Ok(FunctionType::new(r.cx, &r.list(Self::ty)?, &r.list(Self::ty)?).into())
            }
            Code::Complex => |r| r.ty().and_then(|it| r.checked(ComplexType::try_new(r.cx, it))),
            Code::Tuple => |r| Ok(TupleType::new(r.cx, &r.list(Self::ty)?).into()),
            Code::MemRef => |r| r.memref(None),
            Code::MemRefInSpace => |r| r.attribute().and_then(|space| r.memref(Some(space))),
            Code::UnrankedMemRef => |r| r.unranked_memref(None),
            Code::UnrankedMemRefInSpace => {
                |r| r.attribute().and_then(|it| r.unranked_memref(Some(it)))
            }
            Code::Tensor => |r| r.tensor(None),
            Code::EncodedTensor => |r| r.attribute().and_then(|it| r.tensor(Some(it))),
            Code::UnrankedTensor => {
                |r| r.ty().and_then(|it| r.checked(UnrankedTensorType::try_new(r.cx, it)))
            }
            Code::Vector => |r| r.vector(None),
            Code::ScalableVector => |r| r.list(Self::bool).and_then(|it| r.vector(Some(it))),
            _ => |_| Ok(Type::NONE),
        };
        read(self)
    }

    fn integer_type(&mut self) -> Result<Type> {
        let both = self.unsigned()?;
        let width = u32::try_from(both >> 2).ok().filter(|&width| width <= IntegerType::MAX_WIDTH);
        let all = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
        let (width, &signedness) = (width.zip(all.get(both as usize & 3)))
            .ok_or_else(|| self.error("expected the width and sign of an integer type"))?;
        Ok(IntegerType::new(self.cx, width, signedness).into())
    }

    fn memref(&mut self, space: Option<Attribute>) -> Result<Type> {
        let (shape, element, layout) = (self.list(Self::signed)?, self.ty()?, self.attribute()?);
        self.checked(MemRefType::try_new(self.cx, &shape, element, Some(layout), space))
    }

    fn unranked_memref(&mut self, space: Option<Attribute>) -> Result<Type> {
        let element = self.ty()?;
        self.checked(UnrankedMemRefType::try_new(self.cx, element, space))
    }

    fn tensor(&mut self, encoding: Option<Attribute>) -> Result<Type> {
        let (shape, element) = (self.list(Self::signed)?, self.ty()?);
        self.checked(RankedTensorType::try_new(self.cx, &shape, element, encoding))
    }

    fn vector(&mut self, scalable: Option<Vec<bool>>) -> Result<Type> {
        let (shape, element) = (self.list(Self::signed)?, self.ty()?);
        let scalable = scalable.unwrap_or_else(|| vec![false; shape.len()]);
        self.checked(VectorType::try_new(self.cx, &shape, element, &scalable))
    }
}
