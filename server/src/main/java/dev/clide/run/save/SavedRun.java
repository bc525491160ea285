package dev.clide.run.save;

import dev.clide.project.Program;
import dev.clide.project.SettingsTable;
import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.ArgumentReader;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.spec.BufferTables;
import dev.clide.run.spec.RunFile;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.spec.SpecTables;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import dev.clide.toml.Table;
import dev.clide.toml.TomlEdits;
import dev.clide.toml.TomlException;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A run file's text before and after a run is saved in it, and the name that the run has there. Where the file would not be
 * readable, {@link BadValue} is thrown.
 */
public record SavedRun(SourceFile before, SourceFile file, String name) {

    private static final List<String> PATHS = List.of("file", "expect", "save", "source");

    /** The run file that takes the runs of a source file. */
    public static Path fileFor(Path source) {
        return source.resolveSibling(
                String.valueOf(source.getFileName()).replaceFirst("\\.[^.]*$", "") + RunFile.SUFFIX);
    }

    /** Updates a run of a run file, or adds that of a bare source. {@code old} is null where there is no file yet. */
    public static SavedRun of(@Nullable SourceFile old, RunSpec run, KernelSignature kernel) throws Failure {
        SourceFile file = old == null ? new SourceFile(fileFor(run.source()), "") : old;
        try {
            return run.file() == null ? append(file, run, kernel) : update(file, run.name(), run, kernel);
        } catch (BadValue unreadable) {
            throw Failure.request(unreadable.getMessage());
        }
    }

    /** Adds a run of a bare source file to the end of its run file, which may be empty. */
    public static SavedRun append(SourceFile file, RunSpec run, KernelSignature kernel) {
        Table root = parsed(file);
        Set<String> taken =
                RunFile.read(file).runs().stream().map(RunSpec::name).collect(Collectors.toSet());
        String name = RunFile.takeName(kernel.name(), new HashSet<>(taken));
        StringBuilder lines = new StringBuilder("[[run]]\nname = " + TomlSpelling.quote(name) + "\n");
        Path implied = root.get("source") instanceof Value.Text path ? path.asPath() : RunFile.defaultSource(file);
        if (!implied.equals(run.source())) {
            lines.append(
                    "source = " + TomlSpelling.quote(String.valueOf(run.source().getFileName())) + "\n");
        }
        Program program = run.settings().program();
        if (program != null) {
            lines.append("program = " + TomlSpelling.quote(program.name()) + "\n");
        }
        lines.append("kernel = " + TomlSpelling.quote(kernel.name()) + "\n");
        lines.append(SettingsTable.write(run.settings(), file.path().resolveSibling("")));
        return new SavedRun(file, update(TomlEdits.append(file, lines.toString()), name, run, kernel).file, name);
    }

    /** Writes into a run those of its sizes and arguments that come from elsewhere: a request, or inference. */
    public static SavedRun update(SourceFile file, String name, RunSpec run, KernelSignature kernel) {
        return new SavedRun(file, rewritten(file, Map.of(name, written -> merged(written, run, kernel))), name);
    }

    /** The file with changes to the keys of its runs, by the runs' names. */
    public static SourceFile rewritten(SourceFile file, Map<String, UnaryOperator<Table>> changes) {
        Table root = parsed(file);
        Map<Span, UnaryOperator<Table>> byPlace = new HashMap<>();
        changes.forEach((name, change) -> byPlace.put(run(file, name).table().span(), change));
        Value runs = root.require("run");
        List<Value> changed = runs.asList().stream()
                .map(run -> byPlace.containsKey(run.span())
                        ? byPlace.get(run.span()).apply(run.asTable())
                        : run)
                .toList();
        try {
            Table wanted =
                    root.with("run", runs instanceof Table ? changed.get(0) : new Value.Array(runs.span(), changed));
            return TomlEdits.rewrite(file, wanted, Set.of("run.args"));
        } catch (TomlException wrong) {
            throw cannotSave(file, wrong.getMessage());
        }
    }

    /** A run's keys as they are written, with the values that it ran with. A pipeline has no {@code kernel}. */
    public static Table merged(Table written, RunSpec run, @Nullable KernelSignature kernel) {
        Table merged = written.with(SpecTables.write(run.launch().sizes()).asTable());
        Value units = run.details().computeUnits();
        merged = units == null ? merged : merged.with("compute_units", units);
        if (kernel == null) {
            return merged;
        }
        Map<String, Value> given = ArgumentReader.byName(run.launch(), kernel);
        Table arguments = written.table("args");
        for (int index = 0; index < kernel.parameters().size(); index++) {
            KernelSignature.Parameter parameter = kernel.parameters().get(index);
            String key = arguments.has(String.valueOf(index)) ? String.valueOf(index) : parameter.name();
            Value value = given.get(parameter.name());
            if (value instanceof Value.Array
                    && parameter.kind() != KernelSignature.Kind.VALUE
                    && arguments.get(key) instanceof Table old
                    && !old.isInline()) {
                // A table with lines of its own stays a table, and so its comments stay where they are.
                value = BufferTables.expanded(value);
            }
            if (value != null) {
                arguments = arguments.with(
                        key, rebased(value, parameter, written.span().file()));
            }
        }
        return arguments.entries().isEmpty() ? merged : merged.with("args", arguments);
    }

    /** Paths in flags start at the working directory, and those in a run file at its own folder. */
    private static Value rebased(Value value, KernelSignature.Parameter parameter, SourceFile file) {
        if (!(value instanceof Table table)) {
            return value;
        }
        Path folder = file.path().toAbsolutePath().resolveSibling("");
        Table rebased = table;
        for (String key : parameter.kind() == KernelSignature.Kind.VALUE ? List.of("file") : PATHS) {
            if (table.get(key) instanceof Value.Text text && !isFrom(folder, text)) {
                String path = folder.relativize(text.asPath()).toString().replace(File.separatorChar, '/');
                rebased = rebased.with(key, Value.of(path));
            } else if (table.get(key) instanceof Table expectation) {
                rebased = rebased.with(key, rebased(expectation, parameter, file));
            }
        }
        return rebased;
    }

    private static boolean isFrom(Path folder, Value.Text path) {
        return path.value().startsWith("~/")
                || !Objects.equals(folder.getRoot(), path.asPath().getRoot())
                || folder.resolve(path.value().replace('\\', '/')).normalize().equals(path.asPath());
    }

    private static RunSpec run(SourceFile file, String name) {
        RunFile read = RunFile.read(file);
        return read.runs().stream()
                .filter(run -> run.name().equals(name))
                .findFirst()
                .orElseThrow(() -> cannotSave(
                        file,
                        read.problems().isEmpty()
                                ? "it has no run `" + name + "` any more"
                                : read.problems().get(0).message()));
    }

    private static Table parsed(SourceFile file) {
        try {
            return TomlText.read(file);
        } catch (TomlException wrong) {
            throw cannotSave(file, wrong.getMessage());
        }
    }

    private static BadValue cannotSave(SourceFile file, String reason) {
        return new BadValue("cannot save the run in " + file.name() + ": " + reason);
    }
}
