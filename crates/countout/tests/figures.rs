//! `chart` and `table`, end to end, on made-up runs.

mod common;
#[path = "../../results/tests/made_up/mod.rs"]
mod made_up;

use std::fs;
use std::path::Path;

use common::{Reply, countout, reply, run_in};
use countout_study::{Axis, Study};
use tempfile::TempDir;

const JAVA: &[u8] = include_bytes!("../../results/tests/fixtures/format-1-judged.json");

/// `reports` from a Zen 3, with a judged Java program, and `other` from a Zen 4.
fn two_reports() -> TempDir {
    let here = tempfile::tempdir().unwrap();
    let save = |folder: &str, bytes: &[u8]| {
        fs::create_dir_all(here.path().join(folder)).unwrap();
        fs::write(here.path().join(folder).join("run.json"), bytes).unwrap();
    };
    for (folder, model) in [("reports/cards", 1), ("other/cards", 17)] {
        let mut run = made_up::run(countout_cards::STUDY.outline(), |name| {
            let n = name.size as f64;
            match &*name.contender {
                "stack-insert" => (n <= 500_000.0).then_some(n * n),
                "queue" => Some(4.0 * n),
                "halving" => Some(n),
                _ => Some(2.0),
            }
        });
        run.provenance.machine.cpu = "AMD EPYC".into();
        run.provenance.machine.family_and_model = Some((25, model));
        save(folder, &run.to_json().unwrap());
    }
    save("reports/judged/java-stack-insert", JAVA);
    here
}

fn shell(here: &Path, line: &str) -> Reply {
    reply(countout("").args(shlex::split(line).unwrap()).current_dir(here), b"")
}

