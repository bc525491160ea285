package dev.clide.run.infer;

import dev.clide.run.data.BufferShape;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.LaunchSizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The launches worth trying for a kernel, the most likely first. */
final class LaunchCandidates {
    static final String SINGLE_TASK = "the kernel asks for no id, so it is a single task";

    /** By the number of dimensions, from 1. */
    private static final long[] SIDES = {0, 1024, 256, 32};

    private static final long[] OCLGRIND_SIDES = {0, 256, 32, 8};
    private static final long[] SMALLEST_SIDES = {0, 4, 8, 4};
    private static final long[] GROUP_SIDES = {0, 64, 8, 4};
    private static final long LARGEST_GROUP = 1024;

    /** Names that suit a side of a square, and no row's length or pitch. */
    private static final String SQUARE_SIDES = "(?i)n|m|size|dim|order|side|matrix_?size";

    private record SizesWithReason(List<Long> sizes, String reason) {}

    private final InferenceProblem problem;
    private final KernelUsage usage;
    private final LaunchSizes given;
    private final int dimensions;

    LaunchCandidates(InferenceProblem problem, KernelUsage usage) {
        this.problem = problem;
        this.usage = usage;
        given = problem.given.sizes();
        List<Long> required = problem.given.kernel().requiredSize();
        int used = Integer.SIZE - Integer.numberOfLeadingZeros(usage.dimensions | 1);
        for (int d = 0; d < required.size(); d++) {
            used = required.get(d) > 1 ? Math.max(used, d + 1) : used;
        }
        dimensions = Stream.of(given.global(), given.local(), given.offset())
                .map(List::size)
                .filter(size -> size > 0)
                .findFirst()
                .orElse(used);
    }

    /** A list for each size of problem, from the largest down, with a launch for each local size. */
    List<List<LaunchCandidate>> all() {
        List<SizesWithReason> locals = locals();
        return extents().stream()
                .map(extents -> locals.stream()
                        .filter(local -> locals.size() == 1 || fitsExtents(local.sizes(), extents.sizes()))
                        .map(local -> candidate(extents, local))
                        .toList())
                .filter(candidates -> !candidates.isEmpty())
                .toList();
    }

    /** Whether the extents come from buffers that the run gives, so that a smaller one may fit them better. */
    boolean extentsComeFromBuffers() {
        return given.global().isEmpty() && !problem.given.shapes().isEmpty();
    }

    private boolean fitsExtents(List<Long> local, List<Long> extents) {
        return given.global().isEmpty()
                || IntStream.range(0, local.size()).allMatch(d -> extents.get(d) % local.get(d) == 0);
    }

    private LaunchCandidate candidate(SizesWithReason extents, SizesWithReason local) {
        List<Long> global = given.global().isEmpty()
                ? perDimension(d -> {
                    long unit = local.sizes().isEmpty() ? 1 : local.sizes().get(d);
                    return spans(d) ? (extents.sizes().get(d) + unit - 1) / unit * unit : unit;
                })
                : given.global();
        boolean free = boundingArguments().isEmpty() && !extentsComeFromBuffers() && usage.dimensions != 0;
        List<Long> offset = given.offset().size() == dimensions ? given.offset() : List.of();
        List<Long> covered = perDimension(
                d -> free && spans(d) ? global.get(d) : extents.sizes().get(d));
        return new LaunchCandidate(
                covered, new LaunchSizes(global, local.sizes(), offset), extents.reason(), local.reason());
    }

    private boolean spans(int dimension) {
        return (usage.dimensions >> dimension & 1) != 0;
    }

    private List<Long> perDimension(IntToLongFunction size) {
        return IntStream.range(0, dimensions).mapToLong(size).boxed().toList();
    }

    /** By dimension, the given argument that sets its extent. */
    private Map<Integer, Unknown> boundingArguments() {
        Map<Integer, Unknown> pinned = new TreeMap<>();
        IntStream.range(0, 3)
                .forEach(d -> sideArguments(problem, usage, d).stream()
                        .filter(unknown ->
                                unknown.given() != null && unknown.given().toDouble() >= 1)
                        .findFirst()
                        .ifPresent(unknown -> pinned.put(d, unknown)));
        return pinned;
    }

