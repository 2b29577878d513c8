//! What belongs to the module as a whole, and the order of its text.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::globals::reference;
use super::metadata::{Node, text};
use super::types::string;
use super::{Translator, bytes_of, layout, list, own_bytes, view, when};
use crate::attributes::{ArrayAttr, FlatSymbolRefAttr, IntegerAttr, StringAttr};
use crate::dialects::llvm::{
    AliasOp, DependentLibrariesAttr, GlobalCtorsOp, GlobalDtorsOp, GlobalOp, LayoutString,
    LinkerOptionsOp, ModuleFlagAttr, ModuleFlagCGProfileEntryAttr, ModuleFlagProfileSummaryAttr,
    ModuleFlagsOp,
};
use crate::{Attribute, Operation, Result, Type, match_view};

#[derive(Default)]
pub(super) struct Sections {
    pub comdats: String,
    pub globals: String,
    pub added_globals: String,
    pub aliases: String,
    pub functions: String,
    pub outlined: String,
    pub declarations: String,
    pub selectors: FxHashSet<String>,
    /// The entries of `llvm.global_ctors` and `llvm.global_dtors`.
    structors: BTreeMap<&'static str, Vec<String>>,
    flags: FxHashSet<Vec<u8>>,
}

impl Sections {
    /// Whether it has nothing but the module's own globals and functions, and declarations.
    pub fn has_only_plain_symbols(&self) -> bool {
        let Self {
            comdats,
            added_globals,
            aliases,
            outlined,
            selectors,
            structors,
            flags,
            globals: _,
            functions: _,
            declarations: _,
        } = self;
        [comdats, added_globals, aliases, outlined].iter().all(|section| section.is_empty())
            && (selectors.is_empty() && structors.is_empty() && flags.is_empty())
    }
}

