package dev.clide.capture.raw;

import dev.clide.capture.recording.FailedCall;
import dev.clide.capture.recording.HostArgument;
import dev.clide.capture.recording.HostBuild;
import dev.clide.capture.recording.HostKernel;
import dev.clide.capture.recording.HostLaunch;
import dev.clide.capture.recording.HostProcess;
import dev.clide.capture.recording.LaunchCall;
import dev.clide.capture.recording.Omission;
import dev.clide.capture.recording.ProgramOrigin;
import dev.clide.capture.recording.Recording;
import dev.clide.device.protocol.ClStatus;
import dev.clide.source.SpellingSuggestions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the raw records together, and says what is missing from them. */
final class RecordingReader {
    private static final int MOST_NAMES = 5;

    private final RawIndex index;
    private final Path folder;
    private final RecordingOptions options;
    private final BuildReader builds;
    private final Map<Long, HostKernel> kernels = new LinkedHashMap<>();

    /** The kernels of the launches that lack snapshots, by an omission whose message has {@code %s} for them. */
    private final Map<Omission, List<String>> incomplete = new LinkedHashMap<>();

    RecordingReader(RawIndex index, Path folder, RecordingOptions options) {
        this.index = index;
        this.folder = folder;
        this.options = options;
        this.builds = new BuildReader(index);
    }

    Recording read(long lostRecords) throws IOException {
        for (RawRecord kernel : index.all("kernel")) {
            long id = kernel.number("id");
            HostBuild build = builds.build(kernel.number("build"));
            kernels.put(
                    id,
                    new HostKernel(
                            build,
                            kernel.text("name"),
                            (int) kernel.number("parameters"),
                            index.count(id + 1),
                            accepted(id)));
        }
        List<HostLaunch> launches = new ArrayList<>();
        for (RawRecord launch : index.all("launch")) {
            launch(launch).ifPresent(launches::add);
        }
        return new Recording(
                index.all("process").stream().map(RecordingReader::process).toList(),
                builds.all(),
                List.copyOf(kernels.values()),
                List.copyOf(launches),
                index.all("failure").stream().map(this::failure).toList(),
                omissions(launches, lostRecords));
    }

    private List<HostKernel.AcceptedValue> accepted(long kernel) {
        return index.where("accepted", "kernel", kernel).stream()
                .map(set -> new HostKernel.AcceptedValue(
                        (int) set.number("index"),
                        new HostArgument.Value(ByteBuffer.wrap(set.bytes("value"))),
                        index.stack(set)))
                .toList();
    }

    private static HostProcess process(RawRecord process) {
        HostProcess.Route route =
                process.choice("route", HostProcess.Route.class).orElseThrow();
        return new HostProcess(process.number("pid"), route);
    }

    private Optional<HostLaunch> launch(RawRecord launch) throws IOException {
        long id = launch.number("id");
        RawRecord notes = new RawRecord(
                "note",
                index.where("note", "launch", id).stream()
                        .flatMap(note -> note.fields().stream())
                        .toList());
        HostKernel kernel = kernels.get(launch.number("kernel"));
        if (kernel == null || notes.has("refused")) {
            return Optional.empty();
        }
        Path file = folder.resolve(id + ".bin");
        ClStatus error = notes.number("ended") < 0 ? ClStatus.of((int) notes.number("ended")) : null;
        HostLaunch.Snapshots snapshots = snapshots(file, launch.number("snapshotSize"), error == null);
        if (snapshots != HostLaunch.Snapshots.BEFORE_AND_AFTER) {
            incomplete
                    .computeIfAbsent(whyIncomplete(notes, error), unused -> new ArrayList<>())
                    .add(kernel.name());
        }
        LaunchCall call = new LaunchCallReader(launch, snapshots, file).read(kernel, index);
        return Optional.of(new HostLaunch(
                call, launch.number("earlier"), snapshots, error, index.stack(launch.before("argument"))));
    }

    private static HostLaunch.Snapshots snapshots(Path file, long size, boolean succeeded) throws IOException {
        if (!Files.exists(file) || Files.size(file) < LaunchCallReader.STAMP_BYTES + 2 * size) {
            return HostLaunch.Snapshots.NONE;
        }
        try (InputStream stamps = Files.newInputStream(file)) {
            if (stamps.read() != 1) {
                return HostLaunch.Snapshots.NONE;
            }
            return stamps.read() == 1 && succeeded
                    ? HostLaunch.Snapshots.BEFORE_AND_AFTER
                    : HostLaunch.Snapshots.BEFORE_ONLY;
        }
    }

