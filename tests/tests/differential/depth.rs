//! Recursive types.

use std::fmt::Debug;

use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options};

fn on_a_thread(run: fn(&Options)) {
    let both_paths = move || {
        run(&Options::new());
        // No user's build has only the general paths, whose frames are larger.
        run(&Options::new()
            .__general_paths_only()
            .max_stack_bytes(4 << 20));
    };
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(both_paths).unwrap().join().unwrap();
}

#[track_caller]
fn assert_refused<T: JsonUnmarshalOwned + Debug>(options: &Options, inputs: &[&str]) {
    for input in inputs {
        options.unmarshal::<T>(input).expect_err(input);
        options
            .unmarshal_read::<T>(input.as_bytes())
            .expect_err(input);
    }
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(tag = "op")]
enum Filter {
    #[json(default)]
    Not {
        inner: Box<Filter>,
    },
    Eq {
        v: u8,
    },
}

#[test]
fn an_endless_default_variant_is_an_error() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Query {
        filter: Filter,
    }
    on_a_thread(|options| {
        assert_refused::<Filter>(
            options,
            &["{}", "null", r#"{"op":"Not"}"#, r#"{"inner":null}"#],
        );
        assert_refused::<Query>(options, &["{}", "null", r#"{"filter":null}"#]);
        assert_refused::<Vec<Filter>>(options, &["[null]", "[{}]"]);
        for input in ["null", r#"{"op":"Not"}"#] {
            options
                .unmarshal_into(input, &mut Filter::Eq { v: 1 })
                .expect_err(input);
        }
        assert_eq!(Filter::json_zero(), None);

        let inner = Box::new(Filter::Eq { v: 1 });
        let finite = options.unmarshal::<Filter>(r#"{"inner":{"op":"Eq","v":1}}"#);
        assert_eq!(finite.unwrap(), Filter::Not { inner });
    });
}

#[test]
fn an_endless_zero_is_an_error_under_any_tagging() {
    macro_rules! endless {
        ($($name:ident $(#[$tagging:meta])?),*) => {$(
            #[derive(Debug, PartialEq, JsonUnmarshal)]
            $(#[$tagging])?
            enum $name {
                #[json(default)]
                Not(u8, Box<$name>),
                Eq(u8),
            }
            on_a_thread(|options| assert_refused::<$name>(options, &["{}", "null"]));
        )*};
    }
    endless!(External, Adjacent #[json(tag = "op", content = "of")], Untagged #[json(untagged)]);
}

#[test]
fn an_endless_zero_is_an_error_through_structs_and_embeds() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Rule {
        #[json(embed)]
        test: Test,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "op")]
    enum Test {
        #[json(default)]
        Not {
            rule: Box<Rule>,
        },
        Always,
    }
    on_a_thread(|options| {
        assert_refused::<Rule>(options, &["{}", "null"]);
        assert_refused::<Test>(options, &["{}", "null"]);
    });
}

#[test]
fn six_hundred_levels_fit_the_default_stack_budget() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct N {
        n: u8,
        next: Option<Box<N>>,
    }
    on_a_thread(|options| {
        let input = r#"{"n":1,"next":"#.repeat(600) + "null" + &"}".repeat(600);
        let sliced: N = options.unmarshal(&input).unwrap();
        assert_eq!(options.marshal(&sliced).unwrap(), input);

        let mut streamed: N = options.unmarshal_read(input.as_bytes()).unwrap();
        let changed = input.replace('1', "2");
        options.unmarshal_into(&changed, &mut streamed).unwrap();
        assert_eq!(options.marshal(&streamed).unwrap(), changed);
    });
}
