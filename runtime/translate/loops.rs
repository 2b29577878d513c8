//! The metadata of a loop.

use super::metadata::Node;
use super::{Translator, list};
use crate::attributes::{BoolAttr, IntegerAttr, LocationAttr};
use crate::dialects::llvm::LoopAnnotationAttr;

/// The properties of one loop. A name here follows `llvm.loop.`, and a property that is not given is left out.
struct Properties<'t, 'cx> {
    t: &'t mut Translator<'cx>,
    nodes: Vec<Node>,
}

impl Properties<'_, '_> {
    fn add(&mut self, name: &str, value: Option<String>) {
        let node =
            value.map(|value| self.t.metadata.tuple([format!("!\"llvm.loop.{name}\"{value}")]));
        self.nodes.extend(node);
    }

    fn read(&self, flag: Option<BoolAttr>) -> Option<bool> {
        flag.map(|flag| flag.value(self.t.cx))
    }

    /// A property that is there or not.
    fn unit(&mut self, name: &str, flag: Option<BoolAttr>) {
        self.add(name, (self.read(flag) == Some(true)).then(String::new));
    }

    fn bool(&mut self, name: &str, flag: Option<BoolAttr>) {
        self.add(name, self.read(flag).map(|flag| format!(", i1 {flag}")));
    }

    /// `kind.enable`, with a value.
    fn enable(&mut self, kind: &str, disable: Option<BoolAttr>) {
        self.add(
            &format!("{kind}.enable"),
            self.read(disable).map(|disable| format!(", i1 {}", !disable)),
        );
    }

    /// `kind.disable` or `kind.enable`, with no value.
    fn switch(&mut self, kind: &str, disable: Option<BoolAttr>) {
        if let Some(disable) = self.read(disable) {
            self.add(
                &format!("{kind}.{}", if disable { "disable" } else { "enable" }),
                Some(String::new()),
            );
        }
    }

    fn count(&mut self, name: &str, count: Option<IntegerAttr>) {
        self.add(
            name,
            count.map(|count| format!(", i32 {}", count.wrapping_i64(self.t.cx) as i32)),
        );
    }

    fn followups(&mut self, kind: &str, loops: &[(&str, Option<LoopAnnotationAttr>)]) {
        for &(name, annotation) in loops {
            let value = annotation.map(|annotation| format!(", {}", self.t.loop_node(annotation)));
            self.add(&format!("{kind}.followup_{name}"), value);
        }
    }

    fn add_transformations(&mut self, all: LoopAnnotationAttr) {
        let cx = self.t.cx;
        if let Some(it) = all.vectorize(cx) {
            self.enable("vectorize", it.disable(cx));
            self.bool("vectorize.predicate.enable", it.predicate_enable(cx));
            self.bool("vectorize.scalable.enable", it.scalable_enable(cx));
            self.count("vectorize.width", it.width(cx));
            let loops = [
                ("vectorized", it.followup_vectorized(cx)),
                ("epilogue", it.followup_epilogue(cx)),
                ("all", it.followup_all(cx)),
            ];
            self.followups("vectorize", &loops);
        }
        self.count("interleave.count", all.interleave(cx).map(|it| it.count(cx)));
        if let Some(it) = all.unroll(cx) {
            self.switch("unroll", it.disable(cx));
            self.count("unroll.count", it.count(cx));
            // LLVM looks only for the name of this one.
            let no_runtime = it.runtime_disable(cx).filter(|flag| flag.value(cx));
            self.bool("unroll.runtime.disable", no_runtime);
            self.unit("unroll.full", it.full(cx));
            let loops = [
                ("unrolled", it.followup_unrolled(cx)),
                ("remainder", it.followup_remainder(cx)),
                ("all", it.followup_all(cx)),
            ];
            self.followups("unroll", &loops);
        }
        if let Some(it) = all.unroll_and_jam(cx) {
            self.switch("unroll_and_jam", it.disable(cx));
            self.count("unroll_and_jam.count", it.count(cx));
            let loops = [
                ("outer", it.followup_outer(cx)),
                ("inner", it.followup_inner(cx)),
                ("remainder_outer", it.followup_remainder_outer(cx)),
                ("remainder_inner", it.followup_remainder_inner(cx)),
                ("all", it.followup_all(cx)),
            ];
            self.followups("unroll_and_jam", &loops);
        }
        if let Some(it) = all.licm(cx) {
            if self.read(it.disable(cx)) == Some(true) {
                self.nodes.push(self.t.metadata.tuple(["!\"llvm.licm.disable\""]));
            }
            self.unit("licm_versioning.disable", it.versioning_disable(cx));
        }
        if let Some(it) = all.distribute(cx) {
            self.enable("distribute", it.disable(cx));
            let loops = [
                ("coincident", it.followup_coincident(cx)),
                ("sequential", it.followup_sequential(cx)),
                ("fallback", it.followup_fallback(cx)),
                ("all", it.followup_all(cx)),
            ];
            self.followups("distribute", &loops);
        }
        if let Some(it) = all.pipeline(cx) {
            self.bool("pipeline.disable", it.disable(cx));
            self.count("pipeline.initiationinterval", it.initiationinterval(cx));
        }
        self.count("peeled.count", all.peeled(cx).and_then(|it| it.count(cx)));
        self.unit(
            "unswitch.partial.disable",
            all.unswitch(cx).and_then(|it| it.partial_disable(cx)),
        );
    }
}

impl Translator<'_> {
    /// Branches with the same annotation get the same node, as the latches of one loop must.
    pub(super) fn loop_node(&mut self, annotation: LoopAnnotationAttr) -> Node {
        let (cx, key) = (self.cx, (*annotation, self.function.origin.inlined_at));
        if let Some(&known) = self.metadata.loops.get(&key) {
            return known;
        }
        let ends = [annotation.start_loc(cx), annotation.end_loc(cx)].into_iter().flatten();
        let ends =
            ends.filter_map(|end| self.scoped_location(end.cast::<LocationAttr>(cx)?.value(cx)));
        let mut properties = Properties { nodes: ends.collect(), t: self };
        properties.unit("disable_nonforced", annotation.disable_nonforced(cx));
        properties.unit("mustprogress", annotation.must_progress(cx));
        let is_vectorized = properties.read(annotation.is_vectorized(cx));
        properties
            .add("isvectorized", is_vectorized.map(|flag| format!(", i32 {}", u8::from(flag))));
        properties.add_transformations(annotation);
        let groups = annotation.parallel_accesses(cx).into_iter();
        let groups = list(groups.map(|group| properties.t.node(*group)));
        properties.add("parallel_accesses", (!groups.is_empty()).then(|| format!(", {groups}")));

        let nodes = properties.nodes;
        let node = self
            .metadata
            .distinct(|own| format!("!{{{}}}", list(std::iter::once(own).chain(nodes))));
        self.metadata.loops.insert(key, node);
        node
    }
}
