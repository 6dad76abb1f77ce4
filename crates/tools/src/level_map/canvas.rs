//! Lines, shapes and text on pixels.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{
    Color, FillRule, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke, StrokeDash,
    Transform,
};

pub(super) type Rgb = [u8; 3];
pub(super) type Point = [f32; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub(super) symbol: Symbol,
    pub(super) colour: Rgb,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Disc,
    Square,
    Diamond,
    Triangle,
    Ring,
}

pub(super) const GROUND: Rgb = [20, 23, 30];
pub(super) const LINE_HEIGHT: f32 = 14.0;

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the font is valid"));

/// Whether the font has every character.
pub(super) fn can_write(text: &str) -> bool {
    text.chars().all(|c| FONT.glyph_id(c).0 != 0)
}

pub(super) fn text_width(text: &str) -> f32 {
    let font = FONT.as_scaled(LINE_HEIGHT);
    text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum()
}

/// A long text loses its middle, since names mostly differ in their ends.
pub(super) fn shorten(text: &str, most: usize) -> String {
    let (chars, tail) = (Vec::from_iter(text.chars()), most / 3);
    if chars.len() <= most {
        return text.to_owned();
    }
    chars[..most - tail - 1].iter().chain(&['…']).chain(&chars[chars.len() - tail..]).collect()
}

/// Every pixel stays opaque.
pub(super) struct Canvas(Pixmap);

impl Canvas {
    pub(super) fn new([width, height]: [u32; 2], [r, g, b]: Rgb) -> Self {
        let mut pixels = Pixmap::new(width, height).expect("a frame has pixels");
        pixels.fill(Color::from_rgba8(r, g, b, 255));
        Self(pixels)
    }

    pub(super) fn paste(&mut self, other: &Self, [x, y]: [u32; 2]) {
        let paint = PixmapPaint { blend_mode: tiny_skia::BlendMode::Source, ..<_>::default() };
        self.0.draw_pixmap(
            x as i32,
            y as i32,
            other.0.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
    }

    pub(super) fn into_bgra(self) -> Vec<u8> {
        let mut bytes = self.0.take();
        bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        bytes
    }

    pub(super) fn rectangle(
        &mut self,
        [x, y]: Point,
        [width, height]: Point,
        colour: Rgb,
        opacity: f32,
    ) {
        if let Some(rect) = Rect::from_xywh(x.round(), y.round(), width.round(), height.round()) {
            let paint = Paint { anti_alias: false, ..paint(colour, opacity) };
            self.0.fill_rect(rect, &paint, Transform::identity(), None);
        }
    }

    pub(super) fn fill(&mut self, path: &Path, colour: Rgb, opacity: f32) {
        self.0.fill_path(
            path,
            &paint(colour, opacity),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }

    pub(super) fn stroke(&mut self, path: &Path, colour: Rgb, opacity: f32, width: f32) {
        let stroke = Stroke { width, ..Stroke::default() };
        self.0.stroke_path(path, &paint(colour, opacity), &stroke, Transform::identity(), None);
    }

    pub(super) fn dash(&mut self, path: &Path, colour: Rgb) {
        let stroke = Stroke { dash: StrokeDash::new(vec![6.0, 4.0], 0.0), ..Stroke::default() };
        self.0.stroke_path(path, &paint(colour, 0.9), &stroke, Transform::identity(), None);
    }

    pub(super) fn line(&mut self, from: Point, to: Point, colour: Rgb, opacity: f32) {
        if let Some(path) = polygon([from, to]) {
            self.stroke(&path, colour, opacity, 1.0);
        }
    }

    pub(super) fn arrow(&mut self, [x, y]: Point, [dx, dy]: Point, length: f32, colour: Rgb) {
        let at =
            |along: f32, across: f32| [x + dx * along - dy * across, y + dy * along + dx * across];
        let neck = length - 6.0;
        let half = [(0.0, 0.7), (neck, 0.7), (neck, 3.2), (length, 0.0)];
        let back = half.iter().rev().map(|(along, across)| at(*along, -across));
        if let Some(path) =
            polygon(half.iter().map(|(along, across)| at(*along, *across)).chain(back))
        {
            self.fill(&path, colour, 1.0);
        }
    }

    pub(super) fn marker(&mut self, [x, y]: Point, Style { symbol, colour }: Style, radius: f32) {
        let shape = |corners: &[Point]| {
            polygon(corners.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]))
        };
        let path = match symbol {
            Symbol::Disc | Symbol::Ring => PathBuilder::from_circle(x, y, radius),
            Symbol::Square => shape(&[[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]]),
            Symbol::Diamond => shape(&[[0.0, -1.25], [1.25, 0.0], [0.0, 1.25], [-1.25, 0.0]]),
            Symbol::Triangle => shape(&[[0.0, -1.4], [1.3, 1.0], [-1.3, 1.0]]),
        };
        let Some(path) = path else { return };
        if let Symbol::Ring = symbol {
            return self.stroke(&path, colour, 1.0, 1.5);
        }
        self.fill(&path, colour, 1.0);
        self.stroke(&path, GROUND, 0.9, 1.0);
    }

    /// `at` is the top left corner.
    pub(super) fn text(&mut self, at: Point, text: &str, colour: Rgb) {
        let font = FONT.as_scaled(LINE_HEIGHT);
        let mut pen = ab_glyph::point(at[0].round(), (at[1] + font.ascent()).round());
        let (width, height) = (self.0.width() as i32, self.0.height() as i32);
        let pixels = self.0.data_mut().as_chunks_mut::<4>().0;
        for c in text.chars() {
            let glyph = font.glyph_id(c).with_scale_and_position(LINE_HEIGHT, pen);
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    // Thin light strokes on a dark ground look fainter than their coverage.
                    let (pixel, weight) =
                        (&mut pixels[(y * width + x) as usize], coverage.min(1.0).powf(0.8));
                    let blended = mix([pixel[0], pixel[1], pixel[2]], colour, weight);
                    pixel[..3].copy_from_slice(&blended);
                }
            });
        }
    }
}

pub(super) fn polygon(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let (mut path, mut points) = (PathBuilder::new(), points.into_iter());
    let [x, y] = points.next()?;
    path.move_to(x, y);
    points.for_each(|[x, y]| path.line_to(x, y));
    path.close();
    path.finish()
}

pub(super) fn mix(from: Rgb, to: Rgb, weight: f32) -> Rgb {
    [0, 1, 2]
        .map(|at| (f32::from(from[at]) * (1.0 - weight) + f32::from(to[at]) * weight).round() as u8)
}

fn paint([r, g, b]: Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, (opacity * 255.0) as u8);
    paint
}
