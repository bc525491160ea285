package dev.clide.ide.navigation;

import dev.clide.ide.session.Search;
import dev.clide.ide.session.Unit;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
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
    public record Calls(Callable other, Set<Span> sites) {}

    /** One macro call may define several functions. */
    private record Place(String name, Span span) {}

    private CallHierarchy() {}

    public static List<Callable> at(Unit unit, SourceFile file, int offset) {
        Subject subject = Subject.at(unit, file, offset);
        List<Callable> functions = new ArrayList<>();
        for (Symbol symbol : subject == null ? List.<Symbol>of() : subject.symbols()) {
            if (symbol.kind() == Symbol.Kind.FUNCTION) {
                functions.add(Callable.of(symbol, unit));
            }
        }
        return functions;
    }

    /** @param place that of the function's name, as {@link Callable#nameSpan} gave it */
    public static List<Calls> incoming(Unit unit, String name, Span place, Search search) {
        Map<Place, Calls> callers = new LinkedHashMap<>();
        Mentions.everywhere(unit, name).forEach((entity, mentions) -> {
            for (Mention own : mentions) {
                if (own.declares() && own.site().equals(place) && callers.isEmpty()) {
                    for (Mention use : References.mentions(References.groups(
                            new Subject(unit, name, own.span(), List.of(entity), mentions), search))) {
                        if (use.within() != null) {
                            add(use.within(), use.site(), callers);
                        }
                    }
                }
            }
        });
        return List.copyOf(callers.values());
    }

    public static List<Calls> outgoing(Unit unit, String name, Span place) {
        Map<Place, Calls> callees = new LinkedHashMap<>();
        for (TopLevel declaration : unit.analysis().declarationsIn(place.file().path())) {
            Symbol function = declaration.function();
            if (function == null
                    || !function.name().equals(name)
                    || !declaration.span().contains(place)) {
                continue;
            }
            for (int at = function.token() + 1; at < declaration.tokens().size(); at++) {
                Symbol symbol = declaration.symbolAt(at);
                if (symbol != null && symbol.kind() == Symbol.Kind.FUNCTION) {
                    add(Callable.of(symbol, unit), declaration.tokens().get(at).location(), callees);
                }
            }
        }
        return List.copyOf(callees.values());
    }

    private static void add(Callable other, Span site, Map<Place, Calls> calls) {
        calls.computeIfAbsent(
                        new Place(other.name(), other.nameSpan()), first -> new Calls(other, new LinkedHashSet<>()))
                .sites()
                .add(site);
    }
}
