package dev.clide.status;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Something that could not be done. The message is fit to show: what is wrong, then on further lines what to do. */
public class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    private final ExitStatus status;

    public Failure(ExitStatus status, String message) {
        super(message);
        this.status = status;
    }

    public static Failure request(String message) {
        return new Failure(ExitStatus.REQUEST, message);
    }

    /** For an exception that comes of the user's input. */
    public static Failure request(Exception cause) {
        return request(describe(cause));
    }

    public static Failure machine(String message) {
        return new Failure(ExitStatus.MACHINE, message);
    }

    public static Failure internal(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            return machine("clide ran out of its " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB of memory\ngive it more, as with CLIDE_JAVA_OPTS=-Xmx4g");
        }
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        List<String> lines = trace.toString().lines().limit(12).toList();
        return new Failure(ExitStatus.INTERNAL, "internal error: " + String.join("\n", lines));
    }

    /** An exception's message, with the reason that the JDK's file exceptions leave to their class's name. */
    public static String describe(Exception cause) {
        if (cause instanceof NoSuchFileException) {
            return cause.getMessage() + ": no such file or folder";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return cause.getMessage() + ": a file is in the way";
        }
        if (cause instanceof AccessDeniedException) {
            return cause.getMessage() + ": permission denied";
        }
        return cause.getMessage() == null ? cause.toString() : cause.getMessage();
    }

    public ExitStatus status() {
        return status;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
