//! What the debugger can draw over a frame, each with its legend.

use std::collections::BTreeMap;

use Overlay::*;
use cluefall_art::match3::Sprite;
use cluefall_core::match3::{
    Action, Cause, Event, Frame, Input, Item, Large, Motion, Outcome, Phase, Rules, Thing,
};
use cluefall_core::{Cell, Direction};
use cluefall_session::playback::ShownFrame;
use egui::{Color32, Painter, Rect, Ui, Vec2, vec2};

use super::legal_moves;
use crate::match3::render::board::{BoardPainter, color32, unit_vector};
use crate::match3::render::cell_names::direction_name;
use crate::match3::render::effects::FIRE;
use crate::match3::render::marks::{Pen, RIM};

/// The size of a queued piece above the board, in points.
pub(super) const QUEUED_SIDE: f32 = 22.0;
const SLIDE: Color32 = Color32::from_rgb(190, 255, 110);

/// A debugging overlay. Overlays are painted in this order, so that text comes on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Overlay {
    Groups,
    Moved,
    Changes,
    Blasts,
    Effects,
    Flow,
    Paths,
    Queued,
    LegalMoves,
    Shapes,
    Neighbours,
    Masks,
}

impl Overlay {
    /// Every overlay, in the order of the checkboxes.
    pub(super) const ALL: [Self; 12] =
        [Groups, Shapes, Neighbours, Masks, Blasts, Effects, Moved, Paths, Flow, Queued, LegalMoves, Changes];

    /// Whether it means anything under these rules. Runs, and the pieces that have just moved, matter only to swaps.
    pub(super) fn applies_to(self, rules: &Rules) -> bool {
        match self {
            _ if rules.input == Input::Swap => true,
            Neighbours | Masks | Moved => false,
            Shapes => !rules.rewards.is_empty(),
            _ => true,
        }
    }

    pub(super) fn name_and_legend(self, input: Input) -> (&'static str, &'static str) {
        match self {
            Groups if input != Input::Swap => ("Groups", "An edge round all that the move takes."),
            Groups => ("Groups", "An edge round each group, and a box round each run and square."),
            Shapes => ("Shapes", "Winner > beaten. The special goes in the ring; dots could have had it."),
            Neighbours => ("Neighbour counts", "At each edge, the pieces of this colour in a row that way."),
            Masks => (
                "Match masks",
                "Sums the cells in a run or square with this one. Right, down, left, up: 1, 2, 4, 8. Two steps: \
                 16 to 128. Diagonals: 256 to 2048. Unmarked is 0.",
            ),
            Blasts => ("Blasts", "Numbered as they fire, with an arrow from what set each off."),
            Effects => ("Effects", "An edge round what an element changes, with an arrow from it."),
            Moved => ("Just moved", "Swapped, fallen, spawned or carried since the last wave."),
            Paths => {
                ("Falls and slides", "The latest fall: blue is straight, green a slide, white a portal.")
            }
            Queued => ("Queued pieces", "Each spawner's next three, dimmed. They never match."),
            Flow => ("Flow", "The way that things fall from each cell now. A dot is a spawner."),
            LegalMoves if input == Input::Collapse => {
                ("Legal moves", "On the player's turn: an edge round each group, and a ring on each special.")
            }
            LegalMoves if input == Input::Link => {
                ("Legal moves", "On the player's turn: a loop or a long path in each group. Rings are taps.")
            }
            LegalMoves => ("Legal moves", "On the player's turn: arrows are swaps, rings are taps."),
            Changes => ("Changes", "Cells that differ from the frame before."),
        }
    }

    fn color(self) -> Color32 {
        match self {
            Blasts => FIRE,
            Effects => Color32::from_rgb(200, 160, 255),
            Moved | Paths => Color32::from_rgb(110, 220, 255),
            Changes => Color32::from_rgb(255, 120, 220),
            LegalMoves => Color32::from_rgb(130, 255, 190),
            Masks | Flow => Color32::from_rgb(255, 240, 130),
            Groups | Shapes | Neighbours | Queued => Color32::WHITE,
        }
    }

