//! The small notations of flag values.

use tilewright::{Edges, Rect};

/// `X,Y`.
pub(crate) fn pair(text: &str) -> Result<(u32, u32), String> {
    numbers(text, &[','])
        .map(<(u32, u32)>::from)
        .ok_or_else(|| "give two whole numbers, such as 8,12".into())
}

/// `X,Y`, where either may be negative.
pub(crate) fn offset(text: &str) -> Result<(i32, i32), &'static str> {
    let pair =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pair.ok_or("give two whole numbers, such as 0,16 or -8,0")
}

/// `W` or `WxH`.
pub(crate) fn size(text: &str) -> Result<(u32, u32), String> {
    let square = numbers(text, &[]).map(|[side]| [side, side]);
    let size =
        square.or_else(|| numbers(text, &['x', 'X', ','])).filter(|sides| !sides.contains(&0));
    size.map(<(u32, u32)>::from).ok_or_else(|| "give a size in pixels, such as 16 or 16x24".into())
}

/// `X,Y,W,H`.
pub(crate) fn region(text: &str) -> Result<Rect, String> {
    let rect = |[x, y, width, height]: [u32; 4]| {
        Some(Rect::new(x.try_into().ok()?, y.try_into().ok()?, width, height))
    };
    let region = numbers(text, &[',']).and_then(rect).filter(|region| region.area() > 0);
    region.ok_or_else(|| "give X,Y,W,H in cells, such as 0,0,64,32, with W and H above 0".into())
}

/// One policy for both axes, or `X,Y`.
pub(crate) fn edges(text: &str) -> Result<Edges, tilewright::Error> {
    let (x, y) = text.split_once(',').unwrap_or((text, text));
    Ok(Edges { x: x.parse()?, y: y.parse()? })
}

fn numbers<const N: usize>(text: &str, separators: &[char]) -> Option<[u32; N]> {
    let numbers: Option<Vec<u32>> =
        text.split(separators).map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}
