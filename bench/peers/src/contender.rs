use std::hint::black_box;

use anyhow::{Context, Result};

/// One library's way of doing a row's work.
pub struct Contender<'a> {
    /// The heading of its column.
    pub name: &'static str,
    work: Box<dyn FnMut() -> Result<()> + 'a>,
}

impl<'a> Contender<'a> {
    /// Wraps `work`. Dropping what it returns counts as part of the work.
    pub fn new<T, E: Into<anyhow::Error>>(
        name: &'static str,
        mut work: impl FnMut() -> Result<T, E> + 'a,
    ) -> Self {
        let work = Box::new(move || {
            let result = work();
            black_box(&result);
            result.map(drop).map_err(Into::into)
        });
        Self { name, work }
    }

    /// The same work under another heading.
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Does the work `times` times.
    #[inline(never)]
    pub fn run(&mut self, times: u64) -> Result<()> {
        (0..times)
            .try_for_each(|_| (self.work)())
            .with_context(|| format!("{} failed", self.name))
    }
}
