use rand::Rng;
use rand_pcg::Pcg64;

/// The indices of a size's inputs come in blocks of this many. Checking has the first block, and
/// each round has its own.
pub const BLOCK: u64 = 1 << 32;
/// Steps of this share of a range spread any few draws evenly over it.
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

/// The source of random inputs: PCG XSL RR 128/64.
///
/// Seeding and range reduction are done here, because `rand` may change its own between versions
/// and a seed must mean the same input in every release.
#[derive(Debug)]
pub struct Random {
    generator: Pcg64,
    seed: u64,
    size: u64,
    index: u64,
}

/// The seeds that a user's closure makes the queries of one size from.
#[derive(Debug, Clone, Copy)]
pub struct QuerySeeds(u64);

impl QuerySeeds {
    /// Those of a run with this seed.
    pub fn new(seed: u64, size: u64) -> Self {
        Self(Random::new(seed, size, 0).any())
    }

    /// SplitMix64's output. Seeding a generator for each query would take longer than most queries
    /// do, and give other programs that time to push the structure out of a shared cache.
    #[inline]
    pub fn get(self, index: u64) -> u64 {
        let mut bits = self.0.wrapping_add(index).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }
}

impl Random {
    /// The generator for the `index`-th input of a size.
    pub fn new(seed: u64, size: u64, index: u64) -> Self {
        let state = u128::from(seed) << 64 | u128::from(size);
        let stream = index.into();
        let mut mixer = Pcg64::new(state, stream);
        // Neighbouring states and streams start out correlated; their outputs make a better seed.
        mixer.advance(4);
        let mut wide = || u128::from(mixer.next_u64()) << 64 | u128::from(mixer.next_u64());
        Self { generator: Pcg64::new(wide(), wide()), seed, size, index }
    }

    /// Any number. The first is the seed that a user's closure makes the input from.
    pub fn any(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// A number in `0..bound`, uniform to within 2<sup>-32</sup>.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.any()) * u128::from(bound)) >> 64) as u32
    }

    /// As [`below`](Self::below), for an input that is this one number. The inputs 2i and 2i + 1
    /// mirror each other, so every pair has the exact mean. Successive pairs spread evenly, and
    /// below an even bound no number comes again before all have come.
    pub fn stratified(&self, bound: u32) -> u32 {
        // The middle of an odd range would mirror itself, so there the pairs go through it twice.
        let pairs = if bound.is_multiple_of(2) { bound / 2 } else { bound };
        let mut of_block = Self::new(self.seed, self.size, self.index / BLOCK * BLOCK);
        let start = of_block.below(pairs);
        let lower_side = of_block.below(2);
        let pair = self.index % BLOCK / 2;
        let drawn = ((u64::from(start) + pair * stride(pairs)) % u64::from(pairs)) as u32;
        if self.index % 2 == u64::from(lower_side) { drawn } else { bound - 1 - drawn }
    }
}

/// A step near the golden section that visits every number below `count`.
fn stride(count: u32) -> u64 {
    let shares_a_factor = |step: u32| {
        let mut a = count;
        let mut b = step;
        while b > 0 {
            (a, b) = (b, a % b);
        }
        a > 1
    };
    let mut step = (f64::from(count) * GOLDEN_SECTION).round() as u32;
    while shares_a_factor(step) {
        step += 1;
    }
    step.into()
}

#[test]
fn strata_have_the_exact_mean_and_cover_the_range() {
    for (seed, bound) in (0..20).flat_map(|seed| [1, 2, 7, 10, 1000, 1024].map(|n| (seed, n))) {
        let draw = |index| Random::new(seed, bound.into(), index).stratified(bound);
        let cycle = if bound % 2 == 0 { bound } else { 2 * bound };
        let mut drawn = Vec::from_iter((0..cycle).map(|i| draw(3 * BLOCK + u64::from(i))));
        assert!(drawn.chunks(2).all(|pair| pair[0] + pair[1] == bound - 1));
        drawn.sort_unstable();
        assert!(drawn.into_iter().eq((0..cycle).map(|i| i * bound / cycle)), "{bound}");
    }
    let firsts = (0..16).map(|block| Random::new(1, 1024, block * BLOCK).stratified(1024));
    assert!(std::collections::BTreeSet::from_iter(firsts).len() > 12, "rounds differ");
}
