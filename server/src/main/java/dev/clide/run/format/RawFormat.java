package dev.clide.run.format;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.expr.BadValue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file of bytes as they lie on the device, padding included. */
final class RawFormat implements DataFormat.Writable {
    @Override
    public List<Long> measure(Path path, Request request) throws IOException {
        ElementLayout element = request.element();
        long bytes = Files.size(path);
        if (bytes % element.size() != 0) {
            throw new BadValue("has " + bytes + " bytes, which is not a multiple of the " + element.size()
                    + " that one " + element.name() + " takes");
        }
        return List.of((long) element.lanes().size(), bytes / element.size());
    }

    @Override
    public void read(Path path, Request request, BufferData data) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            for (ByteBuffer chunk : data.chunks()) {
                readFully(channel, chunk);
            }
        }
    }

    @Override
    public void write(Path path, BufferData data, BufferShape shape) throws IOException {
        try (FileChannel channel = FileChannel.open(path, CREATE, WRITE, TRUNCATE_EXISTING)) {
            for (ByteBuffer chunk : data.chunks()) {
                while (chunk.hasRemaining()) {
                    channel.write(chunk);
                }
            }
        }
    }

    static void readFully(ReadableByteChannel channel, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            if (channel.read(bytes) < 0) {
                throw new BadValue("ends too soon");
            }
        }
    }
}
