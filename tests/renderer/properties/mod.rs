//! Random scenes. The seed is fixed; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more, or for others.

mod cases;
pub mod models;
pub mod numbers;
mod outputs;

use crate::{
    reference::{Stock, WORST_CASE, judge},
    support::{
        Screen, Thing, real, real_matrix, real_vector,
        ways::{drawn_over, in_strips, with_renderer},
    },
};
use cases::{Case, case};
use embedded_graphics::{pixelcolor::*, prelude::*};
use glam::DVec3;
use mote3d::PanelColor;
use numbers::Reach;
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

pub fn seeded(cases: u32) -> ProptestConfig {
    let fixed = ProptestConfig { failure_persistence: None, max_shrink_iters: 5000, ..ProptestConfig::default() };
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), ..fixed }
}

/// An object that is larger than the range of `Fixed` has no defined picture.
fn fits_the_world(thing: &Thing<'_>) -> bool {
    let parent = real_matrix(thing.parent.unwrap_or_default()).matrix3.abs();
    let stretch = (parent * DVec3::ONE).max(parent.transpose() * DVec3::ONE).max_element();
    stretch * real_vector(thing.pose.scale).abs().max_element() * real(thing.mesh.radius()).max(1.0) < 32767.0
}

/// The screen panics at any pixel outside it, and this build at any overflow.
fn draw_every_way<C: PanelColor>(case: &Case) -> Screen<C> {
    let stage = case.stage();
    let picture = in_strips::<C>(&stage, case.plan);
    let (whole, tiled) =
        (with_renderer::<C, 20_480>(&stage, case.origin), with_renderer::<C, 256>(&stage, case.origin));
    let over = drawn_over::<C, 20_480>(&stage);
    if stage.things.iter().all(fits_the_world) {
        whole.assert_same(&picture, format_args!("the default renderer"));
        if !stage.has_textures() {
            tiled.assert_same(&picture, format_args!("256 bytes"));
        }
        if !stage.blends() {
            over.assert_same(&picture, format_args!("draw_over"));
        }
    }
    stage.with_scene::<C, _>(|scene| scene.pick(Point::zero() + stage.size / 2, stage.size));
    picture
}

fn compare<C: Stock>(case: &Case) {
    let picture = draw_every_way::<C>(case);
    if let Some(verdict) = judge(&case.stage(), &picture, WORST_CASE) {
        verdict.assert_right(&picture);
    }
}

fn compare_on_one_panel(case: &Case, panel: usize) {
    [compare::<Rgb888>, compare::<Rgb565>, compare::<BinaryColor>][panel](case);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn everyday_scenes_match_the_reference(case in case(Reach::Everyday), panel in 0..3usize) {
        compare_on_one_panel(&case, panel);
    }

    #[test]
    fn extreme_scenes_match_the_reference_where_it_is_defined(case in case(Reach::Extreme), panel in 0..3usize) {
        compare_on_one_panel(&case, panel);
    }

    #[test]
    fn faulty_scenes_draw_safely_and_the_same_every_way(case in case(Reach::Faulty), panel in 0..3) {
        match panel {
            0 => drop(draw_every_way::<Rgb888>(&case)),
            1 => drop(draw_every_way::<Rgb565>(&case)),
            _ => drop(draw_every_way::<BinaryColor>(&case)),
        }
    }
}

/// So that the comparisons above cannot pass idly.
#[test]
fn the_reference_has_something_to_say_about_random_scenes() {
    let mut runner = TestRunner::new(seeded(0));
    for (reach, least) in [(Reach::Everyday, 150), (Reach::Extreme, 25)] {
        let cases = Vec::from_iter((0..300).map(|_| case(reach).new_tree(&mut runner).unwrap().current()));
        let verdicts = cases.iter().filter_map(|case| judge(&case.stage(), &case.stage().draw::<Rgb888>(), WORST_CASE));
        let pinned = Vec::from_iter(verdicts.map(|verdict| verdict.pinned).filter(|&pixels| pixels > 0));
        assert!(pinned.len() >= least, "only {} of 300 scenes at {reach:?} have pixels that are pinned", pinned.len());
    }
}
