//! The nodes of debug information.

use std::fmt::{Display, Write};

use rustc_hash::FxHashMap;

use super::locations::Position;
use super::metadata::{Node, text};
use super::{Translator, list, types, when};
use crate::attributes::{IntegerAttr, StringAttr};
use crate::dialects::llvm::{
    DIAnnotationAttr, DIBasicTypeAttr, DICommonBlockAttr, DICompileUnitAttr, DICompositeTypeAttr,
    DIDerivedTypeAttr, DIExpressionAttr, DIFileAttr, DIGenericSubrangeAttr, DIGlobalVariableAttr,
    DIGlobalVariableExpressionAttr, DIImportedEntityAttr, DILabelAttr, DILexicalBlockAttr,
    DILexicalBlockFileAttr, DILocalVariableAttr, DIModuleAttr, DINamespaceAttr, DINullTypeAttr,
    DIStringTypeAttr, DISubprogramAttr, DISubprogramFlags, DISubrangeAttr, DISubroutineTypeAttr,
    DwarfOperation, DwarfTag,
};
use crate::{Attribute, Context, Location, match_view, with_stack};

#[derive(Default)]
pub(super) struct Debug {
    /// By its `recId`, each node of a cycle that is being written.
    open: FxHashMap<Attribute, Node>,
    /// Each compile unit with its fields, which are not complete until all globals are known.
    units: Vec<(Node, String)>,
    /// The variables of each unit, and those whose scope is in none.
    globals: FxHashMap<Option<Node>, Vec<Node>>,
    pub positions: FxHashMap<Position, Node>,
    pub fused: FxHashMap<(Location, Option<Attribute>, Option<Node>), Option<Position>>,
}

/// `!DIExpression(...)`. LLVM takes one fragment at most, so that of another becomes a part of the whole.
pub(super) fn expression(cx: &Context, expression: Option<DIExpressionAttr>) -> String {
    let mut steps: Vec<(DwarfOperation, Vec<u64>)> = Vec::new();
    for step in expression.map(|it| it.operations(cx)).unwrap_or_default() {
        let (opcode, arguments) = (step.opcode(cx), step.arguments(cx));
        match (steps.last_mut(), opcode, &*arguments) {
            (
                Some((DwarfOperation::LlvmFragment, inner)),
                DwarfOperation::LlvmFragment,
                &[offset, _],
            ) if inner.len() == 2 => {
                inner[0] = inner[0].wrapping_add(offset);
            }
            _ => steps.push((opcode, arguments)),
        }
    }
    let words = steps.iter().flat_map(|(opcode, arguments)| {
        std::iter::once(opcode.to_string()).chain(arguments.iter().map(u64::to_string))
    });
    format!("!DIExpression({})", list(words))
}

/// The `key: value` pairs of a node.
struct Fields<'t, 'cx> {
    t: &'t mut Translator<'cx>,
    pairs: String,
}

impl Fields<'_, '_> {
    fn given(mut self, key: &str, value: Option<impl Display>) -> Self {
        if let Some(value) = value {
            self.pairs.extend([when(!self.pairs.is_empty(), ", "), key, ": "]);
            _ = write!(self.pairs, "{value}");
        }
        self
    }

    fn is(self, key: &str, value: impl Display) -> Self {
        self.given(key, Some(value))
    }

    /// LLVM reads an empty string as none.
    fn text(self, key: &str, value: impl Into<Option<StringAttr>>) -> Self {
        let cx = self.t.cx;
        self.is(
            key,
            types::string(value.into().map_or(&[][..], |it| it.identifier(cx).as_bytes(cx))),
        )
    }

    fn node(self, key: &str, value: Option<impl Into<Attribute>>) -> Self {
        let value = self.t.debug_operand(value.map(Into::into));
        self.is(key, value)
    }

    fn tuple(self, key: &str, items: Vec<Attribute>) -> Self {
        let items: Vec<_> =
            items.into_iter().map(|item| self.t.debug_operand(Some(item))).collect();
        let tuple = self.t.metadata.tuple(items);
        self.is(key, tuple)
    }

    fn nodes(self, key: &str, items: Vec<Attribute>) -> Self {
        if items.is_empty() { self } else { self.tuple(key, items) }
    }

    fn tag(self, tag: Option<DwarfTag>) -> Self {
        self.is("tag", tag.unwrap_or(DwarfTag::Null))
    }

