//! Which functions the kernels reach, and which call themselves.
//!
//! One depth-first search finds both. It keeps its own stack, since a chain of calls may be of any length.

use crate::ast::ExprId;
use crate::check::{FunctionId, Semantics};

pub(crate) struct CallGraph {
    /// The kernels and all that they call. A function follows those that it calls, but for a [`Cycle`].
    pub reached: Vec<FunctionId>,
    /// By function.
    is_reached: Vec<bool>,
    pub cycles: Vec<Cycle>,
}

/// A call to a function that has not returned yet.
pub(crate) struct Cycle {
    pub caller: FunctionId,
    pub callee: FunctionId,
    pub call: ExprId,
}

#[derive(Clone, Copy)]
enum Visit {
    Pending,
    Open,
    Done,
}

impl CallGraph {
    pub fn new(semantics: &Semantics) -> Self {
        let count = semantics.functions.len();
        let mut search =
            Search { semantics, visits: vec![Visit::Pending; count], finished: Vec::new(), cycles: Vec::new() };
        semantics.kernels().for_each(|(kernel, _)| search.from(kernel));
        let (reached, mut is_reached) = (search.finished.clone(), vec![false; count]);
        reached.iter().for_each(|function| is_reached[function.0 as usize] = true);
        (0..count as u32).for_each(|function| search.from(FunctionId(function)));
        Self { reached, is_reached, cycles: search.cycles }
    }

    pub fn is_reached(&self, function: FunctionId) -> bool {
        self.is_reached[function.0 as usize]
    }
}

struct Search<'a> {
    semantics: &'a Semantics,
    visits: Vec<Visit>,
    finished: Vec<FunctionId>,
    cycles: Vec<Cycle>,
}

impl Search<'_> {
    fn from(&mut self, root: FunctionId) {
        let visits = self.visits.as_mut_slice();
        let Visit::Pending = visits[root.0 as usize] else { return };
        let mut path = vec![(root, self.semantics[root].calls.as_slice())];
        while let Some((mut caller, mut calls)) = path.pop() {
            visits[caller.0 as usize] = Visit::Open;
            while let [(callee, call), rest @ ..] = calls {
                calls = rest;
                match visits[callee.0 as usize] {
                    Visit::Pending => {
                        path.push((caller, calls));
                        (caller, calls) = (*callee, &self.semantics[*callee].calls);
                        visits[caller.0 as usize] = Visit::Open;
                    }
                    Visit::Open => self.cycles.push(Cycle { caller, callee: *callee, call: *call }),
                    Visit::Done => {}
                }
            }
            visits[caller.0 as usize] = Visit::Done;
            self.finished.push(caller);
        }
    }
}
