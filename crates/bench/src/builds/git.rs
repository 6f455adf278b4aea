//! What countout asks of git. It only reads the working tree, the index and the branches.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use countout_system::printed_by;

/// A hook is given these. They would make git take any folder for the top of the repository.
const SET_FOR_HOOKS: [&str; 4] = ["GIT_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_WORK_TREE"];

pub(super) fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    for variable in SET_FOR_HOOKS {
        git.env_remove(variable);
    }
    git.arg("--no-optional-locks").arg("-C").arg(folder);
    git
}

/// What git prints, if it succeeds.
pub(super) fn ask(folder: &Path, words: &[&str]) -> Option<String> {
    printed_by(git(folder).args(words))
}

/// A commit of the repository that holds the package.
pub(crate) struct Revision {
    /// As the user gave it.
    pub(crate) name: String,
    pub(crate) commit: String,
    /// The top of the working tree.
    pub(super) top: PathBuf,
}

impl Revision {
    /// A branch that only `origin` has, as in a CI service's checkout, goes by its plain name too.
    pub(crate) fn find(name: &str, package: &Path) -> Result<Self> {
        let top = ask(package, &["rev-parse", "--show-toplevel"]);
        let top = PathBuf::from(
            top.context("--against needs git, and a crate that is in a git repository")?,
        );
        let commit_of = |name: &str| {
            let wanted = format!("{name}^{{commit}}");
            ask(&top, &["rev-parse", "--verify", "--end-of-options", &wanted])
        };
        let commit = commit_of(name).or_else(|| commit_of(&format!("refs/remotes/origin/{name}")));
        let commit = commit
            .ok_or_else(|| anyhow!("git knows no revision {name:?}{}", remedy(name, &top)))?;
        Ok(Self { name: name.into(), commit, top })
    }
}

/// The line that fetches a revision, where the clone may lack it.
fn remedy(name: &str, top: &Path) -> String {
    if ask(top, &["remote", "get-url", "origin"]).is_none() {
        return String::new();
    }
    // A depth would cut the history of a whole clone.
    let is_shallow =
        ask(top, &["rev-parse", "--is-shallow-repository"]).is_some_and(|said| said == "true");
    let depth = if is_shallow { "--depth=1 " } else { "" };
    let branch = name.strip_prefix("origin/").unwrap_or(name);
    let source = match branch {
        _ if name.contains(['^', '~']) && is_shallow => {
            return "; to get it: git fetch --unshallow".into();
        }
        _ if name.contains(['^', '~']) => return String::new(),
        hash if hash.len() >= 40 && hash.chars().all(|c| c.is_ascii_hexdigit()) => hash.into(),
        _ => format!("{branch}:refs/remotes/origin/{branch}"),
    };
    format!(
        "; to get it: git fetch {depth}origin {}",
        shlex::try_quote(&source).unwrap_or_default()
    )
}
