//! Types and attributes that refer to themselves, whose text must stop at the second mention.

use super::{Parser, Printer};
use crate::Attribute;

macro_rules! recursion {
    ($($cursor:ident),*) => {$(
        impl $cursor<'_> {
            /// Runs `body` for the contents of `whole`: an attribute, or a type in a
            /// [`TypeAttr`](crate::attributes::TypeAttr). Meanwhile [`is_within`](Self::is_within) holds of it.
            pub fn within<T>(
                &mut self,
                whole: impl Into<Attribute>,
                body: impl FnOnce(&mut Self) -> T,
            ) -> T {
                self.enclosing.push(whole.into());
                let result = body(self);
                self.enclosing.pop();
                result
            }

            /// Whether this is inside the contents of `whole`, where its name alone stands for it.
            pub fn is_within(&self, whole: impl Into<Attribute>) -> bool {
                self.enclosing.contains(&whole.into())
            }
        }
    )*};
}

recursion!(Parser, Printer);
