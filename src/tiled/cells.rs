//! Works out which cells a map's tiles and objects stand on.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Chunk, Data, Layer, LayerKind, Map, Object};
use crate::base::words::{count, quoted};
use crate::base::{Pos, Refusal};

/// The most cells of all layers and objects together. A small compressed file could otherwise fill the memory.
const MOST_CELLS: usize = 1 << 20;

/// All that a map's visible layers hold.
pub struct Contents<'a> {
    pub size: (usize, usize),
    /// From the lowest layer up.
    pub placed: Vec<Placed<'a>>,
    /// What was left out because it is hidden, such as "layer `sketch`".
    pub hidden: Vec<String>,
}

/// A tile in a cell, or an object in one of the cells that it covers.
pub struct Placed<'a> {
    pub pos: Pos,
    pub layer: &'a Layer,
    /// The number of its tile, if it has one.
    pub number: Option<u32>,
    pub object: Option<&'a Object>,
}

/// A tile's number without the top bits, which say how it is flipped.
fn tile_number(gid: u32) -> Option<u32> {
    Some(gid & 0x0fff_ffff).filter(|&number| number != 0)
}

/// Collects cells before it is known where an infinite map begins, so their coordinates may be negative.
struct Collector<'a> {
    map: &'a Map,
    found: Vec<([i64; 2], Placed<'a>)>,
    hidden: Vec<String>,
    cells_read: usize,
}

impl Map {
    /// An infinite map is cut down to the rectangle that holds something.
    pub fn contents(&self) -> Result<Contents<'_>, Refusal> {
        if !matches!(self.orientation.as_str(), "orthogonal" | "") {
            return Err(format!("the map is {}, and only an orthogonal one is read", quoted(&self.orientation)).into());
        }
        let mut collector = Collector { map: self, found: Vec::new(), hidden: Vec::new(), cells_read: 0 };
        collector.layers(&self.layers, [0.0; 2])?;
        let Collector { found, hidden, .. } = collector;
        let extent = |axis: usize, side: usize| {
            let along = || found.iter().map(|(at, _)| at[axis]);
            let used = along().min().zip(along().max()).filter(|_| self.infinite);
            used.map_or((0, side), |(first, last)| (first, last.abs_diff(first) as usize + 1))
        };
        let ((left, width), (top, height)) = (extent(0, self.width), extent(1, self.height));
        let place = |([x, y], placed): ([i64; 2], _)| {
            let inside = |at: i64, side| usize::try_from(at).ok().filter(|&at| at < side);
            let Placed { layer, .. } = placed;
            let (x, y) = inside(x - left, width).zip(inside(y - top, height)).ok_or_else(|| {
                format!("the layer {} has something at ({x},{y}), outside the map", quoted(&layer.name))
            })?;
            Ok(Placed { pos: Pos::new(x, y), ..placed })
        };
        let placed = found.into_iter().map(place).collect::<Result<_, Refusal>>()?;
        Ok(Contents { size: (width, height), placed, hidden })
    }
}

