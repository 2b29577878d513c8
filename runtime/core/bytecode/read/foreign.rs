//! What a file has in the binary encodings of dialects that are not registered.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::{File, Input};
use crate::attributes::OpaqueAttr;
use crate::bytecode::origin::{self, Decoded, Origin, Origins, STAND_IN};
use crate::types::OpaqueType;
use crate::{Attribute, Context, Operation, Result};

#[derive(Default)]
pub(super) struct Foreign {
    /// Tells the stand-ins of this file from those of others in the context.
    file: usize,
    properties: Mutex<FxHashMap<Attribute, Box<[u8]>>>,
}

impl Foreign {
    pub fn new(cx: &Context) -> Self {
        Self { file: cx.extension::<Origins>().0.len(), ..Self::default() }
    }

    /// The stand-in for the entry at `position`.
    pub fn entry(&self, cx: &Context, dialect: &str, position: usize, is_type: bool) -> Decoded {
        let body = format!("{STAND_IN}file {}, entry {position}>", self.file);
        match is_type {
            true => Decoded::Type(*OpaqueType::new(cx, dialect, &body)),
            false => Decoded::Attribute(*OpaqueAttr::new(cx, dialect, &body, None)),
        }
    }

    /// The stand-in for the properties of number `index`.
    pub fn properties(&self, cx: &Context, dialect: &str, index: u64, bytes: &[u8]) -> Attribute {
        let body = format!("{STAND_IN}file {}, properties {index}>", self.file);
        let stand_in = *OpaqueAttr::new(cx, dialect, &body, None);
        let mut all = self.properties.lock().expect("no reader has panicked");
        all.entry(stand_in).or_insert_with(|| bytes.into());
        stand_in
    }
}

impl File<'_> {
    /// Leaves the tables with `module`, if anything is carried. `at` is where errors point.
    pub(super) fn keep_origin(
        &mut self,
        cx: &mut Context,
        module: Operation,
        at: Input<'_>,
    ) -> Result {
        if !self.dialects.iter().any(|dialect| dialect.is_carried) {
            return Ok(());
        }
        let binary = self.entries.binary_dialects();
        let properties = std::mem::take(&mut self.foreign).properties.into_inner();
        let properties = properties.expect("no reader has panicked");
        let with_properties = properties.keys().map(|stand_in| stand_in.dialect(cx)).min();
        let carrier = self.dialects.iter().enumerate().find(|(number, dialect)| {
            dialect.is_carried && (dialect.carried_version.is_some() || binary.contains(number))
        });
        let Some(name) = with_properties.or(carrier.map(|(_, dialect)| dialect.name)) else {
            return Ok(());
        };
        let obstacle = match self.dialects.iter().find(|dialect| dialect.is_outdated()) {
            Some(old) => Some(format!("dialect '{}' needs an upgrade", old.name)),
            None => self.resources.are_renamed(cx).then(|| "a resource's name is taken".into()),
        };
        if let Some(obstacle) = obstacle {
            return Err(at.error(format_args!(
                "the binary encoding of dialect '{name}' cannot be carried, since {obstacle}"
            )));
        }

        let laid_out = (self.op_names.iter())
            .filter(|op| op.was_registered && self.dialects[op.dialect].is_carried);
        let [attributes, types] = self.entries.copies();
        let origin = Origin {
            version: self.version,
            strings: self.strings.iter().map(|&string| string.into()).collect(),
            attributes,
            types,
            resources: self.resources.declared.clone(),
            dialects: (self.dialects.iter())
                .map(|dialect| (dialect.name.into(), dialect.carried_version.map(Box::from)))
                .collect(),
            laid_out: laid_out.map(|op| op.name.as_str(cx).into()).collect(),
            properties,
        };
        cx.extension_mut::<Origins>().0.insert(module, origin);
        origin::keep_symbols(cx, module);
        Ok(())
    }
}
