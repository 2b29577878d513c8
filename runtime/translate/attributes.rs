//! The attributes of functions and of their parameters.

use std::fmt::Write;

use super::types::string;
use super::{Translator, bytes_of, list, when};
use crate::attributes::{ArrayAttr, DictionaryAttr, IntegerAttr, StringAttr, TypeAttr};
use crate::dialects::llvm::{
    CConv, ConstantRangeAttr, LLVMFuncOp, LLVMFunctionType, MemoryEffectsAttr, UWTableKind,
};
use crate::{Attribute, Context, NamedAttribute, Operation, Result};

/// ` fastcc`. LLVM takes any convention by its number.
pub(super) fn convention(convention: CConv) -> String {
    match convention {
        CConv::C => String::new(),
        CConv::Fast | CConv::Cold => format!(" {convention}"),
        _ => format!(" cc {}", convention as u64),
    }
}

/// `accesses` are in LLVM's order: arguments, inaccessible memory, `errno`, all other, and the target's two.
fn memory_of(accesses: [u64; 6]) -> String {
    let [argument, inaccessible, errno, other, first, second] =
        accesses.map(|bits| ["none", "read", "write", "readwrite"][bits as usize & 3]);
    let places = [
        ("argmem", argument),
        ("inaccessiblemem", inaccessible),
        ("errnomem", errno),
        ("target_mem0", first),
        ("target_mem1", second),
    ];
    let special = places
        .iter()
        .filter(|place| place.1 != other)
        .map(|(place, access)| format!(", {place}: {access}"));
    format!(" memory({other}{})", special.collect::<String>())
}

pub(super) fn memory(cx: &Context, it: MemoryEffectsAttr) -> String {
    let accesses = [
        it.arg_mem(cx),
        it.inaccessible_mem(cx),
        it.errno_mem(cx),
        it.other(cx),
        it.target_mem0(cx),
        it.target_mem1(cx),
    ];
    memory_of(accesses.map(|access| access as u64))
}

/// The attributes of a function that LLVM spells as a bare word. Any other name is a string to it.
const KEYWORDS: &str = "alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete \
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize \
    mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree \
    noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds \
    nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine \
    returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag \
    sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type \
    shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp willreturn";

/// As strings these would mean nothing. `memory_effects` has taken the place of the last three on a function.
const ON_PARAMETERS: &str =
    "inreg noalias nonnull noundef returned signext zeroext readnone readonly writeonly";

/// The text of an attribute that holds a number, if `key` is one. The number is LLVM's encoding of its arguments.
fn numbered(key: &str, number: u64) -> Option<String> {
    let (high, low) = (number >> 32, number as u32);
    Some(match key {
        "alignstack" => format!(" alignstack({number})"),
        "allocsize" => format!(" allocsize({high}{})", when(low != u32::MAX, &format!(", {low}"))),
        "vscale_range" => format!(" vscale_range({high}, {low})"),
        "uwtable" => ["", " uwtable(sync)", " uwtable"][number.min(2) as usize].to_owned(),
        "memory" => memory_of(std::array::from_fn(|place| number >> (2 * place))),
        "allockind" => {
            let kinds =
                ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"].into_iter();
            let kinds =
                kinds.enumerate().filter(|(bit, _)| number >> bit & 1 == 1).map(|kind| kind.1);
            format!(" allockind(\"{}\")", kinds.collect::<Vec<_>>().join(","))
        }
        _ => return None,
    })
}

