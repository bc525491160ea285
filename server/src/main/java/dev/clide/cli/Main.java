package dev.clide.cli;

/** The entry point. The commands that speak a protocol start without the command-line parser, which is slow to load. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        System.exit(Commands.execute(arguments).code());
    }
}
