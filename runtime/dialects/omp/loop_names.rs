//! The printed names of canonical loops, such as `%canonloop_s1_d2` and `%iv_s1_d2`.

use rustc_hash::FxHashMap;

use super::transformations::generator;
use super::{CanonicalLoopOp, NewCliOp, TileOp};
use crate::interfaces::{NamesByPlace, OpAsmOpInterface};
use crate::{Block, Context, Operation, Region, Trait, Value};

impl OpAsmOpInterface for NewCliOp {
    fn names_by_place(&self) -> Option<NamesByPlace> {
        Some(name_handles)
    }
}

impl OpAsmOpInterface for CanonicalLoopOp {
    fn names_by_place(&self) -> Option<NamesByPlace> {
        Some(name_induction_variables)
    }

    fn block_names(&self, cx: &Context, name: &mut dyn FnMut(Block, &str)) {
        if let Some(entry) = self.region(cx).entry_block(cx) {
            name(entry, "body_entry");
        }
    }
}

fn name_handles(cx: &Context, scope: Operation, name: &mut dyn FnMut(Value, &str)) {
    let mut places = Places::default();
    for cli in scope.walk(cx).filter_map(|op| op.cast::<NewCliOp>(cx)).map(|op| op.result(cx)) {
        let chosen = generator(cx, cli).and_then(|generator| match generator.cast::<TileOp>(cx) {
            Some(tile) => tiled_name(tile.generatees(cx), cli),
            None => Some(nested_name(cx, &mut places, "canonloop", generator.cast(cx)?)),
        });
        name(cli, chosen.as_deref().unwrap_or("cli"));
    }
}

fn name_induction_variables(cx: &Context, scope: Operation, name: &mut dyn FnMut(Value, &str)) {
    let mut places = Places::default();
    for op in scope.walk(cx).filter_map(|op| op.cast::<CanonicalLoopOp>(cx)) {
        if let Some(variable) = op.induction_variable(cx) {
            name(variable, &nested_name(cx, &mut places, "iv", op));
        }
    }
}

fn tiled_name(generatees: &[Value], cli: Value) -> Option<String> {
    let (index, loops) = (generatees.iter().position(|&own| own == cli)?, generatees.len() / 2);
    Some(match index.checked_sub(loops) {
        None => format!("grid{}", index + 1),
        Some(index) => format!("intratile{}", index + 1),
    })
}

/// `stem`, and the path to `innermost` from the closest isolated region.
///
/// The path has `_r` and a number where it picks among an op's regions, and `_s` and a number where
/// it picks among a region's ops that have regions. Between such choices it runs straight.
fn nested_name(
    cx: &Context,
    places: &mut Places,
    stem: &str,
    innermost: CanonicalLoopOp,
) -> String {
    let outer =
        innermost.ancestors(cx).take_while(|op| !op.has_trait(cx, Trait::IsolatedFromAbove));
    let path: Vec<_> = std::iter::once(*innermost).chain(outer).collect();

    let (mut name, mut straight) = (stem.to_owned(), Vec::<Operation>::new());
    for &op in path.iter().rev() {
        let Some(region) = op.parent_region(cx) else { continue };
        let mut choice = String::new();
        if let (Some([_, _, ..]), Some(index)) =
            (straight.last().map(|parent| parent.regions(cx)), region.index(cx))
        {
            choice += &format!("_r{index}");
        }
        if let Some(index) = places.among_siblings(cx, region, op) {
            choice += &format!("_s{index}");
        }
        if !choice.is_empty() {
            name += &straight_suffix(cx, &std::mem::take(&mut straight));
            name += &choice;
        }
        straight.push(op);
    }
    name + &straight_suffix(cx, &straight)
}

/// What a run of ops adds to a name, each being the only choice in the one before.
fn straight_suffix(cx: &Context, ops: &[Operation]) -> String {
    let is_loop = |op: &&Operation| op.is::<CanonicalLoopOp>(cx);
    match ops {
        [outer @ .., last] if !outer.is_empty() && is_loop(&last) => {
            match outer.iter().filter(is_loop).count() {
                0 => "_s0".into(),
                depth => format!("_d{depth}"),
            }
        }
        _ => String::new(),
    }
}

/// For each region seen so far, its ops with regions, numbered in the order of execution.
#[derive(Default)]
struct Places(FxHashMap<Region, FxHashMap<Operation, usize>>);

impl Places {
    /// The number of `op`, if its region has several.
    fn among_siblings(&mut self, cx: &Context, region: Region, op: Operation) -> Option<usize> {
        let siblings = self.0.entry(region).or_insert_with(|| {
            let blocks = region.reverse_post_order(cx).into_iter();
            let ops = blocks.flat_map(|block| block.operations(cx));
            ops.filter(|sibling| !sibling.regions(cx).is_empty()).zip(0..).collect()
        });
        // In an unreachable block MLIR prints -1, unsigned.
        (siblings.len() > 1).then(|| siblings.get(&op).copied().unwrap_or(usize::MAX))
    }
}
