//! The trait implementations that generated views and enums have. Those of ops are in `op_view`.

#[doc(hidden)]
#[macro_export]
macro_rules! __view {
    ($view:ident { $field:ident: $handle:ident }, $test:ident, $key:expr) => {
        impl $crate::View for $view {
            type Handle = $crate::$handle;

            #[inline]
            fn cast_from(
                cx: &$crate::Context,
                $field: $crate::$handle,
            ) -> ::core::option::Option<Self> {
                $crate::__private::$test(cx, $field, $key).then_some(Self { $field })
            }
        }

        impl ::core::convert::From<$view> for $crate::$handle {
            #[inline]
            fn from(view: $view) -> Self {
                view.$field
            }
        }

        impl ::core::ops::Deref for $view {
            type Target = $crate::$handle;

            #[inline]
            fn deref(&self) -> &$crate::$handle {
                &self.$field
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __data_view {
    ($view:ident, $handle:ident, $module:path, $dialect:literal, $mnemonic:literal, $params:literal, $is_carried:literal) => {
        $crate::__view!(
            $view { data: $handle },
            is_data,
            <Self as $crate::__private::DataView>::def()
        );

        impl $crate::__private::DataView for $view {
            #[inline]
            fn def() -> &'static $crate::__private::DataDef {
                #[allow(unused_imports)]
                use $crate::__private::{DataCode, DataDef, Found, NotFound as _};
                static DEF: DataDef = DataDef::new(
                    &$module,
                    ($dialect, $mnemonic, $params),
                    $crate::__private::DataKind::$handle,
                    $is_carried,
                    DataCode {
                        syntax: <Found<$view>>::DATA_SYNTAX,
                        verify: <Found<$view>>::VERIFY_PARAMETERS,
                    },
                );
                &DEF
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __spelled {
    ($name:ident) => {
        impl $name {
            /// The value that MLIR text spells this way.
            pub fn from_spelling(text: &str) -> ::core::option::Option<Self> {
                <Self as $crate::__private::Enum>::from_value(
                    <Self as $crate::__private::Enum>::def().read(text)?,
                )
            }
        }

        /// Writes the spelling that the value has in MLIR text.
        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(
                    &<Self as $crate::__private::Enum>::def()
                        .spell($crate::__private::Enum::to_value(*self)),
                )
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __integer_enum {
    ($name:ident, $module:path, $index:literal) => {
        $crate::__spelled!($name);

        impl $name {
            /// The case with this number, which is what `as u64` gives.
            pub fn from_value(value: u64) -> ::core::option::Option<Self> {
                Self::ALL.iter().copied().find(|&case| case as u64 == value)
            }
        }

        impl $crate::__private::Enum for $name {
            fn def() -> &'static $crate::__private::EnumDef {
                $module.enumeration($index)
            }

            fn from_value(value: u64) -> ::core::option::Option<Self> {
                Self::from_value(value)
            }

            fn to_value(self) -> u64 {
                self as u64
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __bit_enum {
    ($name:ident, $bits:ty, $module:path, $index:literal) => {
        $crate::__spelled!($name);

        impl $name {
            /// The set with these bits, if each of them is a case.
            pub fn from_bits(bits: $bits) -> ::core::option::Option<Self> {
                $module.enumeration($index).allows(bits as u64).then_some(Self { bits })
            }

            /// The set as an integer.
            pub const fn bits(self) -> $bits {
                self.bits
            }

            /// Whether no case is in the set.
            pub const fn is_empty(self) -> bool {
                self.bits == 0
            }

            /// Whether every case of `other` is in the set.
            pub const fn contains(self, other: Self) -> bool {
                self.bits & other.bits == other.bits
            }

            /// Whether some case of `other` is in the set.
            pub const fn intersects(self, other: Self) -> bool {
                self.bits & other.bits != 0
            }

            /// The cases of both sets. Unlike `|`, it can make a constant.
            #[must_use]
            pub const fn union(self, other: Self) -> Self {
                Self { bits: self.bits | other.bits }
            }

            /// The set less the cases of `other`.
            #[must_use]
            pub const fn difference(self, other: Self) -> Self {
                Self { bits: self.bits & !other.bits }
            }
        }

        impl ::core::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self { bits: self.bits | other.bits }
            }
        }

        impl ::core::ops::BitOrAssign for $name {
            fn bitor_assign(&mut self, other: Self) {
                self.bits |= other.bits;
            }
        }

        impl ::core::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self { bits: self.bits & other.bits }
            }
        }

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "{}({self})", ::core::stringify!($name))
            }
        }

        impl $crate::__private::Enum for $name {
            fn def() -> &'static $crate::__private::EnumDef {
                $module.enumeration($index)
            }

            fn from_value(value: u64) -> ::core::option::Option<Self> {
                Self::from_bits(<$bits as ::core::convert::TryFrom<u64>>::try_from(value).ok()?)
            }

            fn to_value(self) -> u64 {
                self.bits as u64
            }
        }
    };
}
