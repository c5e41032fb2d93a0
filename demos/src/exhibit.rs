//! The list of demos. Each is reached only through its own function pointers, so the linker drops those that a
//! program does not name.

use crate::{
    Input, classic,
    demo::{Demo, Draw, Stage},
    showcase,
};
use mote3d::PanelColor;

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
    pub(crate) show: fn(&State, &Stage, Draw<C>),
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
}
