//! Dense arrays, and dense and sparse elements.

use crate::attributes::{DenseArrayAttr, DenseElementsAttr, ElementLayout, Scalar};
use crate::text::Printer;

/// More numbers than this are written as one hex string.
const MAX_LISTED: u64 = 100;

impl Printer<'_> {
    pub(super) fn dense_array(&mut self, array: DenseArrayAttr) {
        self.ty(array.element_type(self.cx));
        self.text(if array.is_empty(self.cx) { "" } else { ": " });
        self.array_elements(array);
    }

    /// Writes `[1, 2]`, which is how a format spells a dense array of a known element type.
    pub(crate) fn stripped_dense_array(&mut self, array: DenseArrayAttr) {
        self.text("[");
        self.array_elements(array);
        self.text("]");
    }

    fn array_elements(&mut self, array: DenseArrayAttr) {
        let (scalar, bytes) = (array.scalar(self.cx), array.le_bytes(self.cx));
        let size = scalar.byte_width();
        self.comma_separated(0..array.len(self.cx), |p, index| {
            p.scalar(scalar, &bytes[index * size..][..size])
        });
    }

    pub(super) fn sparse(&mut self, indices: DenseElementsAttr, values: DenseElementsAttr) {
        if !indices.is_empty(self.cx) {
            // One number would be read as one index, which several values do not fit.
            self.elements(indices, values.is_splat(self.cx));
            self.text(", ");
            self.elements_or_hex(values);
        }
    }

    pub(super) fn elements_or_hex(&mut self, elements: DenseElementsAttr) {
        let cx = self.cx;
        match elements.numbers(cx) {
            _ if self.is_surveying() => {}
            Some((layout, bytes)) if elements.len(cx) > MAX_LISTED && !elements.is_splat(cx) => {
                if layout.is_bit() {
                    self.hex_string(&[&ElementLayout::pack_bits(bytes)]);
                } else {
                    self.hex_string(&[bytes]);
                }
            }
            _ => self.elements(elements, true),
        }
    }

    /// Writes `"0x..."` with the bytes of each part.
    pub(super) fn hex_string(&mut self, parts: &[&[u8]]) {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
        self.out.reserve(parts.iter().map(|part| 2 * part.len()).sum::<usize>() + 4);
        self.text("\"0x");
        let mut buffer = [[0; 2]; 256];
        for chunk in parts.iter().flat_map(|part| part.chunks(256)) {
            for (pair, byte) in buffer.iter_mut().zip(chunk) {
                *pair = [digit(byte >> 4), digit(byte & 0xF)];
            }
            self.text(
                str::from_utf8(buffer[..chunk.len()].as_flattened()).expect("hex digits are ASCII"),
            );
        }
        self.text("\"");
    }

    fn elements(&mut self, elements: DenseElementsAttr, may_shorten: bool) {
        let cx = self.cx;
        let numbers = elements.numbers(cx);
        let is_splat = elements.is_splat(cx);
        let element = |p: &mut Self, index: usize| match numbers {
            Some((layout, bytes)) => {
                let index = if is_splat { 0 } else { index };
                p.element(layout, &bytes[index * layout.byte_width()..][..layout.byte_width()])
            }
            None => p.string(elements.strings(cx)[index].as_bytes(cx)),
        };
        if is_splat && may_shorten {
            return element(self, 0);
        }
        // An odometer over the shape: each dimension that rolls over closes a list and opens the next.
        let shape = elements.ty(cx).shape(cx).unwrap_or_default();
        let mut position = vec![0; shape.len()];
        let mut rolled_over = shape.len();
        for index in 0..elements.len(cx) as usize {
            self.text(if index == 0 { "" } else { ", " });
            self.out.extend(std::iter::repeat_n('[', rolled_over));
            element(self, index);
            rolled_over = 0;
            for (at, &size) in position.iter_mut().zip(shape).rev() {
                *at += 1;
                if *at < size {
                    break;
                }
                *at = 0;
                rolled_over += 1;
                self.text("]");
            }
        }
    }

    fn element(&mut self, layout: ElementLayout, bytes: &[u8]) {
        if !layout.is_complex {
            return self.scalar(layout.scalar, bytes);
        }
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        self.text("(");
        self.scalar(layout.scalar, real);
        self.text(",");
        self.scalar(layout.scalar, imaginary);
        self.text(")");
    }

    fn scalar(&mut self, scalar: Scalar, bytes: &[u8]) {
        match scalar {
            Scalar::Int(format) if format.width == 1 => self.bool(bytes != [0]),
            Scalar::Int(format) => self.int(&format.read(bytes)),
            Scalar::Float(kind) => _ = self.float(kind, Scalar::float_bits(bytes)),
        }
    }
}
