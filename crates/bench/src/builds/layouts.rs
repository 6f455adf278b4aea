//! Links a side's executable again, with its functions at other addresses.
//!
//! The same instructions run at another speed at another address, so one executable is one sample
//! of all layouts. What matters most is where a loop lies within a cache line. So a layout starts
//! every function at one of the four places in a line, each in turn, and in a random order. Two
//! sides then have their unchanged functions at the same places in every round.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

/// Compilers start a function at a multiple of 16 bytes, and a cache line has 64.
const PLACES: u32 = 4;
const PLACE_BYTES: u32 = 16;
/// With a slow linker there are fewer layouts, and fewer than this are of no use.
const FEWEST_LAYOUTS: u32 = 8;
const LONGEST_LINKING: Duration = Duration::from_secs(30);
/// Cargo starts it in place of the compiler. For the bench itself, it keeps the linker's command and
/// the files that this needs.
const COMPILER: &str = r#"#!/bin/sh
case "$CARGO_PKG_NAME $* " in
"$COUNTOUT_PACKAGE --crate-name $COUNTOUT_CRATE "*" --cfg test "*)
  pwd >"${0%/*}/link-folder"
  exec "$COUNTOUT_RUSTC" "$@" -Csave-temps "--print=link-args=${0%/*}/link" ;;
*) exec "$COUNTOUT_RUSTC" "$@" ;;
esac
"#;

/// Each is linked when it is first needed, and removed with this.
pub(super) struct Layouts {
    folder: PathBuf,
    /// The linker's command, after the `NAME=VALUE`s that it runs with.
    words: Vec<String>,
    linked_in: PathBuf,
    functions: Vec<String>,
    pub(super) count: u32,
}

/// Makes a Cargo command leave in the side's folder what [`Layouts::new`] needs.
pub(super) fn watch_linking(
    cargo: &mut Command,
    side: &Path,
    package: &str,
    target: &str,
) -> Result<()> {
    let script = side.join("rustc");
    fs::write(&script, COMPILER)?;
    fs::set_permissions(&script, side.metadata()?.permissions())?;
    let own = cargo.get_envs().find(|(name, _)| *name == "RUSTC").and_then(|(_, value)| value);
    let compiler = own.unwrap_or("rustc".as_ref()).to_owned();
    cargo.env("RUSTC", script).env("COUNTOUT_RUSTC", compiler);
    cargo.env("COUNTOUT_PACKAGE", package).env("COUNTOUT_CRATE", target);
    Ok(())
}

impl Layouts {
    /// An error is worded to follow "because".
    pub(super) fn new(side: &Path, wanted: u32) -> Result<Self> {
        let read =
            |file| fs::read_to_string(side.join(file)).context("the linker's command was not seen");
        let mut words = shlex::split(&read("link")?).context("the linker's command is unclear")?;
        // Symbols change no code, and tools that explain a figure need them.
        words.retain(|word| word != "-Wl,--strip-all");
        let (folder, linked_in) = (side.join("layouts"), read("link-folder")?.trim_end().into());
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder)?;
        let mut layouts = Self { folder, words, linked_in, functions: Vec::new(), count: wanted };

        let map = layouts.folder.join("map");
        let mut link = layouts.linker(&layouts.folder.join("mapped"), 0);
        succeed(link.args(["-Xlinker", "-Map", "-Xlinker"]).arg(&map))
            .context("the linker cannot shuffle functions, as LLD can")?;
        layouts.functions = functions_in(&String::from_utf8_lossy(&fs::read(map)?));

        let began = Instant::now();
        layouts.get(0)?;
        let affordable = LONGEST_LINKING.div_duration_f64(began.elapsed()) as u32;
        ensure!(affordable >= FEWEST_LAYOUTS, "linking takes too long");
        layouts.count = wanted.min(affordable / PLACES * PLACES);
        Ok(layouts)
    }

    /// The executable for a round.
    pub(super) fn get(&self, round: u32) -> Result<PathBuf> {
        let number = round % self.count;
        let executable = self.folder.join(number.to_string());
        if !executable.exists() {
            let [spacers, order] = ["spacers.s", "order"].map(|name| self.folder.join(name));
            fs::write(&spacers, self.spacers(number % PLACES * PLACE_BYTES))?;
            fs::write(&order, self.order(number))?;
            let mut link = self.linker(&executable, number);
            link.arg(spacers).args(["-Xlinker", "--symbol-ordering-file", "-Xlinker"]).arg(order);
            succeed(link.arg("-Wl,--no-warn-symbol-ordering,--undefined=countout_spacers"))
                .context("a layout cannot be linked")?;
        }
        Ok(executable)
    }

    /// The shuffling reaches the code that an order does not name, such as a C library's.
    fn linker(&self, output: &Path, number: u32) -> Command {
        let mut link = Command::new("env");
        link.args(&self.words).current_dir(&self.linked_in);
        link.arg(format!("-Wl,--shuffle-sections=.text*={}", number + 1)).arg("-o").arg(output);
        // After Ctrl-C the run itself decides what to keep.
        countout_system::os::detach(&mut link);
        link
    }

    /// Assembly with a spacer for each function: so many bytes at the start of a cache line. A table
    /// of them keeps the linker from dropping them as unused.
    fn spacers(&self, bytes: u32) -> String {
        let mut text = String::new();
        let mut table =
            String::from(".section .rodata\n.globl countout_spacers\ncountout_spacers:\n");
        for index in 0..self.functions.len() {
            let name = format!("countout_spacer_{index}");
            let _ =
                writeln!(text, ".section .text.{name},\"ax\"\n.p2align 6\n{name}: .fill {bytes}");
            let _ = writeln!(table, ".long {name} - .");
        }
        text + &table + ".section .note.GNU-stack,\"\"\n"
    }

    fn order(&self, number: u32) -> String {
        let mut functions = Vec::from_iter(&self.functions);
        functions.shuffle(&mut Pcg64::seed_from_u64(number.into()));
        let lines = functions.iter().enumerate();
        lines.map(|(index, function)| format!("countout_spacer_{index}\n{function}\n")).collect()
    }
}

impl Drop for Layouts {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Each function has a section that is named after it. Linking is quicker without those that are
/// seldom run, and those that draw the report.
fn functions_in(map: &str) -> Vec<String> {
    let timed = map.lines().filter(|line| {
        !line.contains("/libcountout_report-") && !line.contains("/libcountout_results-")
    });
    let names = timed.filter_map(|line| line.split_once(":(.text.")?.1.strip_suffix(')'));
    names.filter(|name| !name.starts_with("unlikely.")).map(String::from).collect()
}

fn succeed(command: &mut Command) -> Result<()> {
    let ran = command.output()?;
    let said = String::from_utf8_lossy(&ran.stderr);
    ensure!(ran.status.success(), "{}", said.lines().next().unwrap_or("it failed"));
    Ok(())
}
