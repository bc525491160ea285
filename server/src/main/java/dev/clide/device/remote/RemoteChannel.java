package dev.clide.device.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import dev.clide.device.pool.DaemonThreads;
import dev.clide.device.pool.WorkerHost;
import dev.clide.device.pool.WorkerLost;
import dev.clide.device.protocol.WorkerMessage;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One end of the byte streams between clide and a remote {@code clide worker}. Many calls share it, each under its own
 * number. Bulk data goes in raw pieces ahead of the frame that it belongs to, and both ends send a heartbeat, since a lost
 * network says nothing.
 */
public final class RemoteChannel {
    public static final String GREETING = "clide worker ";
    private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(2);

    private static final int PIECE_BYTES = 1 << 18;
    private static final int MAX_FRAME_BYTES = 1 << 29;

    public enum Kind {
        PULSE,
        FILE,
        PIECE,
        LIST,
        WARM,
        CALL,
        CANCEL,
        PROGRESS,
        REPLY,
        FAILURE
    }

    /** @param files those that came ahead of it, which the receiver deletes */
    public record Frame(Kind kind, long call, String json, Map<String, Path> files) {
        public <T> T as(Class<T> type) {
            return WorkerMessage.GSON.fromJson(json, type);
        }
    }

    public record Prestart(WorkerHost.DeviceLocation place, boolean runs, int count) {}

    public record CallRequest(
            WorkerHost.DeviceLocation place,
            WorkerMessage request,
            @Nullable String subject,
            boolean reads,
            long timeoutMillis) {}

    public record CallResult(JsonElement value, String output, String errorOutput) {}

    public record CallFailure(
            ExitStatus status,
            String message,
            boolean lost,
            boolean timedOut,
            boolean killed,
            String output,
            String errorOutput) {
        public static CallFailure of(Failure failure) {
            return failure instanceof WorkerLost lost
                    ? new CallFailure(
                            lost.status(),
                            lost.getMessage(),
                            true,
                            lost.timedOut(),
                            WorkerLost.isExternalKill(lost),
                            lost.output(),
                            lost.errorOutput())
                    : new CallFailure(failure.status(), failure.getMessage(), false, false, false, "", "");
        }

        Failure failure() {
            return lost ? new WorkerLost(message, timedOut, killed, output, errorOutput) : new Failure(status, message);
        }
    }

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Path folder;
    private final Map<Long, Map<String, Path>> receivedFiles = new HashMap<>();
    private final Map<Long, Path> partialFile = new HashMap<>();
    private volatile long lastReceivedNanos = System.nanoTime();

    /** @param folder takes the files that arrive */
    public RemoteChannel(InputStream in, OutputStream out, Path folder) {
        this.in = new DataInputStream(in);
        this.out = new DataOutputStream(new BufferedOutputStream(out));
        this.folder = folder;
    }

    /** Sends heartbeats until the channel breaks, and calls back once if the other end is silent for too long. */
    public void startHeartbeat(Duration silenceLimit, Runnable onSilence) {
        Thread heartbeat = DaemonThreads.start("heartbeat", () -> {
            try {
                while (true) {
                    send(Kind.PULSE, 0, true);
                    Thread.sleep(HEARTBEAT_INTERVAL.toMillis());
                }
            } catch (IOException | InterruptedException ended) {
                // The reader meets the same end.
            }
        });
        awaitTimeout(silenceLimit, onSilence, heartbeat);
    }

    private void awaitTimeout(Duration silenceLimit, Runnable onSilence, Thread heartbeat) {
        var unused = DaemonThreads.after(HEARTBEAT_INTERVAL, () -> {
            if (System.nanoTime() - lastReceivedNanos > silenceLimit.toNanos()) {
                DaemonThreads.start("heartbeat timeout", onSilence);
            } else if (heartbeat.isAlive()) {
                awaitTimeout(silenceLimit, onSilence, heartbeat);
            }
        });
    }

    public void send(Kind kind, long call, Object body) throws IOException {
        byte[] json = WorkerMessage.GSON.toJson(body).getBytes(UTF_8);
        write(kind, call, json, json.length);
    }

    public void sendFiles(long call, Map<String, Path> files) throws IOException {
        byte[] piece = new byte[files.isEmpty() ? 0 : PIECE_BYTES];
        for (Map.Entry<String, Path> file : files.entrySet()) {
            send(Kind.FILE, call, file.getKey());
            try (InputStream source = new FileInputStream(file.getValue().toFile())) {
                for (int length = source.read(piece); length > 0; length = source.read(piece)) {
                    write(Kind.PIECE, call, piece, length);
                }
            }
        }
    }

    private synchronized void write(Kind kind, long call, byte[] bytes, int length) throws IOException {
        out.writeUTF(kind.name());
        out.writeLong(call);
        out.writeInt(length);
        out.write(bytes, 0, length);
        // srun holds output back until a line ends.
        out.write('\n');
        out.flush();
    }

    /** The next frame that is not a heartbeat or a piece of a file. For one thread only. */
    public Frame receive() throws IOException {
        while (true) {
            Kind kind;
            try {
                kind = Kind.valueOf(in.readUTF());
            } catch (IllegalArgumentException garbled) {
                throw new IOException("something else wrote to the connection", garbled);
            }
            long call = in.readLong();
            int length = in.readInt();
            if (length < 0 || length > MAX_FRAME_BYTES) {
                throw new IOException("something else wrote to the connection");
            }
            byte[] bytes = new byte[length];
            in.readFully(bytes);
            if (in.readByte() != '\n') {
                throw new IOException("something else wrote to the connection");
            }
            lastReceivedNanos = System.nanoTime();
            if (kind == Kind.FILE) {
                Path file = Files.createTempFile(Files.createDirectories(folder), "attachment", ".bin");
                partialFile.put(call, file);
                receivedFiles
                        .computeIfAbsent(call, unused -> new LinkedHashMap<>())
                        .put(WorkerMessage.GSON.fromJson(new String(bytes, UTF_8), String.class), file);
            } else if (kind == Kind.PIECE) {
                Files.write(Objects.requireNonNull(partialFile.get(call)), bytes, StandardOpenOption.APPEND);
            } else if (kind != Kind.PULSE) {
                partialFile.remove(call);
                return new Frame(
                        kind,
                        call,
                        new String(bytes, UTF_8),
                        Objects.requireNonNullElse(receivedFiles.remove(call), Map.of()));
            }
        }
    }
}
