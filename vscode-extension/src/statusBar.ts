import * as vscode from "vscode";
import { concernsClide } from "./client";
import { platformLabel, typeLabel } from "./deviceLabels";
import { withoutIcons } from "./plainText";
import type { DocumentStatus, ShownProgram, Status } from "./protocol";
import type { Server } from "./server";

/** The key in the workspace's state of the configuration that was picked for each project's file. */
const PICKED = "configurations";

/** Shows the device, and the configuration and the program of the active file. */
export class StatusBar implements vscode.Disposable {
  private readonly device = vscode.window.createStatusBarItem("device", vscode.StatusBarAlignment.Right, 102);
  private readonly configuration = vscode.window.createStatusBarItem(
    "configuration",
    vscode.StatusBarAlignment.Right,
    101,
  );
  private readonly program = vscode.window.createStatusBarItem("program", vscode.StatusBarAlignment.Right, 100.5);
  private readonly subscriptions: vscode.Disposable[] = [this.device, this.configuration, this.program];
  private readonly programs = new Map<string, ShownProgram>();
  private readonly documents = new Map<string, DocumentStatus>();
  private status: Status | undefined;

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    this.device.name = "OpenCL device";
    Object.assign(this.configuration, {
      name: "clide configuration",
      tooltip: "Choose a configuration",
      command: "clide.pickConfiguration",
    });
    Object.assign(this.program, { name: "clide program", tooltip: "Choose a program", command: "clide.pickProgram" });
    this.subscriptions.push(
      server.onProgram((shown) => {
        this.programs.set(shown.uri, shown);
        this.update();
      }),
      server.onDocument((status) => {
        this.documents.set(status.uri, status);
        this.update();
      }),
      server.onDidStart(() => this.restoreConfigurations()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        this.programs.delete(uri.toString());
        this.documents.delete(uri.toString());
      }),
      server.onStatus((status) => {
        this.status = status;
        this.update();
      }),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.update()),
    );
  }

  private restoreConfigurations(): void {
    for (const [uri, name] of Object.entries(this.memory.get<Record<string, string>>(PICKED, {}))) {
      // The project may have lost it since, and then starts with its first.
      this.server.execute("clide.selectConfiguration", { name, uri }).catch(() => undefined);
    }
  }

  private update(): void {
    const device = this.status?.device;
    const { configuration, configurations = [] } = this.activeDocument() ?? {};
    if (vscode.workspace.isTrusted) {
      const name = device ? abbreviated(device.name) : "No device";
      this.device.text = `$(chip) ${withoutIcons(name)}`;
      this.device.tooltip = device ? `${device.name} (${device.platform})\nChoose another device` : "Choose a device";
      this.device.command = "clide.pickDevice";
    } else {
      this.device.text = "$(shield) Untrusted workspace";
      this.device.tooltip = "Driver builds and runs are off until you trust this workspace";
      this.device.command = "workbench.trust.manage";
    }
    this.configuration.text = `$(settings) ${withoutIcons(configuration ?? "default")}`;

    this.device[this.status ? "show" : "hide"]();
    this.configuration[configurations.length > 0 ? "show" : "hide"]();

    const program = this.activeProgram()?.program;
    this.program.text = `$(package) ${withoutIcons(abbreviated(program ?? ""))}`;
    this.program[program === undefined ? "hide" : "show"]();
  }

  /** While a view has the focus, that of the file beside it. */
  private activeDocument(): DocumentStatus | undefined {
    const document = (vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors[0])?.document;
    const status = document && this.documents.get(document.uri.toString());
    return document && (status?.openCl === true || concernsClide(document)) ? status : undefined;
  }

  private activeProgram(): ShownProgram | undefined {
    const uri = vscode.window.activeTextEditor?.document.uri;
    return uri && this.programs.get(uri.toString());
  }

  async pickDevice(): Promise<void> {
    const { devices } = await this.server.execute("clide.listDevices", {});
    const items = devices.map((device) => ({
      label: withoutIcons(device.name),
      description: typeLabel(device),
      detail: withoutIcons(platformLabel(device)),
      deviceId: device.deviceId,
    }));
    const picked = await vscode.window.showQuickPick(items, {
      placeHolder: "The device that builds and runs kernels",
      matchOnDetail: true,
    });
    if (picked) {
      await this.server.execute("clide.selectDevice", { device: picked.deviceId });
    }
  }

  async pickConfiguration(): Promise<void> {
    const { project, configuration, configurations = [] } = this.activeDocument() ?? {};
    if (project === undefined || configurations.length === 0) {
      throw new Error("The active file has no configurations. Add a [configurations.NAME] table to its clide.toml.");
    }
    const name = await pickName(configurations, configuration, "The configuration that the editor shows");
    if (name !== undefined) {
      await this.server.execute("clide.selectConfiguration", { name, uri: project });
      await this.memory.update(PICKED, { ...this.memory.get<Record<string, string>>(PICKED), [project]: name });
    }
  }

  async pickProgram(): Promise<void> {
    const { program, programs = [] } = this.activeProgram() ?? {};
    if (programs.length === 0) {
      throw new Error("This file is in no program. Add a [[program]] entry to clide.toml, or capture its host.");
    }
    const name = await pickName(programs, program, "The program that the editor shows this file in");
    if (name !== undefined) {
      await this.server.execute("clide.selectProgram", { name });
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}

async function pickName(names: string[], inUse: string | undefined, placeHolder: string): Promise<string | undefined> {
  const items = names.map((name) => ({ label: withoutIcons(name), description: name === inUse ? "in use" : "", name }));
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.name;
}

function abbreviated(name: string): string {
  return name.length > 32 ? `${name.slice(0, 31)}…` : name;
}
