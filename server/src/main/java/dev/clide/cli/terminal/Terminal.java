package dev.clide.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.report.TerminalStyle;
import dev.clide.source.Severity;
import dev.clide.status.Failure;
import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Results go to standard output, all else to standard error, both in UTF-8 unless they are a Windows console. */
public final class Terminal {
    private static final List<String> ESCAPE_AWARE = List.of("WT_SESSION", "TERM_PROGRAM", "TERM", "ConEmuANSI");

    private final OutputStream out;
    private final Charset charset = charset();
    private final PrintStream err;
    private final boolean errIsTerminal = isTerminal(2);
    private boolean progressShown;
    private boolean printed;
    private @Nullable Failure writeFailure;

    public Terminal(OutputStream out, OutputStream err) {
        this.out = out;
        this.err = new PrintStream(err, true, charset);
    }

    public static Terminal standard() {
        return new Terminal(new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
    }

    /** For standard output. */
    public TerminalStyle style() {
        return style(isTerminal(1));
    }

    /** For standard error. */
    public TerminalStyle logStyle() {
        return style(errIsTerminal);
    }

    public synchronized void print(String results) {
        clearProgress();
        printed |= !results.isEmpty();
        try {
            out.write(results.getBytes(charset));
        } catch (IOException unwritten) {
            // A reader that leaves early, as `head` does, has all that it wants.
            if (!Failure.describe(unwritten).contains("pipe")) {
                writeFailure = Failure.machine("cannot write the results: " + Failure.describe(unwritten));
            }
        }
    }

    public synchronized boolean hasPrinted() {
        return printed;
    }

    /** Results that were lost, as on a full disk, must not pass for a success. */
    public synchronized void checkPrinted() throws Failure {
        if (writeFailure != null) {
            throw writeFailure;
        }
    }

    public synchronized void log(String line) {
        clearProgress();
        err.println(line);
    }

    public void printFailure(Failure failure) {
        log(style(errIsTerminal).failure(failure).stripTrailing());
    }

    public void warn(String message) {
        log(style(errIsTerminal).of(Severity.WARNING, "warning:") + " "
                + TerminalStyle.printable(message).replace("\n", "\n  "));
    }

    public boolean showsProgress() {
        return errIsTerminal;
    }

    /** A line that the next one replaces. It shows only on a terminal. */
    public synchronized void progress(String line) {
        if (errIsTerminal) {
            err.print("\r\033[K" + TerminalStyle.printable(line.substring(0, Math.min(line.length(), 78))));
            err.flush();
            progressShown = true;
        }
    }

    private void clearProgress() {
        if (progressShown) {
            err.print("\r\033[K");
            progressShown = false;
        }
    }

    private static TerminalStyle style(boolean terminal) {
        Map<String, String> environment = System.getenv();
        boolean forced = !environment.getOrDefault("CLICOLOR_FORCE", "0").equals("0");
        return new TerminalStyle(environment.getOrDefault("NO_COLOR", "").isEmpty() && (forced || terminal));
    }

    private static boolean isTerminal(int descriptor) {
        if ("dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        if (File.separatorChar != '/') {
            // The classic console shows escape sequences as they are. Terminals that obey them say who they are.
            return hasConsole() && ESCAPE_AWARE.stream().anyMatch(name -> System.getenv(name) != null);
        }
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException notLinux) {
            return hasConsole();
        }
    }

    /** A Windows console reads bytes by its code page. */
    private static Charset charset() {
        Console console = File.separatorChar != '/' && hasConsole() ? System.console() : null;
        return console == null ? UTF_8 : console.charset();
    }

    /** From Java 22 there is a console even where the streams are redirected, and a method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        Object console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
