package dev.clide.lsp;

import com.google.gson.JsonObject;
import dev.clide.check.Merged;
import dev.clide.driver.Device;
import dev.clide.ide.Progress;
import dev.clide.ide.fix.Fixes;
import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Search;
import dev.clide.ide.session.Snapshot;
import dev.clide.ide.session.Unit;
import dev.clide.project.Project;
import dev.clide.report.Json;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;

/** Quick fixes, and the commands and choices that some editors can reach in no other way. */
final class CodeActions {
    private static final String COMMAND_KIND = "source.clide";

    /** A selection may hold a whole file's faults, and a fix that is worked out on demand costs an analysis. */
    private static final int MOST_FAULTS = 5;

    private final Server server;

    private CodeActions(Server server) {
        this.server = server;
    }

    static void register(Server server) {
        server.offer("codeActionProvider", "{codeActionKinds: [quickfix, '" + COMMAND_KIND + "']}");
        server.onRequest(
                "textDocument/codeAction",
                CodeActionParams.class,
                params ->
                        server.ask(params.getTextDocument(), analysed -> new CodeActions(server).at(analysed, params)));
    }

    private List<Object> at(Analysed analysed, CodeActionParams params) {
        Span place = Translation.span(analysed.file(), params.getRange());
        boolean literals = server.client.has("textDocument.codeAction.codeActionLiteralSupport");
        List<Object> actions = new ArrayList<>();
        if (literals && isWanted(CodeActionKind.QuickFix, params)) {
            actions.addAll(fixes(analysed, place));
        }
        for (Command command : isWanted(COMMAND_KIND, params) ? commands(analysed, place) : List.<Command>of()) {
            CodeAction action = new CodeAction(command.getTitle());
            action.setKind(COMMAND_KIND);
            action.setCommand(command);
            actions.add(literals ? action : command);
        }
        return actions;
    }

    private static boolean isWanted(String kind, CodeActionParams params) {
        List<String> only =
                params.getContext() == null ? null : params.getContext().getOnly();
        return only == null
                || only.stream().anyMatch(wanted -> wanted.isEmpty() || (kind + ".").startsWith(wanted + "."));
    }

    /** Those of the lines that the place touches, since a cursor is seldom right on a fault. */
    private List<CodeAction> fixes(Analysed analysed, Span place) {
        List<CodeAction> actions = new ArrayList<>();
        Search search = server.session.search(analysed.snapshot(), Progress.NONE);
        int faults = 0;
        for (Merged found : server.session.shownIn(analysed.document())) {
            Span span = found.diagnostic().span();
            if (span.line() > place.file().lineOf(place.end()) || span.file().lineOf(span.end()) < place.line()) {
                continue;
            }
            List<Fix> mends = ++faults > MOST_FAULTS
                    ? found.diagnostic().fixes()
                    : Fixes.of(found.diagnostic(), analysed, server.symbols, search);
            List<Fix> fixes = new ArrayList<>(mends);
            fixes.addAll(Fixes.silencing(found.diagnostic(), analysed));
            for (Fix fix : fixes) {
                CodeAction action = new CodeAction(fix.title());
                action.setKind(CodeActionKind.QuickFix);
                action.setDiagnostics(List.of(Translation.diagnostic(found, server.client, server.uris)));
                action.setIsPreferred(mends.equals(List.of(fix)));
                action.setEdit(Translation.edits(fix.edits(), server.uris));
                actions.add(action);
            }
        }
        return actions;
    }

    private List<Command> commands(Analysed analysed, Span place) {
        List<Command> commands = new ArrayList<>();
        Unit unit = analysed.unitAt(place.start());
        for (Lenses.Lens lens : server.client.showsResults() ? List.<Lenses.Lens>of() : Lenses.of(analysed, server)) {
            Span extent = lens.extent();
            if (!lens.action().isEmpty()
                    && extent.line() <= place.line()
                    && place.line() <= extent.file().lineOf(extent.end())) {
                commands.add(Commands.of(lens.action(), lens.command(), lens.argument()));
            }
        }
        if (unit != null) {
            commands.addAll(choices(analysed));
        }
        return commands;
    }

    private List<Command> choices(Analysed analysed) {
        List<Command> commands = new ArrayList<>();
        Snapshot snapshot = analysed.snapshot();
        JsonObject document = Json.object("uri", server.uris.uri(analysed.file().path()));
        commands.add(Commands.of("Show the preprocessed source", SourceCommands.SHOW_PREPROCESSED, document));
        Project project = snapshot.project(analysed.main());
        for (String name : project.configurations()) {
            if (!name.equals(snapshot.configuration(analysed.main(), project))) {
                commands.add(Commands.of(
                        "Use the configuration " + name,
                        SourceCommands.SELECT_CONFIGURATION,
                        Json.object("name", name)));
            }
        }
        if (snapshot.usesDriver(analysed.main())) {
            commands.add(Commands.of("Show the build log", SourceCommands.SHOW_BUILD_LOG, document));
            commands.add(Commands.of("List the devices", DeviceCommands.LIST, new JsonObject()));
            Device current = snapshot.device();
            for (Device device : server.session.knownDevices()) {
                if (current == null || !device.id().equals(current.id())) {
                    commands.add(Commands.of(
                            "Use the device " + device, DeviceCommands.SELECT, Json.object("device", device.id())));
                }
            }
        }
        return commands;
    }
}
