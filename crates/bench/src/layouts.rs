//! Links an executable again with its functions in other orders.
//!
//! The same instructions run at another speed at another address, so one executable is one sample
//! of all layouts. Only Cargo knows how this one was made. So it is made to build it once more, and
//! to show the linker's command, which is then repeated with LLD's `--shuffle-sections`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};

use crate::console;

/// A loop has four places within a cache line. This many layouts miss the best once in a hundred.
const LAYOUTS: usize = 16;
/// With a slow linker, fewer are made. Fewer than half are of no use.
const LONGEST_LINKING: Duration = Duration::from_secs(20);
/// Cargo starts it in place of the compiler. It only adds to the command that makes the executable.
const WRAPPER: &str = r#"#!/bin/sh
case " $* " in
*" extra-filename=-$COUNTOUT_HASH "*) exec "$@" -Csave-temps "--print=link-args=${0%/*}/link" ;;
*) exec "$@" ;;
esac
"#;

/// Executables of the same code. They are removed when this is dropped.
pub(crate) struct Layouts {
    folder: PathBuf,
    pub(crate) executables: Vec<PathBuf>,
}

impl Layouts {
    /// `build` is the Cargo command that made `executable`. If there are no layouts, it says why.
    pub(crate) fn of(executable: &Path, build: Command) -> Option<Self> {
        console::note("Linking the code in other layouts");
        let explain = |cause: &Error| {
            console::note(&format!(
                "Only one layout is measured, because {cause}. The bands allow for that."
            ))
        };
        Self::make(executable, build).inspect_err(explain).ok()
    }

    fn make(executable: &Path, mut build: Command) -> Result<Self> {
        let name = executable.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let (_, hash) = name.rsplit_once('-').context("Cargo did not build it")?;
        let folder = executable.with_file_name(format!("{name}-layouts-{}", std::process::id()));
        let mut layouts = Self { folder: folder.clone(), executables: Vec::new() };
        let (wrapper, original) = (folder.join("rustc"), folder.join("original"));
        fs::create_dir_all(&folder)?;
        fs::write(&wrapper, WRAPPER)?;
        fs::set_permissions(&wrapper, executable.metadata()?.permissions())?;

        let before = neighbours(executable);
        fs::rename(executable, &original)?;
        let built = succeeds(build.env("RUSTC_WRAPPER", wrapper).env("COUNTOUT_HASH", hash));
        let mut temporaries = neighbours(executable);
        temporaries.retain(|path| !before.contains(path) && is_temporary(path, name));
        if !executable.exists() {
            fs::copy(&original, executable)?;
        }
        let linked = built.and_then(|()| {
            ensure!(fs::read(executable)? == fs::read(original)?, "a second build gave other code");
            layouts.link(&fs::read_to_string(folder.join("link"))?, &build)
        });
        for path in temporaries {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
        linked.map(|()| layouts)
    }

    fn link(&mut self, line: &str, build: &Command) -> Result<()> {
        // `env` reads the `NAME=VALUE`s that the line starts with.
        let (words, began) =
            (shlex::split(line).context("the linker's command is unclear")?, Instant::now());
        for seed in (1..=LAYOUTS).take_while(|_| began.elapsed() < LONGEST_LINKING) {
            let output = self.folder.join(seed.to_string());
            let mut link = Command::new("env");
            link.args(&words)
                .arg(format!("-Wl,--shuffle-sections=.text*={seed}"))
                .arg("-o")
                .arg(&output);
            succeeds(link.current_dir(build.get_current_dir().unwrap_or(Path::new("."))))
                .context("the linker cannot shuffle functions, as LLD can")?;
            self.executables.push(output);
        }
        ensure!(self.executables.len() >= LAYOUTS / 2, "linking takes too long");
        Ok(())
    }
}

impl Drop for Layouts {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn succeeds(command: &mut Command) -> Result<()> {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    ensure!(status.success(), "it cannot be built again");
    Ok(())
}

fn neighbours(file: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(file.parent().unwrap_or(file)).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// Whether `-Csave-temps` leaves such a file or folder.
fn is_temporary(path: &Path, executable: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_object = name.starts_with(executable) && (name.ends_with(".o") || name.ends_with(".bc"));
    is_object || path.is_dir() && (name.starts_with("rustc") || name.starts_with("rmeta"))
}
