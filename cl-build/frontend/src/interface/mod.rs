//! What a host must know of a program: its kernels, the types that they take, and its constants.
//!
//! Nothing here is a guess. Whatever another device, another run-time define or another pointer width could change is
//! [`Unknown`], with the reason.

mod comments;
mod constants;
mod dependence;
mod index;
mod kernels;
mod merge;
mod mirror;
mod model;
mod openness;
mod qualifiers;
mod types;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use constants::append_macros;
pub use model::{Constant, Interface, Kernel, Number, Parameter, Passing, Unknown};
pub use types::{Definition, Enumerator, Field, Record, Shape, Type};

use crate::ast::{DeclarationKind, Tree};
use crate::check::Semantics;
use crate::preprocess::Preprocessed;
use crate::symbol::Symbol;
use crate::token::TokenId;
use dependence::Dependence;
use index::Index;
use mirror::Mirror;
use openness::Undeclared;

/// The interface of a program in one configuration. Its tokens have been through [`append_macros`].
///
/// Most programs are never asked for bindings, so not even a fault in here may fail one: it leaves the interface empty.
pub(crate) fn extract(text: &str, source: &Preprocessed, tree: &Tree, semantics: &Semantics) -> Interface {
    catch_unwind(AssertUnwindSafe(|| interface(Program { text, source, tree, semantics }))).unwrap_or_default()
}

fn interface(program: Program<'_>) -> Interface {
    let index = Index::of(program);
    // A host that passes a macro it never declared meets types that do not fit its data, and finds out. A constant
    // with the wrong value would tell it nothing.
    let mut mirror = Mirror::new(program, &index, Dependence::new(program, &index, Undeclared::StaysUndefined));
    let kernels = program
        .semantics
        .kernels()
        .filter_map(|(_, function)| kernels::kernel(program, &mut mirror, function))
        .collect();
    let constants = constants::constants(program, &index, Dependence::new(program, &index, Undeclared::MayBeDefined));
    Interface { kernels, constants }
}

/// What the earlier stages made of a program.
#[derive(Clone, Copy)]
struct Program<'a> {
    text: &'a str,
    source: &'a Preprocessed,
    tree: &'a Tree,
    semantics: &'a Semantics,
}

impl Program<'_> {
    fn symbol(&self, token: TokenId) -> Symbol {
        self.source.token(token).symbol
    }

    fn is_in_function(&self, token: TokenId) -> bool {
        let item = self.tree.items.get(self.tree.items.partition_point(|&item| self.tree[item].range.last < token));
        item.is_none_or(|&item| matches!(self.tree[item].kind, DeclarationKind::Function { .. }))
    }
}
