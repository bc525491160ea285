package dev.clide.run.plan;

import dev.clide.run.data.Element;
import dev.clide.run.data.Shape;
import dev.clide.semantics.type.Access;
import org.jspecify.annotations.Nullable;

/**
 * A buffer or an image.
 *
 * @param image null for a buffer
 * @param written whether any step may change it
 */
public record Memory(
        String name,
        Element element,
        Shape shape,
        @Nullable ImageFormat image,
        Access access,
        boolean svm,
        boolean written,
        Contents contents,
        int place) {
    public long bytes() {
        return shape.length() * element.size();
    }
}
