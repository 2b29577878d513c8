//! The text of a region, and of the clauses before it that name its arguments:
//!
//! ```text
//! private(@p %x -> %x_copy : type) reduction(mod: task, byref @add %y -> %y_part : type) { ... }
//! ```
//!
//! What is public here is only for [`omp_region_directive!`](crate::omp_region_directive).

use super::{ReductionModifier, RegionClause, directives};
use crate::attributes::SymbolRefAttr;
use crate::text::{Argument, Delimiter, Operand, Parser, Printer, RegionOptions};
use crate::{Diagnostic, Region, Result, Type, Value};

/// Implements [`Syntax`](crate::hooks::Syntax) for the directive that reads an OpenMP op's region
/// along with its [region clauses](crate::dialects::omp::RegionClause).
///
/// The bundled ops' combinations of clauses are implemented already. For any other, name the
/// directive's struct and the clauses:
///
/// ```text
/// omp_region_directive!(directives::InReductionReductionRegion: in_reduction, reduction);
/// ```
///
/// A clause is named by its keyword. Add `private_maps` if the directive has that argument, as
/// that of `omp.target` does.
#[macro_export]
macro_rules! omp_region_directive {
    ($directive:ty: $($clause:ident),+ $(,)?) => {
        $crate::__omp_region_directive!($directive, false, [] $($clause)+);
    };
}

