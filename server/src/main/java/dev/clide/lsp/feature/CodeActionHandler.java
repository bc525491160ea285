package dev.clide.lsp.feature;

import dev.clide.device.driver.Device;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.ide.ProgressReporter;
import dev.clide.ide.fix.MissingMacroFix;
import dev.clide.ide.fix.QuickFixes;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.lsp.server.CodeLensRegistry;
import dev.clide.lsp.server.CommandRegistry;
import dev.clide.lsp.server.LspConverter;
import dev.clide.lsp.server.ServerContext;
import dev.clide.project.Program;
import dev.clide.project.Project;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;

/** Quick fixes, and the commands and choices that some editors can reach in no other way. */
public final class CodeActionHandler {
    private static final String COMMAND_KIND = "source.clide";

    /** A selection may hold a whole file's faults, and a fix that is worked out on demand costs an analysis. */
    private static final int MOST_FAULTS = 5;

    private final ServerContext server;

    private CodeActionHandler(ServerContext server) {
        this.server = server;
    }

    public static void register(ServerContext server) {
        server.addCapability("codeActionProvider", "{codeActionKinds: [quickfix, '" + COMMAND_KIND + "']}");
        server.onRequest(
                "textDocument/codeAction",
                CodeActionParams.class,
                params -> server.query(
                        params.getTextDocument(), analysed -> new CodeActionHandler(server).at(analysed, params)));
    }

    private List<Object> at(AnalysedDocument analysed, CodeActionParams params) {
        Span place = LspConverter.span(analysed.file(), params.getRange());
        boolean literals = server.client.has("textDocument.codeAction.codeActionLiteralSupport");
        List<Object> actions = new ArrayList<>();
        if (literals && isRequested(CodeActionKind.QuickFix, params)) {
            actions.addAll(fixes(analysed, place));
        }
        for (Command command : isRequested(COMMAND_KIND, params) ? commands(analysed, place) : List.<Command>of()) {
            CodeAction action = new CodeAction(command.getTitle());
            action.setKind(COMMAND_KIND);
            action.setCommand(command);
            actions.add(literals ? action : command);
        }
        return actions;
    }

    private static boolean isRequested(String kind, CodeActionParams params) {
        List<String> only =
                params.getContext() == null ? null : params.getContext().getOnly();
        return only == null
                || only.stream().anyMatch(wanted -> wanted.isEmpty() || (kind + ".").startsWith(wanted + "."));
    }

    /** Those of the lines that the place touches, since a cursor is seldom right on a fault. */
    private List<CodeAction> fixes(AnalysedDocument analysed, Span place) {
        List<CodeAction> actions = new ArrayList<>();
        WorkspaceSearch search = server.session.search(analysed.snapshot(), ProgressReporter.NONE);
        int faults = 0;
        for (MergedDiagnostic found : server.session.publishedFor(analysed.document())) {
            Span span = found.diagnostic().span();
            if (span.line() > place.file().lineOf(place.end()) || span.file().lineOf(span.end()) < place.line()) {
                continue;
            }
            List<Fix> corrections = ++faults > MOST_FAULTS
                    ? found.diagnostic().fixes()
                    : QuickFixes.of(found.diagnostic(), analysed, server.symbols, search);
            List<Fix> fixes = new ArrayList<>(corrections);
            fixes.addAll(QuickFixes.suppressionFixes(found.diagnostic(), analysed));
            Diagnostic shown = LspConverter.diagnostic(found, server.client, server.uris);
            String macro = MissingMacroFix.nameFor(found.diagnostic(), analysed);
            boolean macroFirst = macro != null && MissingMacroFix.isLikelierThan(corrections);
            int first = actions.size();
            for (Fix fix : fixes) {
                CodeAction action = new CodeAction(fix.title());
                action.setKind(CodeActionKind.QuickFix);
                action.setDiagnostics(List.of(shown));
                action.setIsPreferred(!macroFirst && corrections.equals(List.of(fix)));
                action.setEdit(LspConverter.workspaceEdit(fix.edits(), server.uris));
                actions.add(action);
            }
            if (macro != null) {
                CodeAction action = new CodeAction("Define `" + macro + "` in " + Project.FILE_NAME);
                action.setKind(CodeActionKind.QuickFix);
                action.setDiagnostics(List.of(shown));
                action.setIsPreferred(macroFirst);
                Map<String, String> argument = Map.of("uri", server.uris.uri(analysed.main()), "name", macro);
                action.setCommand(CommandRegistry.of(action.getTitle(), BuildCommandHandler.DEFINE_MACRO, argument));
                actions.add(macroFirst ? first : actions.size(), action);
            }
        }
        return actions;
    }

    private List<Command> commands(AnalysedDocument analysed, Span place) {
        List<Command> commands = new ArrayList<>();
        TranslationUnit unit = analysed.unitAt(place.start());
        for (CodeLensRegistry.Lens lens : server.client.hasResultViews()
                ? List.<CodeLensRegistry.Lens>of()
                : CodeLensRegistry.of(analysed, server)) {
            Span extent = lens.extent();
            if (!lens.action().isEmpty()
                    && extent.line() <= place.line()
                    && place.line() <= extent.file().lineOf(extent.end())) {
                commands.add(CommandRegistry.of(lens.action(), lens.command(), lens.argument()));
            }
        }
        if (unit != null) {
            commands.addAll(choices(analysed));
        }
        return commands;
    }

    private List<Command> choices(AnalysedDocument analysed) {
        List<Command> commands = new ArrayList<>();
        Snapshot snapshot = analysed.snapshot();
        Map<String, String> document =
                Map.of("uri", server.uris.uri(analysed.file().path()));
        commands.add(
                CommandRegistry.of("Show the preprocessed source", BuildCommandHandler.SHOW_PREPROCESSED, document));
        Project project = snapshot.project(analysed.main());
        for (String name : project.configurations()) {
            if (!name.equals(snapshot.configuration(analysed.main(), project))) {
                String title = "Use the configuration " + name;
                Map<String, String> choice = Map.of("name", name, "uri", server.uris.uri(analysed.main()));
                commands.add(CommandRegistry.of(title, BuildCommandHandler.SELECT_CONFIGURATION, choice));
            }
        }
        Program shown = analysed.program();
        for (Program program : analysed.programs()) {
            if (!program.equals(shown)) {
                Map<String, String> name = Map.of("name", program.name());
                commands.add(
                        CommandRegistry.of("Use the program " + program, BuildCommandHandler.SELECT_PROGRAM, name));
            }
        }
        if (snapshot.usesDriver(analysed.main())) {
            commands.add(CommandRegistry.of("Show the build log", BuildCommandHandler.SHOW_BUILD_LOG, document));
            commands.add(CommandRegistry.of("List the devices", DeviceCommandHandler.LIST, Map.of()));
            Device current = snapshot.device();
            for (Device device : server.session.knownDevices()) {
                if (current == null || !device.id().equals(current.id())) {
                    String title = "Use the device " + device;
                    commands.add(CommandRegistry.of(title, DeviceCommandHandler.SELECT, Map.of("device", device.id())));
                }
            }
        }
        return commands;
    }
}
