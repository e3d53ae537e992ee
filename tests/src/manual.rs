//! Makes a doctest of every Rust block in the README and in `docs`, and checks their links.

macro_rules! pages {
    ($($(#[$gate:meta])* $name:ident: $path:literal,)*) => {
        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),*];

        $(
            #[cfg(doctest)]
            $(#[$gate])*
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*
    };
}

pages! {
    readme: "README.md",
    changelog: "CHANGELOG.md",
    contributing: "CONTRIBUTING.md",
    architecture: "docs/architecture.md",
    #[cfg(feature = "streams")]
    async_streams: "docs/async.md",
    attributes: "docs/attributes.md",
    #[cfg(feature = "errors")]
    constraints: "docs/constraints.md",
    #[cfg(feature = "cookbook")]
    cookbook: "docs/cookbook.md",
    custom_types: "docs/custom-types.md",
    #[cfg(feature = "ecosystem")]
    ecosystem: "docs/ecosystem.md",
    editing: "docs/editing.md",
    #[cfg(feature = "errors")]
    errors: "docs/errors.md",
    from_go: "docs/from-go.md",
    performance: "docs/performance.md",
    #[cfg(feature = "ecosystem")]
    from_serde: "docs/from-serde.md",
    options: "docs/options.md",
    #[cfg(feature = "ecosystem")]
    schema: "docs/schema.md",
    security: "docs/security.md",
    // The `stack` package has its crates, and runs it.
    #[cfg(any())]
    stack: "docs/stack.md",
    streaming: "docs/streaming.md",
    time: "docs/time.md",
    tutorial: "docs/tutorial.md",
    types: "docs/types.md",
    values: "docs/values.md",
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::PAGES;

    const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

    fn read(page: &str) -> String {
        fs::read_to_string(format!("{ROOT}/{page}")).unwrap()
    }

    #[test]
    fn every_page_is_tested_and_in_the_readme_and_rustdoc() {
        let (readme, rustdoc) = (read("README.md"), read("json-core/src/manual.rs"));
        for entry in fs::read_dir(format!("{ROOT}/docs")).unwrap() {
            let page = format!("docs/{}", entry.unwrap().file_name().display());
            if page.ends_with(".md") {
                assert!(PAGES.contains(&&*page), "add {page} to {}", file!());
                assert!(readme.contains(&page), "add {page} to the README's table");
                assert!(rustdoc.contains(&page), "add {page} to json-core's manual");
            }
        }
    }

    /// What follows the `#` in a link to this line, if it is a heading.
    fn anchor(line: &str) -> Option<String> {
        let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
        let is_kept = |c: &char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let title = title.to_lowercase().replace(' ', "-");
        Some(title.chars().filter(is_kept).collect())
    }

    #[test]
    fn every_link_leads_somewhere() {
        for page in PAGES {
            let folder = &page[..page.rfind('/').map_or(0, |slash| slash + 1)];
            let text = read(page);
            let prose = String::from_iter(text.split('`').step_by(2));
            let targets = (prose.split("](").skip(1)).filter_map(|rest| rest.split(')').next());
            for target in targets.filter(|target| !target.contains("://")) {
                let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
                let file = match file {
                    "" => page.to_string(),
                    _ => format!("{folder}{file}"),
                };
                let is_found = match wanted {
                    "" => fs::exists(format!("{ROOT}/{file}")).unwrap(),
                    _ => (read(&file).lines().filter_map(anchor)).any(|found| found == wanted),
                };
                assert!(is_found, "{page} has a broken link to {target}");
            }
        }
    }

    #[test]
    fn no_block_is_ignored() {
        for page in PAGES {
            let text = read(page);
            let is_ignored = |line: &str| line.contains("```") && line.contains("ignore");
            assert_eq!(text.lines().find(|line| is_ignored(line)), None, "{page}");
        }
    }
}
