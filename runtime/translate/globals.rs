//! Functions, variables and aliases.

use std::fmt::Write;

use super::attributes::{self, convention, passthrough};
use super::function::Origin;
use super::memory::alignment;
use super::types::{name, string};
use super::value::Constant;
use super::{IrValue, Translator, list, own_bytes, untranslatable, view, when};
use crate::attributes::{FlatSymbolRefAttr, SymbolRefAttr};
use crate::dialects::llvm::{
    AliasOp, ComdatOp, ComdatSelectorOp, DISubprogramFlags, GlobalOp, IFuncOp, LLVMFuncOp, Linkage,
    ReturnOp, UnnamedAddr, Visibility,
};
use crate::{Context, Operation, Region, Result};

/// An attribute of these says how to compile a function, so it cannot be left out as others are.
const TARGET_DIALECTS: [&str; 2] = ["nvvm.", "rocdl."];

/// `@name`
fn symbol(cx: &Context, op: Operation) -> Result<String> {
    let own = own_bytes(cx, op, "sym_name").unwrap_or_default();
    if own.is_empty() || own.contains(&0) {
        return Err(op.error(
            cx,
            "has a name that is empty or holds a null byte, which LLVM IR does not allow",
        ));
    }
    Ok(name('@', own))
}

pub(super) fn reference(cx: &Context, symbol: FlatSymbolRefAttr) -> String {
    name('@', symbol.identifier(cx).as_bytes(cx))
}

/// ` weak dso_local hidden`. What is local to the module has no visibility.
fn placement(linkage: Linkage, is_dso_local: bool, visibility: Visibility) -> String {
    let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
    let words = [
        when(linkage != Linkage::External, &linkage.to_string()).to_owned(),
        when(is_dso_local, "dso_local").to_owned(),
        when(!is_local, &visibility.to_string()).to_owned(),
    ];
    words.iter().filter(|word| !word.is_empty()).map(|word| format!(" {word}")).collect()
}

fn unnamed(address: Option<UnnamedAddr>) -> String {
    address.filter(|&it| it != UnnamedAddr::None).map(|it| format!(" {it}")).unwrap_or_default()
}

fn section(section: Option<&[u8]>, before: &str) -> String {
    section.map(|section| format!("{before} section {}", string(section))).unwrap_or_default()
}

fn comdat(cx: &Context, selector: Option<SymbolRefAttr>, before: &str) -> String {
    let selector = selector.map(|selector| name('$', selector.leaf(cx).as_bytes(cx)));
    selector.map(|selector| format!("{before} comdat({selector})")).unwrap_or_default()
}

pub(super) fn personality(cx: &Context, op: LLVMFuncOp) -> Result<String> {
    match op.personality(cx) {
        Some(name) if op.resolve_symbol(cx, name).is_none() => Err(op.error(
            cx,
            format_args!("has the personality '{}', which is not defined", name.value(cx)),
        )),
        Some(name) => Ok(format!(" personality ptr {}", reference(cx, name))),
        None => Ok(String::new()),
    }
}

