package dev.clide.language.syntax.terminal;

import dev.clide.grammar.OpenCLParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reserved words. Built-in types such as {@code uint} and {@code float4} are names, not keywords. */
public final class Keywords {
    public static final List<String> TYPES =
            List.of("void", "bool", "char", "short", "int", "long", "float", "double", "half", "signed", "unsigned");
    public static final List<String> ADDRESS_SPACES = List.of("global", "local", "constant", "private", "generic");
    public static final List<String> ACCESS = List.of("read_only", "write_only", "read_write");
    public static final List<String> QUALIFIERS = List.of("const", "volatile", "restrict");
    public static final List<String> STORAGE = List.of("kernel", "typedef", "static", "extern", "inline");
    public static final List<String> TAGS = List.of("struct", "union", "enum");
    public static final List<String> STATEMENTS = List.of(
            "if", "else", "switch", "case", "default", "while", "do", "for", "goto", "break", "continue", "return");
    public static final List<String> OPERATORS = List.of("sizeof", "vec_step");

    /** Declares labels that belong to one block, as a macro needs. It parses as a type does. */
    public static final String LOCAL_LABEL = "__label__";

    /** They change only a compiler's warnings or a CPU's calling convention, so the parser never sees them. */
    static final List<String> MEANINGLESS = List.of(
            "__extension__",
            "_Nonnull",
            "_Nullable",
            "_Null_unspecified",
            "__cdecl",
            "__stdcall",
            "__fastcall",
            "__thiscall",
            "__vectorcall",
            "__regcall",
            "__pascal");

    /** A reserved word's token type and its plainest spelling. */
    public record Keyword(int type, String plain) {}

    private static final Map<String, Keyword> BY_SPELLING = new HashMap<>(256);

    static {
        for (String word : TYPES) {
            add(OpenCLParser.TypeWord, word);
        }
        for (List<String> words : List.of(ADDRESS_SPACES, ACCESS)) {
            for (String word : words) {
                add(OpenCLParser.Qualifier, word, "__".concat(word));
            }
        }
        add(OpenCLParser.TypeWord, "__auto_type");
        add(OpenCLParser.TypeWord, LOCAL_LABEL);
        add(OpenCLParser.TypeWord, "bool", "_Bool");
        add(OpenCLParser.TypeWord, "half", "__fp16", "_Float16");
        add(OpenCLParser.TypeWord, "signed", "__signed", "__signed__");
        add(OpenCLParser.Qualifier, "const", "__const", "__const__");
        add(OpenCLParser.Qualifier, "volatile", "__volatile", "__volatile__");
        add(OpenCLParser.Qualifier, "restrict", "__restrict", "__restrict__");
        add(OpenCLParser.Storage, "kernel", "__kernel");
        add(OpenCLParser.Storage, "inline", "__inline", "__inline__");
        for (String word : List.of("typedef", "static", "extern", "auto", "register", "_Noreturn", "pipe")) {
            add(OpenCLParser.Storage, word);
        }
        add(OpenCLParser.Struct, "struct");
        add(OpenCLParser.Struct, "union");
        add(OpenCLParser.Enum, "enum");
        add(OpenCLParser.Measure, "sizeof");
        add(OpenCLParser.Measure, "vec_step");
        add(OpenCLParser.Measure, "_Alignof", "__alignof", "__alignof__");
        add(OpenCLParser.Typeof, "__typeof__", "__typeof");
        add(OpenCLParser.Asm, "__asm__", "__asm");
        add(OpenCLParser.Attribute, "__attribute__", "__attribute");
        add(OpenCLParser.Alignas, "_Alignas");
        add(OpenCLParser.StaticAssert, "_Static_assert");
        add(OpenCLParser.Generic, "_Generic");
        for (String word : MEANINGLESS) {
            add(OpenCLParser.Stray, word);
        }
        add(OpenCLParser.If, "if");
        add(OpenCLParser.Else, "else");
        add(OpenCLParser.Switch, "switch");
        add(OpenCLParser.Case, "case");
        add(OpenCLParser.Default, "default");
        add(OpenCLParser.While, "while");
        add(OpenCLParser.Do, "do");
        add(OpenCLParser.For, "for");
        add(OpenCLParser.Goto, "goto");
        add(OpenCLParser.Break, "break");
        add(OpenCLParser.Continue, "continue");
        add(OpenCLParser.Return, "return");
    }

    private Keywords() {}

    private static void add(int type, String plain, String... aliases) {
        Keyword keyword = new Keyword(type, plain);
        BY_SPELLING.put(plain, keyword);
        for (String alias : aliases) {
            BY_SPELLING.put(alias, keyword);
        }
    }

    /** Whether some version of the language reserves this spelling, so that nothing should be named by it. */
    public static boolean isReserved(String word) {
        return BY_SPELLING.containsKey(word);
    }

    /** Every reserved spelling, sorted. */
    public static List<String> all() {
        return BY_SPELLING.keySet().stream().sorted().toList();
    }

    /** {@code global} for {@code __global}; a word that is not reserved stays as it is. */
    public static String canonical(String word) {
        Keyword keyword = BY_SPELLING.get(word);
        return keyword == null ? word : keyword.plain();
    }

    public static @Nullable Keyword find(String word) {
        return BY_SPELLING.get(word);
    }
}
