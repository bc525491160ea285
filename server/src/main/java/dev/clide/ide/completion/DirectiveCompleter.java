package dev.clide.ide.completion;

import dev.clide.ide.completion.Suggestion.Kind;
import dev.clide.ide.cursor.BracketStack;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.describe.Description;
import dev.clide.language.semantics.builtin.Builtins;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Offers the words of the preprocessor's own grammar. */
final class DirectiveCompleter {
    private static final List<String> NAMES = List.of(
            "include", "define", "if", "ifdef", "ifndef", "else", "elif", "endif", "pragma", "undef", "error",
            "warning", "line");

    private DirectiveCompleter() {}

    /** Returns the kind of place for names that this is as well, if it is one. */
    static @Nullable CompletionSite offer(Cursor cursor, SuggestionRanker ranking) {
        int count = cursor.tokens().size();
        switch (cursor.brackets().text(1)) {
            case "" -> offerWords(NAMES, ranking);
            case "pragma" -> offerPragma(cursor, ranking);
            case "ifdef", "ifndef", "undef" -> {
                return count == 2 ? CompletionSite.CONDITION : null;
            }
            case "if", "elif" -> {
                if (!wantsBareName(cursor)) {
                    ranking.offer(Suggestion.templated("defined", Kind.KEYWORD, "defined(${1:name})"), BaseScore.LOCAL);
                }
                return CompletionSite.CONDITION;
            }
            case "define" -> {
                BracketStack.OpenBracket open = cursor.brackets().innermost();
                boolean inParameters = open != null && open.at() == 3 && isFunctionLike(cursor);
                if (count > 2 && !inParameters) {
                    if (isFunctionLike(cursor)) {
                        offerParameters(cursor, ranking);
                    }
                    return CompletionSite.of(cursor);
                }
            }
            default -> {}
        }
        return null;
    }

    /** Whether a macro is only named here, and not called. */
    static boolean wantsBareName(Cursor cursor) {
        BracketStack brackets = cursor.brackets();
        int last = cursor.tokens().size() - 1;
        return brackets.text(1).endsWith("def")
                || brackets.text(brackets.text(last).equals("(") ? last - 1 : last)
                        .equals("defined");
    }

    private static boolean isFunctionLike(Cursor cursor) {
        return cursor.brackets().text(3).equals("(")
                && cursor.tokens().get(2).end() == cursor.tokens().get(3).start();
    }

    private static void offerParameters(Cursor cursor, SuggestionRanker ranking) {
        BracketStack brackets = cursor.brackets();
        for (int at = 4; brackets.isName(at) && !brackets.text(at - 1).equals(")"); at += 2) {
            ranking.offer(Suggestion.word(brackets.text(at), Kind.VARIABLE), BaseScore.MEANT);
        }
    }

    private static void offerPragma(Cursor cursor, SuggestionRanker ranking) {
        switch (cursor.previous()) {
            case "pragma" ->
                offerWords(List.of("OPENCL EXTENSION", "unroll", "once", "OPENCL FP_CONTRACT", "pack"), ranking);
            case "OPENCL" -> offerWords(List.of("EXTENSION", "FP_CONTRACT"), ranking);
            case "FP_CONTRACT" -> offerWords(List.of("ON", "OFF", "DEFAULT"), ranking);
            case ":" -> offerWords(List.of("enable", "disable"), ranking);
            case "EXTENSION" -> {
                boolean alone = cursor.cursorTokens().nextCharacter() != ':';
                for (String name : cursor.analysis().builtins().extensionNames()) {
                    String template = alone ? name.concat(" : enable") : "";
                    int baseScore = name.startsWith("cl_khr_fp") ? 2 : name.startsWith("cl_khr_") ? 1 : 0;
                    Supplier<@Nullable Description> purpose = () -> Description.of("", Builtins.purposeOf(name));
                    ranking.offer(new Suggestion(name, Kind.EXTENSION, "", "", template, purpose), baseScore);
                }
                ranking.offer(Suggestion.word("all", Kind.KEYWORD), 0);
            }
            default -> {}
        }
    }

    private static void offerWords(List<String> words, SuggestionRanker ranking) {
        for (String word : words) {
            ranking.offer(Suggestion.word(word, Kind.KEYWORD), 0);
        }
    }
}
