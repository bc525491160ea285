package dev.clide.cli;

import dev.clide.cli.flags.BuildFlags;
import dev.clide.cli.terminal.Terminal;
import dev.clide.init.ProjectScan;
import dev.clide.output.WriteGuard;
import dev.clide.project.Project;
import dev.clide.report.TerminalStyle;
import dev.clide.source.DisplayPaths;
import dev.clide.source.SourceFile;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Look at a project, and write a first clide.toml for it.")
final class InitCommand extends Subcommand {
    private static final int MOST_NAMED = 8;

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "The project's folder. The default is this one.")
    Path folder = Path.of("");

    @Mixin
    BuildFlags build = new BuildFlags();

    @Option(names = "--print", description = "Print the file, and write nothing.")
    boolean print;

    @Override
    ExitStatus run(Terminal terminal) throws Failure {
        Path root = folder.toAbsolutePath().normalize();
        Path file = root.resolve(Project.FILE_NAME);
        if (!Files.isDirectory(root)) {
            throw Failure.request(folder + " is not a folder");
        }
        if (!print && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw Failure.request(
                    DisplayPaths.display(file) + " exists already\n`clide init --print` shows a new one to compare");
        }
        ProjectScan scan =
                ProjectScan.of(root, build.settings(), source -> terminal.progress(DisplayPaths.display(source)));
        scan.unreadable().forEach(terminal::warn);
        if (print) {
            terminal.print(scan.text());
        } else {
            new WriteGuard().edit(new SourceFile(file, ""), new SourceFile(file, scan.text()));
            terminal.log(TerminalStyle.printable("wrote " + DisplayPaths.display(file) + " for " + scan.programs()
                    + (scan.programs() == 1 ? " file" : " files") + " with kernels"));
        }
        if (!scan.guesses().isEmpty()) {
            terminal.log("guessed a value for " + abbreviate(scan.guesses()) + ": put in the host's");
        }
        if (!scan.unresolved().isEmpty()) {
            terminal.log(
                    "found no value for " + abbreviate(scan.unresolved()) + ": fill in those that the host defines");
        }
        if (!scan.doubtful().isEmpty()) {
            terminal.log("the warnings in " + files(scan.doubtful()) + " may rest on a guess");
        }
        if (!scan.failing().isEmpty()) {
            terminal.log("errors remain in " + files(scan.failing())
                    + ": `clide check` shows them, and `exclude` leaves a file out");
        }
        if (!scan.guesses().isEmpty() || !scan.failing().isEmpty()) {
            terminal.log("if you can run the host, `clide capture --save -- ./app` records how it really builds them");
        }
        return ExitStatus.OK;
    }

    private static String files(List<Path> paths) {
        return abbreviate(paths.stream().map(DisplayPaths::display).toList());
    }

    private static String abbreviate(List<String> names) {
        return TerminalStyle.printable(String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED))))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }
}
