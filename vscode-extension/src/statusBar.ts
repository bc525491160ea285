import * as vscode from "vscode";
import { concernsClide } from "./client";
import type { Status } from "./protocol";
import type { Server } from "./server";

/** Names come from drivers and projects, and `$(...)` in a label would be drawn as an icon. */
export function plain(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** Shows the device and the configuration while a kernel is being edited. */
export class StatusBar implements vscode.Disposable {
  private readonly device = vscode.window.createStatusBarItem("device", vscode.StatusBarAlignment.Right, 102);
  private readonly configuration = vscode.window.createStatusBarItem(
    "configuration",
    vscode.StatusBarAlignment.Right,
    101,
  );
  private readonly subscriptions: vscode.Disposable[] = [this.device, this.configuration];
  private status: Status | undefined;

  constructor(private readonly server: Server) {
    Object.assign(this.device, { name: "OpenCL device" });
    Object.assign(this.configuration, {
      name: "clide configuration",
      tooltip: "Choose a configuration",
      command: "clide.pickConfiguration",
    });
    this.subscriptions.push(
      server.onStatus((status) => {
        this.status = status;
        this.update();
      }),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.update()),
    );
  }

  private update(): void {
    const { device, configuration, configurations = [] } = this.status ?? {};
    if (vscode.workspace.isTrusted) {
      const name = device ? abbreviated(device.name) : "No device";
      this.device.text = `$(chip) ${plain(name)}`;
      this.device.tooltip = device ? `${device.name} (${device.platform})\nChoose another device` : "Choose a device";
      this.device.command = "clide.pickDevice";
    } else {
      this.device.text = "$(shield) No driver";
      this.device.tooltip = "Driver builds and runs are off until you trust this workspace";
      this.device.command = "workbench.trust.manage";
    }
    this.configuration.text = `$(settings) ${plain(configuration ?? "default")}`;

    const shown =
      this.status !== undefined && vscode.window.visibleTextEditors.some(({ document }) => concernsClide(document));
    this.device[shown ? "show" : "hide"]();
    this.configuration[shown && configurations.length > 0 ? "show" : "hide"]();
  }

  async pickDevice(): Promise<void> {
    const { devices } = await this.server.execute("clide.listDevices", {});
    const items = devices.map(({ name, platform, type, host, selected, deviceId }) => ({
      label: plain(name),
      description: selected ? `${type}, in use` : type,
      detail: plain(host ? `${platform} on ${host}` : platform),
      deviceId,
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
    const { configuration, configurations = [] } = this.status ?? {};
    if (configurations.length === 0) {
      throw new Error("This project has no configurations. Add a [configurations.NAME] table to its clide.toml.");
    }
    const items = configurations.map((name) => ({
      label: plain(name),
      description: name === configuration ? "in use" : "",
      name,
    }));
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "The configuration that the editor shows" });
    if (picked) {
      await this.server.execute("clide.selectConfiguration", { name: picked.name });
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}

function abbreviated(name: string): string {
  return name.length > 32 ? `${name.slice(0, 31)}…` : name;
}
