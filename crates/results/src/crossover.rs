use crate::{Speedup, Summary};

/// Two measured sizes between which the lead changes hands. Any sizes between them are ties.
#[derive(Debug, Clone, Copy)]
pub struct Crossover<'a> {
    /// The old leader against the other, at its last clear win.
    pub before: Speedup<'a>,
    /// The new leader against the other, at its first clear win.
    pub after: Speedup<'a>,
}

impl<'a> Summary<'a> {
    /// Where the lead between two contenders changes on a workload.
    pub fn crossovers(&self, workload: &str, first: &str, second: &str) -> Vec<Crossover<'a>> {
        let wins: Vec<Speedup<'a>> = (self.series(workload, first).into_iter())
            .filter_map(|a| {
                let b = self.get(workload, second, a.size())?;
                let win = if a.time.value < b.time.value { a.over(b) } else { b.over(a) };
                (!win.is_tie() && !win.rests_on_repeated_input()).then_some(win)
            })
            .collect();
        let changes = wins.windows(2).filter(|pair| pair[0].of.name() != pair[1].of.name());
        changes.map(|pair| Crossover { before: pair[0], after: pair[1] }).collect()
    }

    /// For each size at which a contender is clearly beaten, the fastest solver against it.
    pub fn losses(&self, workload: &str, contender: &str) -> Vec<Speedup<'a>> {
        (self.series(workload, contender).into_iter())
            .filter_map(|loser| {
                let ranking = self.ranking(workload, loser.size()).into_iter();
                let mut wins = ranking.filter(|other| other.beats(loser)).map(|w| w.over(loser));
                wins.find(|win| !win.rests_on_repeated_input())
            })
            .collect()
    }
}
