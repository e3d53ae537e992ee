//! The list of benchmarks, and choosing from it.

use anyhow::{Result, ensure};

use crate::Session;

type Work = dyn Fn(&mut Session) -> Result<()>;

/// One benchmark. Its work measures, checks the results and records one or more outcomes.
pub struct Row {
    pub(crate) name: String,
    pub(crate) work: Box<Work>,
    pub(crate) default_malloc: bool,
}

impl Row {
    /// A row that runs with malloc [tuned](crate::heap::keep_freed_memory).
    pub fn new(
        name: impl Into<String>,
        work: impl Fn(&mut Session) -> Result<()> + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            work: Box::new(work),
            default_malloc: false,
        }
    }

    /// Leaves malloc's settings as a program finds them.
    pub fn with_default_malloc(self) -> Self {
        Self {
            default_malloc: true,
            ..self
        }
    }
}

/// Rows that share a table.
pub struct Group {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) rows: Vec<Row>,
}

impl Group {
    /// `name` is one word, for filters; `description` stands above the table.
    pub fn new(
        name: &'static str,
        description: &'static str,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self {
            name,
            description,
            rows: rows.into_iter().collect(),
        }
    }
}

/// Keeps the groups that a filter names, and in them the rows whose name contains one of the other filters.
pub(crate) fn select(mut groups: Vec<Group>, filters: &[String]) -> Result<Vec<Group>> {
    let (group_names, row_parts): (Vec<&str>, Vec<&str>) = filters
        .iter()
        .map(String::as_str)
        .partition(|filter| groups.iter().any(|group| group.name == *filter));
    groups.retain(|group| group_names.is_empty() || group_names.contains(&group.name));
    for part in &row_parts {
        let mut rows = groups.iter().flat_map(|group| &group.rows);
        ensure!(
            rows.any(|row| row.name.contains(part)),
            "nothing matches `{part}`; --list shows the rows"
        );
    }
    for group in &mut groups {
        group.rows.retain(|row| {
            row_parts.is_empty() || row_parts.iter().any(|part| row.name.contains(part))
        });
    }
    groups.retain(|group| !group.rows.is_empty());
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(filters: &str) -> Result<Vec<String>> {
        let group = |name| {
            Group::new(
                name,
                "",
                ["twitter", "canada"].map(|row| Row::new(row, |_| Ok(()))),
            )
        };
        let filters: Vec<_> = filters.split_whitespace().map(String::from).collect();
        let groups = select(vec![group("decode"), group("value-decode")], &filters)?;
        Ok(groups
            .iter()
            .flat_map(|group| {
                group
                    .rows
                    .iter()
                    .map(|row| format!("{} {}", group.name, row.name))
            })
            .collect())
    }

    #[test]
    fn filters_name_whole_groups_and_parts_of_rows() {
        assert_eq!(selected("").unwrap().len(), 4);
        assert_eq!(selected("decode twit").unwrap(), ["decode twitter"]);
        assert_eq!(
            selected("canada").unwrap(),
            ["decode canada", "value-decode canada"]
        );
        assert!(selected("decode twitter cnada").is_err());
    }
}
