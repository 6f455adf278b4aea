use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use countout_bench::cli::exit::usage;
use countout_report::{Look, may_replace};

use super::selection;

#[derive(Args)]
#[command(after_help = "\
It reads run files and measures nothing.

Examples:
  countout chart josephus -o josephus.svg
  countout chart josephus/k-n --only alive-scan,queue,tuned --max-size 1000 -o three.png
  countout chart josephus --over queue --theme dark --width 360 -o speedup.svg
  countout chart balloons --only java-full-rotation,java-ring-buffer --metric memory -o java.svg
  countout chart balloons --from laptop --from server -o machines.svg")]
pub(crate) struct ChartFlags {
    /// The file to write; its extension is .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file even if countout did not write it
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    selection: selection::SelectionFlags,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Args)]
#[command(next_help_heading = "How it looks")]
struct LookFlags {
    /// [default: the result, in a sentence]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The line under the title; '' for none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    subtitle: Option<String>,
    /// What the horizontal axis is called
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    x_label: Option<String>,
    /// What the vertical axis is called
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    y_label: Option<String>,
    /// Leave out the notes; the sources stay
    #[arg(long)]
    no_notes: bool,
    /// Linear axes from zero; at one size, bars
    #[arg(long)]
    linear: bool,
    /// The background
    #[arg(long, default_value = "light")]
    theme: ThemeName,
    /// A contender's colour, such as tuned=#0072b2; repeatable
    #[arg(long, alias = "colour", value_name = "NAME=HEX", value_parser = color)]
    color: Vec<(String, [u8; 3])>,
    /// From 360 to 2400 pixels; a PNG has twice as many [default: 960]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u32>,
    /// A .ttf, .otf or .ttc file, for characters such as Hangul
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

#[derive(Clone, PartialEq, ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

fn color(text: &str) -> Result<(String, [u8; 3]), &'static str> {
    let (name, hex) = text.rsplit_once('=').unwrap_or_default();
    let digits =
        hex.trim().trim_start_matches('#').chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<u8>>>().as_deref() {
        Some(&[r, g, b]) => Ok([r, g, b].map(|digit| digit * 17)),
        Some(&[r, s, g, h, b, c]) => Ok([r << 4 | s, g << 4 | h, b << 4 | c]),
        _ => Err("write a name, =, and three or six hex digits, such as 'tuned=#0072b2'"),
    }
    .map(|color| (name.trim().into(), color))
}

impl From<LookFlags> for Look {
    fn from(flags: LookFlags) -> Self {
        Self {
            title: flags.title,
            subtitle: flags.subtitle,
            x_label: flags.x_label,
            y_label: flags.y_label,
            no_notes: flags.no_notes,
            linear: flags.linear,
            dark: flags.theme == ThemeName::Dark,
            colors: flags.color,
            width: flags.width,
            font: flags.font,
        }
    }
}

pub(crate) fn run(flags: ChartFlags) -> Result<()> {
    let ChartFlags { output, force, selection, look } = flags;
    let name = output.display();
    let extension = output.extension().unwrap_or_default();
    let is_png = extension.eq_ignore_ascii_case("png");
    if output.is_dir() || !(is_png || extension.eq_ignore_ascii_case("svg")) {
        return Err(usage(format!("-o takes a file whose name ends in .svg or .png, not {name}")));
    }
    if !force && !may_replace(&output)? {
        return Err(usage(format!("{name} was not written by countout; --force replaces it")));
    }
    let (reports, selection) = selection.load()?;
    let look = look.into();
    let bytes = if is_png {
        reports.png(&selection, &look)
    } else {
        reports.svg(&selection, &look).map(String::into_bytes)
    };
    let bytes = bytes.map_err(usage)?;
    countout_system::write_whole(&output, &bytes).with_context(|| format!("cannot write {name}"))
}
