package dev.clide.check;

import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildRecord;
import dev.clide.device.finding.BuildVariant;
import dev.clide.device.finding.Finding;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.language.syntax.LargeStack;
import dev.clide.project.Project;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Checks files on every chosen device in every configuration, several at once, and gives the results in a fixed order. */
public final class CheckRunner {

    /** Called from several threads, as each job starts. */
    public interface Progress {
        void jobStarted(int number, int total, Path file);
    }

    private final CheckRequest request;
    private final FileView view = new FileView();
    private final List<Failure> failures = new ArrayList<>();
    private final FindingMatrix matrix = new FindingMatrix();
    private final InputFiles inputs;

    private CheckRunner(CheckRequest request) {
        this.request = request;
        inputs = InputFiles.of(request.paths(), request.flags(), view, failures);
    }

    public static CheckResult run(CheckRequest request, Progress progress) throws InterruptedException {
        CheckRunner check = new CheckRunner(request);
        return check.mergeOutcomes(check.runJobs(check.planJobs(), progress));
    }

    private List<CheckJob> planJobs() throws InterruptedException {
        List<CheckJob> cells = new ArrayList<>();
        Set<String> offered = new LinkedHashSet<>();
        Map<Project, Boolean> valid = new HashMap<>();
        for (Project project : inputs.projectsOfPrograms()) {
            valid.computeIfAbsent(project, this::hasValidSettings);
            offered.addAll(project.configurations());
        }
        List<CheckJob> builds = chosenBuilds(valid.containsValue(false));
        // Of every shard, since a configuration may belong to another one's project.
        builds.forEach(build -> offered.addAll(build.project().configurations()));
        for (CheckJob build : request.shard().of(builds)) {
            if (!valid.computeIfAbsent(build.project(), this::hasValidSettings)) {
                continue;
            }
            List<String> wanted = new ArrayList<>(build.configurations());
            if (!request.configurations().isEmpty()) {
                wanted.retainAll(request.configurations());
            }
            if (build.configurations().isEmpty()
                    || (wanted.size() > 1 && request.mode() instanceof CheckRequest.FromLog)) {
                cells.add(build);
            } else {
                wanted.forEach(name -> cells.add(build.on(null, name)));
            }
        }
        for (String name : request.configurations()) {
            if (!offered.contains(name) && !valid.isEmpty()) {
                failures.add(Failure.request("no clide.toml here has a configuration `" + name + "`"
                        + (offered.isEmpty() ? "" : "\nchoose from " + String.join(", ", offered))));
                return List.of();
            }
        }
        List<CheckJob> jobs = new ArrayList<>();
        for (Device device : cells.isEmpty() ? List.<Device>of() : devices()) {
            for (CheckJob cell : cells) {
                jobs.add(cell.on(device, cell.variant().configuration()));
            }
        }
        return jobs.isEmpty() ? cells : jobs;
    }

    /** @param mistakes whether a project file has some, which may have cost it a program */
    private List<CheckJob> chosenBuilds(boolean mistakes) {
        List<CheckJob> builds = inputs.builds();
        List<String> offered = builds.stream()
                .map(build -> build.variant().program())
                .filter(Objects::nonNull)
                .toList();
        for (String name : request.programs()) {
            if (!offered.contains(name) && !mistakes) {
                failures.add(Failure.request(Project.unknownProgram(name, offered)));
                return List.of();
            }
        }
        if (!request.programs().isEmpty()) {
            return builds.stream()
                    .filter(build -> build.program() != null
                            && request.programs().contains(build.program().name()))
                    .toList();
        }
        if (builds.size() > 1 && !offered.isEmpty() && request.mode() instanceof CheckRequest.FromLog) {
            failures.add(Failure.request("the file is in the programs `" + String.join("`, `", offered)
                    + "`, and a log is about one\nname it with `--program`"));
            return List.of();
        }
        return builds;
    }

    /** Under half of a project's settings its kernels would show errors that are not theirs. */
    private boolean hasValidSettings(Project project) {
        SourceFile file = project.file();
        List<Diagnostic> mistakes = project.diagnostics();
        if (file == null || mistakes.isEmpty()) {
            return true;
        }
        matrix.add(List.of(file.path()), new BuildVariant(null, null), "", MergedDiagnostic.of(mistakes, List.of()));
        if (mistakes.stream().noneMatch(Diagnostic::isError)) {
            return true;
        }
        failures.add(Failure.request(file + " has errors, so the files under it were not checked"));
        return false;
    }

