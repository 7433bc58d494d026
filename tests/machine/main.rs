//! Tests of what C# programs cannot show by themselves: stops, recovery, unloading, and the bounds of reflection.

mod containment;
mod conventions;
mod emitted;
mod harness;
mod imports;
mod library_limits;
mod reflection;
mod unloading;
