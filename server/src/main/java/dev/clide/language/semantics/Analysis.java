package dev.clide.language.semantics;

import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.preprocess.Preprocessor;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Dialect;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.project.BuildSettings;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One version of a translation unit, understood. Immutable and thread-safe. Deeply nested code needs a large stack.
 */
public final class Analysis {
    private final BuildSettings settings;
    private final Target target;
    private final PreprocessedUnit preprocessed;
    private final DeclarationList declarationList;
    private final List<TopLevelDeclaration> mainDeclarations = new ArrayList<>();
    private volatile @Nullable List<Diagnostic> diagnostics;
    private volatile @Nullable List<Diagnostic> allDiagnostics;

    private Analysis(
            SourceFile main, BuildSettings settings, Target target, FileView view, @Nullable Analysis previous) {
        this.settings = settings;
        this.target = target;
        Dialect dialect = new Dialect(target, settings);
        Preprocessor.Input input = Preprocessor.Input.of(dialect.builtins.predefinedMacros(), settings);
        preprocessed = Preprocessor.run(main, input, view, previous == null ? null : previous.preprocessed);
        declarationList =
                new DeclarationList(preprocessed, dialect, previous == null ? null : previous.declarationList);
        for (TopLevelDeclaration declaration : declarationList.declarations) {
            if (declaration.isIn(main.path())) {
                mainDeclarations.add(declaration);
            }
        }
    }

    /** {@code previous} only saves work. It may be of any file: what the two have in common at their start is shared. */
    public static Analysis of(
            SourceFile main, BuildSettings settings, Target target, FileView view, @Nullable Analysis previous) {
        return new Analysis(main, settings, target, view, previous);
    }

    public SourceFile main() {
        return preprocessed.main();
    }

    public BuildSettings settings() {
        return settings;
    }

    public Target target() {
        return target;
    }

    public Builtins builtins() {
        return declarationList.dialect.builtins;
    }

    public PreprocessedUnit preprocessed() {
        return preprocessed;
    }

    /** All but those in the bodies of functions in other files. */
    public List<Diagnostic> diagnostics() {
        List<Diagnostic> known = diagnostics;
        if (known == null) {
            known = new DiagnosticCollector(this, declarationList).collect(mainDeclarations);
            diagnostics = known;
        }
        return known;
    }

    public List<Diagnostic> allDiagnostics() {
        List<Diagnostic> known = allDiagnostics;
        if (known == null) {
            known = mainDeclarations.size() == declarations().size()
                    ? diagnostics()
                    : new DiagnosticCollector(this, declarationList).collect(declarations());
            allDiagnostics = known;
        }
        return known;
    }

    /**
     * {@link #allDiagnostics} for an analysis that is held long. Bodies that nothing has asked for so far are checked and
     * let go, since a kernel calls little of its headers. Whatever asks for one later has it checked again.
     */
    public List<Diagnostic> allDiagnosticsKeepingLittle() {
        diagnostics();
        declarations().forEach(TopLevelDeclaration::summariseBody);
        return allDiagnostics();
    }

    /** Like {@link #diagnostics}, with the bodies in one header in place of the main file's. */
    public List<Diagnostic> diagnosticsIn(Path header) {
        return new DiagnosticCollector(this, declarationList).collect(declarationsIn(header));
    }

    /** In the order the compiler reads them. */
    public List<TopLevelDeclaration> declarations() {
        return declarationList.declarations;
    }

    public List<TopLevelDeclaration> mainDeclarations() {
        return Collections.unmodifiableList(mainDeclarations);
    }

    public List<TopLevelDeclaration> declarationsIn(Path file) {
        if (file.equals(main().path())) {
            return mainDeclarations();
        }
        List<TopLevelDeclaration> found = new ArrayList<>();
        for (TopLevelDeclaration declaration : declarations()) {
            if (declaration.isIn(file)) {
                found.add(declaration);
            }
        }
        return found;
    }

    /** The definitions of kernels, in any file. */
    public List<TopLevelDeclaration> kernels() {
        List<TopLevelDeclaration> kernels = new ArrayList<>();
        for (TopLevelDeclaration declaration : declarations()) {
            Symbol function = declaration.function();
            if (function != null && function.kernel) {
                kernels.add(declaration);
            }
        }
        return kernels;
    }

