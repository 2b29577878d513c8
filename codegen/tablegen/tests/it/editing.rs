//! The index of names, and loads that start from an earlier one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use opgen_tablegen::tooling::{Recovered, Session};

use crate::recovery::loader;
use crate::{defs, messages};

fn edit(session: &mut Session, text: &str) -> Recovered {
    session.load(&loader(text), "test.td".as_ref())
}

/// Each reference, as `name@line>line`.
fn references(Recovered { loaded, index, .. }: &Recovered) -> String {
    let mut references = index.references.clone();
    references.sort();
    let line = |span| loaded.sources.locate(span).line;
    let shown = references
        .iter()
        .map(|it| format!("{}@{}>{}", index.text(it.name), line(it.name), line(it.definition)));
    shown.collect::<Vec<_>>().join(" ")
}

const TEXT: &str = "class Node;
deftype Size = int;
class Node<Size n> {
  int size = n;
}
defvar n = 2;
def Leaf : Node<n = n> {
  let size = 3;
}
multiclass Pair<int n> {
  def a : Node<n>;
}
foreach i = [Leaf] in
  defm P : Pair<i.size>;
defvar all = !foreach(n, [Pa],
  n.size);
";

#[test]
fn every_kind_of_name_leads_to_its_definition() {
    let expected = "Node@1>3 Size@3>2 n@4>3 Node@7>3 n@7>3 n@7>6 size@8>4 Node@11>3 n@11>10 \
                    Leaf@13>7 Pair@14>10 i@14>13 size@14>4 Pa@15>11 n@16>15 size@16>4";
    assert_eq!(references(&edit(&mut Session::new(Arc::default()), TEXT)), expected);
}

#[test]
fn a_session_gives_what_a_fresh_load_does() {
    let mut session = Session::new(Arc::default());
    let summary = |it: &Recovered| (messages(&it.loaded), defs(&it.loaded), references(it));
    let places = (0..TEXT.len()).step_by(2).chain((0..TEXT.len()).rev().step_by(5));
    for (at, typed) in places.zip(["x", ";", " ", "else "].into_iter().cycle()) {
        for text in [&[&TEXT[..at], typed, &TEXT[at..]].concat(), TEXT] {
            let fresh = edit(&mut Session::new(Arc::default()), text);
            assert_eq!(summary(&edit(&mut session, text)), summary(&fresh), "{text}");
        }
    }
}

#[test]
fn a_cancelled_load_leaves_the_session_usable() {
    let cancelled = Arc::new(AtomicBool::new(true));
    let mut session = Session::new(Arc::clone(&cancelled));
    assert_eq!(messages(&edit(&mut session, TEXT).loaded), "error: the load was cancelled");
    cancelled.store(false, Ordering::Relaxed);
    assert_eq!(defs(&edit(&mut session, TEXT).loaded), "Leaf(size=3) Pa(size=3)");
}
