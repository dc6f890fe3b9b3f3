//! What each function does, with those that it calls, so that a run can tell what is worth following.

use std::ops::BitOr;

use crate::builtins::Varies;
use crate::check::FunctionId;
use crate::ir::{Base, Body, Op, Ty};
use crate::lang::AddressSpace;
use crate::typed::Typed;

#[derive(Clone, Copy, Default)]
pub struct Traits(u8);

impl Traits {
    /// It makes a call that a whole group must make, or one that may do anything.
    pub const SYNCHRONISES: Self = Self(1);
    /// It gets a value that differs between work-items from elsewhere than its arguments.
    pub const VARIES: Self = Self(2);
    /// It has to do with local memory.
    pub const SHARES: Self = Self(4);
    /// It reaches into something that is not global by an index that is no constant, or through a pointer.
    pub const INDEXES: Self = Self(8);
    pub const DECLARES_UNSET: Self = Self(16);
    /// It has to do with the generic address space, which may lead to local memory.
    pub const USES_GENERIC: Self = Self(32);

    /// Whether it has any of `traits`.
    #[inline(always)]
    pub fn has(self, traits: Self) -> bool {
        self.0 & traits.0 != 0
    }
}

impl BitOr for Traits {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// By function. One that no kernel is sure to reach has every trait.
pub struct Summaries(Box<[Traits]>);

impl Summaries {
    pub fn new(program: &Typed) -> Self {
        let mut summaries = Self(vec![Traits(u8::MAX); program.semantics.functions.len()].into());
        for &function in &program.calls().reached {
            if let Some(lowered) = program.lowered(function) {
                // What a recursive call does is being worked out.
                summaries.0[function.0 as usize] = Traits::default();
                summaries.0[function.0 as usize] = summaries.traits(&lowered.body);
            }
        }
        summaries
    }

    #[inline(always)]
    pub fn of(&self, function: FunctionId) -> Traits {
        self.0[function.0 as usize]
    }

    fn traits(&self, body: &Body) -> Traits {
        let (mut traits, mut instructions, mut places) = (Traits::default(), &*body.instructions, &*body.places);
        while let [instruction, rest @ ..] = instructions {
            instructions = rest;
            match instruction.op {
                Op::Call(callee, _) => traits = traits | self.of(callee),
                Op::Havoc(_) => traits = traits | Traits::SYNCHRONISES,
                Op::Declare(variable) if body[variable].starts_unset => traits = traits | Traits::DECLARES_UNSET,
                Op::Address(_) => traits = traits | Traits::INDEXES,
                Op::Builtin(effects, _) => {
                    if effects.collective.is_some() {
                        traits = traits | Traits::SYNCHRONISES;
                    }
                    if let Varies::ByWorkItem | Varies::BySubGroup = effects.result {
                        traits = traits | Traits::VARIES;
                    }
                }
                _ => {}
            }
        }
        while let [place, rest @ ..] = places {
            places = rest;
            if matches!(place.space, AddressSpace::Local) || matches!(place.ty, Ty::Pointer(AddressSpace::Local)) {
                traits = traits | Traits::SHARES;
            }
            if matches!(place.space, AddressSpace::Generic) || matches!(place.ty, Ty::Pointer(AddressSpace::Generic)) {
                traits = traits | Traits::USES_GENERIC;
            }
            if (place.is_indexed || matches!(place.base, Base::Pointee(_)))
                && !matches!(place.space, AddressSpace::Global)
            {
                traits = traits | Traits::INDEXES;
            }
        }
        traits
    }
}
