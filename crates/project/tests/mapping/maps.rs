//! Tiled maps and LDtk projects.

use std::io::Write;

use base64::Engine;
use cluefall_art::Image;
use cluefall_core::match3::{Color, Goal, Limit};

use super::*;

const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="2" tileheight="2" spacing="1" margin="1" tilecount="4" columns="2">
 <image source="sheet.png" width="7" height="7"/>
 <tile id="0" type="random"/><tile id="1" type="crate2"/><tile id="2" class="red"/><tile id="3" type="jelly"/>
</tileset>"#;
const BOARD: [u32; 9] = [1, 1, 3, 0, 2, 1, 1, 1, 1];

fn tmx(data: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16" infinite="0">
 <properties>
  <property name="moves" type="int" value="12"/>
  <property name="goals" value="collect 9 red; clear all jelly"/>
 </properties>
 <tileset firstgid="1" source="art/things.tsx"/>
 <group name="all"><layer name="pieces" width="3" height="3">{data}</layer></group>
 <objectgroup name="floor"><object id="1" gid="4" x="32" y="48" width="16" height="16"/></objectgroup>
</map>"#
    )
}

fn tmj(data: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 16, "tileheight": 16,
        "properties": [{{"name": "moves", "type": "int", "value": 12}}, {{"name": "goals", "value": "collect 9 red; clear all jelly"}}],
        "tilesets": [{{"firstgid": 1, "source": "art/things.tsx"}}],
        "layers": [{{"type": "tilelayer", "name": "pieces", {data}}},
                   {{"type": "objectgroup", "name": "floor", "objects": [{{"type": "jelly", "x": 40, "y": 40, "point": true}}]}}]}}"#
    )
}

fn with_tileset(name: &str, map: &str) -> Studio {
    let studio = Studio::with(&[(name, map), ("art/things.tsx", TILESET)]);
    let pixel = |at: u32| [(at % 7 * 30) as u8, (at / 7 * 30) as u8, 0, 255];
    studio.write("art/sheet.png", Image::new(7, 7, (0..49).flat_map(pixel).collect()).to_png());
    studio
}

#[test]
fn a_tiled_map_reads_the_same_in_every_encoding_and_brings_its_pictures() {
    let bytes = Vec::from_iter(BOARD.into_iter().flat_map(u32::to_le_bytes));
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    zlib.write_all(&bytes).unwrap();
    let [plain, zlib] = [bytes, zlib.finish().unwrap()].map(|it| base64::prelude::BASE64_STANDARD.encode(it));
    let csv = BOARD.map(|it| it.to_string()).join(",\n");
    for (name, map) in [
        ("bay.tmx", tmx(&format!("<data encoding=\"csv\">\n{csv}\n</data>"))),
        ("bay.tmx", tmx(&format!("<data encoding=\"base64\">\n {plain}\n</data>"))),
        ("bay.tmx", tmx(&format!("<data encoding=\"base64\" compression=\"zlib\">{zlib}</data>"))),
        (
            "bay.tmx",
            tmx(&format!("<data>{}</data>", BOARD.map(|it| format!("<tile gid=\"{it}\"/>")).concat())),
        ),
        ("bay.TMJ", tmj(&format!("\"data\": [{csv}]"))),
        ("bay.tmj", tmj(&format!("\"compression\": \"zlib\", \"data\": \"{zlib}\""))),
    ] {
        let pack = with_tileset(name, &map).import_and_keep();
        let level = level(&pack.1, 0);
        assert_eq!((board(level), level.limit), (". . r / # x2 . / . . .".into(), Limit::Moves(12)), "{map}");
        assert_eq!((level.tiles[cell("c3")].jelly(), level.goals[0]), (1, Goal::Collect(Color::Red, 9)));
        let config = pack.1.game_config.as_ref().unwrap();
        let picture = &config.game().appearance("x2".parse().unwrap()).unwrap().picture;
        let png = cluefall_files::game::decode_png(&fs::read(config.path().with_file_name(picture)).unwrap())
            .unwrap();
        assert_eq!((png.width, &png.rgba[..2]), (2, &[120, 30][..]));
        assert!(pack.1.delivery.export.is_none());
    }
}

