package dev.clide.run.infer;

import dev.clide.run.planning.Assumption;
import java.util.List;

/**
 * Values that a host could well pass, and that inference avoided or never met.
 *
 * @param assumptions all that the launch leaves out
 * @param words what differs from the run, to follow "with"
 * @param runIsOdd whether these are the usual sizes, and the run's own were adjusted to suit the kernel
 */
public record AwkwardValues(List<Assumption> assumptions, String words, boolean runIsOdd) {}