/// The chart's text, in the order in which it is drawn.
fn chart(here: &Path, arguments: &str) -> String {
    shell(here, &format!("chart {arguments} -o out/chart.svg")).fine();
    let svg = fs::read_to_string(here.join("out/chart.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).map(str::trim).collect::<Vec<&str>>().join(" ")
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part}: {text}"));
}

#[test]
fn a_chart_shows_what_is_selected_and_names_its_source() {
    let here = two_reports();
    let text = chart(here.path(), "cards --only 'queue, halving' --max-size 1k --no-notes");
    let footer = "Zen 3, AMD EPYC (family 25, model 1) · portable · rustc · 2000-01-01 · countout, commit unknown";
    assert_says(&text, &["At N = 1,000, halving is 4.0× as fast as queue", footer]);
    assert!(
        !["stack-insert", "10k", "Shading", "to cite"].iter().any(|part| text.contains(part)),
        "{text}"
    );

    assert_says(&chart(here.path(), "cards/deck --at 1,000"), &["4.0 µs (3.8–4.2 µs)"]);
    assert_says(&chart(here.path(), "cards --over queue"), &["Speedup over queue"]);
    let java = chart(here.path(), "cards --only java-stack-insert,rust-closed-form");
    assert_says(&java, &["java-stack-insert exceeds the time limit", "openjdk 17", "rustc 1.95"]);
}

#[test]
fn several_reports_are_labelled_by_what_differs() {
    let here = two_reports();
    let both = "cards --only queue --from reports --from other";
    assert_says(&chart(here.path(), both), &["queue Zen 3", "queue Zen 4", "different machines"]);
    let text = chart(here.path(), &format!("{both} --label other=Server"));
    assert_says(&text, &["queue Server", "Server: Zen 4"]);
}

/// Adds the study `lookups`, whose sizes count keys and whose workload has another name than cards'.
fn add_a_study_of_keys(here: &Path) {
    let mut study = countout_cards::STUDY.outline();
    study.name = "lookups".into();
    (study.limits, study.claims, study.story) = Default::default();
    study.workloads[0].name = "hits".into();
    study.workloads[0].axis = Axis::Named("keys".into());
    let run = made_up::run(study, |name| (name.size <= 1000).then_some(7.0));
    fs::create_dir(here.join("reports/lookups")).unwrap();
    let bytes = run.to_json().unwrap();
    fs::write(here.join("reports/lookups/run.json"), bytes).unwrap();
}

#[test]
fn every_study_that_is_asked_for_is_shown_or_refused() {
    let here = two_reports();
    let here = here.path();
    add_a_study_of_keys(here);
    let both = "cards,lookups --only queue";
    let table = shell(here, &format!("table {both} --at 1000 --format csv")).fine();
    assert_says(&table, &["cards,deck,queue,1000,,4000.00", "lookups,hits,queue,1000,,7.0"]);
    assert_says(&shell(here, &format!("table {both} --at 1000")).fine(), &["size 1,000"]);
    assert_says(&shell(here, &format!("table {both} --at 10000")).fine(), &["| skipped |"]);
    shell(here, "table cards,lookups --only java-stack-insert").refused(2, "lookups");
    shell(here, &format!("chart {both} -o x.svg")).refused(2, "cannot share an axis");
}

#[test]
fn list_names_the_users_studies_where_a_report_has_any() {
    let here = two_reports();
    let here = here.path();
    assert_says(&shell(here, "list").fine(), &["josephus", "cards"]);
    add_a_study_of_keys(here);
    for listed in [shell(here, "list"), shell(&here.join("reports"), "list")].map(Reply::fine) {
        assert!(listed.contains("lookups") && !listed.contains("josephus"), "{listed}");
    }
    assert!(!shell(here, "list --from other").fine().contains("lookups"));
}

#[test]
fn the_writers_words_stay_text() {
    let here = two_reports();
    let words = r#"--title '<b>&amp;</b>' --subtitle '-1 "x"' --x-label ']]>' --y-label '$y' --label 'queue=<q>=1'"#;
    assert_says(
        &chart(here.path(), &format!("cards {words}")),
        &["<b>&amp;</b>", "-1 \"x\"", "]]>", "$y", "<q>=1"],
    );
    let table = |format| {
        shell(here.path(), &format!("table cards --label 'queue==a|\\b' --format {format}")).fine()
    };
    assert_says(&table("markdown"), &[r"| =a\|\\b |"]);
    assert_says(&table("csv"), &[r",'=a|\b,"]);
    assert_says(&table("latex"), &[r"\textbackslash{}b"]);
}

#[test]
fn a_selection_that_cannot_be_shown_is_refused_with_the_reason() {
    let here = two_reports();
    let cases = [
        ("chess", "no study \"chess\"; choose from cards"),
        ("cards/hand", "choose from deck"),
        (
            "cards --only qeue",
            "choose from stack-insert, halving, queue, closed-form, java-stack-insert",
        ),
        ("cards --label qeue=x", "no contender \"qeue\""),
        ("cards --only queue,java-stack-insert", "cannot share an axis"),
        ("cards --only java-stack-insert --over queue", "cannot share an axis"),
        ("cards --from other --from reports/judged/java-stack-insert", "cannot share an axis"),
        ("cards --at 7", "empty: the measured sizes are 10; 20;"),
        ("cards --only stack-insert --min-size 1e6", "the selection is empty"),
        ("cards --only java-stack-insert --metric steps", "the selection is empty"),
        ("cards --min-size 100 --max-size 10", "--min-size is above --max-size"),
        ("cards --over queue --metric memory", "--over goes with"),
        ("cards --from nowhere", "no report at nowhere"),
    ];
    for (selection, cause) in cases {
        shell(here.path(), &format!("chart {selection} -o x.svg")).refused(2, cause);
        shell(here.path(), &format!("table {selection}")).refused(2, cause);
    }
    let long = format!("--title {}", "x".repeat(301));
    let looks = [
        ("--title 요세푸스", "--font"),
        ("--label queue=큐", "--font"),
        ("--font reports/cards/run.json", "no TrueType or OpenType font"),
        ("--width 359", "from 360"),
        (&*long, "at most 300 characters"),
    ];
    for (look, cause) in looks {
        shell(here.path(), &format!("chart cards {look} -o x.svg")).refused(2, cause);
    }
    shell(here.path(), "chart cards -o x.pdf").refused(2, ".svg or .png");
    assert!(!here.path().join("x.svg").exists());
}

#[test]
fn someone_elses_file_is_replaced_only_by_force() {
    let here = two_reports();
    for name in ["mine.svg", "mine.PNG"] {
        let (file, words) = (here.path().join(name), format!("chart cards --width 360 -o {name}"));
        fs::write(&file, "a drawing").unwrap();
        run_in(here.path(), &words).refused(2, "--force");
        assert_eq!(fs::read(&file).unwrap(), b"a drawing");
        run_in(here.path(), &format!("{words} --force")).fine();
        run_in(here.path(), &words).fine();
        assert_eq!(fs::read(&file).unwrap().starts_with(b"\x89PNG"), name == "mine.PNG");
    }
}

#[test]
fn a_table_has_its_citation_and_csv_has_plain_numbers() {
    let here = two_reports();
    let table = |format| {
        run_in(
            here.path(),
            &format!("table cards --only halving --over queue --at 1000 --format {format}"),
        )
        .fine()
    };
    let source = "countout 0.0.0, commit unknown, run of 2000-01-01T00:00:00Z on Zen 3";
    assert_says(
        &table("markdown"),
        &["| `halving` | 4.0× (3.8–4.2×) |", "commit unknown; 2000-01-01; Zen 3"],
    );
    assert_says(&table("latex"), &[r"4.0$\times$ (3.8--4.2$\times$)", "commit unknown"]);
    let header =
        "study,workload,contender,n,k,baseline,speedup,lo,hi,caveat,source,unit,run,notes\n";
    assert_says(
        &table("csv"),
        &[header, "cards,deck,halving,1000,,queue,4.00000,3.81506,4.19391,,", source],
    );
}

#[test]
fn a_table_has_contenders_down_and_one_unit_along_a_row() {
    let here = two_reports();
    let table = |words: &str| shell(here.path(), &format!("table cards {words}")).fine();
    let sweep =
        table("--only stack-insert,queue --min-size 100 --max-size 200 --title 'Queue vs. stack'");
    assert_says(
        &sweep,
        &[
            "**Queue vs. stack**\n\n| Contender | N = 100 (µs) | N = 200 (µs) |",
            "| `queue` | 0.40 (0.38–0.42) |",
        ],
    );
    assert!(sweep.lines().last().unwrap().len() < 160, "{sweep}");
    let both = "--at 1000 --only queue,halving --metric time,memory";
    assert_says(
        &table(both),
        &["| Time per input (µs) | Peak heap memory (KiB) |", "| 4.0 (3.8–4.2) | 7.81 |"],
    );
    assert_says(
        &table(&format!("{both} --format csv")),
        &["hi_ns,peak_bytes,", "queue,1000,,4000.00,3846.15,4160.00,8000,"],
    );
    assert_says(
        &table("--title 'Queue vs. tuned' --format latex"),
        &[r"\caption{Queue vs. tuned}"],
    );
    assert!(table("--label queue=Ω --format latex").starts_with("% Some letters need xelatex"));
    let labelled = table(
        "--at 10 --from reports --from other/ --label other=Server --over queue --label queue=Q --format csv",
    );
    assert!(
        labelled.lines().any(|row| row.contains(",halving,10,,Q,") && row.ends_with(",Server,")),
        "{labelled}"
    );
    shell(here.path(), "chart cards --metric time,memory -o x.svg").refused(2, "one metric");
}

#[test]
fn a_chosen_colour_is_used_on_either_page() {
    let here = two_reports();
    for theme in ["light", "dark"] {
        chart(here.path(), &format!("cards --color queue=#123 --theme {theme}"));
        assert!(fs::read_to_string(here.path().join("out/chart.svg")).unwrap().contains("#112233"));
    }
    for (color, cause) in [("queue=red", "hex digits"), ("qeue=123456", "choose from")] {
        shell(here.path(), &format!("chart cards --color {color} -o x.svg")).refused(2, cause);
    }
}

#[test]
fn a_report_keeps_the_users_charts_and_other_programs_run_files() {
    let here = two_reports();
    let (at, run) =
        (|path: &str| here.path().join("reports").join(path), |words| run_in(here.path(), words));
    run("report").fine();
    let mine = ["cards/deck-speedup.svg", "cards/lead.png"].map(|file| {
        run_in(here.path(), &format!("chart cards --at 10 -o reports/{file}")).fine();
        (file, fs::read(at(file)).unwrap())
    });
    fs::create_dir(at("josephus")).unwrap();
    fs::write(at("josephus/run.json"), r#"{"miles": 5}"#).unwrap();
    assert_says(&run("report").err, &["Kept your chart"]);
    run("bench josephus --quick --sizes 10 --out reports")
        .refused(1, "run.json was not written by countout");
    assert!(mine.iter().all(|(file, bytes)| fs::read(at(file)).unwrap() == *bytes));

    for text in [r#"{"miles": 5}"#, r#"{"format": 3, "#] {
        fs::write(at("josephus/run.json"), text).unwrap();
        let reply = run("table cards");
        assert_says(&reply.err, &["Warning: cannot use", "josephus"]);
        assert_says(&reply.fine(), &["`queue`"]);
    }
    assert_says(&run("table cards --from reports/judged").fine(), &["`java-stack-insert`"]);
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_old_chart() {
    let here = two_reports();
    run_in(here.path(), "chart cards -o a.png").fine();
    let before = common::files(here.path());
    let mut command = std::process::Command::new("sh");
    command.args([
        "-c",
        r#"trap '' XFSZ; ulimit -f 8; exec "$@" chart cards --at 10 -o a.png"#,
        "sh",
    ]);
    reply(command.args(common::words_for(common::EXECUTABLE)).current_dir(&here), b"")
        .refused(1, "cannot write a.png");
    assert!(common::files(here.path()) == before);
}

#[test]
fn the_command_under_a_reports_chart_draws_that_chart() {
    let here = two_reports();
    run_in(here.path(), "report").fine();
    let reports = here.path().join("reports");
    let judged = reports.join("judged/java-stack-insert");
    let mut count = 0;
    for (folder, run_from) in
        [(&reports, &reports), (&reports.join("cards"), &reports), (&judged, &judged)]
    {
        let page = fs::read_to_string(folder.join("README.md")).unwrap();
        for line in page.lines().filter_map(|line| line.strip_prefix("[SVG](")) {
            let (path, rest) = line.split_once(')').unwrap();
            shell(run_from, rest.split_once("`countout ").unwrap().1.trim_end_matches('`')).fine();
            let [drawn, stored] =
                [run_from.join("chart.svg"), folder.join(path)].map(fs::read_to_string);
            let (drawn, stored) =
                (drawn.unwrap().replacen("countout chart", "countout", 1), stored.unwrap());
            let difference =
                drawn.lines().zip(stored.lines()).find(|(ours, theirs)| ours != theirs);
            assert!(drawn == stored, "{line}: {difference:?}");
            count += 1;
        }
    }
    assert_eq!(count, 7);
}

#[test]
#[ignore = "needs Debian's fonts-nanum; .ci/run runs it"]
fn another_font_supplies_the_characters() {
    let font = "/usr/share/fonts/truetype/nanum/NanumGothic.ttf";
    let here = two_reports();
    let text = chart(here.path(), &format!("cards --title '카드2 풀이' --font {font}"));
    assert_says(&text, &["카드2 풀이", "µs"]);
}
