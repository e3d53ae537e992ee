//! What a row found, and whether that is good enough.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The bound that an outcome's score should keep.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The row is there for information.
    None,
}

/// One line of a table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub(crate) name: String,
    /// Column headings and their values, all in `unit`.
    pub(crate) figures: Vec<(String, f64)>,
    pub(crate) unit: String,
    pub(crate) score: f64,
    score_unit: String,
    target: Target,
    pub(crate) remark: Option<String>,
}

impl Outcome {
    /// Figures side by side, judged by a `ratio` between them.
    pub fn ratio(figures: Vec<(String, f64)>, unit: &str, ratio: f64) -> Self {
        let (name, unit, score_unit) = (String::new(), unit.into(), "×".into());
        Self {
            name,
            figures,
            unit,
            score: ratio,
            score_unit,
            target: Target::None,
            remark: None,
        }
    }

    /// One amount, judged by itself.
    pub fn amount(amount: f64, unit: &str) -> Self {
        Self {
            score_unit: format!(" {unit}"),
            ..Self::ratio(Vec::new(), unit, amount)
        }
    }

    /// Sets the bound for the score.
    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Tells apart the outcomes of one row.
    pub fn named(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Adds something that a reader of the figures should know.
    pub fn remark(self, remark: impl Into<Option<String>>) -> Self {
        Self {
            remark: remark.into(),
            ..self
        }
    }

    pub(crate) fn is_met(&self) -> Option<bool> {
        match self.target {
            Target::AtLeast(bound) => Some(self.score >= bound),
            Target::AtMost(bound) => Some(self.score <= bound),
            Target::None => None,
        }
    }

    pub(crate) fn score_text(&self) -> String {
        let decimals = if self.figures.is_empty() { 0 } else { 2 };
        format!("{:.decimals$}{}", self.score, self.score_unit)
    }

    pub(crate) fn target_text(&self) -> String {
        let verdict = if self.is_met() == Some(true) {
            "met"
        } else {
            "MISSED"
        };
        let unit = self.score_unit.trim_start_matches(|c| c != '×');
        match self.target {
            Target::AtLeast(bound) => format!("≥ {bound}{unit} {verdict}"),
            Target::AtMost(bound) => format!("≤ {bound}{unit} {verdict}"),
            Target::None => String::new(),
        }
    }
}

/// Prints at least three significant digits.
pub(crate) fn figure_text(figure: f64) -> String {
    let decimals = [100.0, 10.0, 1.0]
        .iter()
        .take_while(|&&bound| figure < bound)
        .count();
    format!("{figure:.decimals$}")
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:<34} {:>7}  {:<15}",
            self.name,
            self.score_text(),
            self.target_text()
        )?;
        for (heading, figure) in &self.figures {
            write!(f, " {heading} {:>5} ", figure_text(*figure))?;
        }
        if !self.figures.is_empty() {
            f.write_str(&self.unit)?;
        }
        self.remark
            .iter()
            .try_for_each(|remark| write!(f, " ({remark})"))
    }
}
