package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.Token;
import dev.clide.project.BuildSettings;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state that all files of one translation unit share while it is preprocessed. */
final class PreprocessorState {
    static final int MAX_TOKENS = 3_000_000;
    private static final int MAX_DIRECTIVES = 250_000;
    private static final long MAX_WORK = 20_000_000;

    /** A definition that {@code #pragma push_macro} saved, on top of the earlier ones. */
    record PushedMacro(
            String name, @Nullable Macro macro, @Nullable PushedMacro below) {}

    final SourceFile main;
    final MacroTable macros;
    final PreprocessingRecord facts = new PreprocessingRecord();
    final TokenBuffer output;
    final HeaderSearch headers;

    int counter;

    @Nullable
    PushedMacro pushed;

    boolean missingInclude;

    /** Whether the condition being evaluated is a {@link ComputedCondition}. */
    boolean inComputedCondition;

    long work;
    int tokensRead;
    int directives;

    PreprocessorState(SourceFile main, Map<String, Macro> macros, FileView view, BuildSettings settings) {
        this.main = main;
        this.macros = new MacroTable(macros);
        output = new TokenBuffer(Math.min(main.text().length() / 3, MAX_TOKENS));
        headers = new HeaderSearch(main, view, settings, facts);
    }

    void setMacro(String name, @Nullable Macro macro, @Nullable SourceFile file, int offset) {
        macros.set(name, macro);
        facts.macroChanges.add(new PreprocessingRecord.MacroChange(file, offset, name, macro));
    }

    /** Whether a name is a macro. The question is noted for the editor. */
    boolean isDefined(Token name, Span shownAt) {
        Macro macro = recordMention(name);
        if (macro == null) {
            facts.undefinedNames.add(new UndefinedName(name.text(), shownAt));
        }
        return macro != null;
    }

    @Nullable
    Macro recordMention(Token name) {
        Macro macro = macros.get(name.text());
        if (macro != null && !name.has(Token.IN_BODY)) {
            facts.uses.add(new MacroUse(name.spelling(), macro, null));
        }
        return macro;
    }

    void report(Span span, DiagnosticCode code, String message) {
        facts.report(code.at(span, message));
    }

    boolean hasRoomFor(int tokens, long moreWork) {
        return work + moreWork <= MAX_WORK && output.size + tokens <= MAX_TOKENS;
    }

    /** Counts work, roughly in tokens, so that input that grows without bound is refused quickly. */
    void countWork(int amount, Span where) {
        work += amount;
        if (work > MAX_WORK) {
            throw PreprocessorLimitException.tooLarge(
                    where, "20 million tokens handled while expanding macros and including files");
        }
    }

    static PreprocessorLimitException tooManyTokens(Token last) {
        return PreprocessorLimitException.tooLarge(last.location(), "3 million tokens, before and after preprocessing");
    }

    void countDirective(Token hash) {
        if (++directives > MAX_DIRECTIVES) {
            throw PreprocessorLimitException.tooLarge(hash.spelling(), "250,000 directives");
        }
    }
}
