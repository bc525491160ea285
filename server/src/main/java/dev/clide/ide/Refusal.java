package dev.clide.ide;

/** A request that cannot be met for a reason that the user can act on. The message is fit to show. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message);
    }

    /** For a cause whose own message is fit to show. */
    public Refusal(Exception cause) {
        super(cause.getMessage(), cause);
    }
}
