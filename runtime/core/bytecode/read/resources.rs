//! The data that a file keeps out of line.

use rustc_hash::FxHashMap;

use super::{File, Input};
use crate::attributes::{Blob, ExternalResources, ExternalValue, Resource};
use crate::bytecode::format::ResourceKind;
use crate::{Context, Identifier, Operation, Result};

#[derive(Default)]
pub(super) struct Resources {
    /// Those of the builtin dialect, which attributes name by their places here.
    pub declared: Vec<Resource>,
    /// The same, by their keys in the file. The context may have given them others.
    by_key: FxHashMap<Identifier, Resource>,
    external: Vec<ExternalResources>,
}

impl Resources {
    pub fn read(
        cx: &Context,
        file: &File<'_>,
        mut sizes: Input<'_>,
        mut data: Input<'_>,
    ) -> Result<Self> {
        let mut this = Self::default();
        let mut entry = |sizes: &mut Input<'_>| {
            let key = Identifier::from_bytes(cx, file.string(sizes)?);
            let (content, kind) = (data.take(sizes.unsigned()?)?, sizes.byte()?);
            let value = (!content.is_empty()).then(|| value(file, kind, content)).transpose()?;
            Result::<_>::Ok((key, value))
        };
        for _ in 0..sizes.count()? {
            let (owner, mut entries) = (file.string(&mut sizes)?, Vec::new());
            for _ in 0..sizes.count()? {
                let (key, value) = entry(&mut sizes)?;
                entries.push((key, value.ok_or_else(|| sizes.error("a resource has no value"))?));
            }
            this.external
                .push(ExternalResources { owner: Identifier::from_bytes(cx, owner), entries });
        }
        while !sizes.is_empty() {
            let dialect = sizes.pick(&file.dialects, "dialect")?.name;
            for _ in 0..sizes.count()? {
                match (dialect, entry(&mut sizes)?) {
                    ("builtin", (key, None)) => _ = this.declare(cx, key),
                    ("builtin", (key, Some(ExternalValue::Blob(blob)))) => {
                        this.declare(cx, key).blob(cx).get_or_init(|| blob);
                    }
                    (_, (key, _)) => {
                        let key = key.as_str(cx);
                        return Err(sizes.error(format_args!(
                            "dialect '{dialect}' has no resources here of the kind of '{key}'"
                        )));
                    }
                }
            }
        }
        Ok(this)
    }

    fn declare(&mut self, cx: &Context, key: Identifier) -> Resource {
        let resource = Resource::declare(cx, key.as_bytes(cx));
        self.declared.push(resource);
        self.by_key.insert(key, resource);
        resource
    }

    pub fn named(&self, key: Identifier) -> Option<Resource> {
        self.by_key.get(&key).copied()
    }

    /// Whether the context had one of the keys already, and so has given its resource another.
    pub fn are_renamed(&self, cx: &Context) -> bool {
        self.by_key.iter().any(|(&key, resource)| resource.key(cx) != key)
    }

    /// Leaves the external resources with the file's top operation, to be written with it.
    pub fn keep_external(&mut self, cx: &mut Context, top: Operation) {
        if !self.external.is_empty() {
            cx.interned.external_resources.insert(top, std::mem::take(&mut self.external));
        }
    }
}

fn value(file: &File<'_>, kind: u8, mut input: Input<'_>) -> Result<ExternalValue> {
    let value = match ResourceKind::from_code(kind.into()) {
        Some(ResourceKind::Bool) => ExternalValue::Bool(input.byte()? != 0),
        Some(ResourceKind::String) => ExternalValue::String(file.string(&mut input)?.into()),
        Some(ResourceKind::Blob) => {
            let (alignment, length) = (input.unsigned()?, input.unsigned()?);
            input.align(alignment)?;
            let alignment = u32::try_from(if length == 0 { 0 } else { alignment });
            let alignment = alignment.map_err(|_| input.error("the alignment is too large"))?;
            ExternalValue::Blob(Blob { alignment, bytes: input.take(length)?.rest().into() })
        }
        None => return Err(input.error(format_args!("{kind} is no kind of resource"))),
    };
    input.finish("a resource").map(|()| value)
}
