package dev.clide.syntax;

import dev.clide.grammar.OpenCLParser;
import dev.clide.preprocess.Token;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Parses one chunk's head or body. Any input gives a tree. Thread-safe; deep code needs a large stack. */
public final class Parser {
    /** Bounds the time spent on guesses, each of which parses the chunk again. */
    private static final int MOST_GUESSES = 12;

    private final List<Token> tokens;
    private final List<String> parameterNames;
    private final TypeNames typeNames;
    private final boolean isBody;
    private final List<Finding> errors = new ArrayList<>();
    private int guesses;

    private record Attempt(Terminals input, ParserRuleContext tree, Recovery recovery) {}

    private Parser(Chunk chunk, List<String> parameterNames, TypeNames typeNames, boolean isBody) {
        this.tokens = chunk.tokens();
        this.parameterNames = parameterNames;
        this.typeNames = typeNames;
        this.isBody = isBody;
    }

    /**
     * Parses what precedes the body, and looks at nothing else. For a definition, the last statement is the function's
     * declaration, unless that is too broken to tell.
     */
    public static Parsed<List<Stmt>> parseHead(Chunk chunk, TypeNames typeNames) {
        Parser parser = new Parser(chunk, List.of(), typeNames, false);
        try {
            return parser.parse(0, chunk.bodyStart(), chunk.hasBody());
        } catch (Abandoned refusal) {
            Stmt broken = new Stmt.Broken(0, chunk.bodyStart() - 1, List.of());
            return new Parsed<>(List.of(broken), refusal.findings);
        }
    }

    /** Parses the body of a chunk that has one. The parameters hide any types of the same names. */
    public static Parsed<Stmt.Block> parseBody(Chunk chunk, List<String> parameterNames, TypeNames typeNames) {
        Parser parser = new Parser(chunk, parameterNames, typeNames, true);
        int last = chunk.tokens().size() - 1;
        try {
            Parsed<List<Stmt>> parsed = parser.parse(chunk.bodyStart(), last + 1, false);
            return new Parsed<>((Stmt.Block) parsed.tree().get(0), parsed.errors(), parsed.unfinished());
        } catch (Abandoned refusal) {
            Stmt broken = new Stmt.Broken(chunk.bodyStart(), last, List.of());
            return new Parsed<>(new Stmt.Block(chunk.bodyStart(), last, List.of(broken)), refusal.findings);
        }
    }

    private Parsed<List<Stmt>> parse(int from, int to, boolean beforeBody) {
        List<Terminal> read = Terminals.read(tokens, from, to, typeNames.hasVersion2Keywords());
        if (read.isEmpty() && !isBody) {
            return new Parsed<>(List.of(), List.of());
        }
        BraceRepair.Result balanced = BraceRepair.apply(tokens, read, isBody);
        List<Terminal> terminals = balanced.terminals();
        if (beforeBody) {
            terminals.add(new Terminal(OpenCLParser.Body, "{", to - 1, true));
        }
        terminals.add(new Terminal(OpenCLParser.EOF, "", to - 1, true));
        Terminals input = new Terminals(tokens, terminals);
        TooDeep.checkBrackets(input);
        Attempt attempt = mendWords(attempt(withReservedParameters(input, beforeBody)));
        List<Unfinished> unfinished = new ArrayList<>(0);
        for (Recovery.Fault fault : attempt.recovery().faults()) {
            errors.add(fault.finding());
            Unfinished line = Unfinished.at(attempt.input(), fault);
            if (line != null) {
                unfinished.add(line);
            }
        }
        List<Stmt> tree = new StatementLowering(attempt.recovery(), errors).lower(attempt.tree());
        if (balanced.fault() != null && errors.isEmpty() && !input.hasInvalidToken(0, input.size())) {
            // A line that was cut short loses its brace too, and is one mistake.
            errors.add(balanced.fault());
        }
        return new Parsed<>(tree, List.copyOf(errors), unfinished);
    }

    /** A keyword that names a parameter is reported in the head, and taken for a name in the body. */
    private Terminals withReservedParameters(Terminals original, boolean beforeBody) {
        Terminals input = original;
        for (String name : parameterNames) {
            if (Keywords.isReserved(name)) {
                input = new Terminals(tokens, WordRepair.asName(input, name));
            }
        }
        WordRepair repair = beforeBody ? WordRepair.reservedParameter(input) : null;
        while (repair != null) {
            errors.add(repair.finding());
            input = new Terminals(tokens, repair.terminals());
            repair = WordRepair.reservedParameter(input);
        }
        return input;
    }

    private Attempt attempt(Terminals input) {
        ScopedParser parser = new ScopedParser(input, parameterNames, typeNames);
        return new Attempt(input, isBody ? parser.body() : parser.head(), parser.recovery());
    }

    private Attempt mendWords(Attempt first) {
        Attempt best = first;
        int next = 0;
        while (next < best.recovery().faults().size() && next < MOST_GUESSES) {
            Attempt better = mend(best, best.recovery().faults().get(next));
            if (better == null) {
                next++;
            } else {
                best = better;
            }
        }
        return best;
    }

    private @Nullable Attempt mend(Attempt failed, Recovery.Fault fault) {
        for (WordRepair repair : WordRepair.candidates(failed.input(), fault)) {
            if (guesses++ >= MOST_GUESSES) {
                break;
            }
            Attempt mended = attempt(new Terminals(tokens, repair.terminals()));
            if (mended.recovery().faults().size() < failed.recovery().faults().size()) {
                errors.add(repair.finding());
                return mended;
            }
        }
        return null;
    }

    /** Parses a typical kernel, which loads the parser and fills its shared prediction tables. */
    public static void warmUp() {
        WarmUp.run();
    }
}