    fn place(self, file: Option<DIFileAttr>, line: u32) -> Self {
        self.node("file", file).is("line", line)
    }

    fn bounds(self, bounds: [Option<Attribute>; 4]) -> Self {
        let bounds = ["count", "lowerBound", "upperBound", "stride"].into_iter().zip(bounds);
        bounds
            .filter(|bound| bound.1.is_some())
            .fold(self, |fields, (key, bound)| fields.node(key, bound))
    }

    fn of(self, kind: &str) -> String {
        [kind, "(", &self.pairs, ")"].concat()
    }
}

impl<'cx> Translator<'cx> {
    fn fields(&mut self) -> Fields<'_, 'cx> {
        Fields { t: self, pairs: String::with_capacity(512) }
    }

    fn debug_operand(&mut self, value: Option<Attribute>) -> String {
        let cx = self.cx;
        let Some(value) = value else { return "null".to_owned() };
        match_view!(
            cx,
            match value {
                DINullTypeAttr(_) => "null".to_owned(),
                DIExpressionAttr(value) => expression(cx, Some(value)),
                IntegerAttr(number) => number.wrapping_i64(cx).to_string(),
                _ => with_stack(|| self.debug_node(value)).to_string(),
            }
        )
    }

    pub(super) fn debug_node(&mut self, attribute: Attribute) -> Node {
        let cx = self.cx;
        let (recursion, identity) = match_view!(
            cx,
            match attribute {
                DICompositeTypeAttr(it) => (it.rec_id(cx), None),
                DISubprogramAttr(it) => (it.rec_id(cx), it.id(cx)),
                _ => (None, None),
            }
        );
        let known = recursion.and_then(|id| self.debug.open.get(&id));
        if let Some(&known) =
            known.or(self.metadata.by_attribute.get(&identity.unwrap_or(attribute)))
        {
            return known;
        }
        let node = if let Some(unit) = attribute.cast(cx) {
            self.compile_unit(unit)
        } else if let Some(id) = recursion {
            let node = self.metadata.reserve();
            self.debug.open.insert(id, node);
            let text = self.describe(attribute);
            self.debug.open.remove(&id);
            self.metadata.fill(node, text);
            node
        } else {
            let text = self.describe(attribute);
            // A method's class lists the method again, which may have made its node meanwhile.
            if let Some(&known) = identity.and_then(|id| self.metadata.by_attribute.get(&id)) {
                return known;
            }
            match text.strip_prefix("distinct ") {
                Some(text) => self.metadata.distinct(|_| text.to_owned()),
                None => self.metadata.unique(text),
            }
        };
        self.metadata.by_attribute.insert(identity.unwrap_or(attribute), node);
        node
    }

    fn compile_unit(&mut self, it: DICompileUnitAttr) -> Node {
        let cx = self.cx;
        let fields =
            (self.fields().is("language", it.source_language(cx)).node("file", Some(it.file(cx))))
                .text("producer", it.producer(cx))
                .is("isOptimized", it.is_optimized(cx))
                .text("splitDebugFilename", it.split_debug_filename(cx))
                .is("emissionKind", it.emission_kind(cx) as u64)
                .is("nameTableKind", it.name_table_kind(cx) as u64);
        let (fields, node) = (fields.pairs, self.metadata.reserve());
        self.metadata.name("llvm.dbg.cu", node);
        self.debug.units.push((node, fields));
        node
    }

    pub(super) fn finish_units(&mut self) {
        if let Some(&(first, _)) = self.debug.units.first()
            && let Some(strays) = self.debug.globals.remove(&None)
        {
            self.debug.globals.entry(Some(first)).or_default().extend(strays);
        }
        for (unit, mut fields) in std::mem::take(&mut self.debug.units) {
            fields.extend(
                self.debug
                    .globals
                    .get(&Some(unit))
                    .map(|all| format!(", globals: {}", self.metadata.tuple(all))),
            );
            self.metadata.fill(unit, format!("distinct !DICompileUnit({fields})"));
        }
    }

