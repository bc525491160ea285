package dev.clide.semantics;

import dev.clide.preprocess.Token;
import dev.clide.preprocess.TokenKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the pragmas so far have set: the enabled extensions, the packing of structs, and overloading. Immutable. */
final class PragmaState {
    static final PragmaState INITIAL = new PragmaState(Set.of(), List.of(0), 0);

    /** Past this depth the oldest value is forgotten. */
    private static final int DEEPEST_PACKING = 256;

    private final Set<String> extensions;

    /** The stack of {@code #pragma pack}, with the current value last. 0 is natural alignment. */
    private final List<Integer> packing;

    /** The open regions of {@code #pragma clang attribute}, from the one that makes functions overloadable inwards. */
    private final int overloading;

    private PragmaState(Set<String> extensions, List<Integer> packing, int overloading) {
        this.extensions = extensions;
        this.packing = packing;
        this.overloading = overloading;
    }

    boolean enables(String extension) {
        return extensions.contains(extension);
    }

    int packing() {
        return packing.get(packing.size() - 1);
    }

    boolean makesOverloadable() {
        return overloading > 0;
    }

    boolean isSameAs(PragmaState other) {
        return this == other
                || (extensions.equals(other.extensions)
                        && packing.equals(other.packing)
                        && overloading == other.overloading);
    }

    /** The state after the pragmas among some tokens. */
    PragmaState after(List<Token> tokens, int from, int to) {
        PragmaState state = this;
        for (int at = from; at < to; at++) {
            Token token = tokens.get(at);
            if (token.kind() == TokenKind.PRAGMA) {
                state = state.after(token.text().split(" "));
            }
        }
        return state;
    }

    /** The state for code among these tokens: it has the packing of their start, and whatever any of them enables. */
    PragmaState within(List<Token> tokens, int to) {
        int start = 0;
        while (start < to && tokens.get(start).kind() == TokenKind.PRAGMA) {
            start++;
        }
        PragmaState first = after(tokens, 0, start);
        Set<String> enabled = new HashSet<>(first.extensions);
        for (int at = start; at < to; at++) {
            enabled.addAll(INITIAL.after(tokens, at, at + 1).extensions);
        }
        return new PragmaState(enabled, first.packing, first.overloading);
    }

    private PragmaState after(String[] words) {
        if (words[0].equals("pack")) {
            return pack(words);
        }
        if (words.length > 2 && words[0].equals("clang") && words[1].equals("attribute")) {
            return attribute(List.of(words));
        }
        if (words.length < 5 || !words[0].equals("OPENCL") || !words[1].equals("EXTENSION")) {
            return this;
        }
        Set<String> enabled = new HashSet<>(extensions);
        if (!words[4].equals("disable")) {
            enabled.add(words[2]);
        } else if (words[2].equals("all")) {
            enabled.clear();
        } else {
            enabled.remove(words[2]);
        }
        return new PragmaState(enabled, packing, overloading);
    }

    private PragmaState attribute(List<String> words) {
        if (overloading == 0) {
            boolean starts = words.contains("overloadable") || words.contains("__overloadable__");
            return starts ? new PragmaState(extensions, packing, 1) : this;
        }
        int change = words.contains("push") ? 1 : words.contains("pop") ? -1 : 0;
        return new PragmaState(extensions, packing, overloading + change);
    }

    private PragmaState pack(String[] words) {
        List<Integer> stack = new ArrayList<>(packing);
        if (words.length == 3) {
            stack.set(stack.size() - 1, 0);
        }
        for (String word : words) {
            switch (word) {
                case "push" -> {
                    stack.subList(0, stack.size() / DEEPEST_PACKING).clear();
                    stack.add(packing());
                }
                case "pop" ->
                    stack.subList(Math.max(1, stack.size() - 1), stack.size()).clear();
                case "0", "1", "2", "4", "8", "16" -> stack.set(stack.size() - 1, Integer.valueOf(word));
                default -> {}
            }
        }
        return new PragmaState(extensions, stack, overloading);
    }
}
