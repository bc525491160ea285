package dev.clide.ide.fix;

import dev.clide.ide.describe.Signature;
import dev.clide.ide.session.Unit;
import dev.clide.preprocess.Token;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Type;
import dev.clide.source.Diagnostic;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.source.Spelling;
import dev.clide.syntax.Keywords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Edits that the tokens around a fault suggest. They may well be wrong: {@link Fixes} tries each before it is offered. */
final class Guesses {
    private static final Map<String, String> CUDA_INDEXES = Map.of(
            "threadIdx", "get_local_id",
            "blockIdx", "get_group_id",
            "blockDim", "get_local_size",
            "gridDim", "get_num_groups");
    private static final List<String> STATEMENT_ENDS = List.of(";", "{", "}");

    private final Unit unit;
    private final SourceFile file;
    private final TopLevel declaration;
    private final List<Token> tokens;
    private final List<Fix> guesses = new ArrayList<>();

    private Guesses(Unit unit, SourceFile file, TopLevel declaration) {
        this.unit = unit;
        this.file = file;
        this.declaration = declaration;
        tokens = declaration.tokens();
    }

    static List<Fix> of(Diagnostic fault, Unit unit) {
        Span span = fault.span();
        TopLevel declaration = unit.analysis().declarationAt(span.file().path(), span.start());
        if (declaration == null) {
            return List.of();
        }
        Guesses found = new Guesses(unit, unit.own(span.file()), declaration);
        for (int at = 0; at < found.tokens.size(); at++) {
            if (found.place(at).start() >= span.start() && found.isTyped(at)) {
                found.guess(fault.code(), at);
                break;
            }
        }
        return found.guesses;
    }

    private void guess(String code, int at) {
        switch (code) {
            case "address-space", "kernel-signature" -> addressSpace(at);
            case "ambiguous-call", "no-matching-overload" -> call(at);
            case "syntax" -> vectorLiteral(text(at).equals("=") ? at + 1 : at);
            case "undeclared-name", "unknown-type" -> {
                vectorLiteral(at);
                otherWord(at);
                prototype(at);
            }
            case "unused-name" -> removal(at);
            default -> {}
        }
    }

    private void addressSpace(int at) {
        int start = at;
        while (start > 0 && !STATEMENT_ENDS.contains(text(start - 1)) && !startsParameter(start)) {
            start--;
        }
        Span place = file.span(place(start).start(), place(start).start());
        for (int word = start; word < at; word++) {
            place = Keywords.ADDRESS_SPACES.contains(Keywords.plain(text(word))) ? place(word) : place;
        }
        boolean underscores = file.text().contains("__global");
        for (String plain : isTyped(start) ? List.of("global", "constant", "local") : List.<String>of()) {
            String space = underscores ? "__" + plain : plain;
            if (place.text().isEmpty()) {
                guesses.add(Fix.replace("Add `" + space + "`", place, space + " "));
            } else {
                change(place, space);
            }
        }
    }

    private boolean startsParameter(int at) {
        boolean inHead = declaration.body() == null || at <= declaration.body().first();
        return inHead && (text(at - 1).equals("(") || text(at - 1).equals(","));
    }

    private void call(int at) {
        if (text(at).equals("abs")) {
            change(place(at), "fabs");
        } else if (text(at + 1).equals("(") && text(at + 2).equals(")") && isTyped(at + 2)) {
            for (String argument : List.of("CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE", "0")) {
                boolean fence = text(at).contains("barrier") || text(at).contains("fence");
                if (fence != argument.equals("0")) {
                    change(place(at).to(place(at + 2)), text(at) + "(" + argument + ")");
                }
            }
        }
    }

    /** As GLSL and CUDA write one. */
    private void vectorLiteral(int at) {
        String type = text(at).replaceFirst("^make_", "");
        if (type.matches("[a-z]+\\d+") && text(at + 1).equals("(")) {
            change(place(at), "(" + type + ")");
        }
    }

    private void otherWord(int at) {
        String index = CUDA_INDEXES.get(text(at));
        if (index != null && text(at + 1).equals(".") && text(at + 2).matches("[xyz]") && isTyped(at + 2)) {
            change(place(at).to(place(at + 2)), index + "(" + "xyz".indexOf(text(at + 2)) + ")");
        }
        String keyword = Spelling.closest(text(at), Keywords.STATEMENTS);
        if (keyword != null) {
            change(place(at), keyword);
        }
    }

    private void prototype(int at) {
        Symbol later = unit.analysis().global(text(at));
        if (later != null && later.type().plain() instanceof Type.Function type && file.embedding() == null) {
            int line = declaration.span().line();
            while (line > 0 && file.lineText(line - 1).strip().matches("(//|/\\*|\\*).*")) {
                line--;
            }
            String lineBreak = file.text().contains("\r\n") ? "\r\n" : "\n";
            guesses.add(Fix.replace(
                    "Declare `" + later.name() + "` above",
                    file.span(file.lineStart(line), file.lineStart(line)),
                    Signature.of(later, type).oneLine() + ";" + lineBreak + lineBreak));
        }
    }

    /** Only of a statement that declares this one variable, and whose initialiser can have no effect. */
    private void removal(int at) {
        int start = at;
        while (start > 0 && text(start - 1).matches("\\w+|\\*")) {
            start--;
        }
        int end = at + 1;
        int depth = 0;
        for (; end < tokens.size() && !text(end).equals(";"); end++) {
            String token = text(end);
            depth += token.matches("[(\\[{]") ? 1 : token.matches("[)\\]}]") ? -1 : 0;
            boolean calls = token.equals("(") && text(end - 1).matches("(?!get_)\\w+");
            boolean writes = token.matches("\\+\\+|--|([-+*/%&|^]|<<|>>)?=") && end != at + 1;
            if (calls || writes || (token.equals(",") && depth == 0)) {
                return;
            }
        }
        if (!STATEMENT_ENDS.contains(text(start - 1)) || !isTyped(start - 1) || !isTyped(end)) {
            return;
        }
        Span statement = place(start).to(place(end));
        int line = statement.line();
        boolean alone = file.embedding() == null && file.lineText(line).strip().equals(statement.text());
        guesses.add(Fix.replace(
                "Remove `" + text(at) + "`",
                alone ? file.span(file.lineStart(line), file.lineStart(line + 1)) : statement,
                ""));
    }

    private void change(Span span, String text) {
        guesses.add(Fix.replace("Change to `" + text + "`", span, text));
    }

    private String text(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).text() : "";
    }

    private Span place(int at) {
        return tokens.get(at).location();
    }

    /** Whether a token stands in this file as it is, and does not come out of a macro. */
    private boolean isTyped(int at) {
        return at >= 0
                && at < tokens.size()
                && place(at).file().isSameFile(file)
                && place(at).text().equals(text(at));
    }
}