impl Translator<'_> {
    /// `ptr @name`, for a symbol that `op` names although no verifier has looked for it.
    fn pointer_to(&self, op: Operation, name: FlatSymbolRefAttr) -> Result<String> {
        let cx = self.cx;
        let target = op.resolve_symbol(cx, name);
        let target = target.ok_or_else(|| {
            op.error(cx, format_args!("names '{}', which is not defined", name.value(cx)))
        });
        let address = reference(cx, name);
        let target = target?;
        let space = match_view!(
            cx,
            match target {
                GlobalOp(global) => global.addr_space(cx) as u32,
                AliasOp(alias) => alias.pointer_type(cx).map_or(0, |it| it.address_space(cx)),
                _ => self.program_space(),
            }
        );
        Ok(match space {
            0 => format!("ptr {address}"),
            space => format!("ptr addrspacecast (ptr addrspace({space}) {address} to ptr)"),
        })
    }

    /// The address space of functions.
    pub(super) fn program_space(&self) -> u32 {
        self.layout_string().address_space('P').unwrap_or(0)
    }

    fn function_pointer(&self) -> String {
        let space = self.program_space();
        format!("ptr{}", when(space != 0, &format!(" addrspace({space})")))
    }

    pub(super) fn structors(&mut self, op: Operation) -> Result {
        let cx = self.cx;
        let (kind, functions, priorities, data) = match op.cast::<GlobalCtorsOp>(cx) {
            Some(op) => ("ctors", op.ctors(cx), op.priorities(cx), op.data(cx)),
            None => view(cx, op)
                .map(|op: GlobalDtorsOp| ("dtors", op.dtors(cx), op.priorities(cx), op.data(cx)))?,
        };
        let (mut entries, code) = (Vec::new(), self.function_pointer());
        for ((function, priority), data) in
            functions.into_iter().zip(priorities).zip(data.values(cx))
        {
            let data = data
                .cast(cx)
                .map_or(Ok("ptr null".to_owned()), |data| self.pointer_to(op, data))?;
            entries.push(format!(
                "{{ i32, {code}, ptr }} {{ i32 {priority}, {code} {}, {data} }}",
                reference(cx, function)
            ));
        }
        self.sections.structors.entry(kind).or_default().append(&mut entries);
        Ok(())
    }

    pub(super) fn linker_options(&mut self, op: LinkerOptionsOp) -> Result {
        let cx = self.cx;
        let options = op.attribute(cx, LinkerOptionsOp::OPTIONS_ATTR).and_then(|it| it.cast(cx));
        let options = options.iter().flat_map(|all: &ArrayAttr| all.values(cx));
        let options = self.metadata.tuple(options.filter_map(|&it| bytes_of(cx, it)).map(text));
        self.metadata.name("llvm.linker.options", options);
        Ok(())
    }

    pub(super) fn module_flags(&mut self, op: ModuleFlagsOp) -> Result {
        let cx = self.cx;
        for flag in
            op.flags(cx).values(cx).iter().filter_map(|flag| flag.cast::<ModuleFlagAttr>(cx))
        {
            let value = flag.value(cx);
            let value = match_view!(
                cx,
                match value {
                    StringAttr(value) => text(value.identifier(cx).as_bytes(cx)),
                    IntegerAttr(number) => match number.value(cx).map(i32::try_from) {
                        Some(Ok(small)) => format!("i32 {small}"),
                        _ => format!("{} {}", self.ty(number.ty(cx)), number.decimal(cx)),
                    },
                    ArrayAttr(calls) => self.call_profile(*op, calls)?.to_string(),
                    ModuleFlagProfileSummaryAttr(summary) =>
                        self.profile_summary(summary)?.to_string(),
                    _ =>
                        return Err(op.error(cx, "has a flag with a value that LLVM IR cannot hold")),
                }
            );
            self.module_flag(
                flag.behavior(cx) as u64,
                flag.key(cx).identifier(cx).as_bytes(cx),
                value,
            );
        }
        Ok(())
    }

    fn module_flag(&mut self, behavior: u64, key: impl AsRef<[u8]>, value: String) {
        let key = key.as_ref();
        let flag = self.metadata.tuple([format!("i32 {behavior}"), text(key), value]);
        self.metadata.name("llvm.module.flags", flag);
        self.sections.flags.insert(key.to_owned());
    }

    fn call_profile(&mut self, op: Operation, calls: ArrayAttr) -> Result<Node> {
        let (cx, mut entries) = (self.cx, Vec::new());
        for call in
            calls.values(cx).iter().filter_map(|call| call.cast::<ModuleFlagCGProfileEntryAttr>(cx))
        {
            let end = |name: Option<_>| {
                name.map_or(Ok("null".to_owned()), |name| self.pointer_to(op, name))
            };
            let items =
                [end(call.from(cx))?, end(call.to(cx))?, format!("i64 {}", call.count(cx) as i64)];
            entries.push(self.metadata.tuple(items));
        }
        Ok(self.metadata.distinct(|_| format!("!{{{}}}", list(entries))))
    }

    fn profile_summary(&mut self, it: ModuleFlagProfileSummaryAttr) -> Result<Node> {
        let cx = self.cx;
        let number = |number: u64| format!("i64 {}", number as i64);
        let percentiles = it.detailed_summary(cx).into_iter().map(|it| {
            self.metadata.tuple(
                [it.cut_off(cx).into(), it.min_count(cx), it.num_counts(cx).into()].map(number),
            )
        });
        let percentiles: Vec<_> = percentiles.collect();
        let ratio = it
            .partial_profile_ratio(cx)
            .map(|ratio| crate::attributes::FloatAttr::new(cx, Type::f64(cx), ratio.value(cx)));
        let ratio = ratio.map(|ratio| self.attribute(Type::f64(cx), *ratio)).transpose()?;
        let rows = [
            ("ProfileFormat", Some(text(it.format(cx).to_string()))),
            ("TotalCount", Some(number(it.total_count(cx)))),
            ("MaxCount", Some(number(it.max_count(cx)))),
            ("MaxInternalCount", Some(number(it.max_internal_count(cx)))),
            ("MaxFunctionCount", Some(number(it.max_function_count(cx)))),
            ("NumCounts", Some(number(it.num_counts(cx)))),
            ("NumFunctions", Some(number(it.num_functions(cx)))),
            ("IsPartialProfile", it.is_partial_profile(cx).map(number)),
            ("PartialProfileRatio", ratio.map(|ratio| self.typed(ratio))),
            ("DetailedSummary", Some(self.metadata.tuple(percentiles).to_string())),
        ];
        let rows = rows
            .into_iter()
            .filter_map(|(key, value)| Some(self.metadata.tuple([text(key), value?])));
        let rows: Vec<_> = rows.collect();
        Ok(self.metadata.tuple(rows))
    }

    /// The strings in an attribute of the module, which is one string or a list of them.
    fn module_strings(&self, name: &str) -> Result<Vec<String>> {
        let cx = self.cx;
        let Some(value) = self.module.attribute(cx, name) else { return Ok(Vec::new()) };
        let items: Vec<Attribute> = match_view!(
            cx,
            match value {
                ArrayAttr(items) => items.values(cx).to_vec(),
                DependentLibrariesAttr(libraries) =>
                    libraries.libs(cx).into_iter().map(Into::into).collect(),
                _ => vec![value],
            }
        );
        let strings = items.iter().map(|&item| bytes_of(cx, item).map(string));
        strings
            .collect::<Option<_>>()
            .ok_or_else(|| self.module.error(cx, format_args!("expects strings in '{name}'")))
    }

    /// The data layout, in quotes.
    fn layout(&self) -> Result<String> {
        let given = self.module_strings("llvm.data_layout")?.pop();
        given.map_or_else(|| layout::descriptor(self.cx, *self.module).map(string), Ok)
    }

    /// A faulty layout is empty here, and is reported later.
    pub(super) fn layout_string(&self) -> LayoutString<'_> {
        let layout = self.layout.get_or_init(|| self.layout().unwrap_or_default());
        LayoutString(layout.trim_matches('"'))
    }

    fn header(&mut self) -> Result<String> {
        let cx = self.cx;
        let name = own_bytes(cx, *self.module, "sym_name").unwrap_or(b"LLVMDialectModule");
        let mut out = format!("source_filename = {}\n", string(name));
        let (layout, triple) = (self.layout()?, self.module_strings("llvm.target_triple")?);
        out.extend((layout != "\"\"").then(|| format!("target datalayout = {layout}\n")));
        out.extend(triple.iter().map(|triple| format!("target triple = {triple}\n")));
        out.extend(
            self.module_strings("llvm.module_asm")?
                .iter()
                .map(|line| format!("module asm {line}\n")),
        );
        for (attribute, name) in [
            ("llvm.ident", "llvm.ident"),
            ("llvm.commandline", "llvm.commandline"),
            ("llvm.dependent_libraries", "llvm.dependent-libraries"),
        ] {
            for value in self.module_strings(attribute)? {
                let node = self.metadata.tuple([format!("!{value}")]);
                self.metadata.name(name, node);
            }
        }
        // Without the first, LLVM drops all debug information. The second chooses the format that Windows reads.
        let is_msvc = triple.iter().any(|triple| triple.contains("-windows-msvc"));
        for (key, value, is_wanted) in [("Debug Info Version", 3, true), ("CodeView", 1, is_msvc)] {
            if is_wanted && !self.sections.flags.contains(key.as_bytes()) {
                self.module_flag(2, key, format!("i32 {value}"));
            }
        }
        Ok(out)
    }

    pub(super) fn finish(mut self) -> Result<String> {
        let (mut out, code) = (self.header()?, self.function_pointer());
        self.finish_units();
        let (types, mut sections) = (self.types.into_inner(), self.sections);
        if let Some(why) = types.refusal {
            return Err(self.module.error(self.cx, why));
        }
        for (kind, entries) in sections.structors {
            let (ty, entries) =
                (format!("[{} x {{ i32, {code}, ptr }}]", entries.len()), list(entries));
            let value = if entries.is_empty() {
                "zeroinitializer".to_owned()
            } else {
                format!("[{entries}]")
            };
            _ = writeln!(
                sections.added_globals,
                "@llvm.global_{kind} = appending global {ty} {value}"
            );
        }
        let Sections {
            comdats,
            globals,
            added_globals,
            aliases,
            mut functions,
            outlined,
            declarations,
            ..
        } = sections;
        let append = |out: &mut String, sections: &[String]| {
            for section in sections.iter().filter(|section| !section.is_empty()) {
                out.extend(["\n", section.trim_end(), "\n"]);
            }
        };
        append(&mut out, &[types.definitions, comdats, globals, added_globals, aliases]);
        // They are nearly all of the text, and so stay where they are.
        if !functions.is_empty() {
            functions.truncate(functions.trim_end().len());
            functions.insert_str(0, &(out + "\n"));
            out = functions + "\n";
        }
        append(&mut out, &[outlined, declarations, self.metadata.finish()]);
        Ok(out)
    }
}
