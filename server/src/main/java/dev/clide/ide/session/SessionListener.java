package dev.clide.ide.session;

import dev.clide.device.DriverBuild;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Document;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a session tells the editor unasked. Calls come from any of its threads. */
public interface SessionListener {
    /** Replaces a file's diagnostics. The version is null for a file that is not open. */
    void onDiagnostics(Path file, @Nullable Integer version, List<MergedDiagnostic> found);

    /** A document has been looked at again, which may have changed nothing. */
    void onAnalysed(@Nullable AnalysedDocument before, AnalysedDocument now);

    /** The driver has built the current version of a document. */
    void onBuilt(Document document, DriverBuild build);

    void warn(String message);
}
