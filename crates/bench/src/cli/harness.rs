//! A command line that may be meant for criterion or for a test harness, sorted just enough to tell.

/// criterion's flags that take a value, but for those that countout has too.
const CRITERION_VALUED: [&str; 18] = [
    "-b",
    "--baseline",
    "--baseline-lenient",
    "-c",
    "--color",
    "--colour",
    "--confidence-level",
    "--load-baseline",
    "--measurement-time",
    "--noise-threshold",
    "--nresamples",
    "--output-format",
    "--plotting-backend",
    "--sample-size",
    "-s",
    "--save-baseline",
    "--significance-level",
    "--warm-up-time",
];
const CRITERION_BARE: [&str; 9] = [
    "--discard-baseline",
    "--ignored",
    "--include-ignored",
    "-n",
    "--noplot",
    "--quiet",
    "--show-output",
    "-v",
    "--verbose",
];
const COUNTOUT_VALUED: [&str; 8] = [
    "--against",
    "--fail-if-more",
    "--fail-if-slower",
    "--out",
    "--rounds",
    "--seed",
    "--sizes",
    "--variant",
];
const COUNTOUT_BARE: [&str; 3] = ["--allow-missing", "--asm", "--instructions"];
/// With any other value, `--format` is countout's.
const HARNESS_FORMATS: [&str; 2] = ["pretty", "terse"];
/// These take a value too, and do not tell whose the command line is.
const OTHERS: [&str; 7] =
    ["--format", "--profile-time", "--logfile", "--shuffle-seed", "--skip", "--test-threads", "-Z"];

#[derive(Default)]
pub(crate) struct HarnessArguments {
    /// With their values.
    pub(crate) flags: Vec<String>,
    pub(crate) filters: Vec<String>,
}

impl HarnessArguments {
    pub(crate) fn sort(mut words: impl Iterator<Item = String>) -> Self {
        let mut sorted = Self::default();
        while let Some(word) = words.next() {
            if word == "--" {
                sorted.filters.extend(words.by_ref());
            } else if word.starts_with('-') && word != "-" {
                let takes_value =
                    [&CRITERION_VALUED[..], &COUNTOUT_VALUED, &OTHERS].concat().contains(&&*word);
                sorted.flags.push(word);
                if takes_value {
                    sorted.flags.extend(words.next());
                }
            } else {
                sorted.filters.push(word);
            }
        }
        sorted
    }

    /// The first of these flags that was given.
    pub(crate) fn find<'a>(&self, flags: &[&'a str]) -> Option<&'a str> {
        let is = |word: &str, flag: &str| match word.strip_prefix(flag) {
            Some(rest) => rest.is_empty() || rest.starts_with('=') || flag.len() == 2,
            None => false,
        };
        self.flags.iter().find_map(|word| flags.iter().copied().find(|flag| is(word, flag)))
    }

    pub(crate) fn has(&self, flag: &str) -> bool {
        self.find(&[flag]).is_some()
    }

    pub(crate) fn criterions_flag(&self) -> Option<&'static str> {
        let format = self.format().filter(|name| HARNESS_FORMATS.contains(name));
        self.find(&CRITERION_VALUED).or(self.find(&CRITERION_BARE)).or(format.and(Some("--format")))
    }

    pub(crate) fn countouts_flag(&self) -> Option<&'static str> {
        let format = self.format().filter(|name| !HARNESS_FORMATS.contains(name));
        self.find(&COUNTOUT_VALUED).or(self.find(&COUNTOUT_BARE)).or(format.and(Some("--format")))
    }

    fn format(&self) -> Option<&str> {
        let attached = self.flags.iter().find_map(|word| word.strip_prefix("--format="));
        attached.or(self
            .flags
            .iter()
            .skip_while(|&word| word != "--format")
            .nth(1)
            .map(String::as_str))
    }

    /// One regex for all the filters. To a test harness they are plain text.
    pub(crate) fn filter(&self) -> Option<String> {
        if self.has("--exact") || self.has("--bench") {
            return one_regex(&self.filters, self.has("--exact"));
        }
        one_regex(&Vec::from_iter(self.filters.iter().map(|text| regex_lite::escape(text))), false)
    }
}

/// Matches what any of the filters does. An exact one is a point's whole name.
pub(super) fn one_regex(filters: &[String], are_exact: bool) -> Option<String> {
    let pattern = |filter: &String| {
        if are_exact { format!("^{}$", regex_lite::escape(filter)) } else { filter.clone() }
    };
    filters.iter().map(pattern).reduce(|first, next| format!("{first}|{next}"))
}

#[test]
fn flags_their_values_and_filters_are_told_apart() {
    let sort = |line: &str| HarnessArguments::sort(line.split(' ').map(String::from));
    for (line, flag, filter) in [
        ("cards --save-baseline x k-3 --bench", Some("--save-baseline"), Some("cards|k-3")),
        ("--profile-time 5 --sample-size=50", Some("--sample-size"), None),
        ("-bx a.b --exact", Some("-b"), Some(r"^a\.b$")),
        ("--bench --exact a --nocapture", None, Some("^a$")),
        ("--quick --bench -h --format markdown", None, None),
        ("--list --format terse", Some("--format"), None),
        ("--sizes 10 --seed=2 baseline", None, Some("baseline")),
        ("--bench -- --baseline -", None, Some("--baseline|-")),
    ] {
        let sorted = sort(line);
        assert_eq!(
            (sorted.criterions_flag(), sorted.filter().as_deref()),
            (flag, filter),
            "{line}"
        );
    }
}
