//! Tests of what C# programs cannot show by themselves: stops, recovery, unloading, and the bounds of reflection.

mod containment;
mod harness;
mod reflection;
mod unloading;
