//! What the table says of a built-in function.

use std::fmt;

use super::Gate;
use crate::lang::{Access, AddressSpace, ImageKind, Opaque, Scalar};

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

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Void => f.write_str("void"),
            Self::Number(scalar, 1) => f.write_str(scalar.name()),
            Self::Number(scalar, lanes) => write!(f, "{}{lanes}", scalar.name()),
            Self::Size => f.write_str("size_t"),
            Self::PtrDiff => f.write_str("ptrdiff_t"),
            Self::Atomic(scalar) => write!(f, "atomic_{}", scalar.name()),
            Self::MemoryOrder => f.write_str("memory_order"),
            Self::MemoryScope => f.write_str("memory_scope"),
            Self::Image(kind, access) => write!(f, "{} {}", access.name(), kind.name()),
            Self::Opaque(opaque) => f.write_str(opaque.name()),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Value(shape) => shape.fmt(f),
            Self::Pointer { to, space, is_const, is_volatile } => {
                let constness = if is_const { "const " } else { "" };
                let volatility = if is_volatile { "volatile " } else { "" };
                write!(f, "{constness}{volatility}{} {to} *", space.name())
            }
        }
    }
}
