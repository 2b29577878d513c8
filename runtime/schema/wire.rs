//! A schema as bytes. Encoding turns references into numbers, and decoding turns them into the runtime's own.
//!
//! Numbers are LEB128. A text or an expression is written where it first occurs, and by its number after that.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Expr, Refs};

pub trait Encode<R: Refs> {
    fn encode(&self, out: &mut Output<R>);
}

/// Decoding panics on bytes that this version's encoder did not write. No user's input gets here.
pub trait Decode<R: Refs> {
    fn decode(input: &mut Input<R>) -> Self;
}

macro_rules! directions {
    ($($(#[$doc:meta])* $name:ident: $each:ident;)*) => {$(
        $(#[$doc])*
        pub trait $name: Refs<
            Text: $each<Self>, Expr: $each<Self>, Data: $each<Self>, Enum: $each<Self>, Interface: $each<Self>,
            Function: $each<Self>, TypeClass: $each<Self>, AttributeClass: $each<Self>, Hook: $each<Self>,
            Helper: $each<Self>, Rust: $each<Self>, Summary: $each<Self>,
        > {}
    )*};
}

directions! {
    /// References that can be written.
    Encodable: Encode;
    /// References that can be read.
    Decodable: Decode;
}

pub struct Output<R: Refs> {
    pub bytes: Vec<u8>,
    pub tables: R::Tables,
    texts: HashMap<String, usize>,
    /// The numbers of shared texts, which spare hashing them again.
    shared: HashMap<*const str, usize>,
    exprs: HashMap<*const Expr<R>, usize>,
}

impl<R: Refs> Output<R> {
    pub fn new(tables: R::Tables) -> Self {
        let (texts, shared, exprs) = Default::default();
        Self { bytes: Vec::new(), tables, texts, shared, exprs }
    }

    fn number(&mut self, mut value: u128) {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }
}

pub struct Input<R: Refs> {
    bytes: &'static [u8],
    pub tables: R::Tables,
    texts: Vec<&'static str>,
    exprs: Vec<&'static Expr<R>>,
}

impl<R: Refs> Input<R> {
    pub fn new(bytes: &'static [u8], tables: R::Tables) -> Self {
        Self { bytes, tables, texts: Vec::new(), exprs: Vec::new() }
    }

    pub fn read<T: Decode<R>>(&mut self) -> T {
        T::decode(self)
    }

    fn number(&mut self) -> u128 {
        let (mut value, mut shift) = (0, 0);
        while let [byte, rest @ ..] = self.bytes {
            self.bytes = rest;
            value |= u128::from(byte & 0x7f) << shift;
            if *byte < 0x80 {
                break;
            }
            shift += 7;
        }
        value
    }
}

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl<R: Refs> Encode<R> for $ty {
            fn encode(&self, out: &mut Output<R>) {
                out.number(*self as u128);
            }
        }

        impl<R: Refs> Decode<R> for $ty {
            fn decode(input: &mut Input<R>) -> Self {
                input.number() as Self
            }
        }
    )*};
}

numbers!(u32 u64 usize i128);

impl<R: Refs> Encode<R> for bool {
    fn encode(&self, out: &mut Output<R>) {
        out.number((*self).into());
    }
}

impl<R: Refs> Decode<R> for bool {
    fn decode(input: &mut Input<R>) -> Self {
        input.number() != 0
    }
}

impl<R: Refs> Encode<R> for &str {
    fn encode(&self, out: &mut Output<R>) {
        if let Some(&known) = out.texts.get(*self) {
            return (known * 2 + 1).encode(out);
        }
        out.texts.insert((*self).into(), out.texts.len());
        (self.len() * 2).encode(out);
        out.bytes.extend_from_slice(self.as_bytes());
    }
}

impl<R: Refs> Encode<R> for String {
    fn encode(&self, out: &mut Output<R>) {
        self.as_str().encode(out);
    }
}

impl<R: Refs> Encode<R> for Arc<str> {
    fn encode(&self, out: &mut Output<R>) {
        if let Some(&known) = out.shared.get(&Arc::as_ptr(self)) {
            return (known * 2 + 1).encode(out);
        }
        (&**self).encode(out);
        out.shared.insert(Arc::as_ptr(self), out.texts[&**self]);
    }
}

impl<R: Refs> Decode<R> for &'static str {
    fn decode(input: &mut Input<R>) -> Self {
        let number: usize = input.read();
        if number % 2 == 1 {
            return input.texts[number / 2];
        }
        let (text, rest) = input.bytes.split_at(number / 2);
        input.bytes = rest;
        input.texts.push_mut(str::from_utf8(text).expect("it was a string"))
    }
}

