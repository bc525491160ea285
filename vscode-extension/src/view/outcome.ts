import type { Problem, Run } from "../protocol";
import { fill, h } from "./dom";
import { count, duration } from "./format";
import { ask } from "./host";
import { fact } from "./results";

const STATUS: Record<Run["status"], string> = {
  passed: "Passed",
  failed: "Failed",
  crashed: "Crashed",
  "timed-out": "Timed out",
  skipped: "Skipped",
};

/** How a run ended, how long it took, and what went wrong. */
export class Outcome {
  readonly element = h("section", { className: "outcome", role: "status" });

  say(text: string): void {
    fill(this.element, h("span", { className: "muted" }, text));
  }

  show(run: Run | undefined, problems: Problem[]): void {
    const lines = [...problems, ...(run?.notes ?? []).map((message) => ({ severity: "hint", message }))];
    const timing = run?.timing;
    const expects = Object.values(run?.outputs ?? {}).some((output) => output.expectation);
    // Without an expectation nothing was checked, so nothing has passed.
    const status = !run ? "Not run" : run.status === "passed" && !expects ? "Ran" : STATUS[run.status];
    const times = timing?.samples
      ? [
          fact(`median of ${count(timing.samples)}`, duration(timing.medianNs)),
          fact("best", duration(timing.minNs)),
          fact("transfers", duration(timing.uploadNs + timing.downloadNs)),
        ]
      : [];
    fill(
      this.element,
      h(
        "div",
        { className: "toolbar facts" },
        h("span", { className: `status ${run?.status ?? ""}` }, status),
        ...times,
      ),
      lines.length > 0 && h("div", { className: "problems" }, ...lines.map(problemLine)),
    );
  }
}

function problemLine({ severity, message, location }: Problem): HTMLElement {
  const name = decodeURIComponent(location?.uri.split("/").at(-1) ?? "");
  const link =
    location &&
    h(
      "button",
      { className: "link", onclick: () => void ask("reveal", location) },
      `${name}:${location.range.start.line + 1}`,
    );
  return h("p", { className: severity === "error" ? "problem error" : "problem muted" }, link, link && " ", message);
}
