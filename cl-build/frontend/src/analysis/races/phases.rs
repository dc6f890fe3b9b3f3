//! Whether a kernel reads local memory and writes it only in separate phases, with a barrier between.
//!
//! Many do: they fill a tile, wait, and use it. No read of such a kernel can race in any launch, which the graph shows
//! without a run. This is a backward data-flow analysis of what may be done to local memory before the next barrier. It
//! does not tell objects apart, nor look into calls, and it takes a pointer to lead to the address space of its type.

use std::ops::BitOr;

use crate::analysis::summary::{Summaries, Traits};
use crate::builtins::{Effects, LOCAL_FENCE, Operation, PointerUse};
use crate::check::FunctionId;
use crate::ir::{BlockId, Body, Op, Ty, ValueId};
use crate::lang::AddressSpace;
use crate::typed::Typed;

/// What may be done to local memory. An atomic update is a write.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    None,
    Read,
    Write,
    Both,
}

impl BitOr for Use {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, only) | (only, Self::None) => only,
            (Self::Read, Self::Read) | (Self::Write, Self::Write) => self,
            _ => Self::Both,
        }
    }
}

pub fn separates_reads_from_writes(program: &Typed, kernel: FunctionId) -> bool {
    let Some(lowered) = program.lowered(kernel) else { return false };
    let (body, summaries) = (&lowered.body, program.summaries());
    let mut at_ends = vec![Use::None; body.blocks.len()];
    let mut pending: Vec<BlockId> = body.reachable_blocks().collect();
    while let Some(block) = pending.pop() {
        let mut ahead = at_ends[block.0 as usize];
        for value in body.values(block).rev() {
            match use_by(body[value].op, body, summaries) {
                Some(own) => ahead = ahead | own,
                None if ahead == Use::Both => return false,
                None => ahead = Use::None,
            }
        }
        if ahead == Use::Both {
            return false;
        }
        for &predecessor in lowered.control().predecessors(block) {
            let at_end = &mut at_ends[predecessor.0 as usize];
            if *at_end | ahead != *at_end {
                *at_end = *at_end | ahead;
                pending.push(predecessor);
            }
        }
    }
    true
}

/// `None` for a barrier that is sure to order local memory.
fn use_by(op: Op, body: &Body, summaries: &Summaries) -> Option<Use> {
    let may_be_local = |space| matches!(space, AddressSpace::Local | AddressSpace::Generic);
    let may_point_to_local = |&value: &ValueId| matches!(body[value].ty, Ty::Pointer(space) if may_be_local(space));
    Some(match op {
        Op::Load(place) if may_be_local(body[place].space) => Use::Read,
        Op::Store(place, _) if may_be_local(body[place].space) => Use::Write,
        Op::Builtin(Effects { operation: Some(Operation::Barrier), .. }, operands) => match *body.operands(operands) {
            [flags, ..] if matches!(body[flags].op, Op::Int(flags) if flags & LOCAL_FENCE != 0) => return None,
            _ => Use::None,
        },
        Op::Builtin(effects, operands) if body.operands(operands).iter().any(may_point_to_local) => {
            match effects.pointers {
                PointerUse::None => Use::None,
                PointerUse::Reads => Use::Read,
                PointerUse::Writes | PointerUse::Atomic => Use::Write,
                PointerUse::Unknown => Use::Both,
            }
        }
        Op::Call(callee, _) if summaries.of(callee).has(Traits::SHARES | Traits::USES_GENERIC) => Use::Both,
        Op::Havoc(_) => Use::Both,
        _ => Use::None,
    })
}
