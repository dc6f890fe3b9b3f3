//! What only the code that `include_cl!` expands to uses.

#[cfg(feature = "bytemuck")]
pub use bytemuck;
pub use cl_build_macros::expand;
#[cfg(feature = "ocl")]
pub use ocl_core;

#[cfg(feature = "opencl3")]
pub use crate::launch::{argument::raw, launcher::Launcher};
pub use crate::types::plain::{Plain, read_member, write_member, zeroed};
pub use crate::{__launcher as launcher, __plain as plain};

/// The type of a constant that has no one value.
#[derive(Clone, Copy, Debug)]
pub struct NoValue;

/// Keeps the items that launch a kernel, if this crate has the feature for them.
#[cfg(feature = "opencl3")]
#[doc(hidden)]
#[macro_export]
macro_rules! __launcher {
    ($kernel:ident, $arguments:ident; $($items:tt)*) => { $($items)* };
}

/// Puts items in place of those that launch a kernel, whose use is an error that names the missing feature.
#[cfg(not(feature = "opencl3"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __launcher {
    ($kernel:ident, $arguments:ident; $($items:tt)*) => {
        #[doc(hidden)]
        pub type $arguments = <() as $crate::__private::NeedsOpencl3>::Type;

        impl $kernel {
            #[doc(hidden)]
            pub fn new(
                _: impl $crate::__private::NeedsOpencl3,
            ) -> ::core::result::Result<Self, ::core::convert::Infallible> {
                ::core::unreachable!()
            }
        }
    };
}

/// No launcher can be made.
#[cfg(not(feature = "opencl3"))]
#[derive(Debug)]
pub enum Launcher {}

/// Implemented by nothing.
#[diagnostic::on_unimplemented(message = "launchers need the feature `opencl3` of cl-build-runtime", label = "")]
pub trait NeedsOpencl3 {
    /// Never known.
    type Type;
}
