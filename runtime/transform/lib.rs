//! The rewriter and the passes of `opgen-runtime`, which exports all of this and is the package to depend on.
