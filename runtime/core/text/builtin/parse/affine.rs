//! Affine maps and integer sets.

use rustc_hash::FxHashMap;

use crate::affine::{AffineConstraint, AffineExpr, AffineOp, AppliedMap};
use crate::attributes::{AffineMapAttr, IntegerSetAttr};
use crate::lexer::TokenKind;
use crate::text::{Delimiter, Parser};
use crate::{Attribute, Context, Result, Type, Value};

/// A chain such as `a + b + c` nests without brackets, and simplifying or printing it recurses.
const MAX_EXPRESSION_DEPTH: u32 = 512;

/// The dimensions and symbols of a map that is being read.
#[derive(Default)]
struct Names<'a> {
    declared: FxHashMap<&'a str, AffineExpr>,
    /// Present where the inputs are values, each of which is declared by its first use.
    values: Option<Values>,
}

#[derive(Default)]
struct Values {
    dims: Vec<Value>,
    symbols: Vec<Value>,
    seen: FxHashMap<Value, AffineExpr>,
}

impl<'a> Parser<'a> {
    /// Reads a map without the `affine_map<>` around it: `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMapAttr> {
        let (start, attribute) = (self.offset(), self.map_or_set()?);
        attribute
            .cast(self.cx())
            .ok_or_else(|| self.syntax_error_at(start, "expected AffineMap, but got IntegerSet"))
    }

    /// Reads a set without the `affine_set<>` around it: `(d0)[s0] : (s0 - d0 >= 0)`.
    pub fn integer_set(&mut self) -> Result<IntegerSetAttr> {
        let (start, attribute) = (self.offset(), self.map_or_set()?);
        attribute
            .cast(self.cx())
            .ok_or_else(|| self.syntax_error_at(start, "expected IntegerSet, but got AffineMap"))
    }

    /// Reads expressions over `index` values, such as `[%i + 1, symbol(%n) - %j]`. Without brackets it reads just one.
    pub fn affine_subscripts(&mut self, delimiter: Delimiter) -> Result<AppliedMap> {
        let mut names = Names { values: Some(Values::default()), ..Names::default() };
        let mut results = Vec::new();
        let mut read = |p: &mut Self| p.affine_sum(&mut names).map(|result| results.push(result));
        match delimiter {
            Delimiter::None => read(self)?,
            _ => self.each_in_list(delimiter, " in affine map", read)?,
        }
        let Values { dims, symbols, .. } = names.values.unwrap_or_default();
        Ok(AppliedMap::of(self.cx(), &results, &dims, &symbols))
    }

    /// Reads a value, which is the next dimension or symbol unless it has been seen.
    fn affine_value(&mut self, names: &mut Names<'a>, is_symbol: bool) -> Result<AffineExpr> {
        let Some(Values { dims, symbols, seen }) = &mut names.values else {
            return Err(self.wrong_token("unexpected ssa identifier"));
        };
        let operand = self.optional_operand()?;
        let operand = operand.ok_or_else(|| self.wrong_token("expected ssa identifier"))?;
        let value = self.resolve(operand, Type::INDEX)?;
        Ok(*seen.entry(value).or_insert_with(|| {
            let (inputs, at): (_, fn(&Context, u32) -> _) =
                if is_symbol { (symbols, AffineExpr::symbol) } else { (dims, AffineExpr::dim) };
            inputs.push(value);
            at(self.cx(), inputs.len() as u32 - 1)
        }))
    }

    pub(super) fn affine_attribute(&mut self) -> Result<Attribute> {
        if self.bump().text == "affine_map" {
            self.expect_or("<", "expected '<' in affine map")?;
            let map = self.affine_map()?;
            self.expect_or(">", "expected '>' in affine map").map(|()| map.into())
        } else {
            self.expect_or("<", "expected '<' in integer set")?;
            let set = self.integer_set()?;
            self.expect_or(">", "expected '>' in integer set").map(|()| set.into())
        }
    }

    fn map_or_set(&mut self) -> Result<Attribute> {
        let names = &mut Names::default();
        let dims = self.declare(
            names,
            Delimiter::Paren,
            " in dimensional identifier list",
            AffineExpr::dim,
        )?;
        let symbols =
            self.declare(names, Delimiter::OptionalSquare, " in symbol list", AffineExpr::symbol)?;
        if self.eat("->") {
            let mut results = Vec::new();
            self.each_in_list(Delimiter::Paren, " in affine map range", |p| {
                p.affine_sum(names).map(|result| results.push(result))
            })?;
            return Ok(AffineMapAttr::new(self.cx(), dims, symbols, &results).into());
        }
        self.expect_or(":", "expected '->' or ':'")?;
        let mut constraints = Vec::new();
        self.each_in_list(Delimiter::Paren, " in integer set constraint list", |p| {
            p.affine_constraint(names).map(|constraint| constraints.push(constraint))
        })?;
        Ok(IntegerSetAttr::new(self.cx(), dims, symbols, &constraints).into())
    }

    /// Reads a list of new names, and gives their number.
    fn declare(
        &mut self,
        names: &mut Names<'a>,
        delimiter: Delimiter,
        context: &str,
        at_position: fn(&Context, u32) -> AffineExpr,
    ) -> Result<u32> {
        let mut count = 0;
        self.each_in_list(delimiter, context, |p| {
            let name = p.peek_keyword().ok_or_else(|| p.wrong_token("expected bare identifier"))?;
            if names.declared.insert(name, at_position(p.cx(), count)).is_some() {
                return Err(p.syntax_error(format_args!("redefinition of identifier '{name}'")));
            }
            p.bump();
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    fn affine_constraint(&mut self, names: &mut Names<'a>) -> Result<AffineConstraint> {
        let lhs = self.affine_sum(names)?;
        let relation =
            [">", "<", "="].into_iter().find(|relation| self.eat(relation) && self.eat("="));
        let Some(relation) = relation else {
            return Err(self.syntax_error(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint",
            ));
        };
        let rhs = self.affine_sum(names)?;
        let (greater, lesser) = if relation == "<" { (rhs, lhs) } else { (lhs, rhs) };
        let difference = self.combine(AffineOp::Add, greater, self.negated(lesser)?)?;
        Ok(if relation == "=" {
            AffineConstraint::Zero(difference)
        } else {
            AffineConstraint::NonNegative(difference)
        })
    }

    fn affine_sum(&mut self, names: &mut Names<'a>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(names, false)?;
        while self.at("+") || self.at("-") {
            let subtracts = self.bump().text == "-";
            let term = self.affine_product(names, true)?;
            sum = self.combine(
                AffineOp::Add,
                sum,
                if subtracts { self.negated(term)? } else { term },
            )?;
        }
        Ok(sum)
    }

    fn affine_product(
        &mut self,
        names: &mut Names<'a>,
        follows_operator: bool,
    ) -> Result<AffineExpr> {
        let mut product = self.affine_operand(names, follows_operator)?;
        loop {
            let op = match self.token.text {
                "*" => AffineOp::Mul,
                "floordiv" => AffineOp::FloorDiv,
                "ceildiv" => AffineOp::CeilDiv,
                "mod" => AffineOp::Mod,
                _ => return Ok(product),
            };
            let operator = self.bump();
            let factor = self.affine_operand(names, true)?;
            let scales_factor = op == AffineOp::Mul && product.is_symbolic(self.cx());
            if !scales_factor && !factor.is_symbolic(self.cx()) {
                let culprit = match op {
                    AffineOp::Mul => "at least one of the multiply operands".to_owned(),
                    _ => format!("right operand of {}", operator.text),
                };
                let message = format_args!(
                    "non-affine expression: {culprit} has to be either a constant or symbolic"
                );
                return Err(self.syntax_error_at(operator.offset, message));
            }
            product = self.combine(op, product, factor)?;
        }
    }

    fn affine_operand(
        &mut self,
        names: &mut Names<'a>,
        follows_operator: bool,
    ) -> Result<AffineExpr> {
        let problem = match (self.token.kind, self.token.text) {
            (_, "symbol") => {
                self.bump();
                self.expect_or("(", "expected '(' at start of SSA symbol")?;
                let symbol = self.affine_value(names, true)?;
                return self.expect_or(")", "expected ')' at end of SSA symbol").map(|()| symbol);
            }
            (TokenKind::Identifier, name) => {
                let named = names
                    .declared
                    .get(name)
                    .ok_or_else(|| self.wrong_token("use of undeclared identifier"))?;
                self.bump();
                return Ok(*named);
            }
            (TokenKind::Integer, _) => match self.take_unsigned() {
                Some(value) => return Ok(AffineExpr::constant(self.cx(), value)),
                None => "constant too large for index",
            },
            (_, "-") => {
                self.bump();
                // Its digits alone are too large.
                if self.token.text.parse() == Ok(i64::MIN.unsigned_abs()) {
                    self.bump();
                    return Ok(AffineExpr::constant(self.cx(), i64::MIN));
                }
                let operand = self.nested(|p| p.affine_operand(names, follows_operator))?;
                return self.negated(operand);
            }
            (_, "(") => {
                self.bump();
                if self.at(")") {
                    return Err(self.syntax_error("no expression inside parentheses"));
                }
                let inner = self.nested(|p| p.affine_sum(names))?;
                return self.expect_or(")", "expected ')'").map(|()| inner);
            }
            (TokenKind::PercentIdentifier, _) => return self.affine_value(names, false),
            _ if follows_operator => "missing right operand of binary operator",
            (_, "+" | "*") => "missing left operand of binary operator",
            _ => "expected affine expression",
        };
        Err(self.syntax_error(problem))
    }

    fn negated(&self, expr: AffineExpr) -> Result<AffineExpr> {
        self.combine(AffineOp::Mul, expr, AffineExpr::constant(self.cx(), -1))
    }

    fn combine(&self, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr> {
        let expr = AffineExpr::binary(self.cx(), op, lhs, rhs);
        if expr.depth(self.cx()) > MAX_EXPRESSION_DEPTH {
            let message = format_args!(
                "affine expression nests deeper than the limit of {MAX_EXPRESSION_DEPTH}"
            );
            return Err(self.wrong_token(message));
        }
        Ok(expr)
    }
}
