package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.Token;
import dev.clide.project.BuildSettings;
import dev.clide.project.IncludeScope;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A translation unit after preprocessing; immutable. Spans in the preamble may name an older version of the main file,
 * whose text is the same up to there. Lists of facts cover every file that was read, in reading order.
 */
public final class PreprocessedUnit {
    private final SourceFile main;
    private final Preamble preamble;
    private final List<Token> tokens;
    private final PreprocessingRecord before;
    private final PreprocessingRecord rest;
    private final boolean missingInclude;

    PreprocessedUnit(PreprocessorState unit, Preamble preamble, List<Token> tokens) {
        this.preamble = preamble;
        this.tokens = tokens;
        main = unit.main;
        before = preamble.facts();
        rest = unit.facts;
        missingInclude = unit.missingInclude;
    }

    Preamble preamble() {
        return preamble;
    }

    public SourceFile main() {
        return main;
    }

    /** The tokens up to the last {@code #include} before the first function: the same list while they are unchanged. */
    public List<Token> preambleTokens() {
        return preamble.tokens();
    }

    /** The tokens after the preamble, those of later includes among them. */
    public List<Token> tokens() {
        return tokens;
    }

    public List<Diagnostic> diagnostics() {
        return concat(before.diagnostics, rest.diagnostics);
    }

    /** Whether some source could not be read, so that an unknown name may well be declared there. */
    public boolean missingInclude() {
        return missingInclude;
    }

    public List<Include> includes() {
        return concat(before.includes, rest.includes);
    }

    public List<ComputedCondition> computedConditions() {
        return concat(before.computedConditions, rest.computedConditions);
    }

    /** The includes that first led to a file, outermost first. It is empty for the main file and for preludes. */
    public List<Include> includeChainTo(SourceFile file) {
        List<Include> chain = new ArrayList<>();
        for (Include include : file.isSameFile(main) ? List.<Include>of() : includes()) {
            if (include.target() != null && include.target().isSameFile(file)) {
                for (Include link = include; link != null; link = link.parent()) {
                    chain.add(0, link);
                }
                break;
            }
        }
        return chain;
    }

    /** The main file, then each prelude and header. */
    public List<SourceFile> files() {
        Map<Path, SourceFile> files = new LinkedHashMap<>();
        files.put(main.path(), main);
        for (PreprocessingRecord.Lookup lookup : concat(before.lookups, rest.lookups)) {
            if (lookup.found() != null) {
                files.putIfAbsent(lookup.path(), lookup.found());
            }
        }
        return List.copyOf(files.values());
    }

    /** Whether a change to the file at a path, or its creation, could change the result. */
    public boolean dependsOn(Path path) {
        for (PreprocessingRecord.Lookup lookup : concat(before.lookups, rest.lookups)) {
            if (lookup.path().equals(path)) {
                return true;
            }
        }
        return path.equals(main.path());
    }

    /** Whether every header and prelude, found or not, is still as it was. */
    public boolean hasCurrentHeaders(FileView view) {
        IncludeScope scope = new IncludeScope(main.path(), preamble.input().settings());
        for (PreprocessingRecord.Lookup then : concat(before.lookups, rest.lookups)) {
            if (!then.path().equals(main.path()) && !HeaderSearch.isCurrent(then, main, view, scope)) {
                return false;
            }
        }
        return true;
    }

    /** The lines of each branch that was not taken, without the directives around it. */
    public List<Span> inactiveRegions() {
        return concat(before.inactiveRegions, rest.inactiveRegions);
    }

    /** The macros that a {@code #define} in active code made. */
    public List<Macro> definitions() {
        Set<Macro> macros = new LinkedHashSet<>();
        for (PreprocessingRecord.MacroChange step : macroChanges()) {
            if (step.macro() != null && step.macro().origin() == Macro.Origin.USER) {
                macros.add(step.macro());
            }
        }
        return List.copyOf(macros);
    }

