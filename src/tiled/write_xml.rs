//! Writes a map that [`Map::new`] made in Tiled's XML.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Data, Layer, Map, Object, Property, Tile, Tileset};
use crate::base::words::xml_escaped;

/// An element in lines of text.
type Lines = Vec<String>;

impl Map {
    /// If a picture of each tile is given, the map holds those, and needs no other file.
    pub fn to_xml(&self, pngs: Option<&[Vec<u8>]>) -> String {
        let Self { version, orientation, renderorder, width, height, tilewidth, tileheight, .. } = self;
        let attributes = format!(
            "version=\"{version}\" orientation=\"{orientation}\" renderorder=\"{renderorder}\" width=\"{width}\" \
             height=\"{height}\" tilewidth=\"{tilewidth}\" tileheight=\"{tileheight}\" infinite=\"0\" \
             nextlayerid=\"{}\" nextobjectid=\"{}\"",
            self.nextlayerid, self.nextobjectid
        );
        let mut inside = properties(&self.properties);
        inside
            .extend(self.tilesets.iter().flat_map(|set| tileset(set, pngs)).chain(self.layers.iter().flat_map(layer)));
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", element("map", &attributes, inside).join("\n"))
    }
}

fn tileset(tileset: &Tileset, pngs: Option<&[Vec<u8>]>) -> Lines {
    let Tileset { firstgid, name, tilewidth, tileheight, tilecount, columns, image, .. } = tileset;
    let sheet = format!("source=\"{image}\" width=\"{}\" height=\"{}\"", tileset.imagewidth, tileset.imageheight);
    let mut inside = if pngs.is_none() { element("image", &sheet, Lines::new()) } else { Lines::new() };
    for Tile { id, class, properties: own, .. } in &tileset.tiles {
        // Tiled shows a picture that a map holds only if it is that of a single tile.
        let picture = pngs.into_iter().flat_map(|pngs| {
            let data = format!("<data encoding=\"base64\">{}</data>", BASE64_STANDARD.encode(&pngs[*id as usize]));
            element("image", &format!("format=\"png\" width=\"{tilewidth}\" height=\"{tileheight}\""), vec![data])
        });
        let parts = properties(own).into_iter().chain(picture).collect();
        inside.extend(element("tile", &format!("id=\"{id}\" type=\"{class}\""), parts));
    }
    let (tilecount, columns) = pngs.map_or((*tilecount, *columns), |pngs| (pngs.len(), 0));
    let attributes = format!(
        "firstgid=\"{firstgid}\" name=\"{name}\" tilewidth=\"{tilewidth}\" tileheight=\"{tileheight}\" \
         tilecount=\"{tilecount}\" columns=\"{columns}\""
    );
    element("tileset", &attributes, inside)
}

fn layer(Layer { id, name, whole, objects, .. }: &Layer) -> Lines {
    let attributes = format!("id=\"{id}\" name=\"{name}\"");
    let Some(Data::Numbers(gids)) = &whole.data else {
        return element("objectgroup", &attributes, objects.iter().flatten().flat_map(object).collect());
    };
    let rows = gids.chunks(whole.width).map(|row| Vec::from_iter(row.iter().map(u32::to_string)).join(","));
    let data = format!("<data encoding=\"csv\">\n{}\n</data>", Vec::from_iter(rows).join(",\n"));
    element("layer", &format!("{attributes} width=\"{}\" height=\"{}\"", whole.width, whole.height), vec![data])
}

fn object(object: &Object) -> Lines {
    let Object { id, name, class, x, y, width, height, polyline, .. } = object;
    let mut inside = properties(&object.properties);
    if !polyline.is_empty() {
        let points = Vec::from_iter(polyline.iter().map(|point| format!("{},{}", point.x, point.y)));
        inside.push(format!("<polyline points=\"{}\"/>", points.join(" ")));
    }
    let attributes = format!(
        "id=\"{id}\" name=\"{}\" type=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"",
        xml_escaped(name)
    );
    element("object", &attributes, inside)
}

fn properties(all: &[Property]) -> Lines {
    let line = |one: &Property| {
        let [name, value] = [&one.name, &one.text()].map(|text| xml_escaped(text));
        format!("<property name=\"{name}\" type=\"{}\" value=\"{value}\"/>", one.kind)
    };
    if all.is_empty() { Lines::new() } else { element("properties", "", all.iter().map(line).collect()) }
}

fn element(name: &str, attributes: &str, inside: Lines) -> Lines {
    let opening = format!("<{name} {attributes}").trim_end().to_owned();
    if inside.is_empty() {
        return vec![opening + "/>"];
    }
    let inside = inside.into_iter().map(|line| format!(" {line}"));
    std::iter::once(opening + ">").chain(inside).chain([format!("</{name}>")]).collect()
}
