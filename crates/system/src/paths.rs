use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use regex_lite::Regex;

/// Writes a file and any folders that it needs. If that fails, the old file stays as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file that it leads to is meant.
    let path = path.canonicalize().unwrap_or(path.into());
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_file_name(format!(".countout-draft-{}", std::process::id()));
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &path));
    written.inspect_err(|_| _ = fs::remove_file(&draft))
}

/// A new folder among the system's temporary ones, under a name that no one can guess.
pub fn new_temporary_folder() -> io::Result<PathBuf> {
    let folder =
        std::env::temp_dir().join(format!("countout-{:x}", RandomState::new().hash_one(0)));
    fs::create_dir(&folder).map(|()| folder)
}

/// Cuts each absolute path in a command's word down to its last part.
pub fn without_paths(word: &str) -> String {
    static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
        // A path that starts the word may hold spaces; one inside a script ends at the next.
        let pattern = r#"^(?:[A-Za-z]:)?[/\\][^:;,=]*[/\\]|(^-[A-Za-z]|[\s=:;,@<>'"])(?:[A-Za-z]:)?[/\\][^\s:;,='"]+[/\\]"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    let home =
        std::env::home_dir().map(|home| home.display().to_string()).filter(|home| home.len() > 1);
    match home {
        Some(home) if word.trim_end_matches(['/', '\\']) == home => "~".into(),
        _ => FOLDERS.replace_all(word, "${1}…/").into_owned(),
    }
}

#[test]
fn absolute_paths_lose_their_folders() {
    let cases = [
        ("/home/ann lee/boj/a.out", "…/a.out"),
        ("-Lnative=/home/ann/lib", "-Lnative=…/lib"),
        ("-L/home/ann/lib", "-L…/lib"),
        ("/home/ann/a.jar:/home/ann/b.jar", "…/a.jar:…/b.jar"),
        ("cat /home/ann/x | wc", "cat …/x | wc"),
        (r"C:\Users\ann\a.exe", "…/a.exe"),
        ("target/java/classes", "target/java/classes"),
        ("./a.out", "./a.out"),
    ];
    for (word, expected) in cases {
        assert_eq!(without_paths(word), expected);
    }
}
