//! Estimates of the work in an SVG, made before each step so that a small file cannot take minutes.

use std::collections::HashMap;

use filtra_types::Primitive;
use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::roxmltree::{Document, Node as Element};
use resvg::usvg::{Group, Node, Path, Tree};

use crate::Refusal;

/// Bytes of markup, once entities and references are written out.
const MAX_MARKUP: usize = 8 << 20;
/// What an element, and a character of text, cost in such bytes.
const ELEMENT: usize = 300;
const CHARACTER: usize = 1000;
/// Work in units of one pixel filled with a plain colour.
const MAX_PAINT: f32 = 8e7;
/// Such a byte, and such a pixel, in the engine's units of work.
const BYTE_WORK: f32 = 40.0;
const PAINT_WORK: f32 = 5.0;

fn within(allowed: bool) -> Result<(), Refusal> {
    allowed.then_some(()).ok_or(Refusal::TooComplex)
}

/// Illustrator names its namespaces with entities, so short ones that hold no others are allowed.
pub(crate) fn check_entities(text: &str) -> Result<(), Refusal> {
    let references = text.matches('&').count();
    for (count, declaration) in text.split("<!ENTITY").skip(1).enumerate() {
        let value =
            declaration.find(['"', '\'']).and_then(|at| declaration[at + 1..].split_once(&declaration[at..=at]));
        within(
            count < 200
                && value.is_some_and(|(value, _)| !value.contains('&') && value.len() * references < MAX_MARKUP),
        )?;
    }
    Ok(())
}

/// Walks the markup as it would be with each reference written out, and gives the work of reading it.
pub(crate) fn check_markup(xml: &Document) -> Result<f32, Refusal> {
    let mut by_id = HashMap::<_, Vec<_>>::new();
    for element in xml.descendants().filter(|node| !node.tag_name().name().ends_with("Gradient")) {
        by_id.entry(element.attribute("id")).or_default().push(element);
    }
    let styles = xml.descendants().filter(|node| node.parent().is_some_and(|parent| parent.has_tag_name("style")));
    let css: String = styles.filter_map(|node| node.text()).collect();
    // Every style rule is tried on every element.
    let trials = css.matches(['{', ',']).count();
    let rules = css.split('}').filter_map(|rule| rule.split_once('{'));
    let linking: Vec<_> = rules.filter(|(_, body)| urls(body).any(|id| by_id.contains_key(&Some(id)))).collect();
    let matching: usize = linking.iter().map(|(selector, body)| selector.len() + body.len()).sum();

    let mut total = 0;
    let mut waiting = vec![(xml.root_element(), 1_usize)];
    while let Some((element, times)) = waiting.pop() {
        let cost = (ELEMENT + trials + matching + own_bytes(element)).saturating_mul(times);
        within(cost.saturating_add(waiting.len()) < MAX_MARKUP - total)?;
        total += cost;
        waiting.extend(element.children().filter(Element::is_element).map(|child| (child, times)));
        let links = element.attributes().filter(|link| link.name() == "href" && !element.has_tag_name("a"));
        let styles = linking.iter().filter(|(selector, _)| may_select(selector, element)).map(|&(_, body)| body);
        let ids = element.attributes().map(|attribute| attribute.value()).chain(styles).flat_map(urls);
        for id in ids.chain(links.filter_map(|link| link.value().trim().strip_prefix('#'))) {
            for &target in by_id.get(&Some(id)).into_iter().flatten() {
                // Paint is inherited by every shape below, and a marker stands on each vertex.
                let uses = match target.tag_name().name() {
                    "pattern" => element.descendants().filter(Element::is_element).count(),
                    "marker" => element.descendants().map(|shape| 1 + own_bytes(shape) / 8).sum(),
                    _ => 1,
                };
                total += uses.min(MAX_MARKUP);
                within(total < MAX_MARKUP)?;
                waiting.push((target, times.saturating_mul(uses)));
            }
        }
    }
    Ok(total as f32 * BYTE_WORK)
}

/// The ids in each `url(#id)`.
fn urls(text: &str) -> impl Iterator<Item = &str> {
    text.split("url(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.trim_matches([' ', '"', '\'', '#'])))
}

