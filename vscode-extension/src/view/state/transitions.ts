// How each event changes the state. Each gives the parts that change.
import type { Action, Dependency, Typed } from "../../messages";
import type { DidLaunch, DidRank, RunReply, TuneReply } from "../../protocol";
import { type Basis, changeSince, type Ending, type RunState } from "./state";

type Change = Partial<RunState>;

export function changed({ now }: RunState, what: Dependency): Change {
  return { now: { ...now, revisions: { ...now.revisions, [what]: now.revisions[what] + 1 } } };
}

/** The last timeline and the like stay until the run's own come, unless they are of another basis. */
export function launched({ job, products }: RunState, { outputs, inputs, printf }: DidLaunch): Change {
  if (!job || job.action === "tune") {
    return {};
  }
  const kept = products && !changeSince(products.basis, job.basis) ? products : {};
  return {
    job: { ...job, watching: true },
    products: { ...kept, basis: job.basis, superseded: false, outputs, inputs, printf },
  };
}

export function ran({ products }: RunState, action: Action, basis: Basis, report: RunReply): Change {
  const ending: Ending = { kind: "ran", action, basis, report };
  const [run] = report.runs;
  const [comparison] = report.comparisons;
  if (!run || !(run.status === "passed" || run.printf || comparison || Object.keys(run.outputs).length > 0)) {
    return { ending, products: products && { ...products, superseded: true } };
  }
  const { outputs, printf, timeline, deviceId } = run;
  const profile = report.profiles?.[0];
  return {
    ending,
    products: { basis, outputs, inputs: report.inputs, printf, timeline, deviceId, comparison, profile },
  };
}

export function ranked({ search }: RunState, { variants, tried, size }: DidRank): Change {
  return search && !search.ended ? { search: { ...search, variants, tried, size } } : {};
}

/** A search that was stopped reports late, when another job may have ended already. */
export function tuned({ search, job, ending }: RunState, report: TuneReply): Change {
  if (!search) {
    return {};
  }
  const [tuning] = report.tunings;
  const { basis } = search;
  const isLatest = (job ?? ending)?.action === "tune";
  return {
    search: tuning && {
      basis,
      variants: tuning.variants,
      tried: tuning.variants.length,
      size: tuning.size,
      ended: true,
    },
    ...(isLatest && { ending: { kind: "tuned", action: "tune", basis, report } }),
  };
}

/** The values of `saved` are in the run file now, so they count as typed no longer. Any typed since do. */
export function withoutSaved(typed: Typed, saved: Typed): Typed {
  return Object.fromEntries(Object.entries(typed).filter(([key, text]) => saved[key] !== text));
}

/** A result that was current before the view wrote the run file still is, since only its own values were written. */
export function carriedOver<Result extends { basis: Basis }>(
  result: Result | undefined,
  before: Basis,
  { revisions: { runFile, settings } }: Basis,
): Result | undefined {
  return result && !changeSince(result.basis, before)
    ? { ...result, basis: { ...before, typed: {}, revisions: { ...before.revisions, runFile, settings } } }
    : result;
}
