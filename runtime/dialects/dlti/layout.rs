//! The sizes and alignments of types.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::DataLayoutSpecAttr;
use crate::attributes::{DenseElementsAttr, IntegerAttr, StringAttr, TypeAttr};
use crate::types::{ComplexType, FloatType, IndexType, IntegerType, VectorType};
use crate::{AsType, Attribute, Context, Invalid, Operation, Type, interface, match_view};

/// The multiples of bytes at which a value starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alignment {
    /// What the ABI requires, as of a field in a struct.
    pub abi: u64,
    /// What is best where there is a choice, as for a variable.
    pub preferred: u64,
}

impl Alignment {
    /// From numbers of bits, which is how a layout's entries give them.
    pub fn from_bits(abi: u64, preferred: u64) -> Self {
        Self { abi: (abi / 8).max(1), preferred: (preferred / 8).max(1) }
    }
}

/// A dialect's type that has a layout in memory. Give it to a type with [`Context::attach`].
pub trait DataLayoutTypeInterface: AsType {
    /// The size, if it is fixed and known.
    fn size_in_bits(&self, cx: &Context, layout: &DataLayout) -> Option<u64>;

    /// The alignment, if it is known.
    fn alignment(&self, cx: &Context, layout: &DataLayout) -> Option<Alignment>;

    /// For a pointer, the width of the integers that index it.
    fn index_width(&self, _cx: &Context, _layout: &DataLayout) -> Option<u32> {
        None
    }

    /// Checks the value of a layout's entry whose key is this type.
    fn verify_entry(&self, _cx: &Context, _entry: Attribute) -> Result<(), Invalid> {
        Ok(())
    }

    /// Whether a layout inside `outer` may have this entry for this type.
    fn can_refine(&self, _cx: &Context, _outer: &DataLayout, _entry: Attribute) -> bool {
        true
    }
}

interface!(DataLayoutTypeInterface for Type {});

/// The layout of data at some place in the IR. The default is that of a module with no `dlti.dl_spec`.
///
/// An answer is `None` for a type that has no fixed size or does not say it, such as a scalable vector.
///
/// ```
/// use opgen_runtime::dialects::dlti::{DataLayout, DltiDialect};
/// use opgen_runtime::{Context, Type, text};
///
/// let mut cx = Context::new();
/// cx.register::<DltiDialect>();
/// let module = text::parse_module(&mut cx, "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {}")?;
/// let layout = DataLayout::at(&cx, *module);
/// assert_eq!(layout.index_width(&cx), 32);
/// assert_eq!(layout.size(&cx, Type::index(&cx)), Some(4));
/// # Ok::<(), opgen_runtime::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DataLayout {
    /// Keys and values, from the innermost op outwards.
    entries: Vec<(Attribute, Attribute)>,
    sizes: Memo<u64>,
    alignments: Memo<Alignment>,
}

type Memo<T> = RefCell<FxHashMap<Type, Option<T>>>;

/// Asks once for each type. A type that holds itself meets the `None` that stands in meanwhile.
fn remembered<T: Copy>(memo: &Memo<T>, ty: Type, find: impl FnOnce() -> Option<T>) -> Option<T> {
    if let Some(&known) = memo.borrow().get(&ty) {
        return known;
    }
    memo.borrow_mut().insert(ty, None);
    let found = find();
    memo.borrow_mut().insert(ty, found);
    found
}

pub(super) fn spec_of(cx: &Context, op: Operation) -> Option<DataLayoutSpecAttr> {
    op.discardable_attributes(cx).iter().find_map(|entry| entry.value.cast(cx))
}

impl DataLayout {
    /// What the `#dlti.dl_spec` attributes of `op` and of the ops around it say together.
    pub fn at(cx: &Context, op: Operation) -> Self {
        let specs = std::iter::once(op).chain(op.ancestors(cx)).filter_map(|op| spec_of(cx, op));
        let entries = specs.flat_map(|spec| spec.entries(cx)).map(|it| (it.key(cx), it.value(cx)));
        Self { entries: entries.collect(), ..Self::default() }
    }

    /// Each key with its value. A key is a [`TypeAttr`] or a [`StringAttr`], and comes once.
    pub fn entries(&self) -> impl Iterator<Item = (Attribute, Attribute)> {
        let all = self.entries.iter().enumerate();
        all.filter(|&(at, entry)| self.entries[..at].iter().all(|inner| inner.0 != entry.0))
            .map(|(_, &entry)| entry)
    }