/// Errs towards yes: a selector counts if it mentions the element's tag, id or a class.
fn may_select(selector: &str, element: Element) -> bool {
    let mentions =
        |name: &str| selector.split(|c: char| c.is_whitespace() || ".#,>+~".contains(c)).any(|word| word == name);
    let classes = element.attribute("class").unwrap_or_default().split_whitespace();
    selector.contains(['*', '[', ':'])
        || classes.chain(element.attribute("id")).chain([element.tag_name().name()]).any(mentions)
}

fn own_bytes(element: Element) -> usize {
    let is_text = matches!(element.tag_name().name(), "text" | "tspan" | "textPath");
    let texts = element.children().filter(|child| is_text && child.is_text()).filter_map(|child| child.text());
    let attributes = element.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
    texts.map(|text| text.trim().chars().count() * CHARACTER).fold(attributes, usize::saturating_add).min(MAX_MARKUP)
}

/// Gives the work of painting it.
pub(crate) fn check_painting(tree: &Tree, transform: Transform, pixels: f32) -> Result<f32, Refusal> {
    let mut painting = Painting { transform, pixels, work: 4.0 * pixels };
    painting.group(tree.root()).map(|()| painting.work * PAINT_WORK)
}

struct Painting {
    transform: Transform,
    /// Of the whole picture.
    pixels: f32,
    work: f32,
}

impl Painting {
    fn spend(&mut self, work: f32) -> Result<(), Refusal> {
        self.work += work;
        within(self.work < MAX_PAINT)
    }

    fn area(&self, bounds: Rect) -> f32 {
        bounds.width() * self.transform.sx * bounds.height() * self.transform.sy
    }

    fn group(&mut self, group: &Group) -> Result<(), Refusal> {
        for node in group.children() {
            let area = node.abs_layer_bounding_box().map_or(0.0, |bounds| self.area(bounds.to_rect()));
            self.spend(500.0)?;
            match node {
                Node::Group(inner) => {
                    self.layer(inner, area)?;
                    self.group(inner)?;
                }
                Node::Path(path) => self.path(path, area)?,
                Node::Image(image) => {
                    self.spend(8.0 * (image.size().width() * image.size().height() + area.min(self.pixels)))?;
                }
                Node::Text(_) => {}
            }
            // Clips, masks, patterns and the outlines of text.
            let mut outcome = Ok(());
            node.subroots(|root| outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| self.group(root)));
            outcome?;
        }
        Ok(())
    }

    fn layer(&mut self, group: &Group, area: f32) -> Result<(), Refusal> {
        if !group.should_isolate() {
            return Ok(());
        }
        let scale = self.transform.pre_concat(group.abs_transform()).get_scale();
        let passes = group.filters().iter().flat_map(|filter| filter.nodes()).map(|step| match &step.primitive {
            Primitive::Turbulence(noise) => 60.0 * noise.num_octaves.max(1) as f32,
            Primitive::ConvolveMatrix(convolution) => 5.0 * convolution.kernel.len() as f32,
            Primitive::Morphology(shape) => 40.0 + 8.0 * (shape.radius_x * scale.0 + shape.radius_y * scale.1).abs(),
            _ => 40.0,
        });
        // A layer may reach two picture widths beyond each edge.
        self.spend(area.min(25.0 * self.pixels) * (6.0 + passes.sum::<f32>()))
    }

    fn path(&mut self, path: &Path, area: f32) -> Result<(), Refusal> {
        let points = path.data().points();
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let dashes = path.stroke().and_then(|stroke| stroke.dasharray());
        let dashes = dashes.map_or(0.0, |dashes| length * dashes.len() as f32 / dashes.iter().sum::<f32>());
        let (across, down) = self.transform.pre_concat(path.abs_transform()).get_scale();
        let outline = (length * across.max(down)).min(points.len() as f32 * self.pixels.sqrt());
        self.spend(area.min(self.pixels) + 20.0 * outline + 200.0 * (points.len() as f32 + dashes))
    }
}
