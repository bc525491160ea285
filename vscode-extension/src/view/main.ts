// The page of the run view. Its parts draw the session's state, and tell the session what the user does.
import "./view.css";
import "./run.css";
import { Actions } from "./actions";
import { h } from "./dom";
import { Form } from "./form/form";
import { ask, listen } from "./host";
import { Outcome } from "./outcome";
import { Results } from "./results";
import { RunSession } from "./state/session";

const session = new RunSession(ask, (state) => {
  busy.hidden = !state.job;
  for (const part of [actions, outcome, form, results]) {
    part.show(state);
  }
});
const busy = h("div", { className: "busy-bar", role: "progressbar", ariaLabel: "Running", hidden: true });
const actions = new Actions(session);
const outcome = new Outcome(session, actions.run);
const results = new Results(session);
const form = new Form(session);

document.body.append(busy, h("main", {}, actions.element, outcome.element, results.element), form.element);
listen((message) => session.handle(message));
void ask("ready", undefined);
