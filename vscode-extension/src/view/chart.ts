import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { h, onRepaint, themeValue } from "./dom";
import { rounded } from "./format";

type ChartOptions = Omit<uPlot.Options, "width" | "height" | "axes" | "legend">;

/** A uPlot that fills its element and follows the theme. */
export class Chart {
  readonly element = h("div", { className: "chart", tabIndex: 0, role: "img" });
  private plot: uPlot | undefined;
  private content: { options: ChartOptions; data: uPlot.AlignedData } | undefined;

  /** The horizontal axis counts, so its ticks are whole numbers. */
  constructor(
    private readonly labelY: (value: number) => string = rounded,
    private readonly labelX: (value: number) => string = rounded,
  ) {
    onRepaint(this.element, () => this.paint());
  }

  draw(label: string, options: ChartOptions, data: uPlot.AlignedData): void {
    this.element.ariaLabel = label;
    this.content = { options, data };
    this.paint();
  }

  private paint(): void {
    if (!this.content) {
      return;
    }
    const line = { stroke: themeValue("grid"), width: 1 };
    const axis: uPlot.Axis = {
      stroke: themeValue("vscode-foreground"),
      font: `11px ${themeValue("vscode-font-family")}`,
      grid: line,
      ticks: { ...line, size: 4 },
      values: (_, ticks) => ticks.map((tick) => this.labelX(tick)),
    };
    const wholeSteps = Array.from({ length: 33 }, (_, n) => ([1, 2, 5][n % 3] ?? 1) * 10 ** Math.floor(n / 3));
    const axes: uPlot.Axis[] = [
      { ...axis, size: 28, space: 80, incrs: wholeSteps },
      {
        ...axis,
        // A logarithmic axis would draw nine lines for each label.
        ...(this.content.options.scales?.y?.distr && { grid: { ...line, filter: decades }, ticks: { show: false } }),
        values: (_, ticks: (number | null)[]) => ticks.map((tick) => (tick === null ? "" : this.labelY(tick))),
        size: (_, labels: string[] | null) => 18 + 7 * Math.max(3, ...(labels ?? []).map((label) => label.length)),
      },
    ];
    const size = { width: this.element.clientWidth, height: this.element.clientHeight };
    this.plot?.destroy();
    this.plot = new uPlot(
      { ...this.content.options, ...size, axes, legend: { show: false }, padding: [10, 28, 0, 0] },
      this.content.data,
      this.element,
    );
  }
}

function decades(_: uPlot, ticks: number[]): (number | null)[] {
  return ticks.map((tick) => (tick.toExponential(0).startsWith("1") ? tick : null));
}

/** A hook that reports the index of the point under the pointer. */
export function onPoint(report: (index: number | undefined) => void): ((plot: uPlot) => void)[] {
  return [(plot) => report(plot.cursor.idx ?? undefined)];
}
