package dev.clide.ide.structure;

import dev.clide.ide.session.Unit;
import dev.clide.ide.structure.Item.Kind;
import dev.clide.preprocess.Macro;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Type;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.syntax.Declaration;
import dev.clide.syntax.Node;
import dev.clide.syntax.Stmt;
import dev.clide.syntax.TypeSpecifier;
import dev.clide.syntax.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file declares, with each struct's and enumeration's members under it. */
public final class Outline {
    private final TopLevel top;

    private Outline(TopLevel top) {
        this.top = top;
    }

    public static List<Item> of(Unit unit, SourceFile file) {
        List<Item> items = new ArrayList<>();
        for (TopLevel top : unit.analysis().declarationsIn(file.path())) {
            items.addAll(new Outline(top).declared(top.head(), true));
        }
        for (Macro macro : unit.analysis().preprocessed().definitions()) {
            Span name = macro.nameSpan();
            if (name != null && macro.span() != null && name.file().isSameFile(file)) {
                String parameters = macro.signature().substring(macro.name().length());
                items.add(new Item(macro.name(), parameters, Kind.MACRO, name, macro.span(), List.of()));
            }
        }
        // A header without a guard may be read twice.
        Set<String> seen = new HashSet<>();
        items.removeIf(item -> !item.nameSpan().file().isSameFile(file)
                || !seen.add(item.name() + item.nameSpan().start()));
        items.sort(Comparator.comparingInt(item -> item.extent().start()));
        return items;
    }

    private List<Item> declared(List<Stmt> statements, boolean outermost) {
        List<Item> items = new ArrayList<>();
        for (Stmt statement : statements) {
            if (statement instanceof Declaration declaration) {
                declared(declaration, outermost ? top.span() : top.span(declaration), items);
            }
        }
        return items;
    }

    private void declared(Declaration declaration, Span extent, List<Item> items) {
        TypeSpecifier type = declaration.specifiers().type();
        List<Item> members = members(type);
        Kind shape = type instanceof TypeSpecifier.Enumeration ? Kind.ENUM : Kind.STRUCT;
        Word tag = type instanceof TypeSpecifier.Struct struct
                ? struct.tag()
                : type instanceof TypeSpecifier.Enumeration enumeration ? enumeration.tag() : null;
        if (members != null && tag != null && type instanceof Node definition) {
            items.add(item(tag, "", shape, top.span(definition), members));
            members = null;
        }
        for (Declaration.Item declared : declaration.items()) {
            Word name = declared.declarator().name();
            Symbol symbol = name == null ? null : top.symbolAt(name.at());
            if (name == null || symbol == null) {
                continue;
            }
            // An unnamed struct's members go under the first name that it is given.
            items.add(
                    members != null && symbol.kind() == Symbol.Kind.TYPEDEF
                            ? item(name, "", shape, extent, members)
                            : item(name, detail(symbol), kind(symbol), extent, members == null ? List.of() : members));
            members = null;
        }
        if (members != null) {
            items.addAll(members);
        }
    }

    /** Null unless it defines a struct, a union or an enumeration. */
    private @Nullable List<Item> members(@Nullable TypeSpecifier type) {
        if (type instanceof TypeSpecifier.Struct struct && struct.members() != null) {
            return declared(struct.members(), false);
        }
        if (type instanceof TypeSpecifier.Enumeration enumeration && enumeration.enumerators() != null) {
            List<Item> items = new ArrayList<>();
            for (TypeSpecifier.Enumerator enumerator : enumeration.enumerators()) {
                Span name = top.span(enumerator.name());
                Span extent = enumerator.value() == null ? name : name.to(top.span(enumerator.value()));
                items.add(item(enumerator.name(), "", Kind.ENUMERATOR, extent, List.of()));
            }
            return items;
        }
        return null;
    }

    private Item item(Word name, String detail, Kind kind, Span extent, List<Item> children) {
        Span place = top.tokens().get(name.at()).location();
        return new Item(name.text(), detail, kind, place, extent.contains(place) ? extent : place, children);
    }

    private static String detail(Symbol symbol) {
        Type type = symbol.kind() == Symbol.Kind.TYPEDEF && symbol.type() instanceof Type.Alias alias
                ? alias.target()
                : symbol.type();
        return (symbol.isKernel() ? "kernel " : "") + type.display();
    }

    private static Kind kind(Symbol symbol) {
        return switch (symbol.kind()) {
            case FUNCTION -> symbol.isKernel() ? Kind.KERNEL : Kind.FUNCTION;
            case TYPEDEF -> Kind.TYPE;
            case FIELD -> Kind.FIELD;
            default -> Kind.VARIABLE;
        };
    }
}
