//! Writes every function that a tree of ops stands for: with each choice of types, flags and constants.

use std::fmt::Write;

use super::meaning::{BF16, F32, F64, Ty};

#[derive(Clone, Debug)]
pub enum Shape {
    /// An op by its name, which is without `arith.` if it has that, and its operands.
    Op(String, Vec<Shape>),
    /// An argument of the function. Those of one name and type are the same.
    Variable(String),
    Constant,
    /// Any of these.
    Either(Vec<Shape>),
}

/// Counts through every sequence of choices, as an odometer does.
#[derive(Default)]
pub struct Choices {
    /// Each choice so far, and how many there are to make there.
    wheels: Vec<(usize, usize)>,
    next: usize,
}

impl Choices {
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        if self.next == self.wheels.len() {
            self.wheels.push((0, options.len()));
        }
        self.next += 1;
        options.get(self.wheels[self.next - 1].0).cloned()
    }

    pub fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some((choice, count)) = self.wheels.pop() {
            if choice + 1 < count {
                self.wheels.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}

const BIT: Ty = Ty::Int(1);
const FLOATS: [Ty; 3] = [BF16, F32, F64];
/// The wide ones are there to be rounded.
const CAST_INTEGERS: [Ty; 5] = [BIT, Ty::Int(2), Ty::Int(3), Ty::Int(4), Ty::Int(32)];

/// The ops that give and take the type of their one result, where that is an integer.
pub const INTEGER_OPS: &str = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori \
    shli shrsi shrui maxsi maxui minsi minui addui_extended mulsi_extended mului_extended";
pub const FLOAT_OPS: &str = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf";
pub const UNARY_OPS: &str = "negf extsi extui trunci extf truncf sitofp uitofp fptosi fptoui index_cast index_castui bitcast";

fn is_among(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|listed| listed == name)
}

/// The types that the op may take, if it is to give `to`.
fn operand_types(name: &str, to: Ty, own: &[Ty]) -> Vec<Ty> {
    let (is_float, is_integer) = (matches!(to, Ty::Float(_)), matches!(to, Ty::Int(_)));
    let from = |all: &[Ty], fits: &dyn Fn(Ty) -> bool| {
        all.iter().copied().filter(|&it| fits(it)).collect()
    };
    match name {
        "select" => vec![to],
        "negf" if is_float => vec![to],
        _ if is_among(if is_float { FLOAT_OPS } else { INTEGER_OPS }, name) => vec![to],
        "cmpi" if to == BIT => from(own, &|it| matches!(it, Ty::Int(_))),
        "cmpf" if to == BIT => vec![BF16],
        "extsi" | "extui" if is_integer => from(&CAST_INTEGERS, &|it| it.width() < to.width()),
        "trunci" if is_integer => from(&CAST_INTEGERS[..4], &|it| it.width() > to.width()),
        "extf" if is_float => from(&FLOATS, &|it| it.width() < to.width()),
        "truncf" if is_float => from(&FLOATS, &|it| it.width() > to.width()),
        "sitofp" | "uitofp" if is_float => vec![BIT, Ty::Int(3), Ty::Int(32)],
        "fptosi" | "fptoui" if is_integer => vec![BF16],
        "index_cast" | "index_castui" if is_integer => vec![Ty::Index],
        "index_cast" | "index_castui" if !is_float => CAST_INTEGERS.into(),
        "bitcast" if to.width() == 32 => vec![Ty::Int(32), F32],
        _ => Vec::new(),
    }
}

/// What may follow the operands.
fn modifiers(name: &str) -> &'static [&'static str] {
    match name {
        "addi" | "subi" | "muli" | "shli" | "trunci" => {
            &["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"]
        }
        "divsi" | "divui" | "shrsi" | "shrui" => &["", "exact"],
        "mulf" => &["", "fastmath<nnan>", "fastmath<nsz>", "fastmath<nnan,nsz>"],
        _ => &[""],
    }
}

fn predicates(name: &str) -> Vec<&'static str> {
    match name {
        "cmpi" => "eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge,",
        "cmpf" => {
            "false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true,"
        }
        _ => "",
    }
    .split(' ')
    .collect()
}

struct Writer<'a> {
    choices: &'a mut Choices,
    types: &'a [Ty],
    arguments: Vec<String>,
    body: String,
}

impl Writer<'_> {
    /// Writes the ops that make `shape` a value of type `ty`, if it can be one, and gives its name.
    fn value(&mut self, shape: &Shape, ty: Ty) -> Option<String> {
        let op = match shape {
            Shape::Variable(name) => {
                let argument = format!("%{name}_{ty}: {ty}");
                self.arguments.extend(Some(argument).filter(|it| !self.arguments.contains(it)));
                return Some(format!("%{name}_{ty}"));
            }
            Shape::Either(shapes) => {
                let shape = self.choices.pick(shapes)?;
                return self.value(&shape, ty);
            }
            Shape::Constant => {
                let bits = ty.bits(self.choices.pick(&ty.values())?);
                match ty {
                    Ty::Float(_) => format!(" = arith.constant {bits:#x} : {ty}"),
                    _ => format!(" = arith.constant {} : {ty}", ty.signed(bits)),
                }
            }
            Shape::Op(name, operands) => self.op(name, operands, ty)?,
        };
        let name = format!("%{}", self.body.len());
        writeln!(self.body, "  {name}{op}").unwrap();
        Some(name)
    }

    fn op(&mut self, name: &str, operands: &[Shape], to: Ty) -> Option<String> {
        let from = self.choices.pick(&operand_types(name, to, self.types))?;
        let (predicate, modifier) =
            (self.choices.pick(&predicates(name))?, self.choices.pick(modifiers(name))?);
        let mut values = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            values.push(
                self.value(operand, if name == "select" && index == 0 { BIT } else { from })?,
            );
        }
        let types = match name {
            "addui_extended" => format!("{from}, i1"),
            _ if name != "negf" && is_among(UNARY_OPS, name) => format!("{from} to {to}"),
            _ => from.to_string(),
        };
        let count = if name.ends_with("_extended") { ":2" } else { "" };
        Some(format!(
            "{count} = arith.{name} {predicate} {} {modifier} : {types}",
            values.join(", ")
        ))
    }

    fn function(mut self, shape: &Shape) -> Option<String> {
        let ty = self.choices.pick(self.types)?;
        let (mut results, mut types) = (self.value(shape, ty)?, ty.to_string());
        if let Shape::Op(name, _) = shape
            && name.ends_with("_extended")
            && self.choices.pick(&[false, true])?
        {
            let second = if name.starts_with("add") { BIT } else { ty };
            (results, types) = (format!("{results}#0, {results}#1"), format!("{ty}, {second}"));
        }
        let (arguments, body) = (self.arguments.join(", "), self.body);
        Some(format!(
            "func.func @f({arguments}) -> ({types}) {{\n{body}  return {results} : {types}\n}}"
        ))
    }
}

/// The text of each function that computes `shape`, and gives one of `types`.
pub fn functions(shape: &Shape, types: &[Ty]) -> Vec<String> {
    let (mut choices, mut all) = (Choices::default(), Vec::new());
    loop {
        let writer =
            Writer { choices: &mut choices, types, arguments: Vec::new(), body: String::new() };
        all.extend(writer.function(shape));
        if !choices.advance() {
            return all;
        }
    }
}
