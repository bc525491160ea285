package dev.clide.lsp;

import dev.clide.driver.Build;
import dev.clide.ide.session.Unit;
import dev.clide.lsp.Commands.Invocation;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.eclipse.lsp4j.MessageType;
import org.jspecify.annotations.Nullable;

/** The commands that are about how a source is built. */
final class SourceCommands {
    static final String SHOW_BUILD_LOG = "clide.showBuildLog";
    static final String SHOW_PREPROCESSED = "clide.showPreprocessed";
    static final String SELECT_CONFIGURATION = "clide.selectConfiguration";

    private SourceCommands() {}

    static void register(Server server) {
        server.commands.add(SHOW_BUILD_LOG, "Building", call -> showBuildLog(server, call));
        server.commands.add(SHOW_PREPROCESSED, "Preprocessing", call -> showPreprocessed(server, call));
        server.commands.add(
                SELECT_CONFIGURATION, "Choosing a configuration", call -> selectConfiguration(server, call));
    }

    private static String showBuildLog(Server server, Invocation call)
            throws Failure, IOException, InterruptedException {
        Path file = call.file();
        StringBuilder log = new StringBuilder();
        Build.Status status = Build.Status.PASSED;
        for (Unit unit : server.session.programsOf(file)) {
            call.progress().report(unit.source().name(), 0, 0);
            Build build = server.session.build(unit);
            log.append(build.log());
            status = status == Build.Status.PASSED ? build.status() : status;
        }
        String summary =
                "the build of " + file.getFileName() + " " + status.label().replace('-', ' ');
        if (log.toString().isBlank()) {
            server.outcomes.say(MessageType.Info, summary + ", and the driver's log is empty");
        } else {
            server.outcomes.show(file, file.getFileName() + ".log", log.toString(), summary);
        }
        return log.toString();
    }

    private static String showPreprocessed(Server server, Invocation call)
            throws Failure, IOException, InterruptedException {
        Path file = call.file();
        List<String> texts = new ArrayList<>();
        for (Unit unit : server.session.programsOf(file)) {
            texts.add(unit.analysis().preprocessed().print());
        }
        String text = String.join("\n", texts);
        server.outcomes.show(file, file.getFileName() + ".i", text, "preprocessed " + file.getFileName());
        return text;
    }

    private static @Nullable Object selectConfiguration(Server server, Invocation call) throws Failure {
        String name = call.required("name");
        Set<String> known = call.snapshot().configurations();
        if (!known.contains(name)) {
            throw Failure.request("there is no configuration `" + name + "`\n"
                    + (known.isEmpty()
                            ? "add a [configurations." + name + "] table to clide.toml"
                            : "choose one of " + String.join(", ", known)));
        }
        server.session.selectConfiguration(name);
        if (!server.client.showsResults()) {
            server.outcomes.say(MessageType.Info, "now using the configuration " + name);
        }
        return null;
    }
}
