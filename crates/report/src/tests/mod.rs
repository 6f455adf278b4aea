//! Whole reports, from made-up runs.

mod analysis;
mod diff;
mod honesty;
mod layout;
#[path = "../../../results/tests/made_up/mod.rs"]
mod made_up;
mod names;
mod sentences;
mod sources;
mod story;
mod throughput;

use std::borrow::Cow;
use std::collections::BTreeSet;

use countout_results::{Judged, Run, RunFile};
use countout_study::{Axis, Complexity, Kind, PointName, Study, WorkloadInfo};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use crate::chart;
use crate::rows::Contents;
use crate::site::Site;

fn balloons() -> Run {
    made_up::run(countout_balloons::STUDY.outline(), |name| {
        let n = name.size as f64;
        match &*name.contender {
            "full-rotation" => (n <= 20_000.0).then_some(8.0 * n * n),
            "modulo-rotation" => Some(4.0 * n * n),
            "ring-buffer" => Some(7.9 * n * n),
            "vec-remove" => Some(n * n),
            "wide-tree" => Some(30.0 * n),
            "floor" => Some(n),
            _ => Some(90.0 * n),
        }
    })
}

fn cards(halving_ns_per_card: f64) -> Run {
    made_up::run(countout_cards::STUDY.outline(), |name| {
        let n = name.size as f64;
        Some(match &*name.contender {
            "stack-insert" => 0.04 * n * n,
            "halving" => 100.0 + halving_ns_per_card * n,
            "queue" => 2.0 * n,
            _ => 2.0,
        })
    })
}

/// As `Bench` would state it. The first of its contenders is the baseline.
fn users(workloads: &[&str], time: impl Fn(&PointName) -> Option<f64>) -> Run {
    let mut study = countout_josephus::STUDY.outline();
    (study.limits, study.changes, study.claims, study.default_contender, study.story) =
        Default::default();
    study.contenders.retain(|contender| contender.kind != Kind::Floor);
    for (index, contender) in study.contenders.iter_mut().enumerate() {
        contender.kind = if index == 0 { Kind::Baseline } else { Kind::Challenger };
        (contender.name, contender.complexity) = (format!("c{index}"), Complexity::UNDECLARED);
        (contender.summary, contender.source) = Default::default();
    }
    study.bytes_per_size = None;
    let first = WorkloadInfo {
        axis: Axis::Named("N".into()),
        sizes: vec![10, 1000, 1_000_000],
        ..study.workloads[0].clone()
    };
    let named = |&name: &&str| WorkloadInfo { name: name.into(), ..first.clone() };
    study.workloads = workloads.iter().map(named).collect();
    made_up::run(study, time)
}

fn site(run: Run) -> Site {
    Site::of_studies(&Contents {
        studies: vec![("study".into(), Cow::Owned(run))],
        judged: Vec::new(),
    })
    .unwrap()
}

/// As `Contents::of_runs`, for runs that nothing else holds.
fn owning<const N: usize>(runs: [Run; N]) -> Contents<'static> {
    let folders = Vec::from_iter(Contents::of_runs(&runs).folders().cloned());
    Contents {
        studies: folders.into_iter().zip(runs.map(Cow::Owned)).collect(),
        judged: Vec::new(),
    }
}

fn narrowed(mut run: Run, keep: impl Fn(&PointName) -> bool) -> Run {
    run.points.retain(|point| keep(&point.name));
    run
}

