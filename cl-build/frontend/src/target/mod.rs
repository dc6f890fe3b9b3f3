//! The configuration that a program is checked in: a language version, a device, and what the host passes.

use std::sync::Arc;

use crate::lang::Version;

/// A macro given from outside the text, as `-D` or `-U` would give it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Define {
    /// The name, with its parameters if it has any: `SQUARE(x)`.
    pub name: String,
    /// The body, or `None` to undefine the macro.
    pub value: Option<String>,
}

/// What a device and its compiler can do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    pub name: String,
    /// 32 or 64.
    pub address_bits: u32,
}

impl Default for Profile {
    /// A 64-bit device with every Khronos extension and optional feature, and no vendor's macros.
    fn default() -> Self {
        Self { name: "default".into(), address_bits: 64 }
    }
}

/// One configuration.
#[derive(Clone, Debug, Default, Hash)]
pub struct Target {
    pub version: Version,
    pub profile: Arc<Profile>,
    /// The host's run-time defines, with the values that they have here. An absent flag has no value.
    pub defines: Vec<Define>,
    /// `-cl-single-precision-constant`.
    pub single_precision_constants: bool,
    /// `-cl-fast-relaxed-math`.
    pub fast_relaxed_math: bool,
}

impl Target {
    /// Whether the compiler takes an extension (`cl_khr_fp64`) or a feature (`__opencl_c_pipes`) under this version.
    /// Features are known by their 3.0 names in every version: 2.0 has pipes, and 1.2 has images and `int64`.
    pub fn has(&self, name: &str) -> bool {
        let always = matches!(name, "__opencl_c_fp64" | "__opencl_c_images" | "__opencl_c_int64");
        always || name.starts_with("cl_khr_") || (name.starts_with("__opencl_c_") && self.version >= Version::V2_0)
    }

    /// The macros that are defined before the text begins, but for the host's and for those that the preprocessor
    /// computes, such as `__LINE__`.
    pub fn predefined(&self) -> Vec<Predefined> {
        Vec::new()
    }
}

/// A macro that the language or the device defines.
#[derive(Clone, Debug)]
pub struct Predefined {
    /// With its parameters, if it has any.
    pub name: std::borrow::Cow<'static, str>,
    pub body: std::borrow::Cow<'static, str>,
    /// Whether another device may lack it or give it another value.
    pub varies: bool,
}
