package dev.clide.run.infer;

import dev.clide.run.data.BufferShape;
import dev.clide.run.planning.LaunchSizes;
import java.util.List;

/**
 * A launch that might be made.
 *
 * @param extents the size of the problem, which the global size may round up
 * @param extentsReason says where the extents came from, and {@code localReason} where the local size did
 */
record LaunchCandidate(List<Long> extents, LaunchSizes launch, String extentsReason, String localReason) {
    /** A dimension that the launch lacks is taken to be like its first. */
    long extent(int dimension) {
        return extents.get(dimension < extents.size() ? dimension : 0);
    }

    /** The product of the extents. */
    long covered() {
        return new BufferShape(extents, "").length();
    }
}
