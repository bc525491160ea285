import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  InlineValueRequest,
  State,
  WorkDoneProgress,
} from "vscode-languageclient/node";
import { Client } from "./client";
import { commandLine } from "./launcher";
import type { Commands } from "./commands";
import { withoutLinks } from "./plainText";
import type {
  DidBuild,
  DidLaunch,
  DidRank,
  DocumentStatus,
  EmbeddedCode,
  InactiveRegions,
  ShownProgram,
  Status,
  TuneReply,
} from "./protocol";
import { canonicalUri } from "./uris";

/** The language server, started when first needed. Its events outlive a restart. */
export class Server {
  private readonly output = vscode.window.createOutputChannel("clide", { log: true });
  private readonly started = new vscode.EventEmitter<void>();
  private readonly status = new vscode.EventEmitter<Status>();
  private readonly program = new vscode.EventEmitter<ShownProgram>();
  private readonly document = new vscode.EventEmitter<DocumentStatus>();
  private readonly embedded = new vscode.EventEmitter<EmbeddedCode>();
  private readonly deviceChanged = new vscode.EventEmitter<void>();
  private readonly built = new vscode.EventEmitter<DidBuild>();
  private readonly inactive = new vscode.EventEmitter<InactiveRegions>();
  private readonly launched = new vscode.EventEmitter<DidLaunch>();
  private readonly ranked = new vscode.EventEmitter<DidRank>();
  private readonly tuned = new vscode.EventEmitter<TuneReply>();
  private client: Promise<Client | undefined> | undefined;

  readonly onDidStart = this.started.event;
  readonly onStatus = this.status.event;
  readonly onProgram = this.program.event;
  readonly onDocument = this.document.event;
  readonly onEmbeddedCode = this.embedded.event;
  readonly onDidChangeDevice = this.deviceChanged.event;
  readonly onDidBuild = this.built.event;
  readonly onDidLaunch = this.launched.event;
  readonly onDidRank = this.ranked.event;
  readonly onDidTune = this.tuned.event;
  readonly onInactiveRegions = this.inactive.event;

  constructor(private readonly context: vscode.ExtensionContext) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  start(): Promise<Client | undefined> {
    return (this.client ??= this.connect());
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    // A server that does not answer is killed, which is all that was wanted.
    await (await stopping)?.dispose().catch(() => undefined);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async restartIfStarted(): Promise<void> {
    if (this.client) {
      await this.restart();
    }
  }

  /** The server then asks for each workspace folder's settings. */
  async announceSettings(): Promise<void> {
    await (await this.client)?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  /** With `onProgress`, the caller shows the progress in place of the status bar. */
  async execute<Name extends keyof Commands>(
    command: Name,
    argument: Parameters<Commands[Name]>[0],
    token?: vscode.CancellationToken,
    onProgress?: (message: string) => void,
  ): Promise<ReturnType<Commands[Name]>> {
    const client = await this.start();
    if (!client) {
      throw new Error("clide is not running; its output channel says why.");
    }
    const workDoneToken = onProgress && randomUUID();
    const listening =
      workDoneToken &&
      client.onProgress(WorkDoneProgress.type, workDoneToken, ({ kind, message }) => {
        if (kind !== "end" && message) {
          onProgress(message);
        }
      });
    try {
      const params = { command, arguments: [argument], workDoneToken };
      return (await client.sendRequest(ExecuteCommandRequest.type, params, token)) as ReturnType<Commands[Name]>;
    } finally {
      listening?.dispose();
    }
  }

  async inlineValues(
    document: vscode.TextDocument,
    range: vscode.Range,
    context: vscode.InlineValueContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.InlineValue[] | undefined> {
    const client = await this.start();
    if (!client) {
      return undefined;
    }
    const { code2ProtocolConverter: to, protocol2CodeConverter: from } = client;
    const params = {
      textDocument: to.asTextDocumentIdentifier(document),
      range: to.asRange(range),
      context: to.asInlineValueContext(context),
    };
    return from.asInlineValues(await client.sendRequest(InlineValueRequest.type, params, token), token);
  }

  private async connect(): Promise<Client | undefined> {
    const client = new Client(this.executable("lsp"), this.output);
    let deviceId: string | undefined;
    client.onNotification("clide/status", (status: Status) => {
      this.status.fire(status);
      if (status.device?.deviceId !== deviceId) {
        deviceId = status.device?.deviceId;
        this.deviceChanged.fire();
      }
    });
    client.onNotification("clide/program", (shown: ShownProgram) => this.program.fire(withCanonicalUri(shown)));
    client.onNotification("clide/document", (status: DocumentStatus) => this.document.fire(withCanonicalUri(status)));
    client.onNotification("clide/embeddedCode", (code: EmbeddedCode) => this.embedded.fire(withCanonicalUri(code)));
    client.onNotification("clide/didBuild", (build: DidBuild) => this.built.fire(build));
    client.onNotification("clide/didLaunch", (launch: DidLaunch) => this.launched.fire(launch));
    client.onNotification("clide/didRank", (ranking: DidRank) => this.ranked.fire(ranking));
    client.onNotification("clide/didTune", (report: TuneReply) => this.tuned.fire(report));
    client.onNotification("clide/inactiveRegions", (regions: InactiveRegions) =>
      this.inactive.fire(withCanonicalUri(regions)),
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        this.started.fire();
      }
    });
    try {
      await client.start();
      return client;
    } catch {
      void this.explainFailure();
      return undefined;
    }
  }

  private executable(argument: string): { command: string; args: string[]; options: SpawnOptions } {
    const { command, args, env } = commandLine(this.context, [argument]);
    // Windows runs a .cmd file only through its shell.
    const shell = command.endsWith(".cmd");
    const cwd = vscode.workspace.isTrusted ? undefined : homedir();
    return {
      command: shell ? `"${command}"` : command,
      args,
      options: { cwd, shell, env: { ...process.env, ...env } },
    };
  }

  /** The launcher knows what is missing, so ask it. */
  private async explainFailure(): Promise<void> {
    const { command, args, options } = this.executable("--version");
    const reason = await new Promise<string>((resolve) => {
      execFile(command, args, options, (error, _, stderr) => resolve(stderr || (error?.message ?? "")));
    });
    this.output.error(reason);
    const message = reason.replace(/^clide: error: /, "").replace(/\n\s+/, "; ") || "clide stopped while starting.";
    const choice = await vscode.window.showErrorMessage(withoutLinks(message), "Open Settings", "Show Output");
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "clide.javaHome");
    } else if (choice) {
      this.output.show();
    }
  }
}

function withCanonicalUri<Params extends { uri: string }>(params: Params): Params {
  return { ...params, uri: canonicalUri(params.uri) };
}

interface SpawnOptions {
  cwd: string | undefined;
  shell: boolean;
  env: NodeJS.ProcessEnv;
}
