package dev.clide.run.infer.ranges;

import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call of a function: its variables, and the states that have jumped ahead and wait to be joined. */
final class Frame {
    final TopLevel code;
    final IdentityHashMap<Symbol, Memory> variables = new IdentityHashMap<>();

    /** The latest value of each scalar that a guard might narrow, by its anchor token. */
    final Map<Integer, Range> latest = new HashMap<>();

    final Map<String, State> jumps = new HashMap<>();
    final State returned = State.unreachable();
    State broken = State.unreachable();
    State continued = State.unreachable();
    Range @Nullable [] result;

    /** How many times a {@code return} or a {@code goto} was reached. */
    int departures;

    Frame(TopLevel code) {
        this.code = code;
    }
}
