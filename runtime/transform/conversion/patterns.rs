//! Patterns that see converted operands.

use std::marker::PhantomData;
use std::ops::{Index, Range};
use std::sync::Arc;

use opgen_core::{Context, Operation, Type, Use, Value};
use smallvec::SmallVec;

use super::{TypeConverter, casts};
use crate::rewrite::{Match, Pattern, PatternEntry, Patterns, Rewriter, Root, require, short_name};

/// The operands of the op in hand, in their converted types. The op itself still has the original ones.
///
/// It is indexed by what the op's accessors give: `new[op.lhs(rw)]`, or `&new[op.arguments(rw)]` for a variadic group.
/// That panics for a value that was no operand when the pattern started.
#[derive(Debug)]
pub struct Converted<'t> {
    op: Operation,
    types: &'t TypeConverter,
    old: SmallVec<[Value; 4]>,
    all: SmallVec<[Value; 4]>,
    /// Where in `all` each of `old` is.
    ranges: SmallVec<[Range<usize>; 4]>,
}

impl<'t> Converted<'t> {
    pub(super) fn of(
        rw: &mut Rewriter<'_>,
        op: Operation,
        types: &'t TypeConverter,
    ) -> Match<Self> {
        let (all, ranges) = Default::default();
        let mut this = Self { op, types, old: op.operands(rw).into(), all, ranges };
        for &old in &this.old {
            let new = casts::for_user(rw, old, &types.parts(rw, old.ty(rw))?, op);
            this.ranges.push(this.all.len()..this.all.len() + new.len());
            new.iter().for_each(|&value| this.all.push(value));
        }
        Ok(this)
    }

    /// All that one operand has become.
    #[track_caller]
    pub fn many(&self, operand: Value) -> &[Value] {
        &self.all[self.ranges[self.position(&[operand])].clone()]
    }

    /// Equal operands become equal values, so the first place will do.
    #[track_caller]
    fn position(&self, operands: &[Value]) -> usize {
        let found = self.old.windows(operands.len()).position(|it| it == operands);
        found.expect("these are no operands of the op")
    }

    fn single(&self, position: usize) -> &Value {
        match &self.all[self.ranges[position].clone()] {
            [only] => only,
            _ => &self.old[position],
        }
    }

    /// How many values each operand has become.
    pub(super) fn counts(&self) -> impl Iterator<Item = usize> {
        self.ranges.iter().map(Range::len)
    }

    /// All that the operands have become, as one list.
    pub fn all(&self) -> &[Value] {
        &self.all
    }

    /// The converter that the pattern was added with.
    pub fn types(&self) -> &'t TypeConverter {
        self.types
    }

    /// All that the types of the results become, as one list.
    pub fn result_types(&self, cx: &Context) -> Match<Vec<Type>> {
        self.types.convert_all(cx, self.op.result_types(cx))
    }

    /// Replaces the op by `values`, which have its [converted result types](Self::result_types). Unlike
    /// [`Rewriter::replace`], this allows a result to have become several values, or none.
    pub fn replace(&self, rw: &mut Rewriter<'_>, mut values: &[Value]) -> Match {
        let mut results = casts::Values::new();
        for index in 0..self.op.results(rw).len() {
            let ty = self.op.result(rw, index).ty(rw);
            let own = values.split_off(..self.types.parts(rw, ty)?.len());
            results.push(casts::cast(rw, own.ok_or("it gives too few values")?, ty));
        }
        require(values.is_empty(), "it gives too many values")?;
        rw.replace(self.op, results)
    }
}

/// The value that an operand has become. One that has become [several](Converted::many), or none, is given as it was.
impl Index<Value> for Converted<'_> {
    type Output = Value;

    #[track_caller]
    fn index(&self, operand: Value) -> &Value {
        self.single(self.position(&[operand]))
    }
}

/// All that a group of operands has become.
impl Index<&[Value]> for Converted<'_> {
    type Output = [Value];

    #[track_caller]
    fn index(&self, group: &[Value]) -> &[Value] {
        if group.is_empty() {
            return &[];
        }
        let ranges = &self.ranges[self.position(group)..][..group.len()];
        &self.all[ranges[0].start..ranges[group.len() - 1].end]
    }
}

