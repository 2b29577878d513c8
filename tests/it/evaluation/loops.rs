//! `affine`, on random nests of loops and chains of index computations.

use std::fmt::Write;

use fastrand::Rng;

use super::Trial;

struct Writer {
    rng: Rng,
    text: String,
    dims: Vec<String>,
    symbols: Vec<String>,
}

impl Writer {
    fn new(seed: u64) -> Self {
        let mut writer = Self {
            rng: Rng::with_seed(seed),
            text: String::new(),
            dims: Vec::new(),
            symbols: Vec::new(),
        };
        for _ in 0..3 {
            let number = writer.rng.i64(1..6);
            let symbol = writer.number(number);
            writer.symbols.push(symbol);
        }
        writer.dims = writer.symbols.clone();
        writer
    }

    fn define(&mut self, op: &str) -> String {
        let name = format!("%v{}", self.text.len());
        writeln!(self.text, "{name}{op}").unwrap();
        name
    }

    /// A value that is `number`, which passes may or may not know.
    fn number(&mut self, number: i64) -> String {
        match self.rng.bool() {
            true => self.define(&format!(" = arith.constant {number} : index")),
            false => self
                .define(&format!(" = \"test.give\"() {{value = {number} : index}} : () -> index")),
        }
    }

    fn see(&mut self, value: &str) {
        writeln!(self.text, "\"test.see\"({value}) : (index) -> ()").unwrap();
    }

