package dev.clide.project;

/** A build option that clide will not pass on. The message is fit to show. */
public final class OptionException extends Exception {
    private static final long serialVersionUID = 1;

    OptionException(String message) {
        super(message);
    }
}
