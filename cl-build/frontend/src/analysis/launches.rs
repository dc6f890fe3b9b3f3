//! The launches under which a kernel is judged.
//!
//! A kernel rarely says how it is launched, and most are wrong under some launch that their host never makes. So the
//! size of a group is guessed from the dimensions that the kernel asks about and from the arrays that its ids index.

use super::execute::{Assumptions, Demands, Extent, Origins, Overrun, Scalars, Trace};
use super::kernels::{Allowance, Kernel};
use crate::ast::ExprId;
use crate::check::FunctionId;

/// The most work-items that a device has in a group.
const LARGEST_GROUP: u64 = 1_024;

/// The launch in which something was seen.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub kernel: FunctionId,
    pub size: Extent,
    pub is_stated: bool,
    pub scalars: Option<Scalars>,
}

impl Launch {
    pub(super) fn of_work_item(self, id: Extent, groups: Option<u64>) -> Assumptions {
        Assumptions { work_item: Some((self.size, id)), scalars: self.scalars, groups, is_flat: [false; 3] }
    }

    pub(super) fn longest_side(self) -> i64 {
        self.size.into_iter().max().unwrap_or(1) as i64
    }
}

/// How large a group a kernel's arrays have room for.
#[derive(Default)]
pub(super) struct Fit {
    /// The largest size, in powers of two. `None` if they have room for any, or for none.
    pub largest: Option<Extent>,
    /// The sizes that were tried and are too large, the largest first.
    pub misfits: Vec<Misfit>,
    /// Whether no size fits.
    pub is_hopeless: bool,
}

pub(super) struct Misfit {
    pub size: Extent,
    /// With the work-item that makes each, and the calls that lead to it.
    pub overruns: Vec<(Overrun, Extent, Vec<ExprId>)>,
}

pub(super) fn count(size: Extent) -> u64 {
    size[0] * size[1] * size[2]
}

/// Those of all work-items in a group of `size`.
pub(super) fn local_ids(size: Extent) -> impl Iterator<Item = Extent> {
    (0..count(size)).map(move |id| [id % size[0], id / size[0] % size[1], id / size[0] / size[1]])
}

impl Kernel {
    /// Whether a group is taken to extend in each dimension. If its work-items have parts of their own in some, by what
    /// they index or test, it has one row in the others.
    pub(super) fn dimensions(&self) -> [bool; 3] {
        let Demands { asked, placing, indexing, deciding, .. } = self.general.demands;
        let shaping = placing | indexing | (deciding & Origins::LOCAL_IDS);
        let extends =
            |ids: Origins| [0, 1, 2].map(|axis| ids.meets(Origins::local_id(axis) | Origins::global_id(axis)));
        let guesses = [shaping, asked & Origins::LOCAL_IDS, asked].map(extends);
        guesses.into_iter().find(|guess| guess.contains(&true)).unwrap_or([true, false, false])
    }

    /// Whether it divides its work by local ids, and has no use for the global id but to test it.
    pub(super) fn only_tests_global_id(&self) -> bool {
        let Demands { addressing, placing, deciding, .. } = self.general.demands;
        deciding.meets(Origins::global_id(0))
            && addressing.meets(Origins::local_id(0))
            && !(addressing | placing).meets(Origins::global_id(0))
    }

    /// Whether it is written for one work-item: it asks for no id, and waits for nobody.
    pub(super) fn is_a_task(&self) -> bool {
        self.stated.is_none() && !self.general.demands.asked.meets(Origins::IDS) && self.general.arrivals.is_empty()
    }

    /// The size with this side in each dimension that is used.
    pub(super) fn cube(&self, side: u64) -> Extent {
        self.dimensions().map(|is_used| if is_used { side } else { 1 })
    }

    /// The size that has the first, second or third of `sides`, as the kernel uses one, two or three dimensions.
    pub(super) fn usual(&self, sides: [u64; 3]) -> Extent {
        self.cube(sides[self.dimensions().iter().filter(|&&is_used| is_used).count() - 1])
    }

    pub(super) fn launch(&self, size: Extent) -> Launch {
        Launch { kernel: self.function, size, is_stated: self.stated.is_some(), scalars: None }
    }

    /// The scalars that decide where local memory is accessed, how long loops are, or which work-items pass a test.
    pub(super) fn deciding_scalars(&self) -> Origins {
        self.general.demands.deciding & (Origins::ARGUMENTS | Origins::IMAGE_SIZE)
    }

