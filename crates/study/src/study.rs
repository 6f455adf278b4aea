//! Problems with their types erased, so that one list can hold them all.

use std::cell::OnceCell;
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::time::Duration;

use crate::{Complexity, ContenderInfo, InputError, Kind, Numbers, Outline, Problem};
use crate::{MAX_ELEMENTS, Random, Shape, StepCount, Story, WorkloadInfo};

/// A problem of any type. Workloads and contenders go by their positions in the [`Outline`].
pub trait Study: Sync {
    /// The study's name.
    fn name(&self) -> &'static str;
    /// Its description.
    fn outline(&self) -> Outline;
    /// A workload's inputs of one size, with these indices in its pool.
    fn generate(&self, workload: usize, size: u32, seed: u64, indices: &[u64]) -> Box<dyn Inputs>;
    /// Reads one input in the judge's format.
    fn read(&self, source: &mut dyn Read) -> Result<Box<dyn Inputs>, InputError>;
    /// The judge's samples, as text.
    fn samples(&self) -> &'static [&'static str];
    /// Every input up to some small size, smallest first.
    fn tiny_inputs(&self) -> Box<dyn Inputs>;
    /// See [`Problem::edge_cases`].
    fn edge_cases(&self, n: u32, _random: &mut Random) -> Box<dyn Inputs> {
        self.generate(0, n, 0, &[])
    }
    /// See [`Problem::PROGRAMS`].
    fn programs(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
    /// See [`Problem::LIMIT_NOTES`].
    fn limit_notes(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
    /// See [`Problem::story`].
    fn story(&self) -> Option<Story> {
        None
    }
    /// Present for a study that has no limits, cost estimates or text format.
    #[doc(hidden)]
    fn own(&self) -> Option<Own> {
        None
    }
    /// The first inputs of a pool. Only an [`own`](Self::own) study takes sizes past 32 bits.
    #[doc(hidden)]
    fn pool(&self, workload: usize, size: u64, seed: u64, count: u64) -> Box<dyn Inputs + '_> {
        let size = u32::try_from(size).expect("a plan refuses larger sizes");
        self.generate(workload, size, seed, &Vec::from_iter(0..count))
    }
}

/// What measuring must know of a study of the user's own functions.
#[derive(Debug, Clone)]
pub struct Own {
    /// What the size is called.
    pub size_name: String,
    /// The predicted time of a call over which it is skipped, if not the usual one.
    pub longest_call: Option<Duration>,
    /// If so, the reference goes by the position after the last contender's.
    pub has_reference: bool,
    /// Whether two answers could differ.
    pub has_answers: bool,
}

/// Some inputs of one study.
pub trait Inputs {
    /// How many there are.
    fn count(&self) -> usize;
    /// One input's parameters.
    fn shape(&self, input: usize) -> Shape;
    /// Roughly how long a contender needs per input; infinite if it cannot hold one.
    fn rough_ns(&self, contender: usize) -> f64;
    /// Writes one input in the judge's format.
    fn write_input(&self, input: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Writes the reference answer to one input in the judge's format.
    fn write_expected(&self, input: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Writes a contender's answer to the first input in the judge's format.
    fn solve(&self, contender: usize, out: &mut dyn Write) -> io::Result<()>;
    /// Compares a solver's answer with the reference; `watch` sees the call and nothing else.
    fn try_out(&self, contender: usize, input: usize, counted: bool, watch: Watch<'_>) -> Trial;
    /// The work to time: that many passes of a contender or the floor over all the inputs.
    fn passes(&self, contender: usize) -> Box<dyn FnMut(u64) + '_>;
    /// As [`passes`](Self::passes), but only what is handed to the watch is timed.
    #[doc(hidden)]
    fn watched_passes(&self, contender: usize) -> Passes<'_> {
        let mut passes = self.passes(contender);
        Box::new(move |count, watch| watch(&mut || passes(count)))
    }
    /// Whether the inputs are made again for each of the contender's passes.
    #[doc(hidden)]
    fn is_remade_for(&self, _contender: usize) -> bool {
        false
    }
    /// Both answers of the last trial, if it went wrong; worded to follow the contender's name.
    #[doc(hidden)]
    fn disagreement(&self) -> Option<String> {
        None
    }
}

/// Makes that many passes over some inputs, in one or more watched stretches.
pub type Passes<'a> = Box<dyn FnMut(u64, Watch<'_>) + 'a>;

/// Runs the call that it is given, once, and may measure it.
pub type Watch<'a> = &'a mut dyn FnMut(&mut dyn FnMut());

/// How one call went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Trial {
    /// Whether the answer was the reference's.
    pub right: bool,
    /// The steps reported, if they were counted.
    pub steps: u64,
}

