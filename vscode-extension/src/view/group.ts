// The page of the work-group view.
import type { FromGroupView, GroupValues, ToGroupView } from "../groupMessages";
import { fill, h, offer } from "./dom";
import { type GroupLook, groupGrid, groupLegend } from "./groupGrid";
import "./view.css";
import "./group.css";

const vscode = acquireVsCodeApi<GroupLook>();
const send = (message: FromGroupView): void => vscode.postMessage(message);

let shown: GroupValues | undefined;

const expression = h("input", {
  className: "expression",
  ariaLabel: "Expression",
  placeholder: "An expression, such as sum or in[i] * 2",
  spellcheck: false,
  onchange: () => send({ request: "evaluate", expression: expression.value }),
});
const look = h("select", { ariaLabel: "Show as", onchange: draw });
const legend = h("span", { className: "legend" });
const readout = h("span", { className: "readout" });
const body = h("div", { className: "body scrolls" });

function draw(): void {
  const chosen = vscode.setState(look.value as GroupLook);
  if (!shown) {
    return;
  }
  const where = `${shown.type} in group ${shown.group.join(", ")}`;
  const hadFocus = body.contains(document.activeElement);
  const grid = groupGrid(shown, chosen, {
    select: ({ workItem }) => send({ request: "select", workItem }),
    point: (label) => (readout.textContent = label ?? where),
  });
  readout.textContent = where;
  fill(legend, ...groupLegend(shown, chosen));
  fill(body, grid);
  const current = grid.querySelector<HTMLElement>(".chosen");
  current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) {
    current?.focus();
  }
}

window.addEventListener("message", ({ data }: MessageEvent<ToGroupView>) => {
  if (data.event === "expression") {
    expression.value = data.expression;
  } else if (data.event === "values") {
    shown = data.values;
    draw();
  } else {
    shown = undefined;
    fill(legend);
    fill(readout);
    fill(body, h("p", { className: data.isError ? "problem error" : "muted", role: "status" }, data.text));
  }
});

const looks: [GroupLook, string][] = [
  ["heat", "Heat map"],
  ["table", "Table"],
];
offer(look, looks, vscode.getState() ?? "heat");
document.body.append(h("div", { className: "toolbar" }, expression, look, legend, readout), body);
send({ request: "ready" });
