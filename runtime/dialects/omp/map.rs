//! The entries of `map` clauses: their text, and which of them each construct allows.

use std::collections::HashMap;

use super::clause_syntax::parse_case;
use super::{
    ClauseMapFlags as Flags, DeclareMapperInfoOp, DeclareMapperOp, HasMapClause, MapBoundsOp,
    MapClauseOps, MapInfoOp, TargetDataOp, TargetEnterDataOp, TargetExitDataOp, TargetUpdateOp,
    VariableCaptureKind, directives, refuse, refuse_op,
};
use crate::hooks::{Syntax, Verify, VerifyClause, VerifyRegions};
use crate::text::{Delimiter, Parser, Printer};
use crate::{Context, Operation, Result, Value};

/// The words of `map_clauses`, in the order in which they are printed.
const MAP_TYPES: &[(&str, Flags)] = &[
    ("always", Flags::ALWAYS),
    ("implicit", Flags::IMPLICIT),
    ("ompx_hold", Flags::OMPX_HOLD),
    ("close", Flags::CLOSE),
    ("present", Flags::PRESENT),
    ("tofrom", Flags::TO.union(Flags::FROM)),
    ("from", Flags::FROM),
    ("to", Flags::TO),
    ("delete", Flags::DEL),
    ("return_param", Flags::RETURN_PARAM),
    ("storage", Flags::STORAGE),
    ("private", Flags::PRIV),
    ("literal", Flags::LITERAL),
    ("attach", Flags::ATTACH),
    ("attach_always", Flags::ATTACH_ALWAYS),
    ("attach_none", Flags::ATTACH_NONE),
    ("attach_auto", Flags::ATTACH_AUTO),
    ("ref_ptr", Flags::REF_PTR),
    ("ref_ptee", Flags::REF_PTEE),
    ("ref_ptr_ptee", Flags::REF_PTR_PTEE),
    ("is_device_ptr", Flags::IS_DEVICE_PTR),
];

/// Words that set no flag. MLIR 21 printed the second where MLIR 22 prints the first.
const NO_MAP_TYPE: &[&str] = &["none", "exit_release_or_enter_alloc", "alloc", "release"];

/// `always, tofrom`
impl Syntax for directives::MapClause {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut map_type = Flags::NONE;
        p.comma_separated(Delimiter::None, |p| {
            let (start, word) = (p.offset(), p.keyword()?);
            match MAP_TYPES.iter().find(|(spelling, _)| *spelling == word) {
                Some(&(_, flags)) => map_type |= flags,
                None if NO_MAP_TYPE.contains(&word) => {}
                // MLIR accepts any word, and ignores it.
                None => return Err(p.error_at(start, format_args!("'{word}' is not a map type"))),
            }
            Ok(())
        })?;
        Ok(Self { map_type })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let mut left = self.map_type;
        if left.is_empty() {
            p.text("none");
        }
        let words = MAP_TYPES.iter().filter(|&&(_, flags)| {
            let is_set = left.contains(flags);
            if is_set {
                left = left.difference(flags);
            }
            is_set
        });
        p.comma_separated(words, |p, (word, _)| p.text(word));
    }
}

impl Syntax for directives::CaptureType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { map_capture_type: parse_case(p, VariableCaptureKind::from_spelling)? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(self.map_capture_type);
    }
}

/// `[0], [1, 2]`
impl Syntax for directives::MembersIndex {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let paths = p.comma_separated(Delimiter::None, |p| {
            p.expect("[")?;
            let path = p.comma_separated(Delimiter::None, Parser::integer)?;
            p.expect("]")?;
            Ok(path)
        })?;
        Ok(Self { members_index: Some(paths) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.comma_separated(self.members_index.iter().flatten(), |p, path| {
            p.text("[");
            p.comma_separated(path, |p, index| p.display(index));
            p.text("]");
        });
    }
}

fn entry_of(cx: &Context, value: Value) -> Option<MapInfoOp> {
    value.defining_op(cx)?.cast(cx)
}

fn entries(cx: &Context, op: impl HasMapClause) -> impl Iterator<Item = MapInfoOp> {
    op.map_vars(cx).iter().filter_map(|&value| entry_of(cx, value))
}

/// Checks that each of `values`, which `op` has in `clause`, is the result of an `omp.map.info`.
pub(super) fn require_map_entries(
    cx: &Context,
    op: Operation,
    clause: &str,
    values: &[Value],
) -> Result {
    if values.iter().any(|&value| entry_of(cx, value).is_none()) {
        let message = format!("'{clause}' arguments must be defined by 'omp.map.info' ops");
        return refuse_op(cx, op, message);
    }
    Ok(())
}

impl Verify for MapInfoOp {
    fn verify_op(self, cx: &Context) -> Result {
        if let Some(mapper) = self.mapper_id(cx)
            && self.resolve_symbol_as::<DeclareMapperOp>(cx, mapper).is_none()
        {
            return refuse(cx, self, "invalid mapper id");
        }
        require_map_entries(cx, *self, "members", self.members(cx))
    }
}

impl Verify for MapBoundsOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.extent(cx).is_none() && self.upper_bound(cx).is_none() {
            return refuse(cx, self, "expected extent or upperbound.");
        }
        Ok(())
    }
}

