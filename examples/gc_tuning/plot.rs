//! Draws games as an SVG image: a column for each, with the heap above and the pauses below, all on the same scales.

use claret::{CollectionCause, CollectionEvent};

use crate::Game;

const WIDTH: f64 = 240.0;
const HEIGHT: f64 = 140.0;
const MARGIN: f64 = 56.0;
const BLUE: &str = "#2a6fb0";
const GREY: &str = "#909090";
const CLARET: &str = "#9b1b3c";

type Measure = fn(&CollectionEvent) -> f64;

const SECONDS: Measure = |event| event.start.as_secs_f64();
const COMMITTED: Measure = |event| event.committed_bytes as f64 / f64::from(1 << 20);
const OBJECTS: Measure = |event| event.bytes_after as f64 / f64::from(1 << 20);
const PAUSE: Measure = |event| event.pause.as_secs_f64() * 1e3;

pub fn draw(games: &[Game]) -> String {
    let largest = |measure: Measure| games.iter().flat_map(|game| &game.pauses).map(measure).fold(1.0, f64::max).ceil();
    let (width, height) = (games.len() as f64 * (WIDTH + MARGIN) + MARGIN / 2.0, 2.0 * HEIGHT + 2.5 * MARGIN);
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif">"#),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    for (column, game) in games.iter().enumerate() {
        let left = MARGIN + column as f64 * (WIDTH + MARGIN);
        let heap = Panel { left, top: MARGIN, seconds: largest(SECONDS), highest: largest(COMMITTED) };
        let pauses = Panel { top: 2.0 * MARGIN + HEIGHT, highest: largest(PAUSE), ..heap };
        let (asked, unasked): (Vec<_>, Vec<_>) =
            game.pauses.iter().partition(|event| event.cause == CollectionCause::Induced);
        parts.extend([
            label(left + WIDTH / 2.0, MARGIN / 2.0 - 4.0, "middle", "black", game.title),
            heap.axes("MiB", [(BLUE, "committed"), (GREY, "objects")]),
            heap.line(&game.pauses, OBJECTS, GREY),
            heap.line(&game.pauses, COMMITTED, BLUE),
            pauses.axes("ms", [(CLARET, "pauses inside frames"), (GREY, "between frames")]),
            pauses.spikes(&asked, GREY),
            pauses.spikes(&unasked, CLARET),
        ]);
    }
    parts.join("\n") + "\n</svg>\n"
}

#[derive(Clone, Copy)]
struct Panel {
    left: f64,
    top: f64,
    seconds: f64,
    highest: f64,
}

impl Panel {
    fn axes(&self, unit: &str, legend: [(&str, &str); 2]) -> String {
        let (left, top, right, bottom) = (self.left, self.top, self.left + WIDTH, self.top + HEIGHT);
        [
            stroke("black", &format!("M{left},{top}V{bottom}H{right}")),
            label(left - 4.0, top + 8.0, "end", "black", &format!("{} {unit}", self.highest)),
            label(left - 4.0, bottom, "end", "black", "0"),
            label(right, bottom + 14.0, "end", "black", &format!("{} s", self.seconds)),
            label(left + 4.0, top - 8.0, "start", legend[0].0, legend[0].1),
            label(right, top - 8.0, "end", legend[1].0, legend[1].1),
        ]
        .concat()
    }

    fn line(&self, events: &[CollectionEvent], measure: Measure, colour: &str) -> String {
        let mut points: Vec<String> = events.iter().map(|event| self.point(event, measure)).collect();
        points.dedup();
        stroke(colour, &format!("M{}", points.join(" ")))
    }

    fn spikes(&self, events: &[&CollectionEvent], colour: &str) -> String {
        let spike = |event: &&CollectionEvent| format!("M{}V{}", self.point(event, PAUSE), self.top + HEIGHT);
        let mut spikes: Vec<String> = events.iter().map(spike).collect();
        spikes.dedup();
        stroke(colour, &spikes.concat())
    }

    fn point(&self, event: &CollectionEvent, measure: Measure) -> String {
        let x = self.left + WIDTH * SECONDS(event) / self.seconds;
        format!("{x:.0},{:.0}", self.top + HEIGHT * (1.0 - measure(event) / self.highest))
    }
}

fn stroke(colour: &str, path: &str) -> String {
    format!(r#"<path fill="none" stroke="{colour}" d="{path}"/>"#)
}

fn label(x: f64, y: f64, anchor: &str, colour: &str, text: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}" font-size="11">{text}</text>"#)
}
