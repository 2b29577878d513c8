//! The parts of a format that may be written in any order.

use opgen_runtime::__private::{DataDef, Linked, OpDef};
use opgen_schema::{DataStep, OpSyntax, Step};

/// The keywords of one `oilist`, or the names in one `struct`.
pub type Unordered = Vec<&'static str>;

pub fn of_op(op: &OpDef) -> Vec<Unordered> {
    let OpSyntax::Format(format) = &op.syntax else { return Vec::new() };
    let keyword =
        |step: &Step<Linked>| if let Step::Literal(it) = step { Some(it.trim()) } else { None };
    let lists = format.walk().filter_map(|step| match step {
        Step::OiList(clauses) => {
            Some(clauses.iter().filter_map(|it| it.steps.iter().find_map(keyword)).collect())
        }
        _ => None,
    });
    lists.collect()
}

pub fn of_data(def: &DataDef) -> Vec<Unordered> {
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(def.format.iter().flatten()));
    while let Some(step) = pending.pop() {
        match step {
            DataStep::Struct(entries) => {
                found.push(entries.iter().map(|it| def.params[it.index()].name).collect())
            }
            DataStep::Group(group) => pending.extend(group.steps.iter().chain(&group.otherwise)),
            _ => {}
        }
    }
    found
}

/// Two parts that could change places, and no longer can.
pub fn lost(old: &[Unordered], new: &[Unordered]) -> Option<[&'static str; 2]> {
    old.iter().find_map(|parts| {
        let (&first, rest) = parts.split_first()?;
        let kept = new.iter().find(|it| it.contains(&first));
        let parted = rest.iter().find(|part| kept.is_none_or(|it| !it.contains(part)))?;
        Some([first, *parted])
    })
}