impl<R: Encodable> Encode<R> for Arc<Expr<R>> {
    fn encode(&self, out: &mut Output<R>) {
        let known = out.exprs.get(&Arc::as_ptr(self)).copied();
        known.encode(out);
        if known.is_none() {
            out.exprs.insert(Arc::as_ptr(self), out.exprs.len());
            Expr::encode(self, out);
        }
    }
}

/// A linked dialect lives as long as the program.
impl<R: Decodable> Decode<R> for &'static Expr<R> {
    fn decode(input: &mut Input<R>) -> Self {
        if let Some(known) = input.read::<Option<usize>>() {
            return input.exprs[known];
        }
        let expr = Box::leak(input.read::<Box<Expr<R>>>());
        input.exprs.push_mut(expr)
    }
}

impl<R: Refs, T: Encode<R>> Encode<R> for Option<T> {
    fn encode(&self, out: &mut Output<R>) {
        self.is_some().encode(out);
        self.iter().for_each(|value| value.encode(out));
    }
}

impl<R: Refs, T: Decode<R>> Decode<R> for Option<T> {
    fn decode(input: &mut Input<R>) -> Self {
        if input.read() { Some(input.read()) } else { None }
    }
}

impl<R: Refs, T: Encode<R>> Encode<R> for Vec<T> {
    fn encode(&self, out: &mut Output<R>) {
        self.len().encode(out);
        self.iter().for_each(|item| item.encode(out));
    }
}

impl<R: Refs, T: Decode<R>> Decode<R> for Vec<T> {
    fn decode(input: &mut Input<R>) -> Self {
        let length = input.read();
        let mut items = Vec::with_capacity(length);
        while items.len() < length {
            items.push(input.read());
        }
        items
    }
}

impl<R: Refs, T: Encode<R>> Encode<R> for Box<T> {
    fn encode(&self, out: &mut Output<R>) {
        T::encode(self, out);
    }
}

impl<R: Refs, T: Decode<R>> Decode<R> for Box<T> {
    fn decode(input: &mut Input<R>) -> Self {
        Box::new(input.read())
    }
}

/// Declares structs and enums of the schema, each with its encoding. A variant has named fields, or up to three others.
macro_rules! schema {
    ($($(#[$meta:meta])* pub $kind:ident $name:ident $(<$r:ident>)? { $($body:tt)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub $kind $name $(<$r: $crate::Refs>)? { $($body)* }

        schema!(@$kind $name $(<$r>)? { $($body)* });
    )*};

    (@struct $name:ident $(<$r:ident>)? { $($(#[$meta:meta])* $vis:vis $field:ident: $ty:ty,)* }) => {
        impl<R: $crate::Encodable> $crate::Encode<R> for $name $(<$r>)? {
            fn encode(&self, out: &mut $crate::Output<R>) {
                $($crate::Encode::encode(&self.$field, out);)*
            }
        }

        impl<R: $crate::Decodable> $crate::Decode<R> for $name $(<$r>)? {
            fn decode(input: &mut $crate::Input<R>) -> Self {
                Self { $($field: input.read(),)* }
            }
        }
    };

    (@enum $name:ident $(<$r:ident>)? {$(
        $(#[$meta:meta])*
        $variant:ident
        $(($a:ty $(, $b:ty $(, $c:ty)?)?))?
        $({ $($(#[$field_meta:meta])* $field:ident: $ty:ty),* $(,)? })?,
    )*}) => {
        const _: () = {
            #[derive(Clone, Copy)]
            enum Tag { $($variant),* }

            impl<R: $crate::Encodable> $crate::Encode<R> for $name $(<$r>)? {
                fn encode(&self, out: &mut $crate::Output<R>) {
                    match self {$(
                        Self::$variant
                        $((schema!(@bind a $a) $(, schema!(@bind b $b) $(, schema!(@bind c $c))?)?))?
                        $({ $($field),* })? => {
                            $crate::Encode::encode(&(Tag::$variant as usize), out);
                            $(<$a as $crate::Encode<R>>::encode(a, out);
                            $(<$b as $crate::Encode<R>>::encode(b, out);
                            $(<$c as $crate::Encode<R>>::encode(c, out);)?)?)?
                            $($($crate::Encode::encode($field, out);)*)?
                        }
                    )*}
                }
            }

            impl<R: $crate::Decodable> $crate::Decode<R> for $name $(<$r>)? {
                fn decode(input: &mut $crate::Input<R>) -> Self {
                    const TAGS: &[Tag] = &[$(Tag::$variant),*];
                    match TAGS[input.read::<usize>()] {$(
                        Tag::$variant => Self::$variant
                            $((input.read::<$a>() $(, input.read::<$b>() $(, input.read::<$c>())?)?))?
                            $({ $($field: input.read()),* })?,
                    )*}
                }
            }
        };
    };

    (@bind $name:ident $ty:ty) => { $name };
}
