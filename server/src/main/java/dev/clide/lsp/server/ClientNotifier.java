package dev.clide.lsp.server;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.ide.session.SessionListener;
import dev.clide.ide.structure.EmbeddedHighlighter;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.project.Program;
import dev.clide.project.Project;
import dev.clide.report.DeviceJson;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** What the server sends unasked. clide's own notifications go only to an editor that has said it knows them. */
public final class ClientNotifier implements SessionListener {
    record Status(@Nullable DeviceJson device, @Nullable String configuration, List<String> configurations) {}

    record ShownProgram(String uri, @Nullable String program, List<String> programs) {}

    /** {@code project} is the URI of its project's file. */
    record DocumentStatus(
            String uri,
            boolean openCl,
            @Nullable String project,
            @Nullable String configuration,
            List<String> configurations) {}

    record EmbeddedCode(String uri, int version, List<Range> programs, List<ColouredRanges> colours) {}

    record ColouredRanges(EmbeddedHighlighter.Colour colour, List<Range> ranges) {}

    record DidBuild(String uri, int version, DriverBuild.Status status, long buildNs) {}

    record InactiveRegions(String uri, List<Range> ranges) {}

    final List<BiConsumer<Document, DriverBuild>> buildListeners = new CopyOnWriteArrayList<>();

    public final List<Consumer<AnalysedDocument>> openListeners = new CopyOnWriteArrayList<>();

    private final JsonRpcConnection connection;
    private final EditorCapabilities client;
    private final UriMapper uris;
    private final ResultPresenter presenter;
    private final Map<Path, ShownProgram> programs = new HashMap<>();
    private final Map<Path, DocumentStatus> documents = new HashMap<>();
    private @Nullable Status status;

    ClientNotifier(JsonRpcConnection connection, EditorCapabilities client, UriMapper uris, ResultPresenter presenter) {
        this.connection = connection;
        this.client = client;
        this.uris = uris;
        this.presenter = presenter;
    }

    @Override
    public void onDiagnostics(Path file, @Nullable Integer version, List<MergedDiagnostic> found) {
        if (presenter.isReport(file)) {
            // Nothing can be mended in a preprocessed source, and its errors would outlive the source's.
            return;
        }
        List<Diagnostic> shown = LspConverter.mapAll(found, one -> LspConverter.diagnostic(one, client, uris));
        connection.sendNotification(
                "textDocument/publishDiagnostics", new PublishDiagnosticsParams(uris.uri(file), shown, version));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // What has not changed is the same object.
    public void onAnalysed(@Nullable AnalysedDocument before, AnalysedDocument now) {
        if (before == null) {
            openListeners.forEach(listener -> listener.accept(now));
        }
        if (client.has("experimental.clide")) {
            sendDocumentStatus(now, before == null);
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
            sendInactiveRegions(now);
        }
        if (client.has("experimental.clide.embeddedCode") && (!now.units().isEmpty() || before != null)) {
            sendEmbeddedCode(now);
        }
        if (client.has("experimental.clide") && !now.units().isEmpty()) {
            sendStatus(now);
            sendProgram(now, before == null);
        }
    }

    /** Has the editor ask again for {@code codeLens}, {@code semanticTokens} or {@code inlayHint}. */
    public void refresh(String what) {
        if (client.has("workspace." + what + ".refreshSupport")) {
            var unused = connection.sendRequest("workspace/" + what + "/refresh", null);
        }
    }

    private void sendInactiveRegions(AnalysedDocument now) {
        List<Range> ranges = now.units().stream()
                .flatMap(unit -> unit.inactiveRegions(now.file()).stream())
                .map(LspConverter::range)
                .toList();
        connection.sendNotification(
                "clide/inactiveRegions", new InactiveRegions(uris.uri(now.file().path()), ranges));
    }

    private void sendEmbeddedCode(AnalysedDocument now) {
        if (now.isWholeOpenCl()) {
            return;
        }
        List<Range> extents = new ArrayList<>();
        Map<EmbeddedHighlighter.Colour, List<Range>> painted = new TreeMap<>();
        for (TranslationUnit unit : now.main().equals(now.file().path()) ? now.units() : List.<TranslationUnit>of()) {
            extents.add(LspConverter.range(unit.kernel().extent()));
            EmbeddedHighlighter.paint(
                    unit,
                    (colour, span) -> painted.computeIfAbsent(colour, first -> new ArrayList<>())
                            .add(LspConverter.range(span)));
        }
        List<ColouredRanges> colours = new ArrayList<>();
        painted.forEach((colour, ranges) -> colours.add(new ColouredRanges(colour, ranges)));
        connection.sendNotification(
                "clide/embeddedCode",
                new EmbeddedCode(uris.uri(now.file().path()), now.document().version(), extents, colours));
    }

    private void sendDocumentStatus(AnalysedDocument now, boolean opened) {
        Project project = now.snapshot().project(now.main());
        SourceFile file = project.file();
        DocumentStatus next = new DocumentStatus(
                uris.uri(now.file().path()),
                now.isWholeOpenCl(),
                file == null ? null : uris.uri(file.path()),
                now.snapshot().configuration(now.main(), project),
                project.configurations());
        documents.keySet().retainAll(now.snapshot().documents().keySet());
        if (!next.equals(documents.put(now.file().path(), next)) || opened) {
            connection.sendNotification("clide/document", next);
        }
    }

    private void sendStatus(AnalysedDocument now) {
        Device device = now.snapshot().deviceFor(now.main());
        Project project = now.snapshot().project(now.main());
        send(new Status(
                device == null ? null : DeviceJson.of(device, true, false),
                now.snapshot().configuration(now.main(), project),
                List.copyOf(project.configurations())));
    }

    /** No analysis reports it where no kernel is open. */
    public synchronized void onDeviceSelected(Device device) {
        if (client.has("experimental.clide")) {
            Status last = status == null ? new Status(null, null, List.of()) : status;
            send(new Status(DeviceJson.of(device, true, false), last.configuration(), last.configurations()));
        }
    }

    private synchronized void send(Status next) {
        if (!next.equals(status)) {
            status = next;
            connection.sendNotification("clide/status", next);
        }
    }

    /** Nothing is said of a document that has never been in a program. */
    private void sendProgram(AnalysedDocument now, boolean opened) {
        Path path = now.file().path();
        Program shown = now.program();
        ShownProgram next = new ShownProgram(
                uris.uri(path),
                shown == null ? null : shown.name(),
                now.programs().stream().map(Program::name).toList());
        ShownProgram last = shown == null ? programs.remove(path) : programs.put(path, next);
        if (shown == null ? last != null : opened || !next.equals(last)) {
            connection.sendNotification("clide/program", next);
        }
    }

    @Override
    public void onBuilt(Document document, DriverBuild build) {
        buildListeners.forEach(listener -> listener.accept(document, build));
        if (client.has("experimental.clide")) {
            connection.sendNotification(
                    "clide/didBuild",
                    new DidBuild(uris.uri(document.path()), document.version(), build.status(), build.nanos()));
        }
    }

    @Override
    public void warn(String message) {
        presenter.showMessage(MessageType.Warning, message);
    }
}
