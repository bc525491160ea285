import type { Overrides } from "../protocol";
import { button, h } from "./dom";
import { Form } from "./form";
import { ask, coalesced, listen } from "./host";
import { Outcome } from "./outcome";
import { Results } from "./results";
import "./view.css";

/** Rises when the view turns to another run, so that a late reply about the last one is dropped. */
let subject = 0;
let stopped = false;

const run = coalesced(runOnce, showFailure);
const describe = coalesced(describeOnce, showFailure);
const save = coalesced(saveOnce, showFailure);

const title = h("h1");
const live = h("input", { type: "checkbox", onchange: () => live.checked && run() });
const sanitize = h("input", { type: "checkbox", onchange: run });
const runButton = h("button", { className: "primary", onclick: run }, "Run");
const stopButton = button("Stop", "Stop the run", () => {
  stopped = true;
  void ask("stop", undefined);
});
const busy = h("div", { className: "busy", role: "progressbar", ariaLabel: "Running" });
const form = new Form(run);
const outcome = new Outcome();
const results = new Results();

function overrides(): Overrides {
  return { ...form.overrides(), sanitize: sanitize.checked };
}

async function describeOnce(): Promise<void> {
  const asked = subject;
  const description = await ask("describe", overrides());
  if (asked === subject) {
    title.textContent = description.name;
    form.show(description);
  }
}

async function runOnce(): Promise<void> {
  const asked = subject;
  stopped = false;
  setBusy(true);
  try {
    await describeOnce();
    const { runs, problems } = await ask("run", overrides());
    if (asked === subject) {
      outcome.show(runs[0], problems);
      results.show(runs[0]);
    }
  } finally {
    setBusy(false);
  }
}

async function saveOnce(): Promise<void> {
  await ask("save", overrides());
  form.forgetTyped();
  await describeOnce();
}

function setBusy(running: boolean): void {
  busy.hidden = !running;
  stopButton.ariaDisabled = String(!running);
}

function showFailure(message: string): void {
  if (stopped) {
    outcome.say("Stopped");
  } else {
    outcome.show(undefined, [{ severity: "error", message }]);
  }
  stopped = false;
  results.show(undefined);
}

const showDevices = coalesced(
  async () => form.showDevices(await ask("devices", undefined)),
  () => form.showDevices([]),
);

listen((message) => {
  if (message.event === "open") {
    if (message.changed) {
      subject++;
      // Live mode is the user's choice for one run only.
      live.checked = false;
      form.forgetTyped();
      results.clear();
      outcome.say("Building…");
    }
    sanitize.checked = message.sanitize;
    run();
  } else if (message.event === "deviceChanged") {
    showDevices();
  } else {
    (live.checked ? run : describe)();
  }
});

document.body.append(
  busy,
  h(
    "header",
    { className: "toolbar" },
    title,
    h("label", { title: "Run again after each edit that builds" }, live, "Live"),
    h("label", { title: "Run under Oclgrind, which finds overruns and races" }, sanitize, "Sanitize"),
    runButton,
    stopButton,
    button("Save", "Save the sizes and arguments to the run file", save),
  ),
  form.element,
  outcome.element,
  results.element,
);
showDevices();
void ask("ready", undefined);
