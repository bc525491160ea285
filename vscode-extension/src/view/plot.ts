import type uPlot from "uplot";
import type { PlotSeries } from "../protocol";
import { Chart, onPoint } from "./chart";
import { button, h, themeValue } from "./dom";
import { count, rounded } from "./format";
import { ask } from "./host";
import { OutputPanel } from "./outputPanel";
import type { ShownData } from "./shownData";

const FEWEST_SHOWN = 8;

/** Values against their index. Where a pixel covers many, it shows their whole range, so no spike is lost. */
export class PlotPanel extends OutputPanel {
  private start = 0;
  private end = 0;
  private readonly chart = new Chart();
  private readonly readout = h("span", { className: "readout" });
  private readonly key = h("span", { className: "key" }, "expected");

  constructor() {
    super();
    this.toolbar.append(
      button("−", "Zoom out", () => this.move(0, 2)),
      button("+", "Zoom in", () => this.move(0, 0.5)),
      button("Fit", "Show every element", () => this.move(0, Infinity)),
      this.lanePicker,
      this.key,
      this.readout,
    );
    this.body.append(this.chart.element);
    const keys: Record<string, [number, number]> = {
      ArrowLeft: [-0.25, 1],
      ArrowRight: [0.25, 1],
      "+": [0, 0.5],
      "=": [0, 0.5],
      "-": [0, 2],
      "0": [0, Infinity],
    };
    this.chart.element.onkeydown = (event) => {
      const movement = keys[event.key];
      if (movement && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        this.move(...movement);
      }
    };
    this.chart.element.ondblclick = () => this.move(0, Infinity);
  }

  /** Shifts by a share of what is shown, and widens by a factor. */
  private move(shift: number, factor: number): void {
    const span = this.end - this.start;
    this.centre(this.start + span * (0.5 + shift), span * factor);
  }

  private centre(middle: number, wanted: number): void {
    const length = this.output?.length ?? 0;
    const span = Math.min(length, Math.max(FEWEST_SHOWN, Math.round(wanted)));
    this.start = Math.max(0, Math.min(Math.round(middle - span / 2), length - span));
    this.end = this.start + span;
    this.moved();
  }

  protected copyViewFrom({ start, end }: this): void {
    this.start = start;
    this.end = end;
  }

  protected reset(output: ShownData): void {
    this.start = 0;
    this.end = output.length;
  }

  protected async load(output: ShownData): Promise<void> {
    const { start, end } = this;
    const points = Math.max(100, this.body.clientWidth);
    const series = await ask("clide.readSeries", {
      data: output.data,
      lane: Number(this.lane.value),
      start,
      count: end - start,
      points,
    });
    const {
      step,
      actual: { min, max },
    } = series;
    const line = (colour: string, dash?: number[]): uPlot.Series => ({
      stroke: () => themeValue(colour),
      width: 1.5,
      dash,
      points: { fill: () => themeValue(colour), size: 5 },
    });
    const expected = series.expected ? [series.expected.min, series.expected.max] : [];
    this.key.hidden = expected.length === 0;
    const describe = (point: number | undefined): void => {
      this.readout.textContent = point === undefined ? "Drag to zoom" : reading(series, start, end, point);
    };
    describe(undefined);
    this.chart.draw(
      `Line plot of elements ${start} to ${end - 1}`,
      {
        scales: { x: { time: false } },
        series: [{}, line("series"), line("series"), ...expected.map(() => line("expected", [4, 4]))],
        bands: [{ series: [2, 1], fill: () => themeValue("series") }],
        cursor: { y: false, drag: { setScale: false }, points: { size: 7 } },
        hooks: {
          setCursor: onPoint(describe),
          setSelect: [
            (plot) => {
              const from = plot.posToVal(plot.select.left, "x");
              const to = plot.posToVal(plot.select.left + plot.select.width, "x");
              if (plot.select.width > 4) {
                this.centre((from + to) / 2, to - from);
              }
            },
          ],
        },
      },
      [min.map((_, point) => start + point * step), min, max, ...expected],
    );
  }
}

function reading({ step, actual: { min, max } }: PlotSeries, start: number, end: number, point: number): string {
  const first = start + point * step;
  return step === 1
    ? `[${count(first)}] ${rounded(min[point] ?? "not finite")}`
    : `[${count(first)}–${count(Math.min(first + step, end) - 1)}] ${rounded(min[point])} to ${rounded(max[point])}`;
}
