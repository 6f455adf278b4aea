use crate::Random;

/// The most elements that any contender is asked to hold.
pub const MAX_ELEMENTS: u64 = 100_000_000;

/// The parameters of an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shape {
    /// The number of elements.
    pub n: u64,
    /// The count between removals, where the problem has one.
    pub k: Option<u64>,
}

/// What a workload's size stands for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Axis {
    /// The number of elements.
    #[default]
    N,
    /// The count between removals, at a fixed N.
    K,
    /// The length of the input.
    Bytes,
    /// Whatever the study's author calls so.
    Named(String),
}

impl Axis {
    /// `N`, `K`, `bytes`, or the author's word.
    pub fn name(&self) -> &str {
        match self {
            Self::N => "N",
            Self::K => "K",
            Self::Bytes => "bytes",
            Self::Named(name) => name,
        }
    }
}

/// How many different inputs a workload has at one size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Variety {
    /// The seed makes no difference.
    One,
    /// As many as the size, drawn with [`Random::stratified`].
    Stratified,
    /// More than a process can use.
    Endless,
}

/// A family of inputs, one or many per size.
#[derive(Debug)]
pub struct Workload<Input> {
    /// Lower case, with hyphens.
    pub name: &'static str,
    /// Its inputs, in a few words.
    pub summary: &'static str,
    /// What its size stands for.
    pub axis: Axis,
    /// How `make` uses its generator.
    pub variety: Variety,
    /// The smallest size that `make` takes.
    pub min_size: u64,
    /// The sizes of a default run.
    pub sizes: Vec<u64>,
    /// Makes an input of a size up to [`MAX_ELEMENTS`].
    pub make: fn(u32, &mut Random) -> Input,
}

/// 1-2-5 steps from 10 to the judge's `limit`, then sparser steps on to `end`.
pub fn sizes_up_to(limit: u64, end: u64) -> Vec<u64> {
    let dense = (1..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let sparse = [5_000, 20_000, 100_000, 300_000, 1_000_000];
    let beyond = sparse.into_iter().filter(|&size| limit < size && size <= end);
    dense.take_while(|&size| size < limit).chain([limit]).chain(beyond).collect()
}
