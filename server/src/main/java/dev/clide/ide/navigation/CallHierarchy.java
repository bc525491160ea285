package dev.clide.ide.navigation;

import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who calls a function, and whom it calls. OpenCL C has no function pointers, so every use of one's name is a call. */
public final class CallHierarchy {
    /** @param sites in the caller's text */
    public record Calls(CallHierarchyFunction other, Set<Span> sites) {}

    /** One macro call may define several functions. */
    private record FunctionKey(String name, Span span) {}

    private CallHierarchy() {}

    public static List<CallHierarchyFunction> at(TranslationUnit unit, SourceFile file, int offset) {
        NameAtCursor subject = NameAtCursor.at(unit, file, offset);
        List<CallHierarchyFunction> functions = new ArrayList<>();
        for (Symbol symbol : subject == null ? List.<Symbol>of() : subject.symbols()) {
            if (symbol.kind() == Symbol.Kind.FUNCTION) {
                functions.add(CallHierarchyFunction.of(symbol, unit));
            }
        }
        return functions;
    }

    /** @param place that of the function's name, as {@link CallHierarchyFunction#nameSpan} gave it */
    public static List<Calls> incoming(TranslationUnit unit, String name, Span place, WorkspaceSearch search) {
        Map<FunctionKey, Calls> callers = new LinkedHashMap<>();
        OccurrenceFinder.everywhere(unit, name).forEach((referent, mentions) -> {
            for (Occurrence own : mentions) {
                if (own.declares() && own.site().equals(place) && callers.isEmpty()) {
                    for (Occurrence use : ReferenceFinder.occurrences(new ReferenceFinder(
                                    new NameAtCursor(unit, name, own.span(), List.of(referent), mentions), search)
                            .groups())) {
                        if (use.within() != null) {
                            add(use.within(), use.site(), callers);
                        }
                    }
                }
            }
        });
        return List.copyOf(callers.values());
    }

    public static List<Calls> outgoing(TranslationUnit unit, String name, Span place) {
        Map<FunctionKey, Calls> callees = new LinkedHashMap<>();
        for (TopLevelDeclaration declaration :
                unit.analysis().declarationsIn(place.file().path())) {
            Symbol function = declaration.function();
            if (function == null
                    || !function.name().equals(name)
                    || !declaration.span().contains(place)) {
                continue;
            }
            for (int at = function.token() + 1; at < declaration.tokens().size(); at++) {
                Symbol symbol = declaration.symbolAt(at);
                if (symbol != null && symbol.kind() == Symbol.Kind.FUNCTION) {
                    Span site = declaration.tokens().get(at).location();
                    add(CallHierarchyFunction.of(symbol, unit), site, callees);
                }
            }
        }
        return List.copyOf(callees.values());
    }

    private static void add(CallHierarchyFunction other, Span site, Map<FunctionKey, Calls> calls) {
        FunctionKey key = new FunctionKey(other.name(), other.nameSpan());
        calls.computeIfAbsent(key, first -> new Calls(other, new LinkedHashSet<>()))
                .sites()
                .add(site);
    }
}
