//! What the derives cost at compile time.

use bench_harness::Target::AtMost;
use bench_harness::build_cost::{self, Profile};
use bench_harness::{Group, Row, Target};

pub fn group() -> Group {
    let row = |name, profile, [clean_build, rebuild, binary]: [Target; 3]| {
        Row::new(name, move |session| {
            let costs = build_cost::measure(profile)?;
            session.record(costs.clean_build.named("clean build").target(clean_build));
            session.record(costs.rebuild.named("rebuild").target(rebuild));
            session.record(costs.binary.named("binary").target(binary));
            Ok(())
        })
    };
    Group::new(
        "build",
        "Processor time of `cargo build`, over that with serde and serde_json. A clean build is of a program with one \
         struct and all its dependencies. A rebuild is of a program alone, macro time included, that decodes and \
         encodes 200 structs of 10 fields; the binary is that program's.",
        [
            row(
                "debug",
                Profile::Debug,
                [AtMost(2.0), AtMost(0.45), Target::None],
            ),
            row(
                "release",
                Profile::Release,
                [AtMost(2.8), AtMost(0.3), AtMost(0.7)],
            ),
        ],
    )
}
