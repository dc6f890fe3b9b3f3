//! Some work-items of one group, each run by itself.

use std::collections::HashMap;
use std::mem::discriminant;

use crate::analysis::execute::{Access, AccessKind, Extent, Trace};
use crate::analysis::kernels::{Allowance, Kernel};
use crate::analysis::launches::{Launch, local_ids};
use crate::ast::ExprId;
use crate::check::EntityId;

/// Work-items beyond the samples are run until one launch has taken this many steps.
const STEPS_FOR_OTHER_WORK_ITEMS: u64 = 20_000;

/// What some work-items of a group do.
pub struct GroupRun {
    pub launch: Launch,
    pub work_items: Vec<(Extent, Trace)>,
    /// Whether each of the samples was run to its end.
    pub is_complete: bool,
}

/// An access, by the index of its work-item and its own. The scattered ones are numbered after the others.
#[derive(Clone, Copy)]
pub struct AccessId(pub usize, pub usize);

impl std::ops::Index<AccessId> for GroupRun {
    type Output = Access;

    #[inline(always)]
    fn index(&self, AccessId(work_item, access): AccessId) -> &Access {
        let Trace { accesses, scattered, .. } = &self.work_items.as_slice()[work_item].1;
        if access < accesses.len() { &accesses.as_slice()[access] } else { &scattered[access - accesses.len()] }
    }
}

impl GroupRun {
    /// Runs the samples, those of `also` that the group has, and as many others as is cheap, if those could add a witness.
    pub(super) fn new(kernel: &Kernel, launch: Launch, also: &[Extent], allowance: &mut Allowance) -> Self {
        let size = launch.size;
        let (mut samples, at_start) = (kernel.samples(size), allowance.left);
        for &id in also {
            if (0..3).all(|axis| id[axis] < size[axis]) && !samples.contains(&id) {
                samples.push(id);
            }
        }
        let run = |id, allowance: &mut Allowance| (id, allowance.run(launch.of_work_item(id, Some(1))));
        let mut work_items = Vec::new();
        while work_items.len() < samples.len() && allowance.left > 0 {
            work_items.push(run(samples[work_items.len()], allowance));
        }
        let is_complete = work_items.len() == samples.len() && work_items.iter().all(|(_, trace)| trace.is_complete);

        let can_afford =
            |allowance: &Allowance| allowance.left > 0 && at_start - allowance.left <= STEPS_FOR_OTHER_WORK_ITEMS;
        if can_afford(allowance) && (!also.is_empty() || launch.is_stated || !keep_to_phases(&work_items)) {
            let mut others = local_ids(size).filter(|id| !samples.contains(id));
            while can_afford(allowance)
                && let Some(id) = others.next()
            {
                work_items.push(run(id, allowance));
            }
        }
        Self { launch, work_items, is_complete }
    }

    pub(super) fn accesses(&self) -> impl Iterator<Item = AccessId> {
        let of_work_item = |(index, (_, trace)): (usize, &(Extent, Trace))| {
            (0..trace.accesses.len()).map(move |access| AccessId(index, access))
        };
        self.work_items.iter().enumerate().flat_map(of_work_item)
    }

    pub(super) fn is_plausible(&self) -> bool {
        let traces = || self.work_items.iter().map(|(_, trace)| trace);
        // By object: the end of all that is written, and of all that is read.
        let mut ends: Vec<(EntityId, [u64; 2])> = Vec::new();
        for access in traces().flat_map(|trace| &trace.accesses) {
            let index = ends.iter().position(|&(object, _)| object == access.object).unwrap_or(ends.len());
            if index == ends.len() {
                ends.push((access.object, [0; 2]));
            }
            let end = &mut ends[index].1[matches!(access.kind, AccessKind::Read) as usize];
            *end = access.end.max(*end);
        }
        let is_unplaced = |object| {
            traces().flat_map(|trace| &trace.unplaced_writes).any(|other| other.is_none_or(|other| other == object))
        };
        traces().all(|trace| trace.overruns.is_empty())
            && ends.into_iter().all(|(object, [written, read])| read <= written || is_unplaced(object))
    }

    pub(super) fn makes_both(&self, (one, other): (ExprId, ExprId)) -> bool {
        let all = || self.work_items.iter().flat_map(|(_, trace)| trace.accesses.iter().chain(&trace.scattered));
        [one, other].into_iter().all(|expr| all().any(|access| access.site.expr == expr))
    }
}

/// Whether each object is, in each epoch, only read, only written or only updated atomically. Then all that is left is
/// for two writes to meet, and those count only if they do in the smallest group too.
fn keep_to_phases(work_items: &[(Extent, Trace)]) -> bool {
    let (mut phases, mut last) = (HashMap::new(), None);
    work_items.iter().flat_map(|(_, trace)| trace.accesses.iter().chain(&trace.scattered)).all(|access| {
        let (phase, kind) = ((access.object, access.epoch.signature), discriminant(&access.kind));
        last.replace((phase, kind)) == Some((phase, kind)) || *phases.entry(phase).or_insert(kind) == kind
    })
}
