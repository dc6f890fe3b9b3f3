//! The functions whose names spell their types: conversions, reinterpretations, loads and stores (OpenCL C, 6.4.3,
//! 6.4.4 and 6.15.7). There are some 800 such names, so they are decoded rather than listed.

use super::generic::elements::NUMBERS;
use super::generic::*;
use super::{Builtin, Gate, Shape, Special};
use crate::lang::Scalar;

const ROUNDINGS: [&str; 5] = ["_rte", "_rtz", "_rtp", "_rtn", ""];
const WIDTHS: [&str; 6] = ["", "2", "3", "4", "8", "16"];
const ADDRESS_TYPES: [(&str, Shape); 4] =
    [("size_t", Shape::Size), ("uintptr_t", Shape::Size), ("ptrdiff_t", Shape::PtrDiff), ("intptr_t", Shape::PtrDiff)];
const HALF: Term = Term::number(Scalar::Half, 1);

pub fn lookup(name: &str) -> Option<Builtin> {
    match name.as_bytes() {
        [b'a', b's', b'_', ..] => reinterpret(&name[3..]),
        [b'c', b'o', b'n', ..] => convert(name.strip_prefix("convert_")?),
        [b'v', b'l', ..] => load(name.strip_prefix("vload")?),
        [b'v', b's', ..] => store(name.strip_prefix("vstore")?),
        _ => None,
    }
}

/// Every name that [`lookup`] decodes.
pub fn names() -> Vec<String> {
    let mut names: Vec<_> = ADDRESS_TYPES.iter().map(|(name, _)| format!("as_{name}")).collect();
    for width in WIDTHS {
        for scalar in Scalar::LANE_TYPES {
            let name = scalar.name();
            names.push(format!("as_{name}{width}"));
            for saturation in if scalar.is_float() { &[""][..] } else { &["", "_sat"] } {
                names.extend(ROUNDINGS.map(|rounding| format!("convert_{name}{width}{saturation}{rounding}")));
            }
        }
        for form in if width.is_empty() { &["_half"][..] } else { &["", "_half", "a_half"] } {
            names.push(format!("vload{form}{width}"));
            let roundings = if form.is_empty() { &[""][..] } else { &ROUNDINGS };
            names.extend(roundings.iter().map(|rounding| format!("vstore{form}{width}{rounding}")));
        }
    }
    names
}

/// `as_TYPE`
fn reinterpret(name: &str) -> Option<Builtin> {
    let (shape, gate) = match Scalar::parse_with_lanes(name) {
        Some((scalar, lanes)) => (Shape::Number(scalar, lanes), Gate::OPEN.with_number(scalar, lanes)),
        None => (ADDRESS_TYPES.iter().find(|(known, _)| *known == name)?.1, Gate::OPEN),
    };
    Some(Builtin::Special(Special::Reinterpret(shape), gate))
}

/// `convert_TYPE[_sat][_ROUNDING]`, where only an integer saturates.
fn convert(name: &str) -> Option<Builtin> {
    let name = without_rounding(name);
    let saturated = name.strip_suffix("_sat");
    let (scalar, lanes) = Scalar::parse_with_lanes(saturated.unwrap_or(name))?;
    (saturated.is_none() || !scalar.is_float())
        .then(|| overloaded(row(Term::as_wide_as_t(scalar), &[T]), NUMBERS, lanes))
}

/// `vloadN`, `vload_half[N]` and `vloada_halfN`
fn load(name: &str) -> Option<Builtin> {
    Some(match half_width(name) {
        Some(lanes) => overloaded(row(T, &[SIZE, HALF.const_pointer(READABLE)]), &[Scalar::Float], lanes),
        None => overloaded(row(T, &[SIZE, S.const_pointer(READABLE)]), NUMBERS, vector_width(name)?),
    })
}

/// `vstoreN`, `vstore_half[N][_ROUNDING]` and `vstorea_halfN[_ROUNDING]`
fn store(name: &str) -> Option<Builtin> {
    Some(match half_width(without_rounding(name)) {
        Some(lanes) => {
            overloaded(row(VOID, &[T, SIZE, HALF.pointer(WRITABLE)]), &[Scalar::Float, Scalar::Double], lanes)
        }
        None => overloaded(row(VOID, &[T, SIZE, S.pointer(WRITABLE)]), NUMBERS, vector_width(name)?),
    })
}

fn overloaded(row: Row, elements: &[Scalar], lanes: u8) -> Builtin {
    Builtin::Overloaded(expand(&[row.over(elements, &[lanes])]))
}

fn without_rounding(name: &str) -> &str {
    ROUNDINGS.iter().find_map(|rounding| name.strip_suffix(rounding)).unwrap_or(name)
}

/// The width in `_half[N]` or `a_halfN`.
fn half_width(name: &str) -> Option<u8> {
    match name {
        "_half" => Some(1),
        _ => vector_width(name.strip_prefix("_half").or_else(|| name.strip_prefix("a_half"))?),
    }
}

fn vector_width(digits: &str) -> Option<u8> {
    WIDTHS.contains(&digits).then(|| digits.parse().ok())?
}
