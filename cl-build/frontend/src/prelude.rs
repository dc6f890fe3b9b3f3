//! The types and enumerators that a program has without declaring them. To compilers they are typedefs and not
//! keywords, so an inner scope may hide one, and under a version that lacks one a program may define its own.

use crate::builtins::Shape;
use crate::lang::{Opaque, Scalar, VECTOR_LANES, Version};
use crate::symbol::{Symbol, Symbols};
use crate::target::{Capabilities, Target};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub meaning: Meaning,
    pub since: Version,
    pub needs: Capabilities,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Type(Shape),
    /// The specification does not fix its value.
    Enumerator,
}

impl Entry {
    pub fn is_offered_by(&self, target: &Target) -> bool {
        target.version >= self.since && target.can(self.needs)
    }
}

const fn always(shape: Shape) -> Entry {
    Entry { meaning: Meaning::Type(shape), since: Version::V1_0, needs: Capabilities::NONE }
}

const fn since_2_0(shape: Shape) -> Entry {
    Entry { since: Version::V2_0, ..always(shape) }
}

const fn enqueueing(shape: Shape) -> Entry {
    Entry { needs: Capabilities::DEVICE_ENQUEUE, ..since_2_0(shape) }
}

const fn atomic64(scalar: Scalar) -> Entry {
    Entry { needs: Capabilities::INT64_BASE_ATOMICS, ..since_2_0(Shape::Atomic(scalar)) }
}

const fn enumerator(since: Version, needs: Capabilities) -> Entry {
    Entry { meaning: Meaning::Enumerator, since, needs }
}

const NAMED: &[(&str, Entry)] = &[
    ("uchar", always(Shape::Number(Scalar::UChar, 1))),
    ("ushort", always(Shape::Number(Scalar::UShort, 1))),
    ("uint", always(Shape::Number(Scalar::UInt, 1))),
    ("ulong", always(Shape::Number(Scalar::ULong, 1))),
    ("size_t", always(Shape::Size)),
    ("uintptr_t", always(Shape::Size)),
    ("ptrdiff_t", always(Shape::PtrDiff)),
    ("intptr_t", always(Shape::PtrDiff)),
    ("cl_mem_fence_flags", always(Shape::Number(Scalar::UInt, 1))),
    ("sampler_t", always(Shape::Opaque(Opaque::Sampler))),
    ("event_t", always(Shape::Opaque(Opaque::Event))),
    ("queue_t", enqueueing(Shape::Opaque(Opaque::Queue))),
    ("clk_event_t", enqueueing(Shape::Opaque(Opaque::ClkEvent))),
    ("ndrange_t", enqueueing(Shape::Opaque(Opaque::NdRange))),
    ("kernel_enqueue_flags_t", enqueueing(Shape::Number(Scalar::Int, 1))),
    ("clk_profiling_info", enqueueing(Shape::Number(Scalar::Int, 1))),
    ("reserve_id_t", Entry { needs: Capabilities::PIPES, ..since_2_0(Shape::Opaque(Opaque::ReserveId)) }),
    ("atomic_int", since_2_0(Shape::Atomic(Scalar::Int))),
    ("atomic_uint", since_2_0(Shape::Atomic(Scalar::UInt))),
    ("atomic_float", since_2_0(Shape::Atomic(Scalar::Float))),
    ("atomic_flag", since_2_0(Shape::Atomic(Scalar::Int))),
    ("atomic_half", Entry { needs: Capabilities::FP16, ..since_2_0(Shape::Atomic(Scalar::Half)) }),
    ("atomic_long", atomic64(Scalar::Long)),
    ("atomic_ulong", atomic64(Scalar::ULong)),
    ("atomic_double", atomic64(Scalar::Double)),
    ("memory_order", since_2_0(Shape::MemoryOrder)),
    ("memory_scope", since_2_0(Shape::MemoryScope)),
    ("memory_order_relaxed", enumerator(Version::V2_0, Capabilities::NONE)),
    ("memory_order_acquire", enumerator(Version::V2_0, Capabilities::NONE)),
    ("memory_order_release", enumerator(Version::V2_0, Capabilities::NONE)),
    ("memory_order_acq_rel", enumerator(Version::V2_0, Capabilities::NONE)),
    ("memory_order_seq_cst", enumerator(Version::V2_0, Capabilities::ORDER_SEQ_CST)),
    ("memory_scope_work_item", enumerator(Version::V2_0, Capabilities::NONE)),
    ("memory_scope_work_group", enumerator(Version::V2_0, Capabilities::NONE)),
    ("memory_scope_device", enumerator(Version::V2_0, Capabilities::NONE)),
    ("memory_scope_sub_group", enumerator(Version::V2_0, Capabilities::SUB_GROUPS)),
    ("memory_scope_all_svm_devices", enumerator(Version::V2_0, Capabilities::SCOPE_ALL_DEVICES)),
    ("memory_scope_all_devices", enumerator(Version::V3_0, Capabilities::SCOPE_ALL_DEVICES)),
];

/// Visits every entry, with its name.
fn for_each_entry(target: &Target, visit: &mut dyn FnMut(&str, Entry)) {
    NAMED.iter().for_each(|&(name, entry)| visit(name, entry));
    let suffixes = VECTOR_LANES.map(|lanes| (lanes, lanes.to_string()));
    for scalar in Scalar::LANE_TYPES {
        let needs = if scalar == Scalar::Half { Capabilities::FP16 } else { needs_of(scalar) };
        let mut name = String::from(scalar.name());
        for (lanes, suffix) in &suffixes {
            name.truncate(scalar.name().len());
            name.push_str(suffix);
            visit(&name, Entry { needs, ..always(Shape::Number(scalar, *lanes)) });
        }
    }
    let address = |scalar: Scalar| match target.profile.address_bits {
        64 => atomic64(scalar),
        _ => since_2_0(Shape::Atomic(if scalar == Scalar::Long { Scalar::Int } else { Scalar::UInt })),
    };
    ["atomic_intptr_t", "atomic_ptrdiff_t"].into_iter().for_each(|name| visit(name, address(Scalar::Long)));
    ["atomic_uintptr_t", "atomic_size_t"].into_iter().for_each(|name| visit(name, address(Scalar::ULong)));
}

/// Every entry, with its name.
pub(crate) fn entries(target: &Target) -> Vec<(String, Entry)> {
    let mut entries = Vec::new();
    for_each_entry(target, &mut |name, entry| entries.push((name.into(), entry)));
    entries
}

/// The entries that `target` has and the program spells.
pub(crate) fn in_program(symbols: &Symbols, target: &Target) -> Vec<(Symbol, Entry)> {
    let mut spelt = Vec::new();
    for_each_entry(target, &mut |name, entry| {
        if entry.is_offered_by(target)
            && let Some(symbol) = symbols.get(name)
        {
            spelt.push((symbol, entry));
        }
    });
    spelt
}

/// What a device needs for a program to name `scalar`.
pub(crate) fn needs_of(scalar: Scalar) -> Capabilities {
    match scalar {
        Scalar::Double => Capabilities::FP64,
        Scalar::Long | Scalar::ULong => Capabilities::INT64,
        _ => Capabilities::NONE,
    }
}
