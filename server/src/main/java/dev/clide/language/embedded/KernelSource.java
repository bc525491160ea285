package dev.clide.language.embedded;

import dev.clide.language.embedded.PlaceholderScanner.Hole;
import dev.clide.project.BuildSettings;
import dev.clide.project.SourceKind;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Edit;
import dev.clide.source.Embedding;
import dev.clide.source.FileView;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One program in a file. Analyse and build its {@link #source} like any file: every position that comes back is in the
 * host file. Then pass the diagnostics through {@link #filterDiagnostics}.
 */
public final class KernelSource {
    static final int MAX_LENGTH = 32 << 20;

    private final SourceFile source;
    private final @Nullable KernelTemplate template;
    private final @Nullable Diagnostic unbuildableReason;

    private KernelSource(SourceFile source, @Nullable KernelTemplate template, @Nullable Diagnostic unbuildableReason) {
        this.source = source;
        this.template = template;
        this.unbuildableReason = unbuildableReason;
    }

    /** With the host's headers as they are on the disk. */
    public static List<KernelSource> in(SourceFile file, BuildSettings settings) {
        return in(file, settings, new FileView());
    }

    /**
     * In the order of the file. A host file may have none; any other file has at least one.
     *
     * @param view for the headers that may define a host's stringifying macros
     */
    public static List<KernelSource> in(SourceFile file, BuildSettings settings, FileView view) {
        SourceKind kind = SourceKind.of(file.path());
        String text = file.program().text();
        if (kind == SourceKind.KERNEL && PlainSourceFilter.isPlain(text) && !PlainSourceFilter.opensWithCall(text)) {
            return List.of(new KernelSource(file, null, null));
        }
        // Headers, and even kernel files, are sometimes C that holds the kernel in a string.
        if (file.embedding() == null) {
            List<KernelSource> found = inHost(file, kind.isHost() ? kind : SourceKind.C_HOST, settings, view);
            if (kind.isHost() || !found.isEmpty()) {
                return found;
            }
        }
        return List.of(whole(file, settings));
    }

    /** For a file that is known to be OpenCL C, whatever its name. */
    public static KernelSource whole(SourceFile file, BuildSettings settings) {
        String text = file.program().text();
        List<PlaceholderScanner.Mark> marks =
                PlainSourceFilter.isPlain(text) ? List.of() : PlaceholderScanner.inKernelFile(text);
        if (marks.isEmpty()) {
            return new KernelSource(file, null, null);
        }
        Embedding value = file.embedding() != null ? file.embedding() : Embedding.of(text, 0, text.length());
        ProgramAssembler assembly = new ProgramAssembler(settings.defines());
        assembly.add(value, marks);
        return assembled(file, assembly);
    }

    private static List<KernelSource> inHost(
            SourceFile file, SourceKind language, BuildSettings settings, FileView view) {
        String text = file.text();
        if (!text.contains("void") || !(text.contains("kernel") || text.contains("KERNEL"))) {
            return List.of();
        }
        HostCode code = new HostCode(text, language, HostLexer.tokens(text, language, HostMacros.NONE));
        HostMacros macros = language == SourceKind.C_HOST ? HostMacros.of(file, code, settings, view) : HostMacros.NONE;
        if (macros != HostMacros.NONE) {
            code = new HostCode(text, language, HostLexer.tokens(text, language, macros));
        }
        if (code.size() > HostLexer.MAX_TOKENS) {
            return SourceKind.of(file.path()).isHost()
                    ? unbuildable(file, "this file has more than 2 million tokens, which is the limit for a host file")
                    : List.of();
        }
        List<KernelSource> found = new ArrayList<>();
        long length = 0;
        for (List<StringPiece> pieces : EmbeddedProgramFinder.in(code)) {
            ProgramAssembler assembly = new ProgramAssembler(settings.defines());
            assembly.add(pieces);
            length += assembly.length();
            if (length > MAX_LENGTH) {
                return unbuildable(file, "the programs in this file come to more than 32 MiB, which is the limit");
            }
            found.add(assembled(file, assembly));
        }
        return found;
    }

    private static List<KernelSource> unbuildable(SourceFile file, String message) {
        SourceFile empty = file.withEmbedding(Embedding.of("", 0, 0));
        return List.of(new KernelSource(empty, null, DiagnosticCode.LIMIT.at(file.span(0, 0), message)));
    }

    private static KernelSource assembled(SourceFile file, ProgramAssembler assembly) {
        Embedding program = assembly.program();
        if (assembly.holes.isEmpty()) {
            return new KernelSource(file.withEmbedding(program), null, null);
        }
        KernelTemplate template = new KernelTemplate(program.text(), assembly.holes);
        SourceFile source = file.withEmbedding(program.withText(template.text()));
        Hole first = assembly.holes.get(0);
        List<String> names = assembly.holes.stream().map(Hole::name).distinct().toList();
        String advice = names.contains("")
                ? "to check and run all of it, have the host pass its values as macros"
                : "to check and run all of it, define `" + String.join("`, `", names) + "` in clide.toml or with -D";
        return new KernelSource(
                source,
                template,
                DiagnosticCode.HOST_TEMPLATE.at(
                        source.spanOfProgram(first.start(), first.end()),
                        "the host fills this in, so the program is checked only in part, and by no driver\n" + advice));
    }

    /** It has the host file's path and text. For a plain kernel file it is that very object. */
    public SourceFile source() {
        return source;
    }

    /** From its first character to its last, with any host code between. */
    public Span extent() {
        return source.spanOfProgram(0, source.program().text().length());
    }

    /** Whether a cursor at an offset of the file is in this program. */
    public boolean contains(int offset) {
        return source.embedding() == null || source.embedding().containsOffset(offset);
    }

    /** Why no driver can build it, or null if one can. */
    public @Nullable Diagnostic unbuildableReason() {
        return unbuildableReason;
    }

    /** Drops what a hole may be to blame for, and fixes that would break the host's string; adds the {@link #unbuildableReason}. */
    public List<Diagnostic> filterDiagnostics(List<Diagnostic> found) {
        Embedding embedding = source.embedding();
        if (embedding == null) {
            return found;
        }
        List<Diagnostic> kept = new ArrayList<>();
        if (unbuildableReason != null) {
            kept.add(unbuildableReason);
        }
        for (Diagnostic each : found) {
            if (template == null || template.isCertain(each, source)) {
                List<Fix> fixes = each.fixes().stream()
                        .filter(fix -> fix.edits().stream().allMatch(edit -> isSafeEdit(edit, embedding)))
                        .toList();
                kept.add(each.withFixes(fixes));
            }
        }
        return kept;
    }

    private boolean isSafeEdit(Edit edit, Embedding embedding) {
        Span span = edit.span();
        if (!span.file().isSameFile(source)) {
            return true;
        }
        String typed = embedding.text().substring(source.programOffset(span.start()), source.programOffset(span.end()));
        boolean multiLine = embedding.isVerbatim() && extent().text().contains("\n");
        return contains(span.start())
                && typed.equals(span.text())
                && edit.text().chars().noneMatch(c -> c == '"' || c == '\\' || (!multiLine && "\n{}%".indexOf(c) >= 0));
    }
}
