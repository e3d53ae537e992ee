//! What the derives cost at compile time.

use bench_harness::build_cost::{self, Profile};
use bench_harness::{Group, Row, Target};

pub fn group() -> Group {
    let row = |name, profile, binary_target| {
        Row::new(name, move |session| {
            let costs = build_cost::measure(profile)?;
            session.record(costs.rebuild.named("rebuild").target(Target::AtMost(0.4)));
            session.record(costs.binary.named("binary").target(binary_target));
            session.record(costs.clean_build.named("clean build"));
            Ok(())
        })
    };
    Group::new(
        "build",
        "A program that decodes and encodes 200 structs of 10 fields, over the same with serde and serde_json. \
         A rebuild is of the program alone, macro time included; a clean build includes its dependencies.",
        [
            row("debug", Profile::Debug, Target::None),
            row("release", Profile::Release, Target::AtMost(0.6)),
        ],
    )
}
