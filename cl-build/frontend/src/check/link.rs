//! Functions that are called and never defined. A compiler passes them, and the driver's linker then fails with no
//! position to show.

use super::{Checker, FunctionId, codes};

impl Checker<'_> {
    pub(super) fn report_undefined_functions(&mut self) {
        let mut pending: Vec<FunctionId> = self.out.kernels().map(|(kernel, _)| kernel).collect();
        let mut reached = vec![false; self.out.functions.len()];
        pending.iter().for_each(|kernel| reached[kernel.0 as usize] = true);
        let mut undefined = Vec::new();
        while let Some(caller) = pending.pop() {
            for &(callee, call) in &self.out[caller].calls {
                if !std::mem::replace(&mut reached[callee.0 as usize], true) {
                    match self.out[callee].definition {
                        Some(_) => pending.push(callee),
                        None => undefined.push((callee, call)),
                    }
                }
            }
        }
        for (callee, call) in undefined {
            let entity = self.out[self.out[callee].entity];
            // A program may repeat the prototype of something that the driver has.
            let is_drivers = self.text(entity.name).starts_with("__") || self.builtin(entity.name).is_some();
            if !is_drivers && !self.out[callee].defined_elsewhere && !self.is_excused(entity.name) {
                let declared = entity.at.map(|token| (self.source.span(token), "declared here, without a body".into()));
                let message = format!("`{}` is called from a kernel, but is never defined", self.text(entity.name));
                self.error(codes::UNDEFINED_FUNCTION, self.range(call), message)
                    .help("include the file that defines it; if it is linked in at run time, declare its name for checking")
                    .related
                    .extend(declared);
            }
        }
    }
}
