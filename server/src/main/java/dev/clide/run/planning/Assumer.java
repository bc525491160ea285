package dev.clide.run.planning;

import dev.clide.driver.Device;
import dev.clide.semantics.Analysis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies the sizes and arguments that a single launch leaves out. */
public interface Assumer {
    /** Leaves the planner to ask for all that is missing. */
    Assumer NONE = (given, analysis, device) -> List.of();

    /** Throws {@code Invalid} or {@link Mistakes} to say what cannot be assumed. */
    List<Assumption> assume(Given given, Analysis analysis, @Nullable Device device);
}
