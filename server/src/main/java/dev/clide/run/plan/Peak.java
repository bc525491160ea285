package dev.clide.run.plan;

import dev.clide.driver.protocol.Request;

/** The most that a device did in clide's own kernels. A multiply-add of two floats counts as two operations. */
public record Peak(double bytesPerSecond, double operationsPerSecond) {
    public record Measurement() implements Request<Peak> {
        @Override
        public Class<Peak> replyType() {
            return Peak.class;
        }
    }
}
