package dev.clide.ide.navigation;

import dev.clide.ide.navigation.Occurrence.Role;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.language.preprocess.Include;
import dev.clide.language.preprocess.Macro;
import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import dev.clide.project.Define;
import dev.clide.project.Project;
import dev.clide.project.ProjectMacros;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a name, its type or an included file is defined. */
public final class DefinitionFinder {
    private DefinitionFinder() {}

    /** From a function's definition it leads back to the prototype. */
    public static List<Span> definition(TranslationUnit unit, SourceFile file, int offset) {
        return find(unit, file, offset, Role.DEFINITION);
    }

    public static List<Span> declaration(TranslationUnit unit, SourceFile file, int offset) {
        return find(unit, file, offset, Role.DECLARATION);
    }

    private static List<Span> find(TranslationUnit unit, SourceFile file, int offset, Role wanted) {
        for (Include include : includes(unit, file)) {
            if (include.target() != null && include.span().touches(file, offset)) {
                return List.of(include.target().span(0, 0));
            }
        }
        NameAtCursor subject = NameAtCursor.at(unit, file, offset);
        if (subject == null) {
            return List.of();
        }
        Set<Span> places = new LinkedHashSet<>();
        for (Symbol symbol : subject.symbols()) {
            places.add(locate(symbol, subject, wanted));
        }
        if (subject.referents().contains(new Referent.MacroName())) {
            places.addAll(macroDefinitions(subject));
        } else if (subject.referents().get(0) instanceof Referent.MacroParameter) {
            places.add(subject.nearby().get(0).span());
        }
        return List.copyOf(places);
    }

    private static Span locate(Symbol symbol, NameAtCursor subject, Role wanted) {
        Analysis analysis = subject.unit().analysis();
        Span first = analysis.location(symbol);
        Span defined = definitionOf(symbol, analysis);
        Span best = wanted == Role.DEFINITION ? defined : first;
        return best.equals(subject.word()) ? (wanted == Role.DEFINITION ? first : defined) : best;
    }

    private static Span definitionOf(Symbol symbol, Analysis analysis) {
        for (TopLevelDeclaration declaration :
                symbol.isFileScope() ? analysis.declarations() : List.<TopLevelDeclaration>of()) {
            for (Symbol declared : declaration.symbols()) {
                if (declared.canonical().equals(symbol.canonical())
                        && OccurrenceClassifier.of(declared, declared.token(), declaration, analysis)
                                == Role.DEFINITION) {
                    return analysis.location(declared);
                }
            }
        }
        return analysis.location(symbol);
    }

    /** The one in force at the cursor, else all of that name. */
    private static List<Span> macroDefinitions(NameAtCursor subject) {
        PreprocessedUnit preprocessed = subject.unit().preprocessed();
        Span word = subject.word();
        Macro inForce = preprocessed.macroAt(subject.name(), word.file(), word.start());
        List<Span> all = new ArrayList<>();
        for (Macro macro : preprocessed.definitions()) {
            if (macro.name().equals(subject.name()) && macro.nameSpan() != null) {
                all.add(macro.nameSpan());
            }
        }
        if (all.contains(word)) {
            return List.of(word);
        }
        TranslationUnit unit = subject.unit();
        Define given = unit.settings().defines().stream()
                .filter(define -> define.identifier().equals(subject.name()))
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (given != null
                && (inForce == null
                        || inForce.nameSpan() == null
                        || !inForce.nameSpan().file().path().isAbsolute())) {
            return ProjectMacros.placesOf(given, Project.of(unit.source().path(), unit.files()));
        }
        return inForce != null && inForce.nameSpan() != null ? List.of(inForce.nameSpan()) : all;
    }

    /** The nearest named type behind pointers and arrays; for a function, that of its result. */
    public static List<Span> typeDefinition(TranslationUnit unit, SourceFile file, int offset) {
        NameAtCursor subject = NameAtCursor.at(unit, file, offset);
        Set<Span> places = new LinkedHashSet<>();
        for (Symbol symbol : subject == null ? List.<Symbol>of() : subject.symbols()) {
            for (Type type = symbol.type(); type != null; type = inner(type)) {
                Symbol named =
                        type instanceof Type.Qualified ? null : unit.analysis().symbolOf(type);
                if (named != null
                        && !(symbol.kind() == Symbol.Kind.TYPEDEF
                                && named.canonical().equals(symbol))) {
                    places.add(definitionOf(named, unit.analysis()));
                    break;
                }
            }
        }
        return List.copyOf(places);
    }

    private static @Nullable Type inner(Type type) {
        if (type instanceof Type.Qualified qualified) {
            return qualified.base();
        } else if (type instanceof Type.Alias alias) {
            return alias.target();
        } else if (type instanceof Type.Pointer pointer) {
            return pointer.pointee();
        } else if (type instanceof Type.Array array) {
            return array.element();
        } else if (type instanceof Type.Pipe pipe) {
            return pipe.element();
        }
        return type instanceof Type.Function function ? function.result() : null;
    }

    /** A file's {@code #include} lines that found their target, each once. */
    public static List<Include> includes(TranslationUnit unit, SourceFile file) {
        Set<Span> seen = new LinkedHashSet<>();
        return unit.preprocessed().includes().stream()
                .filter(each -> each.target() != null && each.span().file().isSameFile(file) && seen.add(each.span()))
                .toList();
    }
}
