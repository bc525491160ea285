package dev.clide.device.program;

import java.util.ArrayList;
import java.util.List;

/**
 * The header that takes {@code __has_include} and its kin from a driver. Macros can spell those and their operands in ways
 * that no scan finds, and a source would then learn which files exist. So they become macros that say no, and {@link
 * DriverProgram} writes the answer in wherever it knows one.
 */
final class HeaderProbes {
    static final String NAME = "clide_probes";

    private static final List<String> OPERATORS = List.of("__has_include", "__has_include_next", "__has_embed");

    private final List<String> asked = new ArrayList<>();

    /** A macro that says whether the compiler has a header of its own. */
    String macroFor(String operand) {
        if (!asked.contains(operand)) {
            asked.add(operand);
        }
        return "__clide_has_" + asked.indexOf(operand);
    }

    String text() {
        // Outside a system header, compilers warn of each `#undef` below.
        StringBuilder text = new StringBuilder("#ifdef __has_include\n#pragma GCC system_header\n");
        for (String operand : asked) {
            String define = "#define " + macroFor(operand);
            text.append("#if __has_include(" + operand + ")\n" + define + " 1\n#else\n" + define + " 0\n#endif\n");
        }
        for (String operator : OPERATORS) {
            text.append("#ifdef " + operator + "\n#undef " + operator + "\n#define " + operator + "(file) 0\n#endif\n");
        }
        return text.append("#endif\n").toString();
    }
}
