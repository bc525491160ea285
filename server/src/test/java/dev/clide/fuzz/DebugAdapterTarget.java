package dev.clide.fuzz;

import static dev.clide.fuzz.InMemoryFiles.FOLDER;
import static dev.clide.testing.DapClient.text;
import static dev.clide.testing.LspClient.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.clide.dap.DebugServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Reads bytes as an editor's requests to the debug adapter, one a line: a command, and its arguments in lenient JSON, where
 * {@code @} is the kernel's folder. The next waits for the kernel to stop, unless the command ends in {@code &}.
 */
final class DebugAdapterTarget {
    private static final String KERNEL = """
            typedef struct { float2 at; char tag[2]; } Spot;
            int twice(int v) { return 2 * v; }
            kernel void k(global float *out, int n) {
                int i = get_global_id(0), own[2] = {0, 1};
                Spot spot = {(float2)(i, 1), {'a', 0}};
                for (int k = 0; k < n; k++)
                    own[k % 2] += twice(k);
                barrier(CLK_LOCAL_MEM_FENCE);
                out[i / 2] = sqrt(spot.at.x - own[1]);
            }
            """;
    private static final String RUNS = """
            [[run]]
            name = "once"
            global = 4
            local = 2
            args = { out = { length = 2000 }, n = 2 }
            [[run]]
            name = "steps"
            buffers.a = { length = 4 }
            step = [{ name = "again", kernel = "k", global = 2, args = { out = "a", n = 1 }, repeat = 2 }]
            """;
    private static final int MOST_POLLS = 100;
    private static final int PATIENCE_SECONDS = 100;

    /** It would bury a finding under a warning for each misspelt command. A logger that nothing holds loses its level. */
    private static final Logger LSP4J = Logger.getLogger("org.eclipse.lsp4j");

    static {
        LSP4J.setLevel(Level.OFF);
    }

    private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private final OutputStream requests;
    private int lastSeq;

    private DebugAdapterTarget(OutputStream requests) {
        this.requests = requests;
    }

    static void converse(byte[] bytes) throws IOException, InterruptedException {
        Pipe pipe = Pipe.open();
        try (var in = Channels.newInputStream(pipe.source())) {
            Thread server;
            try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
                DebugAdapterTarget editor = new DebugAdapterTarget(out);
                server = new Thread(() -> DebugServer.serve(in, editor.inbox()));
                server.start();
                editor.play(new String(bytes, UTF_8));
            }
            server.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
            assertThat(server.isAlive()).as("the adapter outlives its input").isFalse();
        }
    }

    /** The adapter flushes after each message. */
    private OutputStream inbox() {
        return new ByteArrayOutputStream() {
            @Override
            public void flush() {
                received.add(toString(UTF_8).split("\r\n\r\n", 2)[1]);
                reset();
            }
        };
    }

    private void play(String script) throws IOException, InterruptedException {
        request("clide/edited", object("path", FOLDER.resolve("k.cl").toString(), "text", KERNEL));
        request("clide/edited", object("path", FOLDER.resolve("k.run.toml").toString(), "text", RUNS));
        for (String line : script.lines().toList()) {
            String[] words = (line + " ").split(" ", 2);
            String command = words[0].replace("&", "");
            request(command, arguments(words[1]));
            if (command.equals("disconnect")) {
                return;
            } else if (!words[0].endsWith("&")) {
                awaitStop();
            }
        }
    }

    /** They can name no other folder, and no device, which would start a driver. */
    private static JsonElement arguments(String typed) {
        String confined = typed.replaceAll("/|\\\\[^n\"]|\\.\\.|device", "_").replace("@", FOLDER + "/");
        try {
            JsonElement parsed = JsonParser.parseString(confined);
            // LSP4J takes a list for JSON-RPC's parameters by position, and drops a message that has too many.
            return parsed.isJsonArray() ? new JsonPrimitive(confined) : parsed;
        } catch (JsonParseException malformed) {
            return new JsonPrimitive(confined);
        }
    }

    /** A kernel that runs for long gets the next request meanwhile. */
    private void awaitStop() throws IOException, InterruptedException {
        for (int poll = 0;
                poll < MOST_POLLS
                        && text(request("exceptionInfo", object()), "message").contains("is running");
                poll++) {
            Thread.sleep(2);
        }
    }

    private JsonObject request(String command, JsonElement arguments) throws IOException, InterruptedException {
        JsonObject request = object("seq", ++lastSeq, "type", "request", "command", command, "arguments", arguments);
        String body = request.toString();
        requests.write(("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body).getBytes(UTF_8));
        while (true) {
            String message = received.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            assertThat(message).as("after %s", request).isNotNull().doesNotContain("internal error: ");
            JsonObject json = JsonParser.parseString(message).getAsJsonObject();
            if (request.get("seq").equals(json.get("request_seq"))) {
                return json;
            }
        }
    }
}
