package dev.clide.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/** Drives any language server's process over its pipes, in raw JSON. Parameters are whatever Gson can write. */
public final class LspClient implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 120;
    private static final Gson GSON = new Gson();

    /** {@code nanos} is {@link System#nanoTime()} when its last byte had been read, before it was parsed. */
    public record Message(JsonObject json, long nanos) {
        public String method() {
            return json.has("method") ? json.get("method").getAsString() : "";
        }

        public JsonObject params() {
            return json.getAsJsonObject("params");
        }

        public JsonElement result() {
            if (json.has("error")) {
                throw new AssertionError("the request failed: " + json.get("error"));
            }
            return json.get("result");
        }
    }

    private final Process process;
    private final AtomicInteger lastId = new AtomicInteger();
    private final Map<String, Function<JsonObject, Object>> answers = new ConcurrentHashMap<>();
    private final List<Message> inbox = new ArrayList<>();
    private String ended;

    /** Starts the server. Its standard error goes to this process's unless the builder says otherwise. */
    public LspClient(ProcessBuilder server) {
        this(start(server));
    }

    LspClient(Process process) {
        this.process = process;
        Thread reader = new Thread(this::readAll, "lsp-client");
        reader.setDaemon(true);
        reader.start();
    }

    private static Process start(ProcessBuilder server) {
        if (server.redirectError().equals(ProcessBuilder.Redirect.PIPE)) {
            server.redirectError(ProcessBuilder.Redirect.INHERIT);
        }
        try {
            return server.start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A JSON object from keys and values in turn. */
    public static JsonObject object(Object... keysAndValues) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.add((String) keysAndValues[i], GSON.toJsonTree(keysAndValues[i + 1]));
        }
        return object;
    }

    public static JsonObject position(int line, int character) {
        return object("line", line, "character", character);
    }

    public Process process() {
        return process;
    }

    /** Says how to answer one kind of request from the server. The others get null. All reach the inbox too. */
    public void answer(String method, Function<JsonObject, Object> fromParams) {
        answers.put(method, fromParams);
    }

    /** Returns {@link System#nanoTime()} just before the first byte was written. */
    public long notify(String method, Object params) {
        return write(
                object("jsonrpc", "2.0", "method", method, "params", params).toString());
    }

    /** Sends a request without waiting, and returns its id. */
    public int send(String method, Object params) {
        int id = lastId.incrementAndGet();
        write(object("jsonrpc", "2.0", "id", id, "method", method, "params", params)
                .toString());
        return id;
    }

    public Message response(int id) {
        return take(message -> message.method().isEmpty()
                && message.json().get("id").toString().equals(String.valueOf(id)));
    }

    public JsonElement request(String method, Object params) {
        return response(send(method, params)).result();
    }

    /** Waits for a notification or request of the server's whose parameters pass a test. */
    public Message take(String method, Predicate<JsonObject> wanted) {
        return take(message -> message.method().equals(method) && wanted.test(message.params()));
    }

    /** Removes the oldest message that passes a test from the inbox, waiting for it if need be. */
    public Message take(Predicate<Message> wanted) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        synchronized (inbox) {
            while (true) {
                for (Iterator<Message> messages = inbox.iterator(); messages.hasNext(); ) {
                    Message message = messages.next();
                    if (wanted.test(message)) {
                        messages.remove();
                        return message;
                    }
                }
                long left = deadline - System.nanoTime();
                if (ended != null || left <= 0) {
                    throw new AssertionError((ended == null ? "timed out" : ended) + "; the last messages: "
                            + inbox.subList(Math.max(0, inbox.size() - 8), inbox.size()));
                }
                try {
                    TimeUnit.NANOSECONDS.timedWait(inbox, left);
                } catch (InterruptedException interrupted) {
                    throw new AssertionError(interrupted);
                }
            }
        }
    }

    /** Removes and returns all that has arrived and has not been taken. */
    public List<Message> drain() {
        synchronized (inbox) {
            List<Message> all = List.copyOf(inbox);
            inbox.clear();
            return all;
        }
    }

    /** Like {@link #drain()}, for one method only. */
    public List<Message> drain(String method) {
        synchronized (inbox) {
            List<Message> some = inbox.stream()
                    .filter(message -> message.method().equals(method))
                    .toList();
            inbox.removeIf(message -> message.method().equals(method));
            return some;
        }
    }

    /** Frames and sends any text, well-formed or not. */
    public synchronized long write(String body) {
        byte[] bytes = ("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body).getBytes(UTF_8);
        long now = System.nanoTime();
        try {
            OutputStream out = process.getOutputStream();
            out.write(bytes);
            out.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return now;
    }

    private void readAll() {
        String why = "the server closed its output";
        try (InputStream in = new BufferedInputStream(process.getInputStream(), 1 << 16)) {
            for (int length = readHeaders(in); length >= 0; length = readHeaders(in)) {
                byte[] body = in.readNBytes(length);
                long now = System.nanoTime();
                receive(new Message(
                        JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject(), now));
            }
        } catch (IOException | RuntimeException failure) {
            why = failure.toString();
        }
        synchronized (inbox) {
            ended = why;
            inbox.notifyAll();
        }
    }

    /** Returns the body's length, or -1 at the end. Anything but a header fails, so that stray output is caught. */
    private static int readHeaders(InputStream in) throws IOException {
        int length = -1;
        byte[] line = new byte[200];
        int size = 0;
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (next != '\n' && size < line.length) {
                line[size++] = (byte) next;
                continue;
            }
            String header = new String(line, 0, size, US_ASCII).trim();
            size = 0;
            if (header.isEmpty() && length >= 0) {
                return length;
            } else if (header.startsWith("Content-Length:")) {
                length = Integer.parseInt(
                        header.substring(header.indexOf(':') + 1).trim());
            } else if (!header.startsWith("Content-Type:")) {
                throw new IOException("not a header: " + header);
            }
        }
        return -1;
    }

    private void receive(Message message) {
        if (!message.method().isEmpty() && message.json().has("id")) {
            Object result = answers.getOrDefault(message.method(), params -> JsonNull.INSTANCE)
                    .apply(message.params());
            write(object("jsonrpc", "2.0", "id", message.json().get("id"), "result", result)
                    .toString());
        }
        synchronized (inbox) {
            inbox.add(message);
            inbox.notifyAll();
        }
    }

    /** Waits for the process to end by itself, and returns its status. */
    public int exitStatus() {
        return process.onExit()
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join()
                .exitValue();
    }

    /** Closes the server's input, which ends any well-behaved server, and kills one that stays. */
    @Override
    public void close() {
        try {
            process.getOutputStream().close();
            process.waitFor(10, TimeUnit.SECONDS);
        } catch (IOException | InterruptedException failure) {
            throw new AssertionError(failure);
        } finally {
            process.destroyForcibly();
        }
    }
}
