package dev.clide.run.infer;

import dev.clide.run.data.Element;
import dev.clide.run.expr.Num;
import dev.clide.run.infer.ranges.Footprint;
import dev.clide.run.infer.ranges.Input;
import dev.clide.run.infer.ranges.Origins;
import dev.clide.run.infer.ranges.Range;
import dev.clide.run.infer.ranges.Simulation;
import dev.clide.run.planning.Signature;
import dev.clide.semantics.type.EnumType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A launch, and a value for every blank.
 *
 * @param adjusted the blanks that do not have the first value of their role
 */
record Guess(Puzzle puzzle, Survey survey, Grid grid, Map<Blank, Double> adjusted) {
    private static final long UNSPANNED_SIDE = 256;
    private static final int MOST_NAMED_VALUES = 8;

    /** The integer lanes of structs are random below this, as a run file's are by default. */
    static final double USUAL_END = 100;

    Guess with(Blank blank, double value) {
        Map<Blank, Double> changed = new HashMap<>(adjusted);
        changed.put(blank, value);
        return new Guess(puzzle, survey, grid, changed);
    }

    Role role(Blank blank) {
        return Role.of(blank, survey);
    }

    double value(Blank blank) {
        Double chosen = adjusted.get(blank);
        if (chosen != null) {
            return chosen;
        }
        List<EnumType.Enumerator> names = enumerators(blank);
        return names.isEmpty()
                ? role(blank).value(blank, survey, grid)
                : (double) names.get(0).value();
    }

    List<Double> alternatives(Blank blank) {
        List<EnumType.Enumerator> names = enumerators(blank);
        if (!names.isEmpty()) {
            return names.stream()
                    .limit(MOST_NAMED_VALUES)
                    .map(name -> (double) name.value())
                    .toList();
        }
        Stream<Double> tested = survey.constants(blank).stream()
                .limit(blank.isContents() ? 0 : MOST_NAMED_VALUES)
                .flatMap(constant -> Stream.of(constant, constant + 1, constant - 1))
                .filter(blank::holds);
        return Stream.concat(role(blank).alternatives(blank, grid).stream(), tested)
                .distinct()
                .toList();
    }

    List<EnumType.Enumerator> enumerators(Blank blank) {
        return !blank.isContents()
                        && puzzle.parameters.get(blank.parameter()).type().plain() instanceof EnumType type
                ? type.enumerators()
                : List.of();
    }

    /** Whether its fields are chosen one by one: it is a value, or a pointer to a single struct. */
    boolean hasFields(int index) {
        Signature.Parameter parameter = puzzle.parameters.get(index);
        Element cell = Puzzle.cell(parameter);
        return parameter.kind() == Signature.Kind.VALUE
                || (cell != null
                        && !cell.isNumeric()
                        && cell.size() == Puzzle.elementBytes(parameter)
                        && survey.footprint.use(index).reach[0] <= cell.size()
                        && !survey.footprint.use(index).written);
    }

    /** Whether a buffer starts as zeros: the kernel only writes it, or counts in it. */
    boolean startsEmpty(int index) {
        Footprint.Use use = survey.footprint.use(index);
        return use.atomic || (use.written && !use.read);
    }

    /** The blanks that bear on the run. */
    List<Blank> open() {
        return puzzle.blanks.stream()
                .filter(puzzle::isOpen)
                .filter(blank -> blank.isContents() != hasFields(blank.parameter()))
                .filter(blank -> !blank.isContents() || !startsEmpty(blank.parameter()))
                .toList();
    }

    List<Long> imageSize(int index) {
        return IntStream.range(0, Puzzle.axes(puzzle.parameters.get(index)))
                .mapToObj(axis -> axis < grid.extents().size()
                        ? grid.extent(axis)
                        : axis == 1 ? Math.min(grid.extent(0), UNSPANNED_SIDE) : 4L)
                .toList();
    }

    Simulation simulation() {
        List<Input> inputs = IntStream.range(0, puzzle.parameters.size())
                .mapToObj(index -> puzzle.input(index, grid.launch(), lane -> range(index, lane), this::image))
                .toList();
        return Simulation.of(puzzle.analysis, puzzle.kernel, grid.launch(), inputs);
    }

    private Input image(int index) {
        boolean filled =
                puzzle.given.filled().contains(puzzle.parameters.get(index).name());
        return new Input(
                List.of(filled ? Puzzle.UNKNOWN : Range.of(0, 1, Origins.DATA)),
                imageSize(index),
                survey.footprint.use(index).measured);
    }

    private Range range(int index, Element.Lane lane) {
        Signature.Parameter parameter = puzzle.parameters.get(index);
        if (parameter.kind() == Signature.Kind.BUFFER && !puzzle.isOpen(puzzle.blank(index, "", true))) {
            return puzzle.givenContents(index);
        }
        if (hasFields(index)) {
            Blank blank = puzzle.blank(index, Blank.pathOf(lane), false);
            Num given = puzzle.given.numbers().get(parameter.name() + lane.path());
            double value = given == null ? value(blank) : given.toDouble();
            return Range.of(value, value, blank.bit());
        }
        Blank contents = puzzle.blank(index, "", true);
        double end = contents.type().isInteger() && lane.type().isFloating() && value(contents) == USUAL_END
                ? 1
                : value(contents);
        double greatest = lane.type().isInteger() ? end - 1 : (double) Math.nextDown((float) end);
        return Range.of(0, startsEmpty(index) ? 0 : greatest, contents.bit() | Origins.DATA);
    }
}
