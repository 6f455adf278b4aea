//! Every [`Problem`] is a [`Study`].

use std::io::{self, Read, Write};

use crate::{Complexity, ContenderInfo, InputError, Inputs, Kind, Numbers, Outline, Problem};
use crate::{Random, Shape, Study, Variety, WorkloadInfo};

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
            is_unprepared: false,
            rebuilt: None,
        });
        let floor = P::FLOOR.map(|floor| ContenderInfo {
            name: "floor".into(),
            kind: Kind::Floor,
            summary: floor.summary.into(),
            complexity: Complexity::LINEAR,
            steps: None,
            source: String::new(),
            is_unprepared: false,
            rebuilt: None,
        });
        let workloads = P::workloads().into_iter().map(|workload| WorkloadInfo {
            name: workload.name.into(),
            summary: workload.summary.into(),
            axis: workload.axis,
            random: workload.variety != Variety::One,
            min_size: workload.min_size,
            sizes: workload.sizes,
            ..WorkloadInfo::default()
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
            story: P::story(),
            handled: None,
            bytes_per_size: P::BYTES_PER_ELEMENT,
            keeps_answers: false,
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

    fn programs(&self) -> &'static [(&'static str, &'static str)] {
        P::PROGRAMS
    }

    fn limit_notes(&self) -> &'static [(&'static str, &'static str)] {
        P::LIMIT_NOTES
    }
}

struct Typed<P: Problem> {
    inputs: Vec<P::Input>,
}

impl<P: Problem> Typed<P> {
    fn boxed(inputs: Vec<P::Input>) -> Box<dyn Inputs> {
        Box::new(Self { inputs })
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
        P::CONTENDERS[contender].rough_ns(&self.inputs[0])
    }

    fn write_input(&self, input: usize, out: &mut dyn Write) -> io::Result<()> {
        P::write_input(&self.inputs[input], out)
    }

    fn write_expected(&self, input: usize, out: &mut dyn Write) -> io::Result<()> {
        P::write_answer(&P::reference(&self.inputs[input]), out)
    }

    fn solve(&self, contender: usize, out: &mut dyn Write) -> io::Result<()> {
        P::write_answer(&(P::CONTENDERS[contender].solve)(&self.inputs[0]), out)
    }
}
