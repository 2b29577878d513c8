//! Dense arrays, and dense and sparse elements.

use std::ops::Range;

use super::numbers::{Literal, MAX_NUMBER_BITS, hex_bytes};
use crate::attributes::{
    DenseArrayAttr, DenseElementsAttr, ElementLayout, Scalar, SparseElementsAttr,
};
use crate::lexer::{self, Token, TokenKind};
use crate::text::{Delimiter, Parser};
use crate::types::{RankedTensorType, ShapedType, Signedness};
use crate::{Attribute, Diagnostic, Result, Type};

/// The outline of the elements in `dense<...>`. Their type comes after them, so they are read
/// twice, which spares keeping a token for each.
#[derive(Default)]
struct Outline<'a> {
    span: Range<usize>,
    /// Empty for a lone element, and for no text at all.
    shape: Vec<i64>,
    /// A complex element counts as two.
    scalars: usize,
    /// The one string, if that is all there is: hex data, unless the elements are strings.
    string: Option<Token<'a>>,
}

impl<'a> Parser<'a> {
    pub(super) fn dense_array(&mut self) -> Result<Attribute> {
        self.bump();
        self.expect_or("<", "expected '<' after 'array'")?;
        let (start, element) = (self.offset(), self.ty()?);
        let Some(scalar) = Scalar::of(element, self.cx()) else {
            let message = format_args!(
                "expected integer or float type, got: '{}'",
                element.display(self.cx())
            );
            return Err(self.syntax_error_at(start, message));
        };
        if scalar.width() != 1 && !scalar.width().is_multiple_of(8) {
            return Err(
                self.syntax_error_at(start, "element type bitwidth must be a multiple of 8")
            );
        }
        let (mut len, mut bytes) = (0, Vec::new());
        if !self.at(">") {
            self.expect_or(":", "expected ':' after dense array type")?;
            self.each_in_list(Delimiter::None, "", |p| {
                len += 1;
                p.make_room(start, scalar, 1)?;
                let literal = p.literal();
                p.array_element(literal, scalar, &mut bytes)
            })?;
        }
        self.expect_or(">", "expected '>' to close an array attribute")?;
        Ok(DenseArrayAttr::from_le_bytes(self.cx(), element, len, bytes).into())
    }

    /// Reads `[1, 2]`, which is how a format spells a dense array of a known element type.
    pub(crate) fn stripped_dense_array(&mut self, element: Type) -> Result<Attribute> {
        let scalar = Scalar::of(element, self.cx()).expect("a dense array holds numbers");
        let (mut len, mut bytes) = (0, Vec::new());
        self.each_in_list(Delimiter::Square, "", |p| {
            len += 1;
            let Scalar::Int(format) = scalar else {
                let literal = p.literal();
                return p.dense_element(literal, scalar, &mut bytes);
            };
            let (start, value) = (p.offset(), p.integer::<i128>()?);
            let limit = 1i128 << (format.width.clamp(1, 64) - 1);
            if !(-limit..limit.max(2)).contains(&value) {
                return Err(p.error_at(start, "integer value too large"));
            }
            format.write(&value.into(), &mut bytes);
            Ok(())
        })?;
        Ok(DenseArrayAttr::from_le_bytes(self.cx(), element, len, bytes).into())
    }

    fn array_element(&self, literal: Literal<'_>, scalar: Scalar, bytes: &mut Vec<u8>) -> Result {
        let problem = match (scalar, literal.token.kind) {
            (Scalar::Float(_), _) => None,
            _ if is_bool(literal.token) && !literal.is_negative => None,
            (_, TokenKind::Integer) if scalar.width() == 1 => {
                Some("expected 'true' or 'false' values for i1 type")
            }
            (_, TokenKind::Integer) => None,
            _ => Some("expected integer literal"),
        };
        match problem {
            Some(message) => Err(self.syntax_error_at(literal.token.offset, message)),
            None => self.write_number(literal, scalar, bytes, || {
                self.syntax_error("integer constant out of range")
            }),
        }
    }

