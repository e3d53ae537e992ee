//! How much heap and stack calls take. `allocations` sets this program's allocator.

mod allocations;
mod stacks;
