//! Canonical loops, and the ops that transform them.

use super::{
    CanonicalLoopInfoType, CanonicalLoopOp, LoopTransformationInterface, NewCliOp, TerminatorOp,
    TileOp, UnrollHeuristicOp, directives, refuse_op,
};
use crate::hooks::{OpSyntax, Syntax, Verify};
use crate::interfaces::RegionBranchOpInterface;
use crate::text::{Delimiter, Operand, Parser, Printer, RegionOptions};
use crate::{Context, Operation, OperationState, Result, Value};

type Role = fn(&(dyn LoopTransformationInterface + 'static), &Context) -> Vec<Value>;

/// The ops that have `cli` in this role, from the latest, once for each such operand.
fn users_in_role(cx: &Context, cli: Value, role: Role) -> Vec<Operation> {
    let mut users: Vec<_> = cli.users(cx).collect();
    users.dedup();
    let in_role = users.into_iter().rev().flat_map(|user| {
        let operands = user.interface(cx).map(|op| role(&*op, cx)).unwrap_or_default();
        operands.into_iter().filter(move |&operand| operand == cli).map(move |_| user)
    });
    in_role.collect()
}

/// The op that makes the loop named `cli`.
pub(super) fn generator(cx: &Context, cli: Value) -> Option<Operation> {
    users_in_role(cx, cli, LoopTransformationInterface::generatees).pop()
}

impl Verify for NewCliOp {
    fn verify_op(self, cx: &Context) -> Result {
        let generators =
            users_in_role(cx, self.result(cx), LoopTransformationInterface::generatees);
        let consumers = users_in_role(cx, self.result(cx), LoopTransformationInterface::applyees);
        for (role, users) in [("generator", &generators), ("consumer", &consumers)] {
            if let [first, second, ..] = users[..] {
                return Err(self
                    .error(cx, format_args!("CLI must have at most one {role}"))
                    .with_note(cx, first.location(cx), format_args!("first {role} here:"))
                    .with_note(cx, second.location(cx), format_args!("second {role} here:")));
            }
        }
        if let ([], [consumer]) = (&generators[..], &consumers[..]) {
            let error = self.error(cx, "CLI has no generator");
            return Err(error.with_note(cx, consumer.location(cx), "see consumer here: "));
        }
        if let (&[generator], &[consumer]) = (&generators[..], &consumers[..])
            && may_be_skipped(cx, generator, consumer)
        {
            let error = self
                .error(cx, "CLI is consumed outside the control flow that may skip its generator");
            return Err(error.with_note(cx, generator.location(cx), "see generator here"));
        }
        Ok(())
    }
}

/// Whether `generator` is in a branch or a loop of another dialect that `consumer` is not in.
fn may_be_skipped(cx: &Context, generator: Operation, consumer: Operation) -> bool {
    let mut around = generator.ancestors(cx).take_while(|outer| !outer.contains(cx, consumer));
    around.any(|outer| {
        outer.dialect(cx) != generator.dialect(cx)
            && outer.interface::<dyn RegionBranchOpInterface>(cx).is_some()
    })
}

/// Reads `%cli)`.
fn parse_cli(p: &mut Parser<'_>) -> Result<Value> {
    let (cli, ty) = (p.operand()?, CanonicalLoopInfoType::new(p.cx()));
    let cli = p.resolve(cli, ty.into())?;
    p.expect(")")?;
    Ok(cli)
}

fn print_parenthesized(p: &mut Printer<'_>, operands: impl IntoIterator<Item: Into<Operand>>) {
    p.text("(");
    p.operands(operands);
    p.text(")");
}

impl CanonicalLoopOp {
    /// The number of the iteration. The op has none until its region has a block.
    pub fn induction_variable(self, cx: &Context) -> Option<Value> {
        self.region(cx).arguments(cx).first().copied()
    }
}

impl LoopTransformationInterface for CanonicalLoopOp {
    fn applyees(&self, _: &Context) -> Vec<Value> {
        Vec::new()
    }

    fn generatees(&self, cx: &Context) -> Vec<Value> {
        Vec::from_iter(self.cli(cx))
    }
}

/// `(%cli) %iv : type in range(%count) { ... }`, where `(%cli)` is optional
impl OpSyntax for CanonicalLoopOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let cli = p.eat("(").then(|| parse_cli(p)).transpose()?;
        let variable = p.argument()?;
        p.expect("in")?;
        p.expect("range")?;
        p.expect("(")?;
        let trip_count = p.operand()?;
        p.expect(")")?;
        state.add_operands([p.resolve(trip_count, variable.ty)?]).add_operands(cli);
        state.add_region(p.region(&[variable])?);
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        if let Some(cli) = self.cli(cx) {
            print_parenthesized(p, [cli]);
        }
        p.text(" ");
        p.operands(self.induction_variable(cx));
        p.text(" : ");
        p.ty(self.trip_count(cx).ty(cx));
        p.text(" in range");
        print_parenthesized(p, [self.trip_count(cx)]);
        p.text(" ");
        p.region(self.region(cx), RegionOptions::new().entry_arguments(false));
        p.attr_dict(*self, &[]);
    }
}

