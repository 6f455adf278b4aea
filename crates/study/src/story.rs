//! What a study's author explains. The figures in it are filled in from a run.

use crate::{Check, Figure, JudgedCheck, Outcome, Threshold};

/// The prose of a study's pages. It travels in the run file.
///
/// ```
/// use countout_study::{Metric, Sentence, Story, Threshold};
///
/// let time = || Metric::Time.of("queue", "deck", 1000);
/// let fast = Sentence::new("The queue takes only {0}.").when(time(), Threshold::Below(1e6));
/// let story = Story::new("Which card is left?", "Of 6 cards, card 4.", "It uses a stack.")
///     .lesson(fast.or(Sentence::new("The queue takes {0}.").with(time())))
///     .reason("queue", "Nothing is shifted.");
/// assert_eq!(story.lessons.len(), 1);
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Story {
    /// The problem in one sentence.
    pub gist: String,
    /// A small input, worked through.
    pub example: String,
    /// What the article did.
    pub article: String,
    /// The article's title.
    #[cfg_attr(feature = "serde", serde(default))]
    pub title: String,
    /// That in English.
    #[cfg_attr(feature = "serde", serde(default))]
    pub translated_title: String,
    /// What was learned, in two or three sentences.
    pub lessons: Vec<Sentence>,
    /// A claim's id, and one sentence of its verdict.
    pub verdicts: Vec<(String, Sentence)>,
    /// A contender, and why it is as fast or as slow as it is.
    pub reasons: Vec<(String, String)>,
    /// Code to show beside the contenders' own files.
    pub listings: Vec<Listing>,
}

/// Words that are said only if the run has their figures and passes their tests.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sentence {
    /// `{0}`, `{1}` and so on stand for the checks' figures, with their bands. `{time}`, `{memory}` and
    /// `{allowed memory}` stand for those of the first judged program, and `{memory 2}` for the second's.
    pub text: String,
    /// Figures of the Rust contenders.
    pub checks: Vec<Check>,
    /// Tests on judged programs.
    pub judged: Vec<JudgedCheck>,
    /// What to try if this one cannot be said.
    pub otherwise: Option<Box<Sentence>>,
}

/// Code that belongs to a contender.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Listing {
    /// The contender's name.
    pub contender: String,
    /// What pages and charts call it.
    pub title: String,
    /// The name that a Java program is judged under. Rust code has none.
    pub program: Option<String>,
    /// The code.
    pub text: String,
}

impl Story {
    /// A story with no lessons yet.
    pub fn new(gist: &str, example: &str, article: &str) -> Self {
        let gist = gist.into();
        let example = example.into();
        let article = article.into();
        Self { gist, example, article, ..Self::default() }
    }

    /// Names the article, as it calls itself and in English.
    #[must_use]
    pub fn titled(self, title: &str, in_english: &str) -> Self {
        Self { title: title.into(), translated_title: in_english.into(), ..self }
    }

    /// Adds a sentence to what was learned. It should make sense without the others.
    #[must_use]
    pub fn lesson(mut self, sentence: Sentence) -> Self {
        self.lessons.push(sentence);
        self
    }

    /// Adds a sentence to a claim's verdict.
    #[must_use]
    pub fn verdict(mut self, claim: &str, sentence: Sentence) -> Self {
        self.verdicts.push((claim.into(), sentence));
        self
    }

    /// Explains a contender, in words that hold whatever the figures turn out to be.
    #[must_use]
    pub fn reason(mut self, contender: &str, why: &str) -> Self {
        self.reasons.push((contender.into(), why.into()));
        self
    }

    /// Shows Rust code that a contender calls.
    #[must_use]
    pub fn rust(self, contender: &str, title: &str, text: &str) -> Self {
        self.listing(contender, title, None, text)
    }

    /// Shows a contender's Java version: one of `Problem::PROGRAMS`.
    #[must_use]
    pub fn java(self, contender: &str, title: &str, (name, text): (&str, &str)) -> Self {
        self.listing(contender, title, Some(name.into()), text)
    }

    fn listing(
        mut self,
        contender: &str,
        title: &str,
        program: Option<String>,
        text: &str,
    ) -> Self {
        let contender = contender.into();
        let title = title.into();
        let text = text.replace("\r\n", "\n");
        self.listings.push(Listing { contender, title, program, text });
        self
    }
}

impl Sentence {
    /// A sentence with no figures or tests yet.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), checks: Vec::new(), judged: Vec::new(), otherwise: None }
    }

    /// Adds a figure, of any value.
    #[must_use]
    pub fn with(mut self, figure: Figure) -> Self {
        self.checks.push(Check { requires: String::new(), figure, threshold: None });
        self
    }

    /// Adds a figure whose whole band must lie on one side of a threshold.
    #[must_use]
    pub fn when(mut self, figure: Figure, threshold: Threshold) -> Self {
        self.checks.push(Check { requires: String::new(), figure, threshold: Some(threshold) });
        self
    }

    /// Adds a verdict that a judged program must get.
    #[must_use]
    pub fn judged(mut self, program: &str, workload: &str, requires: Outcome) -> Self {
        let program = program.into();
        let workload = workload.into();
        self.judged.push(JudgedCheck { program, workload, requires });
        self
    }

    /// Adds a sentence to try after this one and its earlier alternatives.
    #[must_use]
    pub fn or(mut self, other: Self) -> Self {
        let next = match self.otherwise.take() {
            Some(next) => next.or(other),
            None => other,
        };
        Self { otherwise: Some(Box::new(next)), ..self }
    }
}
