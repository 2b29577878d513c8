//! Many short lists in one allocation. A list of its own on the heap would cost several times its contents.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use super::layer::{Below, read_only};

const LENGTH_BITS: u32 = 27;

/// A list whose items are in a [`Pool`]. It is not `Copy`, because it owns its part of the pool.
pub(super) struct List<T> {
    start: u32,
    /// The length, and above it the size class: class `n` has room for 2^(n-1) items, and class 0 for none.
    shape: u32,
    item: PhantomData<T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { start: 0, shape: 0, item: PhantomData }
    }
}

impl<T> List<T> {
    #[inline]
    pub fn len(&self) -> usize {
        (self.shape & ((1 << LENGTH_BITS) - 1)) as usize
    }

    /// A second name for the same items, to read them while their owner is borrowed. It must not be freed.
    #[inline]
    pub fn alias(&self) -> Self {
        Self { start: self.start, shape: self.shape, item: PhantomData }
    }

    /// Follows its pool, which has been [appended](Pool::append) to another.
    #[inline]
    pub fn shift(&mut self, distance: u32) {
        self.start += distance;
    }

    #[inline]
    fn class(&self) -> usize {
        (self.shape >> LENGTH_BITS) as usize
    }
}

/// A list that is made and freed with another of the same length, and so need not record it.
pub(super) struct Twin<T> {
    start: u32,
    item: PhantomData<T>,
}

impl<T> From<List<T>> for Twin<T> {
    fn from(list: List<T>) -> Self {
        Self { start: list.start, item: PhantomData }
    }
}

impl<T> Twin<T> {
    #[inline]
    pub fn shift(&mut self, distance: u32) {
        self.start += distance;
    }

    #[inline]
    pub fn of<U>(&self, other: &List<U>) -> List<T> {
        List { start: self.start, shape: other.shape, item: PhantomData }
    }
}

#[inline]
fn capacity(class: usize) -> usize {
    (1 << class) >> 1
}

/// The starts of the unused parts of a pool, by size class.
#[derive(Default)]
pub(super) struct Vacancies([Vec<u32>; LENGTH_BITS as usize + 1]);

impl Vacancies {
    /// Makes room for so many lists of one item, and of two.
    pub fn reserve(&mut self, count: usize) {
        self.0[1..=2].iter_mut().for_each(|starts| starts.reserve(count));
    }

    #[inline]
    pub fn add<T>(&mut self, list: &List<T>) {
        if list.class() > 0 {
            self.0[list.class()].push(list.start);
        }
    }
}

pub(super) struct Pool<T> {
    items: Vec<T>,
    vacant: Vacancies,
    /// The start that stands for the first item, which is 0 except in a layer.
    first: u32,
    below: Option<Below<Self>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), vacant: Default::default(), first: 0, below: None }
    }
}

impl<T> Pool<T> {
    /// Where among the items `start` is, which is past them if it is below.
    #[inline]
    fn place(&self, start: u32) -> usize {
        start.wrapping_sub(self.first) as usize
    }

    #[inline]
    fn range(&self, list: &List<T>) -> Range<usize> {
        self.place(list.start)..self.place(list.start).wrapping_add(list.len())
    }

    #[inline]
    fn end(&self) -> u32 {
        super::narrow(self.first as usize + self.items.len())
    }

    /// Makes an empty pool part of a layer, or lifts one off what is below.
    pub fn rest_on(&mut self, below: Option<Below<Self>>) {
        if let Some(below) = &below {
            self.first = below.get().end();
        }
        self.below = below;
    }

    #[cold]
    #[inline(never)]
    fn foreign(&self, list: &List<T>) -> &[T] {
        &self.below.as_ref().expect("the list is of this pool").get()[list]
    }
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub fn list(&mut self, items: &[T]) -> List<T> {
        self.mapped(items, |item| item)
    }

    /// Another list of the same items.
    pub fn duplicate(&mut self, list: &List<T>) -> List<T> {
        let Some(&first) = self[list].first() else { return List::default() };
        let copy = self.allocate(list.len(), first);
        for index in 1..list.len() {
            self[&copy][index] = self[list][index];
        }
        copy
    }

    /// Takes what `map` makes of the items of `other`, which is no layer, and says how far its lists have moved.
    pub fn append(&mut self, other: Self, map: impl Fn(T) -> T) -> u32 {
        let distance = self.end();
        self.items.extend(other.items.into_iter().map(map));
        for (own, theirs) in self.vacant.0.iter_mut().zip(other.vacant.0) {
            own.extend(theirs.into_iter().map(|start| start + distance));
        }
        distance
    }

