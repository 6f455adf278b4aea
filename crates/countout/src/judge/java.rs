//! What is particular to Java: its flags, its class names and its idle size.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use regex_lite::Regex;

use super::Runtime;
use super::runner::{Launch, run_tool};
use super::tools::{BuildSteps, Interpreter, expect_tool};

/// With this much heap from the start, a small program's garbage is never collected.
pub(crate) const BOJ_FLAGS: [&str; 7] = [
    "-Xms1024m",
    "-Xmx1920m",
    "-Xss512m",
    "-XX:+UseSerialGC",
    "-Dfile.encoding=UTF-8",
    "-DONLINE_JUDGE=1",
    "-DBOJ=1",
];

/// Without `flags`, it runs with BOJ's.
pub(crate) fn recipe(
    text: &str,
    java: &OsStr,
    flags: &[OsString],
    stop: &AtomicBool,
) -> Result<BuildSteps> {
    expect_tool(&compiler_beside(java), stop)?;
    let version = expect_tool(java, stop)?;
    let has_usual_flags = flags.is_empty();
    let flags = if has_usual_flags { BOJ_FLAGS.map(OsString::from).to_vec() } else { flags.into() };
    let interpreter = Interpreter { runtime: Runtime::Java, program: java.into(), flags };
    let (copy, class) = file_and_main_class(text)?;
    Ok(BuildSteps {
        compile: compile(java, &copy),
        run: interpreter.launch(&["-cp", ".", &class]),
        copy,
        interpreter: Some(interpreter),
        version,
        has_usual_flags,
    })
}

pub(crate) fn empty_program(
    java: &Interpreter,
    folder: &Path,
    stop: &AtomicBool,
) -> Result<Launch> {
    fs::write(folder.join("Idle.java"), include_str!("Idle.java"))?;
    run_tool(&compile(&java.program, "Idle.java").within(folder), stop)?;
    Ok(java.launch(&["-cp", ".", "Idle"]).within(folder))
}

/// Whether it sets up the JVM, and has nothing to do with compiling.
pub(crate) fn is_jvm_flag(word: &OsStr) -> bool {
    ["-X", "-D", "-ea"].iter().any(|start| word.as_encoded_bytes().starts_with(start.as_bytes()))
}

fn compiler_beside(java: &OsStr) -> OsString {
    Path::new(java).with_file_name("javac").into()
}

fn compile(java: &OsStr, file: &str) -> Launch {
    let arguments = ["-encoding", "UTF-8", "-d", ".", file].map(OsString::from);
    Launch::new([compiler_beside(java)].into_iter().chain(arguments))
}

/// javac wants a file named after its public class, whatever the user saved it as.
fn file_and_main_class(text: &str) -> Result<(String, String)> {
    let skipped = r#"//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let tokens = Regex::new(&format!(r"(?s){skipped}|([\w$.]+|[{{}};])"))?;
    let mut depth = 0;
    let mut previous = "";
    let mut is_public = false;
    let mut package = None;
    let mut class = "Main";
    let mut public = None;
    let mut with_main = Vec::new();
    for token in tokens.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())) {
        match (depth, previous, token) {
            (_, _, "{") => depth += 1,
            (_, _, "}") => depth -= 1,
            (0, _, "public") => is_public = true,
            (0, "package", name) => package = Some(name),
            (0, "class" | "interface" | "enum" | "record", name) => {
                class = name;
                if is_public {
                    public.get_or_insert(name);
                }
                is_public = false;
            }
            (1, "void", "main") => with_main.push(class),
            _ => {}
        }
        previous = token;
    }
    let file = public.unwrap_or("Main");
    let main = if with_main.contains(&file) { file } else { with_main.first().unwrap_or(&file) };
    let package = package.map(|name| format!("{name}.")).unwrap_or_default();
    Ok((format!("{file}.java"), package + main))
}

#[test]
fn classes_are_found_past_comments_strings_and_nesting() {
    let cases = [
        ("public final class A { static void main() {} }", "A.java", "A"),
        ("class A { public static class B {} static void main() {} }", "Main.java", "A"),
        ("// public class X {\npackage a.b; public class A { void main() {} }", "A.java", "a.b.A"),
        (r#"class A { char c = '{'; String s = "\"{"; } public class B {}"#, "B.java", "B"),
        ("public class A {} /* } */ class Main { static void main() {} }", "A.java", "Main"),
        ("", "Main.java", "Main"),
    ];
    for (text, file, class) in cases {
        assert_eq!(file_and_main_class(text).unwrap(), (file.into(), class.into()), "{text}");
    }
}
