package dev.clide.ide.completion;

import dev.clide.ide.completion.Suggestion.Kind;
import dev.clide.ide.cursor.Brackets;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.describe.Description;
import dev.clide.semantics.builtin.Builtins;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Offers the words of the preprocessor's own grammar. */
final class Directives {
    private static final List<String> NAMES = List.of(
            "include", "define", "if", "ifdef", "ifndef", "else", "elif", "endif", "pragma", "undef", "error",
            "warning", "line");

    private Directives() {}

    /** Returns the kind of place for names that this is as well, if it is one. */
    static @Nullable Site offer(Cursor cursor, Ranking ranking) {
        int count = cursor.tokens().size();
        switch (cursor.brackets().text(1)) {
            case "" -> words(NAMES, ranking);
            case "pragma" -> pragma(cursor, ranking);
            case "ifdef", "ifndef", "undef" -> {
                return count == 2 ? Site.CONDITION : null;
            }
            case "if", "elif" -> {
                if (!wantsBareName(cursor)) {
                    ranking.offer(templated("defined", "defined(${1:name})"), Standing.LOCAL);
                }
                return Site.CONDITION;
            }
            case "define" -> {
                Brackets.Open open = cursor.brackets().innermost();
                boolean inParameters = open != null && open.at() == 3 && isFunctionLike(cursor);
                if (count > 2 && !inParameters) {
                    parameters(cursor, ranking);
                    return Site.of(cursor);
                }
            }
            default -> {}
        }
        return null;
    }

    /** Whether a macro is only named here, and not called. */
    static boolean wantsBareName(Cursor cursor) {
        Brackets brackets = cursor.brackets();
        int last = cursor.tokens().size() - 1;
        return brackets.text(1).endsWith("def")
                || brackets.text(brackets.text(last).equals("(") ? last - 1 : last)
                        .equals("defined");
    }

    private static boolean isFunctionLike(Cursor cursor) {
        return cursor.brackets().text(3).equals("(")
                && cursor.tokens().get(2).end() == cursor.tokens().get(3).start();
    }

    private static void parameters(Cursor cursor, Ranking ranking) {
        Brackets brackets = cursor.brackets();
        for (int at = 4;
                isFunctionLike(cursor)
                        && brackets.isName(at)
                        && !brackets.text(at - 1).equals(")");
                at += 2) {
            ranking.offer(Suggestion.word(brackets.text(at), Kind.VARIABLE), Standing.MEANT);
        }
    }

    private static void pragma(Cursor cursor, Ranking ranking) {
        int count = cursor.tokens().size();
        switch (cursor.brackets().text(count - 1)) {
            case "pragma" ->
                words(List.of("OPENCL EXTENSION", "unroll", "once", "OPENCL FP_CONTRACT", "pack"), ranking);
            case "OPENCL" -> words(List.of("EXTENSION", "FP_CONTRACT"), ranking);
            case "FP_CONTRACT" -> words(List.of("ON", "OFF", "DEFAULT"), ranking);
            case ":" -> words(List.of("enable", "disable"), ranking);
            case "EXTENSION" -> {
                boolean alone = cursor.nearby().following() != ':';
                for (String name : cursor.scope().analysis().builtins().extensionNames()) {
                    String template = alone ? name.concat(" : enable") : "";
                    int standing = name.startsWith("cl_khr_fp") ? 2 : name.startsWith("cl_khr_") ? 1 : 0;
                    ranking.offer(
                            new Suggestion(
                                    name,
                                    Kind.EXTENSION,
                                    "",
                                    "",
                                    template,
                                    () -> Description.of("", Builtins.purposeOf(name))),
                            standing);
                }
                ranking.offer(Suggestion.word("all", Kind.KEYWORD), 0);
            }
            default -> {}
        }
    }

    private static void words(List<String> words, Ranking ranking) {
        for (String word : words) {
            ranking.offer(Suggestion.word(word, Kind.KEYWORD), 0);
        }
    }

    private static Suggestion templated(String word, String template) {
        return new Suggestion(word, Kind.KEYWORD, "", "", template, () -> null);
    }
}
