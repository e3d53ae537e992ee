//! The Chrome DevTools Protocol, a published API description: structs with a few required members and many optional
//! ones, and long descriptions with escapes.

#![allow(non_camel_case_types, reason = "the variants have their JSON names")]

model! {
    enum Kind { any, array, boolean, integer, number, object, string }
}

model! {
    struct Protocol {
        version: Version,
        domains: Vec<Domain>,
    }

    struct Version {
        major: String,
        minor: String,
    }

    struct Domain {
        domain: String,
        #[optional] description: Option<String>,
        #[optional] experimental: Option<bool>,
        #[list] dependencies: Vec<String>,
        #[list] types: Vec<Definition>,
        commands: Vec<Method>,
        #[list] events: Vec<Method>,
    }

    struct Definition {
        id: String,
        #[optional] description: Option<String>,
        #[optional] experimental: Option<bool>,
        #[optional] deprecated: Option<bool>,
        #[name = "type"] kind: Kind,
        #[name = "enum"] #[list] values: Vec<String>,
        #[list] properties: Vec<Property>,
        #[optional] items: Option<Items>,
    }

    struct Method {
        name: String,
        #[optional] description: Option<String>,
        #[optional] experimental: Option<bool>,
        #[optional] deprecated: Option<bool>,
        #[optional] redirect: Option<String>,
        #[list] parameters: Vec<Property>,
        #[list] returns: Vec<Property>,
    }

    struct Property {
        name: String,
        #[optional] description: Option<String>,
        #[optional] experimental: Option<bool>,
        #[optional] deprecated: Option<bool>,
        #[optional] optional: Option<bool>,
        #[name = "$ref"] #[optional] reference: Option<String>,
        #[name = "type"] #[optional] kind: Option<Kind>,
        #[name = "enum"] #[list] values: Vec<String>,
        #[optional] items: Option<Items>,
    }

    struct Items {
        #[name = "$ref"] #[optional] reference: Option<String>,
        #[name = "type"] #[optional] kind: Option<Kind>,
    }
}
