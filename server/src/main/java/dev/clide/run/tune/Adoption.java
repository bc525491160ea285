package dev.clide.run.tune;

import dev.clide.project.Define;
import dev.clide.run.file.RunFile;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import dev.clide.toml.Table;
import dev.clide.toml.TomlEdits;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a variant its run's own, and leaves the rest of the run file as it was typed. */
public final class Adoption {
    private Adoption() {}

    /** The run file with the variant's macros and local size in the run of that name. */
    public static SourceFile of(SourceFile runFile, String run, Variant variant) throws Failure {
        SourceFile file = runFile;
        for (Table.Entry macro : variant.define().entries().values()) {
            file = define(table(file, run), macro, variant);
        }
        Value.Array local = variant.local();
        file = local == null ? file : local(table(file, run), local);
        var unused = table(file, run);
        return file;
    }

    private static Table table(SourceFile file, String run) throws Failure {
        return RunFile.read(file).runs().stream()
                .filter(each -> each.name().equals(run))
                .findFirst()
                .orElseThrow(() -> Failure.request("cannot change the run `" + run + "` of " + file.name()
                        + ": it is gone, or its layout leaves no safe place\nwrite its `define` and `local` yourself"))
                .table();
    }

    private static SourceFile define(Table run, Table.Entry macro, Variant variant) {
        String value = TomlEdits.inline(macro.value());
        String pair = TomlText.key(macro.key()) + " = " + value;
        Value define = run.get("define");
        if (define == null) {
            return TomlEdits.add(
                    run,
                    variant.define().entries().values().stream()
                            .map(each -> TomlText.key(each.key()) + " = " + TomlEdits.inline(each.value()))
                            .collect(Collectors.joining(", ", "define = { ", " }")));
        }
        if (!(define instanceof Table table)) {
            Stream<String> others = define.asList().stream()
                    .filter(item -> !Define.parse(item.asText()).name().equals(macro.key()))
                    .map(TomlEdits::inline);
            Stream<String> own = variant.defines().stream()
                    .filter(each -> each.name().equals(macro.key()))
                    .map(each -> TomlText.quote(each.name() + "=" + each.value()));
            return TomlEdits.replace(
                    define.span(), Stream.concat(others, own).collect(Collectors.joining(", ", "[", "]")));
        }
        if (table.has(macro.key())) {
            return TomlEdits.replace(table.require(macro.key()).span(), value);
        }
        return table.isInline() || TomlEdits.hasHeader(table)
                ? TomlEdits.add(table, pair)
                : TomlEdits.add(run, "define." + pair);
    }

    private static SourceFile local(Table run, Value.Array local) {
        Table.Entry own = run.entries().get("local");
        if (local.items().isEmpty()) {
            return own == null ? run.span().file() : TomlEdits.remove(own);
        }
        String text = local.items().stream()
                .map(extent ->
                        extent instanceof Value.Whole whole ? Long.toString(whole.value()) : TomlEdits.inline(extent))
                .collect(Collectors.joining(", ", "[", "]"));
        return own == null
                ? TomlEdits.add(run, "local = " + text)
                : TomlEdits.replace(own.value().span(), text);
    }
}
