use std::sync::LazyLock;

use regex_lite::Regex;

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