    private Omission whyIncomplete(RawRecord notes, @Nullable ClStatus error) {
        if (notes.has("overLimit")) {
            return new Omission(
                    Omission.Cause.DATA_LIMIT,
                    "the memory of %s was left out, to stay within " + (options.dataBytes() >> 20)
                            + " MiB\nraise `--max-data`, or choose kernels with `--kernel`");
        }
        if (notes.has("noSpace")) {
            return new Omission(
                    Omission.Cause.NOT_COPIED,
                    "the memory of %s was left out, since there was no room for it\n"
                            + "free some space, or set XDG_CACHE_HOME to a folder on another disk");
        }
        if (notes.has("unreadable")) {
            return new Omission(
                    Omission.Cause.NOT_COPIED,
                    "the driver would not copy the memory of %s: "
                            + ClStatus.of((int) notes.number("unreadable")).name());
        }
        return new Omission(
                Omission.Cause.UNFINISHED,
                error == null
                        ? "the host ended before %s had finished"
                        : "there is no result of %s, which ended with " + error.name());
    }

    private FailedCall failure(RawRecord failure) {
        // Past a limit the library only counts a failure, and the first place is given those.
        List<RawRecord> alike = index.where("failure", "anywhere", failure.number("anywhere"));
        long elsewhere = alike.stream()
                .skip(1)
                .mapToLong(each -> index.count(each.number("id")))
                .sum();
        boolean isFirst = alike.get(0).number("id") == failure.number("id");
        return new FailedCall(
                failure.text("function"),
                ClStatus.of((int) failure.number("status")),
                isFirst ? index.count(failure.number("anywhere")) - elsewhere : index.count(failure.number("id")),
                index.stack(failure.before("argument")),
                detail(failure));
    }

    private FailedCall.@Nullable Detail detail(RawRecord failure) {
        if (failure.has("build")) {
            return builds.recorded(failure.number("build"))
                    .<FailedCall.Detail>map(build -> failure.has("name")
                            ? new FailedCall.OfKernelName(build, failure.text("name"))
                            : new FailedCall.OfBuild(build))
                    .orElse(null);
        }
        HostKernel kernel = kernels.get(failure.number("kernel"));
        if (kernel == null) {
            return null;
        }
        if (failure.has("dimensions")) {
            return new FailedCall.OfLaunch(
                    new LaunchCallReader(failure, HostLaunch.Snapshots.NONE, folder).read(kernel, index));
        }
        return new FailedCall.OfArgument(
                kernel,
                failure.number("index"),
                failure.number("size"),
                failure.number("null") != 0 ? null : new HostArgument.Value(ByteBuffer.wrap(failure.bytes("value"))),
                (int) failure.number("memory"));
    }

    private List<Omission> omissions(List<HostLaunch> launches, long lostRecords) {
        List<Omission> omissions = new ArrayList<>();
        for (ProgramOrigin.Opaque origin : ProgramOrigin.Opaque.values()) {
            long count = builds.all().stream()
                    .filter(build -> build.origin().equals(origin))
                    .count();
            if (count > 0) {
                String programs = count == 1 ? "1 program has" : count + " programs have";
                omissions.add(new Omission(Omission.Cause.NO_SOURCE, programs + " no source: " + whyNoSource(origin)));
            }
        }
        incomplete.forEach((why, names) ->
                omissions.add(new Omission(why.cause(), why.message().replace("%s", launchesOf(names)))));
        for (String name : options.launches() == 0 ? List.<String>of() : options.kernels()) {
            if (launches.stream()
                    .noneMatch(launch -> launch.call().kernel().name().equals(name))) {
                String meant = SpellingSuggestions.closest(
                        name,
                        kernels.values().stream()
                                .map(HostKernel::name)
                                .filter(other -> !other.equals(name))
                                .toList());
                omissions.add(new Omission(
                        Omission.Cause.NOT_LAUNCHED,
                        "the host launched no kernel `" + name + "`"
                                + (meant == null ? "" : "\ndid you mean `" + meant + "`?")));
            }
        }
        if (lostRecords > 0) {
            omissions.add(new Omission(
                    Omission.Cause.RECORDS_LOST,
                    "some calls were not recorded\nthe host was killed while one was written, the disk is full, or they are past the limit of "
                            + (SharedCounters.TEXT_LIMIT >> 20) + " MiB of text and about 20,000 distinct kernels"));
        }
        return List.copyOf(omissions);
    }

    private static String whyNoSource(ProgramOrigin.Opaque origin) {
        return switch (origin) {
            case BINARY -> "the host loaded binaries\nif they are its cache, `--recompile` makes it compile them again";
            case IL -> "the host loaded SPIR-V";
            case BUILT_IN -> "the kernels are built into the device";
            case UNKNOWN -> "clide did not see the host pass one";
        };
    }

    private static String launchesOf(List<String> kernels) {
        List<String> names =
                kernels.stream().distinct().map(name -> "`" + name + "`").toList();
        return (kernels.size() == 1 ? "a launch" : kernels.size() + " launches") + " of "
                + String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES)))
                + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more kernels" : "");
    }
}
