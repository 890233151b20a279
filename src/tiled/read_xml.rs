//! Reads Tiled's XML: a map (`.tmx`) or a tileset (`.tsx`).

use std::str::FromStr;

use roxmltree::Node;

use super::{Chunk, Data, Layer, LayerKind, Map, Object, Point, Property, Tile, Tileset};
use crate::base::Refusal;
use crate::base::words::quoted;

const DEEPEST_GROUP: usize = 64;

pub fn map(node: Node<'_, '_>) -> Result<Map, Refusal> {
    expect(node, "map")?;
    Ok(Map {
        orientation: text(node, "orientation"),
        infinite: node.attribute("infinite") == Some("1"),
        width: required(node, "width")?,
        height: required(node, "height")?,
        tilewidth: required(node, "tilewidth")?,
        tileheight: required(node, "tileheight")?,
        properties: properties(node),
        tilesets: children(node, "tileset").map(tileset).collect::<Result<_, _>>()?,
        layers: layers(node)?,
        ..Map::default()
    })
}

pub fn tileset(node: Node<'_, '_>) -> Result<Tileset, Refusal> {
    expect(node, "tileset")?;
    let tile = |node| {
        let image = children(node, "image").next().map(|image| text(image, "source"));
        Ok(Tile { id: required(node, "id")?, class: class(node), image, properties: properties(node) })
    };
    Ok(Tileset {
        firstgid: number(node, "firstgid")?.unwrap_or(1),
        source: node.attribute("source").map(str::to_owned),
        name: text(node, "name"),
        tiles: children(node, "tile").map(tile).collect::<Result<_, Refusal>>()?,
        ..Tileset::default()
    })
}

fn layers(parent: Node<'_, '_>) -> Result<Vec<Layer>, Refusal> {
    if parent.ancestors().count() > DEEPEST_GROUP {
        return Err(at(parent, &format!("groups are nested past the limit of {DEEPEST_GROUP}")));
    }
    let mut found = Vec::new();
    for node in parent.children() {
        let own = match node.tag_name().name() {
            "layer" => tile_layer(node)?,
            "objectgroup" => Layer::of_objects("", children(node, "object").map(object).collect::<Result<_, _>>()?),
            "group" => Layer { kind: LayerKind::Group, layers: layers(node)?, ..Layer::default() },
            _ => continue,
        };
        found.push(Layer {
            name: text(node, "name"),
            visible: node.attribute("visible") != Some("0"),
            offsetx: number(node, "offsetx")?.unwrap_or_default(),
            offsety: number(node, "offsety")?.unwrap_or_default(),
            ..own
        });
    }
    Ok(found)
}

fn tile_layer(node: Node<'_, '_>) -> Result<Layer, Refusal> {
    let data = children(node, "data").next().ok_or_else(|| at(node, "the layer has no <data>"))?;
    let encoding = text(data, "encoding");
    let chunk = |sized: Node<'_, '_>, holder: Node<'_, '_>| {
        let data = if encoding.is_empty() {
            let gids = children(holder, "tile").map(|tile| Ok(number(tile, "gid")?.unwrap_or(0)));
            Data::Numbers(gids.collect::<Result<_, Refusal>>()?)
        } else {
            Data::Encoded(holder.children().filter(Node::is_text).filter_map(|part| part.text()).collect())
        };
        Ok::<_, Refusal>(Chunk {
            x: number(sized, "x")?.unwrap_or(0),
            y: number(sized, "y")?.unwrap_or(0),
            width: required(sized, "width")?,
            height: required(sized, "height")?,
            data: Some(data),
        })
    };
    Ok(Layer {
        whole: chunk(node, data)?,
        chunks: children(data, "chunk").map(|part| chunk(part, part)).collect::<Result<_, _>>()?,
        compression: text(data, "compression"),
        encoding,
        ..Layer::default()
    })
}

fn object(node: Node<'_, '_>) -> Result<Object, Refusal> {
    let measure = |name| number(node, name).map(Option::unwrap_or_default);
    // A shape is never read as cells, so its first point is enough to tell that there is one.
    let origin = |name| children(node, name).map(|_| Point { x: 0.0, y: 0.0 }).collect();
    Ok(Object {
        id: number(node, "id")?.unwrap_or_default(),
        name: text(node, "name"),
        class: class(node),
        gid: number(node, "gid")?,
        x: measure("x")?,
        y: measure("y")?,
        width: measure("width")?,
        height: measure("height")?,
        rotation: measure("rotation")?,
        visible: node.attribute("visible") != Some("0"),
        polyline: origin("polyline"),
        polygon: origin("polygon"),
        template: node.attribute("template").map(str::to_owned),
        properties: properties(node),
    })
}

fn properties(node: Node<'_, '_>) -> Vec<Property> {
    let all = children(node, "properties").flat_map(|list| children(list, "property"));
    // Text of several lines stands inside the element.
    all.map(|one| Property::new(text(one, "name"), one.attribute("value").or(one.text()).unwrap_or_default())).collect()
}

fn class(node: Node<'_, '_>) -> String {
    node.attribute("type").or(node.attribute("class")).unwrap_or_default().to_owned()
}

fn children<'a, 'text>(node: Node<'a, 'text>, name: &'static str) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn text(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

fn number<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>, Refusal> {
    let read = |value: &str| value.parse().map_err(|_| at(node, &format!("`{name}` cannot be {}", quoted(value))));
    node.attribute(name).map(read).transpose()
}

fn required<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<T, Refusal> {
    number(node, name)?.ok_or_else(|| at(node, &format!("<{}> has no `{name}`", node.tag_name().name())))
}

fn expect(node: Node<'_, '_>, name: &str) -> Result<(), Refusal> {
    let found = node.tag_name().name();
    if found == name { Ok(()) } else { Err(at(node, &format!("{} is no Tiled {name}", quoted(format!("<{found}>"))))) }
}

fn at(node: Node<'_, '_>, problem: &str) -> Refusal {
    format!("line {}: {problem}", node.document().text_pos_at(node.range().start).row).into()
}
