package dev.clide.run.infer;

import dev.clide.run.data.Shape;
import dev.clide.run.infer.ranges.Geometry;
import dev.clide.run.planning.Signature;
import dev.clide.run.planning.Sizes;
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
final class Grids {
    static final String SINGLE_TASK = "the kernel asks for no id, so it is a single task";

    /** By the number of dimensions, from 1. */
    private static final long[] SIDES = {0, 1024, 256, 32};

    private static final long[] SIMULATED_SIDES = {0, 256, 32, 8};
    private static final long[] SMALLEST_SIDES = {0, 4, 8, 4};
    private static final long[] GROUP_SIDES = {0, 64, 8, 4};
    private static final long LARGEST_GROUP = 1024;

    private record Sized(List<Long> sizes, String why) {}

    private final Puzzle puzzle;
    private final Survey survey;
    private final Sizes given;
    private final int dimensions;

    Grids(Puzzle puzzle, Survey survey) {
        this.puzzle = puzzle;
        this.survey = survey;
        given = puzzle.given.sizes();
        List<Long> required = puzzle.given.kernel().requiredSize();
        int used = Integer.SIZE - Integer.numberOfLeadingZeros(survey.dimensions | 1);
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
    List<List<Grid>> all() {
        List<Sized> locals = locals();
        return extents().stream()
                .map(extents -> locals.stream()
                        .filter(local -> locals.size() == 1 || suits(local.sizes(), extents.sizes()))
                        .map(local -> grid(extents, local))
                        .toList())
                .filter(grids -> !grids.isEmpty())
                .toList();
    }

    /** Whether the extents come from buffers that the run gives, so that a smaller one may fit them better. */
    boolean followBuffers() {
        return given.global().isEmpty() && !puzzle.given.shapes().isEmpty();
    }

    private boolean suits(List<Long> local, List<Long> extents) {
        return given.global().isEmpty()
                || IntStream.range(0, local.size()).allMatch(d -> extents.get(d) % local.get(d) == 0);
    }

    private Grid grid(Sized extents, Sized local) {
        List<Long> global = given.global().isEmpty()
                ? each(d -> {
                    long unit = local.sizes().isEmpty() ? 1 : local.sizes().get(d);
                    return spans(d) ? (extents.sizes().get(d) + unit - 1) / unit * unit : unit;
                })
                : given.global();
        boolean free = pinned().isEmpty() && !followBuffers() && survey.dimensions != 0;
        List<Long> offset = given.offset().size() == dimensions ? given.offset() : List.of();
        List<Long> covered =
                each(d -> free && spans(d) ? global.get(d) : extents.sizes().get(d));
        return new Grid(covered, new Geometry(global, local.sizes(), offset), extents.why(), local.why());
    }

    private boolean spans(int dimension) {
        return (survey.dimensions >> dimension & 1) != 0;
    }

    private List<Long> each(IntToLongFunction size) {
        return IntStream.range(0, dimensions).mapToLong(size).boxed().toList();
    }

    /** By dimension, the given argument that its ids are checked against; where there is no such check, a row's length. */
    private Map<Integer, Blank> pinned() {
        Map<Integer, Blank> pinned = new TreeMap<>();
        for (Blank blank : puzzle.blanks) {
            Survey.Bound bound = survey.bound(blank);
            if (blank.given() != null
                    && blank.given().toDouble() >= 1
                    && bound != null
                    && Integer.bitCount(bound.dimensions()) == 1
                    && !bound.ofGroups()
                    && Role.of(blank, survey) == Role.SIZE) {
                pinned.putIfAbsent(Integer.numberOfTrailingZeros(bound.dimensions()), blank);
            }
        }
        for (Blank blank : survey.dimensions == 0b11 ? puzzle.blanks : List.<Blank>of()) {
            Role role = Role.of(blank, survey);
            if (role == Role.ROW
                    && blank.given() != null
                    && blank.given().toDouble() >= 1
                    && !survey.isBounded(role.side(blank, survey))) {
                pinned.putIfAbsent(role.side(blank, survey), blank);
            }
        }
        return pinned;
    }

    private List<Sized> extents() {
        if (!given.global().isEmpty()) {
            return List.of(new Sized(given.global(), ""));
        }
        List<Sized> all = new ArrayList<>(ofGivenMemory());
        int spanned = Math.max(1, Math.min(dimensions, Integer.bitCount(survey.dimensions)));
        String why = survey.dimensions == 0
                ? SINGLE_TASK
                : "the kernel asks for ids in " + spanned + (spanned == 1 ? " dimension" : " dimensions")
                        + (puzzle.isSimulated() ? "; kept small for the simulator" : "");
        for (long side = (puzzle.isSimulated() ? SIMULATED_SIDES : SIDES)[spanned];
                side >= SMALLEST_SIDES[spanned];
                side /= 2) {
            all.add(new Sized(Collections.nCopies(dimensions, side), why));
        }
        Map<Integer, Blank> pinned = pinned();
        return all.stream()
                .map(sized -> pinned.isEmpty() ? sized : pin(sized, pinned))
                .distinct()
                .toList();
    }

    private Sized pin(Sized sized, Map<Integer, Blank> pinned) {
        List<Long> sizes = each(d -> {
            Blank blank = pinned.get(d);
            return blank == null
                    ? sized.sizes().get(d)
                    : (long) Math.ceil(Objects.requireNonNull(blank.given()).toDouble() / (double) scale(blank));
        });
        return new Sized(
                sizes,
                "it covers "
                        + pinned.values().stream()
                                .map(blank -> "`" + blank.name() + "`")
                                .distinct()
                                .collect(Collectors.joining(" and ")));
    }

    private long scale(Blank blank) {
        Survey.Bound bound = survey.bound(blank);
        return bound == null ? 1 : bound.scale();
    }

    /** A work-item may take one element of a buffer, or a few. */
    private List<Sized> ofGivenMemory() {
        List<Sized> all = new ArrayList<>();
        for (int share : List.of(1, 2, 3, 4, 8, 16)) {
            for (Signature.Parameter parameter : puzzle.parameters) {
                Shape shape = puzzle.given.shapes().get(parameter.name());
                if (shape != null && parameter.kind() != Signature.Kind.LOCAL && shape.length() >= share) {
                    long side = (long) (Math.pow((double) shape.length() / share, 1.0 / dimensions) + 1e-6);
                    boolean alike = shape.size().size() == dimensions && share == 1;
                    all.add(new Sized(
                            alike ? shape.size() : Collections.nCopies(dimensions, side),
                            "it fits `" + parameter.name() + "`"));
                }
            }
        }
        all.sort(Comparator.comparingLong(sized -> -new Shape(sized.sizes(), "").length()));
        return all;
    }

    private List<Sized> locals() {
        List<Long> required = puzzle.given.kernel().requiredSize();
        if (given.local().size() == dimensions || !required.isEmpty()) {
            return List.of(new Sized(
                    given.local().size() == dimensions ? given.local() : required.subList(0, dimensions), ""));
        }
        boolean hasLocal = puzzle.parameters.stream().anyMatch(parameter -> parameter.kind() == Signature.Kind.LOCAL);
        if (!survey.usesGroups && !hasLocal) {
            return List.of(new Sized(List.of(), ""));
        }
        int across = survey.localDimensions != 0 ? survey.localDimensions : survey.dimensions;
        long side = GROUP_SIDES[Math.max(1, Integer.bitCount(across))];
        List<Sized> all = new ArrayList<>();
        long stepped = Arrays.stream(survey.groupSteps)
                .reduce(1, (items, step) -> items * Math.max(1, Math.min(step, LARGEST_GROUP)));
        if (stepped > 1 && stepped <= LARGEST_GROUP / 2 && survey.localDimensions != 0) {
            all.add(local(
                    across,
                    d -> survey.groupSteps[d] > 1 ? survey.groupSteps[d] : side,
                    "the kernel steps by it from group to group"));
        }
        if (survey.localLengths.stream().anyMatch(lengths -> !lengths.isEmpty())) {
            all.addAll(ofLocalArrays(across, side));
        }
        for (long other = side; other >= 1; other /= 2) {
            long size = other;
            all.add(local(across, d -> size, "the kernel works in groups"));
        }
        all.add(
                Math.min(all.size() - 1, all.size() - Long.numberOfTrailingZeros(side)),
                local(across, d -> Integer.bitCount(across) > 1 ? 2 * side : 4 * side, "the kernel works in groups"));
        long most = Math.min(LARGEST_GROUP, puzzle.limit("CL_DEVICE_MAX_WORK_GROUP_SIZE", LARGEST_GROUP));
        Set<List<Long>> seen = new HashSet<>();
        return all.stream()
                .filter(local -> new Shape(local.sizes(), "").length() <= most && seen.add(local.sizes()))
                .toList();
    }

    /** An array may have a halo or padding, hold several elements for each work-item, or be a flattened square. */
    private List<Sized> ofLocalArrays(int across, long side) {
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
                        d -> survey.localLengths.get(d).stream()
                                .findFirst()
                                .map(length -> Math.max(1, reading.applyAsLong(length)))
                                .orElse(side),
                        "it fits the local arrays"))
                .toList();
    }

    private Sized local(int across, IntToLongFunction side, String why) {
        return new Sized(each(d -> (across >> d & 1) != 0 ? side.applyAsLong(d) : 1), why);
    }
}