    public @Nullable TopLevelDeclaration declarationAt(Path file, int offset) {
        for (TopLevelDeclaration declaration : declarationsIn(file)) {
            Span span = declaration.span();
            if (span.start() <= offset
                    && offset <= span.end()
                    && span.file().path().equals(file)) {
                return declaration;
            }
        }
        return null;
    }

    /** The parameters and block-scope names that are visible at a place, innermost first. */
    public List<Symbol> localsAt(Path file, int offset) {
        TopLevelDeclaration declaration = lastStartingBefore(file, offset);
        int token = declaration == null ? -1 : declaration.tokenBefore(file, offset);
        if (declaration == null || token < 0) {
            return List.of();
        }
        int last = declaration.tokens().size() - 1;
        boolean unclosed =
                declaration.chunk.hasBody() && !declaration.tokens().get(last).is("}");
        return token < last ? declaration.localsAfter(token) : unclosed ? declaration.localsAfter(last - 1) : List.of();
    }

    /** {@link #localsAt}, and then the names at file scope that are declared by then and not hidden. */
    public List<Symbol> visibleAt(Path file, int offset) {
        List<Symbol> visible = new ArrayList<>(localsAt(file, offset));
        Set<String> hidden = new HashSet<>();
        for (Symbol local : visible) {
            hidden.add(local.name());
        }
        for (Symbol symbol : declarationList.scope.visibleFrom(ordinalAt(file, offset))) {
            if (symbol.kind() == Symbol.Kind.TAG || !hidden.contains(symbol.name())) {
                visible.add(symbol);
            }
        }
        return visible;
    }

    private int ordinalAt(Path file, int offset) {
        for (TopLevelDeclaration declaration : declarationsIn(file)) {
            if (declaration.span().start() >= offset) {
                return declaration.ordinal() - 1;
            }
        }
        return Integer.MAX_VALUE;
    }

    private @Nullable TopLevelDeclaration lastStartingBefore(Path file, int offset) {
        TopLevelDeclaration found = null;
        for (TopLevelDeclaration declaration : declarationsIn(file)) {
            Span span = declaration.span();
            if (span.start() >= offset && span.file().path().equals(file)) {
                break;
            }
            found = declaration;
        }
        return found;
    }

    /** The last declaration of a name at file scope. */
    public @Nullable Symbol global(String name) {
        return declarationList.scope.findName(name, Integer.MAX_VALUE);
    }

    /** Every declaration of a name at file scope, the last first. */
    public List<Symbol> globals(String name) {
        List<Symbol> all = new ArrayList<>();
        for (Symbol one = global(name); one != null; one = one.previous) {
            all.add(one);
        }
        return all;
    }

    /** Where its name stands. */
    public Span location(Symbol symbol) {
        return declarationOf(symbol).tokens().get(symbol.token()).location();
    }

    public TopLevelDeclaration declarationOf(Symbol symbol) {
        return declarations().get(symbol.ordinal);
    }

    /** The declaration that has a function's body. */
    public @Nullable TopLevelDeclaration definitionOf(Symbol function) {
        return declarationList.definitionOf(function);
    }

    /** The declaration of a typedef, struct or enumeration. One in a function is found only in the main file. */
    public @Nullable Symbol symbolOf(Type type) {
        Type wanted = type instanceof Type.Qualified qualified ? qualified.base() : type;
        Symbol found = declarationList.scope.declarationOf(wanted);
        if (found != null
                || !(wanted instanceof Type.Alias || wanted instanceof StructType || wanted instanceof EnumType)) {
            return found;
        }
        for (TopLevelDeclaration declaration : mainDeclarations) {
            for (Symbol symbol : declaration.infoAt(declaration.tokens().size() - 1).symbols) {
                boolean namesType = symbol.kind() == Symbol.Kind.TAG || symbol.kind() == Symbol.Kind.TYPEDEF;
                found = namesType && symbol.type == wanted ? symbol : found;
            }
        }
        return found;
    }

    /** The struct or union that has a field; for one in an anonymous member, the outermost. */
    public @Nullable StructType ownerOf(Symbol field) {
        for (Symbol tag : declarationOf(field).infoAt(field.token()).symbols) {
            if (tag.members().contains(field) && tag.type instanceof StructType struct) {
                return struct;
            }
        }
        return null;
    }

    public @Nullable Symbol member(StructType struct, String name) {
        Symbol tag = symbolOf(struct);
        return tag == null ? null : tag.member(name);
    }
}
