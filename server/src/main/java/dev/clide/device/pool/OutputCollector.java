package dev.clide.device.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.device.protocol.FramedOutput;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Drains one of a worker's standard streams, takes out the worker's frames, and hands out the rest a request at a time. */
public final class OutputCollector {
    private static final int MAX_BYTES = 1 << 20;

    private final BlockingQueue<String> parts = new LinkedBlockingQueue<>();
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final FramePayloads payloads = new FramePayloads();
    private long dropped;

    /** For a stream that has no frames. */
    public static OutputCollector of(InputStream stream) {
        return start(stream, new byte[0]);
    }

    /** @param key that of the {@link FramedOutput} at the other end */
    static OutputCollector of(InputStream stream, String key) {
        return start(stream, FramedOutput.mark(key));
    }

    private static OutputCollector start(InputStream stream, byte[] mark) {
        OutputCollector collector = new OutputCollector();
        DaemonThreads.start("worker output", () -> collector.drain(stream, mark));
        return collector;
    }

    FramePayloads payloads() {
        return payloads;
    }

    /** What was printed up to the end of the request that has just ended, or of the process. */
    public String take() throws InterruptedException {
        String part = parts.poll(5, TimeUnit.SECONDS);
        return part == null ? "" : part;
    }

    private void drain(InputStream stream, byte[] mark) {
        int matched = 0;
        try (DataInputStream in = new DataInputStream(stream)) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (matched > 0 && next != mark[matched]) {
                    append(mark, matched);
                    matched = 0;
                }
                if (mark.length == 0 || next != mark[matched]) {
                    append((byte) next);
                } else if (++matched == mark.length) {
                    matched = 0;
                    readFrame(in);
                }
            }
        } catch (IOException closed) {
            // The process was killed, which ends its output like any other end.
        }
        append(mark, matched);
        endPart();
        payloads.close();
    }

    private void readFrame(DataInputStream in) throws IOException {
        short length = in.readShort();
        if (length == FramedOutput.END_OF_OUTPUT) {
            endPart();
        } else {
            payloads.add(in.readNBytes(Short.toUnsignedInt(length)));
        }
    }

    private void append(byte[] bytes, int count) {
        for (int at = 0; at < count; at++) {
            append(bytes[at]);
        }
    }

    private void append(byte next) {
        if (kept.size() < MAX_BYTES) {
            kept.write(next);
        } else {
            dropped++;
        }
    }

    private void endPart() {
        // Windows's C library ends a line of printf with both.
        String text = kept.toString(UTF_8).replace(System.lineSeparator(), "\n");
        parts.add(text + (dropped == 0 ? "" : "\n[" + dropped + " more bytes were left out]\n"));
        kept.reset();
        dropped = 0;
    }
}
