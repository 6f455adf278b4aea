//! Links an executable again with its functions in other orders.
//!
//! The same instructions run at another speed at another address, so one executable is one sample
//! of all layouts. Only Cargo knows how this one was made. So it is made to build it once more, and
//! to show the linker's command, which is then repeated with LLD's `--shuffle-sections`.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};

use crate::cli::console;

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

/// Executables of the same code as this one, which the Cargo command made. They are kept until it
/// changes. If there are none, it says why.
pub(crate) fn of(executable: &Path, build: Command) -> Option<Vec<PathBuf>> {
    let explain = |cause: &Error| {
        console::note(&format!(
            "Only one layout is measured, because {cause}. The bands allow for that."
        ))
    };
    kept_or_made(executable, build).inspect_err(explain).ok()
}

fn kept_or_made(executable: &Path, build: Command) -> Result<Vec<PathBuf>> {
    let name = executable.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let (start, mut content) = (format!("{name}-layouts-"), DefaultHasher::new());
    content.write(&fs::read(executable)?);
    let folder = executable.with_file_name(format!("{start}{:x}", content.finish()));
    if !folder.exists() {
        console::note("Linking the code in other layouts");
        let is_stale = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&start))
        };
        neighbours(executable).into_iter().filter(is_stale).try_for_each(fs::remove_dir_all)?;
        let draft = folder.with_extension("draft");
        let made =
            make(executable, name, &draft, build).and_then(|()| Ok(fs::rename(&draft, &folder)?));
        made.inspect_err(|_| _ = fs::remove_dir_all(&draft))?;
    }
    Ok((1..=LAYOUTS)
        .map(|seed| folder.join(seed.to_string()))
        .filter(|path| path.exists())
        .collect())
}

fn make(executable: &Path, name: &str, folder: &Path, mut build: Command) -> Result<()> {
    let (_, hash) = name.rsplit_once('-').context("Cargo did not build it")?;
    let (wrapper, original) = (folder.join("rustc"), folder.join("original"));
    fs::create_dir_all(folder)?;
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
        link(folder, &fs::read_to_string(folder.join("link"))?, &build)
    });
    for path in temporaries {
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
    linked
}

fn link(folder: &Path, line: &str, build: &Command) -> Result<()> {
    // `env` reads the `NAME=VALUE`s that the line starts with.
    let (words, began) =
        (shlex::split(line).context("the linker's command is unclear")?, Instant::now());
    for seed in (1..=LAYOUTS).take_while(|_| began.elapsed() < LONGEST_LINKING) {
        let output = folder.join(seed.to_string());
        let mut link = Command::new("env");
        link.args(&words)
            .arg(format!("-Wl,--shuffle-sections=.text*={seed}"))
            .arg("-o")
            .arg(&output);
        succeeds(link.current_dir(build.get_current_dir().unwrap_or(Path::new("."))))
            .context("the linker cannot shuffle functions, as LLD can")?;
    }
    ensure!(folder.join((LAYOUTS / 2).to_string()).exists(), "linking takes too long");
    Ok(())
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
