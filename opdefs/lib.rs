//! The ODS prelude and the bundled dialects, as embedded `.td` files.

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!($path))),*]
    };
}

static FILES: &[(&str, &str)] = embed![];

/// The text of the embedded file that answers to this include path, such as `mlir/IR/OpBase.td`.
pub fn file(include_path: &str) -> Option<&'static str> {
    files().find_map(|(path, text)| (path == include_path).then_some(text))
}

/// The include path and text of every embedded file.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied()
}
