package dev.clide.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import dev.clide.ide.session.AnalysisThreads;
import dev.clide.ide.session.EditorSession;
import dev.clide.lsp.server.ServerContext;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Types into a small kernel on a second server in this process, which has no driver and whose answers go nowhere. Most of
 * a keystroke's path runs once for each key, so the JVM would otherwise interpret it for the user's first hundreds.
 */
final class TypingRehearsal {
    /** The JIT considers a method on its 256th call, and while it is busy puts that off by 128 calls at a time. */
    private static final int KEYSTROKES = 530;

    private static final long LONGEST_NANOS = 4_000_000_000L;
    private static final String DOCUMENT = "'textDocument':{'uri':'untitled:rehearsal'";
    private static final List<String> WORDS = List.of("t", "tot", "get_g", "weigth", "fm");

    /** The words are typed into the gap in its line {@link #LINE}. */
    private static final String KERNEL = """
            #define AT(p, i) p[i]
            float twice(float x) { return 2 * x; }
            kernel void k(global float4 *a, const int n, float weight) {
                const int i = get_global_id(0);
                float total = 0;
                total += ;
                if (i < n) AT(a, i).x = fmax(twice(total), weight);
            }
            """;

    private static final int LINE = 5;
    private static final int COLUMN = "    total += ".length();

    private final LanguageServer server;

    TypingRehearsal(OutputStream answers, Map<String, String> environment) {
        server = new LanguageServer(answers, environment);
    }

    /** It starts once the first kernel has its diagnostics. */
    static void register(ServerContext real, JsonElement capabilities) {
        AtomicBoolean done = new AtomicBoolean();
        real.notifier.openListeners.add(opened -> {
            if (!opened.units().isEmpty() && !done.getAndSet(true)) {
                AnalysisThreads.start(
                        "rehearsal",
                        () -> new TypingRehearsal(OutputStream.nullOutputStream(), real.environment)
                                .type(capabilities, KEYSTROKES));
            }
        });
    }

    /** Its folder is Java's own, where there is no project to read. */
    void type(JsonElement capabilities, int keystrokes) {
        String folder = Path.of(System.getProperty("java.home")).toUri().toString();
        send(json("'id':0,'method':'initialize','params':{'initializationOptions':{'driver':false},'rootUri':") + '"'
                + folder + "\",\"capabilities\":" + capabilities + "}");
        try (EditorSession session = server.session()) {
            send(json("'method':'textDocument/didOpen','params':{" + DOCUMENT
                    + ",'languageId':'opencl','version':0,'text':'" + KERNEL.replace("\n", "\\n") + "'}}"));
            Path file = session.snapshot().documents().keySet().iterator().next();
            awaitAnalysis(session, file);
            long start = System.nanoTime();
            String typed = "";
            for (int key = 1; key <= keystrokes && System.nanoTime() - start < LONGEST_NANOS; key++) {
                String word = WORDS.get(key % WORDS.size());
                send(json("'method':'textDocument/didChange','params':{" + DOCUMENT + ",'version':" + key
                        + "},'contentChanges':[{'range':{'start':" + after("") + ",'end':" + after(typed)
                        + "},'text':'" + word + "'}]}"));
                send(json("'id':" + key + ",'method':'textDocument/completion','params':{" + DOCUMENT + "},'position':"
                        + after(word) + ",'context':{'triggerKind':1}}"));
                typed = word;
                awaitAnalysis(session, file);
            }
        }
    }

    /** A version that a newer one has replaced would not be analysed. */
    private static void awaitAnalysis(EditorSession session, Path file) {
        session.query(file, analysed -> true).join();
    }

    private static String after(String typed) {
        return "{'line':" + LINE + ",'character':" + (COLUMN + typed.length()) + "}";
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    private void send(String members) {
        String body = "{\"jsonrpc\":\"2.0\"," + members + "}";
        String message = "Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body;
        server.handle(new ByteArrayInputStream(message.getBytes(UTF_8)));
    }
}
