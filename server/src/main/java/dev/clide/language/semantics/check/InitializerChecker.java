package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.EXCESS_INITIALIZER;
import static dev.clide.source.DiagnosticCode.INVALID_INITIALIZER;

import dev.clide.language.semantics.symbol.InitializerTargets;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Initializer;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Matches initialisers with the objects that they fill, through designators and braces that were left out. */
final class InitializerChecker {
    /** An array or struct that is being filled, and its next element. */
    private static final class Cursor {
        final Type aggregate;
        final long start;

        /** The size of an array's element. */
        final long stride;

        long next;

        Cursor(Type aggregate, long start) {
            this.aggregate = aggregate.canonical();
            this.start = start;
            Layout element = this.aggregate instanceof Type.Array array ? Layout.inMemory(array.element()) : null;
            stride = element == null ? 0 : element.size();
        }

        /** That of the next element, from the start of the whole. */
        long offset() {
            return start
                    + (aggregate instanceof StructType struct
                            ? struct.fields().get((int) next).offset()
                            : next * stride);
        }

        @Nullable
        Type element() {
            if (aggregate instanceof Type.Array array) {
                return array.length() < 0 || next < array.length() ? array.element() : null;
            }
            List<StructType.Field> fields = ((StructType) aggregate).fields();
            return next < fields.size() ? fields.get((int) next).type() : null;
        }

        void advance() {
            next = aggregate instanceof StructType union && union.isUnion() ? Integer.MAX_VALUE : next + 1;
        }
    }

    /** {@code [a ... b]}, which has so many elements before its last. */
    private record Range(long stride, long before) {}

    private final TypeChecker checker;

    InitializerChecker(TypeChecker checker) {
        this.checker = checker;
    }

    /** Returns the type, with the length that the initialiser gives an array which has none. */
    Type check(Type type, Initializer initializer, String subject) {
        long length = Type.Array.UNKNOWN_LENGTH;
        if (initializer instanceof Initializer.Braces braces) {
            InitializerTargets targets = new InitializerTargets();
            checker.info.setReferent(braces.first(), targets);
            length = checkBraces(type, braces, targets, 0);
        } else if (type.canonical() instanceof Type.Array) {
            Type given = checker.expressions.check((Expr) initializer);
            boolean fits = isString(type, (Expr) initializer)
                    || (((Expr) initializer).withoutParens() instanceof Expr.CompoundLiteral
                            && TypeRules.areCompatible(type, given));
            if (fits && given.canonical() instanceof Type.Array array) {
                length = array.length();
            } else if (!TypeRules.isUnknown(given)) {
                checker.report(INVALID_INITIALIZER, initializer, "an array is initialised by a list in braces");
            }
        } else {
            checker.conversions.requireConvertible(
                    type, (Expr) initializer, checker.expressions.checkRvalue((Expr) initializer), subject);
        }
        return completed(type, length);
    }

    private static Type completed(Type type, long length) {
        return type.canonical() instanceof Type.Array array && array.length() == Type.Array.UNSIZED
                ? new Type.Array(array.element(), length)
                : type;
    }

    private static boolean isString(Type type, Expr value) {
        return value.withoutParens() instanceof Expr.StringLiteral
                && type.canonical() instanceof Type.Array array
                && (array.element().canonical() == Scalar.CHAR
                        || array.element().canonical() == Scalar.UCHAR);
    }