    /// Paints a sample of the overlay's mark, for its legend.
    pub(super) fn paint_key(self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, 4, Color32::from_rgb(58, 64, 86));
        let pen = Pen::new(painter, 36.0, self.color());
        let inner = rect.shrink(4.0);
        match self {
            Groups | Blasts | Effects => pen.frame(inner),
            Shapes => pen.ring(rect.center(), 6.0),
            Neighbours => pen.label(rect.center(), 2, 0.3),
            Masks => pen.label(rect.center(), 15, 0.3),
            Moved => pen.corner(rect, vec2(-1.0, -1.0)),
            Changes => pen.corner(rect, vec2(1.0, -1.0)),
            Paths | Flow => pen.arrow(&[inner.center_top(), inner.center_bottom()]),
            Queued => _ = painter.circle_filled(rect.center(), 5.0, Color32::from_white_alpha(110)),
            LegalMoves => pen.two_way_arrow(inner.left_center(), inner.right_center()),
        }
    }

    /// Paints the overlay, and returns a description of each mark for a screen reader.
    pub(super) fn paint(self, ui: &Ui, board: &mut BoardPainter, shown: &ShownFrame<Frame>) -> Vec<String> {
        let view = board.view;
        let frame = shown.current();
        let pen = Pen::new(&view.painter, view.cell, self.color());
        let position = &frame.position;
        let input = board.level.rules.input;
        let mut marked = Vec::new();
        match self {
            Groups => {
                for group in &frame.groups {
                    let tint = group.color.map_or(Color32::WHITE, color32).lerp_to_gamma(Color32::WHITE, 0.4);
                    Pen::new(&view.painter, view.cell, tint).outline(view, &group.cells);
                    if input != Input::Swap {
                        marked.extend(group.cells.iter().map(Cell::to_string));
                        continue;
                    }
                    for &area in group.runs.iter().chain(&group.squares) {
                        let thin = Pen::new(&view.painter, view.cell * 0.5, Color32::WHITE);
                        thin.frame(view.area_rect(area).shrink(view.cell * 0.13));
                        marked.push(area.to_string());
                    }
                }
            }
            Shapes => {
                let matched = frame.groups.iter().flat_map(|group| &group.cells);
                let mut taken: Vec<Rect> = matched.map(|&cell| view.cell_rect(cell)).collect();
                for group in frame.groups.iter().filter(|group| !group.shapes.is_empty()) {
                    let names: Vec<_> = group.shapes.iter().map(|&shape| shape.words()).collect();
                    let cell = group.earned.as_ref().map_or(group.key_cell(), |earned| earned.cell);
                    if let Some(earned) = &group.earned {
                        let others = earned.candidates.iter().filter(|&&other| other != cell);
                        others.for_each(|&other| pen.dot(view.center(other)));
                        pen.ring(view.center(cell), view.cell * 0.42);
                    }
                    let reason = match &group.earned {
                        None => "no free cell",
                        Some(earned) if earned.candidates.len() == 1 => "only cell",
                        Some(earned) if earned.just_moved => match input {
                            Input::Swap => "just moved",
                            Input::Collapse => "tapped",
                            Input::Link => "last cell",
                        },
                        Some(_) => "top right",
                    };
                    let text = format!("{} · {reason}", names.join(" > "));
                    // The caption goes just outside the group, clear of the numbers in its cells.
                    let rows = group.cells.iter().filter(|other| other.x == cell.x).map(|other| other.y);
                    let places = [(rows.clone().min(), -0.68), (rows.max(), 0.68)].map(|(y, away)| {
                        view.center(Cell::new(cell.x, y.unwrap_or(cell.y))) + Vec2::Y * view.cell * away
                    });
                    pen.caption(places, &text, 0.27, &mut taken);
                    marked.push(format!("{cell} {text}"));
                }
            }
            Neighbours => {
                // A coloured blocker, or a piece that its cover hides, is in no run.
                let mut position = position.clone();
                let matches =
                    |item: Item| board.level.element(item.element).is_some_and(|element| element.matches);
                for cell in position.tiles.cells() {
                    let tile = &mut position.tiles[cell];
                    if !tile.thing.item().into_iter().chain(tile.over).all(matches) {
                        tile.thing = Thing::Empty;
                    }
                }
                for (cell, way) in
                    position.tiles.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way)))
                {
                    let count = position.same_color_count(cell, way);
                    if count > 0 {
                        pen.label(view.center(cell) + unit_vector(way) * view.cell * 0.36, count, 0.23);
                        marked.push(format!("{cell} {count} {}", direction_name(way)));
                    }
                }
            }
            Masks => {
                for group in &frame.groups {
                    for &cell in &group.cells {
                        let mask = group.mask(cell);
                        pen.label(view.center(cell), mask, 0.26);
                        marked.push(format!("{cell} {mask}"));
                    }
                }
            }
            Blasts => return paint_blasts(board, &pen, frame),
            Effects => {
                for action in Action::all_in(board.level, frame) {
                    pen.outline(
                        view,
                        if action.cells.is_empty() && action.booster.is_none() {
                            std::slice::from_ref(&action.from)
                        } else {
                            &action.cells
                        },
                    );
                    let from = view.center(action.from);
                    for &cell in action
                        .cells
                        .iter()
                        .filter(|_| action.booster.is_none() && !action.is_shared(board.level))
                    {
                        let to = view.center(cell);
                        pen.arrow(&[from, to - (to - from).normalized() * view.cell * 0.3]);
                    }
                    marked.push(action.in_words(board.level));
                }
            }
            Moved | Changes => {
                let is_marked = |&cell: &Cell| match self {
                    Moved => position.moved.contains(&cell),
                    _ if shown.previous().position.board != position.board => true,
                    _ => {
                        position.tiles[cell] != shown.previous().position.tiles[cell]
                            || !large_at(frame, cell).eq(large_at(shown.previous(), cell))
                    }
                };
                for cell in position.tiles.cells().filter(is_marked) {
                    pen.corner(view.cell_rect(cell), vec2(if self == Moved { -1.0 } else { 1.0 }, -1.0));
                    marked.push(cell.to_string());
                }
            }
            Paths => {
                for ((from, to), motion) in latest_fall(shown) {
                    let (start, end) = (view.center(from), view.center(to));
                    let color = match motion {
                        Motion::Fall => self.color(),
                        Motion::Slide => SLIDE,
                        _ => Color32::WHITE,
                    };
                    let gap = (end - start).normalized() * view.cell * 0.22;
                    Pen::new(&view.painter, view.cell, color).arrow(&[start + gap, end - gap]);
                    marked.push(format!("{from}-{to}"));
                }
            }
            Flow => return paint_flow(board, &pen, position.liquid),
            Queued => return paint_queues(ui, board, frame),
            LegalMoves if frame.phase == Phase::Idle && position.outcome == Outcome::Playing => {
                return legal_moves::paint(board, &pen, position);
            }
            LegalMoves => {}
        }
        marked
    }
}

