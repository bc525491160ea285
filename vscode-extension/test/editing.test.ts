// What only real VS Code shows of editing: languages, the order of providers and of suggestions, and a reload.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, stepsOf, Workbench } from "./workbench";

/** Stands for a C++ extension, which cannot be installed offline: it finds fault with all C++, and renames outside strings. */
const CPP_TOOLS = `
const vscode = require("vscode");
exports.activate = () => {
  const problems = vscode.languages.createDiagnosticCollection();
  const check = ({ uri, languageId }) =>
    languageId === "cpp" && problems.set(uri, [new vscode.Diagnostic(new vscode.Range(0, 0, 0, 3), "says the C++ tool")]);
  vscode.workspace.textDocuments.forEach(check);
  vscode.workspace.onDidOpenTextDocument(check);
  vscode.workspace.onDidCloseTextDocument(({ uri }) => problems.delete(uri));
  vscode.languages.registerRenameProvider("cpp", {
    provideRenameEdits(document, position, name) {
      if (position.line > 0) return undefined;
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, document.getWordRangeAtPosition(position), name + "ByCpp");
      return edit;
    },
  });
};`;

const FILES = {
  "../extensions/test.cpp-1.0.0/main.js": CPP_TOOLS,
  "../extensions/test.cpp-1.0.0/package.json": JSON.stringify({
    publisher: "test",
    name: "cpp",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    main: "main.js",
    activationEvents: ["*"],
    capabilities: { untrustedWorkspaces: { supported: true } },
  }),
  "helpers.h": "float twice(float v) {\n    return 2*v;\n}\n",
  "user.cl": '#include "helpers.h"\nkernel void user(global float *y) {\n    y[0] = twice(GAIN);\n}\n',
  "host.cpp": 'int count;\nauto source = R"(\nkernel void hosted(global int *out) {\n    out[0] = 1;\n    \n}\n)";\n',
  "plain.py": "import os\n",
  "one/clide.toml": "[configurations.small]\n[configurations.large]\n",
  "one/first.cl": "kernel void first(void) {}\n",
  "two/clide.toml": "[configurations.fast]\n[configurations.large]\n",
  "two/second.cl": "kernel void second(void) {}\n",
};

declare const getComputedStyle: (element: unknown) => { color: string };

const code = new Workbench();
const step = stepsOf(code);
const line = (file: string, text: string | RegExp): Locator =>
  code.editor(file).locator(".view-line", { hasText: text });
const saved = (name: string): string => readFileSync(join(code.folder, name), "utf8");

async function rename(row: number, column: number, name: string): Promise<void> {
  await code.goTo(row, column);
  await code.page.keyboard.press("F2");
  await code.page.locator(".rename-box input").fill(name);
  await code.page.keyboard.press("Enter");
}

