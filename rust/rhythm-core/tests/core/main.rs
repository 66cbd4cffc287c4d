//! Tests of the core through its public interface, a module to a subject.

mod calibration;
mod clock;
