//! The methods that give a `Bench` its contenders and its settings.

use std::cell::RefCell;
use std::fmt::Debug;
use std::time::Duration;

use countout_study::{Axis, Handled, StepCount};

use super::closure::{Borrowing, Changing, Closure, Consuming};
use super::stated::{Bench, Count, Counter, Latest, Setup, StatedContender};

impl<'a, I: 'a, A: Debug + PartialEq + 'a> Bench<'a, I, A> {
    /// Starts a study. Its folder in the report is named after it.
    pub fn new(name: &'static str) -> Self {
        let setup = Setup {
            name,
            about: String::new(),
            axis: Axis::Named("N".into()),
            sizes: Vec::new(),
            workloads: Vec::new(),
            handled: None,
            bytes_per_size: None,
            count: None,
            baseline: None,
            agree: None,
            longest_call: Duration::from_secs(1),
            keeps_answers: false,
            latest: Latest::Study,
            others: Vec::new(),
            shape_of: None,
            problem: None,
            mistakes: Vec::new(),
        };
        Self { setup, contenders: Vec::new(), reference: None, make_query: Box::new(|_, _| ()) }
    }

    /// Adds a contender that only reads its input.
    pub fn contender(self, name: &str, solve: impl FnMut(&I) -> A + 'a) -> Self {
        self.add(name, Borrowing(RefCell::new(solve)))
    }

    /// Adds a contender that consumes its input.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// countout::Bench::new("sort")
    ///     .sizes([100, 10_000])
    ///     .workload("reversed", |n, _seed| Vec::from_iter((0..n).rev()))
    ///     .consuming("stable", |mut numbers| {
    ///         numbers.sort();
    ///         numbers
    ///     })
    ///     .untimed_drop()
    ///     .reference(|numbers| Vec::from_iter(0..numbers.len() as u64))
    ///     .run();
    /// ```
    pub fn consuming(self, name: &str, solve: impl FnMut(I) -> A + 'a) -> Self {
        self.add(name, Consuming(RefCell::new(solve)))
    }

    /// Adds a contender that changes its input. That is dropped off the clock, and only what it returns is compared.
    pub fn changing(self, name: &str, solve: impl FnMut(&mut I) -> A + 'a) -> Self {
        self.add(name, Changing(RefCell::new(solve)))
    }

    /// The last contender again, counting its steps. It is never timed, and must give the same answer.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// use countout::{Steps, Uncounted};
    ///
    /// fn find(list: &[u64], steps: &mut impl Steps) -> Option<usize> {
    ///     list.iter().inspect(|_| steps.add(1)).position(|&number| number == 0)
    /// }
    ///
    /// countout::Bench::new("find")
    ///     .sizes([100, 10_000])
    ///     .input(|n, seed| Vec::from_iter((0..n).map(|i| i ^ (seed % n))))
    ///     .contender("scan", |list| find(list, &mut Uncounted))
    ///     .steps("comparisons", |list, steps| find(list, steps))
    ///     .run();
    /// ```
    pub fn steps(self, name: &str, solve: impl Fn(&I, &mut StepCount) -> A + 'a) -> Self {
        self.add_steps(name, Box::new(move |input, (), steps| solve(input, steps)))
    }

    /// The right answers. It is not timed, and is left out at sizes where it is too slow.
    pub fn reference(self, solve: impl FnMut(&I) -> A + 'a) -> Self {
        self.add_reference(Borrowing(RefCell::new(solve)))
    }

    /// How many bytes a call on an input handles. The report then leads with GB/s.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// countout::Bench::new("ascii")
    ///     .axis("bytes")
    ///     .sizes([1 << 10, 1 << 20])
    ///     .input(|bytes, seed| vec![seed as u8 % 128; bytes as usize])
    ///     .bytes(Vec::len)
    ///     .contender("is_ascii", |text| text.is_ascii())
    ///     .run();
    /// ```
    pub fn bytes(self, count: impl Fn(&I) -> usize + 'a) -> Self {
        self.handling(Handled::Bytes, Some(Box::new(count)))
    }

    /// As [`bytes`](Self::bytes), for items per second.
    pub fn items(self, count: impl Fn(&I) -> usize + 'a) -> Self {
        self.handling(Handled::Items, Some(Box::new(count)))
    }

