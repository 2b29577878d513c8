//! Suggestions for misspelt names.

/// A help note that offers the candidate nearest to `name`, after `sigil`, if one is near enough.
pub fn did_you_mean<'a>(
    name: &str,
    sigil: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let name = name.to_lowercase();
    let distances = candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate));
    let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= name.len().max(3) / 3 && distance < name.len())
        .then(|| format!("help: did you mean `{sigil}{nearest}`?"))
}
