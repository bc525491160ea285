package dev.clide.dap;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.clide.debug.Move;
import dev.clide.debug.replay.WorkItemFrame;
import dev.clide.debug.value.ShownValue;
import dev.clide.debug.value.WorkItemIds;
import dev.clide.simulator.machine.NdRange;
import dev.clide.status.Failure;
import java.util.List;
import java.util.function.Consumer;

/** The console's commands. They give any editor what not every editor has a button for. */
record DebugConsole(SessionDriver driver, BreakpointRegistry breakpoints, Consumer<SessionDriver.Motion> startMotion) {
    private static final String HELP = """
            EXPRESSION          its value for this work-item
            :group EXPRESSION   its value for each work-item of the group
            :item 3,1           switch to the work-item with this global id
            :other              at a race, go to the other work-item's access
            :back               step back
            :reverse            continue backwards
            :watch EXPRESSION   stop at each write to this variable or element
            :unwatch            end what :watch began""";

    /** A watch expression is evaluated at each stop, so only what was typed may change anything. */
    ShownValue carryOut(String text, WorkItemFrame frame, boolean isTyped) throws Failure {
        String[] words = (text + " ").split("\\s+", 2);
        String operand = words[1].strip();
        if (words[0].equals(":group")) {
            return driver.session.acrossGroup(operand, frame).expandable();
        }
        return ShownValue.of(
                "",
                switch (isTyped ? words[0] : "") {
                    case ":help" -> HELP;
                    case ":item" -> "work-item " + NdRange.text(select(new JsonPrimitive(operand)));
                    case ":other" -> {
                        crossRace();
                        yield "the other side of the race";
                    }
                    case ":back" -> move(Move.STEP_BACK, frame, "one line back");
                    case ":reverse" -> move(Move.REVERSE_CONTINUE, frame, "going backwards");
                    case ":watch" -> {
                        breakpoints.watch(operand, driver.session.locate(operand, frame));
                        yield "watching `" + operand + "`";
                    }
                    case ":unwatch" -> {
                        breakpoints.unwatch();
                        yield "watching nothing";
                    }
                    default ->
                        throw Failure.request(
                                "`" + words[0] + "` is no command here\n`:help` lists those of the console");
                });
    }

    private String move(Move move, WorkItemFrame frame, String answer) {
        driver.session.choose(frame.lane());
        startMotion.accept(() -> driver.session.move(move));
        return answer;
    }

    List<Long> select(JsonElement given) throws Failure {
        List<Long> id = LaunchRequest.workItem(given);
        WorkItemIds.GroupLane place = driver.session.find(id);
        startMotion.accept(() -> driver.session.select(place));
        return id;
    }

    void crossRace() throws Failure {
        if (!driver.session.isAtRace()) {
            throw Failure.request("the kernel has not stopped at a race");
        }
        startMotion.accept(driver.session::crossRace);
    }
}
