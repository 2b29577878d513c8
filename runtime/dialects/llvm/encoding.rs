//! The binary form of debug information in bytecode. As text, each node would repeat all that it refers to.

use super::*;
use crate::attributes::{BoolAttr, StringAttr};
use crate::bytecode::{Encoding, Reader, Writer};
use crate::types::NoneType;
use crate::{Attribute, Identifier, Result, View};

pub(super) struct LlvmEncoding;

/// Implements the encoding from each attribute's code and parameters. One that has any of those after `unless` is left
/// as text, since the binary form has no place for them.
macro_rules! encodings {
    ($($code:literal $view:ident($($field:ident),*) $(unless $extra:ident)?;)*) => {
        impl Encoding for LlvmEncoding {
            fn write_attribute(&self, attribute: Attribute, writer: &mut Writer<'_, '_>) -> bool {
                // Nodes nest deeply, so each kind has a frame of its own on the stack, here and in reading.
                let writers: &[fn(Attribute, &mut Writer<'_, '_>) -> Option<()>] = &[$(|attribute, writer| {
                    let cx = writer.cx();
                    let node = attribute.cast::<$view>(cx)$(.filter(|node| node.$extra(cx).is_none()))??;
                    writer.unsigned($code);
                    $(node.$field(cx).write(writer)?;)*
                    Some(())
                }),*];
                writers.iter().any(|write| write(attribute, writer).is_some())
            }

            fn read_attribute(&self, reader: &mut Reader<'_>) -> Result<Attribute> {
                let read: fn(&mut Reader<'_>) -> Result<Attribute> = match reader.unsigned()? {
                    $($code => |reader| {
                        $(let $field = read_like($view::$field, reader)?;)*
                        $(let $extra = None;)?
                        Ok($view::new(reader.cx(), $($field.lend().into(),)* $($extra)?).into())
                    },)*
                    code => return Err(reader.error(format_args!("{code} is no code of dialect 'llvm'"))),
                };
                read(reader)
            }
        }
    };
}

