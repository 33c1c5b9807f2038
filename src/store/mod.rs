//! What is written down: checkpoints, and the parts and results of a cluster.

pub(crate) mod checkpoint;
pub mod cluster;
pub(crate) mod envelope;
pub(crate) mod fingerprint;
