package dev.clide.cli;

import dev.clide.doctor.Doctor;
import dev.clide.doctor.Examination;
import dev.clide.driver.Drivers;
import dev.clide.report.DoctorReport;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Say what is installed, what is missing, and the command that mends it.")
final class DoctorCommand extends Subcommand {
    @Mixin
    FormatFlag format = new FormatFlag();

    @Override
    ExitStatus run(Terminal terminal) throws Failure, InterruptedException {
        boolean json = format.json();
        try (Drivers drivers = Drivers.forCommand(System.getenv())) {
            List<Examination> found = Doctor.examine(drivers, System.getenv());
            terminal.print(json ? DoctorReport.json(found) : DoctorReport.text(found, terminal.style()));
            return found.stream().anyMatch(each -> each.state() == Examination.State.ERROR)
                    ? ExitStatus.MACHINE
                    : ExitStatus.OK;
        }
    }
}
