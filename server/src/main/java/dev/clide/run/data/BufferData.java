package dev.clide.run.data;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.expr.BadValue;
import dev.clide.run.expr.IndexableValues;
import dev.clide.run.expr.Num;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Elements in a device's layout, addressed by lane: the numbers in order, without padding. They lie in chunks of whole
 * elements, so there may be more than 2 GiB. Threads may work on different lanes at once.
 */
public final class BufferData implements IndexableValues {
    private static final int CHUNK_BYTES = 1 << 28;

    private final ElementLayout element;
    private final long length;
    private final Scalar[] types;
    private final int[] offsets;
    private final int chunkShift;
    private final ByteBuffer[] chunks;
    private final Num.Kind kind;
    private volatile @Nullable BitSet integerBytes;

    private BufferData(ElementLayout element, long length, int chunkShift, List<ByteBuffer> chunks) {
        List<ElementLayout.Lane> lanes = element.lanes();
        this.element = element;
        this.length = length;
        this.chunkShift = chunkShift;
        this.chunks = chunks.toArray(new ByteBuffer[0]);
        types = new Scalar[lanes.size()];
        offsets = new int[lanes.size()];
        Num.Kind widest = Num.Kind.SIGNED;
        for (int i = 0; i < types.length; i++) {
            types[i] = lanes.get(i).type();
            offsets[i] = lanes.get(i).offset();
            widest = LaneCodec.kindOf(types[i]).compareTo(widest) > 0 ? LaneCodec.kindOf(types[i]) : widest;
        }
        kind = widest;
        chunks.forEach(chunk -> chunk.order(ByteOrder.LITTLE_ENDIAN));
    }

    /** Zeros, outside the Java heap, where a driver can reach them. */
    public static BufferData allocate(ElementLayout element, long length) {
        return allocate(element, length, CHUNK_BYTES);
    }

    public static BufferData allocate(ElementLayout element, long length, int chunkBytes) {
        int perChunk = Integer.highestOneBit(chunkBytes / element.size());
        List<ByteBuffer> chunks = new ArrayList<>();
        for (long done = 0; done < length; done += perChunk) {
            chunks.add(ByteBuffer.allocateDirect((int) Math.min(perChunk, length - done) * element.size()));
        }
        return new BufferData(element, length, Integer.numberOfTrailingZeros(perChunk), chunks);
    }

    /** A view of a few elements. */
    public static BufferData wrap(ElementLayout element, byte[] bytes) {
        return new BufferData(element, bytes.length / element.size(), 31, List.of(ByteBuffer.wrap(bytes)));
    }

    public static BufferData fromBase64(ElementLayout element, String text) {
        return wrap(element, Base64.getDecoder().decode(text));
    }

    /** The first elements, which must lie in one chunk. */
    public String toBase64(long elements) {
        byte[] bytes = new byte[Math.toIntExact(Math.min(elements, length) * element.size())];
        chunks[0].get(0, bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    public ElementLayout element() {
        return element;
    }

    /** In elements. */
    public long length() {
        return length;
    }

    public int lanesPerElement() {
        return types.length;
    }

    /** In lanes. */
    @Override
    public long size() {
        return length * types.length;
    }

    /** Fresh views of the bytes, in order. */
    public List<ByteBuffer> chunks() {
        List<ByteBuffer> views = new ArrayList<>();
        for (ByteBuffer chunk : chunks) {
            views.add(chunk.duplicate().order(ByteOrder.LITTLE_ENDIAN));
        }
        return views;
    }

    public Scalar type(long lane) {
        return types[element.isNumeric() ? 0 : (int) (lane % types.length)];
    }

    public long bits(long lane) {
        long index = types.length == 1 ? lane : lane / types.length;
        int within = (int) (lane - index * types.length);
        return read(chunks[(int) (index >>> chunkShift)], position(index) + offsets[within], types[within]);
    }

    /**
     * Whether a floating lane is a union's view of an integer. Small integers read as subnormal numbers, and negative ones as
     * NaNs, though never as the one that {@code nan} stands for.
     */
    boolean holdsInteger(long lane) {
        Scalar type = type(lane);
        if (element.isNumeric() || !type.isFloating()) {
            return false;
        }
        long bits = bits(lane);
        double value = FloatBits.value(type, bits);
        double leastNormal =
                type == Scalar.HALF ? 0x1p-14 : type == Scalar.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL;
        if (bits == 0 || bits == FloatBits.bits(type, Double.NaN) || Math.abs(value) >= leastNormal) {
            return false;
        }
        BitSet known = integerBytes;
        if (known == null) {
            known = element.integerBytes();
            integerBytes = known;
        }
        return known.get(offsets[(int) (lane % offsets.length)]);
    }

    public void setBits(long lane, long bits) {
        long index = types.length == 1 ? lane : lane / types.length;
        int within = (int) (lane - index * types.length);
        write(chunks[(int) (index >>> chunkShift)], position(index) + offsets[within], types[within], bits);
    }

    /** Sets a lane from a number of another type. Throws {@link BadValue}, with the place, if the lane cannot hold it. */
    public void convert(long lane, Scalar from, long bits) {
        Scalar to = type(lane);
        try {
            setBits(
                    lane,
                    from == to ? bits : LaneCodec.encode(to, LaneCodec.kindOf(from), LaneCodec.widen(from, bits)));
        } catch (BadValue bad) {
            // The advice that follows the first line is for expressions.
            throw new BadValue("at " + LaneJson.path(element, lane) + ": "
                    + bad.getMessage().split("\n")[0]);
        }
    }

    /** The kind that holds every lane: a struct with one float reads as doubles. */
    @Override
    public Num.Kind kind() {
        return kind;
    }

    @Override
    public long get(long lane) {
        Scalar type = type(lane);
        return kind == Num.Kind.REAL
                ? Double.doubleToRawLongBits(LaneCodec.toDouble(type, bits(lane)))
                : type.wrap(bits(lane));
    }

    private int position(long index) {
        return (int) (index & ((1L << chunkShift) - 1)) * element.size();
    }

    public static long read(ByteBuffer bytes, int at, Scalar type) {
        return switch (type.bytes()) {
            case 1 -> Byte.toUnsignedLong(bytes.get(at));
            case 2 -> Short.toUnsignedLong(bytes.getShort(at));
            case 4 -> Integer.toUnsignedLong(bytes.getInt(at));
            default -> bytes.getLong(at);
        };
    }

    public static void write(ByteBuffer bytes, int at, Scalar type, long bits) {
        switch (type.bytes()) {
            case 1 -> bytes.put(at, (byte) bits);
            case 2 -> bytes.putShort(at, (short) bits);
            case 4 -> bytes.putInt(at, (int) bits);
            default -> bytes.putLong(at, bits);
        }
    }
}
