//! Where an op or a block argument came from.

use std::num::NonZeroU64;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::intern::Id;
use crate::{Attribute, Context, Identifier};

/// A source location. [`Location::kind`] takes it apart.
//
// Nearly every op and block argument has a `file:line:column` of its own, so those are packed
// into the handle and cost no lookup and no storage. The rest, whose top bits are zero, are ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Location(NonZeroU64);

const COLUMN_BITS: u32 = 16;
const LINE_BITS: u32 = 26;
const FILE_SHIFT: u32 = COLUMN_BITS + LINE_BITS;

/// The parts of a [`Location`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum LocationKind<'cx> {
    /// `loc(unknown)`
    Unknown,
    /// `loc("file":1:2)`, or a range such as `loc("file":1:2 to 3:4)`.
    File {
        /// The file's name.
        file: Identifier,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column, which equal the first for a single position.
        end: (u32, u32),
    },
    /// `loc("name"(child))`
    Name {
        /// The name.
        name: Identifier,
        /// What is named, which may be unknown.
        child: Location,
    },
    /// `loc(callsite(callee at caller))`
    CallSite {
        /// The place in the called function.
        callee: Location,
        /// The call.
        caller: Location,
    },
    /// `loc(fused<metadata>[a, b])`
    Fused {
        /// What was fused.
        locations: &'cx [Location],
        /// Anything that says why.
        metadata: Option<Attribute>,
    },
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum LocationData {
    Unknown,
    File { file: Identifier, start: (u32, u32), end: (u32, u32) },
    Name { name: Identifier, child: Location },
    CallSite { callee: Location, caller: Location },
    Fused { locations: Box<[Location]>, metadata: Option<Attribute> },
}

impl Default for Location {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl Location {
    /// No place at all.
    pub const UNKNOWN: Self = Self(NonZeroU64::MIN);

    /// A position in a file. Lines and columns count from one.
    #[inline]
    pub fn file_line_col(cx: &Context, file: Identifier, line: u32, column: u32) -> Self {
        let id = u64::from(file.0.get());
        let fits =
            id >> (64 - FILE_SHIFT) == 0 && line >> LINE_BITS == 0 && column >> COLUMN_BITS == 0;
        let packed = id << FILE_SHIFT | u64::from(line) << COLUMN_BITS | u64::from(column);
        match NonZeroU64::new(packed) {
            Some(packed) if fits => Self(packed),
            _ => Self::intern(
                cx,
                LocationData::File { file, start: (line, column), end: (line, column) },
            ),
        }
    }

    /// A range in a file, between two pairs of line and column.
    pub fn file_range(cx: &Context, file: Identifier, start: (u32, u32), end: (u32, u32)) -> Self {
        if start == end {
            return Self::file_line_col(cx, file, start.0, start.1);
        }
        Self::intern(cx, LocationData::File { file, start, end })
    }

    /// `child` under a name.
    pub fn named(cx: &Context, name: Identifier, child: Location) -> Self {
        Self::intern(cx, LocationData::Name { name, child })
    }

    /// A place in a function, reached through the call at `caller`.
    pub fn call_site(cx: &Context, callee: Location, caller: Location) -> Self {
        Self::intern(cx, LocationData::CallSite { callee, caller })
    }

    /// Several locations as one. Unknown and repeated ones are dropped, and those already fused
    /// under the same metadata are taken apart, so the result need not be a fused location.
    pub fn fused(cx: &Context, locations: &[Location], metadata: Option<Attribute>) -> Self {
        let mut parts = SmallVec::<[Self; 8]>::new();
        for &location in locations {
            match location.kind(cx) {
                LocationKind::Fused { locations, metadata: inner } if inner == metadata => {
                    parts.extend_from_slice(locations);
                }
                LocationKind::Unknown => {}
                _ => parts.push(location),
            }
        }
        // A short list rarely has repeats, and hashing it would cost more than the rest.
        if parts.len() > 16 || (1..parts.len()).any(|end| parts[..end].contains(&parts[end])) {
            let mut seen = FxHashSet::default();
            parts.retain(|&mut part| seen.insert(part));
        }
        if parts.is_empty() {
            parts.push(Self::UNKNOWN);
        }
        match (&*parts, metadata) {
            (&[only], None) => only,
            _ => Self::intern(cx, LocationData::Fused { locations: parts[..].into(), metadata }),
        }
    }

    /// The parts of this location.
    pub fn kind(self, cx: &Context) -> LocationKind<'_> {
        let bits = self.0.get();
        if let Some(file) = Id::new((bits >> FILE_SHIFT) as u32) {
            let line = (bits >> COLUMN_BITS) as u32 & ((1 << LINE_BITS) - 1);
            let start = (line, bits as u32 & ((1 << COLUMN_BITS) - 1));
            return LocationKind::File { file: Identifier(file), start, end: start };
        }
        let id = Id::try_from(self.0).expect("a location that is not packed is an id");
        match *cx.interned.locations.get(id) {
            LocationData::Unknown => LocationKind::Unknown,
            LocationData::File { file, start, end } => LocationKind::File { file, start, end },
            LocationData::Name { name, child } => LocationKind::Name { name, child },
            LocationData::CallSite { callee, caller } => LocationKind::CallSite { callee, caller },
            LocationData::Fused { ref locations, metadata } => {
                LocationKind::Fused { locations, metadata }
            }
        }
    }

    /// The file, line and column that a diagnostic should point at: the first that this holds.
    pub fn file_position(self, cx: &Context) -> Option<(Identifier, u32, u32)> {
        let mut pending = vec![self];
        let mut seen = FxHashSet::default();
        while let Some(location) = pending.pop() {
            match location.kind(cx) {
                LocationKind::File { file, start: (line, column), .. } => {
                    return Some((file, line, column));
                }
                _ if !seen.insert(location) => {}
                LocationKind::Unknown => {}
                LocationKind::Name { child, .. } => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            }
        }
        None
    }

    /// The place in the innermost function, and then each call that led there.
    pub(crate) fn frames(self, cx: &Context) -> impl Iterator<Item = Self> {
        let mut callers = vec![self];
        std::iter::from_fn(move || {
            let mut frame = callers.pop()?;
            while let LocationKind::CallSite { callee, caller } = frame.kind(cx) {
                callers.push(caller);
                frame = callee;
            }
            Some(frame)
        })
    }

    fn intern(cx: &Context, data: LocationData) -> Self {
        Self(cx.interned.locations.intern(data).into())
    }
}
