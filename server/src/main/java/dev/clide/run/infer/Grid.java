package dev.clide.run.infer;

import dev.clide.run.infer.ranges.Geometry;
import java.util.List;

/**
 * A launch that might be made.
 *
 * @param extents the size of the problem, which the global size may round up
 * @param why says where the extents came from, and {@code whyLocal} where the local size did
 */
record Grid(List<Long> extents, Geometry launch, String why, String whyLocal) {
    /** A dimension that the launch lacks is taken to be like its first. */
    long extent(int dimension) {
        return extents.get(dimension < extents.size() ? dimension : 0);
    }
}
