package dev.clide.ide.runs;

import dev.clide.ide.toml.TomlCandidates;
import dev.clide.ide.toml.TomlCursor;
import dev.clide.ide.toml.TomlSuggestion;
import dev.clide.language.semantics.type.StructType;
import dev.clide.project.BuildSettings;
import dev.clide.project.SettingsTable;
import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.ArgumentSpec;
import dev.clide.run.spec.ExpectationSpec;
import dev.clide.run.spec.KeyHelp;
import dev.clide.run.spec.OutputSpec;
import dev.clide.run.spec.RunFile;
import dev.clide.run.spec.SpecTables;
import dev.clide.run.spec.StepSpec;
import dev.clide.run.spec.TuneSpec;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.toml.Table;
import dev.clide.toml.TomlException;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words that may stand at a place in a run file. Completion lists them; hover and definition look one up. */
public final class RunFileCompleter {
    @FunctionalInterface
    public interface Kernels {
        /** Under a run's own settings. Throws {@link BadValue} for a file that cannot be read. */
        List<KernelSignature> of(Path source, BuildSettings settings);
    }

    /** What the keys of a table are. */
    private sealed interface Keys {
        record Fixed(List<SpecTables.Key> keys) implements Keys {
            Fixed(Class<?>... records) {
                this(SpecTables.keys(records));
            }
        }

        record Fields(StructType struct) implements Keys {}

        enum Named implements Keys {
            ARGUMENTS,
            BUFFERS,
            ANYTHING
        }
    }

    private final TomlCursor cursor;
    private final Kernels kernels;
    private final Map<String, TomlSuggestion> found = new LinkedHashMap<>();
    private Keys keys = new Keys.Fixed(RunFile.Root.class);
    private Path source;
    private @Nullable String kernelName;

    private RunFileCompleter(SourceFile file, TomlCursor cursor, Kernels kernels) {
        this.cursor = cursor;
        this.kernels = kernels;
        source = RunFile.defaultSource(file);
    }

    public static TomlCandidates at(SourceFile file, int offset, Kernels kernels) {
        TomlCursor cursor = TomlCursor.at(file, offset);
        if (cursor == null) {
            return new TomlCandidates(file.span(offset, offset), false, List.of());
        }
        RunFileCompleter words = new RunFileCompleter(file, cursor, kernels);
        try {
            words.collect();
        } catch (TomlException | BadValue reportedAsADiagnostic) {
            words.found.clear();
        }
        return new TomlCandidates(cursor.word(), cursor.isAtKey(), List.copyOf(words.found.values()));
    }

    private void collect() {
        for (TomlCursor.Step step : cursor.path()) {
            if (keys instanceof Keys.Fixed) {
                source = step.table().get("source") instanceof Value.Text path ? path.asPath() : source;
                kernelName = step.table().get("kernel") instanceof Value.Text name ? name.value() : kernelName;
            }
            if (!step.equals(cursor.last())) {
                keys = keysUnder(step.key());
            }
        }
        if (cursor.isAtKey()) {
            addKeys();
        } else {
            addValues(cursor.last().key());
        }
    }

    private Keys keysUnder(String key) {
        if (keys == Keys.Named.ARGUMENTS) {
            Parameter parameter = parameter(key);
            return parameter == null ? Keys.Named.ANYTHING : keysOf(parameter);
        }
        if (keys == Keys.Named.BUFFERS) {
            return new Keys.Fixed(ArgumentSpec.Buffer.class, ArgumentSpec.Image.class, ArgumentSpec.Shared.class);
        }
        if (keys instanceof Keys.Fields fields) {
            StructType.Field field = fields.struct().field(key);
            return field != null && field.type().canonical() instanceof StructType inner
                    ? new Keys.Fields(inner)
                    : Keys.Named.ANYTHING;
        }
        return switch (keys instanceof Keys.Fixed ? key : "") {
            case "run" -> new Keys.Fixed(RunFile.Run.class);
            case "step" -> new Keys.Fixed(StepSpec.class);
            case "tune" -> new Keys.Fixed(TuneSpec.class);
            case "tolerance" -> new Keys.Fixed(OutputSpec.Bounds.class);
            case "expect" -> new Keys.Fixed(ExpectationSpec.class);
            case "args" -> Keys.Named.ARGUMENTS;
            case "buffers" -> Keys.Named.BUFFERS;
            default -> Keys.Named.ANYTHING;
        };
    }

    private static Keys keysOf(Parameter parameter) {
        return switch (parameter.kind()) {
            case BUFFER ->
                new Keys.Fixed(ArgumentSpec.Buffer.class, ArgumentSpec.Shared.class, ArgumentSpec.Part.class);
            case IMAGE -> new Keys.Fixed(ArgumentSpec.Image.class, ArgumentSpec.Shared.class);
            case LOCAL -> new Keys.Fixed(ArgumentSpec.Local.class);
            case SAMPLER -> new Keys.Fixed(ArgumentSpec.Sampler.class);
            default ->
                parameter.type().canonical() instanceof StructType struct
                        ? new Keys.Fields(struct)
                        : Keys.Named.ANYTHING;
        };
    }

