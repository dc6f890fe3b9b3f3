//! How a loop is run.
//!
//! Turns are run one by one while each is known to follow the last, and while they are cheap. Two are run of a loop
//! whose end is not decided. Then the variables that the loop changes become unknown, and turns are run on those until
//! nothing more changes. If a counter shows how many turns there are, the last is then run by itself again, since that
//! is where an index goes too far.

use super::guard::GuardId;
use super::*;
use crate::analysis::control::Loop;
use crate::analysis::induction::{Counted, Induction};
use crate::analysis::summary::Traits;
use crate::ir::{Ty, VariableId, wrapped};

/// The turns that are run one by one of a loop whose end is not decided. A race from one turn to the next needs two.
const UNDECIDED_TURNS: u64 = 2;
/// The same for a loop with a barrier. Its turns are counted, not its steps, so that all work-items agree. A reduction
/// over 1,024 work-items has ten.
const SYNCHRONISED_TURNS: u64 = 11;
/// The same if the last turn can be run without the others.
const COUNTED_SYNCHRONISED_TURNS: u64 = 3;

/// Loops inside this many others of their function are widened at once, since the turns of a nest multiply.
const EXACT_NESTING: usize = 6;

pub struct Turn<'a> {
    pub range: Loop,
    pub origin: Origins,
    induction: &'a Induction,
    number: u64,
    phase: Phase,
    /// What holds for the next turn, if a path has come round.
    next: Option<State>,
    /// The guard at the start of this turn.
    guard: GuardId,
    /// The context, and the steps that had been taken, where the loop began.
    outside: (ContextId, u64),
}

enum Phase {
    Exact,
    /// One more turn, to see how the counters move from these values.
    Measuring(Sample),
    Widened {
        header: State,
        last: Option<LastTurn>,
    },
    Last,
}

/// The counters after a turn, and by how much the left side of its test was greater than the right.
struct Sample {
    counters: Vec<Value>,
    gap: i128,
}

struct LastTurn {
    number: u64,
    counters: Vec<(VariableId, Value)>,
}

impl<'a> Machine<'a> {
    /// Opens the loops around the block that has just begun. That is one at its header, unless a jump has led into it.
    #[inline(always)]
    pub(super) fn enter_loops(&mut self) {
        let Some(range) = self.frame.lowered.control().innermost_loop(self.frame.block) else { return };
        if !matches!(self.frame.turns.as_slice(), [.., turn] if turn.range.header.0 == range.header.0) {
            self.enter_loop(range);
        }
    }

    fn enter_loop(&mut self, innermost: Loop) {
        let (control, open) = (self.frame.lowered.control(), self.frame.turns.last().map(|turn| turn.range));
        let around = std::iter::successors(Some(innermost), |&inner| control.loop_around(inner));
        let entered: Vec<_> = around.take_while(|&range| Some(range) != open).collect();
        for range in entered.into_iter().rev() {
            // Each loop of a nest looks at all that is inside it, and `goto` can make a nest of any depth.
            if self.frame.turns.len() >= EXACT_NESTING {
                self.charge(u64::from(range.last.0 - range.header.0));
                if self.trace.steps >= self.limits.steps {
                    return;
                }
            }
            let induction = self.frame.lowered.induction(range);
            let mut turn = Turn {
                range,
                origin: Origins::of_loop(self.frame.function.0 * 5 + control.number_of(range)),
                induction,
                number: 0,
                phase: Phase::Exact,
                next: None,
                guard: self.state.guard,
                outside: (self.context, self.trace.steps),
            };
            let mut state = std::mem::replace(&mut self.state, State::empty());
            if self.widened > 0 || self.frame.turns.len() >= EXACT_NESTING {
                self.begin_widening(&mut turn, &mut state, None);
            }
            self.begin_turn(turn, self.frame.block, state);
        }
    }

