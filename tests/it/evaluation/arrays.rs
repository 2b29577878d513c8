//! `tensor` and `memref`, on random chains of casts, reshapes and slices.

use fastrand::Rng;
use opgen_runtime::attributes::{DenseI64ArrayAttr, IntegerAttr};
use opgen_runtime::dialects::{arith, memref, tensor};
use opgen_runtime::indices::{Mixed, Slice};
use opgen_runtime::types::{MemRefType, RankedTensorType, ShapedType};
use opgen_runtime::{Builder, InsertionPoint, Operation, Result, Type, Value, match_view};

use super::Trial;
use super::machine::{Datum, Machine};

const DYNAMIC: i64 = ShapedType::DYNAMIC;

/// The elements in row-major order. Those of a memref are their own positions in its buffer.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    shape: Vec<i64>,
    elements: Vec<i64>,
}

fn points(shape: &[i64]) -> Vec<Vec<i64>> {
    shape.iter().fold(vec![Vec::new()], |points, &size| {
        points
            .iter()
            .flat_map(|point| (0..size).map(move |index| [&point[..], &[index]].concat()))
            .collect()
    })
}

impl Array {
    fn of(shape: Vec<i64>, element: impl Fn(&[i64]) -> Option<i64>) -> Option<Self> {
        Some(Self {
            elements: points(&shape).iter().map(|point| element(point)).collect::<Option<_>>()?,
            shape,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    fn position(&self, point: &[i64]) -> Option<usize> {
        let step = |position, (&index, &size)| {
            (0..size).contains(&index).then_some(position * size + index)
        };
        point.iter().zip(&self.shape).try_fold(0, step).map(|position: i64| position as usize)
    }

    fn at(&self, point: &[i64]) -> Option<i64> {
        Some(self.elements[self.position(point)?])
    }

    /// Whether the positions are evenly spaced, as these strides and this offset say where they are known.
    fn lies_at(&self, (strides, offset): (Vec<i64>, i64)) -> bool {
        let unit = |dim| Vec::from_iter((0..self.shape.len()).map(|other| i64::from(other == dim)));
        let actual = |(dim, &stride)| match stride {
            DYNAMIC => self.at(&unit(dim)).map_or(0, |next| next - self.elements[0]),
            _ => stride,
        };
        let (strides, first) =
            (Vec::from_iter(strides.iter().enumerate().map(actual)), self.elements[0]);
        let position =
            |point: &Vec<i64>| first + point.iter().zip(&strides).map(|(a, b)| a * b).sum::<i64>();
        [DYNAMIC, first].contains(&offset)
            && points(&self.shape).iter().map(position).eq(self.elements.iter().copied())
    }
}

impl Machine<'_> {
    pub fn mixed(&self, list: &[Mixed]) -> Vec<i64> {
        list.iter()
            .map(|index| index.value().map_or(index.number(), |value| self.int(value) as i64))
            .collect()
    }

    fn array(&self, value: Value) -> &Array {
        let Datum::Array(array) = &self.values[&value] else { panic!("expected an array") };
        array
    }

    /// The position in `whole` of each element of `slice`.
    fn positions(&self, whole: &Array, slice: &Slice) -> Option<Vec<usize>> {
        let [offsets, sizes, strides] =
            [&slice.offsets, &slice.sizes, &slice.strides].map(|list| self.mixed(list));
        let place = |point: &Vec<i64>| {
            Vec::from_iter((0..point.len()).map(|dim| offsets[dim] + point[dim] * strides[dim]))
        };
        points(&sizes).iter().map(|point| whole.position(&place(point))).collect()
    }

    fn sliced(&self, whole: &Array, slice: Slice, dropped: Vec<bool>) -> Option<Array> {
        let kept =
            self.mixed(&slice.sizes).into_iter().zip(dropped).filter(|(_, dropped)| !dropped);
        let elements =
            self.positions(whole, &slice)?.into_iter().map(|at| whole.elements[at]).collect();
        Some(Array { shape: kept.map(|(size, _)| size).collect(), elements })
    }

    /// The buffer, the offset, the sizes and the strides. Along a size of 1 the stride is one that must not matter.
    pub fn metadata(&self, op: Operation) -> Option<Vec<Datum>> {
        let array = self.array(op.operand(self.cx, 0));
        let (first, rank) = (*array.elements.first()?, array.shape.len());
        let unit = |dim| Vec::from_iter((0..rank).map(|other| i64::from(other == dim)));
        let strides = (0..rank).map(|dim| array.at(&unit(dim)).map_or(1000, |next| next - first));
        let numbers = [first].into_iter().chain(array.shape.iter().copied()).chain(strides);
        let buffer = Datum::Array(Array { shape: Vec::new(), elements: vec![0] });
        Some([buffer].into_iter().chain(numbers.map(|number| Datum::Int(number.into()))).collect())
    }

    pub fn array_op(&self, op: Operation) -> Option<Datum> {
        let cx = self.cx;
        let source = || self.array(op.operand(cx, 0));
        let reshaped = |shape: Vec<i64>| {
            let fits = shape.iter().product::<i64>() == source().elements.len() as i64;
            fits.then(|| Array { shape, elements: source().elements.clone() })
        };
        let collapsed = |groups: Vec<Vec<i64>>| {
            reshaped(
                groups
                    .iter()
                    .map(|group| group.iter().map(|&dim| source().shape[dim as usize]).product())
                    .collect(),
            )
        };
        let array = match_view!(
            cx,
            match op {
                tensor::CollapseShapeOp(op) => collapsed(op.reassociation(cx))?,
                memref::CollapseShapeOp(op) => collapsed(op.reassociation(cx))?,
                tensor::ExpandShapeOp(op) => reshaped(self.mixed(&op.sizes(cx)))?,
                memref::ExpandShapeOp(op) => reshaped(self.mixed(&op.sizes(cx)))?,
                tensor::ExtractSliceOp(op) =>
                    self.sliced(source(), op.slice(cx), op.dropped_dims(cx)?)?,
                memref::SubViewOp(op) =>
                    self.sliced(source(), op.slice(cx), op.dropped_dims(cx)?)?,
                memref::ReinterpretCastOp(op) => {
                    let Slice { offsets, sizes, strides } = op.slice(cx);
                    let (offset, strides) = (self.mixed(&offsets)[0], self.mixed(&strides));
                    let steps =
                        |point: &[i64]| point.iter().zip(&strides).map(|(a, b)| a * b).sum::<i64>();
                    Array::of(self.mixed(&sizes), |point| Some(offset + steps(point)))?
                }
                tensor::InsertSliceOp(op) => {
                    let mut whole = self.array(op.dest(cx)).clone();
                    for (at, &element) in
                        self.positions(&whole, &op.slice(cx))?.into_iter().zip(&source().elements)
                    {
                        whole.elements[at] = element;
                    }
                    whole
                }
                tensor::PadOp(op) => {
                    let ([low, high], shape) =
                        (op.padding(cx).map(|side| self.mixed(&side)), &source().shape);
                    let padding = self.int(op.region(cx).last_op(cx)?.operand(cx, 0)) as i64;
                    let inner = |point: &[i64]| {
                        Vec::from_iter(point.iter().zip(&low).map(|(index, low)| index - low))
                    };
                    let padded =
                        (0..shape.len()).map(|dim| low[dim] + shape[dim] + high[dim]).collect();
                    Array::of(padded, |point| source().at(&inner(point)).or(Some(padding)))?
                }
                _ => match op.name(cx).split_once('.')?.1 {
                    "cast" | "bitcast" | "memory_space_cast" => source().clone(),
                    "reshape" => reshaped(self.array(op.operand(cx, 1)).elements.clone())?,
                    "extract" => {
                        let point = op.operands(cx)[1..].iter().map(|&it| self.int(it) as i64);
                        return Some(Datum::Int(source().at(&Vec::from_iter(point))?.into()));
                    }
                    "dim" =>
                        return Some(Datum::Int(
                            source().shape[self.int(op.operand(cx, 1)) as usize].into()
                        )),
                    _ => {
                        let shape = op
                            .attribute(cx, "shape")?
                            .cast::<DenseI64ArrayAttr>(cx)?
                            .values(cx)
                            .to_vec();
                        let first =
                            op.attribute(cx, "first").and_then(|it| it.cast::<IntegerAttr>(cx));
                        let first = first.map_or(0, |it| it.wrapping_i64(cx));
                        let count: i64 = shape.iter().product();
                        Array { elements: (first..first + count).collect(), shape }
                    }
                },
            }
        );
        // A type that tells something false is undefined behaviour.
        let ty = op.result(cx, 0).ty(cx);
        let told = ty.cast::<ShapedType>(cx)?.shape(cx)?;
        let has_sizes =
            told.iter().zip(&array.shape).all(|(&told, &size)| told == size || told == DYNAMIC);
        let has_layout = ty
            .cast::<MemRefType>(cx)
            .is_none_or(|ty| array.is_empty() || array.lies_at(ty.strides_and_offset(cx).unwrap()));
        (has_sizes && has_layout).then_some(Datum::Array(array))
    }
}

/// Extends a chain of ops, and knows the true shape at its end.
struct Chain<'cx> {
    b: Builder<'cx>,
    rng: Rng,
    is_memref: bool,
    value: Value,
    shape: Vec<i64>,
    /// The values that were given for numbers, so that the same number is often the same value.
    given: Vec<(i64, Value)>,
}

fn array_type(b: &Builder<'_>, rng: &mut Rng, shape: &[i64], like: Option<MemRefType>) -> Type {
    let (shape, element) = (
        Vec::from_iter(shape.iter().map(|&size| if rng.bool() { size } else { DYNAMIC })),
        Type::index(b),
    );
    match like {
        Some(like) => *MemRefType::try_new(b, &shape, element, like.layout(b), None).unwrap(),
        None => *RankedTensorType::new(b, &shape, element),
    }
}

impl<'cx> Chain<'cx> {
    fn start(mut b: Builder<'cx>, mut rng: Rng, is_memref: bool) -> Self {
        let shape: Vec<_> =
            (0..rng.usize(1..4)).map(|_| rng.choice([1, 2, 3, 4, 6]).unwrap()).collect();
        let like = is_memref.then(|| MemRefType::new(&b, &[], Type::index(&b)));
        let mut state = b.state("test.array");
        state.set_attribute(&b, "shape", DenseI64ArrayAttr::new(&b, &shape));
        state.add_results([array_type(&b, &mut rng, &shape, like)]);
        let value = b.create(state).result(&b, 0);
        Self { b, rng, is_memref, value, shape, given: Vec::new() }
    }

