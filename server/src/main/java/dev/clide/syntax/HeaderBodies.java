package dev.clide.syntax;

import dev.clide.preprocess.Token;
import dev.clide.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The trees of the function bodies in one header, so that the kernels which include it parse each once between them. A
 * tree is reused where the tokens read the same, and so do the answers to which names are types. Thread-safe.
 */
public final class HeaderBodies {
    private record Known(Chunk chunk, List<String> parameterNames, Answers answers, Parsed<Stmt.Block> parsed) {}

    private record Answers(Map<String, TypeNames.Kind> kinds, boolean hasVersion2Keywords) {
        boolean areThoseOf(TypeNames names) {
            for (Map.Entry<String, TypeNames.Kind> answer : kinds.entrySet()) {
                if (names.kindOf(answer.getKey()) != answer.getValue()) {
                    return false;
                }
            }
            return names.hasVersion2Keywords() == hasVersion2Keywords;
        }

        TypeNames takenFrom(TypeNames names) {
            return new TypeNames() {
                @Override
                public Kind kindOf(String name) {
                    Kind kind = kinds.get(name);
                    if (kind == null) {
                        kind = names.kindOf(name);
                        kinds.put(name, kind);
                    }
                    return kind;
                }

                @Override
                public boolean hasVersion2Keywords() {
                    return hasVersion2Keywords;
                }
            };
        }
    }

    private final Map<Integer, Known> byOffset = new ConcurrentHashMap<>();

    private HeaderBodies() {}

    /** Gives what {@link Parser#parseBody} does. The tree lives as long as that version of the header. */
    public static Parsed<Stmt.Block> parse(Chunk chunk, List<String> parameterNames, TypeNames typeNames) {
        Span brace = chunk.tokens().get(chunk.bodyStart()).location();
        Map<Integer, Known> bodies = brace.file().derived(HeaderBodies.class, HeaderBodies::new).byOffset;
        Known known = bodies.get(brace.start());
        if (known != null
                && known.chunk().bodyStart() == chunk.bodyStart()
                && known.parameterNames().equals(parameterNames)
                && chunk.hasSameBody(known.chunk(), false)
                && known.answers().areThoseOf(typeNames)) {
            return known.parsed();
        }
        Answers answers = new Answers(new HashMap<>(), typeNames.hasVersion2Keywords());
        Parsed<Stmt.Block> parsed = Parser.parseBody(chunk, parameterNames, answers.takenFrom(typeNames));
        if (parsed.errors().isEmpty()) {
            // The chunk is a view, which would keep every token of its unit.
            List<Token> own = List.copyOf(chunk.tokens());
            bodies.put(brace.start(), new Known(new Chunk(own, chunk.bodyStart()), parameterNames, answers, parsed));
        }
        return parsed;
    }
}
