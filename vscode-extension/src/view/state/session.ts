import type { Action, Ask, Typed, ViewEvent } from "../../messages";
import { coalesced } from "../coalesced";
import { fitted } from "../form/fit";
import { ARGUMENT, type Basis, changeSince, type Job, NO_STATE, overridesOf, type RunState } from "./state";
import { carriedOver, changed, launched, ran, ranked, tuned, withoutSaved } from "./transitions";

/** Stopping a run costs its worker, so one that is in the way gets this long to end by itself. */
export const GRACE_MS = 3000;
export const TYPING_PAUSE_MS = 400;

/** Does what the user asks, one job at a time, and keeps the state. It knows nothing of the page. */
export class RunSession {
  state = NO_STATE;
  /** What Live and a changed argument repeat. */
  private repeated: Action = "run";
  private waiting: Action | undefined;
  private overdue = false;
  private pause: ReturnType<typeof setTimeout> | undefined;
  private tested: Basis | undefined;

  constructor(
    private readonly ask: Ask,
    private readonly draw: (state: RunState) => void,
  ) {}

  handle(message: ViewEvent): void {
    const { state } = this;
    switch (message.event) {
      case "open":
        this.open(message.typed);
        break;
      case "start":
        this.start(message.action);
        break;
      case "progress":
        this.updateJob({ stage: message.message.replace(`${state.description?.name ?? ""}: `, "") });
        break;
      case "launched":
        this.update(launched(state, message.launch));
        break;
      case "ranked":
        this.update(ranked(state, message.ranking));
        break;
      case "tuned":
        this.update(tuned(state, message.report));
        break;
      case "testing":
        this.tested = { ...state.now, typed: {}, device: "" };
        break;
      case "tested":
        this.update(this.tested ? ran(state, message.action, this.tested, message.report) : {});
        break;
      case "changed":
        this.update(changed(state, message.what));
        this.afterPause();
        break;
      case "reconfigured":
        this.listDevices();
        this.describeSoon();
        break;
    }
  }

  private open(typed: Typed): void {
    const { visit, devices, now, job } = this.state;
    clearTimeout(this.pause);
    this.waiting = this.tested = undefined;
    this.repeated = "run";
    // Live is the user's choice for one run only. The last one's job still has to end before the next can start.
    this.state = {
      ...NO_STATE,
      visit: visit + 1,
      devices,
      now: { ...now, typed },
      job: job && { ...job, stopping: true },
    };
    this.update({});
    this.listDevices();
    this.describeSoon();
  }

  start(action: Action): void {
    clearTimeout(this.pause);
    this.repeated = action === "tune" ? "run" : action;
    this.waiting = action;
    const { job } = this.state;
    if (!job) {
      void this.work();
    } else if (this.overdue || job.watching) {
      this.cancel();
    }
  }

  /** Runs again in the last way, unless that would end a search. */
  again(): void {
    if (this.state.job?.action !== "tune") {
      this.start(this.repeated);
    }
  }

  stop(): void {
    clearTimeout(this.pause);
    this.waiting = undefined;
    this.cancel();
  }

  setLive(live: boolean): void {
    this.update({ live });
    if (live) {
      this.again();
    }
  }

  chooseDevice(device: string): void {
    this.update({ now: { ...this.state.now, device } });
    this.again();
  }

  /** An empty text hands its field back to the run file, or to inference. */
  type(fields: Typed): void {
    const entries = Object.entries({ ...this.state.now.typed, ...fields });
    this.setTyped(Object.fromEntries(entries.filter(([, text]) => text.trim() !== "")));
    this.afterPause();
  }

  /** Gives a field its value from a file, and makes the sizes follow if that is a picture. */
  async useFile(fields: Typed): Promise<void> {
    this.type(fields);
    await this.describe();
    this.fit();
  }

  fit(): void {
    const { description, now } = this.state;
    this.type(description ? fitted(description, now.typed) : {});
    this.again();
  }

  reset(): void {
    this.setTyped({});
    this.again();
  }

  async save(): Promise<void> {
    const before = this.state.now;
    if (await this.write("Saved the run in", this.ask("save", overridesOf(before)), before.typed)) {
      const { ending, products, search, now } = this.state;
      this.update({
        ending: carriedOver(ending, before, now),
        products: carriedOver(products, before, now),
        search: carriedOver(search, before, now),
      });
    }
  }

  async apply(order: number): Promise<void> {
    const { now: before, search } = this.state;
    if (search && (await this.write("Saved the variant in", this.ask("apply", order), search.basis.typed))) {
      this.update({ search: carriedOver({ ...search, applied: order }, before, this.state.now) });
      this.start("run");
    }
  }

  async export(output: { data: string; name: string; picture: boolean }): Promise<void> {
    try {
      const uri = await this.ask("export", output);
      this.update({ notice: uri ? { text: `Exported \`${output.name}\` to`, uri } : undefined });
    } catch (error) {
      this.update({ notice: { text: `Not exported: ${(error as Error).message}` } });
    }
  }

