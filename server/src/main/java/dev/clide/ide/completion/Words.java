package dev.clide.ide.completion;

import dev.clide.ide.completion.Suggestion.Kind;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.Meaning;
import dev.clide.ide.describe.Descriptions;
import dev.clide.ide.describe.Glossary;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.builtin.BuiltinAttribute;
import dev.clide.semantics.builtin.Builtins;
import dev.clide.semantics.builtin.Target;
import dev.clide.semantics.type.StructType;
import dev.clide.syntax.Keywords;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Offers keywords, and the names that only follow one: tags, labels and attributes. */
final class Words {
    private static final List<String> USUAL_TYPES = List.of("int", "float", "const", "unsigned");
    private static final List<String> USUAL_STATEMENTS = List.of("if", "for", "return");
    private static final List<String> RARE =
            List.of("signed", "goto", "extern", "private", "generic", "union", "vec_step", "pipe", "do");
    private static final int RARE_STANDING = 12;
    private static final int USUAL_STANDING = 39;

    private final Cursor cursor;
    private final Ranking ranking;
    private final Target target;
    private final Set<String> used;

    Words(Cursor cursor, Ranking ranking) {
        this.cursor = cursor;
        this.ranking = ranking;
        target = cursor.scope().analysis().target();
        used = cursor.nearby().words();
    }

    void offer(Site site) {
        switch (site) {
            case TOP_LEVEL -> {
                keyword("kernel", USUAL_STANDING + 8);
                keywords(Keywords.STORAGE);
                specifiers();
            }
            case STATEMENT -> {
                keywords(Keywords.STATEMENTS);
                keywords(List.of("typedef"));
                specifiers();
            }
            case TYPE -> {
                keywords(cursor.inBody() ? List.of() : Keywords.STORAGE);
                keywords(cursor.inBody() ? List.of() : Keywords.ACCESS);
                keywords(cursor.inBody() ? List.of() : List.of("pipe"));
                specifiers();
            }
            case NEW_NAME -> qualifiersAfterType();
            case LOOP_START -> specifiers();
            case EXPRESSION_OR_TYPE -> {
                keywords(Keywords.OPERATORS);
                specifiers();
            }
            case EXPRESSION -> keywords(Keywords.OPERATORS);
            case CONDITION -> {}
            case TAG -> tags();
            case LABEL -> labels();
            case ATTRIBUTE -> attributes();
        }
    }

    private void specifiers() {
        keywords(Keywords.TYPES);
        keywords(List.of("const", "volatile"));
        keywords(Keywords.ADDRESS_SPACES);
        keywords(Keywords.TAGS);
        ranking.offer(
                new Suggestion("__attribute__", Kind.KEYWORD, "", "", "__attribute__(($1))", () -> null),
                Standing.RARE);
    }

    /** A list that opens over a name in the making only gets in the way, so a keyword has to be clearly meant. */
    private void qualifiersAfterType() {
        String last = cursor.brackets().text(cursor.tokens().size() - 1);
        if (last.equals("unsigned") || last.equals("signed")) {
            keywords(List.of("int", "char", "short", "long"));
        }
        for (String word : last.equals("*") || last.equals("const") ? List.of("restrict", "const") : List.of("const")) {
            if (ranking.typed().length() >= 3 && word.startsWith(ranking.typed())) {
                keyword(word, Standing.KEYWORD);
            }
        }
    }

    private void keywords(List<String> words) {
        for (String word : words) {
            boolean usual = USUAL_TYPES.contains(word) || USUAL_STATEMENTS.contains(word);
            int standing = Standing.KEYWORD + (Keywords.TYPES.contains(word) ? 4 : 0);
            keyword(word, usual ? USUAL_STANDING : RARE.contains(word) ? RARE_STANDING : standing);
        }
    }

    private void keyword(String word, int standing) {
        boolean twoSpellings =
                word.equals("kernel") || Keywords.ADDRESS_SPACES.contains(word) || Keywords.ACCESS.contains(word);
        for (String spelling : twoSpellings ? List.of(word, "__".concat(word)) : List.of(word)) {
            if (ranking.wants(spelling) && exists(word)) {
                ranking.offer(
                        spelling,
                        standing + (used.contains(spelling) ? Standing.USED_NEARBY : 0),
                        () -> new Suggestion(spelling, Kind.KEYWORD, "", "", "", () -> Glossary.of(spelling)));
            }
        }
    }

    /** {@code half} can be pointed to on every device. */
    private boolean exists(String word) {
        return switch (word) {
            case "double" ->
                Objects.requireNonNull(cursor.scope().analysis().builtins().type("double2"))
                                .missing()
                        == null;
            case "generic" -> target.hasFeature("__opencl_c_generic_address_space");
            case "pipe" -> target.hasFeature("__opencl_c_pipes");
            case "read_write" -> target.hasFeature("__opencl_c_read_write_images");
            case "static", "extern" -> target.version() >= 120;
            default -> true;
        };
    }

    private void tags() {
        Analysis analysis = cursor.scope().analysis();
        String keyword = cursor.brackets().text(cursor.tokens().size() - 1);
        for (Symbol symbol :
                analysis.visibleAt(cursor.scope().file().path(), cursor.scope().offset())) {
            String sort = symbol.type() instanceof StructType struct ? struct.isUnion() ? "union" : "struct" : "enum";
            if (symbol.kind() == Symbol.Kind.TAG && sort.equals(keyword) && ranking.wants(symbol.name())) {
                Meaning tag = new Meaning.Declared(symbol);
                ranking.offer(
                        new Suggestion(symbol.name(), Kind.TYPE, "", sort, "", () -> Descriptions.of(analysis, tag)),
                        0);
            }
        }
    }

    private void labels() {
        TopLevel function = cursor.function();
        for (int i = 0; function != null && i + 1 < function.tokens().size(); i++) {
            Symbol symbol = function.tokens().get(i + 1).is(":") ? function.symbolAt(i) : null;
            if (symbol != null && symbol.kind() == Symbol.Kind.LABEL) {
                ranking.offer(Suggestion.word(symbol.name(), Kind.LABEL), 0);
            }
        }
    }

    private void attributes() {
        Builtins builtins = cursor.scope().analysis().builtins();
        for (String name : builtins.attributeNames()) {
            BuiltinAttribute attribute = builtins.attribute(name);
            if (attribute != null) {
                List<String> parameters = attribute.parameters();
                boolean bare = parameters.isEmpty() || cursor.nearby().following() == '(';
                ranking.offer(
                        new Suggestion(
                                name,
                                Kind.ATTRIBUTE,
                                parameters.isEmpty() ? "" : "(" + String.join(", ", parameters) + ")",
                                "",
                                bare ? "" : Suggestion.call(name, parameters),
                                () -> Descriptions.of(attribute)),
                        0);
            }
        }
    }
}