/// Turns each keyword into the directive's fields for that clause, and their places in a
/// [`ClauseText`]. The flag says whether `private_maps` has come.
#[doc(hidden)]
#[macro_export]
macro_rules! __omp_region_directive {
    ($d:ty, $maps:tt, [$($done:tt)*] has_device_addr $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* HasDeviceAddr {
            has_device_addr_vars: vars, has_device_addr_vars_types: types
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] host_eval $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* HostEval {
            host_eval_vars: vars, host_eval_vars_types: types
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] in_reduction $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* InReduction {
            in_reduction_vars: vars, in_reduction_vars_types: types,
            in_reduction_byref: byref, in_reduction_syms: symbols
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] map_entries $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* Map {
            map_vars: vars, map_vars_types: types
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] private $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* Private {
            private_vars: vars, private_vars_types: types,
            private_syms: symbols, private_needs_barrier: needs_barrier
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] private_maps $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, true, [$($done)* Private {
            private_maps: map_indices
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] reduction $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* Reduction {
            reduction_mod: modifier, reduction_vars: vars, reduction_vars_types: types,
            reduction_byref: byref, reduction_syms: symbols
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] task_reduction $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* TaskReduction {
            task_reduction_vars: vars, task_reduction_vars_types: types,
            task_reduction_byref: byref, task_reduction_syms: symbols
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] use_device_addr $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* UseDeviceAddr {
            use_device_addr_vars: vars, use_device_addr_vars_types: types
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] use_device_ptr $($rest:ident)*) => {
        $crate::__omp_region_directive!($d, $maps, [$($done)* UseDevicePtr {
            use_device_ptr_vars: vars, use_device_ptr_vars_types: types
        }] $($rest)*);
    };
    ($d:ty, $maps:tt, [$($done:tt)*] $unknown:ident $($rest:ident)*) => {
        ::core::compile_error!(::core::concat!(
            "`", ::core::stringify!($unknown), "` is not the keyword of a region clause"
        ));
    };
    ($d:ty, $maps:tt, [$($clause:ident { $($field:ident: $part:ident),* })*]) => {
        impl $crate::hooks::Syntax for $d {
            fn parse(p: &mut $crate::text::Parser<'_>) -> $crate::Result<Self> {
                use $crate::dialects::omp::{RegionClause, region_syntax::RegionText};
                let mut text = RegionText::default();
                let region = text.parse(p, &[$(RegionClause::$clause),*], $maps)?;
                ::core::result::Result::Ok(Self {
                    region,
                    $($($field: ::core::mem::take(&mut text.of(RegionClause::$clause).$part),)*)*
                })
            }

            fn print(&self, p: &mut $crate::text::Printer<'_>) {
                use $crate::dialects::omp::{RegionClause, region_syntax::RegionText};
                let mut text = RegionText::default();
                $($(text.of(RegionClause::$clause).$part.clone_from(&self.$field);)*)*
                text.print(p, self.region);
            }
        }
    };
}

omp_region_directive!(directives::InReductionPrivateRegion: in_reduction, private);
omp_region_directive!(directives::InReductionPrivateReductionRegion: in_reduction, private, reduction);
omp_region_directive!(directives::PrivateRegion: private);
omp_region_directive!(directives::PrivateReductionRegion: private, reduction);
omp_region_directive!(directives::TaskReductionRegion: task_reduction);
omp_region_directive!(directives::UseDeviceAddrUseDevicePtrRegion: use_device_addr, use_device_ptr);
omp_region_directive!(
    directives::TargetOpRegion:
    has_device_addr, host_eval, in_reduction, map_entries, private, private_maps
);

/// In `private_maps`, the index for a variable that no map entry carries.
const UNMAPPED: i64 = -1;

/// The clauses before a region.
#[derive(Default)]
pub struct RegionText([ClauseText; RegionClause::ALL.len()]);

/// One clause. Each kind uses only some of the fields.
#[derive(Default)]
pub struct ClauseText {
    pub modifier: Option<ReductionModifier>,
    pub byref: Option<Vec<bool>>,
    pub symbols: Option<Vec<SymbolRefAttr>>,
    pub vars: Vec<Operand>,
    pub map_indices: Option<Vec<i64>>,
    pub types: Vec<Type>,
    pub needs_barrier: bool,
}

impl RegionText {
    pub fn of(&mut self, clause: RegionClause) -> &mut ClauseText {
        &mut self.0[clause as usize]
    }

    pub fn parse(
        &mut self,
        p: &mut Parser<'_>,
        allowed: &[RegionClause],
        has_private_maps: bool,
    ) -> Result<Region> {
        let mut arguments = Vec::new();
        for &clause in RegionClause::ALL {
            if !p.eat(clause.spelling()) {
                continue;
            }
            let parsed = if allowed.contains(&clause) {
                self.of(clause).parse(p, clause, has_private_maps)
            } else {
                Err(None)
            };
            arguments.extend(parsed.map_err(|cause| {
                // MLIR names the wrong one of these two, and tests match on its message.
                let is_pointer = clause == RegionClause::UseDevicePtr;
                let named = if is_pointer { RegionClause::UseDeviceAddr } else { clause };
                let error = p.error(format_args!("invalid `{}` format", named.spelling()));
                match cause {
                    Some(cause) => cause.followed_by(error),
                    None => error,
                }
            })?);
        }
        p.region(&arguments)
    }

    pub fn print(&self, p: &mut Printer<'_>, region: Region) {
        let mut arguments = region.arguments(p.cx()).iter().copied();
        for (clause, text) in RegionClause::ALL.iter().zip(&self.0) {
            if !text.vars.is_empty() {
                p.text(clause.spelling());
                text.print(p, &mut arguments);
            }
        }
        p.region(region, RegionOptions::new().entry_arguments(false));
    }
}

impl ClauseText {
    /// Reads what follows the keyword, and gives the region's arguments. Like MLIR, it does not
    /// give a cause for every failure.
    fn parse(
        &mut self,
        p: &mut Parser<'_>,
        clause: RegionClause,
        has_private_maps: bool,
    ) -> Result<Vec<Argument>, Option<Diagnostic>> {
        use RegionClause::{InReduction, Private, Reduction, TaskReduction};
        let is_reduction = matches!(clause, InReduction | Reduction | TaskReduction);
        self.byref = is_reduction.then(Vec::new);
        self.symbols = (is_reduction || clause == Private).then(Vec::new);
        self.map_indices = (has_private_maps && clause == Private).then(Vec::new);

        p.expect("(")?;
        if clause == Reduction && p.eat("mod") {
            p.expect(":")?;
            let modifier = p.keyword()?;
            p.expect(",")?;
            self.modifier = Some(ReductionModifier::from_spelling(modifier).ok_or(None)?);
        }
        let names = p.comma_separated(Delimiter::None, |p| {
            if let Some(byref) = &mut self.byref {
                byref.push(p.eat("byref"));
            }
            if let Some(symbols) = &mut self.symbols {
                symbols.push(p.attribute_as()?);
            }
            self.vars.push(p.operand()?);
            p.expect("->")?;
            let name = p.argument_name()?;
            if let Some(indices) = &mut self.map_indices {
                indices.push(parse_map_index(p)?);
            }
            Ok(name)
        })?;
        self.types = p.colon_types()?;
        if self.types.len() != names.len() {
            return Err(None);
        }
        p.expect(")")?;
        self.needs_barrier = clause == Private && p.eat("private_barrier");
        Ok(names.into_iter().zip(&self.types).map(|(name, &ty)| Argument::new(name, ty)).collect())
    }

    /// An op that does not check the clause may have lists of unequal length.
    fn print(&self, p: &mut Printer<'_>, arguments: impl Iterator<Item = Value>) {
        fn nth<T: Copy>(list: &Option<Vec<T>>, index: usize) -> Option<T> {
            list.as_ref()?.get(index).copied()
        }
        p.text("(");
        if let Some(modifier) = self.modifier {
            p.display(format_args!("mod: {modifier}, "));
        }
        p.comma_separated(
            self.vars.iter().zip(arguments).enumerate(),
            |p, (i, (var, argument))| {
                if nth(&self.byref, i) == Some(true) {
                    p.text("byref ");
                }
                if let Some(symbol) = nth(&self.symbols, i) {
                    p.attribute(symbol);
                    p.text(" ");
                }
                p.operand(var);
                p.text(" -> ");
                p.operand(argument);
                if let Some(index) = nth(&self.map_indices, i).filter(|&index| index != UNMAPPED) {
                    p.display(format_args!(" [map_idx={index}]"));
                }
            },
        );
        p.text(" : ");
        p.types(self.types.iter().copied());
        p.text(if self.needs_barrier { ") private_barrier " } else { ") " });
    }
}

fn parse_map_index(p: &mut Parser<'_>) -> Result<i64> {
    if !p.eat("[") {
        return Ok(UNMAPPED);
    }
    p.expect("map_idx")?;
    p.expect("=")?;
    let index = p.integer()?;
    p.expect("]")?;
    Ok(index)
}