    fn unknown(&mut self, number: i64) -> Value {
        if let Some(&(_, value)) = self.given.iter().find(|(given, _)| *given == number) {
            return value;
        }
        let (mut state, index) = (self.b.state("test.give"), Type::index(&self.b));
        state
            .set_attribute(&self.b, "value", IntegerAttr::new(&self.b, index, number))
            .add_results([index]);
        self.given.push((number, self.b.create(state).result(&self.b, 0)));
        self.unknown(number)
    }

    /// Each number as itself, as a constant or as an unknown value.
    fn mixed(&mut self, numbers: &[i64]) -> Vec<Mixed> {
        let index = Type::index(&self.b);
        let hide = |&number: &i64| match self.rng.u32(..4) {
            0 => self.unknown(number).into(),
            1 => arith::ConstantOp::build_integer(&mut self.b, index, number)
                .unwrap()
                .result(&self.b)
                .into(),
            _ => Mixed::Static(number),
        };
        numbers.iter().map(hide).collect()
    }

    fn cast(&mut self) -> Result<Operation> {
        let ty =
            array_type(&self.b, &mut self.rng, &self.shape, self.value.ty(&self.b).cast(&self.b));
        Ok(match self.is_memref {
            true => *memref::CastOp::build(&mut self.b, ty, self.value)?,
            false => *tensor::CastOp::build(&mut self.b, ty, self.value)?,
        })
    }

