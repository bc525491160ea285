package dev.clide.run.data;

import dev.clide.run.data.NpyHeader.Field;
import dev.clide.run.expr.BadValue;
import dev.clide.semantics.type.Scalar;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** NumPy's arrays. A vector's lanes are the last axis, and a struct is a structured item. Types must match. */
final class Npy implements DataFile.Format {
    private static final int BATCH_BYTES = 1 << 20;

    @Override
    public List<Long> measure(Path path, Element element, String order) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            NpyHeader header = NpyHeader.read(channel);
            checkTypes(header, element);
            long needed = new Shape(header.shape(), "").length() * header.itemSize();
            long present = channel.size() - channel.position();
            if (present != needed) {
                throw new BadValue("has " + present + " bytes of data, where its header promises " + needed);
            }
            List<Long> extents = new ArrayList<>(header.shape());
            if (header.fields().size() > 1 || extents.isEmpty()) {
                extents.add((long) header.fields().size());
            }
            Collections.reverse(extents);
            return extents;
        }
    }

    private static void checkTypes(NpyHeader header, Element element) {
        List<Scalar> held = header.fields().stream().map(Field::type).toList();
        List<Scalar> wanted = element.lanes().stream().map(Element.Lane::type).toList();
        boolean uniform = wanted.stream().distinct().count() == 1;
        boolean bytes =
                held.equals(List.of(Scalar.BOOL)) && uniform && wanted.get(0).bytes() == 1;
        if (held.equals(wanted) || bytes || (uniform && held.equals(wanted.subList(0, 1)))) {
            return;
        }
        String needed = names(uniform ? wanted.subList(0, 1) : wanted);
        throw new BadValue("holds " + names(held) + ", but " + element.name() + " needs " + needed + "\n"
                + (uniform
                        ? "save it as `a.astype(numpy." + needed + ")`"
                        : "save a structured array with those fields"));
    }

    private static String names(List<Scalar> types) {
        String names = types.stream().limit(12).map(NpyHeader::numpyName).collect(Collectors.joining(", "));
        return types.size() == 1 ? names : "(" + names + (types.size() > 12 ? ", ...)" : ")");
    }

    @Override
    public void read(Path path, Data data, Shape shape) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            NpyHeader header = NpyHeader.read(channel);
            Field[] fields = header.fields().toArray(new Field[0]);
            if (fields.length == 1
                    && !fields[0].bigEndian()
                    && !header.fortranOrder()
                    && isDense(data)
                    && header.itemSize() == fields[0].type().bytes()) {
                for (ByteBuffer chunk : data.chunks()) {
                    Raw.readFully(channel, chunk);
                }
                return;
            }
            int perBatch = Math.max(1, BATCH_BYTES / header.itemSize());
            ByteBuffer batch = ByteBuffer.allocate(perBatch * header.itemSize());
            long items = data.size() / fields.length;
            for (long item = 0; item < items; item++) {
                int within = (int) (item % perBatch);
                if (within == 0) {
                    Raw.readFully(
                            channel, batch.clear().limit((int) Math.min(perBatch, items - item) * header.itemSize()));
                }
                long lane = (header.fortranOrder() ? rowMajor(item, header.shape()) : item) * fields.length;
                for (Field field : fields) {
                    batch.order(field.bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
                    data.setBits(lane++, Data.read(batch, within * header.itemSize() + field.offset(), field.type()));
                }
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
    public void write(Path path, Data data, Shape shape) throws IOException {
        Element element = data.element();
        List<Long> extents = new ArrayList<>(shape.size());
        Collections.reverse(extents);
        if (element.kind() == Element.Kind.VECTOR) {
            extents.add((long) element.count());
        }
        try (FileChannel channel = Raw.create(path)) {
            Raw.writeFully(channel, NpyHeader.write(element, extents));
            if (!element.isNumeric() || isDense(data)) {
                for (ByteBuffer chunk : data.chunks()) {
                    Raw.writeFully(channel, chunk);
                }
                return;
            }
            ByteBuffer batch = ByteBuffer.allocate(BATCH_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            for (long lane = 0; lane < data.size(); lane++) {
                Data.write(batch, batch.position(), element.scalar(), data.bits(lane));
                if (!batch.position(batch.position() + element.scalar().bytes()).hasRemaining()) {
                    Raw.writeFully(channel, batch.flip());
                    batch.clear();
                }
            }
            Raw.writeFully(channel, batch.flip());
        }
    }

    private static boolean isDense(Data data) {
        Element element = data.element();
        return element.isNumeric()
                && element.size() == element.count() * element.scalar().bytes();
    }
}
