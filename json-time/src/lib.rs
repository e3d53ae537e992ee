//! json-time
