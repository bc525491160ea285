import * as vscode from "vscode";
import { platformLabel, typeLabel } from "./deviceLabels";
import type { Device, PropertyRow } from "./protocol";
import type { Server } from "./server";

export interface TreeNode extends vscode.TreeItem {
  children?: TreeNode[];
  /** What the node's command acts on: a device's id, or a property's text. */
  value?: string;
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

/** Platforms, their devices, and each device's properties by group. */
export class DeviceTree implements vscode.TreeDataProvider<TreeNode> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly server: Server) {}

  refresh(): void {
    this.changed.fire(undefined);
  }

  getTreeItem(node: TreeNode): TreeNode {
    return node;
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    if (parent || !vscode.workspace.isTrusted) {
      return parent?.children ?? [];
    }
    try {
      const { devices, warnings } = await this.server.execute("clide.listDevices", { verbose: true });
      const platforms = grouped(devices, platformLabel);
      return [
        ...platforms.map(([label, members]) => ({
          label,
          collapsibleState: Expanded,
          children: members.map(deviceNode),
        })),
        ...warnings.map(warningNode),
      ];
    } catch (error) {
      return (error as Error).message.split("\n").map(warningNode);
    }
  }
}

function deviceNode(device: Device): TreeNode {
  const { name, deviceId, selected, properties = [] } = device;
  return {
    id: deviceId,
    label: name,
    description: typeLabel(device),
    iconPath: new vscode.ThemeIcon(selected ? "pass-filled" : "chip"),
    contextValue: "device",
    value: deviceId,
    collapsibleState: Collapsed,
    children: grouped(properties, ({ group }) => group).map(([label, members]) => ({
      label,
      collapsibleState: Collapsed,
      children: members.map(propertyNode),
    })),
  };
}

function propertyNode({ name, label, value }: PropertyRow): TreeNode {
  const items = value.split("\n");
  const isList = items.length > 1;
  return {
    label,
    description: isList ? String(items.length) : value,
    tooltip: isList ? name : `${name}: ${value}`,
    contextValue: "property",
    value,
    collapsibleState: isList ? Collapsed : None,
    children: isList ? items.map((item) => ({ label: item, contextValue: "property", value: item })) : [],
  };
}

function warningNode(label: string): TreeNode {
  return { label, tooltip: label, iconPath: new vscode.ThemeIcon("warning") };
}

function grouped<T>(items: T[], key: (item: T) => string): [string, T[]][] {
  return [...new Set(items.map(key))].map((name) => [name, items.filter((item) => key(item) === name)]);
}