    /** The arguments that a dimension's ids are checked against; where there is no such check, a row's length. */
    static List<Unknown> sideArguments(InferenceProblem problem, KernelUsage usage, int dimension) {
        List<Unknown> sizes = problem.unknowns.stream()
                .filter(unknown -> ArgumentRole.of(unknown, usage).isLength())
                .toList();
        return sizes.stream()
                .filter(unknown -> {
                    ArgumentRole role = ArgumentRole.of(unknown, usage);
                    KernelUsage.Bound bound = usage.bound(unknown);
                    if (usage.isBounded(dimension)) {
                        return role == ArgumentRole.SIZE
                                && bound != null
                                && bound.dimensions() == 1 << dimension
                                && !bound.ofGroups();
                    }
                    boolean square = sizes.size() == 1
                            && unknown.name().matches(SQUARE_SIDES)
                            && problem.given.shapes().isEmpty()
                            && ValueOrigins.dimensions(usage.multiplierOrigins(unknown)) == 1 << dimension;
                    boolean row = role == ArgumentRole.ROW && role.dimensionOf(unknown, usage) == dimension;
                    return (role == ArgumentRole.SIZE && usage.isCheckedIn(unknown, dimension))
                            || (usage.dimensions == 0b11 && (row || square));
                })
                .toList();
    }

    /** A candidate with some work-items fewer in each dimension that no argument sets, and the groups of another. */
    LaunchCandidate reduced(LaunchCandidate from, long fewer, LaunchCandidate grouped) {
        Map<Integer, Unknown> pinned = boundingArguments();
        List<Long> extents = perDimension(d -> Math.max(1, from.extent(d) - (pinned.containsKey(d) ? 0 : fewer)));
        return candidate(
                new SizesWithReason(extents, from.extentsReason()),
                new SizesWithReason(grouped.launch().local(), grouped.localReason()));
    }

    private List<SizesWithReason> extents() {
        if (!given.global().isEmpty()) {
            return List.of(new SizesWithReason(given.global(), ""));
        }
        List<SizesWithReason> all = new ArrayList<>(ofGivenMemory());
        int spanned = Math.max(1, Math.min(dimensions, Integer.bitCount(usage.dimensions)));
        String why = usage.dimensions == 0
                ? SINGLE_TASK
                : "the kernel asks for ids in " + spanned + (spanned == 1 ? " dimension" : " dimensions")
                        + (problem.isForOclgrind() ? "; kept small for Oclgrind" : "");
        for (long side = (problem.isForOclgrind() ? OCLGRIND_SIDES : SIDES)[spanned];
                side >= SMALLEST_SIDES[spanned];
                side /= 2) {
            all.add(new SizesWithReason(Collections.nCopies(dimensions, side), why));
        }
        Map<Integer, Unknown> pinned = boundingArguments();
        return all.stream()
                .map(sized -> pinned.isEmpty() ? sized : applyBounds(sized, pinned))
                .distinct()
                .toList();
    }

    private SizesWithReason applyBounds(SizesWithReason sized, Map<Integer, Unknown> pinned) {
        List<Long> sizes = perDimension(d -> {
            Unknown unknown = pinned.get(d);
            return unknown == null
                    ? sized.sizes().get(d)
                    : (long) Math.ceil(
                            Objects.requireNonNull(unknown.given()).toDouble() / (double) usage.scale(unknown));
        });
        return new SizesWithReason(
                sizes,
                "it covers "
                        + pinned.values().stream()
                                .map(unknown -> "`" + unknown.name() + "`")
                                .distinct()
                                .collect(Collectors.joining(" and ")));
    }

