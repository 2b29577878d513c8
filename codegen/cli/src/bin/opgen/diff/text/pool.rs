//! The types and attributes that samples are made of.
//!
//! There is one of each builtin kind, and more around every number and string that a constraint of
//! either version mentions, since that is where a changed constraint differs.

use std::collections::{BTreeSet, HashSet};

use opgen_runtime::__private::{EnumDef, Linked, inspect};
use opgen_runtime::attributes::{ArrayAttr, TypeAttr};
use opgen_runtime::{Attribute, Context, Type};
use opgen_schema::{Codec, Expr, ExprKind, Listed, Test};

use super::{Version, Versions};

const SCALARS: &str = "i32 f32 i64 f64 i1 i8 i16 index f16 bf16 f80 f128 tf32 f8E5M2 f8E4M3FN f8E4M3 f8E3M4 \
    f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E8M0FNU f6E2M3FN f6E3M2FN f4E2M1FN si32 ui32 si64 ui64 si8 ui8 si16 ui16 \
    i13 si13 ui13 i0 complex<f32> complex<f64> complex<i32> none";
const OTHER_TYPES: &str = "tensor<f32> tensor<?xf32> tensor<2x3xf32> tensor<?x?xf32> tensor<2x3x4xf32> tensor<*xf32> \
    tensor<0xf32> tensor<*xi32> tensor<2x3xi32> memref<f32> memref<?xf32> memref<2x3xf32> memref<*xf32> \
    memref<4xf32,strided<[2]>> memref<4xf32,1> vector<f32> vector<[4]xf32> vector<2x3xf32> tuple<> tuple<i32,f32> \
    tuple<tuple<i32>> ()->() (i32)->f32 !x.other";
const ATTRIBUTES: &str = r#"unit true false "a" "b" "" @a @b @a::@b 1.5:f32 1.5:f64 -2.5:f32 -2.5:f64 1.5:f16 0.1:f64
    {} {a=1} affine_map<(d0)->(d0)> affine_map<(d0,d1)->(d1)> affine_set<(d0):(d0>=0)> strided<[1]> loc(unknown)
    dense<1>:tensor<2xi32> dense<1>:tensor<2xi64> dense<1>:tensor<2xindex> dense<1>:vector<2xi32>
    dense<1.5>:tensor<2xf32> dense<1.5>:tensor<2x2xf64> dense<true>:tensor<2xi1> dense<"a">:tensor<2x!x.other>
    sparse<[[0]],[1]>:tensor<2xi32> array<i1:true> array<f32:1.5> array<f64:1.5> [] [1,"a"] #x.other"#;
/// How many of the numbers in constraints are taken up, and how many values of each of the dialect's defs.
const MAX_NUMBERS: usize = 96;
const MAX_OWN: usize = 4;
/// The longest list that is made to pass or fail a test of length.
const MAX_LENGTH: i128 = 17;

/// All are of the old version's context, the plainest first.
pub struct Pool {
    pub types: Vec<Type>,
    pub attributes: Vec<Attribute>,
    numbers: Vec<i128>,
}

