use crate::estimate::quantile;
use crate::{Estimate, Summary};

/// How far one contender, measured twice in a run, lies from itself.
#[derive(Debug, Clone, Copy)]
pub struct Noise<'a> {
    /// The contender.
    pub contender: &'a str,
    /// The points measured twice.
    pub pairs: usize,
    /// The median gap, as a share.
    pub median: f64,
    /// The gap that nine pairs in ten stay within.
    pub nine_in_ten: f64,
}

impl<'a> Summary<'a> {
    /// The run's noise floor, if it has twins.
    pub fn noise(&self) -> Option<Noise<'a>> {
        let gaps: Vec<f64> = (self.run.twins.iter())
            .filter_map(|twin| {
                Some(Estimate::from_rounds(&twin.round_bests())?.gap(self.point(&twin.name)?.time))
            })
            .collect();
        Some(Noise {
            contender: &self.run.twins.first()?.name.contender,
            pairs: gaps.len(),
            median: quantile(&gaps, 0.5)?,
            nine_in_ten: quantile(&gaps, 0.9)?,
        })
    }

    /// The median half-width of the times' bands.
    pub fn median_half_width(&self) -> Option<f64> {
        quantile(&self.all().map(|measured| measured.time.half_width()).collect::<Vec<f64>>(), 0.5)
    }
}
