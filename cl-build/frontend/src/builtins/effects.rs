//! What a call of a built-in function does, beyond the types in its signatures.

/// `CLK_LOCAL_MEM_FENCE`, as the program has been preprocessed.
pub(crate) const LOCAL_FENCE: i64 = 1;

/// What every overload of a built-in function does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// The group of which every work-item must reach the call, if any does.
    pub collective: Option<Group>,
    pub result: Varies,
    pub pointers: PointerUse,
    /// What it computes, if an analysis has a use for that.
    pub operation: Option<Operation>,
}

impl Effects {
    /// Those of a function of its arguments' values alone.
    pub(super) const PLAIN: Self =
        Self { collective: None, result: Varies::WithArguments, pointers: PointerUse::None, operation: None };
}

/// Work-items that can act together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    WorkGroup,
    SubGroup,
}

/// How the result differs among the work-items of one work-group that make a call together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Varies {
    /// Equal arguments and equal memory give equal results.
    WithArguments,
    /// It may differ even for equal arguments.
    ByWorkItem,
    /// It is the same in a sub-group, whatever the arguments.
    BySubGroup,
    /// It is the same in the work-group, whatever the arguments.
    Never,
}

/// What becomes of the memory behind the pointer arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerUse {
    /// There is no pointer, or only its address matters.
    None,
    /// Reads any amount, or what [`Operation::Load`] says, and writes nothing.
    Reads,
    /// Stores one whole pointee, or what [`Operation::Store`] says, and reads nothing.
    Writes,
    /// Accesses the first argument's pointee atomically. A compare-exchange also reads and may write the second's.
    Atomic,
    /// May read or write any amount.
    Unknown,
}

/// What a function computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Query(Query),
    /// The first argument is the fence flags.
    Barrier,
    Fence,
    /// `(offset, p)` reads `lanes` elements from `p + offset * stride`.
    Load {
        lanes: u8,
        stride: u8,
    },
    /// `(data, offset, p)` writes `lanes` elements to `p + offset * stride`.
    Store {
        lanes: u8,
        stride: u8,
    },
    AsyncCopy,
    WaitForCopies,
    Convert {
        saturates: bool,
    },
    Reinterpret,
    Min,
    Max,
    Clamp,
    Abs,
    AbsDiff,
    Mul24,
    Mad24,
    MulHi,
    Rotate,
    Clz,
    Popcount,
    Select,
    Bitselect,
    Any,
    All,
    /// `shuffle` and `shuffle2`.
    Shuffle,
    Fmin,
    Fmax,
    Floor,
    Ceil,
    Trunc,
    Round,
    Fabs,
    Sqrt,
    Log2,
    Exp2,
    Pow,
    /// `fma` and `mad`.
    Fma,
    /// An extent of an image, or all of them.
    ImageSize,
}

/// What a work-item function asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    WorkDim,
    GlobalSize,
    GlobalId,
    GlobalOffset,
    /// Of this work-group, or as enqueued.
    LocalSize,
    LocalId,
    NumGroups,
    GroupId,
    GlobalLinearId,
    LocalLinearId,
    /// Of this sub-group, or of the largest.
    SubGroupSize,
    /// In this work-group, or as enqueued.
    NumSubGroups,
    SubGroupId,
    SubGroupLocalId,
}
