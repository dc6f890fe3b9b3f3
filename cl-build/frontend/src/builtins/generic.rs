//! Generic signatures, written much as the specification writes them, and their expansion.
//!
//! A [`Row`] stands for one signature for each element type, each width and each address space that it allows. What
//! a signature's types need, such as `cl_khr_fp64`, is added to its gate here, so that no row has to say it.

use super::gate::Variant;
use super::{Gate, Overload, Shape, Slot};
use crate::lang::AddressSpace::{self, Constant, Generic, Global, Local, Private};
use crate::lang::{Opaque, Scalar, Version};
use crate::target::Capabilities;

/// A generic signature.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    result: Term,
    parameters: &'a [Term],
    /// The element types that `T` takes.
    elements: &'a [Scalar],
    /// The widths that `T` takes.
    widths: &'a [u8],
    gate: Gate,
}

/// A type in a generic signature.
#[derive(Clone, Copy)]
pub struct Term {
    base: Base,
    /// For a pointer, the spaces that it may point into; otherwise empty.
    spaces: &'static [AddressSpace],
    is_const: bool,
    is_volatile: bool,
}

#[derive(Clone, Copy)]
enum Base {
    Exactly(Shape),
    /// A number with so many lanes, or else with as many as `T`.
    Number(Element, Option<u8>),
}

/// An element type, in terms of that of `T`.
#[derive(Clone, Copy)]
enum Element {
    Same,
    Signed,
    Unsigned,
    /// The integer of the same sign and twice the size.
    Doubled,
    /// `int` for a scalar, and the signed integer of the same size for a vector.
    Truth,
    Is(Scalar),
}

/// The specification's `gentype`.
pub const T: Term = Term::of(Base::Number(Element::Same, None));
/// One element of `T`.
pub const S: Term = T.lanes(1);
pub const SIGNED: Term = Term::of(Base::Number(Element::Signed, None));
pub const UNSIGNED: Term = Term::of(Base::Number(Element::Unsigned, None));
pub const DOUBLED: Term = Term::of(Base::Number(Element::Doubled, None));
/// What comparing two `T` gives.
pub const TRUTH: Term = Term::of(Base::Number(Element::Truth, None));
pub const INT_N: Term = Term::as_wide_as_t(Scalar::Int);

pub const VOID: Term = Term::exactly(Shape::Void);
pub const BOOL: Term = Term::number(Scalar::Bool, 1);
pub const INT: Term = Term::number(Scalar::Int, 1);
pub const UINT: Term = Term::number(Scalar::UInt, 1);
pub const SIZE: Term = Term::exactly(Shape::Size);
/// `cl_mem_fence_flags`.
pub const FENCE: Term = UINT;
pub const ORDER: Term = Term::exactly(Shape::MemoryOrder);
pub const SCOPE: Term = Term::exactly(Shape::MemoryScope);

pub const ANY_WIDTH: &[u8] = &[1, 2, 3, 4, 8, 16];
pub const VECTORS: &[u8] = &crate::lang::VECTOR_LANES;
pub const SCALARS: &[u8] = &[1];

/// Where a list has `Generic` among others, it replaces all but `Constant` on a target with generic pointers.
pub const WRITABLE: &[AddressSpace] = &[Global, Local, Private, Generic];
pub const READABLE: &[AddressSpace] = &[Global, Local, Private, Constant, Generic];

impl Term {
    const fn of(base: Base) -> Self {
        Self { base, spaces: &[], is_const: false, is_volatile: false }
    }

    pub const fn exactly(shape: Shape) -> Self {
        Self::of(Base::Exactly(shape))
    }

    pub const fn opaque(opaque: Opaque) -> Self {
        Self::exactly(Shape::Opaque(opaque))
    }

    pub const fn number(scalar: Scalar, lanes: u8) -> Self {
        Self::exactly(Shape::Number(scalar, lanes))
    }

    pub const fn as_wide_as_t(scalar: Scalar) -> Self {
        Self::of(Base::Number(Element::Is(scalar), None))
    }

    /// The same element type with so many lanes.
    pub const fn lanes(self, lanes: u8) -> Self {
        match self.base {
            Base::Number(element, _) => Self::of(Base::Number(element, Some(lanes))),
            Base::Exactly(Shape::Number(scalar, _)) => Self::number(scalar, lanes),
            Base::Exactly(_) => self,
        }
    }

    pub const fn pointer(self, spaces: &'static [AddressSpace]) -> Self {
        Self { spaces, ..self }
    }

    pub const fn const_pointer(self, spaces: &'static [AddressSpace]) -> Self {
        Self { spaces, is_const: true, ..self }
    }

