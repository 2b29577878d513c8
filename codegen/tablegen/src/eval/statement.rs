//! Statements, and those among them that hold other statements.

use super::expand::{Entry, Loop};
use super::fold::Context;
use super::record::Let;
use super::scope::Owner;
use super::{Evaluator, Result, error};
use crate::diagnostic::Fix;
use crate::index;
use crate::store::{Check, Kind, Op, Symbol, TypeId, ValueId};
use crate::syntax::{Reader, Rule, Syntax, Tree};
use crate::{Diagnostic, Span, limits};

/// A new thread often starts on its parent's core, and the two part when one wakes the other. So
/// for this much of the text, the evaluator sleeps through its waits.
const SETTLING_BYTES: u32 = 2 << 10;

/// A `defset` that is collecting defs.
pub(super) struct Defset {
    pub span: Span,
    pub element_type: TypeId,
    pub defs: Vec<ValueId>,
}

impl<'s> Evaluator<'s> {
    /// The reader, once any wait for the parser has been put to use.
    fn awaited(&mut self) -> &mut Reader<'s> {
        if self.reader.passed() >= SETTLING_BYTES && self.reader.must_wait() {
            self.store.warm(|| self.reader.must_wait());
        }
        &mut self.reader
    }

    pub(super) fn file(&mut self) -> Result {
        while !self.awaited().is_at_end() {
            self.note_progress();
            self.statement()?;
        }
        // The store may have given up on a conversion since the steps were last looked at.
        self.spend(0)?;
        Ok(self.reader.finish()?)
    }

    fn statement(&mut self) -> Result {
        if self.recovery.is_some() {
            return self.recovering_statement();
        }
        let tree = self.reader.statement()?;
        self.parsed_statement(&tree)
    }

    pub(super) fn parsed_statement(&mut self, tree: &Tree<'_>) -> Result {
        let node = tree.root();
        self.statement = node.first_token();
        self.spend(tree.node_count())?;
        self.check_placement(node)?;
        // A record's body is checked item by item, so an earlier mistake of another kind is first.
        match node.rule() {
            Rule::def => return self.def(node),
            Rule::class => return self.class(node),
            _ => node.check()?,
        };
        self.budget.statement_depth += 1;
        self.within(
            self.budget.statement_depth,
            limits::STATEMENT_DEPTH,
            "the nesting of statements",
        )?;
        match node.rule() {
            Rule::defm => self.defm(node)?,
            Rule::defvar => self.defvar(node)?,
            Rule::deftype => self.deftype(node)?,
            Rule::let_head => self.let_in(node)?,
            Rule::foreach_head => self.foreach(node)?,
            Rule::if_head => self.if_then(node)?,
            Rule::multiclass_head => self.multiclass(node)?,
            Rule::defset_head => self.defset(node)?,
            _ => {
                let check = self.check(node)?;
                self.add_entry(Entry::Check(check))?;
            }
        }
        self.note_block_end(node);
        self.budget.statement_depth -= 1;
        Ok(())
    }

    fn check_placement(&self, node: Syntax<'_>) -> Result {
        let (keyword, fits_in_loop) = match node.rule() {
            Rule::class => ("class", false),
            Rule::multiclass_head => ("multiclass", false),
            Rule::defset_head => ("defset", true),
            Rule::deftype if self.scopes.len() == 1 => ("deftype", true),
            _ => return Ok(()),
        };
        let place = match self.multiclass {
            Some(_) => "multiclass",
            None if !fits_in_loop && !self.loops.is_empty() => "foreach loop",
            None => return Ok(()),
        };
        Err(error(self.statement, format!("{keyword} is not allowed inside {place}")))
    }

    /// Reads statements up to the brace that matches the one at `open`.
    pub(super) fn rest_of_block(&mut self, open: Span) -> Result {
        while !self.reader.eat("}") {
            if self.reader.is_at_end() {
                let error = self.reader.expected("'}'");
                return Err(Box::new(error.with_note(open, "to match this '{'")));
            }
            self.statement()?;
        }
        Ok(())
    }

    /// Reads one statement or a block of them, in a scope.
    pub(super) fn body(&mut self, owner: Owner) -> Result {
        let open = self.reader.span();
        self.scoped(owner, |this| match this.reader.eat("{") {
            true => this.rest_of_block(open),
            false => this.statement(),
        })
    }

    /// Reads an `assert` or a `dump`.
    pub(super) fn check(&mut self, node: Syntax<'_>) -> Result<Check> {
        let mut parts = node.children();
        let first = parts.expect();
        let value = self.value(first, None)?;
        if node.rule() == Rule::assert {
            let message = self.value(parts.expect(), None)?;
            return Ok(Check { span: first.span(), condition: Some(value), message });
        }
        let message = match self.store.kind(value) {
            Kind::Def(_) => self.apply_at(first.span(), Op::Repr, TypeId::STRING, &[value])?,
            _ => value,
        };
        Ok(Check { span: node.first_token(), condition: None, message })
    }

    fn let_in(&mut self, node: Syntax<'_>) -> Result {
        let outer = self.lets.len();
        for item in node.children() {
            let mut parts = item.children();
            let name_node = parts.expect();
            let name = self.identifier(name_node)?;
            let bits = match parts.eat(Rule::angle_ranges) {
                Some(ranges) => self.bit_indices(ranges)?,
                None => Vec::new(),
            };
            let value = self.value(parts.expect(), None)?;
            self.lets.push(Let { name, span: name_node.span(), bits, value });
        }
        if self.reader.is_at("{") { self.body(Owner::Block) } else { self.statement() }?;
        self.lets.truncate(outer);
        Ok(())
    }

    fn foreach(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let name = self.identifier(parts.expect())?;
        let (list, element_type) = self.iteration_list(parts.expect())?;
        self.note_variable(index::Kind::Variable, node.first(), node, self.scopes.len() + 1);
        let own = self.store.symbols.fresh(name);
        let variable = self.store.variable(own, element_type);
        self.loop_body(node.first_token(), Some(own), list, Owner::Loop(name, variable))
    }

    /// Each branch is a loop over one element or none, so that its condition can wait for
    /// template arguments and iteration variables just as a loop's list does.
    fn if_then(&mut self, node: Syntax<'_>) -> Result {
        let span = node.first_token();
        let condition = self.value(node.first(), None)?;
        let once = self.store.list_of(TypeId::BIT, &[ValueId::bit(true)]);
        let never = self.store.list_of(TypeId::BIT, &[]);
        let (site, ty) = (self.site(span), self.store.ty(once));
        let branch = |this: &mut Self, operands: [ValueId; 3]| {
            let list = this.apply(Op::If, site, ty, &operands, Context::default())?;
            this.loop_body(span, None, list, Owner::Block)
        };
        branch(self, [condition, once, never])?;
        if self.reader.eat("else") {
            branch(self, [condition, never, once])?;
        }
        Ok(())
    }

    pub(super) fn loop_body(
        &mut self,
        span: Span,
        variable: Option<Symbol>,
        list: ValueId,
        owner: Owner,
    ) -> Result {
        self.loops.push(Loop { span, variable, list, body: Vec::new() });
        self.body(owner)?;
        let finished = self.loops.pop().expect("the loop was pushed above");
        self.statement = span;
        self.add_entry(Entry::Loop(finished))
    }

    fn defset(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let (type_node, name_node) = (parts.expect(), parts.expect());
        let ty = self.ty(type_node)?;
        let Some(element_type) = self.store.types.element(ty) else {
            return Err(error(type_node.span(), "expected list type"));
        };
        let name = self.identifier(name_node)?;
        self.check_global_is_free(name, name_node)?;
        self.note_variable(index::Kind::Global, name_node, node, 0);
        let open = self.reader.span();
        if !self.reader.eat("{") {
            return Err(self.reader.expected("'{'").into());
        }
        self.defsets.push(Defset { span: type_node.span(), element_type, defs: Vec::new() });
        self.rest_of_block(open)?;
        let defset = self.defsets.pop().expect("the defset was pushed above");
        self.store.symbols.meanings_mut(name).global = Some(self.store.list(ty, &defset.defs));
        Ok(())
    }

    /// Refuses a `;` after the closing brace of a body.
    pub(super) fn refuse_semicolon(&mut self, what: &str) -> Result {
        let span = self.awaited().span();
        if !self.reader.eat(";") {
            return Ok(());
        }
        let error = Diagnostic::error(span, format!("{what} body should not end with a semicolon"));
        self.report(error.with_fix(Fix::safe(span, ";", "")))
    }
}
