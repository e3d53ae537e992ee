//! An edit of a text touches nothing but what has changed, and writes that as a person would.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use json_core::patch::{Patch, update_text};
use json_core::{
    ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, RawValue, Result,
    Value, json,
};

use crate::editing::relaxed;

fn saved<T: JsonMarshal + JsonUnmarshalOwned>(
    text: &str,
    change: impl FnOnce(&mut T),
) -> Result<String> {
    let mut value = relaxed().unmarshal(text).unwrap();
    change(&mut value);
    update_text(text, &value, &relaxed())
}

fn patched(text: &str, patch: Value) -> Result<String> {
    json_core::from_value::<Patch>(&patch)?.apply_to_text(text, &relaxed())
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, JsonMarshal, JsonUnmarshal)]
struct User {
    name: String,
    #[json(omitzero)]
    team: String,
}

fn user(name: &str, team: &str) -> User {
    let (name, team) = (name.into(), team.into());
    User { name, team }
}

#[test]
fn a_guess_that_would_move_or_lose_something_is_an_error() {
    let remove_and_rename = |users: &mut Vec<User>| *users = vec![user("robert", "")];
    for text in [
        r#"[{"name":"alice","admin":true},{"name":"bob"}]"#,
        r#"[{"name":"alice"},{"name":"bob","admin":true}]"#,
        r#"[/* the boss */ {"name":"alice"},{"name":"bob"}]"#,
        r#"[{"name":"alice" /* the boss */},{"name":"bob"}]"#,
    ] {
        let error = saved(text, remove_and_rename).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue, "{text}");
        assert!(
            saved(text, |users| *users =
                vec![user("robert", ""), user("carol", "")])
            .is_err()
        );
    }
    let plain = r#"[{"name":"alice"},{"name":"bob"}]"#;
    assert_eq!(
        saved(plain, remove_and_rename).unwrap(),
        r#"[{"name":"robert"}]"#
    );

    let twins = r#"{"staff": [{"name":"al","admin":true},{"name":"al"}]}"#;
    let error = saved(twins, |all: &mut Map<Vec<User>>| all["staff"].truncate(1)).unwrap_err();
    assert_eq!((error.pointer().as_str(), error.offset()), ("/staff", 10));
    let replace = |users: &mut Vec<User>| users[0] = user("mallory", "b");
    assert!(saved(r#"[{"name":"alice","team":"a","admin":true}]"#, replace).is_err());
    let rename = |names: &mut Vec<String>| *names = vec!["robert".into()];
    assert!(saved(r#"[/* the boss */ "alice", "bob"]"#, rename).is_err());
}

#[test]
fn an_element_that_can_be_told_apart_keeps_what_is_its_own() {
    let (alice, bob) = (
        r#"{"name":"alice","team":"a","admin":true}"#,
        r#"{"name":"bob","x":1}"#,
    );
    let check = |change: fn(&mut Vec<User>), expected: &[&str]| {
        let text = saved(&format!("[{alice},{bob}]"), change).unwrap();
        assert_eq!(text, format!("[{}]", expected.join(",")));
    };
    let bob_in_a = r#"{"name":"bob","x":1,"team":"a"}"#;
    check(
        |users| users[1].name = "rob".into(),
        &[alice, r#"{"name":"rob","x":1}"#],
    );
    check(|users| *users = vec![user("bob", "a")], &[bob_in_a]);
    check(
        |users| *users = vec![user("bob", "a"), user("alice", "a")],
        &[bob_in_a, alice],
    );
    check(
        |users| *users = vec![user("bob", ""), user("carol", "a")],
        &[bob, r#"{"name":"carol","team":"a"}"#],
    );

    let size = saved("[/* w */ 800, /* h */ 600]", |size: &mut [u16; 2]| {
        *size = [4, 3]
    });
    assert_eq!(size.unwrap(), "[/* w */ 4, /* h */ 3]");
    let set = saved(&format!("[{bob},{alice}]"), |users: &mut BTreeSet<User>| {
        *users = [user("alice", "a"), user("bob", "a"), user("al", "")].into();
    });
    assert_eq!(
        set.unwrap(),
        format!(r#"[{bob_in_a},{alice},{{"name":"al"}}]"#)
    );
}

#[test]
fn settings_that_are_commented_out_stay() {
    let kept = r#"{
  /* Modules */
  // "rootDir": "./",     /* The root folder. */
  /* "baseUrl": "./", */  /* The base. */
  // "paths": {
  //   "@": ["src"]
  // },"#;
    let text =
        format!("{kept}\n  // Eases imports.\n  \"interop\": true, // why\n  \"strict\": true\n}}");
    let expected = format!("{kept}\n  \"strict\": true\n}}");
    assert_eq!(
        saved(&text, |all: &mut Map| _ = all.remove("interop")).unwrap(),
        expected
    );
    assert_eq!(
        patched(&text, json!([{"op": "remove", "path": "/interop"}])).unwrap(),
        expected
    );
    assert_eq!(
        saved(&text, Map::<Value>::clear).unwrap(),
        format!("{kept}\n}}")
    );

    let list = saved(
        "[\n  // \"old\",\n  \"a\",\n  \"b\"\n]",
        |all: &mut Vec<String>| _ = all.remove(0),
    );
    assert_eq!(list.unwrap(), "[\n  // \"old\",\n  \"b\"\n]");
}

#[derive(Default, JsonMarshal, JsonUnmarshal)]
struct Launch {
    tasks: Vec<Task>,
    main: Option<Task>,
    named: BTreeMap<String, Task>,
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
struct Task {
    command: String,
    args: Vec<String>,
    cwd: Option<String>,
    #[json(default = 3)]
    retries: u8,
    #[json(required)]
    port: u16,
    env: BTreeMap<String, String>,
    log: Log,
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
struct Log {
    #[json(default = 2)]
    level: u8,
    files: Vec<String>,
}

fn task() -> Task {
    json_core::unmarshal(r#"{"command": "ls", "port": 0}"#).unwrap()
}

#[test]
fn a_new_object_has_only_the_members_that_it_needs() {
    let least = r#"{"command":"ls","port":0}"#;
    let text = saved("{}", |launch: &mut Launch| {
        (launch.tasks, launch.main) = (vec![task()], Some(task()));
        launch.named.insert("a".into(), task());
    });
    assert_eq!(
        text.unwrap(),
        format!(r#"{{"tasks":[{least}],"main":{least},"named":{{"a":{least}}}}}"#)
    );

    let text = saved("[]", |tasks: &mut Vec<Task>| {
        tasks.push(task());
        (tasks[0].retries, tasks[0].log.level) = (0, 0);
        tasks[0].env.insert("A".into(), String::new());
    });
    let expected = r#"[{"command":"ls","retries":0,"port":0,"env":{"A":""},"log":{"level":0}}]"#;
    assert_eq!(text.unwrap(), expected);

    let tree = json!({"z": {"y": [{"b": 0, "a": null}], "x": {"w": {"v": {"u": {"t": {"s": {"r": []}}}}}}}});
    assert_eq!(
        saved("{}", |value| *value = tree.clone()).unwrap(),
        tree.to_string()
    );
}

#[test]
fn a_file_with_no_value_gets_one() {
    let launch = Launch {
        main: Some(task()),
        ..Launch::default()
    };
    let value = "{\n  \"main\": {\n    \"command\": \"ls\",\n    \"port\": 0\n  }\n}\n";
    for (text, before) in [
        ("", ""),
        ("\u{feff}", "\u{feff}"),
        ("// mine", "// mine\n"),
        ("/* a */\n// \"b\": 1\n", "/* a */\n// \"b\": 1\n"),
    ] {
        assert_eq!(
            update_text(text, &launch, &relaxed()).unwrap(),
            [before, value].concat()
        );
    }
    assert_eq!(
        update_text("// a\r\n", &Launch::default(), &relaxed()).unwrap(),
        "// a\r\n{}\r\n"
    );
    assert!(update_text("// a", &launch, &Options::new()).is_err());
    assert_eq!(
        update_text("/* a", &launch, &relaxed()).unwrap_err().kind(),
        ErrorKind::UnexpectedEnd
    );
}

#[test]
fn the_first_and_the_last_item_leave_a_tidy_container() {
    assert_eq!(saved("[\n  1\n]", Vec::<u16>::clear).unwrap(), "[]");
    assert_eq!(saved("{ \"a\": 1 }", Map::<u8>::clear).unwrap(), "{}");
    assert_eq!(
        saved("[\n  1\n  // end\n]", Vec::<u16>::clear).unwrap(),
        "[\n  // end\n]"
    );
    for line_end in ["\n", "\r\n"] {
        let text = saved(
            &"{\n\t// none\n}".replace('\n', line_end),
            |all: &mut Map<u8>| _ = all.insert("a".into(), 1),
        );
        assert_eq!(
            text.unwrap(),
            "{\n\t\"a\": 1\n\t// none\n}".replace('\n', line_end)
        );
    }
}

#[test]
fn names_in_other_spellings_are_changed_and_removed_where_they_stand() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Aliased {
        #[json(alias = "old", omitzero)]
        new: Option<u8>,
        #[json(alias = "job")]
        task: Task,
        #[json(omitzero)]
        counts: HashMap<String, u8>,
    }
    let text = r#"{"old":1,"x":2,"job":{"port":1},"counts":{"b":1,"c":2,"a":3}}"#;
    let edited = saved(text, |it: &mut Aliased| {
        (it.new, it.task.retries) = (None, 4)
    });
    assert_eq!(
        edited.unwrap(),
        r#"{"x":2,"job":{"port":1,"retries":4},"counts":{"b":1,"c":2,"a":3}}"#
    );
}

#[test]
fn numbers_are_compared_and_written_exactly() {
    let (old, new) = ("1234567890123456.78", "1234567890123456.79");
    let text = format!(r#"{{"amount": {old}}}"#);
    let raw = saved(&text, |all: &mut Map<RawValue>| {
        all["amount"] = RawValue::parse(new).unwrap()
    });
    assert_eq!(raw.unwrap(), text.replace(old, new));
    #[cfg(feature = "ecosystem")]
    {
        let change = |all: &mut Map<rust_decimal::Decimal>| all["amount"] = new.parse().unwrap();
        assert_eq!(
            saved(&text, change).unwrap().replace(['"', ' '], ""),
            format!("{{amount:{new}}}")
        );
    }
    let test = |number: &str| json!([{"op": "test", "path": "/amount", "value": number.parse::<Value>().unwrap()}]);
    assert_eq!(
        patched(&text, test(new)).unwrap_err().kind(),
        ErrorKind::TestFailed
    );
    assert_eq!(patched(&text, test("123456789012345678e-2")).unwrap(), text);
    let patch: Patch = json_core::from_value(test(new)).unwrap();
    assert!(patch.apply(&mut text.parse().unwrap()).is_err());

    let renamed = saved(r#"{"name":"a","far":1e999}"#, |user: &mut User| {
        user.name = "b".into()
    });
    assert_eq!(renamed.unwrap(), r#"{"name":"b","far":1e999}"#);
}

#[test]
fn an_error_names_the_first_place_that_is_missing() {
    for (path, missing) in [
        ("/meta/labels/team", "/meta/labels"),
        ("/list/3/a/b", "/list/3"),
    ] {
        let patch = json!([{"op": "add", "path": path, "value": 1}]);
        let error = patched(r#"{"meta":{},"list":[]}"#, patch).unwrap_err();
        assert!(
            error
                .reason()
                .ends_with(&format!("nothing is at \"{missing}\"")),
            "{error}"
        );
    }
}
