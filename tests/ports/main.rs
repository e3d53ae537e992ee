//! Compares or times the crates that `run` has ported, in the folder where it left cargo's output.
//!
//! `lsp.txt` is a session with Pyright, and `chat.txt` is made up in the form of OpenAI's API. Each
//! line has a method, a part of its exchange, and the JSON.

#[path = "../tests/ecosystem/like_serde/compare.rs"]
mod compare;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use async_openai::types as chat;
use compare::{CHANGES, Ported, Verdict, change, compare, pointers};
use lsp_types::{notification::*, request::*};

/// One message, with the functions of its type.
struct Sample {
    text: String,
    compare: fn(&str) -> Result<Verdict, String>,
    jobs: fn(&str) -> [Job; 4],
}

type Job = Box<dyn Fn()>;

fn sample<T: Ported + 'static>(text: &str) -> Sample {
    Sample {
        text: text.to_owned(),
        compare: compare::<T>,
        jobs: jobs::<T>,
    }
}

/// Decoding by this library and by serde_json, then encoding by each.
fn jobs<T: Ported + 'static>(text: &str) -> [Job; 4] {
    let [a, b] = [text; 2].map(str::to_owned);
    let [c, d] = [text; 2].map(|text| serde_json::from_str::<T>(text).unwrap());
    [
        Box::new(move || drop(black_box(json_core::unmarshal::<T>(&a).unwrap()))),
        Box::new(move || drop(black_box(serde_json::from_str::<T>(&b).unwrap()))),
        Box::new(move || drop(black_box(json_core::marshal(&c).unwrap()))),
        Box::new(move || drop(black_box(serde_json::to_string(&d).unwrap()))),
    ]
}

fn message(line: &str) -> Sample {
    let (method, rest) = line.split_once(' ').unwrap();
    let (part, text) = rest.split_once(' ').unwrap();
    macro_rules! by_method {
        ($($request:ty),*; $($notification:ty),*) => {
            match (method, part) {
                $((<$request>::METHOD, "params") => sample::<<$request as Request>::Params>(text),
                (<$request>::METHOD, "result") => sample::<<$request as Request>::Result>(text),)*
                $((<$notification>::METHOD, _) => sample::<<$notification as Notification>::Params>(text),)*
                ("chat", "params") => sample::<chat::CreateChatCompletionRequest>(text),
                ("chat", "result") => sample::<chat::CreateChatCompletionResponse>(text),
                ("chat", "chunk") => sample::<chat::CreateChatCompletionStreamResponse>(text),
                _ => panic!("no type is known for {method} {part}"),
            }
        };
    }
    by_method!(
        Initialize, DocumentSymbolRequest, HoverRequest, GotoDefinition, Completion, SignatureHelpRequest,
        References, DocumentHighlightRequest, Rename, WorkspaceSymbolRequest, CallHierarchyPrepare,
        CallHierarchyIncomingCalls;
        DidOpenTextDocument, DidChangeTextDocument, PublishDiagnostics
    )
}

fn groups() -> [(&'static str, Vec<Sample>); 4] {
    let file = |path, sample| {
        std::fs::read_to_string(path)
            .unwrap()
            .lines()
            .map(sample)
            .collect()
    };
    [
        (
            "cargo metadata",
            file(
                "metadata.jsonl",
                sample::<cargo_metadata::Metadata> as fn(&str) -> _,
            ),
        ),
        (
            "cargo messages",
            file("messages.jsonl", sample::<cargo_metadata::Message>),
        ),
        (
            "LSP",
            include_str!("lsp.txt").lines().map(message).collect(),
        ),
        (
            "chat",
            include_str!("chat.txt").lines().map(message).collect(),
        ),
    ]
}

/// Makes changes until so many bytes of changed input have been compared, in each group.
const BUDGET: usize = 12 << 20;

/// Returns whether the libraries agree.
fn compare_group(name: &str, samples: &[Sample]) -> bool {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut counts, mut differences) = (BTreeMap::<_, usize>::new(), Vec::new());
    for Sample { text, compare, .. } in samples {
        match compare(text) {
            Ok(Verdict::Accepted) => {}
            other => differences.push(format!("{other:?}")),
        }
        let tree = json_core::unmarshal(text).unwrap();
        let pointers = pointers(&tree);
        let mut changes: Vec<_> = (0..pointers.len() * CHANGES).collect();
        random.shuffle(&mut changes);
        changes.truncate((BUDGET / samples.len() / text.len()).max(100));
        for n in changes {
            match compare(&change(&tree, &pointers[n / CHANGES], n % CHANGES)) {
                Ok(verdict) => *counts.entry(format!("{verdict:?}")).or_default() += 1,
                Err(difference) => {
                    differences.push(format!("at {}: {difference}", pointers[n / CHANGES]))
                }
            }
        }
    }
    println!(
        "{name}: {} inputs; changed ones {counts:?}; {} differences",
        samples.len(),
        differences.len()
    );
    for difference in differences.iter().take(10) {
        println!("  {difference:.600}");
    }
    differences.is_empty()
}

fn time_group(name: &str, samples: &[Sample]) {
    let jobs: Vec<_> = samples
        .iter()
        .map(|sample| (sample.jobs)(&sample.text))
        .collect();
    let (mut best, started) = ([Duration::MAX; 4], Instant::now());
    while started.elapsed() < Duration::from_secs(3) {
        for (which, best) in best.iter_mut().enumerate() {
            let pass = Instant::now();
            (0..10).for_each(|_| jobs.iter().for_each(|job| job[which]()));
            *best = pass.elapsed().min(*best);
        }
    }
    let [decoding, encoding] = [0, 2].map(|ours| best[ours + 1].div_duration_f64(best[ours]));
    println!(
        "{name}: decodes at {decoding:.2} and encodes at {encoding:.2} times serde_json's speed"
    );
}

fn main() -> ExitCode {
    let mut agree = true;
    for (name, samples) in groups() {
        match std::env::args().any(|argument| argument == "time") {
            true => time_group(name, &samples),
            false => agree &= compare_group(name, &samples),
        }
    }
    ExitCode::from(u8::from(!agree))
}
