//! The order of a value's uses, which bytecode records where it is not that of a walk.

use smallvec::SmallVec;

use super::narrow;
use crate::{Context, Operation, Use, Value};

impl Value {
    /// For each use in `root`, in the order of a walk, its place among those in [`uses`](Self::uses). It is `None` if the
    /// two orders are the same.
    #[inline]
    pub(crate) fn use_places(self, cx: &Context, root: Operation) -> Option<Vec<usize>> {
        let uses = self.uses(cx);
        if uses.is_sorted_by(|&a, &b| is_plainly_before(cx, a, b)) {
            None
        } else {
            places(cx, uses, root)
        }
    }

    /// Moves each use to its entry of `places`, unless those are not one of each.
    pub(crate) fn move_uses(self, cx: &mut Context, places: &[usize]) -> Option<()> {
        let uses = self.uses(cx);
        let mut moved = vec![None; uses.len()];
        for (&used, &place) in uses.iter().zip(places) {
            *moved.get_mut(place)? = Some(used);
        }
        let moved: Vec<_> =
            moved.into_iter().collect::<Option<_>>().filter(|_| places.len() == uses.len())?;
        for (place, used) in moved.iter().enumerate() {
            cx.ir.place_lists[&cx.ir.ops[used.user].operand_places()][used.index()] = narrow(place);
        }
        cx.ir.use_lists[&cx.ir.values[self].uses].copy_from_slice(&moved);
        Some(())
    }
}

fn is_plainly_before(cx: &Context, a: Use, b: Use) -> bool {
    let block = a.user.parent_block(cx);
    match a.user == b.user {
        true => a.index < b.index,
        false => {
            block.is_some() && block == b.user.parent_block(cx) && a.user.is_before(cx, b.user)
        }
    }
}

fn places(cx: &Context, uses: &[Use], root: Operation) -> Option<Vec<usize>> {
    let inside = uses.iter().filter_map(|used| Some((path(cx, used.user, root)?, used.index)));
    let mut walked: SmallVec<[_; 4]> = inside.zip(0..).collect();
    if walked.is_sorted() {
        return None;
    }
    walked.sort_unstable();
    Some(walked.into_iter().map(|(_, place)| place).collect())
}

/// The region, block and order number of each operation on the way from `root` to `op`. Paths sort as a walk goes.
fn path(cx: &Context, mut op: Operation, root: Operation) -> Option<SmallVec<[[u32; 3]; 6]>> {
    let mut path = SmallVec::new();
    while op != root {
        let data = &cx.ir.ops[op];
        let block = data.parent?;
        block.ensure_numbered(cx);
        let region = &cx.ir.regions[block.parent_region(cx)?];
        path.push([region.index, narrow(block.index(cx)?), data.order.get()]);
        op = region.parent?;
    }
    path.reverse();
    Some(path)
}