    #[inline(always)]
    fn dense_element(&self, literal: Literal<'_>, scalar: Scalar, bytes: &mut Vec<u8>) -> Result {
        let error = |message: &str| self.syntax_error_at(literal.token.offset, message);
        match (scalar, literal.token.kind) {
            (Scalar::Int(format), _)
                if literal.is_negative && format.signedness == Signedness::Unsigned =>
            {
                Err(error("expected unsigned integer elements, but parsed negative value"))
            }
            (Scalar::Int(_), TokenKind::Float) => {
                Err(error("expected integer elements, but parsed floating-point"))
            }
            (Scalar::Int(_), TokenKind::String) => {
                Err(error("expected integer elements, but parsed string"))
            }
            _ => self.write_number(literal, scalar, bytes, || {
                error("integer constant out of range for type")
            }),
        }
    }

    #[inline(always)]
    fn write_number(
        &self,
        literal: Literal<'_>,
        scalar: Scalar,
        bytes: &mut Vec<u8>,
        out_of_range: impl FnOnce() -> Diagnostic,
    ) -> Result {
        match scalar {
            Scalar::Float(kind) => {
                bytes.extend_from_slice(
                    &self.float_bits(literal, kind)?.to_le_bytes()[..scalar.byte_width()],
                );
            }
            Scalar::Int(format) if literal.token.kind == TokenKind::Integer => {
                format
                    .write(&self.integer_value(literal, format)?.ok_or_else(out_of_range)?, bytes);
            }
            Scalar::Int(format) if format.width == 1 => {
                bytes.push(u8::from(literal.token.text == "true"))
            }
            Scalar::Int(_) => {
                let message = "expected i1 type for 'true' or 'false' values";
                return Err(self.syntax_error_at(literal.token.offset, message));
            }
        }
        Ok(())
    }

    /// Checks the limits before `count` numbers are stored at their full width.
    fn make_room(&mut self, offset: usize, scalar: Scalar, count: usize) -> Result {
        if scalar.width() > MAX_NUMBER_BITS {
            let message =
                format_args!("elements are wider than the limit of {MAX_NUMBER_BITS} bits");
            return Err(self.syntax_error_at(offset, message));
        }
        // A wide number counts for more than its bytes, since printing it takes quadratic time.
        let size = scalar.byte_width();
        self.expand(offset, count.saturating_mul(size * size.div_ceil(64)))
    }

