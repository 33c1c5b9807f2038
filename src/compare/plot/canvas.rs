//! The few SVG shapes that a chart needs. All text is escaped here.

const STYLE: &str = "text{font:12px Helvetica,Arial,sans-serif;fill:#24292f}\
.title{font-size:18px;font-weight:bold}.heading{font-size:13px;font-weight:bold}\
.faint{font-size:11px;fill:#57606a}.value{font-size:11px}.best{font-size:11px;font-weight:bold}";

const MARKER_GAP: f64 = 72.0;

pub(super) type Point = (f64, f64);

/// How one heuristic is drawn. Dashes and markers tell it from the others without the colour.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub color: &'static str,
    dashes: &'static str,
    /// A path from the marker's centre.
    shape: &'static str,
    is_hollow: bool,
    /// Where the first marker comes, as a share of the gap between two.
    phase: f64,
}

pub(super) fn pen(index: usize) -> Pen {
    const COLORS: [&str; 9] = [
        "#1b1f24", "#1f62c4", "#c96a00", "#12805a", "#c4304b", "#7a4bbd", "#0f8598", "#80603f",
        "#b8469a",
    ];
    const DASHES: [&str; 4] = ["none", "7 3", "2 2", "8 2 2 2"];
    const SHAPES: [&str; 5] = [
        "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z",
        "m-3-3h6v6h-6z",
        "m0-4l4 7h-8z",
        "m0-4l4 4l-4 4l-4-4z",
        "m0 4l4-7h-8z",
    ];
    Pen {
        color: COLORS[index % COLORS.len()],
        dashes: DASHES[index % DASHES.len()],
        shape: SHAPES[index % SHAPES.len()],
        is_hollow: index / SHAPES.len() % 2 == 1,
        phase: (0.1 + index as f64 * 0.382).fract(),
    }
}

/// The pen of a scatter plot.
pub(super) fn dot(is_hollow: bool) -> Pen {
    Pen { is_hollow, ..pen(0) }
}

/// The classes of [`STYLE`].
#[derive(Clone, Copy)]
pub(super) enum Font {
    Title,
    Heading,
    Faint,
    Value,
    Best,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub(super) struct Canvas {
    body: String,
}

impl Canvas {
    pub fn text(&mut self, (x, y): Point, font: Font, anchor: Anchor, text: &str) {
        let class = ["title", "heading", "faint", "value", "best"][font as usize];
        let anchor = ["start", "middle", "end"][anchor as usize];
        let text = crate::text::for_xml(text);
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" class="{class}" text-anchor="{anchor}">{text}</text>"#
        ));
    }

    pub fn bar(&mut self, (x, y): Point, (width, height): Point, color: &str, opacity: f64) {
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="2" fill="{color}" fill-opacity="{opacity}"/>"#
        ));
    }

    pub fn grid_line(&mut self, (x1, y1): Point, (x2, y2): Point) {
        self.add(format!(r##"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="#e3e6ea"/>"##));
    }

    pub fn axis_line(&mut self, (x1, y1): Point, (x2, y2): Point) {
        self.add(format!(r##"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="#57606a"/>"##));
    }

    /// Text that reads upwards, centred on a point.
    pub fn upright_text(&mut self, (x, y): Point, font: Font, text: &str) {
        self.add(format!(r#"<g transform="translate({x:.1} {y:.1}) rotate(-90)">"#));
        self.text((0.0, 0.0), font, Anchor::Middle, text);
        self.add("</g>".into());
    }

    pub fn line(&mut self, points: &[Point], Pen { color, dashes, .. }: Pen) {
        let points: String = points.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        self.add(format!(
            r#"<polyline points="{points}" fill="none" stroke="{color}" stroke-width="1.6" stroke-dasharray="{dashes}" stroke-linejoin="round"/>"#
        ));
    }

    /// A line with a few markers. Each pen puts them elsewhere, since equal curves are common.
    pub fn curve(&mut self, points: &[Point], pen: Pen) {
        self.line(points, pen);
        let (Some(&(left, _)), Some(&last)) = (points.first(), points.last()) else { return };
        let mut x = left + MARKER_GAP * pen.phase;
        for (&(x1, y1), &(x2, y2)) in points.iter().zip(&points[1..]) {
            while x < x2 {
                self.marker((x, y1 + (y2 - y1) * (x - x1) / (x2 - x1)), pen);
                x += MARKER_GAP;
            }
        }
        self.marker(last, pen);
    }

    pub fn marker(&mut self, (x, y): Point, Pen { color, shape, is_hollow, .. }: Pen) {
        let fill = if is_hollow { "#fff" } else { color };
        self.add(format!(
            r#"<path d="M{x:.1} {y:.1}{shape}" fill="{fill}" stroke="{color}" stroke-width="1.2"/>"#
        ));
    }

    pub fn finish(self, (width, height): Point) -> String {
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>{STYLE}</style>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
{}</svg>
"##,
            self.body
        )
    }

    fn add(&mut self, element: String) {
        self.body.extend([&element, "\n"]);
    }
}
