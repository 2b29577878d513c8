//! Strings with a type, such as `"m" : i8`, where an op wants any string. Custom forms spell those as names or words.

use super::Step;
use crate::attributes::StringAttr;
use crate::def::{Codec, OpSyntax, Storage};
use crate::{Attribute, Context, Operation, Type};

impl Operation {
    #[cold]
    pub(super) fn may_lose_string_type(self, cx: &Context) -> bool {
        let Some(def) = self.def(cx) else { return false };
        let steps = match (def.code.syntax, &def.syntax) {
            (None, OpSyntax::Format(format)) => &format.steps[..],
            _ => &[],
        };
        def.slots.iter().zip(self.slots(cx)).enumerate().any(|(index, (slot, value))| {
            let ty = value.and_then(|value| value.cast::<StringAttr>(cx)).map(|it| it.ty(cx));
            // What may be a number too is written as any attribute is.
            let is_general =
                || matches!(slot.storage, Storage::Attribute(class) if class.holds(cx, Attribute::TRUE));
            ty.is_some_and(|ty| ty != Type::NONE && !is_general() && !keeps(cx, steps, index, ty))
        })
    }
}

/// Whether one of `steps` reads a string of type `ty` back into `slot`.
fn keeps(cx: &Context, steps: &[Step], slot: usize, ty: Type) -> bool {
    steps.iter().any(|step| match step {
        Step::Slot(index, codec) | Step::OptionalSlot(index, codec) if *index == slot => {
            match codec {
                Codec::Attribute(_) => true,
                Codec::Untyped(_, implied) => implied.build_type(cx) == Some(ty),
                _ => false,
            }
        }
        Step::Group(group) => {
            [&group.steps, &group.otherwise].iter().any(|it| keeps(cx, it, slot, ty))
        }
        Step::OiList(clauses) => clauses.iter().any(|it| keeps(cx, &it.steps, slot, ty)),
        _ => false,
    })
}
