package dev.clide.check;

import dev.clide.driver.Build;
import dev.clide.driver.Device;
import dev.clide.driver.Program;
import dev.clide.driver.log.BuildLog;
import dev.clide.preprocess.Preprocessed;
import dev.clide.preprocess.Preprocessor;
import dev.clide.project.BuildSettings;
import dev.clide.project.Rules;
import dev.clide.semantics.builtin.Builtins;
import dev.clide.semantics.builtin.Target;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Does one job: the front end, told what the device's compiler defines, and then the driver. */
final class Attempt {
    private final Job job;
    private final CheckRequest request;
    private final FileView view;
    private final BuildSettings settings;
    private final Rules rules;
    private final List<Failure> failures = new ArrayList<>();
    private CheckResult.@Nullable Built built;

    Attempt(Job job, CheckRequest request, FileView view) {
        this.job = job;
        this.request = request;
        this.view = view;
        this.settings = job.project()
                .settings(job.file(), job.variant().configuration())
                .then(request.flags());
        this.rules = job.project().rules(job.file(), job.variant().configuration());
    }

    Job.Outcome run() throws InterruptedException {
        long start = System.nanoTime();
        List<Merged> found = null;
        try {
            found = findings();
        } catch (IOException unreadable) {
            failures.add(Failure.request(unreadable));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError bug) {
            failures.add(new Failure(
                    ExitStatus.INTERNAL,
                    job.file() + ": " + Failure.internal(bug).getMessage()));
        }
        return new Job.Outcome(job, found, built, failures, System.nanoTime() - start);
    }

    private List<Merged> findings() throws IOException, InterruptedException {
        SourceFile source = view.read(job.file());
        List<SourceFile> joined = new ArrayList<>();
        for (Path prelude : settings.preludes()) {
            joined.add(view.read(prelude));
        }
        joined.add(source);
        Target generic = Target.generic(settings.version().number());
        Device device = job.variant().device();
        if (request.judge() instanceof CheckRequest.WithDrivers judge) {
            built = new CheckResult.Built(
                    job.file(), job.variant(), new Build(Build.Status.SKIPPED, "", List.of(), 0), false);
            try {
                if (device != null) {
                    return withDriver(source, judge, device);
                }
            } catch (Failure unusable) {
                failures.add(unusable);
            }
        }
        Preprocessed analysis = preprocess(source, generic);
        if (request.judge() instanceof CheckRequest.FromLog saved) {
            return fromLog(saved.log(), new SavedLog(joined, analysis.files()));
        }
        return Merged.of(frontEnd(analysis), List.of());
    }

    private Preprocessed preprocess(SourceFile source, Target target) {
        return Preprocessor.run(
                source, Preprocessor.Input.of(Builtins.of(target).predefinedMacros(), settings), view, null);
    }

    private List<Diagnostic> frontEnd(Preprocessed analysis) {
        return rules.apply(analysis.diagnostics());
    }

    private List<Merged> withDriver(SourceFile source, CheckRequest.WithDrivers judge, Device device)
            throws Failure, InterruptedException {
        Preprocessed analysis = preprocess(source, judge.drivers().targets().ask(device, settings, List.of()));
        List<Diagnostic> own = frontEnd(analysis);
        if (Build.isPastLimits(own)) {
            return Merged.of(own, List.of());
        }
        Program program = Program.of(analysis, settings, view);
        BuildCache cache = judge.cache();
        Build cached = cache == null ? null : cache.get(program, device);
        Build build = cached != null ? cached : Build.run(judge.drivers(), device, program, judge.timeout());
        if (cache != null && cached == null) {
            cache.put(program, device, build);
        }
        built = new CheckResult.Built(job.file(), job.variant(), build, cached != null);
        List<Diagnostic> theirs = new ArrayList<>();
        for (Diagnostic diagnostic : build.diagnostics()) {
            if (Build.isAboutOptions(diagnostic)) {
                failures.add(Failure.request(device + ": " + diagnostic.message()));
            } else {
                theirs.add(diagnostic);
            }
        }
        return Merged.of(own, Merged.underRules(theirs, rules));
    }

    private List<Merged> fromLog(Path file, SavedLog files) throws IOException {
        String log = view.read(file).text();
        List<Diagnostic> theirs = BuildLog.readSaved(log, files);
        boolean failed = theirs.stream().anyMatch(Diagnostic::isError);
        if (theirs.isEmpty() && !BuildLog.tellsOfSuccess(log)) {
            failures.add(Failure.request(file
                    + " holds no message in a shape that clide knows, so it cannot tell whether the build passed"));
        }
        Build.Status status =
                failed ? Build.Status.FAILED : failures.isEmpty() ? Build.Status.PASSED : Build.Status.SKIPPED;
        built = new CheckResult.Built(job.file(), job.variant(), new Build(status, log, theirs, 0), false);
        return Merged.of(List.of(), Merged.underRules(theirs, rules));
    }
}
