//! Holds the fast paths to the general ones, and readers and writers to slices and strings. The
//! second group of modules states results that all of those must give, and the order of imports.

mod compare;
mod editing;
mod generate;
mod models;
mod mutate;
mod repetitive;
mod settings;
mod subjects;
mod tree;

mod depth;
mod discarded;
mod layers;
mod reject_null;
mod retries;
mod spelling;
mod tags;
mod untagged;
