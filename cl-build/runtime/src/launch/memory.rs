//! What a `__global` or `__constant` pointer can be given.

use std::rc::Rc;
use std::sync::Arc;

use opencl3::memory::{Buffer, ClMem};
use opencl3::svm::SvmVec;

use super::argument::{Argument, Raw};

/// Memory with elements of type `T`: a `Buffer<T>`, an `SvmVec<T>` or an [`SvmPointer<T>`]; a reference, `Rc` or `Arc`
/// to one; or an `Option` of one, where `None` is a null pointer.
#[diagnostic::on_unimplemented(
    message = "the kernel takes a buffer of `{T}` here, not `{Self}`",
    label = "expected `&Buffer<{T}>`, `&SvmVec<{T}>` or `&SvmPointer<{T}>`"
)]
pub trait Memory<T>: AnyMemory {}

/// [`Memory`] with elements of any type: the argument for a pointer to `void`.
#[diagnostic::on_unimplemented(message = "the kernel takes a buffer here, not `{Self}`")]
pub trait AnyMemory {
    #[doc(hidden)]
    fn address(&self) -> Raw<'_>;
}

/// An address in shared virtual memory, which may lie anywhere within an allocation.
#[derive(Clone, Copy, Debug)]
pub struct SvmPointer<T>(pub *const T);

macro_rules! memory {
    ($([$($generics:tt)*] $memory:ty => |$this:ident| $address:expr,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> AnyMemory for $memory {
            #[inline]
            fn address(&self) -> Raw<'_> {
                let $this = self;
                $address
            }
        }
    )*};
}

memory! {
    [T] Buffer<T> => |buffer| Raw::Handle(buffer.get()),
    [T] SvmVec<'_, T> => |vector| Raw::Svm(vector.as_ptr().cast()),
    [T] SvmPointer<T> => |pointer| Raw::Svm(pointer.0.cast()),
    [M: AnyMemory + ?Sized] &M => |memory| M::address(memory),
    [M: AnyMemory + ?Sized] &mut M => |memory| M::address(memory),
    [M: AnyMemory + ?Sized] Rc<M> => |memory| M::address(memory),
    [M: AnyMemory + ?Sized] Arc<M> => |memory| M::address(memory),
    [M: AnyMemory] Option<M> => |memory| memory.as_ref().map_or(Raw::Handle(std::ptr::null_mut()), M::address),
}

impl<T> Memory<T> for Buffer<T> {}
impl<T> Memory<T> for SvmVec<'_, T> {}
impl<T> Memory<T> for SvmPointer<T> {}
impl<T, M: Memory<T> + ?Sized> Memory<T> for &M {}
impl<T, M: Memory<T> + ?Sized> Memory<T> for &mut M {}
impl<T, M: Memory<T> + ?Sized> Memory<T> for Rc<M> {}
impl<T, M: Memory<T> + ?Sized> Memory<T> for Arc<M> {}
impl<T, M: Memory<T>> Memory<T> for Option<M> {}

impl<T> Argument for dyn Memory<T> + '_ {
    #[inline]
    fn raw(&self) -> Raw<'_> {
        self.address()
    }
}

impl Argument for dyn AnyMemory + '_ {
    #[inline]
    fn raw(&self) -> Raw<'_> {
        self.address()
    }
}
