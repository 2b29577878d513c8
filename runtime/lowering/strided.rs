//! `--expand-strided-metadata`

use super::ExpandStridedMetadata;
use crate::affine::{AffineExpr, AffineOp, AppliedMap};
use crate::dialects::affine::{AffineApplyOp, AffineDialect, Scope, Standing};
use crate::dialects::arith;
use crate::dialects::memref::{
    AllocOp, AllocaOp, AssumeAlignmentOp, CastOp, CollapseShapeOp, ExpandShapeOp,
    ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, GetGlobalOp, ReinterpretCastOp,
    SubViewOp, TransposeOp,
};
use crate::dialects::shaped::rewriting::materialize;
use crate::indices::{Mixed, Slice};
use crate::pass::{Analyses, Pass};
use crate::rewrite::{Greedy, Match, Patterns, RegionSimplification, Rewriter, require};
use crate::types::{MemRefType, ShapedType};
use crate::{Context, Dialect, Operation, Result, Value, match_view};

const DYNAMIC: i64 = ShapedType::DYNAMIC;

impl Pass for ExpandStridedMetadata {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let mut patterns = Patterns::new();
        patterns.add(|op: SubViewOp, rw: &mut Rewriter<'_>| expand_view(*op, rw));
        patterns.add(|op: ExpandShapeOp, rw: &mut Rewriter<'_>| expand_view(*op, rw));
        patterns.add(|op: CollapseShapeOp, rw: &mut Rewriter<'_>| expand_view(*op, rw));
        patterns.add(known_metadata);
        patterns.add(pointer_of_view);
        // Merged blocks could pass as an argument what LLVM wants to be a constant or an `alloca`.
        let driver = Greedy::new().top_down(true).simplify_regions(RegionSimplification::Normal);
        driver.apply_side_by_side(cx, op, &patterns).map(drop)
    }
}

/// A buffer, and where in it the elements of a memref are. The slice has one offset.
struct Layout {
    buffer: Value,
    slice: Slice,
}

/// `slice`, with the numbers that `ty` holds.
fn typed(cx: &Context, slice: Slice, ty: MemRefType) -> Match<Slice> {
    let (strides, offset) = ty.strides_and_offset(cx).ok_or("the layout has no strides")?;
    let merge = |list: Vec<Mixed>, known: &[i64]| {
        list.into_iter()
            .zip(known)
            .map(|(it, &known)| if known == DYNAMIC { it } else { known.into() })
            .collect()
    };
    Ok(Slice {
        offsets: merge(slice.offsets, &[offset]),
        sizes: merge(slice.sizes, ty.shape(cx)),
        strides: merge(slice.strides, &strides),
    })
}

/// The layout of `memref`, asked of it at run time but for what its type tells.
fn asked(rw: &mut Rewriter<'_>, memref: Value) -> Match<Layout> {
    let ty: MemRefType = memref.ty(rw).cast(rw).ok_or("the memref is unranked")?;
    let mixed = |values: &[Value]| values.iter().copied().map(Mixed::Dynamic).collect();
    let op = ExtractStridedMetadataOp::build(rw, memref)?;
    let slice = Slice {
        offsets: mixed(&[op.offset(rw)]),
        sizes: mixed(op.sizes(rw)),
        strides: mixed(op.strides(rw)),
    };
    Ok(Layout { buffer: op.base_buffer(rw), slice: typed(rw, slice, ty)? })
}

/// `a op b`, where `op` adds or multiplies.
fn combine(rw: &mut Rewriter<'_>, at: Operation, op: AffineOp, a: Mixed, b: Mixed) -> Match<Mixed> {
    let scope = Scope::of(rw, at);
    let standings =
        [a, b].map(|it| it.value().map_or(Some(Standing::Symbol), |it| scope.standing(rw, it)));
    // In an affine loop, what is neither a symbol nor a dimension may yet be replaced by a counter.
    let is_counted = at.ancestors(rw).any(|outer| outer.dialect(rw) == AffineDialect::NAME);
    let may_count =
        |it| it == Some(Standing::OnlyDim) || is_counted && it != Some(Standing::Symbol);
    // The product of two counters is not affine.
    if op == AffineOp::Mul && standings.into_iter().all(may_count)
        || is_counted && standings.contains(&None)
    {
        let (a, b) = (materialize(rw, a)?, materialize(rw, b)?);
        return Ok(match op {
            AffineOp::Mul => arith::MulIOp::build(rw, a, b)?.result(rw).into(),
            _ => arith::AddIOp::build(rw, a, b)?.result(rw).into(),
        });
    }
    let (mut dims, mut symbols) = (Vec::new(), Vec::new());
    let terms =
        [(a, standings[0]), (b, standings[1])].map(|(it, standing)| match it.constant(rw) {
            Some(number) => AffineExpr::constant(rw, number),
            None if standing == Some(Standing::OnlyDim) => {
                dims.extend(it.value());
                AffineExpr::dim(rw, dims.len() as u32 - 1)
            }
            None => {
                symbols.extend(it.value());
                AffineExpr::symbol(rw, symbols.len() as u32 - 1)
            }
        });
    let result = AffineExpr::binary(rw, op, terms[0], terms[1]);
    Ok(
        match (
            result.as_constant(rw).filter(|&number| number != DYNAMIC),
            terms.iter().position(|&it| it == result),
        ) {
            (Some(number), _) => number.into(),
            (_, Some(side)) => [a, b][side],
            _ => AffineApplyOp::build_applied(rw, &AppliedMap::of(rw, &[result], &dims, &symbols))?
                .result(rw)
                .into(),
        },
    )
}

fn of_subview(rw: &mut Rewriter<'_>, op: SubViewOp, source: Slice) -> Match<Slice> {
    let (own, dropped) = (op.slice(rw), op.dropped_dims(rw).ok_or("it is not valid")?);
    let mut slice = Slice { offsets: source.offsets, ..Slice::default() };
    for (dim, &outer) in source.strides.iter().enumerate() {
        let skipped = combine(rw, *op, AffineOp::Mul, own.offsets[dim], outer)?;
        slice.offsets[0] = combine(rw, *op, AffineOp::Add, slice.offsets[0], skipped)?;
        if !dropped[dim] {
            slice.sizes.push(own.sizes[dim]);
            slice.strides.push(combine(rw, *op, AffineOp::Mul, own.strides[dim], outer)?);
        }
    }
    Ok(slice)
}

fn of_expansion(rw: &mut Rewriter<'_>, op: ExpandShapeOp, source: Slice) -> Match<Slice> {
    let sizes = op.sizes(rw);
    let mut strides = vec![Mixed::Static(1); sizes.len()];
    for (group, mut stride) in op.reassociation(rw).into_iter().zip(source.strides) {
        for dim in group.into_iter().rev().map(|dim| dim as usize) {
            strides[dim] = stride;
            stride = combine(rw, *op, AffineOp::Mul, stride, sizes[dim])?;
        }
    }
    Ok(Slice { offsets: source.offsets, sizes, strides })
}

fn of_collapse(rw: &mut Rewriter<'_>, op: CollapseShapeOp, source: Slice) -> Match<Slice> {
    let mut slice = Slice { offsets: source.offsets, ..Slice::default() };
    for group in op.reassociation(rw) {
        let (mut size, mut stride) =
            (source.sizes[group[0] as usize], source.strides[group[0] as usize]);
        // The stride is that of the innermost dimension whose size is not 1, for the stride of one that is means nothing.
        for (inner_size, inner_stride) in
            group[1..].iter().map(|&dim| (source.sizes[dim as usize], source.strides[dim as usize]))
        {
            size = combine(rw, *op, AffineOp::Mul, size, inner_size)?;
            stride = match inner_size {
                Mixed::Static(1) => stride,
                Mixed::Static(_) => inner_stride,
                Mixed::Dynamic(inner_size) => {
                    let [one, outer, inner] = [
                        materialize(rw, 1.into())?,
                        materialize(rw, stride)?,
                        materialize(rw, inner_stride)?,
                    ];
                    let is_unit =
                        arith::CmpIOp::build(rw, arith::CmpIPredicate::Eq, inner_size, one)?
                            .result(rw);
                    arith::SelectOp::build(rw, is_unit, outer, inner)?.result(rw).into()
                }
            };
        }
        slice.sizes.push(size);
        slice.strides.push(stride);
    }
    Ok(slice)
}

fn expand_view(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let ty: MemRefType = op.result(rw, 0).ty(rw).cast(rw).ok_or("it gives no memref")?;
    let Layout { buffer, slice } = asked(rw, op.operand(rw, 0))?;
    let slice = match_view!(
        rw,
        match op {
            SubViewOp(op) => of_subview(rw, op, slice)?,
            ExpandShapeOp(op) => of_expansion(rw, op, slice)?,
            CollapseShapeOp(op) => of_collapse(rw, op, slice)?,
            _ => return Err("it is no view".into()),
        }
    );
    let mut slice = typed(rw, slice, ty)?;
    // The op holds no negative number but a stride. Such a view is undefined, and may be in code that never runs.
    for index in slice
        .offsets
        .iter_mut()
        .chain(&mut slice.sizes)
        .filter(|it| matches!(it, Mixed::Static(..0)))
    {
        *index = materialize(rw, *index)?.into();
    }
    let view = ReinterpretCastOp::build_slice_as(rw, ty, buffer, &slice)?;
    crate::hooks::Verify::verify_op(view, rw)?;
    rw.replace_keeping_attributes(op, view)
}

/// The buffer of `memref`, as a `base` of rank 0.
fn start_of(rw: &mut Rewriter<'_>, memref: Value, base: MemRefType) -> Match<Value> {
    if memref.ty(rw) == *base {
        return Ok(memref);
    }
    let start = Slice { offsets: vec![0.into()], ..Slice::default() };
    Ok(ReinterpretCastOp::build_slice_as(rw, base, memref, &start)?.result(rw))
}

/// The layout of a new buffer of the default layout.
fn of_allocation(
    rw: &mut Rewriter<'_>,
    op: ExtractStridedMetadataOp,
    sizes: Vec<Value>,
) -> Match<Layout> {
    let ty = op.source_type(rw);
    require(ty.layout(rw).is_none(), "the allocation has a layout")?;
    let sizes = Mixed::join(ty.shape(rw), &sizes);
    let mut strides = vec![Mixed::Static(1); sizes.len()];
    for dim in (1..sizes.len()).rev() {
        strides[dim - 1] = combine(rw, *op, AffineOp::Mul, strides[dim], sizes[dim])?;
    }
    let base = op.base_buffer(rw).ty(rw).cast(rw).ok_or("it is not valid")?;
    Ok(Layout {
        buffer: start_of(rw, op.source(rw), base)?,
        slice: Slice { offsets: vec![0.into()], sizes, strides },
    })
}

/// Takes the parts of a memref from the op that made it.
fn known_metadata(op: ExtractStridedMetadataOp, rw: &mut Rewriter<'_>) -> Match {
    let maker = op.source(rw).defining_op(rw).ok_or("the source is an argument")?;
    let Layout { buffer, slice } = match_view!(
        rw,
        match maker {
            AllocOp(alloc) => of_allocation(rw, op, alloc.dynamic_sizes(rw).to_vec())?,
            AllocaOp(alloca) => of_allocation(rw, op, alloca.dynamic_sizes(rw).to_vec())?,
            GetGlobalOp(_) => of_allocation(rw, op, Vec::new())?,
            ReinterpretCastOp(cast) => {
                let base = op.base_buffer(rw).ty(rw).cast(rw).ok_or("it is not valid")?;
                Layout { buffer: start_of(rw, cast.source(rw), base)?, slice: cast.slice(rw) }
            }
            _ => {
                require(
                    maker.is::<CastOp>(rw) || maker.is::<AssumeAlignmentOp>(rw),
                    "the op that made the source is not known",
                )?;
                asked(rw, maker.operand(rw, 0))?
            }
        }
    );
    let Slice { offsets, sizes, strides } = typed(rw, slice, op.source_type(rw))?;
    let numbers =
        [offsets, sizes, strides].concat().into_iter().map(|index| materialize(rw, index));
    let results = [vec![buffer], numbers.collect::<Match<_>>()?].concat();
    rw.replace(op, results)
}

fn pointer_of_view(op: ExtractAlignedPointerAsIndexOp, rw: &mut Rewriter<'_>) -> Match {
    let view = op.source(rw).defining_op(rw).ok_or("the source is an argument")?;
    let keeps_pointer = view.is::<CastOp>(rw)
        || view.is::<ReinterpretCastOp>(rw)
        || view.is::<ExtractStridedMetadataOp>(rw)
        || view.is::<TransposeOp>(rw);
    require(keeps_pointer, "the source is no view of the same buffer")?;
    let source = view.operand(rw, 0);
    op.set_source(rw, source);
    Ok(())
}
