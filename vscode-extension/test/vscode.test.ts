// One sitting in real VS Code, in the order in which a new user meets things.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, stepsOf, Workbench } from "./workbench";

// It passes `by` with the wrong size, and then with the right one.
const APP = `#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
static const char *source = "kernel void hop(global int *out, int by) { out[get_global_id(0)] = by; }";
int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, 0);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, 0);
    cl_context context = clCreateContext(0, 1, &device, 0, 0, 0);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, 0);
    cl_program program = clCreateProgramWithSource(context, 1, &source, 0, 0);
    clBuildProgram(program, 1, &device, "", 0, 0);
    cl_kernel hop = clCreateKernel(program, "hop", 0);
    cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, 16, 0, 0);
    clSetKernelArg(hop, 0, sizeof out, &out);
    clSetKernelArg(hop, 1, 8, &(long){3});
    clSetKernelArg(hop, 1, 4, &(int){3});
    clEnqueueNDRangeKernel(queue, hop, 1, 0, &(size_t){4}, 0, 0, 0, 0);
    return clFinish(queue);
}
`;

const FILES = {
  "typo.cl": "kernel void typo(global float *out, float2 point) {\n    out[0] = piont.x;\n    out[1] = point\n}\n",
  // Only a compiler knows its own intrinsics.
  "intrinsic.cl": "kernel void intrinsic(global int *out) {\n    out[0] = __builtin_popcount(1, 2);\n}\n",
  "ramp.cl":
    "kernel void ramp(global int *out, int slope) {\n    int i = get_global_id(0);\n    out[i] = slope * i;\n}\n",
  "wave.cl":
    "kernel void wave(global float *out) {\n    int i = get_global_id(0);\n" +
    "    out[i] = sin(i % 4096 / 200.0f) * cos(i / 4096 / 300.0f);\n}\n",
  "wave.run.toml": "[[run]]\nglobal = [16_777_216]\nargs.out = { size = [4096, 4096] }\n",
  "wrong.cl":
    "kernel void wrong(global int *out) {\n    int i = get_global_id(0);\n    out[i] = i == 5 ? 9 : i;\n" +
    '    if (i == 0) printf("<b id=injected>bold</b>\\n");\n}\n',
  "wrong.run.toml": '[[run]]\nglobal = [8]\n\n[run.args]\nout = { length = 8, expect = { formula = "i" } }\n',
  "spill.cl": "kernel void spill(global int *out, int by) {\n    out[get_global_id(0) + by] = 1;\n}\n",
  "spill.run.toml": "[[run]]\nglobal = [4]\nargs = { out = { length = 4 }, by = 1 }\n",
  // The variant that does no work is the fastest, and wrong.
  "sum.cl":
    "#ifndef ROUNDS\n#define ROUNDS 900\n#endif\n\nkernel void sum(global float *out) {\n    float x = get_global_id(0);\n" +
    "    for (int i = 0; i < ROUNDS; i++) x = sqrt(x * x);\n    out[get_global_id(0)] = ROUNDS ? x : -1;\n}\n",
  "sum.run.toml":
    "[[run]]\nglobal = [256]\n" +
    'args.out = { length = 256, expect = { formula = "i" }, tolerance = { rel = 1e-3 } }\n' +
    "tune.define.ROUNDS = [900, 0, 1, 300]\n",
  "spin.cl": "kernel void spin(volatile global int *go) {\n    while (*go) {}\n}\n",
  "spin.run.toml": "[[run]]\nglobal = [1]\nargs.go = [1]\n",
  "lift.cl":
    "kernel void lift(global const uchar *in, global uchar *out, int width) {\n" +
    "    int i = get_global_id(1) * width + get_global_id(0);\n    out[i] = in[i] + 1;\n}\n",
  "lift.run.toml":
    "[[run]]\nglobal = [16, 16]\nargs = { in = { size = [16, 16] }, out = { size = [16, 16] }, width = 16 }\n",
  "host.py": 'SOURCE = """\n__kernel void hosted(__global int *out) { out[0] = nowhere; }\n"""\n',
  "app.c": APP,
  "clide.toml": "[configurations.single]\n\n[configurations.wide]\ndefine = { WIDE = 1 }\n",
};

const code = new Workbench();
const step = stepsOf(code);

const problem = (text: string | RegExp): Locator =>
  code.page.locator(".markers-panel .monaco-list-row", { hasText: text });
