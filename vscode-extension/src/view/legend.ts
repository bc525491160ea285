import { h } from "./dom";
import { rounded } from "./format";

/** A heat map's colours, between the values at their ends. */
export function colourScale(min: number, max: number, colours: string[]): (string | HTMLElement)[] {
  const ramp = h("span", { className: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${colours.join()})`;
  return [rounded(min), ramp, rounded(max)];
}
