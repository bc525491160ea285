package dev.clide.run.infer;

import dev.clide.run.infer.ranges.Box;
import dev.clide.run.infer.ranges.Fault;
import dev.clide.run.infer.ranges.Geometry;
import dev.clide.run.infer.ranges.Range;
import dev.clide.run.planning.Given;
import dev.clide.run.planning.Signature;
import dev.clide.source.Span;
import dev.clide.toml.Invalid;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says which arguments a kernel needs, where no safe guess was found. */
final class Needs {
    private Needs() {}

    static Invalid of(Proof proof, Proof.Witness witness) {
        Puzzle puzzle = proof.guess.puzzle();
        Fault fault = witness.fault();
        Set<String> names = behind(proof, fault.index().origins());
        boolean byContents = proof.guess.open().stream()
                .anyMatch(blank ->
                        blank.isContents() && (blank.bit() & fault.index().origins()) != 0);
        // Contents that are given are not read, so what they index must be given with them.
        if ((names.isEmpty() || byContents)
                && fault.kind() == Fault.Kind.OUTSIDE
                && fault.length() < 0
                && puzzle.given.missing().contains(fault.memory())) {
            names.add(fault.memory());
        }
        if (names.isEmpty() && fault.kind() != Fault.Kind.OBSCURE && fault.kind() != Fault.Kind.WILD_POINTER) {
            names = behind(proof, proof.decisive());
        }
        if (names.isEmpty()
                && fault.kind() == Fault.Kind.OUTSIDE
                && fault.index().low() >= 0
                && puzzle.given.shapes().containsKey(fault.memory())) {
            return new Invalid(
                    fault.span(),
                    "`" + puzzle.given.kernel().name() + "` needs a longer `" + fault.memory() + "`: "
                            + words(fault, witness.box(), proof.guess.grid().launch())
                            + "\ngive it more elements, or give the sizes that it is meant for");
        }
        return needs(
                proof,
                fault.span(),
                names,
                words(fault, witness.box(), proof.guess.grid().launch()));
    }

    /** For a kernel that no guess makes write anything. Null if that does not rest on any guess. */
    static @Nullable Invalid ofIdle(Proof proof) {
        Set<String> names = behind(proof, proof.decisive());
        return names.isEmpty()
                ? null
                : needs(
                        proof,
                        proof.guess.puzzle().given.kernel().span(),
                        names,
                        "with every guess that was tried, it writes nothing");
    }

    private static Set<String> behind(Proof proof, long origins) {
        return proof.guess.open().stream()
                .filter(blank -> (blank.bit() & origins) != 0)
                .map(Blank::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Where no argument in particular is to blame, it asks for all that the run leaves out. */
    private static Invalid needs(Proof proof, Span place, Set<String> blamed, String why) {
        Given given = proof.guess.puzzle().given;
        List<Signature.Parameter> wanted = given.kernel().parameters().stream()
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
        return new Invalid(
                place,
                "`" + given.kernel().name() + "` needs " + (what.isEmpty() ? "" : String.join(", ", what) + " and ")
                        + last + ": " + why + "\ngive " + (what.isEmpty() ? "it" : "them") + " in a run file, or as in "
                        + example);
    }

    /** Random contents are no advice where they are what was unsafe. */
    private static String example(Signature.Parameter parameter, boolean blamed) {
        String name = parameter.name();
        return blamed && parameter.kind() == Signature.Kind.BUFFER
                ? "--arg " + name + "=@" + name + ".npy"
                : "--arg '" + name + "=" + parameter.example() + "'";
    }

    private static String words(Fault fault, Box box, Geometry launch) {
        String code = Assumptions.quote(fault.span());
        String id = IntStream.range(0, launch.global().size())
                .mapToObj(d -> Long.toString(box.firstId(launch, d)))
                .collect(Collectors.joining(", "));
        String who = box.isOneItem() ? " in work-item " + (launch.global().size() > 1 ? "(" + id + ")" : id) : "";
        return switch (fault.kind()) {
            case OUTSIDE -> "with guessed values, " + code + who + " " + reach(fault);
            case DIVISION_BY_ZERO -> "with guessed values, " + code + who + " divides by zero";
            case ENDLESS_LOOP -> "with guessed values, this loop never ends" + who;
            case CYCLE -> "with guessed values, following " + code + " from one element to the next may never end";
            case WILD_POINTER -> "what " + code + " points into cannot be worked out";
            case OBSCURE -> "how far it reaches into its buffers cannot be worked out past this point";
        };
    }

    private static String reach(Fault fault) {
        Range index = fault.index();
        double worst = index.low() < 0 ? index.low() : index.high();
        String of = " of `" + fault.memory() + "`"
                + (fault.length() < 0 || worst < 0 ? "" : ", which has " + fault.length());
        return Math.abs(worst) >= 1 << 30
                ? "could reach any element" + of
                : (index.isExact() ? "reaches" : "could reach") + " element " + (long) worst + of;
    }
}