    /** Returns how many elements the list reaches. */
    private long checkBraces(Type type, Initializer.Braces braces, InitializerTargets targets, long offset) {
        List<Initializer.Item> items = braces.items();
        if (type.canonical() instanceof Type.Vector vector && !items.isEmpty() && !hasDesignators(items)) {
            checkVector(
                    braces, vector, items.stream().map(Initializer.Item::value).toList());
            targets.add(braces, type, offset);
        } else if (items.size() == 1 && items.get(0).value() instanceof Expr only && isString(type, only)) {
            long length = checker.expressions.check(only).canonical() instanceof Type.Array string
                    ? string.length()
                    : Type.Array.UNKNOWN_LENGTH;
            targets.add(only, completed(type, length), offset);
            return length;
        } else if (TypeRules.isAggregate(type)
                && !(type.canonical() instanceof StructType struct && struct.definition() == null)) {
            return checkAggregate(new Cursor(type, offset), type, items, targets);
        } else {
            boolean single = !TypeRules.isAggregate(type) && !TypeRules.isUnknown(type);
            if (single && hasDesignators(items)) {
                checker.report(
                        INVALID_INITIALIZER, braces, "a designator needs an array or a struct, not " + type.quoted());
                single = false;
            }
            if (!single) {
                targets.markUnknown();
            } else if (items.isEmpty()) {
                targets.add(braces, type, offset);
            }
            for (int i = 0; i < items.size(); i++) {
                if (single && i == 0) {
                    designateElement(type, items.get(i).value(), targets, offset);
                } else {
                    check(UNKNOWN, items.get(i).value(), "the element");
                }
                if (single && i == 1) {
                    reportExcess(items.get(i), type);
                }
            }
        }
        return Type.Array.UNKNOWN_LENGTH;
    }

    /** Checks the initialiser of a whole element or member. */
    private void designateElement(Type type, Initializer value, InitializerTargets targets, long offset) {
        if (value instanceof Initializer.Braces braces) {
            checkBraces(type, braces, targets, offset);
        } else {
            check(type, value, "the element");
            targets.add(value, type, offset);
        }
    }

    private static boolean hasDesignators(List<Initializer.Item> items) {
        return items.stream().anyMatch(item -> !item.designators().isEmpty());
    }

    /** The parts, which are scalars or narrower vectors, must fill the vector exactly. */
    void checkVector(Node whole, Type.Vector vector, List<? extends Initializer> parts) {
        int lanes = 0;
        boolean counted = true;
        for (Initializer part : parts) {
            if (part instanceof Expr value) {
                Type type = checker.expressions.checkRvalue(value);
                int width = type.width();
                Type wanted = vector.element().withWidth(width);
                counted &= checker.conversions.requireConvertible(wanted, value, type, "this part of the vector")
                        && !TypeRules.isUnknown(type);
                lanes += width;
            } else {
                check(vector.element(), part, "this part of the vector");
                lanes++;
            }
        }
        if (counted && lanes != vector.width()) {
            checker.report(
                    INVALID_INITIALIZER,
                    whole,
                    vector.quoted() + " has " + vector.width() + " components, but this gives " + lanes);
        }
    }

    private long checkAggregate(Cursor root, Type type, List<Initializer.Item> items, InitializerTargets targets) {
        Deque<Cursor> path = new ArrayDeque<>(4);
        path.push(root);
        long reached = 0;
        boolean lost = false;
        boolean mayOverride = false;
        List<Range> ranges = new ArrayList<>(0);
        for (Initializer.Item item : items) {
            ranges.clear();
            if (!item.designators().isEmpty()) {
                path.clear();
                path.push(root);
                mayOverride = targets.size() > 0;
                if (!designate(path, item.designators(), ranges)) {
                    lost = true;
                    targets.markUnknown();
                }
            }
            while (path.size() > 1 && path.getFirst().element() == null) {
                path.pop();
                path.getFirst().advance();
            }
            Type element = lost ? null : path.getFirst().element();
            if (element == null) {
                if (!lost) {
                    reportExcess(item, type);
                }
                lost = true;
                check(UNKNOWN, item.value(), "the element");
                continue;
            }
            reached = Math.max(reached, root.next + 1);
            int first = targets.size();
            if (item.designators().isEmpty()) {
                chooseMember(path.getFirst(), item.value(), targets);
            } else {
                path.descendingIterator().forEachRemaining(cursor -> chooseMember(cursor, item.value(), targets));
            }
            if (mayOverride && TypeRules.isAggregate(element) && item.value() instanceof Initializer.Braces) {
                targets.add(item.value(), element, path.getFirst().offset());
            }
            lost = !fill(path, element, item.value(), targets);
            if (lost) {
                targets.markUnknown();
            }
            for (Range range : ranges) {
                targets.repeatSince(first, range.stride(), range.before());
            }
            path.getFirst().advance();
        }
        return lost ? Type.Array.UNKNOWN_LENGTH : reached;
    }

