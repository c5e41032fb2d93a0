//! The blocks' pictures. Light is worked into them while compiling, since an unlit texture is the quickest to draw.

use mote3d::{Texture, or_compile_error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Brick,
    Stone,
    Wood,
    Leaves,
    Grass,
}

impl Material {
    /// The ground is last, so that none of it is drawn where something stands in front.
    pub const ALL: [Self; 5] = [Self::Brick, Self::Stone, Self::Wood, Self::Leaves, Self::Grass];

    /// For faces at right angles to an axis.
    pub fn texture(self, axis: usize) -> Texture<'static> {
        or_compile_error!(Texture::rgb565(SIDE, SIDE, &TEXELS[self as usize][axis]))
    }
}

const SIDE: usize = 8;

/// Rows of digits, and the colour of each digit.
type Picture = ([&'static str; SIDE], [u32; 4]);

const SPECKLES: [&str; SIDE] =
    ["01001020", "10120100", "00100011", "21002100", "00110020", "10200101", "01001200", "20110010"];

const BRICK: Picture = (
    ["00130001", "01032100", "22232222", "33333333", "10000103", "00121003", "22222223", "33333333"],
    [0xC05840, 0xCC6848, 0xA84834, 0xD8CCB8],
);
const STONE: Picture = (
    ["11111113", "10000023", "10020023", "10000023", "10000123", "10200023", "12222223", "33333333"],
    [0xA0A4A8, 0xB8BCC0, 0x909498, 0x686C74],
);
const WOOD: Picture = (
    ["01020130", "01020120", "01320120", "01300120", "02100120", "02100130", "02101030", "01021030"],
    [0x946838, 0xA87C44, 0x80582C, 0x644420],
);
const LEAVES: Picture = (SPECKLES, [0x389040, 0x287430, 0x58B048, 0]);
const TURF: Picture = (SPECKLES, [0x68B848, 0x5CA840, 0x78C454, 0]);
const BANK: Picture = (
    ["33333333", "33333333", "30313303", "21002100", "00110020", "10200101", "01001200", "20110010"],
    [0x9C7048, 0x88603C, 0xB08458, 0x68B848],
);

/// For each material and each axis.
static TEXELS: [[[u16; SIDE * SIDE]; 3]; 5] =
    [lit(BRICK, BRICK), lit(STONE, STONE), lit(WOOD, WOOD), lit(LEAVES, LEAVES), lit(TURF, BANK)];

const fn lit(top: Picture, side: Picture) -> [[u16; SIDE * SIDE]; 3] {
    [texels(side, 66), texels(top, 100), texels(side, 86)]
}

const fn texels((rows, colors): Picture, percent: u16) -> [u16; SIDE * SIDE] {
    let (mut texels, mut at) = ([0; SIDE * SIDE], 0);
    while at < texels.len() {
        let [_, red, green, blue] = colors[(rows[at / SIDE].as_bytes()[at % SIDE] - b'0') as usize].to_be_bytes();
        let [red, green, blue] =
            [red as u16 * percent / 800, green as u16 * percent / 400, blue as u16 * percent / 800];
        (texels[at], at) = (red << 11 | green << 5 | blue, at + 1);
    }
    texels
}
