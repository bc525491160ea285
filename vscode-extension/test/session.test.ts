// The run view's state, with no page. The test plays the extension, and moves the clock.
import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, mock, test } from "node:test";
import type { Ask, Dependency } from "../src/messages";
import type { TuneReply } from "../src/protocol";
import { GRACE_MS, RunSession, TYPING_PAUSE_MS } from "../src/view/state/session";
import { isStale } from "../src/view/state/state";
import { verdictOf } from "../src/view/state/verdict";
import { description, output, reply, variant } from "./replies";

interface Call {
  request: string;
  argument: unknown;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

let session: RunSession;
let pending: Call[];
let described = description();
let remembered: unknown;

const settle = (): Promise<void> => new Promise((resume) => setImmediate(resume));
const verdict = (): string => Object.values(verdictOf(session.state)).join(" | ");
const outputsAreStale = (): boolean => isStale(session.state.products, session.state);

const ask = (request: string, argument: unknown): Promise<unknown> => {
  if (request === "stop") {
    pending.shift()?.reject(new Error("cancelled"));
  }
  remembered = request === "remember" ? argument : remembered;
  return ["run", "tune", "save", "apply"].includes(request)
    ? new Promise((resolve, reject) => pending.push({ request, argument, resolve, reject }))
    : Promise.resolve({ describe: described, devices: [] }[request]);
};

async function pass(milliseconds: number): Promise<void> {
  await settle();
  mock.timers.tick(milliseconds);
  await settle();
}

/** Answers the oldest request, and returns its argument. */
async function answer(request: string, result: unknown): Promise<unknown> {
  await settle();
  const call = pending.shift();
  assert.equal(call?.request, request);
  call.resolve(result);
  await settle();
  return call.argument;
}

function change(what: Dependency): void {
  session.handle({ event: "changed", what });
}

async function search(): Promise<void> {
  const variants = [variant(1, { TILE: 8 }, 5)];
  session.start("tune");
  await settle();
  const report = { tunings: [{ variants, best: variants[0], size: 1, ending: "complete" }] };
  session.handle({ event: "tuned", report: report as TuneReply });
  await answer("tune", undefined);
}

describe("The run view's state", () => {
  beforeEach(async () => {
    mock.timers.enable({ apis: ["setTimeout"] });
    pending = [];
    described = description();
    session = new RunSession(ask as Ask, () => undefined);
    session.handle({ event: "open", typed: {} });
    session.start("run");
    await answer("run", reply());
    assert.equal(verdict(), "good | Passed | ");
  });
  afterEach(() => mock.timers.reset());

  for (const [what, words] of [
    ["source", "the source"],
    ["runFile", "the run file"],
    ["data", "a data file"],
    ["settings", "a build setting"],
    ["device", "the device"],
  ] as const) {
    test(`a result is stale the moment that ${words} changes, and nothing runs unasked`, async () => {
      change(what);
      assert.equal(verdict(), `stale | Out of date | ${words} has changed`);
      assert.ok(outputsAreStale());
      await pass(TYPING_PAUSE_MS);
      assert.deepEqual(pending, []);
    });
  }

  test("a result is stale while a typed value differs from its own", () => {
    session.type({ "args.by": "3" });
    assert.equal(verdict(), "stale | Out of date | an argument has changed");
    session.type({ "args.by": "" });
    assert.equal(verdict(), "good | Passed | ");
  });

  test("a result arrives stale if its source was edited while it ran", async () => {
    session.start("run");
    await settle();
    change("source");
    await answer("run", reply());
    assert.match(verdict(), /^stale/);
  });

  test("in Live, a source that does not build says so above the old outputs, which are stale", async () => {
    session.setLive(true);
    await answer("run", reply());
    change("source");
    await pass(TYPING_PAUSE_MS);
    assert.match(verdict(), /^busy \| Running/);
    const builds = [{ file: "k.cl", status: "failed" as const, log: "", buildNs: 1 }];
    await answer("run", reply({ status: "failed", outputs: {} }, { builds }));
    assert.equal(verdict(), "bad | Does not build | ");
    assert.ok(session.state.products?.outputs.out && outputsAreStale());
  });

  test("in Live, an endless run gives way to its mending, however soon that comes", async () => {
    session.setLive(true);
    await pass(100);
    change("runFile");
    await pass(TYPING_PAUSE_MS);
    assert.equal(pending.length, 1);
    await pass(GRACE_MS);
    await answer("run", reply());
    assert.equal(verdict(), "good | Passed | ");
  });

  test("Stop also drops the run that was waiting", async () => {
    session.start("run");
    await settle();
    session.start("run");
    session.stop();
    await pass(GRACE_MS);
    assert.equal(verdict(), "idle | Stopped | ");
    assert.deepEqual(pending, []);
  });

  test("a reply about the last run is not shown for the next", async () => {
    session.start("run");
    await settle();
    session.handle({ event: "open", typed: { "args.by": "5" } });
    session.start("run");
    await answer("run", reply());
    assert.equal(session.state.products, undefined);
    assert.deepEqual(((await answer("run", reply())) as { args: unknown }).args, { by: "5" });
  });

  test("a correct kernel that is sanitized says what looked", async () => {
    session.start("sanitize");
    await answer("run", reply({ sanitized: { groups: 2, totalGroups: 2 } }));
    assert.equal(verdict(), "good | No faults found | by clide's simulator");
  });

  test("of several devices, one that fails gives the verdict", async () => {
    session.chooseDevice("all");
    await answer("run", reply({}, { runs: [...reply().runs, ...reply({ status: "crashed", device: "a GPU" }).runs] }));
    assert.equal(verdict(), "bad | Crashed | on a GPU");
  });

  test("a test's outputs are shown, as stale if they lack the typed values", () => {
    session.handle({ event: "testing" });
    session.handle({
      event: "tested",
      action: "run",
      report: reply({ outputs: { out: output({ data: "output-2" }) } }),
    });
    assert.equal(session.state.products?.outputs.out?.data, "output-2");
    assert.ok(!outputsAreStale());
    session.type({ "args.by": "3" });
    session.handle({ event: "testing" });
    session.handle({ event: "tested", action: "run", report: reply() });
    assert.ok(outputsAreStale());
  });

  test("saving keeps a result current, and keeps what was typed meanwhile", async () => {
    session.type({ "args.by": "3" });
    session.again();
    await answer("run", reply());
    void session.save();
    change("runFile");
    await answer("save", "file:///k.run.toml");
    assert.equal(verdict(), "good | Passed | ");
    assert.deepEqual(remembered, {});

    void session.save();
    session.type({ global: "16" });
    await answer("save", "file:///k.run.toml");
    assert.deepEqual(remembered, { global: "16" });
    assert.match(verdict(), /^stale/);
  });

  test("saving does not make a stale result current, and a refusal loses nothing", async () => {
    session.type({ "args.by": "3" });
    void session.save();
    pending.shift()?.reject(new Error("it is read-only"));
    await settle();
    assert.deepEqual([session.state.notice?.text, remembered], ["Not saved: it is read-only", { "args.by": "3" }]);
    void session.save();
    change("runFile");
    await answer("save", "file:///k.run.toml");
    assert.match(verdict(), /^stale/);
  });

  test("applying a variant marks it, and drops only the typed values that were saved with it", async () => {
    session.type({ global: "16" });
    await search();
    session.type({ "args.by": "3" });
    void session.apply(1);
    await answer("apply", "file:///k.run.toml");
    assert.equal(session.state.search?.applied, 1);
    assert.deepEqual(remembered, { "args.by": "3" });
  });

  test("a ranking grows during its search, which an edit in Live does not end", async () => {
    session.setLive(true);
    await answer("run", reply());
    session.start("tune");
    await settle();
    const ranking = { target: { uri: "" }, tried: 1, size: 9, variants: [variant(1, { TILE: 8 }, 5)] };
    session.handle({ event: "ranked", ranking });
    change("source");
    await pass(GRACE_MS);
    assert.equal(pending[0]?.request, "tune");
    assert.equal(session.state.search?.variants.length, 1);
    assert.ok(isStale(session.state.search, session.state));
  });

  test("the sizes follow a picture that is chosen", async () => {
    const fit = { message: "", global: "[30, 20]", numbers: { width: 30 }, sizes: { out: [30, 20], row: [30] } };
    described = description(
      [
        { name: "width" },
        { name: "out", kind: "buffer", value: "{ length = 8, fill = 1 }" },
        { name: "row", kind: "buffer", value: '{ length = "width" }' },
      ],
      {
        fit,
      },
    );
    await session.useFile({ "args.in": '{ file = "a.png" }' });
    assert.deepEqual(remembered, {
      "args.in": '{ file = "a.png" }',
      "args.width": "30",
      "args.out": "{ size = [30, 20], fill = 1 }",
      global: "[30, 20]",
    });
  });
});
