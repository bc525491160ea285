package dev.clide.run.expr;

/** A value, an expression or a data file that cannot be used. The message is fit to show; the caller knows where. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadValue(String message) {
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
