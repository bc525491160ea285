package dev.clide.ide.navigation;

import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceFiles;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunFile;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.toml.Table;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where run files name a kernel, parameter, field or enumerator that is being renamed. */
final class RunFileRename {
    /** Of a launch and of an argument's table: the keys whose strings are expressions. */
    private static final Set<String> EXPRESSIONS = Set.of(
            "global",
            "local",
            "offset",
            "operations",
            "bytes",
            "length",
            "size",
            "values",
            "fill",
            "seed",
            "min",
            "max",
            "formula",
            "where");

    /** A kernel as one launch sees it. */
    private record Kernel(Symbol symbol, Analysis analysis) {
        @Nullable
        Symbol parameter(String nameOrIndex) {
            List<Symbol> all = symbol.parameters();
            return IntStream.range(0, all.size())
                    .filter(at -> nameOrIndex.equals(all.get(at).name()) || nameOrIndex.equals(String.valueOf(at)))
                    .mapToObj(all::get)
                    .findFirst()
                    .orElse(null);
        }
    }

    private final Renaming renaming;
    private final String name;
    private final RunSpec run;
    private final Set<Path> related;
    private final Set<Span> found;

    private RunFileRename(Renaming renaming, RunSpec run, Set<Path> related, Set<Span> found) {
        this.renaming = renaming;
        this.run = run;
        this.related = related;
        this.found = found;
        name = renaming.name();
    }

    static Set<Span> places(Renaming renaming) {
        Set<Span> found = new LinkedHashSet<>();
        if (renaming.isPrivate()) {
            return found;
        }
        WorkspaceSearch search = renaming.search();
        Set<Path> related = search.withReaders(renaming.files()).stream()
                .map(search::canonical)
                .collect(Collectors.toSet());
        for (Path path : search.runFiles()) {
            SourceFile file = WorkspaceFiles.read(search.canonical(path), search.snapshot());
            if (file == null || Renaming.spellings(renaming.name(), file).isEmpty()) {
                continue;
            }
            RunFile read = RunFile.read(file, search.snapshot().files());
            List<Diagnostic> mistakes = new ArrayList<>(read.problems());
            for (RunSpec run : read.runs()) {
                try {
                    new RunFileRename(renaming, run, related, found).inRun();
                } catch (TomlException mistake) {
                    mistakes.add(mistake.diagnostic(DiagnosticCode.INVALID_RUN));
                }
            }
            if (!mistakes.isEmpty()
                    && (related.contains(search.canonical(RunFile.defaultSource(file)))
                            || related.stream()
                                    .anyMatch(source -> file.text().contains(String.valueOf(source.getFileName()))))) {
                throw renaming.refusal("a run file that may use it has a mistake at "
                        + mistakes.get(0).span() + "\nmend that first");
            }
        }
        return found;
    }

    private void inRun() {
        for (LaunchSpec launch : run.launches()) {
            Path source = launch.sourceOr(run.source());
            inLaunch(launch.place().asTable(), source, null);
            if (renaming.subject().referents().contains(new Referent.MacroName()) && isRelated(source)) {
                refuseOwnMacro();
            }
        }
    }

    private boolean isRelated(Path source) {
        return related.contains(renaming.search().canonical(source));
    }

    private void refuseOwnMacro() {
        if (run.tuning().macros().has(name)
                || run.settings().defines().stream()
                        .anyMatch(define -> define.identifier().equals(name))) {
            throw renaming.refusal("the run at " + run.table().span()
                    + " sets it as a build option, so a host may know it by that name");
        }
    }

    /** @param checked for a reference kernel, the kernel whose arguments it gets */
    private void inLaunch(Table launch, Path source, @Nullable Kernel checked) {
        Value named = launch.get("kernel");
        Kernel kernel = isRelated(source) ? kernel(source, named == null ? null : named.asText()) : null;
        if (kernel != null && named != null && renaming.renames(kernel.symbol(), kernel.analysis())) {
            found.addAll(Renaming.spellings(name, named.span()));
        }
        Kernel scope = checked != null ? checked : kernel;
        Table arguments = launch.table("args");
        if (checked != null
                && kernel != null
                && !arguments.has(name)
                && kernel.parameter(name) != null
                && renamesParameter(kernel) != renamesParameter(checked)) {
            throw renaming.refusal("the reference kernel at " + launch.span() + " gets that argument by its name\n"
                    + "first give it `args = { " + name + " = \"" + name + "\" }`");
        }
        inTable(launch.without("args").without("step"), source, scope, false);
        for (Table.Entry argument : arguments.entries().values()) {
            Symbol parameter = kernel == null ? null : kernel.parameter(argument.key());
            if (argument.key().equals(name) && renamesParameter(kernel)) {
                inKey(argument);
            }
            if (parameter == null || kernel == null || takesMemory(parameter)) {
                // A reference's string names a parameter of the kernel that it checks, and any other a buffer.
                if (argument.value() instanceof Table table) {
                    inTable(table, source, scope, false);
                } else if (checked != null || argument.value() instanceof Value.Array) {
                    inExpressions(argument.value(), scope, checked != null);
                }
            } else {
                inExpressions(argument.value(), scope, false);
            }
            if (parameter != null && kernel != null) {
                inTyped(argument.value(), parameter.type(), kernel.analysis());
            }
        }
    }