/// Puts `text` into every string of a run file but its keywords, names and references alike.
fn with_text(file: &RunFile, text: &str) -> RunFile {
    fn add(value: &mut Value, text: &str) {
        const KEYWORDS: [&str; 7] =
            ["method", "kind", "axis", "marker", "metric", "outcome", "requires"];
        match value {
            Value::String(string) if !string.is_empty() => {
                *string = format!("{text}{string}{text}")
            }
            Value::Array(items) => items.iter_mut().for_each(|item| add(item, text)),
            Value::Object(fields) => {
                fields
                    .iter_mut()
                    .filter(|(key, _)| !KEYWORDS.contains(&key.as_str()))
                    .for_each(|(_, v)| add(v, text));
            }
            _ => {}
        }
    }
    let bytes = match file {
        RunFile::Bench(run) => run.to_json(),
        RunFile::Judged(judged) => judged.to_json(),
    };
    let mut value = serde_json::from_slice(&bytes.unwrap()).unwrap();
    add(&mut value, text);
    RunFile::parse(value.to_string().as_bytes()).unwrap()
}

fn judged() -> RunFile {
    RunFile::parse(include_bytes!("../../../results/tests/fixtures/format-1-judged.json")).unwrap()
}

/// `java-stack-insert`, which runs out of time on cards.
fn java() -> Judged {
    let RunFile::Judged(judged) = judged() else { panic!("the wrong kind") };
    *judged
}

fn site_of(file: RunFile) -> Site {
    match file {
        RunFile::Bench(run) => site(*run),
        RunFile::Judged(judged) => Site::of_judged(&judged, false).unwrap(),
    }
}

#[test]
fn a_quick_run_says_so_on_every_page_and_chart() {
    let mut run = balloons();
    run.settings.quick = true;
    let site = site(run);
    let pages =
        site.texts.iter().filter(|(path, _)| !path.ends_with(".csv")).map(|(_, text)| text.clone());
    let charts = site.figures.iter().map(|figure| chart::svg(&figure.chart.scene()).unwrap());
    assert!(pages.chain(charts).all(|text| text.contains("not for citing")));
}

#[test]
fn a_run_of_skipped_points_still_gets_a_page() {
    let site = site(made_up::run(countout_balloons::STUDY.outline(), |_| None));
    assert!(
        site.figures.is_empty() && site.texts["study/README.md"].contains("Nothing was measured")
    );
}

#[test]
fn the_lead_chart_has_the_winner_and_the_baseline() {
    let time =
        |name: &PointName| Some(name.size as f64 * if name.contender == "c8" { 1. } else { 9. });
    let figures = site(users(&["default"], time)).figures;
    let lead = figures.iter().find(|figure| figure.path == "study/lead").unwrap();
    let svg = chart::svg(&lead.chart.scene()).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let has_label =
        |name: &&str| svg.descendants().any(|node| node.text().map(str::trim) == Some(name));
    assert!(["c0", "c7", "c8"].iter().all(has_label), "none is left out");
    let texts = svg.descendants().filter_map(|node| Some(node.text()?.trim()));
    let first_panel = Vec::from_iter(texts.take_while(|&text| text != "More contenders"));
    assert_eq!(["c0", "c7", "c8"].map(|name| first_panel.contains(&name)), [true, false, true]);
}

#[test]
fn every_link_leads_somewhere() {
    let site = site(balloons());
    let files: BTreeSet<String> = site
        .texts
        .keys()
        .cloned()
        .chain(site.figures.iter().flat_map(|figure| crate::site::paths(&figure.path)))
        .chain(["study/run.json".into()])
        .collect();
    let html = &site.texts["index.html"];
    let values = |attribute: &str| {
        html.split(attribute)
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap())
            .collect::<Vec<&str>>()
    };
    let ids = values(" id=\"");
    assert_eq!(ids.len(), BTreeSet::from_iter(&ids).len(), "an anchor is used twice");
    for link in [values("<a href=\""), values(" src=\"")].concat() {
        assert!(
            link.strip_prefix('#').map_or(files.contains(link), |id| ids.contains(&id)),
            "{link}"
        );
    }
    for (page, folder) in [("README.md", ""), ("study/README.md", "study/")] {
        for event in Parser::new(&site.texts[page]) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (path, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let path = if path.is_empty() { page.into() } else { format!("{folder}{path}") };
            let path = path.replace("study/../", "");
            assert!(files.contains(&path), "{dest_url}");
            assert!(
                anchor.is_empty() || site.texts[&path].contains(&format!("id=\"{anchor}\"")),
                "{dest_url}"
            );
        }
    }
}

