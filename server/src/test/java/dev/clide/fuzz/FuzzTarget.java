package dev.clide.fuzz;

import dev.clide.capture.program.HostOptionsTarget;
import dev.clide.project.GitIndexTarget;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What is fuzzed. Each takes any bytes, and throws only if clide is at fault. */
enum FuzzTarget {
    PREPROCESSOR(SourceTargets::preprocess),
    PARSER(SourceTargets::analyse, "src/examples/*.cl", "server/src/test/resources/{lint/cases/*,cases/*/*}.cl"),
    HOST(SourceTargets::findKernels),
    LOG(CompanionFileTargets::readLog, "server/src/test/resources/{logs/*/*.txt,cases/*/*.log}"),
    RUN_FILE(CompanionFileTargets::planRuns, "src/examples/*.run.toml"),
    PROJECT(CompanionFileTargets::readProject),
    NPY(bytes -> DataFileTargets.read("a.npy", bytes)),
    NPZ(bytes -> DataFileTargets.readCompressed("a.npz", bytes)),
    CSV(bytes -> DataFileTargets.read("a.csv", bytes)),
    // The bytes choose the decoder, and this extension adds clide's own reading of a Netpbm header.
    PICTURE(bytes -> DataFileTargets.readCompressed("a.pnm", bytes), "server/src/test/resources/pictures/*"),
    GIT_INDEX(GitIndexTarget::read),
    RECORDS(RecordsTarget::read),
    HOST_OPTIONS(HostOptionsTarget::read),
    SIMULATOR(SimulatorTarget::watch, "src/examples/*.cl", "server/src/test/resources/{sanitizer,ir}/*.cl"),
    EXPRESSION(ExpressionTarget::evaluate),
    DAP(DebugAdapterTarget::converse),
    INIT(InitTarget::scan);

    private static final Path REPOSITORY = Launcher.REPOSITORY;

    interface Body {
        void read(byte[] bytes) throws Exception;
    }

    @SuppressWarnings("ImmutableEnumChecker")
    final Body body;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> borrowed;

    FuzzTarget(Body body, String... borrowed) {
        this.body = body;
        this.borrowed = List.of(borrowed);
    }

    static FuzzTarget named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** The files in its own folder, which hold what fuzzing has found, and samples that other tests use. */
    List<Path> seeds() throws IOException {
        List<String> globs = new ArrayList<>(borrowed);
        globs.add("server/src/test/resources/fuzz/{" + this + "}/*");
        List<Path> seeds = new ArrayList<>();
        for (String glob : globs) {
            var matcher = REPOSITORY.getFileSystem().getPathMatcher("glob:" + glob);
            try (Stream<Path> files = Files.walk(REPOSITORY.resolve(glob.replaceFirst("[*{].*", "")))) {
                files.filter(file -> matcher.matches(REPOSITORY.relativize(file)))
                        .sorted()
                        .forEach(seeds::add);
            }
        }
        return seeds;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
