//! A function that is being written.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};

use super::{I1, Type, Value, list, types_of};

/// Instructions go to the end of the current block.
pub struct Function {
    pub name: String,
    pub is_internal: bool,
    pub is_never_inlined: bool,
    pub parameters: Vec<Value>,
    result: Type,
    /// The `alloca`s that open the function, so that a loop does not repeat them.
    slots: Vec<String>,
    blocks: Vec<Block>,
    current: Label,
    value_count: usize,
}

struct Block {
    parameters: Vec<Value>,
    /// Each jump to this block, with its arguments.
    incoming: Vec<(Label, Vec<Value>)>,
    instructions: Vec<String>,
}

/// Names a block. It displays as `%b3`.
#[derive(Clone, Copy)]
pub struct Label(usize);

/// How to read an integer.
#[derive(Clone, Copy)]
pub enum Sign {
    Signed,
    Unsigned,
}

/// The integers from `start` up to but not including `end`.
pub struct Range {
    pub start: Value,
    pub end: Value,
    pub step: Value,
    pub sign: Sign,
}

impl Range {
    /// With a step of 1, and no negative bounds.
    pub fn new(start: Value, end: Value) -> Self {
        Self { step: start.like(1), start, end, sign: Sign::Unsigned }
    }
}

/// A loop whose body is being written.
#[must_use]
pub struct Loop {
    pub counter: Value,
    /// What the previous iteration passed on, and after the loop its results.
    pub carried: Vec<Value>,
    step: Value,
    header: Label,
    exit: Label,
}

impl Function {
    pub fn new(name: String, parameters: &[Type], result: Type) -> Self {
        let mut function = Self {
            name,
            is_internal: true,
            is_never_inlined: false,
            parameters: Vec::new(),
            result,
            slots: Vec::new(),
            blocks: Vec::new(),
            current: Label(0),
            value_count: 0,
        };
        function.parameters = parameters.iter().map(|ty| function.fresh(ty.clone())).collect();
        function.block(&[]);
        function
    }

    /// A function that libomp calls with `N` pointers, and those pointers.
    pub fn callback<const N: usize>(name: String) -> (Self, [Value; N]) {
        let mut function = Self::new(name, &[], Type::Void);
        let parameters = std::array::from_fn(|_| function.fresh(Type::Ptr));
        function.parameters = parameters.to_vec();
        (function, parameters)
    }

    fn fresh(&mut self, ty: Type) -> Value {
        self.value_count += 1;
        Value { ty, name: format!("%v{}", self.value_count).into() }
    }

    /// Adds an instruction that has no result.
    pub fn perform(&mut self, instruction: impl Display) {
        self.blocks[self.current.0].instructions.push(instruction.to_string());
    }

    /// Adds an instruction that gives a `ty`.
    pub fn compute(&mut self, ty: Type, instruction: impl Display) -> Value {
        let result = self.fresh(ty);
        match result.ty {
            Type::Void => self.perform(instruction),
            _ => self.perform(format_args!("{} = {instruction}", result.name)),
        }
        result
    }
}

/// Values.
impl Function {
    pub fn binary(&mut self, opcode: &str, left: &Value, right: &Value) -> Value {
        self.compute(left.ty.clone(), format_args!("{opcode} {left}, {}", right.name))
    }

    pub fn compare(&mut self, opcode: &str, left: &Value, right: &Value) -> Value {
        self.compute(I1, format_args!("{opcode} {left}, {}", right.name))
    }

    pub fn select(&mut self, condition: &Value, yes: &Value, no: &Value) -> Value {
        self.compute(yes.ty.clone(), format_args!("select {condition}, {yes}, {no}"))
    }

    pub fn convert(&mut self, opcode: &str, value: &Value, ty: Type) -> Value {
        self.compute(ty.clone(), format_args!("{opcode} {value} to {ty}"))
    }

    /// Widens or narrows an integer, if it is not a `ty` already.
    pub fn resize(&mut self, value: &Value, sign: Sign, ty: Type) -> Value {
        match (value.ty.int_width().cmp(&ty.int_width()), sign) {
            (Ordering::Equal, _) => value.clone(),
            (Ordering::Greater, _) => self.convert("trunc", value, ty),
            (Ordering::Less, Sign::Signed) => self.convert("sext", value, ty),
            (Ordering::Less, Sign::Unsigned) => self.convert("zext", value, ty),
        }
    }

    /// Makes a struct of `fields`.
    pub fn pack(&mut self, fields: &[Value]) -> Value {
        let empty = Value::poison(Type::Struct(types_of(fields).into()));
        fields.iter().enumerate().fold(empty, |all, (index, field)| {
            self.compute(all.ty.clone(), format_args!("insertvalue {all}, {field}, {index}"))
        })
    }

    /// The fields of a struct, nothing for `void`, and any other value as it is.
    pub fn unpack(&mut self, value: Value) -> Vec<Value> {
        let field = |(index, ty): (usize, &Type)| {
            self.compute(ty.clone(), format_args!("extractvalue {value}, {index}"))
        };
        match &value.ty {
            Type::Struct(fields) => fields.iter().enumerate().map(field).collect(),
            Type::Void => Vec::new(),
            _ => vec![value],
        }
    }
}