    fn begin_turn(&mut self, mut turn: Turn<'a>, block: BlockId, mut state: State) {
        let (header, is_widened) = (&self.frame.body[turn.range.header], matches!(turn.phase, Phase::Widened { .. }));
        let step = Step::Turn { keyword: header.label, number: if is_widened { None } else { Some(turn.number) } };
        self.context = self.trace.contexts.enter(turn.outside.0, step, ValueId(header.first));
        let (registers, mut changed) = (state.registers.as_mut_slice(), turn.induction.changed.as_slice());
        self.charge(4 + changed.len() as u64 / 4);
        while let [variable, rest @ ..] = changed {
            registers[variable.0 as usize].origins |= turn.origin;
            changed = rest;
        }
        if let Phase::Widened { header, .. } = &mut turn.phase {
            self.charge(state.registers.len() as u64 / 16);
            *header = state.clone();
        }
        self.state = state;
        self.begin(block);
        turn.guard = self.state.guard;
        self.frame.turns.push(turn);
    }

    /// Has `state` wait for the next turn of the loop at `header`.
    pub(super) fn go_round(&mut self, header: BlockId, state: State) {
        let Some(index) = self.frame.turns.iter().rposition(|turn| turn.range.header == header) else { return };
        self.frame.turns[index].next = Some(match self.frame.turns[index].next.take() {
            Some(mut earlier) => {
                self.join(&mut earlier, &state, header);
                earlier
            }
            None => state,
        });
    }

    /// Where the test of a widened loop leads, if it is known that the last turn is still to come.
    pub(super) fn forced_turn(&self) -> Option<BlockId> {
        let turn = self.frame.turns.last().filter(|turn| turn.range.header == self.frame.block)?;
        let Phase::Widened { last: Some(_), .. } = turn.phase else { return None };
        Some(turn.induction.counted.as_ref()?.body)
    }

    /// Begins another turn of the innermost loop, or else closes it.
    pub(super) fn next_turn(&mut self) -> bool {
        let Some(mut turn) = self.frame.turns.pop() else { return false };
        let (next, phase) = (turn.next.take(), std::mem::replace(&mut turn.phase, Phase::Exact));
        self.widened -= matches!(phase, Phase::Widened { .. }) as u32;
        self.context = turn.outside.0;
        let Some(mut state) = next else { return false };
        turn.number += 1;
        match phase {
            Phase::Exact if self.goes_on(&turn, &state) => {}
            Phase::Exact => match self.sample(&turn, &state) {
                Some(sample) => turn.phase = Phase::Measuring(sample),
                None => self.begin_widening(&mut turn, &mut state, None),
            },
            Phase::Measuring(before) => match self.last_turn(&turn, &state, &before) {
                Some(last) if last.number <= turn.number + 1 => {}
                last => self.begin_widening(&mut turn, &mut state, last),
            },
            Phase::Widened { mut header, last } => {
                let is_stable = !self.widen(&mut header, &state);
                if header.epoch.signature != state.epoch.signature {
                    header.epoch.signature =
                        mix(self.trace.contexts[turn.outside.0].signature, turn.range.header.0.into());
                }
                state = header;
                match last {
                    None if is_stable => return false,
                    Some(last) if is_stable => {
                        last.counters.iter().for_each(|&(counter, value)| state.registers[counter.0 as usize] = value);
                        (turn.number, turn.phase) = (last.number, Phase::Last);
                    }
                    last => {
                        self.widened += 1;
                        turn.phase = Phase::Widened { header: State::empty(), last };
                    }
                }
            }
            // This is the test that ends the loop, unless its counter wraps round.
            Phase::Last => turn.phase = Phase::Measuring(Sample { counters: Vec::new(), gap: 0 }),
        }
        let header = turn.range.header;
        self.begin_turn(turn, header, state);
        true
    }

