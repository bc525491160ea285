package dev.clide.status;

/** In rising order: of several, the highest wins. */
public enum ExitStatus {
    OK(0),
    /** An error in a kernel, a failed expectation, a crash or a time-out. */
    KERNEL(1),
    /** A flag, a configuration, a run file or an unreadable input. */
    REQUEST(2),
    /** No driver, or no such device. */
    MACHINE(3),
    /** A fault in clide itself. */
    INTERNAL(4);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    public ExitStatus worst(ExitStatus other) {
        return other.code > code ? other : this;
    }
}
