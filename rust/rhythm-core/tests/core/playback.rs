//! A transport and its mixer on a simulated device, checked against the samples that come out.

mod follower;
mod loops;
mod rig;
mod sounds;
mod transport;
