//! How a `Bench` is given its inputs.

use std::fmt::Debug;
use std::path::Path;
use std::rc::Rc;

use countout_results::sort_with;
use countout_study::{Random, Variety};

use super::fixed::{self, Fixed};
use super::stated::{Bench, Latest, MOST_SIZES, Origin, StatedWorkload};

/// One more than is allowed, so that an endless list is refused and not collected.
fn a_few<T>(list: impl IntoIterator<Item = T>) -> Vec<T> {
    list.into_iter().take(MOST_SIZES + 1).collect()
}

impl<'a, I: 'a, A: Debug + PartialEq + 'a, Q: Debug + PartialEq + 'a> Bench<'a, I, A, Q> {
    /// The sizes to measure, each from 1 to 10<sup>18</sup>.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u64>) -> Self {
        self.setup.sizes.extend(a_few(sizes));
        self
    }

    /// How to make an input from a size and a seed. The same two must give the same input.
    pub fn input(self, make: impl Fn(u64, u64) -> I + 'a) -> Self {
        self.workload("default", make)
    }

    /// As [`input`](Self::input), for one of several kinds of input.
    pub fn workload(self, name: &str, make: impl Fn(u64, u64) -> I + 'a) -> Self {
        let make = move |size, random: &mut Random| make(size, random.any());
        self.add_workloads(name, vec![StatedWorkload::new(name, make)])
    }

    /// Sizes for the workload that was just added, in place of the study's.
    pub fn own_sizes(mut self, sizes: impl IntoIterator<Item = u64>) -> Self {
        let sizes = a_few(sizes);
        let setup = &mut self.setup;
        let first = if let Latest::Workloads(first) = setup.latest { first } else { usize::MAX };
        let latest = setup.workloads.iter_mut().skip(first);
        let sweeps = latest.filter(|workload| !matches!(workload.origin, Origin::Fixed(_)));
        let count = sweeps.map(|workload| workload.own_sizes.clone_from(&sizes)).count();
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
        make: impl Fn(u64, f64, u64) -> I + 'a,
    ) -> Self {
        let make = Rc::new(make);
        let mut values = a_few(values.into_iter().map(as_written));
        sort_with(&mut values, f64::total_cmp);
        let each = values.iter().map(|&value| {
            let make = make.clone();
            let make = move |size, random: &mut Random| make(size, value, random.any());
            let origin = Origin::Value(name.into(), value);
            StatedWorkload { origin, ..StatedWorkload::new(&format!("{name} {value}"), make) }
        });
        let are_plain = values.iter().all(|value| value.is_finite() && *value >= 0.0);
        self.add_workloads(name, each.collect())
            .expect(are_plain, "a parameter's values are numbers from 0 up")
    }

    /// A set of real inputs, which `make` gets as bytes. Each is measured at its own size only, and
    /// goes by its file's name, after its folder's if another has that name too. A relative path starts in your crate's folder.
    pub fn files(
        self,
        set: &str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        make: impl Fn(&[u8]) -> I + 'a,
    ) -> Self {
        let paths = a_few(paths.into_iter().map(|path| path.as_ref().to_owned()));
        let each =
            paths.iter().map(|path| (fixed::name_among(path, &paths), Fixed::of_file(set, path)));
        self.add_fixed(set, each.collect(), make)
    }

    /// As [`files`](Self::files), for inputs that you name and load yourself.
    pub fn inputs(
        self,
        set: &str,
        inputs: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Vec<u8>>)>,
        make: impl Fn(&[u8]) -> I + 'a,
    ) -> Self {
        let each = inputs.into_iter();
        let each =
            each.map(|(name, bytes)| (name.as_ref().into(), Fixed::of_bytes(set, bytes.into())));
        self.add_fixed(set, a_few(each), make)
    }

    fn add_fixed(
        self,
        set: &str,
        inputs: Vec<(String, Fixed)>,
        make: impl Fn(&[u8]) -> I + 'a,
    ) -> Self {
        let make = Rc::new(make);
        let each = inputs.into_iter().map(|(name, input)| {
            let make = make.clone();
            let input = Rc::new(input);
            let origin = Origin::Fixed(input.clone());
            let variety = Variety::One;
            StatedWorkload {
                origin,
                variety,
                ..StatedWorkload::new(&name, move |_, _| make(input.bytes()))
            }
        });
        self.add_workloads(set, each.collect())
    }

    fn add_workloads(mut self, group: &str, added: Vec<StatedWorkload<'a, I>>) -> Self {
        let setup = &mut self.setup;
        let count = added.len();
        setup.latest = Latest::Workloads(setup.workloads.len());
        setup.workloads.extend(added);
        self.expect(
            (1..=MOST_SIZES).contains(&count),
            &format!("{group} needs 1 to {MOST_SIZES} values or inputs"),
        )
    }
}

/// `0.1f32` as 0.1, and not as the 0.10000000149011612 that it widens to.
fn as_written<T: Into<f64>>(value: T) -> f64 {
    let value = value.into();
    let is_f32 = size_of::<T>() == size_of::<f32>() && value.fract() != 0.0;
    if is_f32 { (value as f32).to_string().parse().unwrap_or(value) } else { value }
}

#[test]
fn a_parameter_is_the_number_that_was_written() {
    assert_eq!(
        [as_written(0.1f32), as_written(0.1f64), as_written(1u32 << 30)],
        [0.1, 0.1, 1073741824.0]
    );
}
