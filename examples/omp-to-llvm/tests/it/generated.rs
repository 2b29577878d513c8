//! Programs that try every combination of a few ops, types and operands.

use crate::running::compare;

#[derive(Default)]
struct Program {
    functions: String,
    calls: String,
    count: usize,
}

impl Program {
    /// Adds a function of `%x0`, `%x1` and so on, and calls it with each list of constants.
    fn add(&mut self, ty: &str, body: &str, inputs: &[Vec<&str>]) {
        self.count += 1;
        let (name, arity) = (format!("f{}", self.count), inputs[0].len());
        let list =
            |item: &dyn Fn(usize) -> String| (0..arity).map(item).collect::<Vec<_>>().join(", ");
        let parameters = list(&|i| format!("%x{i}: {ty}"));
        self.functions += &format!("func.func @{name}({parameters}) {{\n{body}\nreturn\n}}\n");
        for (call, constants) in inputs.iter().enumerate() {
            for (i, constant) in constants.iter().enumerate() {
                self.calls += &format!("%{name}_{call}_{i} = arith.constant {constant} : {ty}\n");
            }
            let (arguments, types) =
                (list(&|i| format!("%{name}_{call}_{i}")), list(&|_| ty.into()));
            self.calls += &format!("call @{name}({arguments}) : ({types}) -> ()\n");
        }
    }

    fn compare(self, name: &str) {
        let head = "func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {";
        compare(name, &format!("{}{head}\n{}return\n}}\n", self.functions, self.calls));
    }
}

/// Every list that takes one constant from each of `choices`.
fn product<'a>(choices: &[&'a str]) -> Vec<Vec<&'a str>> {
    choices.iter().fold(vec![Vec::new()], |lists, choice| {
        let longer = |list: &Vec<&'a str>| -> Vec<_> {
            choice.split(' ').map(|constant| [list, &[constant][..]].concat()).collect()
        };
        lists.iter().flat_map(longer).collect()
    })
}

/// Defines `%NAME_wide`, which is `%NAME` as an `i64` or an `f64`.
fn widen(name: &str, ty: &str) -> String {
    let (op, wide) = match ty {
        "i64" | "f64" => ("bitcast", ty),
        "index" => ("index_cast", "i64"),
        "i128" => ("trunci", "i64"),
        "f32" | "f16" => ("extf", "f64"),
        "f80" => ("truncf", "f64"),
        _ => ("extsi", "i64"),
    };
    format!("%{name}_wide = arith.{op} %{name} : {ty} to {wide}\n")
}

fn print(name: &str, ty: &str) -> String {
    let (function, wide) =
        if ty.starts_with('f') { ("print_float", "f64") } else { ("print", "i64") };
    format!("\n{}call @{function}(%{name}_wide) : ({wide}) -> ()\n", widen(name, ty))
}

#[test]
#[ignore = "needs LLVM 22"]
fn integer_arithmetic() {
    let mut program = Program::default();
    for ty in ["i8", "i64", "index", "i128"] {
        let (pairs, result) = (product(&["-127 -7 -6 0 2 7 127", "-3 -1 2 7"]), print("r", ty));
        let ops = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui maxsi maxui \
                   minsi minui andi ori xori";
        for op in ops.split(' ') {
            program.add(ty, &format!("%r = arith.{op} %x0, %x1 : {ty}{result}"), &pairs);
        }
        for op in ["shli", "shrsi", "shrui"] {
            let body = format!("%r = arith.{op} %x0, %x1 : {ty}{result}");
            program.add(ty, &body, &product(&["-100 5", "0 1 7"]));
        }
        for op in
            ["addi %x0, %x1 overflow<nsw, nuw>", "divsi %x0, %x1 exact", "shrui %x0, %x1 exact"]
        {
            program.add(ty, &format!("%r = arith.{op} : {ty}{result}"), &[vec!["12", "2"]]);
        }
        for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split(' ') {
            let body = format!(
                "%c = arith.cmpi {predicate}, %x0, %x1 : {ty}\n%r = arith.select %c, %x0, %x1 : {ty}"
            );
            program.add(ty, &(body + &result + &print("c", "i1")), &product(&["-1 2", "-1 2"]));
        }
        // MLIR cannot lower these on `index`.
        if ty != "index" {
            for op in ["mulsi_extended", "mului_extended"] {
                let body = format!("%r, %high = arith.{op} %x0, %x1 : {ty}{result}");
                program.add(ty, &(body + &print("high", ty)), &pairs);
            }
            let body = format!("%r, %carry = arith.addui_extended %x0, %x1 : {ty}, i1{result}");
            program.add(ty, &(body + &print("carry", "i1")), &pairs);
        }
    }
    program.compare("integers");
}

