//! What a series' sizes and calls stand for, and the words for them.

use countout_study::{Axis, Handled, WorkloadInfo};

use super::{Quantity, Series};
use crate::lists::list_of;
use crate::text::listed;
use crate::units::{Unit, grouped, whole_bytes};

/// The smallest memory that some data fits in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MemoryLevel {
    Cache(u32),
    Main,
}

impl MemoryLevel {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Cache(level) => format!("L{level}"),
            Self::Main => "main memory".into(),
        }
    }
}

impl<'a> Series<'a> {
    /// The parameter or the set that its workload belongs to, or else that workload.
    pub(crate) fn group(&self) -> &'a str {
        self.workload.group()
    }

    /// The value of the second parameter.
    pub(crate) fn parameter(&self) -> Option<f64> {
        Some(self.workload.parameter.as_ref()?.1)
    }

    /// `a.txt (5,000 bytes, CRC-32 0123abcd)`, if its workload is a named input.
    pub(crate) fn input(&self) -> Option<String> {
        let WorkloadInfo { name, sizes, fixed: Some(input), builds_for: None, .. } = self.workload
        else {
            return None;
        };
        Some(format!("{name} ({}, CRC-32 {:08x})", whole_bytes(*sizes.first()?), input.crc32))
    }

    /// What the study says that a call handles.
    pub(crate) fn handled(&self) -> Option<Handled> {
        if self.workload.is_build() { None } else { self.outline?.handled }
    }

    pub(crate) fn has_queries(&self) -> bool {
        self.handled() == Some(Handled::Queries)
    }

    /// Whether its throughput is one of bytes.
    pub(crate) fn counts_bytes(&self) -> bool {
        self.handled().map_or(self.workload.axis == Axis::Bytes, |what| what == Handled::Bytes)
    }

    /// What a figure per element is per, and a throughput counts.
    pub(crate) fn element(&self) -> &'static str {
        match self.handled() {
            Some(Handled::Items) => "item",
            Some(Handled::Queries) => "query",
            _ if self.counts_bytes() => "byte",
            _ => "element",
        }
    }

    /// Its plural.
    pub(crate) fn elements(&self) -> String {
        if self.has_queries() { "queries".into() } else { format!("{}s", self.element()) }
    }

    pub(crate) fn unit(&self, quantity: Quantity) -> Unit {
        match quantity.unit() {
            Unit::Rate if self.counts_bytes() => Unit::ByteRate,
            unit => unit,
        }
    }

    /// `N`, `K`, `bytes`, or the user's own word.
    pub(crate) fn size_name(&self) -> &'a str {
        self.workload.axis.name()
    }

    pub(crate) fn bytes_per_size(&self) -> Option<u64> {
        self.outline?.bytes_per_size_on(self.workload)
    }

    /// `None` unless both the data's size and the caches are known. Data as large as a cache shares
    /// it with all else, and so does not fit.
    pub(crate) fn level(&self, size: u64) -> Option<MemoryLevel> {
        let bytes = size.saturating_mul(self.bytes_per_size()?);
        let caches = &self.source.provenance.machine.caches;
        caches.first()?;
        Some(
            caches
                .iter()
                .find(|cache| bytes < cache.bytes)
                .map_or(MemoryLevel::Main, |cache| MemoryLevel::Cache(cache.level)),
        )
    }

    /// `1,000` or `4 KiB`.
    pub(crate) fn size(&self, size: u64) -> String {
        if self.workload.axis == Axis::Bytes { whole_bytes(size) } else { grouped(size) }
    }

    /// `N = 1,000` or `4 KiB`.
    pub(crate) fn place(&self, size: u64) -> String {
        self.places([size])
    }

    /// `from N = 10 to 1,000`, or `at N = 10`.
    pub(crate) fn span(&self, from: u64, to: u64) -> String {
        if from == to {
            format!("at {}", self.place(from))
        } else {
            format!("from {} to {}", self.place(from), self.size(to))
        }
    }

    /// `N = 10 and 20`.
    pub(crate) fn places(&self, sizes: impl IntoIterator<Item = u64>) -> String {
        let sizes = listed(&list_of(sizes.into_iter().map(|size| self.size(size))));
        match &self.workload.axis {
            Axis::Bytes => sizes,
            axis => format!("{} = {sizes}", axis.name()),
        }
    }
}