    /** A work-item may take one element of a buffer, or a few. */
    private List<SizesWithReason> ofGivenMemory() {
        List<SizesWithReason> all = new ArrayList<>();
        for (int share : List.of(1, 2, 3, 4, 8, 16)) {
            for (KernelSignature.Parameter parameter : problem.parameters) {
                BufferShape shape = problem.given.shapes().get(parameter.name());
                if (shape != null && parameter.kind() != KernelSignature.Kind.LOCAL && shape.length() >= share) {
                    long side = (long) (Math.pow((double) shape.length() / share, 1.0 / dimensions) + 1e-6);
                    boolean alike = shape.size().size() == dimensions && share == 1;
                    all.add(new SizesWithReason(
                            alike ? shape.size() : Collections.nCopies(dimensions, side),
                            "it fits `" + parameter.name() + "`"));
                }
            }
        }
        all.sort(Comparator.comparingLong(sized -> -new BufferShape(sized.sizes(), "").length()));
        return all;
    }

    private List<SizesWithReason> locals() {
        List<Long> required = problem.given.kernel().requiredSize();
        if (given.local().size() == dimensions || !required.isEmpty()) {
            return List.of(new SizesWithReason(
                    given.local().size() == dimensions ? given.local() : required.subList(0, dimensions), ""));
        }
        boolean hasLocal =
                problem.parameters.stream().anyMatch(parameter -> parameter.kind() == KernelSignature.Kind.LOCAL);
        if (!usage.usesGroups && !hasLocal) {
            return List.of(new SizesWithReason(List.of(), ""));
        }
        int across = usage.localDimensions != 0 ? usage.localDimensions : usage.dimensions;
        long side = GROUP_SIDES[Math.max(1, Integer.bitCount(across))];
        List<SizesWithReason> all = new ArrayList<>();
        long stepped = Arrays.stream(usage.groupSteps)
                .reduce(1, (items, step) -> items * Math.max(1, Math.min(step, LARGEST_GROUP)));
        if (stepped > 1 && stepped <= LARGEST_GROUP / 2 && usage.localDimensions != 0) {
            all.add(local(
                    across,
                    d -> usage.groupSteps[d] > 1 ? usage.groupSteps[d] : side,
                    "the kernel steps by it from group to group"));
        }
        if (usage.localLengths.stream().anyMatch(lengths -> !lengths.isEmpty())) {
            all.addAll(ofLocalArrays(across, side));
        }
        for (long other = side; other >= 1; other /= 2) {
            long size = other;
            all.add(local(across, d -> size, "the kernel works in groups"));
        }
        all.add(
                Math.min(all.size() - 1, all.size() - Long.numberOfTrailingZeros(side)),
                local(across, d -> Integer.bitCount(across) > 1 ? 2 * side : 4 * side, "the kernel works in groups"));
        long most = Math.min(LARGEST_GROUP, problem.limit("CL_DEVICE_MAX_WORK_GROUP_SIZE", LARGEST_GROUP));
        Set<List<Long>> seen = new HashSet<>();
        return all.stream()
                .filter(local -> new BufferShape(local.sizes(), "").length() <= most && seen.add(local.sizes()))
                .toList();
    }

    /** An array may have a halo or padding, hold several elements for each work-item, or be a flattened square. */
    private List<SizesWithReason> ofLocalArrays(int across, long side) {
        List<LongUnaryOperator> readings = List.of(
                length -> length >= 8 && length - Long.highestOneBit(length) <= 4 ? Long.highestOneBit(length) : length,
                length -> length - 2,
                Long::highestOneBit,
                length -> length / 2,
                length -> Integer.bitCount(across) > 1
                        ? Long.highestOneBit((long) Math.sqrt((double) length))
                        : length / 4);
        return readings.stream()
                .map(reading -> local(
                        across,
                        d -> usage.localLengths.get(d).stream()
                                .findFirst()
                                .map(length -> Math.max(1, reading.applyAsLong(length)))
                                .orElse(side),
                        "it fits the local arrays"))
                .toList();
    }

    private SizesWithReason local(int across, IntToLongFunction side, String why) {
        return new SizesWithReason(perDimension(d -> (across >> d & 1) != 0 ? side.applyAsLong(d) : 1), why);
    }
}
