//! The directives that MLIR's own headers provide, which any dialect may use with no hook.

use super::{Custom, Directive, FieldList, Part};
use crate::Context;
use crate::def::stored::Dense;
use crate::text::{Delimiter, DynamicIndexList};
use crate::types::ShapedType;

/// The directive of this name. The generator has checked its arguments.
pub(crate) fn built_in(name: &str) -> Option<Directive> {
    (name == "DynamicIndexList").then_some(INDEX_LIST)
}

/// Its arguments are the operands and the numbers, and then perhaps which are scalable, the types and a delimiter.
const INDEX_LIST: Directive = Directive {
    parse: |custom, p, _| {
        let has = |wanted: fn(&Part) -> bool| custom.outputs[2..].iter().any(wanted);
        let (typed, scalable) =
            (has(|it| matches!(it, Part::Types(_))), has(|it| matches!(it, Part::Slot(_))));
        let list = DynamicIndexList::parse_with(p, delimiter(custom), typed, scalable)?;
        let mut fields = FieldList::default();
        fields.put(list.values);
        fields.put_stored::<Dense<i64>>(p.cx(), Some(list.numbers));
        for part in &custom.outputs[2..] {
            match part {
                Part::Types(_) => fields.put(list.types.iter().copied()),
                _ => fields.put_stored::<Dense<bool>>(p.cx(), Some(list.scalable.clone())),
            }
        }
        Ok(fields)
    },
    print: |custom, p, fields, _| stored_list(custom, p.cx(), fields).print(p, delimiter(custom)),
    holds: Some(|custom, cx, fields| {
        let DynamicIndexList { values, numbers, scalable, .. } = stored_list(custom, cx, fields);
        numbers.iter().filter(|&&number| number == ShapedType::DYNAMIC).count() == values.len()
            && scalable.len() <= numbers.len()
    }),
};

fn stored_list(custom: &Custom, cx: &Context, mut fields: FieldList) -> DynamicIndexList {
    let (values, numbers) = (fields.many(), fields.stored::<Dense<i64>>(cx).unwrap_or_default());
    let mut list = DynamicIndexList { values, numbers, ..DynamicIndexList::default() };
    for part in &custom.outputs[2..] {
        match part {
            Part::Types(_) => list.types = fields.many(),
            _ => list.scalable = fields.stored::<Dense<bool>>(cx).unwrap_or_default(),
        }
    }
    list
}

fn delimiter(custom: &Custom) -> Delimiter {
    let named = custom.inputs.iter().find_map(|part| match part {
        Part::Text(text) => text.rsplit_once("Delimiter::").map(|(_, name)| name.trim()),
        _ => None,
    });
    match named {
        Some("Paren") => Delimiter::Paren,
        Some("LessGreater") => Delimiter::Angle,
        Some("Braces") => Delimiter::Braces,
        Some("None") => Delimiter::None,
        _ => Delimiter::Square,
    }
}
