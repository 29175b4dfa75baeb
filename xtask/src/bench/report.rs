//! What the benchmark prints and draws.

use serde::Serialize;

/// One measured ratio and its target.
#[derive(Serialize)]
pub(crate) struct Row {
    name: String,
    ratio: f64,
    target: f64,
    /// Which side of the target is good: "at least" or "at most".
    bound: &'static str,
    met: bool,
    #[serde(skip)]
    headline: Option<&'static str>,
}

impl Row {
    pub(crate) fn at_least(name: impl Into<String>, ratio: f64, target: f64) -> Self {
        let (name, met) = (name.into(), ratio >= target);
        Self { name, ratio, target, bound: "at least", met, headline: None }
    }

    pub(crate) fn at_most(name: impl Into<String>, ratio: f64, target: f64) -> Self {
        Self { bound: "at most", met: ratio <= target, ..Self::at_least(name, ratio, target) }
    }

    /// Marks a speed that users feel. It leads the report, and has a bar in the chart under `label`.
    pub(crate) fn headline(self, label: impl Into<Option<&'static str>>) -> Self {
        Self { headline: label.into(), ..self }
    }

    pub(super) fn missed(&self) -> Option<&str> {
        (!self.met).then_some(&self.name)
    }

    fn figure(&self) -> String {
        let decimals = if self.ratio < 10.0 { 2 } else { 0 };
        format!("{:.decimals$}", self.ratio)
    }
}

/// Markdown tables: the headlines, and then the rest.
pub(super) fn tables(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let (Row { name, target, bound, .. }, figure) = (row, row.figure());
        let met = if row.met { "yes" } else { "**no**" };
        format!("| {name} | {figure} | {bound} {target} | {met} |\n")
    };
    let table = |is_headline| {
        let rows = rows.iter().filter(|row| row.headline.is_some() == is_headline);
        let lines = String::from_iter(rows.map(line));
        (!lines.is_empty())
            .then(|| format!("| Measure | Ratio | Target | Met |\n|---|--:|---|---|\n{lines}"))
    };
    Vec::from_iter([true, false].into_iter().filter_map(table)).join("\n")
}

/// The headlines as an SVG bar chart, on a logarithmic scale.
pub(super) fn chart(rows: &[Row]) -> String {
    const LEFT: f64 = 390.0;
    const DECADE: f64 = 120.0;
    const TOP: usize = 56;
    const LINE: usize = 28;
    let x = |ratio: f64| (LEFT + DECADE * ratio.clamp(1.0, 1000.0).log10()).round();
    let bars = Vec::from_iter(rows.iter().filter_map(|row| Some((row.headline?, row))));
    let bottom = TOP + LINE * bars.len();

    let scale = [1.0, 10.0, 100.0, 1000.0].map(|ratio| {
        let (x, y) = (x(ratio), bottom + 18);
        format!(
            r##"<path d="M{x} {TOP}V{bottom}" stroke="#d8d4c8"/><text x="{x}" y="{y}" text-anchor="middle" fill="#6b675c">{ratio}x</text>"##
        )
    });
    let bars = bars.iter().zip((TOP + LINE / 2..).step_by(LINE)).map(|((label, row), y)| {
        let (end, figure) = (x(row.ratio), row.figure());
        format!(
            r##"<text x="{LEFT}" y="{y}" dx="-12" dy="5" text-anchor="end">{label}</text><path d="M{LEFT} {y}H{end}" stroke="#3f7d4e" stroke-width="18"/><text x="{end}" y="{y}" dx="8" dy="5" font-weight="bold">{figure}x</text>"##
        )
    });
    let (body, height) = (Vec::from_iter(scale.into_iter().chain(bars)).join("\n"), bottom + 32);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{height}" font-family="sans-serif" font-size="13" fill="#26241f">
<rect width="820" height="{height}" fill="#f6f4ee"/>
<text x="20" y="32" font-size="17" font-weight="bold">How many times as fast Tilewright does the same job</text>
{body}
</svg>
"##
    )
}
