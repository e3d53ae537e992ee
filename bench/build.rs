//! Adds simdjson to the contenders if `SIMDJSON_PREFIX` says where it is installed.

use std::path::PathBuf;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(simdjson)");
    println!("cargo::rerun-if-env-changed=SIMDJSON_PREFIX");
    println!("cargo::rerun-if-changed=src/groups/simdjson.cpp");
    let Some(prefix) = std::env::var_os("SIMDJSON_PREFIX").map(PathBuf::from) else {
        return;
    };
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .include(prefix.join("include"))
        .file("src/groups/simdjson.cpp")
        .compile("simdjson_contender");
    let libraries = prefix.join("lib");
    println!("cargo::rustc-link-search=native={}", libraries.display());
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", libraries.display());
    println!("cargo::rustc-link-lib=simdjson");
    println!("cargo::rustc-cfg=simdjson");
}
