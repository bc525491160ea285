package dev.clide.project;

/** A macro that the host supplies. The name may carry a parameter list, as in {@code SQUARE(x)}. */
public record Define(String name, String value) {
    /** Reads the operand of {@code -D}. */
    public static Define parse(String operand) {
        int equals = operand.indexOf('=');
        return equals < 0
                ? new Define(operand, "1")
                : new Define(operand.substring(0, equals), operand.substring(equals + 1));
    }

    /** The name without its parameter list. */
    public String identifier() {
        int open = name.indexOf('(');
        return open < 0 ? name : name.substring(0, open);
    }
}
