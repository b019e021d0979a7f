import "uplot/dist/uPlot.min.css";
import uPlot from "uplot";

/** A colour of the theme, by its CSS variable. A chart must be drawn again when the theme changes. */
export const themeColor = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(name);

export const AXIS = {
  stroke: themeColor("--muted"),
  ticks: { show: false },
  grid: { stroke: themeColor("--line"), width: 1 },
};

/** Draws a chart that stays as wide as `element`, and answers with what removes it. */
export function drawChart(
  element: HTMLElement,
  options: Omit<uPlot.Options, "width">,
  data: uPlot.AlignedData,
): () => void {
  const size = (): { width: number; height: number } => ({ width: element.clientWidth, height: options.height });
  const chart = new uPlot({ ...options, ...size() }, data, element);
  const observer = new ResizeObserver(() => chart.setSize(size()));
  observer.observe(element);
  return () => {
    observer.disconnect();
    chart.destroy();
  };
}
