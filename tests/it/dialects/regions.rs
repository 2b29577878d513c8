//! What the tests of ops with regions share.

use opgen_runtime::interfaces::{RegionBranchOpInterface, RegionSuccessor};
use opgen_runtime::{Builder, Context, InsertionPoint, Operation, Region, Result, Value};

/// Each edge of `op` and the types that go along it, as an analysis that knows no dialect finds them.
pub fn edges(cx: &Context, op: Operation) -> Vec<String> {
    let branch = op.interface::<dyn RegionBranchOpInterface>(cx).unwrap();
    let name = |region: Option<Region>| {
        region.map_or("parent".into(), |region| format!("#{}", region.index(cx).unwrap()))
    };
    let mut edges = Vec::new();
    for point in branch.branch_points(cx) {
        for successor in branch.successor_regions(cx, point) {
            let to = match successor {
                RegionSuccessor::Parent => None,
                RegionSuccessor::Region(region) => Some(region),
            };
            let operands = branch.edge_operands(cx, point, successor);
            assert_eq!(operands.len(), branch.successor_inputs(cx, successor).len());
            let types: String =
                operands.iter().map(|value| format!(" {}", value.ty(cx).display(cx))).collect();
            edges.push(format!("{} -> {}{types}", name(point.region(cx)), name(to)));
        }
    }
    edges
}

/// Runs `build` in a module after an op whose results have these types, and gives the verified text of what it adds.
pub fn built<const N: usize>(
    types: [&str; N],
    build: impl FnOnce(&mut Builder<'_>, [Value; N]) -> Result,
) -> String {
    let (mut cx, values) =
        super::parse(&format!(r#""demo.values"() : () -> ({})"#, types.join(", ")), "demo.values");
    let results = values.results(&cx).try_into().unwrap();
    build(&mut Builder::at(&mut cx, InsertionPoint::After(values)), results).unwrap();
    values.parent_op(&cx).unwrap().verify(&cx).unwrap();
    let added = std::iter::successors(values.next(&cx), |op| op.next(&cx));
    added.map(|op| format!("{}\n", op.display(&cx))).collect()
}