/// Memory.
impl Function {
    /// Stack storage that is allocated once for each call of the function.
    pub fn slot(&mut self, allocation: impl Display) -> Value {
        let address = self.fresh(Type::Ptr);
        self.slots.push(format!("{} = alloca {allocation}", address.name));
        address
    }

    /// Puts `value` in a new slot, and gives its address.
    pub fn spill(&mut self, value: &Value) -> Value {
        let address = self.slot(&value.ty);
        self.store(value, &address);
        address
    }

    pub fn load(&mut self, ty: Type, address: &Value) -> Value {
        self.compute(ty.clone(), format_args!("load {ty}, {address}"))
    }

    pub fn store(&mut self, value: &Value, address: &Value) {
        self.perform(format_args!("store {value}, {address}"));
    }
}

/// Control flow.
impl Function {
    pub fn block(&mut self, parameters: &[Type]) -> Label {
        let parameters = parameters.iter().map(|ty| self.fresh(ty.clone())).collect();
        self.blocks.push(Block { parameters, incoming: Vec::new(), instructions: Vec::new() });
        Label(self.blocks.len() - 1)
    }

    /// Makes `block` the current one, and gives its parameters.
    pub fn enter(&mut self, block: Label) -> Vec<Value> {
        self.current = block;
        self.blocks[block.0].parameters.clone()
    }

    pub fn jump(&mut self, target: Label, arguments: Vec<Value>) {
        self.blocks[target.0].incoming.push((self.current, arguments));
        self.perform(format_args!("br label {target}"));
    }

    /// Branches to two new blocks, the first of them if `condition` holds.
    pub fn branch(&mut self, condition: &Value, weights: Option<&[i32]>) -> [Label; 2] {
        let [yes, no] = [self.block(&[]), self.block(&[])];
        let profile = weights.map_or_else(String::new, |weights| {
            format!(", !prof !{{!\"branch_weights\", {}}}", list(weights.iter().map(super::i32)))
        });
        self.perform(format_args!("br {condition}, label {yes}, label {no}{profile}"));
        [yes, no]
    }

    /// Branches to a new block for each constant in `cases`, and otherwise to `default`, which has
    /// no parameters.
    pub fn switch(&mut self, value: &Value, cases: &[Value], default: Label) -> Vec<Label> {
        let labels: Vec<_> = cases.iter().map(|_| self.block(&[])).collect();
        let arms = cases.iter().zip(&labels).map(|(case, label)| format!(" {case}, label {label}"));
        self.perform(format_args!(
            "switch {value}, label {default} [{} ]",
            arms.collect::<String>()
        ));
        labels
    }

    /// Starts the body of a loop over `range`, whose first iteration is given `carried`.
    pub fn begin_loop(&mut self, range: Range, carried: &[Value]) -> Loop {
        let first = [&[range.start], carried].concat();
        let header = self.block(&types_of(&first));
        self.jump(header, first);
        let mut carried = self.enter(header);
        let counter = carried.remove(0);
        let less = match range.sign {
            Sign::Signed => "icmp slt",
            Sign::Unsigned => "icmp ult",
        };
        let goes_on = self.compare(less, &counter, &range.end);
        let [body, exit] = self.branch(&goes_on, None);
        self.enter(body);
        Loop { counter, carried, step: range.step, header, exit }
    }

    /// Ends the body, which passes on `carried`, and gives what the last iteration passed on.
    pub fn end_loop(&mut self, ended: Loop, carried: &[Value]) -> Vec<Value> {
        let next = self.binary("add", &ended.counter, &ended.step);
        self.jump(ended.header, [&[next], carried].concat());
        self.enter(ended.exit);
        ended.carried
    }

    /// `flags` are fast-math flags, each after a space.
    pub fn call(
        &mut self,
        flags: &str,
        result: Type,
        callee: &Value,
        arguments: &[Value],
    ) -> Value {
        let (callee, arguments) = (&callee.name, list(arguments));
        self.compute(result.clone(), format_args!("call{flags} {result} {callee}({arguments})"))
    }

    /// Returns several results as a struct, as [`Type::returning`] says.
    pub fn ret(&mut self, results: &[Value]) {
        let result = match results {
            [] => return self.perform("ret void"),
            [only] => only.clone(),
            several => self.pack(several),
        };
        self.perform(format_args!("ret {result}"));
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "%b{}", self.0)
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, Value { ty, name }) in self.parameters.iter().enumerate() {
            let edges = self.incoming.iter();
            let edges = edges.map(|(from, values)| format!("[{}, {from}]", values[index].name));
            writeln!(f, "  {name} = phi {ty} {}", list(edges))?;
        }
        self.instructions.iter().try_for_each(|instruction| writeln!(f, "  {instruction}"))
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let linkage = if self.is_internal { " internal" } else { "" };
        let inlining = if self.is_never_inlined { " noinline" } else { "" };
        let (name, parameters) = (Value::global(&self.name).name, list(&self.parameters));
        writeln!(f, "define{linkage} {} {name}({parameters}){inlining} {{", self.result)?;
        for (index, block) in self.blocks.iter().enumerate() {
            writeln!(f, "b{index}:")?;
            if index == 0 {
                self.slots.iter().try_for_each(|slot| writeln!(f, "  {slot}"))?;
            }
            write!(f, "{block}")?;
        }
        writeln!(f, "}}")
    }
}
