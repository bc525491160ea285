package dev.clide.run.save;

import dev.clide.project.SettingsTable;
import dev.clide.run.expr.BadValue;
import dev.clide.run.file.RunFile;
import dev.clide.run.file.RunSpec;
import dev.clide.run.planning.Arguments;
import dev.clide.run.planning.Signature;
import dev.clide.source.Diagnostic;
import dev.clide.source.SourceFile;
import dev.clide.toml.Invalid;
import dev.clide.toml.Table;
import dev.clide.toml.TomlEdits;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A run file's text once a run is saved in it, and the name that the run has there. Where the file would not be
 * readable, {@link BadValue} is thrown.
 */
public record SavedRun(SourceFile file, String name) {
    private static final List<String> SIZES = List.of("global", "local", "offset", "round_up");

    /** The run file that takes the runs of a source file. */
    public static Path fileFor(Path source) {
        return source.resolveSibling(
                String.valueOf(source.getFileName()).replaceFirst("\\.[^.]*$", "") + RunFile.SUFFIX);
    }

    /** Adds a run of a bare source file to the end of its run file, which may be empty. */
    public static SavedRun added(SourceFile file, RunSpec run, Signature kernel) {
        Table root = parsed(file);
        Set<String> taken =
                RunFile.read(file).runs().stream().map(RunSpec::name).collect(Collectors.toSet());
        String name = kernel.name();
        for (int number = 2; taken.contains(name); number++) {
            name = kernel.name() + " " + number;
        }
        String text = file.text().substring(file.lineStart(0));
        StringBuilder lines = new StringBuilder(text.isBlank() ? "" : text.endsWith("\n") ? "\n" : "\n\n");
        lines.append("[[run]]\nname = " + TomlText.quote(name) + "\n");
        Path implied = root.get("source") instanceof Value.Text path
                ? path.asPath()
                : file.path().resolveSibling(RunFile.stem(file) + ".cl");
        if (!implied.equals(run.source())) {
            lines.append(
                    "source = " + TomlText.quote(String.valueOf(run.source().getFileName())) + "\n");
        }
        lines.append("kernel = " + TomlText.quote(kernel.name()) + "\n");
        lines.append(SettingsTable.write(run.settings(), file.path().resolveSibling("")));
        int end = file.text().length();
        return updated(TomlEdits.replace(file.span(end, end), lines.toString()), name, run, kernel);
    }

    /** Writes into a run those of its sizes and arguments that come from elsewhere: a request, or inference. */
    public static SavedRun updated(SourceFile file, String name, RunSpec run, Signature kernel) {
        SavedRun saved = new SavedRun(file, name);
        for (String key : SIZES) {
            Value value = run.table().get(key);
            if (value != null && differs(saved.table().get(key), value)) {
                Table table = saved.table();
                String text = TomlEdits.inline(value);
                saved = saved.with(
                        table.has(key)
                                ? TomlEdits.replace(table.require(key).span(), text)
                                : TomlEdits.add(table, key + " = " + text));
            }
        }
        Map<String, Value> arguments = Arguments.byName(run.table(), kernel);
        for (int index = 0; index < kernel.parameters().size(); index++) {
            String parameter = kernel.parameters().get(index).name();
            Value value = arguments.get(parameter);
            Table written = saved.table().table("args");
            String key = written.has(String.valueOf(index)) ? String.valueOf(index) : parameter;
            if (value != null && differs(written.get(key), value)) {
                saved = saved.withArgument(key, TomlEdits.inline(value));
            }
        }
        saved.table();
        return saved;
    }

    private static boolean differs(@Nullable Value written, Value wanted) {
        return written == null || !TomlEdits.inline(written).equals(TomlEdits.inline(wanted));
    }

    private SavedRun withArgument(String key, String value) {
        Table run = table();
        Table arguments = run.table("args");
        Table.Entry old = arguments.entries().get(key);
        if (old != null) {
            return TomlEdits.isInOnePiece(old.value())
                    ? with(TomlEdits.replace(old.value().span(), value))
                    : with(TomlEdits.remove(old)).withArgument(key, value);
        }
        String entry = TomlText.key(key) + " = " + value;
        if (run.has("args") && (arguments.isInline() || TomlEdits.hasHeader(arguments))) {
            return with(TomlEdits.add(arguments, entry));
        }
        boolean dotted = run.isInline()
                || (run.has("args")
                        && !file.lineText(arguments.span().line()).strip().startsWith("["));
        return with(TomlEdits.add(run, dotted ? "args." + entry : "\n[run.args]\n" + entry));
    }

    private SavedRun with(SourceFile changed) {
        return new SavedRun(changed, name);
    }

    /** Reading the run back after each change means that no text is saved that would not be read. */
    private Table table() {
        RunFile read = RunFile.read(file);
        return read.runs().stream()
                .filter(run -> run.name().equals(name))
                .findFirst()
                .orElseThrow(() -> cannotSave(read.problems().get(0)))
                .table();
    }

    private static Table parsed(SourceFile file) {
        try {
            return TomlText.read(file);
        } catch (Invalid wrong) {
            throw cannotSave(wrong.diagnostic(RunFile.CODE));
        }
    }

    private static BadValue cannotSave(Diagnostic cause) {
        return new BadValue("cannot save the run in " + cause.span().file().name() + ": " + cause.message());
    }
}
