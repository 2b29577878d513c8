//! The `memref` dialect: allocating, viewing, reading and writing arrays in memory.
//!
//! ```
//! use opgen_runtime::dialects::memref::{AllocOp, MemrefDialect, SubViewOp};
//! use opgen_runtime::indices::Slice;
//! use opgen_runtime::types::MemRefType;
//! use opgen_runtime::{Block, Builder, Context, InsertionPoint, Type};
//!
//! let mut cx = Context::new();
//! cx.register::<MemrefDialect>();
//! let (block, ty) = (Block::new(&mut cx), MemRefType::new(&cx, &[8, 8], Type::f32(&cx)));
//!
//! let mut builder = Builder::at(&mut cx, InsertionPoint::End(block));
//! let matrix = AllocOp::build(&mut builder, ty.into(), &[], &[])?.memref(builder.cx());
//! let corner = Slice::contiguous(&[4.into(), 4.into()], &[2.into(), 2.into()]);
//! let tile = SubViewOp::build_slice(&mut builder, matrix, &corner)?;
//! assert_eq!(tile.result_type(&cx).display(&cx).to_string(), "memref<2x2xf32, strided<[8, 1], offset: 36>>");
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

crate::include_dialect!("memref");

mod access;
mod allocation;
mod casts;
mod dma;
mod globals;
mod reshape;
mod simplify;
mod subview;
mod transforms;

pub use self::access::PrefetchHints;
pub use self::dma::Dma;
#[cfg(feature = "affine")]
pub(super) use self::{
    access::class_wanted_by,
    dma::parse_stride,
    simplify::{access_without_casts, store_without_cast},
};
use super::shaped::{name_results, size_query, slice_accessors, slice_builders};
use crate::attributes::StridedLayoutAttr;
use crate::text::{Delimiter, Parser, Printer};
use crate::types::MemRefType;
use crate::{Context, Result, Type, Value};

name_results! {
    AllocOp = "alloc",
    AllocaOp = "alloca",
    AssumeAlignmentOp = "assume_align",
    CastOp = "cast",
    CollapseShapeOp = "collapse_shape",
    DimOp = "dim",
    ExpandShapeOp = "expand_shape",
    ExtractAlignedPointerAsIndexOp = "intptr",
    MemorySpaceCastOp = "memspacecast",
    ReinterpretCastOp = "reinterpret_cast",
    ReshapeOp = "reshape",
    SubViewOp = "subview",
    TransposeOp = "transpose",
    ViewOp = "view",
}

size_query!(DimOp);
slice_accessors!(SubViewOp, ReinterpretCastOp);
slice_builders!(SubViewOp: MemRefType, ReinterpretCastOp: MemRefType);

/// The type with the elements and memory space of `like`, this shape, and these strides and offset or else the default
/// layout. It is `None` if a size is negative.
fn view_type(
    cx: &Context,
    like: MemRefType,
    shape: &[i64],
    layout: Option<(&[i64], i64)>,
) -> Option<MemRefType> {
    let layout = layout.map(|(strides, offset)| StridedLayoutAttr::new(cx, offset, strides).into());
    MemRefType::try_new(cx, shape, like.element_type(cx), layout, like.memory_space(cx)).ok()
}

/// Whether the layout of `ty` is the default one, or `strided<[1]>`, which says the same.
fn has_identity_layout(cx: &Context, ty: MemRefType) -> bool {
    let is_unit = |layout: StridedLayoutAttr| layout.strides(cx) == [1] && layout.offset(cx) == 0;
    ty.layout(cx).is_none_or(|layout| layout.cast(cx).is_some_and(is_unit))
}

/// Reads `[%i, %j]`.
fn parse_indices(p: &mut Parser<'_>) -> Result<Vec<Value>> {
    let operands = p.operands(Delimiter::Square)?.into_iter();
    operands.map(|operand| p.resolve(operand, Type::index(p.cx()))).collect()
}

/// Writes ` %memref[%i, %j]`.
fn print_place(p: &mut Printer<'_>, memref: Value, indices: &[Value]) {
    p.text(" ");
    p.operand(memref);
    p.text("[");
    p.operands(indices);
    p.text("]");
}

/// Runs when the dialect is registered.
fn initialize(cx: &mut crate::Context) {
    transforms::attach(cx);
}
