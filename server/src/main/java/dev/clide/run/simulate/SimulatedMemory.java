package dev.clide.run.simulate;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.plan.PlanMemory;
import dev.clide.simulator.Simulator;
import dev.clide.simulator.builtin.image.ImageObject;
import dev.clide.simulator.machine.Allocation;
import dev.clide.status.Failure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A buffer or an image of the simulator. It gets its bytes from the first upload, in that upload's chunks. */
public final class SimulatedMemory {
    final PlanMemory description;

    private final List<ByteBuffer> chunks = new ArrayList<>();
    private final @Nullable IntFunction<ByteBuffer> pages;
    private long uploaded;
    private long argument;
    private @Nullable Allocation allocation;

    /** With {@code pages} it needs no upload, and only kernels may use it. */
    SimulatedMemory(PlanMemory description, @Nullable IntFunction<ByteBuffer> pages) {
        this.description = description;
        this.pages = pages;
    }

    boolean isUploaded() {
        return uploaded == description.bytes();
    }

    /** Takes the next chunk. If the host has no more use for it, that needs no copy. */
    void upload(ByteBuffer host, boolean mayKeep) throws Failure {
        try {
            chunks.add(
                    mayKeep
                            ? host.slice()
                            : ByteBuffer.allocateDirect(host.remaining())
                                    .put(host.duplicate())
                                    .flip());
        } catch (OutOfMemoryError full) {
            throw Failure.machine("the simulator has no room for the " + description.bytes() + " bytes of `"
                    + description.name() + "`");
        }
        uploaded += host.remaining();
    }

    void write(long offset, ByteBuffer host) {
        move(true, offset, host);
    }

    void read(long offset, ByteBuffer host) {
        move(false, offset, host);
    }

    void copyTo(SimulatedMemory target) {
        long offset = 0;
        for (ByteBuffer chunk : chunks) {
            target.move(true, offset, chunk);
            offset += chunk.remaining();
        }
    }

    void fill(byte[] element) {
        for (ByteBuffer chunk : chunks) {
            chunk.put(0, element);
            for (int done = element.length; done < chunk.capacity(); done *= 2) {
                chunk.put(done, chunk, 0, Math.min(done, chunk.capacity() - done));
            }
        }
    }

    private void move(boolean inwards, long offset, ByteBuffer host) {
        int chunkBytes = chunks.get(0).capacity();
        int done = 0;
        while (done < host.remaining()) {
            ByteBuffer chunk = chunks.get((int) ((offset + done) / chunkBytes));
            int at = (int) ((offset + done) % chunkBytes);
            int bytes = Math.min(host.remaining() - done, chunk.capacity() - at);
            if (inwards) {
                chunk.put(at, host, host.position() + done, bytes);
            } else {
                host.put(host.position() + done, chunk, at, bytes);
            }
            done += bytes;
        }
    }

    /** Its address stays the same in every launch. */
    Allocation allocationIn(Simulator simulator) {
        if (allocation == null) {
            allocation = simulator
                    .memory()
                    .add(
                            pages == null
                                    ? Allocation.over(description.name(), AddressSpace.GLOBAL, Scalar.UCHAR, chunks)
                                    : Allocation.paged(
                                            description.name(),
                                            AddressSpace.GLOBAL,
                                            Scalar.UCHAR,
                                            description.bytes(),
                                            pages));
            ImageFormat format = description.image();
            argument = format == null
                    ? allocation.address()
                    : simulator
                            .memory()
                            .handle(new ImageObject(
                                    allocation, description.shape().size(), format));
        }
        return allocation;
    }

    /** A buffer's address or an image's handle, once it has its allocation. */
    long argument() {
        return argument;
    }

    /** As arrays of rows, so that a message can name a pixel by its coordinates. */
    Type pixels() {
        ElementLayout pixel = description.element();
        Type type = pixel.count() == 1
                ? pixel.scalar()
                : pixel.count() == 3
                        ? new Type.Array(pixel.scalar(), 3)
                        : new Type.Vector(pixel.scalar(), pixel.count());
        for (long extent : description.shape().size()) {
            type = new Type.Array(type, extent);
        }
        return type;
    }
}
