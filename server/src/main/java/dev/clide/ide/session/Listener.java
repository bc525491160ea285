package dev.clide.ide.session;

import dev.clide.check.Merged;
import dev.clide.driver.Build;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a session tells the editor unasked. Calls come from any of its threads. */
public interface Listener {
    /** Replaces a file's diagnostics. The version is null for a file that is not open. */
    void diagnostics(Path file, @Nullable Integer version, List<Merged> found);

    /** A document has been looked at again, which may have changed nothing. */
    void analysed(@Nullable Analysed before, Analysed now);

    /** The driver has judged the current version of a document. */
    void built(Document document, Build build);

    void warn(String message);
}