describe("Editing in VS Code", () => {
  before(() => code.start(FILES));
  after(() => code.stop());

  step("a header starts the server, leaves the C++ tool, and is renamed in and formatted", async () => {
    await code.open("helpers.h");
    await code.page.locator('.statusbar-item[id="status.editor.mode"]', { hasText: "OpenCL C" }).waitFor();
    await code.editor("helpers.h").locator(".squiggly-error").waitFor({ state: "detached" });
    await rename(1, 8, "doubled");
    await eventually(
      () => saved("user.cl"),
      (text) => text.includes("doubled(GAIN)"),
    );
    await code.command("Format Document");
    await line("helpers.h", /^\s{4}return\s2\s\*\sv;/).waitFor();
    await code.command("Go to Symbol in Editor");
    await code.pick("doubled");
    await code.command("File: Save All Files");
  });

  step("a missing macro leads to a new clide.toml", async () => {
    await code.open("user.cl");
    await code.editor("user.cl").locator(".squiggly-error").waitFor();
    await code.goTo(3, 21);
    await code.page.keyboard.press("Control+.");
    await code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "in clide.toml" }).waitFor();
    await code.page.keyboard.press("Enter");
    await line("clide.toml", /GAIN\s=\s1/).waitFor();
    await code.screenshot("missing-macro");
    await code.open("user.cl");
    await code.editor("user.cl").locator(".squiggly-error").waitFor({ state: "detached" });
  });

  step("a kernel in a string has colours, and completes as it is typed", async () => {
    await code.open("host.cpp");
    await eventually(
      () =>
        line("host.cpp", "hosted")
          .locator("span > span")
          .evaluateAll((spans) => new Set(spans.map((span) => getComputedStyle(span).color)).size),
      (colours) => colours >= 4,
    );
    await code.goTo(5, 5);
    await code.page.keyboard.type("ggi", { delay: 100 });
    await code.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "get_global_id" }).waitFor();
    await code.screenshot("embedded-kernel");
    await code.page.keyboard.press("Enter");
    await code.page.locator(".parameter-hints-widget", { hasText: "get_global_id" }).waitFor();
    await code.page.keyboard.type("0");
    await code.page.keyboard.press("End");
    await code.page.keyboard.type(";");
    await code.page.keyboard.press("Escape");
  });

  step("F2 is clide's in the string, and the C++ tool's outside it", async () => {
    await rename(4, 6, "result");
    await line("host.cpp", /\*result\)/).waitFor();
    await rename(1, 6, "total");
    await line("host.cpp", "totalByCpp").waitFor();
    await code.command("File: Save All Files");
  });

  step("each project has its own configuration", async () => {
    await code.open("first.cl");
    await code.statusItem("configuration").getByText("small").click();
    await code.pick("large");
    await code.statusItem("configuration").getByText("large").waitFor();
    await code.open("second.cl");
    await code.statusItem("configuration").getByText("fast").waitFor();
    await code.open("first.cl");
    await code.statusItem("configuration").getByText("large").waitFor();
    await code.command("View: Close All Editors");
    await Promise.all([code.page.waitForEvent("load"), code.command("Developer: Reload Window")]);
    await code.page.getByRole("treeitem", { name: "host.cpp" }).waitFor();
  });

  step("a kernel that is pasted into an unsaved host starts the server", async () => {
    await code.open("plain.py");
    await code.goTo(2, 1);
    assert.equal(await code.page.getByRole("tab", { name: "OpenCL" }).count(), 0);
    await code.page.keyboard.insertText("S = 'kernel void k(global int *y) { *y = nope; }'");
    await code.editor("plain.py").locator(".squiggly-error").waitFor();
    await code.command("File: Save All Files");
  });

  step("a configuration outlives a reload", async () => {
    await code.open("first.cl");
    await code.statusItem("configuration").getByText("large").waitFor();
  });

  step("a device that is chosen with no kernel open is shown", async () => {
    await code.trust();
    await code.command("View: Close All Editors");
    await code.page.getByRole("tab", { name: "OpenCL" }).click();
    await code.page.getByRole("treeitem", { name: /in use/ }).waitFor();
    await code.command("clide: Choose Device");
    await code.pick("simulator");
    await code
      .statusItem("device")
      .filter({ hasText: /simulator|builtin/i })
      .waitFor();
    await code.page.getByRole("treeitem", { name: /simulator, in use/ }).waitFor();
  });

  step("a second copy of the examples keeps the changes to the first", async () => {
    const copy = async (into = "", listed = "two"): Promise<void> => {
      await code.command("View: Close All Editors");
      await code.command("clide: Copy the Examples to a Folder");
      await code.page.locator(".quick-input-list .monaco-list-row", { hasText: ".." }).first().waitFor();
      await code.page.locator(".quick-input-box input").fill(`${code.folder}/${into}`);
      await code.page.locator(".quick-input-list .monaco-list-row", { hasText: listed }).waitFor();
      await code.page.getByRole("button", { name: "OK", exact: true }).click();
      await code.editor("mandelbrot.cl").waitFor();
    };
    await copy();
    writeFileSync(join(code.folder, "clide-examples/saxpy.cl"), "// Mine.\n");
    await copy();
    mkdirSync(join(code.folder, "clide-examples/mine"));
    await copy("clide-examples/", "mine");
    assert.equal(saved("clide-examples/saxpy.cl"), "// Mine.\n");
    assert.ok(!existsSync(join(code.folder, "clide-examples/clide-examples")));
  });
});
