//! Lays out the terminal: the arena, the meters beside it, and the scripts' news or faults below.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Block, LineGauge, Paragraph, RenderDirection, Sparkline, Wrap};

use crate::floor::{self, Floor};
use crate::game::Game;
use crate::world::HERO_HP;

const KEYS: &str = " arrows move · space swings · p pauses · r restarts · q quits ";

pub struct View<'a> {
    pub game: &'a Game,
    /// What the world, the scripts and any reload took in each frame. The latest is first.
    pub frame_times: &'a VecDeque<Duration>,
    pub is_paused: bool,
}

pub fn draw(frame: &mut Frame, view: &View) {
    let [top, messages] = Layout::vertical([Length(floor::AREA.height), Fill(1)]).areas(frame.area());
    let [arena, side] = Layout::horizontal([Length(floor::AREA.width), Fill(1)]).areas(top);
    let [hero, times, heap] = Layout::vertical([Length(4), Fill(1), Length(6)]).areas(side);
    frame.render_widget(Floor(&view.game.world()), arena);
    draw_hero(frame, hero, view);
    draw_frame_times(frame, times, view.frame_times);
    draw_heap(frame, heap, view.game);
    draw_messages(frame, messages, view.game);
}

fn draw_hero(frame: &mut Frame, area: Rect, view: &View) {
    let world = view.game.world();
    let title = match (world.hero.hp, view.is_paused) {
        (0, _) => " Fallen: press r ".red().bold(),
        (_, true) => " Paused ".yellow().bold(),
        _ => " Hero ".into(),
    };
    let [health, score] = Layout::vertical([Length(1); 2]).areas(panel(frame, area, title));
    let gauge = LineGauge::default().ratio(f64::from(world.hero.hp) / f64::from(HERO_HP)).filled_symbol("█");
    frame.render_widget(gauge.label(format!("{:2} hp", world.hero.hp)).filled_style(Color::LightRed), health);
    frame.render_widget(format!("{} slain, {} left", world.slain, world.in_play().count()), score);
}

fn draw_frame_times(frame: &mut Frame, area: Rect, times: &VecDeque<Duration>) {
    let [figures, chart] = Layout::vertical([Length(2), Fill(1)]).areas(panel(frame, area, " Frame time ".into()));
    let mean = times.iter().sum::<Duration>() / times.len().max(1) as u32;
    let worst = times.iter().max().copied().unwrap_or_default();
    frame.render_widget(Text::from(format!("mean    {}\nworst   {}", millis(mean), millis(worst))), figures);
    let recent = times.iter().take(chart.width.into()).map(|time| time.as_nanos() as u64);
    frame.render_widget(Sparkline::default().data(recent).direction(RenderDirection::RightToLeft).cyan(), chart);
}

fn draw_heap(frame: &mut Frame, area: Rect, game: &Game) {
    let heap = game.runtime.heap_statistics();
    let (pauses, latest) = heap.last.map_or((0, Duration::ZERO), |event| (event.index, event.pause));
    let (latest, longest, used) = (millis(latest), millis(heap.longest_pause), heap.used_bytes >> 10);
    let text = format!("count   {pauses:7}\nlatest  {latest}\nlongest {longest}\nheap    {used:7} KiB");
    let inside = panel(frame, area, " GC pauses ".into());
    frame.render_widget(Text::from(text), inside);
}

fn draw_messages(frame: &mut Frame, area: Rect, game: &Game) {
    let block = Block::bordered().title_bottom(Line::from(KEYS).centered());
    let load_errors = game.load_error.iter().flat_map(|error| match error.diagnostics() {
        Some(diagnostics) => diagnostics.errors().map(describe).collect(),
        None => vec![error.to_string()],
    });
    let problems: Vec<_> = load_errors.chain(game.faults()).map(Line::from).collect();
    let paragraph = if problems.is_empty() {
        let skipped = game.news.len().saturating_sub(block.inner(area).height.into());
        let news: Text = game.news.iter().skip(skipped).map(String::as_str).collect();
        Paragraph::new(news).block(block.title(" Edit a script, and save it "))
    } else {
        let block = block.title(" Mend this, and save ").border_style(Color::LightRed);
        Paragraph::new(problems).wrap(Wrap { trim: true }).block(block)
    };
    frame.render_widget(paragraph, area);
}

fn describe(error: &claret::Diagnostic) -> String {
    let place = error.location().map(|at| crate::game::place(at.path, at.line)).unwrap_or_default();
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{}: {}{help}{place}", error.code(), error.message())
}

/// Draws a box, and returns the room inside it.
fn panel(frame: &mut Frame, area: Rect, title: Span) -> Rect {
    let block = Block::bordered().title(title);
    frame.render_widget(&block, area);
    block.inner(area)
}

fn millis(time: Duration) -> String {
    format!("{:7.3} ms", time.as_secs_f64() * 1e3)
}
