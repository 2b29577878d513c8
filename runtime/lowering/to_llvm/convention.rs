//! How values are passed to functions and returned from them.

use super::descriptor::{self, Descriptor};
use super::library::call_function;
use super::room::{descriptor_bytes, reserve};
use crate::attributes::{ArrayAttr, BoolAttr, DictionaryAttr, TypeAttr};
use crate::conversion::TypeConverter;
use crate::dialects::llvm::{
    ExtractValueOp, InsertValueOp, LLVMFuncOp, LLVMFunctionType, LLVMPointerType, LLVMStructType,
    LLVMVoidType, MemcpyOp, PoisonOp,
};
use crate::rewrite::{Match, Rewriter, require};
use crate::types::{BaseMemRefType, FunctionType, MemRefType, TupleType};
use crate::{Context, Operation, Result, Type, Value};

/// How one parameter or result crosses a call.
pub(super) enum Passing {
    /// As the values that it is converted to.
    Plain(Vec<Type>),
    /// A memref, as a descriptor of this type. A parameter is taken apart into its scalars.
    Descriptor { ty: Type, is_ranked: bool },
    /// A memref, as the pointer to its data.
    Bare { memref: MemRefType, pointer: Type },
}

impl Passing {
    fn of(cx: &Context, types: &TypeConverter, ty: Type, is_bare: bool) -> Match<Self> {
        let Some(memref) = ty.cast::<BaseMemRefType>(cx) else {
            return Ok(Self::Plain(types.convert_all(cx, [ty])?));
        };
        let (converted, ranked) = (types.convert(cx, ty)?, ty.cast::<MemRefType>(cx));
        if !is_bare {
            return Ok(Self::Descriptor { ty: converted, is_ranked: ranked.is_some() });
        }
        let fitting = ranked.filter(|_| descriptor::fits_bare_pointer(cx, memref));
        let memref = fitting
            .ok_or_else(|| format!("a bare pointer cannot stand for '{}'", ty.display(cx)))?;
        let pointer = descriptor::field_types(cx, converted).first().copied();
        Ok(Self::Bare { memref, pointer: pointer.ok_or("a memref does not become a descriptor")? })
    }

    /// The number of values that it is inside a function.
    pub fn count(&self) -> usize {
        if let Self::Plain(types) = self { types.len() } else { 1 }
    }

    pub fn parameter_types(&self, cx: &Context) -> Vec<Type> {
        if let Self::Descriptor { ty, .. } = self {
            descriptor::field_types(cx, *ty)
        } else {
            self.result_types()
        }
    }

    fn result_types(&self) -> Vec<Type> {
        match self {
            Self::Plain(types) => types.clone(),
            Self::Descriptor { ty, .. } | Self::Bare { pointer: ty, .. } => vec![*ty],
        }
    }

    /// The arguments that stand for these converted `values`.
    pub fn send(&self, rw: &mut Rewriter<'_>, values: &[Value]) -> Match<Vec<Value>> {
        Ok(match self {
            Self::Plain(_) => values.to_vec(),
            Self::Descriptor { .. } => descriptor::unpack(rw, values[0])?,
            Self::Bare { .. } => vec![Descriptor(values[0]).aligned(rw)?],
        })
    }

    /// The converted values that these `arguments` stand for.
    pub fn receive(
        &self,
        rw: &mut Rewriter<'_>,
        index: Type,
        arguments: &[Value],
    ) -> Match<Vec<Value>> {
        Ok(match *self {
            Self::Plain(_) => arguments.to_vec(),
            Self::Descriptor { ty, .. } => vec![descriptor::pack(rw, ty, arguments)?],
            Self::Bare { memref, .. } => {
                vec![descriptor::from_bare_pointer(rw, memref, index, arguments[0])?]
            }
        })
    }
}

/// What decides a signature, beside its types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Convention {
    pub is_bare: bool,
    is_variadic: bool,
}

impl Convention {
    /// The attributes of `function`, if that is known, choose one of its own.
    pub fn of(cx: &Context, function: Option<Operation>, bare_pointers: bool) -> Self {
        let is_marked = |function: Operation| function.attribute(cx, "llvm.bareptr").is_some();
        Self {
            is_bare: bare_pointers || function.is_some_and(is_marked),
            is_variadic: function.is_some_and(|it| is_variadic(cx, it)),
        }
    }
}

