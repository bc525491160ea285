package dev.clide.run.infer;

import dev.clide.run.data.Element;
import dev.clide.run.data.Shape;
import dev.clide.run.infer.ranges.Footprint;
import dev.clide.run.infer.ranges.Geometry;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.Signature;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.source.Span;
import dev.clide.toml.TomlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts a guess in the words of a run file. Sizes are written in terms of the arguments, so that a saved run scales. */
final class Assumptions {
    private static final int LONGEST_QUOTE = 48;

    private final Guess guess;
    private final Puzzle puzzle;
    private final Grid grid;
    private final List<Footprint.Use> uses;
    private final long decisive;
    private final boolean writes;

    private Assumptions(Proof proof) {
        guess = proof.guess;
        puzzle = guess.puzzle();
        grid = guess.grid();
        uses = proof.uses();
        decisive = proof.decisive();
        writes = proof.activity() > 0;
    }

    static List<Assumption> of(Proof proof) {
        return new Assumptions(proof).all();
    }

    private List<Assumption> all() {
        List<Assumption> all = new ArrayList<>();
        Geometry launch = grid.launch();
        Set<Integer> steering = writes ? steering() : Set.of();
        if (puzzle.given.sizes().global().isEmpty()) {
            all.add(new Assumption("global", sides(launch.global()), grid.why()));
        }
        if (!grid.whyLocal().isEmpty()) {
            all.add(new Assumption("local", launch.local().toString(), grid.whyLocal()));
        }
        for (int index = 0; index < puzzle.parameters.size(); index++) {
            Signature.Parameter parameter = puzzle.parameters.get(index);
            boolean canBeMade = parameter.kind() != Signature.Kind.UNSUPPORTED
                    && (parameter.kind() != Signature.Kind.VALUE || Puzzle.cell(parameter) != null);
            if (puzzle.isMissing(index) && canBeMade) {
                Assumption made = argument(index, parameter, "args." + parameter.name());
                all.add(new Assumption(made.key(), made.value(), made.reason(), steering.contains(index)));
            }
        }
        return all;
    }

    /** The parameters that the kernel branches on, sizes aside; if there are none, all that it reads. */
    private Set<Integer> steering() {
        List<Blank> free = guess.open().stream()
                .filter(blank -> guess.role(blank) != Role.SIZE)
                .toList();
        Set<Integer> steering = free.stream()
                .filter(blank -> (blank.bit() & decisive) != 0)
                .map(Blank::parameter)
                .collect(Collectors.toCollection(HashSet::new));
        if (steering.isEmpty()) {
            free.forEach(blank -> steering.add(blank.parameter()));
            IntStream.range(0, uses.size())
                    .filter(index ->
                            uses.get(index).read && puzzle.parameters.get(index).kind() == Signature.Kind.IMAGE)
                    .forEach(steering::add);
        }
        return steering;
    }

    private Assumption argument(int index, Signature.Parameter parameter, String key) {
        return switch (parameter.kind()) {
            case VALUE -> new Assumption(key, fields(index), whyFields(index));
            case SAMPLER -> new Assumption(key, "{ address = \"clamp_to_edge\" }", "it makes any coordinate safe");
            case IMAGE -> image(index, key);
            case LOCAL -> new Assumption(key, "{ length = " + needed(index) + " }", whyLength(index));
            default -> buffer(index, key);
        };
    }

    private String fields(int index) {
        Element element = Objects.requireNonNull(Puzzle.cell(puzzle.parameters.get(index)));
        return literal(index, element, "");
    }

    private String literal(int index, Element element, String path) {
        if (element.kind() == Element.Kind.NUMBER
                || (element.isNumeric() && element.scalar().isFloating())) {
            return number(puzzle.blank(index, path, false));
        }
        if (element.kind() == Element.Kind.ARRAY) {
            String item = literal(index, element.item(), path);
            return item.startsWith("[")
                    ? Collections.nCopies(element.count(), item).toString()
                    : item;
        }
        if (element.kind() == Element.Kind.VECTOR) {
            return IntStream.range(0, element.count())
                    .mapToObj(lane -> number(puzzle.blank(index, path + ".s" + Integer.toHexString(lane), false)))
                    .toList()
                    .toString();
        }
        return element.laidOut().stream()
                .map(member -> member.name().isEmpty()
                        ? literal(index, member.element(), path).replaceAll("^\\{ | }$", "")
                        : TomlText.key(member.name()) + " = "
                                + literal(index, member.element(), path + "." + member.name()))
                .collect(Collectors.joining(", ", "{ ", " }"));
    }