const outcome = (text: string): Locator => code.view.locator(".status", { hasText: text });
const tab = (name: string): Promise<void> => code.view.getByRole("tab", { name }).click();
const cell = (index: number): Locator =>
  code.view
    .locator("tbody tr", { has: code.view.getByRole("rowheader", { name: String(index), exact: true }) })
    .locator("td");

async function enter(label: string, text: string): Promise<void> {
  await code.view.getByLabel(label, { exact: true }).fill(text);
  await code.view.getByLabel(label, { exact: true }).press("Enter");
}

async function run(file: string, name: string): Promise<void> {
  await code.open(file);
  await code.clickLens(file, "Run");
  await code.view.getByRole("heading", { name }).waitFor();
}

interface Canvas {
  width: number;
  height: number;
  getContext(kind: "2d"): { getImageData(...area: number[]): { data: Uint8ClampedArray } };
}

/** The red, green, blue and alpha that are painted in the middle of the image. */
function middlePixel(): Promise<string> {
  return code.view.locator("canvas.picture").evaluate((canvas: Canvas) =>
    canvas
      .getContext("2d")
      .getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
      .data.join(),
  );
}

describe("VS Code", () => {
  before(() => code.start(FILES));
  after(() => code.stop());

  step("an untrusted workspace gets the front end, and no driver", async () => {
    await code.open("typo.cl");
    await code.editor("typo.cl").locator(".squiggly-error").first().waitFor();
    await code.statusItem("device").getByText("Untrusted workspace").waitFor();
    await code.clickLens("typo.cl", "Run");
    await code.page.locator(".notification-toast", { hasText: "only in a trusted workspace" }).waitFor();
    assert.deepEqual(code.workers(), []);
    await code.page.locator(".command-center-center").click();
    await code.page.locator(".quick-input-box input").fill(">clide: ");
    const commands = code.page.locator(".quick-input-list .monaco-list-row");
    await commands.filter({ hasText: "Restart Server" }).waitFor();
    assert.equal(await commands.filter({ hasText: "Capture" }).count(), 0);
    await code.page.keyboard.press("Escape");

    await code.trust();
    assert.notDeepEqual(code.workers(), []);
  });

  step("a swizzle is completed", async () => {
    await code.open("typo.cl");
    await code.goTo(3, 19);
    await code.page.keyboard.type(".");
    const offered = code.page.locator(".suggest-widget .monaco-list-row .label-name");
    await offered.getByText("y", { exact: true }).waitFor();
    assert.ok(!(await offered.allInnerTexts()).includes("z"));
    await code.screenshot("completion");
    await offered.getByText("y", { exact: true }).click();
    await code.editor("typo.cl").locator(".view-line", { hasText: "point.y" }).waitFor();
    await code.command("File: Revert File");
  });

  step("the driver's error is shown, and its log opens", async () => {
    await code.open("intrinsic.cl");
    await code.command("View: Focus Problems");
    await problem(/too many arguments.*driver.*Ln 2/).waitFor();
    await code.screenshot("problems");
    await code.command("clide: Show Build Log");
    await code.page
      .locator(".view-line", { hasText: /error:.*too.many.arguments/ })
      .first()
      .waitFor();
  });

  step("a kernel in a host's file is checked", async () => {
    await code.open("host.py");
    await problem("nowhere").waitFor();
    await code.command("View: Close All Editors");
  });

  step("the check task reports files that are not open", async () => {
    await problem("piont").waitFor({ state: "detached" });
    await code.command("Tasks: Run Build Task");
    await code.pick("clide: check");
    await code.page.locator(".terminal-outer-container").first().waitFor();
    await code.command("View: Focus Problems");
    await problem(/piont.*Ln 2, Col 14/).waitFor();
    await code.command("View: Toggle Panel Visibility");
  });

  step("a device and a configuration are picked", async () => {
    await code.open("ramp.cl");
    for (const name of [/basic|minimal/, /pthread|cpu-(?!minimal)/]) {
      await code.statusItem("device").click();
      await code.page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().waitFor();
      await code.screenshot("device-picker");
      await code.pick(name);
      await code.statusItem("device").filter({ hasText: name }).waitFor();
    }
    await code.statusItem("configuration").click();
    await code.pick("wide");
    await code.statusItem("configuration").getByText("wide").waitFor();
  });

  step("the tree has each device's properties", async () => {
    await code.command("View: Show OpenCL");
    await code.page.getByRole("treeitem").filter({ hasText: "in use" }).click();
    await code.page.getByRole("treeitem", { name: "Memory", exact: true }).click();
    await code.page
      .getByRole("treeitem")
      .filter({ hasText: /Global memory.*[GM]iB/ })
      .first()
      .waitFor();
    await code.screenshot("devices");

    await code.command("View: Toggle Primary Side Bar Visibility");
  });

  step("a kernel runs with no set-up, and again with another argument", async () => {
    await run("ramp.cl", "ramp");
    await outcome("Ran").waitFor();
    await code.view.locator(".field.assumed").first().waitFor();
    const slope = Number(await code.view.getByLabel("slope", { exact: true }).inputValue());
    assert.equal(await cell(3).innerText(), String(3 * slope));
    await enter("slope", "1009");
    await cell(3).getByText("3027").waitFor();
    await code.screenshot("table");

    await enter("slope", "1.5");
    await code.view.locator(".problem.error", { hasText: "1.5" }).waitFor();
    await code.screenshot("bad-argument");
    assert.equal(await code.view.getByLabel("Global size", { exact: true }).inputValue(), "[1024]");
    await enter("slope", "7");
    await cell(3).getByText("21").waitFor();
  });

  step("the form is saved to a run file, which is checked as it is typed", async () => {
    await code.view.getByRole("button", { name: "Save to run file" }).click();
    const file = join(code.folder, "ramp.run.toml");
    await eventually(
      () => (existsSync(file) ? readFileSync(file, "utf8") : ""),
      (text) => text.includes("slope = 7\n"),
    );
    await code.view.getByRole("button", { name: "ramp.run.toml" }).first().waitFor();
    await enter("slope", "8");
    await code.view.getByRole("button", { name: "Save to run file" }).click();
    await eventually(
      () => readFileSync(file, "utf8"),
      (text) => text.includes("slope = 8\n") && !text.includes("slope = 7"),
    );
    await code.view.getByRole("button", { name: "ramp.run.toml" }).first().click();
    await code.editor("ramp.run.toml").locator(".codelens-decoration").first().waitFor();
    await code.goTo(5, 1);
    await code.page.keyboard.type("round");
    await code.page.locator(".suggest-widget .monaco-list-row", { hasText: "round_up" }).waitFor();
    await code.editor("ramp.run.toml").locator(".squiggly-error").first().waitFor();
    await code.command("File: Revert File");
  });

  step("in live mode an edit changes the image", async () => {
    await code.command("View: Close All Editors");
    await run("mandelbrot.run.toml", "picture");
    await code.view.getByLabel("Live").check();
    await code.open("mandelbrot.cl");
    await eventually(middlePixel, (pixel) => pixel === "0,0,0,255");
    await code.view.locator("canvas.picture").hover();
    await code.view.locator(".readout", { hasText: /x \d+, y \d+: 0, 0, 0, 255/ }).waitFor();
    await code.screenshot("image");

    // The centre moves from -0.6, which is in the set and so black, to -2.6.
    await code.goTo(3, 26);
    await code.page.keyboard.press("Delete");
    await code.page.keyboard.type("2");
    await eventually(middlePixel, (pixel) => /^\d+,[1-9]\d*,[1-9]\d*,255$/.test(pixel));

    await code.page.keyboard.type("@");
    await outcome("Does not build").waitFor();
    await code.view.locator(".stale-mark").waitFor();
    await code.screenshot("does-not-build");
    await code.view.getByLabel("Live").uncheck();
    await code.open("mandelbrot.cl");
    await code.command("File: Revert File");
    await outcome("Out of date").waitFor();
  });

  step("a picture is chosen, the sizes follow it, and the output is exported", async () => {
    writeFileSync(join(code.folder, "photo.pgm"), `P5 30 20 255\n${"d".repeat(600)}`);
    await run("lift.run.toml", "lift");
    await code.view.getByLabel("in: contents").selectOption("File");
    await code.view.getByRole("button", { name: "Browse" }).click();
    await code.pick("photo.pgm");
    await code.view.getByText("in (input)").waitFor();
    await outcome("Ran").waitFor();
    await code.screenshot("photo");
    await code.view.getByRole("button", { name: "Export" }).click();
    const path = code.page.locator(".quick-input-box input");
    await eventually(
      () => path.inputValue(),
      (text) => text.endsWith("out.png"),
    );
    await path.fill(join(code.folder, "lifted.csv"));
    await code.page.keyboard.press("Enter");
    await code.view.getByRole("button", { name: "lifted.csv" }).waitFor();
    const row = Array(30).fill(101).join();
    assert.deepEqual(readFileSync(join(code.folder, "lifted.csv"), "utf8").trim().split("\n"), Array(20).fill(row));

    writeFileSync(join(code.folder, "photo.pgm"), `P5 20 20 255\n${"d".repeat(400)}`);
    await code.view.getByText("a data file has changed").waitFor();
    await code.view.getByText("photo.pgm is 20 × 20, but the launch is 30 × 20").waitFor();
  });

  step("16 million elements are paged, plotted and mapped", async () => {
    await run("wave.run.toml", "wave");
    await code.view.locator(".ramp").waitFor();
    await code.screenshot("heat-map");
    await tab("Plot");
    await code.view.getByRole("img", { name: "Line plot of elements 0 to 16777215" }).waitFor();
    for (let zooms = 0; zooms < 11; zooms++) {
      await code.view.getByRole("img", { name: "Line plot" }).press("+");
    }
    await code.view.getByRole("img", { name: "Line plot of elements 8384512 to 8392703" }).waitFor();
    await code.screenshot("plot");
    await tab("Histogram");
    await code.view.getByRole("img", { name: /Histogram from -(1|0\.99)/ }).waitFor();
    await code.screenshot("histogram");
    await tab("Table");
    await enter("Go to", "4095, 4095");
    const last = Number(await code.view.getByTitle("out(4095, 4095)").innerText());
    assert.ok(Math.abs(last - Math.sin(4095 / 200) * Math.cos(4095 / 300)) < 1e-4, String(last));
  });

  step("a mismatch is marked, and printed markup stays text", async () => {
    await run("wrong.run.toml", "wrong");
    await outcome("Failed").waitFor();
    assert.match(await code.view.locator("td.mismatch").innerText(), /9\s*expected 5/);
    await code.screenshot("mismatch");
    await tab("printf");
    await code.view.getByText("<b id=injected>bold</b>").waitFor();
    assert.equal(await code.view.locator("#injected").count(), 0);
    await code.screenshot("printf");
  });

  step("a pipeline has a timeline", async () => {
    await run("heat.run.toml", "a sine wave cools");
    await outcome("Passed").waitFor();
    await tab("Timeline");
    await code.view.getByRole("rowheader", { name: "remember" }).waitFor();
    await code.screenshot("timeline");
  });

  step("an endless run is started, stopped and mended from the keyboard", async () => {
    await code.open("spin.run.toml");
    await code.page.keyboard.press("Control+Alt+Enter");
    await code.view.getByText("the kernel is running").waitFor();
    await code.view.getByRole("button", { name: "Stop" }).press("Enter");
    await code.view.getByText("Stopped").waitFor();
    await enter("go", "[0]");
    await outcome("Ran").waitFor();
    await code.view.getByRole("tab", { name: "Table" }).press("ArrowRight");
    await code.view.getByRole("img", { name: "Line plot" }).waitFor();
  });

  step("a run is watched, and marks the line that overruns", async () => {
    await code.open("spill.cl");
    await code.clickLens("spill.cl", 'Run "spill"');
    await code.view.locator(".problem.error", { hasText: "the kernel wrote past the end of" }).waitFor();
    await code.view.getByRole("button", { name: "spill.cl:2" }).waitFor();
    await code.view.getByRole("button", { name: "Details" }).click();
    await code.view.getByText("The simulator followed every work-group").waitFor();
    await code.view.getByRole("button", { name: "Details" }).click();
    await code.editor("spill.cl").locator(".squiggly-error").first().waitFor();
    await code.view.getByRole("button", { name: "Sanitize" }).press("Space");
    await code.view.getByText("the kernel wrote past the end of").waitFor({ state: "detached" });
    await code.view.getByRole("button", { name: "spill.cl:2" }).waitFor();
    await code.screenshot("sanitize");
  });

  step("tuning plots the variants, and the best is applied", async () => {
    await code.open("sum.run.toml");
    await code.clickLens("sum.run.toml", "Tune");
    await outcome("Tuned").waitFor();
    await code.view.getByRole("img", { name: "The times of 4 variants" }).waitFor();
    await code.view.getByRole("row", { name: "0 wrong" }).waitFor();
    await code.screenshot("tuning");
    const best = await code.view.getByRole("cell").first().innerText();
    await code.view.getByRole("button", { name: "Apply the best" }).click();
    await eventually(
      () => readFileSync(join(code.folder, "sum.run.toml"), "utf8"),
      (text) => text.slice(text.indexOf("[[run]]")).includes(`define = { ROUNDS = ${best} }`),
    );
    await outcome("Passed").waitFor();
    await code.view.getByRole("row", { name: new RegExp(`^${best} .*applied`) }).waitFor();
  });

  step("devices are compared", async () => {
    await code.view.getByLabel("Device", { exact: true }).selectOption("all");
    await code.view.getByRole("cell", { name: "out is the same" }).first().waitFor();
    await code.screenshot("comparison");
    await code.view.getByLabel("Device", { exact: true }).selectOption("");
  });

  step("a test of the open run shows its outputs in the view", async () => {
    await run("wrong.run.toml", "wrong");
    await outcome("Failed").waitFor();
    await code.open("wrong.run.toml");
    await code.goTo(2, 11);
    await code.page.keyboard.type(" ");
    await code.view.getByText("the run file has changed").waitFor();
    await code.command("Test: Run Tests in Current File");
    await outcome("Failed").waitFor();
    await tab("Plot");
    await code.view.getByRole("img", { name: "Line plot of elements 0 to 7" }).waitFor();
  });

  step("typed values outlive a visit to another run and a reload, which launches nothing", async () => {
    await run("spin.run.toml", "spin");
    await outcome("Ran").waitFor();
    await code.page.reload();
    await outcome("Not run yet").waitFor();
    assert.equal(await code.view.getByLabel("go", { exact: true }).inputValue(), "[0]");
    await code.view.getByRole("button", { name: "Run", exact: true }).click();
    await outcome("Ran").waitFor();
    assert.equal(await code.page.locator(".editor-group-container").count(), 2);
  });

  step("run files are tests, with failures at their lines", async () => {
    await code.command("View: Close All Editors");
    await code.command("Testing: Focus on Test Explorer View");
    for (const [file, state] of [
      ["reduce.run.toml", "Passed"],
      ["wrong.run.toml", "Failed"],
    ] as const) {
      const row = code.page.locator(".test-explorer .monaco-list-row", { hasText: file });
      await row.hover();
      await row.getByRole("button", { name: "Run Test", exact: true }).click();
      await code.page.locator(`.test-explorer .monaco-list-row[aria-label*="${file} (${state})"]`).waitFor();
    }
    await code.open("wrong.run.toml");
    const line = code.editor("wrong.run.toml").locator(".view-line", { hasText: "expect" });
    const message = code.page.locator(".test-error-content-widget", { hasText: "not as expected" });
    await eventually(
      async () => ((await message.boundingBox())?.y ?? NaN) - ((await line.boundingBox())?.y ?? NaN),
      (distance) => Math.abs(distance) < 8,
    );
    await code.screenshot("tests");
  });

  step("a host is captured, with its mistake as a problem and its launch as a test", async () => {
    await code.open("app.c");
    await code.command("clide: Capture a Host Program");
    const box = code.page.getByPlaceholder("./app --size 64");
    // The shell's variable has the name of one of VS Code's.
    await box.fill(`file='my app'; gcc -g app.c -o "\${file}" -lOpenCL && './my app'`);
    await box.press("Enter");
    await code.page.locator('.test-explorer .monaco-list-row[aria-level="2"]', { hasText: "hop" }).waitFor();
    await code.editor("app.c").locator(".squiggly-error").first().waitFor();
    await code.command("View: Focus Problems");
    await problem("and the host passed 8").waitFor();
    await code.screenshot("capture");
    await code.command("View: Toggle Panel Visibility");
  });

  step("the server restarts, and the walkthrough opens", async () => {
    await code.open("intrinsic.cl");
    const before = code.servers();
    await code.command("clide: Restart Server");
    await eventually(
      () => code.servers(),
      (now) => now.length === 1 && now[0] !== before[0],
    );
    await code.editor("intrinsic.cl").locator(".squiggly-error").first().waitFor();
    await code.command("Welcome: Open Walkthrough");
    await code.pick("OpenCL kernels");
    await code.page.getByText("Keep the run as a test").first().waitFor();
    await code.screenshot("walkthrough");
  });
});