/// Attributes that go to LLVM as they are. Each is a key, or a key and a value.
pub(super) fn passthrough(cx: &Context, op: Operation, name: &str) -> Result<Vec<String>> {
    let entries = op.attribute(cx, name).and_then(|entries| entries.cast::<ArrayAttr>(cx));
    let refuse = |message: String| op.location(cx).error(cx, message);
    let text = |part: &Attribute| Some(part.cast::<StringAttr>(cx)?.value(cx));
    let translate = |entry: &Attribute| {
        let pair = entry.cast::<ArrayAttr>(cx).map(|pair| pair.values(cx));
        let exact = |at| string(bytes_of(cx, pair.map_or(*entry, |it| it[at])).unwrap_or_default());
        let (key, value) = match pair {
            None if let Some(key) = text(entry) => (key, ""),
            Some([key, value]) => text(key).zip(text(value)).ok_or_else(|| {
                refuse(format!("expected arrays within '{name}' to contain two strings"))
            })?,
            _ => {
                return Err(refuse(format!(
                    "expected '{name}' to contain string or array attributes"
                )));
            }
        };
        let number = value
            .strip_prefix("0x")
            .map_or_else(|| value.parse(), |hex| u64::from_str_radix(hex, 16));
        match (
            KEYWORDS.split(' ').any(|word| word == key),
            numbered(key, *number.as_ref().unwrap_or(&0)),
        ) {
            (true, _) if value.is_empty() => Ok(format!(" {key}")),
            (true, _) => Err(refuse(format!(
                "LLVM attribute '{key}' does not expect a value, found '{value}'"
            ))),
            (_, Some(text)) if number.is_ok() => Ok(text),
            (_, Some(_)) => Err(refuse(format!("LLVM attribute '{key}' expects a value"))),
            _ if ON_PARAMETERS.split(' ').any(|word| word == key) => {
                Err(refuse(format!("LLVM attribute '{key}' is only for parameters")))
            }
            _ if value.is_empty() => Ok(format!(" {}", exact(0))),
            _ => Ok(format!(" {}={}", exact(0), exact(1))),
        }
    };
    entries.iter().flat_map(|entries| entries.values(cx)).map(translate).collect()
}

/// Those that say how to call a function, which a declaration needs too.
const UNITS: [(&str, &str); 15] = [
    ("no_inline", "noinline"),
    ("always_inline", "alwaysinline"),
    ("inline_hint", "inlinehint"),
    ("optimize_none", "optnone"),
    ("convergent", "convergent"),
    ("no_unwind", "nounwind"),
    ("will_return", "willreturn"),
    ("arm_streaming", "\"aarch64_pstate_sm_enabled\""),
    ("arm_locally_streaming", "\"aarch64_pstate_sm_body\""),
    ("arm_streaming_compatible", "\"aarch64_pstate_sm_compatible\""),
    ("arm_new_za", "\"aarch64_new_za\""),
    ("arm_in_za", "\"aarch64_in_za\""),
    ("arm_out_za", "\"aarch64_out_za\""),
    ("arm_inout_za", "\"aarch64_inout_za\""),
    ("arm_preserves_za", "\"aarch64_preserves_za\""),
];

/// Those that say how to compile a body. LLVM has `-` for each `_` in their names.
const SETTINGS: [&str; 12] = [
    "target_cpu",
    "tune_cpu",
    "reciprocal_estimates",
    "prefer_vector_width",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "fp_contract",
    "instrument_function_entry",
    "instrument_function_exit",
];

pub(super) fn of_function(cx: &Context, function: LLVMFuncOp) -> Result<String> {
    let units = UNITS.iter().filter(|unit| function.attribute(cx, unit.0).is_some());
    let mut text: String = units.map(|unit| format!(" {}", unit.1)).collect();
    text.extend(function.memory_effects(cx).map(|effects| memory(cx, effects)));
    Ok(text + &settings(cx, function) + &passthrough(cx, *function, "passthrough")?.concat())
}

/// The attributes of `function` that hold for a part of its body too, once that is a function of its own.
pub(super) fn inherited(cx: &Context, function: LLVMFuncOp) -> Result<String> {
    const STARTS: [&str; 9] = [
        "\"",
        "noredzone",
        "null_pointer",
        "sanitize_",
        "speculative_load_hardening",
        "ssp",
        "strictfp",
        "uwtable",
        "vscale_range",
    ];
    let mut passed = passthrough(cx, *function, "passthrough")?;
    passed.retain(|text| STARTS.iter().any(|start| text.trim_start().starts_with(start)));
    Ok(settings(cx, function) + &passed.concat())
}

fn settings(cx: &Context, function: LLVMFuncOp) -> String {
    let tables = function.uwtable_kind(cx).unwrap_or(UWTableKind::None);
    let mut text = numbered("uwtable", tables as u64).unwrap_or_default();
    text.extend(function.frame_pointer(cx).map(|kind| format!(" \"frame-pointer\"=\"{kind}\"")));
    if let Some(features) = function.target_features(cx) {
        let features: Vec<_> = features.features(cx).iter().map(|it| it.value(cx)).collect();
        _ = write!(text, " \"target-features\"={}", string(features.join(",")));
    }
    if !function.body(cx).is_empty(cx) {
        for (name, value) in
            SETTINGS.iter().filter_map(|name| Some((name, function.attribute(cx, name)?)))
        {
            let value =
                bytes_of(cx, value).map_or_else(|| string(value.display(cx).to_string()), string);
            _ = write!(text, " \"{}\"={value}", name.replace('_', "-"));
        }
        if let Some(range) = function.vscale_range(cx) {
            let [least, most] =
                [range.min_range(cx), range.max_range(cx)].map(|it| it.wrapping_u64(cx));
            _ = write!(text, " vscale_range({least}, {most})");
        }
    }
    text
}

