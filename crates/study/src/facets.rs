//! What a study's sizes, workloads and calls stand for, beyond its outline.

use std::collections::BTreeMap;

/// It travels in the run file. A plain sweep over sizes leaves it empty.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Facets {
    /// By the workload's name.
    pub roles: BTreeMap<String, Role>,
    /// What a call's throughput is a count of.
    pub handled: Option<Handled>,
    /// What each unit of the size occupies.
    pub bytes_per_size: Option<u64>,
    /// The contenders that answer queries with no structure of their own.
    pub unprepared: Vec<String>,
}

/// What sets a workload apart from a plain sweep.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Role {
    /// A sweep at one value of a second parameter.
    Value { parameter: String, value: f64 },
    /// One of a set of named inputs. Its only size is its length in bytes.
    Fixed { set: String, crc32: u32 },
    /// Its calls build the structures that another workload queries.
    Build { of: String },
}

/// What a call handles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Handled {
    Bytes,
    Items,
    /// One each, of the many that are asked of one input.
    Queries,
}

impl Facets {
    /// Whether a workload has a size that is its own.
    pub fn is_fixed(&self, workload: &str) -> bool {
        self.checksum(workload).is_some()
    }

    /// That of the fixed input which a workload has, or builds from.
    pub fn checksum(&self, workload: &str) -> Option<u32> {
        match self.roles.get(self.built_for(workload).unwrap_or(workload))? {
            Role::Fixed { crc32, .. } => Some(*crc32),
            _ => None,
        }
    }

    /// The workload whose structures this one builds.
    pub fn built_for(&self, workload: &str) -> Option<&str> {
        match self.roles.get(workload)? {
            // A damaged file could make a circle of them.
            Role::Build { of } if !matches!(self.roles.get(of), Some(Role::Build { .. })) => {
                Some(of)
            }
            _ => None,
        }
    }

    /// Whether each of a workload's calls is one query.
    pub fn has_queries(&self, workload: &str) -> bool {
        self.handled == Some(Handled::Queries) && self.built_for(workload).is_none()
    }

    /// The parameter or the set that a workload belongs to, or else its own name.
    pub fn group<'a>(&'a self, workload: &'a str) -> &'a str {
        match self.roles.get(workload) {
            Some(Role::Value { parameter: name, .. } | Role::Fixed { set: name, .. }) => name,
            _ => workload,
        }
    }
}
