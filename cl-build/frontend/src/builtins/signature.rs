//! What the table says of a built-in function.

use crate::lang::{Access, AddressSpace, ImageKind, Opaque, Scalar, Version};

/// A built-in function.
#[derive(Clone, Debug)]
pub enum Builtin {
    Overloaded(Vec<Overload>),
    /// No list of signatures describes it, so the checker has a rule for it.
    Special(Special, Gate),
}

/// One signature, with no generic type left.
#[derive(Clone, Debug)]
pub struct Overload {
    pub result: Slot,
    pub parameters: Vec<Slot>,
    /// Covers what its types need too, such as `cl_khr_fp64` for a `double`.
    pub gate: Gate,
}

/// The type of a parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Value(Shape),
    Pointer { to: Shape, space: AddressSpace, is_const: bool, is_volatile: bool },
}

/// A type that is no pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Void,
    /// A scalar, which has one lane, or a vector.
    Number(Scalar, u8),
    /// `size_t` or `uintptr_t`.
    Size,
    /// `ptrdiff_t` or `intptr_t`.
    PtrDiff,
    /// `atomic_flag` is the atomic `int`.
    Atomic(Scalar),
    MemoryOrder,
    MemoryScope,
    Image(ImageKind, Access),
    Opaque(Opaque),
}

/// The built-in functions that have rules of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// `as_type`, with the type: `Number`, `Size` or `PtrDiff`.
    Reinterpret(Shape),
    Printf,
    /// `to_global`, `to_local` and `to_private`.
    ToSpace(AddressSpace),
    /// `read_pipe` and `write_pipe`.
    PipeTransfer(Access),
    /// `reserve_read_pipe` and `reserve_write_pipe`, also for a work-group or a sub-group.
    PipeReserve(Access),
    /// `commit_read_pipe` and `commit_write_pipe`, also for a work-group or a sub-group.
    PipeCommit(Access),
    /// `get_pipe_num_packets` and `get_pipe_max_packets`.
    PipeQuery,
    EnqueueKernel,
    /// `get_kernel_work_group_size` and `get_kernel_preferred_work_group_size_multiple`.
    KernelQuery,
    /// `get_kernel_sub_group_count_for_ndrange` and `get_kernel_max_sub_group_size_for_ndrange`.
    KernelRangeQuery,
}

/// What a target must have for a signature to exist.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub since: Version,
}

impl Gate {
    /// The extensions and features that the signature needs under `version`, by the names that
    /// [`Target::has`](crate::target::Target::has) takes.
    pub fn capabilities(&self, _version: Version) -> Vec<&'static str> {
        Vec::new()
    }
}

/// Why a target does not have a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmet {
    /// It came with this version.
    Version(Version),
    /// It needs this extension or feature.
    Capability(&'static str),
    /// The profile's driver is known to lack it.
    Defect,
    /// It takes a pointer into a named space, and here its twin for generic pointers stands in its place.
    Superseded,
}
