//! Reads a program, and builds its IR on the way. There is no syntax tree.
//!
//! ```text
//! statement  = "fn" name "(" names ")" "=" expression ";" | "let" name "=" expression ";" | "print" expression ";"
//! expression = term { ("+" | "-") term }
//! term       = factor { ("*" | "/" | "@") factor }
//! factor     = "-" factor | atom { "'" }
//! atom       = number | "[" numbers { ";" numbers } "]" | name | name "(" expressions ")"
//!            | "range" "(" number ")" | "sum" "(" expression ")" | "(" expression ")"
//! ```

use std::collections::HashMap;
use std::fmt::Display;

use opgen_runtime::attributes::{DenseElementsAttr, FlatSymbolRefAttr, FloatAttr};
use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::dialects::{arith, func};
use opgen_runtime::text::Source;
use opgen_runtime::types::{FunctionType, RankedTensorType};
use opgen_runtime::{Builder, Context, Diagnostic, InsertionPoint, Location, Result, Type, Value};

use crate::lexer::{Kind, Token, tokens};
use crate::shapes::{UNKNOWN, grid_type};
use crate::{AddOp, DivOp, FlipOp, LiteralOp, MulOp, PrintOp, ProductOp, RangeOp, SubOp, SumOp};

/// The parser recurses, so it must stop before the stack does.
const MAX_DEPTH: usize = 200;

/// The statements of `source` as the function `main`, after the functions that it defines.
pub fn parse(cx: &mut Context, source: Source<'_>) -> Result<ModuleOp> {
    let tokens = tokens(cx, source)?;
    let module = ModuleOp::new(cx, tokens[0].location);
    let (top, status) = (module.body(cx), Type::integer(cx, 32));
    let (grid, signature) = (grid_type(cx, [UNKNOWN; 2]), FunctionType::new(cx, &[], &[status]));

    let mut b = Builder::at(cx, InsertionPoint::End(top));
    b.set_location(tokens[0].location);
    let (main, body) = func::FuncOp::build_with_body(&mut b, "main", signature)?;
    b.set_insertion_point(InsertionPoint::End(body));
    let (variables, functions) = Default::default();
    let mut p = Parser { tokens: &tokens, depth: 0, b, module, main, grid, variables, functions };
    while p.peek().kind != Kind::End {
        p.statement()?;
    }
    let success = arith::ConstantOp::build_integer(&mut p.b, status, 0)?.result(&p.b);
    func::ReturnOp::build(&mut p.b, &[success])?;
    Ok(module)
}

