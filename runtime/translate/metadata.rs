//! The nodes of metadata, and those that an instruction has about memory and branches.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use rustc_hash::FxHashMap;

use super::{Translator, bytes_of, list, types, when};
use crate::attributes::{ArrayAttr, DenseI32ArrayAttr, StringAttr};
use crate::dialects::llvm::{
    AliasScopeAttr, AliasScopeDomainAttr, DereferenceableAttr, MMRATagAttr, TBAARootAttr,
    TBAATagAttr, TBAATypeDescriptorAttr,
};
use crate::{Attribute, Operation, match_view, with_stack};

/// A numbered node. It displays as `!1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(usize);

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "!{}", self.0)
    }
}

/// `!"text"`
pub(super) fn text(text: impl AsRef<[u8]>) -> String {
    format!("!{}", types::string(text))
}

#[derive(Default)]
pub(super) struct Metadata {
    nodes: Vec<String>,
    by_text: FxHashMap<String, Node>,
    /// The attributes that have been translated.
    pub by_attribute: FxHashMap<Attribute, Node>,
    /// The node of each loop annotation, by the place of the outlined function that it is in.
    pub loops: FxHashMap<(Attribute, Option<Node>), Node>,
    named: BTreeMap<&'static str, Vec<Node>>,
}

impl Metadata {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.named.is_empty()
    }

    /// A number for a node that others refer to before it is [filled](Self::fill).
    pub fn reserve(&mut self) -> Node {
        self.nodes.push(String::new());
        Node(self.nodes.len() - 1)
    }

    pub fn fill(&mut self, node: Node, text: String) {
        self.nodes[node.0] = text;
    }

    /// The one node with this text.
    pub fn unique(&mut self, text: String) -> Node {
        *self.by_text.entry(text).or_insert_with_key(|text| {
            self.nodes.push(text.clone());
            Node(self.nodes.len() - 1)
        })
    }

    pub fn tuple(&mut self, items: impl IntoIterator<Item = impl Display>) -> Node {
        self.unique(format!("!{{{}}}", list(items)))
    }

    /// A node that equals no other. Its text may refer to itself.
    pub fn distinct(&mut self, text: impl FnOnce(Node) -> String) -> Node {
        let node = self.reserve();
        self.fill(node, format!("distinct {}", text(node)));
        node
    }

    /// Adds `node` to a list of the module.
    pub fn name(&mut self, name: &'static str, node: Node) {
        self.named.entry(name).or_default().push(node);
    }

    pub fn finish(self) -> String {
        let mut out = String::with_capacity(self.nodes.iter().map(|text| text.len() + 12).sum());
        for (name, nodes) in &self.named {
            _ = writeln!(out, "!{name} = !{{{}}}", list(nodes));
        }
        for (number, text) in self.nodes.iter().enumerate() {
            _ = writeln!(out, "!{number} = {text}");
        }
        out
    }
}

