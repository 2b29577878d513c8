//! A dialect that builds on the `toy` crate, and attaches its own interfaces to what others define.

use opgen_runtime::types::IntegerType;
use opgen_runtime::{Context, Result, Type};
use toy::{KeysType, Length, MeterAttr, PlayOp, Timed};

use crate::{context, function, text};

opgen_runtime::include_dialect!("band");

impl Voices for IntegerType {
    fn voices(&self, cx: &Context) -> u32 {
        self.width(cx)
    }
}

impl Voices for KeysType {
    fn voices(&self, cx: &Context) -> u32 {
        (self.low(cx)..=self.high(cx)).len() as u32
    }
}

impl Loud for PlayOp {
    fn decibels(&self, cx: &Context) -> u8 {
        self.pitch(cx)
    }
}

impl Timed for SingOp {
    fn eighths(&self, cx: &Context) -> u32 {
        self.length(cx) as u32
    }
}

impl Solo for SingOp {
    fn written(&self, cx: &Context) -> Length {
        self.length(cx)
    }
}

#[test]
fn accessors_have_the_other_crates_types() -> Result {
    let cx = &mut context::<BandDialect>();
    let meter = MeterAttr::new(cx, 3, 4);
    let style = StyleAttr::new(cx, meter, KeysType::new(cx, 1, 2));
    let (mut builder, [piano]) = function(cx, ["!toy.keys<60 to 84>"]);
    let op = TuneOp::build(&mut builder, piano, meter, *style)?;
    assert_eq!(
        text(cx, op),
        "band.tune <3, 4> #band.style<<3, 4>, <1 to 2>> on %arg0 : <60 to 84>"
    );
    assert_eq!(op.meter(cx), meter);
    assert_eq!(op.style(cx).interface::<dyn Paced>(cx).map(|style| style.pace(cx)), Some(120));
    Ok(())
}

#[test]
fn interfaces_are_asked_of_any_op() -> Result {
    let cx = &mut context::<BandDialect>();
    let (mut builder, [piano]) = function(cx, ["!toy.keys<60 to 84>"]);
    let play = *PlayOp::build(&mut builder, piano, 72, Length::Half)?;
    let sing = *SingOp::build(&mut builder, piano, 72, Length::Eighth)?;
    let decibels = [play, sing].map(|op| op.interface::<dyn Loud>(cx).map(|op| op.decibels(cx)));
    assert_eq!(decibels, [Some(72), Some(60)]);

    let solo = sing.interface::<dyn Solo>(cx).unwrap();
    assert_eq!((solo.written(cx), solo.start(cx)), (Length::Eighth, 4));
    assert!(play.interface::<dyn Solo>(cx).is_none());
    Ok(())
}

#[test]
fn interfaces_are_asked_of_any_type() {
    let cx = &context::<BandDialect>();
    let types = [Type::integer(cx, 3), *KeysType::new(cx, 60, 71), Type::index(cx)];
    let voices = types.map(|ty| ty.interface::<dyn Voices>(cx).map(|ty| ty.voices(cx)));
    assert_eq!(voices, [Some(3), Some(12), None]);
}