impl<'a> Collector<'a> {
    /// `offset` is how many pixels the groups around the layers shift them by.
    fn layers(&mut self, layers: &'a [Layer], offset: [f64; 2]) -> Result<(), Refusal> {
        for layer in layers {
            let offset = [offset[0] + layer.offsetx, offset[1] + layer.offsety];
            let in_layer = |problem| format!("in the layer {}, {problem}", quoted(&layer.name));
            match layer.kind {
                LayerKind::ImageLayer => {}
                _ if !layer.visible => self.hidden.push(format!("layer {}", quoted(&layer.name))),
                LayerKind::Group => self.layers(&layer.layers, offset)?,
                LayerKind::TileLayer if self.map.infinite => {
                    layer.chunks.iter().try_for_each(|chunk| self.tiles(layer, chunk, offset)).map_err(in_layer)?;
                }
                LayerKind::TileLayer => self.tiles(layer, &layer.whole, offset).map_err(in_layer)?,
                LayerKind::ObjectGroup => {
                    let mut objects = layer.objects.iter().flatten();
                    objects.try_for_each(|object| self.object(layer, object, offset)).map_err(in_layer)?;
                }
            }
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &'a Layer, chunk: &Chunk, offset: [f64; 2]) -> Result<(), Refusal> {
        let cells = self.allow(chunk.width, chunk.height)?;
        let gids = match chunk.data.as_ref().ok_or("there is no data")? {
            Data::Numbers(gids) => gids.clone(),
            Data::Encoded(text) => decode(text, layer, cells)?,
        };
        if gids.len() != cells {
            let found = if gids.len() > cells { "more".to_owned() } else { gids.len().to_string() };
            return Err(format!("the data must have {}, but has {found}", count(cells, "tile")).into());
        }
        let [left, top] = self.in_cells(offset).map(|cells| i64::from(cells.round() as i32));
        let [left, top] = [left + i64::from(chunk.x), top + i64::from(chunk.y)];
        for (index, gid) in gids.into_iter().enumerate() {
            if let number @ Some(_) = tile_number(gid) {
                let at = [left + (index % chunk.width) as i64, top + (index / chunk.width) as i64];
                self.found.push((at, Placed { pos: Pos::default(), layer, number, object: None }));
            }
        }
        Ok(())
    }

    /// An object stands on the cells whose centres it covers, or else on the one that holds its own centre.
    fn object(&mut self, layer: &'a Layer, object: &'a Object, offset: [f64; 2]) -> Result<(), Refusal> {
        if !object.visible {
            self.hidden.push(format!("object {}", object.id));
            return Ok(());
        }
        let fault = match object {
            Object { template: Some(_), .. } => Some("comes from a template; detach it in Tiled"),
            _ if object.polyline.len() + object.polygon.len() > 0 => Some("is a line or a polygon, and so no cell"),
            _ if object.rotation % 360.0 != 0.0 => Some("is rotated, so its cell is not clear"),
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(format!("object {} {fault}", object.id).into());
        }
        // Tiled places a tile by its bottom left corner, and any other object by its top left.
        let top = if object.gid.is_some() { object.y - object.height } else { object.y };
        let start = self.in_cells([object.x + offset[0], top + offset[1]]);
        let size = self.in_cells([object.width, object.height]);
        let [columns, rows] = [0, 1].map(|axis| {
            let [first, end] = [start[axis], start[axis] + size[axis]].map(|edge| i64::from(edge.round() as i32));
            let middle = i64::from((start[axis] + size[axis] / 2.0).floor() as i32);
            if first < end { first..end } else { middle..middle + 1 }
        });
        self.allow((columns.end - columns.start) as usize, (rows.end - rows.start) as usize)?;
        let number = object.gid.and_then(tile_number);
        for at in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            self.found.push((at, Placed { pos: Pos::default(), layer, number, object: Some(object) }));
        }
        Ok(())
    }

    fn in_cells(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x / self.map.tilewidth.max(1) as f64, y / self.map.tileheight.max(1) as f64]
    }

    /// Counts a rectangle towards the limit, and returns its number of cells.
    fn allow(&mut self, width: usize, height: usize) -> Result<usize, Refusal> {
        let cells = width.saturating_mul(height);
        self.cells_read = self.cells_read.saturating_add(cells);
        if self.cells_read > MOST_CELLS {
            return Err(format!("the map passes the limit of {} in all layers", count(MOST_CELLS, "cell")).into());
        }
        Ok(cells)
    }
}

/// Reads a layer's encoded tiles. Of compressed ones, it reads at most one more than `expected`.
fn decode(text: &str, layer: &Layer, expected: usize) -> Result<Vec<u32>, Refusal> {
    if layer.encoding == "csv" {
        let gid = |word: &str| word.parse().map_err(|_| format!("{} is no tile number", quoted(word)).into());
        return text.split(',').map(str::trim).map(gid).collect();
    }
    let damaged = |error: &dyn std::error::Error| format!("the data is damaged: {error}");
    let packed = BASE64_STANDARD.decode(String::from_iter(text.split_whitespace())).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match layer.compression.as_str() {
        "" => Box::new(&*packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&*packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(|error| damaged(&error))?),
        other => return Err(format!("the compression {} is unknown", quoted(other)).into()),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (expected as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
