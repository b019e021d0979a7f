use printer_languages::{Invalid, LabelSettings, Raster, Stock, dots_per_mm};

/// A frame 1 mm inside the printable edge with a tick at every mm, a centre cross, and a square at the top left.
pub fn draw(settings: &LabelSettings, stock: &Stock) -> Result<Raster, Invalid> {
    let dots = |mm: f64| settings.dots(mm);
    let (width, height) = stock.printable_size(dots(settings.width_mm) as u32, dots(settings.height_mm) as u32);
    let width = i64::from(width);
    let height = i64::from(height);
    let inset = dots(1.0);
    let pen = dots(0.25).max(1);
    let tick = |along: i64| {
        let mm = (along as f64 / dots_per_mm(settings.dpi)).round();
        let length = if mm % 5.0 == 0.0 { 2.0 } else { 1.0 };
        if (0..pen).contains(&(along - dots(mm))) { dots(length) } else { 0 }
    };
    Raster::from_fn(width as u32, height as u32, |x, y| {
        let x = i64::from(x);
        let y = i64::from(y);
        let from_side = x.min(width - 1 - x) - inset;
        let from_end = y.min(height - 1 - y) - inset;
        let across = (2 * x + 1 - width).abs();
        let along = (2 * y + 1 - height).abs();
        let cross = across.min(along) <= pen && across.max(along) < dots(6.0);
        let square = [x, y].iter().all(|at| (dots(4.0)..dots(6.0)).contains(at));
        from_side >= 0
            && from_end >= 0
            && (from_side < tick(y).max(pen) || from_end < tick(x).max(pen) || cross || square)
    })
}
