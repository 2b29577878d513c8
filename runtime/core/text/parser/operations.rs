//! A file, and what every operation has around its body: result names, a name and a location.

use smallvec::SmallVec;

use super::Parser;
use super::scopes::Names;
use super::values::ValueName;
use crate::def::OpDef;
use crate::def::slots;
use crate::ir::{OpName, dialect_of};
use crate::lexer::{Token, TokenKind};
use crate::text::MAX_NESTING;
use crate::{
    Block, Context, Diagnostic, Location, NamedAttribute, Operation, OperationState, Region,
    Result, Value,
};

const MODULE: &str = "builtin.module";

/// The `loc(...)` after an operation or an argument.
#[derive(Clone, Copy, Debug)]
pub(super) enum TrailingLocation {
    Known(Location),
    /// The offset of an alias that is defined later in the file.
    Alias(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Located {
    Operation(Operation),
    Argument(Value),
}

/// `%name` or `%name:count`.
struct ResultGroup {
    name: ValueName,
    count: u32,
}

type ResultGroups = SmallVec<[ResultGroup; 1]>;

impl<'a> Parser<'a> {
    /// Reads all the text as a module.
    pub(crate) fn file(mut self) -> Result<Operation> {
        // Threads that read a large file share the setup. A hook that changes it must fail on a small file too.
        let _setup = self.cx().fix_setup();
        let body = Block::new(self.cx_mut());
        let outer = self.enter_scope(Names::Inherited);
        loop {
            match self.token.kind {
                TokenKind::End => break,
                TokenKind::HashIdentifier | TokenKind::ExclamationIdentifier => {
                    self.alias_definition()?
                }
                _ if self.at("{-#") => self.file_metadata()?,
                _ => {
                    // Printing adds a module to a file that has none, so the file's own is no level of nesting.
                    let is_module =
                        ["module", MODULE, "\"builtin.module\""].contains(&self.token.text);
                    self.max_depth =
                        MAX_NESTING + usize::from(is_module && body.is_empty(self.cx()));
                    if self.max_depth > MAX_NESTING {
                        self.operation(body)?
                    } else {
                        self.operations(body)?
                    }
                }
            }
        }
        self.resolve_forward_references()?;
        self.resolve_deferred_locations()?;
        self.leave_scope(outer)?;
        let location = Location::file_line_col(self.cx(), self.file, 0, 0);
        let module = module_of(self.cx_mut(), body, location);
        self.keep_external_resources(module);
        Ok(module)
    }

    /// Reads all the text with `parse`.
    pub(crate) fn whole<T>(mut self, parse: fn(&mut Self) -> Result<T>) -> Result<T> {
        let parsed = parse(&mut self)?;
        match self.token.kind {
            TokenKind::End => Ok(parsed),
            _ => Err(self.syntax_error(format_args!(
                "found trailing characters: '{}'",
                &self.source[self.offset()..]
            ))),
        }
    }

    /// Reads an operation, and appends it to `block`.
    ///
    /// Regions recurse through here, so whatever needs much stack is left to functions that return first.
    pub(super) fn operation(&mut self, block: Block) -> Result {
        let start = self.offset();
        let mut groups = ResultGroups::new();
        if self.at_operand() {
            self.result_groups(&mut groups)?;
        }
        let (offset, is_custom) = (self.offset(), self.token.kind == TokenKind::Identifier);
        let (location, found) = (self.location_at(offset), self.operation_name()?);
        let mut state = OperationState::named(self.cx(), found, location);
        match state.def {
            Some(def) if is_custom => self.custom_body(def, offset, &mut state)?,
            _ => self.generic_body(offset, &mut state)?,
        }
        let op = self.create(&mut state, block)?;
        self.name_results(op, &groups, start)
    }

    fn result_groups(&mut self, groups: &mut ResultGroups) -> Result {
        loop {
            let token = self.take(TokenKind::PercentIdentifier);
            let token = token.ok_or_else(|| self.wrong_token("expected valid ssa identifier"))?;
            let count = if self.eat(":") { self.result_count()? } else { 1 };
            groups.push(ResultGroup {
                name: ValueName { start: token.offset, end: token.end(), number: 0 },
                count,
            });
            if !self.eat(",") {
                return self.expect_or("=", "expected '=' after SSA name");
            }
        }
    }

    fn result_count(&mut self) -> Result<u32> {
        if self.token.kind != TokenKind::Integer {
            return Err(self.wrong_token("expected integer number of results"));
        }
        match self.token.integer().map(u32::try_from) {
            Some(Ok(0)) => {
                Err(self.syntax_error("expected named operation to have at least 1 result"))
            }
            Some(Ok(count)) => {
                self.bump();
                Ok(count)
            }
            _ => Err(self.syntax_error("too many results")),
        }
    }

    fn name_results(&mut self, op: Operation, groups: &[ResultGroup], start: usize) -> Result {
        if groups.is_empty() {
            return Ok(());
        }
        let (defined, named) = (
            op.results(self.cx()).len() as u64,
            groups.iter().map(|g| u64::from(g.count)).sum::<u64>(),
        );
        if defined == 0 {
            return Err(self.syntax_error_at(start, "cannot name an operation with no results"));
        }
        if defined != named {
            let message = format_args!(
                "operation defines {defined} results but was provided {named} to bind"
            );
            return Err(self.syntax_error_at(start, message));
        }
        let mut index = 0;
        for group in groups {
            for number in 0..group.count {
                self.define_value(ValueName { number, ..group.name }, op.result(self.cx(), index))?;
                index += 1;
            }
        }
        Ok(())
    }

    /// Reads the name, bare or in quotes.
    fn operation_name(&mut self) -> Result<OpName> {
        match self.token.kind {
            TokenKind::Identifier if !is_integer_type(self.token.text) => self.custom_name(),
            TokenKind::String => self.generic_name(),
            _ => Err(self.wrong_token("expected operation name in quotes")),
        }
    }

    fn custom_name(&mut self) -> Result<OpName> {
        let token = self.bump();
        let kinds = &self.cx().op_kinds;
        let written = token.text.as_bytes();
        let found = kinds.registered(written).or_else(|| {
            let mut name = SmallVec::<[u8; 64]>::from_slice(self.default_dialect.as_bytes());
            name.push(b'.');
            name.extend_from_slice(written);
            kinds.registered(&name).filter(|_| is_bare(token.text))
        });
        found.map(OpName::Registered).ok_or_else(|| {
            let name = match is_bare(token.text) {
                true => format!("{}.{}", self.default_dialect, token.text),
                false => token.text.to_owned(),
            };
            let unknown = if token.text.contains('.') { token.text } else { &name };
            self.unknown_operation(token, &name).about_unknown(unknown)
        })
    }

    #[cold]
    fn unknown_operation(&self, token: Token<'_>, name: &str) -> Diagnostic {
        let (cx, written, dialect) = (self.cx(), token.text, dialect_of(name));
        let tried =
            if name == written { String::new() } else { format!(" (tried '{name}' as well)") };
        if cx.dialect(dialect).is_some() {
            return self.syntax_error_at(
                token.offset,
                format_args!("custom op '{written}' is unknown{tried}"),
            );
        }
        let note = format!("Available dialects: {}", cx.dialects().collect::<Vec<_>>().join(", "));
        self.syntax_error_at(
            token.offset,
            format_args!("Dialect `{dialect}' not found for custom op '{written}' {tried}"),
        )
        .noting(self.diagnostic_at(token.offset, note))
    }

    fn custom_body(
        &mut self,
        def: &'static OpDef,
        name_offset: usize,
        state: &mut OperationState,
    ) -> Result {
        let outer = (self.custom_op.replace(def.name), self.default_dialect, self.name_offset);
        (self.default_dialect, self.name_offset) = (def.default_dialect.unwrap_or(""), name_offset);
        def.parse(self, state)?;
        (self.custom_op, self.default_dialect, self.name_offset) = outer;
        self.settle_attributes(state, name_offset)
    }

    /// The offset of the name of the operation whose custom form is being read.
    pub fn name_offset(&self) -> usize {
        self.name_offset
    }

    /// Gives the operation that is being read the results that its definition infers, in place of any in `state`.
    pub fn infer_results(&mut self, state: &mut OperationState) {
        state.infers_results = true;
    }

    /// Checks the entries of the attribute dictionary, and moves the inherent ones to their slots.
    pub(crate) fn settle_attributes(
        &self,
        state: &mut OperationState,
        name_offset: usize,
    ) -> Result {
        let (cx, Some(def), false) = (self.cx(), state.def, state.attributes.is_empty()) else {
            return Ok(());
        };
        let fail = |message| Err(self.syntax_error_at(name_offset, message));
        NamedAttribute::sort(&mut state.attributes, cx);
        if let Some(pair) = state.attributes.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let name = pair[0].name.as_str(cx);
            return fail(format!(
                "custom op '{}' attribute '{name}' occurs more than once in the attribute list",
                def.name
            ));
        }
        state.take_segment_sizes(cx);
        for entry in &state.attributes {
            if let Some(Err(message)) = state
                .inherent_slot(cx, entry.name)
                .map(|slot| slots::check(&def.slots[slot], cx, entry.value))
            {
                return fail(format!("'{}' op {message}", def.name));
            }
            // MLIR lets one of the two win. A hook may have put a default there, for the text to replace.
            let known = state.inherent_slot(cx, entry.name).and_then(|slot| state.slots[slot]);
            if def.code.syntax.is_none() && known.is_some_and(|known| known != entry.value) {
                return fail(format!(
                    "'{}' op has two values for '{}'",
                    def.name,
                    entry.name.as_str(cx)
                ));
            }
        }
        state.fill_slots(cx);
        Ok(())
    }

    fn create(&mut self, state: &mut OperationState, block: Block) -> Result<Operation> {
        let inferring = state.def.filter(|_| state.infers_results);
        if inferring.is_some() {
            state.result_types.clear();
        }
        let op = Operation::create_from(self.cx_mut(), state);
        op.link(self.cx_mut(), block, None);
        if let Some(def) = inferring {
            def.add_inferred_results(op, self.cx_mut())?;
        }
        let location = self.trailing_location()?;
        if location.is_some() {
            self.locate_supplied_terminators(op, location);
            self.locate(Located::Operation(op), location);
        }
        Ok(op)
    }

    /// Gives `location`, which `op` is about to get, to the terminators in it that the text has left out.
    fn locate_supplied_terminators(&mut self, op: Operation, location: Option<TrailingLocation>) {
        for index in 0..op.regions(self.cx()).len() {
            let Some(last) = op.region(self.cx(), index).last_op(self.cx()) else { continue };
            let is_here = last.location(self.cx()) == op.location(self.cx());
            if !self.located_last_ops.remove(&last) && is_here {
                self.locate(Located::Operation(last), location);
            }
        }
        if self.at("}") {
            self.located_last_ops.insert(op);
        }
    }

    /// Reads `{name = value, ...}`, or nothing for an empty list.
    pub fn attr_dict(&mut self) -> Result<Vec<NamedAttribute>> {
        if self.at("{") { self.dictionary_entries() } else { Ok(Vec::new()) }
    }

    /// Reads `attributes {name = value, ...}`, or nothing for an empty list.
    pub fn attr_dict_with_keyword(&mut self) -> Result<Vec<NamedAttribute>> {
        if self.eat("attributes") { self.dictionary_entries() } else { Ok(Vec::new()) }
    }

    pub(super) fn trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect_or("(", "expected '(' in location")?;
        let location =
            if self.token.kind == TokenKind::HashIdentifier && !self.token.text.contains('.') {
                let alias = self.bump();
                self.location_alias(&alias.text[1..], alias.offset)?
                    .map_or(TrailingLocation::Alias(alias.offset), TrailingLocation::Known)
            } else {
                TrailingLocation::Known(self.location_instance()?)
            };
        self.expect_or(")", "expected ')' in location")?;
        Ok(Some(location))
    }