    /** A union keeps nothing of the member that was initialised before another. */
    private static void chooseMember(Cursor cursor, Initializer value, InitializerTargets targets) {
        if (cursor.aggregate instanceof StructType union
                && union.isUnion()
                && targets.changesMember(union, cursor.start, cursor.next)) {
            targets.add(new Initializer.Braces(value.first(), value.last(), List.of()), union, cursor.start);
        }
    }

    /** Enters aggregates whose braces were left out. Returns whether it is clear how much the value has filled. */
    private boolean fill(Deque<Cursor> path, Type first, Initializer initializer, InitializerTargets targets) {
        if (!(initializer instanceof Expr value) || !TypeRules.isAggregate(first)) {
            designateElement(first, initializer, targets, path.getFirst().offset());
            return !TypeRules.isUnknown(first) || !(initializer instanceof Expr);
        }
        Type given = checker.expressions.checkRvalue(value);
        Type element = first;
        while (TypeRules.isAggregate(element)) {
            if (isString(element, value) || TypeRules.areCompatible(element, given)) {
                targets.add(value, element, path.getFirst().offset());
                return !TypeRules.isUnknown(given);
            }
            path.push(new Cursor(element, path.getFirst().offset()));
            element = path.getFirst().element();
            if (element == null) {
                return false;
            }
            chooseMember(path.getFirst(), value, targets);
        }
        targets.add(value, element, path.getFirst().offset());
        return checker.conversions.requireConvertible(element, value, given, "the element");
    }

    private boolean designate(Deque<Cursor> path, List<Initializer.Designator> designators, List<Range> ranges) {
        for (int i = 0; i < designators.size(); i++) {
            Initializer.Designator designator = designators.get(i);
            Node where = designator instanceof Initializer.Field field
                    ? field.name()
                    : ((Initializer.Element) designator).index();
            Type type = i == 0 ? path.getFirst().aggregate : path.getFirst().element();
            if (type == null || TypeRules.isUnknown(type)) {
                return false;
            }
            boolean fits = designator instanceof Initializer.Field
                    ? type.canonical() instanceof StructType
                    : type.canonical() instanceof Type.Array;
            if (!fits) {
                checker.report(INVALID_INITIALIZER, where, "this designator does not apply to " + type.quoted());
                return false;
            }
            if (i > 0) {
                path.push(new Cursor(type, path.getFirst().offset()));
            }
            boolean found = designator instanceof Initializer.Field field
                    ? designateField(path, field.name())
                    : subscript(path.getFirst(), (Initializer.Element) designator, ranges);
            if (!found) {
                return false;
            }
        }
        return true;
    }

    private boolean designateField(Deque<Cursor> path, Word name) {
        StructType struct = (StructType) path.getFirst().aggregate;
        Symbol tag = checker.scopes.definitionOf(struct);
        Symbol symbol = tag == null ? null : tag.member(name.text());
        if (symbol != null) {
            checker.info.setReferent(name.at(), symbol);
        }
        int index = struct.indexOf(name.text());
        if (index >= 0) {
            StructType.Field field = struct.fields().get(index);
            path.getFirst().next = index;
            if (field.name().equals(name.text())) {
                return true;
            }
            path.push(new Cursor(field.type(), path.getFirst().offset()));
            return designateField(path, name);
        }
        LvalueChecker.reportNoSuchField(checker, name, struct, tag);
        return false;
    }

    private boolean subscript(Cursor cursor, Initializer.Element designator, List<Range> ranges) {
        Long index = checker.expressions.checkIntegerConstant(designator.index(), "a designator");
        if (designator.through() != null) {
            Long low = index;
            index = checker.expressions.checkIntegerConstant(designator.through(), "a designator");
            if (low == null || index == null) {
                return false;
            }
            ranges.add(new Range(cursor.stride, index - Math.max(0, low)));
        }
        if (index == null) {
            return false;
        }
        cursor.next = index;
        if (index < 0 || cursor.element() == null) {
            checker.report(
                    INVALID_INITIALIZER, designator.index(), cursor.aggregate.quoted() + " has no element " + index);
            return false;
        }
        return true;
    }

    private void reportExcess(Initializer.Item item, Type type) {
        checker.report(EXCESS_INITIALIZER, item.value(), type.quoted() + " is already full, so this is ignored");
    }
}
