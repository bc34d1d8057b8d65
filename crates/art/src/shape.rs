//! Vector paths, measured in hundredths of a cell.

pub(crate) type Point = (f32, f32);

/// The side of a cell.
pub(crate) const CELL: f32 = 100.0;
/// The middle of the first cell.
pub(crate) const MIDDLE: Point = (50.0, 50.0);

/// One command of a [`VectorPath`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PathCommand {
    Move(Point),
    Line(Point),
    Curve(Point, Point, Point),
    Close,
}

/// A path that can be filled or stroked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct VectorPath(pub(crate) Vec<PathCommand>);

impl VectorPath {
    /// The box around the ends of its lines and curves.
    pub(crate) fn bounds(&self) -> Option<tiny_skia::Rect> {
        let ends = self.0.iter().filter_map(|command| match *command {
            PathCommand::Move(end) | PathCommand::Line(end) | PathCommand::Curve(_, _, end) => {
                Some(end.into())
            }
            PathCommand::Close => None,
        });
        tiny_skia::Rect::from_points(&ends.collect::<Vec<_>>())
    }
}

impl FromIterator<VectorPath> for VectorPath {
    fn from_iter<I: IntoIterator<Item = VectorPath>>(shapes: I) -> Self {
        Self(shapes.into_iter().flat_map(|shape| shape.0).collect())
    }
}

/// Parses SVG's `M`, `L`, `C` and `Z` commands. Extra points after `M` are lines, and after `C` more curves.
pub(crate) fn path(text: &'static str) -> VectorPath {
    let mut steps = Vec::new();
    for (start, command) in text.match_indices(char::is_alphabetic) {
        let words = text[start + 1..].split(char::is_alphabetic).next().unwrap_or("").split_whitespace();
        let numbers: Vec<f32> = words.map(|word| word.parse().expect("a path holds numbers")).collect();
        let points: Vec<Point> = numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect();
        match command {
            "M" => steps.extend(line(&points).0),
            "L" => steps.extend(points.into_iter().map(PathCommand::Line)),
            "C" => {
                steps.extend(points.chunks(3).map(|three| PathCommand::Curve(three[0], three[1], three[2])))
            }
            _ => steps.push(PathCommand::Close),
        }
    }
    VectorPath(steps)
}

pub(crate) fn line(points: &[Point]) -> VectorPath {
    let step = |(index, &point)| if index == 0 { PathCommand::Move(point) } else { PathCommand::Line(point) };
    VectorPath(points.iter().enumerate().map(step).collect())
}

pub(crate) fn polygon(points: &[Point]) -> VectorPath {
    let mut shape = line(points);
    shape.0.push(PathCommand::Close);
    shape
}

/// The point that is `share` of the way from `from` to `to`.
pub(crate) fn toward(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The point at a distance from `center`, so many degrees clockwise from straight up.
pub(crate) fn polar(center: Point, radius: f32, degrees: f32) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (center.0 + radius * sin, center.1 - radius * cos)
}

/// A polygon whose corners begin to bend `radius` before their points, or at the middle of a shorter side.
pub(crate) fn rounded(points: &[Point], radius: f32) -> VectorPath {
    with_rounded_corners(points, |length| (radius / length).min(0.5))
}

fn with_rounded_corners(points: &[Point], share_of_side: impl Fn(f32) -> f32) -> VectorPath {
    /// The length of the Bézier handles of a quarter circle, as a fraction of its radius.
    const HANDLE: f32 = 0.5523;
    let mut steps = Vec::new();
    for (index, &corner) in points.iter().enumerate() {
        let [from, to] = [points.len() - 1, 1].map(|offset| {
            let other = points[(index + offset) % points.len()];
            toward(corner, other, share_of_side((other.0 - corner.0).hypot(other.1 - corner.1)))
        });
        steps.push(if index == 0 { PathCommand::Move(from) } else { PathCommand::Line(from) });
        steps.push(PathCommand::Curve(toward(from, corner, HANDLE), toward(to, corner, HANDLE), to));
    }
    steps.push(PathCommand::Close);
    VectorPath(steps)
}

pub(crate) fn rect(left: f32, top: f32, right: f32, bottom: f32, radius: f32) -> VectorPath {
    rounded(&[(left, top), (right, top), (right, bottom), (left, bottom)], radius)
}

/// A square that leaves `margin` free on each side of the first cell.
pub(crate) fn inset(margin: f32, radius: f32) -> VectorPath {
    rect(margin, margin, CELL - margin, CELL - margin, radius)
}

pub(crate) fn oval((x, y): Point, across: f32, down: f32) -> VectorPath {
    let (left, top, right, bottom) = (x - across, y - down, x + across, y + down);
    with_rounded_corners(&[(left, top), (right, top), (right, bottom), (left, bottom)], |_| 0.5)
}

pub(crate) fn circle(center: Point, radius: f32) -> VectorPath {
    oval(center, radius, radius)
}

/// The corners of a star, clockwise from its top ray.
pub(crate) fn star(center: Point, rays: u8, outer: f32, inner: f32) -> Vec<Point> {
    let radius = |index: u8| if index.is_multiple_of(2) { outer } else { inner };
    (0..rays * 2)
        .map(|index| polar(center, radius(index), f32::from(index) * 180.0 / f32::from(rays)))
        .collect()
}

/// A four-pointed glint.
pub(crate) fn sparkle(center: Point, radius: f32) -> VectorPath {
    let tip = |index: u8| polar(center, radius, f32::from(index) * 90.0);
    let near = |index: u8| toward(center, tip(index), 0.22);
    let sides = (0..4).map(|index| PathCommand::Curve(near(index), near(index + 1), tip(index + 1)));
    VectorPath([PathCommand::Move(tip(0))].into_iter().chain(sides).chain([PathCommand::Close]).collect())
}