encodings! {
    0 DIBasicTypeAttr(tag, name, size_in_bits, encoding);
    1 DICompileUnitAttr(id, source_language, file, producer, is_optimized, emission_kind, name_table_kind)
        unless split_debug_filename;
    2 DICompositeTypeAttr(rec_id, is_rec_self, tag, name, file, line, scope, base_type, flags, size_in_bits,
        align_in_bits, data_location, rank, allocated, associated, elements);
    3 DIDerivedTypeAttr(tag, name, base_type, size_in_bits, align_in_bits, offset_in_bits, dwarf_address_space,
        extra_data);
    4 DIExpressionElemAttr(opcode, arguments);
    5 DIExpressionAttr(operations);
    6 DIFileAttr(name, directory);
    7 DIGlobalVariableAttr(scope, name, linkage_name, file, line, r#type, is_local_to_unit, is_defined, align_in_bits);
    8 DIGlobalVariableExpressionAttr(var, expr);
    9 DIImportedEntityAttr(tag, scope, entity, file, line, name, elements);
    10 DILabelAttr(scope, name, file, line);
    11 DILexicalBlockAttr(scope, file, line, column);
    12 DILexicalBlockFileAttr(scope, file, discriminator);
    13 DILocalVariableAttr(scope, name, file, line, arg, align_in_bits, r#type, flags);
    14 DINamespaceAttr(name, scope, export_symbols);
    15 DISubprogramAttr(rec_id, is_rec_self, id, compile_unit, scope, name, linkage_name, file, line, scope_line,
        subprogram_flags, r#type, retained_nodes, annotations);
    16 DISubrangeAttr(count, lower_bound, upper_bound, stride);
    17 DISubroutineTypeAttr(calling_convention, types);
    18 LoopAnnotationAttr(disable_nonforced, vectorize, interleave, unroll, unroll_and_jam, licm, distribute, pipeline,
        peeled, unswitch, must_progress, is_vectorized, start_loc, end_loc, parallel_accesses);
}

/// Reads the parameter that `_accessor` gives.
fn read_like<V, T: Field>(_accessor: fn(V, &Context) -> T, reader: &mut Reader<'_>) -> Result<T> {
    T::read(reader)
}

/// A parameter, as its accessor gives it.
trait Field: Sized {
    fn read(reader: &mut Reader<'_>) -> Result<Self>;

    /// Fails if the binary form cannot hold it.
    fn write(self, writer: &mut Writer<'_, '_>) -> Option<()>;
}

/// Gives a parameter as a constructor takes it, but for an `Option` around it.
trait Lend<'a> {
    type Lent;

    fn lend(&'a self) -> Self::Lent;
}

impl<'a, T: 'a> Lend<'a> for Vec<T> {
    type Lent = &'a [T];

    fn lend(&'a self) -> &'a [T] {
        self
    }
}

/// Implements [`Field`] for each of some types that are `Copy`, from the bodies of its methods.
macro_rules! fields {
    ($($($ty:ty),*: |$reader:ident| $read:expr, |$value:ident, $writer:ident| $write:expr;)*) => {$($(
        impl Field for $ty {
            fn read($reader: &mut Reader<'_>) -> Result<Self> {
                $read
            }

            fn write(self, $writer: &mut Writer<'_, '_>) -> Option<()> {
                let $value = self;
                $write;
                Some(())
            }
        }

        impl Lend<'_> for $ty {
            type Lent = Self;

            fn lend(&self) -> Self {
                *self
            }
        }
    )*)*};
}

fields! {
    bool: |r| r.bool(), |flag, w| w.bool(flag);
    u64: |r| r.unsigned(), |number, w| w.unsigned(number);
    u32: |r| number(r, |it| it.try_into().ok()), |number, w| w.unsigned(number.into());
    Option<u32>: |r| number(r, |it| u32::try_from(it >> 1).ok().map(|value| (it & 1 == 1).then_some(value))),
        |number, w| w.unsigned(number.map_or(0, |it| u64::from(it) << 1 | 1));
    DwarfLanguage, DwarfOperation, DIEmissionKind, DINameTableKind:
        |r| number(r, Self::from_value), |case, w| w.unsigned(case as u64);
    Option<DwarfTag>: |r| unless_zero(r, DwarfTag::from_value), |case, w| w.unsigned(case.map_or(0, |it| it as u64));
    Option<DwarfEncoding>:
        |r| unless_zero(r, DwarfEncoding::from_value), |case, w| w.unsigned(case.map_or(0, |it| it as u64));
    Option<DwarfCallingConvention>:
        |r| unless_zero(r, DwarfCallingConvention::from_value), |case, w| w.unsigned(case.map_or(0, |it| it as u64));
    DIFlags, DISubprogramFlags:
        |r| number(r, |it| Self::from_bits(it.try_into().ok()?)), |flags, w| w.unsigned(flags.bits().into());

    // A name that must be there is a bare string, which has no type.
    StringAttr: |r| Ok(Self::from_identifier(r.cx(), Identifier::from_bytes(r.cx(), r.string()?))),
        |name, w| w.string(name.ty(w.cx()).is::<NoneType>(w.cx()).then(|| name.identifier(w.cx()).as_bytes(w.cx()))?);
    Attribute, DIFileAttr, DIGlobalVariableAttr: |r| r.attribute_as(), |attribute, w| w.attribute(attribute);
    Option<Attribute>, Option<BoolAttr>, Option<StringAttr>, Option<DICompileUnitAttr>, Option<DIExpressionAttr>,
    Option<DIFileAttr>, Option<DISubroutineTypeAttr>, Option<LoopDistributeAttr>, Option<LoopInterleaveAttr>,
    Option<LoopLICMAttr>, Option<LoopPeeledAttr>, Option<LoopPipelineAttr>, Option<LoopUnrollAndJamAttr>,
    Option<LoopUnrollAttr>, Option<LoopUnswitchAttr>, Option<LoopVectorizeAttr>:
        |r| optional(r), |attribute, w| w.optional_attribute(attribute);
}

fn number<T>(reader: &mut Reader<'_>, meaning: impl Fn(u64) -> Option<T>) -> Result<T> {
    let number = reader.unsigned()?;
    meaning(number).ok_or_else(|| {
        reader.error(format_args!("{number} means nothing here in debug information"))
    })
}

fn unless_zero<T>(reader: &mut Reader<'_>, meaning: fn(u64) -> Option<T>) -> Result<Option<T>> {
    number(reader, |number| if number == 0 { Some(None) } else { meaning(number).map(Some) })
}

fn optional<V: View<Handle = Attribute>>(reader: &mut Reader<'_>) -> Result<Option<V>> {
    let Some(attribute) = reader.optional_attribute()? else { return Ok(None) };
    let view = attribute
        .cast(reader.cx())
        .ok_or_else(|| reader.error("a node refers to the wrong kind of attribute"))?;
    Ok(Some(view))
}

/// What a list holds.
trait Item: Sized {
    fn read(reader: &mut Reader<'_>) -> Result<Self>;
    fn write(writer: &mut Writer<'_, '_>, item: Self);
}

impl Item for u64 {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.unsigned()
    }

    fn write(writer: &mut Writer<'_, '_>, item: Self) {
        writer.unsigned(item);
    }
}

macro_rules! attribute_items {
    ($($view:ty),*) => {$(
        impl Item for $view {
            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                optional(reader)?.ok_or_else(|| reader.error("a list has a gap"))
            }

            fn write(writer: &mut Writer<'_, '_>, item: Self) {
                writer.optional_attribute(Some(item));
            }
        }
    )*};
}

attribute_items!(Attribute, AccessGroupAttr, DIExpressionElemAttr);

impl<T: Item> Field for Vec<T> {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        if reader.bool()? { reader.list(T::read) } else { Ok(Self::new()) }
    }

    fn write(self, writer: &mut Writer<'_, '_>) -> Option<()> {
        writer.bool(!self.is_empty());
        if !self.is_empty() {
            writer.list(self, T::write);
        }
        Some(())
    }
}
