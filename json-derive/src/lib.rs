//! json-derive
