package dev.clide.run;

import dev.clide.driver.UserFolders;
import dev.clide.run.data.Values;
import dev.clide.run.file.Overrides;
import dev.clide.run.file.RunSpec;
import dev.clide.run.plan.Outcome.Output;
import dev.clide.run.planning.Planned.Site;
import dev.clide.source.Edit;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import dev.clide.toml.Table;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes outputs into run files as their expectations, and leaves the rest of each file as it was typed. */
final class Recording {
    /** What stands before the last part of a dotted key, as {@code y.} does in {@code y.length}. */
    private static final Pattern KEY_PREFIX = Pattern.compile("(?:(?:[\\w-]+|\"[^\"]*\"|'[^']*') *\\. *)*$");

    private final Map<SourceFile, List<Edit>> pending = new LinkedHashMap<>();

    /** Throws {@code Invalid} for an output that has no place in the run file. */
    static List<Edit> edits(RunSpec spec, List<Site> sites, List<Output> outputs) {
        List<Edit> edits = new ArrayList<>();
        for (Site site : sites) {
            if (spec.file() == null || !site.holder().span().file().isSameFile(spec.file())) {
                throw spec.table()
                        .invalid("`" + site.output() + "` is assumed, so there is nowhere to record it"
                                + "\ngive it under `args`, as in `" + site.output() + " = {}`");
            }
            outputs.stream()
                    .filter(output -> output.name().equals(site.output()))
                    .forEach(output -> edits.addAll(edits(site, output)));
        }
        edits.removeIf(edit -> edit.span().text().equals(edit.text()));
        return edits;
    }

    private static List<Edit> edits(Site site, Output output) {
        String value = site.file() == null
                ? Overrides.toml(Values.json(output.firstElements(), Output.PREVIEW_LANES))
                : TomlText.quote(String.valueOf(site.file().getFileName()));
        Value expect = site.expect();
        if (expect == null) {
            return List.of(insertion(site.holder(), "expect = " + value));
        }
        if (expect instanceof Value.Array) {
            return List.of(new Edit(expect.span(), value));
        }
        Table.Entry list = expect instanceof Table table ? table.entries().get("values") : null;
        return list == null
                ? List.of()
                : List.of(
                        new Edit(list.keySpan(), site.file() == null ? "values" : "file"),
                        new Edit(list.value().span(), value));
    }

    private static Edit insertion(Value holder, String pair) {
        Span span = holder.span();
        SourceFile file = span.file();
        if (!(holder instanceof Table table)) {
            String key = holder instanceof Value.Text ? "buffer" : "values";
            return new Edit(span, "{ " + key + " = " + span.text() + ", " + pair + " }");
        }
        String newline = file.text().contains("\r\n") ? "\r\n" : "\n";
        Table.Entry last = lastTyped(table);
        if (last == null) {
            int end = file.lineEnd(span.line());
            return table.isInline()
                    ? new Edit(span, "{ " + pair + " }")
                    : new Edit(file.span(end, end), newline + pair);
        }
        int end = last.value().span().end();
        String before = file.text()
                .substring(file.lineStart(last.keySpan().line()), last.keySpan().start());
        Matcher prefix = KEY_PREFIX.matcher(before);
        if (prefix.find()
                && (table.isInline() || !before.substring(0, prefix.start()).isBlank())) {
            return new Edit(file.span(end, end), ", " + prefix.group() + pair);
        }
        int lineEnd = file.lineEnd(file.lineOf(end));
        return new Edit(file.span(lineEnd, lineEnd), newline + before + pair);
    }

    /** The last key that has a value of its own in the table's file, which an assumed or a dotted one has not. */
    private static Table.@Nullable Entry lastTyped(Table table) {
        return table.entries().values().stream()
                .filter(entry -> entry.keySpan().file().isSameFile(table.span().file()))
                .filter(entry -> !(entry.value() instanceof Table inner) || inner.isInline())
                .max(Comparator.comparingInt(entry -> entry.keySpan().start()))
                .orElse(null);
    }

    void add(List<Edit> edits) {
        edits.forEach(edit -> pending.computeIfAbsent(edit.span().file(), file -> new ArrayList<>())
                .add(edit));
    }

    /** Returns why files could not be written. */
    List<Failure> write() {
        List<Failure> failures = new ArrayList<>();
        pending.forEach((file, edits) -> {
            try {
                if (!Files.readString(file.path()).equals(file.text())) {
                    throw new IOException("it has changed since it was read");
                }
                UserFolders.write(file.path(), edited(file, edits));
            } catch (IOException unwritable) {
                failures.add(Failure.request("nothing was recorded in " + file + "\n" + Failure.describe(unwritable)));
            }
        });
        return failures;
    }

    private static String edited(SourceFile file, List<Edit> edits) throws IOException {
        StringBuilder text = new StringBuilder(file.text());
        edits.stream()
                .distinct()
                .sorted(Comparator.comparingInt(edit -> -edit.span().start()))
                .forEach(edit -> text.replace(edit.span().start(), edit.span().end(), edit.text()));
        if (!TomlText.parse(new SourceFile(file.path(), text.toString()))
                .errors()
                .isEmpty()) {
            throw new IOException(
                    "its layout leaves no safe place for `expect`; write `expect = [0]` where it belongs");
        }
        return text.toString();
    }
}
