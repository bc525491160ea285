import { MODEL_NOTE, percent, perRequest } from "../profileFigures";
import type { ProfileAdvice, ProfiledLine, RunProfile } from "../protocol";
import { h, tableHead, withCode } from "./dom";
import { fileLink } from "./fileLink";
import { count } from "./format";
import "./profile.css";

type Place = Pick<ProfiledLine, "file" | "line">;
type Link = (place: Place) => HTMLElement | string;

const MOST_SHOWN = 200;
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** The verdict, the advice, and the lines with the costliest first. */
export function profileTable(profile: RunProfile): HTMLElement {
  const link: Link = (place) => placeLink(place, profile);
  const { verdict, advice, model, groups, totalGroups, lines } = profile;
  const extent =
    groups < totalGroups ? `Scaled from a sample of ${count(groups)} of ${count(totalGroups)} work-groups. ` : "";
  return h(
    "div",
    { className: "profile body scrolls", tabIndex: 0 },
    h(
      "p",
      {},
      h("strong", {}, "Verdict: "),
      verdict?.message ?? "none, since it takes a passed run that a real device has timed",
    ),
    h("p", {}, h("strong", {}, `Advice for a ${model.toUpperCase()}: `), advice.length === 0 && "none"),
    advice.length > 0 && h("ol", {}, ...advice.map((piece) => adviceItem(piece, link))),
    linesTable(profile, link),
    lines.length > MOST_SHOWN &&
      h("p", { className: "muted" }, `The ${MOST_SHOWN} costliest of ${count(lines.length)} lines`),
    h("p", { className: "muted" }, extent + MODEL_NOTE),
  );
}

function adviceItem(piece: ProfileAdvice, link: Link): HTMLElement {
  const [finding = "", remedy = ""] = piece.message.split("\n");
  return h(
    "li",
    {},
    link(piece),
    " ",
    ...withCode(`${finding} (about ${percent(piece.gain)} of the cost)`),
    h("div", { className: "muted" }, ...withCode(remedy)),
  );
}

function linesTable(profile: RunProfile, link: Link): HTMLElement {
  const columns: Record<string, (line: ProfiledLine) => string> = {
    Executions: (line) => COMPACT.format(line.executions),
    Operations: (line) => COMPACT.format(line.operations),
    Active: (line) => percent(line.activeShare),
    Sectors: (line) => perRequest(line.globalLoads, line.globalStores),
    Passes: (line) => (profile.model === "gpu" ? perRequest(line.localLoads, line.localStores) : ""),
  };
  const shown = Object.entries(columns).filter(([, cell]) => profile.lines.some(cell));
  const rows = [...profile.lines]
    .sort((one, other) => other.costShare - one.costShare)
    .slice(0, MOST_SHOWN)
    .map((line) => {
      const cost = h("td", { className: "cost" }, percent(line.costShare));
      cost.style.setProperty("--share", `${100 * line.costShare}%`);
      const cells = shown.map(([, cell]) => h("td", {}, cell(line)));
      return h("tr", { title: line.text }, h("th", { scope: "row" }, link(line)), cost, ...cells);
    });
  const head = tableHead(["Line", "Cost", ...shown.map(([heading]) => heading)]);
  head.title = "Sectors of global memory and passes through local memory are those of an average request";
  return h("table", { className: "listing" }, head, h("tbody", {}, ...rows));
}

/** What a `-D` defines is in no file. */
function placeLink({ file, line }: Place, { uris }: RunProfile): HTMLElement | string {
  const uri = uris[file];
  const start = { line: line - 1, character: 0 };
  return uri ? fileLink(uri, { start, end: start }) : file;
}
