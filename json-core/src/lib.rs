//! json-core
