//! The chart of the performance page, drawn from that page's own tables.

use anyhow::{Context, Result, ensure};
use std::fmt::Write;

const CORES: [&str; 2] = ["Cortex-M0+", "Cortex-M33"];
const COLORS: [&str; 5] = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"];
const ROW_HEIGHT: usize = 22;

/// One core's cycles. In each row, ours come first; a renderer that cannot draw the scene has none.
struct Table<'a> {
    renderers: Vec<&'a str>,
    scenes: Vec<(&'a str, Vec<Option<f64>>)>,
}

/// The first table under a core's heading, without its last column, which holds the ratios.
fn table<'a>(page: &'a str, core: &str) -> Result<Table<'a>> {
    let (_, section) = page.split_once(&format!("### {core}")).with_context(|| format!("no heading for the {core}"))?;
    let lines = section.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let rows: Vec<Vec<_>> =
        lines.map(|line| line.split('|').map(|cell| cell.trim_matches([' ', '*', '`'])).collect()).collect();
    ensure!(
        rows.len() > 2 && rows.iter().all(|row| row.len() == COLORS.len() + 5),
        "the {core}'s table has another shape"
    );
    let figures = 2..COLORS.len() + 3;
    let cycles = |row: &[&str]| row[figures.clone()].iter().map(|cell| cell.replace(',', "").parse().ok()).collect();
    Ok(Table {
        renderers: rows[0][figures.clone()].to_vec(),
        scenes: rows[2..].iter().map(|row| (row[1], cycles(row))).collect(),
    })
}

/// Where a multiple of our cycles stands on the logarithmic axis.
fn across(ratio: f64) -> f64 {
    200.0 + 72.0 * ratio.log2()
}

pub fn svg(page: &str) -> Result<Vec<u8>> {
    let (mut body, mut y) = (String::new(), 58);
    for core in CORES {
        let Table { renderers, scenes } = table(page, core)?;
        if core == CORES[0] {
            for ((name, color), x) in renderers[1..].iter().zip(COLORS).zip([20, 130, 205, 270, 420]) {
                write!(
                    body,
                    r#"<circle cx="{x}" cy="40" r="5" fill="{color}"/><text x="{}" y="44">{name}</text>"#,
                    x + 10
                )?;
            }
        }
        y += ROW_HEIGHT;
        write!(body, r#"<text x="14" y="{y}" font-weight="bold">{core}</text>"#)?;
        for ratio in [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0] {
            let (x, (label, color)) = (
                across(ratio),
                if ratio == 1.0 { (renderers[0].into(), "#000") } else { (format!("{ratio}×"), "#CCC") },
            );
            write!(body, r#"<text x="{x}" y="{y}" text-anchor="middle">{label}</text>"#)?;
            write!(body, r#"<path d="M{x} {}v{}" stroke="{color}"/>"#, y + 6, scenes.len() * ROW_HEIGHT)?;
        }
        for (scene, cycles) in &scenes {
            y += ROW_HEIGHT;
            write!(body, r#"<text x="14" y="{y}">{scene}</text>"#)?;
            let ours = cycles[0].with_context(|| format!("no figure of ours for {scene}"))?;
            for (theirs, color) in
                cycles[1..].iter().zip(COLORS).filter_map(|(theirs, color)| Some(((*theirs)?, color)))
            {
                writeln!(body, r#"<circle cx="{:.1}" cy="{}" r="5" fill="{color}"/>"#, across(theirs / ours), y - 4)?;
            }
        }
        y += ROW_HEIGHT / 2;
    }
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="670" height="{height}" font-family="sans-serif" font-size="13">
<rect width="670" height="{height}" fill="white"/>
<text x="14" y="22" font-weight="bold">Other renderers' cycles, as a multiple of ours. Further right is slower.</text>
{body}</svg>
"#,
        height = y + 6
    )
    .into())
}
