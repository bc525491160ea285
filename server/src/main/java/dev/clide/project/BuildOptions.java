package dev.clide.project;

import dev.clide.source.SpellingSuggestions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the options that a host passes to {@code clBuildProgram}. They may come from a project that the user has only
 * opened, and most drivers hand them to clang, so those that load code or write files are refused.
 */
public final class BuildOptions {
    private static final List<String> REFUSED_STARTS =
            List.of("@", "-X", "-o", "-M", "-B", "-Wl,", "-Wa,", "-Wp,", "-load", "-mllvm", "-emit", "-fmodule");
    private static final List<String> REFUSED_PARTS = List.of(
            "plugin", "file", "dump", "save", "output", "path", "trace", "config", "record", "fixit", "-dir", "-log");
    private static final List<String> TAKE_A_WORD = List.of("-cl-", "-nv-", "-W", "-ffp-", "-fdenormal-fp-math");
    private static final List<String> INCLUDE_FLAGS = List.of("-I", "-isystem", "-iquote", "-idirafter");

    /** As the lexer reads one, so that any name that a source lacks can be defined. */
    private static final String IDENTIFIER =
            "(?!\\d)[$\\p{javaUnicodeIdentifierPart}&&[^\\p{javaIdentifierIgnorable}]]+";

    private BuildOptions() {}

    /** Relative paths are taken from the base folder. */
    public static BuildSettings parse(String text, Path base) throws OptionException {
        return parse(split(text), base);
    }

    public static BuildSettings parse(List<String> words, Path base) throws OptionException {
        LanguageVersion std = null;
        List<Path> includes = new ArrayList<>();
        List<Define> defines = new ArrayList<>();
        List<Path> preludes = new ArrayList<>();
        List<String> options = new ArrayList<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            String includeFlag = matchingPrefix(word, INCLUDE_FLAGS);
            if (word.startsWith("-cl-std=") || word.startsWith("-std=")) {
                std = version(word.substring(word.indexOf('=') + 1));
            } else if (word.equals("-include")) {
                preludes.add(path(operand(word, "-include", "a file", rest), base));
            } else if (includeFlag != null) {
                includes.add(path(operand(word, includeFlag, "a folder", rest), base));
            } else if (word.startsWith("-D")) {
                defines.add(define(operand(word, "-D", "a macro", rest)));
            } else if (word.startsWith("-U")) {
                String name = operand(word, "-U", "a macro", rest);
                defines.removeIf(define -> define.identifier().equals(name));
            } else {
                options.add(checkAllowed(word, options));
            }
        }
        return new BuildSettings(
                std, List.copyOf(includes), List.copyOf(defines), List.copyOf(preludes), List.copyOf(options));
    }

    /** The words that {@link #parse} reads as these settings. */
    public static List<String> words(BuildSettings settings) {
        List<String> words = new ArrayList<>();
        if (settings.std() != null) {
            words.add("-cl-std=" + settings.std().spelling());
        }
        settings.includes().forEach(folder -> words.addAll(List.of("-I", folder.toString())));
        settings.defines().forEach(define -> words.addAll(List.of("-D", define.name() + "=" + define.value())));
        settings.preludes().forEach(file -> words.addAll(List.of("-include", file.toString())));
        words.addAll(settings.options());
        return words;
    }

    /** Splits at white space outside quotes. A backslash escapes only a quote or a space, so Windows paths survive. */
    public static List<String> split(String text) throws OptionException {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\' && quote != '\'' && at + 1 < text.length() && "\"' ".indexOf(text.charAt(at + 1)) >= 0) {
                word.append(text.charAt(++at));
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote != 0 || !(Character.isWhitespace(c) || Character.isSpaceChar(c))) {
                word.append(c);
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        if (quote != 0) {
            throw new OptionException("the build options open a " + quote + " quote and never close it");
        }
        if (!word.isEmpty()) {
            words.add(word.toString());
        }
        return words;
    }

    /** Reads the operand of {@code -D}, which must be a definition that fits on one line. */
    public static Define define(String operand) throws OptionException {
        Define define = Define.parse(operand);
        String identifier = define.identifier();
        String parameters = define.name().substring(identifier.length());
        if (!identifier.matches(IDENTIFIER) || !(parameters.isEmpty() || parameters.matches("\\([\\w ,.]*\\)"))) {
            throw new OptionException("`" + define.name() + "` is not a macro name; write NAME or NAME=VALUE");
        }
        if (define.value().indexOf('\n') >= 0 || define.value().indexOf('\r') >= 0) {
            throw new OptionException("the value of `" + identifier + "` holds a line break; put it in a prelude");
        }
        return define;
    }

    public static LanguageVersion version(String text) throws OptionException {
        LanguageVersion version = LanguageVersion.parse(text).orElse(null);
        if (version != null) {
            return version;
        }
        List<String> known = Stream.of(LanguageVersion.values())
                .map(LanguageVersion::spelling)
                .toList();
        String meant = known.contains("CL" + text) ? "CL" + text : SpellingSuggestions.closest(text, List.of("driver"));
        throw new OptionException("unknown language version `" + text + "`; "
                + (meant == null ? "use one of " + String.join(", ", known) : "did you mean `" + meant + "`?"));
    }

    static Path path(String text, Path base) throws OptionException {
        try {
            return base.resolve(text).toAbsolutePath().normalize();
        } catch (InvalidPathException invalid) {
            throw new OptionException("`" + text + "` is not a path: " + invalid.getReason());
        }
    }

    private static String operand(String word, String flag, String what, Iterator<String> rest) throws OptionException {
        if (word.length() > flag.length()) {
            return word.substring(flag.length());
        }
        String next = rest.hasNext() ? rest.next() : "";
        if (next.isEmpty() || next.startsWith("-")) {
            throw new OptionException("the option `" + flag + "` needs " + what + " after it");
        }
        return next;
    }

    private static String checkAllowed(String word, List<String> earlier) throws OptionException {
        // As in `-cl-nv-maxrregcount 32`.
        if (isNumber(word)
                && !earlier.isEmpty()
                && matchingPrefix(earlier.get(earlier.size() - 1), TAKE_A_WORD) != null) {
            return word;
        }
        int equals = word.indexOf('=');
        String name = equals < 0 ? word : word.substring(0, equals);
        boolean vendors = matchingPrefix(word, TAKE_A_WORD) != null;
        boolean refused = matchingPrefix(word, REFUSED_STARTS) != null
                || (equals >= 0 && !vendors && !isNumber(word.substring(equals + 1)));
        for (String part : REFUSED_PARTS) {
            refused |= !word.startsWith("-W") && name.toLowerCase(Locale.ROOT).contains(part);
        }
        if (!word.startsWith("-") && !word.startsWith("@")) {
            throw new OptionException(
                    "`" + word + "` is not an option; put quotes around a path or value that has spaces");
        }
        if (refused) {
            throw new OptionException(
                    "the option `" + word + "` is refused, because it could make a compiler load code or write files");
        }
        for (int at = 0; at < word.length(); at++) {
            if (!Character.isLetterOrDigit(word.charAt(at)) && "_-+=,.#".indexOf(word.charAt(at)) < 0) {
                throw new OptionException("the option `" + word + "` may not hold `" + word.charAt(at) + "`");
            }
        }
        return word;
    }

    private static @Nullable String matchingPrefix(String word, List<String> starts) {
        for (String start : starts) {
            if (word.startsWith(start)) {
                return start;
            }
        }
        return null;
    }

    private static boolean isNumber(String word) {
        return word.matches("[0-9]+");
    }
}
