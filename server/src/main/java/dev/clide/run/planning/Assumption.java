package dev.clide.run.planning;

import dev.clide.run.spec.ArgumentSpec;
import dev.clide.run.spec.BufferTables;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.spec.SpecTables;
import dev.clide.toml.Table;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.Value;

/**
 * Something that a run left out, and what stands in for it.
 *
 * @param key {@code global}, {@code local} or {@code args.NAME}
 * @param affectsBehavior whether it bears on what the kernel does, and is more than a size
 */
public record Assumption(String key, Value assumed, String reason, boolean affectsBehavior) {
    private static final String ARGUMENT = "args.";

    public static Assumption global(Value size, String reason) {
        return new Assumption("global", size, reason, false);
    }

    public static Assumption local(Value size, String reason) {
        return new Assumption("local", size, reason, false);
    }

    public static Assumption argument(String name, ArgumentSpec argument, String reason, boolean affectsBehavior) {
        return new Assumption(ARGUMENT + name, SpecTables.write(argument), reason, affectsBehavior);
    }

    public Assumption withValue(Value other) {
        return new Assumption(key, other, reason, affectsBehavior);
    }

    public boolean isArgument() {
        return key.startsWith(ARGUMENT);
    }

    /** The parameter's, or else the key. */
    public String name() {
        return isArgument() ? key.substring(ARGUMENT.length()) : key;
    }

    /** As it would be written in a run file. */
    public String value() {
        return TomlSpelling.inline(assumed);
    }

    public RunSpec applyTo(RunSpec spec, KernelSignature kernel) {
        LaunchSpec launch = spec.launch();
        Value value = TomlSpelling.placed("<assumed>", name(), assumed);
        if (!isArgument()) {
            return key.equals("global")
                    ? spec.withSizes(value, launch.sizes().local())
                    : spec.withSizes(launch.sizes().global(), value);
        }
        if (ArgumentReader.byName(launch, kernel).get(name()) instanceof Table given && value instanceof Table more) {
            value = BufferTables.completed(given, more);
        }
        return spec.with(launch.withArguments(ArgumentReader.replaced(launch.arguments(), kernel, name(), value)));
    }
}
