import * as vscode from "vscode";
import { askAdapter, DEBUG_TYPE } from "./requests";

interface Request {
  command?: string;
  arguments?: { buffers?: object; arguments?: { buffers?: object } };
}

interface Reply {
  event?: string;
  body?: { stackFrames?: { source?: { path?: string } }[] };
}

/** The files in which VS Code has a session's stack frames, by their URIs, and whether each has been edited since. */
type Frames = Map<string, { edited: boolean }>;

/**
 * Keeps each debug adapter told of the text that is in the editor. After an edit, the adapter puts its frames into a copy
 * of the launched text. That copy would take the focus from someone who is typing, so the frames stay while their file
 * is in sight, where the stop's mark moves with the text.
 */
export class SessionEdits implements vscode.Disposable {
  private readonly sessions = new Map<vscode.DebugSession, Frames>();
  private visible = vscode.window.visibleTextEditors;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
      createDebugAdapterTracker: (session) => this.track(session),
    }),
    vscode.debug.onDidTerminateDebugSession((session) => this.sessions.delete(session)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && document.uri.scheme === "file") {
        this.edited(document);
      }
    }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => {
      const shown = editors.filter((editor) => !this.visible.includes(editor));
      this.visible = editors;
      shown.forEach(({ document }) => this.shownAgain(document));
    }),
  );

  /** Whether VS Code's line numbers for the frames in this document are those of an earlier text. */
  hasStaleFrames(document: vscode.TextDocument): boolean {
    return [...this.sessions.values()].some((frames) => frames.get(document.uri.toString())?.edited);
  }

  private track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const frames: Frames = new Map();
    return {
      // VS Code restarts with the configuration that it resolved at first, so the text goes in as a request leaves.
      onWillReceiveMessage: ({ command, arguments: given }: Request) => {
        const launch = command === "launch" ? given : command === "restart" ? given?.arguments : undefined;
        if (launch) {
          launch.buffers = unsavedBuffers();
          this.sessions.set(session, frames);
        }
      },
      onDidSendMessage: ({ event, body }: Reply) => {
        if (event === "stopped" || event === "invalidated") {
          frames.clear();
        }
        for (const path of body?.stackFrames?.flatMap(({ source }) => source?.path ?? []) ?? []) {
          frames.set(vscode.Uri.file(path).toString(), { edited: false });
        }
      },
    };
  }

  private edited(document: vscode.TextDocument): void {
    for (const [session, frames] of this.sessions) {
      const uri = document.uri.toString();
      if (frames.has(uri)) {
        frames.set(uri, { edited: true });
      }
      sendText(session, document, true);
    }
  }

  private shownAgain(document: vscode.TextDocument): void {
    for (const [session, frames] of this.sessions) {
      if (frames.get(document.uri.toString())?.edited) {
        sendText(session, document, false);
      }
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

function sendText(session: vscode.DebugSession, document: vscode.TextDocument, keepFrames: boolean): void {
  const edited = { path: document.uri.fsPath, text: document.getText(), keepFrames };
  // It fails only if the session has ended meanwhile.
  askAdapter(session, "clide/edited", edited).catch(() => undefined);
}

function unsavedBuffers(): Record<string, string> {
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === "file");
  return Object.fromEntries(unsaved.map((document) => [document.uri.fsPath, document.getText()]));
}
