//! The flags with which `chart` and `table` choose their figures.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use countout_bench::cli::exit::usage;
use countout_bench::cli::{console, size};
use countout_report::{Quantity, Reports, Selection};

use super::REPORTS;
use crate::studies;

#[derive(Args)]
#[command(next_help_heading = "What is shown")]
pub(crate) struct SelectionFlags {
    /// Such as josephus, josephus/k-3, josephus/k-3,k-n or cards,josephus [default workload: the study's first]
    #[arg(value_name = "STUDY[/WORKLOAD]")]
    subject: String,
    /// A report's folder or a run file; repeat it to compare machines or commits [default: reports]
    #[arg(long, value_name = "DIR")]
    from: Vec<PathBuf>,
    /// Contenders or judged programs [default: all; of a table's sweep, the five that matter most]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    /// Every contender, and the floor
    #[arg(long, conflicts_with = "only")]
    all: bool,
    /// The smallest size, such as 100
    #[arg(long, value_name = "SIZE", value_parser = size::any)]
    min_size: Option<u64>,
    /// The largest size, such as 1e6
    #[arg(long, value_name = "SIZE", value_parser = size::any)]
    max_size: Option<u64>,
    /// One size, with its values printed
    #[arg(long, value_name = "SIZE", value_parser = size::any, conflicts_with_all = ["min_size", "max_size"])]
    at: Option<u64>,
    /// What is shown of each; a table takes several [default: time; with --over, speedup]
    #[arg(long, value_delimiter = ',', value_parser = metric())]
    metric: Vec<Quantity>,
    /// A speedup's baseline: a name, fastest-baseline, or a DIR of --from [default: the naive contender]
    #[arg(long, value_name = "NAME")]
    over: Option<String>,
    /// Your own words for a contender, or for a DIR of --from; repeatable
    #[arg(long, value_name = "NAME=TEXT", value_parser = label)]
    label: Vec<(String, String)>,
}

fn metric() -> impl TypedValueParser<Value = Quantity> {
    let all = || Quantity::ALL.iter().copied();
    let named =
        move |name: String| all().find(|metric| metric.name() == name).ok_or("unknown metric");
    PossibleValuesParser::new(all().map(Quantity::name)).try_map(named)
}

fn label(text: &str) -> Result<(String, String), &'static str> {
    let (name, text) = text.split_once('=').unwrap_or_default();
    match (name.trim(), text.trim()) {
        ("", _) | (_, "") => Err("write a name, =, and its text, such as 'tuned=My solver'"),
        (name, text) => Ok((name.into(), text.into())),
    }
}

impl SelectionFlags {
    pub(crate) fn load(mut self) -> Result<(Reports, Selection)> {
        let names = |list: &str| {
            let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
            names.map(String::from).collect()
        };
        let (study, workloads) = self.subject.split_once('/').unwrap_or((&self.subject, ""));
        let studies = study.split(',').map(|word| studies::find_name(word).into()).collect();
        let mut selection =
            Selection { studies, workloads: names(workloads), ..Selection::default() };
        selection.only = names(&self.only.join(","));
        if selection.only.is_empty() && !self.only.is_empty() {
            return Err(usage("the selection is empty: --only names nothing"));
        }
        selection.all = self.all;
        (selection.min_size, selection.max_size) =
            (self.at.or(self.min_size), self.at.or(self.max_size));
        if selection.min_size.zip(selection.max_size).is_some_and(|(min, max)| min > max) {
            return Err(usage("the selection is empty: --min-size is above --max-size"));
        }
        if self.over.is_some()
            && !self.metric.is_empty()
            && !self.metric.contains(&Quantity::Speedup)
        {
            return Err(usage("--over goes with --metric speedup only"));
        }
        let mut metrics = self.metric.into_iter();
        selection.metric =
            metrics.next().or(self.over.as_ref().map(|_| Quantity::Speedup)).unwrap_or_default();
        selection.more_metrics = metrics.collect();
        (selection.over, selection.labels) = (self.over, self.label);

        if self.from.is_empty() {
            self.from.push(REPORTS.into());
        }
        if let Some(absent) = self.from.iter().find(|path| !path.exists()) {
            let remedy = "run `countout bench`, or name a report with --from";
            return Err(usage(format!("there is no report at {}; {remedy}", absent.display())));
        }
        let reports = Reports::load(&self.from)?;
        reports.warnings().iter().for_each(|warning| console::note(&format!("Warning: {warning}")));
        Ok((reports, selection))
    }
}
