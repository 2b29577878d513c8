//! Reading and making descriptors while one op is lowered.

use crate::conversion::Converted;
use crate::dialects::llvm::{
    AddOp, AddrSpaceCastOp, AllocaOp, ConstantOp, GEPNoWrapFlags, GEPOp, LLVMPointerType, LoadOp,
    MulOp, StoreOp,
};
use crate::indices::Mixed;
use crate::lowering::call_function;
use crate::lowering::descriptor::{self, Descriptor};
use crate::rewrite::{Match, Rewriter, require};
use crate::types::{BaseMemRefType, MemRefType, ShapedType};
use crate::{Block, InsertionPoint, Operation, Trait, Type, Value};

pub const DYNAMIC: i64 = ShapedType::DYNAMIC;

pub struct Emitter<'a, 'cx> {
    pub b: &'a mut Rewriter<'cx>,
    pub op: Operation,
    new: &'a Converted<'a>,
    /// The integer type of an index.
    pub index: Type,
    can_declare: bool,
}

/// An operand that is a ranked memref.
pub struct Ranked {
    pub ty: MemRefType,
    pub descriptor: Descriptor,
    /// What the type tells of the strides and the offset.
    strides: Vec<i64>,
    offset: i64,
}

/// All that a ranked descriptor holds. The numbers are converted values, or are static.
pub struct Parts {
    /// The allocated pointer, and the aligned one.
    pub pointers: [Value; 2],
    pub offset: Mixed,
    pub sizes: Vec<Mixed>,
    pub strides: Vec<Mixed>,
}

impl<'a, 'cx> Emitter<'a, 'cx> {
    pub fn new(
        b: &'a mut Rewriter<'cx>,
        op: Operation,
        new: &'a Converted<'a>,
        index: Type,
        can_declare: bool,
    ) -> Match<Self> {
        require(new.all().len() == op.operands(b).len(), "an operand became several")?;
        Ok(Self { b, op, new, index, can_declare })
    }

    /// Calls the function `name`, which is declared if need be.
    pub fn call(
        &mut self,
        name: &str,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Match<Operation> {
        self.require_module()?;
        Ok(call_function(self.b, self.op, name, arguments, result)?)
    }

    pub fn require_module(&self) -> Match {
        require(
            self.can_declare,
            "it calls a function, which only a pass on the module may declare",
        )
    }

    pub fn convert(&self, ty: impl Into<Type>) -> Match<Type> {
        self.new.types().convert(self.b, ty.into())
    }

    /// What an operand of the op has become.
    pub fn value(&self, operand: Value) -> Value {
        self.new[operand]
    }

    pub fn values(&self, operands: &[Value]) -> Vec<Value> {
        self.new[operands].to_vec()
    }

    /// A list of numbers and operands, with what those have become.
    pub fn mixed(&self, list: &[Mixed]) -> Vec<Mixed> {
        list.iter().map(|&it| it.value().map_or(it, |operand| self.value(operand).into())).collect()
    }

    pub fn number(&mut self, number: impl Into<Mixed>) -> Match<Value> {
        match number.into() {
            Mixed::Static(number) => Ok(ConstantOp::integer(self.b, self.index, number)?),
            Mixed::Dynamic(value) => Ok(value),
        }
    }

    pub fn add(&mut self, a: Mixed, b: Mixed) -> Match<Mixed> {
        Ok(match (a, b) {
            (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
            _ => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                AddOp::build(self.b, a, b)?.res(self.b).into()
            }
        })
    }

    pub fn multiply(&mut self, a: Mixed, b: Mixed) -> Match<Mixed> {
        Ok(match (a, b, ShapedType::multiply_sizes(a.number(), b.number())) {
            (Mixed::Static(1), other, _) | (other, Mixed::Static(1), _) => other,
            (_, _, DYNAMIC) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                MulOp::build(self.b, a, b)?.res(self.b).into()
            }
            (_, _, product) => product.into(),
        })
    }

    /// The strides of contiguous elements of these sizes, and how many there are.
    pub fn row_major(&mut self, sizes: &[Mixed]) -> Match<(Vec<Mixed>, Mixed)> {
        let (mut strides, mut count) = (sizes.to_vec(), Mixed::Static(1));
        for stride in strides.iter_mut().rev() {
            let size = std::mem::replace(stride, count);
            count = self.multiply(count, size)?;
        }
        Ok((strides, count))
    }