/// A builtin signature, as LLVM has it.
pub(super) struct Signature {
    pub inputs: Vec<Passing>,
    pub results: Vec<Passing>,
    pub lowered: LLVMFunctionType,
    index: Type,
}

impl Signature {
    pub fn of(
        cx: &Context,
        types: &TypeConverter,
        ty: FunctionType,
        Convention { is_bare, is_variadic }: Convention,
    ) -> Match<Self> {
        let passing = |list: &[Type]| {
            list.iter().map(|&ty| Passing::of(cx, types, ty, is_bare)).collect::<Match<Vec<_>>>()
        };
        let (inputs, results) = (passing(ty.inputs(cx))?, passing(ty.results(cx))?);
        let params: Vec<_> = inputs.iter().flat_map(|input| input.parameter_types(cx)).collect();
        let result = match results.iter().flat_map(Passing::result_types).collect::<Vec<_>>()[..] {
            [] => *LLVMVoidType::new(cx),
            [only] if only.is::<LLVMVoidType>(cx) => return Err("no value is '!llvm.void'".into()),
            [only] => only,
            ref all => *LLVMStructType::try_new(cx, None, Some(TupleType::new(cx, all)), false)?,
        };
        let lowered = LLVMFunctionType::try_new(cx, result, &params, is_variadic)?;
        Ok(Self { inputs, results, lowered, index: types.convert(cx, Type::index(cx))? })
    }

    /// The arguments of a call whose converted operands are `values`.
    pub fn arguments(&self, rw: &mut Rewriter<'_>, mut values: &[Value]) -> Match<Vec<Value>> {
        let mut arguments = Vec::new();
        for input in &self.inputs {
            arguments.extend(input.send(rw, take(&mut values, input.count())?)?);
        }
        Ok(arguments)
    }

    /// The converted values of each input, from the function's `parameters`.
    pub fn received(
        &self,
        rw: &mut Rewriter<'_>,
        mut parameters: &[Value],
    ) -> Match<Vec<Vec<Value>>> {
        let receive = |input: &Passing| {
            let own = take(&mut parameters, input.parameter_types(rw).len())?;
            input.receive(rw, self.index, own)
        };
        self.inputs.iter().map(receive).collect()
    }

    /// What the op `at` returns for these converted `values`.
    pub fn returned(
        &self,
        rw: &mut Rewriter<'_>,
        at: Operation,
        mut values: &[Value],
    ) -> Match<Option<Value>> {
        let mut fields = Vec::new();
        for result in &self.results {
            let own = take(&mut values, result.count())?;
            match result {
                Passing::Descriptor { is_ranked: true, .. } => fields.push(own[0]),
                Passing::Descriptor { .. } => fields.push(move_to_heap(rw, at, own[0])?),
                _ => fields.extend(result.send(rw, own)?),
            }
        }
        if fields.len() < 2 {
            return Ok(fields.pop());
        }
        let ty = self.lowered.return_type(rw);
        let mut packed = PoisonOp::build(rw, ty)?.res(rw);
        for (position, field) in (0..).zip(fields) {
            packed = InsertValueOp::build(rw, packed, field, &[position])?.res(rw);
        }
        Ok(Some(packed))
    }

    /// The converted results of the call `at`, which has `returned` this.
    pub fn results(
        &self,
        rw: &mut Rewriter<'_>,
        at: Operation,
        returned: Option<Value>,
    ) -> Match<Vec<Value>> {
        let (count, mut fields) =
            (self.results.iter().map(Passing::count).sum::<usize>(), Vec::from_iter(returned));
        if let (Some(packed), 2..) = (returned, count) {
            let field = |position| Ok(ExtractValueOp::build_at(rw, packed, &[position])?.res(rw));
            fields = (0..count as i64).map(field).collect::<Match<_>>()?;
        }
        let (mut fields, mut values) = (&fields[..], Vec::new());
        for result in &self.results {
            let own = take(&mut fields, result.count())?;
            match result {
                Passing::Descriptor { is_ranked: true, .. } => values.push(own[0]),
                Passing::Descriptor { .. } => values.push(move_to_stack(rw, at, own[0])?),
                _ => values.extend(result.receive(rw, self.index, own)?),
            }
        }
        Ok(values)
    }