impl<P: Problem> Study for P {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn outline(&self) -> Outline {
        let solvers = P::CONTENDERS.iter().map(|contender| ContenderInfo {
            name: contender.about.name.into(),
            kind: contender.about.kind,
            summary: contender.about.summary.into(),
            complexity: contender.about.complexity,
            steps: contender.about.steps.map(String::from),
            source: contender.source.replace("\r\n", "\n"),
        });
        let floor = P::FLOOR.map(|floor| ContenderInfo {
            name: "floor".into(),
            kind: Kind::Floor,
            summary: floor.summary.into(),
            complexity: Complexity::LINEAR,
            steps: None,
            source: String::new(),
        });
        let workloads = P::workloads().into_iter().map(|workload| WorkloadInfo {
            name: workload.name.into(),
            summary: workload.summary.into(),
            axis: workload.axis,
            random: workload.random,
            min_size: workload.min_size,
            sizes: workload.sizes,
        });
        Outline {
            name: P::NAME.into(),
            statement: P::STATEMENT.into(),
            limits: P::limits(),
            contenders: solvers.chain(floor).collect(),
            default_contender: P::DEFAULT.into(),
            workloads: workloads.collect(),
            changes: P::changes(),
            claims: P::claims(),
        }
    }

    fn generate(&self, workload: usize, size: u32, seed: u64, indices: &[u64]) -> Box<dyn Inputs> {
        let make = P::workloads()[workload].make;
        let input = |&index| make(size, &mut Random::new(seed, size.into(), index));
        Pool::<P>::boxed(indices.iter().map(input).collect())
    }

    fn read(&self, source: &mut dyn Read) -> Result<Box<dyn Inputs>, InputError> {
        let mut numbers = Numbers::new(source)?;
        let input = P::read(&mut numbers)?;
        numbers.finish()?;
        Ok(Pool::<P>::boxed(vec![input]))
    }

    fn samples(&self) -> &'static [&'static str] {
        P::SAMPLES
    }

    fn tiny_inputs(&self) -> Box<dyn Inputs> {
        Pool::<P>::boxed(P::tiny_inputs())
    }

    fn edge_cases(&self, n: u32, random: &mut Random) -> Box<dyn Inputs> {
        Pool::<P>::boxed(P::edge_cases(n, random))
    }

    fn programs(&self) -> &'static [(&'static str, &'static str)] {
        P::PROGRAMS
    }

    fn limit_notes(&self) -> &'static [(&'static str, &'static str)] {
        P::LIMIT_NOTES
    }

    fn story(&self) -> Option<Story> {
        P::story()
    }
}

struct Pool<P: Problem> {
    inputs: Vec<P::Input>,
    expected: Vec<OnceCell<P::Answer>>,
}

impl<P: Problem> Pool<P> {
    fn boxed(inputs: Vec<P::Input>) -> Box<dyn Inputs> {
        Box::new(Self { expected: inputs.iter().map(|_| OnceCell::new()).collect(), inputs })
    }

    fn expected(&self, input: usize) -> &P::Answer {
        self.expected[input].get_or_init(|| P::reference(&self.inputs[input]))
    }
}

impl<P: Problem> Inputs for Pool<P> {
    fn count(&self) -> usize {
        self.inputs.len()
    }

    fn shape(&self, input: usize) -> Shape {
        P::shape(&self.inputs[input])
    }

    fn rough_ns(&self, contender: usize) -> f64 {
        let n = self.shape(0).n;
        match P::CONTENDERS.get(contender).map(|contender| &contender.about) {
            Some(about) if n > MAX_ELEMENTS && about.complexity != Complexity::CONSTANT => {
                f64::INFINITY
            }
            Some(about) => {
                self.inputs.iter().map(about.rough_ns).sum::<f64>() / self.count() as f64
            }
            None => 20.0 * n as f64,
        }
    }

    fn write_input(&self, input: usize, out: &mut dyn Write) -> io::Result<()> {
        P::write_input(&self.inputs[input], out)
    }

    fn write_expected(&self, input: usize, out: &mut dyn Write) -> io::Result<()> {
        P::write_answer(self.expected(input), out)
    }

    fn solve(&self, contender: usize, out: &mut dyn Write) -> io::Result<()> {
        P::write_answer(&(P::CONTENDERS[contender].solve)(&self.inputs[0]), out)
    }

    fn try_out(&self, contender: usize, index: usize, counted: bool, watch: Watch<'_>) -> Trial {
        let (contender, input) = (&P::CONTENDERS[contender], &self.inputs[index]);
        let (mut answer, mut steps) = (None, StepCount::default());
        watch(&mut || {
            answer = Some(match counted {
                true => (contender.count)(input, &mut steps),
                false => (contender.solve)(input),
            });
        });
        Trial { right: answer.as_ref() == Some(self.expected(index)), steps: steps.0 }
    }

    fn passes(&self, contender: usize) -> Box<dyn FnMut(u64) + '_> {
        if let Some(floor) = P::FLOOR.filter(|_| contender == P::CONTENDERS.len()) {
            let mut work = (floor.prepare)(self.shape(0).n as u32);
            return Box::new(move |passes| (0..passes * self.count() as u64).for_each(|_| work()));
        }
        let solve = P::CONTENDERS[contender].solve;
        Box::new(move |passes| {
            for _ in 0..passes {
                for input in &self.inputs {
                    black_box(solve(black_box(input)));
                }
            }
        })
    }
}
