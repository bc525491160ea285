import { elementOf, firstMismatch } from "../mismatch";
import type { KeptOutput } from "../protocol";
import { h } from "./dom";
import { count, rounded } from "./format";
import type { DebugElement } from "./outputPanel";
import { placeOf, type ShownData } from "./shownData";

/** Links to the first and the worst element that is not as expected, and to the debugger. */
export function mismatchLinks(shown: ShownData, goTo: (index: number) => void, debug: DebugElement): HTMLElement[] {
  const { output } = shown;
  const element = output && firstMismatch(shown.name, output);
  if (!output?.expectation || !element) {
    return [];
  }
  const { first, worst } = output.expectation;
  const links = Object.entries(worst?.lane === first?.lane ? { first } : { first, worst }).map(([name, wrong]) => {
    const index = wrong ? elementOf(wrong, output) : 0;
    return h("button", { className: "link", onclick: () => goTo(index) }, `${name} mismatch ${placeOf(shown, index)}`);
  });
  const title = `Open the debugger on the store that last wrote ${element}`;
  return [...links, h("button", { className: "link", title, onclick: () => debug(element) }, "debug the first")];
}

/** What may be amiss with an output, and with `statistics` its range and mean. */
export function outputFacts(output: KeptOutput, statistics: boolean): HTMLElement[] {
  const { min, max, mean, nans, unchanged, unwritten, unwrittenRegion, lanes, length } = output;
  const share = (part: number, whole: number): string => (part === whole ? "all" : `${count(part)} of ${count(whole)}`);
  const facts = Object.entries(statistics ? { min, max, mean } : {}).flatMap(([name, value]) =>
    value == null ? [] : [fact(name, rounded(value))],
  );
  if (nans > 0) {
    facts.push(fact("NaN", count(nans)));
  }
  if (unwritten) {
    facts.push(
      fact("not written", share(unwritten, length), `Elements that no work-item wrote: ${unwrittenRegion?.text ?? ""}`),
    );
  } else if (unchanged === lanes || (statistics && unchanged > 0 && unwritten === undefined)) {
    facts.push(fact("unchanged", share(unchanged, lanes), "Values that are what they were before the launch"));
  }
  return facts;
}

function fact(name: string, value: string, title = ""): HTMLElement {
  return h("span", { title }, h("span", { className: "muted" }, name), value);
}
