package dev.clide.ide.runs;

import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.planning.ArgumentReader;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.PictureMismatch;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunSpec;
import dev.clide.status.Failure;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says that a launch was sized for another picture than the one it is given, and what would fit. Inference tells which
 * arguments are the width and the height.
 *
 * @param global TOML; null if no sizes were found that fit
 * @param numbers the integer arguments that should change
 * @param sizes the new size of each buffer or image that should change
 */
public record PictureFit(
        String message, @Nullable String global, Map<String, Long> numbers, Map<String, List<Long>> sizes) {
    /** Prepares another run as the one in question was. */
    public interface Preparer {
        PreparedRun prepare(RunSpec spec) throws Failure, InterruptedException;
    }

    /** Null unless the run has a {@link PictureMismatch}. */
    public static @Nullable PictureFit of(PreparedRun run, Preparer preparer) throws Failure, InterruptedException {
        PlannedRun plan = run.plan();
        KernelSignature kernel = run.kernel();
        if (plan == null || kernel == null) {
            return null;
        }
        PictureMismatch mismatch = PictureMismatch.of(plan, kernel);
        if (mismatch == null) {
            return null;
        }
        PlannedRun free = preparer.prepare(withOnlyFiles(run.spec(), kernel)).plan();
        if (free == null) {
            return new PictureFit(mismatch.message(), null, Map.of(), Map.of());
        }
        KernelLaunch fitted = free.launches().get(0);
        Set<Long> before = extents(mismatch.launch().global());
        plan.memories().forEach(memory -> before.addAll(extents(memory.shape().size())));
        Set<Long> after = extents(mismatch.picture().shape().size());
        Map<String, Long> numbers = PictureMismatch.integers(mismatch.launch(), kernel);
        Map<String, Long> changed = PictureMismatch.integers(fitted, kernel);
        changed.entrySet()
                .removeIf(
                        number -> !after.contains(number.getValue()) || !before.contains(numbers.get(number.getKey())));
        return new PictureFit(mismatch.message(), fitted.global().toString(), changed, resized(plan, free));
    }

    private static RunSpec withOnlyFiles(RunSpec spec, KernelSignature kernel) {
        Table files = Table.empty(spec.launch().arguments().span());
        for (Map.Entry<String, Value> argument :
                ArgumentReader.byName(spec.launch(), kernel).entrySet()) {
            if (argument.getValue() instanceof Table table && table.has("file")) {
                files = files.with(argument.getKey(), table);
            }
        }
        return spec.with(spec.launch().withArguments(files).with(new LaunchSpec.Sizes(null, null, null, null, null)));
    }

    private static Map<String, List<Long>> resized(PlannedRun plan, PlannedRun free) {
        Map<String, List<Long>> given = new HashMap<>();
        plan.memories()
                .forEach(memory -> given.put(memory.name(), memory.shape().size()));
        Set<Long> lengths = PictureMismatch.pictures(free).stream()
                .map(memory -> memory.shape().length())
                .collect(Collectors.toSet());
        Map<String, List<Long>> sizes = new LinkedHashMap<>();
        for (PlanMemory memory : free.memories()) {
            // A table of weights has a size of its own.
            boolean follows = lengths.stream().anyMatch(length -> memory.shape().length() >= length);
            if (follows && !memory.shape().size().equals(given.get(memory.name()))) {
                sizes.put(memory.name(), memory.shape().size());
            }
        }
        return sizes;
    }

    /** Each extent, and their product. */
    private static Set<Long> extents(List<Long> size) {
        Set<Long> extents = new HashSet<>(size);
        extents.add(size.stream().reduce(1L, (a, b) -> a * b));
        return extents;
    }
}
