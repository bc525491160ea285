import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import * as vscode from "vscode";
import type { Dependency } from "./messages";
import type { RunDescription } from "./protocol";
import { openDocument } from "./uris";

interface Followed {
  uri: vscode.Uri;
  kind: Dependency;
  fingerprint: string;
}

/**
 * Says when a file or a setting that a run depends on has changed, in an editor or on disk. It compares contents, so
 * saving a file is no change, and none is told twice.
 */
export class RunDependencies implements vscode.Disposable {
  private files = new Map<string, Followed>();
  private settings: string | undefined;
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) {
        this.edited(document.uri);
      }
    }),
    // Its unsaved edits go with it.
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.check(uri)),
  );

  constructor(private readonly changed: (what: Dependency) => void) {}

  follow({ sources, runFile, dataFiles, settings }: RunDescription): void {
    const wanted: [Dependency, string[]][] = [
      ["source", sources],
      ["runFile", runFile ? [runFile] : []],
      ["data", dataFiles],
    ];
    this.checkAll();
    const known = this.files;
    this.files = new Map();
    for (const [kind, uris] of wanted) {
      for (const uri of uris.map((text) => vscode.Uri.parse(text))) {
        const key = uri.toString();
        this.files.set(key, known.get(key) ?? { uri, kind, fingerprint: fingerprint(uri, kind) });
        this.watch(vscode.Uri.joinPath(uri, ".."));
      }
    }
    if (settings !== (this.settings ?? settings)) {
      this.changed("settings");
    }
    this.settings = settings;
  }

  /** Does not wait for a watcher to notice. */
  checkAll(): void {
    this.files.forEach(({ uri }) => this.check(uri));
  }

  forget(): void {
    this.files.clear();
    this.settings = undefined;
    this.watchers.forEach((watcher) => void watcher.dispose());
    this.watchers.clear();
  }

  private edited(uri: vscode.Uri): void {
    // A run too broken to be described may depend on any file.
    if (this.settings === undefined && ["file", "untitled"].includes(uri.scheme)) {
      this.changed(uri.path.endsWith(".toml") ? "runFile" : "source");
    }
    this.check(uri);
  }

  private check(uri: vscode.Uri): void {
    const file = this.files.get(uri.toString());
    const now = file && fingerprint(uri, file.kind);
    if (file && now !== undefined && now !== file.fingerprint) {
      file.fingerprint = now;
      this.changed(file.kind);
    }
  }

  private watch(folder: vscode.Uri): void {
    if (folder.scheme === "file" && !this.watchers.has(folder.path)) {
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "*"));
      for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
        event((uri) => this.check(uri));
      }
      this.watchers.set(folder.path, watcher);
    }
  }

  dispose(): void {
    this.forget();
    this.subscriptions.dispose();
  }
}

/** Of what a run would read: a text as its editor has it, and data as it is on disk. */
function fingerprint(uri: vscode.Uri, kind: Dependency): string {
  try {
    if (kind === "data") {
      const { size, mtimeMs } = statSync(uri.fsPath);
      return `${size} ${mtimeMs}`;
    }
    return createHash("sha256")
      .update(openDocument(uri.toString())?.getText() ?? readFileSync(uri.fsPath, "utf8"))
      .digest("hex");
  } catch {
    return "unreadable";
  }
}
