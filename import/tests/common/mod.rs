//! Small model files, written from one description in every format.
#![allow(dead_code, reason = "each test program uses its own share")]

pub mod painted;
pub mod screen;
pub mod silhouette;

use std::f32::consts::TAU;
use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

use base64::Engine;
use serde_json::{Value, json};

#[derive(Clone, Default)]
pub struct Shape {
    pub positions: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// A box from the origin to (1, 2, 3), with an area of 22.
    pub fn brick() -> Self {
        let positions = (0..8).map(|k| [k & 1, k & 2, (k >> 2) * 3].map(|n| n as f32)).collect();
        let quads = [[4, 5, 7, 6], [1, 0, 2, 3], [5, 1, 3, 7], [0, 4, 6, 2], [6, 7, 3, 2], [0, 1, 5, 4]];
        Self { positions, triangles: quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect() }
    }

    /// A ring about Y with a bumpy tube, of `2 * around * across` triangles.
    pub fn ring(around: u32, across: u32) -> Self {
        let mut shape = Self::default();
        for (i, j) in (0..around).flat_map(|i| (0..across).map(move |j| (i, j))) {
            let (u, v) = (TAU * i as f32 / around as f32, TAU * j as f32 / across as f32);
            let tube = 0.4 + 0.06 * (5.0 * u + v).sin();
            let reach = 1.0 + tube * v.cos();
            shape.positions.push([reach * u.cos(), tube * v.sin(), -reach * u.sin()]);
            let at = |di: u32, dj: u32| (i + di) % around * across + (j + dj) % across;
            shape.triangles.extend([[at(0, 0), at(1, 0), at(1, 1)], [at(0, 0), at(1, 1), at(0, 1)]]);
        }
        shape
    }