    pub fn ranked(&self, operand: Value) -> Match<Ranked> {
        let ty: MemRefType = operand.ty(self.b).cast(self.b).ok_or("the memref is unranked")?;
        let (strides, offset) = ty.strides_and_offset(self.b).ok_or("the layout has no strides")?;
        Ok(Ranked { ty, descriptor: Descriptor(self.value(operand)), strides, offset })
    }

    fn known(&mut self, number: i64, memref: &Ranked, position: &[i64]) -> Match<Mixed> {
        Ok(if number == DYNAMIC {
            memref.descriptor.field(self.b, position)?.into()
        } else {
            number.into()
        })
    }

    pub fn sizes(&mut self, memref: &Ranked) -> Match<Vec<Mixed>> {
        let shape = memref.ty.shape(self.b).to_vec();
        (0..).zip(shape).map(|(dim, size)| self.known(size, memref, &[3, dim])).collect()
    }

    fn strides(&mut self, memref: &Ranked) -> Match<Vec<Mixed>> {
        (0..)
            .zip(&memref.strides)
            .map(|(dim, &stride)| self.known(stride, memref, &[4, dim]))
            .collect()
    }

    pub fn parts(&mut self, operand: Value) -> Match<Parts> {
        let memref = self.ranked(operand)?;
        let (pointers, offset) =
            (self.pointers(operand)?, self.known(memref.offset, &memref, &[2])?);
        Ok(Parts { pointers, offset, sizes: self.sizes(&memref)?, strides: self.strides(&memref)? })
    }

    pub fn pack(
        &mut self,
        ty: Type,
        Parts { pointers, offset, sizes, strides }: Parts,
    ) -> Match<Value> {
        let numbers =
            [offset].into_iter().chain(sizes).chain(strides).map(|number| self.number(number));
        let fields = [pointers.to_vec(), numbers.collect::<Match<_>>()?].concat();
        Ok(descriptor::pack(self.b, ty, &fields)?)
    }

    /// The descriptor for the op's one result.
    pub fn result(&mut self, parts: Parts) -> Match<Vec<Value>> {
        let ty = self.convert(self.op.result(self.b, 0).ty(self.b))?;
        Ok(vec![self.pack(ty, parts)?])
    }

    /// The address of the element of `operand` at the converted `indices`, or of its first if there are none.
    pub fn address(&mut self, operand: Value, indices: &[Value]) -> Match<Value> {
        let memref = self.ranked(operand)?;
        let (aligned, mut position) =
            (memref.descriptor.aligned(self.b)?, self.known(memref.offset, &memref, &[2])?);
        for ((dim, &stride), &index) in (0..).zip(&memref.strides).zip(indices) {
            let stride = self.known(stride, &memref, &[4, dim])?;
            let distance = self.multiply(index.into(), stride)?;
            position = self.add(position, distance)?;
        }
        if position == Mixed::Static(0) {
            return Ok(aligned);
        }
        let (element, position) =
            (self.convert(memref.ty.element_type(self.b))?, self.number(position)?);
        let address = GEPOp::build_indexed(self.b, element, aligned, &[position.into()])?;
        // A prefetch may be of any address. The position is not `nuw`, since a stride may be negative.
        if !self.op.is::<crate::dialects::memref::PrefetchOp>(self.b) && !indices.is_empty() {
            address.set_no_wrap_flags(self.b, GEPNoWrapFlags::INBOUNDS);
        }
        Ok(address.res(self.b))
    }

    pub fn pointer_type(&self, memref: Type) -> Match<Type> {
        let ty = memref
            .cast::<BaseMemRefType>(self.b)
            .and_then(|ty| descriptor::pointer_type(self.b, ty));
        Ok(ty.ok_or("the memory space is not a number")?)
    }

    pub fn generic_pointer(&self) -> Type {
        *LLVMPointerType::generic(self.b)
    }

    /// `pointer` in the address space of `ty`.
    pub fn in_space(&mut self, pointer: Value, ty: Type) -> Match<Value> {
        if pointer.ty(self.b) == ty {
            return Ok(pointer);
        }
        Ok(AddrSpaceCastOp::build(self.b, ty, pointer)?.res(self.b))
    }

