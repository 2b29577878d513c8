//! Lists such as `[4, %n]`, in which each index is a number or a value.
//!
//! An op stores one in two parts: an array of numbers, and a group of operands. Each
//! [`ShapedType::DYNAMIC`] among the numbers stands for the next operand.
//!
//! ```
//! use opgen_runtime::indices::Mixed;
//! use opgen_runtime::types::ShapedType;
//! use opgen_runtime::{Block, Context, Location, Type};
//!
//! let mut cx = Context::new();
//! let (block, index) = (Block::new(&mut cx), Type::index(&cx));
//! let n = block.add_argument(&mut cx, index, Location::UNKNOWN);
//!
//! let sizes = [Mixed::Static(4), Mixed::Dynamic(n)];
//! let (numbers, values) = Mixed::split(&sizes);
//! assert_eq!((&numbers[..], &values[..]), (&[4, ShapedType::DYNAMIC][..], &[n][..]));
//! assert_eq!(Mixed::join(&numbers, &values), sizes);
//! ```

mod slice;

pub use self::slice::Slice;
use crate::types::ShapedType;
use crate::{Context, Operation, Result, Value};

/// An index that is a number, or a value of type `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A number, which is not [`ShapedType::DYNAMIC`].
    Static(i64),
    /// A value.
    Dynamic(Value),
}

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

impl Mixed {
    /// The list that an op stores as `numbers` and `values`. It ends early if there are too few values.
    pub fn join(numbers: &[i64], values: &[Value]) -> Vec<Self> {
        let mut values = values.iter().copied().map(Self::Dynamic);
        let entry = |&number| match number {
            ShapedType::DYNAMIC => values.next(),
            _ => Some(Self::Static(number)),
        };
        numbers.iter().map_while(entry).collect()
    }

    /// The numbers and the values that an op stores for `list`.
    pub fn split(list: &[Self]) -> (Vec<i64>, Vec<Value>) {
        let values = list.iter().filter_map(|index| index.value()).collect();
        (list.iter().map(|index| index.number()).collect(), values)
    }

    /// The number, or [`ShapedType::DYNAMIC`] for a value.
    pub fn number(self) -> i64 {
        match self {
            Self::Static(number) => number,
            Self::Dynamic(_) => ShapedType::DYNAMIC,
        }
    }

    /// The value, if this is one.
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Static(_) => None,
            Self::Dynamic(value) => Some(value),
        }
    }

    /// The number, or that of the constant which defines the value.
    pub fn constant(self, cx: &Context) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => value.constant_int(cx),
        }
    }

    /// Whether both are the same value, or the same [constant](Self::constant).
    pub fn is_same(self, cx: &Context, other: Self) -> bool {
        self == other || self.constant(cx).is_some_and(|number| other.constant(cx) == Some(number))
    }

    /// Whether each index of `list` is the [constant](Self::constant) `number`.
    pub fn all_are(cx: &Context, list: &[Self], number: i64) -> bool {
        list.iter().all(|index| index.constant(cx) == Some(number))
    }

    /// Checks that `op` stores `length` indices, with a value for each that needs one. Errors call each a `name`.
    pub fn verify_list(
        cx: &Context,
        op: Operation,
        name: &str,
        length: usize,
        numbers: &[i64],
        values: &[Value],
    ) -> Result {
        let dynamic = numbers.iter().filter(|&&number| number == ShapedType::DYNAMIC).count();
        let problem = if numbers.len() != length {
            format!("expected {length} {name} values, got {}", numbers.len())
        } else if values.len() != dynamic {
            format!("expected {dynamic} dynamic {name} values")
        } else {
            return Ok(());
        };
        Err(op.location(cx).error(cx, problem))
    }
}
