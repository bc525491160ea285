package dev.clide.run.infer;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.infer.interpreter.AccessFootprint;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.LaunchSizes;
import dev.clide.run.spec.ArgumentSpec;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.run.spec.OutputSpec;
import dev.clide.source.Span;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a guess into parts of a run. Sizes are given in terms of the arguments, so that a saved run scales. */
final class AssumptionWriter {
    private static final int LONGEST_QUOTE = 48;

    private record Reasoned(ArgumentSpec argument, String reason) {}

    private final RunGuess guess;
    private final InferenceProblem problem;
    private final LaunchCandidate candidate;
    private final List<AccessFootprint.Use> uses;
    private final long conditionOrigins;
    private final boolean writes;
    private final SizeProbes sizes;

    private AssumptionWriter(SafetyProof proof, SizeProbes sizes) {
        guess = proof.guess;
        problem = guess.problem();
        candidate = guess.candidate();
        uses = proof.uses();
        conditionOrigins = proof.conditionOrigins();
        writes = proof.activity() > 0;
        this.sizes = sizes;
    }

    static List<Assumption> of(SafetyProof proof, SizeProbes sizes) {
        return new AssumptionWriter(proof, sizes).all();
    }

    private List<Assumption> all() {
        List<Assumption> all = new ArrayList<>();
        LaunchSizes launch = candidate.launch();
        Set<Integer> branchedOn = writes ? branchParameters() : Set.of();
        if (problem.given.sizes().global().isEmpty()) {
            all.add(Assumption.global(sizes.global(), candidate.extentsReason()));
        }
        if (!candidate.localReason().isEmpty()) {
            all.add(Assumption.local(Value.numbers(Value.NOWHERE, launch.local()), candidate.localReason()));
        }
        for (int index = 0; index < problem.parameters.size(); index++) {
            KernelSignature.Parameter parameter = problem.parameters.get(index);
            boolean canBeMade = parameter.kind() != KernelSignature.Kind.UNSUPPORTED
                    && (parameter.kind() != KernelSignature.Kind.VALUE
                            || InferenceProblem.elementOf(parameter) != null);
            if (problem.isMissing(index) && canBeMade) {
                Reasoned made = argument(index, parameter);
                all.add(Assumption.argument(parameter.name(), made.argument, made.reason, branchedOn.contains(index)));
            }
        }
        String unused =
                IntStream.range(0, uses.size()).mapToObj(this::unusedPart).collect(Collectors.joining());
        if (!unused.isEmpty() && !all.isEmpty()) {
            Assumption first = all.get(0);
            all.set(0, new Assumption(first.key(), first.assumed(), first.reason() + unused, first.affectsBehavior()));
        }
        return all;
    }

    /** Says so if the kernel reads a buffer or an image that the run gives, and stops short of its end. */
    private String unusedPart(int index) {
        KernelSignature.Parameter parameter = problem.parameters.get(index);
        BufferShape shape = problem.given.shapes().get(parameter.name());
        if (shape == null || !uses.get(index).read) {
            return "";
        }
        if (parameter.kind() == KernelSignature.Kind.IMAGE) {
            return shape.size().size() == candidate.extents().size() && candidate.covered() < shape.length()
                    ? "; the launch has " + candidate.covered() + " work-items for the " + shape.length()
                            + " pixels of `" + parameter.name() + "`"
                    : "";
        }
        return requiredLength(index) < problem.givenLength(index)
                ? "; only the first " + requiredLength(index) + " of the " + shape.length() + " elements of `"
                        + parameter.name() + "` are used"
                : "";
    }

    /** The parameters that the kernel branches on, sizes aside; if there are none, all that it reads. */
    private Set<Integer> branchParameters() {
        List<Unknown> free = guess.relevantUnknowns().stream()
                .filter(unknown -> guess.role(unknown) != ArgumentRole.SIZE)
                .toList();
        Set<Integer> branchedOn = free.stream()
                .filter(unknown -> (unknown.bit() & conditionOrigins) != 0)
                .map(Unknown::parameter)
                .collect(Collectors.toCollection(HashSet::new));
        if (branchedOn.isEmpty()) {
            free.forEach(unknown -> branchedOn.add(unknown.parameter()));
            IntStream.range(0, uses.size())
                    .filter(index -> uses.get(index).read
                            && problem.parameters.get(index).kind() == KernelSignature.Kind.IMAGE)
                    .forEach(branchedOn::add);
        }
        return branchedOn;
    }

    private Reasoned argument(int index, KernelSignature.Parameter parameter) {
        return switch (parameter.kind()) {
            case VALUE -> new Reasoned(new ArgumentSpec.Literal(fields(index)), fieldsReason(index));
            case SAMPLER ->
                new Reasoned(
                        new ArgumentSpec.Sampler(false, Value.of("clamp_to_edge"), null),
                        "it makes any coordinate safe");
            case IMAGE -> image(index);
            case LOCAL ->
                new Reasoned(
                        new ArgumentSpec.Local(sizes.length(index, requiredLength(index)), null), lengthReason(index));
            default -> buffer(index);
        };
    }

    private Value fields(int index) {
        ElementLayout element = Objects.requireNonNull(InferenceProblem.elementOf(problem.parameters.get(index)));
        return literal(index, element, "");
    }

