// The run view's page in plain Chromium, at the size that it has beside the code in a 1366 × 700 window.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import type { FromView, Requests, ToView } from "../src/messages";
import type { RunReply, WrongLane } from "../src/protocol";
import { description, output, reply, variant } from "./replies";
import { launchChromium } from "./workbench";

const PAGE = "target/extension/dist/view";

let browser: Browser;
let page: Page;
let asked: FromView[];
let thrown: Error[];

const post = (message: ToView): Promise<void> => page.evaluate(`postMessage(${JSON.stringify(message)}, "*")`);
const last = (request: string): unknown => asked.findLast((each) => each.request === request)?.argument;

/** Each value is its own index. */
function indexes({ start, count, lines = 1, stride = 0 }: Parameters<Requests["clide.readValues"]>[0]): object {
  const rows = Array.from({ length: count * lines }, (_, at) => [
    String(start + Math.floor(at / count) * stride + (at % count)),
  ]);
  return { rows, mismatches: [] };
}

/** Loads the page and runs. With no report, the run never ends. */
async function open(report: RunReply | undefined, answers: Record<string, unknown> = {}): Promise<void> {
  page = await browser.newPage({ viewport: { width: 508, height: 600 } });
  [asked, thrown] = [[], []];
  page.on("pageerror", (error) => thrown.push(error));
  await page.exposeFunction("toExtension", async (message: FromView) => {
    asked.push(message);
    const { id, request, argument } = message;
    const known: Record<string, unknown> = { describe: description(), devices: [], run: report, ...answers };
    const result = request === "clide.readValues" ? indexes(argument as never) : known[request];
    if (result) {
      await post({ id, result }).catch(() => undefined);
    }
  });
  await page.evaluate("window.acquireVsCodeApi = () => ({ postMessage: toExtension })");
  await page.addStyleTag({ content: ":root { --vscode-font-size: 13px; --vscode-font-family: sans-serif }" });
  await page.addStyleTag({ path: `${PAGE}.css` });
  await page.addScriptTag({ path: `${PAGE}.js` });
  await post({ event: "open", typed: {} });
  await post({ event: "start", action: "run" });
}

describe("The run view's page", () => {
  before(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await page.close();
    assert.deepEqual(thrown, []);
  });
  after(() => browser.close());

  test("the stage of a run that goes on can be read", async () => {
    await open(undefined);
    await page.getByRole("button", { name: "Stop" }).waitFor();
    await post({ event: "progress", message: "k: running" });
    const stage = await page.getByText("the kernel is running").boundingBox();
    const room = await page.locator(".verdict").boundingBox();
    assert.ok(stage && room && stage.width > 100 && stage.x + stage.width <= room.x + room.width + 1);
  });

  test("a link to a mismatch opens its page of a grid that was not open before", async () => {
    const at = (lane: number): WrongLane => ({ lane, at: "", coordinates: [] });
    const expectation = {
      passed: false,
      mismatches: 2,
      tolerance: { abs: 0, rel: 0, ulp: 0 },
      first: at(1),
      worst: at(7045),
    };
    await open(reply({ outputs: { out: output({ length: 10_000, width: 100, expectation }) } }));
    await page.getByRole("button", { name: "worst mismatch (45, 70)" }).click();
    await page.locator(".chosen", { hasText: "7045" }).waitFor();
    await page.getByRole("columnheader", { name: "45", exact: true }).waitFor();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.locator(".chosen", { hasText: "7145" }).waitFor();
    assert.equal((last("debug") as { element: string }).element, "out[7145]");
  });

  test("a long failure and many arguments fit the window together", async () => {
    const problems = [{ severity: "error" as const, message: "wrong\n".repeat(10) }];
    const describe = description(Array.from({ length: 12 }, (_, at) => ({ name: `a${at}` })));
    await open(reply({ status: "failed" }, { problems }), { describe });
    await page.getByRole("cell", { name: "7", exact: true }).waitFor();
    const form = await page.locator(".form").boundingBox();
    assert.ok(form && form.y + form.height <= 600, JSON.stringify(form));
  });

  test("a histogram is drawn of values too large to tell apart", async () => {
    await open(reply(), { "clide.readHistogram": { start: 2 ** 64, width: 1, counts: [3, 5], nonFinite: 0 } });
    await page.getByRole("tab", { name: "Histogram" }).click();
    await page.locator(".chart canvas").waitFor();
  });

  test("the buffer that changed is shown, and not an input that lacks const", async () => {
    const source = output({ unchanged: 8, expectation: undefined });
    const inputs = { source: { ...source, picture: false } };
    await open(reply({ outputs: { source, blurred: output() } }, { inputs }));
    await page.getByRole("cell", { name: "7", exact: true }).waitFor();
    assert.deepEqual(await page.getByLabel("Output").locator("option").allTextContents(), [
      "blurred: int, 8",
      "input source: int, 8",
    ]);
  });

  test("a typed field is marked, outlasts a change of the run file, and can be reset", async () => {
    await open(reply());
    const by = page.getByLabel("by", { exact: true });
    await by.fill("5");
    await page.locator(".status", { hasText: "Out of date" }).waitFor();
    await post({ event: "changed", what: "runFile" });
    await page.locator(".field.typed", { has: by }).getByRole("button", { name: "Reset by" }).click();
    await page.locator(".status", { hasText: "Passed" }).waitFor();
    assert.deepEqual([await by.inputValue(), await page.locator(".typed").count()], ["2", 0]);
  });

  test("local memory is given by its length, and keeps its type", async () => {
    const describe = description([{ name: "tile", kind: "local", value: '{ length = "group", type = "float" }' }]);
    await open(reply(), { describe });
    const length = page.getByLabel("tile: length");
    await page.locator(".status", { hasText: "Passed" }).waitFor();
    assert.equal(await length.inputValue(), "group");
    await length.fill("2 * group");
    await page.locator(".status", { hasText: "Out of date" }).waitFor();
    await length.press("Enter");
    await page.locator(".status", { hasText: "Passed" }).waitFor();
    assert.deepEqual((last("run") as { args: object }).args, { tile: '{ length = "2 * group", type = "float" }' });
  });

  test("in Live a number runs while it is still being dragged", async () => {
    await open(reply());
    await page.getByLabel("Live").check();
    await page.getByLabel("Drag by").hover();
    await page.mouse.down();
    await page.locator(".typed").waitFor();
    await page.locator(".status", { hasText: "Passed" }).waitFor();
    assert.deepEqual((last("run") as { args: object }).args, { by: "5" });
  });

  test("a ranking has a column for each macro before its search ends", async () => {
    await open(reply());
    await page.getByRole("button", { name: "Tune" }).click();
    await page.getByRole("tab", { name: "Tuning" }).waitFor();
    const variants = [variant(2, { TILE: 8, PAD: 1 }, 1000), variant(1, { TILE: 4, PAD: 0 }, 3000)];
    await post({ event: "ranked", ranking: { target: { uri: "" }, tried: 2, size: 9, variants } });
    await page.getByRole("row", { name: "4 0 3 µs 3.00" }).waitFor();
    await page.getByRole("row", { name: "TILE PAD Time" }).waitFor();
  });
});
