package dev.clide.ide.session;

import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.UnitAnalyser;
import dev.clide.ide.workspace.UnitAnalyser.MainFile;
import dev.clide.language.preprocess.CommentSyntax;
import dev.clide.project.SourceKind;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides which main file a document is analysed through: that of its program, else the first open kernel by name that
 * reads it, else the best from the workspace, else itself. Only the analysis thread uses this.
 */
final class MainFileSelector {
    private static final Set<DiagnosticCode> SIGNS_OF_A_FRAGMENT =
            Set.of(DiagnosticCode.UNDECLARED_NAME, DiagnosticCode.UNKNOWN_TYPE);

    private final UnitAnalyser analyser;
    private final Function<Path, List<TranslationUnit>> previous;

    /** A document maps to itself once a search has found nothing. */
    private final Map<Path, Path> chosen = new HashMap<>();

    /** Those for which a search may now end otherwise. */
    private final Set<Path> outdated = new HashSet<>();

    MainFileSelector(UnitAnalyser analyser, Function<Path, List<TranslationUnit>> previous) {
        this.analyser = analyser;
        this.previous = previous;
    }

    MainFile of(Document document, Snapshot snapshot) {
        Path path = document.path();
        SourceKind kind = SourceKind.of(path);
        if (isInProgram(path, snapshot)) {
            chosen.remove(path);
            MainFile whole = analyseThrough(UnitAnalyser.mainOf(path, snapshot), path, snapshot);
            return whole != null ? whole : analyseAlone(path, snapshot);
        }
        boolean host = kind.isHost() && !document.isOpenCl();
        MainFile mainFile = host && !kind.isIncludable() ? null : throughKnownKernel(path, snapshot);
        if (host && mainFile == null) {
            return analyseAlone(path, snapshot);
        }
        if (mainFile == null && !chosen.containsKey(path) && isSurelyHeader(document, kind)) {
            chosen.put(path, path);
            mainFile = analyser.includerOf(path, snapshot, previous);
        }
        if (mainFile == null) {
            return kind == SourceKind.KERNEL || document.isOpenCl() || looksLikeOpenCl(document, snapshot)
                    ? analyseAlone(path, snapshot)
                    : new MainFile(path, List.of());
        }
        chosen.put(path, mainFile.main());
        return mainFile;
    }

    /** Whether to look in the workspace for a document's kernel. It says yes once for each change. */
    boolean needsIncluderSearch(AnalysedDocument analysed) {
        Path path = analysed.document().path();
        SourceKind kind = SourceKind.of(path);
        boolean again = outdated.remove(path);
        if (isInProgram(path, analysed.snapshot())) {
            return false;
        }
        if (!analysed.main().equals(path)) {
            return again && !analysed.snapshot().documents().containsKey(analysed.main());
        }
        if (kind.isHost() || (chosen.containsKey(path) && !again)) {
            return false;
        }
        if (analysed.units().isEmpty() || isSurelyHeader(analysed.document(), kind)) {
            return again;
        }
        chosen.put(path, path);
        TranslationUnit unit = analysed.units().get(0);
        return unit.analysis().kernels().isEmpty() || countUnknownNames(unit, path) > 0;
    }

    /** A file with kernels of its own stays alone, unless what includes it declares something that it lacks. */
    static boolean shouldUseIncluder(MainFile includer, AnalysedDocument analysed) {
        Path path = analysed.document().path();
        if (!analysed.main().equals(path)
                || analysed.units().isEmpty()
                || analysed.units().get(0).analysis().kernels().isEmpty()) {
            return true;
        }
        return countUnknownNames(
                        UnitAnalyser.unitsReading(includer.units(), path).get(0), path)
                < countUnknownNames(analysed.units().get(0), path);
    }

    private static long countUnknownNames(TranslationUnit unit, Path file) {
        return unit.analysis().diagnosticsIn(file).stream()
                .filter(found -> SIGNS_OF_A_FRAGMENT.contains(found.code())
                        && found.span().file().path().equals(file))
                .count();
    }

    /** Whether a document belongs with an open kernel that has just been analysed, and not where it is. */
    boolean shouldSwitchTo(AnalysedDocument analysed, MainFile kernel, Snapshot snapshot) {
        Path path = analysed.document().path();
        Path main = analysed.main();
        boolean better = main.equals(path)
                || !snapshot.documents().containsKey(main)
                || kernel.main().compareTo(main) < 0;
        return better
                && !path.equals(kernel.main())
                && snapshot.documents().containsKey(kernel.main())
                && !UnitAnalyser.unitsReading(kernel.units(), path).isEmpty()
                && !isInProgram(path, snapshot);
    }

    private static boolean isInProgram(Path path, Snapshot snapshot) {
        return snapshot.program(path, snapshot.project(path)) != null;
    }

    void suggest(Path document, Path main) {
        chosen.replace(document, main);
    }

    /** Files or settings have changed, so a search may now find something else. Returns for whom. */
    Set<Path> invalidateSearches() {
        outdated.addAll(chosen.keySet());
        return outdated;
    }

    void onClosed(Path document) {
        chosen.remove(document);
        outdated.remove(document);
    }

    private @Nullable MainFile throughKnownKernel(Path path, Snapshot snapshot) {
        Path first = null;
        for (Path open : snapshot.documents().keySet()) {
            if (!open.equals(path)
                    && (first == null || open.compareTo(first) < 0)
                    && !UnitAnalyser.unitsReading(previous.apply(open), path).isEmpty()) {
                first = open;
            }
        }
        MainFile mainFile = first == null ? null : analyseThrough(first, path, snapshot);
        Path main = chosen.getOrDefault(path, path);
        if (mainFile == null && !main.equals(path)) {
            mainFile = analyseThrough(main, path, snapshot);
            if (mainFile == null) {
                chosen.remove(path);
            }
        }
        return mainFile;
    }

    private @Nullable MainFile analyseThrough(Path main, Path header, Snapshot snapshot) {
        MainFile mainFile = analyseAlone(main, snapshot);
        return UnitAnalyser.unitsReading(mainFile.units(), header).isEmpty() ? null : mainFile;
    }

    private MainFile analyseAlone(Path main, Snapshot snapshot) {
        return new MainFile(main, analyser.units(main, snapshot, previous.apply(main)));
    }

    /** Editors send every C header, and those that no kernel reads are mostly the host's. */
    private static boolean looksLikeOpenCl(Document document, Snapshot snapshot) {
        String code = CommentSyntax.matcher(document.file().text()).replaceAll(" ");
        return SourceKind.looksLikeOpenCl(new SourceFile(document.path(), code))
                || snapshot.project(document.path()).lists(document.path());
    }

    /** Analysed alone first, a header would flash errors that are not its own; a kernel must not wait for a search. */
    private static boolean isSurelyHeader(Document document, SourceKind kind) {
        String text = document.file().text();
        return kind == SourceKind.HEADER
                || (!text.isBlank() && !text.contains("kernel") && !text.contains("KERNEL") && !text.contains("get_"));
    }
}
