//! The timing loop: make a few inputs, read the clock, call, read the clock.

use std::time::Duration;

use super::clock::{Clock, Elapsed};
use super::recipe::Recipe;
use crate::benchmark::Calls;

/// Once a process starts to use wide vectors, an Ice Lake may run it four times as slowly for over a
/// millisecond, and the witness does not see that.
pub(crate) const SHORTEST_WARM_UP: Duration = Duration::from_micros(1500);

/// No clock's tick is this long, and few interrupts are shorter.
const INTERRUPT_NS: u64 = 2000;

pub(crate) struct Timer<'a> {
    calls: &'a mut dyn Calls,
    clock: &'a dyn Clock,
    recipe: Recipe,
    /// The branches that make the CPU forget.
    forgetting: u32,
    /// The index of the next input.
    next: u64,
    /// How many more calls get an input that the CPU does not know.
    unknown_inputs: u64,
    /// Telling the calls' page faults from those of making takes two system calls per stretch. So
    /// it is done only as long as there are any.
    expects_faults: bool,
}

/// Some stretches.
pub(crate) struct Sample {
    pub(crate) calls: u64,
    pub(crate) elapsed_ns: u64,
    /// The part of that which the clock itself takes.
    pub(crate) clock_ns: u64,
    pub(crate) page_faults: u64,
    /// With all that lies between the stretches.
    pub(crate) whole: Elapsed,
}

impl<'a> Timer<'a> {
    pub(crate) fn new(
        calls: &'a mut dyn Calls,
        clock: &'a dyn Clock,
        recipe: Recipe,
        forgetting: u32,
        first_index: u64,
    ) -> Self {
        let next = first_index;
        Self { calls, clock, recipe, forgetting, next, unknown_inputs: 0, expects_faults: true }
    }

    /// Takes at least that many stretches on other inputs. A call that is too long to warm up gets none.
    pub(crate) fn warm_up(&mut self, stretches: u64, first_index: u64) {
        // An input that came again and again would be learned too well for one forgetting to undo.
        let forgets_after = self.recipe.forgets_after.filter(|&calls| calls <= self.recipe.batch);
        let recipe = Recipe { forgets_after, ..self.recipe };
        let first_index = if recipe.reuses { self.next } else { first_index };
        let until = self.clock.wall() + SHORTEST_WARM_UP;
        let mut timer = Timer::new(self.calls, self.clock, recipe, self.forgetting, first_index);
        timer.sample(stretches);
        while stretches > 0 && self.clock.wall() < until {
            timer.sample(1);
        }
        // The sampler goes by its first stretch, which would seem long if it had to do this.
        if self.recipe.forgets_after > Some(self.recipe.batch) {
            self.forget_if_due();
        }
    }

    pub(crate) fn sample(&mut self, stretches: u64) -> Sample {
        let clock = self.clock;
        let mut elapsed_ns = 0;
        let mut clock_ns = 0;
        let mut page_faults = 0;
        let whole = clock.time(&mut || {
            for _ in 0..stretches {
                // Forgetting comes first, so that the inputs are as warm as in a plain loop.
                self.forget_if_due();
                self.load();
                let faults_before = self.page_faults();
                clock_ns += self.empty_stretch_ns();
                elapsed_ns += self.stretch_ns(self.recipe.passes);
                page_faults += self.page_faults().saturating_sub(faults_before);
            }
            // A block of countout's own that came to lie above an input would keep the allocator
            // from giving that memory back, and so spare the contender its page faults.
            if !self.recipe.reuses {
                self.calls.load(0..0, 0);
            }
        });
        if !self.expects_faults {
            page_faults = whole.page_faults;
        }
        self.expects_faults = whole.page_faults > 0;
        Sample { calls: stretches * self.recipe.calls(), elapsed_ns, clock_ns, page_faults, whole }
    }

    fn load(&mut self) {
        let batch = self.next..self.next + self.recipe.batch;
        if !self.recipe.reuses {
            self.next = batch.end;
        }
        self.calls.load(batch, self.recipe.passes);
    }

    fn page_faults(&self) -> u64 {
        if self.expects_faults { self.clock.counters().page_faults } else { 0 }
    }

    fn forget_if_due(&mut self) {
        let Some(different) = self.recipe.forgets_after else { return };
        if self.unknown_inputs < self.recipe.batch {
            self.clock.forget(self.forgetting);
            self.unknown_inputs = different;
        }
        self.unknown_inputs = self.unknown_inputs.saturating_sub(self.recipe.batch);
    }

    /// The first warms the way to the clock, and the second shows its cost, unless it met an interrupt.
    fn empty_stretch_ns(&mut self) -> u64 {
        let [first, second] = [(); 2].map(|()| self.stretch_ns(0));
        if second > first + INTERRUPT_NS { first } else { second }
    }

    /// It is not inlined, so that an empty stretch runs the very same instructions.
    #[inline(never)]
    fn stretch_ns(&mut self, passes: u64) -> u64 {
        let start = self.clock.wall();
        self.calls.run(passes);
        (self.clock.wall() - start).as_nanos() as u64
    }
}

impl Sample {
    pub(crate) fn call_ns(&self) -> f64 {
        self.elapsed_ns.saturating_sub(self.clock_ns) as f64 / self.calls as f64
    }
}
