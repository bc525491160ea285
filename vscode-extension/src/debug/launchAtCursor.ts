import * as vscode from "vscode";
import { withoutIcons } from "../plainText";
import type { RunTarget } from "../protocol";
import { runAtCursor } from "../runAtCursor";
import type { Server } from "../server";
import { RUN_FILES } from "../testExplorer";
import { isSameUri } from "../uris";

/** A run, or one step of a pipeline. */
export type Launch = RunTarget & { step?: string };

/**
 * In a run file, the run or the step at the cursor. In a kernel, the user picks among its launches if any are saved.
 *
 * @param last is offered first, and stands in where the file has no kernel, as a header
 */
export async function launchAtCursor(server: Server, last: Launch | undefined): Promise<Launch | undefined> {
  const line = vscode.window.activeTextEditor?.selection.active.line;
  const target = await runAtCursor(server, "What to debug", last);
  if (!target || target === last) {
    return target;
  }
  if (target.run) {
    const { launches } = await server.execute("clide.listLaunches", { ...target, line });
    return launches.find(({ run }) => run === target.run) ?? target;
  }
  const runFiles = (await vscode.workspace.findFiles(RUN_FILES)).map(String).sort();
  const { launches } = await server.execute("clide.listLaunches", { ...target, runFiles });
  if (launches.length === 0) {
    return target;
  }
  const items: (vscode.QuickPickItem & { launch: Launch })[] = [
    ...launches.map((launch) => ({
      label: withoutIcons(launch.step ? `${launch.run}, step ${launch.step}` : launch.run),
      description: withoutIcons(vscode.workspace.asRelativePath(vscode.Uri.parse(launch.uri))),
      launch,
    })),
    { label: "Inferred arguments", launch: target },
  ];
  const wasLast = ({ uri, run, step }: Launch): number =>
    Number(isSameUri(uri, last?.uri) && run === last?.run && step === last?.step);
  items.sort((one, other) => wasLast(other.launch) - wasLast(one.launch));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Which launch to debug" }))?.launch;
}
