//! Suggestions for misspelt names, and the order of names.

use std::cmp::Ordering;

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    // An edit distance takes quadratic time, and no name is misspelt by its length alone.
    let is_near = |own: &&str| name.len() <= 256 && own.len().abs_diff(name.len()) <= 4;
    let distances = candidates
        .into_iter()
        .filter(is_near)
        .map(|own| (strsim::osa_distance(&name, &own.to_lowercase()), own));
    let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= (name.len() / 3).clamp(1, 4) && distance < name.len()).then_some(nearest)
}

/// A help note that offers the closest candidate, after `sigil`.
pub fn did_you_mean<'a>(
    name: &str,
    sigil: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    closest(name, candidates).map(|nearest| format!("help: did you mean `{sigil}{nearest}`?"))
}

/// Orders names as LLVM does: as bytes, except that a longer run of digits comes later: `R9` before `R10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    runs(a).cmp(runs(b))
}
