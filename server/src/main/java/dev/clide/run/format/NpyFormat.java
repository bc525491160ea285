package dev.clide.run.format;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.expr.BadValue;
import dev.clide.run.format.NpyDtype.Slot;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * NumPy's arrays. A vector's lanes are the last axis, and a struct is a structured item. Numbers of another type are
 * converted as those in a run file are.
 */
final class NpyFormat implements DataFormat.Writable {
    private static final int BATCH_BYTES = 1 << 20;

    @Override
    public List<Long> measure(Path path, Request request) throws IOException {
        return measure(header(path), request);
    }

    @Override
    public DataFile.@Nullable Stored stored(Path path, ReadOptions options) throws IOException {
        return stored(header(path));
    }

    @Override
    public void read(Path path, Request request, BufferData data) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            read(NpyHeader.read(in, Files.size(path)), in, request, data);
        }
    }

    private static NpyHeader header(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return NpyHeader.read(in, Files.size(path));
        }
    }

    static DataFile.@Nullable Stored stored(NpyHeader header) {
        List<Slot> slots = header.item().slots();
        return slots.size() == 1 ? new DataFile.Stored(slots.get(0).type(), header.shape()) : null;
    }

    static List<Long> measure(NpyHeader header, Request request) {
        List<Slot> slots = slots(header, request);
        List<ElementLayout.Lane> lanes = request.element().lanes();
        Set<String> conversions = new LinkedHashSet<>();
        for (int i = 0; i < Math.max(slots.size(), lanes.size()); i++) {
            Scalar from = slots.get(i % slots.size()).type();
            Scalar to = lanes.get(i % lanes.size()).type();
            if (from != to && !(from == Scalar.BOOL && to.bytes() == 1)) {
                conversions.add(NpyHeader.numpyName(from) + " was converted to " + to.keyword());
            }
        }
        conversions.forEach(request.notes());
        if (header.item() instanceof NpyDtype.Subarray && lanes.size() != 2) {
            request.notes().accept("each complex number was read as its real and its imaginary part");
        }
        List<Long> extents = new ArrayList<>(header.shape());
        if (slots.size() > 1 || extents.isEmpty()) {
            extents.add((long) slots.size());
        }
        Collections.reverse(extents);
        return extents;
    }

    /** The numbers to take from each item, in the order of the lanes that they fill. */
    private static List<Slot> slots(NpyHeader header, Request request) {
        List<Slot> all = header.item().slots();
        return header.item() instanceof NpyDtype.Structured && all.size() > 1
                ? FieldMatcher.match(header.item(), request.element(), request.notes())
                : all;
    }

    static void read(NpyHeader header, InputStream in, Request request, BufferData data) throws IOException {
        Slot[] slots = slots(header, request).toArray(new Slot[0]);
        long items = new BufferShape(header.shape(), "").length();
        if (items * slots.length != data.size()) {
            throw new BadValue("changed while it was being read");
        }
        ReadableByteChannel channel = Channels.newChannel(in);
        if (header.item().equals(new Slot(data.element().scalar(), 0, false))
                && !header.fortranOrder()
                && isDense(data)) {
            for (ByteBuffer chunk : data.chunks()) {
                RawFormat.readFully(channel, chunk);
            }
            return;
        }
        int perBatch = (int) Math.min(items, Math.max(1, BATCH_BYTES / header.itemSize()));
        ByteBuffer batch = ByteBuffer.allocate(perBatch * header.itemSize());
        for (long item = 0; item < items; item++) {
            int within = (int) (item % perBatch);
            if (within == 0) {
                RawFormat.readFully(
                        channel, batch.clear().limit((int) Math.min(perBatch, items - item) * header.itemSize()));
            }
            long lane = (header.fortranOrder() ? rowMajor(item, header.shape()) : item) * slots.length;
            for (Slot slot : slots) {
                batch.order(slot.bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
                data.convert(
                        lane++,
                        slot.type(),
                        BufferData.read(batch, within * header.itemSize() + slot.offset(), slot.type()));
            }
        }
    }

    private static long rowMajor(long columnMajor, List<Long> shape) {
        long rest = columnMajor;
        long index = 0;
        for (long extent : shape) {
            index = index * extent + rest % extent;
            rest /= extent;
        }
        return index;
    }

    @Override
    public void write(Path path, BufferData data, BufferShape shape) throws IOException {
        ElementLayout element = data.element();
        int batchBytes = Math.max(1, BATCH_BYTES / element.size()) * element.size();
        try (OutputStream out = Files.newOutputStream(path)) {
            NpyStream stream = new NpyStream(out, element, shape);
            for (ByteBuffer chunk : data.chunks()) {
                while (chunk.hasRemaining()) {
                    byte[] batch = new byte[Math.min(batchBytes, chunk.remaining())];
                    chunk.get(batch);
                    stream.write(batch);
                }
            }
        }
    }

    private static boolean isDense(BufferData data) {
        ElementLayout element = data.element();
        return element.isNumeric()
                && element.size() == element.count() * element.scalar().bytes();
    }
}