fn large_at(frame: &Frame, cell: Cell) -> impl Iterator<Item = &Large> {
    frame.position.large.iter().filter(move |large| large.area.contains(cell))
}

/// Returns the steps of the fall that is in progress or has just ended.
fn latest_fall(shown: &ShownFrame<Frame>) -> BTreeMap<(Cell, Cell), Motion> {
    let earlier = shown.frames[..shown.index].iter().rev().take_while(|frame| frame.phase == Phase::Fall);
    let step = |event: &Event| match *event {
        Event::Moved {
            from, to, motion: motion @ (Motion::Fall | Motion::Slide | Motion::Portal), ..
        } => Some(((from, to), motion)),
        _ => None,
    };
    earlier.chain([shown.current()]).flat_map(|frame| &frame.events).filter_map(step).collect()
}

fn paint_flow(board: &BoardPainter, pen: &Pen, liquid: u8) -> Vec<String> {
    let view = board.view;
    let spawners = board.level.paths_with_liquid(liquid).spawners;
    let paint = |cell: Cell| {
        let flow = board.level.flow_at(cell, liquid);
        let way = unit_vector(flow) * view.cell * 0.2;
        pen.arrow(&[view.center(cell) - way, view.center(cell) + way]);
        let is_spawner = spawners.contains(&cell);
        if is_spawner {
            pen.dot(view.center(cell) - way * 1.9);
        }
        format!("{cell} {}{}", direction_name(flow), if is_spawner { " from a spawner" } else { "" })
    };
    board.level.cells().map(paint).collect()
}

