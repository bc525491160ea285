package dev.clide.run.spec;

import dev.clide.project.BuildSettings;
import dev.clide.project.Program;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run, from a run file, flags, an editor or inference. Its numbers may be expressions, so they stay {@link Value}s.
 *
 * @param name empty for a run of a bare source file, which goes by its kernel's name
 * @param file the run file, if any
 * @param settings the run file's layer of build settings
 * @param vars the file's and then the run's
 * @param launch of a pipeline, only the place and the source
 */
public record RunSpec(
        String name,
        @Nullable SourceFile file,
        Path source,
        BuildSettings settings,
        List<Table> vars,
        List<String> requires,
        LaunchSpec launch,
        Details details) {
    public record Details(
            Table buffers,
            @Nullable List<StepSpec> step,
            boolean outOfOrder,
            @Nullable Value operations,
            @Nullable Value bytes,
            @Nullable Value computeUnits,
            @Nullable TuneSpec tune,
            Value.@Nullable Text note) {
        Details on(@Nullable Value units) {
            return units == null ? this : new Details(buffers, step, outOfOrder, operations, bytes, units, tune, note);
        }
    }

    /** A run of which nothing is known but its source. */
    public static RunSpec of(SourceFile source) {
        Table empty = Table.empty(source.span(0, 0));
        LaunchSpec launch = SpecTables.bind(LaunchSpec.class, empty, empty);
        Details details = SpecTables.bind(Details.class, empty, empty);
        return new RunSpec("", null, source.path(), BuildSettings.NONE, List.of(), List.of(), launch, details);
    }

    /** The run file, or else the source. */
    public Path path() {
        return file == null ? source : file.path();
    }

    /** Where it is written. */
    public Table table() {
        return launch.place().asTable();
    }

    public boolean isPipeline() {
        return details.step != null;
    }

    /** Its one launch, or those of its steps at any depth. Throws {@link dev.clide.toml.TomlException} for a mistake in a step. */
    public List<LaunchSpec> launches() {
        return details.step == null
                ? List.of(launch)
                : details.step.stream().flatMap(StepSpec::launches).toList();
    }

    public TuneSpec tuning() {
        return details.tune != null ? details.tune : new TuneSpec(launch.place(), null, null, null, null);
    }

    public RunSpec with(String newName, LaunchSpec newLaunch, Details newDetails) {
        return new RunSpec(newName, file, source, settings, vars, requires, newLaunch, newDetails);
    }

    public RunSpec with(LaunchSpec changed) {
        return with(name, changed, details);
    }

    public RunSpec withSizes(@Nullable Value global, @Nullable Value local) {
        return with(launch.with(launch.sizes().with(global, local)));
    }

    /** A run that is written nowhere has its kernel's place. */
    public RunSpec at(Span kernel) {
        return with(
                new LaunchSpec(Table.empty(kernel), launch.kernel(), launch.source(), launch.sizes(), launch.args()));
    }

    /** The same run, of a kernel of this program. */
    public RunSpec in(Program program) {
        Path built = launch.sourceOr(program.main());
        return new RunSpec(name, file, built, settings.withProgram(program), vars, requires, launch, details);
    }

    /** Lays more settings over the run's own. */
    public RunSpec withSettings(BuildSettings more) {
        return new RunSpec(name, file, source, settings.overriddenBy(more), vars, requires, launch, details);
    }
}
