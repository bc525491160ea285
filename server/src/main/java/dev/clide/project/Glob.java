package dev.clide.project;

import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A pattern of paths under a folder. {@code *} and {@code ?} stay within a name, and {@code **} stands for any number
 * of folders, none included, which is where the JDK's own globs differ from what users expect.
 */
public final class Glob {
    private final Path folder;
    private final Pattern pattern;

    public Glob(Path folder, String glob) throws OptionException {
        this.folder = folder;
        String trimmed = glob.replace('\\', '/').replaceAll("^(\\./)+|/+$", "");
        try {
            pattern = Pattern.compile(translate(trimmed), Pattern.DOTALL);
        } catch (PatternSyntaxException unbalanced) {
            throw new OptionException("the pattern `" + glob + "` has a `[` or `{` that is empty or never closed");
        }
    }

    /** The pattern that names just this relative path. */
    public static String literal(String path) {
        return path.replaceAll("[*?\\[{]", "[$0]");
    }

    private static String translate(String glob) {
        StringBuilder regex = new StringBuilder();
        int braces = 0;
        boolean inClass = false;
        for (int at = 0; at < glob.length(); at++) {
            char c = glob.charAt(at);
            if (inClass && (c == ']' || c == '-' || ((c == '!' || c == '^') && glob.charAt(at - 1) == '['))) {
                regex.append(c == '!' ? '^' : c);
                inClass = c != ']';
            } else if (inClass || "*?[{".indexOf(c) < 0) {
                boolean special = !inClass && braces > 0 && (c == ',' || c == '}');
                regex.append(
                        special ? (c == ',' ? "|" : ")") : (c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "") + c);
                braces -= special && c == '}' ? 1 : 0;
            } else if (glob.startsWith("**", at)) {
                boolean folders = glob.startsWith("**/", at);
                regex.append(folders ? "(?:.*/)?" : ".*");
                at += folders ? 2 : 1;
            } else {
                regex.append(c == '*' ? "[^/]*" : c == '?' ? "[^/]" : c == '[' ? "[" : "(?:");
                inClass = c == '[';
                braces += c == '{' ? 1 : 0;
            }
        }
        return regex.toString();
    }

    /** Whether it names this very path. */
    public boolean names(Path path) {
        if (!path.startsWith(folder.getRoot())) {
            return false;
        }
        String relative = folder.relativize(path).toString().replace(File.separatorChar, '/');
        return pattern.matcher(relative).matches()
                || (pattern.pattern().startsWith("\\/")
                        && pattern.matcher(path.toString()).matches());
    }

    /** Whether it names the path, or a folder between the pattern's own and the path. */
    public boolean covers(Path path) {
        for (Path part = path; part != null && !folder.startsWith(part); part = part.getParent()) {
            if (names(part)) {
                return true;
            }
        }
        return false;
    }
}