impl Pool {
    pub fn new(versions: &Versions) -> Self {
        let (mut numbers, mut types, mut attributes) = (BTreeSet::new(), Vec::new(), Vec::new());
        let (old, new) = (predicates(&versions.old), predicates(&versions.new));
        // What only one version says matters most.
        let rank = |it| u8::from(old.contains(it) && new.contains(it));
        let parts = old.iter().chain(&new).map(|it| (rank(it), it));
        for (rank, part) in parts.flat_map(|(rank, expr)| expr.walk().map(move |part| (rank, part)))
        {
            match part.kind {
                ExprKind::Integer(number) => {
                    numbers.extend([-1, 0, 1].map(|step| (rank, number.saturating_add(step))))
                }
                ExprKind::String(text) => attributes.push(format!("{text:?}")),
                ExprKind::Is(Test::Integer(_, width)) => {
                    types.extend(["i", "si", "ui"].map(|it| format!("{it}{width}")))
                }
                ExprKind::Is(Test::Enum(def)) => attributes.extend(cases(def)),
                _ => {}
            }
        }
        let numbers = numbers.into_iter().take(MAX_NUMBERS).map(|(_, number)| number);
        let numbers = distinct([1, 2, 0, -1].into_iter().chain(numbers).chain([300, 1 << 40]));
        let lengths: Vec<_> = numbers
            .iter()
            .filter(|it| (1..=MAX_LENGTH).contains(*it))
            .map(|&it| it as usize)
            .collect();
        types.sort();
        attributes.sort();

        let mut types: Vec<_> = words(SCALARS).chain(types).collect();
        let shaped = |kind| types.iter().map(move |element| format!("{kind}<4x{element}>"));
        types.extend(
            ["tensor", "vector", "memref"].into_iter().flat_map(shaped).collect::<Vec<_>>(),
        );
        types.extend(words(OTHER_TYPES));
        for (kind, element) in
            ["tensor", "vector", "memref"].into_iter().flat_map(|it| [(it, "f32"), (it, "i32")])
        {
            let shapes = lengths.iter().flat_map(|&n| [format!("{n}x"), "2x".repeat(n)]);
            types.extend(shapes.map(|shape| format!("{kind}<{shape}{element}>")));
        }

        let widths = [
            "i64", "i32", "i16", "i8", "index", "si64", "si32", "si16", "si8", "ui64", "ui32",
            "ui16", "ui8", "i13",
        ];
        let integers = numbers.iter().flat_map(|number| widths.map(|ty| format!("{number}:{ty}")));
        let lists = [0].iter().chain(&lengths).flat_map(|&length| {
            let items = |step: i128| {
                (0..length as i128)
                    .map(|at| (1 + at * step).to_string())
                    .collect::<Vec<_>>()
                    .join(",")
            };
            let colon = if length == 0 { "" } else { ":" };
            let dense = ["i64", "i32", "i16", "i8"]
                .map(|ty| [1, -1].map(|step| format!("array<{ty}{colon}{}>", items(step))));
            dense.into_iter().flatten().chain([format!("[{}]", items(1))])
        });
        let attributes = integers.chain(words(ATTRIBUTES)).chain(lists).chain(attributes);

        let cx = &versions.old.cx;
        let types = distinct(types.iter().filter_map(|text| Type::parse(cx, text).ok()));
        let attributes = attributes.filter_map(|text| Attribute::parse(cx, &text).ok());
        let attributes =
            distinct(attributes.chain(types.iter().map(|&ty| TypeAttr::new(cx, ty).into())));
        let mut pool = Self { types, attributes, numbers };
        pool.add_own(&versions.old);
        pool
    }

    /// Adds the dialect's types and attributes, some of which hold others, and then arrays.
    fn add_own(&mut self, version: &Version) {
        let (cx, mut waiting) = (&version.cx, version.data.clone());
        loop {
            let count = waiting.len();
            waiting.retain(|&def| {
                let mut values = Vec::new();
                self.each_value(cx, def, &mut |value| {
                    values.push(value);
                    values.len() < MAX_OWN
                });
                for ty in
                    values.iter().filter_map(|value| Some(value.cast::<TypeAttr>(cx)?.value(cx)))
                {
                    self.types.push(ty);
                    self.types.extend(Type::parse(cx, &format!("tensor<4x{}>", ty.display(cx))));
                }
                self.attributes.extend(&values);
                values.is_empty()
            });
            if waiting.len() == count {
                break;
            }
        }
        let arrays: Vec<_> = self
            .attributes
            .iter()
            .map(|&it| Attribute::from(ArrayAttr::new(cx, &[it, it])))
            .collect();
        self.attributes.extend(arrays);
    }

    /// Leaves only what the new version reads, and tells whether that is all.
    pub fn keep_readable(&mut self, Versions { old, new }: &Versions) -> bool {
        let count = self.attributes.len();
        let is_readable = |value: Attribute| {
            let read = Attribute::parse(&new.cx, &value.display(&old.cx).to_string());
            read.is_ok_and(|read| {
                inspect::parts(&old.cx, value).is_none() || inspect::parts(&new.cx, read).is_some()
            })
        };
        self.types.retain(|&ty| is_readable(TypeAttr::new(&old.cx, ty).into()));
        self.attributes.retain(|&value| is_readable(value));
        self.attributes.len() == count
    }