impl Studio {
    fn import_and_keep(self) -> (Self, Pack) {
        let pack = self.import();
        (self, pack)
    }
}

#[test]
fn a_map_that_cannot_be_a_board_says_why() {
    let map = tmx("<data encoding=\"csv\">1,1,3,0,2,1,1,1,1</data>");
    for (old, new, cause) in [
        ("2,1,1,1,1", "2,1", "the layer `pieces` has 6 tiles for 3 x 3 cells"),
        ("0,2,1", "0,9,1", "the id \"things:8\" on `layers.pieces` is not mapped"),
        ("0,2,1", "0,2147483650,1", "the id \"crate2/h\""),
        ("\"orthogonal\"", "\"hexagonal\"", "the map is hexagonal"),
        ("width=\"3\"", "width=\"300\"", "it is 300 x 3 cells"),
        ("art/things.tsx", "gone.tsx", "gone.tsx"),
        (
            "encoding=\"csv\">1,1,3,0,2,1,1,1,1",
            "encoding=\"base64\" compression=\"zstd\">AAAA",
            "compressed with zstd",
        ),
        ("</map>", "", "bay.tmx:"),
    ] {
        let error = with_tileset("bay.tmx", &map.replacen(old, new, 1)).try_import("").unwrap_err();
        assert!(error.contains(cause), "{cause}\n{error}");
    }
}

#[test]
fn an_ldtk_project_gives_a_level_for_each_of_its_own_and_of_its_files() {
    let layer = |name: &str, kind: &str, cells: &str, entities: &str| {
        format!(
            r#"{{"__identifier": "{name}", "__type": "{kind}", "__cWid": 3, "__cHei": 2, "__gridSize": 16, "layerDefUid": 1,
                "intGridCsv": [{cells}], "gridTiles": [], "entityInstances": [{entities}]}}"#
        )
    };
    let egg = r#"{"__identifier": "Egg", "__pivot": [0.5, 1], "px": [40, 16], "width": 16, "height": 16, "fieldInstances": []}"#;
    let level_text = |name: &str, cells: &str| {
        format!(
            r#"{{"identifier": "{name}", "fieldInstances": [{{"__identifier": "Moves", "__value": 7}}, {{"__identifier": "TargetScore", "__value": 500}}],
                "layerInstances": [{}, {}]}}"#,
            layer("Things", "Entities", "", egg),
            layer("Board", "IntGrid", cells, "")
        )
    };
    let project = format!(
        r#"{{"defs": {{"tilesets": [], "layers": [{{"uid": 1, "intGridValues": [{{"value": 1, "identifier": "random"}}, {{"value": 2, "identifier": "Stone"}}]}}]}},
            "levels": [{}, {{"identifier": "Cove", "externalRelPath": "world/Cove.ldtkl", "fieldInstances": [], "layerInstances": null}}]}}"#,
        level_text("Bay", "1,1,1,0,2,1")
    );
    let studio =
        Studio::with(&[("world.ldtk", &project), ("world/Cove.ldtkl", &level_text("Cove", "1,1,1,1,1,1"))]);
    for from in ["", "world.ldtk"] {
        let pack = studio.try_import(from).unwrap();
        assert_eq!(
            [0, 1].map(|at| (pack.entries[at].id(), board(level(&pack, at)))),
            [("Bay", ". . e1 / # s1 .".into()), ("Cove", ". . e1 / . . .".into())]
        );
        assert_eq!(
            (level(&pack, 1).limit, &level(&pack, 1).goals[..]),
            (Limit::Moves(7), &[Goal::Score(500)][..])
        );
    }
}