    private void addKeys() {
        if (keys == Keys.Named.ARGUMENTS) {
            parameters().forEach(each -> addKey(each.name(), each.example(), asMarkdownCode(each), each.span()));
        } else if (keys instanceof Keys.Fields fields) {
            fields.struct()
                    .fields()
                    .forEach(each ->
                            addKey(each.name(), "", asMarkdownCode(each.type().display(each.name())), null));
        } else {
            fixedKeys().forEach(key -> addKey(key.name(), "", KeyHelp.of(key).description(), null));
        }
    }

    private void addKey(String name, String example, String description, @Nullable Span declaration) {
        TomlSuggestion key = cursor.key(name, example, description, declaration);
        if (key != null) {
            found.putIfAbsent(name, key);
        }
    }

    private void addValues(String key) {
        Parameter parameter = keys == Keys.Named.ARGUMENTS ? parameter(key) : null;
        boolean fixed = keys instanceof Keys.Fixed;
        fixedKeys().stream().filter(known -> known.name().equals(key)).forEach(this::addValues);
        if (fixed && key.equals("kernel")) {
            kernels().forEach(kernel -> addText(kernel.name(), asMarkdownCode(declaration(kernel)), kernel.span()));
        }
        if (fixed && key.equals("wait")) {
            addStepNames();
        }
        if (parameter != null) {
            addNamesUnder(parameter.takesMemory() ? "buffers" : "vars");
        }
    }

    private void addValues(SpecTables.Key key) {
        KeyHelp help = KeyHelp.of(key);
        for (String choice : help.choices()) {
            if (choice.startsWith("[")) {
                addNamesUnder(choice.substring(1, choice.length() - 1));
            } else {
                addText(choice, help.description(), null);
            }
        }
        if (key.isFlag() && cursor.kind() == TomlCursor.Kind.VALUE) {
            List.of("true", "false").forEach(flag -> found.put(flag, new TomlSuggestion(flag, flag, "", null)));
        }
    }

    /** The keys of the tables of this name that the file and the run have. */
    private void addNamesUnder(String key) {
        for (TomlCursor.Step step : cursor.path()) {
            if (step.table().get(key) instanceof Table names) {
                names.entries().forEach((name, entry) -> addText(name, spelled(entry), originalSpan(entry.keySpan())));
            }
        }
    }

    private void addStepNames() {
        for (TomlCursor.Step step : cursor.path()) {
            for (Value earlier :
                    step.key().equals("step") ? step.table().require("step").asList() : List.<Value>of()) {
                if (earlier.equals(cursor.last().table())) {
                    break;
                }
                if (earlier.asTable().get("name") instanceof Value.Text name) {
                    addText(name.value(), "", originalSpan(name.span()));
                }
            }
        }
    }

    private void addText(String text, String description, @Nullable Span declaration) {
        found.put(text, cursor.text(text, description, declaration));
    }

    /** The place in the user's text of one in the text with the marker, which has the same lines. */
    private Span originalSpan(Span marked) {
        SourceFile file = cursor.word().file();
        int start = file.offsetOf(marked.line(), marked.file().utf16Column(marked.start()));
        return file.span(
                start, Math.min(file.text().length(), start + marked.text().length()));
    }

    private List<SpecTables.Key> fixedKeys() {
        return keys instanceof Keys.Fixed fixed ? fixed.keys() : List.of();
    }

    private List<KernelSignature> kernels() {
        List<TomlCursor.Step> path = cursor.path();
        BuildSettings settings = SettingsTable.read(path.get(0).table());
        return kernels.of(
                source,
                path.size() > 1
                        ? settings.overriddenBy(SettingsTable.read(path.get(1).table()))
                        : settings);
    }

    private List<Parameter> parameters() {
        List<KernelSignature> all = kernels();
        return all.stream()
                .filter(kernel ->
                        kernelName == null ? all.size() == 1 : kernel.name().equals(kernelName))
                .flatMap(kernel -> kernel.parameters().stream())
                .toList();
    }

    private @Nullable Parameter parameter(String nameOrIndex) {
        List<Parameter> all = parameters();
        for (int index = 0; index < all.size(); index++) {
            if (nameOrIndex.equals(all.get(index).name()) || nameOrIndex.equals(String.valueOf(index))) {
                return all.get(index);
            }
        }
        return null;
    }

    private static String declaration(KernelSignature kernel) {
        List<String> parameters =
                kernel.parameters().stream().map(Parameter::toString).toList();
        return "kernel void " + kernel.name() + "(" + String.join(", ", parameters) + ")";
    }

    private static String spelled(Table.Entry entry) {
        return asMarkdownCode(entry.key() + " = " + TomlSpelling.inline(entry.value()));
    }

    private static String asMarkdownCode(Object text) {
        return "`" + text.toString().replace('`', '\'') + "`";
    }
}