#[test]
fn text_from_a_run_file_stays_text() {
    const MARKUP: &str =
        "=1+1 <evil a=\"b\"></script>&amp; [x](evil) *evil* | ``` \\evil{ $ % ../\n# evil\u{1}";
    let program = Judged { is_studys_own: false, ..java() };
    for file in [RunFile::Bench(Box::new(balloons())), RunFile::Judged(program.into())] {
        let shape = |markdown: &str| {
            let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH);
            let structure = events.filter_map(|event| match event {
                Event::Text(_) | Event::Code(_) | Event::End(_) => None,
                Event::Start(tag) => Some(format!("{:?}", tag.to_end())),
                Event::Html(html) | Event::InlineHtml(html) => {
                    Some(format!("{} tags", html.matches('<').count()))
                }
                other => Some(format!("{other:?}")),
            });
            structure.collect::<Vec<String>>()
        };
        let (plain, marked) = (site_of(with_text(&file, "x")), site_of(with_text(&file, MARKUP)));
        for (path, text) in &marked.texts {
            match path.rsplit_once('.').unwrap().1 {
                "md" => assert_eq!(shape(text), shape(&plain.texts[path]), "{path}"),
                "html" => {
                    assert!(text.contains("&lt;evil") && !text.contains("<evil"));
                    // Longer labels take more lines of a chart, and more words of its command.
                    let tags = |page: &str| {
                        let page = page.replace("</span> <span>", " ");
                        let pieces =
                            page.split("</svg>").filter_map(|piece| piece.split("<svg").next());
                        pieces.map(|piece| piece.matches('<').count()).sum::<usize>()
                    };
                    assert_eq!(tags(text), tags(&plain.texts[path]));
                    assert!(!text.contains("a=\"b\""), "a quote ends an attribute");
                }
                _ => {
                    let mut reader = csv::Reader::from_reader(text.as_bytes());
                    let rows: Vec<csv::StringRecord> =
                        reader.records().map(Result::unwrap).collect();
                    assert!(rows.iter().all(|row| row[0].starts_with("'=1+1")), "{path}");
                }
            }
        }
        for figure in &marked.figures {
            assert!(!figure.path.contains("..") && figure.path.matches('/').count() <= 1);
            let svg = chart::svg(&figure.chart.scene()).unwrap();
            let document = roxmltree::Document::parse(&svg).unwrap();
            assert!(
                document
                    .descendants()
                    .any(|node| node.text().is_some_and(|text| text.contains("<evil")))
            );
            assert!(!document.descendants().any(|node| node.has_tag_name("evil")));
        }
    }
}

#[test]
fn latex_gets_no_command_from_text() {
    let escaped = crate::format::latex::escape("[a] \\input{x} 5% & $_^~# 3 µs 2×");
    let expected = "{[}a{]} \\textbackslash{}input\\textbraceleft{}x\\textbraceright{} 5\\% \\& \
        \\$\\_\\textasciicircum{}\\textasciitilde{}\\# 3 $\\mu$s 2$\\times$";
    assert_eq!(escaped, expected);
}

#[test]
fn a_png_is_opaque_and_twice_the_size() {
    let figures = site(balloons()).figures;
    let scene = figures.iter().find(|figure| figure.path == "study/lead").unwrap().chart.scene();
    let bytes = chart::png(&scene).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(
        (frame.width, frame.height, frame.color_type),
        (1920, 2 * scene.height as u32, png::ColorType::Rgb)
    );
    assert_eq!(pixels[..3], [255; 3]);
    assert!(
        pixels.chunks(3).any(|pixel| pixel == [0xd5, 0x5e, 0x00]),
        "the naive contender's marker"
    );
}
