package dev.clide.run.format;

import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes a .npy file piece by piece, so that its array need never be in memory as a whole. */
public final class NpyStream {
    private final OutputStream out;
    private final ElementLayout element;

    /** Writes the header. */
    public NpyStream(OutputStream out, ElementLayout element, BufferShape shape) throws IOException {
        this.out = out;
        this.element = element;
        out.write(header(element, shape).array());
    }

    private static ByteBuffer header(ElementLayout element, BufferShape shape) {
        List<Long> extents = new ArrayList<>(shape.size());
        Collections.reverse(extents);
        if (element.kind() == ElementLayout.Kind.VECTOR) {
            extents.add((long) element.count());
        }
        return NpyHeader.write(element, extents);
    }

    /** Takes whole elements in a device's layout. A struct keeps its padding, and a vector of three loses it. */
    public void write(byte[] elements) throws IOException {
        int kept = element.isNumeric() ? element.count() * element.scalar().bytes() : element.size();
        if (kept == element.size()) {
            out.write(elements);
            return;
        }
        byte[] dense = new byte[elements.length / element.size() * kept];
        for (int index = 0; index * kept < dense.length; index++) {
            System.arraycopy(elements, index * element.size(), dense, index * kept, kept);
        }
        out.write(dense);
    }
}
