import { randomUUID } from "node:crypto";
import { basename, resolve } from "node:path";
import * as vscode from "vscode";
import type { Overrides } from "../commands";
import { commandLine } from "../launcher";
import { showError } from "../notifications";
import { withoutLinks } from "../plainText";
import type { Server } from "../server";
import { isSameUri } from "../uris";
import { type Launch, launchAtCursor } from "./launchAtCursor";
import { DEBUG_TYPE } from "./requests";

/** A run, and with `element`, as in `out[37]`, the store in it to open on. */
export type DebugRequest = Launch & Overrides & { element?: string };

const UNTRUSTED = "Kernels are debugged only in a trusted workspace.";
const AT_CURSOR = { type: DEBUG_TYPE, request: "launch", name: "Debug the kernel at the cursor" };

/** Starts `clide dap` on a run, which it builds as the editor's Run would. */
export class KernelDebugger implements vscode.DebugConfigurationProvider, vscode.Disposable {
  /** VS Code would obey a `${command:...}` in a run's name or arguments, so they wait here until it has substituted. */
  private readonly waiting = new Map<unknown, DebugRequest>();
  private last: Launch | undefined;
  private readonly sessions = new Set<vscode.DebugSession>();
  private starting: Promise<unknown> = Promise.resolve();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, this),
      vscode.debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
        createDebugAdapterDescriptor: () => this.adapter(),
      }),
      vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
        createDebugAdapterTracker: () => ({ onDidSendMessage: fitNotification }),
      }),
      vscode.debug.onDidStartDebugSession((session) => session.type === DEBUG_TYPE && this.sessions.add(session)),
      vscode.debug.onDidTerminateDebugSession((session) => this.sessions.delete(session)),
    );
  }

  /** Without a request, as from the palette or the title bar, it is the run at the cursor. */
  async start(request?: DebugRequest | vscode.Uri): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      throw new Error(UNTRUSTED);
    }
    const wanted = request && !(request instanceof vscode.Uri) ? request : await launchAtCursor(this.server, this.last);
    if (wanted) {
      // One after the other, or a double click would leave two sessions.
      const started = this.starting.then(() => this.replaceSessions(wanted));
      this.starting = started.catch(() => undefined);
      await started;
    }
  }

  private async replaceSessions(wanted: DebugRequest): Promise<void> {
    await Promise.all([...this.sessions].map((session) => vscode.debug.stopDebugging(session)));
    const ticket = randomUUID();
    this.waiting.set(ticket, wanted);
    try {
      const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(wanted.uri));
      await vscode.debug.startDebugging(folder, { ...AT_CURSOR, ticket }, { suppressSaveBeforeStart: true });
    } finally {
      this.waiting.delete(ticket);
    }
  }

  provideDebugConfigurations(): vscode.DebugConfiguration[] {
    return [AT_CURSOR];
  }

  /** With no launch.json, the configuration is empty. */
  resolveDebugConfiguration(_: unknown, given: Partial<vscode.DebugConfiguration>): vscode.DebugConfiguration {
    return { ...AT_CURSOR, ...given };
  }

  async resolveDebugConfigurationWithSubstitutedVariables(
    folder: vscode.WorkspaceFolder | undefined,
    { ticket, file, ...given }: vscode.DebugConfiguration,
  ): Promise<vscode.DebugConfiguration | undefined> {
    try {
      const named = typeof file === "string" ? { ...given, uri: fileUri(file, folder).toString() } : undefined;
      const wanted = this.waiting.get(ticket) ?? named ?? (await launchAtCursor(this.server, this.last));
      return wanted && (await this.complete(wanted, given));
    } catch (error) {
      showError((error as Error).message);
      return undefined;
    }
  }

  /** @param given what launch.json says, which goes over the rest */
  private async complete(wanted: DebugRequest, given: vscode.DebugConfiguration): Promise<vscode.DebugConfiguration> {
    const { uri, ...launch } = wanted;
    const { scheme, fsPath: file } = vscode.Uri.parse(uri);
    if (scheme !== "file") {
      throw new Error("This kernel is in no file yet. Save it, and then debug it.");
    }
    const { sources, ...build } = await this.server.execute("clide.describeDebugging", wanted);
    this.last = { uri, kernel: wanted.kernel, run: wanted.run, step: wanted.step };
    const stopOnEntry = !launch.element && !("element" in given) && !hasBreakpointIn(sources);
    const name = given.name === AT_CURSOR.name ? (wanted.run ?? wanted.kernel ?? basename(file)) : given.name;
    return { stopOnEntry, ...launch, ...build, ...given, name, file };
  }

  private adapter(): vscode.DebugAdapterExecutable {
    if (!vscode.workspace.isTrusted) {
      throw new Error(UNTRUSTED);
    }
    const { command, args, env } = commandLine(this.context, ["dap"]);
    return new vscode.DebugAdapterExecutable(command, args, { env });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** VS Code shows important output as a notification, on one line. */
function fitNotification({ event, body }: { event?: string; body?: { category?: string; output: string } }): void {
  if (event === "output" && body?.category === "important") {
    body.output = withoutLinks(body.output.trim().replaceAll("\n", "; "));
  }
}

function fileUri(file: string, folder: vscode.WorkspaceFolder | undefined): vscode.Uri {
  return vscode.Uri.file(resolve(folder?.uri.fsPath ?? "", file));
}

function hasBreakpointIn(sources: string[]): boolean {
  return vscode.debug.breakpoints.some(
    (breakpoint) =>
      breakpoint instanceof vscode.SourceBreakpoint &&
      breakpoint.enabled &&
      sources.some((source) => isSameUri(breakpoint.location.uri.toString(), source)),
  );
}
