import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Lists the classes that clide loads in ordinary use, from which the launcher makes each user's class-data archive.
 * The build runs it as {@code java Rehearsal.java JAR SAMPLES LIST}. Where there is no driver, the list lacks only
 * what comes after finding one.
 */
@SuppressWarnings("DefaultPackage") // It is run from its source.
final class Rehearsal {
    private static final List<String> REQUESTS = List.of(
            "completion",
            "hover",
            "signatureHelp",
            "definition",
            "documentHighlight",
            "documentSymbol",
            "codeLens",
            "codeAction",
            "foldingRange",
            "inlayHint",
            "documentLink",
            "semanticTokens/full");

    private final Path jar;
    private final Path samples;
    private final Path scratch;

    private Rehearsal(Path jar, Path samples, Path scratch) {
        this.jar = jar;
        this.samples = samples;
        this.scratch = scratch;
    }

    public static void main(String[] arguments) throws Exception {
        Path list = Path.of(arguments[2]).toAbsolutePath();
        Path scratch = Files.createTempDirectory(list.getParent(), "rehearsal");
        Rehearsal rehearsal = new Rehearsal(
                Path.of(arguments[0]).toAbsolutePath(),
                Path.of(arguments[1]).toAbsolutePath().normalize(),
                scratch);
        rehearsal.command("check", "sample.cl");
        rehearsal.command("check", "--no-driver", "--format", "json", ".");
        rehearsal.checkUnderClangFlags();
        rehearsal.command("run", "sample.run.toml");
        rehearsal.command("run", "sample.cl", "--kernel", "scale");
        rehearsal.command("run", "sample.run.toml", "--device", "builtin");
        rehearsal.command("run", "simulated.run.toml", "--device", "builtin");
        rehearsal.edit();
        rehearsal.debug();
        Files.write(list, rehearsal.loadedClasses());
        try (Stream<Path> files = Files.walk(scratch)) {
            files.sorted((a, b) -> b.compareTo(a)).forEach(file -> file.toFile().delete());
        }
    }

    private ProcessBuilder clide(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder =
                new ProcessBuilder(java, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", jar.toString());
        builder.command().addAll(List.of(arguments));
        // Through the environment, so that the workers write lists too.
        builder.environment().put("JAVA_TOOL_OPTIONS", "\"-XX:DumpLoadedClassList=" + scratch.resolve("%p.txt") + "\"");
        builder.environment().put("XDG_CONFIG_HOME", scratch.toString());
        builder.environment().put("XDG_CACHE_HOME", scratch.toString());
        return builder.directory(samples.toFile())
                .redirectError(scratch.resolve("errors").toFile());
    }

    private void command(String... arguments) throws Exception {
        start(clide(arguments).redirectOutput(ProcessBuilder.Redirect.DISCARD)).waitFor();
    }

    private void checkUnderClangFlags() throws Exception {
        Path folder = Files.createDirectory(scratch.resolve("flags"));
        Files.write(folder.resolve("compile_flags.txt"), List.of("-cl-std=CL1.2", "-I" + samples, "-DGAIN=2.0f"));
        Path kernel = Files.copy(samples.resolve("sample.cl"), folder.resolve("sample.cl"));
        command("check", "--no-driver", kernel.toString());
    }

    private static Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES).execute(process::destroyForcibly);
        return process;
    }

    private void edit() throws Exception {
        Process server = start(clide("lsp"));
        Path file = samples.resolve("sample.cl");
        String uri = "'uri':'" + file.toUri().toString().replace("'", "%27") + "'";
        String text =
                Files.readString(file).replace("\r", "").replace("\n", "\\n").replace("\"", "\\\"");
        String place = "{'line':14,'character':26}";
        String range = "'range':{'start':" + place + ",'end':" + place + "}";

        send(server, "'id':0,'method':'initialize','params':{'capabilities':{}}");
        await(server, "\"capabilities\"");
        send(server, "'method':'initialized','params':{}");
        send(
                server,
                "'method':'textDocument/didOpen','params':{'textDocument':{" + uri
                        + ",'languageId':'opencl','version':1,'text':'" + text + "'}}");
        await(server, "publishDiagnostics");
        for (String request : REQUESTS) {
            send(
                    server,
                    "'id':'" + request + "','method':'textDocument/" + request + "','params':{'textDocument':{" + uri
                            + "},'position':" + place + "," + range + ",'context':{'triggerKind':1,'diagnostics':[]}}");
            await(server, "\"id\":\"" + request + "\"");
        }
        send(
                server,
                "'id':'log','method':'workspace/executeCommand','params':{'command':'clide.showBuildLog','arguments':[{"
                        + uri + "}]}");
        await(server, "\"id\":\"log\"");
        send(
                server,
                "'method':'textDocument/didChange','params':{'textDocument':{" + uri
                        + ",'version':2},'contentChanges':[{" + range + ",'text':'misspelt'}]}");
        await(server, "undeclared-name");
        send(server, "'id':'end','method':'shutdown'");
        await(server, "\"id\":\"end\"");
        send(server, "'method':'exit'");
        server.waitFor();
    }

    private void debug() throws Exception {
        Process adapter = start(clide("dap"));
        ask(adapter, "initialize", "");
        ask(adapter, "launch", "'file':'simulated.run.toml','kernel':'picture','stopOnEntry':true");
        ask(adapter, "setBreakpoints", "'source':{'path':'simulated.cl'},'breakpoints':[{'line':1}]");
        for (String move : List.of("configurationDone", "next", "stepBack")) {
            ask(adapter, move, "'threadId':1");
            await(adapter, "\"stopped\"");
        }
        ask(adapter, "threads", "");
        ask(adapter, "stackTrace", "'threadId':1");
        ask(adapter, "scopes", "'frameId':1");
        ask(adapter, "variables", "'variablesReference':2");
        ask(adapter, "evaluate", "'expression':'get_global_id(0)'");
        ask(adapter, "disconnect", "");
        adapter.waitFor();
    }

    private void ask(Process adapter, String command, String arguments) throws IOException {
        send(adapter, "'seq':1,'type':'request','command':'" + command + "','arguments':{" + arguments + "}");
        await(adapter, "\"command\":\"" + command + "\"");
    }

    /** Takes a message's members, with single quotes for double ones. */
    private static void send(Process server, String members) throws IOException {
        byte[] body = ("{'jsonrpc':'2.0'," + members + "}").replace('\'', '"').getBytes(UTF_8);
        OutputStream out = server.getOutputStream();
        out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
        out.write(body);
        out.flush();
    }

    private void await(Process server, String text) throws IOException {
        InputStream in = server.getInputStream();
        StringBuilder read = new StringBuilder();
        while (read.indexOf(text, read.length() - text.length()) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new IOException(
                        "the server never sent " + text + "\n" + Files.readString(scratch.resolve("errors")));
            }
            read.append((char) next);
        }
    }

    /** In the form that every Java from 17 on reads, whichever one wrote it. */
    private Set<String> loadedClasses() throws IOException {
        Set<String> entries = new LinkedHashSet<>();
        try (Stream<Path> files = Files.list(scratch)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".txt"))
                    .sorted()
                    .toList()) {
                List<String> lines = Files.readAllLines(file);
                // A worker is killed, perhaps in the middle of a line.
                for (String line : lines.subList(0, Math.max(0, lines.size() - 1))) {
                    if (line.startsWith("@lambda")) {
                        entries.add(line);
                    } else if (!line.startsWith("@") && !line.startsWith("#") && !line.contains(" source: ")) {
                        entries.add(line.split(" ")[0]);
                    }
                }
            }
        }
        return entries;
    }
}
