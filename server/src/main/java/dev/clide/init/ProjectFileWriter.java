package dev.clide.init;

import dev.clide.init.FileRequirements.Evidence;
import dev.clide.project.BuildSettings;
import dev.clide.project.Define;
import dev.clide.project.Glob;
import dev.clide.project.LanguageVersion;
import dev.clide.project.SettingsTable;
import dev.clide.project.SourceKind;
import dev.clide.source.Span;
import dev.clide.toml.TomlSpelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes what the files need as a commented {@code clide.toml}: at the top what suits all, and the rest by file. */
final class ProjectFileWriter {
    private static final int MOST_SUGGESTIONS = 40;

    private final Path root;
    private final List<FileRequirements> files;
    private final StringBuilder text = new StringBuilder();
    private final @Nullable LanguageVersion sharedVersion;
    private final @Nullable List<String> sharedOptions;
    private final Map<String, Define> sharedDefines = new TreeMap<>();
    private final Map<String, Evidence> evidence = new TreeMap<>();

    ProjectFileWriter(Path root, List<FileRequirements> files) {
        this.root = root;
        this.files = files;
        sharedVersion = shared(BuildSettings::version);
        sharedOptions = shared(BuildSettings::options);
        for (FileRequirements file : files) {
            file.evidence().forEach(evidence::putIfAbsent);
            defines(file).forEach(sharedDefines::putIfAbsent);
        }
        for (FileRequirements file : files) {
            Map<String, Define> own = defines(file);
            // A macro must not reach a file that has another use for its name.
            sharedDefines
                    .keySet()
                    .removeIf(name -> own.containsKey(name)
                            ? !own.get(name).equals(sharedDefines.get(name))
                            : file.names().contains(name));
        }
        writeSharedSettings();
        writeMacros();
        writeFiles();
        text.append("""

                # `clide check` builds each configuration, and the editor shows the one that you choose.
                # [configurations.double]
                # define = { REAL = "double" }

                # A rule's level: "off", "hint", "warning" or "error".
                # [rules]
                # double-literal = "off"
                """);
    }

    String text() {
        return text.toString();
    }

    List<String> guesses() {
        return evidence.entrySet().stream()
                .filter(entry -> entry.getValue().kind() != Evidence.Kind.PASSED)
                .map(Map.Entry::getKey)
                .toList();
    }

    List<String> unresolved() {
        return files.stream()
                .flatMap(file -> file.unresolvedMacros().keySet().stream())
                .filter(name -> !sharedDefines.containsKey(name))
                .distinct()
                .sorted()
                .toList();
    }

    private <T> @Nullable T shared(Function<BuildSettings, T> setting) {
        List<T> values = files.stream()
                .map(file -> setting.apply(file.settings()))
                .distinct()
                .toList();
        return values.size() == 1 ? values.get(0) : null;
    }

    private static Map<String, Define> defines(FileRequirements file) {
        Map<String, Define> defines = new TreeMap<>();
        file.settings().defines().forEach(define -> defines.put(define.identifier(), define));
        return defines;
    }

    private void writeSharedSettings() {
        Set<Path> folders = new LinkedHashSet<>();
        files.forEach(file -> folders.addAll(file.settings().includes()));
        text.append("""
                # How this project's kernels are built, for the editor and for `clide check`.
                # Paths are relative to this file.
                version = 1

                # The language version that the host asks for.
                std = "%s"

                # Searched for includes, after a kernel's own folder.
                %s

                # The host's other options for clBuildProgram.
                %s

                # Left out when a folder is checked.
                # exclude = ["third_party/**"]
                """.formatted(
                        (sharedVersion == null ? LanguageVersion.CL1_2 : sharedVersion).spelling(),
                        folders.isEmpty() ? "# include = [\"include\"]" : "include = " + paths(folders),
                        sharedOptions == null || sharedOptions.isEmpty()
                                ? "# options = \"-cl-fast-relaxed-math\""
                                : options(sharedOptions)));
    }

