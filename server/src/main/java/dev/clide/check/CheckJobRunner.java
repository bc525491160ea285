package dev.clide.check;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildRecord;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.device.log.BuildLog;
import dev.clide.device.log.SavedLogFiles;
import dev.clide.device.program.DriverProgram;
import dev.clide.language.embedded.KernelSource;
import dev.clide.language.semantics.Analysis;
import dev.clide.project.BuildSettings;
import dev.clide.project.IncludeScope;
import dev.clide.project.RuleLevels;
import dev.clide.project.SourceKind;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Does one job: the front end, told what the device's compiler defines, and then the driver. */
final class CheckJobRunner {
    private final CheckJob job;
    private final CheckRequest request;
    private final FileView view;
    private final FrontEndAnalyzer frontEnd;
    private final BuildSettings settings;
    private final RuleLevels rules;
    private final List<Failure> failures = new ArrayList<>();
    private final List<BuildRecord> builds = new ArrayList<>();

    CheckJobRunner(CheckJob job, CheckRequest request, FileView view, FrontEndAnalyzer frontEnd) {
        this.frontEnd = frontEnd;
        this.job = job;
        this.request = request;
        this.view = view;
        this.settings = job.settings().overriddenBy(request.flags());
        this.rules = job.rules();
    }

    CheckJob.Outcome run() throws InterruptedException {
        long start = System.nanoTime();
        List<MergedDiagnostic> found = null;
        try {
            found = findings();
        } catch (IOException unreadable) {
            failures.add(Failure.request(unreadable));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError bug) {
            Failure failure = Failure.internal(bug);
            failures.add(new Failure(failure.status(), job.file() + ": " + failure.getMessage()));
        }
        return new CheckJob.Outcome(job, found, builds, failures, System.nanoTime() - start);
    }

    private List<MergedDiagnostic> findings() throws IOException, InterruptedException {
        IncludeScope scope = new IncludeScope(job.file(), settings);
        // Of a host's file only the kernels are quoted.
        boolean linked =
                Files.isSymbolicLink(job.file()) && !SourceKind.of(job.file()).isHost();
        List<KernelSource> programs =
                KernelSource.in(linked ? scope.read(job.file(), view) : view.read(job.file()), settings, view).stream()
                        .filter(job::covers)
                        .toList();
        if (programs.isEmpty() && job.program() != null) {
            throw new IOException("no string in " + job.file() + " holds the program `" + job.program()
                    + "`\nmend its `sources` or its `kernel` in "
                    + job.project().file());
        }
        List<SourceFile> preludes = new ArrayList<>();
        for (Path prelude : settings.preludes()) {
            preludes.add(scope.read(prelude, view));
        }
        if (request.mode() instanceof CheckRequest.FromLog saved) {
            return fromLog(saved.log(), preludes, programs);
        }
        List<MergedDiagnostic> found = new ArrayList<>();
        for (KernelSource program : programs) {
            found.addAll(
                    request.mode() instanceof CheckRequest.WithDrivers mode
                            ? withDriver(program, mode)
                            : frontEndOnly(program));
        }
        return found;
    }

    private List<MergedDiagnostic> frontEndOnly(KernelSource program) {
        return MergedDiagnostic.of(
                frontEnd.findings(program, frontEnd.analyzeGeneric(program, settings), rules), List.of());
    }

    private List<MergedDiagnostic> withDriver(KernelSource program, CheckRequest.WithDrivers mode)
            throws InterruptedException {
        Device device = job.variant().device();
        try {
            if (device != null) {
                Analysis analysis = frontEnd.analyzeFor(device, mode.drivers().targets(), program, settings);
                List<Diagnostic> own = frontEnd.findings(program, analysis, rules);
                DriverBuild build = program.unbuildableReason() != null || DriverBuild.exceedsLimits(own)
                        ? recordBuild(DriverBuild.SKIPPED, false)
                        : build(analysis, device, mode);
                return MergedDiagnostic.of(own, sourceDiagnostics(build));
            }
        } catch (Failure unusable) {
            failures.add(unusable);
        }
        recordBuild(DriverBuild.SKIPPED, false);
        return frontEndOnly(program);
    }

    private DriverBuild build(Analysis analysis, Device device, CheckRequest.WithDrivers mode)
            throws Failure, InterruptedException {
        if (device.isBuiltin()) {
            return recordBuild(DriverBuild.ofFrontEnd(analysis), false);
        }
        DriverProgram program = DriverProgram.of(analysis.preprocessed(), settings, view);
        BuildCache cache = mode.cache();
        DriverBuild cached = cache == null ? null : cache.get(program, device);
        if (cached != null) {
            return recordBuild(cached, true);
        }
        DriverBuild build = DriverBuild.run(mode.drivers(), device, program, mode.timeout());
        if (cache != null) {
            cache.put(program, device, build);
        }
        return recordBuild(build, false);
    }

    private DriverBuild recordBuild(DriverBuild build, boolean cached) {
        builds.add(new BuildRecord(job.file(), job.variant(), build, cached));
        return build;
    }

    /** Options that the driver refuses are the request's fault, and not the kernel's. */
    private List<Diagnostic> sourceDiagnostics(DriverBuild build) {
        List<Diagnostic> theirs = new ArrayList<>();
        for (Diagnostic diagnostic : build.diagnostics()) {
            if (DriverBuild.isAboutOptions(diagnostic)) {
                failures.add(Failure.request(job.variant().device() + ": " + diagnostic.message()));
            } else {
                theirs.add(diagnostic);
            }
        }
        return MergedDiagnostic.applyRules(theirs, rules);
    }

    private List<MergedDiagnostic> fromLog(Path file, List<SourceFile> preludes, List<KernelSource> programs)
            throws IOException {
        if (programs.size() != 1) {
            throw new IOException(job.file() + " holds " + programs.size() + " programs, and a log is about one");
        }
        List<SourceFile> joined = new ArrayList<>(preludes);
        joined.add(programs.get(0).source());
        String log = view.read(file).text();
        List<Diagnostic> theirs = BuildLog.readSaved(
                log,
                new SavedLogFiles(
                        joined,
                        frontEnd.analyzeGeneric(programs.get(0), settings)
                                .preprocessed()
                                .files()));
        if (theirs.isEmpty() && !BuildLog.indicatesSuccess(log)) {
            throw new IOException(
                    file + " holds no message in a shape that clide knows, so it cannot tell whether the build passed");
        }
        boolean failed = theirs.stream().anyMatch(Diagnostic::isError);
        recordBuild(
                new DriverBuild(failed ? DriverBuild.Status.FAILED : DriverBuild.Status.PASSED, log, theirs, 0), false);
        return MergedDiagnostic.of(List.of(), MergedDiagnostic.applyRules(theirs, rules));
    }
}
