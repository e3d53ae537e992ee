//! Makes a doctest of every Rust block in the README and in `docs`.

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
    architecture: "docs/architecture.md",
    #[cfg(feature = "streams")]
    async_streams: "docs/async.md",
    attributes: "docs/attributes.md",
    #[cfg(feature = "errors")]
    constraints: "docs/constraints.md",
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
    streaming: "docs/streaming.md",
    time: "docs/time.md",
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
    fn every_page_is_tested_and_in_the_readme() {
        let readme = read("README.md");
        for entry in fs::read_dir(format!("{ROOT}/docs")).unwrap() {
            let page = format!("docs/{}", entry.unwrap().file_name().display());
            if page.ends_with(".md") {
                assert!(PAGES.contains(&&*page), "add {page} to {}", file!());
                assert!(readme.contains(&page), "add {page} to the README's table");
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
