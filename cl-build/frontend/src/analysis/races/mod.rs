//! Races on local memory: two work-items access one byte with no barrier between, and one of them writes it.
//!
//! Some work-items of one group are run, and their accesses compared. One witness is not enough, since a guess at the
//! launch may be wrong: a race counts if it shows in each launch that is *plausible*. A launch is not if it overruns an
//! array, or reads beyond all that the group writes. Leaving out a barrier that is needed breaks them all.

mod conflicts;
mod group;
pub(crate) mod phases;

use self::conflicts::Conflict;
use self::group::{AccessId, GroupRun};
use super::execute::{AccessKind, Context, Extent, Scalars, Step};
use super::kernels::{Allowance, Kernel};
use super::launches::{Launch, local_ids};
use crate::ast::ExprId;
use crate::check::EntityId;
use crate::token::TokenId;
use crate::typed::Typed;

/// Sizes of groups from small to large, each as its side in one, two and three dimensions.
const USUAL_SIDES: [[u64; 3]; 3] = [[16, 8, 4], [64, 16, 8], [256, 32, 8]];

pub struct Race {
    pub object: EntityId,
    /// The first byte that both touch, unless data decides for both, and how many the narrower access has.
    pub offset: Option<u64>,
    pub width: u64,
    /// Whether data decides where one of the accesses is.
    pub depends_on_data: bool,
    /// In the order in which one work-item would make them.
    pub accesses: [Party; 2],
    pub launch: Launch,
    pub gap: Gap,
}

pub struct Party {
    pub expr: ExprId,
    pub work_item: Extent,
    pub kind: AccessKind,
    /// The calls that lead to it, the outermost first.
    pub calls: Vec<ExprId>,
}

/// Where a barrier is missing.
#[derive(Clone, Copy)]
pub enum Gap {
    /// There is this one, which does not order local memory.
    WeakBarrier(ExprId),
    /// From one turn to the next of the loop with this keyword.
    BetweenTurns(TokenId),
    /// Between these expressions of one function, which are the accesses or calls that lead to them.
    Between(ExprId, ExprId),
}

pub fn races(program: &Typed) -> Vec<Race> {
    let kernels = program.kernels();
    // Where work-items disagree about barriers, what lies between them has no meaning.
    let chosen = kernels.all.iter().zip(program.divergences());
    let chosen = chosen.filter(|(kernel, divergences)| {
        let agree = divergences.iter().all(|divergence| divergence.witness.needs_arguments);
        kernel.general.demands.writes_local_memory && !kernel.is_a_task() && agree
    });
    let chosen: Vec<_> = chosen.map(|(kernel, _)| kernel).collect();
    let mut budget = kernels.budget(chosen.len(), 1_500_000, 100);
    let search = |kernel: &Kernel, allowance: &mut Allowance| {
        if is_ruled_out(program, kernel, allowance) { Vec::new() } else { races_of(kernel, allowance) }
    };
    chosen
        .into_iter()
        .flat_map(|kernel| budget.spend(program, kernel.function, |allowance| search(kernel, allowance)))
        .collect()
}

/// Whether the search would find nothing. If no read can race, two writes have to meet. Where the launch is guessed they
/// count only if they do in the smallest group, which is the cheapest to run.
fn is_ruled_out(program: &Typed, kernel: &Kernel, allowance: &mut Allowance) -> bool {
    if kernel.stated.is_some() || !phases::separates_reads_from_writes(program, kernel.function) {
        return false;
    }
    let (size, granted) = (kernel.cube(2), allowance.left);
    let smallest = GroupRun::new(kernel, launch(kernel, size), &local_ids(size).collect::<Vec<_>>(), allowance);
    let writes_meet = !smallest.conflicts(allowance).is_empty();
    if writes_meet {
        // The search needs all its steps. This at most doubles the work.
        allowance.left = granted;
    }
    !writes_meet
}

/// A launch in which a conflict has to show again.
struct Trial {
    launch: Launch,
    /// Two writes meet in any launch that gives a work-item less room than the kernel was written for, so they must in
    /// the roomiest too, plausible or not.
    is_for_writes: bool,
}

fn races_of(kernel: &Kernel, allowance: &mut Allowance) -> Vec<Race> {
    let (shown, sizes) = match kernel.stated {
        Some(size) => (GroupRun::new(kernel, launch(kernel, size), &[], allowance), Vec::new()),
        None => guess(kernel, allowance),
    };
    let mut conflicts = shown.conflicts(allowance);
    // If no guess is plausible, they all count.
    let is_explained = kernel.stated.is_some() || kernel.fit(allowance).largest.is_some() || shown.is_plausible();
    for Trial { launch, is_for_writes } in trials(kernel, shown.launch, sizes) {
        let is_at_stake = |conflict: &Conflict| !is_for_writes || shown.are_writes(conflict);
        if !conflicts.iter().any(is_at_stake) {
            continue;
        }
        let witnesses = conflicts.iter().flat_map(|conflict| conflict.accesses).map(|id| shown.work_items[id.0].0);
        let other = GroupRun::new(kernel, launch, &witnesses.collect::<Vec<_>>(), allowance);
        let is_strict = is_for_writes || !other.is_complete;
        if is_strict || !is_explained || other.is_plausible() {
            let again = other.conflicts(allowance);
            // A launch in which an access is never made says nothing of it.
            let is_tried =
                |conflict: &Conflict| is_at_stake(conflict) && (is_strict || other.makes_both(conflict.pair));
            conflicts.retain(|conflict| again.iter().any(|other| other.pair == conflict.pair) || !is_tried(conflict));
        }
    }
    // One mistake gives many conflicts. That of a read says most about it.
    conflicts.sort_by_cached_key(|conflict| shown.are_writes(conflict) as u32);
    let mut races: Vec<Race> = Vec::new();
    for conflict in conflicts {
        if races.iter().all(|race| race.object != shown[conflict.accesses[0]].object) {
            races.push(shown.race(conflict.accesses));
        }
    }
    races
}