    pub(super) fn lookup(&self, key: impl Into<Attribute>) -> Option<Attribute> {
        let key = key.into();
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// The value of the entry whose key is exactly `ty`.
    pub fn entry(&self, cx: &Context, ty: Type) -> Option<Attribute> {
        self.lookup(TypeAttr::new(cx, ty))
    }

    /// The value of an entry such as `dlti.endianness` or `dlti.alloca_memory_space`.
    pub fn property(&self, cx: &Context, name: &str) -> Option<Attribute> {
        self.lookup(StringAttr::new(cx, name))
    }

    /// The number of bits of `index`.
    pub fn index_width(&self, cx: &Context) -> u32 {
        let width = self.entry(cx, Type::index(cx)).and_then(|it| it.cast::<IntegerAttr>(cx));
        let width = width.and_then(|width| u32::try_from(width.value(cx)?).ok());
        width.filter(|&width| width <= IntegerType::MAX_WIDTH).unwrap_or(64)
    }

    /// The number of bits that a value has.
    pub fn size_in_bits(&self, cx: &Context, ty: Type) -> Option<u64> {
        if let Some(width) = ty.bit_width(cx) {
            return Some(width.into());
        }
        remembered(&self.sizes, ty, || {
            match_view!(
                cx,
                match ty {
                    IndexType(_) => Some(self.index_width(cx).into()),
                    ComplexType(complex) => {
                        let part = complex.element_type(cx);
                        let size = self.size_in_bits(cx, part)?;
                        Some(size.next_multiple_of(self.alignment(cx, part)?.preferred * 8) + size)
                    }
                    VectorType(vector) => {
                        // A row is padded to a power of two.
                        let (&row, rows) = vector.shape(cx).split_last().unwrap_or((&1, &[]));
                        let row = (row as u64).checked_next_power_of_two()?;
                        let count =
                            rows.iter().try_fold(row, |all, &n| all.checked_mul(n as u64))?;
                        let bytes =
                            count.checked_mul(self.size(cx, ty.element_type_or_self(cx))?)?;
                        bytes.checked_mul(8).filter(|_| !vector.is_scalable(cx))
                    }
                    _ => ty.interface::<dyn DataLayoutTypeInterface>(cx)?.size_in_bits(cx, self),
                }
            )
        })
    }

    /// The number of bytes that a store writes.
    pub fn size(&self, cx: &Context, ty: Type) -> Option<u64> {
        Some(self.size_in_bits(cx, ty)?.div_ceil(8))
    }

    /// The number of bytes from one element of an array to the next.
    pub fn stride(&self, cx: &Context, ty: Type) -> Option<u64> {
        self.size(cx, ty)?.checked_next_multiple_of(self.alignment(cx, ty)?.abi)
    }

    /// Where a value may start.
    pub fn alignment(&self, cx: &Context, ty: Type) -> Option<Alignment> {
        let natural = || {
            let bytes = self.size(cx, ty)?.checked_next_power_of_two()?;
            Some(Alignment { abi: bytes, preferred: bytes })
        };
        remembered(&self.alignments, ty, || {
            match_view!(
                cx,
                match ty {
                    IndexType(_) => self.alignment(cx, Type::integer(cx, self.index_width(cx))),
                    IntegerType(integer) => match self.integer_entry(cx, integer.width(cx)) {
                        Some(entry) => read_alignment(cx, entry),
                        // As in LLVM, where nothing says otherwise.
                        None if integer.width(cx) >= 64 => Some(Alignment { abi: 4, ..natural()? }),
                        None => natural(),
                    },
                    FloatType(_) =>
                        self.entry(cx, ty).map_or_else(natural, |it| read_alignment(cx, it)),
                    VectorType(_) => natural(),
                    ComplexType(complex) => self.alignment(cx, complex.element_type(cx)),
                    _ => ty.interface::<dyn DataLayoutTypeInterface>(cx)?.alignment(cx, self),
                }
            )
        })
    }

    /// The entry of the narrowest integer that has `width` bits, or else of the widest.
    fn integer_entry(&self, cx: &Context, width: u32) -> Option<Attribute> {
        let integers = self.entries().filter_map(|(key, value)| {
            Some((key.cast::<TypeAttr>(cx)?.value(cx).cast::<IntegerType>(cx)?.width(cx), value))
        });
        Some(integers.min_by_key(|&(own, _)| (own < width, own.abs_diff(width)))?.1)
    }
}

fn read_alignment(cx: &Context, entry: Attribute) -> Option<Alignment> {
    let mut bits = entry.cast::<DenseElementsAttr>(cx)?.integers(cx)?.map(|bits| bits as u64);
    let abi = bits.next()?;
    Some(Alignment::from_bits(abi, bits.next().unwrap_or(abi)))
}