    pub(super) fn dense_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.bump().offset;
        self.expect_or("<", "expected '<' after 'dense'")?;
        let outline = if self.at(">") { Outline::default() } else { self.outline()? };
        self.expect_or(">", "expected '>'")?;
        let ty = self.elements_type(start, ty)?;
        Ok(self.elements_of(start, &outline, ty)?.into())
    }

    pub(super) fn sparse_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.bump().offset;
        self.expect_or("<", "Expected '<' after 'sparse'")?;
        let (mut indices, mut values) = Default::default();
        if !self.at(">") {
            indices = Outline { string: None, ..self.outline()? };
            self.expect_or(",", "expected ','")?;
            values = self.outline()?;
        }
        self.expect_or(">", "expected '>'")?;
        let ty = self.elements_type(start, ty)?;

        // A lone element has no shape, so it takes one from what surrounds it.
        let rank = ty.rank(self.cx()).unwrap_or(0) as i64;
        let rows = indices.shape.first().copied().unwrap_or(i64::from(indices.scalars > 0));
        let indices = self.sparse_part(&indices, &[rows, rank], Type::I64)?;
        let values = self.sparse_part(&values, &[rows], ty.element_type(self.cx()))?;
        self.checked(start, SparseElementsAttr::try_new(self.cx(), ty, indices, values))
    }

    fn sparse_part(
        &mut self,
        outline: &Outline<'_>,
        implied: &[i64],
        element: Type,
    ) -> Result<DenseElementsAttr> {
        let shape = if outline.shape.is_empty() { implied } else { &outline.shape };
        let ty = self.checked(
            outline.span.start,
            RankedTensorType::try_new(self.cx(), shape, element, None),
        )?;
        self.elements_of(outline.span.start, outline, ty)
    }

    fn elements_type(&mut self, start: usize, known: Option<Type>) -> Result<ShapedType> {
        let ty = self.known_or_spelled(known)?.ok_or_else(|| self.wrong_token("expected ':'"))?;
        match ty.cast::<ShapedType>(self.cx()) {
            Some(ty) if ty.has_static_shape(self.cx()) => Ok(ty),
            Some(_) => {
                Err(self.syntax_error_at(start, "elements literal type must have static shape"))
            }
            None => Err(self.syntax_error_at(start, "elements literal must be a shaped type")),
        }
    }

    fn outline(&mut self) -> Result<Outline<'a>> {
        let (first, mut scalars) = (self.token, 0);
        let mut shape = self.skim_element_or_list(&mut scalars)?;
        shape.reverse();
        let string = (first.kind == TokenKind::String).then_some(first);
        Ok(Outline { span: first.offset..self.previous_end, shape, scalars, string })
    }

    /// Passes over an element or a list, and gives its shape with the innermost size first.
    fn skim_element_or_list(&mut self, scalars: &mut usize) -> Result<Vec<i64>> {
        if !self.at("[") {
            return self.skim_element(scalars).map(|()| Vec::new());
        }
        let (mut shape, mut size) = (None, 0);
        self.nested(|p| {
            p.each_in_list(Delimiter::Square, "", |p| {
                size += 1;
                let inner = p.skim_element_or_list(scalars)?;
                match &shape {
                    None => shape = Some(inner),
                    Some(first) if inner.is_empty() && first.is_empty() => {
                        let more = p.skim_numbers();
                        (size, *scalars) = (size + more as i64, *scalars + more);
                    }
                    Some(first) if inner.iter().eq(first) => {}
                    Some(_) => {
                        let message =
                            "tensor literal is invalid; ranks are not consistent between elements";
                        return Err(p.syntax_error(message));
                    }
                }
                Ok(())
            })
        })?;
        let mut shape = shape.unwrap_or_default();
        shape.push(size);
        Ok(shape)
    }

    /// Passes over each `, number` that comes next, and counts them. Weights are millions, and need no token each.
    fn skim_numbers(&mut self) -> usize {
        let (bytes, mut end, mut count) = (self.source.as_bytes(), self.previous_end, 0);
        loop {
            let digits = match bytes[end..] {
                [b',', b' ', b'0'..=b'9', ..] => end + 2,
                [b',', b' ', b'-', b'0'..=b'9', ..] => end + 3,
                _ => break,
            };
            (end, count) = (lexer::number(bytes, digits).1, count + 1);
        }
        self.reset_to(end);
        count
    }

    fn skim_element(&mut self, scalars: &mut usize) -> Result {
        if !self.eat("(") {
            return self.skim_scalar(scalars);
        }
        self.skim_scalar(scalars)?;
        self.expect_or(",", "expected ',' between complex elements")?;
        self.skim_scalar(scalars)?;
        self.expect_or(")", "expected ')' after complex elements")
    }

    fn skim_scalar(&mut self, scalars: &mut usize) -> Result {
        let is_negative = self.eat("-");
        match self.token.kind {
            TokenKind::Integer | TokenKind::Float => {}
            _ if is_negative => {
                return Err(self.syntax_error("expected integer or floating point literal"));
            }
            TokenKind::String => {}
            _ if is_bool(self.token) => {}
            _ => return Err(self.syntax_error("expected element literal of primitive type")),
        }
        self.bump();
        *scalars += 1;
        Ok(())
    }

    fn elements_of(
        &mut self,
        start: usize,
        outline: &Outline<'_>,
        ty: ShapedType,
    ) -> Result<DenseElementsAttr> {
        let layout = ElementLayout::of(ty, self.cx());
        if let Some(layout) = layout {
            self.make_room(start, layout.scalar, outline.scalars)?;
        }
        if let Some((token, layout)) = outline.string.zip(layout) {
            return self.hex_elements(start, token, ty, layout);
        }
        self.check_outline(start, outline, ty, layout.is_some_and(|layout| layout.is_complex))?;
        let literals = literals(self.source, outline.span.clone());
        let Some(layout) = layout else {
            let string = |Literal { token, .. }| match token.kind {
                TokenKind::String => Ok(self.contents(token)),
                _ => Err(self.syntax_error_at(
                    token.offset,
                    format_args!("expected string token, got {}", token.text),
                )),
            };
            return Ok(DenseElementsAttr::of_strings(
                self.cx(),
                ty,
                literals.map(string).collect::<Result<_>>()?,
            ));
        };
        let mut bytes = Vec::with_capacity(outline.scalars * layout.scalar.byte_width());
        for literal in literals {
            self.dense_element(literal, layout.scalar, &mut bytes)?;
        }
        Ok(DenseElementsAttr::of_bytes(self.cx(), ty, layout, bytes))
    }

    fn check_outline(
        &self,
        start: usize,
        outline: &Outline<'_>,
        ty: ShapedType,
        is_complex: bool,
    ) -> Result {
        let cx = self.cx();
        let (shape, parts) = (ty.shape(cx).unwrap_or_default(), 1 << u32::from(is_complex));
        let (parsed, all) =
            (outline.scalars as u64, ty.element_count(cx).unwrap_or(0).saturating_mul(parts));
        let is_lone = outline.shape.is_empty();
        let message = if !is_lone && outline.shape != shape {
            format!(
                "inferred shape of elements literal ({:?}) does not match type ({shape:?})",
                outline.shape
            )
        } else if parsed == if is_lone && parsed > 0 { parts } else { all } {
            return Ok(());
        } else if parsed == 0 {
            format!("parsed zero elements, but type ('{}') expected at least 1", ty.display(cx))
        } else {
            let (ty, expected) = if is_lone { (ty.element_type(cx), parts) } else { (*ty, all) };
            format!(
                "parsed {parsed} elements, but type ('{}') expected {expected} elements",
                ty.display(cx)
            )
        };
        Err(self.syntax_error_at(start, message))
    }

    fn hex_elements(
        &self,
        start: usize,
        token: Token<'_>,
        ty: ShapedType,
        layout: ElementLayout,
    ) -> Result<DenseElementsAttr> {
        let cx = self.cx();
        let bytes = hex_bytes(token).ok_or_else(|| {
            self.syntax_error_at(
                token.offset,
                "expected string containing hex digits starting with `0x`",
            )
        })?;
        let bytes = if layout.is_bit() {
            ElementLayout::unpack_bits(&bytes, ty.element_count(cx).unwrap_or(0))
        } else {
            Some(bytes)
        };
        bytes.and_then(|bytes| DenseElementsAttr::from_bytes(cx, ty, bytes).ok()).ok_or_else(|| {
            let message = format_args!(
                "elements hex data size is invalid for provided type: '{}'",
                ty.display(cx)
            );
            self.syntax_error_at(start, message)
        })
    }
}

fn is_bool(token: Token<'_>) -> bool {
    matches!(token.text, "true" | "false")
}

/// The scalars in `span`, which is known to be well formed.
fn literals(source: &str, mut span: Range<usize>) -> impl Iterator<Item = Literal<'_>> {
    std::iter::from_fn(move || {
        let mut is_negative = false;
        while !span.is_empty() {
            let token = match source.as_bytes()[span.start] {
                b',' | b' ' => {
                    span.start += 1;
                    continue;
                }
                b'0'..=b'9' => {
                    let (kind, end) = lexer::number(source.as_bytes(), span.start);
                    Token { kind, text: &source[span.start..end], offset: span.start }
                }
                _ => lexer::token_at(source, span.start),
            };
            span.start = token.end();
            if token.kind != TokenKind::Punctuation {
                return Some(Literal { is_negative, token });
            }
            is_negative = token.text == "-";
        }
        None
    })
}