  /** An element is debugged with what made it, whatever the fields say by now. */
  debug(element?: string): void {
    const { now, products } = this.state;
    const made = element && products && { ...products.basis, device: products.deviceId ?? products.basis.device };
    void this.ask("debug", { overrides: overridesOf(made || now), element });
  }

  private async write(done: string, writing: Promise<string>, saved: Typed): Promise<boolean> {
    const { visit } = this.state;
    try {
      const uri = await writing;
      if (visit === this.state.visit) {
        this.setTyped(withoutSaved(this.state.now.typed, saved));
        await this.describe();
        this.update({ notice: { text: done, uri } });
      }
      return visit === this.state.visit;
    } catch (error) {
      this.update({ notice: { text: `Not saved: ${(error as Error).message}` } });
      return false;
    }
  }

  private async work(): Promise<void> {
    for (let action = this.waiting; action; action = this.waiting) {
      this.waiting = undefined;
      this.overdue = false;
      const grace = setTimeout(() => {
        this.overdue = true;
        if (this.waiting) {
          this.cancel();
        }
      }, GRACE_MS);
      await this.carryOut(action);
      clearTimeout(grace);
    }
    this.update({ job: undefined });
  }

  private async carryOut(action: Action): Promise<void> {
    const { visit } = this.state;
    this.update({ job: { action, basis: this.state.now, stage: "" } });
    // Only then is it known which files and settings the basis stands for.
    await this.describe();
    const basis = this.state.now;
    this.updateJob({ basis });
    const settle = (change: Partial<RunState>): void => this.update(visit === this.state.visit ? change : {});
    try {
      if (this.state.job?.stopping) {
        throw new Error("stopped before it began");
      }
      if (action === "tune") {
        settle({ search: { basis, variants: [], tried: 0, size: 0, ended: false }, ending: undefined });
        await this.ask("tune", overridesOf(basis));
      } else {
        const mode = { sanitize: action === "sanitize", profile: action === "profile" };
        const report = await this.ask("run", { ...overridesOf(basis), ...mode });
        settle(ran(this.state, action, basis, report));
      }
    } catch (error) {
      const { job, search, ending } = this.state;
      if (!job?.stopping) {
        settle({
          ending: { kind: "refused", action, basis, message: (error as Error).message },
          search: search?.ended ? search : undefined,
        });
      } else if (!(action === "tune" && ending?.kind === "tuned")) {
        settle({ ending: { kind: "stopped", action, basis } });
      }
    }
  }

  private cancel(): void {
    if (this.state.job) {
      this.updateJob({ stopping: true });
      void this.ask("stop", undefined);
    }
  }

  private afterPause(): void {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      const { live, job, ending, now } = this.state;
      const last = job ?? ending;
      if (live && (!last || changeSince(last.basis, now))) {
        this.again();
      }
      this.describeSoon();
    }, TYPING_PAUSE_MS);
  }

  /** Whatever keeps a run from being described, running it says better. */
  private async describe(): Promise<void> {
    const { visit, now } = this.state;
    const description = await this.ask("describe", overridesOf(now)).catch(() =>
      this.describeWithoutUnknownArguments(now),
    );
    if (description && visit === this.state.visit) {
      this.update({ description });
    }
  }

  /** A value that was typed for a parameter that is gone would fail every run, and has no field to be reset in. */
  private async describeWithoutUnknownArguments(basis: Basis): Promise<RunState["description"]> {
    const { visit, description: known } = this.state;
    if (Object.keys(basis.typed).length === 0) {
      return undefined;
    }
    const plain = await this.ask("describe", overridesOf({ ...basis, typed: {} })).catch(() => undefined);
    const keys = ["global", "local", ...(plain?.arguments ?? []).map(({ name }) => ARGUMENT + name)];
    const entries = Object.entries(this.state.now.typed);
    if (plain && visit === this.state.visit && entries.some(([key]) => !keys.includes(key))) {
      this.setTyped(Object.fromEntries(entries.filter(([key]) => keys.includes(key))));
      return plain;
    }
    return known ?? plain;
  }

  private readonly describeSoon = coalesced(
    () => this.describe(),
    () => undefined,
  );

  private readonly listDevices = coalesced(
    async () => this.update({ devices: await this.ask("devices", undefined) }),
    () => this.update({ devices: [] }),
  );

  private setTyped(typed: Typed): void {
    this.update({ now: { ...this.state.now, typed }, notice: undefined });
    void this.ask("remember", typed);
  }

  private updateJob(change: Partial<Job>): void {
    this.update({ job: this.state.job && { ...this.state.job, ...change } });
  }

  private update(change: Partial<RunState>): void {
    this.state = { ...this.state, ...change };
    this.draw(this.state);
  }
}
