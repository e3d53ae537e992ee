#!/usr/bin/env node
// Runs a test program built for wasm32-unknown-unknown. It cannot print: a failed test traps, and
// the trace names it.
import { readFileSync } from "node:fs";

Error.stackTraceLimit = 30;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main();
