package dev.clide.ide.completion;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what matches the typing, and makes suggestions of the best alone. */
final class SuggestionRanker {
    static final int LIMIT = 64;

    private record Ranked(int score, int rank, int order, Supplier<@Nullable Suggestion> suggestion)
            implements Comparable<Ranked> {
        @Override
        public int compareTo(Ranked other) {
            return score != other.score
                    ? other.score - score
                    : rank != other.rank ? rank - other.rank : order - other.order;
        }
    }

    private final String prefix;
    private final List<Ranked> ranked = new ArrayList<>();
    private final Set<String> offered = new HashSet<>();

    SuggestionRanker(String typed) {
        this.prefix = typed;
    }

    String prefix() {
        return prefix;
    }

    /** Whether a name matches and has not been offered. The first offer of a name hides later ones, as scopes do. */
    boolean accepts(String name) {
        return !name.isEmpty() && FuzzyMatcher.score(prefix, name) != FuzzyMatcher.NONE && !offered.contains(name);
    }

    void exclude(String name) {
        offered.add(name);
    }

    /** Of equals, the commoner or the shorter comes first. The supplier may still withdraw the offer. */
    void offer(String name, int baseScore, Supplier<@Nullable Suggestion> suggestion) {
        offerInOrder(name, baseScore, BaseScore.rank(name), suggestion);
    }

    /** Of equals, the one offered first comes first. */
    void offer(Suggestion suggestion, int baseScore) {
        // A snippet stands beside the keyword that it is named for.
        if (suggestion.kind() == Suggestion.Kind.SNIPPET) {
            offered.remove(suggestion.name());
        }
        offerInOrder(suggestion.name(), baseScore, 0, () -> suggestion);
    }

    void offerInOrder(String name, int baseScore, int rank, Supplier<@Nullable Suggestion> suggestion) {
        int match = FuzzyMatcher.score(prefix, name);
        if (match != FuzzyMatcher.NONE && offered.add(name)) {
            ranked.add(new Ranked(match + baseScore, rank, ranked.size(), suggestion));
        }
    }

    List<Suggestion> best() {
        Collections.sort(ranked);
        List<Suggestion> best = new ArrayList<>();
        for (int i = 0; i < ranked.size() && best.size() < LIMIT; i++) {
            Suggestion suggestion = ranked.get(i).suggestion().get();
            if (suggestion != null) {
                best.add(suggestion);
            }
        }
        return best;
    }
}
