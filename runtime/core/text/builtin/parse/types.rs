//! The builtin types.

use smallvec::SmallVec;

use crate::attributes::OpaqueAttr;
use crate::lexer::{TokenKind, in_identifier};
use crate::text::Parser;
use crate::types::{
    BaseMemRefType, ComplexType, FloatKind, FunctionType, IntegerType, MemRefType,
    RankedTensorType, ShapedType, Signedness, TensorType, TupleType, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};
use crate::{Attribute, Result, Type};

type Shape = SmallVec<[i64; 4]>;
type Types = SmallVec<[Type; 8]>;

impl Parser<'_> {
    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type> {
        self.optional_ty()?.ok_or_else(|| self.wrong_token("expected non-function type"))
    }

    /// Reads a type, if there is one.
    pub fn optional_ty(&mut self) -> Result<Option<Type>> {
        let parse = match self.token.text {
            _ if self.token.kind == TokenKind::ExclamationIdentifier => {
                return self.dialect_type().map(Some);
            }
            "(" => return self.composite(Self::function_type).map(Some),
            "memref" => Self::memref_type,
            "tensor" => Self::tensor_type,
            "vector" => Self::vector_type,
            "complex" => Self::complex_type,
            "tuple" => Self::tuple_type,
            _ => return self.scalar_type(),
        };
        self.composite(|p| p.remembered(parse)).map(Some)
    }

    /// Reads `keyword<...>`. A file spells the same few types over and over, so plain ones are looked up by their text.
    fn remembered(&mut self, parse: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let Some(text) = plain_brackets(&self.source[self.offset()..], self.token.text.len())
        else {
            return parse(self);
        };
        if let Some(&known) = self.builtin.plain_types.get(text) {
            self.reset_to(self.offset() + text.len());
            return Ok(known);
        }
        let ty = parse(self)?;
        self.builtin.plain_types.insert(text, ty);
        Ok(ty)
    }

    fn scalar_type(&mut self) -> Result<Option<Type>> {
        let ty = match self.token.text {
            "i1" => Some(Type::I1),
            "i8" => Some(Type::I8),
            "i16" => Some(Type::I16),
            "i32" => Some(Type::I32),
            "i64" => Some(Type::I64),
            "index" => Some(Type::INDEX),
            "none" => Some(Type::NONE),
            name => match FloatKind::from_spelling(name) {
                Some(kind) => Some(Type::of_float_kind(kind)),
                None => self.integer_type()?,
            },
        };
        if ty.is_some() {
            self.bump();
        }
        Ok(ty)
    }

    /// The integer type that the current token spells, if it spells one.
    fn integer_type(&self) -> Result<Option<Type>> {
        let (signedness, digits) = match self.token.text.split_once('i') {
            Some(("", digits)) => (Signedness::Signless, digits),
            Some(("s", digits)) => (Signedness::Signed, digits),
            Some(("u", digits)) => (Signedness::Unsigned, digits),
            _ => return Ok(None),
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(None);
        }
        const MAX: u32 = IntegerType::MAX_WIDTH;
        match digits.parse() {
            Ok(width @ ..=MAX) => Ok(Some(IntegerType::new(self.cx(), width, signedness).into())),
            Ok(_) => {
                Err(self.syntax_error(format_args!("integer bitwidth is limited to {MAX} bits")))
            }
            Err(_) => Err(self.syntax_error("invalid integer width")),
        }
    }

    fn function_type(&mut self) -> Result<Type> {
        let mut types = Types::new();
        self.bump();
        self.types_until(")", "expected ')'", &mut types)?;
        let inputs = types.len();
        self.expect_or("->", "expected '->' in function type")?;
        if self.eat("(") {
            self.types_until(")", "expected ')'", &mut types)?;
        } else {
            types.push(self.ty()?);
        }
        Ok(FunctionType::new(self.cx(), &types[..inputs], &types[inputs..]).into())
    }

    fn tuple_type(&mut self) -> Result<Type> {
        let mut types = Types::new();
        self.bump();
        self.expect_or("<", "expected '<' in tuple type")?;
        self.types_until(">", "expected '>' in tuple type", &mut types)?;
        Ok(TupleType::new(self.cx(), &types).into())
    }

    fn types_until(&mut self, close: &str, unclosed: &str, types: &mut Types) -> Result {
        let mut more = !self.at(close);
        while more {
            types.push(self.ty()?);
            more = self.eat(",");
        }
        self.expect_or(close, unclosed)
    }

    fn complex_type(&mut self) -> Result<Type> {
        self.bump();
        self.expect_or("<", "expected '<' in complex type")?;
        let (start, element) = (self.offset(), self.ty()?);
        self.expect_or(">", "expected '>' in complex type")?;
        self.checked(start, ComplexType::try_new(self.cx(), element))
    }

    fn vector_type(&mut self) -> Result<Type> {
        let start = self.bump().offset;
        self.expect_or("<", "expected '<' in vector type")?;
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
        while self.token.kind == TokenKind::Integer || self.at("[") {
            let is_scalable = self.eat("[");
            let (size, mut end) = self.dimension_size()?;
            if is_scalable {
                self.reset_to(end);
                if !self.at("]") {
                    return Err(self.wrong_token("missing ']' closing scalable dimension"));
                }
                end = self.token.end();
            }
            self.times_after(end)?;
            shape.push(size);
            scalable.push(is_scalable);
        }
        let element = self.ty()?;
        self.expect_or(">", "expected '>' in vector type")?;
        self.checked(start, VectorType::try_new(self.cx(), &shape, element, &scalable))
    }

    fn tensor_type(&mut self) -> Result<Type> {
        self.bump();
        self.expect_or("<", "expected '<' in tensor type")?;
        let shape = self.shape()?;
        let (start, element) = (self.offset(), self.ty()?);
        let encoding = if self.eat(",") { self.optional_attribute()? } else { None };
        self.expect_or(">", "expected '>' in tensor type")?;
        if !TensorType::can_hold(element, self.cx()) {
            return Err(self.syntax_error_at(start, "invalid tensor element type"));
        }
        match (shape, encoding) {
            (Some(shape), _) => {
                self.checked(start, RankedTensorType::try_new(self.cx(), &shape, element, encoding))
            }
            (None, None) => self.checked(start, UnrankedTensorType::try_new(self.cx(), element)),
            (None, Some(_)) => Err(self.syntax_error("cannot apply encoding to unranked tensor")),
        }
    }

    fn memref_type(&mut self) -> Result<Type> {
        let start = self.bump().offset;
        self.expect_or("<", "expected '<' in memref type")?;
        let shape = self.shape()?;
        let (element_start, element) = (self.offset(), self.ty()?);
        if !BaseMemRefType::can_hold(element, self.cx()) {
            return Err(self.syntax_error_at(element_start, "invalid memref element type"));
        }
        let (layout, space) =
            if self.eat(">") { (None, None) } else { self.layout_and_space(shape.is_some())? };
        match shape {
            Some(shape) => {
                self.checked(start, MemRefType::try_new(self.cx(), &shape, element, layout, space))
            }
            None => self.checked(start, UnrankedMemRefType::try_new(self.cx(), element, space)),
        }
    }

    fn layout_and_space(
        &mut self,
        is_ranked: bool,
    ) -> Result<(Option<Attribute>, Option<Attribute>)> {
        self.expect_or(",", "expected ',' or '>' in memref type")?;
        if self.at(">") {
            return Err(self.wrong_token("expected list element"));
        }
        let (mut layout, mut space) = (None, None);
        self.list_until(">", |p| {
            let attribute = p.attribute()?;
            // Only its place can tell that an unregistered attribute is a layout.
            let is_opaque_layout =
                layout.is_none() && attribute.is::<OpaqueAttr>(p.cx()) && p.at(",");
            let problem = if attribute.is_memref_layout(p.cx()) || is_opaque_layout {
                layout = Some(attribute);
                match space {
                    _ if !is_ranked => "cannot have affine map for unranked memref type",
                    Some(_) => "expected memory space to be last in memref type",
                    None => return Ok(()),
                }
            } else if space.replace(attribute).is_some() {
                "multiple memory spaces specified in memref type"
            } else {
                return Ok(());
            };
            Err(p.syntax_error(problem))
        })?;
        Ok((layout, space))
    }

    /// Reads the sizes before an element type, such as `4x?x`. A `?` is [`ShapedType::DYNAMIC`].
    pub fn dimensions(&mut self) -> Result<Vec<i64>> {
        let start = self.offset();
        let shape = self.shape()?.ok_or_else(|| self.error_at(start, "expected ranked shape"))?;
        Ok(shape.to_vec())
    }

    /// Reads `4x?x`, or `*x` for no rank.
    fn shape(&mut self) -> Result<Option<Shape>> {
        if self.at("*") {
            return self.times_after(self.token.end()).map(|()| None);
        }
        let mut shape = Shape::new();
        loop {
            let (size, end) = match self.token.kind {
                TokenKind::Integer => self.dimension_size()?,
                _ if self.at("?") => (ShapedType::DYNAMIC, self.token.end()),
                _ => return Ok(Some(shape)),
            };
            shape.push(size);
            self.times_after(end)?;
        }
    }

    /// The size at the current token, and where it ends: `0xf32` is a zero and not a hex number.
    fn dimension_size(&self) -> Result<(i64, usize)> {
        match self.token.text.parse() {
            Ok(size) => Ok((size, self.token.end())),
            Err(_) if self.token.text.starts_with("0x") => Ok((0, self.token.offset + 1)),
            Err(_) => Err(self.syntax_error("invalid dimension")),
        }
    }

    /// Continues after the `x` that follows `end`, without lexing the rest of the shape as one word.
    fn times_after(&mut self, mut end: usize) -> Result {
        if self.source.as_bytes().get(end) != Some(&b'x') {
            self.reset_to(end);
            if !self.token.text.starts_with('x') {
                return Err(self.wrong_token("expected 'x' in dimension list"));
            }
            end = self.offset();
        }
        self.reset_to(end + 1);
        Ok(())
    }
}

/// The start of `text`, if after `keyword` bytes it has `<...>` with only sizes and words inside, as `tensor<4x?xf32>`.
/// Such text means the same wherever it stands, and nests no deeper.
fn plain_brackets(text: &str, keyword: usize) -> Option<&str> {
    let inside = text.as_bytes()[keyword..].strip_prefix(b"<")?;
    let length = inside.iter().position(|&byte| !in_identifier(byte) && byte != b'?')?;
    (inside[length] == b'>').then(|| &text[..keyword + length + 2])
}
