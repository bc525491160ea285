package dev.clide.ide.navigation;

import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceFiles;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.language.embedded.KernelSource;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.project.Project;
import dev.clide.project.SourceKind;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.toml.Table;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where hosts use a name that is being renamed. They ask for a kernel by its name, which is renamed with it. Their own C
 * may use a header that they share with kernels, and since clide does not analyse that, the rename is then refused.
 */
final class HostRename {
    private static final Pattern COMMENT_OR_STRING =
            Pattern.compile("/\\*(?s:.*?)\\*/|//.*+|'(?:[^'\\\\\\n]|\\\\.)'|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"");
    private static final Pattern INCLUDE =
            Pattern.compile("(?m)^[ \\t]*+#[ \\t]*+include[ \\t]*+[\"<](?:[^\">\\n]*/)?([^\">\\n]++)");
    private static final Pattern OWNER = Pattern.compile("(\\w++)\\.$");

    private final Renaming renaming;
    private final WorkspaceSearch search;
    private final Set<Span> found = new LinkedHashSet<>();

    private HostRename(Renaming renaming) {
        this.renaming = renaming;
        search = renaming.search();
    }

    static Set<Span> places(Renaming renaming) {
        HostRename hosts = new HostRename(renaming);
        if (!ReferenceFinder.needsNoSearch(renaming.subject())) {
            hosts.refuseSharedHeader();
        }
        if (renaming.subject().symbols().stream().anyMatch(Symbol::isKernel)) {
            hosts.search.hosts().forEach(hosts::findKernelName);
            renaming.mains().forEach(hosts::findInPrograms);
        }
        return hosts.found;
    }

    private void refuseSharedHeader() {
        Set<Path> readers = search.withReaders(renaming.files());
        Set<String> names =
                readers.stream().map(path -> String.valueOf(path.getFileName())).collect(Collectors.toSet());
        Set<Path> edited = renaming.files();
        for (Path path : readers.stream().sorted().toList()) {
            SourceKind kind = SourceKind.of(path);
            SourceFile file = kind == SourceKind.C_HOST || (kind == SourceKind.HEADER && isHostsOwn(path))
                    ? WorkspaceFiles.read(path, search.snapshot())
                    : null;
            if (file == null || !file.text().contains(renaming.name())) {
                continue;
            }
            List<KernelSource> kernels = kind.isHost() ? kernelsIn(file) : List.of();
            boolean isOpenCl = edited.contains(search.canonical(path))
                    && kernels.stream().allMatch(kernel -> kernel.source().embedding() == null);
            if (!isOpenCl
                    && INCLUDE.matcher(file.text())
                            .results()
                            .anyMatch(line -> names.contains(line.group(1)) && isHostCode(line.end(1), kernels))) {
                refuseUseIn(file, kernels);
            }
        }
    }

    private boolean isHostsOwn(Path header) {
        Set<SourceKind> readers =
                search.withReaders(Set.of(header)).stream().map(SourceKind::of).collect(Collectors.toSet());
        return readers.contains(SourceKind.C_HOST) && !readers.contains(SourceKind.KERNEL);
    }

    private void refuseUseIn(SourceFile host, List<KernelSource> kernels) {
        String code = COMMENT_OR_STRING
                .matcher(host.text())
                .replaceAll(quoted -> quoted.group().replaceAll("[^\r\n]", " "));
        boolean field = renaming.subject().is(Symbol.Kind.FIELD);
        for (Span use : Renaming.spellings(renaming.name(), new SourceFile(host.path(), code))) {
            if (isHostCode(use.start(), kernels)
                    && field == Renaming.lineBefore(use).matches(".*(\\.|->)\\s*")) {
                throw renaming.refusal(
                        "the host's code at " + use + " uses it from a header that it shares with the kernels\n"
                                + "clide renames only OpenCL C, so use a search and replace");
            }
        }
    }

    private List<KernelSource> kernelsIn(SourceFile host) {
        return search.unitsOf(host.path()).stream().map(TranslationUnit::kernel).toList();
    }

    private static boolean isHostCode(int offset, List<KernelSource> kernels) {
        return kernels.stream().noneMatch(kernel -> kernel.contains(offset));
    }

    /** A host means this kernel if it holds it or names its file. One that loads no other of that name might. */
    private void findKernelName(Path path) {
        SourceFile host = WorkspaceFiles.read(search.canonical(path), search.snapshot());
        List<Span> uses = host == null ? List.of() : Renaming.spellings(renaming.name(), host);
        if (host == null || uses.isEmpty()) {
            return;
        }
        List<KernelSource> kernels = kernelsIn(host);
        LoadedFiles loaded = LoadedFiles.of(host, renaming);
        boolean sure = loaded.renamed();
        if (!sure
                && (loaded.other()
                        || search.unitsOf(host.path()).stream()
                                .anyMatch(unit -> LoadedFiles.kernelIn(unit, renaming) != null))) {
            return;
        }
        for (Span use : uses) {
            if (!isHostCode(use.start(), kernels)) {
                continue;
            }
            String before = Renaming.lineBefore(use);
            boolean quoted = before.matches(".*[\"']")
                    && host.text().startsWith(before.substring(before.length() - 1), use.end());
            boolean asks = quoted ? before.toLowerCase(Locale.ROOT).contains("kernel") : isOfProgram(before, host);
            if (asks && sure && !loaded.other()) {
                found.add(use);
            } else if (asks || (sure && (quoted || mayBeOfProgram(before, host)))) {
                throw renaming.refusal("the host may ask for the kernel by its name at " + use
                        + "\nchange that by hand first, if it does");
            }
        }
    }

    /** PyOpenCL's kernels are attributes of their program. */
    private static boolean isOfProgram(String before, SourceFile host) {
        String owner = pythonOwner(before, host);
        return owner != null
                && (owner.equals("build")
                        || Pattern.compile("\\b" + owner + "\\s*=[^=\\n]*\\bProgram\\(")
                                .matcher(host.text())
                                .find());
    }

    private static boolean mayBeOfProgram(String before, SourceFile host) {
        String owner = pythonOwner(before, host);
        return owner != null
                && !Pattern.compile("\\bimport\\b.*\\b" + owner + "\\b")
                        .matcher(host.text())
                        .find();
    }

    private static @Nullable String pythonOwner(String before, SourceFile host) {
        Matcher owner = OWNER.matcher(
                before.endsWith(").") && before.contains(".build(") ? "build." : before.replaceFirst(".*[^\\w.]", ""));
        return SourceKind.of(host.path()) == SourceKind.PYTHON_HOST && owner.find() ? owner.group(1) : null;
    }

    /** A {@code [[program]]} entry picks one of a host's strings by a kernel's name. */
    private void findInPrograms(Path main) {
        Project project = search.snapshot().project(main);
        SourceFile file = project.file();
        if (file == null || project.programs().isEmpty() || !file.text().contains(renaming.name())) {
            return;
        }
        for (Value entry : Value.items(TomlText.parse(file).root().get("program"))) {
            if (entry instanceof Table table
                    && table.get("kernel") instanceof Value.Text kernel
                    && kernel.is(renaming.name())
                    && table.get("name") instanceof Value.Text name
                    && project.programs().stream().anyMatch(program -> name.is(program.name()) && program.has(main))) {
                found.addAll(Renaming.spellings(renaming.name(), kernel.span()));
            }
        }
    }
}
