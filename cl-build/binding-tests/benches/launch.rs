//! The time that a launch takes through a launcher and through hand-written opencl3 calls.
//!
//! The two take turns in short rounds, so that both meet the same noise, and the median of the rounds' ratios counts.
//! A round's kernels wait behind an event until it has been timed, so that running them is not.

#![allow(unsafe_code)]

use std::ptr;
use std::time::Instant;

use cl_build_binding_tests::Rig;
use cl_build_runtime::launch::NdRange;
use cl_build_runtime::opencl3::event::{CL_COMPLETE, Event, create_user_event, set_user_event_status};
use cl_build_runtime::opencl3::kernel::Kernel;
use cl_build_runtime::opencl3::memory::ClMem;

cl_build_runtime::include_cl!(mod arguments = "arguments.cl");

const ROUNDS: usize = 1001;
const LAUNCHES: u32 = 50;
const ITEMS: usize = 64;

fn main() {
    let Some(rig) = Rig::new() else { return };
    let program = arguments::PROGRAM.load(&rig.context, &[]).unwrap();
    let (x, y) = (&rig.buffer(&[1.0f32; ITEMS]), &rig.buffer(&[0.0f32; ITEMS]));
    let (a, n) = (2.0f32, ITEMS as u32);

    let launcher = arguments::Saxpy::new(&program).unwrap();
    // SAFETY: each buffer has an element for each work-item.
    let generated = || unsafe {
        launcher.launch(&rig.queue, NdRange::new([ITEMS]).local([ITEMS]), arguments::SaxpyArgs { y, x, a, n }).unwrap()
    };
    let kernel = Kernel::create(&program, "saxpy").unwrap();
    // SAFETY: the same, and the arguments have the kernel's types.
    let by_hand = || unsafe {
        kernel.set_arg(0, &y.get()).unwrap();
        kernel.set_arg(1, &x.get()).unwrap();
        kernel.set_arg(2, &a).unwrap();
        kernel.set_arg(3, &n).unwrap();
        rig.queue.enqueue_nd_range_kernel(kernel.get(), 1, ptr::null(), &ITEMS, &ITEMS, &[]).unwrap()
    };

    let ways: [&dyn Fn() -> Event; 2] = [&generated, &by_hand];
    let mut rounds = vec![[0.0; 2]; ROUNDS];
    for (round, times) in rounds.iter_mut().enumerate() {
        for way in [round % 2, 1 - round % 2] {
            times[way] = nanoseconds(&rig, ways[way]);
        }
    }
    let median = |measure: fn(&[f64; 2]) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(measure).collect();
        *values.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
    };
    println!("launcher {:.0} ns", median(|times| times[0]));
    println!("by hand  {:.0} ns", median(|times| times[1]));
    println!("ratio    {:.3}", median(|times| times[0] / times[1]));
}

/// What one `launch` takes, in one round.
fn nanoseconds(rig: &Rig, launch: &dyn Fn() -> Event) -> f64 {
    let gate = Event::new(create_user_event(rig.context.get()).unwrap());
    // SAFETY: the event is alive.
    unsafe { rig.queue.enqueue_barrier_with_wait_list(&[gate.get()]).unwrap() };
    let start = Instant::now();
    (0..LAUNCHES).for_each(|_| drop(launch()));
    let elapsed = start.elapsed();
    set_user_event_status(gate.get(), CL_COMPLETE).unwrap();
    rig.queue.finish().unwrap();
    elapsed.as_secs_f64() * 1e9 / f64::from(LAUNCHES)
}
