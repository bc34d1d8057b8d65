//! Reads the fields that each board of a level has for itself.

use cluefall_core::match3::built_in::CHEST;
use cluefall_core::match3::{
    Color, Hazard, Item, Large, Level, Region, Slot, SpawnerDrop, Thing, Tile, Weights,
};
use cluefall_core::{Area, Cell, Grid};

use super::cell_lists::{MAX_CELLS, parse_conveyor};
use super::rows::{RowLayer, board_size, read_layer};
use super::schema::{self, BoardFile};
use super::tokens::{TokenReader, defined_thing};
use crate::ron_file::{MapEntries, RonPlace};
use crate::{ReadError, meta};

/// Makes the board at `root` the level's first. It keeps the level's colours if it has none.
pub(super) fn read_board(
    file: BoardFile,
    root: RonPlace<'_>,
    level: &mut Level,
    tokens: &TokenReader<'_>,
) -> Result<(), ReadError> {
    let at = |field: &str| root.field(field);
    let (width, height) = board_size(&file.board, at("board"))?;
    refuse_more_entries_than_cells(root)?;
    level.tiles = Grid::filled(width, height, Tile::default());
    let layers = [Some(file.board), file.jelly, file.locks, file.under, file.over, file.carpet, file.flow];
    for (layer, rows) in RowLayer::ALL.into_iter().zip(layers) {
        if let Some(rows) = rows {
            read_layer(level, layer, &rows, at(layer.name()), tokens)?;
        }
    }
    level.liquid = file.liquid;
    level.cell_properties = file.cell_properties.read(at("cell_properties"), |cell, properties, place| {
        Ok((place.key().parse(&cell)?, meta::read_properties(properties, place)?))
    })?;
    level.cell_properties.retain(|_, properties| !properties.is_empty());

    if let Some(colors) = file.colors {
        level.colors = weights(colors, at("colors"))?;
    }
    level.regions = at("regions").read_each(file.regions, |file, place| region(file, level, place))?;
    level.goals = at("goals").read_each(file.goals, |goal, place| goal.read(level, tokens, place))?;
    level.hazard = file.hazard.map(|file| hazard(file, level, tokens, at("hazard"))).transpose()?;

    level.walls = at("walls").parse_each(&file.walls)?;
    level.spawners = file.spawners.map(|cells| at("spawners").parse_each(&cells)).transpose()?;
    level.exits = file.exits.map(|cells| at("exits").parse_each(&cells)).transpose()?;
    level.portals = file
        .portals
        .read(at("portals"), |from, to, place| Ok((place.key().parse(&from)?, place.parse(&to)?)))?;
    level.conveyors = at("conveyors").read_each(file.conveyors, |text, place| track(&text, place))?;
    level.routes = at("routes").read_each(file.routes, |text, place| track(&text, place))?;
    level.queues = file.queues.read(at("queues"), |cell, queue, place| {
        let things = place.words(&queue).map(|(token, place)| tokens.thing(level, token, place));
        Ok((place.key().parse(&cell)?, things.collect::<Result<_, _>>()?))
    })?;
    level.drops = at("drops").read_each(file.drops, |file, place| drop(file, level, tokens, place))?;

    let chests: Vec<_> = file.chests.read(at("chests"), |area, layers, place| {
        if layers == 0 {
            return Err(place.error("a chest has at least 1 layer", r#"write it like `"b2:c3": 4`"#));
        }
        Ok((place.key().parse(&area)?, Item::new(CHEST).with_layers(layers)))
    })?;
    level.large = chests.into_iter().map(|(area, item)| Large::new(area, item)).collect();
    let large: Vec<_> = file.large.read(at("large"), |area, token, place| {
        let item = large_item(level, &token, place)?;
        // Things of different slots may have the same rectangle.
        Ok(((place.key().parse::<Area>(&area)?, item.element), item))
    })?;
    level.large.extend(large.into_iter().map(|((area, _), item)| Large::new(area, item)));
    level.treasures = at("treasures").parse_each(&file.treasures)?;
    Ok(())
}

fn weights(entries: MapEntries<Color, f64>, place: RonPlace<'_>) -> Result<Weights, ReadError> {
    let given: Vec<_> = entries.read(place, |color, weight, _| Ok((color, weight)))?;
    let mut weights = Weights::default();
    for (color, weight) in given {
        weights[color] = weight;
    }
    Ok(weights)
}

fn region(file: schema::Region, level: &Level, place: RonPlace<'_>) -> Result<Region, ReadError> {
    let areas: Vec<Area> = place.field("cells").parse_each(&file.cells)?;
    // One cell that is off the board is enough for a flaw, and a rectangle may have 65,536.
    let cells = areas.into_iter().flat_map(|area| {
        let is_on_board = level.tiles.contains(area.last());
        if is_on_board { area } else { Area::new(area.last(), area.last()) }.cells()
    });
    Ok(Region::new(cells, weights(file.colors, place.field("colors"))?))
}

fn track(text: &str, place: RonPlace<'_>) -> Result<Vec<Cell>, ReadError> {
    parse_conveyor(text).map_err(|error| {
        let at_fault = place.words(text).find(|(word, _)| parse_conveyor(word).is_err());
        at_fault.map_or(place, |(_, word)| word).parse_error(&error)
    })
}

fn large_item(level: &Level, token: &str, place: RonPlace<'_>) -> Result<Item, ReadError> {
    match defined_thing(level, token, place)? {
        Thing::Item(item) => Ok(item),
        _ => Err(place
            .error(format!("`{token}` is not a large element"), r#"write it like `"b2:c3": "rack:rgb"`"#)),
    }
}

fn hazard(
    file: schema::Hazard,
    level: &mut Level,
    tokens: &TokenReader<'_>,
    place: RonPlace<'_>,
) -> Result<Hazard, ReadError> {
    let mut hazard = Hazard::default();
    hazard.every = file.every.unwrap_or(hazard.every);
    hazard.mean = file.mean.unwrap_or(hazard.mean);
    hazard.deviation = file.deviation.unwrap_or(hazard.deviation);
    hazard.leaves =
        file.leaves.map(|token| tokens.thing(level, &token, place.field("leaves"))).transpose()?;
    Ok(hazard)
}

fn drop(
    file: schema::Drop,
    level: &mut Level,
    tokens: &TokenReader<'_>,
    place: RonPlace<'_>,
) -> Result<SpawnerDrop, ReadError> {
    if file.chance.is_none() && file.every.is_none() {
        return Err(place.error("the field `chance` is missing", "add `chance: 0.1`, or `every: 5`, or both"));
    }
    let cells: Vec<_> = place.field("at").parse_each(&file.at)?;
    let thing = tokens.thing(level, &file.thing, place.field("thing"))?;
    let mut drop = SpawnerDrop::new(cells, thing, file.chance.unwrap_or(0.0));
    drop.every = file.every;
    drop.cap = file.cap;
    Ok(drop)
}

/// Refuses more rectangles or tracks than a board has room for: some must overlap, and checking them would be slow.
fn refuse_more_entries_than_cells(root: RonPlace<'_>) -> Result<(), ReadError> {
    for (field, most, what) in [
        ("chests", MAX_CELLS, "chests"),
        ("large", Slot::ALL.len() * MAX_CELLS, "large things"),
        ("treasures", MAX_CELLS, "treasures"),
        ("regions", MAX_CELLS, "regions"),
        ("conveyors", MAX_CELLS, "conveyors"),
        ("routes", MAX_CELLS, "routes"),
    ] {
        if let Some(extra) = root.find(field).and_then(|place| place.entries().nth(most)) {
            return Err(extra
                .key()
                .error(format!("there are more than {most} {what}"), "remove those that overlap"));
        }
    }
    Ok(())
}
