package dev.clide.run.infer;

import dev.clide.run.infer.interpreter.PossibleFault;
import dev.clide.run.infer.interpreter.WorkItemBox;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.LaunchSizes;
import dev.clide.run.planning.PartialLaunch;
import dev.clide.source.Span;
import dev.clide.toml.TomlException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says which arguments a kernel needs, where no safe guess was found. */
final class InferenceErrors {
    private InferenceErrors() {}

    static TomlException of(SafetyProof proof, SafetyProof.Witness witness) {
        InferenceProblem problem = proof.guess.problem();
        PossibleFault fault = witness.fault();
        Set<String> names = argumentsBehind(proof, fault.index().origins());
        boolean byContents = proof.guess.relevantUnknowns().stream()
                .anyMatch(unknown ->
                        unknown.isContents() && (unknown.bit() & fault.index().origins()) != 0);
        // Contents that are given are not read, so what they index must be given with them.
        if ((names.isEmpty() || byContents)
                && fault.kind() == PossibleFault.Kind.OUTSIDE
                && fault.length() < 0
                && problem.given.missing().contains(fault.memory())) {
            names.add(fault.memory());
        }
        if (names.isEmpty()
                && fault.kind() != PossibleFault.Kind.NOT_FOLLOWED
                && fault.kind() != PossibleFault.Kind.WILD_POINTER) {
            names = argumentsBehind(proof, proof.conditionOrigins());
        }
        if (names.isEmpty()
                && fault.kind() == PossibleFault.Kind.OUTSIDE
                && fault.index().low() >= 0
                && problem.given.shapes().containsKey(fault.memory())) {
            return new TomlException(
                    fault.span(),
                    "`" + problem.given.kernel().name() + "` needs a longer `" + fault.memory() + "`: "
                            + describe(
                                    fault,
                                    witness.box(),
                                    proof.guess.candidate().launch())
                            + "\ngive it more elements, or give the sizes that it is meant for");
        }
        return missingArgumentsError(
                proof,
                fault.span(),
                names,
                describe(fault, witness.box(), proof.guess.candidate().launch()));
    }

    /** For a kernel that no guess makes write anything. Null if that does not rest on any guess. */
    static @Nullable TomlException ofNoWrites(SafetyProof proof) {
        Set<String> names = argumentsBehind(proof, proof.conditionOrigins());
        return names.isEmpty()
                ? null
                : missingArgumentsError(
                        proof,
                        proof.guess.problem().given.kernel().span(),
                        names,
                        "with every guess that was tried, it writes nothing");
    }

    private static Set<String> argumentsBehind(SafetyProof proof, long origins) {
        return proof.guess.relevantUnknowns().stream()
                .filter(unknown -> (unknown.bit() & origins) != 0)
                .map(Unknown::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Where no argument in particular is to blame, it asks for all that the run leaves out. */
    private static TomlException missingArgumentsError(SafetyProof proof, Span place, Set<String> blamed, String why) {
        PartialLaunch given = proof.guess.problem().given;
        List<KernelSignature.Parameter> wanted = given.kernel().parameters().stream()
                .filter(parameter -> (blamed.isEmpty() ? given.missing() : blamed).contains(parameter.name()))
                .toList();
        List<String> what = new ArrayList<>(
                wanted.stream().map(parameter -> "`" + parameter.name() + "`").toList());
        boolean launch = blamed.isEmpty() && given.sizes().global().isEmpty();
        if (launch || what.isEmpty()) {
            what.add(launch ? "a global size" : "a local size");
        }
        String last = what.remove(what.size() - 1);
        String example =
                wanted.isEmpty() ? launch ? "--global 1024" : "--local 64" : example(wanted.get(0), !blamed.isEmpty());
        return new TomlException(
                place,
                "`" + given.kernel().name() + "` needs " + (what.isEmpty() ? "" : String.join(", ", what) + " and ")
                        + last + ": " + why + "\ngive " + (what.isEmpty() ? "it" : "them") + " in a run file, or as in "
                        + example);
    }

    /** Random contents are no advice where they are what was unsafe. */
    private static String example(KernelSignature.Parameter parameter, boolean blamed) {
        String name = parameter.name();
        return blamed && parameter.kind() == KernelSignature.Kind.BUFFER
                ? "--arg " + name + "=@" + name + ".npy"
                : "--arg '" + name + "=" + parameter.example() + "'";
    }

    private static String describe(PossibleFault fault, WorkItemBox box, LaunchSizes launch) {
        String code = AssumptionWriter.quote(fault.span());
        String id = IntStream.range(0, launch.global().size())
                .mapToObj(d -> Long.toString(box.firstId(launch, d)))
                .collect(Collectors.joining(", "));
        String who = box.isOneItem() ? " in work-item " + (launch.global().size() > 1 ? "(" + id + ")" : id) : "";
        return switch (fault.kind()) {
            case OUTSIDE -> "with guessed values, " + code + who + " " + describeIndex(fault);
            case DIVISION_BY_ZERO -> "with guessed values, " + code + who + " divides by zero";
            case ENDLESS_LOOP -> "with guessed values, this loop never ends" + who;
            case CYCLE -> "with guessed values, following " + code + " from one element to the next may never end";
            case WILD_POINTER -> "what " + code + " points into cannot be worked out";
            case NOT_FOLLOWED -> "how far it reaches into its buffers cannot be worked out past this point";
        };
    }

    private static String describeIndex(PossibleFault fault) {
        Interval index = fault.index();
        double worst = index.low() < 0 ? index.low() : index.high();
        String of = " of `" + fault.memory() + "`"
                + (fault.length() < 0 || worst < 0 ? "" : ", which has " + fault.length());
        return Math.abs(worst) >= 1 << 30
                ? "could reach any element" + of
                : (index.isExact() ? "reaches" : "could reach") + " element " + (long) worst + of;
    }
}
