import * as vscode from "vscode";
import type { Commands, Overrides } from "./commands";
import { pickExport, pickInput } from "./dataDialogs";
import type { KernelDebugger } from "./debug/kernelDebugger";
import type { Action, FromView, Requests, ToView } from "./messages";
import { loadPage } from "./page";
import { ProfileColours } from "./profileColours";
import type { Range, RunTarget } from "./protocol";
import { toRange } from "./ranges";
import { runAtCursor } from "./runAtCursor";
import { RunDependencies } from "./runDependencies";
import { RunMemory } from "./runMemory";
import type { Server } from "./server";
import type { TestLaunch } from "./testExplorer";
import { isSameUri, openDocument } from "./uris";

type Handlers = {
  [Name in keyof Requests]: (
    argument: Parameters<Requests[Name]>[0],
  ) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>;
};

const VIEW_TYPE = "clide.run";
const OPTIONAL_ACTIONS = ["sanitize", "profile", "tune"] as const;

/** The panel beside the editor. It relays the page's requests to the server, for the one run that it shows. */
export class RunView implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private target: RunTarget = { uri: "" };
  /** The name under which the server has the last search. Saving a kernel's run gives the view another. */
  private searched = this.target;
  /** What to do once the page has loaded. A page that a reload of the window brings back launches nothing. */
  private awaited: Action | undefined;
  private running: vscode.CancellationTokenSource | undefined;
  private readonly memory: RunMemory;
  private readonly colours = new ProfileColours();
  private readonly dependencies = new RunDependencies((what) => this.post({ event: "changed", what }));
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly kernelDebugger: KernelDebugger,
  ) {
    this.memory = new RunMemory(context.workspaceState);
    const reconfigured = (): void => this.post({ event: "reconfigured" });
    let device: string | undefined;
    this.subscriptions = vscode.Disposable.from(
      this.colours,
      this.dependencies,
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => {
          this.restore(panel);
          return Promise.resolve();
        },
      }),
      server.onDidLaunch((launch) => this.postFor(launch.target, { event: "launched", launch })),
      server.onDidRank((ranking) => this.postFor(ranking.target, { event: "ranked", ranking })),
      server.onDidTune((report) => this.postFor(report.target, { event: "tuned", report })),
      server.onStatus((status) => {
        const now = status.device?.deviceId ?? device;
        if (now !== (device ?? now)) {
          this.post({ event: "changed", what: "device" });
        }
        device = now;
        reconfigured();
      }),
      server.onProgram(reconfigured),
      server.onDocument(reconfigured),
      server.onDidBuild(reconfigured),
      vscode.workspace.onDidChangeConfiguration(reconfigured),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.path.endsWith("/clide.toml")) {
          reconfigured();
        }
      }),
    );
  }

  /** A lens names its run. A key, the palette and the title bar mean the one at the cursor. */
  async open(
    wanted?: (RunTarget & Partial<Record<(typeof OPTIONAL_ACTIONS)[number], boolean>>) | vscode.Uri,
  ): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      throw new Error("Kernels run only in a trusted workspace.");
    }
    const named = wanted instanceof vscode.Uri ? undefined : wanted;
    const target = named ?? (await runAtCursor(this.server, "What to run"));
    if (!target) {
      return;
    }
    const action = OPTIONAL_ACTIONS.find((each) => named?.[each]) ?? "run";
    if (!this.shows(target)) {
      this.leave();
      this.turnTo(target);
      this.post({ event: "open", typed: this.memory.typed(target) });
    }
    this.awaited = action;
    if (this.panel) {
      this.panel.reveal(undefined, true);
      this.post({ event: "start", action });
    } else {
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Run", beside, { retainContextWhenHidden: true }));
    }
  }

  /** A test of the run that is shown replaces its outputs, so the view takes the test's. The next test waits for this. */
  async showTest({ target, sanitize, report }: TestLaunch): Promise<void> {
    this.postFor(target, { event: "testing" });
    const reply = await report.catch(() => undefined);
    if (!reply || !this.panel || !this.shows(target)) {
      return;
    }
    this.post({ event: "tested", action: sanitize ? "sanitize" : "run", report: reply });
    // The server keeps the outputs that were read last, and the view may not read before the next test starts.
    const [output] = Object.values(reply.runs[0]?.outputs ?? {});
    if (output) {
      await this.server.execute("clide.readValues", { data: output.data, start: 0, count: 1 }).catch(() => undefined);
    }
  }

  private restore(panel: vscode.WebviewPanel): void {
    const target = this.memory.target;
    if (this.panel || !target || !vscode.workspace.isTrusted) {
      panel.dispose();
    } else {
      this.target = target;
      this.adopt(panel);
    }
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const { webview } = panel;
    this.panel = panel;
    loadPage(webview, this.context, "view");
    webview.onDidReceiveMessage((message: FromView) => this.answer(message, webview));
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.leave();
    });
  }

  private leave(): void {
    this.running?.cancel();
    this.colours.show(undefined);
    this.dependencies.forget();
  }

  private turnTo({ uri, kernel, run }: RunTarget): void {
    this.target = { uri, kernel, run };
    this.memory.show(this.target);
  }

  private shows({ uri, kernel, run }: RunTarget): boolean {
    return isSameUri(uri, this.target.uri) && kernel === this.target.kernel && run === this.target.run;
  }

  /** Paths in the view's fields start here. */
  private folder(): vscode.Uri {
    const file = vscode.Uri.parse(this.target.uri);
    return file.scheme === "file"
      ? vscode.Uri.joinPath(file, "..")
      : (vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file("/"));
  }

  private async answer({ id, request, argument }: FromView, webview: vscode.Webview): Promise<void> {
    let reply: ToView;
    try {
      reply = { id, result: await this.handlers[request](argument as never) };
    } catch (error) {
      reply = { id, error: (error as Error).message };
    }
    if (webview === this.panel?.webview) {
      this.post(reply);
    }
  }

  private readonly handlers: Handlers = {
    "clide.readValues": (argument) => this.server.execute("clide.readValues", argument),
    "clide.readSeries": (argument) => this.server.execute("clide.readSeries", argument),
    "clide.readHistogram": (argument) => this.server.execute("clide.readHistogram", argument),
    "clide.readTile": (argument) => this.server.execute("clide.readTile", argument),
    ready: () => {
      this.post({ event: "open", typed: this.memory.typed(this.target) });
      if (this.awaited) {
        this.post({ event: "start", action: this.awaited });
      }
    },
    devices: async () => (await this.server.execute("clide.listDevices", {})).devices,
    describe: async (overrides) => {
      // A page that is running has had its start, and must not get it again if it is moved and loads anew.
      this.awaited = undefined;
      const target = this.target;
      const description = await this.server.execute("clide.describeRun", { ...overrides, ...target });
      if (this.panel && this.shows(target)) {
        this.panel.title = `Run: ${description.name}`;
        this.dependencies.follow(description);
      }
      return description;
    },
    run: async (overrides) => {
      const report = await this.launch("clide.runKernel", overrides);
      this.colours.show(this.panel && report.profiles?.[0]);
      return report;
    },
    tune: async (overrides) => {
      this.searched = this.target;
      await this.launch("clide.tuneRun", overrides);
    },
    stop: () => {
      this.running?.cancel();
    },
    apply: async (order) => {
      this.searched = await this.server.execute("clide.applyVariant", { ...this.searched, order });
      return this.follow(this.searched);
    },
    save: async (overrides) =>
      this.follow(await this.server.execute("clide.saveRun", { ...overrides, ...this.target })),
    remember: (typed) => this.memory.remember(this.target, typed),
    pickFile: () => pickInput(this.folder()),
    export: async ({ data, name, picture }) => {
      const uri = (await pickExport(this.folder(), name, picture))?.toString();
      if (uri) {
        await this.server.execute("clide.exportOutput", { data, uri });
      }
      return uri;
    },
    debug: async ({ overrides, element }) => {
      await this.kernelDebugger.start({ ...overrides, ...this.target, element });
    },
    reveal: ({ uri, range }) => reveal(uri, range, this.panel),
  };

  private launch<Name extends "clide.runKernel" | "clide.tuneRun">(
    command: Name,
    overrides: Overrides,
  ): Promise<ReturnType<Commands[Name]>> {
    this.running = new vscode.CancellationTokenSource();
    return this.server.execute(command, { ...overrides, ...this.target }, this.running.token, (message) =>
      this.post({ event: "progress", message }),
    );
  }

  /** Turns to a run that the server has just written. If its file is open, that was only in the buffer. */
  private async follow(written: RunTarget): Promise<string> {
    this.memory.remember(this.target, {});
    this.turnTo(written);
    await openDocument(written.uri)?.save();
    this.dependencies.checkAll();
    return written.uri;
  }

  private postFor(target: RunTarget, message: ToView): void {
    if (this.panel && this.shows(target)) {
      this.post(message);
    }
  }

  private post(message: ToView): void {
    void this.panel?.webview.postMessage(message);
  }

  /** The panel stays, for VS Code to bring back after a reload. */
  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** In whichever editor suits the file, which may be a picture. */
async function reveal(uri: string, range: Range | undefined, beside: vscode.WebviewPanel | undefined): Promise<void> {
  await vscode.commands.executeCommand("vscode.open", vscode.Uri.parse(uri), {
    viewColumn: beside?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One,
    selection: range && toRange(range),
  });
}
