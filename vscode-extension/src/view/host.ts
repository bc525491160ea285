import type { Ask, FromView, ToView, ViewEvent } from "../messages";

const vscode = acquireVsCodeApi();
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
const listeners: ((event: ViewEvent) => void)[] = [];
let lastId = 0;

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => {
  if ("event" in data) {
    listeners.forEach((listener) => listener(data));
    return;
  }
  if (data.error === undefined) {
    waiting.get(data.id)?.resolve(data.result);
  } else {
    waiting.get(data.id)?.reject(new Error(data.error));
  }
  waiting.delete(data.id);
});

export const ask: Ask = (request, argument) => {
  const id = ++lastId;
  vscode.postMessage({ id, request, argument } satisfies FromView);
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
};

export function listen(listener: (event: ViewEvent) => void): void {
  listeners.push(listener);
}
