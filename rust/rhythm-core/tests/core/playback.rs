//! A song and its mixer on a simulated device, checked against the samples that come out.

mod follower;
mod host;
mod jumps;
mod loops;
mod pitch;
pub mod rig;
mod sounds;
mod stems;
mod transport;
