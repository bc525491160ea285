package dev.clide.device.program;

import dev.clide.device.cache.ContentHash;
import dev.clide.device.log.LogFiles;
import dev.clide.device.protocol.ProgramText;
import dev.clide.language.preprocess.ComputedCondition;
import dev.clide.language.preprocess.FileDirectives;
import dev.clide.language.preprocess.Include;
import dev.clide.language.preprocess.IncludePath;
import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.preprocess.token.HeaderName;
import dev.clide.language.preprocess.token.Token;
import dev.clide.project.BuildSettings;
import dev.clide.project.Define;
import dev.clide.project.LanguageVersion;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with all that it includes, as a driver gets it, and the way back from the driver's names to the user's files.
 *
 * <p>Drivers disagree about spaces in paths, quotes in {@code -D}, {@code -include} and {@code #line}, and none knows
 * of unsaved buffers. So each file travels under a plain name of its own, with the operands of its includes rewritten
 * to such names and its lines where they were. The source proper only defines the host's macros and includes the
 * preludes and the kernel. No path that a source names is left in it, so a driver opens none of the user's files.
 */
public final class DriverProgram implements LogFiles {

    /** Kept with a file, since headers of megabytes are sent again at every pause in typing. */
    private record Scan(List<FileDirectives.Site> sites, String digest) {
        static Scan of(SourceFile program) {
            return program.derived(
                    Scan.class, () -> new Scan(FileDirectives.in(program), ContentHash.of(List.of(program.text()))));
        }
    }

    /** A header that clide does not find may be the compiler's own, if its name cannot lead out of the compiler's folders. */
    private static final Pattern COMPILERS_OWN = Pattern.compile("[\\w-]+(/[\\w-]+){0,8}\\.h");

    private static final Pattern PRAGMA_ONCE = Pattern.compile("[pP]ragma\\W+once\\b");

    private static final Pattern SENT_NAME =
            Pattern.compile("(?<![^\\s\"'(])(?:[^\\s\"'(]*[/\\\\])?(clide\\d+-[\\w.-]+)(?::(\\d{1,9}))?");

    private final SourceFile main;
    private final IncludePath includePath;
    private final FileView view;
    private final List<Include> includes;

    /** The values that each {@link ComputedCondition} took, by its file and its offset in the program. */
    private final Map<Path, Map<Integer, Set<Boolean>>> conditions = new HashMap<>();

    private final HeaderProbes probes = new HeaderProbes();
    private final Map<String, SourceFile> files = new LinkedHashMap<>();
    private final Map<Path, String> names = new HashMap<>();
    private final Deque<String> pending = new ArrayDeque<>();
    private final Map<String, String> headers = new LinkedHashMap<>();

    /** All that the headers' texts follow from. */
    private final List<String> hashInputs = new ArrayList<>();

    private final ProgramText text;

    private DriverProgram(SourceFile main, BuildSettings settings, FileView view, @Nullable PreprocessedUnit unit)
            throws IOException {
        this.main = main;
        this.includePath = new IncludePath(main.path(), settings);
        this.view = view;
        includes = unit == null ? List.of() : unit.includes();
        for (ComputedCondition condition : unit == null ? List.<ComputedCondition>of() : unit.computedConditions()) {
            SourceFile file = condition.span().file();
            conditions
                    .computeIfAbsent(file.path(), path -> new HashMap<>())
                    .computeIfAbsent(file.programOffset(condition.span().start()), start -> new HashSet<>())
                    .add(condition.value());
        }
        String mainName = nameOf(main);
        StringBuilder source = new StringBuilder("#include " + quoted(HeaderProbes.NAME) + "\n");
        Map<String, Define> defines = new LinkedHashMap<>();
        settings.defines().forEach(define -> defines.put(define.identifier(), define));
        for (Define define : defines.values()) {
            // The empty line is for a value that ends in a backslash.
            source.append("#define " + define.name() + " " + define.value()
                    + (define.value().strip().endsWith("\\") ? "\\\n\n" : "\n"));
        }
        for (Path prelude : settings.preludes()) {
            if (!prelude.equals(main.path())) {
                source.append("#include \"" + nameOf(includePath.scope().read(prelude, view)) + "\"\n");
            }
        }
        source.append("#include \"" + mainName + "\"\n");
        for (String name = pending.poll(); name != null; name = pending.poll()) {
            headers.put(name, rewritten(Objects.requireNonNull(files.get(name))));
        }
        headers.put(HeaderProbes.NAME, probes.text());
        hashInputs.add(probes.text());
        // Some drivers' caches look at the source alone.
        source.append("// " + ContentHash.of(hashInputs) + "\n");
        this.text = new ProgramText(source.toString(), headers, options(settings), stdAssumed(settings));
    }

    public static List<String> options(BuildSettings settings) {
        List<String> options = new ArrayList<>(settings.version().options());
        options.addAll(settings.options());
        return options;
    }

    public static boolean stdAssumed(BuildSettings settings) {
        return settings.std() == null || settings.std() == LanguageVersion.CL1_0;
    }

    /** For a source without computed includes. Throws if a prelude cannot be read. */
    public static DriverProgram of(SourceFile main, BuildSettings settings, FileView view) throws Failure {
        return of(main, settings, view, null);
    }

    /** The front end knows which files macros name, in includes and in conditions. */
    public static DriverProgram of(PreprocessedUnit unit, BuildSettings settings, FileView view) throws Failure {
        return of(unit.main(), settings, view, unit);
    }

    private static DriverProgram of(
            SourceFile main, BuildSettings settings, FileView view, @Nullable PreprocessedUnit unit) throws Failure {
        try {
            return new DriverProgram(main, settings, view, unit);
        } catch (IOException unreadable) {
            throw Failure.request(unreadable);
        }
    }

    public SourceFile main() {
        return main;
    }

    public ProgramText text() {
        return text;
    }

    /** Equal for two programs exactly when a driver gets the same sources and options. */
    public String digest() {
        return ContentHash.of(List.of(text.source(), text.options().toString(), String.valueOf(text.stdAssumed())));
    }

    @Override
    public @Nullable Line line(String name, int line) {
        SourceFile file = fileNamed(name);
        return file == null ? null : new Line(file, line - 1);
    }

    @Override
    public Collection<SourceFile> files() {
        return files.values();
    }

    /** The user's file that a driver's log or report names, or null for one of the driver's own. */
    public @Nullable SourceFile fileNamed(String name) {
        return files.get(name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1));
    }

    /** A driver's log, with the user's paths and lines in place of those that the driver was given. */
    public String withUsersPlaces(String log) {
        return SENT_NAME.matcher(log).replaceAll(found -> {
            SourceFile file = files.get(found.group(1));
            if (file == null || found.group(2) == null) {
                return Matcher.quoteReplacement(
                        file == null ? found.group() : file.path().toString());
            }
            int start = file.program().lineStart(Integer.parseInt(found.group(2)) - 1);
            return Matcher.quoteReplacement(
                    file.path() + ":" + (file.spanOfProgram(start, start).line() + 1));
        });
    }

    private String nameOf(SourceFile file) {
        return names.computeIfAbsent(identityOf(file), path -> {
            String plain = file.name().replaceAll("[^\\w.-]", "_");
            String name = "clide" + files.size() + "-" + plain.substring(Math.max(0, plain.length() - 60));
            files.put(name, file);
            pending.add(name);
            return name;
        });
    }

    /** Two links to one header are one header to {@code #pragma once}. Otherwise each looks for includes in its own folder. */
    private static Path identityOf(SourceFile file) {
        Path path = file.path();
        return Files.isSymbolicLink(path) && !PRAGMA_ONCE.matcher(file.text()).find()
                ? FileView.realPath(path.resolveSibling("")).resolve(path.getFileName())
                : FileView.realPath(path);
    }

    private String rewritten(SourceFile file) {
        SourceFile program = file.program();
        String original = program.text();
        Scan scan = Scan.of(program);
        hashInputs.add(scan.digest());
        StringBuilder sent = new StringBuilder();
        int copied = 0;
        for (FileDirectives.Site site : scan.sites()) {
            String replacement = site.start() < copied ? null : replacement(file, site);
            if (replacement == null) {
                continue;
            }
            Token keyword = site.keyword();
            // Each file has a name of its own here, so there is no next one to look for. A probe gives way to its
            // answer.
            if (keyword != null && (isProbe(site) || keyword.text().endsWith("_next")) && keyword.start() >= copied) {
                sent.append(original, copied, keyword.start());
                sent.append(
                                isProbe(site)
                                        ? " ".repeat(keyword.text().length())
                                        : keyword.text().replace("_next", "     "))
                        .append(splices(program, keyword.start(), keyword.end()));
                copied = keyword.end();
            }
            sent.append(original.substring(copied, site.start()))
                    .append(replacement)
                    .append(splices(program, site.start(), site.end()));
            copied = site.end();
            hashInputs.add(site.start() + " " + replacement);
        }
        // A header of megabytes that needs no change is not copied.
        return copied == 0 ? original : sent + original.substring(copied);
    }

    /** Keeps the lines after a replaced range where they were, and the rest of its line in the same directive. */
    private static String splices(SourceFile program, int start, int end) {
        return "\\\n".repeat(program.lineOf(end) - program.lineOf(start));
    }

    private @Nullable String replacement(SourceFile file, FileDirectives.Site site) {
        return switch (site.kind()) {
            // Half of the drivers would report its numbers, so it stays only where the kernel can see them.
            case LINE -> file.text().contains("__LINE__") ? null : "";
            case UNSEEN -> "_";
            case CONDITION -> valueInFrontEnd(file, site);
            case NAME -> literal(file, site);
            case NEXT_NAME, COMPUTED -> {
                String name = resolvedByFrontEnd(file, site);
                yield name != null ? quoted(name) : literal(file, site);
            }
        };
    }

    private @Nullable String literal(SourceFile file, FileDirectives.Site site) {
        Token operand = site.operand();
        if (operand == null) {
            return unsent("a computed name");
        }
        String name = operand.text().substring(1, operand.text().length() - 1);
        HeaderName header = new HeaderName(
                name, operand.text().startsWith("\""), site.kind() == FileDirectives.Kind.NEXT_NAME, file);
        try {
            for (Path candidate : includePath.candidates(header)) {
                SourceFile found = includePath.scope().allows(candidate) ? view.find(candidate) : null;
                if (found != null) {
                    return isProbe(site) ? "1" : quoted(nameOf(found));
                }
            }
        } catch (IOException unreadable) {
            // The front end says why, if the branch is active.
        }
        if (COMPILERS_OWN.matcher(name).matches()) {
            return isProbe(site) ? probes.macroFor(operand.text()) : null;
        }
        return isProbe(site) ? "0" : unsent(name);
    }

    private static boolean isProbe(FileDirectives.Site site) {
        Token keyword = site.keyword();
        return keyword != null && keyword.text().startsWith("__has_include");
    }

    /** Null unless it is a {@link ComputedCondition} that had one value at every reading. */
    private @Nullable String valueInFrontEnd(SourceFile file, FileDirectives.Site site) {
        Set<Boolean> values = conditions.getOrDefault(file.path(), Map.of()).get(site.start());
        return values == null || values.size() > 1 ? null : values.contains(true) ? " 1" : " 0";
    }

    /** An operand that names no file. */
    private static String unsent(String name) {
        return quoted(name.replaceAll("[^\\w .-]", "_") + " (not sent)");
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }

    private @Nullable String resolvedByFrontEnd(SourceFile file, FileDirectives.Site site) {
        List<String> targets = new ArrayList<>();
        for (Include include : includes) {
            if (file.spanOfProgram(site.start(), site.end()).contains(include.span())) {
                if (include.target() != null) {
                    targets.add(nameOf(include.target()));
                } else if (COMPILERS_OWN.matcher(include.name()).matches()) {
                    targets.add(include.name());
                }
            }
        }
        if (Set.copyOf(targets).size() <= 1) {
            return targets.isEmpty() ? null : targets.get(0);
        }
        // One directive that leads somewhere else each time becomes a header that counts its visits.
        String name = "clide_turns" + headers.size();
        StringBuilder turns = new StringBuilder("#if 0\n");
        for (int turn = 0; turn < targets.size(); turn++) {
            String visited = "__" + name + "_" + turn;
            turns.append("#elif !defined " + visited + "\n#define " + visited + "\n#include \"" + targets.get(turn)
                    + "\"\n");
        }
        headers.put(name, turns + "#endif\n");
        hashInputs.addAll(targets);
        return name;
    }
}