impl Translator<'_> {
    /// `, !tbaa !3`, and so on: the metadata that the attributes of `op` ask for.
    pub(super) fn attachments(&mut self, op: Operation) -> String {
        let (cx, mut out) = (self.cx, String::new());
        let discardable = op.discardable_attributes(cx);
        for entry in op.attributes(cx) {
            let (name, value) = (entry.name.as_str(cx), entry.value);
            if !matches!(name, "llvm.mmra" | "llvm.loop_annotation") && discardable.contains(&entry)
            {
                continue;
            }
            let single = [value];
            let items = value.cast::<ArrayAttr>(cx).map_or(&single[..], |items| items.values(cx));
            let (kind, node) = match name {
                _ if items.is_empty() => continue,
                "nontemporal" => ("nontemporal", self.metadata.tuple(["i32 1"])),
                "invariant" => ("invariant.load", self.metadata.tuple([""])),
                "invariantGroup" => ("invariant.group", self.metadata.tuple([""])),
                "alias_scopes" => ("alias.scope", self.alias_scopes(items)),
                "noalias_scopes" => ("noalias", self.alias_scopes(items)),
                "access_groups" => ("llvm.access.group", self.one_or_all(items)),
                "llvm.mmra" if items.iter().all(|tag| tag.is::<MMRATagAttr>(cx)) => {
                    ("mmra", self.one_or_all(items))
                }
                "tbaa" if items.len() == 1 => ("tbaa", self.node(items[0])),
                "tbaa" => {
                    let message = "TBAA access tags were not translated, because LLVM IR only supports a single tag per instruction";
                    cx.report(op.location(cx).warning(cx, message));
                    continue;
                }
                "llvm.loop_annotation" if op.attribute(cx, "loop_annotation").is_some() => continue,
                "loop_annotation" | "llvm.loop_annotation"
                    if let Some(annotation) = value.cast(cx) =>
                {
                    ("llvm.loop", self.loop_node(annotation))
                }
                "dereferenceable" if let Some(it) = value.cast::<DereferenceableAttr>(cx) => {
                    let kind = if it.may_be_null(cx) { "dereferenceable_or_null" } else { name };
                    (kind, self.metadata.tuple([format!("i64 {}", it.bytes(cx) as i64)]))
                }
                "branch_weights" => match value
                    .cast::<DenseI32ArrayAttr>(cx)
                    .map(|it| it.values(cx))
                {
                    Some(weights @ [_, ..]) => {
                        let weights = weights.iter().map(|weight| format!("i32 {weight}"));
                        ("prof", self.metadata.tuple(std::iter::once(text(name)).chain(weights)))
                    }
                    _ => continue,
                },
                _ => continue,
            };
            _ = write!(out, ", !{kind} {node}");
        }
        out
    }

    pub(super) fn alias_scopes(&mut self, scopes: &[Attribute]) -> Node {
        let nodes: Vec<_> = scopes.iter().map(|&scope| self.node(scope)).collect();
        self.metadata.tuple(nodes)
    }

    fn one_or_all(&mut self, items: &[Attribute]) -> Node {
        match *items {
            [only] => self.node(only),
            _ => self.alias_scopes(items),
        }
    }

    /// A tuple that starts with `id` if that is a string, and otherwise with itself, which keeps it apart from others.
    fn identified(&mut self, id: Option<Attribute>, rest: String) -> Node {
        match id.and_then(|id| bytes_of(self.cx, id)) {
            Some(id) => self.metadata.tuple([text(id) + &rest]),
            None => self.metadata.distinct(|own| format!("!{{{own}{rest}}}")),
        }
    }

    /// The node of an attribute about aliasing.
    pub(super) fn node(&mut self, attribute: Attribute) -> Node {
        let cx = self.cx;
        if let Some(&known) = self.metadata.by_attribute.get(&attribute) {
            return known;
        }
        let described = |it: Option<StringAttr>| {
            it.and_then(|it| bytes_of(cx, it))
                .map(|it| format!(", {}", text(it)))
                .unwrap_or_default()
        };
        let node = match_view!(
            cx,
            match attribute {
                AliasScopeDomainAttr(domain) =>
                    self.identified(Some(domain.id(cx)), described(domain.description(cx))),
                AliasScopeAttr(scope) => {
                    let rest = format!(
                        ", {}{}",
                        self.node(*scope.domain(cx)),
                        described(scope.description(cx))
                    );
                    self.identified(Some(scope.id(cx)), rest)
                }
                TBAARootAttr(root) => self.identified(root.id(cx).map(Into::into), String::new()),
                TBAATypeDescriptorAttr(ty) => {
                    let members = ty.members(cx).into_iter();
                    let members = members.map(|it| {
                        format!(
                            "{}, i64 {}",
                            with_stack(|| self.node(it.type_desc(cx))),
                            it.offset(cx)
                        )
                    });
                    let items: Vec<_> = std::iter::once(text(ty.id(cx))).chain(members).collect();
                    self.metadata.tuple(items)
                }
                TBAATagAttr(tag) => {
                    let (base, access) =
                        (self.node(*tag.base_type(cx)), self.node(*tag.access_type(cx)));
                    let constant = when(tag.constant(cx), ", i64 1");
                    self.metadata
                        .tuple([format!("{base}, {access}, i64 {}{constant}", tag.offset(cx))])
                }
                MMRATagAttr(tag) =>
                    self.metadata.tuple([text(tag.prefix(cx)), text(tag.suffix(cx))]),
                // An access group is nothing but its identity.
                _ => self.metadata.distinct(|_| "!{}".to_owned()),
            }
        );
        self.metadata.by_attribute.insert(attribute, node);
        node
    }
}
