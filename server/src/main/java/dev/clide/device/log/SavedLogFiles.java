package dev.clide.device.log;

import dev.clide.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files behind a log that another program's build gave. That program passed its preludes and the kernel as one
 * source, under whatever name the driver chose.
 */
public final class SavedLogFiles implements LogFiles {
    private static final Pattern LINE_DIRECTIVE =
            Pattern.compile("(?m)^[ \\t]*#[ \\t]*(?:line[ \\t]+)?(\\d{1,9})[ \\t]+\"([^\"\\n]*)\"");

    /** A {@code #line} directive, which gives the next line a number and a file's name. */
    private record Renumbering(String name, int number, Line next) {}

    private final List<Renumbering> renumberings = new ArrayList<>();
    private final List<SourceFile> joined;
    private final List<SourceFile> files;

    /**
     * @param joined the preludes and then the kernel
     * @param headers whatever they include
     */
    public SavedLogFiles(List<SourceFile> joined, Collection<SourceFile> headers) {
        this.joined = joined;
        Set<SourceFile> all = new LinkedHashSet<>(List.of(joined.get(joined.size() - 1)));
        all.addAll(joined);
        all.addAll(headers);
        this.files = List.copyOf(all);
        for (SourceFile file : files) {
            SourceFile program = file.program();
            LINE_DIRECTIVE
                    .matcher(program.text())
                    .results()
                    .forEach(found -> renumberings.add(new Renumbering(
                            found.group(2),
                            Integer.parseInt(found.group(1)),
                            new Line(file, program.lineOf(found.start()) + 1))));
        }
    }

    @Override
    public Collection<SourceFile> files() {
        return files;
    }

    @Override
    public @Nullable Line line(String name, int line) {
        // A driver that ignores such a directive does not print its name either.
        Renumbering renumbered = renumberings.stream()
                .filter(each -> each.name().equals(name) && each.number() <= line)
                .max(Comparator.comparingInt(Renumbering::number))
                .orElse(null);
        if (renumbered != null) {
            return new Line(renumbered.next().file(), renumbered.next().index() + line - renumbered.number());
        }
        SourceFile named = closest(name.replace('\\', '/').replaceFirst("\\bclide\\d+-", ""));
        if (named != null) {
            return new Line(named, line - 1);
        }
        if (name.endsWith(".h") || name.equals("<built-in>") || name.equals("<command line>")) {
            return null;
        }
        int index = line - 1;
        for (SourceFile prelude : joined.subList(0, joined.size() - 1)) {
            int lines = prelude.lineCount()
                    - (prelude.lineText(prelude.lineCount() - 1).isEmpty() ? 1 : 0);
            if (index < lines) {
                return new Line(prelude, index);
            }
            index -= lines;
        }
        return new Line(files.get(0), index);
    }

    /** The file whose path ends most like the name, which is from another machine. */
    private @Nullable SourceFile closest(String name) {
        String whole = "/" + name;
        for (int slash = 0; slash >= 0; slash = whole.indexOf('/', slash + 1)) {
            String tail = whole.substring(slash);
            for (SourceFile file : files) {
                if (file.path().toString().replace('\\', '/').endsWith(tail)) {
                    return file;
                }
            }
        }
        return null;
    }
}
