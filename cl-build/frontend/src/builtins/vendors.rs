//! The names that vendors' extensions bring.
//!
//! Their signatures are not in the table, and vendors add to them without notice. So once a program has one of a
//! vendor's extensions, every name in that vendor's style is let through unchecked.

use crate::target::Target;

/// How a vendor marks its extensions, functions and constants.
struct Vendor {
    extensions: &'static str,
    /// Beginnings of its names.
    prefixes: &'static [&'static str],
    /// The end of its constants' names.
    suffix: &'static str,
}

const VENDORS: &[Vendor] = &[
    Vendor { extensions: "cl_amd_", prefixes: &["amd_"], suffix: "_AMD" },
    Vendor { extensions: "cl_intel_", prefixes: &["intel_"], suffix: "_INTEL" },
    Vendor { extensions: "cl_arm_", prefixes: &["arm_", "ARM_"], suffix: "_ARM" },
    Vendor { extensions: "cl_qcom_", prefixes: &["qcom_", "QCOM_"], suffix: "_QCOM" },
    Vendor { extensions: "cl_img_", prefixes: &["img_"], suffix: "_IMG" },
];

/// Names, and the extension that declares them. A `*` at the end stands for anything; the first match counts.
const KNOWN: &[(&str, &str)] = &[
    ("cl_amd_media_ops", "amd_bitalign amd_bytealign amd_lerp amd_pack amd_sad amd_sad4 amd_sadhi amd_unpack*"),
    (
        "cl_amd_media_ops2",
        "amd_bfe amd_bfm amd_max3 amd_median3 amd_min3 amd_mqsad amd_msad amd_qsad amd_sadd amd_sadw",
    ),
    ("cl_intel_subgroups_char", "intel_sub_group_block_read_uc* intel_sub_group_block_write_uc*"),
    ("cl_intel_subgroups_long", "intel_sub_group_block_read_ul* intel_sub_group_block_write_ul*"),
    (
        "cl_intel_subgroups_short",
        "intel_sub_group_block_read_us* intel_sub_group_block_write_us* intel_sub_group_broadcast \
         intel_sub_group_reduce_* intel_sub_group_scan_*",
    ),
    ("cl_intel_subgroups", "intel_sub_group_shuffle* intel_sub_group_block_read* intel_sub_group_block_write*"),
    ("cl_intel_subgroup_buffer_prefetch", "intel_sub_group_block_prefetch_*"),
    ("cl_intel_subgroup_2d_block_io", "intel_sub_group_2d_block_*"),
    ("cl_intel_media_block_io", "intel_sub_group_media_block_*"),
    ("cl_intel_device_side_avc_motion_estimation", "intel_sub_group_avc_* CLK_AVC_*"),
    ("cl_intel_bfloat16_conversions", "intel_convert_bfloat16* intel_convert_as_bfloat16*"),
    ("cl_intel_split_work_group_barrier", "intel_work_group_barrier_*"),
    ("cl_arm_integer_dot_product_int8", "arm_dot"),
    ("cl_arm_integer_dot_product_accumulate_int8", "arm_dot_acc"),
    ("cl_arm_integer_dot_product_accumulate_saturate_int8", "arm_dot_acc_sat"),
    ("cl_arm_core_id", "arm_get_core_id"),
    ("cl_arm_controlled_kernel_termination", "arm_terminate_kernel"),
    ("cl_img_bitwise_ops", "img_bit_interleave"),
    ("cl_img_matrix_multiply", "img_dot_interleaved* img_matmul_*"),
    ("cl_img_memory_management", "img_cache_* img_fence img_load img_store"),
    ("cl_img_swap_ops", "img_swap_x img_swap_y"),
];

/// Names in no vendor's style that a vendor's extension offers all the same, most of them earlier than the language.
const BORROWED: &[(&str, &str)] = &[
    (
        "cl_intel_subgroups",
        "get_sub_group_size get_max_sub_group_size get_num_sub_groups get_sub_group_id get_sub_group_local_id \
         sub_group_barrier sub_group_all sub_group_any sub_group_broadcast sub_group_reduce_* sub_group_scan_*",
    ),
    ("cl_amd_printf", "printf"),
    ("cl_arm_printf", "printf"),
    ("cl_intel_printf", "printf"),
    ("cl_amd_popcnt", "popcnt"),
    ("cl_ext_atomic_counters_32", "counter32_t"),
    ("cl_ext_atomic_counters_64", "counter64_t"),
];

/// Whether `name` may be a function, type or constant of the vendor's extension called `extension`, whose signatures
/// are not in the table.
pub fn belongs_to_vendor(name: &str, extension: &str) -> bool {
    let in_style = |vendor: &Vendor| {
        extension.starts_with(vendor.extensions)
            && (name.ends_with(vendor.suffix) || vendor.prefixes.iter().any(|prefix| name.starts_with(prefix)))
    };
    VENDORS.iter().any(in_style) || BORROWED.iter().any(|&(known, names)| known == extension && lists(names, name))
}

/// The vendor's extension that `name` is known to belong to.
pub fn vendor_extension(name: &str) -> Option<&'static str> {
    KNOWN.iter().find(|(_, names)| lists(names, name)).map(|&(extension, _)| extension)
}

/// Whether `name` may come with one of the vendors' extensions that the profile of `target` has.
pub fn offered_by_vendor(name: &str, target: &Target) -> bool {
    target.extensions().any(|extension| belongs_to_vendor(name, extension))
}

fn lists(patterns: &str, name: &str) -> bool {
    patterns
        .split(' ')
        .any(|pattern| pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start)))
}
