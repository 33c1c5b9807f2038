//! The few SVG shapes that a chart needs. All text is escaped here.

const STYLE: &str = "text{font:12px Helvetica,Arial,sans-serif;fill:#24292f}\
.title{font-size:18px;font-weight:bold}.heading{font-size:13px;font-weight:bold}\
.faint{font-size:11px;fill:#57606a}.value{font-size:11px}.best{font-size:11px;font-weight:bold}";

pub(super) type Point = (f64, f64);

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
        let text = escape(text);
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

    pub fn curve(&mut self, points: &[Point], color: &str, width: f64, dashed: bool) {
        // Repeating the first point makes a dot of a curve that has no other.
        let points = points.first().into_iter().chain(points);
        let points: String = points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        let dashes = if dashed { "2 6" } else { "none" };
        self.add(format!(
            r#"<polyline points="{points}" fill="none" stroke="{color}" stroke-width="{width:.1}" stroke-dasharray="{dashes}" stroke-linejoin="round" stroke-linecap="round"/>"#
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

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(symbol),
        }
    }
    escaped
}
