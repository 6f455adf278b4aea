//! Every chart can be read, and every table fits the page.

use std::fs;
use std::path::Path;
use std::process::Command;

use countout_results::RunFile;
use countout_study::Study;

use super::{balloons, cards, java, judged, made_up, narrowed, owning, site_of, with_text};
use crate::chart::scene::Scene;
use crate::chart::{Chart, Look};
use crate::document::Block;
use crate::format::latex;
use crate::rows::{Contents, Dataset, Quantity, StudyView};
use crate::selection::Selection;
use crate::{folder, pages, table};

fn assert_readable(scene: &Scene, name: &str) {
    let boxes = scene.labels.iter().map(|label| {
        let (left, size) = (label.left(), label.font.size);
        let across = left..left + label.font.width(&label.text);
        (&label.text, across, label.at.1 - 0.8 * size..label.at.1 + 0.2 * size)
    });
    let boxes: Vec<_> = boxes.collect();
    for (index, (text, x, y)) in boxes.iter().enumerate() {
        let is_inside =
            x.start >= 0.0 && x.end <= scene.width && y.start >= 0.0 && y.end <= scene.height;
        assert!(is_inside, "{name}: {text} is cut off");
        for (other, other_x, other_y) in &boxes[..index] {
            let meet = x.start < other_x.end
                && other_x.start < x.end
                && y.start < other_y.end
                && other_y.start < y.end;
            assert!(!meet, "{name}: {text} overlaps {other}");
        }
    }
    assert!(scene.labels.iter().all(|label| label.font.size >= 10.0), "{name}");
    assert_eq!(scene.missing_character(), None, "{name}");
}

/// Each metric of each workload: as a sweep, with everyone, and at the judge's limit.
fn selections(dataset: &Dataset<'_>) -> Vec<Selection> {
    let mut all = Vec::new();
    for series in dataset.series().filter(|series| series.is_default() || series.judged.is_some()) {
        for &metric in Quantity::ALL {
            let sweep = Selection {
                workloads: vec![series.workload.name.clone()],
                only: Vec::from_iter(series.judged.map(|_| series.name.clone())),
                metric,
                ..Selection::of(series.study)
            };
            all.push(sweep.clone().at(series.limits[0].max_n));
            all.extend([Selection { all: true, ..sweep.clone() }, sweep]);
        }
    }
    all
}

#[test]
fn no_label_of_a_report_overlaps_or_is_cut_off() {
    let josephus = made_up::run(countout_josephus::STUDY.outline(), |name| {
        Some((name.size.pow(2) * name.contender.len() as u64) as f64)
    });
    let runs = [
        balloons(),
        josephus,
        narrowed(balloons(), |name| name.size == 1000),
        narrowed(balloons(), |name| name.contender == "fenwick"),
        narrowed(balloons(), |name| name.contender == "floor" && name.size == 10),
    ];
    let files = runs.map(|run| RunFile::Bench(Box::new(run)));
    let wordy = with_text(&files[0], &"long words ".repeat(30));
    for file in files.into_iter().chain([wordy, judged()]) {
        let figures = site_of(file).figures;
        assert!(!figures.is_empty());
        figures.iter().for_each(|figure| assert_readable(&figure.chart.scene(), &figure.path));
    }
}

#[test]
fn every_selection_is_readable_at_every_width() {
    let mut elsewhere = cards(3.0);
    elsewhere.provenance.machine.cpu = "Another CPU with a rather long name @ 2.80GHz".into();
    let mut here = owning([balloons(), cards(1.0)]);
    here.judged.push(("java".into(), java()));
    let there = owning([elsewhere]);
    let words = || Some("The writer's own words, of which there can be many. ".repeat(2));
    let wordy = Look {
        title: words(),
        subtitle: words(),
        x_label: words(),
        y_label: words(),
        ..Look::default()
    };
    let looks = [
        Look { width: Some(360), ..Look::default() },
        Look { width: Some(360), linear: true, ..wordy.clone() },
        Look { width: Some(640), ..wordy },
        Look { width: Some(2400), linear: true, ..Look::default() },
    ];
    let mut count = 0;
    for dataset in [Dataset::of(&here), Dataset::of_reports(&[("here", &here), ("there", &there)])]
    {
        for selection in selections(&dataset) {
            let Ok(selected) = dataset.select(&selection) else { continue };
            for look in &looks {
                let name = format!("{} at {:?}", selection.arguments().join(" "), look.width);
                assert_readable(&Chart::of(&selected, look, None).scene(), &name);
                count += 1;
            }
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
#[ignore = "needs pdflatex and the committed report; .ci/run runs it"]
fn every_latex_table_fits_an_article() {
    let contents =
        folder::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../reports")).unwrap();
    let dataset = Dataset::of(&contents);
    let views = StudyView::all(&dataset);
    let mut pages = vec![pages::overview::page(&dataset, &views, Vec::new())];
    pages.extend(views.iter().map(pages::study::page));
    for judged in &contents.judged {
        let alone = Contents { studies: Vec::new(), judged: vec![judged.clone()] };
        let dataset = Dataset::of(&alone);
        pages.push(pages::judged::page(&dataset, &dataset.programs[0], true));
    }
    let in_pages = pages.into_iter().flatten().filter_map(|block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    });
    let markup = r"50% of \input{x} & $_^~# [a] <b> | an-unbroken-word-of-more-letters-than-fit-a-narrow-column";
    let on_demand =
        selections(&dataset).into_iter().enumerate().filter_map(|(index, mut selection)| {
            selection
                .labels
                .extend((selection.studies == ["cards"]).then(|| ("queue".into(), markup.into())));
            Some(table::of(&[dataset.select(&selection).ok()?], (index % 2 == 0).then_some(markup)))
        });
    let in_pages = Vec::from_iter(in_pages);
    for table in &in_pages {
        let source = latex::table(table);
        assert_eq!(source.matches("Source: ").count(), 1, "{source}");
        assert_eq!(source.matches("\\begin{table}").count(), 1, "{source}");
        let keys = table.columns.iter().filter(|column| column.is_key);
        let headers =
            source.split("\\begin{tabular}").skip(1).map(|part| part.lines().nth(2).unwrap());
        assert!(headers.clone().count() > 0 && keys.clone().count() > 0);
        keys.for_each(|key| {
            assert!(headers.clone().all(|header| header.contains(&key.title)), "{source}")
        });
    }
    let tables: Vec<String> =
        in_pages.into_iter().chain(on_demand).map(|table| latex::table(&table)).collect();
    assert!(tables.len() > 150);

    let folder = tempfile::tempdir().unwrap();
    let body = tables.join("\\clearpage\n");
    let document =
        format!("\\documentclass{{article}}\n\\begin{{document}}\n{body}\\end{{document}}\n");
    fs::write(folder.path().join("tables.tex"), document).unwrap();
    let mut pdflatex = Command::new("pdflatex");
    pdflatex
        .args(["-interaction=nonstopmode", "-halt-on-error", "tables.tex"])
        .current_dir(&folder);
    let output = pdflatex.output().unwrap();
    let log = String::from_utf8_lossy(&output.stdout);
    let faults = ["! ", "Overfull", "LaTeX Warning: Float too large"];
    let found: Vec<&str> =
        log.lines().filter(|line| faults.iter().any(|fault| line.starts_with(fault))).collect();
    assert!(output.status.success() && found.is_empty(), "{found:#?} in {:?}", folder.keep());
}
