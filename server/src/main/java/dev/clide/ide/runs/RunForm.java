package dev.clide.ide.runs;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.planning.ArgumentReader;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.save.SavedRun;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import dev.clide.toml.TomlException;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A single launch's sizes and arguments as text to edit. A pipeline has none. */
public record RunForm(String name, List<Field> sizes, List<Field> arguments) {
    /** What a field takes, which decides the control that suits it. */
    public enum Kind {
        INTEGER,
        REAL,
        BUFFER,
        IMAGE,
        LOCAL,
        OTHER
    }

    /**
     * @param value TOML; empty if there is none
     * @param assumed why the value was inferred, if it was
     */
    public record Field(
            String name,
            String type,
            Kind kind,
            String value,
            @Nullable String assumed) {}

    public static RunForm of(PreparedRun run) throws Failure {
        RunSpec spec = run.spec();
        if (spec.isPipeline()) {
            return new RunForm(spec.name(), List.of(), List.of());
        }
        KernelSignature kernel = kernelOf(run);
        LaunchSpec.Sizes asked = spec.launch().sizes();
        List<Field> sizes = List.of(
                new Field("global", "", Kind.OTHER, text(asked.global()), reason(run, "global")),
                new Field("local", "", Kind.OTHER, text(asked.local()), reason(run, "local")));
        List<Field> arguments = new ArrayList<>();
        Map<String, Value> given = given(spec, kernel);
        for (KernelSignature.Parameter parameter : kernel.parameters()) {
            String name = parameter.name();
            arguments.add(new Field(
                    name,
                    parameter.type().display(),
                    kindOf(parameter),
                    text(given.get(name)),
                    reason(run, "args." + name)));
        }
        return new RunForm(spec.file() == null ? kernel.name() : spec.name(), sizes, arguments);
    }

    static Kind kindOf(KernelSignature.Parameter parameter) {
        if (parameter.type().canonical() instanceof Scalar scalar) {
            return scalar.isFloating() ? Kind.REAL : Kind.INTEGER;
        }
        return switch (parameter.kind()) {
            case BUFFER -> Kind.BUFFER;
            case IMAGE -> Kind.IMAGE;
            case LOCAL -> Kind.LOCAL;
            default -> Kind.OTHER;
        };
    }

    /** The run's file with the run written into it. */
    public static SavedRun saved(PreparedRun run, FileView files) throws Failure, IOException {
        RunSpec spec = run.spec();
        if (spec.isPipeline()) {
            throw Failure.request("a pipeline is edited in its run file, so there is nothing to save");
        }
        KernelSignature kernel = kernelOf(run);
        if (run.plan() == null) {
            throw Failure.request(
                    "the run was not saved: " + run.errors().get(0).message());
        }
        if (!Files.exists(spec.source())) {
            throw Failure.request("the kernel is in no file yet, so a run file cannot name it\nsave the kernel first");
        }
        return SavedRun.of(
                spec.file() != null ? spec.file() : files.find(SavedRun.fileFor(spec.source())), spec, kernel);
    }

    private static KernelSignature kernelOf(PreparedRun run) throws Failure {
        KernelSignature kernel = run.kernel();
        if (kernel == null) {
            throw Failure.request(run.errors().get(0).message());
        }
        return kernel;
    }

    private static Map<String, Value> given(RunSpec spec, KernelSignature kernel) throws Failure {
        try {
            return ArgumentReader.byName(spec.launch(), kernel);
        } catch (TomlException wrong) {
            throw Failure.request(wrong);
        }
    }

    private static String text(@Nullable Value value) {
        return value == null ? "" : TomlSpelling.inline(value);
    }

    private static @Nullable String reason(PreparedRun run, String key) {
        return run.assumptions().stream()
                .filter(assumption -> assumption.key().equals(key))
                .map(Assumption::reason)
                .findFirst()
                .orElse(null);
    }
}
