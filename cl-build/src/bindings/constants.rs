//! Constants for the program's numeric macros and enumerators.

use cl_build_frontend::interface::{Constant, Number};
use cl_build_frontend::lang::Scalar;

use super::code::{Code, emit};
use super::names::{Names, upper_case};
use super::types::{Types, scalar};

pub fn write(code: &mut Code, constants: &[Constant], types: &Types<'_>) {
    let mut taken = Names::reserving(types.constructors().chain(["PROGRAM", "KERNELS"]));
    let names = taken.claim_all(constants.iter().map(|constant| constant.name.as_str()), upper_case);
    for (Constant { name: original, doc, value }, name) in constants.iter().zip(names) {
        code.blank();
        code.doc(doc, format_args!("The program's `{original}`."));
        match *value {
            Ok(Number::Integer(Scalar::Bool, value)) => emit!(code, "pub const {name}: bool = {};", value != 0),
            Ok(Number::Integer(ty, value)) => emit!(code, "pub const {name}: {} = {value};", scalar(ty)),
            Ok(Number::Float(bits)) => float(code, &name, "f32", &format!("{:?}", f32::from_bits(bits))),
            Ok(Number::Double(bits)) => float(code, &name, "f64", &format!("{:?}", f64::from_bits(bits))),
            Err(ref why) => {
                emit!(code, "#[deprecated = {:?}]", format!("the value of `{original}` {why}"));
                emit!(code, "pub const {name}: cl::__private::NoValue = cl::__private::NoValue;");
            }
        }
    }
}

/// `digits` is the shortest text that gives the value back.
fn float(code: &mut Code, name: &str, ty: &str, digits: &str) {
    let special = match digits {
        "inf" => "INFINITY",
        "-inf" => "NEG_INFINITY",
        "NaN" => "NAN",
        _ => {
            emit!(code, "#[allow(clippy::approx_constant)]");
            return emit!(code, "pub const {name}: {ty} = {digits};");
        }
    };
    emit!(code, "pub const {name}: {ty} = {ty}::{special};");
}