    /// Whether the next turn is run by itself too.
    fn goes_on(&self, turn: &Turn, next: &State) -> bool {
        let is_cheap = self.trace.steps - turn.outside.1 < self.limits.steps_in_loop;
        let is_synchronised = self.assumptions.work_item.is_some()
            && (turn.induction.synchronises
                || turn.induction.callees.iter().any(|&callee| self.summaries.of(callee).has(Traits::SYNCHRONISES)));
        match (next.guard == turn.guard, is_synchronised) {
            (false, _) => turn.number < UNDECIDED_TURNS && (is_cheap || is_synchronised),
            (true, false) => is_cheap,
            (true, true) if turn.induction.counted.is_some() => turn.number < COUNTED_SYNCHRONISED_TURNS,
            (true, true) => turn.number < SYNCHRONISED_TURNS,
        }
    }

    fn sample(&self, turn: &Turn, next: &State) -> Option<Sample> {
        let Counted { left, right, counters, .. } = turn.induction.counted.as_ref()?;
        let (left, right) = (self.value(*left), self.value(*right));
        let is_decided = next.guard == turn.guard && left.is_known && right.is_known && left.form == right.form;
        let counters = counters.iter().map(|counter| next.registers[counter.0 as usize]).collect();
        is_decided.then(|| Sample { counters, gap: i128::from(left.bits) - i128::from(right.bits) })
    }

    fn last_turn(&self, turn: &Turn, next: &State, before: &Sample) -> Option<LastTurn> {
        let (now, counted) = (self.sample(turn, next)?, turn.induction.counted.as_ref()?);
        let (gap, slope) = (now.gap, now.gap - before.gap);
        let turns_left = match counted.goes_on_while {
            _ if before.counters.is_empty() => return None,
            BinaryOp::Lt if slope > 0 => (-gap - 1) / slope,
            BinaryOp::Le if slope > 0 => -gap / slope,
            BinaryOp::Gt if slope < 0 => (gap - 1) / -slope,
            BinaryOp::Ge if slope < 0 => gap / -slope,
            BinaryOp::Ne if slope != 0 && gap % slope == 0 && gap / slope < 0 => -gap / slope - 1,
            _ => return None,
        };
        let mut counters = Vec::new();
        for ((&counter, now), before) in counted.counters.iter().zip(now.counters).zip(&before.counters) {
            if now.is_known && before.is_known {
                let step = i128::from(now.bits) - i128::from(before.bits);
                let bits = i64::try_from(step.checked_mul(turns_left - 1)? + i128::from(now.bits)).ok()?;
                if matches!(self.frame.body[self.frame.body[counter].place].ty, Ty::Number(ty, _) if wrapped(bits, ty) != bits)
                {
                    return None;
                }
                counters.push((counter, Value { bits, ..now }));
            }
        }
        Some(LastTurn { number: u64::try_from(i128::from(turn.number) - 1 + turns_left).ok()?, counters })
    }

    fn begin_widening(&mut self, turn: &mut Turn, state: &mut State, last: Option<LastTurn>) {
        for variable in &turn.induction.changed {
            let ty = self.frame.body[self.frame.body[*variable].place].ty;
            let (salt, value) = (turn.range.header.0.into(), state.registers[variable.0 as usize]);
            state.registers[variable.0 as usize] = match value.form {
                Form::Vector(_) => self.vector(ty, &mut |machine, lane| forgotten(machine.lane(value, lane), salt)),
                _ => forgotten(value, salt),
            };
        }
        self.charge(turn.induction.changed.len() as u64);
        self.widened += 1;
        turn.phase = Phase::Widened { header: State::empty(), last };
    }
}

/// What a loop may make of `value`. A pointer is taken to stay in its object until a turn shows that it does not.
fn forgotten(value: Value, salt: i64) -> Value {
    match value.form {
        Form::Unset(_) | Form::MaybeUnset(..) => value,
        form => Value { form, ..Value::unknown(mix(value.signature(), salt), value.origins) },
    }
}