fn paint_blasts(board: &BoardPainter, pen: &Pen, frame: &Frame) -> Vec<String> {
    let view = board.view;
    let mut marked = Vec::new();
    let mut labels = BTreeMap::<Cell, Vec<String>>::new();
    frame.blasts.iter().for_each(|blast| pen.outline(view, &blast.cells));
    for (number, blast) in (1..).zip(&frame.blasts) {
        let origin = view.center(blast.actor.cell);
        let (source, trigger, tag) = match blast.cause {
            Cause::Blast(index) | Cause::BlastSplash(index) => {
                (Some(frame.blasts[index].actor.cell), format!("blast {}", index + 1), "")
            }
            Cause::Group(index) | Cause::GroupSplash(index) => {
                let nearest = |cell: &&Cell| cell.direction_to(blast.actor.cell).is_some();
                (
                    frame.groups[index].cells.iter().find(nearest).copied(),
                    if board.level.rules.input == Input::Swap { "a match" } else { "the move" }.into(),
                    "",
                )
            }
            Cause::Move => (None, "the move".into(), " move"),
            Cause::Collected => (None, "collected pieces".into(), " collected"),
            Cause::NextWave => (None, "the wave's start".into(), " wave"),
            Cause::Timer => (None, "its timer".into(), " timer"),
            Cause::Delivery => (None, "its delivery".into(), " exit"),
            Cause::Booster => (None, "a booster".into(), " booster"),
        };
        if let Some(source) = source.filter(|&cell| cell != blast.actor.cell).map(|cell| view.center(cell)) {
            pen.arrow(&[source, origin - (origin - source).normalized() * view.cell * 0.3]);
        }
        let text = format!("{number}{tag}");
        labels.entry(blast.actor.cell).or_default().push(text);
        marked.push(format!("{} by {trigger}", blast.actor.cell));
    }
    // A thing with several effects fires more than once from one cell.
    for (origin, texts) in labels {
        pen.label(view.center(origin) + vec2(-0.3, 0.32) * view.cell, texts.join(", "), 0.29);
    }
    marked
}

/// Paints each spawner's queue: above the column letters if it feeds the top of a column, or else across the
/// spawner's edge.
fn paint_queues(ui: &Ui, board: &mut BoardPainter, frame: &Frame) -> Vec<String> {
    let view = board.view;
    let painter = ui.painter().with_clip_rect(ui.max_rect());
    let side = QUEUED_SIDE.min(view.cell * 0.8);
    for &(cell, things) in &frame.position.queued {
        let flow = board.level.flow_at(cell, frame.position.liquid);
        let is_on_top =
            flow == Direction::Down && (0..cell.y).all(|y| !board.level.has_cell(Cell::new(cell.x, y)));
        for (place, thing) in (0_u8..).map(f32::from).zip(things) {
            let picture = board.picture(Sprite::thing(board.level, thing));
            if is_on_top {
                let y = view.rect.top() - view.cell * 0.3 - 19.0 - side * (place + 0.5);
                picture.paint(
                    &painter,
                    egui::pos2(view.center(cell).x, y),
                    side / view.cell,
                    0.7 - 0.1 * place,
                );
            } else {
                let way = unit_vector(flow) * view.cell;
                let center = view.center(cell) - way * 0.55 + way.rot90() * (place - 1.0) * 0.32;
                painter.circle_filled(center, view.cell * 0.18, RIM);
                picture.paint(&painter, center, 0.34, 0.85 - 0.15 * place);
            }
        }
    }
    let describe = |(cell, [a, b, c]): &(Cell, [Thing; 3])| format!("{cell} {a} {b} {c}");
    frame.position.queued.iter().map(describe).collect()
}
