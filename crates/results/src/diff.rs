use std::collections::BTreeMap;

use crate::estimate::quantile;
use crate::{Estimate, Speedup, Summary};

/// Two runs of one study, side by side.
#[derive(Debug)]
pub struct Diff {
    /// Provenance that differs: label, old, new.
    pub provenance: Vec<(&'static str, String, String)>,
    /// The times that both have; `None` across machines or methods, where they mean nothing.
    pub times: Option<Vec<Pair>>,
    /// The speedups that both have.
    pub speedups: Vec<Pair>,
    /// How many points only the old run measured.
    pub only_old: usize,
    /// How many points only the new run measured.
    pub only_new: usize,
}

/// One figure in two runs.
#[derive(Debug, Clone)]
pub struct Pair {
    /// `study/workload/contender/size`, and the baseline for a speedup.
    pub label: String,
    /// The old figure.
    pub old: Estimate,
    /// The new one.
    pub new: Estimate,
}

/// How well two runs agree. All but `count` and `moved` are shares.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Agreement {
    /// The figures compared.
    pub count: usize,
    /// Those whose two figures do not tie.
    pub moved: usize,
    /// New figures inside the old bands.
    pub new_in_old: f64,
    /// Old figures inside the new bands.
    pub old_in_new: f64,
    /// The median half-width of the old bands, and of the new.
    pub half_widths: [f64; 2],
    /// The change that nine figures in ten stay within.
    pub nine_in_ten: f64,
}

impl Pair {
    /// The new figure divided by the old, with its band.
    pub fn ratio(&self) -> Estimate {
        self.old.speedup_over(self.new)
    }

    /// Whether the two figures do not tie.
    pub fn moved(&self) -> bool {
        !self.old.ties_with(self.new)
    }
}

impl Diff {
    /// Compares what both runs measured.
    pub fn new(old: &Summary<'_>, new: &Summary<'_>) -> Self {
        let study = &new.run.study.name;
        let fields = old.run.provenance.fields().into_iter().zip(new.run.provenance.fields());
        let differing = fields.filter(|(old, new)| old != new);

        let times: Vec<Pair> = (old.all())
            .filter_map(|old| {
                let label = format!("{study}/{}", old.point.name);
                Some(Pair { label, old: old.time, new: new.point(&old.point.name)?.time })
            })
            .collect();
        let labelled = |s: Speedup<'_>| {
            (format!("{study}/{} over {}", s.of.point.name, s.over.name()), s.ratio())
        };
        let new_speedups: BTreeMap<String, Estimate> =
            new.speedups().into_iter().map(labelled).collect();
        let same_method = old.run.method == new.run.method;
        let old_speedups = if same_method { old.speedups() } else { Vec::new() };
        let speedups = (old_speedups.into_iter().map(labelled))
            .filter_map(|(label, old)| Some(Pair { new: *new_speedups.get(&label)?, old, label }))
            .collect();

        let same_machine = old.run.provenance.machine.same_hardware(&new.run.provenance.machine);
        Self {
            provenance: differing.map(|((label, old), (_, new))| (label, old, new)).collect(),
            only_old: old.all().count() - times.len(),
            only_new: new.all().count() - times.len(),
            times: (same_machine && same_method).then_some(times),
            speedups,
        }
    }
}

impl Agreement {
    /// `None` if there are no pairs.
    pub fn of(pairs: &[Pair]) -> Option<Self> {
        let count = |test: fn(&Pair) -> bool| pairs.iter().filter(|pair| test(pair)).count();
        let at = |share, of: fn(&Pair) -> f64| {
            quantile(&pairs.iter().map(of).collect::<Vec<f64>>(), share)
        };
        Some(Self {
            count: pairs.len(),
            moved: count(Pair::moved),
            new_in_old: count(|pair| pair.old.holds(pair.new.value)) as f64 / pairs.len() as f64,
            old_in_new: count(|pair| pair.new.holds(pair.old.value)) as f64 / pairs.len() as f64,
            half_widths: [
                at(0.5, |pair| pair.old.half_width())?,
                at(0.5, |pair| pair.new.half_width())?,
            ],
            nine_in_ten: at(0.9, |pair| pair.old.gap(pair.new))?,
        })
    }
}
