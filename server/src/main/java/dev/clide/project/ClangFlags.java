package dev.clide.project;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Picks, from flags that were written for clang or clangd, those that mean something to {@code clBuildProgram}. */
final class ClangFlags {
    private static final List<String> WITH_OPERAND = List.of("-I", "-D", "-U", "-isystem", "-iquote", "-idirafter");

    private ClangFlags() {}

    static boolean takesOperand(String flag) {
        return flag.equals("-include") || WITH_OPERAND.contains(flag);
    }

    static BuildSettings read(List<String> flags, Path base) throws OptionException {
        List<String> words = new ArrayList<>(flags);
        words.removeIf("-Xclang"::equals);
        List<String> kept = new ArrayList<>();
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            if (takesOperand(word) && at + 1 < words.size()) {
                String operand = words.get(++at);
                // clangd needs that header to know the built-ins; a driver has them already.
                if (!word.equals("-include") || !operand.matches("(.*[/\\\\])?opencl-c(-base)?\\.h")) {
                    kept.addAll(List.of(word, operand));
                }
            } else if (isForOpenCl(word)) {
                kept.add(word);
            }
        }
        return BuildOptions.parse(kept, base);
    }

    private static boolean isForOpenCl(String word) {
        if (word.startsWith("-std=")) {
            return LanguageVersion.parse(word.substring("-std=".length())).isPresent();
        }
        return word.startsWith("-cl-")
                ? !word.startsWith("-cl-ext") && !word.equals("-cl-no-stdinc")
                : takesOperand(word) || WITH_OPERAND.stream().anyMatch(word::startsWith);
    }
}
