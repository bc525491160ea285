package dev.clide.dap;

import dev.clide.debug.Breakpoints;
import dev.clide.debug.DebugTarget;
import dev.clide.debug.HitCondition;
import dev.clide.debug.LineBreakpoint;
import dev.clide.debug.value.DataLocation;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.BreakpointNotVerifiedReason;
import org.eclipse.lsp4j.debug.DataBreakpoint;
import org.eclipse.lsp4j.debug.DataBreakpointAccessType;
import org.eclipse.lsp4j.debug.ExceptionBreakpointsFilter;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.jspecify.annotations.Nullable;

/** The breakpoints that the client has asked for, which may be before a launch, and what each means in the current one. */
final class BreakpointRegistry {
    private static final String FINDINGS = "sanitizer";
    private static final String NON_FINITE = "nan";

    private static final class Asked {
        final int id;
        final Source source;
        final SourceBreakpoint breakpoint;

        @Nullable
        LineBreakpoint placed;

        Asked(int id, Source source, SourceBreakpoint breakpoint) {
            this.id = id;
            this.source = source;
            this.breakpoint = breakpoint;
        }
    }

    private record Watchable(String name, DataLocation location) {}

    private final LaunchedSources sources;
    private final Map<String, List<Asked>> bySource = new LinkedHashMap<>();
    private final Map<String, Watchable> watchable = new HashMap<>();
    private List<Breakpoints.OnWrite> writes = List.of();
    private final List<Breakpoints.OnWrite> typedWrites = new ArrayList<>();
    private List<String> filters = List.of(FINDINGS);
    private @Nullable DebugTarget target;
    private int lastId;

    BreakpointRegistry(LaunchedSources sources) {
        this.sources = sources;
    }

    static ExceptionBreakpointsFilter[] filters() {
        return new ExceptionBreakpointsFilter[] {
            filter(FINDINGS, "Sanitizer findings", true), filter(NON_FINITE, "First NaN or infinity", false)
        };
    }

    private static ExceptionBreakpointsFilter filter(String id, String label, boolean byDefault) {
        ExceptionBreakpointsFilter filter = new ExceptionBreakpointsFilter();
        filter.setFilter(id);
        filter.setLabel(label);
        filter.setDefault_(byDefault);
        return filter;
    }

    Breakpoints current() {
        return new Breakpoints(
                bySource.values().stream()
                        .flatMap(List::stream)
                        .map(asked -> asked.placed)
                        .filter(Objects::nonNull)
                        .toList(),
                Stream.concat(writes.stream(), typedWrites.stream()).toList(),
                filters.contains(FINDINGS),
                filters.contains(NON_FINITE));
    }

    /** Places each line breakpoint anew, and returns them all. Those on data belonged to the launch before, and end. */
    List<Breakpoint> launched(DebugTarget launched) {
        target = launched;
        watchable.clear();
        List<Breakpoint> changed = new ArrayList<>();
        writes.forEach(write -> changed.add(refused(write.id(), "it belonged to an earlier launch")));
        writes = List.of();
        unwatch();
        bySource.values().forEach(all -> all.forEach(asked -> changed.add(place(asked))));
        return changed;
    }

    Breakpoint[] setLines(SetBreakpointsArguments arguments) throws Failure {
        Source source = arguments.getSource();
        if (source == null) {
            throw Failure.request("the breakpoints have no `source`");
        }
        List<Asked> all = listed(arguments.getBreakpoints()).stream()
                .map(breakpoint -> new Asked(++lastId, source, breakpoint))
                .toList();
        bySource.put(Objects.requireNonNullElse(source.getSourceReference(), 0) + " " + source.getPath(), all);
        return all.stream().map(this::place).toArray(Breakpoint[]::new);
    }

    private static <T> List<T> listed(T @Nullable [] breakpoints) throws Failure {
        List<T> all = breakpoints == null ? List.of() : Arrays.asList(breakpoints);
        if (all.stream().anyMatch(Objects::isNull)) {
            throw Failure.request("one of the `breakpoints` is null");
        }
        return all;
    }

    private Breakpoint place(Asked asked) {
        asked.placed = null;
        SourceBreakpoint wanted = asked.breakpoint;
        if (target == null) {
            Breakpoint pending = refused(asked.id, "nothing has been launched yet");
            pending.setReason(BreakpointNotVerifiedReason.PENDING);
            return pending;
        }
        try {
            LaunchedSources.Versions versions = sources.versions(asked.source);
            LineBreakpoint placed = new LineBreakpoint(
                    target,
                    versions.launched().path(),
                    versions.launchedLine(wanted.getLine() - sources.firstLine),
                    asked.id,
                    wanted.getCondition(),
                    wanted.getHitCondition(),
                    wanted.getLogMessage());
            Breakpoint answer = verified(asked.id);
            answer.setLine(versions.meantLine(placed.line()) + sources.firstLine);
            asked.placed = placed;
            return answer;
        } catch (Failure wrong) {
            return refused(asked.id, wrong.getMessage());
        }
    }

    void setFilters(String @Nullable [] chosen) {
        filters = chosen == null ? List.of() : Arrays.asList(chosen);
    }

    /** Returns the id by which the client may ask to watch it. */
    String offer(String name, DataLocation location) {
        String id = ++lastId + " " + name;
        watchable.put(id, new Watchable(name, location));
        return id;
    }

    /** For the console. The client does not know of it, so its own requests leave it in place. */
    void watch(String name, DataLocation location) {
        typedWrites.add(new Breakpoints.OnWrite(++lastId, name, location, null, HitCondition.ALWAYS));
    }

    void unwatch() {
        typedWrites.clear();
    }

    Breakpoint[] setData(DataBreakpoint @Nullable [] asked) throws Failure {
        List<Breakpoints.OnWrite> placed = new ArrayList<>();
        List<Breakpoint> answers = new ArrayList<>();
        for (DataBreakpoint each : listed(asked)) {
            int id = ++lastId;
            try {
                placed.add(onWrite(id, each));
                answers.add(verified(id));
            } catch (Failure wrong) {
                answers.add(refused(id, wrong.getMessage()));
            }
        }
        writes = List.copyOf(placed);
        return answers.toArray(Breakpoint[]::new);
    }

    private Breakpoints.OnWrite onWrite(int id, DataBreakpoint asked) throws Failure {
        Watchable data = watchable.get(asked.getDataId());
        if (data == null) {
            throw Failure.request("it belonged to an earlier launch");
        }
        if (asked.getAccessType() != null && asked.getAccessType() != DataBreakpointAccessType.WRITE) {
            throw Failure.request("only writes can be watched");
        }
        String condition = asked.getCondition();
        return new Breakpoints.OnWrite(
                id,
                data.name(),
                data.location(),
                condition == null || condition.isBlank() ? null : condition,
                HitCondition.parse(asked.getHitCondition()));
    }

    private static Breakpoint verified(int id) {
        Breakpoint breakpoint = new Breakpoint();
        breakpoint.setId(id);
        breakpoint.setVerified(true);
        return breakpoint;
    }

    private static Breakpoint refused(int id, String message) {
        Breakpoint breakpoint = new Breakpoint();
        breakpoint.setId(id);
        breakpoint.setMessage(message);
        breakpoint.setReason(BreakpointNotVerifiedReason.FAILED);
        return breakpoint;
    }
}
