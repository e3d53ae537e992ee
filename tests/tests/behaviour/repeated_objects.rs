//! Names are predicted once objects repeat. That must change no result and no error.

use std::collections::HashSet;
use std::io::Read;

use json_core::{
    Document, ErrorKind, Options, Value, reformat, unmarshal, unmarshal_read, validate,
};

fn object(names: &[String]) -> String {
    let members = names
        .iter()
        .map(|name| format!(r#""{name}":{{"x":0,"y":[]}}"#));
    format!("{{{}}}", Vec::from_iter(members).join(","))
}

/// Reads an object with these `names` after many with the `usual` ones.
fn check(usual: &[String], names: &[String]) {
    let before = format!("[{}", format!("{},", object(usual)).repeat(3));
    let text = format!(
        "[{}{before}{},{}]]",
        r#"{"w":0},"#.repeat(20),
        object(names),
        object(usual)
    );
    let start = text.len() - object(usual).len() - object(names).len() - 3;
    let unescaped = |text: &str| text.replace("\\u0061", "a");

    let (head, tail) = text.as_bytes().split_at(start + 9);
    let outcomes = [
        validate(&text).map(|()| unescaped(&text)),
        reformat(&text),
        unmarshal::<Value>(&text).map(|value| value.to_string()),
        unmarshal::<Document>(&text).map(|doc| doc.to_string()),
        unmarshal_read::<Value>(head.chain(tail)).map(|value| value.to_string()),
    ];
    let mut seen = HashSet::new();
    let wanted = match names.iter().position(|name| !seen.insert(unescaped(name))) {
        None => Ok(unescaped(&text)),
        Some(at) => {
            let offset = (start + object(&names[..at]).len()) as u64;
            Err((
                ErrorKind::DuplicateName,
                offset,
                format!("/20/3/{}", unescaped(&names[at])),
            ))
        }
    };
    for outcome in outcomes {
        let found =
            outcome.map_err(|error| (error.kind(), error.offset(), error.pointer().to_string()));
        assert_eq!(found, wanted);
    }

    seen.extend(names.iter().map(|name| unescaped(name)));
    let lenient: Value = Options::v1().unmarshal(&text).unwrap();
    assert_eq!(lenient[20][3].as_object().unwrap().len(), seen.len());
}

#[test]
fn a_duplicate_is_found_wherever_it_breaks_the_pattern() {
    for len in [2, 5, 70] {
        let usual = Vec::from_iter((0..len).map(|n| format!("a{n}")));
        for at in (1..len).filter(|at| *at < 5 || *at > 61) {
            for twin in [
                "a0".into(),
                "\\u00610".into(),
                usual[at - 1].clone(),
                usual[len - 1].clone(),
            ] {
                let mut names = usual.clone();
                names[at] = twin;
                check(&usual, &names);
            }
        }
    }
}

#[test]
fn a_name_that_is_nearly_the_usual_one_is_read_as_itself() {
    for len in 0..52 {
        let usual = ["é".into(), "a".repeat(len), "last".into()];
        let changed = |at| format!("{}b{}", "a".repeat(at), "a".repeat(len - at - 1));
        let edges = (0..len).filter(|at| [0, 15].contains(&(at % 16)) || at + 1 == len);
        let others = [
            "a".repeat(len + 1),
            "a".repeat(len.saturating_sub(1)),
            "last".into(),
        ];
        for name in edges.map(changed).chain(others) {
            check(&usual, &[usual[0].clone(), name, usual[2].clone()]);
        }
    }
}

#[test]
fn more_patterns_than_can_be_remembered_are_still_checked() {
    let objects = (0..3000).map(|n| format!(r#"{{"id":0,"k{n}":1,"z":2}},"#));
    let before = format!("[{}", String::from_iter(objects));
    assert!(validate(&format!("{before}{{}}]")).is_ok());
    for n in [100, 2900, 3001] {
        let error = validate(&format!(r#"{before}{{"id":0,"k{n}":1,"z":2,"id":3}}]"#)).unwrap_err();
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (ErrorKind::DuplicateName, "/3000/id")
        );
    }
}
