//! A level as an SVG picture.

use std::fmt::Write;

use crate::base::Pos;
use crate::base::words::xml_escaped;
use crate::model::{Arrow, Level, Overlay, Scene, Screen, Shape, Sprite};

const SIDE: usize = Sprite::SIDE;

/// Draws a level's scene, or only one screen of it.
pub fn svg(level: &dyn Level, scene: &Scene, screen: Option<Screen>) -> String {
    let sprites = &level.grid().sprites();
    let screen = screen.unwrap_or(Screen::whole(scene.board.size()));
    let [left, top, width, height] = [screen.x, screen.y, screen.width, screen.height].map(|cells| cells * SIDE);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left} {top} {width} {height}\" width=\"{}\" role=\"img\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\" font-family=\"sans-serif\" font-weight=\"bold\" text-anchor=\"middle\">\n<title>{}</title>\n<defs>\n",
        width * 2,
        xml_escaped(level.title().unwrap_or(level.id()))
    );
    for (index, sprite) in sprites.iter().enumerate() {
        _ = writeln!(svg, "<g id=\"s{index}\">{}</g>", sprite.shapes.iter().map(shape).collect::<String>());
    }
    svg += "</defs>\n";
    if let Some(colour) = level.presentation().background {
        _ = writeln!(svg, "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>");
    }
    for (Pos { x, y }, objects) in scene.board.iter().filter(|&(pos, _)| screen.contains(pos)) {
        for object in Sprite::stacked(objects, sprites) {
            _ = writeln!(svg, "<use href=\"#s{object}\" x=\"{}\" y=\"{}\"/>", x * SIDE, y * SIDE);
        }
    }
    scene.overlays.iter().filter(|overlay| overlay.is_usual).for_each(|overlay| draw(&mut svg, overlay));
    svg + "</svg>\n"
}

fn shape(Shape { path, colour, stroke }: &Shape) -> String {
    // Smoothing would leave seams between pixels and between walls.
    let edges = if path.chars().all(|character| "MhvHVz-. ".contains(character) || character.is_ascii_digit()) {
        " shape-rendering=\"crispEdges\""
    } else {
        ""
    };
    match stroke {
        Some(width) => format!("<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>"),
        None => format!("<path d=\"{path}\" fill=\"{colour}\"{edges}/>"),
    }
}

fn draw(svg: &mut String, Overlay { colour, spots, arrows, .. }: &Overlay) {
    let centre = |pos: Pos| [pos.x, pos.y].map(|at| (at as f64 + 0.5) * SIDE as f64);
    let mut labels = Vec::new();
    for &Arrow { from, to, number, is_jump } in arrows.iter().filter(|arrow| arrow.from != arrow.to) {
        let ([x0, y0], [x1, y1]) = (centre(from), centre(to));
        let length = (x1 - x0).hypot(y1 - y0) - 3.0;
        let angle = (y1 - y0).atan2(x1 - x0).to_degrees();
        let dashes = if is_jump { " stroke-dasharray=\"1 3\"" } else { "" };
        // Each arrow is shifted to its right, so that opposite moves on one line are drawn side by side.
        _ = writeln!(
            svg,
            "<g transform=\"translate({x0} {y0}) rotate({angle:.1}) translate(0 2.5)\" stroke=\"{colour}\" stroke-width=\"1.5\" fill=\"none\">\
             <path d=\"M3 0H{length:.1}\"{dashes}/><path d=\"M{length:.1} 0m-2.5 -2.5l2.5 2.5 -2.5 2.5\"/></g>"
        );
        let (sin, cos) = angle.to_radians().sin_cos();
        if !is_jump && let Some(number) = number {
            labels.push(([x0 + 7.0 * cos - 2.5 * sin, y0 + 7.0 * sin + 2.5 * cos], number.to_string()));
        }
    }
    for (pos, label) in spots {
        let [x, y] = centre(*pos);
        if label.is_empty() {
            _ = writeln!(svg, "<path d=\"M{x} {y}m-10 -10h20v20h-20z\" fill=\"{colour}\" opacity=\".4\"/>");
        } else {
            labels.push(([x, y - 5.0], label.clone()));
        }
    }
    for ([x, y], label) in labels {
        let half = 1.4 * (label.chars().count() - 1) as f64;
        _ = writeln!(
            svg,
            "<path d=\"M{:.1} {y:.1}h{:.1}\" stroke=\"{colour}\" stroke-width=\"7\"/>",
            x - half,
            2.0 * half
        );
        _ = writeln!(
            svg,
            "<text x=\"{x:.1}\" y=\"{:.1}\" font-size=\"5\" fill=\"#fff\">{}</text>",
            y + 1.8,
            xml_escaped(&label)
        );
    }
}