impl Patterns {
    /// Adds a function of an op, its [converted operands](Converted) and a rewriter.
    ///
    /// It may replace the op by values of other types, or change the types of its results: their users get casts.
    pub fn add_conversion<R: Root<Kind> + 'static, Kind: 'static, F>(
        &mut self,
        types: &TypeConverter,
        pattern: F,
    ) -> &mut PatternEntry
    where
        F: Fn(R, &Converted<'_>, &mut Rewriter<'_>) -> Match + Send + Sync + 'static,
    {
        self.insert(Function { types: types.clone(), pattern, root: PhantomData })
    }

    /// Adds the patterns of `plain`, such as rules from a `.td` file, so that they work on converted types. Each sees its
    /// op with converted operands and result types, so the ops that it builds get those.
    pub fn add_on_converted_types(&mut self, types: &TypeConverter, plain: &Self) {
        for entry in plain.entries() {
            self.push(entry.map(|plain| Retyped { types: types.clone(), plain }));
        }
    }
}

struct Function<F, R, Kind> {
    types: TypeConverter,
    pattern: F,
    root: PhantomData<fn(R, Kind)>,
}

impl<F, R: Root<Kind>, Kind> Pattern for Function<F, R, Kind>
where
    F: Fn(R, &Converted<'_>, &mut Rewriter<'_>) -> Match + Send + Sync,
{
    fn name(&self) -> &str {
        short_name::<F>()
    }

    fn root(&self) -> Option<&str> {
        None
    }

    fn accepts(&self, cx: &Context, op: Operation) -> bool {
        R::of(cx, op).is_some()
    }

    fn rewrite(&self, op: Operation, rw: &mut Rewriter<'_>) -> Match {
        let root = R::of(rw, op).ok_or("it is for other ops")?;
        let converted = Converted::of(rw, op, &self.types)?;
        keeping_types(rw, op, |rw| (self.pattern)(root, &converted, rw))
    }
}

struct Retyped {
    types: TypeConverter,
    plain: Arc<dyn Pattern>,
}

impl Pattern for Retyped {
    fn name(&self) -> &str {
        self.plain.name()
    }

    fn root(&self) -> Option<&str> {
        self.plain.root()
    }

    fn accepts(&self, cx: &Context, op: Operation) -> bool {
        self.plain.accepts(cx, op)
    }

    fn rewrite(&self, op: Operation, rw: &mut Rewriter<'_>) -> Match {
        let converted = Converted::of(rw, op, &self.types)?;
        keeping_types(rw, op, |rw| {
            let singles = (0..converted.old.len()).map(|position| *converted.single(position));
            op.set_operands(rw, &singles.collect::<Vec<_>>());
            for result in op.results(rw).to_vec() {
                let ty = self.types.convert(rw, result.ty(rw))?;
                result.set_type(rw, ty);
            }
            self.plain.rewrite(op, rw)
        })
    }
}

/// Runs `rewrite`, and casts back whatever then gives a user of `op` another type than it had.
fn keeping_types(
    rw: &mut Rewriter<'_>,
    op: Operation,
    rewrite: impl FnOnce(&mut Rewriter<'_>) -> Match,
) -> Match {
    let mut uses = SmallVec::<[(Use, Type, usize); 4]>::new();
    for result in op.results(rw) {
        for &used in result.uses(rw) {
            uses.push((used, result.ty(rw), used.user().operands(rw).len()));
        }
    }
    rewrite(rw)?;
    for (used, ty, count) in uses {
        let user = used.user();
        // Where the pattern has given a user another number of operands, the place means something else.
        let now = (!user.is_erased(rw)).then(|| user.operands(rw)).filter(|it| it.len() == count);
        if let Some(value) = now.map(|all| all[used.index()]).filter(|value| value.ty(rw) != ty) {
            let back = casts::for_user(rw, value, &[ty], user)[0];
            user.set_operand(rw, used.index(), back);
        }
    }
    Ok(())
}
