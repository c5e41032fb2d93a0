use crate::{
    properties::{models::model, numbers::Reach, seeded},
    reference::Shape,
    support::{Lines, Look, Stage, Surface, Thing},
};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use mote3d::{Color, EdgeFaces, Mesh, MeshError, Position, Texture};
use proptest::{collection::vec, prelude::*, sample::Index};

fn file_of(mesh: &Mesh<'_>) -> Vec<u8> {
    let mut file = Vec::new();
    mesh.write_m3d(|bytes| file.extend_from_slice(bytes)).unwrap();
    file
}

fn picture(mesh: Mesh<'_>) -> crate::support::Screen<Rgb565> {
    let look =
        Look { lines: Some(Lines { outline: true, ..Lines::of(Color::WHITE) }), ..Look::solid(Surface::Textured) };
    Stage { size: Size::new(24, 16), ..Stage::new([Thing::new(mesh, look)]) }.draw()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_mesh_survives_its_file(model in model(Reach::Extreme)) {
        let (mesh, file) = (model.mesh(), file_of(&model.mesh()));
        let read = Mesh::from_bytes(&file).unwrap();
        assert_eq!(file_of(&read), file);
        assert_eq!((read.positions(), read.triangles(), read.edges()), (mesh.positions(), mesh.triangles(), mesh.edges()));
        assert_eq!(Shape::of(&read).positions.len(), mesh.positions().len());
        picture(read).assert_same(&picture(mesh), format_args!("the file"));
    }

    #[test]
    fn a_cut_off_file_is_refused(model in model(Reach::Everyday), length in any::<Index>()) {
        let file = file_of(&model.mesh());
        let length = length.index(file.len());
        let wanted = if length < 4 { MeshError::NotM3d } else { MeshError::WrongFileLength };
        assert_eq!(Mesh::from_bytes(&file[..length]).err(), Some(wanted));
    }

    #[test]
    fn a_damaged_file_is_refused_or_draws_safely(model in model(Reach::Everyday), damage in vec(any::<(Index, u8)>(), 1..4)) {
        let mut file = file_of(&model.mesh());
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file) = byte);
        if let Ok(mesh) = Mesh::from_bytes(&file) {
            assert_eq!(mesh.check(), Ok(()));
            assert_eq!(picture(mesh).count(|_| true), 24 * 16);
        }
    }
}

#[test]
fn each_fault_of_a_file_is_named() {
    let file = file_of(&Mesh::CUBE);
    let error = |bytes: &[u8]| Mesh::from_bytes(bytes).unwrap_err();
    let with_byte = |at: usize, byte: u8| [&file[..at], &[byte], &file[at + 1..]].concat();
    assert_eq!(error(b"solid cube\n"), MeshError::NotM3d);
    assert_eq!(error(&with_byte(4, 2)), MeshError::NewerVersion);
    assert_eq!(error(&[&file[..], &[0, 0]].concat()), MeshError::WrongFileLength);
    assert_eq!(error(&[&[0], &file[..]].concat()[1..]), MeshError::Misaligned);
    assert_eq!(error(&with_byte(14 + 8 * 6, 8)), MeshError::IndexOutOfRange);
}

#[test]
fn each_fault_of_a_mesh_or_a_texture_is_named() {
    assert_eq!(Mesh::CUBE.with_edges(&[[0, 8]]).check(), Err(MeshError::IndexOutOfRange));
    assert_eq!(Mesh::CUBE.with_edge_faces(&[EdgeFaces::border(12); 12]).check(), Err(MeshError::IndexOutOfRange));
    assert_eq!(Mesh::CUBE.with_face_colors(&[Color::WHITE; 6]).check(), Err(MeshError::LengthMismatch));
    assert_eq!(Mesh::new(&vec![Position::ZERO; 65_536]).check(), Err(MeshError::TooLarge));
    for (width, height, texels) in [(3, 2, 6), (0, 0, 0), (512, 1, 512), (2, 2, 3)] {
        assert_eq!(Texture::rgb565(width, height, &vec![0; texels]).err(), Some(MeshError::TextureSize));
    }
    assert_eq!(Texture::indexed(1, 2, &[0, 2], &[0, 0]).err(), Some(MeshError::IndexOutOfRange));
}
