//! Reads interfaces.

use opgen_tablegen::{Diagnostic, Record, Records};
use rustc_hash::FxHashMap;

use super::fields::{Entry, trimmed};
use super::{Fields, Reader, cpp_name};
use crate::ods::*;

impl<'r> Reader<'r> {
    pub(super) fn interfaces(&mut self, records: &'r Records) {
        // `Declare...InterfaceMethods<I>` is a copy of `I`, tied to it only by the C++ name.
        let mut by_name = FxHashMap::default();
        let mut originals = Vec::new();
        for record in records.derived_from("Interface") {
            let key = (subject(record), interface_name(record));
            let copied = by_name
                .get(&key)
                .filter(|_| record.is_subclass_of("DeclareInterfaceMethods"))
                .copied();
            let id = copied.unwrap_or_else(|| {
                let id = InterfaceId(originals.len());
                originals.push(record);
                by_name.insert(key, id);
                id
            });
            self.ids.interfaces.insert(record.id(), id);
        }
        for record in originals {
            let interface = self.interface(record);
            self.model.interfaces.push(interface);
        }
    }

    fn interface(&mut self, record: Record<'r>) -> Interface {
        let mut bases = Vec::new();
        for base in self.defs(record, "baseInterfaces") {
            // A base is defined before what derives from it, so no longer cycle can exist.
            if base == record {
                self.malformed(
                    record,
                    record.span(),
                    format!("{} is its own base", record.describe()),
                );
            } else {
                bases.extend(self.ids.interfaces.get(&base.id()));
            }
        }
        let methods = self.defs(record, "methods");
        Interface {
            def: record.def(),
            subject: subject(record),
            cpp_name: interface_name(record),
            description: record.string("description").to_owned(),
            bases,
            methods: methods.into_iter().filter_map(|method| self.method(record, method)).collect(),
            cpp_verifier: record.code("verify"),
            verifies_with_regions: record.flag("verifyWithRegions"),
            rust_verifier: record.code("rustVerify"),
            rust_path: record.code("rustPath"),
        }
    }

    fn method(&mut self, interface: Record<'r>, record: Record<'r>) -> Option<Method> {
        let name = self.required_text(record, "name")?;
        if name == "verifyTrait" && subject(interface) == Subject::Op {
            let diagnostic =
                Diagnostic::error(name.span, "an interface method cannot be called `verifyTrait`")
                    .with_note(None, "help: put its body in the interface's `verify` field");
            self.report(FindingKind::MalformedRecord, interface, diagnostic);
        }
        let arguments = record.entries("arguments").into_iter().filter_map(|entry| {
            Some(MethodArgument {
                cpp_type: self.cpp_type_of(interface, &entry)?,
                name: entry.name,
            })
        });
        Some(Method {
            name,
            description: record.string("description").to_owned(),
            is_static: record.is_subclass_of("StaticInterfaceMethod"),
            return_type: record.code_or("returnType", "void"),
            arguments: arguments.collect(),
            body: record.code("body"),
            default_body: record.code("defaultBody"),
            rust: record.text("rustSignature").map(|signature| RustMethod {
                signature,
                default_body: record.code("rustDefault"),
            }),
        })
    }

    /// The value of a dag entry that must be a C++ type in a string.
    pub(super) fn cpp_type_of(&mut self, owner: Record<'r>, entry: &Entry<'r>) -> Option<Text> {
        let cpp_type = entry.value.as_text().and_then(|text| trimmed(text, entry.span));
        if cpp_type.is_none() {
            let message =
                format!("expected a C++ type in a string, but this is {}", entry.describe_value());
            let mut diagnostic = Diagnostic::error(entry.span, message);
            if let Some(class) =
                entry.value.as_def().and_then(|def| def.code("cppType").or(def.code("storageType")))
            {
                diagnostic =
                    diagnostic.with_note(None, format!("help: write its C++ type, `\"{class}\"`"));
            }
            self.report(FindingKind::WrongRecordKind, owner, diagnostic);
        }
        cpp_type
    }
}

fn subject(record: Record<'_>) -> Subject {
    let classes = [
        ("AttrInterface", Subject::Attribute),
        ("TypeInterface", Subject::Type),
        ("DialectInterface", Subject::Dialect),
    ];
    classes
        .into_iter()
        .find(|(class, _)| record.is_subclass_of(class))
        .map_or(Subject::Op, |(_, subject)| subject)
}

fn interface_name(record: Record<'_>) -> CppName {
    cpp_name(record.string("cppNamespace"), record.string("cppInterfaceName"))
}
