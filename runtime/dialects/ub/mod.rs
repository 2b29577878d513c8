//! The `ub` dialect: poison values, and points that control never reaches.

crate::include_dialect!("ub");

/// Runs when the dialect is registered.
fn initialize(cx: &mut crate::Context) {
    crate::passes::attach_inlining::<UbDialect>(cx);
}

impl crate::passes::Inlining for UbDialect {}