    fn collapse(&mut self) -> Result<Operation> {
        let dims = Vec::from_iter(0..self.shape.len() as i64);
        let groups: Vec<_> = dims.chunk_by(|_, _| self.rng.bool()).map(<[_]>::to_vec).collect();
        self.shape = groups
            .iter()
            .map(|group| group.iter().map(|&dim| self.shape[dim as usize]).product())
            .collect();
        Ok(match self.is_memref {
            true => *memref::CollapseShapeOp::build_groups(&mut self.b, self.value, &groups)?,
            false => *tensor::CollapseShapeOp::build_groups(&mut self.b, self.value, &groups)?,
        })
    }

    fn expand(&mut self) -> Result<Operation> {
        let told = self
            .value
            .ty(&self.b)
            .cast::<ShapedType>(&self.b)
            .unwrap()
            .shape(&self.b)
            .unwrap()
            .to_vec();
        let (mut groups, mut sizes) = (Vec::new(), Vec::new());
        for (size, told) in std::mem::take(&mut self.shape).into_iter().zip(told) {
            let factor = self
                .rng
                .choice(Vec::from_iter((1..=size).filter(|factor| size % factor == 0)))
                .unwrap();
            let parts = if self.rng.bool() { vec![size] } else { vec![factor, size / factor] };
            let mut mixed = parts.iter().copied().map(Mixed::Static).collect();
            while told == DYNAMIC && Mixed::split(Vec::as_slice(&mixed)).1.is_empty() {
                mixed = self.mixed(&parts);
            }
            groups.push(Vec::from_iter((sizes.len() as i64..).take(parts.len())));
            sizes.extend(mixed);
            self.shape.extend(parts);
        }
        Ok(match self.is_memref {
            true => *memref::ExpandShapeOp::build_sizes(&mut self.b, self.value, &groups, &sizes)?,
            false => *tensor::ExpandShapeOp::build_sizes(&mut self.b, self.value, &groups, &sizes)?,
        })
    }

