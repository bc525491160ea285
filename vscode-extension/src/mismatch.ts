import type { Output, WrongLane } from "./protocol";

/** The index of the element that a lane belongs to. */
export function elementOf({ lane }: WrongLane, { lanes, length }: Output): number {
  return Math.floor(lane / (lanes / length));
}

/** The first element of an output that is not as expected, as the debugger names it: `out[37]`. */
export function firstMismatch(name: string, output: Output): string | undefined {
  const first = output.expectation?.first;
  return first ? `${name}[${elementOf(first, output)}]` : undefined;
}
