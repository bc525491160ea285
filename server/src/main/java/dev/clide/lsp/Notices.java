package dev.clide.lsp;

import com.google.gson.JsonObject;
import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.driver.Device;
import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Document;
import dev.clide.ide.session.Listener;
import dev.clide.ide.session.Unit;
import dev.clide.project.Project;
import dev.clide.report.DeviceReport;
import dev.clide.report.Json;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/** What the server sends unasked. clide's own notifications go only to an editor that has said it knows them. */
final class Notices implements Listener {
    final List<BiConsumer<Document, Build>> buildListeners = new CopyOnWriteArrayList<>();

    final List<Consumer<Analysed>> openListeners = new CopyOnWriteArrayList<>();

    private final Connection connection;
    private final ClientFeatures client;
    private final Uris uris;
    private final Outcomes outcomes;
    private @Nullable JsonObject status;

    Notices(Connection connection, ClientFeatures client, Uris uris, Outcomes outcomes) {
        this.connection = connection;
        this.client = client;
        this.uris = uris;
        this.outcomes = outcomes;
    }

    @Override
    public void diagnostics(Path file, @Nullable Integer version, List<Merged> found) {
        connection.tell(
                "textDocument/publishDiagnostics",
                new PublishDiagnosticsParams(
                        uris.uri(file),
                        Translation.each(found, one -> Translation.diagnostic(one, client, uris)),
                        version));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // What has not changed is the same object.
    public void analysed(@Nullable Analysed before, Analysed now) {
        if (before == null) {
            openListeners.forEach(listener -> listener.accept(now));
        }
        boolean changed = before == null || before.units().size() != now.units().size();
        for (int at = 0; before != null && !changed && at < now.units().size(); at++) {
            changed = before.units().get(at) != now.units().get(at);
        }
        if (!changed) {
            return;
        }
        // An editor asks again by itself only for the document that is being typed in.
        if (before != null && before.document() == now.document()) {
            refresh("codeLens");
            refresh("semanticTokens");
            refresh("inlayHint");
        }
        if (client.dimsInactiveRegions()) {
            tellInactiveRegions(now);
        }
        if (client.has("experimental.clide") && !now.units().isEmpty()) {
            tellStatus(now);
        }
    }

    /** Has the editor ask again for {@code codeLens}, {@code semanticTokens} or {@code inlayHint}. */
    void refresh(String what) {
        if (client.has("workspace." + what + ".refreshSupport")) {
            var unused = connection.ask("workspace/" + what + "/refresh", null);
        }
    }

    private void tellInactiveRegions(Analysed now) {
        List<Span> regions = new ArrayList<>();
        for (Unit unit : now.units()) {
            regions.addAll(unit.inactiveRegions(now.file()));
        }
        connection.tell(
                "clide/inactiveRegions",
                Json.object(
                        "uri", uris.uri(now.file().path()), "ranges", Translation.each(regions, Translation::range)));
    }

    private void tellStatus(Analysed now) {
        Device device = now.snapshot().usesDriver(now.main()) ? now.snapshot().device() : null;
        Project project = now.snapshot().project(now.main());
        JsonObject next = Json.object(
                "device", device == null ? null : DeviceReport.json(device, true, false),
                "configuration", now.snapshot().configuration(now.main(), project),
                "configurations", project.configurations());
        if (!next.equals(status)) {
            status = next;
            connection.tell("clide/status", next);
        }
    }

    @Override
    public void built(Document document, Build build) {
        buildListeners.forEach(listener -> listener.accept(document, build));
        if (client.has("experimental.clide")) {
            connection.tell(
                    "clide/didBuild",
                    Json.object(
                            "uri", uris.uri(document.path()),
                            "version", document.version(),
                            "status", build.status().label(),
                            "buildNs", build.nanos()));
        }
    }

    @Override
    public void warn(String message) {
        outcomes.say(MessageType.Warning, message);
    }
}
