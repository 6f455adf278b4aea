//! What a series' sizes and calls stand for, and the words for them.

use countout_results::Point;
use countout_study::{Facets, Handled, Role};

use super::{Quantity, Series};
use crate::text::listed;
use crate::units::{Unit, grouped, whole_bytes};

impl<'a> Series<'a> {
    fn facets(&self) -> Option<&'a Facets> {
        self.run.map(|run| &run.facets)
    }

    /// The parameter or the set that its workload belongs to, or else that workload.
    pub(crate) fn group(&self) -> &'a str {
        let name = &self.workload.name;
        self.facets().map_or(name, |facets| facets.group(name))
    }

    /// The value of the second parameter.
    pub(crate) fn parameter(&self) -> Option<f64> {
        match self.facets()?.roles.get(&self.workload.name)? {
            Role::Value { value, .. } => Some(*value),
            _ => None,
        }
    }

    /// `a.txt (5,000 bytes, CRC-32 0123abcd)`, if its workload is a named input.
    pub(crate) fn input(&self) -> Option<String> {
        let name = &self.workload.name;
        let Role::Fixed { crc32, .. } = self.facets()?.roles.get(name)? else { return None };
        Some(format!("{name} ({}, CRC-32 {crc32:08x})", whole_bytes(*self.workload.sizes.first()?)))
    }

    pub(crate) fn is_fixed(&self) -> bool {
        self.facets().is_some_and(|facets| facets.is_fixed(&self.workload.name))
    }

    pub(crate) fn is_build(&self) -> bool {
        self.facets().is_some_and(|facets| facets.built_for(&self.workload.name).is_some())
    }

    /// What the study says that a call handles.
    pub(crate) fn handled(&self) -> Option<Handled> {
        self.facets()?.handled.filter(|_| !self.is_build())
    }

    pub(crate) fn has_queries(&self) -> bool {
        self.handled() == Some(Handled::Queries)
    }

    /// What a figure per element is per, and a throughput counts: the singular and the plural.
    pub(crate) fn element(&self) -> [&'static str; 2] {
        match self.handled() {
            Some(Handled::Items) => ["item", "items"],
            Some(Handled::Queries) => ["query", "queries"],
            None if self.size_name() != "bytes" => ["element", "elements"],
            _ => ["byte", "bytes"],
        }
    }

    /// The quantity that the study chose to be shown in, unless some point lacks it.
    pub(crate) fn usual_quantity(&self) -> Quantity {
        let mut points = self.run.into_iter().flat_map(|run| &run.points);
        let lacks_it = |point: &Point| point.early_answer.is_some();
        match self.handled() {
            Some(Handled::Bytes | Handled::Items) if !points.any(lacks_it) => Quantity::Throughput,
            _ => Quantity::Time,
        }
    }

    pub(crate) fn unit(&self, quantity: Quantity) -> Unit {
        match quantity.unit() {
            Unit::Rate if self.element()[0] == "byte" => Unit::ByteRate,
            unit => unit,
        }
    }

    /// `N`, `K`, `bytes`, or the user's own word.
    pub(crate) fn size_name(&self) -> &'a str {
        let stated = self.run.and_then(|run| run.size_name.as_deref());
        if self.is_fixed() { "bytes" } else { stated.unwrap_or(self.workload.axis.letter()) }
    }

    pub(crate) fn bytes_per_size(&self) -> Option<u64> {
        match self.size_name() {
            "bytes" => Some(1),
            "K" if self.run?.size_name.is_none() => None,
            _ => self.facets()?.bytes_per_size,
        }
    }

    /// `1,000` or `4 KiB`.
    pub(crate) fn size(&self, size: u64) -> String {
        if self.size_name() == "bytes" { whole_bytes(size) } else { grouped(size) }
    }

    /// `N = 1,000` or `4 KiB`.
    pub(crate) fn place(&self, size: u64) -> String {
        self.places([size])
    }

    /// `N = 10 and 20`.
    pub(crate) fn places(&self, sizes: impl IntoIterator<Item = u64>) -> String {
        let sizes = listed(&Vec::from_iter(sizes.into_iter().map(|size| self.size(size))));
        match self.size_name() {
            "bytes" => sizes,
            name => format!("{name} = {sizes}"),
        }
    }
}
