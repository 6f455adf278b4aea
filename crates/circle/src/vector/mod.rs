//! The choice between instruction sets.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod lanes;
mod portable;

use std::sync::OnceLock;

pub(crate) use lanes::{Kernel, Lanes, Node16, Node32};

/// An instruction set that this CPU has.
#[derive(Debug, Clone, Copy)]
pub struct Path(Choice);

#[derive(Debug, Clone, Copy)]
enum Choice {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Path {
    /// Every path that this CPU can run, from the portable one to the fastest.
    pub fn available() -> Vec<Self> {
        let paths = [Self(Choice::Portable)].into_iter();
        #[cfg(target_arch = "x86_64")]
        let paths = paths.chain(avx2::Avx2::variants().map(|avx2| Self(Choice::Avx2(avx2))));
        paths.collect()
    }

    /// The path of this [name](Self::name), if this CPU can run it.
    pub fn named(name: &str) -> Option<Self> {
        Self::available().into_iter().find(|path| path.name() == name)
    }

    /// The portable path if `COUNTOUT_PORTABLE` is set and not empty or `0`. Otherwise the one
    /// that `COUNTOUT_VECTOR_PATH` names, if this CPU can run it, or else the fastest.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Path> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let forced = std::env::var_os("COUNTOUT_PORTABLE");
            let forced = forced.is_some_and(|value| !value.is_empty() && value != "0");
            let name = std::env::var("COUNTOUT_VECTOR_PATH").unwrap_or_default();
            let wanted = Self::named(name.trim()).or_else(|| Self::available().pop());
            wanted.filter(|_| !forced).unwrap_or(Self(Choice::Portable))
        })
    }

    /// `portable`, `avx2`, or `avx2-no-pdep` on CPUs whose `pdep` is slow.
    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(avx2) => avx2.name(),
        }
    }

    #[inline(always)]
    pub(crate) fn run(self, kernel: impl Kernel) -> Vec<u32> {
        match self.0 {
            Choice::Portable => kernel.run(portable::Portable),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(avx2) => avx2.run(kernel),
        }
    }
}
