//! One square facing +Z, red on its left and blue on its right, painted in each way that the formats have.
//!
//! The textured ones are green in their top right quarter as well.

use base64::Engine;
use image::{Rgb, RgbImage};
use serde_json::json;

use super::{Shape, threemf};

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 0 2 0\nv 1 2 0\nv 2 2 0\n";
const LIBRARY: &str = "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\nnewmtl map\nKd 0 0 0\nmap_Kd maps\\My Map.PNG\n";

pub const THREEMF_RESOURCES: &str = r##"<basematerials id="2"><base displaycolor="#FF0000"/></basematerials>
    <m:colorgroup id="3"><m:color color="#000000"/><m:color color="#0000FFFF"/></m:colorgroup>
    <object id="4" pid="2" pindex="0"><mesh><vertices>
    <vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="2" y="0" z="0"/>
    <vertex x="0" y="2" z="0"/><vertex x="1" y="2" z="0"/><vertex x="2" y="2" z="0"/></vertices><triangles>
    <triangle v1="0" v2="1" v3="4"/><triangle v1="0" v2="4" v3="3"/>
    <triangle v1="1" v2="2" v3="5" pid="3" p1="1"/><triangle v1="1" v2="5" v3="4" pid="3" p1="1" p2="1" p3="1"/>
    </triangles></mesh></object>
    <object id="1"><components><component objectid="4" transform="1 0 0 0 1 0 0 0 1 0 0 0"/></components></object>"##;

/// A folder with the material library and the image that the models name.
pub fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let texel = |x, y| {
        Rgb(if x < 6 {
            [255, 0, 0]
        } else if y < 5 {
            [0, 255, 0]
        } else {
            [0, 0, 255]
        })
    };
    RgbImage::from_fn(12, 10, texel).save(folder.path().join("my map.png")).unwrap();
    std::fs::write(folder.path().join("paint.mtl"), LIBRARY).unwrap();
    folder
}

pub fn every_format() -> Vec<(&'static str, Vec<u8>)> {
    let obj = |faces: &str| {
        format!(
            "mtllib paint.mtl\n{CORNERS}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvt 3.6 0\nvt 3.6 1\nvt 4 0\nvt 4 1\n{faces}\n"
        )
        .into()
    };
    let ply = |header: &str, rows: &str| {
        let vertices = "element vertex 6\nproperty float x\nproperty float y\nproperty float z\n";
        format!(
            "ply\nformat ascii 1.0\ncomment TextureFile my map.png\n{vertices}{header}end_header\n{}{rows}",
            CORNERS.replace("v ", "")
        )
        .into()
    };
    let faces = |count: u8| format!("element face {count}\nproperty list uchar int vertex_indices\n");
    vec![
        ("colors.obj", obj("usemtl red\nf 1 2 5 4\nusemtl blue\nf 2 3 6 5")),
        (
            "colors.ply",
            ply(
                &(faces(2) + "property uchar red\nproperty uchar green\nproperty uchar blue\n"),
                "4 0 1 4 3 255 0 0\n4 1 2 5 4 0 0 255\n",
            ),
        ),
        ("colors.stl", colored_stl()),
        ("colors.3mf", threemf(THREEMF_RESOURCES, r#"<item objectid="1"/>"#)),
        ("texture.obj", obj("usemtl map\nf 1/1 3/2 6/3 4/4")),
        ("texture-and-color.obj", obj("usemtl red\nf 1 2 5 4\nusemtl map\nf 2/5 3/7 6/8 5/6")),
        ("texture.ply", ply(&(faces(1) + "property list uchar float texcoord\n"), "4 0 2 5 3 8 0 0 1 0 1 1 0 1\n")),
        ("texture.gltf", textured_gltf()),
    ]
}

fn halves() -> Shape {
    Shape::from_obj(&format!("{CORNERS}f 1 2 5\nf 1 5 4\nf 2 3 6\nf 2 6 5\n"))
}

fn colored_stl() -> Vec<u8> {
    let mut bytes = halves().binary_stl();
    for (facet, color) in bytes[84..].chunks_mut(50).zip([0xfc00u16, 0xfc00, 0x801f, 0x801f]) {
        facet[48..].copy_from_slice(&color.to_le_bytes());
    }
    bytes
}

/// Its coordinates are bytes of 0 to 2, which a texture transform brings into the image.
fn textured_gltf() -> Vec<u8> {
    let uvs = base64::engine::general_purpose::STANDARD.encode([0, 0, 1, 0, 2, 0, 0, 2, 1, 2, 2, 2]);
    let mut gltf = halves().gltf();
    for (list, item) in [
        ("buffers", json!({"byteLength": 12, "uri": format!("data:application/gltf-buffer;base64,{uvs}")})),
        ("bufferViews", json!({"buffer": 1, "byteLength": 12})),
        ("accessors", json!({"bufferView": 2, "componentType": 5121, "type": "VEC2", "count": 6})),
    ] {
        gltf[list].as_array_mut().unwrap().push(item);
    }
    let transform = json!({"KHR_texture_transform": {"offset": [0, 1], "scale": [0.5, -0.5]}});
    gltf["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": transform}}}]);
    gltf["textures"] = json!([{"source": 0}]);
    gltf["images"] = json!([{"uri": "my%20map.png"}]);
    gltf["meshes"][0]["primitives"][0]["material"] = json!(0);
    gltf["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = json!(2);
    gltf.to_string().into()
}