impl Translator<'_> {
    /// `name` is that of `op`, less `llvm.`.
    pub(super) fn global(&mut self, op: Operation, name: &str) -> Result {
        let cx = self.cx;
        match name {
            "func" => self.function_op(view(cx, op)?),
            "mlir.global" => self.variable(view(cx, op)?),
            "mlir.alias" => self.alias(view(cx, op)?),
            "mlir.ifunc" => self.ifunc(view(cx, op)?),
            "comdat" => self.comdats(view(cx, op)?),
            "mlir.global_ctors" | "mlir.global_dtors" => self.structors(op),
            "module_flags" => self.module_flags(view(cx, op)?),
            "linker_options" => self.linker_options(view(cx, op)?),
            _ => Err(untranslatable(cx, op)),
        }
    }

    fn function_op(&mut self, op: LLVMFuncOp) -> Result {
        let cx = self.cx;
        let (signature, body, subprogram) = (op.function_type(cx), op.body(cx), op.subprogram(cx));
        let has_body = !body.is_empty(cx);
        let mut names = op.discardable_attributes(cx).iter().map(|entry| entry.name.as_str(cx));
        if let Some(name) = names.find(|name| TARGET_DIALECTS.iter().any(|it| name.starts_with(it)))
        {
            return Err(op.error(
                cx,
                format_args!("has the attribute '{name}', which cannot be translated to LLVM IR"),
            ));
        }
        if !has_body
            && subprogram
                .is_some_and(|it| it.subprogram_flags(cx).contains(DISubprogramFlags::DEFINITION))
        {
            return Err(op.error(cx, "has no body, but its subprogram is a definition"));
        }
        let head = format!(
            "{}{}{} {} {}({}){}{}{}{}{}{}",
            placement(op.linkage(cx), op.dso_local(cx), op.visibility(cx)),
            convention(op.c_conv(cx)),
            self.result_attributes(*op)?,
            self.ty(signature.return_type(cx)),
            symbol(cx, *op)?,
            self.parameters(signature, &self.argument_attributes(*op)?, has_body),
            unnamed(op.unnamed_addr(cx)),
            attributes::of_function(cx, op)?,
            section(own_bytes(cx, *op, "section"), ""),
            comdat(cx, op.comdat(cx), ""),
            alignment(cx, *op, "")?,
            own_bytes(cx, *op, LLVMFuncOp::GARBAGE_COLLECTOR_ATTR)
                .map(|name| format!(" gc {}", string(name)))
                .unwrap_or_default(),
        );
        let mut metadata = self.kernel_metadata(op);
        metadata
            .extend(subprogram.map(|subprogram| format!(" !dbg {}", self.debug_node(*subprogram))));
        if !has_body {
            _ = writeln!(self.sections.functions, "declare{metadata}{head}\n");
            return Ok(());
        }
        if let Some(count) = op.function_entry_count(cx) {
            let count = self
                .metadata
                .tuple(["!\"function_entry_count\"".to_owned(), format!("i64 {count}")]);
            _ = write!(metadata, " !prof {count}");
        }
        let personality = personality(cx, op)?;
        let origin =
            Origin { function: Some(op), subprogram: subprogram.map(Into::into), inlined_at: None };
        let fill = |t: &mut Self, params: &[IrValue]| t.function_body(body, params);
        let body = self.body_text(&signature.params(cx), origin, fill)?;
        _ = writeln!(self.sections.functions, "define{head}{personality}{metadata} {{\n{body}}}\n");
        Ok(())
    }

    /// What OpenCL and SPIR-V say of a kernel.
    fn kernel_metadata(&mut self, op: LLVMFuncOp) -> String {
        let cx = self.cx;
        let hint = op.vec_type_hint(cx).map(|it| {
            format!("{} undef, i32 {}", self.ty(it.hint(cx).value(cx)), u8::from(it.is_signed(cx)))
        });
        let numbers = |numbers: &[i32]| list(numbers.iter().map(|number| format!("i32 {number}")));
        let all = [
            ("vec_type_hint", hint),
            ("work_group_size_hint", op.work_group_size_hint(cx).map(numbers)),
            ("reqd_work_group_size", op.reqd_work_group_size(cx).map(numbers)),
            (
                "intel_reqd_sub_group_size",
                op.intel_reqd_sub_group_size(cx).map(|size| numbers(&[size])),
            ),
        ];
        all.into_iter()
            .filter_map(|(kind, items)| Some(format!(" !{kind} {}", self.metadata.tuple([items?]))))
            .collect()
    }

    /// The constant that the region of a global or an alias returns.
    fn initializer(&mut self, region: Region) -> Result<Option<IrValue>> {
        let cx = self.cx;
        self.apart(|t| {
            for op in region.operations(cx) {
                match op.cast::<ReturnOp>(cx) {
                    Some(end) => return end.arg(cx).map(|value| t.value(value)).transpose(),
                    None => t.operation(op)?,
                }
            }
            Ok(None)
        })
    }

    fn variable(&mut self, op: GlobalOp) -> Result {
        let cx = self.cx;
        let (ty, linkage, constants) = (op.global_type(cx), op.linkage(cx), self.constants.len());
        let value = match op.value(cx) {
            Some(value) => Some(self.attribute(ty, value).map_err(|why| op.error(cx, why))?),
            None => self.initializer(op.initializer(cx))?,
        };
        let value = match (linkage, value) {
            (Linkage::ExternWeak, _) | (Linkage::External, None) => None,
            (Linkage::Common, None) => Some(self.zero(ty)),
            (_, value) => Some(value.unwrap_or_else(|| self.constant(ty, Constant::Undef))),
        };
        let mut line = format!(
            "{} ={}{}{}{}{}{} {} {}{}{}{}",
            symbol(cx, *op)?,
            when(linkage == Linkage::External && value.is_none(), " external"),
            placement(linkage, op.dso_local(cx), op.visibility(cx)),
            when(op.thread_local(cx), " thread_local"),
            unnamed(op.unnamed_addr(cx)),
            when(op.addr_space(cx) != 0, &format!(" addrspace({})", op.addr_space(cx))),
            when(op.externally_initialized(cx), " externally_initialized"),
            if op.constant(cx) { "constant" } else { "global" },
            value.map_or_else(|| self.ty(ty).to_string(), |value| self.typed(value)),
            section(own_bytes(cx, *op, "section"), ","),
            comdat(cx, op.comdat(cx), ","),
            alignment(cx, *op, ",")?,
        );
        // A table may be large, and nothing else refers to its parts.
        if op.value(cx).is_some() {
            self.constants.truncate(constants);
        }
        for expression in op.dbg_exprs(cx).unwrap_or_default() {
            _ = write!(line, ", !dbg {}", self.global_variable(expression));
        }
        let attributes = passthrough(cx, *op, GlobalOp::TARGET_SPECIFIC_ATTRS_ATTR)?.concat();
        _ = writeln!(self.sections.globals, "{line}{attributes}");
        Ok(())
    }

    fn alias(&mut self, op: AliasOp) -> Result {
        let cx = self.cx;
        let target =
            self.initializer(op.initializer(cx))?.ok_or_else(|| untranslatable(cx, *op))?;
        // Here LLVM wants no type before an expression.
        let bare = self.bare(target);
        let target =
            if bare.ends_with(')') && !bare.starts_with('@') { bare } else { self.typed(target) };
        let line = format!(
            "{} ={}{}{} alias {}, {target}",
            symbol(cx, *op)?,
            placement(op.linkage(cx), op.dso_local(cx), op.visibility(cx)),
            when(op.thread_local(cx), " thread_local"),
            unnamed(op.unnamed_addr(cx)),
            self.ty(op.alias_type(cx)),
        );
        _ = writeln!(self.sections.aliases, "{line}");
        Ok(())
    }

    fn ifunc(&mut self, op: IFuncOp) -> Result {
        let cx = self.cx;
        let line = format!(
            "{} ={}{} ifunc {}, {} {}",
            symbol(cx, *op)?,
            placement(op.linkage(cx), op.dso_local(cx), op.visibility(cx)),
            unnamed(Some(op.unnamed_addr(cx))),
            self.ty(op.i_func_type(cx)),
            self.ty(op.resolver_type(cx)),
            reference(cx, op.resolver(cx)),
        );
        _ = writeln!(self.sections.aliases, "{line}");
        Ok(())
    }

    fn comdats(&mut self, op: ComdatOp) -> Result {
        let cx = self.cx;
        for selector in op.body(cx).operations(cx) {
            let selector = view::<ComdatSelectorOp>(cx, selector)?;
            let own = name('$', own_bytes(cx, *selector, "sym_name").unwrap_or_default());
            _ = writeln!(self.sections.comdats, "{own} = comdat {}", selector.comdat(cx));
            if !self.sections.selectors.insert(own) {
                let message =
                    "comdat selection symbols must be unique even in different comdat regions";
                return Err(selector.location(cx).error(cx, message));
            }
        }
        Ok(())
    }
}