    /// Sets the attributes of the arguments and the result of `new` from those of `old`, a function or a call. Those of a
    /// value that becomes several are about none of them, and are dropped.
    pub fn pass_on_attributes(
        &self,
        cx: &mut Context,
        types: &TypeConverter,
        old: Operation,
        new: Operation,
    ) -> Match {
        let mut spread = Vec::new();
        for (input, attributes) in self.inputs.iter().zip(listed(cx, old, "arg_attrs")) {
            match input.parameter_types(cx).len() {
                1 => spread.push(with_converted_types(cx, types, attributes)?),
                count => spread.resize(spread.len() + count, DictionaryAttr::new(cx, &[])),
            }
        }
        set_listed(cx, new, "arg_attrs", &spread);
        if matches!(&self.results[..], [only] if only.count() == 1) {
            set_listed(cx, new, "res_attrs", &listed(cx, old, "res_attrs"));
        }
        Ok(())
    }
}

/// An unranked memref whose descriptor has been copied to what `room` gives for its size, and where that was.
fn relocate(
    rw: &mut Rewriter<'_>,
    unranked: Value,
    room: impl FnOnce(&mut Rewriter<'_>, Value) -> Result<Value>,
) -> Result<(Value, Value)> {
    let pair = Descriptor(unranked);
    let [rank, old] = [pair.field(rw, &[0])?, pair.field(rw, &[1])?];
    let bytes = descriptor_bytes(rw, old.ty(rw), rank)?;
    let new = room(rw, bytes)?;
    MemcpyOp::build(rw, new, old, bytes, false)?;
    Ok((descriptor::pack(rw, unranked.ty(rw), &[rank, new])?, old))
}

/// A copy of an unranked memref whose descriptor is on the heap, so that the function around `at` can return it.
fn move_to_heap(rw: &mut Rewriter<'_>, at: Operation, unranked: Value) -> Result<Value> {
    let pointer = *LLVMPointerType::generic(rw);
    let malloc = |rw: &mut Rewriter<'_>, bytes| {
        Ok(call_function(rw, at, "malloc", &[bytes], Some(pointer))?.result(rw, 0))
    };
    Ok(relocate(rw, unranked, malloc)?.0)
}

/// A copy on the stack of an unranked memref that a call has returned. The one on the heap is freed.
fn move_to_stack(rw: &mut Rewriter<'_>, at: Operation, unranked: Value) -> Result<Value> {
    let (copy, old) = relocate(rw, unranked, reserve)?;
    call_function(rw, at, "free", &[old], None)?;
    Ok(copy)
}

pub(super) fn take<'v>(values: &mut &'v [Value], count: usize) -> Match<&'v [Value]> {
    require(count <= values.len(), "its values do not fit the signature")?;
    let (first, rest) = values.split_at(count);
    *values = rest;
    Ok(first)
}

fn is_variadic(cx: &Context, function: Operation) -> bool {
    let marked = function.attribute(cx, "func.varargs").and_then(|it| it.cast::<BoolAttr>(cx));
    marked.is_some_and(|it| it.value(cx))
        || function.cast::<LLVMFuncOp>(cx).is_some_and(|it| it.function_type(cx).var_arg(cx))
}

/// The dictionaries in the array `name`.
pub(super) fn listed(cx: &Context, op: Operation, name: &str) -> Vec<DictionaryAttr> {
    let array = op.attribute(cx, name).and_then(|it| it.cast::<ArrayAttr>(cx));
    array.iter().flat_map(|array| array.values(cx)).filter_map(|it| it.cast(cx)).collect()
}

pub(super) fn set_listed(
    cx: &mut Context,
    op: Operation,
    name: &str,
    dictionaries: &[DictionaryAttr],
) {
    if dictionaries.iter().any(|it| !it.entries(cx).is_empty()) {
        let array =
            ArrayAttr::new(cx, &dictionaries.iter().map(|&it| it.into()).collect::<Vec<_>>());
        op.set_attribute(cx, name, array);
    }
}

/// Converts the types that `llvm.byval` and its like name.
fn with_converted_types(
    cx: &Context,
    types: &TypeConverter,
    attributes: DictionaryAttr,
) -> Match<DictionaryAttr> {
    let mut entries = attributes.entries(cx).to_vec();
    for entry in entries.iter_mut().filter(|entry| entry.name.as_str(cx).starts_with("llvm.")) {
        if let Some(ty) = entry.value.cast::<TypeAttr>(cx) {
            entry.value = TypeAttr::new(cx, types.convert(cx, ty.value(cx))?).into();
        }
    }
    Ok(DictionaryAttr::new(cx, &entries))
}