    /// A slice of the array, and its true shape.
    fn any_slice(&mut self) -> (Slice, Vec<i64>) {
        let mut lists = [Vec::new(), Vec::new(), Vec::new()];
        for &size in &self.shape {
            let (offset, stride) =
                if self.rng.bool() { (0, 1) } else { (self.rng.i64(0..size), self.rng.i64(1..3)) };
            let most = (size - offset - 1) / stride + 1;
            let taken = if self.rng.bool() { most } else { self.rng.i64(1..=most) };
            lists
                .iter_mut()
                .zip([offset, taken, stride])
                .for_each(|(list, number)| list.push(number));
        }
        let [offsets, sizes, strides] = lists.each_ref().map(|list| self.mixed(list));
        (Slice { offsets, sizes, strides }, lists[1].clone())
    }

    fn slice(&mut self) -> Result<Operation> {
        let ((slice, shape), b) = (self.any_slice(), &mut self.b);
        let dropped: Vec<_> =
            slice.sizes.iter().map(|&size| size == Mixed::Static(1) && self.rng.bool()).collect();
        let kept = |shape: Vec<i64>| {
            Vec::from_iter(shape.into_iter().zip(&dropped).filter(|(_, it)| !**it).map(|it| it.0))
        };
        self.shape = kept(shape);
        if let Some(source) = self.value.ty(b).cast(b) {
            let ty = memref::SubViewOp::slice_type(b, source, &slice, &dropped).unwrap();
            return Ok(*memref::SubViewOp::build_slice_as(b, ty, self.value, &slice)?);
        }
        let ty = RankedTensorType::new(b, &kept(slice.shape()), Type::index(b));
        Ok(*tensor::ExtractSliceOp::build_slice_as(b, ty, self.value, &slice)?)
    }

    /// Copies a slice onto itself, or to the start of the array.
    fn insert(&mut self) -> Result<Operation> {
        let (from, _) = self.any_slice();
        let part =
            tensor::ExtractSliceOp::build_slice(&mut self.b, self.value, &from)?.result(&self.b);
        let to = if self.rng.bool() {
            from
        } else {
            Slice::contiguous(&self.mixed(&vec![0; self.shape.len()]), &from.sizes)
        };
        Ok(*tensor::InsertSliceOp::build_slice(&mut self.b, part, self.value, &to)?)
    }

    fn pad(&mut self) -> Result<Operation> {
        let sides = [(); 2].map(|()| {
            Vec::from_iter(self.shape.iter().map(|_| self.rng.choice([0, 0, 0, 1]).unwrap()))
        });
        self.shape
            .iter_mut()
            .enumerate()
            .for_each(|(dim, size)| *size += sides[0][dim] + sides[1][dim]);
        let ([low, high], padding) =
            (sides.map(|side| self.mixed(&side)), self.rng.choice([-1, -1, -2]).unwrap());
        let padding = self.unknown(padding);
        Ok(*tensor::PadOp::build_with_value(&mut self.b, self.value, &low, &high, padding)?)
    }

    /// It fails if a memref is to be collapsed across a gap.
    fn finish(mut self) -> Result {
        for _ in 0..4 {
            let steps =
                [Self::cast, Self::collapse, Self::expand, Self::slice, Self::insert, Self::pad];
            let step = steps[self.rng.usize(..if self.is_memref { 4 } else { 6 })];
            self.value = step(&mut self)?.result(&self.b, 0);
        }
        let mut seen = vec![self.value];
        for dim in 0..self.shape.len() {
            seen.push(match self.is_memref {
                true => memref::DimOp::build_at(&mut self.b, self.value, dim)?.result(&self.b),
                false => tensor::DimOp::build_at(&mut self.b, self.value, dim)?.result(&self.b),
            });
        }
        let mut state = self.b.state("test.see");
        state.add_operands(seen);
        self.b.create(state);
        Ok(())
    }
}

fn compare_chains(mut trial: Trial, is_memref: bool) -> usize {
    for seed in 0..1500 {
        let module = trial.parse("module {}");
        let end = InsertionPoint::End(module.region(&trial.cx, 0).entry_block(&trial.cx).unwrap());
        if Chain::start(Builder::at(&mut trial.cx, end), Rng::with_seed(seed), is_memref)
            .finish()
            .is_ok()
        {
            module
                .verify(&trial.cx)
                .unwrap_or_else(|error| panic!("{error}\n{}", module.display(&trial.cx)));
            trial.module(module);
        }
    }
    trial.compared
}

#[test]
fn tensors_keep_their_elements() {
    let compared = compare_chains(Trial::at(&[64]), false);
    assert!(compared > 1400, "{compared}");
}

#[test]
fn memrefs_keep_their_elements() {
    let compared = compare_chains(Trial::at(&[64]), true);
    assert!(compared > 1200, "{compared}");
}

#[test]
fn expanded_views_keep_their_elements() {
    let compared =
        compare_chains(Trial::of(opgen_runtime::lowering::ExpandStridedMetadata::default()), true);
    assert!(compared > 1200, "{compared}");
}
