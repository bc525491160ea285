package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.Token;
import dev.clide.project.IncludeScope;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of preprocessing up to the end of the last {@code #include} before the main file's first function. Nothing
 * in it is written again, so every later version of the file that starts with the same text can share it.
 *
 * @param complete false if a limit was met in a prelude, or the program is too large
 */
record Preamble(
        SourceFile main,
        Preprocessor.Input input,
        Checkpoint checkpoint,
        boolean complete,
        List<Token> tokens,
        Map<String, Macro> macros,
        List<HeaderSearch.Visit> history,
        PreprocessingRecord facts) {
    /** The state that the rest of the main file starts from, besides the macros. */
    record Checkpoint(
            DirectiveReader.Position position,
            int tokenCount,
            int historySize,
            int counter,
            PreprocessorState.@Nullable PushedMacro pushed,
            boolean missingInclude,
            long work,
            int tokensRead,
            int directives) {
        static Checkpoint of(PreprocessorState unit, DirectiveReader.Position position) {
            return new Checkpoint(
                    position,
                    unit.output.size,
                    unit.headers.historySize(),
                    unit.counter,
                    unit.pushed,
                    unit.missingInclude,
                    unit.work,
                    unit.tokensRead,
                    unit.directives);
        }

        void restore(PreprocessorState unit) {
            unit.counter = counter;
            unit.pushed = pushed;
            unit.missingInclude = missingInclude;
            unit.work = work;
            unit.tokensRead = tokensRead;
            unit.directives = directives;
        }
    }

    boolean isReusableFor(SourceFile newMain, Preprocessor.Input newInput, FileView view) {
        if (!complete || !main.isSameFile(newMain) || !hasSamePrefix(newMain) || !input.isSameAs(newInput)) {
            return false;
        }
        IncludeScope scope = new IncludeScope(main.path(), input.settings());
        for (PreprocessingRecord.Lookup before : facts.lookups) {
            if (!HeaderSearch.isCurrent(before, newMain, view, scope)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasSamePrefix(SourceFile newMain) {
        int length = checkpoint.position().offset();
        int inProgram = main.programOffset(length);
        // At the end of the text, more text could extend the preamble's last line, or a comment that is open there.
        return length == 0
                || (inProgram < main.program().text().length()
                        && main.text().charAt(length - 1) == '\n'
                        && main.text().regionMatches(0, newMain.text(), 0, length)
                        && inProgram == newMain.programOffset(length)
                        && main.program()
                                .text()
                                .regionMatches(0, newMain.program().text(), 0, inProgram));
    }
}