    /// Values in the form in which a codec stores them.
    pub fn stored(&self, cx: &Context, codec: &Codec<Linked>) -> Vec<Attribute> {
        let parsed = |texts: Vec<String>| {
            texts.iter().filter_map(|text| Attribute::parse(cx, text).ok()).collect()
        };
        let those = |wanted: &dyn Fn(Attribute) -> bool| {
            self.attributes.iter().copied().filter(|&it| wanted(it)).collect()
        };
        let of_def = |def, value| inspect::parts(cx, value).is_some_and(|(own, _)| own == def);
        let integers = |bits: u32, least: i128, most: i128| {
            let numbers = self
                .numbers
                .iter()
                .copied()
                .filter(|it| (least..=most).contains(it))
                .chain([least, most]);
            parsed(numbers.map(|number| format!("{number}:i{bits}")).collect())
        };
        let half = |bits: u32| 1_i128 << (bits.clamp(1, 64) - 1);
        match codec {
            Codec::Attribute(_) | Codec::Untyped(..) | Codec::DenseArray(_) => {
                self.attributes.clone()
            }
            Codec::Stripped(def) | Codec::StrippedType(def) | Codec::EnumAttr(_, def) => {
                those(&|it| of_def(*def, it))
            }
            Codec::Type => those(&|it| it.is::<TypeAttr>(cx)),
            Codec::Unit => parsed(vec!["unit".into()]),
            Codec::Bool => parsed(words("true false").collect()),
            &Codec::Signed(bits) => integers(bits, -half(bits), half(bits) - 1),
            &Codec::Unsigned(bits) => integers(bits, 0, 2 * half(bits) - 1),
            Codec::Float(bits) => {
                parsed(["1.5", "-2.5", "0.1"].map(|it| format!("{it}:f{bits}")).into())
            }
            Codec::String | Codec::SymbolName => parsed(words(r#""a" "b" "a-b" """#).collect()),
            Codec::AffineMap => {
                parsed(words("affine_map<(d0)->(d0)> affine_map<(d0,d1)->(d1)>").collect())
            }
            Codec::Enum(def) | Codec::EnumKeyword(def) | Codec::EnumParameter(def) => {
                parsed(cases(def))
            }
            Codec::Tagged(_, inner) => self.stored(cx, inner),
            Codec::Maybe(inner)
            | Codec::BareMaybe(inner)
            | Codec::List(inner)
            | Codec::Bracketed(inner)
            | Codec::DenseList(inner) => {
                let items = self.stored(cx, inner);
                let pair = items
                    .get(..2)
                    .filter(|_| !matches!(codec, Codec::Maybe(_) | Codec::BareMaybe(_)));
                let lists = pair.into_iter().chain(items.chunks(1)).chain([&[][..]]);
                let make = |items: &[Attribute]| match (codec, &**inner) {
                    (Codec::DenseList(_), Codec::Signed(bits) | Codec::Unsigned(bits)) => {
                        let numbers = items.iter().map(|it| it.display(cx).to_string());
                        let numbers: Vec<_> = numbers
                            .filter_map(|it| Some(it.split(' ').next()?.to_owned()))
                            .collect();
                        let colon = if numbers.is_empty() { "" } else { ":" };
                        Attribute::parse(cx, &format!("array<i{bits}{colon}{}>", numbers.join(",")))
                            .ok()
                    }
                    _ => Some(ArrayAttr::new(cx, items).into()),
                };
                lists.filter_map(make).collect()
            }
        }
    }
}

/// Each case of an enum as an integer attribute, and for a bit enum also none and all.
fn cases(def: &EnumDef) -> Vec<String> {
    let values = def.cases.iter().map(|case| case.value);
    let sets = def.separator().map(|_| [values.clone().fold(0, |all, value| all | value), 0]);
    values.chain(sets.into_iter().flatten()).map(|value| format!("{value}:i{}", def.bits)).collect()
}

fn predicates(version: &Version) -> Vec<&'static Expr<Linked>> {
    let of_ops = version.ops.iter().copied().flat_map(|op| {
        let values = op.operands.groups.iter().chain(&op.results.groups).map(|it| &it.constraint);
        let traits = op.traits.iter().filter_map(|listed| match listed {
            Listed::Predicate(it) | Listed::SlotPredicate(_, it) => Some(it),
            _ => None,
        });
        values.chain(op.slots.iter().map(|it| &it.constraint)).chain(traits)
    });
    let of_data = version.data.iter().copied();
    let of_data = of_data
        .flat_map(|def| def.params.iter().flat_map(|it| &it.constraint).chain(&def.predicates));
    // Equal predicates of one dialect are one.
    let mut seen = HashSet::new();
    let all = of_ops.chain(of_data).map(|constraint| &*constraint.predicate);
    all.filter(|&it| seen.insert(std::ptr::from_ref(it))).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(str::to_owned)
}

fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|&item| seen.insert(item)).collect()
}
