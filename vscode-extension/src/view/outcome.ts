import type { Problem } from "../protocol";
import { inEditorWords } from "../wording";
import { button, fill, h, onChange, withCode } from "./dom";
import { figuresOf } from "./figures";
import { fileLink } from "./fileLink";
import type { RunSession } from "./state/session";
import { type Ending, isStale, type Notice, type RunState } from "./state/state";
import { verdictOf } from "./state/verdict";

/** The verdict, what went wrong, which files were written, and on request the figures. */
export class Outcome {
  private readonly status = h("span", { className: "status" });
  private readonly detail = h("span", { className: "detail" });
  private readonly stop: HTMLButtonElement;
  private readonly more = h("button", { className: "toggle", ariaExpanded: "false" }, "Details");
  private readonly title = h("h1");
  private readonly origin = h("span", { className: "origin" });
  private readonly figures = h("dl", { className: "figures" });
  private readonly problems = h("div", { className: "problems", role: "status", tabIndex: 0 });
  private readonly remarks = h("div", { role: "status" });
  readonly element: HTMLElement;

  /** @param next takes the focus from Stop when that goes */
  constructor(
    private readonly session: RunSession,
    private readonly next: HTMLElement,
  ) {
    this.stop = button("Stop", "Stop the run or the search", () => session.stop());
    this.more.onclick = () => {
      this.more.ariaExpanded = String(this.more.ariaExpanded === "false");
      this.show(session.state);
    };
    this.element = h(
      "section",
      { className: "outcome" },
      h("div", { className: "heading" }, this.title, this.origin),
      h(
        "div",
        { className: "headline" },
        h("div", { className: "verdict", role: "status" }, this.status, this.detail),
        this.stop,
        this.more,
      ),
      this.figures,
      this.problems,
      this.remarks,
    );
  }

  show(state: RunState): void {
    const { description, job, ending, notice } = state;
    const { tone, text, detail } = verdictOf(state);
    Object.assign(this.status, { className: `status ${tone}`, textContent: text });
    this.detail.textContent = this.detail.title = detail;
    if (!job && document.activeElement === this.stop) {
      this.next.focus();
    }
    this.stop.hidden = !job;
    this.title.textContent = this.title.title = description?.name ?? "";
    this.showOrigin(description?.runFile);
    this.showEnding(ending);
    this.showRemarks(notice, description?.fit?.message, description?.fit?.global !== undefined);
    this.more.hidden = job !== undefined || this.figures.childElementCount === 0;
    this.figures.hidden = this.more.ariaExpanded === "false" || this.figures.childElementCount === 0;
    for (const part of [this.figures, this.problems]) {
      part.classList.toggle("stale", isStale(ending, state));
    }
  }

  private readonly showOrigin = onChange((runFile: string | undefined) =>
    fill(this.origin, runFile && fileLink(runFile)),
  );

  private readonly showEnding = onChange((ending: Ending | undefined) => {
    const lines = ending ? problemsOf(ending) : [];
    fill(this.problems, ...lines.map(problemLine));
    this.problems.hidden = lines.length === 0;
    const run = ending?.kind === "ran" ? ending.report.runs[0] : undefined;
    const figures = run && (run.timing ?? run.sanitized) ? figuresOf(run, ending?.action === "sanitize") : [];
    fill(this.figures, ...figures.flatMap(([name, text]) => [h("dt", {}, name), h("dd", {}, ...withCode(text))]));
  });

  private readonly showRemarks = onChange((notice: Notice | undefined, misfit: string | undefined, canFit: boolean) => {
    const fit = h("button", { className: "link", onclick: () => this.session.fit() }, "Fit the sizes to it");
    fill(
      this.remarks,
      misfit && h("p", { className: "problem warning" }, `${misfit}. `, canFit && fit),
      notice &&
        h(
          "p",
          { className: notice.uri ? "problem" : "problem error" },
          ...withCode(notice.text),
          " ",
          notice.uri && fileLink(notice.uri),
        ),
    );
    this.remarks.hidden = !misfit && !notice;
  });
}

function problemsOf(ending: Ending): Problem[] {
  const hint = (message: string): Problem => ({ severity: "hint", message });
  switch (ending.kind) {
    case "stopped":
      return [];
    case "refused":
      return [{ severity: "error", message: ending.message }];
    case "tuned":
      return [...ending.report.problems, ...(ending.report.tunings[0]?.notes ?? []).map(hint)];
    case "ran": {
      const { notes = [], saved = [], sanitized } = ending.report.runs[0] ?? {};
      const unwatched = sanitized?.reason && sanitized.groups === 0 ? [`not watched: ${sanitized.reason}`] : [];
      const written = saved.map((file) => `wrote ${file.replace(/.*[\\/]/, "")}`);
      return [...ending.report.problems, ...[...written, ...unwatched, ...notes].map(hint)];
    }
  }
}

function problemLine({ severity, message, location }: Problem): HTMLElement {
  const link = location && fileLink(location.uri, location.range);
  const tone = severity === "error" || severity === "warning" ? severity : "muted";
  const [fault = "", ...advice] = inEditorWords(message).split("\n");
  const rest = h("div", { className: tone === "muted" ? "" : "advice" }, ...withCode(advice.join("\n")));
  return h("div", { className: `problem ${tone}` }, link, link && " ", ...withCode(fault), rest);
}
