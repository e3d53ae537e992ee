//! No default and no merge gets a value past a constraint.

use std::cell::Cell;
use std::collections::BTreeMap;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, Options, patch, unmarshal, unmarshal_into};

use super::read;

#[derive(Clone, Debug, Default, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(default)]
struct Login {
    #[json(len = 8..)]
    password: String,
}

#[test]
fn a_default_that_breaks_a_constraint_is_refused() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Bare {
        #[json(default, range = 1..)]
        port: u16,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Nested {
        #[json(default)]
        login: Login,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Exempt {
        #[json(default = 0, range = 1..)]
        port: u16,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(default = Self::new())]
    struct Holding<T: From<[Login; 1]>> {
        logins: T,
    }
    impl<T: From<[Login; 1]>> Holding<T> {
        fn new() -> Self {
            let logins = [Login::default()].into();
            Self { logins }
        }
    }
    let missing = ErrorKind::MissingMember;
    assert_eq!(
        read::<Holding<[Login; 1]>>("{}").unwrap_err().kind(),
        missing
    );
    assert_eq!(read::<Holding<(Login,)>>("{}").unwrap_err().kind(), missing);
    assert_eq!(
        read::<Holding<Vec<Login>>>("{}").unwrap_err().kind(),
        missing
    );
    assert_eq!(read::<Login>("{}").unwrap_err().kind(), missing);
    assert_eq!(read::<Bare>("{}").unwrap_err().kind(), missing);
    assert_eq!(read::<Nested>("{}").unwrap_err().kind(), missing);
    assert!(read::<Login>(r#"{"password":null}"#).is_err());
    assert!(read::<Login>("null").is_err());
    assert_eq!(read::<Exempt>("{}").unwrap(), Exempt { port: 0 });

    let mut login: Login = read(r#"{"password":"12345678"}"#).unwrap();
    assert!(patch::merge_typed(r#"{"password":null}"#, &mut login, &Options::new()).is_err());
    assert_eq!(login.password, "12345678");
}

#[test]
fn a_structs_default_is_made_once_for_each_object() {
    thread_local! {
        static NEXT_ID: Cell<u32> = const { Cell::new(1) };
    }
    #[derive(Debug, JsonUnmarshal)]
    #[json(default)]
    struct Page {
        id: u32,
        url: String,
    }
    impl Default for Page {
        fn default() -> Self {
            let id = NEXT_ID.replace(NEXT_ID.get() + 1);
            let url = format!("/{id}");
            Self { id, url }
        }
    }
    let pages: Vec<Page> = unmarshal(r#"[{},{"id":null},{"url":null,"id":null}]"#).unwrap();
    for page in &pages {
        assert_eq!(page.url, format!("/{}", page.id));
    }
    assert_eq!(Vec::from_iter(pages.iter().map(|page| page.id)), [1, 2, 3]);
}

#[test]
fn a_merge_leaves_no_refused_value_in_place() {
    #[derive(Debug, JsonUnmarshal)]
    struct Limits {
        #[json(range = ..=9)]
        level: u8,
        #[json(len = ..=2)]
        name: String,
        #[json(len = ..=2)]
        list: Vec<u8>,
        #[json(len = ..=2)]
        map: BTreeMap<String, u8>,
    }
    let mut limits: Limits = unmarshal(r#"{"level":1,"name":"a","map":{"a":1}}"#).unwrap();
    for input in [
        r#"{"level":10}"#,
        r#"{"name":"abc"}"#,
        r#"{"list":[1,2,3]}"#,
        r#"{"map":{"b":1,"c":1}}"#,
    ] {
        assert!(unmarshal_into(input, &mut limits).is_err(), "{input}");
        assert_eq!((limits.level, &*limits.name), (1, "a"));
        assert!(
            limits.list.len() <= 2 && limits.map.len() <= 2,
            "{limits:?}"
        );
    }
}
