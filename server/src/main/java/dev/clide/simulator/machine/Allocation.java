package dev.clide.simulator.machine;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * A buffer, an image's pixels or a variable in memory. A private one has a copy for each lane, so a byte is found by its
 * position, which {@link #position} gives. The bytes are outside the Java heap.
 */
public final class Allocation {
    private static final char[] UNTRACKED = {};

    /** What may be done with the memory. */
    public enum Permission {
        READ_WRITE,
        /** The kernel has only pointers to {@code const}, so a write is possible but not expected. */
        READ_MOSTLY,
        READ_ONLY,
        WRITE_ONLY
    }

    private String name;
    private final AddressSpace space;
    private Type type;
    private final long size;
    private final long laneStride;
    private final ByteBuffer[] chunks;
    private final int chunkBytes;
    private final IntFunction<ByteBuffer> source;

    /** One for each byte of local and private memory. Global memory always counts as set. */
    private final char[] taints;

    /** By the numbers that their addresses have. */
    final Map<Integer, Extent> subBuffers = new HashMap<>();

    private Permission permission = Permission.READ_WRITE;
    private boolean tainted;

    /** The chunk that was touched last. Neighbouring lanes mostly share it, which saves each a division. */
    private ByteBuffer current;

    private long currentStart;
    int number;

    private Allocation(String name, AddressSpace space, Type type, long size, IntFunction<ByteBuffer> source) {
        this.name = name;
        this.space = space;
        this.type = type;
        this.size = size;
        laneStride = space == AddressSpace.PRIVATE ? size : 0;
        this.source = source;
        current = source.apply(0).slice().order(ByteOrder.LITTLE_ENDIAN);
        chunkBytes = current.capacity();
        chunks = new ByteBuffer[size <= chunkBytes ? 1 : Math.toIntExact((size + chunkBytes - 1) / chunkBytes)];
        chunks[0] = current;
        taints = space == AddressSpace.PRIVATE || space == AddressSpace.LOCAL ? new char[chunkBytes] : UNTRACKED;
    }

    /**
     * Global or constant memory over bytes that exist. All chunks but the last have one size.
     *
     * @param type an array of the elements
     */
    public static Allocation over(String name, AddressSpace space, Type type, List<ByteBuffer> chunks) {
        long size = chunks.stream().mapToLong(ByteBuffer::remaining).sum();
        return paged(name, space, type, size, chunks.isEmpty() ? ByteBuffer::allocateDirect : chunks::get);
    }

    /** Like {@link #over}, but it asks for each chunk after the first only when that is touched, and then once. */
    public static Allocation paged(
            String name, AddressSpace space, Type type, long size, IntFunction<ByteBuffer> chunks) {
        return new Allocation(name, space, type, size, chunks);
    }

    /** Makes the chunk that holds a position the current one, and returns the place in it. */
    private int seek(long position) {
        if (position < currentStart || position >= currentStart + chunkBytes) {
            int index = (int) (position / chunkBytes);
            if (chunks[index] == null) {
                chunks[index] = source.apply(index).slice().order(ByteOrder.LITTLE_ENDIAN);
            }
            current = chunks[index];
            currentStart = (long) index * chunkBytes;
        }
        return (int) (position - currentStart);
    }

    /** Zeros, in {@code copies} copies if the memory is private. */
    public static Allocation zeros(String name, AddressSpace space, Type type, int size, int copies) {
        int bytes = space == AddressSpace.PRIVATE ? Math.multiplyExact(size, copies) : size;
        return new Allocation(name, space, type, size, whole -> ByteBuffer.allocateDirect(bytes));
    }

    public String name() {
        return name;
    }

    /** A buffer goes by the name and the type of the parameter that it is passed for. */
    public void rename(String parameter, Type array) {
        name = parameter;
        type = array;
    }

    public AddressSpace space() {
        return space;
    }

    public Type type() {
        return type;
    }

    /** In bytes; of one copy, if the memory is private. */
    public long size() {
        return size;
    }

    public Permission permission() {
        return permission;
    }

    public void permit(Permission granted) {
        permission = granted;
    }

    /** Unique within a {@link Memory}, and small. */
    public int number() {
        return number;
    }

    public long address() {
        return Address.of(number, 0);
    }

    /** What an address that belongs to it may reach. */
    public Extent extentAt(long address) {
        Extent subBuffer = subBuffers.get(Address.allocation(address));
        return subBuffer != null ? subBuffer : new Extent(name, type, 0, size);
    }

    public long position(int lane, long offset) {
        return lane * laneStride + offset;
    }

    /** 1, 2, 4 or 8 bytes, extended with the sign. */
    public long get(long position, int bytes) {
        int at = seek(position);
        if (at + bytes > chunkBytes) {
            int half = bytes / 2;
            return get(position + half, half) << (8 * half) | (get(position, half) & ((1L << (8 * half)) - 1));
        }
        return switch (bytes) {
            case 4 -> current.getInt(at);
            case 8 -> current.getLong(at);
            case 1 -> current.get(at);
            default -> current.getShort(at);
        };
    }

    /** {@link #get} for each lane of an access, {@code within} bytes further on. Only the bits in {@code kept} stay. */
    public void getAll(Access access, int within, int bytes, long kept, long[] byLane) {
        int[] lanes = access.lanes;
        long[] positions = access.positions;
        int count = access.count;
        if (bytes == 4 && chunks.length == 1) {
            for (int k = 0; k < count; k++) {
                byLane[lanes[k]] = current.getInt((int) positions[k] + within) & kept;
            }
            return;
        }
        for (int k = 0; k < count; k++) {
            byLane[lanes[k]] = get(positions[k] + within, bytes) & kept;
        }
    }

    /** Leaves the bytes' taints as they are. */
    public void put(long position, int bytes, long bits) {
        int at = seek(position);
        if (at + bytes > chunkBytes) {
            int half = bytes / 2;
            put(position, half, bits);
            put(position + half, half, bits >> (8 * half));
            return;
        }
        switch (bytes) {
            case 4 -> current.putInt(at, (int) bits);
            case 8 -> current.putLong(at, bits);
            case 1 -> current.put(at, (byte) bits);
            default -> current.putShort(at, (short) bits);
        }
    }

    /** Whether values keep their taints here. */
    public boolean keepsTaints() {
        return taints != UNTRACKED;
    }

    /** False only if every byte is clean. */
    public boolean isTainted() {
        return tainted;
    }

    /** The first of an access's entries that meets a tainted byte, or else their count. */
    public int firstTainted(Access access, int within, int bytes) {
        long[] positions = access.positions;
        for (int k = 0, count = tainted ? access.count : 0; k < count; k++) {
            int at = (int) positions[k] + within;
            int any = bytes == 4 ? taints[at] | taints[at + 1] | taints[at + 2] | taints[at + 3] : taint(at, bytes);
            if (any != Taint.CLEAN) {
                return k;
            }
        }
        return access.count;
    }

    public char taint(long position, int bytes) {
        if (!tainted) {
            return Taint.CLEAN;
        }
        char worst = Taint.CLEAN;
        boolean someClean = false;
        for (int at = (int) position; at < position + bytes; at++) {
            worst = Taint.worse(worst, taints[at]);
            someClean |= taints[at] == Taint.CLEAN;
        }
        return someClean && worst != Taint.CLEAN ? Taint.partial(worst) : worst;
    }

    public void setTaint(long position, int bytes, char taint) {
        if (tainted || (taint != Taint.CLEAN && keepsTaints())) {
            tainted = true;
            Arrays.fill(taints, (int) position, (int) position + bytes, taint);
        }
    }

    /** Copies bytes with their taints, and returns whether any byte changed. */
    public boolean copy(long position, Allocation source, long from, int bytes) {
        boolean changed = false;
        int step = bytes % 8 == 0 ? 8 : bytes % 4 == 0 ? 4 : 1;
        for (int done = 0; done < bytes; done += step) {
            long bits = source.get(from + done, step);
            changed |= bits != get(position + done, step);
            put(position + done, step, bits);
        }
        if (source.tainted && keepsTaints()) {
            tainted = true;
            System.arraycopy(source.taints, (int) from, taints, (int) position, bytes);
        } else {
            setTaint(position, bytes, Taint.CLEAN);
        }
        return changed;
    }

    public void zero(long position, int bytes, char taint) {
        int step = bytes % 8 == 0 ? 8 : bytes % 4 == 0 ? 4 : 1;
        for (int done = 0; done < bytes; done += step) {
            put(position + done, step, 0);
        }
        setTaint(position, bytes, taint);
    }
}