/// With arguments for which loops over the data have two turns, and the whole group is within its bounds.
fn launch(kernel: &Kernel, size: Extent) -> Launch {
    let launch = kernel.launch(size);
    Launch { scalars: Scalars::all_at(kernel.deciding_scalars(), 2 * launch.longest_side()), ..launch }
}

/// The likeliest launch, and the other sizes that have to be tried.
fn guess(kernel: &Kernel, allowance: &mut Allowance) -> (GroupRun, Vec<Extent>) {
    let (usual, largest) = (USUAL_SIDES.map(|sides| kernel.usual(sides)), kernel.fit(allowance).largest);
    let mut run = |size| GroupRun::new(kernel, launch(kernel, size), &[], allowance);
    if let Some(largest) = largest {
        let is_smaller = |size: &Extent| (0..3).all(|axis| size[axis] <= largest[axis]);
        return (run(largest), [usual[0]].into_iter().filter(is_smaller).collect());
    }
    let first = run(usual[0]);
    if first.is_plausible() {
        // Few rows, in a kernel with several dimensions.
        let mut thin = kernel.cube(2);
        thin[kernel.dimensions().iter().position(|&extends| extends).unwrap_or(0)] = USUAL_SIDES[0][0];
        return (first, vec![thin, usual[1]]);
    }
    match usual[1..].iter().map(|&size| run(size)).find(GroupRun::is_plausible) {
        Some(run) => (run, Vec::new()),
        None => (first, usual[1..].to_vec()),
    }
}

fn trials(kernel: &Kernel, shown: Launch, sizes: Vec<Extent>) -> Vec<Trial> {
    let of_size = |size, is_for_writes| Trial { launch: launch(kernel, size), is_for_writes };
    let mut trials: Vec<_> = sizes.into_iter().map(|size| of_size(size, false)).collect();
    trials.extend(kernel.stated.is_none().then(|| of_size(kernel.cube(2), true)));
    trials.retain(|trial| trial.launch.size != shown.size);
    let Some(scalars) = shown.scalars else { return trials };
    let with = |scalars, is_for_writes| Trial { launch: Launch { scalars: Some(scalars), ..shown }, is_for_writes };
    let placing = (kernel.general.demands.placing & scalars.origins).0.count_ones();
    // An argument that is shared out among the work-items may have to leave each a whole vector.
    trials.extend((placing > 0).then(|| with(Scalars { value: 8 * scalars.value, ..scalars }, true)));
    // Two arguments that are offsets into one buffer are not equal.
    trials.extend((placing > 1).then(|| with(Scalars { step: 2 * scalars.value, ..scalars }, false)));
    trials
}

impl GroupRun {
    fn race(&self, mut ids: [AccessId; 2]) -> Race {
        let mut paths = ids.map(|id| self.work_items[id.0].1.contexts.path(self[id].site.context));
        let common = paths[0].iter().zip(&paths[1]).take_while(|(one, other)| one.signature == other.signature).count();
        let order = |side: usize| match paths[side].get(common) {
            Some(Context { position, step: Step::Turn { number, .. }, .. }) => (*position, *number),
            Some(context) => (context.position, None),
            None => (self[ids[side]].site.position, None),
        };
        if (order(1), ids[1].0) < (order(0), ids[0].0) {
            ids.swap(0, 1);
            paths.swap(0, 1);
        }
        let [first, second] = ids.map(|id| &self[id]);
        let in_common_function = |side: usize| {
            let call = |context: &Context| if let Step::Call { call, .. } = context.step { Some(call) } else { None };
            paths[side][common..].iter().find_map(call).unwrap_or(self[ids[side]].site.expr)
        };
        let gap = match (second.epoch.weak_barrier, paths[0].get(common), paths[1].get(common)) {
            (Some(barrier), ..) if first.epoch.weak_barrier != Some(barrier) => Gap::WeakBarrier(barrier),
            (_, Some(one @ Context { step: Step::Turn { keyword: Some(keyword), .. }, .. }), Some(other))
                if one.position == other.position =>
            {
                Gap::BetweenTurns(*keyword)
            }
            _ => Gap::Between(in_common_function(0), in_common_function(1)),
        };
        let party = |id: AccessId| {
            let ((work_item, trace), access) = (&self.work_items[id.0], &self[id]);
            Party { expr: access.site.expr, work_item: *work_item, kind: access.kind, calls: trace.calls(access.site) }
        };
        let widths = [first, second].map(|access| access.end - access.start);
        let (offset, width) =
            (first.start.max(second.start), widths.into_iter().filter(|&width| width > 0).min().unwrap_or(1));
        Race {
            object: first.object,
            offset: (widths != [0; 2]).then_some(offset),
            width,
            depends_on_data: widths.contains(&0),
            accesses: ids.map(party),
            launch: self.launch,
            gap,
        }
    }
}
