package dev.clide.run.infer;

import dev.clide.driver.Device;
import dev.clide.run.data.Element;
import dev.clide.run.data.Shape;
import dev.clide.run.expr.Num;
import dev.clide.run.infer.ranges.Cells;
import dev.clide.run.infer.ranges.Geometry;
import dev.clide.run.infer.ranges.Input;
import dev.clide.run.infer.ranges.Origins;
import dev.clide.run.infer.ranges.Range;
import dev.clide.run.planning.Given;
import dev.clide.run.planning.Signature;
import dev.clide.run.planning.Signature.Parameter;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Layout;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A kernel, what a run says about it, and the blanks that are left. */
final class Puzzle {
    private static final long GUESSED_ELEMENTS = 1 << 22;
    private static final long MOST_ELEMENTS = 1 << 30;
    private static final long LOCAL_BYTES = 32 << 10;
    private static final long CONSTANT_BYTES = 64 << 10;
    static final Range UNKNOWN = Range.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Origins.DATA);

    final Given given;
    final Analysis analysis;
    final TopLevel kernel;
    final @Nullable Device device;
    final List<Parameter> parameters;
    final List<Blank> blanks = new ArrayList<>();
    private int freeBit = Origins.FIRST_FREE;

    Puzzle(Given given, Analysis analysis, TopLevel kernel, @Nullable Device device) {
        this.given = given;
        this.analysis = analysis;
        this.kernel = kernel;
        this.device = device;
        parameters = given.kernel().parameters();
        for (int index = 0; index < parameters.size(); index++) {
            addBlanks(index, parameters.get(index));
        }
    }

    private void addBlanks(int index, Parameter parameter) {
        Element element = cell(parameter);
        long shared = nextBit();
        if (parameter.kind() == Signature.Kind.BUFFER) {
            Scalar type = element == null
                            || element.lanes().stream()
                                    .allMatch(lane -> lane.type().isFloating())
                    ? Scalar.FLOAT
                    : element.isNumeric() ? element.scalar() : Scalar.INT;
            blanks.add(new Blank(index, parameter.name(), "", type, true, shared, null));
        }
        if (element == null || (parameter.kind() == Signature.Kind.BUFFER && element.isNumeric())) {
            return;
        }
        Set<String> paths = new HashSet<>();
        for (Element.Lane lane : element.lanes()) {
            String path = Blank.pathOf(lane);
            if (paths.add(path)) {
                long bit = lane.type().isFloating() || path.isEmpty() ? shared : nextBit();
                Num value = given.numbers().get(parameter.name() + lane.path());
                blanks.add(new Blank(index, parameter.name(), path, lane.type(), false, bit, value));
            }
        }
    }

    /** When the bits run out, the rest share the last. That blurs their roles, and harms no proof. */
    private long nextBit() {
        return 1L << Math.min(freeBit++, Long.SIZE - 1);
    }

    /** What a value or a buffer is made of, arrays aside. Null for other parameters, and if it is too large to follow. */
    static @Nullable Element cell(Parameter parameter) {
        Type type = parameter.target().plain() == Scalar.VOID ? Scalar.UCHAR : Cells.innermost(parameter.target());
        boolean holdsNumbers = parameter.kind() == Signature.Kind.VALUE || parameter.kind() == Signature.Kind.BUFFER;
        return holdsNumbers && Cells.areTracked(type) ? Element.of(type) : null;
    }

    static long elementBytes(Parameter parameter) {
        Layout layout = Layout.of(parameter.target());
        return layout == null ? 1 : Math.max(1, layout.size());
    }

    boolean isMissing(int parameter) {
        return given.missing().contains(parameters.get(parameter).name());
    }

    /** Whether it is ours to choose. A buffer that lacks only its length has its own contents. */
    boolean isOpen(Blank blank) {
        return isMissing(blank.parameter()) && !given.filled().contains(blank.name());
    }

    long bits(Predicate<Blank> which) {
        return blanks.stream().filter(which).mapToLong(Blank::bit).reduce(0, (a, b) -> a | b);
    }

    Blank blank(int parameter, String path, boolean contents) {
        return blanks.stream()
                .filter(blank -> blank.parameter() == parameter
                        && blank.isContents() == contents
                        && blank.path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    boolean isSimulated() {
        return device != null && device.isSimulator();
    }

    long limit(String property, long otherwise) {
        return device == null || device.number(property) <= 0 ? otherwise : device.number(property);
    }

    /**
     * @param values the range of each lane of a value or an element, from the blank that it belongs to
     * @param imageSize the least size of an image that the run does not give, and whether it is also the most
     */
    Input input(int index, Geometry launch, Function<Element.Lane, Range> values, Function<Integer, Input> imageSize) {
        Parameter parameter = parameters.get(index);
        Shape shape = given.shapes().get(parameter.name());
        if (parameter.kind() == Signature.Kind.IMAGE) {
            return shape == null ? imageSize.apply(index) : new Input(List.of(UNKNOWN), shape.size(), true);
        }
        Element element = cell(parameter);
        List<Range> cells = element == null
                ? parameter.kind() == Signature.Kind.LOCAL ? List.of() : List.of(UNKNOWN)
                : element.lanes().stream().map(values).toList();
        long bytes = shape != null ? shape.length() * elementBytes(parameter) : mostBytes(parameter, launch);
        return new Input(cells, List.of(bytes), shape != null);
    }

    /** A buffer may be as long as the user's own figures could call for, and never as long as any index at all. */
    private long mostBytes(Parameter parameter, Geometry launch) {
        if (parameter.kind() == Signature.Kind.LOCAL) {
            return limit("CL_DEVICE_LOCAL_MEM_SIZE", LOCAL_BYTES);
        }
        if (parameter.target().qualifiers().space() == AddressSpace.CONSTANT) {
            return limit("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", CONSTANT_BYTES);
        }
        double largest = blanks.stream()
                .filter(blank -> blank.given() != null && blank.type().isInteger())
                .mapToDouble(blank -> Objects.requireNonNull(blank.given()).toDouble())
                .max()
                .orElse(0);
        double called = 16 * Math.max((double) launch.items(), largest * largest);
        long elements = (long) Math.min(MOST_ELEMENTS, Math.max(GUESSED_ELEMENTS, called));
        return elements * Math.min(elementBytes(parameter), 64);
    }

    /** Contents that the run gives are not read, so they may be anything. */
    Range givenContents(int parameter) {
        return Range.of(
                UNKNOWN.low(),
                UNKNOWN.high(),
                Origins.DATA | blank(parameter, "", true).bit());
    }

    /** How many numbers an image's size has. */
    static int axes(Parameter image) {
        String name = image.type().plain() instanceof Type.Image type ? type.name() : "";
        return (name.contains("3d") ? 3 : name.contains("2d") ? 2 : 1) + (name.contains("array") ? 1 : 0);
    }
}
