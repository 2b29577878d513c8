//! The attributes that map keys to values.

use rustc_hash::FxHashSet;

use super::{
    DataLayoutEntryAttr, DataLayoutSpecAttr, MapAttr, TargetDeviceSpecAttr, TargetSystemSpecAttr,
};
use crate::attributes::{StringAttr, TypeAttr};
use crate::hooks::{Syntax, VerifyParameters};
use crate::text::{Delimiter, Parser, Printer};
use crate::{Attribute, Context, Invalid, Operation, Result, match_view};

/// A string, or with `allows_type` also a type, if one is next.
fn parse_key(p: &mut Parser<'_>, allows_type: bool) -> Result<Option<Attribute>> {
    if allows_type && let Some(ty) = p.optional_ty()? {
        return Ok(Some(TypeAttr::new(p.cx(), ty).into()));
    }
    Ok(p.optional_string()?.map(|key| StringAttr::new(p.cx(), &key).into()))
}

impl Syntax for DataLayoutEntryAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let key =
            parse_key(p, true)?.ok_or_else(|| p.error("expected a type or a quoted string"))?;
        p.expect(",")?;
        let value = p.attribute()?;
        p.expect(">").map(|()| Self::new(p.cx(), key, value))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<");
        p.attribute(self.key(p.cx()));
        p.text(", ");
        p.attribute(self.value(p.cx()));
        p.text(">");
    }
}

/// `key = value`, or a whole `#dlti.dl_entry`.
fn parse_entry(p: &mut Parser<'_>, allows_type: bool) -> Result<DataLayoutEntryAttr> {
    let Some(key) = parse_key(p, allows_type)? else { return p.attribute_as() };
    p.expect("=")?;
    let value = p.attribute()?;
    Ok(DataLayoutEntryAttr::new(p.cx(), key, value))
}

fn print_entries(p: &mut Printer<'_>, entries: Vec<DataLayoutEntryAttr>) {
    p.text("<");
    p.comma_separated(entries, |p, entry| {
        p.attribute(entry.key(p.cx()));
        p.text(" = ");
        p.attribute(entry.value(p.cx()));
    });
    p.text(">");
}

macro_rules! tables {
    ($($table:ty: $allows_type:literal),*) => {
        $(impl Syntax for $table {
            fn parse(p: &mut Parser<'_>) -> Result<Self> {
                let start = p.offset();
                let entries = p.comma_separated(Delimiter::Angle, |p| parse_entry(p, $allows_type))?;
                Self::try_new(p.cx(), &entries).map_err(|why| p.error_at(start, why))
            }

            fn print(&self, p: &mut Printer<'_>) {
                print_entries(p, self.entries(p.cx()));
            }
        })*
    };
}

tables!(DataLayoutSpecAttr: true, MapAttr: true, TargetDeviceSpecAttr: false, TargetSystemSpecAttr: false);

fn verify_keys(
    cx: &Context,
    entries: &[DataLayoutEntryAttr],
    allows_type: bool,
) -> Result<(), Invalid> {
    let mut seen = FxHashSet::default();
    for key in entries.iter().map(|entry| entry.key(cx)) {
        let mistake = match_view!(
            cx,
            match key {
                StringAttr(name) =>
                    name.value(cx).is_empty().then_some("empty string as DLTI key is not allowed"),
                TypeAttr(_) => (!allows_type).then_some("type as DLTI key is not allowed"),
                _ => Some("contained invalid DLTI key"),
            }
        );
        mistake.map_or(Ok(()), |mistake| Err(Invalid::new(mistake)))?;
        if !seen.insert(key) {
            return Err(Invalid::new(format_args!("repeated DLTI key: {}", key.display(cx))));
        }
    }
    Ok(())
}

impl VerifyParameters for DataLayoutSpecAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        verify_keys(cx, &self.entries(cx), true)
    }
}

impl VerifyParameters for MapAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        verify_keys(cx, &self.entries(cx), true)
    }
}

fn not_empty(entries: Vec<DataLayoutEntryAttr>) -> Result<Vec<DataLayoutEntryAttr>, Invalid> {
    if entries.is_empty() { Err(Invalid::new("no DLTI entries provided")) } else { Ok(entries) }
}

impl VerifyParameters for TargetDeviceSpecAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        verify_keys(cx, &not_empty(self.entries(cx))?, false)
    }
}

impl VerifyParameters for TargetSystemSpecAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        let mut seen = FxHashSet::default();
        for entry in not_empty(self.entries(cx))? {
            let (key, name) = (entry.key(cx), entry.key(cx).display(cx));
            let message = if !key.is::<StringAttr>(cx) {
                "non-string key of DLTI system spec".to_owned()
            } else if !entry.value(cx).is::<TargetDeviceSpecAttr>(cx) {
                format!("value associated with key {name} is not a DLTI device spec")
            } else if !seen.insert(key) {
                format!("repeated device ID in dlti.target_system_spec: {name}")
            } else {
                continue;
            };
            return Err(Invalid::new(message));
        }
        Ok(())
    }
}

fn entries(cx: &Context, table: Attribute) -> Option<Vec<DataLayoutEntryAttr>> {
    match_view!(
        cx,
        match table {
            DataLayoutSpecAttr(table) => Some(table.entries(cx)),
            MapAttr(table) => Some(table.entries(cx)),
            TargetDeviceSpecAttr(table) => Some(table.entries(cx)),
            TargetSystemSpecAttr(table) => Some(table.entries(cx)),
            _ => None,
        }
    )
}

/// The value that `keys` lead to, through nested tables, in the attributes of `op` or of the closest op around it
/// that has it. So `["CPU", "L1_cache_size_in_bytes"]` asks a `#dlti.target_system_spec` about one device.
pub fn query(cx: &Context, op: Operation, keys: &[&str]) -> Option<Attribute> {
    let find = |table: Attribute, name: &&str| {
        let key = StringAttr::new(cx, name).into();
        Some(entries(cx, table)?.into_iter().find(|entry| entry.key(cx) == key)?.value(cx))
    };
    let outwards = std::iter::once(op).chain(op.ancestors(cx)).filter(|_| !keys.is_empty());
    outwards
        .flat_map(|op| op.attributes(cx))
        .find_map(|table| keys.iter().try_fold(table.value, find))
}
