//! The list of demos. Each is reached only through its own function pointers, so the linker drops those that a
//! program does not name.

use crate::{
    Input, classic,
    demo::{Demo, Draw, Stage},
    showcase,
};
use mote3d::PanelColor;
use mote3d_boards::StyleName;

/// A demo that a [`Gallery`](crate::Gallery) can run on a display whose colour type is `C`.
#[derive(Clone, Copy)]
pub struct Exhibit<C: PanelColor> {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it shows, in one line.
    pub about: &'static str,
    /// Each control, and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    pub(crate) start: fn() -> State,
    pub(crate) step: fn(&mut State),
    pub(crate) input: fn(&mut State, Input, &Stage),
    pub(crate) show: Show<C>,
}

type Show<C> = fn(&State, &Stage, Draw<C>);

impl<C: PanelColor> Exhibit<C> {
    /// The `model` demo in one style, for a board with little flash. In a constant, it links no other style.
    pub const fn model_in(style: StyleName) -> Self {
        fn only<C: PanelColor, const STYLE: usize>(state: &State, stage: &Stage, draw: Draw<C>) {
            if let State::Model(viewer) = state {
                viewer.show_in(Some(StyleName::ALL[STYLE]), stage, draw);
            }
        }
        let each: [Show<C>; StyleName::ALL.len()] =
            [only::<C, 0>, only::<C, 1>, only::<C, 2>, only::<C, 3>, only::<C, 4>, only::<C, 5>, only::<C, 6>];
        Self { show: each[style as usize], ..Self::MODEL }
    }
}

macro_rules! exhibits {
    ($($constant:ident $name:literal $variant:ident($demo:ty),)*) => {
        /// The name of every demo, in the order of [`Exhibit::ALL`].
        pub const NAMES: &[&str] = &[$($name),*];

        #[derive(Clone)]
        pub(crate) enum State {
            $($variant($demo),)*
        }

        impl<C: PanelColor> Exhibit<C> {
            /// Every demo.
            pub const ALL: &[Self] = &[$(Self::$constant),*];

            $(
                #[doc = concat!("The `", $name, "` demo.")]
                pub const $constant: Self = Self {
                    name: $name,
                    about: <$demo>::ABOUT,
                    controls: <$demo>::CONTROLS,
                    start: || State::$variant(<$demo>::default()),
                    step: |state| if let State::$variant(demo) = state { demo.step() },
                    input: |state, input, stage| if let State::$variant(demo) = state { demo.input(input, stage) },
                    show: |state, stage, draw| if let State::$variant(demo) = state { demo.show(stage, draw) },
                };
            )*
        }
    };
}

exhibits! {
    CUBE "cube" Cube(classic::cube::Cube),
    MOVE "move" Move(classic::moving::Move),
    ORTHO "ortho" Ortho(classic::ortho::Ortho),
    ORDER "order" Order(classic::order::Order),
    MATRIX "matrix" Matrix(classic::matrix::Matrix),
    SOLID "solid" Solid(classic::solid::Solid),
    CUBES "cubes" Cubes(classic::cubes::Cubes),
    BALL "ball" Ball(classic::ball::Ball),
    TAGS "tags" Tags(classic::tags::Tags),
    MODEL "model" Model(showcase::model::Viewer),
    ATTITUDE "attitude" Attitude(showcase::attitude::Attitude),
    PLOT "plot" Plot(showcase::plot::Plot),
    PUZZLE "puzzle" Puzzle(showcase::puzzle::Puzzle),
    VOXELS "voxels" Voxels(showcase::voxels::Voxels),
    TESTCARD "testcard" TestCard(showcase::testcard::TestCard),
}
