use rand::Rng;
use rand_pcg::Pcg64;

/// The source of random inputs: PCG XSL RR 128/64.
///
/// Seeding and range reduction are done here, because `rand` may change its own between versions
/// and a seed must mean the same input in every release.
#[derive(Debug)]
pub struct Random(Pcg64);

impl Random {
    /// The generator for the `index`-th input of a size.
    pub fn new(seed: u64, size: u64, index: u64) -> Self {
        let (state, stream) = (u128::from(seed) << 64 | u128::from(size), index.into());
        let mut mixer = Pcg64::new(state, stream);
        // Neighbouring states and streams start out correlated; their outputs make a better seed.
        mixer.advance(4);
        let mut wide = || u128::from(mixer.next_u64()) << 64 | u128::from(mixer.next_u64());
        Self(Pcg64::new(wide(), wide()))
    }

    /// A well-mixed seed for the `index`-th input of a size, for a generator of the user's own.
    #[doc(hidden)]
    pub fn input_seed(seed: u64, size: u64, index: u64) -> u64 {
        Self::new(seed, size, index).0.next_u64()
    }

    /// A number in `0..bound`, uniform to within 2<sup>-32</sup>.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }
}
