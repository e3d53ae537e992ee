//! The typed results as an SVG bar chart: a panel for each direction, and a cluster of bars for each row.

use std::fmt::{self, Write};

use crate::Outcome;
use crate::outcome::figure_text;
use crate::report::Table;

const CHARTED_GROUPS: [&str; 2] = ["decode", "encode"];
/// Ours first. They stay distinct under the common kinds of colour blindness.
const COLOURS: [&str; 6] = [
    "#d55e00", "#0072b2", "#56b4e9", "#009e73", "#999999", "#cc79a7",
];

const MARGIN: usize = 16;
const PANEL_WIDTH: usize = 420;
const LONGEST_BAR: f64 = 350.0;
const BAR_PITCH: usize = 12;
const CLUSTER_HEIGHT: usize = 26 + COLOURS.len() * BAR_PITCH;
const HEADER_HEIGHT: usize = 72;

/// Returns `None` if no charted group was run.
pub(crate) fn draw(tables: &[Table<'_>]) -> Result<Option<String>, fmt::Error> {
    let panels: Vec<_> = tables
        .iter()
        .filter(|table| CHARTED_GROUPS.contains(&table.group.name))
        .collect();
    let Some(clusters) = panels.iter().map(|panel| panel.outcomes.len()).max() else {
        return Ok(None);
    };
    let width = 2 * MARGIN + CHARTED_GROUPS.len() * PANEL_WIDTH;
    let height = HEADER_HEIGHT + clusters * CLUSTER_HEIGHT + MARGIN;
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">"#
    )?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    for (index, (heading, colour)) in panels[0].headings().iter().zip(COLOURS).enumerate() {
        let x = MARGIN + index * 110;
        writeln!(
            svg,
            r#"<rect x="{x}" y="14" width="12" height="12" fill="{colour}"/>"#
        )?;
        writeln!(svg, r#"<text x="{}" y="24">{heading}</text>"#, x + 18)?;
    }
    for (column, panel) in panels.iter().enumerate() {
        let (x, name) = (MARGIN + column * PANEL_WIDTH, panel.group.name);
        writeln!(
            svg,
            r#"<text x="{x}" y="56" font-size="14" font-weight="bold">Typed {name}, MB/s (each row to its own scale)</text>"#
        )?;
        for (index, outcome) in panel.outcomes.iter().enumerate() {
            draw_cluster(&mut svg, outcome, x, HEADER_HEIGHT + index * CLUSTER_HEIGHT)?;
        }
    }
    Ok(Some(svg + "</svg>\n"))
}

fn draw_cluster(svg: &mut String, outcome: &Outcome, x: usize, top: usize) -> fmt::Result {
    let (name, score) = (&outcome.name, outcome.score_text());
    writeln!(
        svg,
        r#"<text x="{x}" y="{}">{name}: <tspan font-weight="bold">{score}</tspan> the fastest peer</text>"#,
        top + 12
    )?;
    let fastest = outcome
        .figures
        .iter()
        .map(|figure| figure.1)
        .fold(0.0, f64::max);
    for (index, ((_, speed), colour)) in outcome.figures.iter().zip(COLOURS).enumerate() {
        let (y, length) = (
            top + 18 + index * BAR_PITCH,
            (speed / fastest * LONGEST_BAR) as usize,
        );
        writeln!(
            svg,
            r#"<rect x="{x}" y="{y}" width="{length}" height="10" fill="{colour}"/>"#
        )?;
        writeln!(
            svg,
            r#"<text x="{}" y="{}" font-size="10">{}</text>"#,
            x + length + 4,
            y + 9,
            figure_text(*speed)
        )?;
    }
    Ok(())
}