    pub(super) fn handling(mut self, what: Handled, count: Option<Box<Count<'a, I>>>) -> Self {
        let is_first = self.setup.handled.replace(what).is_none();
        self.setup.count = count;
        self.expect(is_first, "a study counts one thing: give one of .bytes, .items and .queries")
    }
}

impl<'a, I: 'a, A: Debug + PartialEq + 'a, Q: Debug + PartialEq + 'a> Bench<'a, I, A, Q> {
    /// What charts and findings call the size, in place of `N`. With `"bytes"`, they show it in KiB
    /// and MiB, and mark the caches.
    pub fn axis(mut self, name: &str) -> Self {
        self.setup.axis = if name == "bytes" { Axis::Bytes } else { Axis::Named(name.into()) };
        self
    }

    /// What each unit of the size occupies, such as 4 for a list of `u32`. Charts then mark the caches.
    pub fn bytes_per_size(mut self, bytes: u64) -> Self {
        self.setup.bytes_per_size = Some(bytes);
        self.expect(bytes > 0, ".bytes_per_size takes a count from 1 up")
    }

    /// A line on the workload or contender that was added last, or before any, on the study.
    pub fn about(mut self, text: &str) -> Self {
        let abouts: Vec<&mut String> = match self.setup.latest {
            Latest::Study => vec![&mut self.setup.about],
            Latest::Workloads(first) => {
                self.setup.workloads[first..].iter_mut().map(|w| &mut w.about).collect()
            }
            Latest::Contender => {
                Vec::from_iter(self.contenders.last_mut().map(|last| &mut last.about))
            }
        };
        abouts.into_iter().for_each(|about| text.clone_into(about));
        self
    }

    /// The contender that speedups are taken against, in place of the first.
    pub fn baseline(mut self, name: &str) -> Self {
        self.setup.baseline = Some(name.into());
        self
    }

    /// When two answers agree, in place of `==`: for floats, say.
    pub fn agree_if(mut self, agree: impl Fn(&A, &A) -> bool + 'a) -> Self {
        self.setup.agree = Some(Box::new(agree));
        self
    }

    /// Drops every contender's answers off the clock. Use it where an answer is the consumed input,
    /// as for a sort: freeing a list of strings can take longer than sorting it.
    pub fn untimed_drop(mut self) -> Self {
        self.setup.keeps_answers = true;
        self
    }

    /// Skips a size where a call takes longer than this, in place of one second.
    pub fn longest_call(mut self, time: Duration) -> Self {
        self.setup.longest_call = time;
        self
    }

    /// Adds another study, of any types, to be measured in the same rounds.
    ///
    /// ```no_run
    /// # use countout_bench as countout;
    /// let start = |name| countout::Bench::new(name).sizes([10, 1000]);
    /// let numbers = start("numbers").input(|n, _| n).contender("log", |n| n.ilog10());
    /// let texts = countout::Bench::new("texts").sizes([10]).input(|n, _| n.to_string());
    /// numbers.and(texts.contender("length", String::len)).run();
    /// ```
    pub fn and<J: 'a, B: Debug + PartialEq + 'a, R: Debug + PartialEq + 'a>(
        mut self,
        mut other: Bench<'a, J, B, R>,
    ) -> Self {
        let others = std::mem::take(&mut other.setup.others);
        self.setup.others.push(Box::new(other));
        self.setup.others.extend(others);
        self
    }

    pub(super) fn add(mut self, name: &str, code: impl Closure<I, A, Q> + 'a) -> Self {
        self.contenders.push(StatedContender::new(name, code));
        self.setup.latest = Latest::Contender;
        self
    }

    pub(super) fn add_reference(self, code: impl Closure<I, A, Q> + 'a) -> Self {
        Self { reference: Some(StatedContender::new("the reference", code)), ..self }
    }

    pub(super) fn add_steps(mut self, name: &str, counter: Counter<'a, I, A, Q>) -> Self {
        let added =
            self.contenders.last_mut().map(|last| last.steps = Some((name.into(), counter)));
        self.expect(added.is_some(), ".steps(…) comes after the contender that it counts")
    }

    pub(super) fn expect(mut self, holds: bool, mistake: &str) -> Self {
        if !holds {
            self.setup.mistakes.push(mistake.into());
        }
        self
    }
}
