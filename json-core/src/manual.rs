//! The manual: a tutorial, a cookbook, and a page on each topic.
//!
//! A newcomer needs only the [`tutorial`], [your stack](stack) and the [`cookbook`]. The other pages
//! are for reference. This module has no code, and exists only in the documentation.

macro_rules! pages {
    ($($name:ident: $path:tt,)*) => {$(
        #[doc = json_core_derive::__manual_page!($path)]
        pub mod $name {}
    )*};
}

pages! {
    tutorial: "docs/tutorial.md",
    cookbook: "docs/cookbook.md",
    attributes: "docs/attributes.md",
    types: "docs/types.md",
    options: "docs/options.md",
    errors: "docs/errors.md",
    constraints: "docs/constraints.md",
    time: "docs/time.md",
    values: "docs/values.md",
    custom_types: "docs/custom-types.md",
    streaming: "docs/streaming.md",
    async_streams: "docs/async.md",
    schema: "docs/schema.md",
    editing: "docs/editing.md",
    stack: "docs/stack.md",
    ecosystem: "docs/ecosystem.md",
    from_serde: "docs/from-serde.md",
    from_go: "docs/from-go.md",
    security: "docs/security.md",
    performance: "docs/performance.md",
    architecture: "docs/architecture.md",
    changelog: "CHANGELOG.md",
}