    pub(super) fn indexes_by_launch(&self) -> bool {
        self.general.demands.indexing.meets(Origins::IDS | Origins::LOCAL_SIZE)
    }

    /// The work-items that are most likely to differ: the ends, the neighbours of the first, those at powers of two,
    /// and those on both sides of each constant that an id is compared with.
    pub(super) fn samples(&self, size: Extent) -> Vec<Extent> {
        let landmarks = self.general.demands.landmarks.iter().flat_map(|&landmark| [landmark - 1, landmark]);
        let mut samples = vec![[0; 3], size.map(|length| length - 1), size.map(|length| 1.min(length - 1))];
        for point in [1, u64::MAX, 2, 3].into_iter().chain((2..10).map(|power| 1 << power)).chain(landmarks) {
            for dimension in 0..3 {
                let mut id = [0; 3];
                id[dimension] = point.min(size[dimension] - 1);
                samples.push(id);
            }
        }
        let mut distinct = Vec::new();
        for id in samples {
            if !distinct.contains(&id) {
                distinct.push(id);
            }
        }
        distinct
    }

    pub(super) fn fit(&self, allowance: &mut Allowance) -> &Fit {
        self.fit.get_or_init(|| {
            let mut fit = Fit::default();
            if !self.indexes_by_launch() {
                return fit;
            }
            let mut size = self.usual([LARGEST_GROUP, 32, 8]);
            while !self.fits(size, allowance, &mut fit) {
                let half = size.map(|length| length.div_ceil(2));
                if count(half) > 1 {
                    size = half;
                } else if let Some(flat) = self.flat_fit(size, allowance) {
                    size = flat;
                    break;
                } else {
                    fit.is_hopeless = true;
                    return fit;
                }
            }
            if fit.misfits.is_empty() {
                return Fit::default();
            }
            let extends = size.map(|length| length > 1);
            for dimension in (0..3).filter(|&dimension| extends[dimension]) {
                let mut longer = size;
                longer[dimension] *= 2;
                while count(longer) <= LARGEST_GROUP && self.fits(longer, allowance, &mut fit) {
                    size = longer;
                    longer[dimension] *= 2;
                }
            }
            // A run that is cut short seems to fit.
            if allowance.left == 0 { Fit::default() } else { Fit { largest: Some(size), ..fit } }
        })
    }

    /// `size` with one row in one of its dimensions, if that fits. A kernel may ask for an id that is always 0.
    fn flat_fit(&self, size: Extent, allowance: &mut Allowance) -> Option<Extent> {
        let flat = (0..3).rev().map(|axis| std::array::from_fn(|other| if other == axis { 1 } else { size[other] }));
        flat.filter(|&flat| flat != size && count(flat) > 1)
            .find(|&flat| self.fits(flat, allowance, &mut Fit::default()))
    }

    fn fits(&self, size: Extent, allowance: &mut Allowance, fit: &mut Fit) -> bool {
        if fit.misfits.iter().any(|misfit| misfit.size == size) {
            return false;
        }
        let landmarks = self.general.demands.landmarks.iter().flat_map(|&landmark| [landmark - 1, landmark]);
        let inner = landmarks.filter(|&id| id + 1 < size[0]).map(|id| [id, 0, 0]);
        let overruns =
            self.overruns(size, &mut [size.map(|length| length - 1), [0; 3]].into_iter().chain(inner), allowance);
        let fits = overruns.is_empty();
        fit.misfits.extend((!fits).then_some(Misfit { size, overruns }));
        fits
    }

    /// Those of some work-items that the run without a launch does not have.
    pub(super) fn overruns(
        &self,
        size: Extent,
        ids: &mut dyn Iterator<Item = Extent>,
        allowance: &mut Allowance,
    ) -> Vec<(Overrun, Extent, Vec<ExprId>)> {
        let mut found = Vec::new();
        for id in ids {
            let trace = allowance.run(self.launch(size).of_work_item(id, None));
            found.extend(self.new_overruns(&trace).map(|overrun| (overrun, id, trace.calls(overrun.site))));
        }
        found
    }

    pub(super) fn new_overruns(&self, trace: &Trace) -> impl Iterator<Item = Overrun> {
        let is_new = |overrun: &Overrun| self.general.overruns.iter().all(|known| known.site.expr != overrun.site.expr);
        trace.overruns.iter().copied().filter(is_new)
    }
}
