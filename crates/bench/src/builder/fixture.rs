//! A `Bench`'s workload at one size, as checking and timing take it.

use std::fmt::Debug;

use countout_study::{Shape, StepCount};

use super::sameness::are_equal;
use super::stated::{Count, StatedContender};
use super::supply::Supply;
use crate::benchmark::{Calls, Fixture, Survey, Watch};

/// A smaller input may well have only one query.
const SMALLEST_VARIED_SIZE: u64 = 16;

pub(super) struct AtSize<'s, 'a, I, A, Q> {
    pub(super) supply: Supply<'s, I, A, Q>,
    /// With any reference after them.
    pub(super) contenders: Vec<&'s StatedContender<'a, I, A, Q>>,
    pub(super) count: Option<&'s Count<'a, I>>,
    pub(super) has_queries: bool,
}

impl<I, A: Debug + PartialEq, Q: Debug + PartialEq> Fixture for AtSize<'_, '_, I, A, Q> {
    fn survey(&self, inputs: u64, announce: &mut dyn FnMut(u64)) -> Result<Survey, String> {
        if self.has_queries {
            self.survey_queries(inputs, announce)
        } else {
            self.survey_inputs(inputs, announce)
        }
    }

    fn calls(&self, contender: usize) -> Box<dyn Calls + '_> {
        self.contenders[contender].code.calls(&self.supply, contender)
    }

    fn empty_calls(&self) -> Box<dyn Calls + '_> {
        super::closure::without_input(|| ())
    }

    fn steps(&self, contender: usize, index: u64, watch: Watch<'_>) -> Result<Option<u64>, String> {
        let supply = &self.supply;
        let Some((_, counter)) = &self.contenders[contender].steps else { return Ok(None) };
        if supply.is_build {
            return Ok(None);
        }
        let own_input;
        let input = if self.has_queries {
            supply.queried()
        } else {
            own_input = supply.input(index);
            &own_input
        };
        let query = supply.query(input, index);
        let mut steps = StepCount(0);
        let mut answer = None;
        watch(&mut || answer = Some(counter(input, &query, &mut steps)));
        match supply.ledger.enter(contender, index, answer.expect("`watch` makes the call")) {
            Ok(()) => Ok(Some(steps.0)),
            Err(wrong) => Err(format!("counts its steps with code that {wrong}")),
        }
    }

    fn digests(&self) -> Vec<u64> {
        self.supply.ledger.digests(self.supply.size)
    }

    fn first_answer(&self) -> Option<String> {
        self.supply.ledger.first_answer()
    }
}

impl<I, A, Q: Debug + PartialEq> AtSize<'_, '_, I, A, Q> {
    fn survey_inputs(&self, inputs: u64, announce: &mut dyn FnMut(u64)) -> Result<Survey, String> {
        let first = self.supply.input(0);
        let shape = self.supply.shape(&first);
        let mut differ = None;
        let count = |input: &I| self.count.map_or(0, |count| count(input)) as f64;
        let mut handled = count(&first);
        let mut total_k = u128::from(shape.k.unwrap_or(0));
        for index in 1..inputs {
            announce(index);
            let input = self.supply.input(index);
            handled += count(&input);
            total_k += u128::from(self.supply.shape(&input).k.unwrap_or(0));
            differ = differ.max(are_equal(&first, &input).map(|are_equal| !are_equal));
        }
        if self.count.is_some() && handled == 0.0 {
            return Err(
                "gave one that .bytes or .items counts as 0, so it has no throughput".into()
            );
        }
        let mean_k = (total_k + u128::from(inputs / 2)) / u128::from(inputs);
        Ok(Survey {
            shape: Shape { n: shape.n, k: shape.k.map(|_| mean_k as u64) },
            handled: self.count.map(|_| handled / inputs as f64),
            differ,
        })
    }

    fn survey_queries(
        &self,
        queries: u64,
        announce: &mut dyn FnMut(u64),
    ) -> Result<Survey, String> {
        let input = self.supply.queried();
        // A NaN is not equal to itself, but prints alike.
        let are_alike = |a: &Q, b: &Q| a == b || format!("{a:?}") == format!("{b:?}");
        let first = self.supply.query(input, 0);
        let mut differ = false;
        for index in 0..queries {
            announce(index);
            let [query, again] = [(); 2].map(|()| self.supply.query(input, index));
            if !are_alike(&query, &again) {
                return Err(format!(
                    "gave {query:?} and then {again:?} for one seed, so the contenders would not get \
                     the same queries. Make each query from its seed alone"
                ));
            }
            differ = differ || !are_alike(&query, &first);
        }
        if !differ && self.supply.size.min(queries) >= SMALLEST_VARIED_SIZE {
            return Err(format!(
                "gave the same query for every seed, which the CPU would learn: {first:?}"
            ));
        }
        Ok(Survey { shape: self.supply.shape(input), handled: Some(1.0), differ: Some(differ) })
    }
}