impl Translator<'_> {
    /// One of another dialect is for some pass to read, and is left out.
    fn parameter_attribute(&self, op: Operation, entry: NamedAttribute) -> Result<String> {
        let cx = self.cx;
        let Some(name) = entry.name.as_str(cx).strip_prefix("llvm.") else {
            return Ok(String::new());
        };
        let number = entry.value.cast::<IntegerAttr>(cx).map(|number| number.wrapping_u64(cx));
        let text = match name {
            "allocalign" | "allocptr" | "immarg" | "inreg" | "nest" | "noalias" | "noext"
            | "nofree" | "nonnull" | "noundef" | "readnone" | "readonly" | "returned"
            | "signext" | "writeonly" | "zeroext" | "dead_on_return" | "dead_on_unwind"
            | "swiftasync" | "swifterror" | "swiftself" | "writable" => Some(format!(" {name}")),
            "nocapture" => Some(" captures(none)".to_owned()),
            "align" => number
                .filter(|bytes| bytes.is_power_of_two())
                .map(|bytes| format!(" align {bytes}")),
            "alignstack" | "dereferenceable" | "dereferenceable_or_null" | "nofpclass" => {
                number.map(|bytes| when(bytes != 0, &format!(" {name}({bytes})")).to_owned())
            }
            "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret" => entry
                .value
                .cast::<TypeAttr>(cx)
                .map(|ty| format!(" {name}({})", self.ty(ty.value(cx)))),
            "range" => entry.value.cast::<ConstantRangeAttr>(cx).map(|range| {
                let (lower, upper) = (range.lower(cx), range.upper(cx));
                let (ty, [from, to]) =
                    (self.ty(lower.ty(cx)), [lower, upper].map(|it| it.decimal(cx).to_string()));
                // LLVM has no spelling for the range of all numbers.
                when(from != to || from == "0", &format!(" range({ty} {from}, {to})")).to_owned()
            }),
            _ => {
                let message =
                    format_args!("has \"llvm.{name}\" on a parameter, which has no translation");
                return Err(op.error(cx, message));
            }
        };
        text.ok_or_else(|| {
            op.error(cx, format_args!("cannot have {} as \"llvm.{name}\"", entry.value.display(cx)))
        })
    }

    pub(super) fn parameter_attributes(&self, op: Operation, name: &str) -> Result<Vec<String>> {
        let cx = self.cx;
        let all = op.attribute(cx, name).and_then(|all| all.cast::<ArrayAttr>(cx));
        let each = all.iter().flat_map(|all| all.values(cx)).map(|own| {
            let entries = own.cast::<DictionaryAttr>(cx).map_or(&[][..], |own| own.entries(cx));
            entries.iter().map(|&entry| self.parameter_attribute(op, entry)).collect()
        });
        each.collect()
    }

    /// The attributes of each argument that `op` has any for.
    pub(super) fn argument_attributes(&self, op: Operation) -> Result<Vec<String>> {
        self.parameter_attributes(op, "arg_attrs")
    }

    pub(super) fn result_attributes(&self, op: Operation) -> Result<String> {
        Ok(self.parameter_attributes(op, "res_attrs")?.concat())
    }

    /// What stands between the parentheses of a function's head.
    pub(super) fn parameters(
        &self,
        signature: LLVMFunctionType,
        attributes: &[String],
        has_body: bool,
    ) -> String {
        let params = signature.params(self.cx).into_iter().enumerate().map(|(index, ty)| {
            let attributes = attributes.get(index).map_or("", String::as_str);
            format!("{}{attributes}{}", self.ty(ty), when(has_body, &format!(" %v{index}")))
        });
        list(params.chain(signature.var_arg(self.cx).then(|| "...".to_owned())))
    }
}