    /** Each header of a table and each dotted key spells its name again. */
    private void inKey(Table.Entry entry) {
        found.addAll(Renaming.spellings(name, entry.keySpan()));
        if (entry.value() instanceof Table table && !table.isInline()) {
            for (Table.Entry inner : table.entries().values()) {
                SourceFile file = inner.keySpan().file();
                Span before = file.span(
                        file.lineStart(inner.keySpan().line()), inner.keySpan().start());
                Renaming.spellings(name, before).stream()
                        .filter(part ->
                                file.text().substring(part.end(), before.end()).matches("[\"']?\\s*\\.\\s*"))
                        .forEach(found::add);
            }
        }
    }

    private void inTable(Table table, Path source, @Nullable Kernel scope, boolean expectation) {
        for (Table.Entry entry : table.entries().values()) {
            Value value = entry.value();
            boolean expects = entry.key().equals("expect");
            if (expects && value instanceof Table reference && reference.has("kernel")) {
                inLaunch(
                        reference,
                        reference.has("source") ? reference.require("source").asPath() : source,
                        scope);
            } else if (value instanceof Table inner && !Set.of("vars", "define").contains(entry.key())) {
                inTable(inner, source, scope, expectation || expects);
            } else if (EXPRESSIONS.contains(entry.key()) || (expects && value instanceof Value.Array)) {
                inExpressions(value, scope, expectation || expects);
            }
        }
    }

    /** An expectation sees every parameter. Elsewhere there are only those passed by value, which a var hides. */
    private void inExpressions(Value value, @Nullable Kernel scope, boolean expectation) {
        if (value instanceof Table table) {
            table.without("file").values().forEach(item -> inExpressions(item, scope, expectation));
        } else if (value instanceof Value.Array list) {
            list.items().forEach(item -> inExpressions(item, scope, expectation));
        } else if (value instanceof Value.Text && scope != null) {
            Symbol parameter = scope.parameter(name);
            boolean visible = parameter != null
                    && renamesParameter(scope)
                    && (expectation || (!takesMemory(parameter) && !isVar(name)));
            List<Span> uses = Renaming.spellings(name, value.span());
            List<Span> members = uses.stream()
                    .filter(use -> Renaming.lineBefore(use).endsWith("."))
                    .toList();
            if (!members.isEmpty() && renaming.subject().is(Symbol.Kind.FIELD)) {
                throw renaming.refusal(
                        "the expression at " + members.get(0) + " may use it\nchange that by hand first, if it does");
            }
            String newName = renaming.newName();
            if (visible
                    && (!Renaming.spellings(newName, value.span()).isEmpty()
                            || (uses.size() > members.size() && (isVar(newName) || newName.equals("i"))))) {
                throw renaming.refusal("`" + newName + "` means something else in the expression at " + value.span());
            }
            uses.stream().filter(use -> visible && !members.contains(use)).forEach(found::add);
        }
    }

    /** Structs are written with their fields' names, and enumerations with their enumerators'. */
    private void inTyped(Value value, Type type, Analysis analysis) {
        Type plain = type.canonical();
        if (plain instanceof Type.Pointer || plain instanceof Type.Array) {
            List<Value> lists = value instanceof Table buffer
                    ? Stream.of("values", "expect")
                            .flatMap(key -> Stream.ofNullable(buffer.get(key)))
                            .toList()
                    : List.of(value);
            lists.stream()
                    .filter(Value.Array.class::isInstance)
                    .flatMap(list -> list.asList().stream())
                    .forEach(item -> inTyped(item, Cursor.pointee(type), analysis));
        } else if (plain instanceof StructType struct && value instanceof Table table) {
            for (Table.Entry entry : table.entries().values()) {
                Symbol field = analysis.member(struct, entry.key());
                if (field != null) {
                    inTyped(entry.value(), field.type(), analysis);
                }
                if (field != null && renaming.renames(field, analysis)) {
                    inKey(entry);
                }
            }
        } else if (plain instanceof EnumType && value instanceof Value.Text) {
            Symbol enumerator = analysis.global(name);
            if (enumerator != null
                    && enumerator.kind() == Symbol.Kind.ENUMERATOR
                    && renaming.renames(enumerator, analysis)) {
                found.addAll(Renaming.spellings(name, value.span()));
            }
        }
    }

    private boolean renamesParameter(@Nullable Kernel kernel) {
        Symbol parameter = kernel == null ? null : kernel.parameter(name);
        return kernel != null && parameter != null && renaming.renames(parameter, kernel.analysis());
    }

    private static boolean takesMemory(Symbol parameter) {
        Type type = parameter.type().canonical();
        return type instanceof Type.Pointer || type instanceof Type.Image || type instanceof Type.Opaque;
    }

    private boolean isVar(String word) {
        return run.vars().stream().anyMatch(vars -> vars.has(word));
    }

    /** From the first build that has it. One that none has may need the run's own macros, and so cannot be judged. */
    private Kernel kernel(Path source, @Nullable String wanted) {
        for (Supplier<List<TranslationUnit>> build : renaming.search().buildsOf(source)) {
            List<Kernel> kernels = new ArrayList<>();
            for (TranslationUnit unit : build.get()) {
                unit.analysis().kernels().stream()
                        .flatMap(definition -> Stream.ofNullable(definition.function()))
                        .filter(kernel -> wanted == null || kernel.name().equals(wanted))
                        .forEach(kernel -> kernels.add(new Kernel(kernel, unit.analysis())));
            }
            if (kernels.size() == 1) {
                return kernels.get(0);
            }
        }
        throw renaming.refusal(
                "it is not clear which kernel the run at " + run.table().span() + " launches\nmend that run first");
    }
}
