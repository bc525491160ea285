package dev.clide.capture.recording;

/** A process that called OpenCL, and how the library got into it. */
public record HostProcess(long pid, Route route) {
    public enum Route {
        LAYER,
        /** In the place of a loader that has no layers. */
        LOADER
    }
}
