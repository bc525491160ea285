package dev.clide.semantics.builtin;

import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One signature of a function table, narrowed to one target. It stands for an overload for each lane type, each width
 * and each alternative of each {@link Term}. docs/built-ins.md gives the notation.
 */
final class Pattern {
    private static final String CUSTOM = "custom ";

    private final String name;
    private final boolean custom;
    private final boolean variadic;

    /** The result's type and then the parameters', as written and as understood. A custom pattern has no terms. */
    private final List<String> texts = new ArrayList<>();

    private final List<Term> terms = new ArrayList<>();
    private final List<String> parameterNames;
    private final List<Scalar> lanes = new ArrayList<>();
    private int[] widths = BuiltinTypes.WIDTHS;
    private int[] otherWidths = {1};
    private @Nullable String missing;
    private volatile @Nullable Form form;

    /** Of two clauses that bind one placeholder, the later wins. Conditions add up. */
    Pattern(String name, String signature, List<String> clauses, Target target, BuiltinTypes types) {
        this.name = name;
        custom = signature.startsWith(CUSTOM);
        int open = signature.indexOf('(');
        texts.add(signature.substring(custom ? CUSTOM.length() : 0, open).trim());
        List<String> parameters = Table.split(signature.substring(open + 1, signature.length() - 1), ',');
        variadic = parameters.remove("...");
        List<String> names = new ArrayList<>();
        for (String parameter : parameters) {
            int nameStart = Math.max(parameter.lastIndexOf(' '), parameter.lastIndexOf('*')) + 1;
            texts.add(parameter.substring(0, nameStart).trim());
            names.add(parameter.substring(nameStart));
        }
        parameterNames = List.copyOf(names);

        String gentype = "";
        for (String clause : clauses) {
            if (clause.startsWith("needs ")) {
                lack(Gate.missing(clause.substring("needs ".length()), target));
            } else if (clause.startsWith("n=")) {
                widths = widths(clause.substring(2));
            } else if (clause.startsWith("m=")) {
                otherWidths = widths(clause.substring(2));
            } else {
                gentype = clause.substring("gentype=".length());
            }
        }
        if (!custom) {
            understand(gentype, target, types);
        }
    }

    private void understand(String gentype, Target target, BuiltinTypes types) {
        boolean usesWidth = false;
        boolean atomic = false;
        for (String text : texts) {
            Term term = new Term(text, target, types);
            terms.add(term);
            lack(term.missing());
            usesWidth |= term.usesWidth();
            atomic |= term.isAtomic();
        }
        widths = usesWidth ? widths : new int[] {1};
        String lackOfLane = null;
        for (String keyword : Table.split(gentype, ' ')) {
            Scalar lane = Objects.requireNonNull(BuiltinTypes.scalar(keyword), keyword);
            BuiltinType atomicType = atomic ? types.type("atomic_".concat(keyword)) : null;
            lackOfLane = atomicType != null ? atomicType.missing() : Gate.missing(lane, target);
            if (lackOfLane == null) {
                lanes.add(lane);
            }
        }
        lack(lanes.isEmpty() ? lackOfLane : null);
    }

    private void lack(@Nullable String requirement) {
        missing = missing == null ? requirement : missing;
    }

    /** "name" is the number in the function's name, as in {@code vload4}. */
    private int[] widths(String list) {
        if (list.equals("name")) {
            int width = 0;
            for (int i = 0; i < name.length(); i++) {
                char c = name.charAt(i);
                width = Character.isDigit(c) ? width * 10 + c - '0' : width;
            }
            return new int[] {Math.max(1, width)};
        }
        List<String> numbers = Table.split(list, ' ');
        int[] parsed = new int[numbers.size()];
        for (int i = 0; i < parsed.length; i++) {
            parsed[i] = Integer.parseInt(numbers.get(i));
        }
        return parsed;
    }

    @Nullable
    String missing() {
        return missing;
    }

    boolean custom() {
        return custom;
    }

    void expandInto(List<Overload> overloads) {
        for (Scalar lane : lanes.isEmpty() ? List.of(Scalar.VOID) : lanes) {
            for (int n : widths) {
                for (int m : otherWidths) {
                    List<List<Type>> choices = new ArrayList<>();
                    for (Term term : terms) {
                        choices.add(term.instances(lane, n, m));
                    }
                    combine(choices, new Type[parameterNames.size()], 0, overloads);
                }
            }
        }
    }

    private void combine(List<List<Type>> choices, Type[] parameters, int index, List<Overload> overloads) {
        if (index == parameters.length) {
            overloads.add(new Overload(choices.get(0).get(0), List.of(parameters), variadic, parameterNames, form()));
            return;
        }
        for (Type choice : choices.get(index + 1)) {
            parameters[index] = choice;
            combine(choices, parameters, index + 1, overloads);
        }
    }

    Form form() {
        Form known = form;
        if (known == null) {
            List<String> parameters = new ArrayList<>();
            for (int i = 0; i < parameterNames.size(); i++) {
                String type = display(i + 1);
                parameters.add(type + (type.endsWith("*") ? "" : " ") + parameterNames.get(i));
            }
            if (variadic) {
                parameters.add("...");
            }
            String result = display(0);
            String legend = custom ? "" : legend(result + " " + String.join(" ", parameters));
            known = new Form(result, name, List.copyOf(parameters), parameterNames, legend);
            form = known;
        }
        return known;
    }

    private String display(int index) {
        return custom
                ? texts.get(index)
                : terms.get(index).display(lanes.size() == 1 ? lanes.get(0) : null, widths.length == 1 ? widths[0] : 0);
    }

    private String legend(String shown) {
        List<String> sentences = new ArrayList<>();
        List<String> keywords = new ArrayList<>();
        for (Scalar lane : lanes) {
            keywords.add(lane.keyword());
        }
        List<String> counts = new ArrayList<>();
        for (int width : widths) {
            if (width > 1) {
                counts.add(Integer.toString(width));
            }
        }
        boolean scalarToo = widths[0] == 1;
        if (lanes.size() > 1 && (widths.length == 1 || otherWidths.length > 1)) {
            sentences.add("`gentype` is " + oneOf(keywords) + ".");
        } else if (lanes.size() > 1) {
            sentences.add("`gentype` is " + oneOf(keywords) + (scalarToo ? ", alone or" : ",") + " in a vector of "
                    + oneOf(counts) + ".");
        }
        if (otherWidths.length > 1) {
            sentences.add("`n` and `m` are each " + oneOf(counts) + ".");
        } else if (widths.length > 1 && lanes.size() <= 1) {
            sentences.add("`n` is " + oneOf(counts) + (scalarToo ? ", or nothing for a scalar." : "."));
        } else if (shown.contains("intn")) {
            sentences.add("`n` is its width.");
        }
        if (shown.contains("sgentype")) {
            sentences.add("`sgentype` is one of its lanes.");
        }
        if (shown.contains("igentype")) {
            sentences.add("`igentype` has signed integer lanes of the same size.");
        }
        if (shown.contains("ugentype")) {
            sentences.add("`ugentype` has unsigned integer lanes of the same size.");
        }
        for (Term term : terms) {
            if (!term.abridgedImages().isEmpty()) {
                sentences.add("`image_t` is " + oneOf(term.abridgedImages()) + ".");
            }
        }
        return String.join(" ", sentences);
    }

    private static String oneOf(List<String> words) {
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + " or " + words.get(last);
    }
}
