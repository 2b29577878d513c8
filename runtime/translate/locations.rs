//! Where each instruction came from, and what it says of the variables there.

use super::function::Origin;
use super::metadata::Node;
use super::{IrValue, Translator, debug, types, view};
use crate::dialects::llvm::{
    DILexicalBlockAttr, DILexicalBlockFileAttr, DILocalScopeAttr, DISubprogramAttr, DbgDeclareOp,
    DbgLabelOp, DbgValueOp,
};
use crate::{Attribute, Context, Location, LocationKind, Operation, Result, match_view};

/// A `DILocation`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    line: u32,
    column: u32,
    scope: Attribute,
    inlined_at: Option<Node>,
}

/// `scope` and the blocks and the function around it.
fn outwards(cx: &Context, scope: Attribute) -> impl Iterator<Item = Attribute> {
    std::iter::successors(Some(scope), |&scope| {
        match_view!(
            cx,
            match scope {
                DILexicalBlockAttr(block) => Some(block.scope(cx)),
                DILexicalBlockFileAttr(block) => Some(block.scope(cx)),
                _ => None,
            }
        )
    })
}

/// What is true of an instruction that came from both places.
fn merged(cx: &Context, a: Position, b: Position) -> Option<Position> {
    let scope =
        outwards(cx, a.scope).find(|&scope| outwards(cx, b.scope).any(|other| other == scope));
    let scope = scope.filter(|_| a.inlined_at == b.inlined_at);
    let line = if scope.is_some() && a.line == b.line { a.line } else { 0 };
    let column = if line != 0 && a.column == b.column { a.column } else { 0 };
    Some(Position { line, column, scope: scope.or_else(|| outwards(cx, a.scope).last())?, ..a })
}

impl Translator<'_> {
    /// Gives `location` to the instructions that follow, and returns the one that they had.
    pub(super) fn locate(&mut self, location: Location) -> Option<Node> {
        let node = self.debug_location(location);
        std::mem::replace(&mut self.function.location, node)
    }

    /// In a function with no subprogram, only code that was inlined from one that had has a place.
    pub(super) fn debug_location(&mut self, location: Location) -> Option<Node> {
        let Origin { subprogram, inlined_at, .. } = self.function.origin;
        if !self.function.has_code {
            return None;
        }
        let position = self.resolve(location, subprogram, inlined_at);
        position.map(|position| self.position_node(position)).or(inlined_at)
    }

    /// The subprogram and the first place of the function `name`, which is outlined from the op at hand.
    pub(super) fn outlined_scope(&mut self, name: &str) -> Option<[Node; 2]> {
        // A call of a function with a subprogram must have a place itself.
        self.function.location?;
        let (cx, outer) = (self.cx, self.function.origin.subprogram?);
        let outer = outer.cast::<DISubprogramAttr>(cx)?;
        let unit = outer.compile_unit(cx)?;
        let file = outer.file(cx).unwrap_or(unit.file(cx));
        let [unit, file] = [*unit, *file].map(|it| self.debug_node(it));
        let (name, line) = (types::string(name), outer.line(cx));
        let subprogram = self.metadata.distinct(|_| {
            format!(
                "!DISubprogram(name: {name}, scope: {file}, file: {file}, line: {line}, \
                 type: !DISubroutineType(types: !{{}}), flags: DIFlagArtificial, \
                 spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: {unit})"
            )
        });
        Some([
            subprogram,
            self.metadata.unique(format!("!DILocation(line: 0, scope: {subprogram})")),
        ])
    }

    /// The place of a `location` that names its scope.
    pub(super) fn scoped_location(&mut self, location: Location) -> Option<Node> {
        let position = self.resolve(location, None, self.function.origin.inlined_at);
        position.map(|position| self.position_node(position))
    }

    fn position_node(&mut self, position: Position) -> Node {
        if let Some(&known) = self.debug.positions.get(&position) {
            return known;
        }
        let Position { line, column, scope, inlined_at } = position;
        // LLVM has 16 bits for a column, and zero for one that is not known.
        let (column, scope) = (u16::try_from(column).unwrap_or(0), self.debug_node(scope));
        let inlined_at = inlined_at.map(|call| format!(", inlinedAt: {call}")).unwrap_or_default();
        let node = self.metadata.unique(format!(
            "!DILocation(line: {line}, column: {column}, scope: {scope}{inlined_at})"
        ));
        self.debug.positions.insert(position, node);
        node
    }

    fn resolve(
        &mut self,
        mut location: Location,
        mut scope: Option<Attribute>,
        mut inlined_at: Option<Node>,
    ) -> Option<Position> {
        // Code that was inlined from a function with no scope has the place of its call.
        let (cx, mut call) = (self.cx, None);
        loop {
            let found = match location.kind(cx) {
                LocationKind::File { start: (line, column), .. } => {
                    scope.map(|scope| Position { line, column, scope, inlined_at })
                }
                LocationKind::Name { child, .. } => {
                    location = child;
                    continue;
                }
                LocationKind::CallSite { callee, caller } => {
                    call = self.resolve(caller, scope, inlined_at).or(call);
                    inlined_at = call.map(|call| self.position_node(call)).or(inlined_at);
                    inlined_at?;
                    (location, scope) = (callee, None);
                    continue;
                }
                LocationKind::Fused { locations, metadata } => {
                    let own =
                        metadata.filter(|it| it.interface::<dyn DILocalScopeAttr>(cx).is_some());
                    self.resolve_fused(location, locations, own.or(scope), inlined_at)
                }
                _ => None,
            };
            return found.or(call);
        }
    }

    fn resolve_fused(
        &mut self,
        whole: Location,
        parts: &[Location],
        scope: Option<Attribute>,
        inlined_at: Option<Node>,
    ) -> Option<Position> {
        let (cx, key) = (self.cx, (whole, scope, inlined_at));
        if let Some(&known) = self.debug.fused.get(&key) {
            return known;
        }
        let parts = parts.iter().map(|&part| self.resolve(part, scope, inlined_at));
        let found = parts.reduce(|a, b| merged(cx, a?, b?)).flatten();
        self.debug.fused.insert(key, found);
        found
    }

    /// A record means nothing without a location, and is then left out.
    pub(super) fn debug_record(&mut self, op: Operation, value: Option<IrValue>) -> Result {
        let cx = self.cx;
        let own = self.function.location.filter(|&it| Some(it) != self.function.origin.inlined_at);
        let Some(location) = own else { return Ok(()) };
        let (kind, variable, expression) = match_view!(
            cx,
            match op {
                DbgValueOp(op) => ("value", op.var_info(cx), op.location_expr(cx)),
                DbgDeclareOp(op) => ("declare", op.var_info(cx), op.location_expr(cx)),
                _ => {
                    let label = self.debug_node(*view::<DbgLabelOp>(cx, op)?.label(cx));
                    self.line(format_args!("  #dbg_label({label}, {location})"));
                    return Ok(());
                }
            }
        );
        let (value, variable) = (self.typed_list(value.as_slice()), self.debug_node(*variable));
        let expression = debug::expression(cx, Some(expression));
        self.line(format_args!("  #dbg_{kind}({value}, {variable}, {expression}, {location})"));
        Ok(())
    }
}
