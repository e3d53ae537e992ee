//! Holds the fast paths to the general ones, and readers and writers to slices and strings.

mod compare;
mod editing;
mod generate;
mod models;
mod mutate;
mod settings;
mod subjects;
mod tree;
