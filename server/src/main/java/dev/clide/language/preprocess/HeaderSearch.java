package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.HeaderName;
import dev.clide.project.BuildSettings;
import dev.clide.project.IncludeScope;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.source.SpellingSuggestions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds included files, and remembers which need not be read again. */
final class HeaderSearch {

    /** What was learnt of a file: that it was entered, and perhaps its guard or that it is read only once. */
    record Visit(SourceFile file, @Nullable String guard, boolean once) {}

    private final SourceFile main;
    private final FileView view;
    final IncludePath includePath;
    private final PreprocessingRecord facts;
    private final Map<Path, SourceFile> found = new HashMap<>();
    private final Set<Path> absent = new HashSet<>();
    private final Map<Path, String> guards = new HashMap<>();
    private final Map<String, List<SourceFile>> onceByName = new HashMap<>();
    private final List<Visit> history = new ArrayList<>();
    private final Set<Path> entered = new HashSet<>();

    HeaderSearch(SourceFile main, FileView view, BuildSettings settings, PreprocessingRecord facts) {
        this.main = main;
        this.facts = facts;
        this.view = view;
        includePath = new IncludePath(main.path(), settings);
    }

    @Nullable
    SourceFile find(HeaderName request) throws IOException {
        for (Path candidate : includePath.candidates(request)) {
            SourceFile file = readAt(candidate);
            if (file != null) {
                return file;
            }
        }
        return null;
    }

    @Nullable
    SourceFile readAt(Path path) throws IOException {
        SourceFile file = found.get(path);
        if (file != null || absent.contains(path)) {
            return file;
        }
        PreprocessingRecord.Lookup lookup = lookUp(path, main, view, includePath.scope());
        facts.lookups.add(lookup);
        file = lookup.unreadable() ? view.find(path) : lookup.found();
        if (file == null) {
            absent.add(path);
        } else {
            found.put(path, file);
        }
        return file;
    }

    /** Asked of every header on every keystroke, so the links in a path are followed only if something has changed. */
    @SuppressWarnings("ReferenceEquality") // A file that has not changed is the same object.
    static boolean isCurrent(PreprocessingRecord.Lookup then, SourceFile main, FileView view, IncludeScope scope) {
        if (!then.unreadable() && !then.path().equals(main.path()) && view.wouldFind(then.path(), then.found())) {
            return true;
        }
        PreprocessingRecord.Lookup now = lookUp(then.path(), main, view, scope);
        return now.found() == then.found() && now.unreadable() == then.unreadable();
    }

    private static PreprocessingRecord.Lookup lookUp(Path path, SourceFile main, FileView view, IncludeScope scope) {
        try {
            return new PreprocessingRecord.Lookup(
                    path, path.equals(main.path()) ? main : scope.allows(path) ? view.find(path) : null, false);
        } catch (IOException unreadable) {
            return new PreprocessingRecord.Lookup(path, null, true);
        }
    }

    Diagnostic notFound(HeaderName request, Span span) {
        String name = request.name();
        String message = "cannot find `" + name + "`";
        String meant = similarName(request);
        if (meant != null) {
            Diagnostic diagnostic =
                    DiagnosticCode.MISSING_INCLUDE.at(span, message + "; did you mean `" + meant + "`?");
            return span.text().contains(name)
                    ? diagnostic.withFix(Fix.replace(
                            "Change to `" + meant + "`", span, span.text().replace(name, meant)))
                    : diagnostic;
        }
        if (!includePath.candidates(request).stream().allMatch(includePath.scope()::allows)) {
            return DiagnosticCode.OUTSIDE_INCLUDE.at(span, IncludeScope.refusal(name));
        }
        String advice = name.matches("(stdio|stdlib|math|string|stdint|stdbool|stddef|float|limits|assert)\\.h")
                ? "\nOpenCL C has no C library: its types and functions are built in, so leave this out of kernels"
                : "\nadd its folder to `include` in clide.toml, or pass it with -I";
        return DiagnosticCode.MISSING_INCLUDE.at(span, message + advice);
    }

    private @Nullable String similarName(HeaderName request) {
        String name = request.name().replace('\\', '/');
        int slash = name.lastIndexOf('/') + 1;
        for (Path candidate : includePath.candidates(new HeaderName(name, true, false, request.from()))) {
            File folder = candidate.toFile().getParentFile();
            String[] listed = folder == null ? null : folder.list();
            if (listed != null) {
                Arrays.sort(listed);
                List<String> siblings = new ArrayList<>(Arrays.asList(listed));
                siblings.remove(request.from().name());
                String wanted = name.substring(slash);
                String meant = siblings.contains(wanted) ? wanted : SpellingSuggestions.closest(wanted, siblings);
                if (meant != null
                        && includePath.scope().allows(candidate.resolveSibling(meant))
                        && !request.name().equals(name.substring(0, slash) + meant)) {
                    return name.substring(0, slash) + meant;
                }
            }
        }
        return null;
    }

    /** Notes that a file is being read, and says whether this is the first time. */
    boolean enter(SourceFile file) {
        history.add(new Visit(file, null, false));
        return entered.add(file.path());
    }

    void recordGuard(SourceFile file, String macro) {
        history.add(new Visit(file, macro, false));
        guards.put(file.path(), macro);
    }

    void markPragmaOnce(SourceFile file) {
        history.add(new Visit(file, null, true));
        List<SourceFile> namesakes = new ArrayList<>(onceByName.getOrDefault(file.name(), List.of()));
        if (!namesakes.contains(file)) {
            namesakes.add(file);
        }
        onceByName.put(file.name(), namesakes);
    }

    int historySize() {
        return history.size();
    }

    List<Visit> history(int size) {
        return List.copyOf(history.subList(0, size));
    }

    /** Takes over what an earlier version of the main file learnt in its preamble. */
    void restoreHistory(List<Visit> earlier) {
        for (Visit reading : earlier) {
            if (reading.once()) {
                markPragmaOnce(reading.file());
            } else if (reading.guard() != null) {
                recordGuard(reading.file(), reading.guard());
            } else if (!reading.file().isSameFile(main)) {
                enter(reading.file());
            }
        }
    }

    /** Whether reading a file again would give nothing. */
    boolean canSkip(SourceFile file, MacroTable macros) {
        String guard = guards.get(file.path());
        if (guard != null && macros.get(guard) != null) {
            return true;
        }
        for (SourceFile earlier : onceByName.getOrDefault(file.name(), List.of())) {
            // Equal text under the same name is one file reached through a link.
            if (earlier.isSameFile(file) || earlier.text().equals(file.text())) {
                return true;
            }
        }
        return false;
    }
}
