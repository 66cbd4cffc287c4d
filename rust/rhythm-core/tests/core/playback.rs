//! A song and its mixer on a simulated device, checked against the samples that come out.

mod follower;
mod host;
mod loops;
pub mod rig;
mod sounds;
mod transport;