    fn expr(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.rng.choice(["a", "a", "b", "b", "n", "1", "-3", "8"]).unwrap().into();
        }
        let (lhs, shallower) = (self.expr(depth - 1), self.rng.u32(..depth));
        let by = self.rng.choice(["2", "3", "4", "4", "8", "n"]).unwrap();
        match self.rng.choice(["+", "+", "-", "*", "floordiv", "ceildiv", "mod"]).unwrap() {
            op @ ("+" | "-") => format!("({lhs} {op} {})", self.expr(shallower)),
            op => format!("({lhs} {op} {by})"),
        }
    }

    fn operands(&mut self) -> String {
        // The newest values are the likeliest, so that chains form.
        let mut dim = || self.dims[self.dims.len() - 1 - self.rng.usize(..3)].clone();
        format!("({}, {})[{}]", dim(), dim(), self.rng.choice(&self.symbols).unwrap())
    }

    fn applied(&mut self, results: &str) -> String {
        format!("affine_map<(a, b)[n] -> ({results})>{}", self.operands())
    }

    fn block(&mut self, depth: u32) {
        let known = self.dims.len();
        for _ in 0..3 {
            let [first, second, plain] = [3, 1, 0].map(|depth| self.expr(depth));
            match self.rng.u32(..if depth == 0 { 3 } else { 6 }) {
                0 | 1 => {
                    let map = self.applied(&first);
                    let value = self.define(&format!(" = affine.apply {map}"));
                    self.see(&value);
                    self.dims.push(value);
                }
                2 => {
                    let (kind, map) = (
                        self.rng.choice(["min", "max"]).unwrap(),
                        self.applied(&format!("{first}, {second}, {plain}")),
                    );
                    let inner = self.define(&format!(" = affine.{kind} {map}"));
                    let (kind, other) =
                        (self.rng.choice(["min", "max"]).unwrap(), self.dims[known - 1].clone());
                    let outer = self.define(&format!(
                        " = affine.{kind} affine_map<(a, b) -> (a, b - 1)>({inner}, {other})"
                    ));
                    self.see(&outer);
                }
                3 => {
                    let (relation, operands) =
                        (self.rng.choice([">=", "=="]).unwrap(), self.operands());
                    writeln!(self.text, "affine.if affine_set<(a, b)[n] : ({second} {relation} {plain})>{operands} {{").unwrap();
                    self.block(depth - 1);
                    self.text += "}\n";
                }
                _ => self.for_loop(depth, &second),
            }
        }
        self.dims.truncate(known);
    }

    fn for_loop(&mut self, depth: u32, bound: &str) {
        let (start, end) =
            (self.rng.choice([0, 0, -2, 4]).unwrap(), self.rng.choice([1, 4, 4, 8, 9]).unwrap());
        let lower = match self.rng.u32(..4) {
            0 => format!("max {}", self.applied(&format!("{start}, {bound}"))),
            _ => start.to_string(),
        };
        let upper = match self.rng.u32(..4) {
            0 => format!("min {}", self.applied(&format!("{bound}, {end}"))),
            _ => end.to_string(),
        };
        let (counter, step) =
            (format!("%i{}", self.text.len()), self.rng.choice([1, 1, 2, 4]).unwrap());
        writeln!(self.text, "affine.for {counter} = {lower} to {upper} step {step} {{").unwrap();
        self.see(&counter);
        self.dims.push(counter);
        self.block(depth - 1);
        self.dims.pop();
        self.text += "}\n";
    }

    /// `(2, %n)`, with or without the first of `sizes`.
    fn basis(&mut self, sizes: &[i64]) -> String {
        let listed = sizes.iter().skip(self.rng.usize(..2)).map(|&size| match size {
            5 => self.symbols[0].clone(),
            _ if self.rng.u32(..8) == 0 => {
                self.define(&format!(" = arith.constant {size} : index"))
            }
            _ => size.to_string(),
        });
        format!("({})", listed.collect::<Vec<_>>().join(", "))
    }

    fn split(&mut self, position: &str, sizes: &[i64]) -> Vec<String> {
        let (basis, types) = (self.basis(sizes), vec!["index"; sizes.len()].join(", "));
        let name = self.define(&format!(
            ":{} = affine.delinearize_index {position} into {basis} : {types}",
            sizes.len()
        ));
        (0..sizes.len()).map(|at| format!("{name}#{at}")).collect()
    }

    fn join(&mut self, indices: &[String], sizes: &[i64]) -> String {
        let (basis, promise) = (self.basis(sizes), self.rng.choice(["", "disjoint"]).unwrap());
        self.define(&format!(
            " = affine.linearize_index {promise} [{}] by {basis} : index",
            indices.join(", ")
        ))
    }

    /// Splits a position, swaps some of the indices for others, joins them and splits them again.
    fn split_and_join(&mut self) {
        self.symbols[0] = self.define(" = \"test.give\"() {value = 5 : index} : () -> index");
        let size = |rng: &mut Rng| rng.choice([1, 2, 2, 4, 5]).unwrap();
        let mut sizes: Vec<_> = (0..self.rng.usize(2..5)).map(|_| size(&mut self.rng)).collect();
        let position = self.rng.i64(-1..sizes.iter().product::<i64>() + 2);
        let position = self.number(position);
        let mut indices = self.split(&position, &sizes);
        self.see(&indices[0].clone());
        for at in 0..sizes.len() {
            match self.rng.u32(..8) {
                0 => sizes[at] = size(&mut self.rng),
                1 | 2 => {
                    let index = self.rng.i64(0..=sizes[at]);
                    indices[at] = self.number(index);
                }
                _ => {}
            }
        }
        let joined = self.join(&indices, &sizes);
        if self.rng.bool() {
            let last = sizes.pop().unwrap();
            sizes.extend(if last == 4 { vec![2, 2] } else { vec![size(&mut self.rng)] });
        }
        for index in self.split(&joined, &sizes) {
            self.see(&index);
        }
    }
}

#[test]
fn maps_and_bounds_keep_their_values() {
    let mut trial = Trial::at(&[64]);
    for seed in 0..500 {
        let mut writer = Writer::new(seed);
        writer.for_loop(3, "n");
        trial.text(&writer.text);
    }
    assert!(trial.compared > 450, "{}", trial.compared);
}

#[test]
fn joining_and_splitting_indices_keeps_their_values() {
    let mut trial = Trial::at(&[64]);
    for seed in 0..2000 {
        let mut writer = Writer::new(seed);
        writer.split_and_join();
        trial.text(&writer.text);
    }
    assert!(trial.compared > 900, "{}", trial.compared);
}

#[test]
#[cfg(feature = "scf")]
fn lowered_loops_and_indices_keep_their_values() {
    let mut trial = Trial::of(opgen_runtime::lowering::LowerAffine::default());
    for seed in 0..300 {
        let [mut nest, mut chain] = [seed; 2].map(Writer::new);
        nest.for_loop(3, "n");
        chain.split_and_join();
        trial.text(&nest.text);
        trial.text(&chain.text);
    }
    assert!(trial.compared > 400, "{}", trial.compared);
}
