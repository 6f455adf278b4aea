//! What a side says of itself: how Cargo starts it, how it was built, and which points it has.

use std::env;
use std::process::{Command, ExitCode};
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow};
use countout_results::Provenance;
use countout_system::{Launcher, Role, from_json};
use serde::{Deserialize, Serialize};

use super::code::Code;
use crate::benchmark::Benchmark;
use crate::cli::console;
use crate::measure::{NoMatch, Options, Plan};

/// Set for a bench that is to print its introduction, and do no more.
pub(super) const ASKED: &str = "COUNTOUT_INTRODUCE";
/// Starts that line. Raise it with any change to what a side is told or answers.
const VERSION: &str = "countout side 2: ";
const PLANNER: Role = Role { variable: "COUNTOUT_PLANNER", cleans_up: false };

#[derive(Serialize, Deserialize)]
pub(super) struct Introduction {
    package: String,
    pub(super) launcher: Launcher,
    #[serde(deserialize_with = "countout_results::embedded::provenance")]
    pub(super) provenance: Provenance,
}

/// `None` if no point matches the filter.
type Reply = Result<Option<Plan>, String>;

impl Introduction {
    /// That of a package, among all that Cargo and the benches printed.
    pub(super) fn find(printed: &str, package: &str) -> Option<Self> {
        let mut all =
            printed.lines().filter_map(|line| from_json(line.split_once(VERSION)?.1).ok());
        all.find(|introduction: &Self| introduction.package == package)
    }
}

pub(crate) fn introduce_if_asked(code: fn() -> Code) -> Option<Result<ExitCode>> {
    env::var_os(ASKED)?;
    Some(introduce(code()).map(|()| ExitCode::SUCCESS))
}

fn introduce(code: Code) -> Result<()> {
    let introduction = Introduction {
        package: env::var("CARGO_PKG_NAME")?,
        launcher: Launcher::of_this_process(&[ASKED])?,
        provenance: code.provenance(0, &[]),
    };
    console::output_lines([format!("{VERSION}{}", serde_json::to_string(&introduction)?)])
}

pub(crate) fn serve_if_planner(studies: &[&dyn Benchmark]) -> Option<ExitCode> {
    PLANNER.serve(|options, send: &mut dyn FnMut(Reply)| {
        send(match Plan::new(studies, options) {
            Ok(plan) => Ok(Some(plan)),
            Err(error) if error.is::<NoMatch>() => Ok(None),
            Err(error) => Err(format!("{error:#}")),
        });
        Ok(())
    })
}

/// The points that a side has under these options, if it has any.
pub(super) fn plan_of(side: Command, options: &Options) -> Result<Option<Plan>> {
    let mut reply: Reply = Err("it did not say which points it has".into());
    PLANNER.run(side, options, &AtomicBool::new(false), &mut |given, _| {
        reply = given;
        None
    })?;
    reply.map_err(|cause| anyhow!(cause))
}
