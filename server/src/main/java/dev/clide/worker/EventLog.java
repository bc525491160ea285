package dev.clide.worker;

import dev.clide.run.plan.Timeline;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Sizeof;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/** The events of one pass over a pipeline: what steps wait for, whether they succeeded, and when they ran. */
final class EventLog {
    /** A long loop waits for its commands this often, so that it does not hold an event for each. */
    private static final int MAX_PENDING = 2048;

    /** A command that only keeps order has no name. */
    private record Pending(String name, String kind, List<cl_event> events) {}

    private final Queue queue;
    private final List<Pending> pending = new ArrayList<>();
    private final Map<String, List<cl_event>> latest = new HashMap<>();
    private final Map<String, Long> repetitions = new HashMap<>();
    private final List<Timeline.Command> commands = new ArrayList<>();
    private long total;
    private long start = Long.MAX_VALUE;
    private long end = Long.MIN_VALUE;

    EventLog(Queue queue) {
        this.queue = queue;
    }

    /** The events of these steps' latest commands, but for those known to have ended. */
    List<cl_event> eventsOf(List<String> steps) {
        List<cl_event> events = new ArrayList<>();
        steps.forEach(step -> events.addAll(latest.getOrDefault(step, List.of())));
        return events;
    }

    void add(String step, String kind, List<cl_event> events) throws Failure {
        latest.put(step, events);
        pending.add(new Pending(step, kind, events));
        if (pending.size() >= MAX_PENDING) {
            finish();
        }
    }

    /** Adds a command that the user did not ask for, which is left out of the timeline. */
    void addHidden(String step, cl_event event) throws Failure {
        add(step, "", List.of(event));
    }

    void finish() throws Failure {
        queue.finish();
        for (Pending command : pending) {
            for (cl_event event : command.events()) {
                // PoCL 7 reports a kernel that it could not link here alone.
                int status = (int) Queries.number(
                        Sizeof.cl_int,
                        (size, value) ->
                                CL.clGetEventInfo(event, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, size, value, null));
                Session.check(Math.min(status, 0), "`" + command.name() + "`", ExitStatus.KERNEL);
            }
            if (!command.kind().isEmpty()) {
                note(command);
            }
            command.events().forEach(CL::clReleaseEvent);
        }
        pending.clear();
        latest.clear();
    }

    private void note(Pending command) {
        cl_event first = command.events().get(0);
        long began = Long.MAX_VALUE;
        long ended = Long.MIN_VALUE;
        for (cl_event event : command.events()) {
            began = Math.min(began, time(event, CL.CL_PROFILING_COMMAND_START));
            ended = Math.max(ended, time(event, CL.CL_PROFILING_COMMAND_END));
        }
        long repetition = repetitions.merge(command.name(), 1L, Long::sum) - 1;
        if (total++ < Timeline.MAX_COMMANDS) {
            long queued = time(first, CL.CL_PROFILING_COMMAND_QUEUED);
            long submitted = time(first, CL.CL_PROFILING_COMMAND_SUBMIT);
            commands.add(new Timeline.Command(
                    command.name(),
                    command.kind(),
                    repetition,
                    given(queued),
                    given(submitted),
                    given(began),
                    given(ended)));
        }
        if (began != 0) {
            start = Math.min(start, began);
            end = Math.max(end, ended);
        }
    }

    private static @Nullable Long given(long time) {
        return time == 0 ? null : time;
    }

    private static long time(cl_event event, int stage) {
        return Queries.number(
                Sizeof.cl_ulong, (size, value) -> CL.clGetEventProfilingInfo(event, stage, size, value, null));
    }

    long elapsedNs() {
        return end < start ? 0 : end - start;
    }

    Timeline timeline(Session session) {
        Long toHost = HostClock.offset(session);
        Timeline timeline = new Timeline(toHost != null, commands, total);
        return timeline.shifted(toHost != null ? toHost : -timeline.origin());
    }
}
