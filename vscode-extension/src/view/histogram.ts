import uPlot from "uplot";
import { Chart, onPoint } from "./chart";
import { h, labelled, offer, themeValue } from "./dom";
import { count, rounded } from "./format";
import { ask } from "./host";
import { OutputPanel } from "./outputPanel";
import type { ShownData } from "./shownData";

export class HistogramPanel extends OutputPanel {
  private readonly chart = new Chart(rounded, (bin) => rounded(this.edge(bin)));
  /** The axis counts bins, since the edges of very large values may be too close for it to tell apart. */
  private edge = (bin: number): number => bin;
  private readonly bins = h("select", { onchange: () => this.moved() });
  private readonly readout = h("span", { className: "readout" });

  constructor() {
    super();
    offer(
      this.bins,
      ["16", "32", "64", "128", "256"].map((bins) => [bins, bins]),
      "64",
    );
    this.toolbar.append(labelled("Bins", this.bins), this.lanePicker, this.readout);
    this.body.append(this.chart.element);
  }

  protected reset(): void {
    this.readout.textContent = "";
  }

  protected copyViewFrom(other: this): void {
    this.bins.value = other.bins.value;
  }

  protected async load(output: ShownData): Promise<void> {
    const request = { data: output.data, lane: Number(this.lane.value), bins: Number(this.bins.value) };
    const { start, width, counts, nonFinite, origin } = await ask("clide.readHistogram", request);
    const edge = (this.edge = (bin: number): number => start + bin * width);
    const above = origin ? `above ${origin}` : "";
    const describe = (bin: number | undefined): void => {
      const omitted = nonFinite > 0 ? `${count(nonFinite)} not finite, left out` : above;
      this.readout.textContent =
        bin === undefined ? omitted : `${rounded(edge(bin))} to ${rounded(edge(bin + 1))}: ${count(counts[bin] ?? 0)}`;
    };
    describe(undefined);
    this.chart.draw(
      `Histogram from ${rounded(start)} to ${rounded(edge(counts.length))} ${above}`.trim(),
      {
        scales: {
          x: { time: false, range: [0, Math.max(1, counts.length)] },
          y: { range: [0, Math.max(1, ...counts) * 1.05] },
        },
        series: [
          {},
          {
            fill: () => themeValue("series"),
            width: 0,
            paths: uPlot.paths.bars?.({ size: [1], gap: this.body.clientWidth > 6 * counts.length ? 1 : 0 }),
            points: { show: false },
          },
        ],
        cursor: { y: false, drag: { x: false }, points: { show: false } },
        hooks: { setCursor: onPoint(describe) },
      },
      [counts.map((_, bin) => bin + 0.5), counts],
    );
  }
}
