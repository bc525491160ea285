package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.SplicedText;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the places in a file that name another file or change its line numbers, in every branch of every {@code #if}. */
public final class FileDirectives {
    public enum Kind {
        /** The operand of {@code #include} or {@code __has_include}, with its quotes or brackets. */
        NAME,
        /** The same for {@code #include_next} and {@code __has_include_next}. */
        NEXT_NAME,
        /** The operand of an {@code #include} that macros make. */
        COMPUTED,
        /** The expression of an {@code #if} or an {@code #elif}. */
        CONDITION,
        /** A whole {@code #line} directive. */
        LINE,
        /** The first letter of a directive's name that may read a file, where the front end sees no include. */
        UNSEEN
    }

    /** @param keyword the name of the directive or operator, if it has an operand */
    public record Site(
            Kind kind,
            int start,
            int end,
            @Nullable Token keyword,
            @Nullable Token operand) {}

    private static final List<String> READERS = List.of("include", "import", "embed", "__include_macros");

    private final SplicedText text;
    private final Lexer lexer;
    private final List<Site> sites = new ArrayList<>();
    private final Set<Integer> includes = new HashSet<>();

    private FileDirectives(SourceFile program) {
        text = new SplicedText(program, 0, program.text().length());
        lexer = new Lexer(program, text, null);
    }

    /** In the order of the text. One may lie within another, which then comes first. */
    public static List<Site> in(SourceFile program) {
        FileDirectives scan = new FileDirectives(program);
        Token first = scan.lexer.next();
        for (Token hash = first != null && first.is("#") ? first : scan.lexer.skipToDirective();
                hash != null;
                hash = scan.lexer.skipToDirective()) {
            scan.directive(hash);
        }
        scan.findUnseen();
        scan.sites.sort(Comparator.comparingInt(Site::start));
        return scan.sites;
    }

    private void directive(Token hash) {
        Token name = lexer.nextInLine(0);
        if (name == null) {
            return;
        }
        if (name.is("include") || name.is("include_next") || name.is("import")) {
            includes.add(name.start());
            if (!headerName(name)) {
                Token[] line = lexer.restOfLine(0);
                sites.add(new Site(
                        Kind.COMPUTED,
                        line.length == 0 ? lexer.offset() : line[0].start(),
                        lexer.offset(),
                        name,
                        null));
            }
        } else if (name.is("line") || name.kind() == TokenKind.NUMBER) {
            lexer.restOfLine(0);
            sites.add(new Site(Kind.LINE, hash.start(), lexer.offset(), null, null));
        } else if (name.is("if") || name.is("elif")) {
            condition(name);
        }
    }

    private void condition(Token directive) {
        Token first = lexer.nextInLine(0);
        Token last = directive;
        for (Token token = first; token != null; token = lexer.nextInLine(0)) {
            if (token.is("(") && (last.is("__has_include") || last.is("__has_include_next"))) {
                headerName(last);
            }
            last = token;
        }
        if (first != null) {
            sites.add(new Site(Kind.CONDITION, first.start(), lexer.offset(), null, null));
        }
    }

    private boolean headerName(Token keyword) {
        Token operand = lexer.headerName();
        if (operand != null) {
            Kind kind = keyword.text().endsWith("_next") ? Kind.NEXT_NAME : Kind.NAME;
            sites.add(new Site(kind, operand.start(), operand.end(), keyword, operand));
        }
        return operand != null;
    }

    /**
     * Compilers differ in where a comment starts, as in a raw string or after {@code #warning}, and some have
     * {@code #embed}. So this looks at every word that could name a directive, whatever came before its line.
     */
    private void findUnseen() {
        String all = new String(text.chars, 0, text.length);
        int firstComment = firstCommentAfterHash(all);
        for (String word : READERS) {
            for (int at = all.indexOf(word); at >= 0; at = all.indexOf(word, at + 1)) {
                int before = blanksBefore(all, at);
                int hash = hashBefore(all, before);
                boolean possible = hash >= 0
                        ? canStartLine(all, blanksBefore(all, hash))
                        : at > firstComment && all.startsWith("*/", before - 2);
                if (possible && !includes.contains(text.offset(at))) {
                    sites.add(new Site(Kind.UNSEEN, text.offset(at), text.offset(at) + 1, null, null));
                }
            }
        }
    }

    private static int firstCommentAfterHash(String all) {
        int at = all.indexOf("/*");
        while (at >= 0 && hashBefore(all, blanksBefore(all, at)) < 0) {
            at = all.indexOf("/*", at + 1);
        }
        return at < 0 ? all.length() : at;
    }

    private static int hashBefore(String all, int end) {
        return all.startsWith("#", end - 1) ? end - 1 : all.startsWith("%:", end - 2) ? end - 2 : -1;
    }

    private static boolean canStartLine(String all, int end) {
        return end == 0 || all.charAt(end - 1) < ' ' || all.startsWith("*/", end - 2);
    }

    private static int blanksBefore(String all, int end) {
        int at = end;
        while (at > 0 && isBlank(all.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    private static boolean isBlank(char c) {
        return c > '~' || (c <= ' ' && c != '\n' && c != '\r');
    }
}
