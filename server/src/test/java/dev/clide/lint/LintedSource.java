package dev.clide.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.RuleLevels;
import dev.clide.source.Diagnostic;
import dev.clide.source.Edit;
import dev.clide.source.FileView;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A source and what the rules find in it, on a GPU with the usual limits. */
record LintedSource(Analysis analysis, List<Diagnostic> findings) {
    /** A comment that gives a source a compiler option. */
    private static final Pattern OPTIONS = Pattern.compile("// built with (-\\S+)");

    static Target gpu(int version) {
        Target generic = Target.generic(version);
        return new Target(
                version, generic.addressBits(), generic.macros(), new Target.Device("the GPU", true, 49_152, 1024));
    }

    /** The source must have no error. */
    static LintedSource of(String source) {
        LintedSource linted = after(null, source);
        assertThat(linted.analysis.allDiagnostics())
                .filteredOn(Diagnostic::isError)
                .as(source)
                .isEmpty();
        return linted;
    }

    static LintedSource after(LintedSource previous, String source) {
        Analysis before = previous == null ? null : previous.analysis;
        Target target = before != null
                ? before.target()
                : gpu(
                        source.contains("sub_group_")
                                        || source.contains("work_group_scan")
                                        || source.contains("work_group_reduce")
                                ? 200
                                : 120);
        Matcher options = OPTIONS.matcher(source);
        BuildSettings settings = options.find()
                ? new BuildSettings(null, List.of(), List.of(), List.of(), List.of(options.group(1)))
                : BuildSettings.NONE;
        Analysis analysis = Analysis.of(
                new SourceFile(Launcher.REPOSITORY.resolve("kernel.cl"), source),
                settings,
                target,
                new FileView(),
                before);
        return new LintedSource(analysis, Linter.check(analysis, RuleLevels.NONE, Linter.LaunchLookup.UNKNOWN));
    }

    static List<Path> resources(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Launcher.RESOURCES.resolve("lint").resolve(folder))) {
            return files.sorted().toList();
        }
    }

    List<String> codes() {
        return findings.stream().map(each -> each.code().id()).toList();
    }

    String with(Fix fix) {
        StringBuilder text = new StringBuilder(analysis.main().text());
        fix.edits().stream()
                .sorted(Comparator.comparingInt((Edit edit) -> edit.span().start())
                        .reversed())
                .forEach(edit -> text.replace(edit.span().start(), edit.span().end(), edit.text()));
        return text.toString();
    }
}