    /// The rank of an unranked operand, and the address of its ranked descriptor.
    pub fn unranked(&mut self, operand: Value) -> Match<[Value; 2]> {
        let pair = Descriptor(self.value(operand));
        Ok([pair.field(self.b, &[0])?, pair.field(self.b, &[1])?])
    }

    /// The address of a field of the descriptor at `address`, whose pointers are of type `pointer`. The field 3 is the
    /// sizes followed by the strides, and `entry` is a position in those.
    pub fn field_address(
        &mut self,
        address: Value,
        pointer: Type,
        field: i32,
        entry: Option<Value>,
    ) -> Match<Value> {
        let layout = descriptor::ranked_type(self.b, pointer, self.index, 1);
        let indices: Vec<_> =
            [0.into(), field.into()].into_iter().chain(entry.map(Into::into)).collect();
        Ok(GEPOp::build_indexed(self.b, layout, address, &indices)?.res(self.b))
    }

    pub fn load(&mut self, ty: Type, address: Value) -> Match<Value> {
        Ok(LoadOp::build(self.b, ty, address)?.res(self.b))
    }

    /// The allocated and the aligned pointer of an operand, ranked or not.
    pub fn pointers(&mut self, operand: Value) -> Match<[Value; 2]> {
        if operand.ty(self.b).is::<MemRefType>(self.b) {
            let descriptor = Descriptor(self.value(operand));
            return Ok([descriptor.allocated(self.b)?, descriptor.aligned(self.b)?]);
        }
        let (pointer, [_, address]) =
            (self.pointer_type(operand.ty(self.b))?, self.unranked(operand)?);
        let second = self.field_address(address, pointer, 1, None)?;
        Ok([self.load(pointer, address)?, self.load(pointer, second)?])
    }

    /// The address of a copy of `value` on the stack. If it `is_brief`, each run of the op uses the same slot, so that a
    /// loop takes no more stack.
    pub fn spill(&mut self, value: Value, is_brief: bool) -> Match<Value> {
        let (pointer, ty) = (self.generic_pointer(), value.ty(self.b));
        let home = self.op.parent_block(self.b).filter(|it| is_brief && !it.is_entry(self.b));
        let slot = match home.and_then(|it| it.parent_region(self.b)?.entry_block(self.b)) {
            Some(entry) => {
                let b = &mut self.b.nested(InsertionPoint::Start(entry));
                let one = ConstantOp::integer(b, self.index, 1)?;
                AllocaOp::build(b, pointer, one, ty)?.res(b)
            }
            None => {
                let one = self.number(1)?;
                AllocaOp::build(self.b, pointer, one, ty)?.res(self.b)
            }
        };
        StoreOp::build(self.b, value, slot)?;
        Ok(slot)
    }

    /// The unranked descriptor of this rank, with the ranked one at `address`.
    pub fn pair(&mut self, rank: impl Into<Mixed>, address: Value) -> Match<Value> {
        let (rank, fields) = (self.number(rank)?, [self.index, address.ty(self.b)]);
        let ty = crate::dialects::llvm::LLVMStructType::literal(self.b, &fields);
        Ok(descriptor::pack(self.b, *ty, &[rank, address])?)
    }

    /// Splits the block before the op, and gives so many new blocks between the halves, and last the second half. The
    /// builder goes on at the end of the first.
    pub fn split<const N: usize>(&mut self) -> Match<([Block; N], Block)> {
        let parent = self.op.parent_op(self.b).ok_or("it is in no op")?;
        require(
            !parent.has_trait(self.b, Trait::SingleBlock),
            "it needs a loop, and its parent has room for one block",
        )?;
        let before = self.op.parent_block(self.b).ok_or("it is in no block")?;
        require(before.terminator(self.b).is_some(), "it needs a loop, and its block has no end")?;
        let after = before.split_before(self.b, self.op);
        let between = [(); N].map(|()| {
            let block = Block::new(self.b);
            block.move_before(self.b, after);
            block
        });
        self.b.set_insertion_point(InsertionPoint::End(before));
        Ok((between, after))
    }
}
