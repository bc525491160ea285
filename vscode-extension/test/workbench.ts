import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { type Browser, chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

const ROOT = resolve("..");
const CODE_SERVER = join(ROOT, ".cache/tools/code-server/bin");
const PATIENCE_MS = Number(process.env.CLIDE_PATIENCE_MS ?? 120_000);

const IN_PANEL = '[src*="purpose=webviewView"]';
const RUN_VIEW = `iframe.webview:not(${IN_PANEL})`;

const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "json.schemaDownload.enable": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",

  // The theme then follows the colour scheme that the browser reports.
  "window.autoDetectColorScheme": true,
};

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
];

export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  return chromium.launch({ executablePath, args: OFFLINE });
}

/** Real VS Code in Chromium, with the packaged extension, on a copy of the examples. It starts untrusted. */
export class Workbench {
  private readonly home = mkdtempSync(join(tmpdir(), "clide-vscode-"));
  readonly folder = join(this.home, "my kernels");
  private server: ChildProcess | undefined;
  private browser: Browser | undefined;
  page!: Page;

  constructor(private readonly settings: object = {}) {}

  /** A name that starts with `../extensions/` installs a further extension. */
  async start(files: Record<string, string>): Promise<void> {
    cpSync(join(ROOT, "src/examples"), this.folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), text);
    }
    const address = await this.serve();
    this.browser = await launchChromium();
    this.page = await this.browser.newPage({ viewport: { width: 1360, height: 820 }, colorScheme: "dark" });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
    await this.page.getByRole("treeitem", { name: "saxpy.cl" }).waitFor();
  }

  private serve(): Promise<string> {
    mkdirSync(join(this.home, "data/User"), { recursive: true });
    writeFileSync(join(this.home, "data/User/settings.json"), JSON.stringify({ ...SETTINGS, ...this.settings }));
    const env = {
      ...process.env,
      PATH: `${CODE_SERVER}${delimiter}${process.env.PATH ?? ""}`,
      HOME: this.home,
      XDG_CONFIG_HOME: join(this.home, "config"),
      XDG_DATA_HOME: join(this.home, "share"),
      XDG_CACHE_HOME: join(ROOT, "target/test-cache"),
      EXTENSIONS_GALLERY: "{}",
      // Two devices to choose from.
      POCL_DEVICES: "pthread basic",
    };
    const flags = [
      "--disable-telemetry",
      "--disable-update-check",
      "--user-data-dir",
      "data",
      "--extensions-dir",
      "extensions",
    ];
    const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
    const vsix = process.env.CLIDE_VSIX ?? join(ROOT, `target/clide-${version}.vsix`);
    execFileSync("code-server", [...flags, "--install-extension", vsix], { env, cwd: this.home });
    const listen = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
    const server = spawn("code-server", [...flags, ...listen], {
      env,
      cwd: this.home,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.server = server;
    return new Promise((found, failed) => {
      let output = "";
      server.stdout.on("data", (chunk: Buffer) => {
        output += chunk.toString();
        const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(output);
        if (address) {
          found(address[0]);
        }
      });
      server.on("exit", () => failed(new Error(`code-server ended:\n${output}`)));
    });
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Chooses the row of the open quick pick that has this text. */
  async pick(text: string | RegExp): Promise<void> {
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first().click();
  }

  async command(title: string): Promise<void> {
    await this.quickOpen(`>${title}`);
    await this.pick(title);
  }

  async open(name: string): Promise<void> {
    await this.leaveView();
    await this.quickOpen(name);
    await this.pick(name);
    await this.editor(name).locator(".view-line").first().waitFor();
  }

  /**
   * A picker that closes gives the focus back, and the run view may take it after the file has opened. The file then
   * misses keys, and VS Code drops its request for the file's lenses.
   */
  private async leaveView(): Promise<void> {
    const groups = this.page.locator(".editor-group-container");
    if ((await this.page.locator(RUN_VIEW).count()) > 0 && (await groups.count()) > 1) {
      await groups.first().locator(".tab.active .label-name").click();
      await groups.first().locator(".monaco-editor.focused").waitFor();
    }
  }

  private async quickOpen(text: string): Promise<void> {
    // A click works wherever the focus is, even inside the run view.
    await this.page.locator(".command-center-center").click();
    await this.page.locator(".quick-input-box input").fill(text);
  }

  editor(name: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${name}"]`);
  }

  statusItem(id: string): Locator {
    return this.page.locator(`.statusbar-item[id="clide.clide.${id}"]`);
  }

  /** Puts the cursor at a line and column of the active editor, both from 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.quickOpen(`:${line}:${column}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: `line ${line}` }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  async clickLens(name: string, title: string): Promise<void> {
    await this.editor(name).locator(".codelens-decoration a", { hasText: title }).first().click();
  }

  get view(): FrameLocator {
    return this.page.frameLocator(`${RUN_VIEW}.ready`).frameLocator("#active-frame");
  }

  /** The webview in the panel. */
  get panelView(): FrameLocator {
    return this.page.frameLocator(`iframe.webview.ready${IN_PANEL}`).frameLocator("#active-frame");
  }

  /** Waits until the server has started again, with a device. */
  async trust(): Promise<void> {
    const device = this.statusItem("device");
    await device.getByText("Untrusted workspace").click();
    await this.page.getByRole("button", { name: "Trust", exact: true }).click();
    await device.filter({ hasText: /pthread|basic|cpu/ }).waitFor();
    // A click beside the page about trust closes it.
    await this.page.locator(".monaco-modal-editor-block").click({ position: { x: 5, y: 400 } });
    await this.command("Notifications: Clear All Notifications");
  }

  adapters(): string[] {
    return this.processes("clide.jar dap");
  }

  servers(): string[] {
    return this.processes("clide.jar lsp");
  }

  /** The processes that load a driver. */
  workers(): string[] {
    return this.processes("dev.clide.worker");
  }

  /** The ids of this installation's processes whose command line has this text. */
  private processes(text: string): string[] {
    return execFileSync("ps", ["-e", "-ww", "-o", "pid=,args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(this.home) && line.includes(text))
      .map((line) => String(parseInt(line)));
  }

  /** Keeps a picture of the window as it was when a test failed. */
  async recordFailure(name: string, error: unknown): Promise<never> {
    await this.page.screenshot({ path: join("target/failures", `${name}.png`) });
    await this.page.keyboard.press("Escape");
    throw error;
  }

  /** With CLIDE_SCREENSHOTS set to a folder, saves the window there in each kind of theme. */
  async screenshot(name: string): Promise<void> {
    const folder = process.env.CLIDE_SCREENSHOTS;
    if (!folder) {
      return;
    }
    for (const theme of ["light", "contrast", "dark"] as const) {
      await this.page.emulateMedia({
        colorScheme: theme === "light" ? "light" : "dark",
        forcedColors: theme === "contrast" ? "active" : "none",
      });
      await this.page
        .locator(`.monaco-workbench.${{ light: "vs", contrast: "hc-black", dark: "vs-dark" }[theme]}`)
        .waitFor();
      await this.page.waitForTimeout(1000);
      await this.page.screenshot({ path: join(folder, `${name}-${theme}.png`) });
    }
  }
}

/** Each step starts where the last one ended, so after a failure the rest would only wait in vain. */
export function stepsOf(code: Workbench): (name: string, body: () => Promise<void>) => void {
  let failed: string | undefined;
  return (name, body) =>
    void test(name, async () => {
      assert.equal(failed, undefined, "an earlier step failed");
      await body().catch((error: unknown) => code.recordFailure((failed = name), error));
    });
}

/** Asks again until the answer passes. */
export async function eventually<T>(ask: () => Promise<T> | T, passes: (answer: T) => boolean): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const answer = await ask();
    if (passes(answer)) {
      return answer;
    }
    if (Date.now() > deadline) {
      throw new Error(`still ${JSON.stringify(answer).slice(0, 500)}`);
    }
    await new Promise((resume) => setTimeout(resume, 250));
  }
}
