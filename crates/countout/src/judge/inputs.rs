//! The inputs that a program is judged on.

use std::collections::HashSet;

use anyhow::Result;
use countout_study::{Axis, Inputs, Random, Study, WorkloadInfo, gen_line};

/// Of more tiny inputs than this, half are the smallest, and half are spread over the rest.
const MOST_TINY_INPUTS: usize = 50;
/// How many edge cases go to the smallest sizes that the tiny inputs leave out.
const DENSE_INPUTS: usize = 110;
/// A power of two and its neighbours, at which every kind of edge case is tried.
const THOROUGH_SIZES: [u64; 3] = [63, 64, 65];
const KINDS_PER_ROUND_NUMBER: usize = 2;
const RANDOM_INPUTS: usize = 36;

pub(crate) struct Test {
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) n: u64,
    pub(crate) made_by: Option<String>,
    /// Its family and its size there. Samples and tiny inputs have none.
    pub(crate) origin: Option<(Family, u64)>,
}

/// Inputs that are alike but for their size.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Workload(usize),
    EdgeCase { kind: usize, draw: u64 },
}

pub(crate) struct Maker<'a> {
    pub(crate) study: &'a dyn Study,
    pub(crate) workloads: &'a [WorkloadInfo],
    pub(crate) max_n: u64,
    pub(crate) seed: u64,
}

impl Test {
    fn new(inputs: &dyn Inputs, index: usize) -> Result<Self> {
        let mut input = Vec::new();
        let mut expected = Vec::new();
        inputs.write_input(index, &mut input)?;
        inputs.write_expected(index, &mut expected)?;
        let input = String::from_utf8(input)?;
        let expected = String::from_utf8(expected)?;
        Ok(Self { input, expected, n: inputs.shape(index).n, made_by: None, origin: None })
    }
}

impl Maker<'_> {
    /// `None` if the family has no input of that size.
    pub(crate) fn make(&self, family: Family, size: u64) -> Result<Option<Test>> {
        let test = match family {
            Family::Workload(workload) => {
                let WorkloadInfo { name, min_size, .. } = &self.workloads[workload];
                if size < *min_size {
                    return Ok(None);
                }
                let inputs = self.study.generate(workload, size as u32, self.seed, &[0]);
                let made_by = Some(gen_line(self.study.name(), name, size, self.seed, 0));
                Test { made_by, ..Test::new(&*inputs, 0)? }
            }
            Family::EdgeCase { kind, draw } => {
                let inputs = self.edge_cases(size, draw);
                let Some(kind) = kind.checked_rem(inputs.count()) else { return Ok(None) };
                Test::new(&*inputs, kind)?
            }
        };
        Ok(Some(Test { origin: Some((family, size)), ..test }))
    }

    /// Every workload at each of its sizes up to the limit, smallest first.
    pub(crate) fn timed(&self) -> Result<Vec<Test>> {
        let mut cases = Vec::new();
        for (workload, info) in self.workloads.iter().enumerate() {
            let limit = if info.axis == Axis::N { Some(&self.max_n) } else { None };
            let sizes = info.sizes.iter().chain(limit).filter(|&&size| size <= self.max_n);
            cases.extend(sizes.map(|&size| (size, workload)));
        }
        cases.sort_unstable();
        cases.dedup();
        let make = |(size, workload)| self.make(Family::Workload(workload), size).transpose();
        cases.into_iter().filter_map(make).collect()
    }

    /// Every input whose answer is checked, smallest first and none twice.
    pub(crate) fn checked(&self) -> Result<Vec<Test>> {
        let mut tests = Distinct::default();
        let tiny = self.study.tiny_inputs();
        let smallest = tiny.count().min(MOST_TINY_INPUTS / 2);
        let stride = (tiny.count() - smallest).div_ceil(MOST_TINY_INPUTS / 2).max(1);
        for index in (0..smallest).chain((smallest..tiny.count()).step_by(stride)) {
            tests.add(Some(Test::new(&*tiny, index)?));
        }
        for sample in self.study.samples() {
            tests.add(Some(Test::new(&*self.study.read(&mut sample.as_bytes())?, 0)?));
        }
        self.timed()?.into_iter().for_each(|test| tests.add(Some(test)));

        let enough = tests.all.len() + DENSE_INPUTS;
        for n in 1..=self.max_n.min(enough as u64) {
            if tests.all.len() < enough {
                self.add_every_kind(&mut tests, n)?;
            }
        }
        let sizes = THOROUGH_SIZES.into_iter().chain([self.max_n.saturating_sub(1), self.max_n]);
        for n in sizes.filter(|n| (1..=self.max_n).contains(n)) {
            self.add_every_kind(&mut tests, n)?;
        }
        let rounds = self.round_numbers().into_iter().flat_map(|n| [n; KINDS_PER_ROUND_NUMBER]);
        let mut random = Random::new(self.seed, 0, 0);
        let any = std::iter::repeat_with(|| self.size_of_any_scale(&mut random));
        for (kind, n) in rounds.chain(any.take(RANDOM_INPUTS)).enumerate() {
            tests.add(self.make(Family::EdgeCase { kind, draw: kind as u64 }, n)?);
        }
        tests.all.sort_by_key(|test| (test.n, test.input.len()));
        Ok(tests.all)
    }

    fn edge_cases(&self, n: u64, draw: u64) -> Box<dyn Inputs> {
        self.study.edge_cases(n as u32, &mut Random::new(self.seed, n, draw))
    }

    fn add_every_kind(&self, tests: &mut Distinct, n: u64) -> Result<()> {
        for kind in 0..self.edge_cases(n, 0).count() {
            tests.add(self.make(Family::EdgeCase { kind, draw: 0 }, n)?);
        }
        Ok(())
    }

    /// Powers of two and of ten, and their neighbours.
    fn round_numbers(&self) -> Vec<u64> {
        let powers = [2u64, 10].into_iter().flat_map(|base| {
            (1..=self.max_n.max(1).ilog(base)).map(move |exponent| base.pow(exponent))
        });
        powers.flat_map(|power| power - 1..=power + 1).filter(|&n| n <= self.max_n).collect()
    }

    /// Halves the limit a random number of times, and draws from the upper half of what is left.
    fn size_of_any_scale(&self, random: &mut Random) -> u64 {
        let most = (self.max_n >> random.below((self.max_n / 8).max(2).ilog2())).max(1);
        most - u64::from(random.below(most.div_ceil(2) as u32))
    }
}

#[derive(Default)]
struct Distinct {
    all: Vec<Test>,
    seen: HashSet<String>,
}

impl Distinct {
    fn add(&mut self, test: Option<Test>) {
        self.all.extend(test.filter(|test| self.seen.insert(test.input.clone())));
    }
}