    pub(super) fn locate(&mut self, target: Located, location: Option<TrailingLocation>) {
        match (location, target) {
            (None, _) => {}
            (Some(TrailingLocation::Alias(offset)), _) => {
                self.deferred_locations.push((target, offset))
            }
            (Some(TrailingLocation::Known(location)), Located::Operation(op)) => {
                op.set_location(self.cx_mut(), location)
            }
            (Some(TrailingLocation::Known(location)), Located::Argument(value)) => {
                value.set_location(self.cx_mut(), location)
            }
        }
    }

    fn resolve_deferred_locations(&mut self) -> Result {
        for (target, offset) in std::mem::take(&mut self.deferred_locations) {
            let alias = crate::lexer::token_at(self.source, offset);
            let location = self.location_alias(&alias.text[1..], offset)?;
            let location = location.ok_or_else(|| {
                self.syntax_error_at(offset, "operation location alias was never defined")
            })?;
            self.locate(target, Some(TrailingLocation::Known(location)));
        }
        Ok(())
    }
}

/// Whether an operation's name lacks its dialect.
fn is_bare(name: &str) -> bool {
    name.bytes().position(|byte| byte == b'.').is_none_or(|dot| dot + 1 == name.len())
}

fn is_integer_type(word: &str) -> bool {
    matches!(word.as_bytes(), [b'i', width @ ..] | [b's' | b'u', b'i', width @ ..]
        if !width.is_empty() && width.iter().all(u8::is_ascii_digit))
}

/// The one module in `body`, or else a new one at `location` that holds it.
pub(crate) fn module_of(cx: &mut Context, body: Block, location: Location) -> Operation {
    // A module with operands or successors is invalid, and could not leave the block that they may refer to.
    let stands_alone = |op: &Operation| {
        op.next(cx).is_none() && op.operands(cx).is_empty() && op.successors(cx).is_empty()
    };
    if let Some(only) = body.first_op(cx).filter(|op| op.name(cx) == MODULE && stands_alone(op)) {
        only.detach(cx);
        body.erase(cx);
        return only;
    }
    let region = Region::new(cx);
    region.append_block(cx, body);
    let mut state = OperationState::new(cx, MODULE, location);
    state.add_region(region);
    Operation::create(cx, state)
}
