package dev.clide.init;

import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.source.DiagnosticCode;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The values to try for a macro that a host computes, the likeliest first, going by its name and its uses. */
public final class MacroGuesses {
    static final List<String> TYPES = List.of("float", "int", "float4");

    /** For a number under which the rules find fault. */
    static final List<String> LARGER_NUMBERS = List.of("16", "256");

    private static final Pattern SIZE =
            Pattern.compile("(?i).*(size|tile|block|width|height|len|group|wg|pitch|stride).*");
    private static final Pattern FLOATING = Pattern.compile("(?i).*(real|float|double|scalar).*");
    private static final Pattern INTEGER = Pattern.compile("(?i).*(idx|index|offset|count|size).*|u?int.*");
    private static final Set<String> BEFORE_DECLARATOR =
            Set.of("*", "const", "restrict", "__restrict", "__restrict__", "volatile");
    private static final Set<String> COMPARISONS = Set.of("<", "<=", ">", ">=");
    private static final int SHORTEST_WORD_TO_MISSPELL = 4;

    private MacroGuesses() {}

    /** @param fault the code of the error that the macro's absence causes */
    public static List<String> of(String name, DiagnosticCode fault, List<Token> code) {
        return switch (fault) {
            case UNKNOWN_TYPE -> types(name, code);
            case UNDECLARED_NAME -> List.of(number(name), "1.0f", "float");
            default -> List.of("");
        };
    }

    static String number(String name) {
        return SIZE.matcher(name).matches() ? "16" : "1";
    }

    /** A float often compiles where an integer is meant, and then gives other results. */
    private static List<String> types(String name, List<Token> code) {
        boolean isInteger =
                !FLOATING.matcher(name).matches() && (INTEGER.matcher(name).matches() || declaresAnIndex(name, code));
        return isInteger ? List.of("int", "float", "float4") : TYPES;
    }

    private static boolean declaresAnIndex(String type, List<Token> code) {
        int start = 0;
        int depth = 0;
        for (int at = 0; at < code.size(); at++) {
            depth += code.get(at).is("{") ? 1 : code.get(at).is("}") ? -1 : 0;
            if (depth == 0 && code.get(at).is("}")) {
                List<Token> function = code.subList(start, at);
                Set<String> declared = declaredAs(type, function);
                if (!declared.isEmpty() && declared.removeAll(indexes(function))) {
                    return true;
                }
                start = at;
            }
        }
        return false;
    }

    private static Set<String> declaredAs(String type, List<Token> function) {
        Set<String> names = new HashSet<>();
        boolean followsType = false;
        for (Token token : function) {
            if (!BEFORE_DECLARATOR.contains(token.text())) {
                if (followsType && token.kind() == TokenKind.IDENTIFIER) {
                    names.add(token.text());
                }
                followsType = token.is(type);
            }
        }
        return names;
    }

    /** The names in subscripts, and the bounds that those are compared with. */
    private static Set<String> indexes(List<Token> function) {
        Set<String> names = new HashSet<>();
        int brackets = 0;
        for (Token token : function) {
            brackets += token.is("[") ? 1 : token.is("]") ? -1 : 0;
            if (brackets > 0 && token.kind() == TokenKind.IDENTIFIER) {
                names.add(token.text());
            }
        }
        Set<String> all = new HashSet<>(names);
        for (int at = 1; at + 1 < function.size(); at++) {
            String left = function.get(at - 1).text();
            String right = function.get(at + 1).text();
            if (COMPARISONS.contains(function.get(at).text()) && (names.contains(left) || names.contains(right))) {
                all.addAll(List.of(left, right));
            }
        }
        return all;
    }

    /** As {@code SIZE_X} is to {@code SIZE_Y} and {@code TILE_ROWS} to {@code TILE_COLS}, but not to {@code TILE_RWOS}. */
    static boolean areSiblings(String one, String other) {
        String[] ours = one.split("_", -1);
        String[] theirs = other.split("_", -1);
        int at = Arrays.mismatch(ours, theirs);
        if (at < 0 || at == ours.length || at == theirs.length) {
            return at >= 0;
        }
        return !isTypo(ours[at], theirs[at]) && !isTypo(theirs[at], ours[at]);
    }

    /** Two neighbours are swapped, or a letter is dropped or, before the end, replaced. */
    private static boolean isTypo(String word, String typed) {
        int at = Arrays.mismatch(word.toCharArray(), typed.toCharArray());
        if (word.length() < SHORTEST_WORD_TO_MISSPELL || at == word.length() || !Character.isLetter(word.charAt(at))) {
            return false;
        }
        String rest = word.substring(at + 1);
        String typedRest = typed.substring(at);
        return typedRest.equals(rest)
                || (!rest.isEmpty() && typedRest.equals("" + rest.charAt(0) + word.charAt(at) + rest.substring(1)))
                || (at > 0 && !rest.isEmpty() && typed.length() == word.length() && typed.endsWith(rest));
    }
}