    private String number(Blank blank) {
        double value = guess.value(blank);
        return guess.enumerators(blank).stream()
                .filter(name -> (double) name.value() == value)
                .map(name -> TomlText.quote(name.name()))
                .findFirst()
                .orElse(blank.type().isFloating() ? Double.toString(value) : Long.toString((long) value));
    }

    private String whyFields(int index) {
        List<Blank> own = guess.open().stream()
                .filter(blank -> blank.parameter() == index)
                .toList();
        if (own.stream().anyMatch(guess.adjusted()::containsKey)) {
            return "with it the kernel does its work, and stays within its memory";
        }
        return own.stream().map(guess::role).min(Comparator.naturalOrder()).orElse(Role.SETTING).reason;
    }

    private long needed(int index) {
        long bytes = Puzzle.elementBytes(puzzle.parameters.get(index));
        return Math.max(1, (uses.get(index).reach[0] + bytes - 1) / bytes);
    }

    private String whyLength(int index) {
        Span furthest = uses.get(index).furthest;
        return furthest == null ? "it is not used" : quote(furthest) + " reaches element " + (needed(index) - 1);
    }

    static String quote(Span code) {
        String text = code.text().replaceAll("\\s+", " ");
        return "`" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE - 3) + "..." : text) + "`";
    }

    /** One that nearly covers the problem gets its shape, so that the rim that a stencil skips is there too. */
    private Assumption buffer(int index, String key) {
        Footprint.Use use = uses.get(index);
        long needed = needed(index);
        long covered = new Shape(grid.extents(), "").length();
        boolean whole = needed <= covered && needed > covered / 2 && needed > 1;
        boolean constant = puzzle.parameters.get(index).target().qualifiers().space() == AddressSpace.CONSTANT;
        String size = whole && grid.extents().size() > 1 && !constant
                ? "size = " + sides(grid.extents())
                : "length = " + named(whole && !constant ? covered : needed, 0);
        if (guess.hasFields(index)) {
            return new Assumption(
                    key,
                    "{ " + size + ", fill = " + fields(index) + " }",
                    use.read ? "it points to one struct" : whyLength(index));
        }
        Blank contents = puzzle.blank(index, "", true);
        if (guess.startsEmpty(index) || !puzzle.isOpen(contents)) {
            boolean clears = use.written && !use.marked && !use.read;
            return new Assumption(
                    key,
                    "{ " + size + (clears ? ", fill = 1 }" : " }"),
                    whyLength(index) + (clears ? ", and only zeros are written" : ""));
        }
        double end = guess.value(contents);
        boolean usual = end == (contents.type().isFloating() ? 1 : Guess.USUAL_END);
        return new Assumption(
                key,
                "{ " + size + random(index) + (usual ? "" : ", max = " + (long) end) + " }",
                whyLength(index) + (guess.role(contents) == Role.NUMBERS ? "" : "; " + guess.role(contents).reason));
    }

    private static String random(int index) {
        return ", fill = \"random\", seed = " + (index + 1);
    }

    private Assumption image(int index, String key) {
        Footprint.Use use = uses.get(index);
        List<Long> least = guess.imageSize(index);
        List<Long> size = IntStream.range(0, least.size())
                .mapToObj(axis -> Math.max(least.get(axis), use.reach[axis]))
                .toList();
        String channel = guess.survey().footprint.use(index).channel;
        String type = channel.equals("ui")
                ? "UNSIGNED_INT8"
                : channel.equals("i") ? "SIGNED_INT16" : channel.equals("h") ? "HALF_FLOAT" : "";
        String contents = use.read || !use.written ? random(index) : use.marked ? "" : ", fill = 1";
        String why = size.equals(least) || use.furthest == null
                ? "a pixel for each work-item"
                : quote(use.furthest) + " reaches that far";
        return new Assumption(
                key,
                "{ size = " + sides(size) + (type.isEmpty() ? "" : ", type = \"" + type + "\"") + contents + " }",
                why);
    }

    private String sides(List<Long> sides) {
        return IntStream.range(0, sides.size())
                .mapToObj(d -> named(sides.get(d), d))
                .toList()
                .toString();
    }

    /** The name of the argument that bounds a dimension, if it has this value; else the number. */
    private String named(long size, int dimension) {
        for (Blank blank : puzzle.blanks) {
            Survey.Bound bound = guess.survey().bound(blank);
            boolean plain = !blank.isContents()
                    && blank.path().isEmpty()
                    && blank.type().isInteger()
                    && !puzzle.given.vars().contains(blank.name());
            double value =
                    blank.given() == null ? guess.value(blank) : blank.given().toDouble();
            if (plain
                    && bound != null
                    && bound.dimensions() == 1 << dimension
                    && guess.role(blank) == Role.SIZE
                    && value == (double) size) {
                return TomlText.quote(blank.name());
            }
        }
        return Long.toString(size);
    }
}
