//! How a `Bench` is given its inputs.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use countout_study::Role;

use super::{Bench, Latest, MOST_SIZES};

pub(super) struct Workload<'a, I> {
    pub(super) name: String,
    pub(super) about: String,
    /// Without any, it has the study's.
    pub(super) sizes: Vec<u64>,
    pub(super) make: Box<dyn Fn(u64, u64) -> I + Sync + 'a>,
}

/// One more than is allowed, so that an endless list is refused and not collected.
fn a_few<T>(list: impl IntoIterator<Item = T>) -> Vec<T> {
    list.into_iter().take(MOST_SIZES + 1).collect()
}

impl<'a, I: 'a, A: Debug + PartialEq + 'a, Q: Debug + PartialEq + 'a> Bench<'a, I, A, Q> {
    /// The sizes to measure, each from 1 to 10<sup>18</sup>.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u64>) -> Self {
        self.settings.sizes.extend(a_few(sizes));
        self
    }

    /// How to make an input from a size and a seed. The same two must give the same input.
    pub fn input(self, make: impl Fn(u64, u64) -> I + Sync + 'a) -> Self {
        self.workload("default", make)
    }

    /// As [`input`](Self::input), for one of several kinds of input.
    pub fn workload(self, name: &str, make: impl Fn(u64, u64) -> I + Sync + 'a) -> Self {
        self.add_workloads(name, vec![(Workload::new(name, make), None)])
    }

    /// Sizes for the workload that was just added, in place of the study's.
    pub fn own_sizes(mut self, sizes: impl IntoIterator<Item = u64>) -> Self {
        let (sizes, settings) = (a_few(sizes), &mut self.settings);
        let first = if let Latest::Workloads(first) = settings.latest { first } else { usize::MAX };
        let latest = settings.workloads.iter_mut().skip(first);
        let sweeps = latest.filter(|workload| !settings.facets.is_fixed(&workload.name));
        let count = sweeps.map(|workload| workload.sizes.clone_from(&sizes)).count();
        self.expect(
            count > 0 && !sizes.is_empty(),
            ".own_sizes(…) takes some sizes, right after a workload that is swept",
        )
    }

    /// A workload for each value of a second parameter. `make` gets a size, a value and a seed.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// countout::Bench::new("count")
    ///     .sizes([100, 10_000])
    ///     .parameter("share of ones", [0.0, 0.5, 1.0], |n, share, _seed| {
    ///         Vec::from_iter((0..n).map(|i| (i as f64) < share * n as f64))
    ///     })
    ///     .contender("filter", |bits| bits.iter().filter(|&&bit| bit).count())
    ///     .run();
    /// ```
    pub fn parameter(
        self,
        name: &str,
        values: impl IntoIterator<Item = impl Into<f64>>,
        make: impl Fn(u64, f64, u64) -> I + Send + Sync + 'a,
    ) -> Self {
        let (make, mut values) = (Arc::new(make), a_few(values.into_iter().map(Into::into)));
        values.sort_by(f64::total_cmp);
        let each = values.iter().map(|&value| {
            let make = make.clone();
            let workload = Workload::new(&format!("{name} {value}"), move |size, seed| {
                make(size, value, seed)
            });
            (workload, Some(Role::Value { parameter: name.into(), value }))
        });
        let are_plain = values.iter().all(|value| value.is_finite() && *value >= 0.0);
        self.add_workloads(name, each.collect())
            .expect(are_plain, "a parameter's values are numbers from 0 up")
    }

    /// A set of real inputs, which `make` gets as bytes. Each is measured at its own size only, and
    /// goes by its file's name. A relative path starts in your crate's folder.
    pub fn files(
        mut self,
        set: &str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        make: impl Fn(&[u8]) -> I + Send + Sync + 'a,
    ) -> Self {
        let mut inputs = Vec::new();
        for path in a_few(paths).iter().map(AsRef::as_ref) {
            // A device or a pipe might never end.
            let is_special = path.exists() && !path.is_file();
            match if is_special {
                Err(std::io::Error::other("it is no file"))
            } else {
                std::fs::read(path)
            } {
                Ok(bytes) => inputs.push((
                    path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                    bytes,
                )),
                Err(error) => {
                    self = self.expect(false, &format!("cannot read {}: {error}", path.display()))
                }
            }
        }
        self.inputs(set, inputs, make)
    }

    /// As [`files`](Self::files), for inputs that you name and load yourself.
    pub fn inputs(
        mut self,
        set: &str,
        inputs: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Vec<u8>>)>,
        make: impl Fn(&[u8]) -> I + Send + Sync + 'a,
    ) -> Self {
        let (make, mut added) = (Arc::new(make), Vec::new());
        for (name, bytes) in a_few(inputs) {
            let (name, bytes, make): (&str, Vec<u8>, _) =
                (name.as_ref(), bytes.into(), make.clone());
            self = self.expect(!bytes.is_empty(), &format!("the input {name} is empty"));
            let role = Role::Fixed { set: set.into(), crc32: crc32fast::hash(&bytes) };
            let sizes = vec![bytes.len() as u64];
            added.push((
                Workload { sizes, ..Workload::new(name, move |_, _| make(&bytes)) },
                Some(role),
            ));
        }
        self.add_workloads(set, added)
    }

    fn add_workloads(mut self, group: &str, added: Vec<(Workload<'a, I>, Option<Role>)>) -> Self {
        let (settings, count) = (&mut self.settings, added.len());
        settings.latest = Latest::Workloads(settings.workloads.len());
        for (workload, role) in added {
            settings.facets.roles.extend(role.map(|role| (workload.name.clone(), role)));
            settings.workloads.push(workload);
        }
        self.expect(
            (1..=MOST_SIZES).contains(&count),
            &format!("{group} needs 1 to {MOST_SIZES} values or inputs"),
        )
    }
}

impl<'a, I> Workload<'a, I> {
    fn new(name: &str, make: impl Fn(u64, u64) -> I + Sync + 'a) -> Self {
        Self { name: name.into(), about: String::new(), sizes: Vec::new(), make: Box::new(make) }
    }
}