    private Value literal(int index, ElementLayout element, String path) {
        if (element.kind() == ElementLayout.Kind.NUMBER
                || (element.isNumeric() && element.scalar().isFloating())) {
            return number(problem.unknown(index, path, false));
        }
        if (element.kind() == ElementLayout.Kind.ARRAY) {
            Value item = literal(index, element.item(), path);
            return item instanceof Value.Array ? Value.of(Collections.nCopies(element.count(), item)) : item;
        }
        if (element.kind() == ElementLayout.Kind.VECTOR) {
            return Value.of(IntStream.range(0, element.count())
                    .mapToObj(lane -> number(problem.unknown(index, path + ".s" + Integer.toHexString(lane), false)))
                    .toList());
        }
        Table fields = Table.empty(Value.NOWHERE);
        for (ElementLayout.Member member : element.storedMembers()) {
            fields = member.name().isEmpty()
                    ? fields.with(literal(index, member.element(), path).asTable())
                    : fields.with(member.name(), literal(index, member.element(), path + "." + member.name()));
        }
        return fields;
    }

    private Value number(Unknown unknown) {
        double value = guess.value(unknown);
        return guess.enumerators(unknown).stream()
                .filter(name -> (double) name.value() == value)
                .<Value>map(name -> Value.of(name.name()))
                .findFirst()
                .orElse(unknown.type().isFloating() ? new Value.Real(Value.NOWHERE, value) : Value.of((long) value));
    }

    private String fieldsReason(int index) {
        List<Unknown> own = guess.relevantUnknowns().stream()
                .filter(unknown -> unknown.parameter() == index)
                .toList();
        if (own.stream().anyMatch(guess.adjusted()::containsKey)) {
            return "with it the kernel does its work, and stays within its memory";
        }
        return own.stream().map(guess::role).min(Comparator.naturalOrder()).orElse(ArgumentRole.SETTING).reason;
    }

    private long requiredLength(int index) {
        return problem.reachedLength(index, uses.get(index));
    }

    private String lengthReason(int index) {
        Span furthest = uses.get(index).furthest;
        return furthest == null
                ? "it is not used"
                : quote(furthest) + " reaches element " + (requiredLength(index) - 1);
    }

    static String quote(Span code) {
        String text = code.text().replaceAll("\\s+", " ");
        return "`" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE - 3) + "..." : text) + "`";
    }

    /** One that nearly covers the problem gets its shape, so that the rim that a stencil skips is there too. */
    private Reasoned buffer(int index) {
        AccessFootprint.Use use = uses.get(index);
        long needed = requiredLength(index);
        long covered = candidate.covered();
        boolean whole = needed <= covered && needed > covered / 2 && needed > 1;
        boolean constant = problem.parameters.get(index).target().qualifiers().space() == AddressSpace.CONSTANT;
        Value size = whole && candidate.extents().size() > 1 && !constant ? sizes.size(index) : null;
        Value length = size == null ? sizes.length(index, whole && !constant ? covered : needed) : null;
        Function<ContentsSpec, ArgumentSpec> holding =
                contents -> new ArgumentSpec.Buffer(length, size, null, null, false, contents, OutputSpec.NONE);
        if (guess.hasFields(index)) {
            String why = use.read ? "it points to one struct" : lengthReason(index);
            return new Reasoned(holding.apply(new ContentsSpec.Fill(fields(index))), why);
        }
        Unknown contents = problem.unknown(index, "", true);
        if (guess.startsAsZeros(index) || !problem.isFree(contents)) {
            boolean clears = use.written && !use.storesNonZero && !use.read;
            return new Reasoned(
                    holding.apply(uniform(clears)),
                    lengthReason(index) + (clears ? ", and only zeros are written" : ""));
        }
        double end = guess.value(contents);
        boolean usual = end == (contents.type().isFloating() ? 1 : RunGuess.USUAL_END);
        return new Reasoned(
                holding.apply(random(index, usual ? null : Value.of((long) end))),
                lengthReason(index)
                        + (guess.role(contents) == ArgumentRole.NUMBERS ? "" : "; " + guess.role(contents).reason));
    }

    private static ContentsSpec uniform(boolean ones) {
        return ones ? new ContentsSpec.Fill(Value.of(1)) : new ContentsSpec.Zeros();
    }

    private static ContentsSpec random(int index, @Nullable Value max) {
        return new ContentsSpec.Random(OutputSpec.NONE.place(), Value.of("random"), Value.of(index + 1L), null, max);
    }

    private Reasoned image(int index) {
        AccessFootprint.Use use = uses.get(index);
        List<Long> least = guess.imageSize(index);
        List<Long> size = IntStream.range(0, least.size())
                .mapToObj(axis -> Math.max(least.get(axis), use.reach[axis]))
                .toList();
        String channel = guess.usage().footprint.use(index).channel;
        String type = channel.equals("ui")
                ? "UNSIGNED_INT8"
                : channel.equals("i") ? "SIGNED_INT16" : channel.equals("h") ? "HALF_FLOAT" : "";
        ContentsSpec contents = use.read || !use.written ? random(index, null) : uniform(!use.storesNonZero);
        String why = size.equals(least) || use.furthest == null
                ? "a pixel for each work-item"
                : quote(use.furthest) + " reaches that far";
        Value.Text named = type.isEmpty() ? null : Value.of(type);
        return new Reasoned(
                new ArgumentSpec.Image(sizes.imageSize(index, size), null, named, null, contents, OutputSpec.NONE),
                why);
    }
}