    /// From the `v` and `f` lines of an OBJ file that has only triangles.
    pub fn from_obj(text: &str) -> Self {
        fn rows<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str, keyword: &str) -> Vec<[T; 3]> {
            let lines = text.lines().filter_map(|line| line.strip_prefix(keyword)).map(str::split_whitespace);
            let number = |word: &str| word.split('/').next().unwrap().parse().unwrap();
            lines.map(|mut words| std::array::from_fn(|_| number(words.next().unwrap()))).collect()
        }
        let triangles = rows::<u32>(text, "f ").into_iter().map(|face| face.map(|index| index - 1));
        Self { positions: rows(text, "v "), triangles: triangles.collect() }
    }

    pub fn corners(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|vertex| self.positions[vertex as usize]))
    }

    pub fn every_format(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            ("text.stl", self.text_stl().into()),
            ("binary.stl", self.binary_stl()),
            ("model.obj", self.obj().into()),
            ("text.ply", self.text_ply().into()),
            ("binary.ply", self.binary_ply()),
            ("model.gltf", self.gltf().to_string().into()),
            ("model.glb", self.glb()),
            ("model.3mf", threemf(&self.threemf_object(1), r#"<item objectid="1"/>"#)),
        ]
    }

    pub fn text_stl(&self) -> String {
        let mut text = String::from("solid part\n");
        for corners in self.corners() {
            text += "facet normal 0 0 0\nouter loop\n";
            corners.iter().for_each(|[x, y, z]| writeln!(text, "vertex {x} {y} {z}").unwrap());
            text += "endloop\nendfacet\n";
        }
        text + "endsolid part\n"
    }

    /// Its header starts as a text file's does.
    pub fn binary_stl(&self) -> Vec<u8> {
        let mut bytes = format!("{:80}", "solid part").into_bytes();
        bytes.extend((self.triangles.len() as u32).to_le_bytes());
        for corners in self.corners() {
            bytes.extend([0; 12]);
            bytes.extend(corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
            bytes.extend([0; 2]);
        }
        bytes
    }

    fn rows(&self, vertex: &str, face: &str, base: u32) -> String {
        let mut text = String::new();
        self.positions.iter().for_each(|[x, y, z]| writeln!(text, "{vertex}{x} {y} {z}").unwrap());
        for [a, b, c] in self.triangles.iter().map(|triangle| triangle.map(|index| index + base)) {
            writeln!(text, "{face} {a} {b} {c}").unwrap();
        }
        text
    }

    pub fn obj(&self) -> String {
        self.rows("v ", "f", 1)
    }

    fn ply_header(&self, format: &str) -> String {
        format!(
            "ply\nformat {format} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n\
             element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
            self.positions.len(),
            self.triangles.len()
        )
    }

    pub fn text_ply(&self) -> String {
        self.ply_header("ascii") + &self.rows("", "3", 0)
    }

    pub fn binary_ply(&self) -> Vec<u8> {
        let mut bytes = self.ply_header("binary_big_endian").into_bytes();
        bytes.extend(self.positions.as_flattened().iter().flat_map(|number| number.to_be_bytes()));
        for triangle in &self.triangles {
            bytes.push(3);
            bytes.extend(triangle.iter().flat_map(|index| index.to_be_bytes()));
        }
        bytes
    }

    fn gltf_parts(&self) -> (Value, Vec<u8>) {
        let mut buffer: Vec<u8> =
            self.positions.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let split = buffer.len();
        buffer.extend(self.triangles.as_flattened().iter().flat_map(|index| index.to_le_bytes()));
        let document = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": self.positions.len()},
                {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": self.triangles.len() * 3},
            ],
            "bufferViews": [
                {"buffer": 0, "byteLength": split},
                {"buffer": 0, "byteOffset": split, "byteLength": buffer.len() - split},
            ],
            "buffers": [{"byteLength": buffer.len()}],
        });
        (document, buffer)
    }

    pub fn gltf(&self) -> Value {
        let (mut document, buffer) = self.gltf_parts();
        let encoded = base64::engine::general_purpose::STANDARD.encode(buffer);
        document["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{encoded}").into();
        document
    }

    /// As Blender exports a character: under a turned and scaled armature, which the bind matrix undoes.
    pub fn skinned_gltf(&self) -> Value {
        let rotation = glam::Quat::from_rotation_x(TAU / 4.0);
        let unbind = glam::Mat4::from_scale_rotation_translation([0.01; 3].into(), rotation, [0.0; 3].into()).inverse();
        let (mut gltf, count) = (self.gltf(), self.positions.len());
        // Each vertex has four joint indices, then four weights.
        let data = [unbind.to_cols_array().map(f32::to_le_bytes).concat(), [0, 0, 0, 0, 255, 0, 0, 0].repeat(count)];
        let uri = format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(data.concat()));
        let bytes = json!({"bufferView": 3, "componentType": 5121, "type": "VEC4", "count": count});
        for (list, item) in [
            ("buffers", json!({"byteLength": 64 + 8 * count, "uri": uri})),
            ("bufferViews", json!({"buffer": 1, "byteLength": 64})),
            ("bufferViews", json!({"buffer": 1, "byteOffset": 64, "byteLength": 8 * count, "byteStride": 8})),
            ("accessors", json!({"bufferView": 2, "componentType": 5126, "type": "MAT4", "count": 1})),
            ("accessors", bytes.clone()),
            ("accessors", bytes),
        ] {
            gltf[list].as_array_mut().unwrap().push(item);
        }
        gltf["accessors"][4]["byteOffset"] = json!(4);
        gltf["accessors"][4]["normalized"] = json!(true);
        gltf["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4});
        gltf["skins"] = json!([{"joints": [2], "inverseBindMatrices": 2}]);
        let armature = json!({"children": [1, 2], "rotation": rotation.to_array(), "scale": [0.01, 0.01, 0.01]});
        gltf["nodes"] = json!([armature, {"mesh": 0, "skin": 0}, {}]);
        gltf
    }

    pub fn glb(&self) -> Vec<u8> {
        let (document, buffer) = self.gltf_parts();
        let mut json = document.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (total, json_length, buffer_length) =
            (word(28 + json.len() + buffer.len()), word(json.len()), word(buffer.len()));
        [&b"glTF"[..], &word(2), &total, &json_length, b"JSON", &json, &buffer_length, b"BIN\0", &buffer].concat()
    }

    pub fn threemf_object(&self, id: u32) -> String {
        let mut xml = format!(r#"<object id="{id}"><mesh><vertices>"#);
        self.positions.iter().for_each(|[x, y, z]| write!(xml, r#"<vertex x="{x}" y="{y}" z="{z}"/>"#).unwrap());
        xml += "</vertices><triangles>";
        self.triangles.iter().for_each(|[a, b, c]| write!(xml, r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#).unwrap());
        xml + "</triangles></mesh></object>"
    }
}

pub fn threemf(resources: &str, build: &str) -> Vec<u8> {
    threemf_with(&format!("<model><resources>{resources}</resources><build>{build}</build></model>"))
}

pub fn threemf_with(model: &str) -> Vec<u8> {
    let relationships = r#"<Relationships><Relationship Target="/3D/Part.model"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"#;
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("_rels/.rels", relationships), ("3D/part.model", model)] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
