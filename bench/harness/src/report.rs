//! The results as Markdown.

use std::fmt::{self, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::outcome::figure_text;
use crate::{Group, Outcome, chart};

pub(crate) struct Table<'a> {
    pub group: &'a Group,
    pub outcomes: Vec<Outcome>,
}

impl Table<'_> {
    /// Every heading that a row uses, in order of appearance.
    pub fn headings(&self) -> Vec<&str> {
        let mut headings = Vec::new();
        for (heading, _) in self.outcomes.iter().flat_map(|outcome| &outcome.figures) {
            if !headings.contains(&heading.as_str()) {
                headings.push(heading.as_str());
            }
        }
        headings
    }
}

/// Writes the page, and the chart beside it.
pub(crate) fn write(page: &Path, tables: &[Table<'_>]) -> Result<()> {
    let mut results = format!("# Benchmark results\n\n{}\n\n", conditions());
    if let Some(svg) = chart::draw(tables)? {
        let path = page.with_extension("svg");
        fs::write(&path, svg)?;
        let name = path.file_name().context("the report needs a file name")?;
        writeln!(
            results,
            "![Typed decoding and encoding speed beside the peers]({})\n",
            name.display()
        )?;
    }
    write_misses(&mut results, tables)?;
    tables
        .iter()
        .try_for_each(|table| write_table(&mut results, table))?;
    Ok(fs::write(page, format!("{}\n", results.trim_end()))?)
}

fn conditions() -> String {
    let cpu_info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let cpu = cpu_info
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cpu = cpu.map_or("an unnamed processor", |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let rustc = Command::new("rustc")
        .arg("--version")
        .output()
        .map(|output| output.stdout)
        .unwrap_or_default();
    let rustc = String::from_utf8_lossy(&rustc);
    let (rounding, features) = if bench_peers::compare::serde_json_rounds_correctly() {
        ("on", " --features float-roundtrip")
    } else {
        ("off", "")
    };
    let instructions = match cfg!(target_feature = "avx2") {
        true => "All Rust code is built for AVX2",
        false => "Target features are the defaults",
    };
    let malloc = match cfg!(all(target_os = "linux", target_env = "gnu")) {
        true => "glibc's malloc is told to keep freed memory, except in the `default_malloc` rows",
        false => "The allocator is the system's, with its default settings",
    };
    let arguments: Vec<_> = env::args().skip(1).collect();
    format!(
        "Measured on {cpu} ({cores} cores, {} {}) with {}, by\n`cargo run --release -p bench{features} -- {}`.\n\
         Peers: {}. serde_json's `float_roundtrip` is {rounding}.\n{instructions}. {malloc}.",
        env::consts::ARCH,
        env::consts::OS,
        rustc.split(" (").next().unwrap_or_default(),
        arguments.join(" "),
        peer_versions().join(", "),
    )
}

fn peer_versions() -> Vec<String> {
    use bench_peers::{DESER, JSONY, SERDE_JSON, SIMD_JSON, SONIC_RS};

    let lock = fs::read_to_string(crate::workspace_root().join("Cargo.lock")).unwrap_or_default();
    let with_version = |name: &str| {
        let rest = lock.split_once(&format!("name = \"{name}\"\nversion = \""));
        let version = rest.and_then(|(_, rest)| rest.split_once('"'));
        version.map_or(name.to_owned(), |(version, _)| format!("{name} {version}"))
    };
    [SERDE_JSON, SONIC_RS, SIMD_JSON, JSONY, DESER]
        .map(with_version)
        .into()
}

fn write_misses(out: &mut String, tables: &[Table<'_>]) -> fmt::Result {
    let mut rows = String::new();
    for Table { group, outcomes } in tables {
        for miss in outcomes
            .iter()
            .filter(|outcome| outcome.is_met() == Some(false))
        {
            writeln!(
                rows,
                "| {} | {} | {} | {} |",
                group.name,
                miss.name,
                miss.score_text(),
                miss.target_text()
            )?;
        }
    }
    if rows.is_empty() {
        return writeln!(out, "Every row meets its target.\n");
    }
    writeln!(
        out,
        "## Missed targets\n\n| Group | Row | Result | Target |\n|---|---|--:|---|\n{rows}"
    )
}

fn write_table(out: &mut String, table: &Table<'_>) -> fmt::Result {
    let headings = table.headings();
    writeln!(
        out,
        "## `{}`\n\n{}\n",
        table.group.name, table.group.description
    )?;
    out.push_str("| Row |");
    headings
        .iter()
        .try_for_each(|heading| write!(out, " {heading} |"))?;
    writeln!(
        out,
        " Result | Target |\n|---|{}--:|---|",
        "--:|".repeat(headings.len())
    )?;
    for outcome in &table.outcomes {
        write!(out, "| {}", outcome.name)?;
        outcome
            .remark
            .iter()
            .try_for_each(|remark| write!(out, " ({remark})"))?;
        for heading in &headings {
            out.push_str(" | ");
            if let Some((_, figure)) = outcome.figures.iter().find(|figure| figure.0 == *heading) {
                write!(out, "{} {}", figure_text(*figure), outcome.unit)?;
            }
        }
        writeln!(
            out,
            " | **{}** | {} |",
            outcome.score_text(),
            outcome.target_text()
        )?;
    }
    writeln!(out)
}