    pub const fn volatile_pointer(self, spaces: &'static [AddressSpace]) -> Self {
        Self { spaces, is_volatile: true, ..self }
    }

    /// The type, or what it points to, where `T` has `width` elements of type `scalar`.
    fn shape(&self, scalar: Scalar, width: u8) -> Shape {
        let (element, lanes) = match self.base {
            Base::Exactly(shape) => return shape,
            Base::Number(element, Some(lanes)) => (element, lanes),
            Base::Number(element, None) => (element, width),
        };
        let scalar = match element {
            Element::Same => scalar,
            Element::Truth if width == 1 => Scalar::Int,
            Element::Signed | Element::Truth => scalar.to_signed(),
            Element::Unsigned => scalar.to_unsigned(),
            // `Scalar` lists the integers by size, each signed one before its unsigned twin.
            Element::Doubled => Scalar::ALL[scalar as usize + 2],
            Element::Is(fixed) => fixed,
        };
        Shape::Number(scalar, lanes)
    }
}

/// A signature. Until [`Row::over`] says what `T` is, it must not use `T`.
pub const fn row(result: Term, parameters: &[Term]) -> Row<'_> {
    Row { result, parameters, elements: &[Scalar::Int], widths: SCALARS, gate: Gate::OPEN }
}

impl<'a> Row<'a> {
    pub const fn over(self, elements: &'a [Scalar], widths: &'a [u8]) -> Self {
        Self { elements, widths, ..self }
    }

    pub const fn gated(self, gate: Gate) -> Self {
        Self { gate, ..self }
    }

    pub const fn starting(self, version: Version) -> Self {
        self.gated(self.gate.starting(version))
    }

    pub const fn formally_starting(self, version: Version) -> Self {
        self.gated(self.gate.formally_starting(version))
    }

    pub const fn with(self, capabilities: Capabilities) -> Self {
        self.gated(self.gate.with(capabilities))
    }

    /// Appends the signatures that the row stands for.
    pub fn expand(&self, overloads: &mut Vec<Overload>) {
        let choices = self.parameters.iter().fold(1, |choices, term| choices * term.spaces.len().max(1));
        overloads.reserve(self.elements.len() * self.widths.len() * choices);
        for choice in 0..choices {
            for &scalar in self.elements {
                for &width in self.widths {
                    if let Some(overload) = self.instance(scalar, width, choice) {
                        overloads.push(overload);
                    }
                }
            }
        }
    }

    /// One signature. The digits of `choice` pick a space for each pointer; `None` if they mix named and generic ones.
    fn instance(&self, scalar: Scalar, width: u8, mut choice: usize) -> Option<Overload> {
        let result = self.result.shape(scalar, width);
        let mut gate = self.gate.with_number(scalar, width);
        if let Shape::Number(scalar, lanes) = result {
            gate = gate.with_number(scalar, lanes);
        }
        let (mut named, mut generic) = (false, false);
        let mut parameters = Vec::with_capacity(self.parameters.len());
        let mut terms = self.parameters;
        while let [term @ Term { spaces, is_const, is_volatile, .. }, rest @ ..] = terms {
            terms = rest;
            let shape = term.shape(scalar, width);
            if spaces.is_empty() {
                parameters.push(Slot::Value(shape));
                continue;
            }
            let space = spaces[choice % spaces.len()];
            choice /= spaces.len();
            if let [_, .., Generic] = spaces {
                generic |= matches!(space, Generic);
                named |= matches!(space, Global | Local | Private);
            }
            parameters.push(Slot::Pointer { to: shape, space, is_const: *is_const, is_volatile: *is_volatile });
        }
        let gate = match (named, generic) {
            (true, true) => return None,
            (true, false) => gate.in_variant(Variant::NamedPointers),
            (false, true) => gate.in_variant(Variant::GenericPointers),
            (false, false) => gate,
        };
        Some(Overload { result: Slot::Value(result), parameters, gate })
    }
}

/// The signatures that `rows` stand for.
pub fn expand(rows: &[Row]) -> Vec<Overload> {
    let mut overloads = Vec::new();
    rows.iter().for_each(|row| row.expand(&mut overloads));
    overloads
}

/// The lists of element types that the specification's `gentype` ranges over.
pub mod elements {
    use crate::lang::Scalar::{self, *};

    pub const NUMBERS: &[Scalar] = &Scalar::LANE_TYPES;
    pub const INTEGERS: &[Scalar] = &[Char, UChar, Short, UShort, Int, UInt, Long, ULong];
    pub const FLOATS: &[Scalar] = &[Float, Double, Half];
    pub const INTEGERS_32: &[Scalar] = &[Int, UInt];
    pub const INTEGERS_64: &[Scalar] = &[Long, ULong];
}
