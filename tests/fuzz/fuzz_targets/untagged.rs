#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| json_fuzz::untagged::check(data));