const MISSING_ENTRY: &str = "missing map operation";

impl VerifyClause for MapClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        self.map_vars.iter().try_for_each(|value| match value.defining_op(cx) {
            Some(entry) if entry.is::<MapInfoOp>(cx) => Ok(()),
            Some(_) => refuse(cx, op, "map argument is not a map entry operation"),
            None => refuse(cx, op, MISSING_ENTRY),
        })
    }
}

impl Verify for DeclareMapperInfoOp {
    /// Here any op may give an entry.
    fn verify_op(self, cx: &Context) -> Result {
        if self.map_vars(cx).iter().any(|value| value.defining_op(cx).is_none()) {
            return refuse(cx, self, MISSING_ENTRY);
        }
        Ok(())
    }
}

impl VerifyRegions for DeclareMapperOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let last = self.body(cx).operations(cx).next_back();
        if !last.is_some_and(|op| op.is::<DeclareMapperInfoOp>(cx)) {
            return refuse_op(cx, self, "expected terminator to be a DeclareMapperInfoOp");
        }
        Ok(())
    }
}

/// Checks that no entry has any of the `refused` flags. `permitted` names the other map types.
fn verify_map_types(
    cx: &Context,
    op: impl HasMapClause,
    refused: Flags,
    permitted: &str,
) -> Result {
    let operation = op.as_operation();
    if entries(cx, op).any(|entry| entry.map_type(cx).intersects(refused)) {
        return refuse(cx, operation, format_args!("{permitted} map types are permitted"));
    }
    Ok(())
}

/// Checks the entries of a construct that keeps them mapped for as long as its region runs.
pub(super) fn verify_scoped_maps(cx: &Context, op: impl HasMapClause) -> Result {
    verify_map_types(cx, op, Flags::DEL, "to, from, tofrom and alloc")
}

impl Verify for TargetDataOp {
    fn verify_op(self, cx: &Context) -> Result {
        let lists =
            [self.map_vars(cx), self.use_device_ptr_vars(cx), self.use_device_addr_vars(cx)];
        if lists.iter().all(|list| list.is_empty()) {
            let message = "At least one of map, use_device_ptr_vars, or use_device_addr_vars \
                           operand must be present";
            return refuse(cx, self, message);
        }
        verify_scoped_maps(cx, self)
    }
}

impl Verify for TargetEnterDataOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_map_types(cx, self, Flags::FROM | Flags::DEL, "to and alloc")
    }
}

impl Verify for TargetExitDataOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_map_types(cx, self, Flags::TO, "from, release and delete")
    }
}

impl Verify for TargetUpdateOp {
    fn verify_op(self, cx: &Context) -> Result {
        let both_ways = Flags::TO | Flags::FROM;
        let mut directions = HashMap::new();
        for entry in entries(cx, self) {
            let flags = entry.map_type(cx);
            let direction = directions.entry(entry.var_ptr(cx)).or_insert(Flags::NONE);
            *direction |= flags & both_ways;
            let message = if flags.contains(Flags::DEL) || !flags.intersects(both_ways) {
                "at least one of to or from map types must be specified, other map types are not \
                 permitted"
            } else if *direction == both_ways {
                "either to or from map types can be specified, not both"
            } else if flags.intersects(Flags::ALWAYS | Flags::CLOSE | Flags::IMPLICIT) {
                "present, mapper and iterator map type modifiers are permitted"
            } else {
                continue;
            };
            return refuse(cx, self, message);
        }
        Ok(())
    }
}