    /// Makes room for `count` more items.
    pub fn reserve(&mut self, count: usize) {
        self.items.reserve(count);
    }

    /// The list of what `map` makes of each of `items`.
    #[inline(always)]
    pub fn mapped(&mut self, items: &[T], map: impl Fn(T) -> T) -> List<T> {
        match *items {
            [] => List::default(),
            [only] => self.short([map(only)]),
            [first, second] => self.short([map(first), map(second)]),
            [first, ..] => {
                let list = self.allocate_any(items.len(), first);
                self[&list].iter_mut().zip(items).for_each(|(place, &item)| *place = map(item));
                list
            }
        }
    }

    /// Most lists have an item or two, which is then also their class.
    #[inline(always)]
    fn short<const LEN: usize>(&mut self, items: [T; LEN]) -> List<T> {
        let start = if let Some(start) = self.vacant.0[LEN].pop() {
            let place = self.place(start);
            self.items[place..place + LEN].copy_from_slice(&items);
            start
        } else {
            let start = self.end();
            self.items.extend_from_slice(&items);
            start
        };
        List { start, shape: (LEN << LENGTH_BITS | LEN) as u32, item: PhantomData }
    }

    /// A list of at least one item, the first of which is `first`. The caller sets the others.
    #[inline]
    pub fn allocate(&mut self, len: usize, first: T) -> List<T> {
        match len {
            1 => self.short([first]),
            2 => self.short([first; 2]),
            _ => self.allocate_any(len, first),
        }
    }

    fn allocate_any(&mut self, len: usize, first: T) -> List<T> {
        assert!(len <= capacity(LENGTH_BITS as usize), "a list in the IR holds at most 2^26 items");
        let class = len.next_power_of_two().ilog2() + 1;
        let start = self.vacant.0[class as usize].pop().unwrap_or_else(|| {
            let start = self.end();
            self.items.resize(self.items.len() + capacity(class as usize), first);
            start
        });
        let place = self.place(start);
        self.items[place] = first;
        List { start, shape: class << LENGTH_BITS | len as u32, item: PhantomData }
    }

    #[inline]
    pub fn free(&mut self, list: List<T>) {
        self.vacant.add(&list);
    }

    /// Frees the lists that another thread has counted up. Their owners must not free them again.
    pub fn free_all(&mut self, lists: &Vacancies) {
        self.vacant.0.iter_mut().zip(&lists.0).for_each(|(own, more)| own.extend_from_slice(more));
    }

    /// Appends `item`, and gives its index.
    #[inline]
    pub fn push(&mut self, list: &mut List<T>, item: T) -> usize {
        let len = list.len();
        if list.class() == 0 {
            *list = self.short([item]);
            return 0;
        }
        if len == capacity(list.class()) {
            self.grow(list, item);
        } else {
            list.shape += 1;
        }
        let place = self.place(list.start) + len;
        self.items[place] = item;
        len
    }

    /// Moves a full list to where it has one item more.
    fn grow(&mut self, list: &mut List<T>, filler: T) {
        if let [only] = self[&*list] {
            let old = std::mem::replace(list, self.short([only, filler]));
            return self.free(old);
        }
        let old = std::mem::replace(list, self.allocate_any(list.len() + 1, filler));
        let (from, to) = (self.range(&old), self.place(list.start));
        self.items.copy_within(from, to);
        self.free(old);
    }

    /// Removes the item at `index` by moving the last into its place, and gives the item that moved.
    pub fn swap_remove(&mut self, list: &mut List<T>, index: usize) -> Option<T> {
        let items = &mut self[&*list];
        items[index] = items[items.len() - 1];
        list.shape -= 1;
        self[&*list].get(index).copied()
    }
}

impl<T> Index<&List<T>> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: &List<T>) -> &[T] {
        match self.items.get(self.range(list)) {
            Some(items) => items,
            None if list.len() == 0 => &[],
            None => self.foreign(list),
        }
    }
}

impl<T> IndexMut<&List<T>> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: &List<T>) -> &mut [T] {
        let range = self.range(list);
        match self.items.get_mut(range) {
            Some(items) => items,
            None if list.len() == 0 => &mut [],
            None => read_only(),
        }
    }
}
