package dev.clide.run.infer;

import dev.clide.device.driver.Device;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.expr.Num;
import dev.clide.run.infer.interpreter.AccessFootprint;
import dev.clide.run.infer.interpreter.ParameterInput;
import dev.clide.run.infer.interval.CellLayout;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.planning.LaunchSizes;
import dev.clide.run.planning.PartialLaunch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A kernel, what a run says about it, and the unknowns that are left. */
final class InferenceProblem {
    private static final long GUESSED_ELEMENTS = 1 << 22;
    private static final long MOST_ELEMENTS = 1 << 30;
    private static final long LOCAL_BYTES = 32 << 10;
    private static final long CONSTANT_BYTES = 64 << 10;
    static final Interval UNKNOWN = Interval.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, ValueOrigins.DATA);

    final PartialLaunch given;
    final Analysis analysis;
    final TopLevelDeclaration kernel;
    final @Nullable Device device;
    final List<Parameter> parameters;
    final List<Unknown> unknowns = new ArrayList<>();
    private int freeBit = ValueOrigins.FIRST_FREE;

    InferenceProblem(PartialLaunch given, Analysis analysis, TopLevelDeclaration kernel, @Nullable Device device) {
        this.given = given;
        this.analysis = analysis;
        this.kernel = kernel;
        this.device = device;
        parameters = given.kernel().parameters();
        for (int index = 0; index < parameters.size(); index++) {
            addUnknowns(index, parameters.get(index));
        }
    }

    private void addUnknowns(int index, Parameter parameter) {
        ElementLayout element = elementOf(parameter);
        long shared = nextBit();
        if (parameter.kind() == KernelSignature.Kind.BUFFER) {
            Scalar type = element == null
                            || element.lanes().stream()
                                    .allMatch(lane -> lane.type().isFloating())
                    ? Scalar.FLOAT
                    : element.isNumeric() ? element.scalar() : Scalar.INT;
            unknowns.add(new Unknown(index, parameter.name(), "", type, true, shared, null));
        }
        if (element == null || (parameter.kind() == KernelSignature.Kind.BUFFER && element.isNumeric())) {
            return;
        }
        Set<String> paths = new HashSet<>();
        for (ElementLayout.Lane lane : element.lanes()) {
            String path = Unknown.pathOf(lane);
            if (paths.add(path)) {
                long bit = lane.type().isFloating() || path.isEmpty() ? shared : nextBit();
                Num value = given.numbers().get(parameter.name() + lane.path());
                unknowns.add(new Unknown(index, parameter.name(), path, lane.type(), false, bit, value));
            }
        }
    }

    /** When the bits run out, the rest share the last. That blurs their roles, and harms no proof. */
    private long nextBit() {
        return 1L << Math.min(freeBit++, Long.SIZE - 1);
    }

    /** What a value or a buffer is made of, arrays aside. Null for other parameters, and if it is too large to follow. */
    static @Nullable ElementLayout elementOf(Parameter parameter) {
        Type type = parameter.target().canonical() == Scalar.VOID
                ? Scalar.UCHAR
                : TypeRules.innermostElement(parameter.target());
        boolean holdsNumbers =
                parameter.kind() == KernelSignature.Kind.VALUE || parameter.kind() == KernelSignature.Kind.BUFFER;
        return holdsNumbers && CellLayout.areTracked(type) ? ElementLayout.of(type) : null;
    }

    static long elementBytes(Parameter parameter) {
        Layout layout = Layout.of(parameter.target());
        return layout == null ? 1 : Math.max(1, layout.size());
    }

    /** That of a buffer that the run gives; else 0. */
    long givenLength(int parameter) {
        BufferShape shape = given.shapes().get(parameters.get(parameter).name());
        return shape == null || parameters.get(parameter).kind() != KernelSignature.Kind.BUFFER ? 0 : shape.length();
    }

    /** How many elements a buffer needs, and at least one. */
    long reachedLength(int parameter, AccessFootprint.Use use) {
        long bytes = elementBytes(parameters.get(parameter));
        return Math.max(1, (use.reach[0] + bytes - 1) / bytes);
    }

    /** The parameter that it is for; -1 for a size of the launch. */
    int indexOf(Assumption assumed) {
        return assumed.isArgument()
                ? parameters.stream().map(Parameter::name).toList().indexOf(assumed.name())
                : -1;
    }

    boolean isMissing(int parameter) {
        return given.missing().contains(parameters.get(parameter).name());
    }

    /** Whether it is ours to choose. A buffer that lacks only its length has its own contents. */
    boolean isFree(Unknown unknown) {
        return isMissing(unknown.parameter()) && !given.filled().contains(unknown.name());
    }

    long bits(Predicate<Unknown> which) {
        return unknowns.stream().filter(which).mapToLong(Unknown::bit).reduce(0, (a, b) -> a | b);
    }

    Unknown unknown(int parameter, String path, boolean contents) {
        return unknowns.stream()
                .filter(unknown -> unknown.parameter() == parameter
                        && unknown.isContents() == contents
                        && unknown.path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    boolean isForOclgrind() {
        return device != null && device.isOclgrind();
    }

    long limit(String property, long otherwise) {
        return device == null || device.longProperty(property) <= 0 ? otherwise : device.longProperty(property);
    }

    /**
     * @param values the range of each lane of a value or an element, from the unknown that it belongs to
     * @param imageSize the least size of an image that the run does not give, and whether it is also the most
     */
    ParameterInput input(
            int index,
            LaunchSizes launch,
            Function<ElementLayout.Lane, Interval> values,
            Function<Integer, ParameterInput> imageSize) {
        Parameter parameter = parameters.get(index);
        BufferShape shape = given.shapes().get(parameter.name());
        if (parameter.kind() == KernelSignature.Kind.IMAGE) {
            return shape == null ? imageSize.apply(index) : new ParameterInput(List.of(UNKNOWN), shape.size(), true);
        }
        ElementLayout element = elementOf(parameter);
        List<Interval> cells = element == null
                ? parameter.kind() == KernelSignature.Kind.LOCAL ? List.of() : List.of(UNKNOWN)
                : element.lanes().stream().map(values).toList();
        long bytes = shape != null ? shape.length() * elementBytes(parameter) : maxBytes(parameter, launch);
        return new ParameterInput(cells, List.of(bytes), shape != null);
    }

    /** A buffer may be as long as the user's own figures could call for, and never as long as any index at all. */
    private long maxBytes(Parameter parameter, LaunchSizes launch) {
        if (parameter.kind() == KernelSignature.Kind.LOCAL) {
            return limit("CL_DEVICE_LOCAL_MEM_SIZE", LOCAL_BYTES);
        }
        if (parameter.target().qualifiers().space() == AddressSpace.CONSTANT) {
            return limit("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", CONSTANT_BYTES);
        }
        double largest = unknowns.stream()
                .filter(unknown -> unknown.given() != null && unknown.type().isInteger())
                .mapToDouble(unknown -> Objects.requireNonNull(unknown.given()).toDouble())
                .max()
                .orElse(0);
        double called = 16 * Math.max((double) launch.items(), largest * largest);
        long elements = (long) Math.min(MOST_ELEMENTS, Math.max(GUESSED_ELEMENTS, called));
        return elements * Math.min(elementBytes(parameter), 64);
    }

    /** Contents that the run gives are not read, so they may be anything. */
    Interval givenContents(int parameter) {
        return Interval.of(
                UNKNOWN.low(),
                UNKNOWN.high(),
                ValueOrigins.DATA | unknown(parameter, "", true).bit());
    }

    /** How many numbers an image's size has. */
    static int axes(Parameter image) {
        String name = image.type().canonical() instanceof Type.Image type ? type.name() : "";
        return (name.contains("3d") ? 3 : name.contains("2d") ? 2 : 1) + (name.contains("array") ? 1 : 0);
    }
}