    private void writeMacros() {
        text.append("\n# The macros that the host supplies.\n[define]\n");
        sharedDefines.values().forEach(define -> text.append(line("", define)));
        Set<String> listed = new HashSet<>(sharedDefines.keySet());
        suggest(
                "Used and never defined. Give each the host's value:",
                FileRequirements::unresolvedMacros,
                "\"\"",
                listed);
        suggest("Tested and never defined. Set those that the host sets:", FileRequirements::testedMacros, "1", listed);
    }

    private void suggest(
            String heading, Function<FileRequirements, Map<String, Span>> kind, String value, Set<String> listed) {
        Map<String, Span> names = new TreeMap<>();
        files.forEach(file -> kind.apply(file).forEach(names::putIfAbsent));
        names.keySet().removeAll(listed);
        listed.addAll(names.keySet());
        if (!names.isEmpty()) {
            text.append("# ").append(heading).append('\n');
        }
        names.entrySet().stream()
                .limit(MOST_SUGGESTIONS)
                .forEach(name -> text.append("# " + TomlSpelling.key(name.getKey()) + " = " + value + "  # "
                        + place(name.getValue()) + "\n"));
        if (names.size() > MOST_SUGGESTIONS) {
            text.append("# and ").append(names.size() - MOST_SUGGESTIONS).append(" more\n");
        }
    }

    private void writeFiles() {
        Map<String, List<String>> entries = new LinkedHashMap<>();
        for (FileRequirements file : files) {
            String settings = ownSettings(file);
            boolean host = SourceKind.of(file.file()) != SourceKind.KERNEL;
            if (host || !settings.isEmpty()) {
                entries.computeIfAbsent(settings, unused -> new ArrayList<>()).add(Glob.literal(relative(file.file())));
            }
        }
        entries.forEach((settings, names) -> text.append(
                        settings.isEmpty()
                                ? "\n# Host files with kernels in their strings, which are checked only if they are listed.\n"
                                : "\n")
                .append("[[files]]\nmatch = " + list(names) + "\n" + settings));
    }

    private String ownSettings(FileRequirements file) {
        BuildSettings settings = file.settings();
        StringBuilder own = new StringBuilder();
        if (sharedVersion == null && settings.version() != LanguageVersion.CL1_2) {
            own.append("std = " + TomlSpelling.quote(settings.version().spelling()) + "\n");
        }
        if (sharedOptions == null && !settings.options().isEmpty()) {
            own.append(options(settings.options())).append('\n');
        }
        if (!settings.preludes().isEmpty()) {
            own.append("prelude = " + paths(settings.preludes()) + "  # what the host puts in front, in order\n");
        }
        defines(file)
                .forEach((name, define) -> own.append(sharedDefines.containsKey(name) ? "" : line("define.", define)));
        return own.toString();
    }

    private String line(String prefix, Define define) {
        Evidence why = evidence.get(define.name());
        String comment = why == null
                ? ""
                : switch (why.kind()) {
                    case PASSED -> "  # from " + place(why.place());
                    case COMPUTED -> "  # a guess: " + place(why.place()) + " computes it";
                    case USED -> "  # a guess: " + place(why.place()) + " needs it";
                };
        String value = define.value().matches("0|[1-9]\\d{0,17}") ? define.value() : TomlSpelling.quote(define.value());
        return prefix + TomlSpelling.key(define.name()) + " = " + value + comment + "\n";
    }

    private static String options(List<String> words) {
        return "options = " + TomlSpelling.quote(String.join(" ", words));
    }

    private String place(Span span) {
        return relative(span.file().path()).replaceAll("\\p{Cntrl}", "?") + ":" + (span.line() + 1);
    }

    private String paths(Collection<Path> paths) {
        return list(paths.stream().map(this::relative).toList());
    }

    private static String list(List<String> items) {
        List<String> quoted = items.stream().map(TomlSpelling::quote).toList();
        String oneLine = "[" + String.join(", ", quoted) + "]";
        return oneLine.length() <= 80 ? oneLine : "[\n  " + String.join(",\n  ", quoted) + ",\n]";
    }

    private String relative(Path path) {
        return SettingsTable.relative(path, root);
    }
}
