//! The IR, text format and verifier that generated dialects run on.
