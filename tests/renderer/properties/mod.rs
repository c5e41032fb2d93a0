//! Random scenes. The seed is fixed; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more, or for others.

pub mod models;
pub mod numbers;

use proptest::{prelude::*, test_runner::RngSeed};

pub fn seeded(cases: u32) -> ProptestConfig {
    let fixed = ProptestConfig { failure_persistence: None, max_shrink_iters: 20_000, ..ProptestConfig::default() };
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), ..fixed }
}