#[test]
#[ignore = "needs LLVM 22"]
fn float_arithmetic() {
    let mut program = Program::default();
    for (ty, values) in [
        ("f32", "-2.5 0.1 0.0 0x7F800000 0x7FC00000"),
        ("f64", "-2.5 0.1 0.0 1.0e300 0x7FF8000000000000"),
    ] {
        let (pairs, result) = (product(&[values, values]), print("r", ty));
        for op in "addf subf mulf divf remf maximumf minimumf maxnumf minnumf".split(' ') {
            program.add(ty, &format!("%r = arith.{op} %x0, %x1 : {ty}{result}"), &pairs);
            let body = format!("%r = arith.{op} %x0, %x1 fastmath<nnan,nsz> : {ty}{result}");
            program.add(ty, &body, &[vec!["7.5", "2.0"]]);
        }
        program.add(ty, &format!("%r = arith.negf %x0 : {ty}{result}"), &product(&[values]));
        for predicate in
            "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(' ')
        {
            let body = format!("%r = arith.cmpf {predicate}, %x0, %x1 : {ty}");
            program.add(ty, &(body + &print("r", "i1")), &pairs);
        }
    }
    program.compare("floats");
}

#[test]
#[ignore = "needs LLVM 22"]
fn conversions() {
    let mut program = Program::default();
    for (op, from, to, values) in [
        ("extsi %x0", "i8", "i32", "-3 5"),
        ("extui %x0", "i8", "i32", "-3 5"),
        ("trunci %x0", "i64", "i8", "-3 200 1000"),
        ("trunci %x0 overflow<nsw>", "i64", "i8", "-3"),
        ("index_cast %x0", "i8", "index", "-3 5"),
        ("index_castui %x0", "i8", "index", "-3 5"),
        ("index_castui %x0", "index", "i16", "-3 70000"),
        ("sitofp %x0", "i32", "f32", "-3 16777217"),
        ("uitofp %x0", "i32", "f64", "-3 5"),
        ("fptosi %x0", "f64", "i32", "-3.9 5.5"),
        ("fptoui %x0", "f32", "i8", "200.5"),
        ("bitcast %x0", "f32", "i32", "-0.0 0.1 0x7FA00001"),
        ("extf %x0", "f32", "f64", "0.1"),
        ("extf %x0", "f16", "f32", "0.1"),
        ("truncf %x0", "f64", "f32", "0.1 1.0e300"),
        ("truncf %x0", "f80", "f32", "0.1 -2.0"),
        ("truncf %x0 to_nearest_even", "f64", "f32", "0.1"),
    ] {
        let body = format!("%r = arith.{op} : {from} to {to}") + &print("r", to);
        program.add(from, &body, &product(&[values]));
    }
    program.compare("conversions");
}

/// A nest from `%x0` to `%x1` by `%x2`, around one from `%x1` to `%x0` by `%x3` if there are two.
/// It prints a sum that depends on which thread ran which iteration.
fn nest(ty: &str, clause: &str, header: &str) -> String {
    let j = if header.contains("%j") {
        widen("j", ty)
    } else {
        "%j_wide = arith.constant 0 : i64".into()
    };
    let i = widen("i", ty);
    format!(
        "%sum = call @acquire() : () -> !llvm.ptr
         %k = arith.constant 1009 : i64
         omp.parallel {{
           omp.wsloop {clause} reduction(@plus %sum -> %copy : !llvm.ptr) {{
             omp.loop_nest {header} {{
               {i}{j}
               %thread = func.call @thread() : () -> i64
               %0 = arith.muli %i_wide, %k : i64
               %1 = arith.addi %0, %j_wide : i64
               %2 = arith.muli %1, %k : i64
               %3 = arith.addi %2, %thread : i64
               %4 = arith.muli %3, %3 : i64
               %5 = arith.addi %4, %k : i64
               func.call @increase(%copy, %5) : (!llvm.ptr, i64) -> ()
               omp.yield
             }}
           }}
           omp.terminator
         }}
         call @show(%sum) : (!llvm.ptr) -> ()"
    )
}

#[test]
#[ignore = "needs LLVM 22"]
fn loops() {
    let mut program = Program::default();
    for (ty, end) in [("i32", ""), ("i64", "inclusive"), ("index", "")] {
        let header = format!("(%i) : {ty} = (%x0) to (%x1) {end} step (%x2)");
        let bounds = product(&["-9 0 12", "-9 1 12", "-100 -3 -1 1 7 100"]);
        program.add(ty, &nest(ty, "", &header), &bounds);
        let chunked = nest(ty, &format!("schedule(static = %x3 : {ty})"), &header);
        program.add(ty, &chunked, &product(&["0", "2 30", "1 2", "1 4 50"]));

        let bounds = product(&["-2 9", "4", "-2 3", "-1 2"]);
        for (clause, collapse) in [("schedule(static)", ""), ("nowait", "collapse(2)")] {
            let header = format!(
                "(%i, %j) : {ty} = (%x0, %x1) to (%x1, %x0) {end} step (%x2, %x3) {collapse}"
            );
            program.add(ty, &nest(ty, clause, &header), &bounds);
        }
        let header = format!(
            "(%i, %j, %l) : {ty} = (%x0, %x1, %x0) to (%x1, %x0, %x1) {end} step (%x2, %x3, %x2)"
        );
        for collapse in ["collapse(2)", "collapse(3)"] {
            program.add(ty, &nest(ty, "", &format!("{header} {collapse}")), &bounds);
        }
    }
    program.compare("loops");
}