    /// The node for the `!dbg` of a global. A debugger finds it through the compile unit that its scope is in, or
    /// else the first.
    pub(super) fn global_variable(&mut self, it: DIGlobalVariableExpressionAttr) -> Node {
        let cx = self.cx;
        let fields =
            self.fields().node("var", Some(it.var(cx))).is("expr", expression(cx, it.expr(cx)));
        let text = fields.of("!DIGlobalVariableExpression");
        let node = self.metadata.unique(text);
        let outermost = std::iter::successors(it.var(cx).scope(cx), |&scope| {
            match_view!(
                cx,
                match scope {
                    DIModuleAttr(module) => module.scope(cx),
                    DINamespaceAttr(namespace) => namespace.scope(cx),
                    DICommonBlockAttr(block) => Some(block.scope(cx)),
                    DILexicalBlockAttr(block) => Some(block.scope(cx)),
                    DISubprogramAttr(function) => function.compile_unit(cx).map(Into::into),
                    _ => None,
                }
            )
        });
        let unit = outermost.last().filter(|scope| scope.is::<DICompileUnitAttr>(cx));
        let unit = unit.map(|unit| self.debug_node(unit));
        self.debug.globals.entry(unit).or_default().push(node);
        node
    }

    fn describe(&mut self, node: Attribute) -> String {
        let (cx, f) = (self.cx, self.fields());
        match_view!(
            cx,
            match node {
                DIFileAttr(it) => f
                    .text("filename", it.name(cx))
                    .text("directory", it.directory(cx))
                    .of("!DIFile"),
                DISubprogramAttr(it) => {
                    let is_definition =
                        it.subprogram_flags(cx).contains(DISubprogramFlags::DEFINITION);
                    (f.text("name", it.name(cx))
                        .text("linkageName", it.linkage_name(cx))
                        .node("scope", it.scope(cx)))
                    .place(it.file(cx), it.line(cx))
                    .node("type", it.r#type(cx))
                    .is("scopeLine", it.scope_line(cx))
                    .is("spFlags", it.subprogram_flags(cx).bits())
                    .node("unit", it.compile_unit(cx))
                    .nodes("retainedNodes", it.retained_nodes(cx))
                    .nodes("annotations", it.annotations(cx))
                    .of(if is_definition { "distinct !DISubprogram" } else { "!DISubprogram" })
                }
                DILexicalBlockAttr(it) =>
                    (f.node("scope", Some(it.scope(cx))).place(it.file(cx), it.line(cx)))
                        .is("column", u16::try_from(it.column(cx)).unwrap_or(0))
                        .of("distinct !DILexicalBlock"),
                DILexicalBlockFileAttr(it) =>
                    (f.node("scope", Some(it.scope(cx))).node("file", it.file(cx)))
                        .is("discriminator", it.discriminator(cx))
                        .of("distinct !DILexicalBlockFile"),
                DIModuleAttr(it) => (f.node("scope", it.scope(cx)).text("name", it.name(cx)))
                    .text("configMacros", it.config_macros(cx))
                    .text("includePath", it.include_path(cx))
                    .text("apinotes", it.apinotes(cx))
                    .place(it.file(cx), it.line(cx))
                    .is("isDecl", it.is_decl(cx))
                    .of("!DIModule"),
                DINamespaceAttr(it) => (f.text("name", it.name(cx)).node("scope", it.scope(cx)))
                    .is("exportSymbols", it.export_symbols(cx))
                    .of("!DINamespace"),
                DICommonBlockAttr(it) =>
                    (f.node("scope", Some(it.scope(cx))).node("declaration", it.decl(cx)))
                        .text("name", it.name(cx))
                        .place(it.file(cx), it.line(cx))
                        .of("!DICommonBlock"),
                DILocalVariableAttr(it) => (f.text("name", it.name(cx)).is("arg", it.arg(cx)))
                    .node("scope", Some(it.scope(cx)))
                    .place(it.file(cx), it.line(cx))
                    .node("type", it.r#type(cx))
                    .is("flags", it.flags(cx).bits())
                    .is("align", it.align_in_bits(cx))
                    .of("!DILocalVariable"),
                DIGlobalVariableAttr(it) => f
                    .given(
                        "name",
                        it.name(cx)
                            .map(|name| name.identifier(cx).as_bytes(cx))
                            .filter(|name| !name.is_empty())
                            .map(types::string)
                    )
                    .text("linkageName", it.linkage_name(cx))
                    .node("scope", it.scope(cx))
                    .place(Some(it.file(cx)), it.line(cx))
                    .node("type", Some(it.r#type(cx)))
                    .is("isLocal", it.is_local_to_unit(cx))
                    .is("isDefinition", it.is_defined(cx))
                    .is("align", it.align_in_bits(cx))
                    .of("distinct !DIGlobalVariable"),
                DILabelAttr(it) => (f.node("scope", Some(it.scope(cx))).text("name", it.name(cx)))
                    .place(it.file(cx), it.line(cx))
                    .of("!DILabel"),
                DIImportedEntityAttr(it) => (f.tag(it.tag(cx)).node("scope", Some(it.scope(cx))))
                    .node("entity", Some(it.entity(cx)))
                    .place(it.file(cx), it.line(cx))
                    .text("name", it.name(cx))
                    .nodes("elements", it.elements(cx))
                    .of("!DIImportedEntity"),
                DIAnnotationAttr(it) => format!(
                    "!{{{}, {}}}",
                    text(it.name(cx).identifier(cx).as_bytes(cx)),
                    text(it.value(cx).identifier(cx).as_bytes(cx))
                ),
                _ => describe_type(f, node),
            }
        )
    }
}

fn describe_type(f: Fields<'_, '_>, node: Attribute) -> String {
    let cx = f.t.cx;
    let computed = |value: Option<DIExpressionAttr>| value.map(|value| expression(cx, Some(value)));
    match_view!(
        cx,
        match node {
            DIBasicTypeAttr(it) => (f.given("tag", it.tag(cx)).text("name", it.name(cx)))
                .is("size", it.size_in_bits(cx))
                .given("encoding", it.encoding(cx))
                .of("!DIBasicType"),
            DIDerivedTypeAttr(it) =>
                (f.tag(it.tag(cx)).text("name", it.name(cx)).node("baseType", it.base_type(cx)))
                    .is("size", it.size_in_bits(cx))
                    .is("align", it.align_in_bits(cx))
                    .is("offset", it.offset_in_bits(cx))
                    .given("dwarfAddressSpace", it.dwarf_address_space(cx))
                    .node("extraData", it.extra_data(cx))
                    // The attribute has no flags, and LLVM takes this tag only for a static member.
                    .given(
                        "flags",
                        (it.tag(cx) == Some(DwarfTag::Variable)).then_some("DIFlagStaticMember"),
                    )
                    .of("!DIDerivedType"),
            DICompositeTypeAttr(it) => {
                use DwarfTag::{ClassType, EnumerationType, StructureType, UnionType};
                let is_nominal = matches!(
                    it.tag(cx),
                    Some(ClassType | EnumerationType | StructureType | UnionType)
                );
                (f.tag(it.tag(cx)).text("name", it.name(cx)).node("scope", it.scope(cx)))
                    .place(it.file(cx), it.line(cx))
                    .node("baseType", it.base_type(cx))
                    .is("size", it.size_in_bits(cx))
                    .is("align", it.align_in_bits(cx))
                    .is("flags", it.flags(cx).bits())
                    .nodes("elements", it.elements(cx))
                    .given("dataLocation", computed(it.data_location(cx)))
                    .given("associated", computed(it.associated(cx)))
                    .given("allocated", computed(it.allocated(cx)))
                    .given("rank", computed(it.rank(cx)))
                    .of(if is_nominal { "distinct !DICompositeType" } else { "!DICompositeType" })
            }
            DIStringTypeAttr(it) => (f.given("tag", it.tag(cx)).text("name", it.name(cx)))
                .node("stringLength", it.string_length(cx))
                .given("stringLengthExpression", computed(it.string_length_exp(cx)))
                .given("stringLocationExpression", computed(it.string_location_exp(cx)))
                .is("size", it.size_in_bits(cx))
                .is("align", it.align_in_bits(cx))
                .given("encoding", it.encoding(cx))
                .of("!DIStringType"),
            DISubroutineTypeAttr(it) => {
                f.given("cc", it.calling_convention(cx))
                    .tuple("types", it.types(cx))
                    .of("!DISubroutineType")
            }
            DISubrangeAttr(it) => {
                f.bounds([it.count(cx), it.lower_bound(cx), it.upper_bound(cx), it.stride(cx)])
                    .of("!DISubrange")
            }
            DIGenericSubrangeAttr(it) => f
                .bounds([
                    it.count(cx),
                    Some(it.lower_bound(cx)),
                    it.upper_bound(cx),
                    Some(it.stride(cx))
                ])
                .of("!DIGenericSubrange"),
            _ => {
                let why = format!(
                    "has {} where LLVM IR needs a node of debug information",
                    node.display(cx)
                );
                f.t.types.get_mut().refusal.get_or_insert(why);
                "!{}".to_owned()
            }
        }
    )
}
