//! What stands around the map: title, scales, axes and legend.

use super::canvas::{Canvas, LINE_HEIGHT, Point, Rgb, Style, mix, shorten, text_width};
use super::frame::Frame;

/// Where the map's top left corner goes.
pub(super) const ORIGIN: [u32; 2] = [68, 34];
/// The editor's colours for X and Y.
pub(super) const AXES: [Rgb; 2] = [[240, 90, 90], [110, 210, 100]];

const PAPER: Rgb = [11, 13, 17];
const INK: Rgb = [228, 232, 240];
const FAINT: Rgb = [146, 154, 170];
const LEGEND_WIDTH: u32 = 236;
const SCALE_HEIGHT: u32 = 28;
const NAME_CHARS: usize = 20;
const ROW: f32 = 21.0;
/// Room for the longest title and legend.
const MIN_PAGE: [u32; 2] = [640, 560];

pub(super) struct Legend<'a> {
    pub(super) title: String,
    pub(super) rows: Vec<(&'a str, Style, usize)>,
    /// The two ends of the footprints' shading.
    pub(super) heights: Option<[(f64, Rgb); 2]>,
    /// The labels of the actors that are listed and not drawn.
    pub(super) ambient: Vec<String>,
}

/// The whole picture, and its size.
pub(super) fn page(map: &Canvas, frame: &Frame, legend: &Legend) -> (Canvas, [u32; 2]) {
    let end = [0, 1].map(|axis| ORIGIN[axis] + frame.size[axis]);
    let size = [(end[0] + LEGEND_WIDTH).max(MIN_PAGE[0]), (end[1] + SCALE_HEIGHT).max(MIN_PAGE[1])];
    let ([left, top], [right, bottom]) = (ORIGIN.map(|it| it as f32), end.map(|it| it as f32));
    let mut page = Canvas::new(size, PAPER);
    page.rectangle([left - 1.0, top - 1.0], [right - left + 2.0, bottom - top + 2.0], FAINT, 0.4);
    page.paste(map, ORIGIN);
    page.text([left, 10.0], &legend.title, INK);
    for (x, pixel) in frame.grid(0) {
        let text = number(x);
        page.text([left + pixel - text_width(&text) / 2.0, bottom + 6.0], &text, FAINT);
    }
    for (y, pixel) in frame.grid(1) {
        let text = number(y);
        page.text([left - 6.0 - text_width(&text), top + pixel - LINE_HEIGHT / 2.0], &text, FAINT);
    }
    let below = draw_legend(&mut page, [right + 16.0, top], frame, legend);
    list_ambient(&mut page, [right + 16.0, below], size[1] as f32, &legend.ambient);
    (page, size)
}

/// Returns where it ends.
fn draw_legend(page: &mut Canvas, [x, mut y]: Point, frame: &Frame, legend: &Legend) -> f32 {
    for (name, style, count) in &legend.rows {
        page.marker([x + 6.0, y + LINE_HEIGHT / 2.0], *style, 4.5);
        page.text([x + 20.0, y], &shorten(name, NAME_CHARS), INK);
        let count = count.to_string();
        page.text([x + 208.0 - text_width(&count), y], &count, FAINT);
        y += ROW;
    }
    page.arrow([x - 1.0, y + LINE_HEIGHT / 2.0], [1.0, 0.0], 15.0, FAINT);
    page.text([x + 20.0, y], "Facing", FAINT);
    y += ROW * 1.5;
    if let Some([(low, dark), (high, light)]) = legend.heights {
        const WIDTH: u8 = 150;
        page.text([x, y], "Top of footprint, Z", FAINT);
        for step in 0..WIDTH {
            let shade = mix(dark, light, f32::from(step) / f32::from(WIDTH));
            page.rectangle([x + f32::from(step), y + 18.0], [1.0, 8.0], shade, 0.85);
        }
        let [low, high] = [low, high].map(|it| number(it.round() + 0.0));
        page.text([x, y + 29.0], &low, FAINT);
        page.text([x + f32::from(WIDTH) - text_width(&high), y + 29.0], &high, FAINT);
        y += ROW * 3.0;
    }
    let corner = [x + 6.0, y + LINE_HEIGHT / 2.0];
    page.arrow(corner, [1.0, 0.0], 34.0, AXES[0]);
    page.text([x + 45.0, y], "X", AXES[0]);
    page.arrow(corner, [0.0, 1.0], 34.0, AXES[1]);
    page.text([x + 2.0, y + 44.0], "Y", AXES[1]);
    page.text([x, y + 68.0], &format!("Grid: {} cm", number(frame.grid_step())), FAINT);
    y + 68.0 + ROW * 1.5
}

fn list_ambient(page: &mut Canvas, [x, y]: Point, bottom: f32, labels: &[String]) {
    const PITCH: f32 = 17.0;
    let room = (((bottom - y) / PITCH) as usize).saturating_sub(2);
    if labels.is_empty() || room == 0 {
        return;
    }
    page.text([x, y], "Sky and settings", INK);
    let more = (labels.len() > room).then(|| format!("and {} more", labels.len() - room));
    for (row, label) in labels.iter().take(room).chain(&more).enumerate() {
        page.text([x, y + PITCH * (row + 1) as f32], &shorten(label, NAME_CHARS + 8), FAINT);
    }
}

/// Short enough for the margin.
fn number(value: f64) -> String {
    match value.abs() {
        ..1e7 => format!("{}", (value * 1e4).round() / 1e4),
        _ => format!("{value:.2e}"),
    }
}
