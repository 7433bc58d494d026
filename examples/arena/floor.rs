//! Draws the arena. A cell is two columns wide, so that it looks square.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use crate::cell::Cell;
use crate::world::{self, BALCONY, Body, HEIGHT, SWORD_REACH, WIDTH, World};

/// The floor with its wall.
pub const AREA: Rect = Rect::new(0, 0, 2 * WIDTH as u16 + 3, HEIGHT as u16 + 2);

pub struct Floor<'a>(pub &'a World);

impl Widget for Floor<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Floor(world) = self;
        Block::bordered().border_type(BorderType::Double).border_style(Color::Yellow).render(area, buffer);
        let mut put = |column: i32, row: i32, span: Span| {
            let place = Rect::new(column as u16, row as u16, span.width() as u16, 1);
            span.render(place.offset(layout::Offset::new(area.x.into(), area.y.into())).intersection(area), buffer);
        };
        for cell in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Cell::new(x, y))) {
            let is_swept = world.is_swinging() && cell.distance(world.hero.position) <= SWORD_REACH;
            put(column(cell), cell.y + 1, if is_swept { "*".yellow() } else { "·".dark_gray() });
        }
        for body in world.creatures.values() {
            let Some(words) = world.speech(body).map(|words| words.italic().fg(color(body))) else { continue };
            let (width, is_at_top) = (words.width() as i32, body.position.y <= 0);
            let start = (column(body.position) - width / 2).min(2 * WIDTH + 2 - width).max(1);
            put(start, body.position.y + if is_at_top { 2 } else { 0 }, words);
        }
        let shown = world.creatures.values().filter(|body| body.is_in_play() || body.position == BALCONY);
        for body in shown.chain([&world.hero]) {
            let glyph = body.glyph.to_string().bold().not_italic().fg(color(body));
            put(
                column(body.position),
                body.position.y + 1,
                if world.is_bleeding(body) { glyph.on_red() } else { glyph },
            );
        }
    }
}

fn column(cell: Cell) -> i32 {
    2 * cell.x + 2
}

fn color(body: &Body) -> Color {
    match body.color {
        world::Color::Gray => Color::Gray,
        world::Color::White => Color::White,
        world::Color::Red => Color::LightRed,
        world::Color::Green => Color::LightGreen,
        world::Color::Yellow => Color::LightYellow,
        world::Color::Blue => Color::LightBlue,
        world::Color::Magenta => Color::LightMagenta,
        world::Color::Cyan => Color::LightCyan,
    }
}
