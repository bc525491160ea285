package dev.clide.lsp.run;

import dev.clide.lsp.server.UriMapper;
import dev.clide.report.FileCoverage;
import dev.clide.report.Inline;
import dev.clide.report.run.ProfileJson;
import dev.clide.report.run.ProfileText;
import dev.clide.run.ProfiledRun;
import dev.clide.run.SuiteCoverage;
import dev.clide.simulator.profile.Advice;
import dev.clide.simulator.profile.Profile;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.DisplayPaths;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the simulator counted in an editor's runs: profiles, their advice as diagnostics, and coverage. */
final class CountReplies {
    /** @param uris by the {@code file} of its lines and advice */
    record RunProfile(String run, String deviceId, @Inline ProfileJson profile, Map<String, String> uris) {}

    /** @param gaps a sentence for each run that was not followed to its end */
    record RunCoverage(List<CoveredFile> files, List<String> gaps) {}

    record CoveredFile(String uri, @Inline FileCoverage coverage) {}

    private CountReplies() {}

    static List<RunProfile> profiles(List<ProfiledRun> runs, UriMapper uris) {
        List<RunProfile> profiles = new ArrayList<>();
        for (ProfiledRun run : runs) {
            Profile profile = run.counted().profile();
            ProfileJson json = ProfileJson.of(run);
            if (profile != null && json != null) {
                Map<String, String> files = new TreeMap<>();
                profile.lines().stream()
                        .map(line -> Path.of(line.path()))
                        .filter(Path::isAbsolute)
                        .forEach(file -> files.put(DisplayPaths.display(file), uris.uri(file)));
                profiles.add(new RunProfile(run.run().name(), run.run().device().id(), json, files));
            }
        }
        return profiles;
    }

    static RunCoverage coverage(SuiteCoverage measured, UriMapper uris) {
        return new RunCoverage(
                FileCoverage.of(measured.coverage()).stream()
                        .map(file -> new CoveredFile(uris.uri(file.file()), file))
                        .toList(),
                measured.gaps());
    }

    /** {@code files} are as they were when the runs started. */
    static List<Diagnostic> advice(List<ProfiledRun> runs, FileView files) throws IOException {
        List<Diagnostic> found = new ArrayList<>();
        for (ProfiledRun run : runs) {
            Profile profile = run.counted().profile();
            for (Advice advice : profile == null ? List.<Advice>of() : profile.advice()) {
                Path path = Path.of(advice.path());
                SourceFile file = path.isAbsolute() ? files.find(path) : null;
                // A file that is not open may have changed on disk meanwhile.
                if (file != null && advice.end() <= file.text().length()) {
                    found.add(DiagnosticCode.PROFILE_ADVICE.at(
                            file.span(advice.start(), advice.end()), ProfileText.words(advice)));
                }
            }
        }
        return found;
    }
}