    /** The uses of macros that were typed in a file outside macros' bodies, each once. */
    public List<MacroUse> macroUses(SourceFile file) {
        Map<Integer, MacroUse> uses = new LinkedHashMap<>();
        for (List<MacroUse> part : List.of(before.uses, rest.uses)) {
            for (MacroUse use : part) {
                if (use.name().file().isSameFile(file)) {
                    uses.putIfAbsent(use.name().start(), use);
                }
            }
        }
        return List.copyOf(uses.values());
    }

    /** Each place where a conditional tested a name that was not a macro. */
    public List<UndefinedName> undefinedTests() {
        return concat(before.undefinedNames, rest.undefinedNames);
    }

    /** The names in {@link #undefinedTests}. */
    public Set<String> testedWhileUndefined() {
        Set<String> names = new LinkedHashSet<>();
        for (UndefinedName test : undefinedTests()) {
            names.add(test.name());
        }
        return names;
    }

    /** The macros in force at a place, the first time that its file is read. */
    public MacrosInForce macrosInForce(SourceFile file, int offset) {
        if (!isAfterPreamble(file, offset)) {
            return new MacrosInForce(tableAt(file, offset), List.of());
        }
        int end = 0;
        while (end < rest.macroChanges.size() && rest.macroChanges.get(end).offset() <= offset) {
            end++;
        }
        return new MacrosInForce(preamble.macros(), rest.macroChanges.subList(0, end));
    }

    public boolean isAfterPreamble(SourceFile file, int offset) {
        return file.isSameFile(main)
                && offset >= preamble.checkpoint().position().offset();
    }

    public @Nullable Macro macroAt(String name, SourceFile file, int offset) {
        List<PreprocessingRecord.MacroChange> steps = macroChangesTo(file, offset);
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (steps.get(i).name().equals(name)) {
                return steps.get(i).macro();
            }
        }
        return null;
    }

    /** What a call expands to, on one line, or null if the use is no call or is past the limits. */
    public @Nullable String expansionOf(MacroUse use) {
        Span call = use.call();
        return call == null ? null : expansionOf(call, call);
    }

    /** What any text would expand to at a place, on one line, or null if that is past the limits. */
    public @Nullable String expansionOf(Span text, Span place) {
        SourceFile file = place.file();
        PreprocessorState unit =
                new PreprocessorState(main, tableAt(file, place.start()), new FileView(), BuildSettings.NONE);
        DirectiveReader reader = new DirectiveReader(
                unit, file, new DirectiveReader.Position(file.text().length(), null, 0, null), null, 0);
        try {
            return TokenPrinter.oneLine(reader.expand(
                    Lexer.tokens(text.file(), text.start(), text.end()).toArray(new Token[0]), 0));
        } catch (PreprocessorLimitException tooLarge) {
            return null;
        }
    }

    /** The whole unit as source text, with a {@code #line} wherever the file changes. */
    public String print() {
        return TokenPrinter.source(concat(preambleTokens(), tokens));
    }

    private Map<String, Macro> tableAt(SourceFile file, int offset) {
        return MacroTable.after(macroChangesTo(file, offset));
    }

    private List<PreprocessingRecord.MacroChange> macroChangesTo(SourceFile file, int offset) {
        List<PreprocessingRecord.MacroChange> steps = macroChanges();
        int end = -1;
        int reached = 0;
        for (int i = 0; i < steps.size(); i++) {
            PreprocessingRecord.MacroChange step = steps.get(i);
            if (step.file() != null && step.file().isSameFile(file)) {
                if (step.offset() > offset || step.offset() < reached) {
                    break;
                }
                reached = step.offset();
                end = i + 1;
            }
        }
        return end < 0 ? steps : steps.subList(0, end);
    }

    private List<PreprocessingRecord.MacroChange> macroChanges() {
        return concat(before.macroChanges, rest.macroChanges);
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return Collections.unmodifiableList(first.isEmpty() ? second : first);
        }
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return Collections.unmodifiableList(both);
    }
}
