package dev.clide.ide.completion;

import dev.clide.ide.completion.Suggestion.Kind;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.ResolvedName;
import dev.clide.ide.describe.KeywordDescriptions;
import dev.clide.ide.describe.NameDescriber;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.BuiltinAttribute;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.syntax.terminal.Keywords;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Offers keywords, and the names that only follow one: tags, labels and attributes. */
final class KeywordCompleter {
    private static final List<String> USUAL_TYPES = List.of("int", "float", "const", "unsigned");
    private static final List<String> USUAL_STATEMENTS = List.of("if", "for", "return");
    private static final List<String> RARE =
            List.of("signed", "goto", "extern", "private", "generic", "union", "vec_step", "pipe", "do");
    private static final int RARE_SCORE = 12;
    private static final int USUAL_SCORE = 39;

    private final Cursor cursor;
    private final SuggestionRanker ranking;
    private final Target target;
    private final Set<String> used;

    KeywordCompleter(Cursor cursor, SuggestionRanker ranking) {
        this.cursor = cursor;
        this.ranking = ranking;
        target = cursor.analysis().target();
        used = cursor.cursorTokens().words();
    }

    void offer(CompletionSite site) {
        switch (site) {
            case TOP_LEVEL -> {
                offerKeyword("kernel", USUAL_SCORE + 8);
                offerKeywords(Keywords.STORAGE);
                offerSpecifiers();
            }
            case STATEMENT -> {
                offerKeywords(Keywords.STATEMENTS);
                offerKeywords(List.of("typedef"));
                offerSpecifiers();
            }
            case TYPE -> {
                offerKeywords(cursor.inBody() ? List.of() : Keywords.STORAGE);
                offerKeywords(cursor.inBody() ? List.of() : Keywords.ACCESS);
                offerKeywords(cursor.inBody() ? List.of() : List.of("pipe"));
                offerSpecifiers();
            }
            case NEW_NAME -> offerQualifiersAfterType();
            case LOOP_START -> offerSpecifiers();
            case EXPRESSION_OR_TYPE -> {
                offerKeywords(Keywords.OPERATORS);
                offerSpecifiers();
            }
            case EXPRESSION -> offerKeywords(Keywords.OPERATORS);
            case CONDITION -> {}
            case TAG -> offerTags();
            case LABEL -> offerLabels();
            case ATTRIBUTE -> offerAttributes();
        }
    }

    private void offerSpecifiers() {
        offerKeywords(Keywords.TYPES);
        offerKeywords(List.of("const", "volatile"));
        offerKeywords(Keywords.ADDRESS_SPACES);
        offerKeywords(Keywords.TAGS);
        ranking.offer(Suggestion.templated("__attribute__", Kind.KEYWORD, "__attribute__(($1))"), BaseScore.RARE);
    }

    /** A list that opens over a name in the making only gets in the way, so a keyword has to be clearly meant. */
    private void offerQualifiersAfterType() {
        String last = cursor.previous();
        if (last.equals("unsigned") || last.equals("signed")) {
            offerKeywords(List.of("int", "char", "short", "long"));
        }
        for (String word : last.equals("*") || last.equals("const") ? List.of("restrict", "const") : List.of("const")) {
            if (ranking.prefix().length() >= 3 && word.startsWith(ranking.prefix())) {
                offerKeyword(word, BaseScore.KEYWORD);
            }
        }
    }

    private void offerKeywords(List<String> words) {
        for (String word : words) {
            boolean usual = USUAL_TYPES.contains(word) || USUAL_STATEMENTS.contains(word);
            int baseScore = BaseScore.KEYWORD + (Keywords.TYPES.contains(word) ? 4 : 0);
            offerKeyword(word, usual ? USUAL_SCORE : RARE.contains(word) ? RARE_SCORE : baseScore);
        }
    }

    private void offerKeyword(String word, int baseScore) {
        boolean twoSpellings =
                word.equals("kernel") || Keywords.ADDRESS_SPACES.contains(word) || Keywords.ACCESS.contains(word);
        for (String spelling : twoSpellings ? List.of(word, "__".concat(word)) : List.of(word)) {
            if (ranking.accepts(spelling) && isAvailable(word)) {
                ranking.offer(
                        spelling,
                        baseScore + (used.contains(spelling) ? BaseScore.USED_NEARBY : 0),
                        () -> Suggestion.described(spelling, Kind.KEYWORD, "", () -> KeywordDescriptions.of(spelling)));
            }
        }
    }

    /** {@code half} can be pointed to on every device. */
    private boolean isAvailable(String word) {
        return switch (word) {
            case "double" ->
                Objects.requireNonNull(cursor.analysis().builtins().type("double2"))
                                .missingRequirement()
                        == null;
            case "generic" -> target.hasFeature("__opencl_c_generic_address_space");
            case "pipe" -> target.hasFeature("__opencl_c_pipes");
            case "read_write" -> target.hasFeature("__opencl_c_read_write_images");
            case "static", "extern" -> target.version() >= 120;
            default -> true;
        };
    }

    private void offerTags() {
        Analysis analysis = cursor.analysis();
        String keyword = cursor.previous();
        for (Symbol symbol :
                analysis.visibleAt(cursor.scope().file().path(), cursor.scope().offset())) {
            String sort = symbol.type() instanceof StructType struct ? struct.isUnion() ? "union" : "struct" : "enum";
            if (symbol.kind() == Symbol.Kind.TAG && sort.equals(keyword) && ranking.accepts(symbol.name())) {
                ResolvedName tag = new ResolvedName.Declared(symbol);
                ranking.offer(
                        Suggestion.described(symbol.name(), Kind.TYPE, sort, () -> NameDescriber.of(analysis, tag)), 0);
            }
        }
    }

    private void offerLabels() {
        TopLevelDeclaration function = cursor.function();
        for (int i = 0; function != null && i + 1 < function.tokens().size(); i++) {
            Symbol symbol = function.tokens().get(i + 1).is(":") ? function.symbolAt(i) : null;
            if (symbol != null && symbol.kind() == Symbol.Kind.LABEL) {
                ranking.offer(Suggestion.word(symbol.name(), Kind.LABEL), 0);
            }
        }
    }

    private void offerAttributes() {
        Builtins builtins = cursor.analysis().builtins();
        for (String name : builtins.attributeNames()) {
            BuiltinAttribute attribute = builtins.attribute(name);
            if (attribute != null) {
                List<String> parameters = attribute.parameters();
                boolean bare = parameters.isEmpty() || cursor.cursorTokens().nextCharacter() == '(';
                String shown = parameters.isEmpty() ? "" : "(" + String.join(", ", parameters) + ")";
                String template = bare ? "" : Suggestion.callTemplate(name, parameters);
                ranking.offer(
                        new Suggestion(name, Kind.ATTRIBUTE, shown, "", template, () -> NameDescriber.of(attribute)),
                        0);
            }
        }
    }
}
