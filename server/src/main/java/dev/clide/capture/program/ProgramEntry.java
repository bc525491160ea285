package dev.clide.capture.program;

import dev.clide.language.embedded.KernelSource;
import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.preprocess.Preprocessor;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.Define;
import dev.clide.project.Program;
import dev.clide.project.Project;
import dev.clide.project.SettingsTable;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.toml.TomlSpelling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code [[program]]} entry that has no name yet, and the generated files that it needs.
 *
 * @param folder that of the {@code clide.toml} that it is for
 * @param kernel picks one of the programs in a host file's strings
 */
record ProgramEntry(
        Path folder, List<Path> sources, @Nullable String kernel, BuildSettings settings, Map<Path, String> generated) {
    private static final int LINE_WIDTH = 120;

    /** The entry as a project reads it, with files that need not be written yet. */
    record Loaded(Program program, SourceFile main, FileView view) {
        PreprocessedUnit preprocess() {
            return ProgramEntry.preprocess(main, program.settings(null), view);
        }

        Analysis analyse(Target target) {
            return Analysis.of(main, program.settings(null), target, view, null);
        }
    }

    static PreprocessedUnit preprocess(SourceFile main, BuildSettings settings, FileView view) {
        Map<String, String> macros = Builtins.of(Target.generic(settings)).predefinedMacros();
        return Preprocessor.run(main, Preprocessor.Input.of(macros, settings), view, null);
    }

    /** Of two macros with one name, the later. */
    Map<String, Define> defines() {
        Map<String, Define> defines = new LinkedHashMap<>();
        settings.defines().forEach(define -> defines.put(define.identifier(), define));
        return defines;
    }

    String toml(String name, boolean inherits) {
        StringBuilder text = new StringBuilder("[[program]]\nname = " + TomlSpelling.quote(name) + "\n");
        text.append(list("sources", sources.stream().map(this::relative).toList()));
        if (kernel != null) {
            text.append("kernel = " + TomlSpelling.quote(kernel) + "\n");
        }
        text.append(inherits ? "" : "inherit = false\n");
        text.append("std = " + TomlSpelling.quote(settings.version().spelling()) + "\n");
        text.append(
                list("include", settings.includes().stream().map(this::relative).toList()));
        text.append(
                list("prelude", settings.preludes().stream().map(this::relative).toList()));
        text.append(list(
                "define",
                defines().values().stream()
                        .map(define -> define.name() + "=" + define.value())
                        .toList()));
        if (!settings.options().isEmpty()) {
            text.append("options = " + TomlSpelling.quote(String.join(" ", settings.options())) + "\n");
        }
        return text.toString();
    }

    /** A path that shares nothing with the project, such as an installed header's, does not move with it. */
    private String relative(Path path) {
        boolean near = folder.getNameCount() > 0
                && path.getNameCount() > 0
                && folder.getName(0).equals(path.getName(0));
        return near ? SettingsTable.relative(path, folder) : path.toString().replace('\\', '/');
    }

    private static String list(String key, List<String> items) {
        List<String> quoted = items.stream().map(TomlSpelling::quote).toList();
        String line = key + " = " + quoted;
        if (items.isEmpty()) {
            return "";
        }
        return line.length() <= LINE_WIDTH
                ? line + "\n"
                : key + " = [\n    " + String.join(",\n    ", quoted) + ",\n]\n";
    }

    /** Null if a project could not hold it. */
    @Nullable
    Loaded load(String name, FileView disk) {
        FileView view = disk.withBuffer(new SourceFile(folder.resolve(Project.FILE_NAME), toml(name, true)));
        for (Map.Entry<Path, String> file : generated.entrySet()) {
            view = view.withBuffer(new SourceFile(file.getKey(), file.getValue()));
        }
        Program program = Project.ofFolder(folder, view).program(name);
        if (program == null) {
            return null;
        }
        try {
            List<SourceFile> mains = KernelSource.in(view.read(program.main()), program.settings(null)).stream()
                    .map(KernelSource::source)
                    .filter(program::selects)
                    .toList();
            return mains.size() == 1 ? new Loaded(program, mains.get(0), view) : null;
        } catch (IOException unreadable) {
            return null;
        }
    }
}
