//! Every [`Problem`] is a [`Study`].

use std::cell::OnceCell;
use std::hint::black_box;
use std::io::{self, Read, Write};

use crate::{Complexity, ContenderInfo, InputError, Inputs, Kind, Numbers, Outline, Problem};
use crate::{MAX_ELEMENTS, Random, Shape, StepCount, Story, Study, Trial, Watch, WorkloadInfo};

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
        Typed::<P>::boxed(indices.iter().map(input).collect())
    }

    fn read(&self, source: &mut dyn Read) -> Result<Box<dyn Inputs>, InputError> {
        let mut numbers = Numbers::new(source)?;
        let input = P::read(&mut numbers)?;
        numbers.finish()?;
        Ok(Typed::<P>::boxed(vec![input]))
    }

    fn samples(&self) -> &'static [&'static str] {
        P::SAMPLES
    }

    fn tiny_inputs(&self) -> Box<dyn Inputs> {
        Typed::<P>::boxed(P::tiny_inputs())
    }

    fn edge_cases(&self, n: u32, random: &mut Random) -> Box<dyn Inputs> {
        Typed::<P>::boxed(P::edge_cases(n, random))
    }

    fn bytes_per_element(&self) -> Option<u64> {
        P::BYTES_PER_ELEMENT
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

struct Typed<P: Problem> {
    inputs: Vec<P::Input>,
    expected: Vec<OnceCell<P::Answer>>,
}

impl<P: Problem> Typed<P> {
    fn boxed(inputs: Vec<P::Input>) -> Box<dyn Inputs> {
        Box::new(Self { expected: inputs.iter().map(|_| OnceCell::new()).collect(), inputs })
    }

    fn expected(&self, input: usize) -> &P::Answer {
        self.expected[input].get_or_init(|| P::reference(&self.inputs[input]))
    }
}

impl<P: Problem> Inputs for Typed<P> {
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
