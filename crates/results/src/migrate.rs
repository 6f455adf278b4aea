//! Moves what a file of format 1, 2 or 3 holds to where format 4 has it.
//!
//! It changes only what it recognizes. Whatever is damaged stays so, and is refused as it is read.

use serde_json::{Value, json};

pub(crate) fn to_format_4(file: &mut Value, format: u64) {
    if let Some(build) = file.pointer_mut("/provenance/build") {
        migrate_build(build);
    }
    if let Some(machine) = file.pointer_mut("/provenance/machine") {
        migrate_machine(machine);
    }
    if file["kind"] == "bench" {
        migrate_study(file, format);
    } else {
        migrate_judged(file);
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

/// Indexing would panic on what is no object.
fn set(object: &mut Value, key: &str, value: impl Into<Value>) {
    if let Some(fields) = object.as_object_mut() {
        fields.insert(key.into(), value.into());
    }
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// The profile was written as `release, opt-level 3`. A user's crate was never asked to be aligned.
fn migrate_build(build: &mut Value) {
    let written = text(&build["profile"]);
    let (profile, level) = written.split_once(", opt-level ").unwrap_or((&written, "unknown"));
    set(build, "profile", profile);
    set(build, "opt_level", level);
    let is_aligned = text(&build["flags"]).contains("align-all-functions=6");
    set(build, "lacks_alignment", !is_aligned && build["package"].is_null());
}

/// They were written as `NAME (family 25, model 1)` and `L1 32 KiB, L2 1 MiB`.
fn migrate_machine(machine: &mut Value) {
    let cpu = text(&machine["cpu"]);
    if let Some((name, numbers)) = name_and_numbers(&cpu) {
        set(machine, "cpu", name);
        set(machine, "family_and_model", numbers);
    }
    let caches = Vec::from_iter(text(&machine["caches"]).split(", ").filter_map(cache));
    set(machine, "caches", caches);
}

fn name_and_numbers(cpu: &str) -> Option<(&str, [u32; 2])> {
    let (name, numbers) = cpu.strip_suffix(')')?.rsplit_once(" (family ")?;
    let (family, model) = numbers.split_once(", model ")?;
    Some((name, [family.parse().ok()?, model.parse().ok()?]))
}

fn cache(written: &str) -> Option<Value> {
    let (level, size) = written.strip_prefix('L')?.split_once(' ')?;
    let (count, unit) = size.split_once(' ')?;
    let bytes =
        count.parse::<u64>().ok()?.checked_mul(if unit == "MiB" { 1 << 20 } else { 1 << 10 })?;
    Some(json!({"level": level.parse::<u32>().ok()?, "bytes": bytes}))
}

/// `story`, `facets`, `wording` and `size_name` stood beside the study. Of the wording, only one
/// sentence differed between studies; the report has the rest.
fn migrate_study(file: &mut Value, format: u64) {
    let [story, facets, wording, size_name] =
        ["story", "facets", "wording", "size_name"].map(|key| file[key].clone());
    let Some(study) = file.get_mut("study") else { return };
    set(study, "story", story);
    set(study, "handled", facets["handled"].clone());
    set(study, "bytes_per_size", facets["bytes_per_size"].clone());
    set(study, "keeps_answers", !text(&wording["untimed"]).is_empty());
    // Only `Bench` named its size.
    if size_name.is_null() {
        return;
    }
    if format < 3 {
        // It had to name a default, and named its last contender.
        set(study, "default_contender", "");
    }
    for contender in items(study, "contenders") {
        if contender["kind"] == "optimized" {
            set(contender, "kind", "challenger");
        }
        let unprepared = facets["unprepared"].as_array();
        let is_unprepared = unprepared.is_some_and(|names| names.contains(&contender["name"]));
        set(contender, "is_unprepared", is_unprepared);
    }
    for workload in items(study, "workloads") {
        migrate_workload(workload, &facets["roles"], &size_name);
    }
}

fn migrate_workload(workload: &mut Value, roles: &Value, size_name: &Value) {
    let role = &roles[text(&workload["name"])];
    if let Some(value) = role.get("value") {
        set(workload, "parameter", [value["parameter"].clone(), value["value"].clone()]);
    }
    let queried = &role["build"]["of"];
    set(workload, "builds_for", queried.clone());
    let fixed = &queried.as_str().map_or(role, |name| &roles[name])["fixed"];
    set(workload, "fixed", fixed.clone());
    if fixed.is_null() && size_name != "bytes" {
        set(workload, "axis", json!({"named": size_name}));
    } else {
        set(workload, "axis", "bytes");
    }
}

fn migrate_judged(file: &mut Value) {
    if file["is_studys_own"].is_null() {
        set(file, "is_studys_own", ran_the_studys_own(file));
    }
    if let Some(failure) = file.get_mut("failure") {
        set(failure, "is_input_cut", text(&failure["input"]).ends_with('…'));
    }
}

/// The oldest files do not say whose program it is, but have the command that ran a study's.
fn ran_the_studys_own(file: &Value) -> bool {
    const FLAGS: &str = " -- java -Xms1024m -Xmx1920m -Xss512m -XX:+UseSerialGC -cp target/java ";
    let command = text(&file["provenance"]["command"]);
    let name = text(&file["program"]["name"]);
    match (command.split_once(FLAGS), name.strip_prefix("java-")) {
        (Some((_, class)), Some(name)) => {
            file["language"] == "java" && class.to_lowercase() == name.replace('-', "")
        }
        _ => false,
    }
}
