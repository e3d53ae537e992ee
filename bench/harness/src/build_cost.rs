//! Build time and binary size: one program, generated once for json-core and once for serde with serde_json.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bench_peers::compare::same_json;

use crate::clock::children_time;
use crate::{OURS, Outcome};

const STRUCTS: usize = 200;
const FIELDS: usize = 10;
/// Field types, each with a value of that type.
const TYPES: [(&str, &str); 12] = [
    ("u64", "1"),
    ("String", r#""text""#),
    ("bool", "true"),
    ("f64", "1.5"),
    ("Option<String>", "null"),
    ("Vec<String>", r#"["a"]"#),
    ("i32", "-2"),
    ("Vec<u32>", "[3,4]"),
    ("Option<i64>", "5"),
    ("u16", "6"),
    ("Option<bool>", "false"),
    ("Vec<f64>", "[0.25]"),
];

/// A cargo profile, with its default settings.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

/// Ours over serde's, for each cost.
pub struct Costs {
    /// A program of one struct and all its dependencies, from nothing.
    pub clean_build: Outcome,
    /// The whole program alone, macro expansion included, without incremental compilation.
    pub rebuild: Outcome,
    /// The executable, stripped in a release build.
    pub binary: Outcome,
}

struct Flavour {
    name: &'static str,
    dependencies: String,
    derives: &'static str,
    decode: &'static str,
    encode: &'static str,
}

/// Builds both programs in a temporary folder, and checks that both work.
pub fn measure(profile: Profile) -> Result<Costs> {
    let ours = Flavour {
        name: OURS,
        dependencies: format!(
            "json-core = {{ path = {:?} }}",
            crate::workspace_root().join("json-core")
        ),
        derives: "json_core::JsonMarshal, json_core::JsonUnmarshal",
        decode: "json_core::unmarshal",
        encode: "json_core::marshal",
    };
    let serde = Flavour {
        name: "serde",
        dependencies: "serde = { version = \"1\", features = [\"derive\"] }\nserde_json = \"1\""
            .into(),
        derives: "serde::Serialize, serde::Deserialize",
        decode: "serde_json::from_str",
        encode: "serde_json::to_string",
    };
    let folder = tempfile::tempdir()?;
    let programs = [
        Program::create(folder.path(), &ours, profile)?,
        Program::create(folder.path(), &serde, profile)?,
    ];
    let clean_seconds = [programs[0].build(1)?, programs[1].build(1)?];
    let rebuild_seconds = [programs[0].build(STRUCTS)?, programs[1].build(STRUCTS)?];
    programs.iter().try_for_each(Program::check)?;
    let outcome = |[left, right]: [f64; 2], unit| {
        Outcome::ratio(
            vec![(ours.name.into(), left), (serde.name.into(), right)],
            unit,
            left / right,
        )
    };
    Ok(Costs {
        clean_build: outcome(clean_seconds, "s"),
        rebuild: outcome(rebuild_seconds, "s"),
        binary: outcome([programs[0].kibibytes()?, programs[1].kibibytes()?], "KiB"),
    })
}

struct Program<'a> {
    folder: PathBuf,
    flavour: &'a Flavour,
    profile: Profile,
}

impl<'a> Program<'a> {
    fn create(parent: &Path, flavour: &'a Flavour, profile: Profile) -> Result<Self> {
        let folder = parent.join(flavour.name);
        fs::create_dir_all(folder.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"program\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [profile.release]\nstrip = true\n\n[dependencies]\n{}\n",
            flavour.dependencies
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        // The workspace's versions are already downloaded.
        fs::copy(
            crate::workspace_root().join("Cargo.lock"),
            folder.join("Cargo.lock"),
        )?;
        Ok(Self {
            folder,
            flavour,
            profile,
        })
    }

    /// Saves a source with so many structs, and returns the seconds that cargo then takes.
    fn build(&self, structs: usize) -> Result<f64> {
        fs::write(
            self.folder.join("src/main.rs"),
            source(self.flavour, structs)?,
        )?;
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo
            .current_dir(&self.folder)
            .args(["build", "--offline", "--target-dir", "target"]);
        cargo.args((self.profile == Profile::Release).then_some("--release"));
        // Incremental compilation or a compiler cache would answer from the last build.
        cargo
            .env("CARGO_INCREMENTAL", "0")
            .env("RUSTC_WRAPPER", "")
            .env("CARGO_TERM_COLOR", "never");
        let start = children_time();
        let output = cargo.output().context("cannot run cargo")?;
        let seconds = (children_time() - start).as_secs_f64();
        let log = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "the build failed:\n{log}");
        ensure!(
            log.contains("Compiling program"),
            "cargo did not compile the program again:\n{log}"
        );
        Ok(seconds)
    }

    fn executable(&self) -> PathBuf {
        let profile = if self.profile == Profile::Release {
            "release"
        } else {
            "debug"
        };
        self.folder
            .join("target")
            .join(profile)
            .join("program")
            .with_extension(env::consts::EXE_EXTENSION)
    }

    fn kibibytes(&self) -> Result<f64> {
        Ok(fs::metadata(self.executable())?.len() as f64 / 1024.0)
    }

    fn check(&self) -> Result<()> {
        for index in [0, STRUCTS - 1] {
            let members: Vec<_> = fields(index)
                .map(|(name, (_, value))| format!("\"{name}\":{value}"))
                .collect();
            let input = format!("{{{}}}", members.join(","));
            let output = Command::new(self.executable())
                .args([&index.to_string(), &input])
                .output()?;
            ensure!(
                output.status.success(),
                "the program failed: {}",
                String::from_utf8_lossy(&output.stderr)
            );
            same_json(input.as_bytes(), &output.stdout)?;
        }
        Ok(())
    }
}

/// Names and types differ from struct to struct, so that the compiler cannot merge their code.
fn fields(index: usize) -> impl Iterator<Item = (String, (&'static str, &'static str))> {
    let mut random = fastrand::Rng::with_seed(index as u64);
    (0..FIELDS).map(move |field| {
        let word: String = (0..random.usize(2..12))
            .map(|_| random.lowercase())
            .collect();
        (
            format!("{word}_{field}"),
            TYPES[random.usize(..TYPES.len())],
        )
    })
}

/// A program that decodes its second argument as the struct that its first one numbers, and encodes it again.
fn source(
    Flavour {
        derives,
        decode,
        encode,
        ..
    }: &Flavour,
    structs: usize,
) -> Result<String> {
    let mut source = String::new();
    for index in 0..structs {
        writeln!(source, "#[derive({derives})]\nstruct S{index} {{")?;
        fields(index)
            .try_for_each(|(name, (rust_type, _))| writeln!(source, "    {name}: {rust_type},"))?;
        writeln!(source, "}}\nfn echo{index}(input: &str) -> String {{")?;
        writeln!(
            source,
            "    let value: S{index} = {decode}(input).unwrap();\n    {encode}(&value).unwrap()\n}}"
        )?;
    }
    let echoes: Vec<_> = (0..structs).map(|index| format!("echo{index}")).collect();
    writeln!(
        source,
        "static ECHOES: [fn(&str) -> String; {structs}] = [{}];",
        echoes.join(", ")
    )?;
    source.push_str(
        "fn main() {
            let arguments: Vec<String> = std::env::args().collect();
            print!(\"{}\", ECHOES[arguments[1].parse::<usize>().unwrap()](&arguments[2]));
        }",
    );
    Ok(source)
}
