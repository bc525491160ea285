package dev.clide.run.tune;

import dev.clide.driver.Digest;
import dev.clide.driver.Reply;
import dev.clide.driver.protocol.Scratch;
import dev.clide.run.data.Data;
import dev.clide.run.data.Element;
import dev.clide.run.plan.Outcome;
import dev.clide.run.plan.Plan;
import dev.clide.status.Failure;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole outputs of one run, in files that last until this is closed. */
record Copies(Map<String, Copy> byName) implements AutoCloseable {
    static final Copies NONE = new Copies(Map.of());

    /** An output's bytes as they lay on the device. */
    record Copy(Element element, long length, Path file) {
        private static final int BLOCK_BYTES = 4 << 20;

        int blocks() {
            return (int) ((length + blockLength() - 1) / blockLength());
        }

        /** In elements. */
        int blockLength() {
            return Math.max(1, BLOCK_BYTES / element.size());
        }

        Data block(int number) throws Failure {
            long first = (long) number * blockLength();
            byte[] bytes = new byte[(int) Math.min(blockLength(), length - first) * element.size()];
            try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
                in.seek(first * element.size());
                in.readFully(bytes);
            } catch (IOException unreadable) {
                throw Failure.machine("cannot read the copy of an output: " + Failure.describe(unreadable));
            }
            return Data.wrap(element, bytes);
        }

        /** How another output's type or length differs, as in "int[8], not float[8]"; null if lanes can be compared. */
        @Nullable
        String unlike(Element other, long otherLength) {
            return other.size() == element.size() && other.lanes().equals(element.lanes()) && otherLength == length
                    ? null
                    : other.name() + "[" + otherLength + "], not " + element.name() + "[" + length + "]";
        }
    }

    /** The name under which an output's copy travels. A run's own files have absolute paths. */
    static String attachment(String output) {
        return "copy-" + Digest.of(List.of(output)) + ".bin";
    }

    /** The same plan, which also sends each output back whole. */
    static Plan request(Plan plan) {
        return Readbacks.change(
                plan,
                output -> Readbacks.withFiles(
                        output,
                        Stream.concat(output.files().stream(), Stream.of(attachment(output.name())))
                                .toList()));
    }

    /** Those in the reply to a {@link #request}. */
    static Copies in(Reply<Outcome> reply) {
        Map<String, Copy> copies = new LinkedHashMap<>();
        Outcome.Results results = reply.value().results();
        for (Outcome.Output output : results == null ? List.<Outcome.Output>of() : results.outputs()) {
            Path file = Objects.requireNonNull(reply.attachments().get(attachment(output.name())));
            copies.put(output.name(), new Copy(output.element(), output.shape().length(), file));
        }
        return new Copies(copies);
    }

    /** The reply without these files, so that closing it leaves them. */
    Reply<Outcome> takenFrom(Reply<Outcome> reply) {
        Map<String, Path> rest = new LinkedHashMap<>(reply.attachments());
        byName.keySet().forEach(output -> rest.remove(attachment(output)));
        return new Reply<>(reply.value(), reply.output(), reply.errorOutput(), rest);
    }

    @Override
    public void close() {
        byName.values().forEach(copy -> Scratch.delete(copy.file()));
    }
}