    private Set<Device> devices() throws InterruptedException {
        Set<Device> devices = new LinkedHashSet<>();
        if (request.mode() instanceof CheckRequest.WithDrivers mode) {
            List<List<String>> choices = mode.selectors().isEmpty()
                    ? List.of(List.of())
                    : mode.selectors().stream().map(List::of).toList();
            for (List<String> choice : choices) {
                try {
                    devices.addAll(mode.drivers().select(choice));
                } catch (Failure missing) {
                    failures.add(missing);
                }
            }
            if (!devices.isEmpty() && mode.selectors().stream().anyMatch("all"::equalsIgnoreCase)) {
                mode.drivers().problems().forEach(problem -> failures.add(Failure.machine(problem)));
            }
        }
        return devices;
    }

    private List<CheckJob.Outcome> runJobs(List<CheckJob> jobs, Progress progress) throws InterruptedException {
        ExecutorService threads =
                Executors.newFixedThreadPool(request.jobs(), work -> LargeStack.thread("check", work));
        AtomicInteger next = new AtomicInteger();
        CheckJob.Outcome[] outcomes = new CheckJob.Outcome[jobs.size()];
        Callable<Boolean> loop = () -> {
            FrontEndAnalyzer frontEnd = new FrontEndAnalyzer(view);
            for (int at = next.getAndIncrement(); at < jobs.size(); at = next.getAndIncrement()) {
                progress.jobStarted(at + 1, jobs.size(), jobs.get(at).file());
                outcomes[at] = new CheckJobRunner(jobs.get(at), request, view, frontEnd).run();
            }
            return true;
        };
        try {
            for (Future<Boolean> done :
                    threads.invokeAll(Collections.nCopies(Math.min(request.jobs(), jobs.size()), loop))) {
                done.get();
            }
            return List.of(outcomes);
        } catch (ExecutionException bug) {
            if (bug.getCause() instanceof InterruptedException cancelled) {
                throw cancelled;
            }
            throw new IllegalStateException(bug.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private CheckResult mergeOutcomes(List<CheckJob.Outcome> outcomes) {
        Map<Path, List<CheckJob.Outcome>> byFile = new TreeMap<>();
        Map<Path, List<CheckJob.Outcome>> bySource = new TreeMap<>();
        for (CheckJob.Outcome outcome : outcomes) {
            byFile.computeIfAbsent(outcome.job().file(), unused -> new ArrayList<>())
                    .add(outcome);
            outcome.job()
                    .sources()
                    .forEach(source -> bySource.computeIfAbsent(source, unused -> new ArrayList<>())
                            .add(outcome));
        }
        List<BuildRecord> builds = new ArrayList<>();
        for (List<CheckJob.Outcome> ofFile : byFile.values()) {
            for (CheckJob.Outcome outcome : ofFile) {
                CheckJob job = outcome.job();
                if (outcome.found() != null) {
                    matrix.add(job.sources(), job.variant(), job.label(), outcome.found());
                }
                builds.addAll(outcome.builds());
                failures.addAll(outcome.failures());
            }
        }
        List<Finding> findings = matrix.finish();
        List<CheckResult.FileResult> files = new ArrayList<>();
        bySource.forEach((file, ofFile) -> {
            List<Failure> own =
                    ofFile.stream().flatMap(each -> each.failures().stream()).toList();
            long nanos = ofFile.stream()
                    .filter(outcome -> outcome.job().file().equals(file))
                    .mapToLong(CheckJob.Outcome::nanos)
                    .sum();
            if (ofFile.stream().anyMatch(outcome -> outcome.found() != null)) {
                files.add(new CheckResult.FileResult(file, matrix.findingsOf(file), distinct(own), nanos));
            }
        });
        return new CheckResult(files, findings, builds, distinct(failures), 0, view.pathsRead(), inputs.leftOut());
    }

    private static List<Failure> distinct(List<Failure> failures) {
        Map<String, Failure> byMessage = new LinkedHashMap<>();
        failures.forEach(failure -> byMessage.putIfAbsent(failure.getMessage(), failure));
        return List.copyOf(byMessage.values());
    }
}
