//! Translating a large module in parts, side by side. That works unless something has to be numbered in order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Translator;
use super::module::Sections;
use crate::dialects::builtin::ModuleOp;
use crate::{Context, Operation, Type};

struct Part {
    sections: Sections,
    symbols: FxHashMap<String, Type>,
}

/// A translator that has done `ops` as one would in turn, or `None` if one has to.
pub(super) fn translate<'cx>(
    cx: &'cx Context,
    module: ModuleOp,
    ops: &[Operation],
) -> Option<Translator<'cx>> {
    let parts = cx.try_side_by_side(ops, |ops| {
        let mut translator = Translator::new(cx, module);
        for &op in ops {
            translator.operation(op).ok().filter(|()| translator.has_numbered_nothing())?;
        }
        Some(Part { sections: translator.sections, symbols: translator.symbols })
    })?;
    let (mut whole, mut declared) = (Translator::new(cx, module), FxHashSet::default());
    whole.sections.functions.reserve(parts.iter().map(|part| part.sections.functions.len()).sum());
    for Part { sections, symbols } in parts {
        // The second type that an intrinsic is used with changes its name.
        for (name, ty) in symbols {
            (*whole.symbols.entry(name).or_insert(ty) == ty).then_some(())?;
        }
        let lines = sections.declarations.split_inclusive('\n');
        whole.sections.declarations.extend(lines.filter(|&line| declared.insert(line.to_owned())));
        whole.sections.globals += &sections.globals;
        whole.sections.functions += &sections.functions;
    }
    Some(whole)
}

impl Translator<'_> {
    fn has_numbered_nothing(&self) -> bool {
        self.sections.has_only_plain_symbols()
            && self.metadata.is_empty()
            && self.types.borrow().definitions.is_empty()
    }
}
