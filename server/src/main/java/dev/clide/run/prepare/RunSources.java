package dev.clide.run.prepare;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.Device;
import dev.clide.language.embedded.KernelSource;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.Program;
import dev.clide.project.Project;
import dev.clide.project.RuleLevels;
import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that runs are made from, and the settings that go over their own. Thread-safe. */
public final class RunSources {
    private static final int KEPT_ANALYSES = 4;

    private final FileView files;
    private final BuildSettings overrides;
    private final @Nullable String configuration;
    private final ProgramChoice choice;
    private final Map<Path, Analysis> latest;

    /**
     * @param overrides the editor's settings, or the flags
     * @param configuration null for each project's first
     */
    public RunSources(FileView files, BuildSettings overrides, @Nullable String configuration) {
        this(
                files,
                overrides,
                configuration,
                ProgramChoice.FIRST,
                Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
                    @Override
                    protected boolean removeEldestEntry(Map.Entry<Path, Analysis> eldest) {
                        return size() > KEPT_ANALYSES;
                    }
                }));
    }

    private RunSources(
            FileView files,
            BuildSettings overrides,
            @Nullable String configuration,
            ProgramChoice choice,
            Map<Path, Analysis> latest) {
        this.choice = choice;
        this.files = files;
        this.overrides = overrides;
        this.configuration = configuration;
        this.latest = latest;
    }

    /** Later files and settings, whose analyses reuse what has not changed since these. */
    public RunSources updated(FileView files, BuildSettings overrides, @Nullable String configuration) {
        return new RunSources(files, overrides, configuration, choice, latest);
    }

    /** Builds every run in this program, whichever it names. With null, each keeps its own. */
    public RunSources inProgram(@Nullable String name) {
        return new RunSources(files, overrides, configuration, new ProgramChoice(name, List.of()), latest);
    }

    /** Builds a run that names no program in the first of these that has its source. */
    public RunSources preferring(List<String> names) {
        return new RunSources(files, overrides, configuration, new ProgramChoice(null, names), latest);
    }

    public FileView files() {
        return files;
    }

    /** The kernels of every program in a file, for a generic device. Throws {@link BadValue}. */
    public List<KernelSignature> kernels(Path path, BuildSettings ofRun) {
        BuildSettings settings = settings(path, ofRun);
        try {
            return programsIn(files.read(mainOf(path, settings)), settings).stream()
                    .flatMap(program -> AnalyzedSource.kernels(forGenericDevice(program.source(), settings)).stream())
                    .toList();
        } catch (IOException unreadable) {
            throw new BadValue(Failure.describe(unreadable));
        }
    }

    /** The settings that go over those of every project and run. */
    public BuildSettings overrides() {
        return overrides;
    }

    /** A project's settings, then a run's, then those that go over both. Throws {@link BadValue}. */
    public BuildSettings settings(Path path, BuildSettings ofRun) {
        Program own = ofRun.program();
        Project project = own != null && own.has(path) ? own.project() : Project.of(path, files);
        for (Diagnostic mistake : project.diagnostics()) {
            if (mistake.isError()) {
                throw new BadValue(
                        "the project's settings have an error\n" + mistake.span() + ": " + mistake.message());
            }
        }
        Program program = choice.of(path, own, project);
        String active = configuration(project, program);
        return (program == null ? project.settings(path, active) : program.settings(active))
                .overriddenBy(ofRun)
                .overriddenBy(overrides)
                .withProgram(program);
    }

    /** The run of a bare source with the program that it is built in, so that it keeps that one if it is saved. */
    public RunSpec withProgram(RunSpec run) {
        try {
            return run.file() != null
                    ? run
                    : run.withSettings(BuildSettings.NONE.withProgram(
                            settings(run.source(), run.settings()).program()));
        } catch (BadValue leftForTheRunToReport) {
            return run;
        }
    }

    /** Any source of a program stands for all of it. */
    private static Path mainOf(Path path, BuildSettings settings) {
        return settings.program() == null ? path : settings.program().main();
    }

    private List<KernelSource> programsIn(SourceFile file, BuildSettings settings) {
        Program entry = settings.program();
        return KernelSource.in(file, settings, files).stream()
                .filter(embedded -> entry == null || entry.selects(embedded.source()))
                .toList();
    }

    /** Analyses a source as some compiler would. */
    interface Analyzer {
        Analysis analyse(SourceFile file, BuildSettings settings) throws Failure, InterruptedException;
    }

    /** Of the programs in a host's file, it takes the one with the kernel. Throws {@link BadValue}. */
    public AnalyzedSource read(Path path, BuildSettings settings, Analyzer reader, @Nullable String kernel)
            throws Failure, InterruptedException {
        SourceFile file;
        try {
            file = files.read(mainOf(path, settings));
            for (Path prelude : settings.preludes()) {
                files.read(prelude);
            }
        } catch (IOException unreadable) {
            throw new BadValue(Failure.describe(unreadable));
        }

        Program entry = settings.program();
        Project project = entry == null ? Project.of(path, files) : entry.project();
        String active = configuration(project, entry);
        RuleLevels rules = entry == null ? project.rules(path, active) : entry.rules(active);
        List<KernelSource> programs = programsIn(file, settings);
        List<String> names = new ArrayList<>();
        for (KernelSource program : programs) {
            AnalyzedSource source =
                    new AnalyzedSource(reader.analyse(program.source(), settings), rules, active, files);
            List<String> own =
                    source.kernels().stream().map(KernelSignature::name).toList();
            if (programs.size() == 1 || (kernel != null && own.contains(kernel))) {
                Diagnostic obstacle = program.unbuildableReason();
                if (obstacle != null) {
                    throw new BadValue(obstacle.span() + ": " + obstacle.message());
                }
                return source;
            }
            names.addAll(own);
        }
        throw new BadValue(file.name()
                + (names.isEmpty()
                        ? " has no kernel"
                        : " has the kernels " + String.join(", ", names)
                                + "\nname one of them with `kernel` or `--kernel`"));
    }

    Analysis forGenericDevice(SourceFile file, BuildSettings settings) {
        Target target = Target.generic(settings.version().number());
        return cache(Analysis.of(file, settings, target, files, latest.get(file.path())));
    }

    public Analyzer forDevice(DeviceService drivers, Device device) {
        return (file, settings) ->
                cache(drivers.targets().analyse(file, settings, device, files, latest.get(file.path())));
    }

    private Analysis cache(Analysis analysis) {
        latest.put(analysis.main().path(), analysis);
        return analysis;
    }

    private @Nullable String configuration(Project project, @Nullable Program program) {
        String active = configuration(project);
        return program != null && program.configurations().isEmpty() ? null : active;
    }

    private @Nullable String configuration(Project project) {
        List<String> offered = project.configurations();
        if (configuration == null || offered.contains(configuration)) {
            return configuration != null || offered.isEmpty() ? configuration : offered.get(0);
        }
        throw new BadValue("the project has no configuration `" + configuration + "`"
                + (offered.isEmpty() ? "" : "\nchoose from " + String.join(", ", offered)));
    }
}
