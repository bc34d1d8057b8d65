//! Outlines, in hundredths of a cell.

pub(crate) type Point = (f32, f32);

/// The side of a cell.
pub(crate) const CELL: f32 = 100.0;
/// The middle of the first cell.
pub(crate) const MIDDLE: Point = (50.0, 50.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Move(Point),
    Line(Point),
    Curve(Point, Point, Point),
    Close,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape(pub(crate) Vec<Step>);

impl FromIterator<Shape> for Shape {
    fn from_iter<I: IntoIterator<Item = Shape>>(shapes: I) -> Self {
        Self(shapes.into_iter().flat_map(|shape| shape.0).collect())
    }
}

/// A shape from SVG's `M`, `L`, `C` and `Z` commands. `M` runs on into lines, and `C` into more curves.
pub(crate) fn path(text: &'static str) -> Shape {
    let mut steps = Vec::new();
    for (start, command) in text.match_indices(char::is_alphabetic) {
        let words = text[start + 1..].split(char::is_alphabetic).next().unwrap_or("").split_whitespace();
        let numbers: Vec<f32> = words.map(|word| word.parse().expect("a path holds numbers")).collect();
        let points: Vec<Point> = numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect();
        match command {
            "M" => steps.extend(line(&points).0),
            "L" => steps.extend(points.into_iter().map(Step::Line)),
            "C" => steps.extend(points.chunks(3).map(|three| Step::Curve(three[0], three[1], three[2]))),
            _ => steps.push(Step::Close),
        }
    }
    Shape(steps)
}

pub(crate) fn line(points: &[Point]) -> Shape {
    let step = |(index, &point)| if index == 0 { Step::Move(point) } else { Step::Line(point) };
    Shape(points.iter().enumerate().map(step).collect())
}

pub(crate) fn polygon(points: &[Point]) -> Shape {
    let mut shape = line(points);
    shape.0.push(Step::Close);
    shape
}

/// The point that is `share` of the way from `from` to `to`.
pub(crate) fn toward(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The point at a distance from `centre`, so many degrees clockwise from straight up.
pub(crate) fn polar(centre: Point, radius: f32, degrees: f32) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (centre.0 + radius * sin, centre.1 - radius * cos)
}

/// A polygon whose corners begin to bend `radius` before their points, or at the middle of a shorter side.
pub(crate) fn rounded(points: &[Point], radius: f32) -> Shape {
    bent(points, |length| (radius / length).min(0.5))
}

fn bent(points: &[Point], share_of_side: impl Fn(f32) -> f32) -> Shape {
    /// Where the handles of a quarter circle stand.
    const HANDLE: f32 = 0.5523;
    let mut steps = Vec::new();
    for (index, &corner) in points.iter().enumerate() {
        let [from, to] = [points.len() - 1, 1].map(|offset| {
            let other = points[(index + offset) % points.len()];
            toward(corner, other, share_of_side((other.0 - corner.0).hypot(other.1 - corner.1)))
        });
        steps.push(if index == 0 { Step::Move(from) } else { Step::Line(from) });
        steps.push(Step::Curve(toward(from, corner, HANDLE), toward(to, corner, HANDLE), to));
    }
    steps.push(Step::Close);
    Shape(steps)
}

pub(crate) fn rect(left: f32, top: f32, right: f32, bottom: f32, radius: f32) -> Shape {
    rounded(&[(left, top), (right, top), (right, bottom), (left, bottom)], radius)
}

/// A square that leaves `margin` free on each side of the first cell.
pub(crate) fn inset(margin: f32, radius: f32) -> Shape {
    rect(margin, margin, CELL - margin, CELL - margin, radius)
}

pub(crate) fn oval((x, y): Point, across: f32, down: f32) -> Shape {
    let (left, top, right, bottom) = (x - across, y - down, x + across, y + down);
    bent(&[(left, top), (right, top), (right, bottom), (left, bottom)], |_| 0.5)
}

pub(crate) fn circle(centre: Point, radius: f32) -> Shape {
    oval(centre, radius, radius)
}

/// The corners of a star, clockwise from its top ray.
pub(crate) fn star(centre: Point, rays: u8, outer: f32, inner: f32) -> Vec<Point> {
    let radius = |index: u8| if index.is_multiple_of(2) { outer } else { inner };
    (0..rays * 2)
        .map(|index| polar(centre, radius(index), f32::from(index) * 180.0 / f32::from(rays)))
        .collect()
}

/// A four-pointed glint.
pub(crate) fn sparkle(centre: Point, radius: f32) -> Shape {
    let tip = |index: u8| polar(centre, radius, f32::from(index) * 90.0);
    let near = |index: u8| toward(centre, tip(index), 0.22);
    let sides = (0..4).map(|index| Step::Curve(near(index), near(index + 1), tip(index + 1)));
    Shape([Step::Move(tip(0))].into_iter().chain(sides).chain([Step::Close]).collect())
}
