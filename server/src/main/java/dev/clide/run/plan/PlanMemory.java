package dev.clide.run.plan;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.format.DataFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A buffer or an image.
 *
 * @param image null for a buffer
 * @param written whether any step may change it
 */
public record PlanMemory(
        String name,
        ElementLayout element,
        BufferShape shape,
        @Nullable ImageFormat image,
        AccessQualifier access,
        boolean svm,
        boolean written,
        MemoryContents contents,
        int place) {
    public long bytes() {
        return shape.length() * element.size();
    }

    public boolean isFromPicture() {
        return contents instanceof MemoryContents.File file && new DataFile(Path.of(file.path())).isPicture();
    }
}
