//! AVX2 and BMI2. All of the crate's `unsafe` is here.

use std::arch::x86_64::*;

use super::lanes::{Kernel, Lanes, Node16, Node32};
use super::portable::Portable;

/// Only `variants` makes one, so holding it proves that the CPU has the features used below.
#[derive(Debug, Clone, Copy)]
pub(super) struct Avx2 {
    fast_pdep: bool,
}

/// Only `Avx2::run` makes one, so it carries the same proof.
#[derive(Clone, Copy)]
struct Avx2Lanes<const PDEP: bool>(());

impl Avx2 {
    /// None if the CPU lacks the features; else without `pdep`, then with it where it is fast.
    pub(super) fn variants() -> impl Iterator<Item = Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let usable = move |variant: &Self| present && !(variant.fast_pdep && pdep_is_microcoded());
        [false, true].map(|fast_pdep| Self { fast_pdep }).into_iter().filter(usable)
    }

    pub(super) fn name(self) -> &'static str {
        if self.fast_pdep { "avx2" } else { "avx2-no-pdep" }
    }

    #[inline(always)]
    pub(super) fn run(self, kernel: impl Kernel) -> Vec<u32> {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_features<const PDEP: bool>(kernel: impl Kernel) -> Vec<u32> {
            kernel.run(Avx2Lanes::<PDEP>(()))
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe {
            if self.fast_pdep {
                with_features::<true>(kernel)
            } else {
                with_features::<false>(kernel)
            }
        }
    }
}

/// AMD before Zen 3 (family 0x19), and Hygon, run `pdep` in microcode, a bit at a time.
fn pdep_is_microcoded() -> bool {
    #[allow(unused_unsafe, reason = "it is safe from Rust 1.94 on")]
    // SAFETY: every x86-64 CPU has these two leaves.
    let (vendor, signature) = unsafe { (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax) };
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
}

impl<const PDEP: bool> Lanes for Avx2Lanes<PDEP> {
    #[inline(always)]
    fn take16(self, node: &mut Node16, key: i16) -> (u32, i16) {
        // SAFETY: `self` proves the features. The node is two aligned vectors, borrowed uniquely.
        unsafe {
            let [low, high] = (&raw const *node).cast::<[__m256i; 2]>().read();
            let key = _mm256_set1_epi16(key);
            let above = [_mm256_cmpgt_epi16(low, key), _mm256_cmpgt_epi16(high, key)];
            // Packing scrambles the lanes, which a count does not mind.
            let mask = _mm256_movemask_epi8(_mm256_packs_epi16(above[0], above[1]));
            let lane = mask.count_ones();
            let count = node.0[lane as usize];
            let taken = [_mm256_add_epi16(low, above[0]), _mm256_add_epi16(high, above[1])];
            (&raw mut *node).cast::<[__m256i; 2]>().write(taken);
            (lane, count)
        }
    }

    #[inline(always)]
    fn take16_from_half(self, node: &mut Node16, key: i16) -> (u32, i16) {
        // SAFETY: `self` proves the features. The node is two aligned vectors, borrowed uniquely.
        unsafe {
            let counts = (&raw const *node).cast::<__m256i>().add(1).read();
            let above = _mm256_cmpgt_epi16(counts, _mm256_set1_epi16(key));
            let lane = 16 + _mm256_movemask_epi8(above).count_ones() / 2;
            let count = node.0[lane as usize];
            (&raw mut *node).cast::<__m256i>().add(1).write(_mm256_add_epi16(counts, above));
            (lane, count)
        }
    }

    #[inline(always)]
    fn take32(self, node: &mut Node32, key: i32) -> (u32, i32) {
        // SAFETY: `self` proves the features. The node is two aligned vectors, borrowed uniquely.
        unsafe {
            let [low, high] = (&raw const *node).cast::<[__m256i; 2]>().read();
            let key = _mm256_set1_epi32(key);
            let above = [_mm256_cmpgt_epi32(low, key), _mm256_cmpgt_epi32(high, key)];
            let mask = _mm256_movemask_epi8(_mm256_packs_epi32(above[0], above[1]));
            let lane = mask.count_ones() / 2;
            let count = node.0[lane as usize];
            let taken = [_mm256_add_epi32(low, above[0]), _mm256_add_epi32(high, above[1])];
            (&raw mut *node).cast::<[__m256i; 2]>().write(taken);
            (lane, count)
        }
    }

    #[inline(always)]
    fn take_bit(self, word: &mut u64, rank: u32) -> u32 {
        if !PDEP {
            return Portable.take_bit(word, rank);
        }
        // SAFETY: `self` proves that the CPU has BMI2.
        let bit = unsafe { _pdep_u64(1 << (rank % 64), *word) };
        *word ^= bit;
        bit.trailing_zeros()
    }

    #[inline(always)]
    fn prefetch<T: Clone>(self, slice: &[T], index: usize) {
        // SAFETY: a prefetch never faults, whatever the address, and x86-64 always has SSE.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(slice.as_ptr().wrapping_add(index).cast()) }
    }
}