struct Parser<'a> {
    /// Those that are yet to be read.
    tokens: &'a [Token<'a>],
    depth: usize,
    b: Builder<'a>,
    module: ModuleOp,
    main: func::FuncOp,
    /// The type of every value: a grid of unknown shape.
    grid: Type,
    variables: HashMap<&'a str, Value>,
    functions: HashMap<&'a str, func::FuncOp>,
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Result {
        if self.eat("fn").is_some() {
            self.function()?;
        } else if self.eat("let").is_some() {
            let name = self.name()?;
            self.expect("=")?;
            let value = self.expression()?;
            self.variables.insert(name.text, value);
        } else if let Some(location) = self.eat("print") {
            let value = self.expression()?;
            PrintOp::build(self.at(location), value)?;
        } else {
            return Err(self.expected("`fn`, `let` or `print`"));
        }
        self.expect(";")
    }

    /// A function sees its parameters and the functions above it, so none is recursive.
    fn function(&mut self) -> Result {
        let name = self.name()?;
        if let Some(earlier) = self.functions.get(name.text) {
            let error = self.error(name, "is defined twice");
            return Err(error.with_note(&self.b, earlier.location(&self.b), "it is first here"));
        }
        let parameters = self.parenthesized(|p| p.list(",", Self::name))?;
        self.expect("=")?;

        let types = vec![self.grid; parameters.len()];
        let signature = FunctionType::new(&self.b, &types, &[self.grid]);
        let symbol = self.module.fresh_symbol_name(&self.b, name.text);
        let in_main = self.b.insertion_point().expect("the parser is in `main`");
        self.b.move_before(self.main);
        let (function, body) =
            func::FuncOp::build_with_body(self.at(name.location), &symbol, signature)?;
        function.set_sym_visibility(&mut self.b, Some("private"));

        let outer = std::mem::take(&mut self.variables);
        for (&parameter, &value) in parameters.iter().zip(body.arguments(&self.b)) {
            if self.variables.insert(parameter.text, value).is_some() {
                return Err(self.error(parameter, "is a parameter already"));
            }
        }
        self.b.set_insertion_point(InsertionPoint::End(body));
        let result = self.expression()?;
        func::ReturnOp::build(&mut self.b, &[result])?;
        self.b.set_insertion_point(in_main);
        self.variables = outer;
        self.functions.insert(name.text, function);
        Ok(())
    }

    fn expression(&mut self) -> Result<Value> {
        self.chain(&["+", "-"], |p| p.chain(&["*", "/", "@"], Self::factor))
    }

    /// Operands with any of `signs` between them, grouped from the left.
    fn chain(&mut self, signs: &[&str], operand: fn(&mut Self) -> Result<Value>) -> Result<Value> {
        let mut lhs = operand(self)?;
        while signs.contains(&self.peek().text) {
            let (sign, rhs, grid) = (self.next(), operand(self)?, self.grid);
            let b = self.at(sign.location);
            lhs = match sign.text {
                "+" => AddOp::build(b, grid, lhs, rhs)?.result(b),
                "-" => SubOp::build(b, grid, lhs, rhs)?.result(b),
                "*" => MulOp::build(b, grid, lhs, rhs)?.result(b),
                "/" => DivOp::build(b, grid, lhs, rhs)?.result(b),
                _ => ProductOp::build(b, grid, lhs, rhs)?.result(b),
            };
        }
        Ok(lhs)
    }

    fn factor(&mut self) -> Result<Value> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(self.peek(), format!("is nested more than {MAX_DEPTH} deep")));
        }
        let grid = self.grid;
        self.depth += 1;
        let mut value = match self.eat("-") {
            Some(location) => {
                let (input, sign) = (self.factor()?, self.literal(location, &[vec![-1.0]])?);
                MulOp::build(self.at(location), grid, input, sign)?.result(&self.b)
            }
            None => self.atom()?,
        };
        self.depth -= 1;
        while let Some(location) = self.eat("'") {
            value = FlipOp::build(self.at(location), grid, value)?.result(&self.b);
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Value> {
        let (Token { kind, text, location }, grid) = (self.peek(), self.grid);
        if kind == Kind::Name {
            let name = self.next();
            if self.peek().text == "(" { self.call(name) } else { self.variable(name) }
        } else if kind == Kind::Number {
            let number = self.number()?;
            self.literal(location, &[vec![number]])
        } else if self.eat("[").is_some() {
            let rows = self.list(";", |p| p.list(",", Self::number))?;
            self.expect("]")?;
            self.literal(location, &rows)
        } else if self.eat("range").is_some() {
            let count = self.parenthesized(Self::count)?;
            Ok(RangeOp::build(self.at(location), grid, count)?.result(&self.b))
        } else if self.eat("sum").is_some() {
            let input = self.parenthesized(Self::expression)?;
            Ok(SumOp::build(self.at(location), grid, input)?.result(&self.b))
        } else if text == "(" {
            self.parenthesized(Self::expression)
        } else {
            Err(self.expected("a value"))
        }
    }

    fn variable(&self, name: Token) -> Result<Value> {
        let value = self.variables.get(name.text).copied();
        value.ok_or_else(|| self.error(name, "names no value here"))
    }

    fn call(&mut self, name: Token) -> Result<Value> {
        let function = self.functions.get(name.text).copied();
        let function = function.ok_or_else(|| self.error(name, "names no function above"))?;
        let arguments = self.parenthesized(|p| p.list(",", Self::expression))?;
        let (wanted, given) = (function.body(&self.b).arguments(&self.b).len(), arguments.len());
        if wanted != given {
            let error = self.error(name, format!("needs {wanted} argument(s), but gets {given}"));
            return Err(error.with_note(&self.b, function.location(&self.b), "it is defined here"));
        }
        let (callee, grid) =
            (FlatSymbolRefAttr::new(&self.b, function.sym_name(&self.b)), self.grid);
        let b = self.at(name.location);
        Ok(func::CallOp::build(b, &[grid], callee, &arguments)?.result(b, 0))
    }

    fn literal(&mut self, location: Location, rows: &[Vec<f64>]) -> Result<Value> {
        let (grid, b) = (self.grid, self.at(location));
        if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
            return Err(location.error(b, format!("row {} is not as long as the first", odd + 1)));
        }
        let cell = |&number| FloatAttr::new(b, Type::f64(b), number).into();
        let cells: Vec<_> = rows.iter().flatten().map(cell).collect();
        let shape = [rows.len() as i64, rows[0].len() as i64];
        let ty = RankedTensorType::new(b, &shape, Type::f64(b));
        let cells = DenseElementsAttr::new(b, ty, &cells);
        Ok(LiteralOp::build(b, grid, cells)?.result(b))
    }

    fn number(&mut self) -> Result<f64> {
        let sign = if self.eat("-").is_some() { -1.0 } else { 1.0 };
        let number = self.peek().text.parse().ok().filter(|number: &f64| number.is_finite());
        Ok(sign * self.accept(number, "a number")?)
    }

    fn count(&mut self) -> Result<i64> {
        let count = self.peek().text.parse().ok().filter(|&count| count > 0);
        self.accept(count, "a whole number above 0")
    }

    fn name(&mut self) -> Result<Token<'a>> {
        self.accept(Some(self.peek()).filter(|token| token.kind == Kind::Name), "a name")
    }

    fn list<T>(&mut self, between: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(between).is_some() {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn parenthesized<T>(&mut self, inside: fn(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let inside = inside(self)?;
        self.expect(")").map(|()| inside)
    }

    /// The builder, whose next ops come from `location`.
    fn at(&mut self, location: Location) -> &mut Builder<'a> {
        self.b.set_location(location);
        &mut self.b
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[0]
    }

    fn next(&mut self) -> Token<'a> {
        *self.tokens.split_off_first().expect("nothing accepts the end")
    }

    fn eat(&mut self, text: &str) -> Option<Location> {
        (self.peek().text == text).then(|| self.next().location)
    }

    fn expect(&mut self, text: &str) -> Result {
        self.eat(text).map(drop).ok_or_else(|| self.expected(format!("`{text}`")))
    }

    /// Steps over the next token, if it has a `meaning`.
    fn accept<T>(&mut self, meaning: Option<T>, wanted: &str) -> Result<T> {
        meaning.inspect(|_| _ = self.next()).ok_or_else(|| self.expected(wanted))
    }

    fn expected(&self, wanted: impl Display) -> Diagnostic {
        let Token { kind, text, location } = self.peek();
        let found = if kind == Kind::End { "the end".into() } else { format!("`{text}`") };
        location.error(&self.b, format!("expected {wanted}, but found {found}"))
    }

    fn error(&self, token: Token, what: impl Display) -> Diagnostic {
        token.location.error(&self.b, format!("`{}` {what}", token.text))
    }
}
