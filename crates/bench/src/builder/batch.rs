//! A contender with a few inputs or queries at a time, whatever its kind.

use std::ops::Range;

use crate::benchmark::{Calls, Needs, Watch};

/// Makes that many passes over the arguments. Without a place for them, answers are dropped at once.
pub(super) type Work<'s, X, R> = Box<dyn FnMut(&mut Vec<X>, u64, Option<&mut Vec<R>>) + 's>;
/// Takes the answer for an index, and says what is wrong with it.
pub(super) type Judge<'s, R> = Box<dyn Fn(u64, R) -> Result<(), String> + 's>;

/// Calls that take an `X` and answer with an `R`.
pub(super) struct Calling<'s, X, R> {
    pub(super) make: Box<dyn Fn(u64) -> X + 's>,
    pub(super) work: Work<'s, X, R>,
    pub(super) judge: Judge<'s, R>,
    /// Whether a call leaves its argument as it is.
    pub(super) only_reads: bool,
    pub(super) needs: Needs,
}

struct Loaded<'s, X, R> {
    calling: Calling<'s, X, R>,
    indices: Range<u64>,
    arguments: Vec<X>,
    answers: Vec<R>,
}

impl<'s, X: 's, R: 's> Calling<'s, X, R> {
    pub(super) fn into_calls(self) -> Box<dyn Calls + 's> {
        Box::new(Loaded {
            calling: self,
            indices: 0..0,
            arguments: Vec::new(),
            answers: Vec::new(),
        })
    }
}

impl<X, R> Calls for Loaded<'_, X, R> {
    fn needs(&self) -> Needs {
        self.calling.needs
    }

    fn load(&mut self, indices: Range<u64>, passes: u64) {
        self.answers.clear();
        let calls = (indices.end - indices.start) * passes;
        self.answers.reserve(if self.calling.needs.keeps_answers { calls as usize } else { 1 });
        if !(self.calling.only_reads && indices == self.indices) {
            self.arguments.clear();
            self.arguments.extend(indices.clone().map(&self.calling.make));
            self.indices = indices;
        }
    }

    fn run(&mut self, passes: u64) {
        let kept = if self.calling.needs.keeps_answers { Some(&mut self.answers) } else { None };
        (self.calling.work)(&mut self.arguments, passes, kept);
    }

    fn check(&mut self, watch: Watch<'_>) -> Result<(), String> {
        watch(&mut || (self.calling.work)(&mut self.arguments, 1, Some(&mut self.answers)));
        let answer = self.answers.pop().expect("`watch` makes the call");
        let index = self.indices.start;
        self.load(0..0, 0);
        (self.calling.judge)(index, answer)
    }
}