impl Verify for CanonicalLoopOp {
    /// MLIR accepts an empty region, and crashes when it prints the op.
    fn verify_op(self, cx: &Context) -> Result {
        let message = match self.region(cx).arguments(cx) {
            [variable] if variable.ty(cx) == self.trip_count(cx).ty(cx) => return Ok(()),
            [_] => "Region argument must be the same type as the trip count",
            _ => "Canonical loop region must have exactly one argument",
        };
        refuse_op(cx, self, message)
    }
}

impl LoopTransformationInterface for UnrollHeuristicOp {
    fn applyees(&self, cx: &Context) -> Vec<Value> {
        vec![self.applyee(cx)]
    }

    fn generatees(&self, _: &Context) -> Vec<Value> {
        Vec::new()
    }
}

/// `(%cli)`, and an optional `-> ()` for the loops that it does not make
impl OpSyntax for UnrollHeuristicOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        p.expect("(")?;
        state.add_operands([parse_cli(p)?]);
        if p.eat("->") {
            p.expect("(")?;
            p.expect(")")?;
        }
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        print_parenthesized(p, [self.applyee(p.cx())]);
        p.attr_dict(*self, &[]);
    }
}

/// `(%generatee, ...) <- (%applyee, ...)`, where the first list is optional
impl Syntax for directives::LoopTransformClis {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let generatees = if p.at("<") { Vec::new() } else { p.operands(Delimiter::Paren)? };
        p.expect("<")?;
        p.expect("-")?;
        Ok(Self { generatees, applyees: p.operands(Delimiter::Paren)? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        if !self.generatees.is_empty() {
            print_parenthesized(p, &self.generatees);
        }
        p.text(" <- ");
        print_parenthesized(p, &self.applyees);
    }
}

impl LoopTransformationInterface for TileOp {
    fn applyees(&self, cx: &Context) -> Vec<Value> {
        Self::applyees(*self, cx).to_vec()
    }

    fn generatees(&self, cx: &Context) -> Vec<Value> {
        Self::generatees(*self, cx).to_vec()
    }
}

impl Verify for TileOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (applyees, generatees) = (self.applyees(cx), self.generatees(cx));
        let message = if applyees.is_empty() {
            "must apply to at least one loop"
        } else if self.sizes(cx).len() != applyees.len() {
            "there must be one tile size for each applyee"
        } else if !generatees.is_empty() && generatees.len() != 2 * applyees.len() {
            "expecting two times the number of generatees than applyees"
        } else {
            return verify_nest(cx, applyees).map_err(|message| self.error(cx, message));
        };
        refuse_op(cx, self, message)
    }
}

/// Checks that each loop is all that the one before it holds, and depends on none of those.
fn verify_nest(cx: &Context, loops: &[Value]) -> Result<(), &'static str> {
    let loop_named = |cli| {
        let generator = generator(cx, cli).ok_or("applyee CLI has no generator")?;
        let only = "currently only supports omp.canonical_loop as applyee";
        generator.cast::<CanonicalLoopOp>(cx).ok_or(only)
    };
    let mut outer_variables = Vec::new();
    for (&outer, &inner) in loops.iter().zip(loops.iter().skip(1)) {
        let (outer, inner) = (loop_named(outer)?, loop_named(inner)?);
        let body: Vec<_> = outer.region(cx).operations(cx).take(3).collect();
        if !matches!(body[..], [first, last] if first == *inner && last.is::<TerminatorOp>(cx)) {
            return Err("tiled loop nest must be perfectly nested");
        }
        outer_variables.extend(outer.induction_variable(cx));
        if outer_variables.contains(&inner.trip_count(cx)) {
            return Err("tiled loop nest must be rectangular");
        }
    }
    Ok(())
}
