//! The three ambiguities for which `mlir-tblgen` refuses an op's format. The lints find the others.

use opgen_tablegen::Diagnostic;
use opgen_tablegen::tooling::Fix;

use super::op::OpReader;
use super::{Element, ElementKind};
use crate::ods::{FindingKind, Member, Text};

type Test<'a> = &'a dyn Fn(&Element) -> bool;

/// What can come first in a run of elements.
enum Start<'e> {
    /// An element that was looked for.
    Found(&'e Element),
    /// Only other elements.
    Other,
    /// Perhaps nothing, so that what follows the run matters too.
    Open,
}

impl OpReader<'_> {
    pub(super) fn check_ambiguities(&mut self, elements: &[Element]) {
        let (model, op) = (self.model, self.op);
        // The generic attribute parser takes a colon as the start of the attribute's type.
        let may_take_type = |element: &Element| match element.kind {
            ElementKind::Member { member: Member::Attribute(i), qualified } => {
                let id = op.attributes[i].constraint;
                model.value_type_builder(id).is_none()
                    && (qualified || model[id].storage_type == "::mlir::Attribute")
            }
            _ => false,
        };
        let is_colon =
            |element: &Element| matches!(&element.kind, ElementKind::Literal(text) if text == ":");
        for (attribute, colon) in self.adjacent(elements, &may_take_type, &is_colon) {
            let diagnostic = Diagnostic::error(
                colon.span,
                "this `:` would be read as the start of an attribute's type",
            )
            .with_note(attribute.span, "this attribute has no fixed type, so one may follow it")
            .with_note(None, "help: put a keyword or a bracket between the two");
            self.report.add(FindingKind::FormatAmbiguity, diagnostic);
        }

        let is_bare_dict = |element: &Element| {
            matches!(element.kind, ElementKind::AttrDict { with_keyword: false })
        };
        let is_region = |element: &Element| {
            matches!(element.kind, ElementKind::Member { member: Member::Region(_), .. })
        };
        for (dict, region) in self.adjacent(elements, &is_bare_dict, &is_region) {
            let diagnostic = Diagnostic::error(
                region.span,
                "the `{` of this region would be read as the start of `attr-dict`",
            )
            .with_note(dict.span, "this prints nothing when the op has no other attributes")
            .with_note(None, "help: use `attr-dict-with-keyword`")
            .with_fix(Fix::safe(dict.span, "attr-dict", "attr-dict-with-keyword"));
            self.report.add(FindingKind::FormatAmbiguity, diagnostic);
        }

        self.check_after_oilists(elements);
    }

    /// An `oilist` would take its own keywords from a literal or `oilist` right after it.
    fn check_after_oilists(&mut self, elements: &[Element]) {
        let mut taken: Vec<&Text> = Vec::new();
        for element in elements {
            let (starts, keywords) = match &element.kind {
                ElementKind::OiList(clauses) => {
                    let keywords: Vec<_> = clauses.iter().map(|clause| &clause.keyword).collect();
                    (
                        keywords.iter().map(|keyword| (keyword.as_str(), keyword.span)).collect(),
                        keywords,
                    )
                }
                ElementKind::Literal(text) => (vec![(text.as_str(), element.span)], Vec::new()),
                _ => (Vec::new(), Vec::new()),
            };
            for (text, span) in starts {
                if let Some(earlier) = taken.iter().find(|keyword| keyword.as_str() == text) {
                    let diagnostic = Diagnostic::error(
                        span,
                        format!("`{text}` would be read by the `oilist` before it"),
                    )
                    .with_note(earlier.span, "that has the same keyword");
                    self.report.add(FindingKind::FormatAmbiguity, diagnostic);
                }
            }
            if keywords.is_empty() {
                taken.clear();
            }
            taken.extend(keywords);
        }
    }

    /// The pairs of a `left` element and a `right` element that can come directly after it.
    fn adjacent<'e>(
        &self,
        elements: &'e [Element],
        left: Test<'_>,
        right: Test<'_>,
    ) -> Vec<(&'e Element, &'e Element)> {
        let mut pairs = Vec::new();
        self.scan(elements, left, right, &mut pairs);
        pairs
    }

    /// Adds the pairs within `elements`, and gives a `left` element that can be the last of them.
    fn scan<'e>(
        &self,
        elements: &'e [Element],
        left: Test<'_>,
        right: Test<'_>,
        pairs: &mut Vec<(&'e Element, &'e Element)>,
    ) -> Option<&'e Element> {
        for (i, element) in elements.iter().enumerate() {
            let last = match &element.kind {
                ElementKind::Optional(group) => self
                    .scan(&group.then, left, right, pairs)
                    .or(self.scan(&group.otherwise, left, right, pairs)),
                _ => left(element).then_some(element),
            };
            let Some(last) = last else { continue };
            match self.start(&elements[i + 1..], right, false) {
                Start::Found(next) => pairs.push((last, next)),
                Start::Other => {}
                Start::Open => return Some(last),
            }
        }
        None
    }

    /// `is_guarded` says that the first element is there, as it is in a group that was entered.
    fn start<'e>(&self, elements: &'e [Element], wanted: Test<'_>, is_guarded: bool) -> Start<'e> {
        for (i, element) in elements.iter().enumerate() {
            if wanted(element) {
                return Start::Found(element);
            }
            if let ElementKind::Optional(group) = &element.kind {
                for (branch, is_guarded) in [(&group.then, true), (&group.otherwise, false)] {
                    if let found @ Start::Found(_) = self.start(branch, wanted, is_guarded) {
                        return found;
                    }
                }
            } else if (is_guarded && i == 0) || !self.may_be_empty(element) {
                return Start::Other;
            }
        }
        Start::Open
    }

    fn may_be_empty(&self, element: &Element) -> bool {
        let (model, op) = (self.model, self.op);
        match element.kind {
            ElementKind::Member { member, .. } => match member {
                Member::Attribute(i) => model[op.attributes[i].constraint].may_be_omitted(),
                Member::Property(i) => {
                    let property = &model[op.properties[i].constraint];
                    property.default_value.is_some() && property.has_optional_parser
                }
                Member::Operand(i) => op.operands[i].arity.is_variable(),
                Member::Region(i) => op.regions[i].is_variadic,
                Member::Successor(i) => op.successors[i].is_variadic,
                Member::Result(_) => false,
            },
            ElementKind::Whitespace(_) | ElementKind::AttrDict { .. } => true,
            _ => false,
        }
    }
}
